//! A rules file as tokens.

use kibitz_files::Fault;

/// Longer signs come first.
const SIGNS: [&str; 19] = [
    ">=", "<=", "==", "=", ">", "<", "|", ";", "&", "!", "+", "-", "*", "/", "(", ")", ",", ":",
    ".",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Word,
    Number,
    /// Its text is what the quotes hold, with any backslashes.
    Quotation,
    Sign,
    End,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub line: usize,
    /// The space and the comments before it.
    gap: &'a str,
}

impl Token<'_> {
    pub fn is(&self, sign: &str) -> bool {
        self.class == Class::Sign && self.text == sign
    }

    /// The comment on the lines just above it.
    pub fn comment(&self) -> String {
        let above = self.gap.rsplit('\n').skip(1);
        let mut lines = Vec::from_iter(above.map_while(|line| line.trim().strip_prefix('#')));
        lines.reverse();
        Vec::from_iter(lines.into_iter().map(str::trim)).join(" ")
    }

    /// What a quotation says.
    pub fn unescaped(&self) -> String {
        let mut chars = self.text.chars();
        std::iter::from_fn(|| chars.next().map(|c| if c == '\\' { chars.next() } else { Some(c) }))
            .flatten()
            .collect()
    }
}

/// The last is always the end.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, Fault> {
    let (mut all, mut rest, mut line) = (Vec::new(), text, 1);
    loop {
        let start = without_gap(rest);
        let gap = &rest[..rest.len() - start.len()];
        line += gap.matches('\n').count();
        let (class, length) = next(start).map_err(|cause| Fault::new(line, cause))?;
        let (whole, after) = start.split_at(length);
        let text = if class == Class::Quotation { &whole[1..length - 1] } else { whole };
        all.push(Token { class, text, line, gap });
        if class == Class::End {
            return Ok(all);
        }
        (rest, line) = (after, line + whole.matches('\n').count());
    }
}

fn without_gap(mut text: &str) -> &str {
    while let Some(comment) = text.trim_start().strip_prefix('#') {
        text = comment.split_once(['\n', '\r']).map_or("", |(_, rest)| rest);
    }
    text.trim_start()
}

/// The class and the length of the token that `text` begins with.
fn next(text: &str) -> Result<(Class, usize), String> {
    let run = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    match text.chars().next() {
        None => Ok((Class::End, 0)),
        Some('0'..='9') => Ok((Class::Number, run(|c| c.is_ascii_digit()))),
        Some('a'..='z' | 'A'..='Z') => {
            Ok((Class::Word, run(|c| c.is_ascii_alphanumeric() || c == '_')))
        }
        Some('"') => {
            let mut bytes = text.bytes().enumerate().skip(1);
            while let Some((index, byte)) = bytes.next() {
                match byte {
                    b'"' => return Ok((Class::Quotation, index + 1)),
                    b'\\' => drop(bytes.next()),
                    _ => {}
                }
            }
            Err("these quotes are never closed".into())
        }
        Some('“' | '”' | '„' | '\'' | '‘' | '’') => Err("write plain quotes: \"".into()),
        Some(other) => match SIGNS.iter().find(|sign| text.starts_with(**sign)) {
            Some(sign) => Ok((Class::Sign, sign.len())),
            None => Err(format!("{other:?} has no meaning here")),
        },
    }
}
