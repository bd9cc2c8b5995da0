//! The moves that are worth trying in a frame, and what they cost.

use std::rc::Rc;

use kibitz_board::{Board, Outcome, Position, Recordable, Square};

use crate::Cost;
use crate::frame::{Frame, PIECES, Told, filled, index, least};
use crate::point::{MOVE, Point};
use crate::states::States;
use crate::trail::{Step, Trail};

/// A move that no frame shows, such as a stone that was taken at once.
const UNSEEN: Cost = 2.0 * MOVE;
/// A pass in the middle of a game, which is rarer still, and one that is no surprise.
const PASS: Cost = UNSEEN + 1.0;
const EXPECTED_PASS: Cost = 2.2;
/// Players tend to answer nearby, which is all that orders moves that come in one frame. A move
/// costs this much less for each square that it is nearer than `FAR` to the last.
const NEARER: Cost = 0.12;
const FAR: usize = 7;
/// A piece that moves shows on two squares, so it can cost more than one that is put down. That keeps the search
/// from explaining a misread square by moves. One that no picture parts from the last costs more again.
const SHIFT: Cost = 4.5;
const HASTE: Cost = 2.0;
/// To take a move back.
const TAKE_BACK: Cost = 6.0;
/// Of moves that look alike, as promotions do, each but the one that leaves the most mobile piece. It is
/// little enough to leave a doubt.
const LESSER_KIND: Cost = 1.8;
/// The frames call for a piece on a square if it saves this much there.
const CALLED_FOR: Cost = 1.0;

/// The present frame.
pub(crate) struct Present<'a> {
    pub number: usize,
    pub frame: &'a Frame,
    pub outlook: &'a [[Cost; 3]],
}

/// A game, while moves are added to it for the present frame.
#[derive(Clone)]
pub(crate) struct Branch<G: Recordable> {
    pub states: States<G>,
    pub trail: Trail,
    /// The hypothesis that it grew from.
    pub root: usize,
    /// Of the moves that have been added.
    pub moves_cost: Cost,
    /// With this frame and the outlook.
    pub promise: Cost,
}

/// For one hypothesis, what each piece on each square would cost in this frame and later.
pub(crate) struct Root(Vec<[Cost; 3]>);

impl Root {
    pub fn new(points: &[Point], present: &Present) -> Self {
        let points = points.iter().zip(&present.frame.costs).zip(present.outlook);
        let costs = points.map(|((point, &evidence), outlook)| {
            PIECES.map(|piece| point.next(piece, evidence).1 + outlook[index(piece)])
        });
        Self(costs.collect())
    }

    fn at(&self, board: &Board, square: Square) -> Cost {
        self.0[board.size().index(square)][index(board.at(square))]
    }

    pub fn cost(&self, board: &Board) -> Cost {
        board.size().squares().map(|square| self.at(board, square)).sum()
    }

    /// How much more `after` costs than `before`, from which it differs by `changes`.
    fn rise(&self, before: &Board, after: &Board, changes: &[Square]) -> Cost {
        changes.iter().map(|&square| self.at(after, square) - self.at(before, square)).sum()
    }

    /// Whether the frames would rather have another piece there.
    fn calls_for_change(&self, board: &Board, square: Square) -> bool {
        self.at(board, square) > least(self.0[board.size().index(square)]) + CALLED_FOR
    }
}

/// Finds the moves that are worth trying.
pub(crate) struct Growth<'a, G> {
    pub game: &'a G,
    pub present: &'a Present<'a>,
    pub roots: &'a [Root],
}

/// Which moves that no picture shows are tried before one that is seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// Only a pass.
    Quick,
    /// Also any nearby move that leaves no trace.
    Thorough,
}

#[derive(Clone, Copy, PartialEq)]
enum Visibility {
    Seen,
    Unseen,
}

