use nalgebra::{Isometry3, Point3};

use crate::tree::{self, Link};
use crate::{Error, Joint, ModelError, Visual};

/// A serial arm with a gripper.
#[derive(Debug, Clone)]
pub struct Arm {
    links: Vec<Link>,
    joints: Vec<Joint>,
    /// For each link, the index in a state of the joint that moves it.
    moved_by: Vec<Option<usize>>,
    tool: usize,
    fingertips: [usize; 2],
    park: Vec<f64>,
}

impl Arm {
    /// The arm that a table's config describes.
    pub fn new(config: &kibitz_table::Arm) -> Result<Self, ModelError> {
        let links = tree::links(&config.description)?;
        let find = |name: &String| {
            let index = links.iter().position(|link| link.name == *name);
            index.ok_or_else(|| ModelError::Missing("link", name.clone()))
        };
        let tool = find(&config.tool)?;
        let fingertips = [find(&config.fingertips[0])?, find(&config.fingertips[1])?];

        let to_base = std::iter::successors(Some(tool), |&i| (i > 0).then(|| links[i].parent));
        let mut joints: Vec<Joint> = to_base.filter_map(|i| links[i].joint.clone()).collect();
        joints.reverse();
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
        joints.push(gripper);

        let moved_by = (0..links.len()).map(|i| joints.iter().position(|j| j.link == i)).collect();
        let arm = Self { links, joints, moved_by, tool, fingertips, park };
        arm.check_range(&arm.park).map_err(ModelError::Park)?;
        Ok(arm)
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
        self.poses(state)[self.tool]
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
        let below = self.poses(state).iter().position(|pose| pose.translation.z < -1e-9);
        below.map(|link| self.links[link].name.clone())
    }

    /// The arm's parts, where they are in `state`.
    pub fn visuals(&self, state: &[f64]) -> Vec<Visual> {
        let links = self.links.iter().zip(self.poses(state));
        links
            .flat_map(|(link, at)| {
                link.visuals.iter().map(move |v| Visual { pose: at * v.pose, ..*v })
            })
            .collect()
    }
}
