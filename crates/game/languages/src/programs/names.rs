//! What a program calls each idea.

use std::collections::HashSet;
use std::sync::Arc;

use kibitz_files::Fault;
use kibitz_rules::Rules;
use kibitz_rules::language::{Idea, Operator};

use super::Dialect;

/// It is added to a name that is taken. No idea's own name has one.
const STAR: char = '*';

/// The ideas that some rules use, each after those that it uses, and each with a name of its own.
pub(crate) struct Names(Vec<(Arc<Idea>, String)>);

impl Names {
    pub fn new(rules: &Rules, dialect: &Dialect) -> Result<Self, Fault> {
        let mut taken = HashSet::<String>::from_iter(dialect.reserved.iter().map(|&w| w.into()));
        let mut all = Vec::new();
        // An idea that hides another comes after it, and is the one that keeps the name.
        for idea in rules.ideas().into_iter().rev() {
            check(&idea).map_err(|cause| Fault::new(None, cause))?;
            let mut name = idea.name.clone();
            while !taken.insert(name.clone()) {
                name.push(STAR);
            }
            all.push((idea, name));
        }
        all.reverse();
        Ok(Self(all))
    }

    pub fn ideas(&self) -> impl Iterator<Item = &Arc<Idea>> {
        self.0.iter().map(|(idea, _)| idea)
    }

    pub fn of<'a>(&'a self, idea: &'a Arc<Idea>) -> &'a str {
        self.0.iter().find(|(own, _)| own == idea).map_or(&idea.name, |(_, name)| name)
    }
}

/// The name of the idea that a program calls `name`.
pub(super) fn unstarred(name: &str) -> &str {
    name.trim_end_matches(STAR)
}

/// Fails unless its names are as a rules file has them, since a program has them as code.
pub(super) fn check(idea: &Idea) -> Result<(), String> {
    check_word(&idea.name, char::is_ascii_lowercase, "an idea")?;
    if Operator::find(&idea.name).is_some() {
        return Err(format!("{} is an operator's name", idea.name));
    }
    for (index, (name, _)) in idea.parameters.iter().enumerate() {
        check_word(name, char::is_ascii_uppercase, "a parameter")?;
        if idea.parameters[..index].iter().any(|(other, _)| other == name) {
            return Err(format!("two parameters are called {name}"));
        }
    }
    let mut forms = idea.phrases.iter().map(|phrase| &phrase.form);
    forms.try_for_each(|form| check_word(form, char::is_ascii_alphabetic, "a form of phrase"))
}

fn check_word(word: &str, may_begin: fn(&char) -> bool, what: &str) -> Result<(), String> {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_plain && word.starts_with(|c| may_begin(&c)) {
        return Ok(());
    }
    Err(format!("{what} cannot be called {:?}", format!("{word:.40}")))
}
