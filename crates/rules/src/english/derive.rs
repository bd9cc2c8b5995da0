//! Runs the grammar from a clause to its words.

use std::collections::BTreeMap;

use super::grammar::PRODUCTIONS;
use crate::form::{Clause, Literal, Term, Type, Value};
use crate::{Size, prolog};

/// The first phrase for `symbol` that means exactly `clause`.
pub(super) fn words(clause: &Clause, symbol: &str, size: Size) -> Option<String> {
    // A board that is not square has no side, and no line has length 0.
    let side = if size.rows() == size.cols() { size.rows().into() } else { 0 };
    let start = Draft {
        size,
        unsaid: clause.literals().collect(),
        names: BTreeMap::from([("Side".to_owned(), Value::Number(side).into())]),
        words: String::new(),
    };
    start.phrase(symbol).into_iter().find(|draft| draft.unsaid.is_empty()).map(|draft| draft.words)
}

/// A sentence under way.
#[derive(Clone)]
struct Draft<'a> {
    size: Size,
    unsaid: Vec<&'a Literal>,
    /// What each variable of the grammar stands for in the clause.
    names: BTreeMap<String, Term>,
    words: String,
}

impl Draft<'_> {
    /// Every way to go on with a phrase for `symbol`.
    fn phrase(&self, symbol: &str) -> Vec<Self> {
        let mut all = Vec::new();
        for production in PRODUCTIONS.iter().filter(|production| production.symbol == symbol) {
            let meaning = prolog::literals(production.meaning, self.size)
                .expect("the grammar's meanings are in the typed form");
            let mut drafts = vec![self.clone()];
            for pattern in &meaning {
                drafts = drafts.iter().flat_map(|draft| draft.meaning(pattern)).collect();
            }
            for (i, part) in production.words.split(['{', '}']).enumerate() {
                let go_on = |draft: Self| match i % 2 {
                    0 => vec![draft.saying(part)],
                    _ if part.starts_with(char::is_lowercase) => draft.phrase(part),
                    _ => Vec::from_iter(draft.number(part)),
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
        let alike = |&i: &usize| self.unsaid[i].predicate == pattern.predicate;
        (0..self.unsaid.len()).filter(alike).filter_map(attempt).collect()
    }

    /// Lets `ours` stand for `theirs`. The words speak of any player and any square, and of
    /// different things by different names, so only a number may be a constant or be named twice.
    fn name(&mut self, ours: &Term, theirs: &Term, kind: Type) -> bool {
        let Term::Variable(name) = ours else { return ours == theirs };
        if let Some(named) = self.names.get(name) {
            return named == theirs;
        }
        let fits = match theirs {
            Term::Variable(_) => !self.names.values().any(|named| named == theirs),
            _ => kind == Type::Number,
        };
        self.names.insert(name.clone(), theirs.clone());
        fits
    }

    fn number(self, name: &str) -> Option<Self> {
        match *self.names.get(name.trim_start_matches('-'))? {
            Term::Constant(Value::Number(n)) if (n < 0) == name.starts_with('-') => {
                Some(self.saying(&n.abs().to_string()))
            }
            _ => None,
        }
    }

    fn saying(mut self, words: &str) -> Self {
        self.words.push_str(words);
        self
    }
}
