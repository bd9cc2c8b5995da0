//! A game description as GDL sees it: states are sets of facts, and both roles move at once.

use std::collections::BTreeSet;

use kibitz_files::Fault;
use kibitz_languages::sexp::{self, Sexp};

use super::translate;
use crate::process::{Process, SWIPL};

pub(super) type State = BTreeSet<Sexp>;

#[derive(Debug)]
pub(super) struct Reasoner {
    process: Process,
    pub sentences: Vec<Sexp>,
    pub roles: [Sexp; 2],
    pub initial: State,
    /// The facts that the description says can be true, if it does.
    pub base: State,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Prospect {
    /// Each role's goal.
    Over([u32; 2]),
    /// How many moves each role has, and the next states.
    Open([usize; 2], Vec<State>),
}

impl Reasoner {
    pub fn new(text: &str) -> Result<Self, Fault> {
        let sentences = sexp::parse(&text.to_lowercase())?;
        let program = translate::program(&sentences)?;
        let server = concat!(include_str!("../answering.pl"), include_str!("server.pl"));
        let mut process = SWIPL.start(&[("server.pl", server), ("rules.pl", &program)])?;
        let start = only(&process.answer()?)?;
        let part = |index| start.items().get(index).map_or(&[][..], Sexp::items);
        let roles = part(0).to_vec().try_into().map_err(|roles: Vec<_>| {
            Fault::new(
                None,
                format!(
                    "kibitz plays games for two, and this has {} role{}",
                    roles.len(),
                    if roles.len() == 1 { "" } else { "s" }
                ),
            )
        })?;
        let [initial, base] = [1, 2].map(|index| part(index).iter().cloned().collect());
        let sentences = sentences.into_iter().map(|(sentence, _)| sentence).collect();
        Ok(Self { process, sentences, roles, initial, base })
    }

    pub fn prospect(&mut self, state: &State) -> Result<Prospect, Fault> {
        let facts = Vec::from_iter(state.iter().filter_map(|fact| translate::call("", fact)));
        let answer = only(&self.process.ask(&format!("[{}]", facts.join(",")))?)?;
        let numbers = |list: &Sexp| {
            Vec::from_iter(list.words().into_iter().filter_map(|word| word.parse::<u32>().ok()))
        };
        let cause = match answer.as_call() {
            Some(("over", [ours, theirs])) => {
                match [ours, theirs].map(|goals| numbers(goals).into_iter().max()) {
                    [Some(ours), Some(theirs)] => return Ok(Prospect::Over([ours, theirs])),
                    _ => "a role has no goal when the game is over",
                }
            }
            Some(("open", [counts, nexts @ ..])) => match numbers(counts)[..] {
                [ours, theirs] if ours > 1 && theirs > 1 => {
                    "both players choose at once, and kibitz plays games of turns"
                }
                [ours, theirs] => {
                    let nexts = nexts.iter().map(|next| next.items().iter().cloned().collect());
                    return Ok(Prospect::Open([ours as usize, theirs as usize], nexts.collect()));
                }
                _ => GARBLED,
            },
            _ => GARBLED,
        };
        Err(Fault::new(None, cause))
    }
}

const GARBLED: &str = "the reasoner's answer cannot be read";

fn only(answer: &str) -> Result<Sexp, Fault> {
    let first = sexp::parse(answer).ok().and_then(|all| all.into_iter().next());
    first.map(|(answer, _)| answer).ok_or_else(|| Fault::new(None, GARBLED))
}
