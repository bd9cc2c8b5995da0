//! The past. Each thing that the rules ask of it is one more value in a state, which each turn updates.

use kibitz_board::Player;

use super::{Lowered, Lowerer, Scene, misplaced, operation};
use crate::graph::{Arithmetic, Id, Input, Node};
use crate::language::{Operator, Term};

/// The most things that one game's rules remember. Chess has 13.
const MAX_MEMORY: usize = 256;

#[derive(Debug, Clone)]
pub(crate) struct Remembered {
    /// `previously`, `always`, `total` or `streak`.
    pub operator: Operator,
    /// By the side to move, the value of its argument.
    of: [Id; 2],
    /// By the side to move, its next value. That of `previously` is taken before a turn, and the others after it.
    pub update: [Id; 2],
    /// It reads only memory of a lower rank, beside itself.
    pub rank: usize,
}

impl Lowerer<'_> {
    pub(super) fn remember(&mut self, term: &Term, scene: &Scene) -> Lowered<Id> {
        let key = (term.clone(), scene.you, scene.onward);
        if let Some(&known) = self.remembered.get(&key) {
            return Ok(known);
        }
        let (operator, [argument]) = operation(term)? else { return Err(misplaced(term)) };
        let mut value = |to_move| {
            self.value(
                argument,
                &Scene { you: scene.you, onward: scene.onward, ..Scene::new(to_move) },
            )
        };
        let of = [value(Player::X)?, value(Player::O)?];
        let same =
            self.memory.iter().position(|other| (other.operator, other.of) == (operator, of));
        let input = self.graph.add(Node::Input(Input::Memory(same.unwrap_or(self.memory.len()))));
        if let Some(same) = same {
            self.memory[same].rank = self.memory[same].rank.min(rank(argument));
        } else {
            if self.memory.len() == MAX_MEMORY {
                return Err(format!(
                    "the rules remember too much: the limit is {MAX_MEMORY} things"
                ));
            }
            let update = of.map(|value| self.updated(operator, input, value));
            self.memory.push(Remembered { operator, of, update, rank: rank(argument) });
        }
        self.remembered.insert(key, input);
        Ok(input)
    }

    fn updated(&mut self, operator: Operator, old: Id, value: Id) -> Id {
        let graph = &mut self.graph;
        match operator {
            Operator::Always => graph.and(old, value),
            Operator::Total => graph.arithmetic(Arithmetic::Plus, old, value),
            Operator::Streak => {
                let (zero, one) = (graph.number(0), graph.number(1));
                let longer = graph.arithmetic(Arithmetic::Plus, old, one);
                graph.select(value, longer, zero)
            }
            _ => value,
        }
    }
}

/// How deep the operators of the past nest in it.
fn rank(term: &Term) -> usize {
    use Operator::{Always, Previously, Streak, Total};
    let is_past = matches!(term, Term::Operator(Previously | Always | Total | Streak, _));
    usize::from(is_past) + term.args().iter().map(rank).max().unwrap_or(0)
}
