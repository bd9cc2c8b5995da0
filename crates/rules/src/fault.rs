use std::fmt;

/// What is wrong with a rules file or a game log, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// The line, counted from 1, unless the fault is in the whole.
    pub line: Option<usize>,
    /// The cause, in words for the person who wrote the file.
    pub cause: String,
    /// Whether the file is only outside the typed form, so that an interpreter may run it.
    pub is_untyped: bool,
}

impl Fault {
    /// A mistake.
    pub fn new(line: impl Into<Option<usize>>, cause: impl Into<String>) -> Self {
        Self { line: line.into(), cause: cause.into(), is_untyped: false }
    }

    pub(crate) fn untyped(line: impl Into<Option<usize>>, cause: impl Into<String>) -> Self {
        Self { is_untyped: true, ..Self::new(line, cause) }
    }

    /// The fault in one line of JSON, which was line `line` of its file.
    pub fn in_json(line: usize, error: &serde_json::Error) -> Self {
        // serde_json saw this line alone, so the line number in its message would mislead.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        if error.is_data() {
            Self::new(line, cause)
        } else {
            Self::new(line, format!("not one line of JSON: {cause} at column {}", error.column()))
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Fault {}
