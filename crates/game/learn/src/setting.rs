//! What is fixed while clauses are searched for.

use kibitz_board::{Board, Player, Position, Size, Square};
use kibitz_files::Fault;
use kibitz_languages::clauses;
use kibitz_rules::language::Term;
use kibitz_rules::{Facing, Question, Rules};

use crate::Learner;
use crate::direction::{Bearing, Direction};
use crate::vocabulary::{call, idea};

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

    pub fn name(self) -> &'static str {
        if self.turns { "turn_enclosed" } else { "take_enclosed" }
    }

    pub fn term(self) -> Term {
        let enclosed = call("enclosed", [idea("it"), self.direction.term()]);
        call(if self.turns { "turn_over" } else { "capture" }, [enclosed])
    }
}

/// A person's predicate, ready to be asked.
pub(crate) struct Helper<'a> {
    pub defined: &'a clauses::Helper,
    pub squares: usize,
    question: Question,
}

impl<'a> Helper<'a> {
    /// `None` if it speaks of more squares than a move has.
    fn new(defined: &'a clauses::Helper, rules: &Rules) -> Result<Option<Self>, Fault> {
        let Some(marks) = ["origin", "it"].get(..defined.squares) else { return Ok(None) };
        let fact = defined.holds(&Vec::from_iter(marks.iter().map(|mark| idea(mark))));
        let question = Question::new(rules, &fact, marks)?;
        Ok(Some(Self { defined, squares: defined.squares, question }))
    }

    /// Whether it holds, with the first of `squares` as its own.
    pub fn holds(&self, player: Player, board: &Board, squares: &[Square]) -> bool {
        squares.get(..self.squares).is_some_and(|own| self.question.holds(player, board, own))
    }

    /// The fact or the cells that it is, if it speaks of no square or of one.
    pub fn term(&self) -> Term {
        Term::Idea(self.defined.idea.clone(), [].into())
    }
}

pub(crate) struct Setting<'a> {
    pub size: Size,
    pub facing: Facing,
    /// With its strides, which are the same for both players.
    pub sequel: Option<(Sequel, Vec<(i32, i32)>)>,
    pub helpers: Vec<Helper<'a>>,
    without: &'a [String],
}

impl<'a> Setting<'a> {
    pub fn new(
        learner: &'a Learner,
        size: Size,
        facing: Facing,
        sequel: Option<Sequel>,
    ) -> Result<Self, Fault> {
        let empty = Position { board: Board::empty(size), to_move: Player::X };
        let setting = kibitz_rules::Setting { facing, ..kibitz_rules::Setting::new(empty) };
        let (rules, mut helpers) = (Rules { setting, rules: Vec::new() }, Vec::new());
        for defined in &learner.helpers {
            helpers.extend(Helper::new(defined, &rules)?);
        }
        let sequel = sequel.map(|s| (s, facing.strides(Player::X, s.direction)));
        Ok(Self { size, facing, sequel, helpers, without: &learner.without })
    }

    /// Whether the person has taken none of these predicates away.
    pub fn permits<'n>(&self, names: impl Fn() -> Vec<&'n str>) -> bool {
        self.without.iter().all(|name| !names().contains(&name.as_str()))
    }
}
