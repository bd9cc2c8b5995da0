//! From a text to rules.

mod advice;
mod blanks;
mod cast;
mod layout;
mod letters;
mod play;
mod sentences;
mod start;

use std::sync::Arc;

use kibitz_files::{Fault, rules_text};
use kibitz_rules::Rules;
use kibitz_rules::language::{Idea, Operator, Phrase, Statement, Term};

pub(super) use self::play::keeps_order;
use self::sentences::Reader;
pub(super) use self::sentences::meanings;
pub(super) use self::start::{likely_facing, uses_facing};
use super::grammar::{Grammar, with_parameters};
use super::names::Names;

/// No text has more words.
const MAX_WORDS: usize = 30_000;
/// A sentence may use a name that a later one brings in, so the text is read until its names settle.
const MAX_ROUNDS: usize = 5;

/// A text's rules, and where they stood.
#[derive(Debug, Clone)]
pub struct Reading {
    /// What the text says.
    pub rules: Rules,
    /// The line of each of [`Rules::rules`].
    pub lines: Vec<usize>,
}

/// Reads rules in English, or gives all the faults of the text. Rules that do not say otherwise have a
/// 3×3 board that starts empty, on which x moves first.
pub fn read(text: &str) -> Result<Rules, Vec<Fault>> {
    read_with(text, &[]).map(|reading| reading.rules)
}

/// As [`read`], for a text that may use `ideas` too: by their phrases, or as in `"safe" holds of that
/// player and the board and the square moved to`, where each square is an argument.
pub fn read_with(text: &str, ideas: &[Arc<Idea>]) -> Result<Reading, Vec<Fault>> {
    let passages = layout::passages(rules_text(text).map_err(|fault| vec![fault])?);
    if passages.iter().map(|passage| passage.lead.len() + passage.tokens.len()).sum::<usize>()
        > MAX_WORDS
    {
        let cause = format!("the text is too long: the limit is {MAX_WORDS} words");
        return Err(vec![Fault::new(None, cause)]);
    }
    let mut names = Names::default();
    for round in 1.. {
        let mut reader = Reader::new(grammar_with(ideas)?, names.clone());
        passages.iter().for_each(|passage| reader.read(passage));
        let found = cast::names(&reader, &passages);
        if found == names || round == MAX_ROUNDS {
            return assemble(reader.finish()?, &names);
        }
        names = found;
    }
    unreachable!("the last round returns")
}

fn grammar_with(ideas: &[Arc<Idea>]) -> Result<Grammar, Vec<Fault>> {
    const OTHERS: &str = "[and] [that player|the board]";
    let mut grammar = Grammar::default();
    for idea in ideas {
        let skipped = format!("[{OTHERS}] ").repeat(3);
        let squares =
            idea.parameters.iter().map(|(name, _)| format!("[and] {{{name}:referent}} {skipped}"));
        let words = format!("\"{}\" [holds of] {skipped}{}", idea.name, String::from_iter(squares));
        let phrases = vec![Phrase { form: "read_helper".into(), words }];
        let by_name = Idea { body: with_parameters(idea), phrases, ..Idea::clone(idea) };
        let added = grammar.add_idea(idea).and_then(|()| grammar.add_idiom(&by_name));
        added.map_err(|cause| vec![Fault::new(None, cause)])?;
    }
    Ok(grammar)
}

/// One thing that a sentence says.
#[derive(Debug, Clone)]
struct Said {
    term: Term,
    line: usize,
}

impl Said {
    fn with(&self, term: Term) -> Self {
        Self { term, line: self.line }
    }

    fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::new(self.line, cause)
    }

    fn statement(&self) -> Statement {
        Statement { term: self.term.clone(), line: Some(self.line) }
    }

    /// Each rule of a sentence that has several.
    fn parts(&self) -> Vec<Self> {
        self.term.split(Operator::Rules).into_iter().map(|part| self.with(part.clone())).collect()
    }
}

fn assemble(sentences: Vec<Said>, names: &Names) -> Result<Reading, Vec<Fault>> {
    let (of_setting, of_play): (Vec<Said>, Vec<Said>) =
        sentences.iter().flat_map(Said::parts).partition(|said| start::is_of_start(&said.term));
    let setting = start::setting(&of_setting, &of_play, names)?;
    let mut faults = Vec::new();
    let play = play::rules(&of_play, &of_setting, &setting, &mut faults);
    for said in &play {
        let alone = Rules { setting: setting.clone(), rules: vec![said.term.clone()] };
        faults.extend(alone.expanded().err().map(|cause| said.fault(cause)));
        faults.extend(setting.check(&said.term).err().map(|cause| said.fault(cause)));
    }
    if !faults.is_empty() {
        faults.sort_by_key(|fault| fault.line);
        faults.dedup();
        return Err(faults);
    }
    let (rules, lines) = play.into_iter().map(|said| (said.term, said.line)).unzip();
    Ok(Reading { rules: Rules { setting, rules }, lines })
}
