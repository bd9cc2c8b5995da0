//! Runs the grammar from a clause to its words.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::grammar::{self, PRODUCTIONS};
use crate::form::{Clause, Literal, Predicate, Term, Type, Value};
use crate::{Size, prolog};

/// Each production's meaning. None names a square, so they serve a board of any size.
static MEANINGS: LazyLock<Vec<Vec<Literal>>> = LazyLock::new(|| {
    let meaning = |p: &grammar::Production| prolog::literals(p.meaning, Size::new(1, 1)?).ok();
    PRODUCTIONS
        .iter()
        .map(|p| meaning(p).expect("the grammar's meanings are in the typed form"))
        .collect()
});

/// The first phrase for `symbol` that means exactly `clause`.
pub(super) fn words(clause: &Clause, symbol: &str, size: Size) -> Option<String> {
    // A board that is not square has no side, and no line has length 0.
    let side = if size.rows() == size.cols() { size.rows().into() } else { 0 };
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
    let start = Draft { unsaid: clause.literals().collect(), names, words: String::new() };
    start.phrase(symbol).into_iter().find(|draft| draft.unsaid.is_empty()).map(|draft| draft.words)
}

/// A sentence under way.
#[derive(Clone)]
struct Draft<'a> {
    unsaid: Vec<&'a Literal>,
    /// What each variable of the grammar stands for in the clause.
    names: BTreeMap<String, Term>,
    words: String,
}

impl Draft<'_> {
    /// Every way to go on with a phrase for `symbol`.
    fn phrase(&self, symbol: &str) -> Vec<Self> {
        if symbol == "helper" {
            return Vec::from_iter(self.helper());
        }
        let mut all = Vec::new();
        for (production, meaning) in
            PRODUCTIONS.iter().zip(&*MEANINGS).filter(|(p, _)| p.symbol == symbol)
        {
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
        let alike = |&i: &usize| self.unsaid[i].predicate == pattern.predicate;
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

    fn constant(self, name: &str) -> Option<Self> {
        let Term::Constant(value) = *self.names.get(name.trim_start_matches('-'))? else {
            return None;
        };
        match value {
            Value::Number(n) if (n < 0) == name.starts_with('-') => {
                Some(self.saying(&n.abs().to_string()))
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
