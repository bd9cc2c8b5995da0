//! The sentences that define a game's own ideas.

use std::sync::Arc;

use kibitz_rules::Setting;
use kibitz_rules::language::{Idea, Term, Type};

use super::super::definition::{self, DEFINABLE, placeholder};
use super::super::grammar::phrase::{self, Part, WHOLE};
use super::super::grammar::{Grammar, with_parameters};
use super::super::names::{Names, is_free_name};
use super::super::terms::{digest, map, unfold};
use super::super::tokens::Tokens;
use super::super::words;
use super::Writer;
use super::wording::sayable;

#[derive(Default)]
pub struct Definitions {
    /// It has the phrases of the ideas that are defined.
    pub grammar: Grammar,
    pub sentences: Vec<String>,
    /// Each of the game's ideas, with what the text says in its place: a use of the idea that the
    /// reader makes of its definition, or else its body.
    said_as: Vec<(Arc<Idea>, Idea)>,
    defined: Vec<Arc<Idea>>,
}

impl Definitions {
    /// `ideas` come after those that they use.
    pub fn of(ideas: &[Arc<Idea>], setting: &Setting) -> Self {
        let mut all = Self::default();
        for idea in ideas {
            let mut parameters = Vec::new();
            for (_, own) in &idea.parameters {
                parameters.push((placeholder(*own, &parameters), *own));
            }
            let args = Vec::from_iter(
                parameters.iter().map(|(name, own)| Term::Parameter(name.clone(), *own)),
            );
            let body = all.rewrite(&unfold(idea, &args));
            let renamed = Idea { parameters, body, ..Idea::clone(idea) };
            let heads = heads(idea, &renamed, &all.grammar);
            let body = heads.iter().find_map(|head| all.define(head, &renamed, setting));
            all.said_as
                .push((idea.clone(), Idea { body: body.unwrap_or(renamed.body), ..renamed }));
        }
        all
    }

    /// `term` as the text says it.
    pub fn rewrite(&self, term: &Term) -> Term {
        let term = map(term, |arg| self.rewrite(arg));
        let Term::Idea(idea, args) = &term else { return term };
        match self.said_as.iter().find(|(own, _)| own == idea) {
            Some((_, said)) => unfold(said, args),
            None => term,
        }
    }

    /// Adds the sentence, if it is read back, and gives a use of the idea that it defines.
    fn define(&mut self, head: &str, idea: &Idea, setting: &Setting) -> Option<Term> {
        let names = Names { parameters: idea.parameters.clone(), ..Names::of(setting) };
        let body =
            Writer::new(&self.grammar, names.clone(), Some(setting)).words(&idea.body, WHOLE)?;
        let sentence = format!("{} means {body}.", words::capitalized(head));
        let tokens = Tokens::of(&sentence);
        let halves = definition::halves(&tokens, &self.grammar)?;
        let [read] = &definition::read(halves, &self.grammar, &names, &self.defined)[..] else {
            return None;
        };
        let wanted = names.plain(&sayable(&names.plain(&idea.body)));
        if digest(&read.body) != digest(&wanted) || read.body.type_of() != wanted.type_of() {
            return None;
        }
        self.grammar.add_idea(read).ok()?;
        self.sentences.push(sentence);
        self.defined.push(read.clone());
        Some(with_parameters(read))
    }
}

/// The words that could stand before "means", the best first.
fn heads(idea: &Idea, renamed: &Idea, grammar: &Grammar) -> Vec<String> {
    if !DEFINABLE.contains(&idea.body.type_of()) {
        return Vec::new();
    }
    let own =
        idea.phrases.iter().filter(|phrase| ["say", "region"].contains(&phrase.form.as_str()));
    let mut all = Vec::from_iter(own.filter_map(|phrase| own_head(&phrase.words, idea, renamed)));
    let name = idea.name.replace('_', " ");
    let is_new = |name: &str| name.split(' ').any(|word| is_free_name(word, grammar));
    let args = Vec::from_iter(renamed.parameters.iter().map(|(name, _)| &**name)).join(" and ");
    match (idea.body.type_of(), args.as_str()) {
        (Type::Cells | Type::Number, "") if is_new(&name) => all.push(format!("the {name}")),
        (Type::Cells | Type::Number, _) if is_new(&name) => {
            all.push(format!("the {name} of {args}"))
        }
        _ => {}
    }
    let is_taken = |name: &String| grammar.knows(words::Symbol::quotation(name));
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let name = [name.clone()]
        .into_iter()
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or(name.clone());
    all.push(match (idea.body.type_of(), args.as_str()) {
        (Type::Fact, "") => format!("\"{name}\" holds"),
        (Type::Fact, _) => format!("\"{name}\" holds of {args}"),
        (Type::Move, "") => format!("do \"{name}\""),
        (Type::Move, _) => format!("do \"{name}\" with {args}"),
        (_, "") => format!("the \"{name}\""),
        _ => format!("the \"{name}\" of {args}"),
    });
    all
}

fn own_head(words: &str, idea: &Idea, renamed: &Idea) -> Option<String> {
    let (mut all, mut slots) = (Vec::new(), Vec::new());
    for part in phrase::printed(&phrase::parts(words)) {
        match part {
            Part::Word(word, _) | Part::Irregular(word, _) => all.push(word.replace('_', " ")),
            Part::Quotation(text) => all.push(format!("\"{text}\"")),
            Part::Slot { name, .. } => {
                let index = idea.parameters.iter().position(|(own, _)| **own == *name)?;
                slots.push(index);
                all.push(renamed.parameters[index].0.to_string());
            }
            _ => {}
        }
    }
    slots.sort_unstable();
    slots.into_iter().eq(0..idea.parameters.len()).then(|| all.join(" "))
}
