use kibitz_table::{Calibration, Table};
use nalgebra::{Isometry3, Point3};

use crate::tree::{self, Link};
use crate::{Error, Joint, ModelError};

/// Something in the hand that has a frame of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sensor {
    /// The palm camera, by its optical frame.
    PalmCamera,
    /// The range sensor, which points along its x axis.
    Range,
    /// The laser, which does too.
    Laser,
}

/// A serial arm with a gripper: two fingers, or a suction cup whose vacuum is a joint.
#[derive(Debug, Clone)]
pub struct Arm {
    pub(crate) links: Vec<Link>,
    joints: Vec<Joint>,
    /// For each link, the index in a state of the joint that moves it.
    moved_by: Vec<Option<usize>>,
    /// The links from the base to the tool.
    chain: Vec<usize>,
    /// With a suction cup, both are the tool.
    pub(crate) fingertips: [usize; 2],
    /// The link of each [`Sensor`] that the hand has.
    sensors: [Option<usize>; 3],
    park: Vec<f64>,
    /// The pairs of links that must not touch.
    pub(crate) apart: Vec<[usize; 2]>,
}

impl Arm {
    /// The arm of `table`, as calibrated if it has been.
    pub fn new(table: &Table) -> Result<Self, ModelError> {
        let nominal = Self::nominal(table)?;
        table.calibration.iter().try_fold(nominal, |arm, calibration| arm.calibrated(calibration))
    }

    /// The arm as its URDF has it.
    pub fn nominal(table: &Table) -> Result<Self, ModelError> {
        let (config, hand) = (&table.arm, &table.hand);
        let links = tree::links(&config.description)?;
        let find = |name: &String| {
            let index = links.iter().position(|link| link.name == *name);
            index.ok_or_else(|| ModelError::Missing("link", name.clone()))
        };
        let tool = find(&config.tool)?;
        let fingertips = match &config.fingertips {
            Some([one, other]) => [find(one)?, find(other)?],
            None => [tool; 2],
        };
        let palm = hand.palm_camera.as_ref().map(|camera| &camera.link);
        let [palm, range, laser] = [palm, hand.range_sensor.as_ref(), hand.laser.as_ref()]
            .map(|link| link.map(find).transpose());
        let sensors = [palm?, range?, laser?];

        let to_base = std::iter::successors(Some(tool), |&i| (i > 0).then(|| links[i].parent));
        let mut chain = Vec::from_iter(to_base);
        chain.reverse();
        let mut joints: Vec<Joint> = chain.iter().filter_map(|&i| links[i].joint.clone()).collect();
        let is_other = |joint: &&Joint| joints.iter().all(|known| known.link != joint.link);
        let others: Vec<_> = links.iter().flat_map(|link| &link.joint).filter(is_other).collect();
        if let Some(stray) = others.iter().find(|joint| joint.name != config.gripper) {
            return Err(ModelError::Joint(
                stray.name.clone(),
                "moves neither the tool nor the gripper",
            ));
        }
        let missing = || ModelError::Missing("finger joint", config.gripper.clone());
        let gripper = (*others.first().ok_or_else(missing)?).clone();
        if joints.is_empty() || config.park.len() != joints.len() {
            let (joints, positions) = (joints.len(), config.park.len());
            return Err(ModelError::Park(Error::WrongCount { joints, positions }));
        }
        let park = [&config.park[..], &[0.0_f64.clamp(gripper.lower, gripper.upper)]].concat();
        joints.iter_mut().for_each(|joint| joint.speed *= config.speed.unwrap_or(1.0));
        joints.push(gripper);

        let moved_by = (0..links.len()).map(|i| joints.iter().position(|j| j.link == i)).collect();
        let arm =
            Self { links, joints, moved_by, chain, fingertips, sensors, park, apart: Vec::new() };
        arm.check_range(&arm.park).map_err(ModelError::Park)?;
        Ok(Self { apart: arm.links_to_keep_apart(), ..arm })
    }

