//! Where the arm goes to be calibrated, and how it gets there.

use kibitz_motion::{Arm, Error, Scene, Trajectory};
use kibitz_table::{Sighting, Table, card};
use nalgebra::{Point3, Translation3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fit::Posture;
use crate::Joints;

/// The states that are tried, and how many good ones are enough to choose from.
const TRIES: usize = 400_000;
const CANDIDATES: usize = 600;
/// The share of each joint's range that is used. Near its ends an arm can fold onto itself.
const RANGE: f64 = 0.85;
/// An arm that is not calibrated can be this many metres lower than it thinks.
const HEADROOM: f64 = 0.03;
/// A joint that moves less than this may not have taken up its play.
const DECISIVE: f64 = 0.02;
/// The share of the arm's usual speed at which it moves, since nothing is known of it yet.
const SPEED: f64 = 0.4;

pub(super) struct Tour<'a> {
    /// Whether the hand holds the card, which must clear the pieces too.
    pub has_card: bool,
    arm: &'a Arm,
    scene: Scene,
    /// The least height of the fingertips and the card.
    floor: f64,
    /// The hand stays ahead of this x, and so away from the arm's own base.
    nearest: f64,
    ways: Vec<f64>,
    rng: ChaCha8Rng,
}

impl<'a> Tour<'a> {
    pub fn new(table: &Table, arm: &'a Arm) -> Self {
        let pose = table.nominal_board_pose();
        let spots = Vec::from_iter(table.places().map(|place| table.locate(place, &pose)));
        let pieces = spots.iter().map(|&spot| Sighting { piece: table.kinds()[0], spot });
        Self {
            has_card: false,
            arm,
            scene: Scene::new(table, &pose, &Vec::from_iter(pieces)),
            floor: table.squares.floor + table.pieces.height + HEADROOM,
            nearest: spots.iter().map(|spot| spot.x).fold(f64::MAX, f64::min) - table.board.pitch,
            ways: vec![0.0; arm.gripper()],
            rng: ChaCha8Rng::seed_from_u64(0),
        }
    }

    /// Up to `count` safe states that are `wanted`, as unlike each other as can be.
    pub fn choose(&mut self, count: usize, wanted: impl Fn(&[f64]) -> bool) -> Vec<Vec<f64>> {
        let (arm, mut rng) = (self.arm, self.rng.clone());
        let random = std::iter::repeat_with(|| {
            let middle = |joint: &kibitz_motion::Joint| {
                joint.lower.midpoint(joint.upper)
                    + (joint.upper - joint.lower) * RANGE * rng.random_range(-0.5..0.5)
            };
            arm.with_gripper(
                &Vec::from_iter(arm.joints().iter().map(middle)),
                arm.park()[arm.gripper()],
            )
        });
        let is_safe = |state: &Vec<f64>| {
            arm.tool_pose(state).translation.x > self.nearest
                && wanted(state)
                && self.leg(arm.park(), state).is_ok()
        };
        let mut candidates = Vec::from_iter(random.take(TRIES).filter(is_safe).take(CANDIDATES));
        self.rng = rng;

        let apart =
            |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>();
        let mut chosen: Vec<Vec<f64>> = Vec::new();
        while chosen.len() < count && !candidates.is_empty() {
            let novelty = |i: &usize| {
                chosen.iter().map(|state| apart(state, &candidates[*i])).fold(f64::MAX, f64::min)
            };
            let best = (0..candidates.len()).max_by(|a, b| novelty(a).total_cmp(&novelty(b)));
            chosen.push(candidates.swap_remove(best.unwrap_or(0)));
        }
        chosen
    }

    /// Goes to `state`: directly if that is safe, or else by way of the parked state.
    pub async fn go(&mut self, joints: &mut impl Joints, state: &[f64]) -> Result<Posture, Error> {
        let from = joints.state()?;
        let direct = self.leg(&from, state).is_ok();
        for goal in (!direct).then_some(self.arm.park()).into_iter().chain([state]) {
            let from = joints.state()?;
            joints.follow(&self.arm.plan(&from, goal)?.slowed(SPEED)).await?;
            for (way, change) in
                self.ways.iter_mut().zip(goal.iter().zip(&from).map(|(to, from)| to - from))
            {
                *way = if change.abs() > DECISIVE { change.signum() } else { *way };
            }
        }
        Ok(Posture { state: joints.state()?, ways: self.ways.clone() })
    }

    /// Shuts the fingers on nothing, and gives what to add to the gripper's reading.
    pub async fn measure_gripper(&mut self, joints: &mut impl Joints) -> Result<f64, Error> {
        let (arm, (shut, _)) = (self.arm, self.arm.shut());
        let reading =
            self.go(joints, &arm.with_gripper(arm.park(), shut)).await?.state[arm.gripper()];
        self.go(joints, arm.park()).await?;
        Ok(shut - reading)
    }

    fn leg(&self, from: &[f64], to: &[f64]) -> Result<Trajectory, Error> {
        let trajectory = self.arm.plan(from, to)?;
        let ([length, width], card) = (card::SIZE, self.arm.card_in_tool());
        let corners = [-width / 2.0, width / 2.0].map(|y| card * Point3::new(length, y, 0.0));
        let ends = corners.into_iter().filter(|_| self.has_card);
        let ends = Vec::from_iter(ends.chain([card * Point3::origin()]));
        let middle = card * Translation3::new(length / 2.0, 0.0, 0.0);
        let hit = |state: &[f64]| {
            let tool = self.arm.tool_pose(state);
            if ends.iter().any(|end| (tool * end).z < self.floor) {
                return Some("a piece");
            }
            self.has_card.then(|| self.scene.fixture_in([length, width, 0.0], tool * middle))?
        };
        // The arm starts where it is, wherever that may be.
        match trajectory.waypoints()[1..].iter().find_map(|waypoint| hit(&waypoint.state)) {
            Some(obstacle) => Err(Error::PathInCollision { part: "the hand".into(), obstacle }),
            None => self.scene.check(self.arm, &trajectory, None).map(|()| trajectory),
        }
    }
}
