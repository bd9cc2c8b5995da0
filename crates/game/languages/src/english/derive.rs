//! Runs the grammar from a clause to its words.

use std::collections::BTreeMap;

use kibitz_board::Size;
use kibitz_rules::form::{Clause, Literal, Predicate, Term, Type, Value};

use super::grammar;

/// The first phrase for `symbol` that means exactly `clause`.
pub(super) fn words(clause: &Clause, symbol: &str, size: Size) -> Option<String> {
    // A board that is not square has no side, and no clause has this number.
    let side = if size.rows() == size.cols() { size.rows().into() } else { i32::MIN };
    let mut names = BTreeMap::from([("Side".to_owned(), Value::Number(side).into())]);
    // The action leads to Next, and a sequel from there to Last. Without one they are the same.
    if symbol == "move" && !clause.body.iter().any(|literal| literal.predicate.is_sequel()) {
        names.extend(
            ["Next", "Last"]
                .map(String::from)
                .into_iter()
                .zip(clause.head.args.last().into_iter().cloned().cycle()),
        );
    }
    let (unsaid, spelt) = (clause.literals().collect(), vec!["Side"]);
    let start = Draft { unsaid, names, spelt, words: String::new() };
    start.phrase(symbol).into_iter().find(Draft::is_whole).map(|draft| draft.words)
}

/// A sentence under way.
#[derive(Clone)]
struct Draft<'a> {
    unsaid: Vec<&'a Literal>,
    /// What each variable of the grammar stands for in the clause.
    names: BTreeMap<String, Term>,
    /// Those whose constants the words have given.
    spelt: Vec<&'static str>,
    words: String,
}

impl Draft<'_> {
    fn is_whole(&self) -> bool {
        let is_told = |(name, term): (&String, &Term)| {
            matches!(term, Term::Variable(_)) || self.spelt.contains(&name.as_str())
        };
        self.unsaid.is_empty() && self.names.iter().all(is_told)
    }

    /// Every way to go on with a phrase for `symbol`.
    fn phrase(&self, symbol: &str) -> Vec<Self> {
        if symbol == "helper" {
            return Vec::from_iter(self.helper());
        }
        let mut all = Vec::new();
        for (production, meaning) in grammar::productions(symbol).filter(|(p, _)| !p.is_either) {
            let mut drafts = vec![self.clone()];
            for pattern in meaning {
                drafts = drafts.iter().flat_map(|draft| draft.meaning(pattern)).collect();
            }
            for (i, part) in production.words.split(['{', '}']).enumerate() {
                let go_on = |draft: Self| match i % 2 {
                    0 => vec![draft.saying(part)],
                    _ if part.starts_with(char::is_lowercase) => draft.phrase(part),
                    _ => Vec::from_iter(draft.constant(part)),
                };
                drafts = drafts.into_iter().flat_map(go_on).collect();
            }
            all.extend(drafts);
        }
        all
    }

    /// Every way for `pattern` to stand for a literal that is still unsaid.
    fn meaning(&self, pattern: &Literal) -> Vec<Self> {
        let attempt = |i: usize| {
            let mut draft = self.clone();
            let literal = draft.unsaid.remove(i);
            let mut args = pattern.args.iter().zip(&literal.args).zip(pattern.predicate.types());
            args.all(|((ours, theirs), &kind)| draft.name(ours, theirs, kind)).then_some(draft)
        };
        // Of equal literals only the first is tried, or every order of them would be.
        let alike = |&i: &usize| {
            let Literal { predicate, args, .. } = &self.unsaid[i];
            let is_equal = |other: &&Literal| (&other.predicate, &other.args) == (predicate, args);
            *predicate == pattern.predicate && !self.unsaid[..i].iter().any(is_equal)
        };
        (0..self.unsaid.len()).filter(alike).filter_map(attempt).collect()
    }

    /// Lets `ours` stand for `theirs`. The words speak of any player and any square, and of
    /// different things by different names, so only what they spell out may be a constant.
    fn name(&mut self, ours: &Term, theirs: &Term, kind: Type) -> bool {
        let Term::Variable(name) = ours else { return ours == theirs };
        if let Some(named) = self.names.get(name) {
            return named == theirs;
        }
        let fits = match theirs {
            Term::Variable(_) => !self.names.values().any(|named| named == theirs),
            _ => matches!(kind, Type::Number | Type::Count | Type::Direction | Type::Way),
        };
        self.names.insert(name.clone(), theirs.clone());
        fits
    }

    fn constant(mut self, name: &'static str) -> Option<Self> {
        self.spelt.push(name.trim_start_matches('-'));
        let Term::Constant(value) = *self.names.get(name.trim_start_matches('-'))? else {
            return None;
        };
        match value {
            Value::Number(n) if (n < 0) == name.starts_with('-') => {
                let is_readable = grammar::range(name.trim_start_matches('-')).contains(&n.abs());
                is_readable.then(|| self.saying(&n.abs().to_string()))
            }
            Value::Direction(direction) => Some(self.saying(grammar::direction(direction))),
            Value::Way(way) => Some(self.saying(grammar::way(way))),
            _ => None,
        }
    }

    /// Says the first helper that is still unsaid.
    fn helper(&self) -> Option<Self> {
        let mut draft = self.clone();
        let place = self.unsaid.iter().position(|l| matches!(l.predicate, Predicate::Helper(_)))?;
        let Literal { predicate, args, .. } = draft.unsaid.remove(place);
        let mut referents = Vec::new();
        for (arg, &kind) in args.iter().zip(predicate.types()) {
            if kind == Type::Player && !draft.name(&Term::variable("Player"), arg, kind) {
                return None;
            }
            referents.push(
                grammar::REFERENTS.iter().find(|(name, _)| draft.names.get(*name) == Some(arg))?.1,
            );
        }
        Some(draft.saying(&format!(
            "\"{}\" holds of {}",
            predicate.name(),
            referents.join(" and ")
        )))
    }

    fn saying(mut self, words: &str) -> Self {
        self.words.push_str(words);
        self
    }
}
