//! Picking up and putting down, from above. Each is planned whole before anything moves.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use kibitz_table::Table;
use nalgebra::{Isometry3, Point3, Translation3, UnitQuaternion, Vector3};

use crate::{Arm, Error, Goal, Trajectory};

/// Metres between each open finger and the piece: room for error that still clears its neighbours.
const CLEARANCE: f64 = 0.004;
/// How much narrower than a piece the fingers try to close. Getting there means they are empty.
const SQUEEZE: f64 = 0.004;
/// The fingertips hold a piece this far up its height: low, but clear of the depression's rim.
const GRIP_HEIGHT: f64 = 0.45;

/// A part of picking up or putting down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Travel to above the square.
    Approach,
    /// Go straight down.
    Descend,
    /// Close the fingers.
    Close,
    /// Open the fingers.
    Open,
    /// Go straight up.
    Retreat,
    /// Travel out of the camera's way.
    Park,
}

/// A step and its motion.
#[derive(Debug, Clone)]
pub struct Stage {
    /// What it is for.
    pub step: Step,
    /// How it is done.
    pub trajectory: Trajectory,
}

/// An arm, and how it handles a table's pieces.
#[derive(Debug, Clone)]
pub struct Grasper {
    /// The arm.
    pub arm: Arm,
    piece_width: f64,
    grip_height: f64,
    lift: f64,
    /// How high the hand is when it travels.
    travel_height: f64,
    /// The gripper's positions: around a piece, touching it, and pressing on it.
    open: f64,
    touching: f64,
    closed: f64,
}

impl Grasper {
    /// Fails if the fingers cannot hold the table's pieces.
    pub fn new(arm: Arm, table: &Table) -> Result<Self, Error> {
        let piece_width = table.pieces.width;
        Ok(Self {
            piece_width,
            grip_height: table.pieces.height * GRIP_HEIGHT,
            lift: table.arm.lift,
            travel_height: table.squares.floor + table.pieces.height * GRIP_HEIGHT + table.arm.lift,
            open: arm.gripper_for(piece_width + 2.0 * CLEARANCE)?,
            touching: arm.gripper_for(piece_width)?,
            closed: arm.gripper_for(piece_width - SQUEEZE)?,
            arm,
        })
    }

    /// Picks up the piece that stands on `spot`.
    pub fn pick_up(&self, from: &[f64], spot: Point3<f64>) -> Result<Vec<Stage>, Error> {
        self.visit(from, self.grasp(spot, self.open)?, [self.open, self.closed], Step::Close)
    }

    /// Puts the piece in the hand down on `spot`.
    pub fn put_down(&self, from: &[f64], spot: Point3<f64>) -> Result<Vec<Stage>, Error> {
        self.visit(from, self.grasp(spot, self.touching)?, [self.closed, self.open], Step::Open)
    }

    /// Gets out of the camera's way.
    pub fn park(&self, from: &[f64]) -> Result<Stage, Error> {
        let parked = self.arm.with_gripper(self.arm.park(), from[self.arm.gripper()]);
        Ok(Stage { step: Step::Park, trajectory: self.arm.plan(from, &parked)? })
    }

    /// Goes straight up, clear of the pieces, from wherever a pick or a put was broken off.
    pub fn rise(&self, from: &[f64]) -> Result<Stage, Error> {
        let gripper = if self.grips(from) { self.closed } else { from[self.arm.gripper()] };
        let (start, pose) = (self.arm.with_gripper(from, gripper), self.arm.tool_pose(from));
        let trajectory = match self.travel_height - pose.translation.z {
            way if way < CLEARANCE => Trajectory::hold(&start),
            way => self.line(&start, Translation3::new(0.0, 0.0, way) * pose)?,
        };
        Ok(Stage { step: Step::Retreat, trajectory })
    }

    /// Whether the fingers are just a piece's width apart.
    pub fn grips(&self, state: &[f64]) -> bool {
        (self.arm.gap(state) - self.piece_width).abs() < SQUEEZE / 2.0
    }

    /// Whether fingers that were told to close were stopped by a piece.
    pub fn is_holding(&self, state: &[f64]) -> bool {
        self.arm.gap(state) > self.piece_width - SQUEEZE / 2.0
    }

    /// The state in which the hand points down, with a piece on `spot` midway between the fingers
    /// when the gripper is at `gripper`. One finger may be fixed, so the middle moves as it opens.
    fn grasp(&self, spot: Point3<f64>, gripper: f64) -> Result<Vec<f64>, Error> {
        // Always from the middle of each joint's range, so that a square is always reached one way.
        let middle = self.arm.joints().iter().map(|joint| joint.lower.midpoint(joint.upper));
        let seed = self.arm.with_gripper(&Vec::from_iter(middle), gripper);
        let [one, other] = self.arm.fingertips(&seed);
        let point = self.arm.tool_pose(&seed).inverse() * nalgebra::center(&one, &other);
        let pose = Isometry3::new(spot.coords + Vector3::z() * self.grip_height, Vector3::y() * PI);
        let any_roll = self.arm.solve(&Goal { pose, point, free_roll: true }, &seed)?;

        // On a diagonal the fingers have most room between neighbours, and an X stays an X.
        let opening = self.arm.tool_pose(&any_roll) * Vector3::x();
        let diagonal = (opening.y.atan2(opening.x) / FRAC_PI_2).floor() * FRAC_PI_2 + FRAC_PI_4;
        let rotation =
            UnitQuaternion::from_scaled_axis(Vector3::z() * (diagonal + PI)) * pose.rotation;
        let goal = Goal { pose: Isometry3 { rotation, ..pose }, point, free_roll: false };
        Ok(self.arm.descend(&goal, any_roll.clone()).unwrap_or(any_roll))
    }

    /// Comes down to `grasp`, takes the gripper from `before` to `after`, and goes up again.
    fn visit(
        &self,
        from: &[f64],
        grasp: Vec<f64>,
        [before, after]: [f64; 2],
        step: Step,
    ) -> Result<Vec<Stage>, Error> {
        let low = self.arm.tool_pose(&grasp);
        let high = Translation3::new(0.0, 0.0, self.lift) * low;
        let above = self.line(&self.arm.with_gripper(&grasp, before), high)?;

        let approach = self.arm.plan(from, above.end())?;
        let descend = self.line(approach.end(), low)?;
        let grip = self.arm.plan(descend.end(), &self.arm.with_gripper(descend.end(), after))?;
        let retreat = self.line(grip.end(), high)?;
        let stages = [
            (Step::Approach, approach),
            (Step::Descend, descend),
            (step, grip),
            (Step::Retreat, retreat),
        ];
        Ok(stages.map(|(step, trajectory)| Stage { step, trajectory }).into())
    }

    fn line(&self, from: &[f64], to: Isometry3<f64>) -> Result<Trajectory, Error> {
        match self.arm.plan_lines(from, &[to], false) {
            (trajectory, 1.0) => Ok(trajectory),
            (_, share) => Err(Error::IncompletePath(share)),
        }
    }
}
