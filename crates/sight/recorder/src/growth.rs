//! The moves that are worth trying in a frame, and what they cost.

use std::rc::Rc;

use kibitz_board::{Board, Recordable, Square};

use crate::Cost;
use crate::frame::{Frame, PIECES, Told, index, least};
use crate::point::{MOVE, Point};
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
    pub state: G::State,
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
    /// Each move that the frames call for: alone, and after one that leaves no trace.
    pub fn of(&self, branch: &Branch<G>, effort: Effort) -> Vec<Branch<G>> {
        let (root, board) = (&self.roots[branch.root], &branch.trail.board);
        let squares = || board.size().squares();
        let wanted =
            Vec::from_iter(squares().filter(|&square| root.calls_for_change(board, square)));
        if wanted.is_empty() {
            return Vec::new();
        }
        let is_near = |square: &Square| wanted.iter().any(|wanted| wanted.distance(*square) <= 1);
        let mut grown = Vec::new();
        for (next, changes) in
            self.successors(&branch.state, &Vec::from_iter(squares().filter(is_near)))
        {
            if self.is_called_for(branch, &next, &changes) {
                grown.push(self.extend(branch, next, &changes, Visibility::Seen));
            } else if changes.is_empty()
                || effort == Effort::Thorough && changes.iter().any(is_near)
            {
                let unseen = self.extend(branch, next, &changes, Visibility::Unseen);
                for (after, later) in self.successors(&unseen.state, &wanted) {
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

    /// The `branches` after the moves that a person has told of. A move that none allows is left out.
    pub fn as_told(&self, branches: Vec<Branch<G>>) -> Vec<Branch<G>> {
        self.present.frame.told.iter().fold(branches, |branches, &told| {
            let after = Vec::from_iter(branches.iter().flat_map(|branch| self.told(branch, told)));
            if after.is_empty() { branches } else { after }
        })
    }

    fn told(&self, branch: &Branch<G>, (player, square): Told) -> Vec<Branch<G>> {
        let after = |branch: &Branch<G>, square: Option<Square>, visibility| {
            let successors = self.successors(&branch.state, square.as_slice()).into_iter();
            let grown =
                successors.map(|(next, changes)| self.extend(branch, next, &changes, visibility));
            Vec::from_iter(grown.filter(|grown| grown.trail.square == square))
        };
        let on_turn = match branch.trail.to_move == player {
            true => vec![branch.clone()],
            false => after(branch, None, Visibility::Unseen),
        };
        let mut grown = Vec::from_iter(
            on_turn.iter().flat_map(|branch| after(branch, square, Visibility::Seen)),
        );
        grown.iter_mut().for_each(|branch| Rc::make_mut(&mut branch.trail).is_told = true);
        grown
    }

    /// The boards after the moves on `squares`, with the squares that each changes.
    fn successors(&self, state: &G::State, squares: &[Square]) -> Vec<(Board, Vec<Square>)> {
        if self.game.outcome(state).is_some() {
            return Vec::new();
        }
        let (board, moves) = (self.game.board(state), self.game.moves_on(state, squares));
        moves.into_iter().map(|next| (next, board.differences(&next))).collect()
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
        let state = self.game.play(&branch.state, &board);
        let square = changes.iter().copied().find(|&square| board.at(square).is_some());
        let is_expected = changes.is_empty() && self.game.expects_pass(&branch.state);
        let nearness =
            square.zip(last.square).map_or(0, |(a, b)| FAR.saturating_sub(a.distance(b)));
        let cost = match (changes.is_empty(), is_unseen) {
            _ if is_expected => EXPECTED_PASS,
            (true, _) => PASS,
            (false, true) => UNSEEN,
            (false, false) => MOVE - NEARER * nearness as Cost,
        };
        let change = |&square: &Square| root.at(&board, square) - root.at(&last.board, square);
        let trail = Rc::new(Step {
            before: Some(last.clone()),
            number: last.number + 1,
            board,
            to_move: self.game.to_move(&state),
            square,
            frame: (self.present.number, self.present.frame.name.clone()),
            is_unseen: is_unseen && !is_expected,
            is_told: false,
            contested: Vec::new(),
        });
        let promise = branch.promise + cost + changes.iter().map(change).sum::<Cost>();
        Branch { state, trail, root: branch.root, moves_cost: branch.moves_cost + cost, promise }
    }
}
