//! English that names a person's own predicates in quotes, and defines them in Prolog at its end.

use std::sync::Arc;

use kibitz_board::Size;
use kibitz_files::{Fault, rules_text};
use kibitz_rules::language::{Idea, Term};

use super::translate::bodies::parameters;
use super::translate::terms::{call, fill};
use super::{Helper, read_helpers};
use crate::english::{self, Reading};

/// The line between the English and the Prolog.
const HEADING: &str = "The names in quotes are defined in Prolog:";

/// Reads rules in English, with any helpers that follow them, or gives all of the English's faults.
pub fn read_english(text: &str) -> Result<Reading, Vec<Fault>> {
    let text = rules_text(text).map_err(|fault| vec![fault])?;
    let Some((words, definitions)) = text.split_once(HEADING) else {
        return english::read_with(text, &[]);
    };
    // Blank lines keep the numbers of the Prolog's lines.
    let definitions = "\n".repeat(words.matches('\n').count()) + definitions;
    let helpers_on = |size| {
        read_helpers(&definitions, size).map_err(|own| vec![Fault::new(own.line, own.cause)])
    };

    // What a helper means depends on the board's size, which only the English can tell.
    let side = Size::MAX_SIDE.into();
    let largest = helpers_on(Size::new(side, side).expect("the limit itself"))?;
    let names = Vec::from_iter(largest.iter().map(|helper| fact(helper, |_| call("yes", []))));
    let helpers = helpers_on(english::read_with(words, &names)?.rules.setting.size())?;

    let facts = Vec::from_iter(helpers.iter().map(|helper| fact(helper, |of| helper.holds(of))));
    let mut reading = english::read_with(words, &facts)?;
    for rule in &mut reading.rules.rules {
        *rule = written_out(rule, &facts);
    }
    Ok(reading)
}

/// An idea with the helper's name, and a parameter for each of its squares.
fn fact(helper: &Helper, body: impl Fn(&[Term]) -> Term) -> Arc<Idea> {
    let parameters = parameters(helper.squares);
    let squares = parameters.iter().map(|(name, own)| Term::Parameter(name.clone(), *own));
    let (body, (phrases, comment)) = (body(&Vec::from_iter(squares)), Default::default());
    Arc::new(Idea { name: helper.name.clone(), parameters, body, phrases, comment })
}

/// `term` without `facts`, whose names may be the library's too.
fn written_out(term: &Term, facts: &[Arc<Idea>]) -> Term {
    let Ok(term) = term.map(|arg| Ok::<_, std::convert::Infallible>(written_out(arg, facts)));
    match &term {
        Term::Idea(idea, args) if facts.contains(idea) => fill(&idea.body, &|name| {
            args.get(idea.parameters.iter().position(|(own, _)| **own == *name)?).cloned()
        }),
        _ => term,
    }
}
