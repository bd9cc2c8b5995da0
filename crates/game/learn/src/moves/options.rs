//! The turns that a hypothesis allows in a position, with the part that allows each.

use std::ops::Range;

use kibitz_rules::language::{Operator, Term, Type};
use kibitz_rules::{Packed, Probe, Query, Rules, Setting, Stage};

use super::hypothesis::{Hypothesis, Part, forbidden, sequence};
use crate::grammar::term;
use crate::tables::{count, hash};

/// Players choose a chain jump by jump, so each further one makes it less likely.
const ONWARD: [f32; 6] = [1.0, 0.4, 0.16, 0.064, 0.026, 0.01];
/// The places of these marks among the [`Stage::MARKS`].
const JUMPED: usize = 2;
const TAKEN: usize = 3;

/// One way to make a turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Way {
    /// That of the board after it.
    pub hash: u64,
    /// The index of its clause or resort among the hypothesis's parts.
    pub part: usize,
    pub captures: bool,
    /// How likely it is to be chosen, beside a move that is made in one step.
    likelihood: f32,
    start: usize,
}

/// A compiled hypothesis. The priorities are applied here and not compiled in, since each would make
/// the evaluator compile every clause again.
#[derive(Debug, Clone)]
pub(crate) struct Options {
    pub probe: Probe,
    /// Sorted by their hashes.
    pub ways: Vec<Way>,
    /// For each query, the index of its part. Those of the clauses come first.
    parts: Vec<usize>,
    clauses: usize,
    /// For each priority, whether it is a number and not a fact.
    is_number: Vec<bool>,
    words: Vec<u64>,
}

impl Options {
    /// `None` if the hypothesis is past the evaluator's limits.
    pub fn new(hypothesis: &Hypothesis, setting: &Setting) -> Option<Self> {
        let argument = |rule: &Term| Some(rule.expand().ok()?.args().first()?.clone());
        let mut values =
            Vec::from(Stage::MARKS.map(|mark| Operator::Marked.of([Term::text(mark)])));
        let (mut rest, mut queries, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for part in &hypothesis.parts {
            match part {
                Part::Afterwards(effect) => rest.push(effect.clone()),
                Part::Forbid(ban) => rest.push(term("require(!A)", [&forbidden(ban)])),
                Part::Priority(rule) => values.push(argument(rule)?),
                Part::May(_) | Part::Resort(_) => {}
            }
        }
        for (index, part) in hypothesis.parts.iter().enumerate() {
            let after = match part {
                Part::May(clause) => sequence(&[&[clause.term()], &rest[..]].concat()),
                Part::Resort(rule) => argument(rule)?,
                _ => continue,
            };
            parts.push(index);
            queries.push(Query { after, values: values.clone() });
        }
        let keys = values[Stage::MARKS.len()..].iter();
        let is_number = keys.map(|key| key.type_of() == Type::Number).collect();
        let is_circular =
            |query: &Query| query.after.expand().is_ok_and(|after| after.uses(Operator::AnyMove));
        let rules = match queries.iter().any(is_circular) {
            true => hypothesis.rules(setting),
            false => Rules { setting: setting.clone(), rules: Vec::new() },
        };
        let (probe, clauses) =
            (Probe::new(&rules, &queries, Stage::Start).ok()?, hypothesis.clauses().count());
        Some(Self { probe, ways: Vec::new(), parts, clauses, is_number, words: Vec::new() })
    }

    /// Finds the ways to make a turn from `state`.
    pub fn find(&mut self, state: &Packed) {
        self.words.clear();
        self.ways.clear();
        self.ask(0..self.clauses, state);
        for priority in 0..self.is_number.len() {
            let width = self.probe.width();
            let place = (self.probe.planes() + Stage::MARKS.len() + priority) * width;
            let key = |way: &Way| match &self.words[way.start + place..][..width] {
                set if self.is_number[priority] => set[0] as i32,
                set => set.iter().any(|&word| word != 0).into(),
            };
            let greatest = self.ways.iter().map(key).max();
            self.ways.retain(|way| Some(key(way)) == greatest);
        }
        for resort in self.clauses..self.parts.len() {
            if self.ways.is_empty() {
                self.ask(resort..resort + 1, state);
            }
        }
        self.ways.sort_unstable_by_key(|way| (way.hash, way.part));
    }

    fn ask(&mut self, queries: Range<usize>, state: &Packed) {
        let (planes, width) = (self.probe.planes(), self.probe.width());
        let stride = (planes + Stage::MARKS.len() + self.is_number.len()) * width;
        for query in queries {
            let (earlier, first) = (self.words.len(), self.ways.len());
            self.probe.ask(query, state, &[], &mut self.words);
            for start in (earlier..self.words.len()).step_by(stride) {
                let hash = hash(self.words[start..][..planes * width].iter().copied());
                let taken = &self.words[start + (planes + TAKEN) * width..][..width];
                let captures = taken.iter().any(|&word| word != 0);
                let jumped = &self.words[start + (planes + JUMPED) * width..][..width];
                let jumps =
                    if captures && count(jumped) > 0 { count(taken).min(ONWARD.len()) } else { 1 };
                let (part, likelihood) = (self.parts[query], ONWARD[jumps - 1]);
                self.ways.push(Way { hash, part, captures, likelihood, start });
            }
            // A player who may choose a victim first chooses the move, so its ways share one chance.
            let step = |way: &Way| &self.words[way.start + planes * width..][..JUMPED * width];
            let is_shared = |one: &Way, other: &Way| one.captures && step(one) == step(other);
            for shared in self.ways[first..].chunk_by_mut(is_shared) {
                let ways = shared.len() as f32;
                shared.iter_mut().for_each(|way| way.likelihood /= ways);
            }
        }
    }

    /// The ways to each distinct board. The first is by the earliest part, which is said to own the move.
    pub fn moves(&self) -> impl Iterator<Item = &[Way]> {
        self.ways.chunk_by(|one, other| one.hash == other.hash)
    }

    /// Each move's first way, with the chance that a player chooses it who likes captures so many times
    /// better than other moves.
    pub fn chances(&self, appetite: f64) -> impl Iterator<Item = (&Way, f64)> {
        let liking =
            move |way: &Way| f64::from(way.likelihood) * if way.captures { appetite } else { 1.0 };
        let all: f64 = self.moves().map(|ways| liking(&ways[0])).sum();
        self.moves().map(move |ways| (&ways[0], liking(&ways[0]) / all))
    }

    /// The ways that lead to `planes`.
    pub fn leading_to(&self, planes: &[u64]) -> &[Way] {
        let wanted = hash(planes.iter().copied());
        let start = self.ways.partition_point(|way| way.hash < wanted);
        &self.ways[start..self.ways.partition_point(|way| way.hash <= wanted)]
    }

    /// The planes and the marks after one of the ways.
    pub fn after(&self, way: &Way) -> &[u64] {
        &self.words[way.start..][..(self.probe.planes() + Stage::MARKS.len()) * self.probe.width()]
    }
}
