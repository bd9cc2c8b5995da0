//! A record with no inference, to measure the inference against.

use kibitz_board::{Board, Player, Position, Size};
use kibitz_records::{Transcript, Turn};

use crate::Frame;

/// Takes each frame at its word, as the simple classifier of Scher and others does: a move is any
/// piece that the frame before did not have.
#[derive(Debug, Clone)]
pub struct Naive {
    shown: Board,
    seen: usize,
    transcript: Option<Transcript>,
}

impl Naive {
    /// Before the first frame.
    pub fn new(size: Size) -> Self {
        Self { shown: Board::empty(size), seen: 0, transcript: None }
    }

    /// Takes the next frame. A square that it hides keeps what it had.
    pub fn see(&mut self, frame: Frame) {
        let (before, size) = (self.shown, self.shown.size());
        for (square, plain) in size.squares().zip(frame.plain()) {
            self.shown = self.shown.with(square, plain.unwrap_or(before.at(square)));
        }
        let start = Position { board: self.shown, to_move: Player::X };
        let transcript = self.transcript.get_or_insert_with(|| Transcript::at(start));
        for square in before.differences(&self.shown) {
            if let Some(player) = self.shown.at(square) {
                let (board, frame) = (self.shown, frame.name.to_string());
                transcript.turns.push(Turn {
                    player,
                    square: Some(square),
                    board,
                    frame,
                    frame_number: self.seen,
                    doubt: None,
                    is_told: false,
                });
            }
        }
        self.seen += 1;
    }

    /// The one game, once there has been a frame.
    pub fn games(&self) -> Vec<Transcript> {
        Vec::from_iter(self.transcript.clone())
    }
}
