//! Finds the two sides of an equation without trying every pair: in the P-positions they have the same
//! values, so they meet in a hash table.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bank::{Bank, Node, Shown};
use crate::cases::fingerprint;

/// A new term is tried against so many of the shortest that agree with it in the P-positions.
const PARTNERS: usize = 6;
/// So many pairs are kept at a time: those with the fewest operands.
const KEPT: usize = 400;

pub(super) struct Pairing<Leaf> {
    /// The cases that are N-positions. The P-positions come before them.
    n_cases: Range<usize>,
    /// For the values in the P-positions, the first term that has them; and for each term, the next.
    firsts: FxHashMap<u64, u32>,
    nexts: FxHashMap<u32, u32>,
    /// Whether new terms are kept as partners for later ones.
    pub takes_partners: bool,
    other: Vec<i32>,
    /// Each with the index of its shorter side.
    found: Vec<(usize, Node<Leaf>)>,
}

impl<Leaf: Copy> Pairing<Leaf> {
    pub fn new(n_cases: Range<usize>, cases: usize) -> Self {
        let (firsts, nexts, found) = Default::default();
        Self { n_cases, firsts, nexts, takes_partners: true, other: vec![0; cases], found }
    }

    #[inline]
    pub fn meet(&mut self, bank: &Bank<Leaf>, &Shown { node, index, values, .. }: &Shown<Leaf>) {
        let key = fingerprint(&values[..self.n_cases.start]);
        let index = index.filter(|_| self.takes_partners).map(|index| index as u32);
        let Some(&(mut partner)) = self.firsts.get(&key) else {
            self.firsts.extend(index.map(|index| (key, index)));
            return;
        };
        for _ in 0..PARTNERS {
            bank.values(partner as usize, &mut self.other);
            if self.n_cases.clone().all(|case| values[case] != self.other[case]) {
                self.found.push((partner as usize, node));
                if self.found.len() == 2 * KEPT {
                    self.trim();
                }
            }
            let Some(&next) = self.nexts.get(&partner) else {
                return self.nexts.extend(index.map(|index| (partner, index)));
            };
            partner = next;
        }
    }

    fn trim(&mut self) {
        self.found.sort_by_key(|&(shorter, _)| shorter);
        self.found.truncate(KEPT);
    }

    /// The pairs found since the last call.
    pub fn take(&mut self) -> Vec<(usize, Node<Leaf>)> {
        self.trim();
        std::mem::take(&mut self.found)
    }
}
