//! A recording's games, as the page is told of them.

use anyhow::{Context, Result};
use kibitz_board::{Game, Square};
use kibitz_play::MoveNotation;
use kibitz_records::{Transcript, Turn};
use serde_json::{Value, json};

use super::correcting::{OpenRecording, Rules};
use super::{Heading, unknown};

impl OpenRecording {
    pub fn describe(&self) -> Result<Value> {
        let headings = Heading::all(&self.folder, self.games.len())?;
        let games = self.games.iter().zip(headings).map(|(game, heading)| {
            let game = self.shown(game);
            let turns = game
                .turns
                .iter()
                .zip(self.names(&game))
                .map(|(turn, name)| self.turn(&game, turn, name));
            json!({
                "start": game.start.board, "first": game.start.to_move, "frame": game.first_frame,
                "turns": Vec::from_iter(turns), "heading": heading,
                "unexplained": Vec::from_iter(game.unexplained.iter().map(|at| [at.row, at.col])),
            })
        });
        Ok(json!({
            "revision": self.revision, "games": Vec::from_iter(games), "warnings": self.warnings,
            "rules": self.choice.label(), "choices": self.choices, "has_cells": self.source.is_some(),
            "format": self.format.extension(), "corrections": self.review.corrections().len(),
            "last_correction": self.notes.last(),
        }))
    }

    fn turn(&self, game: &Transcript, turn: &Turn, name: Option<String>) -> Value {
        let (frame, picture) = self.review.witness(game, turn);
        let place = |square: Square| {
            let (size, kept) = (self.review.size(), self.places.range(..=frame).next_back()?);
            kept.1.get(size.index(game.view.inverse().of_square(size, square)))
        };
        json!({
            "player": turn.player, "board": turn.board, "at": turn.square.map(|at| [at.row, at.col]),
            "name": name, "picture": picture, "frame": frame, "is_told": turn.is_told,
            "place": turn.square.and_then(place), "doubt": turn.doubt.map(|doubt| doubt.to_string()),
        })
    }

    /// What each turn of `game` is called, on a board of cells whose rules are known.
    fn names(&self, game: &Transcript) -> Vec<Option<String>> {
        let (Rules::Other(named), Some(_)) = (&self.rules, self.source) else {
            return vec![None; game.turns.len()];
        };
        let (rules, notation) = (&named.game, MoveNotation::new(named.game.setting()));
        let name = |(state, turn): (_, &Turn)| {
            let nexts = rules.moves(&state);
            let index = nexts.iter().position(|next| *next == turn.board)?;
            Some(notation.names(&state, &nexts).swap_remove(index))
        };
        game.to_log().states(rules).into_iter().zip(&game.turns).map(name).collect()
    }

    /// Its games in the format that their players use.
    pub fn record(&self) -> Result<String> {
        if let Rules::Unknown = self.rules {
            return Ok(unknown::log(self.review.size(), self.review.frames(), self.source));
        }
        let (headings, mut games) = (Heading::all(&self.folder, self.games.len())?, Vec::new());
        for (game, heading) in self.games.iter().zip(headings) {
            let mut header = heading.header();
            if self.games.len() > 1 {
                header = header.with_context(|| format!("game {}", games.len() + 1));
            }
            games.push((game.clone(), header?));
        }
        self.format.text(&games)
    }
}
