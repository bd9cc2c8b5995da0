//! Reads one passage after another.

use std::sync::Arc;

use kibitz_files::Fault;
use kibitz_rules::language::{Idea, Term, Type};

use super::super::chart::Chart;
use super::super::definition;
use super::super::grammar::Grammar;
use super::super::grammar::phrase::WHOLE;
use super::super::leaves::topic;
use super::super::names::{Names, is_listed};
use super::super::tokens::{Class, Token};
use super::super::words::Symbol;
use super::layout::Passage;
use super::{Said, advice};

/// Where lines have no full stops, a sentence is looked for in up to so many.
const MAX_LINES: usize = 5;
const MAX_TITLE_WORDS: usize = 8;
const MAX_DEFINITIONS: usize = 500;
/// Advice takes many parses, so only the first faults have it.
const MAX_ADVISED: usize = 40;
/// A text with so many faults is no rules at all, and the rest of it is not read.
const MAX_REFUSED: usize = 200;

pub struct Reader {
    pub grammar: Grammar,
    pub names: Names,
    pub sentences: Vec<Said>,
    /// Kinds that are named in passing, as in "put one of your frogs".
    pub mentions: Vec<Term>,
    ideas: Vec<Arc<Idea>>,
    /// The sentences that have no meaning, or several.
    refused: Vec<(Vec<Token>, Vec<Term>)>,
    is_at_start: bool,
}

/// What the sentence can mean, each in its plain form.
pub fn meanings(tokens: &[Token], grammar: &Grammar, names: &Names) -> Vec<Term> {
    meanings_in(&mut Chart::new(grammar, names, tokens), names)
}

fn meanings_in(chart: &mut Chart, names: &Names) -> Vec<Term> {
    // A sentence in the paper's style keeps the one meaning that it has there.
    let found =
        ["formal", WHOLE].iter().find_map(|form| chart.whole(Symbol::form(Type::Rule, form)));
    let terms = found.unwrap_or_default().1;
    terms.iter().map(|term| names.plain(&names.with_owners(term))).collect()
}

impl Reader {
    pub fn new(grammar: Grammar, names: Names) -> Self {
        let (sentences, mentions, ideas, refused) = Default::default();
        Self { grammar, names, sentences, mentions, ideas, refused, is_at_start: true }
    }

    pub fn read(&mut self, passage: &Passage) {
        let Passage { tokens, breaks, lead, has_stop } = passage;
        let cuts = [&[0], &breaks[..], &[tokens.len()]].concat();
        let (mut from, last) = (0, cuts.len() - 1);
        while from < last && self.refused.len() < MAX_REFUSED {
            let lead = if from == 0 { &lead[..] } else { &[] };
            let mut ends = Vec::from_iter((from + 1..=last.min(from + MAX_LINES)).rev());
            if from < MAX_LINES && ends[0] != last {
                ends.insert(0, last);
            }
            let end = ends.into_iter().find(|&end| self.take(lead, &tokens[cuts[from]..cuts[end]]));
            let line = &tokens[cuts[from]..cuts[from + 1]];
            let stands_alone = from + 1 < last || !has_stop;
            from = match end {
                Some(end) => end,
                None if self.is_at_start && is_title(line, stands_alone) => from + 1,
                None => {
                    // A line that begins with a small letter goes on with the refused sentence.
                    let is_new =
                        |&end: &usize| !tokens[cuts[end]].text.starts_with(char::is_lowercase);
                    let end = (from + 1..last).find(is_new).unwrap_or(last);
                    let lead = if self.is_heading(lead) { &[] } else { lead };
                    self.refused
                        .push(([lead, &tokens[cuts[from]..cuts[end]]].concat(), Vec::new()));
                    end
                }
            };
            self.is_at_start = false;
        }
    }

    /// The sentences, unless any was refused.
    pub fn finish(self) -> Result<Vec<Said>, Vec<Fault>> {
        let mut faults = Vec::new();
        for (tokens, meanings) in &self.refused {
            faults.push(match &meanings[..] {
                [] if faults.len() >= MAX_ADVISED => advice::unread(tokens),
                [] => advice::nearest(tokens, &self.grammar, &self.names),
                _ => advice::ambiguous(tokens, meanings, &self.grammar, &self.names),
            });
        }
        if faults.is_empty() {
            return Ok(self.sentences);
        }
        faults.extend(super::start::plain_faults(&self.sentences));
        faults.sort_by_key(|fault| fault.line);
        Err(faults)
    }

