//! What a turn did beyond the move that comes nearest to it.

use kibitz_board::{Board, Content, Piece, Player, Square};
use kibitz_rules::language::Term;

use super::cover::{kind_of, pieces_like, side_of, whose};
use super::hypothesis::{Hypothesis, Part};
use super::options::Options;
use crate::change::Core;
use crate::evidence::{At, States};
use crate::grammar::term;
use crate::tables::{count, count_both, has, mask};
use crate::task::Task;

/// What becomes of some cells, as the mover speaks of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Edit {
    /// The piece in play, which is among these, changes its kind.
    Become(Term),
    /// These pieces leave the board.
    Clear(Term),
    /// The opponent's pieces become the mover's.
    TurnOver,
    Put {
        side: Term,
        kind: Term,
        onto: Term,
    },
    /// The two ends of a second piece's journey.
    Lift(Term),
    Drop,
}

/// A turn, with the nearest move that the rules have.
#[derive(Debug, Clone)]
pub(crate) struct Leftover {
    pub at: At,
    /// The planes and the marks after that move, and its board.
    pub words: Box<[u64]>,
    pub board: Board,
    /// How many words a set of its cells takes.
    pub width: usize,
    pub edits: Vec<(Edit, Square)>,
    /// Whether another move comes as near.
    pub is_ambiguous: bool,
}

/// Those of `turns` that have a move of `hypothesis` as a part.
pub(crate) fn leftovers(task: &Task, hypothesis: &Hypothesis, turns: &[At]) -> Vec<Leftover> {
    let moves = hypothesis.only(|part| matches!(part, Part::May(_) | Part::Afterwards(_)));
    let Some(mut options) = Options::new(&moves, task.setting) else { return Vec::new() };
    let (mut states, width, mut all) = (States::new(task.games), options.probe.width(), Vec::new());
    for &(game, turn) in turns {
        let own = &task.games[game];
        let state = states.at(&mut options.probe, (game, turn));
        options.find(state);
        let (before, seen) = (own.planes(turn), own.planes(turn + 1));
        let changed = differing(before, seen, width);
        let (mut near, origin) = (Vec::new(), before.len() + width..before.len() + 2 * width);
        // A placement and a loss are no way to read a piece's journey.
        let cores = own.change(turn).cores(own.mover(turn), &own.boards[turn]);
        let travels = matches!(cores[0], Core::Travel { .. });
        for ways in options.moves() {
            let after = options.after(&ways[0]);
            let own_changes = differing(before, after, width);
            let is_core = (count(&own_changes) > 0 || count(&changed) == 0)
                && (!travels || count(&after[origin.clone()]) > 0);
            if is_core && count_both(&own_changes, &changed) == count(&own_changes) {
                near.push((count(&differing(seen, after, width)), after));
            }
        }
        let Some(&(least, after)) = near.iter().min_by_key(|own| own.0) else { continue };
        let (board, size) = (options.probe.unpack(after), task.setting.size());
        let it = size.squares().find(|&square| has(&after[before.len()..], size.index(square)));
        let edits = edits(task, &board, &own.boards[turn + 1], own.mover(turn), it);
        let is_ambiguous = near.iter().filter(|own| own.0 == least).count() > 1;
        all.push(Leftover {
            at: (game, turn),
            words: after.into(),
            board,
            width,
            edits,
            is_ambiguous,
        });
    }
    all
}

/// The cells on which the planes of `one` differ from those that `other` begins with.
pub(crate) fn differing(one: &[u64], other: &[u64], width: usize) -> Vec<u64> {
    let mut cells = vec![0; width];
    for (place, (one, other)) in one.iter().zip(other).enumerate() {
        cells[place % width] |= one ^ other;
    }
    cells
}

fn edits(
    task: &Task,
    board: &Board,
    seen: &Board,
    mover: Player,
    it: Option<Square>,
) -> Vec<(Edit, Square)> {
    let squares = board.differences(seen);
    if let [one, other] = squares[..] {
        for (from, to) in [(one, other), (other, one)] {
            if let (Content::Piece(piece), Content::Empty) =
                (board.content(from), board.content(to))
                && (seen.content(from), seen.content(to)) == (Content::Empty, board.content(from))
            {
                let pieces = pieces_like(task.setting, piece, mover);
                return vec![(Edit::Lift(pieces), from), (Edit::Drop, to)];
            }
        }
    }
    let is_own = |piece: Piece| piece.owner() == Some(mover);
    let edit = |square| match (board.content(square), seen.content(square)) {
        (Content::Piece(old), Content::Piece(new)) if is_own(new) && old.owner().is_some() => {
            match is_own(old) {
                true if it == Some(square) => Edit::Become(pieces_like(task.setting, old, mover)),
                true => Edit::Put {
                    side: side_of(new, mover),
                    kind: kind_of(task.setting, new),
                    onto: pieces_like(task.setting, old, mover),
                },
                false => Edit::TurnOver,
            }
        }
        (old, Content::Piece(new)) => Edit::Put {
            side: side_of(new, mover),
            kind: kind_of(task.setting, new),
            onto: whose(old, mover),
        },
        (old, _) => Edit::Clear(whose(old, mover)),
    };
    squares.into_iter().map(|square| (edit(square), square)).collect()
}

impl Edit {
    /// The cells to which it could happen.
    pub fn domain(&self) -> Term {
        match self {
            Self::Become(cells) | Self::Clear(cells) | Self::Lift(cells) => cells.clone(),
            Self::Put { onto, .. } => onto.clone(),
            Self::TurnOver => term("theirs", []),
            Self::Drop => term("empty", []),
        }
    }
}

impl Leftover {
    pub fn cells(&self, edit: &Edit) -> impl Iterator<Item = Square> {
        self.edits.iter().filter(move |own| own.0 == *edit).map(|own| own.1)
    }

    /// Some of its cells as a set.
    pub fn set(&self, cells: impl IntoIterator<Item = Square>) -> Vec<u64> {
        mask(64 * self.width, cells.into_iter().map(|square| self.board.size().index(square)))
    }
}
