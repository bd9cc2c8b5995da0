//! Puts any game into the learner's words, by watching it play itself.

use kibitz_board::Game;
use kibitz_dice::Seed;
use kibitz_play::{Comparison, PLY_LIMIT, StatePair, compare, random_game};
use kibitz_rules::{BoardGame, Rules, State};

use crate::learn;

/// It watches so many games, and then more while the rules come out wrong.
const GAMES: [u32; 4] = [15, 50, 200, 800];
/// Enough positions for all of any game on a small board; and as many as an interpreter gets through in
/// some seconds on a large one.
const SMALL_AREA: usize = 12;
const POSITIONS: usize = 50_000;
const POSITIONS_INTERPRETED: usize = 500;

/// Learned rules that play as a game does.
#[derive(Debug, Clone)]
pub struct Restated {
    /// The rules.
    pub rules: Rules,
    /// How far that has been checked.
    pub comparison: Comparison,
}

/// Rules for `game` that every language can print, or why there are none.
pub fn restate(game: &BoardGame) -> Result<Restated, String> {
    let is_slow = game.evaluator().is_none() && game.size().area() > SMALL_AREA;
    let (rounds, positions) =
        if is_slow { (&GAMES[..2], POSITIONS_INTERPRETED) } else { (&GAMES[..], POSITIONS) };
    let (mut games, mut cause) = (Vec::new(), String::new());
    for &count in rounds {
        games.extend(
            (games.len() as u32..count).map(|number| random_game(game, Seed(1), number, PLY_LIMIT)),
        );
        let learned = match learn(&games) {
            Ok(learned) => learned,
            Err(error) => {
                cause = error.to_string();
                continue;
            }
        };
        let ours = BoardGame::new(&learned.rules).map_err(|fault| fault.cause)?;
        // The learner knows best where it may be wrong.
        let says = |game: &BoardGame, at: &State| game.outcome(at).ok_or_else(|| game.moves(at));
        let doubted = learned.questions.iter().map(|question| question.position);
        let doubted = doubted.map(|position| (game.state(position), ours.state(position)));
        let watched = games
            .iter()
            .flat_map(|record| record.states(game).into_iter().zip(record.states(&ours)));
        let wrong =
            doubted.chain(watched).find(|(one, other)| says(game, one) != says(&ours, other));
        let wrong = wrong.map(|(one, other)| Box::new(StatePair { one, other }));
        match wrong.map_or_else(|| compare(game, &ours, positions), Comparison::Differ) {
            Comparison::Differ(at) => {
                cause = format!("the nearest rules that it finds differ at {at}")
            }
            comparison => return Ok(Restated { rules: learned.rules, comparison }),
        }
    }
    Err(cause)
}
