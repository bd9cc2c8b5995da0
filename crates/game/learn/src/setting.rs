//! What is fixed while clauses are searched for.

use kibitz_board::Size;
use kibitz_files::Fault;
use kibitz_rules::Probe;
use kibitz_rules::form::{Direction, Facing, Literal, Predicate, Type};

use crate::Learner;

/// What happens to the pieces that a moved or newly put piece encloses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sequel {
    pub direction: Direction,
    /// Whether they are turned over, and not captured.
    pub turns: bool,
}

impl Sequel {
    pub fn all() -> impl Iterator<Item = Self> {
        let directions = [Direction::AnyWay, Direction::Straight, Direction::Diagonally];
        directions
            .into_iter()
            .flat_map(|direction| [true, false].map(|turns| Self { direction, turns }))
    }

    pub fn predicate(self) -> Predicate {
        if self.turns { Predicate::TurnEnclosed } else { Predicate::TakeEnclosed }
    }
}

/// A person's predicate that the learner can use.
pub(crate) struct Helper {
    pub predicate: Predicate,
    pub probe: Probe,
    pub squares: usize,
}

pub(crate) struct Setting<'a> {
    pub size: Size,
    pub facing: Facing,
    /// With its strides, which are the same for both players.
    pub sequel: Option<(Sequel, Vec<(i32, i32)>)>,
    pub helpers: Vec<Helper>,
    without: &'a [String],
}

impl<'a> Setting<'a> {
    pub fn new(
        learner: &'a Learner,
        size: Size,
        facing: Facing,
        sequel: Option<Sequel>,
    ) -> Result<Self, Fault> {
        let mut helpers = Vec::new();
        for predicate in &learner.helpers {
            let squares = predicate.types().iter().filter(|&&kind| kind == Type::Square).count();
            let probe = Probe::new(predicate, size, facing)?;
            helpers.extend(probe.map(|probe| Helper {
                predicate: predicate.clone(),
                probe,
                squares,
            }));
        }
        let sequel = sequel.map(|s| (s, facing.strides(kibitz_board::Player::X, s.direction)));
        Ok(Self { size, facing, sequel, helpers, without: &learner.without })
    }

    /// Whether none of `literals` has a predicate that the person took away.
    pub fn permits(&self, literals: impl Fn() -> Vec<Literal>) -> bool {
        self.without
            .iter()
            .all(|name| literals().iter().all(|literal| name != literal.predicate.name()))
    }
}
