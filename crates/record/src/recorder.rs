//! Takes frames as they come, and has the games so far at any time.

use std::collections::VecDeque;

use kibitz_rules::Board;

use crate::beam::Beam;
use crate::ending::Ending;
use crate::growth::Present;
use crate::point::outlook;
use crate::{Frame, Recordable, Transcript};

/// So many frames are held back, to see what a hand is hiding.
const WINDOW: usize = 24;
/// After so many frames that show the same, more of them prove nothing.
const REPEATS: usize = 3;
/// The board has been cleared when this share of the squares that the game changed, and at least so
/// many, are as at the start.
const CLEARED: (f32, usize) = (0.9, 4);
/// A game with under this share of the longest one's moves is only players handling the pieces.
const SLIGHT: f32 = 0.1;

/// Finds the most likely legal games in a recording.
pub struct Recorder<'a, G: Recordable> {
    game: &'a G,
    /// Each with its number.
    waiting: VecDeque<(usize, Frame)>,
    /// How often the last frame has been seen in a row.
    repeats: usize,
    seen: usize,
    playing: Option<(Beam<'a, G>, Ending)>,
    finished: Vec<Transcript>,
}

impl<'a, G: Recordable> Recorder<'a, G> {
    /// Before the first frame.
    pub fn new(game: &'a G) -> Self {
        let (waiting, finished) = Default::default();
        Self { game, waiting, repeats: 0, seen: 0, playing: None, finished }
    }

    /// Takes the next frame.
    ///
    /// # Panics
    ///
    /// If it is of a board with another number of squares.
    pub fn see(&mut self, frame: Frame) {
        assert_eq!(frame.costs.len(), self.start().size().area(), "a frame of another board");
        let is_repeat = self.waiting.back().is_some_and(|(_, last)| frame.repeats(last));
        self.repeats = if is_repeat { self.repeats + 1 } else { 1 };
        if self.repeats <= REPEATS {
            self.waiting.push_back((self.seen, frame));
        }
        self.seen += 1;
        if self.waiting.len() > WINDOW {
            self.take();
        }
    }

    /// The games, were the recording to end here. There are several if the board was cleared between
    /// them, and none only before the first frame.
    pub fn games(&self) -> Vec<Transcript> {
        let mut ended = Self {
            waiting: self.waiting.clone(),
            playing: self.playing.clone(),
            finished: self.finished.clone(),
            ..*self
        };
        while !ended.waiting.is_empty() {
            ended.take();
        }
        ended.finish_game();
        let mut games = ended.finished;
        let longest = games.iter().map(|game| game.turns.len()).max().unwrap_or(0);
        games.retain(|game| game.turns.len() as f32 >= SLIGHT * longest as f32);
        games
    }

    fn start(&self) -> Board {
        self.game.board(&self.game.initial())
    }

    fn take(&mut self) {
        let Some((number, frame)) = self.waiting.pop_front() else { return };
        if self.is_cleared_in(&frame)
            && !self.waiting.iter().take(REPEATS).any(|(_, next)| self.is_back_in(next))
        {
            self.finish_game();
        }
        let outlook = outlook(frame.costs.len(), self.waiting.iter().map(|(_, later)| later));
        let present = Present { number, frame: &frame, outlook: &outlook };
        let (beam, ending) =
            self.playing.get_or_insert_with(|| (Beam::new(self.game, &present), Ending::default()));
        beam.advance(&present);
        ending.note(number, beam);
    }

    fn is_cleared_in(&self, frame: &Frame) -> bool {
        self.share_like(frame, |_| self.start()) >= CLEARED.0
    }

    fn is_back_in(&self, frame: &Frame) -> bool {
        self.share_like(frame, |board| board) >= CLEARED.0
    }

    /// The share of the squares that the game has changed on which `frame` shows what `like` has.
    fn share_like(&self, frame: &Frame, like: impl Fn(Board) -> Board) -> f32 {
        let Some((beam, _)) = &self.playing else { return 0.0 };
        let board = beam.leader().trail.board;
        let (changed, like, plain) =
            (board.differences(&self.start()), like(board), Vec::from_iter(frame.plain()));
        let alike = changed
            .iter()
            .filter(|&&square| plain[board.size().index(square)] == Some(like.at(square)));
        alike.count() as f32 / changed.len().max(CLEARED.1) as f32
    }

    fn finish_game(&mut self) {
        let Some((_, ending)) = self.playing.take() else { return };
        let last = ending.last_of_game();
        self.finished
            .extend(last.map(|(standing, is_cut)| Transcript::new(self.game, standing, is_cut)));
    }
}
