//! Rules as GDL, the language of general game playing, in its KIF syntax.
//!
//! Terms are compiled operator by operator. Cells, facts and numbers become [formulas](logic::Formula)
//! in the choices that a turn has made so far, and a move becomes the [scenes](scene::Scene) that it
//! leads to. A whole turn is one move of GDL, which is named by its choices.

mod boards;
mod cells;
mod comparisons;
mod compiler;
mod game;
mod joins;
mod logic;
mod moves;
mod numbers;
mod past;
mod paths;
mod program;
mod scene;
mod setting;
mod source;
mod symbols;
mod text;

use std::collections::BTreeSet;

use kibitz_files::{Fault, rules_text};
use kibitz_rules::Rules;
use kibitz_rules::language::{Operator, Term};

use self::compiler::{Compiler, Refusal};
use crate::sexp::{self, Sexp};

/// How often a `repeat` is written out: the first of these with which the file is small enough. A chain of
/// captures is no longer than the opponent has pieces, which is 20 in international draughts.
const ROUNDS: [usize; 3] = [32, 16, 8];
/// A round takes some kilobytes, so it is no use trying to write more of them.
const MAX_COPIES: usize = 300;

const NO_INPUT: &str =
    "; There is no `input`, since the turns that repeat a step are too many to list.";

/// `rules` as a whole game description. Its first lines state any bound that it puts on them.
pub fn print(rules: &Rules) -> Result<String, Fault> {
    let expanded = rules.expanded().map_err(|cause| Fault::new(None, cause))?;
    let nesting = expanded.iter().map(|(_, term)| nested_repeats(term)).max().unwrap_or(0);
    let refusal = |cause| Fault::new(None, format!("GDL cannot state these rules: {cause}"));
    let fitting = ROUNDS.into_iter().filter(|rounds| rounds.saturating_pow(nesting) <= MAX_COPIES);
    for rounds in fitting.take(if nesting == 0 { 1 } else { ROUNDS.len() }) {
        match description(rules, rounds) {
            Ok(text) => return Ok(text),
            Err(Refusal::TooLarge) => {}
            Err(Refusal::Other(cause)) => return Err(refusal(cause)),
        }
    }
    Err(refusal("the description would be over 1 MiB".into()))
}

fn nested_repeats(term: &Term) -> u32 {
    let within = term.args().iter().map(nested_repeats).max().unwrap_or(0);
    within + u32::from(matches!(term, Term::Operator(Operator::Repeat, _)))
}

fn description(rules: &Rules, rounds: usize) -> Result<String, Refusal> {
    let mut compiler = Compiler::new(rules, rounds);
    let has_input = compiler.game();
    if let Some(refusal) = compiler.refusal {
        return Err(refusal);
    }
    let mut notes = text::bounds(&compiler);
    notes.extend((!has_input).then(|| NO_INPUT.to_owned()));
    let mut paragraphs = Vec::from_iter((!notes.is_empty()).then(|| notes.join("\n")));
    paragraphs.extend(text::paragraphs(&compiler));
    paragraphs
        .push(";;; What all of the above was compiled from. No rule uses these facts.".into());
    paragraphs.push(Vec::from_iter(source::facts(rules).iter().map(Sexp::to_string)).join("\n"));
    let text = paragraphs.join("\n\n") + "\n";
    // With Windows's line ends and a byte order mark it must still load.
    let is_small = rules_text(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).is_ok();
    if is_small { Ok(text) } else { Err(Refusal::TooLarge) }
}

/// The rules in a file that is as [`print`] would write it, but for its layout, its comments, the case of
/// its letters and the order of its sentences. Any other needs a reasoner.
pub fn read(text: &str) -> Option<Rules> {
    let sentences = |text: &str| {
        let all = sexp::parse(&text.to_ascii_lowercase()).ok()?;
        Some(BTreeSet::from_iter(all.into_iter().map(|(sentence, _)| sentence)))
    };
    let theirs = sentences(text)?;
    let rules = source::rules(&theirs)?;
    (sentences(&print(&rules).ok()?)? == theirs).then_some(rules)
}
