//! What to say of a sentence that kibitz cannot read, or can read in two ways.

use std::cmp::Reverse;

use kibitz_files::Fault;
use kibitz_rules::language::Term;

use super::super::chart::MAX_WORDS;
use super::super::grammar::{Grammar, Standard, phrase};
use super::super::leaves::is_cell_name;
use super::super::names::{Names, is_listed};
use super::super::print::Writer;
use super::super::tokens::{Class, Token, Tokens, spelled};
use super::super::words::{self, Symbol};
use super::sentences::meanings;

/// A longer sentence is only compared with the examples.
const MAX_MENDED_WORDS: usize = 40;
/// So many words in a row may be left out to mend a sentence.
const MAX_DROPPED: usize = 4;

pub fn unread(tokens: &[Token]) -> Fault {
    Fault::new(tokens[0].line, format!("kibitz cannot read {}", shown(tokens)))
}

pub fn ambiguous(tokens: &[Token], meanings: &[Term], grammar: &Grammar, names: &Names) -> Fault {
    let writer = Writer::new(grammar, names.clone(), None);
    let wordings =
        Vec::from_iter(meanings.iter().map(|term| format!("\"{}\"", writer.draft(term))));
    let cause =
        format!("{} has more than one meaning: write {}", shown(tokens), wordings.join(" or "));
    Fault::new(tokens[0].line, cause)
}

pub fn nearest(tokens: &[Token], grammar: &Grammar, names: &Names) -> Fault {
    if tokens.len() > MAX_WORDS {
        return Fault::new(
            tokens[0].line,
            format!("the sentence is too long: the limit is {MAX_WORDS} words"),
        );
    }
    let is_unknown = |token: &&Token| !is_known(token, grammar, names);
    let unknown = Vec::from_iter(tokens.iter().filter(is_unknown));
    let words = Vec::from_iter(
        unknown
            .iter()
            .take(5)
            .map(|token| format!("\"{:.30}\"", token.text.escape_debug().to_string())),
    );
    let why = if words.is_empty() {
        String::new()
    } else {
        format!(", and does not know {}", words.join(" or "))
    };
    let wording = mended(tokens, grammar, names).unwrap_or_else(|| nearest_example(tokens).into());
    let cause = format!(
        "kibitz cannot read {}{why}; the nearest wording that it knows is \"{wording}\"",
        shown(tokens)
    );
    Fault::new(unknown.first().map_or(tokens[0].line, |token| token.line), cause)
}

fn shown(tokens: &[Token]) -> String {
    let text =
        spelled(&tokens[..tokens.len().min(MAX_MENDED_WORDS)]).replace(char::is_control, " ");
    let is_cut = tokens.len() > MAX_MENDED_WORDS || text.chars().count() > 300;
    format!("\"{text:.300}{}\"", if is_cut { " …" } else { "" })
}

fn is_known(token: &Token, grammar: &Grammar, names: &Names) -> bool {
    let text = token.text.as_str();
    token.class != Class::Word
        || grammar.knows(token.symbol)
        || names.kind(token).is_some()
        || names.side(token).is_some()
        || words::number(text).or(words::ordinal(text)).is_some()
        || is_cell_name(text)
}

/// The sentence with its spelling put right, or a few words left out, if it can then be read.
fn mended(tokens: &[Token], grammar: &Grammar, names: &Names) -> Option<String> {
    if tokens.len() > MAX_MENDED_WORDS {
        return None;
    }
    let respelled =
        Vec::from_iter(tokens.iter().map(|token| match is_known(token, grammar, names) {
            true => token.clone(),
            false => respelled(token, names),
        }));
    let mut tries = vec![respelled.clone()];
    for dropped in 1..=MAX_DROPPED.min(tokens.len() / 3) {
        for start in (0..=tokens.len() - dropped).rev() {
            // Without a word such as "not", the sentence would be far from what was meant.
            if !respelled[start..start + dropped]
                .iter()
                .any(|token| is_listed("weighty", token.symbol))
            {
                tries.push([&respelled[..start], &respelled[start + dropped..]].concat());
            }
        }
    }
    tries.retain(|tokens| tokens.iter().all(|token| is_known(token, grammar, names)));
    let writer = Writer::new(grammar, names.clone(), None);
    tries.iter().find_map(|attempt| {
        let [meaning] = &meanings(attempt, grammar, names)[..] else { return None };
        // With words left out, only kibitz's own wording is sure to be good English.
        let is_whole = attempt.len() == tokens.len();
        let text = if is_whole { spelled(attempt) } else { writer.words(meaning, "say")? };
        Some(words::capitalized(&text) + ".")
    })
}

fn respelled(token: &Token, names: &Names) -> Token {
    let (standard, word) = (Standard::get(), format!("{:.30}", token.text.to_lowercase()));
    let phrases = ["say", "read", "example"].into_iter().flat_map(|form| standard.phrases(form));
    let parts =
        phrases.chain(words::table("synonyms").map(|(_, others)| others)).flat_map(phrase::parts);
    let known = parts.filter_map(|part| match part {
        phrase::Part::Word(word, _) if word.chars().all(char::is_alphabetic) => Some(word),
        _ => None,
    });
    let known = names.kinds.iter().map(|kind| kind.name.as_str()).chain(known);
    let nearest = known
        .map(|known| (strsim::osa_distance(&word, known), known))
        .min_by_key(|(distance, _)| *distance);
    match nearest.filter(|&(distance, _)| distance <= 1 + word.len() / 8 && word.len() > 3) {
        Some((_, known)) => {
            Token { after_comma: token.after_comma, ..Token::new(Class::Word, known, token.line) }
        }
        None => token.clone(),
    }
}

/// The example that shares most with the sentence. A word counts for more if few examples have it.
fn nearest_example(tokens: &[Token]) -> &'static str {
    let symbols = |text| Vec::from_iter(Tokens::of(text).iter().map(|token| token.symbol));
    let examples =
        Vec::from_iter(Standard::get().phrases("example").map(|text| (text, symbols(text))));
    let weight =
        |word: &Symbol| 1000 / examples.iter().filter(|(_, own)| own.contains(word)).count().max(1);
    let score = |own: &[Symbol]| -> usize {
        own.iter()
            .filter(|word| tokens.iter().any(|token| token.symbol == **word))
            .map(weight)
            .sum()
    };
    let best = examples.iter().min_by_key(|(_, own)| (Reverse(score(own)), own.len()));
    best.map_or("", |(text, _)| text)
}
