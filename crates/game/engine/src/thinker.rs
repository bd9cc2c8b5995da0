//! Playing well: each search where it is best, on the fastest form of a game.

use std::sync::Arc;

use kibitz_board::{Board, Game};
use kibitz_play::{Budget, Findings, Prover, Solution, Value};
use kibitz_rules::{BoardGame, Evaluator, State};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use crate::form::Form;
use crate::mcts::mcts;
use crate::{CORES, Evaluation, Limits, Score, Searcher, Style};

/// Enough to solve any game on a 3×3 board, in a moment.
const SMALL_GAME: Budget = Budget::steps(300_000);
/// Before tree search, [`Method::Best`] gives the prover one part in so many of its budget, twice.
const PROOF_PARTS: u32 = 16;
/// Alpha-beta takes about as long over a position as a playout over so many moves.
const STEPS_A_POSITION: u32 = 8;

/// How to choose a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// A move that wins within so many turns, or else any that does not lose within them.
    Prover(u32),
    /// Alpha-beta with the evaluation. With none, it is the prover.
    AlphaBeta,
    /// Monte Carlo tree search.
    Mcts,
    /// Of those two, the evaluation's [`Style`]. With none, it is tree search.
    Suited,
    /// The solution of a small game, and else as [`Method::Suited`]. Tree search then leaves out the moves
    /// that are proved to lose.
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
    /// Whether an evaluation would help: the rules are compiled, and too large to solve at once.
    fn wants_practice(&mut self) -> bool;

    /// Plays by `evaluation` from now on. It must be of the same rules.
    fn use_evaluation(&mut self, evaluation: Arc<Evaluation>);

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
    fn of(game: &(impl Form + 'static), compiled: Option<Evaluator>) -> Box<dyn Thinker> {
        Box::new(Mind { game: game.clone(), compiled, solution: None, learned: None })
    }
    game.evaluator().map_or_else(|| of(game, None), |own| of(&own, Some(own.clone())))
}

/// The same time, for a [`Searcher`].
pub(crate) fn in_positions(budget: Budget) -> Budget {
    Budget { time: budget.time, ..budget.divided(STEPS_A_POSITION) }
}

struct Mind<G: Game> {
    game: G,
    compiled: Option<Evaluator>,
    /// Once it has been tried.
    solution: Option<Option<Solution<G::State>>>,
    learned: Option<(Arc<Evaluation>, Searcher)>,
}

impl<G: Form> Mind<G> {
    /// Tries once, within `time`.
    fn solve(&mut self, time: std::time::Duration) -> Option<&Solution<G::State>> {
        let solve =
            || Solution::new(&self.game, &self.game.initial(), Budget { time, ..SMALL_GAME });
        self.solution.get_or_insert_with(solve).as_ref()
    }

    /// An interpreter is one process, which a second thread would only wait for.
    fn threads(&self) -> usize {
        if self.compiled.is_some() { CORES } else { 1 }
    }

    fn solved(&self, state: &G::State, rng: &mut SmallRng) -> Option<Advice> {
        let solution = self.solution.as_ref()?.as_ref()?;
        let board = self.game.board(solution.best(&self.game, state).choose(rng)?);
        Some(Advice { board, value: solution.value(state) })
    }

    /// `None` with no evaluation.
    fn alpha_beta(&mut self, state: &State, budget: Budget, seed: u64) -> Option<Advice> {
        let (game, (evaluation, searcher)) = self.compiled.as_ref().zip(self.learned.as_mut())?;
        let (meter, state) = (budget.start(), game.pack(state));
        let limits = (Limits::from(in_positions(budget)), CORES);
        let line = searcher.search(evaluation, &state, limits, seed, &mut |_| ())?;
        let advice = Advice { board: game.board(line.states.first()?), value: None };
        // The search's table knows no history, so a win that it has found is not yet proved.
        let (Score::WinIn(turns) | Score::LossIn(turns)) = line.score else { return Some(advice) };
        let mut nexts = game.nexts(&state);
        nexts.sort_by_key(|next| *next != line.states[0]);
        let found = Prover::new(game, meter.left().divided(2)).search(&state, nexts, turns);
        Some(found.value.and_then(|_| self::advice(game, &found)).unwrap_or(advice))
    }

