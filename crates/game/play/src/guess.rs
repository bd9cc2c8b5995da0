//! How good a position looks, for a game that no one has written an evaluation for.

use kibitz_board::{Outcome, Player};
use rand::Rng;

use crate::thinker::OnBoard;
use crate::{Budget, PLY_LIMIT};

/// It learns from at most so many random games.
const GAMES: u32 = 4000;
/// The step of the first update, which shrinks to nothing by the last game.
const RATE: f32 = 0.2;
/// The score of a sure win.
const SCALE: f32 = 10_000.0;

/// What a piece of each side on each square is worth to x: a linear fit to the results of random games.
pub(crate) struct Guess([Vec<f32>; 2]);

impl Guess {
    pub fn new<G: OnBoard>(game: &G, budget: Budget, rng: &mut impl Rng) -> Self {
        let area = game.board(&game.initial()).size().area();
        let (mut guess, mut meter) = (Self([vec![0.0; area], vec![0.0; area]]), budget.start());
        for number in 0..GAMES {
            let next = |state: &G::State| {
                let chosen = game
                    .outcome(state)
                    .is_none()
                    .then(|| game.pick(state, |count| rng.random_range(0..count)))??;
                Some(game.play(state, &chosen))
            };
            let states = Vec::from_iter(
                std::iter::successors(Some(game.initial()), next).take(PLY_LIMIT as usize),
            );
            let result = match states.last().and_then(|last| game.outcome(last)) {
                Some(Outcome::Win(winner)) => sign(winner),
                _ => 0.0,
            };
            let rate = RATE * (1.0 - number as f32 / GAMES as f32) / (area * states.len()) as f32;
            for state in &states {
                let step = rate * (result - guess.for_x::<G>(state));
                for side in Player::BOTH {
                    G::pieces(state, side).for_each(|square| guess.0[side.index()][square] += step);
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
        (SCALE * sign(game.to_move(state)) * self.for_x::<G>(state)) as i32
    }

    fn for_x<G: OnBoard>(&self, state: &G::State) -> f32 {
        let worth = |side: Player| {
            G::pieces(state, side).map(|square| self.0[side.index()][square]).sum::<f32>()
        };
        worth(Player::X) + worth(Player::O)
    }
}

fn sign(side: Player) -> f32 {
    [1.0, -1.0][side.index()]
}
