//! Splits a game whose rules are unknown into its turns.

use kibitz_board::{Board, Outcome, Player, Square};
use kibitz_records::log::Record;

/// The turns of one game, from the boards at which the hands have left it.
///
/// A turn is the side's whose pieces arrive somewhere. All that one side does in a row is one turn, so
/// a move may take several reaches, and may be put right. Pieces that are only taken off belong to
/// the next turn, unless that one shows that they were captured in the last.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turns {
    first: Option<Player>,
    /// The start, and the board after each turn.
    boards: Vec<Board>,
    /// What is on the table. It may lack pieces of the last of `boards`.
    latest: Board,
}

impl Turns {
    /// A game that starts with `board`.
    pub fn new(board: Board) -> Self {
        Self { first: None, boards: vec![board], latest: board }
    }

    /// How many turns have been made.
    pub fn count(&self) -> usize {
        self.boards.len() - 1
    }

    /// Who made the last turn, and the board after it.
    pub fn last(&self) -> (Option<Player>, Board) {
        (self.first.map(|first| first.after(self.count() + 1)), self.boards[self.count()])
    }

    /// Takes in the next board that has come to rest. It fails, and changes nothing, if both sides
    /// have moved since the last.
    pub fn see(&mut self, board: Board) -> Result<(), Vec<Square>> {
        let (last_mover, last) = self.last();
        let arrivals = |side| {
            let changed = last.differences(&board).into_iter();
            changed.filter(|&square| board.at(square) == Some(side)).count()
        };
        match Player::BOTH.map(|side| (arrivals(side) > 0).then_some(side)) {
            _ if board != last && self.boards.iter().nth_back(1) == Some(&board) => {
                self.take_back()
            }
            [None, None] => {}
            [Some(_), Some(_)] => return Err(last.differences(&board)),
            [x, o] if x.or(o) == last_mover => self.amend(board),
            [x, o] => {
                if x.or(o).is_some_and(|mover| self.were_captured(mover, &board)) {
                    self.amend(self.latest);
                }
                self.first = self.first.or(x).or(o);
                self.boards.push(board);
            }
        }
        self.latest = board;
        Ok(())
    }

    /// Whether the pieces that have been off since the last turn are all `mover`'s, and not needed for
    /// its move to `next`.
    fn were_captured(&self, mover: Player, next: &Board) -> bool {
        let (last_mover, last) = self.last();
        let gone = last.differences(&self.latest);
        last_mover.is_some()
            && gone.iter().all(|&square| last.at(square) == Some(mover))
            && (gone.len() > 1 || next.count(mover) == self.latest.count(mover))
    }

    fn amend(&mut self, board: Board) {
        self.boards.pop();
        self.boards.push(board);
    }

    fn take_back(&mut self) {
        self.boards.pop();
        self.first = self.first.filter(|_| self.count() > 0);
    }

    /// The side to move lets the other go again. Pieces that are off by now were captured in the last
    /// turn. It is false before the first turn.
    pub fn pass(&mut self) -> bool {
        if self.first.is_some() {
            self.amend(self.latest);
            self.boards.push(self.latest);
        }
        self.first.is_some()
    }

    /// The game, unless no one has moved. Pieces that are off by now were captured in the last turn.
    pub fn record(&self, outcome: Option<Outcome>) -> Option<Record> {
        let boards = [&self.boards[..self.count()], &[self.latest]].concat();
        Some(Record { first: self.first?, boards, outcome })
    }
}