    /// A win that the prover finds; or else tree search among the moves that it does not prove to lose.
    fn careful_mcts(
        &self,
        state: &G::State,
        nexts: Vec<G::State>,
        budget: Budget,
        rng: &mut SmallRng,
    ) -> Option<Advice> {
        let (game, meter, share) = (&self.game, budget.start(), budget.divided(PROOF_PARTS));
        let found = Prover::new(game, share).search(state, nexts, u32::MAX);
        if found.value.is_some() {
            return advice(game, &found);
        }
        let playable =
            Prover::new(game, share).weed(game.to_move(state), found.playable, found.depth + 1);
        let next = mcts(game, state, playable, (meter.left(), self.threads()), rng)?;
        Some(Advice { board: game.board(&next), value: None })
    }
}

fn advice<G: Form>(game: &G, found: &Findings<G::State>) -> Option<Advice> {
    Some(Advice { board: game.board(found.line.first()?), value: found.value })
}

impl<G: Form> Thinker for Mind<G> {
    fn wants_practice(&mut self) -> bool {
        self.compiled.is_some() && self.solve(SMALL_GAME.time).is_none()
    }

    fn use_evaluation(&mut self, evaluation: Arc<Evaluation>) {
        let searcher = self.learned.take().map(|(_, searcher)| searcher);
        let searcher = searcher.or_else(|| self.compiled.as_ref().map(Searcher::new));
        self.learned = searcher.map(|searcher| (evaluation, searcher));
    }

    fn advise(
        &mut self,
        state: &State,
        method: Method,
        budget: Budget,
        seed: u64,
    ) -> Option<Advice> {
        let own =
            &Some(self.game.own_state(state)).filter(|own| self.game.outcome(own).is_none())?;
        let (meter, rng) = (budget.start(), &mut SmallRng::seed_from_u64(seed));
        if method == Method::Best
            && self.solve(budget.time / 2).is_some()
            && let Some(advice) = self.solved(own, rng)
        {
            return Some(advice);
        }
        let style = self.learned.as_ref().map(|(evaluation, _)| evaluation.style());
        if let (Method::AlphaBeta, Some(_))
        | (Method::Suited | Method::Best, Some(Style::AlphaBeta)) = (method, style)
        {
            return self.alpha_beta(state, meter.left(), rng.random());
        }
        let (game, mut nexts, budget) = (&self.game, self.game.nexts(own), meter.left());
        nexts.shuffle(rng);
        match method {
            Method::Prover(depth) => {
                advice(game, &Prover::new(game, budget).search(own, nexts, depth))
            }
            Method::AlphaBeta => {
                advice(game, &Prover::new(game, budget).search(own, nexts, u32::MAX))
            }
            Method::Best => self.careful_mcts(own, nexts, budget, rng),
            Method::Mcts | Method::Suited => {
                let next = mcts(game, own, nexts, (budget, self.threads()), rng)?;
                Some(Advice { board: game.board(&next), value: None })
            }
        }
    }

    fn analyse(&self, state: &State, budget: Budget) -> Analysis {
        let (game, state, meter) = (&self.game, self.game.own_state(state), budget.start());
        let boards = |line: &[G::State]| line.iter().map(|state| game.board(state)).collect();
        let Some(solution) = Solution::new(game, &state, budget.divided(2)) else {
            let nexts =
                if game.outcome(&state).is_none() { game.nexts(&state) } else { Vec::new() };
            let found = Prover::new(game, meter.left()).search(&state, nexts, u32::MAX);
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
