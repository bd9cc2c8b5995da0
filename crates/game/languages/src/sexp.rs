//! S-expressions, as Scheme and GDL are written.

use std::fmt;

use kibitz_files::{Fault, rules_text};

/// How deep lists may nest. Real rules have about ten levels.
const MAX_DEPTH: usize = 200;

/// A word, or a list. `'a` is `(quote a)`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sexp {
    /// A symbol or a number.
    Word(String),
    /// What a pair of brackets holds.
    List(Vec<Sexp>),
}

impl Sexp {
    /// The word that `text` displays as.
    pub fn word(text: impl ToString) -> Self {
        Self::Word(text.to_string())
    }

    /// `(name args...)`.
    pub fn call(name: &str, args: impl IntoIterator<Item = Self>) -> Self {
        Self::List([Self::word(name)].into_iter().chain(args).collect())
    }

    /// Its text, if it is a word.
    pub fn as_word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    /// Its items; a word has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The word that it begins with, and the rest. A word alone has no rest.
    pub fn as_call(&self) -> Option<(&str, &[Self])> {
        match self {
            Self::Word(word) => Some((word, &[])),
            Self::List(items) => Some((items.first()?.as_word()?, &items[1..])),
        }
    }

    /// Every word in it, in order.
    pub fn words(&self) -> Vec<&str> {
        match self {
            Self::Word(word) => vec![word],
            Self::List(items) => items.iter().flat_map(Self::words).collect(),
        }
    }
}

impl fmt::Display for Sexp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.as_call()) {
            (Self::Word(word), _) => f.write_str(word),
            (_, Some(("quote", [quoted]))) => write!(f, "'{quoted}"),
            (Self::List(items), _) => {
                write!(f, "({})", Vec::from_iter(items.iter().map(Self::to_string)).join(" "))
            }
        }
    }
}

/// The expressions of a file, each with the line on which it begins. `;` begins a comment.
pub fn parse(text: &str) -> Result<Vec<(Sexp, usize)>, Fault> {
    let text = rules_text(text)?.replace("\r\n", "\n").replace('(', " ( ").replace(')', " ) ");
    let text = text.replace(" '", " ' ");
    let tokens = text.split(['\n', '\r']).zip(1..).flat_map(|(line, number)| {
        let code = line.split(';').next().unwrap_or(line);
        code.split_whitespace().map(move |token| (token, number))
    });
    expressions(tokens)
}

/// The same, from brackets, `'` and words, each with its line.
pub(crate) fn expressions<'a>(
    mut tokens: impl Iterator<Item = (&'a str, usize)>,
) -> Result<Vec<(Sexp, usize)>, Fault> {
    let mut all = Vec::new();
    while let Some((token, line)) = tokens.next() {
        let read = expression(token, &mut tokens.by_ref().map(|(token, _)| token), 0);
        all.push((read.map_err(|cause| Fault::new(line, cause))?, line));
    }
    Ok(all)
}

fn expression(
    first: &str,
    tokens: &mut dyn Iterator<Item = &str>,
    depth: usize,
) -> Result<Sexp, String> {
    const UNCLOSED: &str = "a bracket from here on is never closed";
    match first {
        _ if depth > MAX_DEPTH => Err(format!("lists nest too deeply: the limit is {MAX_DEPTH}")),
        ")" => Err("a bracket is closed that was never opened".into()),
        "'" => Ok(Sexp::call(
            "quote",
            [expression(tokens.next().ok_or(UNCLOSED)?, tokens, depth + 1)?],
        )),
        "(" => {
            let mut items = Vec::new();
            loop {
                match tokens.next().ok_or(UNCLOSED)? {
                    ")" => return Ok(Sexp::List(items)),
                    token => items.push(expression(token, tokens, depth + 1)?),
                }
            }
        }
        word if word.contains(char::is_control) => Err(format!("{word:?} has a control character")),
        word => Ok(Sexp::word(word)),
    }
}
