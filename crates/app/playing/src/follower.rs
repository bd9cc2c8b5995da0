//! The states of one history after another.

use anyhow::{Context, Result, ensure};
use kibitz_board::{Game, Player, Position};
use kibitz_rules::{BoardGame, State};

use crate::BoardReader;

/// More than twice as many boards as the longest game that kibitz plays.
const LONGEST: usize = 20_000;

/// Replays histories. It keeps the last, since the next often begins the same.
pub struct Follower<'a> {
    game: &'a BoardGame,
    reader: BoardReader<'a>,
    /// Each board of the last history, as text and as a state.
    known: Vec<(String, State)>,
}

impl<'a> Follower<'a> {
    /// For histories of `game`.
    pub fn new(game: &'a BoardGame) -> Self {
        Self { game, reader: BoardReader::new(game.setting()), known: Vec::new() }
    }

    /// The state of `board` after `history`: the boards before it, from the start, oldest first.
    pub fn state(&mut self, history: &[String], board: &str, to_move: Player) -> Result<State> {
        ensure!(history.len() <= LONGEST, "the history is too long: the limit is {LONGEST} boards");
        let first = to_move.after(history.len());
        let is_same = |((known, _), text): &(&(String, State), &String)| known == *text;
        let shared = match self.known.first() {
            Some((_, start)) if start.to_move == first => {
                self.known.iter().zip(history).take_while(is_same).count()
            }
            _ => 0,
        };
        self.known.truncate(shared);
        for (index, text) in history.iter().enumerate().skip(shared) {
            let state =
                self.next(text, first).with_context(|| format!("board {index} of the history"))?;
            self.known.push((text.clone(), state));
        }
        self.next(board, first)
    }

    fn next(&self, text: &str, first: Player) -> Result<State> {
        let board = self.reader.read(text)?;
        Ok(match self.known.last() {
            Some((_, before)) => self.game.play(before, &board),
            None => self.game.state(Position { board, to_move: first }),
        })
    }
}
