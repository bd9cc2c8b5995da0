//! Proves wins and losses by alpha-beta search, one turn deeper at a time. It has no evaluation, and prunes
//! nothing that could matter.
//!
//! A game that goes round in circles just runs into the horizon. So a score never depends on the way to
//! a state, and the table of states is sound.

use std::hash::{BuildHasher, Hash};

use kibitz_board::{Game, Outcome, Player};
use rustc_hash::FxBuildHasher;

use crate::budget::Meter;
use crate::{Budget, Value};

/// The score of a win at the root. It is one less for each turn that the win takes.
const WIN: i32 = 1 << 24;
/// No search is deeper, so that its recursion fits any thread's stack.
const MAX_DEPTH: u32 = 400;
/// Every win or loss is further from nothing than this.
const PROVED: i32 = WIN - 2 * MAX_DEPTH as i32;
/// The table starts with so many slots, and grows with the search up to so many bytes.
const FIRST_SLOTS: usize = 1 << 10;
const MAX_BYTES: usize = 256 << 20;

/// What a search has found.
#[derive(Debug, Clone)]
pub struct Findings<State> {
    /// The states after the best move, the best answer, and so on as far as is known.
    pub line: Vec<State>,
    /// The game's value, if the search has proved it.
    pub value: Option<Value>,
    /// How many turns ahead it has looked at every move.
    pub depth: u32,
    /// The states after the moves that are not proved to lose.
    pub playable: Vec<State>,
}

#[derive(Clone)]
struct Entry<State> {
    state: State,
    /// `u32::MAX` if no line reached the horizon.
    depth: u32,
    /// The least and the most that the score can be, with wins counted from this state.
    bounds: [i32; 2],
    best: usize,
}

/// A search of one game.
pub struct Prover<'a, G: Game> {
    game: &'a G,
    table: Vec<Option<Entry<G::State>>>,
    stores: usize,
    meter: Meter,
    /// How often a line has reached the horizon.
    horizons: u64,
}

impl<'a, G: Game<State: Eq + Hash>> Prover<'a, G> {
    /// With nothing proved yet.
    pub fn new(game: &'a G, budget: Budget) -> Self {
        Self { game, table: vec![None; FIRST_SLOTS], stores: 0, meter: budget.start(), horizons: 0 }
    }

    /// Chooses among `nexts`, which follow `state`; of equals, the first. It looks at most `depth` turns
    /// ahead, and always one.
    pub fn search(
        &mut self,
        state: &G::State,
        mut nexts: Vec<G::State>,
        depth: u32,
    ) -> Findings<G::State> {
        let (mover, mut value, mut reached) = (self.game.to_move(state), None, 0);
        while value.is_none() && reached < depth.clamp(1, MAX_DEPTH) && !nexts.is_empty() {
            let (mut scores, mut alpha, horizons) = (Vec::new(), -WIN, self.horizons);
            for next in &nexts {
                let Some(score) = self.after(mover, next, [alpha, WIN], reached, 1) else { break };
                alpha = alpha.max(score);
                scores.push(score);
            }
            if scores.len() < nexts.len() {
                break;
            }
            reached += 1;
            value = match alpha {
                PROVED.. => Some(Value::Win(mover, (WIN - alpha) as u32)),
                _ if alpha <= -PROVED => Some(Value::Win(mover.opponent(), (WIN + alpha) as u32)),
                _ => (self.horizons == horizons).then_some(Value::Draw),
            };
            let mut scored = Vec::from_iter(scores.into_iter().zip(nexts));
            let best = scored.iter().position(|&(score, _)| score == alpha).unwrap_or(0);
            scored[..=best].rotate_right(1);
            scored.retain(|&(score, _)| score == alpha || score > -PROVED);
            nexts = scored.into_iter().map(|(_, next)| next).collect();
        }
        let line = std::iter::successors(nexts.first().cloned(), |state| self.answer(state));
        Findings {
            line: line.take(reached.max(1) as usize).collect(),
            value,
            depth: reached,
            playable: nexts,
        }
    }

