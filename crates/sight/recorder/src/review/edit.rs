//! A correction in the form in which it is kept: what a frame begins with, and the squares that misled the
//! search there.

use std::ops::Range;

use kibitz_board::{Board, Content, Owner, Piece, Player, Position, Size, Square, Symmetry};
use kibitz_records::Transcript;
use serde::{Deserialize, Serialize};

use super::{Correction, Refusal};
use crate::frame::{Told, plain, turned_belief};
use crate::{Cost, Frame};

/// Equal costs are no evidence. They are not zero, which would stand for a hand over the board.
const IGNORED: [Cost; 3] = [0.5; 3];

/// One correction. Its squares and sides are the game's, and not the camera's.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Edit {
    pub(super) frame: usize,
    pub(super) told: Vec<Told>,
    hidden: Vec<(Square, Range<usize>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    view: Option<Symmetry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
}

/// The side to move, and each piece with its owner and its letter.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Start(Player, Vec<(Square, Owner, char)>);

impl Start {
    fn position(&self, size: Size) -> Option<Position> {
        let mut board = Board::empty(size);
        for &(square, owner, letter) in &self.1 {
            board.set(size.shift(square, (0, 0))?, Content::Piece(Piece::new(owner, letter)?));
        }
        Some(Position { board, to_move: self.0 })
    }
}

/// A recording's frames, as one of its games sees them.
pub(super) struct Sight<'a> {
    pub frames: &'a [Frame],
    pub game: &'a Transcript,
}

impl Sight<'_> {
    /// What a frame plainly shows on a square of the game.
    pub fn shown(&self, frame: usize, square: Square) -> Option<Owner> {
        let (size, view) = (self.game.start.board.size(), self.game.view);
        let costs = self.frames[frame].costs[size.index(view.inverse().of_square(size, square))];
        plain(turned_belief(view, costs))
    }

    /// The frames from `first` on, for as long as `square` may show `piece`.
    fn while_showing(&self, first: usize, square: Square, piece: Owner) -> Range<usize> {
        let may_show =
            |&frame: &usize| self.shown(frame, square).is_none_or(|shown| shown == piece);
        first..first + (first..self.frames.len()).take_while(may_show).count()
    }
}

/// What each turn of `game` would be told as.
pub(super) fn as_told(game: &Transcript) -> Vec<Told> {
    game.boards()
        .zip(&game.turns)
        .map(|(before, turn)| Told::between(turn.player, &before, &turn.board))
        .collect()
}

/// The squares that tell a move.
fn squares(told: &Told) -> Vec<Square> {
    let changes = told.2.iter().map(|&(square, _)| square);
    if told.2.is_empty() { Vec::from_iter(told.1) } else { changes.collect() }
}

impl Edit {
    /// Whether it can be of so many `frames` of a board of `size`.
    pub(super) fn fits(&self, size: Size, frames: usize) -> bool {
        let is_on_board = |square: Square| size.shift(square, (0, 0)).is_some();
        self.frame < frames
            && self
                .told
                .iter()
                .flat_map(|told| squares(told).into_iter().chain(told.1))
                .all(is_on_board)
            && self.hidden.iter().all(|(at, during)| {
                is_on_board(*at) && during.start <= during.end && during.end <= frames
            })
            && self.view.is_none_or(|view| Symmetry::all(size).any(|own| own == view))
            && self.start.as_ref().is_none_or(|start| start.position(size).is_some())
    }

    pub(super) fn is_of_start(&self) -> bool {
        self.start.is_some()
    }

    pub(super) fn apply(&self, size: Size, frames: &mut [Frame]) {
        let frame = &mut frames[self.frame];
        match &self.start {
            Some(start) => frame.start = start.position(size),
            None => frame.told.clone_from(&self.told),
        }
        frame.view = self.view;
        for (square, during) in &self.hidden {
            let seen = self.view.unwrap_or_default().inverse().of_square(size, *square);
            frames[during.clone()]
                .iter_mut()
                .for_each(|frame| frame.costs[size.index(seen)] = IGNORED);
        }
    }