impl<G: Recordable> Growth<'_, G> {
    /// Each move that the frames call for: alone, and after one that leaves no trace. Those that would
    /// promise worse than `limit` may be left out.
    pub fn of(&self, branch: &Branch<G>, effort: Effort, limit: Cost) -> Vec<Branch<G>> {
        let (root, board) = (&self.roots[branch.root], &branch.trail.board);
        let squares = || board.size().squares();
        let wanted =
            Vec::from_iter(squares().filter(|&square| root.calls_for_change(board, square)));
        let gain =
            |square: Square| root.at(board, square) - least(root.0[board.size().index(square)]);
        if wanted.is_empty() || branch.promise - squares().map(gain).sum::<Cost>() > limit {
            return Vec::new();
        }
        let is_near = |square: &Square| wanted.iter().any(|wanted| wanted.distance(*square) <= 1);
        // The opponent's move cannot bring back a piece that the frames still show.
        let mover = Some(branch.trail.to_move);
        let is_still_held = |&square: &Square| {
            let costs = root.0[board.size().index(square)];
            board.at(square) == mover
                && PIECES.iter().all(|&own| {
                    own == mover || costs[index(own)] > costs[index(mover)] + CALLED_FOR
                })
        };
        let mut grown = Vec::from_iter(self.taken_back(branch));
        for (next, changes) in self.successors(branch, &Vec::from_iter(squares().filter(is_near))) {
            if self.is_called_for(branch, &next, &changes) {
                if branch.promise + root.rise(board, &next, &changes) <= limit {
                    grown.push(self.extend(branch, next, &changes, Visibility::Seen));
                }
            } else if changes.is_empty()
                || effort == Effort::Thorough
                    && changes.iter().any(is_near)
                    && !changes.iter().any(is_still_held)
            {
                let unseen = self.extend(branch, next, &changes, Visibility::Unseen);
                for (after, later) in self.successors(&unseen, &wanted) {
                    let is_trace = |&square: &Square| {
                        root.at(&after, square) > root.at(board, square) + CALLED_FOR
                    };
                    if self.is_called_for(branch, &after, &later) && !changes.iter().any(is_trace) {
                        grown.push(self.extend(&unseen, after, &later, Visibility::Seen));
                    }
                }
            }
        }
        grown
    }

    /// Without its last move, if the frames call for that and no one has vouched for it.
    fn taken_back(&self, branch: &Branch<G>) -> Option<Branch<G>> {
        let (last, root) = (&branch.trail, &self.roots[branch.root]);
        let trail =
            last.before.clone().filter(|_| !last.is_told && last.frame.0 < self.present.number)?;
        let changes = last.board.differences(&trail.board);
        let states =
            self.is_called_for(branch, &trail.board, &changes).then(|| branch.states.back())??;

        let promise = branch.promise + TAKE_BACK + root.rise(&last.board, &trail.board, &changes);
        Some(Branch {
            states,
            trail,
            root: branch.root,
            moves_cost: branch.moves_cost + TAKE_BACK,
            promise,
        })
    }

    /// The `branches` after the moves that a person has told of. A move that none allows is left out.
    pub fn as_told(&self, branches: Vec<Branch<G>>) -> Vec<Branch<G>> {
        self.present.frame.told.iter().fold(branches, |branches, told| {
            let after = Vec::from_iter(branches.iter().flat_map(|branch| self.told(branch, told)));
            if after.is_empty() { branches } else { after }
        })
    }

    fn told(&self, branch: &Branch<G>, told: &Told) -> Vec<Branch<G>> {
        let after = |branch: &Branch<G>, told: &Told, visibility| {
            let Step { board, to_move, .. } = &*branch.trail;
            let successors = self.successors(branch, told.1.as_slice()).into_iter();
            let meant =
                successors.filter(|(next, _)| told.is(&Told::between(*to_move, board, next)));
            Vec::from_iter(
                meant.map(|(next, changes)| self.extend(branch, next, &changes, visibility)),
            )
        };
        let on_turn = match branch.trail.to_move {
            mover if mover == told.0 => vec![branch.clone()],
            other => after(branch, &Told(other, None, Vec::new()), Visibility::Unseen),
        };
        let mut grown =
            Vec::from_iter(on_turn.iter().flat_map(|branch| after(branch, told, Visibility::Seen)));
        grown.iter_mut().for_each(|branch| Rc::make_mut(&mut branch.trail).is_told = true);
        grown
    }

    /// The boards after the moves on `squares`, with the squares that each changes. People play on past a
    /// draw that they could claim.
    fn successors(&self, branch: &Branch<G>, squares: &[Square]) -> Vec<(Board, Vec<Square>)> {
        let (state, board) = (branch.states.now(), &branch.trail.board);
        if self.game.outcome(state).is_some_and(Outcome::is_decisive) {
            return Vec::new();
        }
        let moves = self.game.moves_on(state, squares);
        moves.into_iter().map(|next| (next, board.differences(&next))).collect()
    }

    /// Whether a move that looks the same as the one to `board` leaves a more mobile piece on `square`.
    fn is_lesser_kind(&self, branch: &Branch<G>, board: &Board, square: Square) -> bool {
        let mobility = |content| {
            let mut alone = board.cleared();
            alone.set(square, content);
            self.game.count_moves(
                &self.game.set_up(Position { board: alone, to_move: branch.trail.to_move }),
            )
        };
        let own = mobility(board.content(square));
        let mut others = self.successors(branch, &[square]).into_iter().map(|(other, _)| other);
        others.any(|other| {
            other.differences(board) == [square] && mobility(other.content(square)) > own
        })
    }

    fn is_called_for(&self, branch: &Branch<G>, after: &Board, changes: &[Square]) -> bool {
        let root = &self.roots[branch.root];
        changes.iter().any(|&square| {
            root.at(after, square) + CALLED_FOR < root.at(&branch.trail.board, square)
        })
    }

    fn extend(
        &self,
        branch: &Branch<G>,
        board: Board,
        changes: &[Square],
        visibility: Visibility,
    ) -> Branch<G> {
        let is_unseen = visibility == Visibility::Unseen;
        let (root, last) = (&self.roots[branch.root], &branch.trail);
        let state = self.game.play(branch.states.now(), &board);
        let square = filled(&last.board, &board, changes);
        let mut origins =
            changes.iter().copied().filter(|&at| last.board.at(at) == Some(last.to_move));
        let origin = origins.next();
        let is_promoted = |&to: &Square| {
            origin.is_some_and(|from| last.board.content(from) != board.content(to))
                && origins.next().is_none()
        };
        let is_lesser =
            square.filter(is_promoted).is_some_and(|to| self.is_lesser_kind(branch, &board, to));
        let is_expected = changes.is_empty() && self.game.expects_pass(branch.states.now());
        let nearness =
            square.zip(last.square).map_or(0, |(a, b)| FAR.saturating_sub(a.distance(b)));
        let cost = match (changes.is_empty(), is_unseen) {
            _ if is_expected => EXPECTED_PASS,
            (true, _) => PASS,
            (false, _) if origin.is_some() => {
                let is_hasty = last.number > 0 && last.frame.0 == self.present.number;
                SHIFT
                    + if is_unseen { UNSEEN - MOVE } else { 0.0 }
                    + if is_hasty { HASTE } else { 0.0 }
            }
            (false, true) => UNSEEN,
            (false, false) => MOVE - NEARER * nearness as Cost,
        } + if is_lesser { LESSER_KIND } else { 0.0 };
        let trail = Rc::new(Step {
            before: Some(last.clone()),
            number: last.number + 1,
            board,
            to_move: self.game.to_move(&state),
            square,
            origin,
            frame: (self.present.number, self.present.frame.name.clone()),
            is_unseen: is_unseen && !is_expected,
            is_told: false,
            // A stone that comes and goes is most often a glint, and worth no remark.
            follows_take_back: branch.states.has_taken_back && origin.is_some(),
            contested: Vec::new(),
        });
        let promise = branch.promise + cost + root.rise(&last.board, &board, changes);
        Branch {
            states: branch.states.then(state),
            trail,
            root: branch.root,
            moves_cost: branch.moves_cost + cost,
            promise,
        }
    }
}
