//! A URDF's links and joints.

use std::f64::consts::TAU;

use nalgebra::{Isometry3, Point3, Unit, UnitQuaternion, Vector3};
use quick_xml::events::Event;
use urdf_rs::{Geometry, JointType, Robot};

use crate::ModelError;

/// Real URDFs have under ten levels.
const MAX_DEPTH: usize = 100;

/// A joint that moves.
#[derive(Debug, Clone)]
pub struct Joint {
    /// Its name in the URDF.
    pub name: String,
    /// Its lowest position.
    pub lower: f64,
    /// Its highest position.
    pub upper: f64,
    /// Its highest speed, per second.
    pub speed: f64,
    pub(crate) axis: Unit<Vector3<f64>>,
    pub(crate) slides: bool,
    /// The link that it moves.
    pub(crate) link: usize,
}

/// A solid about the origin of its frame.
#[derive(Debug, Clone, Copy)]
pub enum Shape {
    /// A box with sides of these lengths.
    Box([f64; 3]),
    /// A cylinder along z: its radius and its length.
    Cylinder(f64, f64),
}

impl Shape {
    /// Half the sides of the box around it.
    pub fn half_size(self) -> Vector3<f64> {
        match self {
            Self::Box(size) => Vector3::from(size) / 2.0,
            Self::Cylinder(radius, length) => Vector3::new(radius, radius, length / 2.0),
        }
    }
}

/// A part of the arm.
#[derive(Debug, Clone, Copy)]
pub struct Visual {
    /// Where it is.
    pub pose: Isometry3<f64>,
    /// What it is. Meshes and other shapes are left out.
    pub shape: Shape,
    /// Red, green and blue, from 0 to 1.
    pub colour: [f64; 3],
}

#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub name: String,
    /// The root's parent is itself.
    pub parent: usize,
    /// Its pose in its parent when its joint is at 0.
    pub origin: Isometry3<f64>,
    pub joint: Option<Joint>,
    pub visuals: Vec<Visual>,
    /// Its collision shapes; or its visual ones, if it has none.
    pub solids: Vec<Visual>,
    /// In kilograms, with where its middle is.
    pub mass: (f64, Point3<f64>),
}

impl Joint {
    pub(crate) fn motion(&self, position: f64) -> Isometry3<f64> {
        let (along, none) = (self.axis.into_inner() * position, Vector3::zeros());
        if self.slides { Isometry3::new(along, none) } else { Isometry3::new(none, along) }
    }
}

/// A link's place in its parent, as tf has it.
#[derive(Debug, Clone)]
pub struct Frame {
    /// The parent link's name.
    pub parent: String,
    /// The link's name.
    pub child: String,
    origin: Isometry3<f64>,
    /// The joint between them, unless it is fixed.
    pub joint: Option<Joint>,
}

impl Frame {
    /// Those of all links of a URDF but its root.
    pub fn all(urdf: &str) -> Result<Vec<Self>, ModelError> {
        let links = links(urdf)?;
        let frame = |Link { name, parent, origin, joint, .. }: &Link| Self {
            parent: links[*parent].name.clone(),
            child: name.clone(),
            origin: *origin,
            joint: joint.clone(),
        };
        Ok(links[1..].iter().map(frame).collect())
    }

    /// The child's pose in the parent, with the joint at `position`.
    pub fn pose(&self, position: f64) -> Isometry3<f64> {
        self.joint.as_ref().map_or(self.origin, |joint| self.origin * joint.motion(position))
    }
}

/// urdf-rs recurses, with no limit of its own.
fn check_depth(urdf: &str) -> Result<(), ModelError> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(urdf), 0usize);
    while depth <= MAX_DEPTH {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
    Err(ModelError::TooDeep(MAX_DEPTH))
}