    /// Drops those of `playable` that lose, looking deeper and deeper, but never all of them.
    pub fn weed(
        &mut self,
        mover: Player,
        mut playable: Vec<G::State>,
        depth: u32,
    ) -> Vec<G::State> {
        for depth in 1..depth.min(MAX_DEPTH) {
            let loses = |search: &mut Self, next| {
                search
                    .after(mover, next, [-PROVED, 1 - PROVED], depth, 1)
                    .map(|score| score <= -PROVED)
            };
            let Some(lost) =
                playable.iter().map(|next| loses(self, next)).collect::<Option<Vec<_>>>()
            else {
                break;
            };
            if lost.contains(&false) {
                let mut lost = lost.into_iter();
                playable.retain(|_| lost.next() == Some(false));
            }
        }
        playable
    }

    /// The best move in the table.
    fn answer(&self, state: &G::State) -> Option<G::State> {
        let best = self.entry(state).filter(|_| self.game.outcome(state).is_none())?.best;
        Some(self.game.play(state, self.game.moves(state).get(best)?))
    }

    /// The score of `state` for `side`, who has just moved; `None` when the budget is spent.
    fn after(
        &mut self,
        side: Player,
        state: &G::State,
        [alpha, beta]: [i32; 2],
        depth: u32,
        ply: i32,
    ) -> Option<i32> {
        match self.game.outcome(state) {
            Some(Outcome::Draw) => Some(0),
            Some(Outcome::Win(winner)) => Some(if winner == side { WIN - ply } else { ply - WIN }),
            None if self.game.to_move(state) == side => {
                self.score(state, [alpha, beta], depth, ply)
            }
            None => self.score(state, [-beta, -alpha], depth, ply).map(|score| -score),
        }
    }

    /// The score for the side to move, of a game that goes on.
    fn score(
        &mut self,
        state: &G::State,
        [alpha, beta]: [i32; 2],
        depth: u32,
        ply: i32,
    ) -> Option<i32> {
        if depth == 0 {
            self.horizons += 1;
            return Some(0);
        }
        let known = self
            .entry(state)
            .map(|entry| (entry.depth, entry.bounds.map(|bound| delayed(bound, ply)), entry.best));
        if let Some((reach, [least, most], _)) = known.filter(|&(reach, ..)| reach >= depth)
            && (least >= beta || most <= alpha || least == most)
        {
            self.horizons += u64::from(reach != u32::MAX);
            return Some(if most <= alpha { most } else { least });
        }
        let (mover, horizons) = (self.game.to_move(state), self.horizons);
        let mut nexts = Vec::from_iter(self.game.nexts(state).into_iter().enumerate());
        self.meter.spend(nexts.len()).then_some(())?;
        let wins = |next| self.game.outcome(next) == Some(Outcome::Win(mover));
        if let Some(first) =
            known.map(|(.., best)| best).or_else(|| nexts.iter().position(|(_, next)| wins(next)))
        {
            nexts.swap(0, first);
        }
        let (mut score, mut best) = (-WIN, 0);
        for (index, next) in &nexts {
            let own = self.after(mover, next, [alpha.max(score), beta], depth - 1, ply + 1)?;
            if own > score {
                (score, best) = (own, *index);
            }
            if score >= beta.min(WIN - ply - 1) {
                break;
            }
        }
        let own = delayed(score, -ply);
        let bounds = [if score > alpha { own } else { -WIN }, if score < beta { own } else { WIN }];
        let depth = if self.horizons == horizons { u32::MAX } else { depth };
        self.store(Entry { state: state.clone(), depth, bounds, best });
        Some(score)
    }

    fn slot(&self, state: &G::State) -> usize {
        FxBuildHasher.hash_one(state) as usize & (self.table.len() - 1)
    }

    fn entry(&self, state: &G::State) -> Option<&Entry<G::State>> {
        self.table[self.slot(state)].as_ref().filter(|entry| entry.state == *state)
    }

    fn store(&mut self, entry: Entry<G::State>) {
        let slot_bytes = size_of::<Entry<()>>() + self.game.bytes(&entry.state);
        self.stores += 1;
        if self.stores > self.table.len() && 4 * self.table.len() * slot_bytes <= MAX_BYTES {
            let larger = vec![None; 4 * self.table.len()];
            self.stores = 0;
            std::mem::replace(&mut self.table, larger)
                .into_iter()
                .flatten()
                .for_each(|old| self.store(old));
        }
        let slot = self.slot(&entry.state);
        self.table[slot] = Some(entry);
    }
}

/// `score`, if a win or a loss in it comes so many turns later.
fn delayed(score: i32, turns: i32) -> i32 {
    if score.abs() >= PROVED { score - score.signum() * turns } else { score }
}
