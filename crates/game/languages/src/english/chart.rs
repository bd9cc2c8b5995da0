//! A chart parser. From the last word to the first, it finds each phrase that begins there, and keeps
//! the cheapest ways to read it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use kibitz_rules::language::{MAX_DEPTH, Term};
use rustc_hash::FxHashMap;

use super::grammar::phrase::Step;
use super::grammar::{Grammar, Meaning, PHRASE_COST, Production, Standard};
use super::leaves::{Leaf, leaves};
use super::names::Names;
use super::terms::{Bindings, digest, substitute};
use super::tokens::Token;
use super::words::Symbol;

/// No sentence has more words.
pub(super) const MAX_WORDS: usize = 600;
/// The parser gives a sentence up after so many steps. Chess's longest takes some thousands.
const MAX_STEPS: usize = 2_000_000;
/// So many meanings are kept of each phrase. Two are enough to refuse it.
const MAX_MEANINGS: usize = 4;
/// A comma where the phrase has none outweighs two phrases, so commas decide how a list is grouped.
const STRAY_COMMA: u32 = 2 * PHRASE_COST + 2;
const MISSING_COMMA: u32 = 2;
const SKIPPED_FILLER: u32 = 3;
/// A parameter whose name begins so, and that a phrase has no slot for, is that of the phrase round it.
const SHARED: &str = "Same";

/// Some words, read as one symbol.
struct Span<'a> {
    symbol: Symbol,
    end: usize,
    cost: u32,
    /// All of the least cost. A word has none.
    readings: Vec<Reading<'a>>,
}

enum Reading<'a> {
    Leaf(Term),
    /// With the span for each parameter that was said.
    Phrase(&'a Meaning, Vec<(usize, usize)>),
}

pub(super) struct Chart<'a> {
    tokens: &'a [Token],
    names: &'a Names,
    spans: Vec<Span<'a>>,
    /// The spans that begin at each token.
    beginning: Vec<FxHashMap<Symbol, Vec<usize>>>,
    /// Of the spans that begin at the token in hand, those that no production has tried yet.
    agenda: BinaryHeap<Reverse<(usize, u32, usize)>>,
    start: usize,
    steps: usize,
    filler: Symbol,
    meanings: FxHashMap<usize, Vec<Term>>,
}

/// How far the match of a production has got.
#[derive(Clone, Copy)]
struct Progress {
    step: usize,
    place: usize,
    cost: u32,
    has_paused: bool,
}

impl<'a> Chart<'a> {
    pub fn new(grammar: &'a Grammar, names: &'a Names, tokens: &'a [Token]) -> Self {
        let (spans, agenda, meanings) = Default::default();
        let (beginning, filler) =
            (vec![FxHashMap::default(); tokens.len() + 1], Symbol::word("a_filler"));
        let mut chart =
            Self { tokens, names, spans, beginning, agenda, start: 0, steps: 0, filler, meanings };
        if tokens.len() <= MAX_WORDS {
            for (start, leaves) in leaves(grammar, names, tokens).into_iter().enumerate().rev() {
                chart.start = start;
                for Leaf { symbol, length, term } in leaves {
                    chart.add(symbol, start + length, 0, term.map(Reading::Leaf));
                }
                chart.grow(grammar);
            }
        }
        chart
    }

    /// The cost of reading all the tokens as `symbol`, and what they can then mean.
    pub fn whole(&mut self, symbol: Symbol) -> Option<(u32, Vec<Term>)> {
        let spans = self.beginning[0].get(&symbol).filter(|_| self.steps < MAX_STEPS)?;
        let span = *spans.iter().find(|&&span| self.spans[span].end == self.tokens.len())?;
        let meanings = self.meanings(span);
        (!meanings.is_empty()).then(|| (self.spans[span].cost, meanings))
    }

    /// What any run of the tokens can mean as `symbol`.
    pub fn anywhere(&mut self, symbol: Symbol) -> Vec<Term> {
        let spans = self.beginning.iter().filter_map(|spans| spans.get(&symbol)).flatten();
        Vec::from_iter(spans.copied()).into_iter().flat_map(|span| self.meanings(span)).collect()
    }

    /// Shorter and cheaper spans go first, so none is improved after it has been built on.
    fn grow(&mut self, grammar: &'a Grammar) {
        while let Some(Reverse((place, cost, span))) = self.agenda.pop() {
            if cost != self.spans[span].cost {
                continue;
            }
            for table in grammar.tables() {
                let starts = table.starts.get(&self.spans[span].symbol);
                for &(production, step, own_cost) in starts.into_iter().flatten() {
                    let production = &table.productions[production];
                    let mut said = Vec::new();
                    if let Step::Take(_, Some(parameter)) = production.steps[step] {
                        said.push((parameter, span));
                    }
                    let at = Progress {
                        step: step + 1,
                        place,
                        cost: cost + own_cost,
                        has_paused: false,
                    };
                    self.advance(production, at, &mut said);
                }
            }
        }
    }