/// The links, each after its parent, in whatever order the file has them.
pub(crate) fn links(urdf: &str) -> Result<Vec<Link>, ModelError> {
    check_depth(urdf)?;
    let robot = urdf_rs::read_from_string(urdf)?;
    let is_child = |name: &String| robot.joints.iter().any(|joint| joint.child.link == *name);
    let root = robot.links.iter().find(|link| !is_child(&link.name)).ok_or(ModelError::NotATree)?;
    let link = |name: &str, parent, origin, joint| -> Result<Link, ModelError> {
        let link = robot.links.iter().find(|link| link.name == name);
        let link = link.ok_or_else(|| ModelError::Missing("link", name.to_owned()))?;
        let (visuals, solids) = parts(&robot, link);
        let mass = (link.inertial.mass.value, link.inertial.origin.xyz.0.into());
        Ok(Link { name: name.to_owned(), parent, origin, joint, visuals, solids, mass })
    };
    let mut links = vec![link(&root.name, 0, Isometry3::identity(), None)?];
    let mut parent = 0;
    while parent < links.len() && links.len() <= robot.links.len() {
        let name = links[parent].name.clone();
        for joint in robot.joints.iter().filter(|joint| joint.parent.link == name) {
            let moving = moving(joint, links.len())?;
            links.push(link(&joint.child.link, parent, isometry(&joint.origin), moving)?);
        }
        parent += 1;
    }
    if links.len() == robot.links.len() { Ok(links) } else { Err(ModelError::NotATree) }
}

fn moving(joint: &urdf_rs::Joint, link: usize) -> Result<Option<Joint>, ModelError> {
    let refuse = |why| ModelError::Joint(joint.name.clone(), why);
    let (lower, upper) = match joint.joint_type {
        JointType::Fixed => return Ok(None),
        JointType::Revolute | JointType::Prismatic => (joint.limit.lower, joint.limit.upper),
        JointType::Continuous => (-TAU, TAU),
        _ => return Err(refuse("must be fixed, revolute, continuous or prismatic")),
    };
    let axis = Unit::try_new(joint.axis.xyz.0.into(), 1e-9).ok_or_else(|| refuse("has no axis"))?;
    let speed = joint.limit.velocity;
    if !(lower < upper && upper - lower < 100.0 && speed >= 1e-3) {
        return Err(refuse("needs a range, and a velocity limit above 0"));
    }
    let slides = joint.joint_type == JointType::Prismatic;
    Ok(Some(Joint { name: joint.name.clone(), lower, upper, speed, axis, slides, link }))
}

/// A link's parts to draw, and those to keep clear of things.
fn parts(robot: &Robot, link: &urdf_rs::Link) -> (Vec<Visual>, Vec<Visual>) {
    const GREY: [f64; 3] = [0.3; 3];
    let colour = |material: &urdf_rs::Material| {
        let shared = robot.materials.iter().filter(|shared| shared.name == material.name);
        let rgba = std::iter::once(material).chain(shared).find_map(|m| m.color.as_ref())?.rgba;
        Some([rgba[0], rgba[1], rgba[2]])
    };
    let part = |geometry: &Geometry, origin, colour: Option<[f64; 3]>| {
        let shape = match *geometry {
            Geometry::Box { size } => Shape::Box(size.0),
            Geometry::Cylinder { radius, length } => Shape::Cylinder(radius, length),
            _ => return None,
        };
        Some(Visual { pose: isometry(origin), shape, colour: colour.unwrap_or(GREY) })
    };
    let visuals = Vec::from_iter(
        (link.visual.iter())
            .filter_map(|v| part(&v.geometry, &v.origin, v.material.as_ref().and_then(colour))),
    );
    let solids =
        Vec::from_iter(link.collision.iter().filter_map(|c| part(&c.geometry, &c.origin, None)));
    (visuals.clone(), if solids.is_empty() { visuals } else { solids })
}

fn isometry(pose: &urdf_rs::Pose) -> Isometry3<f64> {
    let [roll, pitch, yaw] = pose.rpy.0;
    Isometry3::from_parts(pose.xyz.0.into(), UnitQuaternion::from_euler_angles(roll, pitch, yaw))
}
