//! Takes frames as they come, and has the games so far at any time.

use std::collections::VecDeque;

use kibitz_board::{Board, Recordable, Symmetry};
use kibitz_records::Transcript;

use crate::beam::Beam;
use crate::ending::Ending;
use crate::growth::Present;
use crate::point::outlook;
use crate::rule_free::symmetry_showing;
use crate::{Cost, Frame};

/// So many frames are held back, to see what a hand is hiding.
const WINDOW: usize = 24;
/// After so many frames that show the same, more of them prove nothing.
const REPEATS: usize = 3;
/// The board has been cleared when this share of the squares that the game changed, and at least so
/// many, are as at the start.
const CLEARED: (f32, usize) = (0.9, 4);
/// Fewer moves than this, all in doubt, are only players handling the pieces between games.
const HANDLING: usize = 3;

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
    /// The game that the first one goes on from.
    earlier: Option<Transcript>,
    /// Turns each frame into the game's own view.
    view: Symmetry,
    /// Of the games that are finished.
    cost: Cost,
}

impl<'a, G: Recordable> Recorder<'a, G> {
    /// Before the first frame.
    pub fn new(game: &'a G) -> Self {
        Self {
            game,
            waiting: VecDeque::new(),
            repeats: 0,
            seen: 0,
            playing: None,
            finished: Vec::new(),
            earlier: None,
            view: Symmetry::default(),
            cost: 0.0,
        }
    }

    /// For frames that `view` turns into the game's own.
    pub(crate) fn viewed(self, view: Symmetry) -> Self {
        Self { view, ..self }
    }

    /// Makes the first game go on from `earlier`, if the first frame shows that game still on the board.
    pub fn after(self, earlier: Option<&Transcript>) -> Self {
        Self { earlier: earlier.cloned(), ..self }
    }

    /// Takes the next frame.
    ///
    /// # Panics
    ///
    /// If it is of a board with another number of squares.
    pub fn see(&mut self, frame: Frame) {
        self.see_numbered(self.seen, frame);
    }

    pub(crate) fn see_numbered(&mut self, number: usize, frame: Frame) {
        assert_eq!(frame.costs.len(), self.start().size().area(), "a frame of another board");
        if self.seen == 0 {
            let fit = |earlier: &Transcript| {
                symmetry_showing(&frame, &earlier.end().board, &self.start())
            };
            match self.earlier.as_ref().and_then(fit) {
                Some(symmetry) => self.view = symmetry,
                None => self.earlier = None,
            }
        }
        let frame = frame.turned(self.view, self.start().size());
        let is_repeat = self.waiting.back().is_some_and(|(_, last)| frame.repeats(last));
        self.repeats = if is_repeat { self.repeats + 1 } else { 1 };
        if self.repeats <= REPEATS {
            self.waiting.push_back((number, frame));
        }
        self.seen += 1;
        if self.waiting.len() > WINDOW {
            self.take();
        }
    }

    /// The games, were the recording to end here. There are several if the board was cleared between
    /// them, and none only before the first frame.
    pub fn games(&self) -> Vec<Transcript> {
        self.games_and_cost().0
    }

    /// Of the best games, as far as the frames have been taken in.
    pub(crate) fn cost(&self) -> Cost {
        self.cost + self.playing.as_ref().map_or(0.0, |(beam, _)| beam.cost())
    }

    pub(crate) fn games_and_cost(&self) -> (Vec<Transcript>, Cost) {
        let mut ended = Self {
            waiting: self.waiting.clone(),
            playing: self.playing.clone(),
            finished: self.finished.clone(),
            earlier: self.earlier.clone(),
            ..*self
        };
        while ended.take().is_some() {}
        ended.finish_game();
        let mut games = ended.finished;
        let longest = games.iter().map(|game| game.turns.len()).max().unwrap_or(0);
        let is_played = |Transcript { turns, .. }: &Transcript| {
            turns.len() >= HANDLING || turns.iter().any(|turn| turn.doubt.is_none())
        };
        games.retain(|game| game.turns.len() == longest || is_played(game));
        (games, ended.cost)
    }

    fn start(&self) -> Board {
        self.game.board(&self.game.initial())
    }

    /// Takes in the oldest frame that is held back, if there is one.
    pub(crate) fn take(&mut self) -> Option<()> {
        let (number, frame) = self.waiting.pop_front()?;
        if frame.start.is_some()
            || self.is_cleared_in(&frame)
                && !self.waiting.iter().take(REPEATS).any(|(_, next)| self.is_back_in(next))
        {
            self.finish_game();
        }
        let outlook = outlook(frame.costs.len(), self.waiting.iter().map(|(_, later)| later));
        let present = Present { number, frame: &frame, outlook: &outlook };
        let start = frame.start.or(self.earlier.as_ref().map(Transcript::end));
        let begin = || match start {
            Some(position) => Beam::resuming(self.game, position, &present),
            None => Beam::new(self.game, &present),
        };
        let (beam, ending) = self.playing.get_or_insert_with(|| (begin(), Ending::default()));
        beam.advance(&present);
        ending.note(number, beam);
        Some(())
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
        let (start, like, plain) = (self.start(), like(board), Vec::from_iter(frame.plain()));
        let changed = Vec::from_iter(board.cells().filter(|&at| board.at(at) != start.at(at)));
        let alike = changed
            .iter()
            .filter(|&&square| plain[board.size().index(square)] == Some(like.at(square)));
        alike.count() as f32 / changed.len().max(CLEARED.1) as f32
    }

    fn finish_game(&mut self) {
        let Some((beam, ending)) = self.playing.take() else { return };
        self.cost += beam.cost();
        let last = ending.last_of_game();
        let game = last.map(|(standing, is_cut)| Transcript {
            ends_before_counting: is_cut,
            view: self.view,
            ..standing.transcript(self.game)
        });
        self.finished.extend(match (self.earlier.take(), game) {
            (Some(Transcript { start, turns, .. }), Some(game)) => {
                Some(Transcript { start, turns: [turns, game.turns].concat(), ..game })
            }
            (earlier, game) => earlier.or(game),
        });
    }
}
