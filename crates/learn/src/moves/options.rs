//! Every move that some clause could allow in the watched positions, sorted into kinds.
//!
//! Two moves are of one kind when the same conditions hold of them. No clause can tell them
//! apart, so the search needs only to know how many of each kind a position offered.

use std::collections::BTreeMap;

use kibitz_rules::form::Rules;
use kibitz_rules::{BoardGame, Game, Position};

use super::language::Action;
use crate::examples::Examples;
use crate::{Bits, Error};

pub(super) struct Kind {
    pub action: usize,
    /// A bit for each of the action's conditions that holds.
    pub conditions: u64,
    /// Whether such a move was made.
    pub was_seen: bool,
    /// Whether a position that has no legal move offered one.
    pub is_illegal: bool,
    /// How many such moves each position offered.
    pub offered: Vec<u32>,
}

pub(super) struct Options {
    pub kinds: Vec<Kind>,
    /// How many moves were made from each position.
    turns: Vec<u32>,
}

impl Options {
    pub fn of(
        examples: &Examples,
        dead_ends: &[Position],
        actions: &[Action],
        blank: &Rules,
    ) -> Result<Self, Error> {
        let mut kinds = BTreeMap::new();
        for (index, action) in actions.iter().enumerate() {
            // The compiled rules say what a condition means, so the learner cannot disagree.
            let with = |conditions: &[usize]| {
                BoardGame::compile(&Rules {
                    moves: vec![action.clause(conditions)],
                    ..blank.clone()
                })
            };
            let general = with(&[])?;
            let narrowed = (0..action.conditions.len()).map(|condition| with(&[condition]));
            let narrowed = narrowed.collect::<Result<Vec<_>, _>>()?;

            let watched = examples.turns.iter().map(|(position, turns)| (position, Some(turns)));
            let positions = watched.chain(dead_ends.iter().map(|position| (position, None)));
            for (place, (position, turns)) in positions.enumerate() {
                let mut moves =
                    BTreeMap::from_iter(general.moves(position).into_iter().map(|m| (m, 0)));
                for (bit, game) in narrowed.iter().enumerate() {
                    for next in game.moves(position) {
                        *moves.entry(next).or_default() |= 1_u64 << bit;
                    }
                }
                for (next, conditions) in moves {
                    let kind = kinds.entry((index, conditions)).or_insert_with(|| Kind {
                        action: index,
                        conditions,
                        was_seen: false,
                        is_illegal: false,
                        offered: vec![0; examples.turns.len()],
                    });
                    kind.is_illegal |= turns.is_none();
                    if let Some(turns) = turns {
                        kind.was_seen |= turns.next.contains_key(&next);
                        kind.offered[place] += 1;
                    }
                }
            }
        }
        let turns = examples.turns.values().map(|turns| turns.count).collect();
        Ok(Self { kinds: kinds.into_values().collect(), turns })
    }

    /// The cost of saying which move was made at every turn, if the `allowed` kinds are legal.
    /// Those that were seen count as allowed, since any answer must allow them.
    pub fn cost_of_choices(&self, allowed: &[bool]) -> Bits {
        let mut choices = vec![0; self.turns.len()];
        for (kind, _) in self.kinds.iter().zip(allowed).filter(|(k, is)| **is || k.was_seen) {
            choices.iter_mut().zip(&kind.offered).for_each(|(sum, offered)| *sum += offered);
        }
        choices
            .iter()
            .zip(&self.turns)
            .map(|(&n, &turns)| Bits::from(turns) * Bits::from(n).log2())
            .sum()
    }
}
