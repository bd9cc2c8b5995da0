//! A Prolog clause that holds for both sides at once means what SWI-Prolog makes of it.

use kibitz_board::{Game, Outcome, Position};
use kibitz_dice::Seed;
use kibitz_files::{Fault, rules_text};
use kibitz_play::random_game;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{BoardGame, Rules};

use crate::program;

/// So many random games, of at most so many turns, show whether a tie arises in play.
const GAMES: u32 = 100;
const TURNS: u32 = 400;

/// The positions in which a compiled Prolog file must be asked of SWI-Prolog after all.
#[derive(Debug, Clone, Default)]
pub struct Ties {
    /// A game that is won just where there is a tie, if any ending leaves ties open.
    tied: Option<BoardGame>,
    text: String,
    interpreted: Option<BoardGame>,
}

impl Ties {
    /// `ties` are the facts that an ending gives both sides a win.
    pub(crate) fn new(rules: &Rules, ties: Vec<Term>, text: &str) -> Result<Self, Fault> {
        if ties.is_empty() {
            return Ok(Self::default());
        }
        let mut rules = rules.clone();
        rules.rules.retain(|rule| !is_ending(rule));
        rules.rules.extend(ties.into_iter().map(|tie| Operator::Win.of([tie])));
        Ok(Self { tied: Some(BoardGame::new(&rules)?), text: text.to_owned(), interpreted: None })
    }

    /// The file as SWI-Prolog runs it, if `position` is a tie.
    pub fn judge(&mut self, position: &Position) -> Result<Option<&BoardGame>, Fault> {
        let outcome = self.tied.as_ref().and_then(|tied| tied.outcome(&tied.state(*position)));
        if !outcome.is_some_and(Outcome::is_decisive) {
            return Ok(None);
        }
        if self.interpreted.is_none() {
            self.interpreted = Some(program::prolog(rules_text(&self.text)?)?);
        }
        Ok(self.interpreted.as_ref())
    }

    /// A position that arises in play, and that SWI-Prolog judges otherwise than `compiled` does.
    pub(crate) fn dispute(&mut self, compiled: &BoardGame) -> Result<Option<Position>, Fault> {
        for number in 0..if self.tied.is_none() { 0 } else { GAMES } {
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

/// Whether `rule` says how a game ends.
pub(crate) fn is_ending(rule: &Term) -> bool {
    let ends = |own: Term| {
        [Operator::Win, Operator::Lose, Operator::Draw].iter().any(|&how| own.uses(how))
    };
    rule.expand().is_ok_and(ends)
}
