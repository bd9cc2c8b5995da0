//! A game's rules, and their text.

use std::fmt;
use std::sync::Arc;

use kibitz_board::Size;
use kibitz_files::Fault;

use crate::Setting;
use crate::language::{Idea, Library, Operator, Statement, Term};

/// A game's rules. They display as a rules file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    /// The board, the pieces and the start.
    pub setting: Setting,
    /// A term of the type `rule` for each sentence about turns and endings.
    pub rules: Vec<Term>,
}

impl Rules {
    /// Reads a rules file, or gives all of its faults. `size` overrules the file's.
    pub fn read(text: &str, size: Option<Size>) -> Result<Self, Vec<Fault>> {
        Self::new(Library::standard().clone().read(text)?.statements, size)
    }

    /// What `statements` say, or all of their faults. Those that do not say otherwise have a 3×3 board
    /// that starts empty, on which x moves first and faces down.
    pub fn new(statements: Vec<Statement>, size: Option<Size>) -> Result<Self, Vec<Fault>> {
        let (mut of_setting, mut of_play, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for Statement { term, line } in statements {
            let expanded = term.expand().map_err(|cause| vec![Fault::new(line, cause)])?;
            let (setting, play): (Vec<&Term>, Vec<&Term>) =
                expanded.split(Operator::Rules).into_iter().partition(|part| is_setting(part));
            let stated = |term: &Term| Statement { term: term.clone(), line };
            if setting.is_empty() {
                of_play.push(stated(&term));
            } else {
                of_setting.extend(setting.into_iter().map(stated));
                of_play.extend(play.into_iter().map(stated));
            }
        }
        let setting = Setting::read(&of_setting, size)?;
        for Statement { term, line } in &of_play {
            faults.extend(setting.check(term).err().map(|cause| Fault::new(*line, cause)));
        }
        let rules = of_play.into_iter().map(|statement| statement.term).collect();
        if faults.is_empty() { Ok(Self { setting, rules }) } else { Err(faults) }
    }

    /// The rules in operators alone: each is one of `may` to `draw`, with its argument.
    pub fn expanded(&self) -> Result<Vec<(Operator, Term)>, String> {
        Ok(self.rules.iter().map(parts).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Whether it has the turns, endings, pieces and links of `other`, on a board with no holes but of any
    /// size and start.
    pub fn is_played_as(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.setting, &other.setting);
        self.rules == other.rules
            && (&ours.kinds, ours.lattice, &ours.lines, &ours.curves)
                == (&theirs.kinds, theirs.lattice, &theirs.lines, &theirs.curves)
            && ours.initial.board.cells().count() == ours.size().area()
    }

    /// The ideas that the rules use, directly or not, each after those that it uses.
    pub fn ideas(&self) -> Vec<Arc<Idea>> {
        fn collect(term: &Term, all: &mut Vec<Arc<Idea>>) {
            for part in term.parts() {
                if let Term::Idea(idea, _) = part
                    && !all.contains(idea)
                {
                    collect(&idea.body, all);
                    all.push(idea.clone());
                }
            }
        }
        let mut all = Vec::new();
        self.rules.iter().for_each(|rule| collect(rule, &mut all));
        all
    }

    /// Those of [`Rules::ideas`] that the standard library lacks.
    pub fn own_ideas(&self) -> Vec<Arc<Idea>> {
        self.ideas().into_iter().filter(|idea| !Library::standard().has(idea)).collect()
    }
}

/// One rule's part of [`Rules::expanded`].
pub(crate) fn parts(rule: &Term) -> Result<Vec<(Operator, Term)>, String> {
    let part = |part: &Term| match part {
        Term::Operator(operator, args) if !operator.is_setting() && args.len() == 1 => {
            Ok((*operator, args[0].clone()))
        }
        other => Err(format!("{other} is no rule of turns or endings")),
    };
    rule.expand()?.split(Operator::Rules).into_iter().map(part).collect()
}

fn is_setting(term: &Term) -> bool {
    matches!(term, Term::Operator(operator, _) if operator.is_setting())
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let statements =
            |terms: &[Term]| String::from_iter(terms.iter().map(|t| format!("{t}.\n")));
        let ideas = String::from_iter(self.own_ideas().iter().map(|idea| format!("{idea}\n")));
        let paragraphs = [statements(&self.setting.statements()), ideas, statements(&self.rules)];
        f.write_str(&Vec::from_iter(paragraphs.into_iter().filter(|p| !p.is_empty())).join("\n"))
    }
}
