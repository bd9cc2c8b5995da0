use kibitz_rules::log::Record;
use kibitz_rules::{BoardGame, Game, Outcome};
use rand::Rng;
use rand::seq::IteratorRandom;

use crate::Dice;

/// One of the moves in `state`, each as likely as any other.
pub fn random_move<G: Game>(game: &G, state: &G::State, rng: &mut impl Rng) -> Option<G::Move> {
    game.moves(state).into_iter().choose(rng)
}

/// Game number `number` of random play, left unfinished after `ply_limit` turns.
pub fn random_game(game: &BoardGame, dice: Dice, number: u32, ply_limit: u32) -> Record {
    let mut position = game.initial();
    let (first, mut boards) = (position.to_move, vec![position.board]);
    for turn in 0..ply_limit {
        let chosen = random_move(game, &position, &mut dice.roll(number, turn));
        let Some(board) = chosen.filter(|_| game.outcome(&position).is_none()) else { break };
        position = game.play(&position, &board);
        boards.push(board);
    }
    Record { first, boards, outcome: game.outcome(&position) }
}

/// Random games until `decisive` of them have been won, or a hundred times as many played.
pub fn random_games(game: &BoardGame, dice: Dice, decisive: u32) -> Vec<Record> {
    const PLY_LIMIT: u32 = 300;
    let mut won = 0;
    let games = (1..=decisive.saturating_mul(100)).map_while(|number| {
        let record = (won < decisive).then(|| random_game(game, dice, number, PLY_LIMIT))?;
        won += u32::from(record.outcome.is_some_and(Outcome::is_decisive));
        Some(record)
    });
    games.collect()
}
