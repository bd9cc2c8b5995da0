//! The simulated table. Time passes only when something is told to move or to take a picture.

mod arm;
mod cameras;
mod cup;
mod hand;
mod pieces;
mod visits;

use std::collections::{BTreeMap, VecDeque};
use std::f64::consts::PI;
use std::sync::Arc;

use kibitz_board::{Board, Content};
use kibitz_motion::{Arm, ModelError, Trim};
use kibitz_table::{BoardPose, Calibration, Eye, Faults, Place, Sighting, Stance, Table, Trays};
use nalgebra::{Isometry2, Isometry3, Vector2, Vector3};

use crate::flaws;

pub use self::cameras::Fate;
use kibitz_dice::Dice;

use self::cameras::Rendering;
use self::hand::Held;
use self::pieces::Piece;
use self::visits::Deed;
use crate::looks::Looks;
use crate::person::Course;
use crate::render::Optics;

/// How far off a person puts the card into the gripper, in metres and in radians.
const CARD_MISFIT: [f64; 2] = [0.003, 0.06];

/// The simulated table.
#[derive(Debug, Clone)]
pub struct World {
    table: Table,
    faults: Faults,
    flaws: Calibration,
    time: f64,

    /// The arm as its URDF has it, and as it really is.
    model: Arm,
    arm: Arm,
    /// Where the motors say that they are, and how far each link is from there: in its play, and bent.
    state: Vec<f64>,
    lag: Vec<f64>,
    bend: Vec<f64>,
    /// The drivers' remedy for sag, which the simulator shares since it takes their place.
    trim: Trim,
    held: Option<Held>,
    /// The gripper's position when the fingers last began to close.
    closing_from: f64,
    /// The card's pose in the tool's frame, if the hand holds it.
    card: Option<Isometry3<f64>>,
    is_laser_on: bool,

    /// Where the head's motors say that they are, and where they really are.
    stance: Stance,
    true_stance: Stance,
    /// For each camera, its rays and how it sits on its mount.
    cameras: BTreeMap<Eye, (Arc<Optics>, Isometry3<f64>)>,
    /// The same for the guard's, but with its pose.
    guard_camera: Option<(Arc<Optics>, Isometry3<f64>)>,
    looks: Looks,
    rendering: Option<Arc<Rendering>>,

    board_pose: BoardPose,
    trays: Trays,
    pieces: Vec<Piece>,
    bumps: u32,
    course: Option<Course>,
    deeds: VecDeque<Deed>,

    mishaps: Dice,
    noise: Dice,
}

impl World {
    /// A table with its board empty, its caches full and its arm parked. The seed decides the
    /// colours, the light, the board's pose, the robot's flaws, and all noise.
    pub fn new(table: Table, faults: Faults, seed: u64) -> Result<Self, ModelError> {
        // A calibration is what the robot believes, and changes nothing that is real.
        let table = Table { calibration: None, ..table };
        let [mut dice, mishaps, noise, mut fitting] =
            [0, 1, 2, 3].map(|stream| Dice::stream(seed, stream));
        let (model, looks) = (Arm::nominal(&table)?, Looks::random(&table, &mut dice));
        let (shift, turn) = (table.simulation.board_shift, table.simulation.board_turn);
        let offset = Vector2::from_fn(|_, _| dice.within(shift));
        let board_pose = table.nominal_board_pose() * Isometry2::new(offset, dice.within(turn));

        let mut flaws = flaws::draw(&table, &model, &faults, &mut dice);
        flaws::draw_heights_and_grip(&mut flaws, &model, &faults, &mut fitting);
        let cameras = flaws.lenses.iter().map(|(&eye, lens)| {
            let misfit = flaws::misfit(&mut dice, [faults.mount_shift, faults.mount_turn]);
            (eye, (Arc::new(Optics::new(lens)), misfit))
        });
        let mut world = Self {
            cameras: cameras.collect(),
            guard_camera: table.guard().map(|guard| {
                let optics = Optics::new(&flaws::lens(guard.lens(), &faults, &mut dice));
                (
                    optics.into(),
                    guard.pose()
                        * flaws::misfit(&mut dice, [faults.mount_shift, faults.mount_turn]),
                )
            }),
            arm: model.clone().calibrated(&flaws)?,
            state: model.park().to_vec(),
            lag: vec![0.0; model.gripper()],
            bend: vec![0.0; model.gripper()],
            trim: Trim::new(&model),
            held: None,
            closing_from: model.park()[model.gripper()],
            card: None,
            is_laser_on: false,
            stance: Stance::default(),
            true_stance: Stance::default(),
            trays: Trays::new(&table, &board_pose),
            pieces: Vec::new(),
            bumps: 0,
            rendering: None,
            course: None,
            deeds: VecDeque::new(),
            time: 0.0,
            table,
            faults,
            flaws,
            model,
            looks,
            board_pose,
            mishaps,
            noise,
        };
        world.add_loaded_play_to_flaws();
        world.arrange(&world.table.empty_board());
        Ok(world)
    }