    fn advance(
        &mut self,
        production: &'a Production,
        at: Progress,
        said: &mut Vec<(usize, usize)>,
    ) {
        self.steps += 1;
        let next = Progress { step: at.step + 1, ..at };
        let after_comma = self.tokens.get(at.place).is_some_and(|token| token.after_comma);
        match production.steps[at.step] {
            _ if self.steps >= MAX_STEPS => {}
            Step::Done => {
                let meaning = production.meaning.as_deref();
                let reading = meaning.map(|meaning| Reading::Phrase(meaning, said.clone()));
                self.add(production.symbol, at.place, at.cost, reading);
            }
            Step::Jump(step) => self.advance(production, Progress { step, ..at }, said),
            Step::Fork(step) => {
                self.advance(production, next, said);
                self.advance(production, Progress { step, ..at }, said);
            }
            Step::Reluctance => {
                self.advance(production, Progress { cost: at.cost + PHRASE_COST, ..next }, said);
            }
            Step::Break if !after_comma => {}
            Step::Pause | Step::Break => {
                let cost = at.cost + if after_comma { 0 } else { MISSING_COMMA };
                self.advance(production, Progress { cost, has_paused: true, ..next }, said);
            }
            Step::Take(symbol, parameter) => {
                let cost = at.cost + if after_comma && !at.has_paused { STRAY_COMMA } else { 0 };
                for (span, place, own) in self.found(at.place, symbol) {
                    let before = said.len();
                    said.extend(parameter.map(|parameter| (parameter, span)));
                    let next = Progress { place, cost: cost + own, has_paused: false, ..next };
                    self.advance(production, next, said);
                    said.truncate(before);
                }
                for (_, place, _) in self.found(at.place, self.filler) {
                    let next =
                        Progress { place, cost: cost + SKIPPED_FILLER, has_paused: true, ..at };
                    self.advance(production, next, said);
                }
            }
        }
    }

    /// Each span of `symbol` from `place`, with its end and cost.
    fn found(&self, place: usize, symbol: Symbol) -> Vec<(usize, usize, u32)> {
        let spans = self.beginning[place].get(&symbol).into_iter().flatten();
        spans.map(|&span| (span, self.spans[span].end, self.spans[span].cost)).collect()
    }

    fn add(&mut self, symbol: Symbol, end: usize, cost: u32, reading: Option<Reading<'a>>) {
        let spans = self.beginning[self.start].entry(symbol).or_default();
        let span = spans.iter().copied().find(|&span| self.spans[span].end == end);
        let span = span.unwrap_or_else(|| {
            spans.push(self.spans.len());
            self.spans.push(Span { symbol, end, cost: u32::MAX, readings: Vec::new() });
            self.spans.len() - 1
        });
        let own = &mut self.spans[span];
        if cost < own.cost {
            (own.cost, own.readings) = (cost, Vec::new());
            self.agenda.push(Reverse((end, cost, span)));
        }
        own.readings.extend(reading.filter(|_| cost == own.cost));
    }

    /// The different things that a span means.
    fn meanings(&mut self, span: usize) -> Vec<Term> {
        if let Some(known) = self.meanings.get(&span) {
            return known.clone();
        }
        let mut all = Vec::new();
        for reading in std::mem::take(&mut self.spans[span].readings) {
            match reading {
                Reading::Leaf(term) => all.push(term),
                Reading::Phrase(meaning, said) => all.extend(self.applied(meaning, &said)),
            }
        }
        all.dedup();
        all.retain(|term| term.depth() <= MAX_DEPTH);
        if all.len() > 1 {
            let mut seen = rustc_hash::FxHashSet::default();
            all.retain(|term| {
                seen.len() < MAX_MEANINGS
                    && seen.insert(digest(&self.names.plain(&self.names.with_owners(term))))
            });
        }
        self.meanings.insert(span, all.clone());
        all
    }

    fn applied(&mut self, meaning: &Meaning, said: &[(usize, usize)]) -> Vec<Term> {
        let mut all = vec![Bindings::new()];
        for (index, (name, _)) in meaning.parameters.iter().enumerate() {
            let values = match said.iter().find(|&&(parameter, _)| parameter == index) {
                Some(&(_, span)) => self.meanings(span),
                None if name.starts_with(SHARED) && !meaning.says(index) => continue,
                None => match Standard::get().unsaid(name) {
                    Some(usual) => vec![usual.clone()],
                    None => continue,
                },
            };
            let with = |old: &Bindings, value: &Term| {
                [&old[..], &[(name.clone(), value.clone())]].concat()
            };
            let pairs = all.iter().flat_map(|old| values.iter().map(move |value| with(old, value)));
            all = pairs.take(MAX_MEANINGS).collect();
        }
        all.iter()
            .map(|bindings| shared(substitute(&meaning.pattern, bindings), bindings))
            .collect()
    }
}

/// `term`, with the shared parameters that inner phrases left open.
fn shared(term: Term, bindings: &Bindings) -> Term {
    let shared =
        Vec::from_iter(bindings.iter().filter(|(name, _)| name.starts_with(SHARED)).cloned());
    if shared.is_empty() { term } else { substitute(&term, &shared) }
}
