//! Exact values, by retrograde analysis.

use std::collections::VecDeque;
use std::hash::Hash;

use indexmap::IndexSet;
use kibitz_board::Game;
use rustc_hash::FxBuildHasher;

use crate::{Budget, Value};

/// The states and the moves between them may take about this much memory.
const MAX_BYTES: usize = 1 << 30;
/// What the table and the lists take for a state, beside the state itself; and for a move.
const STATE_BYTES: usize = 48;
const MOVE_BYTES: usize = 8;

/// The value of every state that play can reach from one.
#[derive(Debug, Clone)]
pub struct Solution<State> {
    states: IndexSet<State, FxBuildHasher>,
    values: Vec<Value>,
}

impl<State: Clone + Eq + Hash> Solution<State> {
    /// `None` if there are too many states for `budget`. Values spread back from the ends of the game,
    /// so positions may repeat: what no one can force a win from is a draw.
    pub fn new(game: &impl Game<State = State>, start: &State, budget: Budget) -> Option<Self> {
        let (mut states, mut meter) = (IndexSet::<_, FxBuildHasher>::default(), budget.start());
        let (mut values, mut open_moves, mut back) = (Vec::new(), Vec::new(), Vec::new());
        states.insert(start.clone());
        while let Some(state) = states.get_index(values.len()).cloned() {
            let outcome = game.outcome(&state);
            let nexts = if outcome.is_none() { game.nexts(&state) } else { Vec::new() };
            let moves = nexts.len();
            for next in nexts {
                back.push((states.insert_full(next).0 as u32, values.len() as u32));
            }
            values.push(outcome.map_or(Value::Draw, Value::of));
            open_moves.push(moves);
            let bytes = states.len() * (game.bytes(&state) + STATE_BYTES) + back.len() * MOVE_BYTES;
            (meter.spend(moves) && bytes < MAX_BYTES).then_some(())?;
        }
        back.sort_unstable();

        // The nearest ends come first, so a win is the quickest and a loss the slowest.
        let mut won =
            VecDeque::from_iter((0..values.len()).filter(|&at| values[at] != Value::Draw));
        while let Some(later) = won.pop_front() {
            let Value::Win(winner, turns) = values[later] else { continue };
            let from = &back[back.partition_point(|&(to, _)| (to as usize) < later)..];
            for &(_, earlier) in from.iter().take_while(|&&(to, _)| to as usize == later) {
                let earlier = earlier as usize;
                open_moves[earlier] -= 1;
                let is_settled =
                    open_moves[earlier] == 0 || game.to_move(&states[earlier]) == winner;
                if is_settled && values[earlier] == Value::Draw {
                    values[earlier] = Value::Win(winner, turns + 1);
                    won.push_back(earlier);
                }
            }
        }
        Some(Self { states, values })
    }

    /// How many states it has.
    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// `None` if play cannot reach `state`.
    pub fn value(&self, state: &State) -> Option<Value> {
        Some(self.values[self.states.get_index_of(state)?])
    }

    /// The states after the best moves; none if the game is over or play cannot reach `state`.
    pub fn best(&self, game: &impl Game<State = State>, state: &State) -> Vec<State> {
        if game.outcome(state).is_some() || !self.states.contains(state) {
            return Vec::new();
        }
        let mut all = game.nexts(state);
        let worth = |next: &State| self.value(next).map(|value| value.worth(game.to_move(state)));
        let most = all.iter().map(worth).max();
        all.retain(|next| Some(worth(next)) == most);
        all
    }
}
