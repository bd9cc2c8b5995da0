//! Makes an idea of each term that the rules use twice.

use std::sync::Arc;

use kibitz_rules::language::{Idea, Term, Type};

use crate::Bits;
use crate::grammar::{name_of, price, term};
use crate::moves::replaced;

/// A cheaper term is as short as its name.
const WORTH_A_NAME: Bits = 8.5;

pub(super) fn with_names(mut rules: Vec<Term>) -> Vec<Term> {
    for number in 1.. {
        let Some(body) = most_repeated(&rules) else { break };
        let colours = ["yours", "theirs"].map(|name| term(name, []));
        let has_parameter = body.parts().any(|part| matches!(part, Term::Parameter(..)));
        let parameters = Vec::from_iter(has_parameter.then(|| ("Pieces".into(), Type::Cells)));
        let (name, phrases, comment) = (format!("idea_{number}"), Vec::new(), String::new());
        let idea = Arc::new(Idea { name, parameters, body: body.clone(), phrases, comment });
        for colour in colours {
            let (old, args) =
                (body.with(&|_| Some(colour.clone())), has_parameter.then_some(colour));
            let new = Term::Idea(idea.clone(), args.into_iter().collect());
            rules = rules.iter().map(|rule| replaced(rule, &old, &new)).collect();
        }
    }
    rules
}

/// The term whose name would save most. Where it is used of each side's pieces, they are a parameter.
fn most_repeated(rules: &[Term]) -> Option<Term> {
    let parts = Vec::from_iter(rules.iter().flat_map(Term::parts).filter(|own| is_nameable(own)));
    let uses = |wanted: &Term| parts.iter().filter(|own| **own == wanted).count();
    let (yours, theirs) = (term("yours", []), term("theirs", []));
    let mut best = (0.0, None);
    for &part in &parts {
        let mirrored = replaced(part, &yours, &theirs);
        let others = if mirrored == *part || part.parts().any(|own| *own == theirs) {
            0
        } else {
            uses(&mirrored)
        };
        let saved = (uses(part) + others - 1) as Bits * price(part);
        if saved > best.0 {
            let open = || replaced(part, &yours, &Term::Parameter("Pieces".into(), Type::Cells));
            best = (saved, Some(if others > 0 { open() } else { part.clone() }));
        }
    }
    best.1
}

/// Comparisons and lists of choices read better as they are, and `onward` means nothing outside its place.
fn is_nameable(part: &Term) -> bool {
    matches!(part.type_of(), Type::Cells | Type::Fact)
        && part.depth() > 2
        && price(part) >= WORTH_A_NAME
        && !matches!(
            name_of(part),
            "at_least" | "at_most" | "and" | "intersection" | "in_line" | "line"
        )
        && part.parts().all(|own| name_of(own) != "onward")
}
