//! A whole recording, which a person can correct.
//!
//! A correction is tied to a frame and not to a move's number, so it outlasts those made before it in
//! the game. It says which moves that frame begins with, and hides the squares that misled the search.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use kibitz_board::{Board, Owner, Position, Recordable, Size, Square};
use kibitz_records::{Transcript, Turn};
use serde::{Deserialize, Serialize};

use crate::frame::{Told, plain};
use crate::{Frame, Recorder};

/// What a person says of one move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Correction {
    /// It filled this square; with none, it was a pass.
    At(Option<Square>),
    /// Its piece was never there.
    NoMove,
}

/// Why a correction is not made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Refusal {
    #[error("the record has no such move")]
    NoSuchMove,
    #[error("the rules do not allow that move there")]
    Illegal,
    #[error(
        "a pass has no stone to take away; say where the stone went, or correct a move beside it"
    )]
    NoPiece,
    #[error(
        "that does not fit with a later move that you have checked; undo that correction first"
    )]
    Contradiction,
}

/// The frames of a recording, and the corrections so far.
#[derive(Debug, Clone)]
pub struct Review {
    size: Size,
    frames: Vec<Frame>,
    edits: Vec<Edit>,
}

/// A correction, in the form in which it is kept.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Edit {
    frame: usize,
    told: Vec<Told>,
    hidden: Vec<(Square, Range<usize>)>,
}

impl Review {
    /// Before the first frame.
    pub fn new(size: Size) -> Self {
        Self { size, frames: Vec::new(), edits: Vec::new() }
    }

    /// With these frames, if they are of a board of this size.
    pub fn of(size: Size, frames: Vec<Frame>) -> Option<Self> {
        let fit = frames.iter().all(|frame| frame.costs.len() == size.area());
        fit.then_some(Self { size, frames, edits: Vec::new() })
    }

    /// Takes stored corrections in place of its own, if they fit the frames; and says whether they do.
    pub fn restore(&mut self, edits: Vec<Edit>) -> bool {
        let is_on_board = |square: Square| self.size.shift(square, (0, 0)).is_some();
        let fits = |Edit { frame, told, hidden }: &Edit| {
            *frame < self.frames.len()
                && told.iter().filter_map(|(_, square)| *square).all(is_on_board)
                && hidden.iter().all(|(at, during)| {
                    is_on_board(*at) && self.frames.get(during.clone()).is_some()
                })
        };
        let fit = edits.iter().all(fits);
        if fit {
            self.edits = edits;
        }
        fit
    }

    /// As they were seen.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// That of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Takes the next frame, and says whether it shows anything new.
    pub fn see(&mut self, frame: Frame) -> bool {
        let is_new = self.frames.last().is_none_or(|last| !frame.repeats(last));
        self.frames.push(frame);
        is_new
    }

    /// The likeliest games that agree with the corrections.
    pub fn games(&self, rules: &impl Recordable) -> Vec<Transcript> {
        let mut frames = self.frames.clone();
        for Edit { frame, told, hidden } in &self.edits {
            frames[*frame].told.clone_from(told);
            for (square, during) in hidden {
                for frame in &mut frames[during.clone()] {
                    frame.costs[self.size.index(*square)] = [0.0; 3];
                }
            }
        }
        let mut recorder = Recorder::new(rules);
        frames.into_iter().for_each(|frame| recorder.see(frame));
        recorder.games()
    }

    /// Corrects the turn with this `index` in one of the [`Review::games`], and gives them anew.
    pub fn correct(
        &mut self,
        rules: &impl Recordable,
        game: &Transcript,
        index: usize,
        correction: Correction,
    ) -> Result<Vec<Transcript>, Refusal> {
        let edit = self.edit(game, index, correction)?;
        // The search would else make room for the move, by changing the game before it.
        if let (Correction::At(Some(square)), Some(board)) = (correction, game.boards().nth(index))
        {
            let to_move = game.turns[index].player;
            let before = rules.set_up(Position { board, to_move });
            let fills = |next: &Board| next.at(square) == Some(to_move);
            if board.at(square) == Some(to_move) || !rules.moves(&before).iter().any(fills) {
                return Err(Refusal::Illegal);
            }
        }
        let (frame, before) = (edit.frame, self.frames_against(&self.games(rules)));
        let is_last_told = |turn: &Turn| !turn.is_told || turn.frame_number != frame;
        self.edits.push(edit);
        let games = self.games(rules);
        let against = self.frames_against(&games);
        let refusal =
            if against.contains(&frame) && game.turns[index + 1..].iter().all(is_last_told) {
                Refusal::Illegal
            } else if against.contains(&frame) || !against.is_subset(&before) {
                Refusal::Contradiction
            } else {
                return Ok(games);
            };
        self.undo();
        Err(refusal)
    }

