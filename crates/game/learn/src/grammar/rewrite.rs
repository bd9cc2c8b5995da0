//! The changes of `rewrites.txt`, made to any part of a term.

use std::sync::{Arc, LazyLock};

use kibitz_rules::language::Term;

use super::{Breadth, Grammar, Known, heading, lines, name_of, pattern, variables};

/// A heading of `rewrites.txt`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rewrites {
    Wider,
    Narrower,
    Rival,
    Plainer,
}

struct Rewrite {
    under: Rewrites,
    from: Term,
    to: Term,
    /// The variables that are only on the right.
    free: Vec<&'static str>,
}

static REWRITES: LazyLock<Vec<Rewrite>> = LazyLock::new(|| {
    let (mut under, mut all) = (Rewrites::Wider, Vec::new());
    for line in lines(include_str!("rewrites.txt")) {
        if let Some((from, to)) = line.split_once(" => ") {
            let mut free = variables(to);
            free.retain(|name| !variables(from).contains(name));
            all.push(Rewrite { under, from: pattern(from), to: pattern(to), free });
        } else {
            under = match heading(line) {
                Some("narrower") => Rewrites::Narrower,
                Some("rival") => Rewrites::Rival,
                Some("plainer") => Rewrites::Plainer,
                _ => Rewrites::Wider,
            };
        }
    }
    all
});

impl Grammar<'_> {
    /// Each term that one rewrite makes of `term`.
    pub fn rewritten(&self, term: &Term, which: Rewrites) -> Vec<Term> {
        let mut all = Vec::new();
        for rewrite in REWRITES.iter().filter(|rewrite| rewrite.under == which) {
            if let Some(to) = rewrite.applied(term) {
                all.extend(self.fill(&to, &rewrite.free, Breadth::Wide, &mut Known::default()));
            }
        }
        // A repetition within another allows nothing new.
        let is_loop = matches!(name_of(term), "one_or_more" | "chain" | "repeat");
        for (place, arg) in term.args().iter().enumerate() {
            if is_loop && which == Rewrites::Wider {
                break;
            }
            for changed in self.rewritten(arg, which) {
                let mut places = 0..;
                all.push(term.mapped(|arg| {
                    if places.next() == Some(place) { changed.clone() } else { arg.clone() }
                }));
            }
        }
        all.retain(|other| other != term && self.permits(other));
        all
    }
}

/// The same term in plainer words.
pub(crate) fn plainer(term: &Term) -> Term {
    let term = term.mapped(plainer);
    let mut rewrites = REWRITES.iter().filter(|rewrite| rewrite.under == Rewrites::Plainer);
    rewrites.find_map(|rewrite| rewrite.applied(&term)).unwrap_or(term)
}

impl Rewrite {
    /// With its free variables still open.
    fn applied(&self, term: &Term) -> Option<Term> {
        let mut bound = Vec::new();
        matches(&self.from, term, &mut bound).then(|| {
            self.to.with(&|name| bound.iter().find(|own| *own.0 == *name).map(|own| own.1.clone()))
        })
    }
}

fn matches(pattern: &Term, term: &Term, bound: &mut Vec<(Arc<str>, Term)>) -> bool {
    match pattern {
        Term::Parameter(name, of) => {
            bound.push((name.clone(), term.clone()));
            *of == term.type_of()
        }
        Term::Idea(..) | Term::Operator(..) => {
            let mut pairs = pattern.args().iter().zip(term.args());
            name_of(pattern) == name_of(term)
                && pairs.all(|(one, other)| matches(one, other, bound))
        }
        _ => pattern == term,
    }
}
