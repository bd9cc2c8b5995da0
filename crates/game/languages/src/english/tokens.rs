//! A line of text as words.

use super::words::{self, Symbol};

const QUOTES: [char; 8] = ['"', '“', '”', '„', '\'', '‘', '’', '`'];
const STOPS: [char; 5] = ['.', '!', '?', ';', '…'];
const PAUSES: [char; 5] = [',', ':', '—', '–', '-'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Word,
    /// Its text is what the quotes hold.
    Quotation,
    /// Its text is the rows of a board, with `/` between them.
    Diagram,
    /// The end of a sentence.
    Stop,
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub class: Class,
    pub text: String,
    pub symbol: Symbol,
    pub line: usize,
    /// A colon or a dash counts as a comma.
    pub after_comma: bool,
}

impl Token {
    pub fn new(class: Class, text: &str, line: usize) -> Self {
        let symbol =
            if class == Class::Word { Symbol::word(text) } else { Symbol::quotation(text) };
        Self { class, text: text.into(), symbol, line, after_comma: false }
    }

    /// Whether it is just this word, in small letters or capitals.
    pub fn is(&self, word: &str) -> bool {
        self.class == Class::Word && self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }
}

/// Collects the tokens of one line after another.
#[derive(Default)]
pub(super) struct Tokens {
    pub all: Vec<Token>,
    after_comma: bool,
}

impl Tokens {
    /// The words of a sentence that kibitz has written.
    pub fn of(text: &str) -> Vec<Token> {
        let mut tokens = Self::default();
        tokens.add_line(text, 1);
        tokens.all.retain(|token| token.class != Class::Stop);
        tokens.all
    }

    /// `#` begins a comment.
    pub fn add_line(&mut self, mut rest: &str, line: usize) {
        // Once a quotation is left open, so are all after it.
        let mut may_quote = true;
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            let after = &rest[first.len_utf8()..];
            let is_minus = first == '-' && after.starts_with(|c: char| c.is_ascii_digit());
            let quoted = (may_quote && is_quote(first)).then(|| quotation(after));
            may_quote &= quoted != Some(None);
            if let Some(Some((text, after))) = quoted {
                self.push(Token::new(Class::Quotation, &text, line));
                rest = after;
            } else if first.is_alphanumeric() || is_minus {
                let is_inner = |c: char| c.is_alphanumeric() || ['\'', '’', '-'].contains(&c);
                let length = rest.len() - after.trim_start_matches(is_inner).len();
                let word = rest[..length].split("--").next().unwrap_or_default();
                self.add_word(&word.replace('’', "'"), line);
                rest = &rest[word.len()..];
            } else {
                self.add_sign(first, line);
                rest = after;
            }
        }
    }

    pub fn push(&mut self, token: Token) {
        self.all.push(Token { after_comma: std::mem::take(&mut self.after_comma), ..token });
    }

    fn add_sign(&mut self, sign: char, line: usize) {
        let word = match sign {
            _ if PAUSES.contains(&sign) => return self.after_comma = true,
            _ if STOPS.contains(&sign) => return self.push(Token::new(Class::Stop, ".", line)),
            '*' | '_' | '\u{200b}' | '\u{feff}' | '\u{ad}' => return,
            _ if sign.is_whitespace() => return,
            '×' => "by".into(),
            '/' => "or".into(),
            '&' => "and".into(),
            _ => String::from(sign),
        };
        self.push(Token::new(Class::Word, &word, line));
    }

    fn add_word(&mut self, word: &str, line: usize) {
        let is_number = |text: &str| text.parse::<i32>().is_ok();
        let parts = match word.split_once(['x', 'X']) {
            Some((rows, cols)) if is_number(rows) && is_number(cols) => vec![rows, "by", cols],
            _ if is_number(word) => vec![word],
            _ => word.split('-').filter(|part| !part.is_empty()).collect(),
        };
        if let [tens, units] = parts[..]
            && let (Some(tens @ 20..), Some(units @ 1..10)) =
                (words::number(tens).filter(|_| !is_number(tens)), words::number(units))
        {
            return self.push(Token::new(Class::Word, &(tens + units).to_string(), line));
        }
        for part in parts {
            let (first, second) = words::split(part);
            for word in [first].into_iter().chain(second) {
                self.push(Token::new(Class::Word, word, line));
            }
        }
    }
}

fn is_quote(letter: char) -> bool {
    QUOTES.contains(&letter)
}

/// What `text` has before the closing quote, and after it.
fn quotation(text: &str) -> Option<(String, &str)> {
    let (mut chars, mut held) = (text.chars(), String::new());
    loop {
        match chars.next()? {
            '\\' => held.push(match chars.next()? {
                'n' => '\n',
                'r' => '\r',
                other => other,
            }),
            end if is_quote(end) => return Some((held, chars.as_str())),
            other => held.push(other),
        }
    }
}

/// `text` in quotes, such that it is read back as it is.
pub(super) fn quoted(text: &str) -> String {
    let mut all = String::from('"');
    for letter in text.chars() {
        match letter {
            '\n' => all.push_str("\\n"),
            '\r' => all.push_str("\\r"),
            _ if letter == '\\' || is_quote(letter) => all.extend(['\\', letter]),
            _ => all.push(letter),
        }
    }
    all + "\""
}

/// The tokens as text again.
pub(super) fn spelled(tokens: &[Token]) -> String {
    let mut all = String::new();
    for token in tokens {
        if !all.is_empty() && !all.ends_with('(') && !token.is_any(&["'s", ")"]) {
            all.push_str(if token.after_comma { ", " } else { " " });
        }
        match token.class {
            Class::Quotation | Class::Diagram => all.push_str(&quoted(&token.text)),
            _ => all.push_str(&token.text),
        }
    }
    all
}
