//! The transposition table of one frame.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use kibitz_board::{Position, Recordable};

use crate::Cost;
use crate::growth::Branch;

/// At most so many games are kept, and none that costs so much more than the best.
const BREADTH: usize = 96;
const WIDTH: Cost = 30.0;
/// A game that costs less than this more than another casts doubt on it.
pub(crate) const CLOSE: Cost = 2.0;

/// The branches of one frame: the best way to each position. What else the rules remember is left out,
/// or no two orders of the moves of chess would ever meet.
pub(crate) struct Pool<G: Recordable> {
    branches: Vec<Branch<G>>,
    places: HashMap<Position, usize>,
    pub best: Cost,
}

impl<G: Recordable> Default for Pool<G> {
    fn default() -> Self {
        Self { branches: Vec::new(), places: HashMap::new(), best: Cost::INFINITY }
    }
}

impl<G: Recordable> Pool<G> {
    /// Takes in `new`, and gives those of them that are worth extending.
    pub fn admit(&mut self, new: impl Iterator<Item = Branch<G>>) -> Vec<Branch<G>> {
        let mut admitted = Vec::new();
        for mut branch in new {
            self.best = self.best.min(branch.promise);
            match self.places.entry(branch.trail.position()) {
                Entry::Vacant(place) => {
                    admitted.push(*place.insert(self.branches.len()));
                    self.branches.push(branch);
                }
                Entry::Occupied(place) => {
                    let kept = &mut self.branches[*place.get()];
                    if branch.promise < kept.promise {
                        std::mem::swap(kept, &mut branch);
                        admitted.push(*place.get());
                    }
                    if branch.promise < kept.promise + CLOSE {
                        for number in kept.trail.not_in(&branch.trail) {
                            if !kept.trail.contested.contains(&number) {
                                Rc::make_mut(&mut kept.trail).contested.push(number);
                            }
                        }
                    }
                }
            }
        }
        admitted.sort_unstable();
        admitted.dedup();
        self.best_of(admitted)
    }

    /// No branch that promises worse than this is kept.
    pub fn limit(&self) -> Cost {
        self.best + WIDTH
    }

    /// The branches to go on with.
    pub fn survivors(&self) -> Vec<Branch<G>> {
        self.best_of(0..self.branches.len())
    }

    fn best_of(&self, places: impl IntoIterator<Item = usize>) -> Vec<Branch<G>> {
        let branches = places.into_iter().map(|place| &self.branches[place]);
        let mut near = Vec::from_iter(branches.filter(|branch| branch.promise <= self.limit()));
        near.sort_by(|a, b| a.promise.total_cmp(&b.promise));
        near.into_iter().take(BREADTH).cloned().collect()
    }
}
