use std::path::Path;

use kibitz_board::Position;
use kibitz_files::{Fault, rules_text};
use kibitz_languages::{english, gdl, prolog, scheme};
use kibitz_rules::form::Rules;
use kibitz_rules::{BoardGame, shadowed_endings};

use crate::{Ties, program};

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
    /// The positions, which play does not reach, in which `game` is not the judge.
    pub ties: Ties,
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
        Ok(Loaded { game, rules: None, warnings, ties: Ties::default() })
    }
}

fn compiled(rules: Rules, mut warnings: Vec<String>) -> Result<Loaded, Fault> {
    let game = BoardGame::compile(&rules)?;
    for index in shadowed_endings(&rules)? {
        let line = rules.endings[index].literals().find_map(|literal| literal.line);
        let which = if index + 1 == rules.endings.len() {
            "the last ending".into()
        } else {
            format!("ending {}", index + 1)
        };
        let cause = format!(
            "{which} can never apply, because an earlier one always comes first; put it before that one"
        );
        warnings.push(Fault::new(line, cause).to_string());
    }
    Ok(Loaded { game, rules: Some(rules), warnings, ties: Ties::default() })
}

fn typed_prolog(text: &str) -> Result<Loaded, Fault> {
    let prolog::File { rules, undefined, unused, open_endings } = prolog::read(text)?;
    let lacks = |name| {
        format!("the background lacks {name}; kibitz uses its own, but SWI-Prolog would not")
    };
    let notes =
        undefined.iter().map(lacks).chain(unused.iter().map(|name| format!("no rule uses {name}")));
    let loaded = compiled(rules.clone(), notes.collect())?;
    let mut ties = Ties::new(&rules, open_endings, text)?;
    match ties.dispute(&loaded.game)? {
        None => Ok(Loaded { ties, ..loaded }),
        Some(Position { board, .. }) => {
            let cause = format!(
                "one clause gives both sides a win at {board}, and does not begin with `win_outcome(Outcome)`, which gives it to x"
            );
            Err(Fault { is_untyped: true, ..Fault::new(None, cause) })
        }
    }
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
