//! The moves that led to a state. Games that began alike share their trail's beginning.

use std::iter::successors;
use std::rc::Rc;
use std::sync::Arc;

use kibitz_board::{Board, Content, Player, Position, Square};

/// A set-up, or a move.
#[derive(Debug, Clone)]
pub(crate) struct Step {
    pub before: Option<Trail>,
    /// How many steps came before.
    pub number: usize,
    pub board: Board,
    pub to_move: Player,
    /// A square that the move filled.
    pub square: Option<Square>,
    /// One that its piece came from.
    pub origin: Option<Square>,
    /// The number and the name of the frame by which it was made.
    pub frame: (usize, Arc<str>),
    /// No frame shows it, and the rules did not call for it.
    pub is_unseen: bool,
    /// A person has said that it was made.
    pub is_told: bool,
    /// It was made in place of another.
    pub follows_take_back: bool,
    /// The numbers of steps up to this one that an almost as good way here does not have.
    pub contested: Vec<usize>,
}

pub(crate) type Trail = Rc<Step>;

impl Step {
    pub fn position(&self) -> Position {
        Position { board: self.board, to_move: self.to_move }
    }

    /// Where its piece came from and went, and what it then was.
    fn deed(&self) -> (Option<Square>, Option<(Square, Content)>) {
        (self.origin, self.square.map(|square| (square, self.board.content(square))))
    }

    /// This step and those before it, the last first.
    pub fn back(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |step| step.before.as_deref())
    }

    /// The numbers of the steps that `rival` has neither in the same place nor with the same result.
    pub fn not_in(&self, rival: &Self) -> Vec<usize> {
        let from = self.number.min(rival.number);
        let [ours, theirs] = [self, rival].map(|last| last.back().skip(last.number - from));
        let fork = ours.zip(theirs).find(|(ours, theirs)| std::ptr::eq(*ours, *theirs));
        let is_after_fork = |step: &&Self| step.number > fork.map_or(0, |(fork, _)| fork.number);
        let is_matched = |ours: &&Self| {
            rival.back().take_while(is_after_fork).any(|theirs| {
                theirs.deed() == ours.deed()
                    && (theirs.number == ours.number || theirs.board == ours.board)
            })
        };
        let unmatched = self.back().take_while(is_after_fork).filter(|step| !is_matched(step));
        unmatched.map(|step| step.number).collect()
    }
}

/// One at a time: by recursion, a long game would overflow the stack.
impl Drop for Step {
    fn drop(&mut self) {
        let mut before = self.before.take();
        while let Some(mut step) = before.and_then(Rc::into_inner) {
            before = step.before.take();
        }
    }
}
