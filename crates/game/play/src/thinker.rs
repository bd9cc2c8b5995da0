//! Playing well: each search where it is best, on the fastest form of a game.

use std::hash::Hash;

use kibitz_board::{Board, Game};
use kibitz_rules::{BoardGame, Evaluator, Packed, State};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use crate::guess::Guess;
use crate::{AlphaBeta, Budget, Findings, Solution, Value, mcts};

/// Enough to solve any game on a 3×3 board, in a moment.
const SMALL_GAME: Budget = Budget::steps(300_000);
/// [`Method::Best`] gives alpha-beta one part in so many of its budget, twice.
const PROOF_PARTS: u32 = 8;

/// How to choose a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Alpha-beta, at most so many turns ahead.
    AlphaBeta(u32),
    /// Monte Carlo tree search.
    Mcts,
    /// The solution of a small game. In a larger one, a win that alpha-beta proves; or else Monte Carlo
    /// tree search among the moves that it does not prove to lose.
    Best,
}

/// A move, and what is known of the position before it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Advice {
    /// The next board.
    pub board: Board,
    /// If it is proved.
    pub value: Option<Value>,
}

/// What could be found out about a position.
#[derive(Debug, Clone, PartialEq)]
pub struct Analysis {
    /// If it is proved.
    pub value: Option<Value>,
    /// The boards of best play. A draw's line ends when a position comes again.
    pub line: Vec<Board>,
    /// How it was searched.
    pub extent: Extent,
}

/// How much of a game a search has seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// All of this many positions.
    Positions(usize),
    /// So many turns ahead.
    Turns(u32),
}

/// Plays and solves one game.
pub trait Thinker: Send {
    /// `None` if the game is over.
    fn advise(
        &mut self,
        state: &State,
        method: Method,
        budget: Budget,
        seed: u64,
    ) -> Option<Advice>;

    /// Solves the game from `state` if half of `budget` allows, and else looks ahead for the rest.
    fn analyse(&self, state: &State, budget: Budget) -> Analysis;
}

/// A [`Thinker`] for `game`.
pub fn thinker(game: &BoardGame) -> Box<dyn Thinker> {
    fn of(game: &(impl OnBoard + Clone + Send + 'static)) -> Box<dyn Thinker> {
        Box::new(Mind { game: game.clone(), solution: None, guess: None })
    }
    game.evaluator().map_or_else(|| of(game), |evaluator| of(&evaluator))
}

/// A form of a [`BoardGame`].
pub(crate) trait OnBoard: Game<State: Eq + Hash + Send> {
    fn own_state(&self, state: &State) -> Self::State;
    fn board(&self, state: &Self::State) -> Board;
    /// Each piece on the board, as a number for what it is, and the index of its square.
    fn placements(&self, state: &Self::State) -> impl Iterator<Item = (usize, usize)>;
}

impl OnBoard for Evaluator {
    fn own_state(&self, state: &State) -> Packed {
        self.pack(state)
    }

    fn board(&self, state: &Packed) -> Board {
        self.board(state)
    }

    fn placements(&self, state: &Packed) -> impl Iterator<Item = (usize, usize)> {
        self.placements(state)
    }
}

impl OnBoard for BoardGame {
    fn own_state(&self, state: &State) -> State {
        state.clone()
    }

    fn board(&self, state: &State) -> Board {
        state.board
    }

    fn placements(&self, state: &State) -> impl Iterator<Item = (usize, usize)> {
        let (board, legend) = (&state.board, self.setting().legend());
        board.cells().filter_map(move |square| {
            let piece = board.content(square).piece()?;
            Some((
                legend.pieces().iter().position(|&own| own == piece)?,
                board.size().index(square),
            ))
        })
    }
}

struct Mind<G: Game> {
    game: G,
    /// Once it has been tried.
    solution: Option<Option<Solution<G::State>>>,
    guess: Option<Guess>,
}

impl<G: OnBoard> Mind<G> {
    fn best(
        &mut self,
        state: &G::State,
        nexts: Vec<G::State>,
        budget: Budget,
        rng: &mut SmallRng,
    ) -> Option<(G::State, Option<Value>)> {
        let (game, meter) = (&self.game, budget.start());
        let allowance = Budget { time: budget.time / 2, ..SMALL_GAME };
        let solution =
            self.solution.get_or_insert_with(|| Solution::new(game, &game.initial(), allowance));
        if let Some(solution) = solution
            && let Some(next) = solution.best(game, state).choose(rng)
        {
            return Some((next.clone(), solution.value(state)));
        }
        let (budget, share) = (meter.left(), budget.divided(PROOF_PARTS));
        let (meter, mut search) = (budget.start(), AlphaBeta::new(game, &|_| 0, share));
        let Findings { line, value, depth, playable } = search.search(state, nexts, u32::MAX);
        if value.is_some() {
            return Some((line.into_iter().next()?, value));
        }
        let playable =
            AlphaBeta::new(game, &|_| 0, share).weed(game.to_move(state), playable, depth + 1);
        Some((mcts(game, state, playable, meter.left(), rng)?, None))
    }
}

impl<G: OnBoard + Send> Thinker for Mind<G> {
    fn advise(
        &mut self,
        state: &State,
        method: Method,
        budget: Budget,
        seed: u64,
    ) -> Option<Advice> {
        let state =
            &Some(self.game.own_state(state)).filter(|state| self.game.outcome(state).is_none())?;
        let (mut nexts, rng) = (self.game.nexts(state), &mut SmallRng::seed_from_u64(seed));
        nexts.shuffle(rng);
        let (next, value) = match method {
            Method::Best => self.best(state, nexts, budget, rng)?,
            Method::Mcts => (mcts(&self.game, state, nexts, budget, rng)?, None),
            Method::AlphaBeta(depth) => {
                let (game, meter) = (&self.game, budget.start());
                let dice = &mut SmallRng::seed_from_u64(rng.random());
                let guess =
                    self.guess.get_or_insert_with(|| Guess::new(game, budget.divided(2), dice));
                let guess = |state: &_| guess.of(game, state);
                let found = AlphaBeta::new(game, &guess, meter.left()).search(state, nexts, depth);
                (found.line.into_iter().next()?, found.value)
            }
        };
        Some(Advice { board: self.game.board(&next), value })
    }

    fn analyse(&self, state: &State, budget: Budget) -> Analysis {
        let (game, state, meter) = (&self.game, self.game.own_state(state), budget.start());
        let boards = |line: &[G::State]| line.iter().map(|state| game.board(state)).collect();
        let Some(solution) = Solution::new(game, &state, budget.divided(2)) else {
            let nexts =
                if game.outcome(&state).is_none() { game.nexts(&state) } else { Vec::new() };
            let found = AlphaBeta::new(game, &|_| 0, meter.left()).search(&state, nexts, u32::MAX);
            let value = found.value.or(game.outcome(&state).map(Value::of));
            return Analysis {
                value,
                line: boards(&found.line),
                extent: Extent::Turns(found.depth),
            };
        };
        let mut line = vec![state];
        while let Some(next) = solution.best(game, &line[line.len() - 1]).pop() {
            let is_again = line.contains(&next);
            line.push(next);
            if is_again {
                break;
            }
        }
        Analysis {
            value: solution.value(&line[0]),
            line: boards(&line[1..]),
            extent: Extent::Positions(solution.count()),
        }
    }
}
