//! From beliefs about a board over time to its games, with no rules known.
//!
//! It knows only what turns have in common: a side puts or moves about one piece, and may take or turn
//! over some of the other's. How often each of those happens is learned from the recording.
//!
//! ```
//! use kibitz_board::Board;
//! use kibitz_recorder::{Frame, Source, Watcher};
//!
//! // The recording begins after the first move, and no photo shows the third.
//! let boards = [".../.o./...", "x../.o./...", "x.x/.o./o.."].map(|text| text.parse::<Board>().unwrap());
//! let mut watcher = Watcher::new(boards[0].size());
//! boards.iter().for_each(|board| watcher.see(Frame::showing("a photo", board), Source::Photo));
//! let game = &watcher.games()[0].watched;
//! assert_eq!(game.notes.inferred, [0, 3]);
//! assert_eq!(game.record.boards[3].to_string(), "o../.x./x..");
//! ```

mod bounds;
mod smoothing;
mod step;
mod symmetry;
mod turns;

use std::ops::Range;
use std::sync::Arc;

use kibitz_board::{Board, Player, Size, Symmetry};
use kibitz_records::log::{Unsure, Watched};
use serde::{Deserialize, Serialize};

use self::smoothing::Evidence;
pub use self::symmetry::align;
pub(crate) use self::symmetry::{align_and_tell, misread_way_to, symmetry_showing};
use crate::frame::{Looks, from_least, index};
use crate::{Cost, Frame};

/// What a video's frame counts for while a hand is over the board, and may be holding a piece.
const UNDER_A_HAND: Cost = 0.3;
/// Frames that show the same have the same faults, so together they count for no more than so many.
const MOST_WEIGHT: Cost = 2.0;
/// So many frames count in full, however slow the rest of the video is.
const LONG_STILL: Cost = 6.0;
/// Something that hides a square in over this share of the frames is no hand.
const LASTING: f32 = 0.8;
/// A square goes into the log's notes if its piece is less probable than this.
const UNSURE: f64 = 0.9;

/// What a frame is from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// It was taken on purpose, most likely between two turns.
    Photo,
    /// It may have been taken at any moment.
    Video,
}

/// Takes frames as they come, and has the games so far at any time.
#[derive(Debug, Clone)]
pub struct Watcher {
    size: Size,
    stills: Vec<Still>,
}

/// Frames in a row that agree.
#[derive(Debug, Clone)]
struct Still {
    /// With their mean costs, and the first one's name.
    frame: Frame,
    source: Source,
    count: u32,
}

/// A game, and where it is in its recording.
#[derive(Debug, Clone, PartialEq)]
pub struct Filmed {
    /// It has no outcome. Whoever moved first is x.
    pub watched: Watched,
    /// The side that the frames have for that player.
    pub opener: Player,
    /// The names of the frames that first show its first and its last board.
    pub frames: [Arc<str>; 2],
    /// How many frames came before the first of those.
    pub start: usize,
    /// For each board that frames show, the number of the first of those, and how its pieces look.
    pub pictured: Vec<Option<(usize, Looks)>>,
}

/// A board, and the stills that show it.
#[derive(Debug, Clone)]
struct Shown {
    board: Board,
    stills: Range<usize>,
}

impl Watcher {
    /// Before the first frame.
    pub fn new(size: Size) -> Self {
        Self { size, stills: Vec::new() }
    }

    /// Takes the next frame.
    ///
    /// # Panics
    ///
    /// If it is of a board with another number of squares.
    pub fn see(&mut self, frame: Frame, source: Source) {
        assert_eq!(frame.costs.len(), self.size.area(), "a frame of another board");
        match self.stills.last_mut() {
            Some(last) if source == Source::Video && frame.agrees_with(&last.frame) => {
                last.count += 1;
                for (mean, new) in
                    last.frame.costs.as_flattened_mut().iter_mut().zip(frame.costs.as_flattened())
                {
                    *mean += (new - *mean) / last.count as Cost;
                }
            }
            _ => self.stills.push(Still { frame, source, count: 1 }),
        }
    }

    /// The games in which someone has moved, were the recording to end here.
    pub fn games(&self) -> Vec<Filmed> {
        let (boards, habits) = smoothing::smooth(self.size, &self.evidence());
        let mut shown = Vec::<Shown>::new();
        for (still, board) in boards.into_iter().enumerate() {
            match shown.last_mut() {
                Some(last) if last.board == board => last.stills.end = still + 1,
                _ => shown.push(Shown { board, stills: still..still + 1 }),
            }
        }
        let shown = step::at_rest(&shown, |shown| &shown.board);
        let games = bounds::games(&shown, &habits).into_iter();
        games.filter_map(|game| self.filmed(game, &habits)).collect()
    }

