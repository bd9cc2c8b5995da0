//! The arm as a thing with a shape and a weight.

use std::f64::consts::PI;

use kibitz_table::{Table, card};
use nalgebra::{Isometry3, Point3, Translation3, Vector3};

use crate::body::Body;
use crate::{Arm, Goal, Joint, Roll, Visual};

/// Metres a second squared.
const GRAVITY: f64 = 9.81;
/// A load of this many newton metres keeps a joint at one end of its play, whichever way it last moved.
const LOADED: f64 = 0.03;

impl Arm {
    /// The solids that a joint moves, where they are in `state`, each with its link's name.
    pub fn moving_parts(&self, state: &[f64]) -> impl Iterator<Item = (&str, Visual)> {
        let links = self.links.iter().zip(self.poses(state)).enumerate();
        links.filter(move |&(i, _)| self.carrier(i) > 0).flat_map(|(_, (link, at))| {
            link.solids
                .iter()
                .map(move |v| (link.name.as_str(), Visual { pose: at * v.pose, ..*v }))
        })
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

    /// Where the fingers end: each fingertip, moved out of the hand as far as its finger's solids go.
    pub fn finger_ends(&self, state: &[f64]) -> [Point3<f64>; 2] {
        let (poses, outward) = (self.poses(state), self.tool_pose(state) * Vector3::z());
        self.fingertips.map(|tip| {
            let at = poses[tip].translation.vector;
            let own = (0..self.links.len())
                .filter(|&link| !self.has_cup() && self.carrier(link) == self.carrier(tip));
            let reaches = own.flat_map(|link| {
                let link_pose = poses[link];
                self.links[link].solids.iter().map(move |solid| {
                    let pose = link_pose * solid.pose;
                    let along = pose.inverse_transform_vector(&outward).abs();
                    (pose.translation.vector - at).dot(&outward)
                        + along.dot(&solid.shape.half_size())
                })
            });
            (at + outward * reaches.fold(0.0, f64::max)).into()
        })
    }

    /// The calibration card's pose in the tool's frame, if it begins where the first finger ends.
    pub fn card_in_tool(&self) -> Isometry3<f64> {
        let end = self.tool_pose(self.park()).inverse() * self.finger_ends(self.park())[0];
        Translation3::new(0.0, 0.0, end.z) * card::at_fingertip()
    }

    /// What the arm's weight does to each joint but the gripper: newton metres, or newtons on one
    /// that slides.
    pub fn gravity_torques(&self, state: &[f64]) -> Vec<f64> {
        let poses = self.poses(state);
        let torque = |joint: &Joint| {
            let (place, axis) = (poses[joint.link], poses[joint.link] * joint.axis.into_inner());
            let carried =
                (0..self.links.len()).filter(|&link| self.to_base(link).any(|i| i == joint.link));
            let torques = carried.map(|link| {
                let (mass, middle) = self.links[link].mass;
                let lever = (poses[link] * middle).coords - place.translation.vector;
                let way = if joint.slides { axis } else { axis.cross(&lever) };
                -mass * GRAVITY * way.z
            });
            torques.sum()
        };
        self.joints()[..self.gripper()].iter().map(torque).collect()
    }

    /// For each of those joints, the end of its play at which that weight holds it: -1 or 1, or
    /// nearer 0 as the load is too light to decide.
    pub fn loaded_sides(&self, state: &[f64]) -> Vec<f64> {
        self.gravity_torques(state)
            .iter()
            .map(|torque| (torque / LOADED).clamp(-1.0, 1.0))
            .collect()
    }

    /// Those sides while the hand points down over `table`'s board.
    pub fn loaded_sides_at_work(&self, table: &Table) -> Vec<f64> {
        let [x, y] = table.board.centre;
        let down = Isometry3::new(Vector3::new(x, y, table.arm.lift), Vector3::y() * PI);
        let state = self.solve(&Goal { roll: Roll::Free, ..down.into() }, self.park());
        state.map_or_else(|_| vec![0.0; self.gripper()], |state| self.loaded_sides(&state))
    }

    /// The name of a link that is in another one.
    pub(crate) fn link_in_another(&self, state: &[f64]) -> Option<&str> {
        let bodies = self.bodies(&self.poses(state));
        let &[_, link] = self.apart.iter().find(|pair| touch(&bodies, **pair))?;
        Some(&self.links[link].name)
    }

    /// The pairs of links that must not touch. Neighbours meet at their joint, and links that touch
    /// in the park or at all zeros are drawn too roughly to tell.
    pub(crate) fn links_to_keep_apart(&self) -> Vec<[usize; 2]> {
        let usual = [self.park().to_vec(), vec![0.0; self.park().len()]];
        let usual = usual.map(|state| self.bodies(&self.poses(&state)));
        let is_to_keep_apart = |&[inner, outer]: &[usize; 2]| {
            let [one, other] = [inner, outer].map(|link| self.carrier(link));
            let hangs_on = |a: usize, b| self.carrier(self.links[a].parent) == b;
            one != other
                && !hangs_on(one, other)
                && !hangs_on(other, one)
                && !usual.iter().any(|bodies| touch(bodies, [inner, outer]))
        };
        let solid = || (0..self.links.len()).filter(|&link| !self.links[link].solids.is_empty());
        let pairs = solid()
            .flat_map(|outer| solid().take_while(move |&i| i < outer).map(move |i| [i, outer]));
        pairs.filter(is_to_keep_apart).collect()
    }

    fn bodies(&self, poses: &[Isometry3<f64>]) -> Vec<Vec<Body>> {
        let placed = |solids: &[Visual], at: &Isometry3<f64>| {
            solids.iter().map(|solid| Body::new(solid.shape, at * solid.pose)).collect()
        };
        self.links.iter().zip(poses).map(|(link, at)| placed(&link.solids, at)).collect()
    }

    fn to_base(&self, link: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(link), |&i| (i > 0).then(|| self.links[i].parent))
    }

    /// The link to which `link` is fixed: one that a joint moves, or the root.
    fn carrier(&self, link: usize) -> usize {
        self.to_base(link).find(|&i| self.links[i].joint.is_some()).unwrap_or(0)
    }
}

fn touch(bodies: &[Vec<Body>], [one, other]: [usize; 2]) -> bool {
    bodies[one].iter().any(|a| bodies[other].iter().any(|b| a.hits(b)))
}