    /// Whether `tokens` are a sentence, with the `lead` of their list if that is no heading.
    fn take(&mut self, lead: &[Token], tokens: &[Token]) -> bool {
        if lead.is_empty() {
            return self.take_words(tokens);
        }
        let mut item = Vec::from_iter(tokens.iter().skip_while(|token| token.is("or")).cloned());
        item.pop_if(|last| last.is("or"));
        let line = tokens[0].line;
        let lead = Vec::from_iter(lead.iter().map(|token| Token { line, ..token.clone() }));
        self.take_words(&[&lead[..], &item].concat())
            || self.is_heading(&lead) && self.take_words(tokens)
    }

    fn take_words(&mut self, tokens: &[Token]) -> bool {
        self.take_definition(tokens)
            || self.take_sentence(tokens)
            || self.is_heading(tokens)
            || without_brackets(tokens).is_some_and(|tokens| self.take_sentence(&tokens))
    }

    fn take_sentence(&mut self, tokens: &[Token]) -> bool {
        let mut chart = Chart::new(&self.grammar, &self.names, tokens);
        self.mentions.extend(chart.anywhere(Symbol::form(Type::Kind, "mention")));
        let mut meanings = meanings_in(&mut chart, &self.names);
        match meanings.len() {
            0 => return false,
            1 => self.sentences.push(Said { term: meanings.remove(0), line: tokens[0].line }),
            _ => self.refused.push((tokens.to_vec(), meanings)),
        }
        self.names.topic = topic(&self.names, tokens);
        true
    }

    fn take_definition(&mut self, tokens: &[Token]) -> bool {
        let Some(halves) = definition::halves(tokens, &self.grammar) else { return false };
        let ideas = definition::read(halves, &self.grammar, &self.names, &self.ideas);
        match &ideas[..] {
            [] => return false,
            [idea] => {
                let is_small = self.ideas.len() < MAX_DEFINITIONS && idea.body.expand().is_ok();
                if !is_small || self.grammar.add_idea(idea).is_err() {
                    return false;
                }
                self.ideas.push(idea.clone());
            }
            _ => {
                let bodies = ideas.iter().map(|idea| idea.body.clone());
                self.refused.push((tokens.to_vec(), bodies.collect()));
            }
        }
        true
    }

    fn is_heading(&self, tokens: &[Token]) -> bool {
        let mut chart = Chart::new(&self.grammar, &self.names, tokens);
        chart.whole(Symbol::form(Type::Rule, "heading")).is_some()
    }
}

/// A title is short. It has capitals; or no full stop, and none of the words that rules have.
fn is_title(line: &[Token], stands_alone: bool) -> bool {
    let is_free =
        |token: &Token| token.class != Class::Diagram && !is_listed("no title", token.symbol);
    let is_long = |token: &&Token| token.text.len() > 3 && token.class == Class::Word;
    let long = Vec::from_iter(line.iter().filter(is_long));
    let is_capital =
        |token: &Token| token.text.len() > 1 && token.text.starts_with(char::is_uppercase);
    let has_capitals =
        line[1..].iter().any(is_capital) && !long.is_empty() && long.into_iter().all(is_capital);
    line.len() <= MAX_TITLE_WORDS && (has_capitals || stands_alone && line.iter().all(is_free))
}

/// Brackets that group nothing are an aside, as if between commas.
fn without_brackets(tokens: &[Token]) -> Option<Vec<Token>> {
    let (mut kept, mut after_bracket) = (Vec::new(), false);
    for token in tokens {
        let is_bracket = token.is_any(&["(", ")"]);
        if !is_bracket {
            kept.push(Token { after_comma: token.after_comma || after_bracket, ..token.clone() });
        }
        after_bracket = is_bracket;
    }
    (!kept.is_empty() && kept.len() < tokens.len()).then_some(kept)
}
