//! Scheme's text as S-expressions. A string is a word that keeps its quotes.

use kibitz_files::Fault;

use crate::sexp::{self, Sexp};

/// The expressions of a file, each with the line on which it begins.
pub(super) fn parse(text: &str) -> Result<Vec<(Sexp, usize)>, Fault> {
    let mut tokens = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let mut rest = line.trim_ascii_start();
        while !rest.is_empty() && !rest.starts_with(';') {
            let unclosed = || Fault::new(number, "this string is not closed on its line");
            let (token, after) = rest.split_at(token_length(rest).ok_or_else(unclosed)?);
            tokens.push((token, number));
            rest = after.trim_ascii_start();
        }
    }
    sexp::expressions(tokens.into_iter())
}

fn token_length(text: &str) -> Option<usize> {
    if text.starts_with(['(', ')', '\'']) {
        return Some(1);
    }
    if !text.starts_with('"') {
        let ends = |c: char| c.is_ascii_whitespace() || "();\"".contains(c);
        return Some(text.find(ends).unwrap_or(text.len()));
    }
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (index, b'"') => return Some(index + 1),
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}

/// `text` as a string. It has no `;`, so that a tool which strips comments leaves it whole.
pub(super) fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c == ';' || c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}

/// What `word` says, if it is a string with the usual escapes.
pub(super) fn unquoted(word: &str) -> Option<String> {
    let (mut chars, mut text) = (word.strip_prefix('"')?.strip_suffix('"')?.chars(), String::new());
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
            continue;
        }
        text.push(match chars.next()? {
            'n' => '\n',
            't' => '\t',
            'u' => {
                let mut digits = (0..4).map(|_| chars.next()?.to_digit(16));
                char::from_u32(digits.try_fold(0, |code, digit| Some(16 * code + digit?))?)?
            }
            other @ ('"' | '\\') => other,
            _ => return None,
        });
    }
    Some(text)
}
