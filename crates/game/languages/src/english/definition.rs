//! A game's own ideas, as in: The palace means the squares in your first three rows.
//! A word in capitals, such as SQUARES or NUMBER2, is a parameter, and says its type.

use std::sync::Arc;

use kibitz_rules::language::{Idea, Library, Operator, Phrase, Term, Type};

use super::chart::Chart;
use super::grammar::Grammar;
use super::grammar::phrase::WHOLE;
use super::names::{Names, is_free_name};
use super::tokens::{Class, Token};
use super::words::Symbol;

/// The word for a parameter of each type.
const PLACEHOLDERS: [&str; 10] =
    ["SQUARES", "DIRECTIONS", "PATH", "NUMBER", "FACT", "MOVE", "RULE", "SIDE", "KIND", "TEXT"];

/// The types that a definition can have. Of two that fit as well, the first counts.
pub(super) const DEFINABLE: [Type; 6] =
    [Type::Cells, Type::Ways, Type::Path, Type::Number, Type::Fact, Type::Move];

/// The word for the parameter that comes after `earlier`.
pub(super) fn placeholder(own: Type, earlier: &[(Arc<str>, Type)]) -> Arc<str> {
    match earlier.iter().filter(|(_, other)| *other == own).count() {
        0 => PLACEHOLDERS[own as usize].into(),
        count => format!("{}{}", PLACEHOLDERS[own as usize], count + 1).into(),
    }
}

fn parameter(token: &Token) -> Option<(Arc<str>, Type)> {
    let word = token.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let own = Type::ALL.into_iter().find(|&own| PLACEHOLDERS[own as usize] == word);
    own.filter(|_| token.class == Class::Word).map(|own| (token.text.as_str().into(), own))
}

/// The words before "means", and those after it, if the former have some word that is new.
pub(super) fn halves<'a>(tokens: &'a [Token], grammar: &Grammar) -> Option<[&'a [Token]; 2]> {
    let (head, body) = tokens.split_at(tokens.iter().position(|token| token.is("means"))?);
    let is_new = |token: &Token| match token.class {
        Class::Word => parameter(token).is_none() && is_free_name(&token.text, grammar),
        class => class == Class::Quotation,
    };
    let is_plain =
        |token: &Token| token.text.chars().all(|c| c.is_alphanumeric() || " _'".contains(c));
    (head.iter().any(is_new) && head.iter().all(is_plain)).then_some([head, &body[1..]])
}

/// Each idea that a definition can mean. `earlier` are those that the text has defined.
pub(super) fn read(
    [head, body]: [&[Token]; 2],
    grammar: &Grammar,
    names: &Names,
    earlier: &[Arc<Idea>],
) -> Vec<Arc<Idea>> {
    let mut parameters = Vec::from_iter(head.iter().filter_map(parameter));
    parameters.dedup();
    let names = Names { parameters: parameters.clone(), ..names.clone() };
    let mut chart = Chart::new(grammar, &names, body);
    let readings = DEFINABLE.into_iter().filter_map(|own| chart.whole(Symbol::form(own, WHOLE)));
    let (_, bodies) = readings.min_by_key(|(cost, _)| *cost).unwrap_or_default();
    let idea = |body: &Term| {
        let body = names.plain(&names.with_owners(body));
        let is_region = body.type_of() == Type::Cells && parameters.is_empty();
        let form = if is_region { "region" } else { "say" };
        let phrases = vec![Phrase { form: form.into(), words: phrase(head) }];
        let (name, parameters) = (name(head, earlier), parameters.clone());
        Arc::new(Idea { name, parameters, body, phrases, comment: String::new() })
    };
    bodies.iter().map(idea).collect()
}

fn phrase(head: &[Token]) -> String {
    let word = |(index, token): (usize, &Token)| match token.class {
        Class::Quotation => format!("\"{}\"", token.text),
        _ if parameter(token).is_some() => format!("{{{}:say}}", token.text),
        _ if index == 0 => token.text.to_lowercase(),
        _ => token.text.clone(),
    };
    Vec::from_iter(head.iter().enumerate().map(word)).join(" ")
}

/// A name for a rules file, which hides no other.
fn name(head: &[Token], earlier: &[Arc<Idea>]) -> String {
    let quoted = head.iter().find(|token| token.class == Class::Quotation);
    let is_kept = |token: &&Token| parameter(token).is_none() && !token.is_any(&["the", "a", "an"]);
    let words = quoted.map_or_else(|| head.iter().filter(is_kept).collect(), |only| vec![only]);
    let joined = Vec::from_iter(words.iter().map(|token| token.text.to_lowercase())).join("_");
    let mut name = joined.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
        name.insert_str(0, "idea_");
    }
    let is_free = |name: &String| {
        Operator::find(name).is_none()
            && Library::standard().idea(name).is_none()
            && earlier.iter().all(|idea| idea.name != *name)
    };
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or(name)
}
