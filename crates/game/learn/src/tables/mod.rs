//! Many literals on many examples, as columns of bits, and the search for conjunctions of them.

mod literal;
mod search;

use std::sync::{Mutex, PoisonError};

use kibitz_rules::language::{Operator, Term, Type};
use kibitz_rules::{Probe, Query, Rules, Stage};
use rustc_hash::FxHashSet;

pub(crate) use self::literal::{Literal, Slot, all_of, opposite};
pub(crate) use self::search::{Conjunction, Search};
use crate::evidence::{At, Game, States};
use crate::grammar::term;
use crate::{Bits, parallel};

/// A number is compared with this many of the least values that it takes.
const MOST_THRESHOLDS: usize = 56;
/// The rows that one thread takes at a time. It is a whole number of words.
const BATCH: usize = 64 * 64;

/// One example.
#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub at: At,
    pub view: View,
}

#[derive(Debug, Clone)]
pub(crate) enum View {
    /// The position as the player to move sees it.
    Mover,
    /// The same for the other player.
    Other,
    /// The planes and the marks when a move has been made.
    Midway(Box<[u64]>),
}

/// What a bit of a column stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grain {
    Rows,
    /// Each row has a set of cells. A fact is all of them, or none.
    Cells,
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub literal: Literal,
    pub bits: Bits,
    pub words: Vec<u64>,
}

/// The cheapest columns come first. Of those that are the same or opposite in every row, only the first
/// is kept.
#[derive(Debug, Default)]
pub(crate) struct Table {
    pub columns: Vec<Column>,
}

/// What a batch of rows has for one term.
#[derive(Clone)]
enum Values {
    Words(Vec<u64>),
    Numbers(Vec<i32>),
}

impl Table {
    /// A number among `terms` gives a literal for each value that it may be at least. All `rows` are
    /// midway through a turn, or none is.
    pub fn new(
        rules: &Rules,
        terms: &[(Slot, Term)],
        games: &[Game],
        rows: &[Row],
        grain: Grain,
    ) -> Self {
        Self::knowing(&[], rules, terms, games, rows, grain)
    }

    /// The same, where the rules already have some literals, which are cheap to use again.
    pub fn knowing(
        known: &[&Literal],
        rules: &Rules,
        terms: &[(Slot, Term)],
        games: &[Game],
        rows: &[Row],
        grain: Grain,
    ) -> Self {
        let values = Vec::from_iter(terms.iter().map(|(slot, about)| slot.after_the_move(about)));
        let is_number = Vec::from_iter(values.iter().map(|value| value.type_of() == Type::Number));
        let mut queries = vec![Query { after: term("pass", []), values }];
        let stage = match rows.first().map(|row| &row.view) {
            None => return Self::default(),
            Some(View::Midway(_)) => Stage::Midway,
            Some(_) => {
                let values =
                    queries[0].values.iter().map(|own| Operator::Opponent.of([own.clone()]));
                queries.push(Query { after: term("pass", []), values: values.collect() });
                Stage::Start
            }
        };
        let Ok(probe) = Probe::new(rules, &queries, stage) else { return Self::default() };
        let (width, probe) = (probe.width(), Mutex::new(probe));
        let batches = parallel::map(&Vec::from_iter(rows.chunks(BATCH)), BATCH, |rows| {
            let own = probe.lock().unwrap_or_else(PoisonError::into_inner).clone();
            evaluate(own, &is_number, games, rows, grain)
        });
        let mut columns = Vec::new();
        for (index, (slot, about)) in terms.iter().enumerate() {
            let (mut words, mut numbers) = (Vec::new(), Vec::new());
            for batch in &batches {
                match &batch[index] {
                    Values::Words(own) => words.extend(own),
                    Values::Numbers(own) => numbers.extend(own),
                }
            }
            if !is_number[index] {
                columns.push(Column::new(*slot, about.clone(), words));
            }
            for (least, words) in thresholds(&numbers, grain, width) {
                let fact = Operator::AtLeast.of([about.clone(), least.into()]);
                columns.push(Column::new(*slot, fact, words));
            }
        }
        for column in
            columns.iter_mut().filter(|own| known.iter().any(|other| other.is_like(&own.literal)))
        {
            column.bits = Literal::AGAIN;
        }
        let used = match grain {
            Grain::Rows => mask(rows.len(), 0..rows.len()),
            Grain::Cells => cells_of(rules, width).repeat(rows.len()),
        };
        Self::of(columns, &used)
    }

