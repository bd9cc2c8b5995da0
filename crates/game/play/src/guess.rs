//! How good a position looks, for a game that no one has written an evaluation for.

use kibitz_board::{Outcome, Player};
use kibitz_rules::Setting;
use rand::Rng;

use crate::thinker::OnBoard;
use crate::{Budget, PLY_LIMIT};

/// It learns from at most so many random games.
const GAMES: u32 = 4000;
/// The step of the first update, which shrinks to nothing by the last game.
const RATE: f32 = 0.2;
/// The score of a sure win.
const SCALE: f32 = 10_000.0;

/// What each piece on each square is worth to x: a linear fit to the results of random games.
pub(crate) struct Guess {
    area: usize,
    worths: Vec<f32>,
}

impl Guess {
    pub fn new<G: OnBoard>(game: &G, budget: Budget, rng: &mut impl Rng) -> Self {
        let area = game.board(&game.initial()).size().area();
        let worths = vec![0.0; 2 * Setting::MAX_KINDS * area];
        let (mut guess, mut meter) = (Self { area, worths }, budget.start());
        for number in 0..GAMES {
            let (states, outcome) = random_game(game, rng);
            let result = if let Some(Outcome::Win(winner)) = outcome { sign(winner) } else { 0.0 };
            let rate = RATE * (1.0 - number as f32 / GAMES as f32) / (area * states.len()) as f32;
            for state in &states {
                let step = rate * (result - guess.for_x(game, state));
                for (piece, square) in game.placements(state) {
                    guess.worths[piece * area + square] += step;
                }
            }
            if !meter.spend(states.len()) {
                break;
            }
        }
        guess
    }

    /// For the side to move.
    pub fn of<G: OnBoard>(&self, game: &G, state: &G::State) -> i32 {
        (SCALE * sign(game.to_move(state)) * self.for_x(game, state)) as i32
    }

    fn for_x<G: OnBoard>(&self, game: &G, state: &G::State) -> f32 {
        game.placements(state).map(|(piece, square)| self.worths[piece * self.area + square]).sum()
    }
}

/// Its states, and its outcome unless it drags on.
fn random_game<G: OnBoard>(game: &G, rng: &mut impl Rng) -> (Vec<G::State>, Option<Outcome>) {
    let (mut states, mut state, mut outcome) = (Vec::new(), game.initial(), None);
    while outcome.is_none() && states.len() < PLY_LIMIT as usize {
        states.push(state.clone());
        outcome = game.advance(&mut state, &mut |count| rng.random_range(0..count));
    }
    (states, outcome)
}

fn sign(side: Player) -> f32 {
    [1.0, -1.0][side.index()]
}
