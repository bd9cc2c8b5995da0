//! Picking up and putting down, from above. Each is planned whole before anything moves.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_8, PI};

use kibitz_table::Table;
use nalgebra::{Isometry3, Point3, Translation3, UnitQuaternion, Vector3};

use crate::{Arm, Error, Goal, Roll, Scene, Trajectory};

/// Metres between each open finger and the piece: room for error that still clears its neighbours.
const CLEARANCE: f64 = 0.004;
/// The fingers try to close by this share of a piece's width, and must be able to by so many metres.
/// That is far enough to press on a piece though their zero is some degrees off.
const SQUEEZE: f64 = 0.4;
const LEAST_SQUEEZE: f64 = 0.004;
/// The fingers end this far up a piece's height: low, but clear of the depression's rim; or else
/// high, to clear a tray that it has fallen beside.
const GRIP_HEIGHTS: [f64; 2] = [0.45, 0.85];
/// Fingers let a piece go from this high, so that an error does not press it into the board.
const DROP: f64 = 0.0015;
/// The hand sinks this far to where it hovers, so that the joints' play is taken up as it will be
/// at the piece.
const SINK: f64 = 0.008;
/// Radians kept from the limits of the last joint. Its zero is set by eye, and so are its stops.
const WRIST_ROOM: f64 = 0.25;
/// Eighths of a half turn from the handiest diagonal, in the order in which they are tried. On a
/// diagonal the fingers have most room between neighbours, and an X stays an X.
const ROLLS: [i32; 16] = [0, -4, 4, -2, 2, -1, 1, -3, 3, -6, 6, -5, 5, -7, 7, 8];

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

/// Approach, descend, close or open, and retreat.
pub type Visit = [Stage; 4];

/// An arm, and how it handles a table's pieces.
#[derive(Debug, Clone)]
pub struct Grasper {
    /// The arm.
    pub arm: Arm,
    piece_width: f64,
    piece_height: f64,
    /// How far up a piece's height it can be held, the usual way first. A cup holds it by its top.
    heights: &'static [f64],
    lift: f64,
    /// How high the hand is when it travels.
    travel_height: f64,
    /// The gripper's positions: around a piece, touching it, and pressing on it.
    open: f64,
    touching: f64,
    closed: f64,
}

/// What the hand comes down for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Errand {
    Pick,
    Put,
}

impl Grasper {
    /// Fails if the fingers cannot hold the table's pieces.
    pub fn new(arm: Arm, table: &Table) -> Result<Self, Error> {
        let (piece_width, piece_height) = (table.pieces.width, table.pieces.height);
        let vacuum = &arm.joints()[arm.gripper()];
        let [open, touching, closed] = match arm.has_cup() {
            true => [vacuum.lower, vacuum.upper, vacuum.upper],
            false => {
                let open = arm.gripper_for(piece_width + 2.0 * CLEARANCE)?;
                let touching = arm.gripper_for(piece_width)?;
                // Fingers that shut short of the full squeeze must still reach the least.
                arm.gripper_for(piece_width - LEAST_SQUEEZE)?;
                let squeezed = arm.gripper_for(piece_width * (1.0 - SQUEEZE));
                [open, touching, squeezed.unwrap_or(arm.shut().0)]
            }
        };
        let heights: &[f64] = if arm.has_cup() { &[1.0] } else { &GRIP_HEIGHTS };
        Ok(Self {
            heights,
            piece_width,
            piece_height,
            lift: table.arm.lift,
            travel_height: table.squares.floor + piece_height * heights[0] + table.arm.lift,
            open,
            touching,
            closed,
            arm,
        })
    }

    /// Picks up the piece that stands on `spot`, with the fingers where they have room.
    pub fn pick_up(&self, from: &[f64], spot: Point3<f64>, scene: &Scene) -> Result<Visit, Error> {
        let mut others = scene.clone();
        others.remove(spot);
        self.visit_somehow(from, spot, Errand::Pick, &others)
    }

    /// The same from just above the piece, without turning the hand. `scene` lacks that piece.
    pub fn correct(&self, from: &[f64], spot: Point3<f64>, scene: &Scene) -> Result<Visit, Error> {
        let goal = self.goal(spot, self.heights[0], self.open, self.yaw(from));
        let grasp = self.arm.descend(&goal, from.to_vec());
        self.visit(from, &grasp.ok_or(Error::NoIkSolution(spot.into()))?, Errand::Pick, scene)
    }

    /// Puts the piece in the hand down on `spot`.
    pub fn put_down(&self, from: &[f64], spot: Point3<f64>, scene: &Scene) -> Result<Visit, Error> {
        let drop = if self.arm.has_cup() { 0.0 } else { DROP };
        self.visit_somehow(from, spot + Vector3::z() * drop, Errand::Put, scene)
    }

