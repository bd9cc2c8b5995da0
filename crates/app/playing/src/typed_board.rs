//! Boards that come from a person or a program, held against a game's own.

use anyhow::{Result, bail, ensure};
use kibitz_board::{Board, Legend, Position, Size};
use kibitz_rules::Setting;

use crate::read_side;

/// Reads the boards of one game.
pub struct BoardReader<'a> {
    setting: &'a Setting,
    legend: Legend,
}

impl<'a> BoardReader<'a> {
    /// For the game with this `setting`.
    pub fn new(setting: &'a Setting) -> Self {
        Self { setting, legend: setting.legend() }
    }

    /// The board that `text` spells, if it has the game's size, holes and letters.
    pub fn read(&self, text: &str) -> Result<Board> {
        let (board, own) = (self.legend.read(text)?, &self.setting.initial.board);
        let (size, own_size) = (board.size(), own.size());
        ensure!(size == own_size, "the board is {size}, but the game's is {own_size}");
        let Some(square) = own.hole_difference(&board) else { return Ok(board) };
        let name = self.setting.square_name(square);
        if self.setting.is_cell(square) {
            bail!("the board has a hole, #, at {name} ({square}), where the game has a cell");
        }
        bail!("the game has a hole at {name} ({square}), so the board must have # there")
    }

    /// As in FEN: a board with runs, and perhaps the side to move. What follows that is not read.
    pub fn position(&self, text: &str) -> Result<Position> {
        let mut words = text.split_whitespace();
        let board = self.read_with_runs(words.next().unwrap_or_default())?;
        let to_move = words.next().map(|word| read_side(self.setting, word)).transpose()?;
        Ok(Position { board, to_move: to_move.unwrap_or(self.setting.initial.to_move) })
    }

    /// As [`BoardReader::read`], but as in FEN a number stands for so many empty cells, unless some piece is a digit.
    pub fn read_with_runs(&self, text: &str) -> Result<Board> {
        if self.legend.pieces().iter().any(|piece| piece.letter().is_ascii_digit()) {
            return self.read(text);
        }
        let (mut spelled, mut rest) = (String::new(), text);
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
            let number = &rest[start..rest.len() - after.len()];
            let Ok(run @ 1..=Size::MAX_SIDE) = number.parse() else {
                bail!("a run of empty cells is from 1 to {}, and not {number:.20}", Size::MAX_SIDE);
            };
            spelled += &rest[..start];
            spelled += &".".repeat(run.into());
            rest = after;
        }
        self.read(&(spelled + rest))
    }
}