    /// Simulated seconds since the start.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Lets `seconds` pass.
    pub fn wait(&mut self, seconds: f64) {
        self.time += seconds;
        self.catch_up();
    }

    /// What a perfect calibration of the lenses and the arm would find.
    pub fn flaws(&self) -> &Calibration {
        &self.flaws
    }

    /// Where the board really lies.
    pub fn board_pose(&self) -> BoardPose {
        self.board_pose
    }

    /// Where each piece really is.
    pub fn pieces(&self) -> impl Iterator<Item = Sighting> {
        let sighting = |piece: &Piece| Sighting { piece: piece.kind, spot: piece.spot() };
        self.pieces.iter().map(sighting)
    }

    /// How often the arm has set a piece down on the edge of another.
    pub fn bumps(&self) -> u32 {
        self.bumps
    }

    /// What is really on the board: the pieces that stand with their middles over a depression.
    pub fn board(&self) -> Board {
        let mut board = self.table.empty_board();
        for square in self.table.empty_board().cells() {
            let centre = self.table.locate(Place::Board(square), &self.board_pose).xy();
            let apart = |piece: &&Piece| (piece.spot().xy() - centre).norm();
            let over = self.standing().filter(|piece| apart(piece) < self.table.squares.radius);
            if let Some(nearest) = over.min_by(|a, b| apart(a).total_cmp(&apart(b))) {
                board.set(square, Content::Piece(nearest.kind));
            }
        }
        board
    }

    /// Lays out `board` as a person would, with the other pieces in the caches. Pieces that the
    /// table lacks are left out.
    pub fn arrange(&mut self, board: &Board) {
        (self.held, self.pieces, self.deeds) = (None, Vec::new(), VecDeque::new());
        for kind in self.table.kinds() {
            let squares = board.cells().filter(|&at| board.content(at) == Content::Piece(kind));
            let cache = Vec::from_iter(self.table.cache_for(kind));
            let in_cache = &cache[..cache.len().saturating_sub(board.count_like(kind))];
            for place in in_cache.iter().copied().chain(squares.map(Place::Board)).take(cache.len())
            {
                let off_centre = flaws::stray(&mut self.mishaps, self.faults.off_centre).push(0.0);
                let spot = self.table.locate(place, &self.board_pose).coords + off_centre;
                let pose = Isometry3::new(spot, Vector3::z() * self.mishaps.within(PI));
                self.pieces.push(Piece { kind, pose });
                if matches!(place, Place::Board(_)) && self.overlaps(self.pieces.len() - 1) {
                    self.land(self.pieces.len() - 1, Vector2::zeros());
                }
            }
        }
    }

    /// A person takes away the pieces that are not on the board, until the next [`World::arrange`].
    pub fn empty_caches(&mut self) {
        self.held = None;
        self.pieces.retain(|piece| self.trays.0[0].covers(piece.spot().xy(), 0.0));
    }

    /// A person puts the calibration card into the gripper.
    pub fn give_card(&mut self) {
        self.card = Some(self.model.card_in_tool() * flaws::misfit(&mut self.mishaps, CARD_MISFIT));
    }

    /// They take it out.
    pub fn take_card(&mut self) {
        self.card = None;
    }
}