    /// `used` has the bits that stand for something.
    pub fn of(mut columns: Vec<Column>, used: &[u64]) -> Self {
        columns.sort_by(|one, other| one.bits.total_cmp(&other.bits));
        let Some(first) = used.iter().position(|&word| word != 0) else { return Self::default() };
        let digest = |words: &[u64]| {
            let flip = (words[first] >> used[first].trailing_zeros() & 1).wrapping_neg();
            hash(words.iter().zip(used).map(|(word, used)| (word ^ flip) & used))
        };
        let mut known = FxHashSet::from_iter([digest(used)]);
        columns.retain(|column| known.insert(digest(&column.words)));
        Self { columns }
    }
}

impl Column {
    pub fn new(slot: Slot, term: Term, words: Vec<u64>) -> Self {
        let literal = Literal { slot, term, holds: true };
        Self { bits: literal.bits(), literal, words }
    }

    pub fn is_fact(&self) -> bool {
        self.literal.term.type_of() == Type::Fact
    }
}

fn evaluate(
    mut probe: Probe,
    is_number: &[bool],
    games: &[Game],
    rows: &[Row],
    grain: Grain,
) -> Vec<Values> {
    let empty = |&is_number: &bool| match is_number {
        true => Values::Numbers(Vec::with_capacity(rows.len())),
        false => Values::Words(Vec::new()),
    };
    let mut all = Vec::from_iter(is_number.iter().map(empty));
    let (mut states, mut answer, width) = (States::new(games), Vec::new(), probe.width());
    for (index, Row { at, view }) in rows.iter().enumerate() {
        let (query, midway): (_, &[u64]) = match view {
            View::Mover => (0, &[]),
            View::Other => (1, &[]),
            View::Midway(words) => (0, words),
        };
        answer.clear();
        let state = states.at(&mut probe, *at);
        probe.ask(query, state, midway, &mut answer);
        answer.resize((probe.planes() + all.len()) * width, 0);
        for (values, set) in all.iter_mut().zip(answer.chunks_exact(width).skip(probe.planes())) {
            match (values, grain) {
                (Values::Numbers(numbers), _) => numbers.push(set[0] as i32),
                (Values::Words(words), Grain::Cells) => words.extend(set),
                (Values::Words(words), Grain::Rows) => {
                    words.resize(index / 64 + 1, 0);
                    words[index / 64] |= u64::from(set.iter().any(|&own| own != 0)) << (index % 64);
                }
            }
        }
    }
    all
}

/// For each value but the least, the rows whose number is at least that.
fn thresholds(numbers: &[i32], grain: Grain, width: usize) -> Vec<(i32, Vec<u64>)> {
    let mut values = Vec::from_iter(FxHashSet::from_iter(numbers.iter().copied()));
    values.sort_unstable();
    values.truncate(MOST_THRESHOLDS + 1);
    let length =
        if grain == Grain::Rows { numbers.len().div_ceil(64) } else { numbers.len() * width };
    let mut all = Vec::from_iter(values.iter().map(|&value| (value, vec![0; length])));
    for (row, number) in numbers.iter().enumerate() {
        let words = &mut all[values.partition_point(|value| value <= number) - 1].1;
        match grain {
            Grain::Rows => words[row / 64] |= 1 << (row % 64),
            Grain::Cells => words[row * width..][..width].fill(!0),
        }
    }
    for place in (1..all.len()).rev() {
        let (lower, higher) = all.split_at_mut(place);
        lower[place - 1].1.iter_mut().zip(&higher[0].1).for_each(|(own, more)| *own |= more);
    }
    all.into_iter().skip(1).collect()
}

/// A set of so many bits, with these ones on.
pub(crate) fn mask(length: usize, ones: impl IntoIterator<Item = usize>) -> Vec<u64> {
    let mut words = vec![0; length.div_ceil(64)];
    ones.into_iter().for_each(|index| words[index / 64] |= 1 << (index % 64));
    words
}

pub(crate) fn has(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

pub(crate) fn count(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// Takes `others` out of `words`.
pub(crate) fn remove(words: &mut [u64], others: &[u64]) {
    words.iter_mut().zip(others).for_each(|(own, other)| *own &= !other);
}

pub(crate) fn count_both(one: &[u64], other: &[u64]) -> usize {
    one.iter().zip(other).map(|(one, other)| (one & other).count_ones() as usize).sum()
}

pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(1, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_add(0x2545_f491_4f6c_dd1d)
    })
}

/// The board's cells as a set.
fn cells_of(rules: &Rules, width: usize) -> Vec<u64> {
    let board = &rules.setting.initial.board;
    mask(64 * width, board.cells().map(|square| board.size().index(square)))
}