    /// The arm that is where this one would be, were its readings and mounts corrected.
    pub fn calibrated(mut self, calibration: &Calibration) -> Result<Self, ModelError> {
        for (name, &offset) in &calibration.offsets {
            let joint = self.joints.iter().find(|joint| joint.name == *name);
            let joint = joint.ok_or_else(|| ModelError::Calibration(name.clone()))?;
            self.links[joint.link].origin *= joint.motion(offset);
        }
        self.links[0].origin = calibration.base.into();
        if let (Some(link), Some(mount)) =
            (self.sensors[Sensor::PalmCamera as usize], calibration.palm_camera)
        {
            let now = self.poses(&self.park);
            let wanted = self.tool_pose(&self.park) * Isometry3::from(mount);
            self.links[link].origin *= now[link].inverse() * wanted;
        }
        Ok(self)
    }

    /// The joints from the base to the tool, then the gripper's.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The names of [`Arm::joints`].
    pub fn names(&self) -> Vec<String> {
        self.joints.iter().map(|joint| joint.name.clone()).collect()
    }

    /// The name of the link whose frame is the table's.
    pub fn base_frame(&self) -> &str {
        &self.links[0].name
    }

    /// The gripper's index in a state, and so the number of joints that move the tool.
    pub fn gripper(&self) -> usize {
        self.joints.len() - 1
    }

    /// The state in which the arm is out of the camera's way.
    pub fn park(&self) -> &[f64] {
        &self.park
    }

    /// `base`, but with the named joints at `positions`. With no `base`, all must be named, and
    /// other names are ignored: a joint state may list a whole robot.
    pub fn state(
        &self,
        names: &[String],
        positions: &[f64],
        base: Option<&[f64]>,
    ) -> Result<Vec<f64>, Error> {
        if names.len() != positions.len() {
            return Err(Error::WrongCount { joints: names.len(), positions: positions.len() });
        }
        let is_unknown = |name: &&String| self.joints.iter().all(|joint| joint.name != **name);
        if let Some(unknown) = names.iter().find(is_unknown).filter(|_| base.is_some()) {
            return Err(Error::UnknownJoint(unknown.clone()));
        }
        let position = |(i, joint): (usize, &Joint)| {
            let named = names.iter().position(|name| *name == joint.name).map(|at| positions[at]);
            let position = named.or(base.map(|base| base[i])).filter(|p| p.is_finite());
            position.ok_or_else(|| Error::MissingJoint(joint.name.clone()))
        };
        self.joints.iter().enumerate().map(position).collect()
    }

    /// Fails if a joint is past its limits.
    pub fn check_range(&self, state: &[f64]) -> Result<(), Error> {
        match self.joints.iter().zip(state).find(|(j, value)| !(j.lower..=j.upper).contains(value))
        {
            Some((&Joint { ref name, lower, upper, .. }, &value)) => {
                Err(Error::OutOfRange { joint: name.clone(), value, lower, upper })
            }
            None => Ok(()),
        }
    }

    /// The pose of every link.
    pub(crate) fn poses(&self, state: &[f64]) -> Vec<Isometry3<f64>> {
        let mut poses: Vec<Isometry3<f64>> = Vec::with_capacity(self.links.len());
        for (link, moved_by) in self.links.iter().zip(&self.moved_by) {
            let at_zero = poses.get(link.parent).map_or(link.origin, |parent| parent * link.origin);
            poses.push(moved_by.map_or(at_zero, |i| at_zero * self.joints[i].motion(state[i])));
        }
        poses
    }

    /// Forward kinematics.
    pub fn tool_pose(&self, state: &[f64]) -> Isometry3<f64> {
        self.walk(state, |_, _| {})
    }

    /// The pose of the link called `name`, if there is one.
    pub fn link_pose(&self, name: &str, state: &[f64]) -> Option<Isometry3<f64>> {
        Some(self.poses(state)[self.links.iter().position(|link| link.name == name)?])
    }

