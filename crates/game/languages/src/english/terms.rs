//! Patterns: terms whose parameters stand for any term.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use kibitz_rules::language::{Idea, Operator, Term};

use super::grammar::is_draft;

/// What each parameter stands for.
pub(super) type Bindings = Vec<(Arc<str>, Term)>;

/// A longer list is cut only near its ends, to keep matching quick.
const MAX_CUTS: usize = 8;

/// `term` with `change` of each argument.
pub(super) fn map(term: &Term, mut change: impl FnMut(&Term) -> Term) -> Term {
    if term.args().is_empty() {
        return term.clone();
    }
    let Ok(changed) = term.map(|arg| Ok::<_, Infallible>(change(arg)));
    changed
}

/// `term`, with each outermost part for which `change` has something replaced by that.
pub(super) fn replace(term: &Term, change: &mut impl FnMut(&Term) -> Option<Term>) -> Term {
    change(term).unwrap_or_else(|| map(term, |arg| replace(arg, change)))
}

pub(super) fn bound<'a>(bindings: &'a Bindings, name: &str) -> Option<&'a Term> {
    bindings.iter().find(|(own, _)| **own == *name).map(|(_, term)| term)
}

pub(super) fn substitute(pattern: &Term, bindings: &Bindings) -> Term {
    replace(pattern, &mut |part| match part {
        Term::Parameter(name, _) => bound(bindings, name).cloned(),
        _ => None,
    })
}

/// The body of `idea`, for these arguments.
pub(super) fn unfold(idea: &Idea, args: &[Term]) -> Term {
    let names = idea.parameters.iter().map(|(name, _)| name.clone());
    substitute(&idea.body, &names.zip(args.iter().cloned()).collect())
}

/// `term`, with the ideas that are `chosen` written out.
pub(super) fn inline(term: &Term, chosen: &impl Fn(&Arc<Idea>) -> bool) -> Term {
    replace(term, &mut |part| match part {
        Term::Idea(idea, args) if chosen(idea) => Some(inline(&unfold(idea, args), chosen)),
        _ => None,
    })
}

fn is_commutative(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Intersection | Union | And | Or | EitherWay | EitherPath | Either)
}

fn is_associative(operator: Operator) -> bool {
    is_commutative(operator)
        || matches!(operator, Operator::Then | Operator::Compose | Operator::Rules)
}

/// Whether `pattern` could match `term`, by their outermost operators or ideas.
pub(super) fn same_head(pattern: &Term, term: &Term) -> bool {
    match (pattern, term) {
        (Term::Parameter(_, own), _) => *own == term.type_of(),
        (Term::Operator(one, _), Term::Operator(other, _)) => one == other,
        (Term::Idea(one, _), Term::Idea(other, _)) => one == other,
        _ => pattern == term,
    }
}

/// Each way in which `pattern` matches `term`, however its lists are bracketed.
pub(super) fn matches(pattern: &Term, term: &Term) -> Vec<Bindings> {
    extend(pattern, term, Vec::new())
}

fn extend(pattern: &Term, term: &Term, mut bindings: Bindings) -> Vec<Bindings> {
    match pattern {
        _ if !same_head(pattern, term) => Vec::new(),
        Term::Parameter(name, _) => match bound(&bindings, name) {
            Some(earlier) if earlier != term => Vec::new(),
            Some(_) => vec![bindings],
            None => {
                bindings.push((name.clone(), term.clone()));
                vec![bindings]
            }
        },
        Term::Operator(operator, patterns) if is_associative(*operator) => {
            let halves = halves(*operator, term);
            halves.iter().flat_map(|pair| extend_all(patterns, pair, bindings.clone())).collect()
        }
        _ => extend_all(pattern.args(), term.args(), bindings),
    }
}

fn extend_all(patterns: &[Term], terms: &[Term], bindings: Bindings) -> Vec<Bindings> {
    let mut all = vec![bindings];
    for (pattern, term) in patterns.iter().zip(terms) {
        all = all.into_iter().flat_map(|bindings| extend(pattern, term, bindings)).collect();
    }
    all
}

/// The ways to cut in two the list that `operator` joins.
fn halves(operator: Operator, term: &Term) -> Vec<[Term; 2]> {
    let list = term.split(operator);
    let joined = |part: &[&Term]| operator.join(part.iter().map(|&term| term.clone()));
    let is_tried = |cut: &usize| list.len() <= MAX_CUTS || *cut <= 2 || *cut + 1 == list.len();
    let cuts = (1..list.len()).rev().filter(is_tried);
    let mut all =
        Vec::from_iter(cuts.filter_map(|cut| Some([joined(&list[..cut])?, joined(&list[cut..])?])));
    if is_commutative(operator) && list.len() <= MAX_CUTS {
        all.extend(all.clone().into_iter().map(|[left, right]| [right, left]));
    }
    all
}

/// A number that two terms share if they come to the same operators, but for the order and the
/// bracketing of their lists.
pub(super) fn digest(term: &Term) -> u64 {
    fn tag_drafts(term: &Term) -> Term {
        replace(term, &mut |part| match part {
            Term::Idea(idea, args) if is_draft(idea) => {
                let tagged =
                    [Term::text(&idea.name)].into_iter().chain(args.iter().map(tag_drafts));
                Some(Operator::Notation.of(Vec::from_iter(tagged)))
            }
            _ => None,
        })
    }
    let tagged = tag_drafts(term);
    digest_expanded(&tagged.expand().unwrap_or(tagged))
}

fn digest_expanded(term: &Term) -> u64 {
    let mut hasher = DefaultHasher::new();
    match term {
        Term::Operator(operator, args) => {
            let parts = if is_associative(*operator) {
                term.split(*operator)
            } else {
                args.iter().collect()
            };
            let mut parts = Vec::from_iter(parts.into_iter().map(digest_expanded));
            if is_commutative(*operator) {
                parts.sort_unstable();
                parts.dedup();
                if let [only] = parts[..] {
                    return only;
                }
            }
            (operator, parts).hash(&mut hasher);
        }
        _ => term.hash(&mut hasher),
    }
    hasher.finish()
}
