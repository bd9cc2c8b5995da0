use std::sync::Arc;

use kibitz_files::Fault;
use kibitz_rules::Rules;
use kibitz_rules::language::{Idea, Library, Term};

use super::syntax::quoted;
use super::{CHAINS, DEFINITIONS, PREAMBLE, SCHEME, symbol};
use crate::programs::layout::{Layout, WIDTH};
use crate::programs::names::Names;
use crate::programs::print::{self, packed};

/// Guile takes the first such words in a comment, and an idea's comment must not be the first.
const CODING: &str = ";;; -*- coding: utf-8 -*-\n";

/// A whole program: the rules, the ideas that they use, and the operators that those use.
pub fn print(rules: &Rules) -> Result<String, Fault> {
    let names = Names::new(rules, &SCHEME)?;
    let rule = |term: &Term| list("rule", vec![layout(term, &names)]).text(0, 0);
    let paragraphs = [
        format!("{CODING}{PREAMBLE}"),
        start(rules),
        packed(print::setting(rules).iter().map(rule)),
        packed(rules.rules.iter().map(rule)),
    ];
    let mut text = Vec::from_iter(paragraphs.into_iter().filter(|p| !p.is_empty())).join("\n");
    text += &print::ideas(&names, &SCHEME, |idea| definition(idea, &names));
    Ok(text + &DEFINITIONS.text(rules))
}

fn start(rules: &Rules) -> String {
    let initial = rules.setting.initial;
    let rows = print::rows(&initial.board, "", String::from).join(")\n    (");
    format!("(define initial-board\n  '(({rows})))\n\n(define first-player '{})\n", initial.to_move)
}

fn definition(idea: &Arc<Idea>, names: &Names) -> String {
    let parameters =
        idea.parameters.iter().map(|(name, own)| Layout::word(format!("({name} {own})")));
    let head = list(names.of(idea), parameters.collect()).text(0, 0);
    let head = format!("(idea {} {head}", idea.body.type_of());
    // The library has the phrases of its own ideas.
    let phrases = if Library::standard().has(idea) { &[][..] } else { &idea.phrases };
    let body = layout(&idea.body, names);
    if phrases.is_empty() && head.len() + body.length() + 2 <= WIDTH {
        return format!("{head} {})", body.text(0, 0));
    }
    let phrases = phrases.iter().map(|own| format!("\n  ({} {})", own.form, quoted(&own.words)));
    format!("{head}\n  {}{})", body.text(2, 1), String::from_iter(phrases))
}

fn layout(term: &Term, names: &Names) -> Layout {
    let (name, args) = match term {
        Term::Number(number) => return Layout::word(number.to_string()),
        Term::Text(text) | Term::Kind(text) => return Layout::word(quoted(text)),
        Term::Parameter(name, _) => return Layout::word(&**name),
        Term::Idea(idea, args) => (names.of(idea), args.iter().collect()),
        Term::Operator(operator, _) => (SCHEME.word(*operator), operands(term)),
    };
    list(name, args.into_iter().map(|arg| layout(arg, names)).collect())
}

/// An operator's arguments. Those of `(a & b) & c` are all three.
fn operands(term: &Term) -> Vec<&Term> {
    match (term, term.args()) {
        (Term::Operator(own, _), [left @ Term::Operator(inner, _), right])
            if own == inner && CHAINS.contains(&SCHEME.word(*own)) =>
        {
            [operands(left), vec![right]].concat()
        }
        (_, args) => args.iter().collect(),
    }
}

/// `(name args...)`, or the name alone.
fn list(name: &str, args: Vec<Layout>) -> Layout {
    if args.is_empty() {
        return Layout::word(symbol(name));
    }
    Layout::group(format!("({} ", symbol(name)), args, "", ")")
}