    /// Shows `visit` each joint that moves the tool, with its pose, and gives the tool's pose.
    pub(crate) fn walk(
        &self,
        state: &[f64],
        mut visit: impl FnMut(usize, &Isometry3<f64>),
    ) -> Isometry3<f64> {
        let mut pose = Isometry3::identity();
        for &link in &self.chain {
            pose *= self.links[link].origin;
            if let Some(joint) = self.moved_by[link] {
                pose *= self.joints[joint].motion(state[joint]);
                visit(joint, &pose);
            }
        }
        pose
    }

    /// A point on the first joint's axis.
    pub fn first_axis(&self) -> Point3<f64> {
        self.poses(&self.park)[self.joints[0].link].translation.vector.into()
    }

    /// Where `sensor` is, if the hand has it.
    pub fn sensor_pose(&self, sensor: Sensor, state: &[f64]) -> Option<Isometry3<f64>> {
        self.sensors[sensor as usize].map(|link| self.poses(state)[link])
    }

    /// Where `sensor` is in the tool's frame, if the hand has it.
    pub fn sensor_mount(&self, sensor: Sensor) -> Option<Isometry3<f64>> {
        Some(self.tool_pose(&self.park).inverse() * self.sensor_pose(sensor, &self.park)?)
    }

    /// Whether it has a suction cup, and no fingers.
    pub fn has_cup(&self) -> bool {
        self.fingertips[0] == self.fingertips[1]
    }

    /// Whether a cup's vacuum is on.
    pub fn sucks(&self, state: &[f64]) -> bool {
        let Joint { lower, upper, .. } = self.joints[self.gripper()];
        state[self.gripper()] > lower.midpoint(upper)
    }

    /// Where the inner faces of the fingers' tips are.
    pub fn fingertips(&self, state: &[f64]) -> [Point3<f64>; 2] {
        let poses = self.poses(state);
        self.fingertips.map(|link| poses[link].translation.vector.into())
    }

    /// How far apart the fingertips are.
    pub fn gap(&self, state: &[f64]) -> f64 {
        let [one, other] = self.fingertips(state);
        (one - other).norm()
    }

    /// `state`, but with the gripper at `position`.
    pub fn with_gripper(&self, state: &[f64], position: f64) -> Vec<f64> {
        [&state[..self.gripper()], &[position]].concat()
    }

    /// The gripper's limit at which the fingers are shut, and the sign of the way in which they part.
    pub fn shut(&self) -> (f64, f64) {
        let Joint { lower, upper, .. } = self.joints[self.gripper()];
        let gap = |position| self.gap(&self.with_gripper(&self.park, position));
        if gap(lower) < gap(upper) { (lower, 1.0) } else { (upper, -1.0) }
    }

    /// The gripper's position at which the fingertips are `gap` apart.
    pub fn gripper_for(&self, gap: f64) -> Result<f64, Error> {
        const HALVINGS: usize = 40;
        let is_wider = |position| self.gap(&self.with_gripper(&self.park, position)) > gap;
        let Joint { mut lower, mut upper, .. } = self.joints[self.gripper()];
        if is_wider(lower) == is_wider(upper) {
            return Err(Error::NoSuchGap(gap));
        }
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(lower, upper);
            *if is_wider(middle) == is_wider(upper) { &mut upper } else { &mut lower } = middle;
        }
        Ok(lower)
    }

    /// A link whose frame is below the table top, if there is one.
    pub(crate) fn link_below_table(&self, state: &[f64]) -> Option<String> {
        // A calibration may find the base a little lower than the mat.
        let poses = self.poses(state);
        let top = poses[0].translation.z.min(0.0) - 1e-9;
        let below = poses.iter().position(|pose| pose.translation.z < top);
        below.map(|link| self.links[link].name.clone())
    }
}
