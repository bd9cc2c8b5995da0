//! Prolog text as tokens.

use std::fmt;
use std::str::Chars;

use kibitz_files::Fault;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token {
    Atom(String),
    /// An atom and the `(` that touches it.
    Functor(String),
    Variable(String),
    Integer(i64),
    Text(String),
    Punctuation(char),
    FullStop,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Atom(name) | Self::Functor(name) | Self::Variable(name) => write!(f, "`{name}`"),
            Self::Integer(number) => write!(f, "`{number}`"),
            Self::Text(_) => f.write_str("a string"),
            Self::Punctuation(c) => write!(f, "`{c}`"),
            Self::FullStop => f.write_str("the full stop"),
        }
    }
}

/// Each token with its line.
pub(super) fn tokens(text: &str) -> Result<Vec<(Token, usize)>, Fault> {
    let (mut rest, mut line, mut tokens) = (text, 1, Vec::new());
    while !rest.is_empty() {
        let (token, length) =
            next(rest).map_err(|cause| Fault::untyped(line, format!("syntax error: {cause}")))?;
        tokens.extend(token.map(|token| (token, line)));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// The token at the start of `text`, if that is not space or a comment, and its length in bytes.
fn next(text: &str) -> Result<(Option<Token>, usize), String> {
    let span = |within: fn(char) -> bool| &text[..text.find(|c| !within(c)).unwrap_or(text.len())];
    let atom = |name: &str, length: usize| match text[length..].starts_with('(') {
        true => (Some(Token::Functor(name.to_owned())), length + 1),
        false => (Some(Token::Atom(name.to_owned())), length),
    };
    let word = span(|c| c.is_alphanumeric() || c == '_');
    Ok(match text.chars().next().unwrap_or(' ') {
        c if c.is_whitespace() => (None, span(char::is_whitespace).len()),
        '%' => (None, span(|c| c != '\n' && c != '\r').len()),
        '/' if text.starts_with("/*") => {
            (None, text[2..].find("*/").ok_or("this comment is never closed")? + 4)
        }
        '\'' => {
            let (name, _) = (text[1..].split_once('\''))
                .filter(|(name, _)| !name.contains('\n'))
                .ok_or("this quote is never closed")?;
            atom(name, name.len() + 2)
        }
        '"' => string(text).map(|(words, length)| (Some(Token::Text(words)), length))?,
        '0'..='9' => {
            let number = word.parse().map_err(|_| format!("`{word}` is not a whole number"))?;
            (Some(Token::Integer(number)), word.len())
        }
        c if c == '_' || c.is_uppercase() && !word.is_empty() => {
            (Some(Token::Variable(word.to_owned())), word.len())
        }
        c if c.is_alphabetic() => atom(word, word.len()),
        c @ ('(' | ')' | '[' | ']' | ',' | '|') => (Some(Token::Punctuation(c)), 1),
        '!' | ';' => atom(&text[..1], 1),
        _ => match span(|c| "+-*/\\^<>=~:.?@#&$".contains(c)) {
            "" => return Err(format!("unexpected {:?}", text.chars().next().unwrap_or(' '))),
            "." => (Some(Token::FullStop), 1),
            symbol => atom(symbol, symbol.len()),
        },
    })
}

/// What the string at the start of `text` says, and its length in bytes.
fn string(text: &str) -> Result<(String, usize), String> {
    let (mut chars, mut words) = (text[1..].chars(), String::new());
    loop {
        match chars.next() {
            Some('"') => return Ok((words, text.len() - chars.as_str().len())),
            Some('\\') => words.push(escaped(&mut chars).ok_or("this string has an odd escape")?),
            Some('\n') | None => return Err("this string is never closed".into()),
            Some(other) => words.push(other),
        }
    }
}

/// The character that is meant by what follows a backslash.
fn escaped(chars: &mut Chars) -> Option<char> {
    match chars.next()? {
        'n' => Some('\n'),
        't' => Some('\t'),
        'x' => {
            let (digits, rest) = chars.as_str().split_once('\\')?;
            *chars = rest.chars();
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        }
        other => "\\\"'".contains(other).then_some(other),
    }
}
