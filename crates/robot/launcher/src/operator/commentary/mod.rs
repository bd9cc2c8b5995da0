//! Puts the turns, boards and labels of a run back in the order in which they happened.
//!
//! They come from different nodes, so one may overtake another, come again, or be lost with a link.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use kibitz_board::Board;
use kibitz_bus::msg::{Label, RequestId, Turn};
use kibitz_nodes::convert::game::is_label_before;

/// A board or a label that is this far behind the next turn has been lost.
const GRACE: Duration = Duration::from_secs(5);

/// A game, and a turn in it.
pub type Moment = (u32, u32);

/// Something to tell the person.
#[derive(Debug, Clone, PartialEq)]
pub enum Remark {
    /// A phase begins with this turn.
    Phase(Turn),
    Board(Moment, Board),
    /// A game ends. Its last board and its label are there if they were heard.
    Closed(Turn, Option<Board>, Option<Label>),
}

#[derive(Default)]
pub struct Commentary {
    phase: Option<u8>,
    /// The last turn that was told of.
    told: Option<Turn>,
    /// Those that came after it, each with the end of its grace.
    turns: VecDeque<(Turn, Instant)>,
    shown: Option<(Moment, Board)>,
    boards: BTreeMap<Moment, Board>,
    labels: Vec<Label>,
}

impl Commentary {
    /// Hears a turn, and says whether it is news.
    pub fn turn(&mut self, turn: Turn, now: Instant) -> bool {
        match self.turns.back().map(|(last, _)| last).or(self.told.as_ref()) {
            Some(last) if last.run != turn.run => *self = Self::default(),
            Some(last) if last.id.sequence >= turn.id.sequence => return false,
            _ => {}
        }
        self.turns.push_back((turn, now + GRACE));
        true
    }

    pub fn board(&mut self, id: RequestId, board: Board) {
        if id.game > 0 && self.shown.is_none_or(|(last, _)| last < moment(id)) {
            self.boards.entry(moment(id)).or_insert(board);
        }
    }

    pub fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    /// When [`Commentary::next`] will stop waiting for what is missing.
    pub fn deadline(&self) -> Option<Instant> {
        self.turns.front().map(|&(_, deadline)| deadline)
    }

    /// The next remark that is due.
    pub fn next(&mut self, now: Instant) -> Option<Remark> {
        loop {
            let present = self.told.as_ref().map(|turn| moment(turn.id));
            if let Some(first) = self.boards.first_entry().filter(|b| Some(*b.key()) <= present) {
                let (when, board) = *self.shown.insert(first.remove_entry());
                return Some(Remark::Board(when, board));
            }
            let (turn, deadline) = self.turns.front()?.clone();
            let label = self.labels.iter().find(|label| is_label_before(label, &turn)).cloned();
            if now < deadline && (self.lacks_board() || follows_a_label(&turn) && label.is_none()) {
                return None;
            }
            if self.phase.replace(turn.phase) != Some(turn.phase) {
                return Some(Remark::Phase(turn));
            }
            self.turns.pop_front();
            self.labels.retain(|label| label.id.sequence >= turn.id.sequence);
            self.told = Some(turn.clone());
            if matches!(turn.task, Turn::CLOSE | Turn::ABANDON) {
                let board = self.board_at(turn.id);
                return Some(Remark::Closed(turn, board, label));
            }
        }
    }

    /// Whether the last turn was a look whose board has not come.
    fn lacks_board(&self) -> bool {
        self.told.as_ref().is_some_and(|turn| {
            matches!(turn.task, Turn::WATCH | Turn::JUDGE) && self.board_at(turn.id).is_none()
        })
    }

    fn board_at(&self, id: RequestId) -> Option<Board> {
        self.shown.filter(|&(when, _)| when == moment(id)).map(|(_, board)| board)
    }
}

/// Of the games that end, only a training game at the ply limit has no label.
fn follows_a_label(turn: &Turn) -> bool {
    matches!((turn.task, turn.phase), (Turn::CLOSE, _) | (Turn::ABANDON, Turn::PLAYING))
}

pub fn moment(id: RequestId) -> Moment {
    (id.game, id.turn)
}

#[cfg(test)]
mod tests;
