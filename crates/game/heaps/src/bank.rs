//! Terms, built from shorter ones, and known by their values in some cases.
//!
//! Of the terms that have the same values only the first is kept, which is a shortest.

use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashSet;

use crate::cases::{apply, fingerprint};
use crate::formula::{Operator, Term};

/// Past so many terms, new ones are shown and then forgotten.
const MAX_TERMS: usize = 2_000_000;

/// A term whose parts are in the bank.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Node<Leaf> {
    Leaf(Leaf),
    Apply(Operator, u32, u32),
}

pub(crate) struct Bank<Leaf> {
    cases: usize,
    nodes: Vec<Node<Leaf>>,
    /// Where the terms of each size begin, from size 1.
    starts: Vec<usize>,
    /// Where each term's values are. Most terms are never part of another, and have none.
    places: Vec<Option<u32>>,
    values: Vec<i32>,
    known: FxHashSet<u64>,
}

impl<Leaf: Copy> Bank<Leaf> {
    pub fn new(cases: usize) -> Self {
        let (nodes, starts, places, values, known) = Default::default();
        Self { cases, nodes, starts, places, values, known }
    }

    /// The size of the terms that are being added.
    pub fn size(&self) -> usize {
        self.starts.len()
    }

    pub fn next_size(&mut self) {
        self.starts.push(self.nodes.len());
    }

    pub fn of_size(&self, size: usize) -> Range<usize> {
        self.starts[size - 1]..self.starts.get(size).copied().unwrap_or(self.nodes.len())
    }

    pub fn node(&self, index: usize) -> Node<Leaf> {
        self.nodes[index]
    }

    /// `None` if its values are known; else its index, if there is room.
    pub fn add(&mut self, node: Node<Leaf>, values: &[i32]) -> Option<Option<usize>> {
        let print = fingerprint(values);
        if self.nodes.len() == MAX_TERMS {
            return (!self.known.contains(&print)).then_some(None);
        }
        self.known.insert(print).then_some(())?;
        let place = matches!(node, Node::Leaf(_)).then(|| self.keep(values));
        self.nodes.push(node);
        self.places.push(place);
        Some(Some(self.nodes.len() - 1))
    }

    fn keep(&mut self, values: &[i32]) -> u32 {
        self.values.extend(values);
        (self.values.len() / self.cases - 1) as u32
    }

    fn kept(&self, place: u32) -> &[i32] {
        &self.values[place as usize * self.cases..][..self.cases]
    }

    pub fn values(&self, index: usize, values: &mut [i32]) {
        match (self.places[index], self.nodes[index]) {
            (None, Node::Apply(operator, left, right)) => {
                let [left, right] = [left, right]
                    .map(|part| self.kept(self.places[part as usize].unwrap_or_default()));
                apply(operator, left, right, values);
            }
            (place, _) => values.copy_from_slice(self.kept(place.unwrap_or_default())),
        }
    }

    /// Adds the terms of the present size that join two shorter ones, and shows each that is new, with
    /// how many have been tried since the last. Parts of like size come first, as they are fewest.
    pub fn combine(
        &mut self,
        mut show: impl FnMut(&Self, Shown<Leaf>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (size, mut tried) = (self.size(), 0);
        let [mut long, mut short, mut values] = [(); 3].map(|()| vec![0; self.cases]);
        for shorter in (1..=size / 2).rev() {
            for one in self.of_size(size - shorter) {
                self.recall(one, &mut long);
                for other in self.of_size(shorter).filter(|&other| other <= one) {
                    self.recall(other, &mut short);
                    let swapped =
                        Operator::ALL.into_iter().filter(|operator| operator.fold_name().is_none());
                    for (operator, swaps) in Operator::ALL
                        .into_iter()
                        .map(|o| (o, false))
                        .chain(swapped.map(|o| (o, true)))
                    {
                        let (mut left, mut right) = ((one, &long), (other, &short));
                        if swaps {
                            std::mem::swap(&mut left, &mut right);
                        }
                        tried += 1;
                        let node = Node::Apply(operator, left.0 as u32, right.0 as u32);
                        if apply(operator, left.1, right.1, &mut values)
                            && let Some(index) = self.add(node, &values)
                        {
                            show(
                                self,
                                Shown {
                                    node,
                                    index,
                                    values: &values,
                                    tried: std::mem::take(&mut tried),
                                },
                            )?;
                        }
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Gives a term's values, and keeps them, since it is about to be a part.
    fn recall(&mut self, index: usize, values: &mut [i32]) {
        self.values(index, values);
        if self.places[index].is_none() {
            self.places[index] = Some(self.keep(values));
        }
    }

    pub fn term(&self, node: Node<Leaf>, leaf: &impl Fn(Leaf) -> Term) -> Term {
        match node {
            Node::Leaf(own) => leaf(own),
            Node::Apply(operator, left, right) => {
                let mut sides =
                    [left, right].map(|part| self.term(self.nodes[part as usize], leaf));
                // People write a constant last.
                if operator.fold_name().is_some()
                    && (matches!(sides[0], Term::Constant(_))
                        || matches!(sides, [Term::Column(a), Term::Column(b)] if a > b))
                {
                    sides.reverse();
                }
                Term::Apply(operator, Box::new(sides))
            }
        }
    }
}

/// A new term.
pub(crate) struct Shown<'a, Leaf> {
    pub node: Node<Leaf>,
    pub index: Option<usize>,
    pub values: &'a [i32],
    pub tried: usize,
}
