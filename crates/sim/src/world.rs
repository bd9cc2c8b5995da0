use image::RgbImage;
use kibitz_motion::{Arm, ModelError, Trajectory, Waypoint};
use kibitz_rules::{Board, Player};
use kibitz_table::{BoardPose, Place, Table};
use nalgebra::{Isometry2, Isometry3, Point2, Point3, Vector2, Vector3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::furniture::Tray;
use crate::looks::Looks;
use crate::{hand, render, scene};

/// Seconds from one frame to the next, at the least.
const FRAME_TIME: f64 = 1.0 / 30.0;

#[derive(Debug, Clone)]
struct Piece {
    owner: Player,
    /// The pose of the middle of its underside.
    pose: Isometry3<f64>,
}

/// A piece between the fingers.
#[derive(Debug, Clone, Copy)]
struct Held {
    piece: usize,
    in_tool: Isometry3<f64>,
    /// The gripper's position, at which the piece stops it.
    gripper: f64,
}

/// The simulated table. Time passes only when something is told to move or to take a picture.
#[derive(Debug, Clone)]
pub struct World {
    table: Table,
    arm: Arm,
    looks: Looks,
    board_pose: BoardPose,
    trays: [Tray; 3],
    pieces: Vec<Piece>,
    state: Vec<f64>,
    held: Option<Held>,
    /// The gripper's position when the fingers last began to close.
    closing_from: f64,
    pendulum_sent_to: f64,
    pendulum_angle: f64,
    time: f64,
    rng: ChaCha8Rng,
}

impl World {
    /// A table with its board empty, its caches full and its arm parked. The seed decides the
    /// colours, the light, the board's pose, and all noise.
    pub fn new(table: Table, seed: u64) -> Result<Self, ModelError> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (arm, looks) = (Arm::new(&table.arm)?, Looks::random(&mut rng));
        let mut within = |limit: f64| rng.random_range(-limit..=limit);
        let (shift, turn) = (table.simulation.board_shift, table.simulation.board_turn);
        let offset = Isometry2::new(Vector2::new(within(shift), within(shift)), within(turn));
        let board_pose = table.nominal_board_pose() * offset;

        let pieces = table.places().filter_map(|place| {
            let Place::Cache(owner, _) = place else { return None };
            let spot = table.locate(place, &board_pose).coords;
            Some(Piece { owner, pose: Isometry3::new(spot, Vector3::z() * within(0.15)) })
        });
        Ok(Self {
            pieces: pieces.collect(),
            trays: Tray::all(&table, &board_pose),
            state: arm.park().to_vec(),
            held: None,
            closing_from: arm.park()[arm.gripper()],
            pendulum_sent_to: 0.0,
            pendulum_angle: 0.0,
            time: 0.0,
            table,
            arm,
            looks,
            board_pose,
            rng,
        })
    }

    /// Simulated seconds since the start.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The arm's model.
    pub fn arm(&self) -> &Arm {
        &self.arm
    }

    /// Where the arm's joints are.
    pub fn state(&self) -> &[f64] {
        &self.state
    }

    /// Where the board really lies.
    pub fn board_pose(&self) -> BoardPose {
        self.board_pose
    }

    /// Where the pendulum's motor takes itself to be.
    pub fn pendulum_sent_to(&self) -> f64 {
        self.pendulum_sent_to
    }

    /// Lets `seconds` pass.
    pub fn wait(&mut self, seconds: f64) {
        self.time += seconds;
    }

    /// Where the pendulum really is.
    pub fn pendulum_angle(&self) -> f64 {
        self.pendulum_angle
    }

    /// Each piece, with the middle of its underside.
    pub fn pieces(&self) -> impl Iterator<Item = (Player, Point3<f64>)> {
        self.pieces.iter().map(|piece| (piece.owner, piece.pose.translation.vector.into()))
    }

    /// What is really on the board: the pieces that stand with their middles over a depression.
    pub fn board(&self) -> Board {
        Board::from_fn(self.table.size(), |square| {
            let centre = self.table.locate(Place::Board(square), &self.board_pose).xy();
            let is_here = |(_, spot): &(_, Point3<f64>)| {
                (spot.xy() - centre).norm() < self.table.squares.radius
            };
            self.standing()
                .filter(is_here)
                .max_by(|a, b| a.1.z.total_cmp(&b.1.z))
                .map(|(owner, _)| owner)
        })
    }

    fn standing(&self) -> impl Iterator<Item = (Player, Point3<f64>)> {
        let is_free = |&(i, _): &(usize, _)| self.held.is_none_or(|held| held.piece != i);
        self.pieces().enumerate().filter(is_free).map(|(_, piece)| piece)
    }

    /// Drives the arm along `trajectory`, no faster and no further than its joints can go. Gives
    /// the state at each waypoint, with the world's time.
    pub fn follow(&mut self, trajectory: &Trajectory) -> Vec<Waypoint> {
        let start = self.time;
        let reach = |waypoint: &Waypoint| {
            let limits = self.arm.joints().iter().zip(&waypoint.state);
            let target: Vec<f64> =
                limits.map(|(joint, q)| q.clamp(joint.lower, joint.upper)).collect();
            let soonest = self.time + self.arm.least_time(&self.state, &target);
            for state in Vec::from_iter(self.arm.between(&self.state, &target)) {
                self.step(state);
            }
            self.time = soonest.max(start + waypoint.time);
            Waypoint { time: self.time, state: self.state.clone() }
        };
        trajectory.waypoints().iter().map(reach).collect()
    }

    fn step(&mut self, mut state: Vec<f64>) {
        // Fingers that a piece has stopped are just its width apart, give or take rounding.
        const SLACK: f64 = 1e-6;
        let (gripper, width) = (self.arm.gripper(), self.table.pieces.width);
        let (gap_before, gap) = (self.arm.gap(&self.state), self.arm.gap(&state));
        if gap > gap_before + SLACK {
            self.closing_from = state[gripper];
        }
        if gap_before >= width && gap < width && self.held.is_none() {
            self.held = self.catch(&state);
        }
        if let Some(held) = self.held {
            self.pieces[held.piece].pose = self.arm.tool_pose(&state) * held.in_tool;
            if gap > width + SLACK {
                self.let_go(held.piece);
            } else {
                state[gripper] = held.gripper;
            }
        }
        self.state = state;
    }

    /// The piece that the closing fingers have caught. They push it to midway between them.
    fn catch(&self, state: &[f64]) -> Option<Held> {
        let open = self.arm.fingertips(&self.arm.with_gripper(state, self.closing_from));
        let piece =
            self.pieces().position(|(_, base)| hand::catches(open, base, &self.table.pieces))?;
        let gripper = self.arm.gripper_for(self.table.pieces.width).ok()?;
        let [one, other] = self.arm.fingertips(&self.arm.with_gripper(state, gripper));
        let (axis, mut pose) = ((other - one).xy().normalize().push(0.0), self.pieces[piece].pose);
        let to_middle = nalgebra::center(&one, &other).coords - pose.translation.vector;
        pose.translation.vector += axis * axis.dot(&to_middle);
        Some(Held { piece, in_tool: self.arm.tool_pose(state).inverse() * pose, gripper })
    }

    /// The piece falls straight down, and stands upright on whatever is there.
    fn let_go(&mut self, piece: usize) {
        let pose = self.pieces[piece].pose;
        let spot = Point2::from(pose.translation.vector.xy());
        let trays = self.trays.iter().filter_map(|tray| tray.support(spot, &self.table));
        let below = self
            .standing()
            .filter(|(_, other)| (other.xy() - spot).norm() < self.table.pieces.width);
        let height = trays
            .chain(below.map(|(_, other)| other.z + self.table.pieces.height))
            .fold(0.0, f64::max);
        let yaw = pose.rotation.euler_angles().2;
        self.pieces[piece].pose = Isometry3::new(spot.coords.push(height), Vector3::z() * yaw);
        self.held = None;
    }

    /// Sends the pendulum to `angle`. It stops near there, and never twice in the same place.
    pub fn swing(&mut self, angle: f64) {
        let (pendulum, error) = (&self.table.pendulum, self.table.simulation.pendulum_error);
        let angle = angle.clamp(-pendulum.swing, pendulum.swing);
        self.time += (angle - self.pendulum_sent_to).abs() / pendulum.speed;
        self.pendulum_sent_to = angle;
        self.pendulum_angle = angle + self.rng.random_range(-error..=error);
    }

    /// What the camera sees.
    pub fn photograph(&mut self) -> RgbImage {
        self.time += FRAME_TIME;
        let Self { table, looks, .. } = &*self;
        let mut solids = Vec::from_iter(self.arm.visuals(&self.state).iter().map(scene::arm_part));
        solids
            .extend(self.pieces.iter().flat_map(|p| scene::piece(p.owner, &p.pose, table, looks)));
        solids.extend(self.trays.iter().map(|tray| scene::tray(tray, table, looks)));
        solids.extend(scene::marks(table));
        let scene = render::Scene { solids, ground: looks.table, light: looks.light };
        let sharp = render::picture(
            &scene,
            &table.camera,
            &table.pendulum.camera_pose(self.pendulum_angle),
        );
        render::through_sensor(&sharp, self.table.simulation.pixel_noise, &mut self.rng)
    }

    /// Lays out `board` as a person would: by hand, from the tops of the caches, each piece up to
    /// `sloppiness` metres off centre. Pieces that the table lacks are left out.
    pub fn arrange(&mut self, board: &Board, sloppiness: f64) {
        self.held = None;
        for player in Player::BOTH {
            let squares = self.table.size().squares().filter(|&s| board.at(s) == Some(player));
            let in_cache = self.table.cache(player).len().saturating_sub(board.count(player));
            let places =
                (0..in_cache).map(|i| Place::Cache(player, i)).chain(squares.map(Place::Board));
            for (piece, place) in self.pieces.iter_mut().filter(|p| p.owner == player).zip(places) {
                let turn = Isometry3::rotation(Vector3::z() * self.rng.random_range(-3.0..3.0));
                let off_centre = turn * Vector3::x() * self.rng.random_range(0.0..=sloppiness);
                let spot = self.table.locate(place, &self.board_pose).coords + off_centre;
                piece.pose = Isometry3::new(spot, Vector3::z() * self.rng.random_range(-3.0..3.0));
            }
        }
    }
}