    /// A frame for each still, with its number, whose evidence counts for as much as the still does. One that
    /// counts for more than a picture comes twice.
    pub(crate) fn weighed(&self) -> Vec<(usize, Frame)> {
        let (mut frames, mut number) = (Vec::new(), 0);
        for (still, Evidence { weight, .. }) in self.stills.iter().zip(self.evidence()) {
            let mut frame = still.frame.clone();
            frame.costs.as_flattened_mut().iter_mut().for_each(|cost| *cost *= weight.min(1.0));
            let again = Frame { told: Vec::new(), start: None, ..frame.clone() };
            frames.push((number, frame));
            frames.extend((weight >= MOST_WEIGHT).then_some((number, again)));
            number += still.count as usize;
        }
        frames
    }

    fn evidence(&self) -> Vec<Evidence<'_>> {
        let is_hidden = |still: &Still, square: usize| still.frame.costs[square] == [0.0; 3];
        let frames = |stills: &mut dyn Iterator<Item = &Still>| {
            stills.map(|still| still.count).sum::<u32>() as f32
        };
        let is_often_seen = |&square: &usize| {
            frames(&mut self.stills.iter().filter(|still| is_hidden(still, square)))
                <= LASTING * frames(&mut self.stills.iter())
        };
        let often_seen = Vec::from_iter((0..self.size.area()).filter(is_often_seen));
        let has_hand = |still: &Still| often_seen.iter().any(|&square| is_hidden(still, square));
        // How long the board stays as it is, in the mean over the frames. In a time-lapse that is one frame.
        let counts =
            || self.stills.iter().filter(|still| !has_hand(still)).map(|still| still.count as Cost);
        let usual = (counts().map(|count| count * count).sum::<Cost>()
            / counts().sum::<Cost>().max(1.0))
        .clamp(1.0, LONG_STILL);
        let weight = |still: &Still| match still.source {
            Source::Photo => 1.0,
            Source::Video => {
                let weight = (still.count as Cost / usual.sqrt()).min(MOST_WEIGHT);
                if has_hand(still) { weight.min(1.0) * UNDER_A_HAND } else { weight }
            }
        };
        let stills = self.stills.iter();
        stills
            .map(|still| Evidence {
                costs: &still.frame.costs,
                weight: weight(still),
                source: still.source,
            })
            .collect()
    }

    fn filmed(&self, shown: &[Shown], habits: &step::Habits) -> Option<Filmed> {
        let turns::Turns { mut watched, opener, stills } = turns::of(shown, habits)?;
        for (turn, (board, stills)) in watched.record.boards.iter().zip(&stills).enumerate() {
            watched.notes.unsure.extend(self.unsure(turn, board, stills.clone()));
        }
        let names = [shown.first()?, shown.last()?]
            .map(|end| self.stills[end.stills.start].frame.name.clone());
        let naming = Symmetry { swaps_sides: opener != Player::X, ..Symmetry::default() };
        let number = |still: usize| self.stills[..still].iter().map(|own| own.count as usize).sum();
        let picture = |own: &Range<usize>| {
            let longest = self.stills[own.clone()].iter().max_by_key(|still| still.count)?;
            Some((number(own.start), longest.frame.looks.clone()))
        };
        Some(Filmed {
            watched: symmetry::turn_game(naming, &watched),
            opener,
            frames: names,
            start: number(shown[0].stills.start),
            pictured: stills.iter().map(picture).collect(),
        })
    }

    /// The squares of `board` that its `stills` do not bear out, the least probable first.
    fn unsure(&self, turn: usize, board: &Board, stills: Range<usize>) -> Vec<Unsure> {
        let stills = &self.stills[stills];
        let mut unsure = Vec::new();
        for (at, square) in self.size.squares().enumerate().filter(|_| !stills.is_empty()) {
            let sums = [0, 1, 2]
                .map(|piece| stills.iter().map(|still| still.frame.costs[at][piece]).sum());
            let odds = from_least(sums).map(|cost| f64::from(-cost).exp());
            let belief = odds.map(|own| (1e3 * own / odds.iter().sum::<f64>()).round() / 1e3);
            if belief[index(board.at(square))] < UNSURE {
                unsure.push(Unsure { turn, square, belief });
            }
        }
        let probability = |unsure: &Unsure| unsure.belief[index(board.at(unsure.square))];
        unsure.sort_by(|a, b| probability(a).total_cmp(&probability(b)));
        unsure
    }
}
