//! A Prolog clause that holds for both sides at once means what SWI-Prolog makes of it.

use kibitz_board::{Game, Position};
use kibitz_dice::Seed;
use kibitz_files::{Fault, rules_text};
use kibitz_play::random_game;
use kibitz_rules::BoardGame;
use kibitz_rules::form::{Clause, Rules};

use crate::program;

/// So many random games, of at most so many turns, show whether a tie arises in play.
const GAMES: u32 = 100;
const TURNS: u32 = 400;

/// The positions in which a compiled Prolog file must be asked of SWI-Prolog after all.
#[derive(Debug, Clone, Default)]
pub struct Ties {
    /// A game for each ending that does not say who wins a tie, with no other ending.
    endings: Vec<BoardGame>,
    text: String,
    interpreted: Option<BoardGame>,
}

impl Ties {
    pub(crate) fn new(rules: &Rules, open_endings: Vec<Clause>, text: &str) -> Result<Self, Fault> {
        let alone = |ending| BoardGame::compile(&Rules { endings: vec![ending], ..rules.clone() });
        let endings = open_endings.into_iter().map(alone).collect::<Result<_, _>>()?;
        Ok(Self { endings, text: text.to_owned(), interpreted: None })
    }

    /// The file as SWI-Prolog runs it, if `position` is a tie.
    pub fn judge(&mut self, position: &Position) -> Result<Option<&BoardGame>, Fault> {
        let is_tied = |ending: &BoardGame| {
            let state = ending.state(*position);
            ending.verdicts(&state).min() != ending.verdicts(&state).max()
        };
        if !self.endings.iter().any(is_tied) {
            return Ok(None);
        }
        if self.interpreted.is_none() {
            self.interpreted = Some(program::prolog(rules_text(&self.text)?)?);
        }
        Ok(self.interpreted.as_ref())
    }

    /// A position that arises in play, and that SWI-Prolog judges otherwise than `compiled` does.
    pub(crate) fn dispute(&mut self, compiled: &BoardGame) -> Result<Option<Position>, Fault> {
        for number in 0..if self.endings.is_empty() { 0 } else { GAMES } {
            let Some(end) = random_game(compiled, Seed(0), number, TURNS).positions().last() else {
                continue;
            };
            let outcome = |game: &BoardGame| game.outcome(&game.state(end));
            if self.judge(&end)?.is_some_and(|judge| outcome(judge) != outcome(compiled)) {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }
}