    /// The frames in which `games` do not have the moves that the corrections tell of.
    fn frames_against(&self, games: &[Transcript]) -> BTreeSet<usize> {
        let latest = BTreeMap::from_iter(self.edits.iter().map(|edit| (edit.frame, &edit.told)));
        let mut against = BTreeSet::new();
        for (frame, told) in latest {
            let turns = games.iter().flat_map(|game| &game.turns);
            let made = turns.filter(|turn| turn.frame_number == frame && turn.is_told);
            if !made.map(as_told).eq(told.iter().copied()) {
                against.insert(frame);
            }
        }
        against
    }

    /// The number and the name of the best frame to check a turn by: the first in which no hand hides it.
    pub fn witness<'a>(&'a self, turn: &'a Turn) -> (usize, &'a str) {
        let is_clear =
            |&frame: &usize| turn.square.is_some_and(|square| self.shown(frame, square).is_some());
        let clear = (turn.frame_number..self.frames.len()).find(is_clear);
        clear.map_or((turn.frame_number, &turn.frame), |frame| (frame, &self.frames[frame].name))
    }

    /// The corrections, in the order in which they were made.
    pub fn corrections(&self) -> &[Edit] {
        &self.edits
    }

    /// Forgets the last one.
    pub fn undo(&mut self) {
        self.edits.pop();
    }

    fn edit(
        &self,
        game: &Transcript,
        index: usize,
        correction: Correction,
    ) -> Result<Edit, Refusal> {
        let turn = game.turns.get(index).filter(|turn| turn.frame_number < self.frames.len());
        let turn = turn.ok_or(Refusal::NoSuchMove)?;
        let (frame, piece) = (turn.frame_number, Some(turn.player));
        // A pass that only kept the players in turn may not be needed now.
        let is_fixed = |other: &&Turn| {
            other.frame_number == frame && (other.square.is_some() || other.is_told)
        };
        let before = game.turns[..index].iter().filter(is_fixed);
        let (mut told, meant): (Vec<Told>, _) = match correction {
            Correction::At(Some(square)) if self.size.shift(square, (0, 0)).is_none() => {
                return Err(Refusal::Illegal);
            }
            Correction::At(square) => {
                (before.map(as_told).chain([(turn.player, square)]).collect(), square)
            }
            Correction::NoMove if turn.square.is_none() => return Err(Refusal::NoPiece),
            Correction::NoMove => {
                (before.filter(|other| other.is_told).map(as_told).collect(), None)
            }
        };
        // What the person has said of this frame's later moves still holds. If one of them is the move
        // that is meant here, the two change places.
        let later = game.turns[index + 1..].iter().filter(|later| later.frame_number == frame);
        for later in later.filter(|later| later.is_told) {
            let is_meant = meant.is_some() && as_told(later) == (turn.player, meant);
            told.push(as_told(if is_meant { turn } else { later }));
        }
        let mut hidden = Vec::new();
        if let Some(square) = meant {
            let is_bare = |&later: &usize| self.shown(later, square).flatten().is_none();
            hidden.push((
                square,
                frame..frame + (frame..self.frames.len()).take_while(is_bare).count(),
            ));
        }
        if let Some(square) = turn.square {
            let stay =
                game.turns[index..].iter().take_while(|later| later.board.at(square) == piece);
            let is_meant = |later: &Turn| meant.is_some() && as_told(later) == (turn.player, meant);
            // If both pieces are in the record, only their order was wrong.
            if !stay.clone().any(is_meant) {
                let may_show = |&earlier: &usize| {
                    self.shown(earlier, square).is_none_or(|shown| shown == piece)
                };
                let from = (0..frame).rev().take_while(may_show).last().unwrap_or(frame);
                let capture = game.turns.get(index + stay.count());
                hidden.push((
                    square,
                    from..capture.map_or(self.frames.len(), |turn| turn.frame_number),
                ));
            }
        }
        Ok(Edit { frame, told, hidden })
    }

    fn shown(&self, frame: usize, square: Square) -> Option<Owner> {
        plain(self.frames[frame].costs[self.size.index(square)])
    }
}

fn as_told(turn: &Turn) -> Told {
    (turn.player, turn.square)
}
