//! Tables for the graph.

use std::hash::Hash;
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::Id;

/// Gives each distinct value a number.
#[derive(Debug, Clone)]
pub(crate) struct Interner<T> {
    pub values: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub fn new() -> Self {
        Self { values: Vec::new(), numbers: FxHashMap::default() }
    }

    pub fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}

impl<T> Index<u32> for Interner<T> {
    type Output = T;

    fn index(&self, number: u32) -> &T {
        &self.values[number as usize]
    }
}

/// A value for each node, which is the default until it is changed.
#[derive(Default)]
pub(crate) struct NodeMap<T>(Vec<T>);

impl<T: Default> NodeMap<T> {
    pub fn at(&mut self, id: Id) -> &mut T {
        let index = id.0 as usize;
        if index >= self.0.len() {
            self.0.resize_with(index + 1, T::default);
        }
        &mut self.0[index]
    }
}