    /// Lets the piece in the hand go, wherever that is.
    pub fn let_go(&self, from: &[f64]) -> Result<Stage, Error> {
        let trajectory = self.arm.plan(from, &self.arm.with_gripper(from, self.open))?;
        Ok(Stage { step: Step::Open, trajectory })
    }

    /// Gets out of the camera's way.
    pub fn park(&self, from: &[f64], scene: &Scene) -> Result<Stage, Error> {
        let parked = self.arm.with_gripper(self.arm.park(), from[self.arm.gripper()]);
        let trajectory = self.arm.plan(from, &parked)?;
        scene.check(&self.arm, &trajectory, None)?;
        Ok(Stage { step: Step::Park, trajectory })
    }

    /// Hovers so that `point` of the tool's frame is on `spot`, and the hand points down.
    pub fn hover(
        &self,
        from: &[f64],
        point: Point3<f64>,
        spot: Point3<f64>,
        scene: &Scene,
    ) -> Result<Stage, Error> {
        let goal = Goal { pose: pointing_down(spot, 0.0), point, roll: Roll::Free };
        let above = self.arm.solve(&goal, &self.seed(from[self.arm.gripper()]))?;
        Ok(Stage { step: Step::Approach, trajectory: self.travel(from, &above, scene, None)? })
    }

    /// Goes straight up, clear of the pieces, from wherever a pick or a put was broken off.
    pub fn rise(&self, from: &[f64]) -> Result<Stage, Error> {
        let gripper = if self.grips(from) { self.closed } else { from[self.arm.gripper()] };
        let (start, pose) = (self.arm.with_gripper(from, gripper), self.arm.tool_pose(from));
        let trajectory = match self.travel_height - (pose * self.middle(self.open)).z {
            way if way < CLEARANCE => Trajectory::hold(&start),
            way => self.line(&start, Translation3::new(0.0, 0.0, way) * pose)?,
        };
        Ok(Stage { step: Step::Retreat, trajectory })
    }

    /// Whether the fingers are just a piece's width apart, or the cup sucks.
    pub fn grips(&self, state: &[f64]) -> bool {
        match self.arm.has_cup() {
            true => self.arm.sucks(state),
            false => self.is_holding(state) && self.arm.gap(state) < self.piece_width + CLEARANCE,
        }
    }

    /// Whether fingers that were told to close were stopped by a piece. A cup cannot tell.
    pub fn is_holding(&self, state: &[f64]) -> bool {
        let empty = self.arm.gap(&self.arm.with_gripper(state, self.closed));
        self.arm.has_cup() || self.arm.gap(state) > empty + LEAST_SQUEEZE / 2.0
    }

    /// The middle of each joint's range, so that a square is always reached one way.
    fn seed(&self, gripper: f64) -> Vec<f64> {
        let middle = self.arm.joints().iter().map(|joint| joint.lower.midpoint(joint.upper));
        self.arm.with_gripper(&Vec::from_iter(middle), gripper)
    }

    /// The middle between the fingers' ends, in the tool's frame. One may be fixed, so this moves.
    fn middle(&self, gripper: f64) -> Point3<f64> {
        let state = self.arm.with_gripper(self.arm.park(), gripper);
        let [one, other] = self.arm.finger_ends(&state);
        self.arm.tool_pose(&state).inverse() * nalgebra::center(&one, &other)
    }

    fn goal(&self, spot: Point3<f64>, height: f64, gripper: f64, yaw: f64) -> Goal {
        let pose = pointing_down(spot + Vector3::z() * height * self.piece_height, yaw);
        Goal { pose, point: self.middle(gripper), roll: Roll::Fixed }
    }

    /// The bearing along which the fingers open.
    fn yaw(&self, state: &[f64]) -> f64 {
        let opening = self.arm.tool_pose(state) * Vector3::x();
        opening.y.atan2(opening.x)
    }

