//! Takes out of a term what its wording left in, such as "and you are you".

use std::sync::LazyLock;

use kibitz_rules::language::{Idea, Operator, Term, Type};

use super::grammar::{Standard, call, name_of};
use super::terms::{inline, map, matches, replace, same_head, substitute};

/// The letters that stand for any term in `laws.txt`.
const VARIABLES: [(&str, Type); 9] = [
    ("C D E", Type::Cells),
    ("W", Type::Ways),
    ("P", Type::Path),
    ("I J", Type::Number),
    ("F G H", Type::Fact),
    ("M N", Type::Move),
    ("S", Type::Side),
    ("K", Type::Kind),
    ("T", Type::Text),
];

static LAWS: LazyLock<Vec<[Term; 2]>> = LazyLock::new(|| {
    let mut library = Standard::get().library.clone();
    for (names, own) in VARIABLES {
        for name in names.split(' ') {
            let (parameters, phrases, comment) = Default::default();
            let body = Term::Parameter(name.into(), own);
            library.define(Idea { name: name.into(), parameters, body, phrases, comment });
        }
    }
    let pattern = |text| {
        let term = library.term(text).expect("the tests read the laws");
        inline(&term, &|idea| idea.name.len() == 1)
    };
    let laws = include_str!("phrases/laws.txt").lines().filter_map(|line| line.split_once(" => "));
    laws.map(|(from, to)| [pattern(from), pattern(to)]).collect()
});

/// A term with the same meaning, to which no law applies.
pub(super) fn tidy(term: &Term) -> Term {
    let term = map(term, tidy);
    let by_law = || {
        let mut laws = LAWS.iter().filter(|[from, _]| same_head(from, &term));
        laws.find_map(|[from, to]| matches(from, &term).first().map(|found| substitute(to, found)))
    };
    worked_out(&term).or_else(by_law).map_or(term, |simpler| tidy(&simpler))
}

/// The laws that no pattern can state.
fn worked_out(term: &Term) -> Option<Term> {
    let truth = |holds| call(if holds { "yes" } else { "no" }, []);
    match (name_of(term), term.args()) {
        ("equal", [Term::Number(one), Term::Number(other)]) => Some(truth(one == other)),
        ("least", [Term::Number(one), Term::Number(other)]) => Some((*one.min(other)).into()),
        ("free", [cells]) if says_contents(cells) => Some(cells.clone()),
        ("free", [cells]) => {
            Some(Operator::Intersection.of([Operator::Empty.into(), cells.clone()]))
        }
        ("of_any_square", [mark, fact]) => {
            let marked = Operator::Marked.of([mark.clone()]);
            if !fact.parts().any(|part| part.expand().as_ref() == Ok(&marked)) {
                return Some(fact.clone());
            }
            let squares = [mark.clone(), Operator::Everywhere.into(), fact.clone()];
            Some(Operator::Some.of([Operator::Those.of(squares)]))
        }
        ("and", [side, fact]) if name_of(side) == "you_are" => {
            let known = knowing(side, fact);
            (known != *fact).then(|| Operator::And.of([side.clone(), known]))
        }
        _ => None,
    }
}

/// `fact`, where it is known which side you are.
fn knowing(you_are: &Term, fact: &Term) -> Term {
    let is_fixed = |term: &Term| matches!(name_of(&term.args()[0]), "x" | "o");
    replace(fact, &mut |part| match name_of(part) {
        "you_are" if is_fixed(part) && is_fixed(you_are) => {
            Some(call(if part == you_are { "yes" } else { "no" }, []))
        }
        // An idea may ask its arguments of the other side.
        _ if matches!(part, Term::Idea(..)) || name_of(part) == "opponent" => Some(part.clone()),
        _ => None,
    })
}

/// Whether the words for `cells` say what is on them, so that "empty" does not go without saying.
pub(super) fn says_contents(cells: &Term) -> bool {
    match name_of(cells) {
        "intersection" => cells.args().iter().any(says_contents),
        "union" => cells.args().iter().all(says_contents),
        "complement" => says_contents(&cells.args()[0]),
        name => matches!(
            name,
            "empty"
                | "occupied"
                | "yours"
                | "theirs"
                | "neutral"
                | "your"
                | "their"
                | "pieces"
                | "of_kind"
                | "empty_or_theirs"
        ),
    }
}
