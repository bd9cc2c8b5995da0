//! A whole recording, which a person can correct.
//!
//! A correction is tied to a frame and not to a move's number, so it outlasts those made before it in
//! the game. It says which moves that frame begins with, and hides the squares that misled the search.

mod edit;

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Board, Position, Recordable, Size, Square};
use kibitz_records::{Transcript, Turn};

pub use self::edit::Edit;
use self::edit::{Sight, as_told};
use crate::frame::Told;
use crate::{Frame, Recorder, Source, any_way_round};

/// What a person says of one move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Correction {
    /// It filled this square; with none, it was a pass.
    At(Option<Square>),
    /// It led to this board.
    Instead(Board),
    /// Another came before it, and led to this board.
    Missing(Board),
    /// It was never made.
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
    #[error("the moves after it cannot be made without it; say what was played in its place")]
    Needed,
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
    /// What the frames are from, if they are of a board of cells.
    cells: Option<Source>,
}

impl Review {
    /// With these frames, if they are of a board of this size.
    pub fn of(size: Size, frames: Vec<Frame>) -> Option<Self> {
        let fit = frames.iter().all(|frame| frame.costs.len() == size.area());
        fit.then_some(Self { size, frames, edits: Vec::new(), cells: None })
    }

    /// For a board of cells, which may lie any way round.
    #[must_use]
    pub fn of_cells(self, source: Source) -> Self {
        Self { cells: Some(source), ..self }
    }

    /// Takes stored corrections in place of its own, if they fit the frames; and says whether they do.
    pub fn restore(&mut self, edits: Vec<Edit>) -> bool {
        let fit = edits.iter().all(|edit| edit.fits(self.size, self.frames.len()));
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

    /// The likeliest games that agree with the corrections. If the start is not to be seen, there is one with
    /// no move, whose start a person can give.
    pub fn games(&self, rules: &impl Recordable) -> Vec<Transcript> {
        let mut frames = self.frames.clone();
        self.edits.iter().for_each(|edit| edit.apply(self.size, &mut frames));
        if let Some(source) = self.cells {
            return any_way_round(rules, &frames, source, None).unwrap_or_else(|_| {
                let (board, to_move) =
                    (rules.board(&rules.initial()), rules.to_move(&rules.initial()));
                vec![Transcript {
                    unexplained: board.cells().collect(),
                    ..Transcript::at(Position { board, to_move })
                }]
            });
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
        // The search would else make room for the move, by changing the game before it.
        let state =
            game.to_log().states(rules).into_iter().nth(index).ok_or(Refusal::NoSuchMove)?;
        let (board, mover) = (rules.board(&state), Some(rules.to_move(&state)));
        let is_legal = match correction {
            _ if index == game.turns.len() && !matches!(correction, Correction::Missing(_)) => {
                return Err(Refusal::NoSuchMove);
            }
            Correction::At(Some(square)) => {
                self.size.shift(square, (0, 0)).is_some_and(|square| board.at(square) != mover)
                    && rules.moves(&state).iter().any(|next| next.at(square) == mover)
            }
            Correction::Instead(next) | Correction::Missing(next) => {
                rules.moves(&state).contains(&next)
            }
            Correction::At(None) | Correction::NoMove => true,
        };
        is_legal.then_some(()).ok_or(Refusal::Illegal)?;
        let edit = Edit::of_turn(&Sight { frames: &self.frames, game }, index, correction)?;
        let (frame, earlier) = (edit.frame, self.games(rules));
        let before = self.frames_against(&earlier);
        self.edits.push(edit);
        let games = self.games(rules);
        let against = self.frames_against(&games);
        let is_last_told = |turn: &Turn| !turn.is_told || turn.frame_number != frame;
        // The search may make it later, or make up other moves in its place.
        let is_removed = || {
            let mut left = Vec::from_iter(earlier.iter().flat_map(as_told));
            let mut take =
                |told: &Told| left.iter().position(|own| own == told).map(|at| left.remove(at));
            let mut kept = games.iter().flat_map(as_told).filter(|own| !own.is_pass());
            take(&as_told(game)[index]).is_some() && kept.all(|own| take(&own).is_some())
        };
        let refusal =
            if against.contains(&frame) && game.turns.iter().skip(index + 1).all(is_last_told) {
                Refusal::Illegal
            } else if against.contains(&frame) || !against.is_subset(&before) {
                Refusal::Contradiction
            } else if correction == Correction::NoMove && !is_removed() {
                Refusal::Needed
            } else {
                return Ok(games);
            };
        self.undo();
        Err(refusal)
    }

    /// Says where one of the [`Review::games`] begins, and gives them anew.
    pub fn correct_start(
        &mut self,
        rules: &impl Recordable,
        game: &Transcript,
        start: Position,
    ) -> Result<Vec<Transcript>, Refusal> {
        (game.first_frame < self.frames.len()).then_some(()).ok_or(Refusal::NoSuchMove)?;
        let before = self.frames_against(&self.games(rules));
        self.edits.push(Edit::of_start(&Sight { frames: &self.frames, game }, start));
        let games = self.games(rules);
        if self.frames_against(&games).is_subset(&before) {
            return Ok(games);
        }
        self.undo();
        Err(Refusal::Contradiction)
    }

    /// The frames in which `games` do not have the moves that the corrections tell of.
    fn frames_against(&self, games: &[Transcript]) -> BTreeSet<usize> {
        let of_moves = self.edits.iter().filter(|edit| !edit.is_of_start());
        let latest = BTreeMap::from_iter(of_moves.map(|edit| (edit.frame, &edit.told)));
        let turns =
            Vec::from_iter(games.iter().flat_map(|game| game.turns.iter().zip(as_told(game))));
        let mut against = BTreeSet::new();
        for (frame, told) in latest {
            let made = Vec::from_iter(
                turns.iter().filter(|(turn, _)| turn.frame_number == frame && turn.is_told),
            );
            if made.len() != told.len()
                || !told.iter().zip(made).all(|(told, (_, made))| told.is(made))
            {
                against.insert(frame);
            }
        }
        against
    }

    /// The number and the name of the best frame to check a turn of `game` by: the first in which no hand
    /// hides it.
    pub fn witness<'a>(&'a self, game: &Transcript, turn: &'a Turn) -> (usize, &'a str) {
        let sight = Sight { frames: &self.frames, game };
        let is_clear =
            |&frame: &usize| turn.square.is_some_and(|square| sight.shown(frame, square).is_some());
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
}