    /// The game begins at `position`.
    pub(super) fn of_start(sight: &Sight, position: Position) -> Self {
        let (Sight { frames, game }, board) = (sight, position.board);
        let (frame, size) = (game.first_frame, board.size());
        let piece =
            |square| board.content(square).piece().map(|own| (square, own.owner(), own.letter()));
        let start = Some(Start(position.to_move, size.squares().filter_map(piece).collect()));
        // Where the game was not found at all, its view was a guess.
        let misses = |view| {
            let shown = Vec::from_iter(frames[frame].turned(view, size).plain());
            size.squares()
                .filter(|&at| shown[size.index(at)].is_some_and(|own| own != board.at(at)))
                .count()
        };
        if game.turns.is_empty() && Symmetry::all(size).any(|view| misses(view) < misses(game.view))
        {
            return Self { frame, told: Vec::new(), hidden: Vec::new(), view: None, start };
        }
        let misread = |square| {
            let shown = sight
                .shown(frame, square)
                .filter(|&own| own != board.at(square) && own == game.start.board.at(square))?;
            Some((square, sight.while_showing(frame, square, shown)))
        };
        let hidden = size.squares().filter_map(misread).collect();
        Self { frame, told: Vec::new(), hidden, view: Some(game.view), start }
    }

    /// Of the turn with this `index`. A move that is missing may come after the last.
    pub(super) fn of_turn(
        sight: &Sight,
        index: usize,
        correction: Correction,
    ) -> Result<Self, Refusal> {
        let (Sight { frames, game }, all) = (sight, as_told(sight.game));
        let is_added = matches!(correction, Correction::Missing(_));
        let before = game
            .boards()
            .nth(index)
            .filter(|_| is_added || index < all.len())
            .ok_or(Refusal::NoSuchMove)?;
        let frame = game.turns.get(index).map_or(game.last_frame, |turn| turn.frame_number);
        (frame < frames.len()).then_some(()).ok_or(Refusal::NoSuchMove)?;
        let mover = game.turns.get(index).map_or(game.end().to_move, |turn| turn.player);
        let meant = match correction {
            Correction::At(square) => Some(Told(mover, square, Vec::new())),
            Correction::Instead(board) | Correction::Missing(board) => {
                Some(Told::between(mover, &before, &board))
            }
            Correction::NoMove if all[index].is_pass() => {
                return Err(Refusal::NoPiece);
            }
            Correction::NoMove => None,
        };
        let is_meant =
            |told: &Told| meant.as_ref().is_some_and(|own| own.1.is_some() && own.is(told));
        let in_frame =
            |turns: Range<usize>| turns.filter(|&at| game.turns[at].frame_number == frame);
        // A pass that only kept the players in turn may not be needed now.
        let is_fixed =
            |&at: &usize| game.turns[at].is_told || meant.is_some() && all[at].1.is_some();
        let mut told =
            Vec::from_iter(in_frame(0..index).filter(is_fixed).map(|at| all[at].clone()));
        told.extend(meant.clone());
        // What the person has said of this frame's later moves still holds. If one of them is the move
        // that is meant here, the two change places.
        for later in
            in_frame(index + usize::from(!is_added)..all.len()).filter(|&at| game.turns[at].is_told)
        {
            told.push(all[if is_meant(&all[later]) { index } else { later }].clone());
        }

        let lagging = |square| (square, sight.while_showing(frame, square, before.at(square)));
        let mut hidden = Vec::from_iter(meant.iter().flat_map(squares).map(lagging));
        if !is_added {
            let after = game.turns[index].board;
            let stay = |square: Square| {
                game.turns[index..]
                    .iter()
                    .take_while(move |later| later.board.at(square) == after.at(square))
                    .count()
            };
            let wrong = squares(&all[index]);
            // If both moves are in the record, only their order was wrong.
            let stays = wrong.iter().map(|&square| stay(square)).min().unwrap_or(0);
            if !all[index..index + stays].iter().any(is_meant) {
                let shared = Vec::from_iter(meant.iter().flat_map(squares));
                for square in wrong.into_iter().filter(|square| !shared.contains(square)) {
                    let may_show = |&earlier: &usize| {
                        sight.shown(earlier, square).is_none_or(|own| own == after.at(square))
                    };
                    let from = (0..frame).rev().take_while(may_show).last().unwrap_or(frame);
                    let until = game
                        .turns
                        .get(index + stay(square))
                        .map_or(frames.len(), |turn| turn.frame_number);
                    hidden.push((square, from..until));
                }
            }
        }
        Ok(Self { frame, told, hidden, view: Some(game.view), start: None })
    }
}
