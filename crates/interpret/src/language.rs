use std::path::Path;

use kibitz_rules::form::Rules;
use kibitz_rules::{BoardGame, Fault, english, gdl, prolog, rules_text, scheme};

use crate::program;

/// A language for rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// `.pl`
    Prolog,
    /// `.txt`
    English,
    /// `.scm`
    Scheme,
    /// `.kif` or `.gdl`
    Gdl,
}

/// What a rules file says.
#[derive(Debug, Clone)]
pub struct Loaded {
    /// The game.
    pub game: BoardGame,
    /// Its rules, unless an interpreter runs them.
    pub rules: Option<Rules>,
    /// What the person should know about the file.
    pub warnings: Vec<String>,
}

impl Language {
    /// The extensions, for a message.
    pub const EXTENSIONS: &str = ".pl, .txt, .scm or .kif";

    /// The one that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "pl" => Some(Self::Prolog),
            "txt" => Some(Self::English),
            "scm" => Some(Self::Scheme),
            "kif" | "gdl" => Some(Self::Gdl),
            _ => None,
        }
    }

    /// `rules` as a whole file.
    pub fn print(self, rules: &Rules) -> Result<String, Fault> {
        match self {
            Self::Prolog => Ok(prolog::print(rules)),
            Self::English => english::print(rules),
            Self::Scheme => scheme::print(rules),
            Self::Gdl => gdl::print(rules),
        }
    }

    /// Compiles a file that fits the typed form, and has an interpreter run any other.
    pub fn load(self, text: &str) -> Result<Loaded, Fault> {
        let typed = |rules: Option<Rules>| rules.and_then(|rules| compiled(rules, Vec::new()).ok());
        match self {
            Self::English => compiled(english::read(text)?, Vec::new()),
            Self::Scheme => typed(scheme::read(text)).map_or_else(|| self.interpret(text), Ok),
            Self::Gdl => typed(gdl::read(text)).map_or_else(|| self.interpret(text), Ok),
            Self::Prolog => match typed_prolog(text) {
                Err(fault) if fault.is_untyped => {
                    let loaded =
                        self.interpret(text).map_err(|second| clearer(fault.clone(), second))?;
                    let warning =
                        format!("{fault}; so SWI-Prolog runs these rules, which is slower");
                    Ok(Loaded { warnings: vec![warning], ..loaded })
                }
                result => result,
            },
        }
    }

    /// Has an interpreter run the file, even if it fits the typed form. English has none but kibitz.
    pub fn interpret(self, text: &str) -> Result<Loaded, Fault> {
        let (game, warnings) = match self {
            Self::English => return self.load(text),
            Self::Prolog => (program::prolog(rules_text(text)?)?, Vec::new()),
            Self::Scheme => (program::scheme(rules_text(text)?)?, Vec::new()),
            Self::Gdl => crate::gdl::game(text)?,
        };
        Ok(Loaded { game, rules: None, warnings })
    }
}

fn compiled(rules: Rules, warnings: Vec<String>) -> Result<Loaded, Fault> {
    Ok(Loaded { game: BoardGame::compile(&rules)?, rules: Some(rules), warnings })
}

fn typed_prolog(text: &str) -> Result<Loaded, Fault> {
    let prolog::File { rules, undefined, unused } = prolog::read(text)?;
    let lacks = |name| {
        format!("the background lacks {name}; kibitz uses its own, but SWI-Prolog would not")
    };
    let notes =
        undefined.iter().map(lacks).chain(unused.iter().map(|name| format!("no rule uses {name}")));
    compiled(rules, notes.collect())
}

/// Where both find the same kind of fault, kibitz's words say more than SWI-Prolog's.
fn clearer(ours: Fault, theirs: Fault) -> Fault {
    let is_same = match theirs.cause.starts_with("syntax error") {
        true => {
            ours.cause.starts_with("syntax error")
                && ours.line.zip(theirs.line).is_some_and(|(a, b)| a.abs_diff(b) <= 1)
        }
        false => ours.cause.starts_with(&theirs.cause),
    };
    if is_same { ours } else { theirs }
}
