use std::fmt;

/// What is wrong with a rules file or a game log, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// The line, counted from 1, unless the fault is in the whole.
    pub line: Option<usize>,
    /// The cause, in words for the person who wrote the file.
    pub cause: String,
    /// Whether the file is only beyond what kibitz reads itself, so that an interpreter may run it.
    pub is_untyped: bool,
}

impl Fault {
    /// A mistake.
    pub fn new(line: impl Into<Option<usize>>, cause: impl Into<String>) -> Self {
        Self { line: line.into(), cause: cause.into(), is_untyped: false }
    }

    /// No mistake, but something that only an interpreter can run.
    pub fn untyped(line: impl Into<Option<usize>>, cause: impl Into<String>) -> Self {
        Self { is_untyped: true, ..Self::new(line, cause) }
    }

    /// One fault that tells all of `faults`, each on a line of its own.
    pub fn all(mut faults: Vec<Self>) -> Self {
        if faults.len() == 1 {
            return faults.remove(0);
        }
        let lines = String::from_iter(faults.iter().map(|fault| format!("\n  {fault}")));
        Self::new(None, format!("there are {} faults:{lines}", faults.len()))
    }

    /// The fault in one line of JSON, which was line `line` of its file.
    pub fn in_json(line: usize, error: &serde_json::Error) -> Self {
        // serde_json saw this line alone, so the line number in its message would mislead.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        if error.is_data() {
            let words = in_plain_words(cause);
            Self::new(
                line,
                if words.starts_with("must be") { format!("a value {words}") } else { words },
            )
        } else {
            Self::new(line, format!("not one line of JSON: {cause} at column {}", error.column()))
        }
    }
}

/// One of serde's messages, without the names of Rust's types. One about a wrong type begins with
/// "must be".
pub fn in_plain_words(message: &str) -> String {
    let wrong =
        ["invalid type: ", "invalid value: "].iter().find_map(|start| message.strip_prefix(start));
    let Some((found, expected)) = wrong.and_then(|rest| rest.rsplit_once(", expected ")) else {
        return match message
            .strip_prefix("invalid length ")
            .and_then(|rest| rest.split_once(", expected "))
        {
            Some((length, expected)) => {
                format!("must be {}, and has {length}", plain_type(expected))
            }
            None => message.to_owned(),
        };
    };
    let wanted = plain_type(expected);
    let is_quoted_number = found.strip_prefix("string ").is_some_and(|quoted| {
        let word = quoted.trim_matches('"');
        word.parse::<f64>().is_ok() || word.parse::<bool>().is_ok()
    });
    if is_quoted_number && (wanted.contains("number") || wanted == "true or false") {
        return format!("must be {wanted}, without quotes");
    }
    let found = match found {
        "sequence" => "a list",
        "map" => "a section",
        _ => ["string ", "integer ", "floating point ", "boolean "]
            .iter()
            .find_map(|kind| found.strip_prefix(kind))
            .map_or(found, |value| value.trim_matches('`')),
    };
    format!("must be {wanted}, not {found}")
}

fn plain_type(name: &str) -> String {
    let length = ["an array of length ", "a tuple of size "]
        .iter()
        .find_map(|start| name.strip_prefix(start));
    if let Some(length) = length {
        return format!("a list of {length}");
    }
    let plain = match name {
        "u8" => "a whole number up to 255",
        "u16" => "a whole number up to 65535",
        "u32" | "u64" | "usize" | "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" | "path string" | "string only" | "string or table" => "text in quotes",
        "a sequence" => "a list",
        _ if name == "a map" || name.starts_with("struct ") => "a section of settings",
        _ => name,
    };
    plain.to_owned()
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
