//! English text as words. Case, commas, line breaks and plurals make no difference.

const QUOTES: [char; 8] = ['"', '“', '”', '„', '\'', '‘', '’', '`'];
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
/// A word, and others that do as well.
const ALIKE: [(&str, &[&str]); 12] = [
    ("a", &["an", "any", "some"]),
    ("every", &["each"]),
    ("when", &["if"]),
    ("row", &["rows"]),
    ("column", &["columns"]),
    ("step", &["steps"]),
    ("square", &["squares", "cell", "cells"]),
    ("piece", &["pieces"]),
    ("move", &["moves"]),
    ("forward", &["forwards"]),
    ("backward", &["backwards"]),
    ("toward", &["towards"]),
];

/// A word, a full stop, or what a pair of quotes holds.
#[derive(Debug, Clone)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// What it is compared by. That of a quotation is `"`.
    pub key: String,
    pub line: usize,
}

impl Token<'_> {
    pub fn is_quotation(&self) -> bool {
        self.key == "\""
    }
}

/// `#` begins a comment.
pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_gap = |c: char| c.is_whitespace() || [',', ':', '\u{200b}'].contains(&c);
    let mut all = Vec::new();
    for (whole, line) in text.lines().zip(1..) {
        for mut rest in whole.split('\r').filter_map(|part| part.split('#').next()) {
            while let Some(first) = {
                rest = rest.trim_start_matches(is_gap);
                rest.chars().next()
            } {
                let (text, key);
                if let Some(quoted) =
                    rest.strip_prefix(QUOTES).and_then(|rest| rest.split_once(QUOTES))
                {
                    ((text, rest), key) = (quoted, "\"".to_owned());
                } else {
                    let end = rest.find(|c| is_gap(c) || c == '.').unwrap_or(rest.len());
                    (text, rest) = rest.split_at(end.max(first.len_utf8()));
                    key = key_of(&text.to_lowercase());
                }
                all.push(Token { text, key, line });
            }
        }
    }
    all
}

fn key_of(word: &str) -> String {
    // A quotation mark alone must not pass for a quotation.
    let word = word.replace(QUOTES, "'");
    let alike = ALIKE.iter().find(|(_, others)| others.contains(&word.as_str()));
    let number = NUMBERS.split(' ').position(|name| name == word).map(|number| number.to_string());
    number.or(alike.map(|(usual, _)| (*usual).to_owned())).unwrap_or(word)
}
