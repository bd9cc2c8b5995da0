//! A calibrated robot under realistic faults, and a person.

use futures::executor::block_on;
use kibitz_board::{Game, Player, Square};
use kibitz_dice::Seed;
use kibitz_gomoku::{Model, Rule, Searcher, weighting_values};
use kibitz_handling::{Counts, Mover, Refusal, calibrate};
use kibitz_motion::{Arm, Grasper};
use kibitz_people::{Look, Ruling, Steadiness, judge};
use kibitz_play::Budget;
use kibitz_rules::BoardGame;
use kibitz_sim::World;
use kibitz_table::{Place, Table, Viewer};
use kibitz_testbed::Simulated;
use rand::Rng;

/// The seconds between two looks.
const PAUSE: f64 = 0.4;
const MOST_LOOKS: usize = 200;

pub fn game(name: &str) -> BoardGame {
    BoardGame::new(&kibitz_games::find(name).unwrap().rules()).unwrap()
}

pub struct Company {
    pub robot: Simulated,
    pub grasper: Grasper,
    steadiness: Steadiness,
}

#[derive(Debug, Default)]
pub struct Tally {
    /// The person's moves, those that were taken for something else, and those that were doubted.
    pub moves: u32,
    pub misread: u32,
    pub doubted: u32,
    /// How far each of the robot's stones is from its point, in metres.
    pub errors: Vec<f64>,
    pub bumps: u32,
    pub counts: Counts,
}

impl Company {
    pub fn calibrated(table: &str, seed: u64) -> Result<Self, Refusal> {
        let mut table = Table::built_in(table).unwrap();
        let world = World::new(table.clone(), table.faults.unwrap(), seed).unwrap();
        let mut robot = Simulated::new(world, table.clone());
        table.calibration = Some(block_on(calibrate(&table, &mut robot, |_| {}))?);
        let grasper = Grasper::new(Arm::new(&table).unwrap(), &table).unwrap();
        let robot = Simulated::new(robot.world, table);
        Ok(Self { robot, grasper, steadiness: Steadiness::default() })
    }

    /// Takes one more look, and gives it if with that a board, or a doubt, has lasted.
    pub fn glance(&mut self) -> Option<Look> {
        self.robot.world.wait(PAUSE);
        let doubt = |squares: Vec<Square>| {
            Look::Doubt(Vec::from_iter(squares.iter().map(Square::to_string)).join(", "))
        };
        let look = match self.robot.scan(Viewer::Protagonist, 0).unwrap() {
            Ok(scan) => scan.reading.board().map_or_else(doubt, Look::Board),
            Err(cause) => Look::Doubt(cause),
        };
        self.steadiness.take(look)
    }

    /// What lasts, once the hand has gone.
    pub fn settle(&mut self) -> Look {
        while self.robot.world.has_visitor() {
            self.robot.world.wait(PAUSE);
        }
        self.steadiness = Steadiness::default();
        (0..MOST_LOOKS).find_map(|_| self.glance()).expect("nothing lasts")
    }

    /// How far the nearest stone really is from `square`.
    pub fn error_at(&self, square: Square) -> f64 {
        let centre = self.robot.table.locate(Place::Board(square), &self.robot.world.board_pose());
        self.robot
            .world
            .pieces()
            .map(|piece| (piece.spot - centre).xy().norm())
            .fold(f64::MAX, f64::min)
    }

    /// One game from the empty board. The person plays by the weighting table, with some whim.
    pub fn play_gomoku(&mut self, seed: u64) -> Tally {
        let (game, table, grasper) =
            (game("gomoku"), self.robot.table.clone(), self.grasper.clone());
        let (mut mover, mut dice) = (Mover::new(&table, &grasper), Seed(seed).dice(0, 0));
        let mut searcher = Searcher::new(&Model::trained(), Rule::FiveOrMore, 1 << 20);
        let (mut position, mut tally, bumps) =
            (game.initial(), Tally::default(), self.robot.world.bumps());
        self.robot.world.arrange(&position.board);
        while game.outcome(&position).is_none() {
            let square = if position.to_move == Player::X {
                let values = weighting_values(&position, Rule::FiveOrMore).into_iter();
                let liked =
                    values.map(|(square, value)| (value + dice.random_range(0..60), square));
                liked.max().unwrap().1
            } else {
                searcher.choose(&position, Budget::steps(20_000)).unwrap().square
            };
            let next = game.play(&position, &position.board.with(square, Some(position.to_move)));
            if position.to_move == Player::X {
                self.robot.world.play_by_hand(&next.board);
                tally.moves += 1;
                match self.settle() {
                    Look::Board(seen)
                        if judge(&game, &position, &seen) == Ruling::Moved(next.clone()) => {}
                    Look::Board(_) => tally.misread += 1,
                    _ => tally.doubted += 1,
                }
            } else {
                block_on(mover.lay_out(&mut self.robot, &next.board, &mut tally.counts)).unwrap();
                tally.errors.push(self.error_at(square));
            }
            assert_eq!(self.robot.world.board(), next.board);
            position = next;
        }
        Tally { bumps: self.robot.world.bumps() - bumps, ..tally }
    }
}