    /// The first way of turning the hand that hits nothing, or why the handiest way fails.
    fn visit_somehow(
        &self,
        from: &[f64],
        spot: Point3<f64>,
        errand: Errand,
        scene: &Scene,
    ) -> Result<Visit, Error> {
        let gripper = if errand == Errand::Pick { self.open } else { self.touching };
        let goal = |height, yaw| self.goal(spot, height, gripper, yaw);
        if self.arm.has_cup() {
            // Never turned, a cup that is off a piece's middle puts it down as far off the other way.
            let parked = self.arm.with_gripper(self.arm.park(), gripper);
            let grasp = self.arm.solve(&goal(self.heights[0], self.yaw(&parked)), &parked)?;
            return self.visit(from, &grasp, errand, scene);
        }
        let free = Goal { roll: Roll::Free, ..goal(self.heights[0], 0.0) };
        let any_roll = self.arm.solve(&free, &self.seed(gripper))?;
        let diagonal = (self.yaw(&any_roll) / FRAC_PI_2).floor() * FRAC_PI_2 + FRAC_PI_4;

        let heights = &self.heights[..if errand == Errand::Pick { 2 } else { 1 }];
        let goals = heights.iter().flat_map(|&height| {
            ROLLS.map(|roll| goal(height, diagonal + f64::from(roll) * FRAC_PI_8))
        });
        let (wrist, joint) = (self.arm.gripper() - 1, &self.arm.joints()[self.arm.gripper() - 1]);
        let roomy = joint.lower + WRIST_ROOM..=joint.upper - WRIST_ROOM;
        let turned = goals.filter_map(|goal| self.arm.descend(&goal, any_roll.clone()));
        let turned = turned.filter(|grasp| joint.slides || roomy.contains(&grasp[wrist]));
        let mut first_failure = None;
        for grasp in turned.chain([any_roll.clone()]) {
            match self.visit(from, &grasp, errand, scene) {
                Ok(visit) => return Ok(visit),
                Err(error) => drop(first_failure.get_or_insert(error)),
            }
        }
        Err(first_failure.unwrap_or(Error::NoIkSolution(spot.into())))
    }

    /// Comes down to `grasp`, closes or opens the fingers, and goes up again.
    fn visit(
        &self,
        from: &[f64],
        grasp: &[f64],
        errand: Errand,
        scene: &Scene,
    ) -> Result<Visit, Error> {
        let piece =
            self.middle(self.touching) - Vector3::z() * (0.5 - self.heights[0]) * self.piece_height;
        let ([before, after], carried, step) = match errand {
            Errand::Pick => ([self.open, self.closed], None, Step::Close),
            Errand::Put => ([self.closed, self.open], Some(piece), Step::Open),
        };
        // Where the fingers are widest is where they are most likely to hit something.
        let widest = Trajectory::hold(&self.arm.with_gripper(grasp, self.open));
        scene.check(&self.arm, &widest, carried)?;

        let low = self.arm.tool_pose(grasp);
        let raised = |height| Translation3::new(0.0, 0.0, height) * low;
        let over = self.line(&self.arm.with_gripper(grasp, before), raised(self.lift + SINK))?;
        let sink = self.line(over.end(), raised(self.lift))?;
        let descend = self.line(sink.end(), low)?.landing();
        scene.check(&self.arm, &descend, carried)?;
        let approach = self.travel(from, over.end(), scene, carried)?.then(&sink);
        let grip = self.arm.plan(descend.end(), &self.arm.with_gripper(descend.end(), after))?;
        let retreat = self.line(grip.end(), raised(self.lift))?;
        let stages = [
            (Step::Approach, approach),
            (Step::Descend, descend),
            (step, grip),
            (Step::Retreat, retreat),
        ];
        Ok(stages.map(|(step, trajectory)| Stage { step, trajectory }))
    }

    /// Directly if that hits nothing, or else by way of the parked state.
    fn travel(
        &self,
        from: &[f64],
        to: &[f64],
        scene: &Scene,
        carried: Option<Point3<f64>>,
    ) -> Result<Trajectory, Error> {
        let leg = |from: &[f64], to: &[f64]| {
            let trajectory = self.arm.plan(from, to)?;
            scene.check(&self.arm, &trajectory, carried).map(|()| trajectory)
        };
        leg(from, to).or_else(|error| {
            let parked = self.arm.with_gripper(self.arm.park(), to[self.arm.gripper()]);
            let detour = leg(from, &parked).and_then(|out| Ok(out.then(&leg(&parked, to)?)));
            detour.or(Err(error))
        })
    }

    fn line(&self, from: &[f64], to: Isometry3<f64>) -> Result<Trajectory, Error> {
        match self.arm.plan_lines(from, &[to], Roll::Fixed, |_| true) {
            (trajectory, 1.0) => Ok(trajectory),
            (_, share) => Err(Error::IncompletePath(share)),
        }
    }
}

/// The hand at `point`, with its fingers opening along the bearing `yaw`.
fn pointing_down(point: Point3<f64>, yaw: f64) -> Isometry3<f64> {
    let turn = |axis: Vector3<f64>| UnitQuaternion::from_scaled_axis(axis);
    Isometry3::from_parts(point.into(), turn(Vector3::z() * (yaw + PI)) * turn(Vector3::y() * PI))
}
