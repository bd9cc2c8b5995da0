use std::path::Path;

use kibitz_board::Position;
use kibitz_files::{Fault, rules_text};
use kibitz_languages::{clauses, english, gdl, programs, prolog, scheme};
use kibitz_rules::language::Library;
use kibitz_rules::{BoardGame, Rules, shadowed_rules};

use crate::program;
use crate::ties::{Ties, is_ending};

/// A language for rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// `.rules`
    Rules,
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
    /// Whether its rules are a table of cases, square by square, which nobody would want to read.
    pub lists_squares: bool,
}

impl Language {
    /// The extensions, for a message.
    pub const EXTENSIONS: &str = ".rules, .txt, .pl, .scm or .kif";

    /// The one that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "rules" => Some(Self::Rules),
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
            Self::Rules => Ok(rules.to_string()),
            Self::Prolog => prolog::print(rules),
            Self::English => english::print(rules),
            Self::Scheme => scheme::print(rules),
            Self::Gdl => gdl::print(rules),
        }
    }

    /// Compiles a file that kibitz can read into its own language, and has an interpreter run any other.
    pub fn load(self, text: &str) -> Result<Loaded, Fault> {
        let known = |rules: Option<Rules>| rules.and_then(|rules| Loaded::of(rules, &[]).ok());
        match self {
            Self::Rules => own_language(rules_text(text)?),
            Self::English => {
                let reading = clauses::read_english(text).map_err(Fault::all)?;
                Loaded::of(reading.rules, &reading.lines)
            }
            Self::Prolog if prolog::is_printed(text) => {
                self.or_interpreted(prolog::read(text).and_then(printed), text)
            }
            Self::Prolog => self.or_interpreted(typed_clauses(text), text),
            Self::Scheme => match known(clauses::from_scheme(text)) {
                Some(loaded) => Ok(loaded),
                None => self.or_interpreted(scheme::read(text).and_then(printed), text),
            },
            Self::Gdl => known(gdl::read(text).or_else(|| clauses::from_gdl(text)))
                .map_or_else(|| self.interpret(text), Ok),
        }
    }

    /// Has an interpreter run the file, even if kibitz could read it. Its own language and English have none.
    pub fn interpret(self, text: &str) -> Result<Loaded, Fault> {
        let (game, warnings) = match self {
            Self::Rules | Self::English => return self.load(text),
            Self::Prolog => (program::prolog(rules_text(text)?)?, Vec::new()),
            Self::Scheme => (program::scheme(rules_text(text)?)?, Vec::new()),
            Self::Gdl => crate::gdl::game(text)?,
        };
        Ok(Loaded { game, rules: None, warnings, ties: Ties::default(), lists_squares: false })
    }

    /// `read`, unless its fault is one that an interpreter does not mind.
    fn or_interpreted(self, read: Result<Loaded, Fault>, text: &str) -> Result<Loaded, Fault> {
        match read {
            Err(fault) if fault.is_untyped && self == Self::Prolog => {
                let loaded =
                    self.interpret(text).map_err(|second| clearer(fault.clone(), second))?;
                let warning = format!("{fault}; so SWI-Prolog runs these rules, which is slower");
                Ok(Loaded { warnings: vec![warning], ..loaded })
            }
            Err(fault) if fault.is_untyped => self.interpret(text),
            read => read,
        }
    }
}

impl Loaded {
    /// The game with `rules`. If they were read from a file, `lines` has the line of each.
    pub fn of(rules: Rules, lines: &[usize]) -> Result<Self, Fault> {
        let (game, mut warnings) = (BoardGame::new(&rules)?, Vec::new());
        let endings =
            Vec::from_iter((0..rules.rules.len()).filter(|&i| is_ending(&rules.rules[i])));
        for index in shadowed_rules(&rules) {
            let which = match endings.partition_point(|&ending| ending <= index) {
                place if place == endings.len() => "the last ending".into(),
                place => format!("ending {place}"),
            };
            let cause = format!(
                "{which} can never apply, because an earlier one always comes first; put it before that one"
            );
            warnings.push(Fault::new(lines.get(index).copied(), cause).to_string());
        }
        Ok(Self { game, rules: Some(rules), warnings, ties: Ties::default(), lists_squares: false })
    }

    fn warning_first(self, warnings: Vec<String>) -> Self {
        Self { warnings: [warnings, self.warnings].concat(), ..self }
    }
}

fn own_language(text: &str) -> Result<Loaded, Fault> {
    let statements = Library::standard().clone().read(text).map_err(Fault::all)?.statements;
    if statements.is_empty() {
        return Err(Fault::new(None, "the file states no rules"));
    }
    let rules = Rules::new(statements.clone(), None).map_err(Fault::all)?;
    let (mut rest, mut lines) = (statements.iter(), Vec::new());
    for rule in &rules.rules {
        lines.extend(rest.find(|statement| statement.term == *rule).and_then(|own| own.line));
    }
    Loaded::of(rules, &lines)
}

fn printed(programs::File { rules, lines, warnings }: programs::File) -> Result<Loaded, Fault> {
    Ok(Loaded::of(rules, &lines)?.warning_first(warnings))
}

fn typed_clauses(text: &str) -> Result<Loaded, Fault> {
    let clauses::File { rules, lines, undefined, unused, ties, lists_squares } =
        clauses::read(text)?;
    let lacks = |name| {
        format!("the background lacks {name}; kibitz uses its own, but SWI-Prolog would not")
    };
    let notes =
        undefined.iter().map(lacks).chain(unused.iter().map(|name| format!("no rule uses {name}")));
    // Clauses that are past the evaluator's limits are still Prolog.
    let untyped = |fault| Fault { is_untyped: true, ..fault };
    let mut ties = Ties::new(&rules, ties, text).map_err(untyped)?;
    let loaded = Loaded::of(rules, &lines).map_err(untyped)?.warning_first(notes.collect());
    match ties.dispute(&loaded.game)? {
        None => Ok(Loaded { ties, lists_squares, ..loaded }),
        Some(Position { board, .. }) => {
            let cause = format!(
                "one clause gives both sides a win at {board}, and does not begin with `win_outcome(Outcome)`, which gives it to x"
            );
            Err(Fault::untyped(None, cause))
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
