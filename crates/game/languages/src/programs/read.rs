//! From a program's rules and ideas to [`Rules`].

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use kibitz_board::{Player, Size};
use kibitz_files::Fault;
use kibitz_rules::Rules;
use kibitz_rules::language::{Idea, Library, MAX_DEPTH, Operator, Phrase, Statement, Term, Type};

use super::definitions::{Definitions, Form};
use super::print::is_of_start;
use super::{Dialect, File, names};
use crate::prolog_syntax::{Node, Tree};

/// As in a rules file.
const MAX_NUMBER: i64 = 1_000_000;
/// The most ideas in a program, and the most parameters of one. Chess has about 60 ideas.
const MAX_IDEAS: usize = 1000;

/// A program, sorted into its parts. Scheme's terms are held as Prolog's are.
#[derive(Default)]
pub(crate) struct Program {
    /// The words of the initial board's rows, and its line.
    pub board: Option<(Vec<Vec<String>>, usize)>,
    pub first_player: Option<Player>,
    pub rules: Vec<Tree>,
    pub ideas: Vec<WrittenIdea>,
    /// All the rest.
    pub forms: Vec<Form>,
}

/// An idea as a program has it. A type is its name.
pub(crate) struct WrittenIdea {
    pub name: String,
    pub parameters: Vec<(String, String)>,
    pub result: String,
    pub body: Tree,
    pub phrases: Vec<Phrase>,
    pub line: usize,
}

impl Program {
    /// The game of this program, whose whole text is `text`.
    pub fn file(&self, text: &str, dialect: &Dialect, known: &Definitions) -> Result<File, Fault> {
        known.check_unchanged(&self.forms)?;
        let (mut statements, mut lines) = (self.start()?, Vec::new());
        let mut reader = Reader::new(&self.ideas, text, dialect)?;
        for idea in &self.ideas {
            reader.holder(&idea.name, idea.line, 0)?;
        }
        for rule in &self.rules {
            let term = reader.term(rule, &[], 0)?;
            let count = rules_of_play(&term).map_err(|cause| Fault::new(rule.line, cause))?;
            lines.extend(std::iter::repeat_n(rule.line, count));
            statements.push(Statement { term, line: Some(rule.line) });
        }
        let rules = Rules::new(statements, None).map_err(|mut faults| faults.swap_remove(0))?;
        let mut missing = reader.borrowed;
        missing.extend(known.missing(&rules, &self.forms));
        let warning = (!missing.is_empty()).then(|| {
            let (names, interpreter) = (missing.join(", "), dialect.interpreter);
            format!("the file lacks {names}; kibitz uses its own, but {interpreter} would not")
        });
        Ok(File { rules, lines, warnings: Vec::from_iter(warning) })
    }

    fn start(&self) -> Result<Vec<Statement>, Fault> {
        let (Some((rows, line)), Some(first)) = (&self.board, self.first_player) else {
            return Err(Fault::new(None, "the initial board or the first player is missing"));
        };
        let mut diagram = String::new();
        for row in rows {
            for word in row {
                diagram += match word.as_str() {
                    "none" => ".",
                    "hole" => "#",
                    _ if word.len() == 1 && !word.contains(['.', '#', '/', ' ', '\t']) => word,
                    _ => return Err(Fault::new(*line, format!("{word:.20} is no piece"))),
                };
            }
            diagram.push('/');
        }
        if rows.iter().any(Vec::is_empty) || Size::new(rows.len(), 1).is_none() {
            return Err(Fault::new(*line, "the board must be from 1×1 to 20×20"));
        }
        let terms = [
            Operator::Diagram.of([Term::text(&diagram)]),
            Operator::Starts.of([Some(first).into()]),
        ];
        Ok(terms.map(|term| Statement { term, line: Some(*line) }).into())
    }
}

/// How many of [`Rules::rules`] it gives, if a program may have it as a rule.
fn rules_of_play(term: &Term) -> Result<usize, String> {
    if term.type_of() != Type::Rule {
        return Err(format!(
            "a rule must be of the type rule, and is of the type {}",
            term.type_of()
        ));
    }
    let expanded = term.expand()?;
    let parts = expanded.split(Operator::Rules);
    if parts.iter().any(|part| is_of_start(part)) {
        return Err("only the initial board and the first player say how a program starts".into());
    }
    let is_of_play = |part: &&&Term| !matches!(part, Term::Operator(own, _) if own.is_setting());
    // A rule stays whole, unless a part of it is of the setting.
    let count = parts.iter().filter(is_of_play).count();
    Ok(if count == parts.len() { 1 } else { count })
}

struct Reader<'a> {
    dialect: &'a Dialect,
    lines: Vec<&'a str>,
    written: HashMap<&'a str, &'a WrittenIdea>,
    /// For each idea that has been read, a library in which its name stands for it; and `None` while
    /// it is being read.
    holders: HashMap<&'a str, Option<Cow<'static, Library>>>,
    /// The library's ideas that the program uses and lacks.
    borrowed: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(ideas: &'a [WrittenIdea], text: &'a str, dialect: &'a Dialect) -> Result<Self, Fault> {
        let mut written = HashMap::new();
        for idea in ideas {
            if written.insert(idea.name.as_str(), idea).is_some() {
                return Err(Fault::new(idea.line, format!("{:.40} is defined twice", idea.name)));
            }
            if written.len().max(idea.parameters.len()) > MAX_IDEAS {
                let cause = format!("too many ideas or parameters: the limit is {MAX_IDEAS}");
                return Err(Fault::new(idea.line, cause));
            }
        }
        let lines = text.lines().collect();
        Ok(Self { dialect, lines, written, holders: HashMap::new(), borrowed: Vec::new() })
    }

    fn term(
        &mut self,
        tree: &'a Tree,
        parameters: &[(Arc<str>, Type)],
        depth: usize,
    ) -> Result<Term, Fault> {
        let fault = |cause: String| Fault::new(tree.line, cause);
        if depth > MAX_DEPTH {
            return Err(fault(format!("this nests too deep: the limit is {MAX_DEPTH}")));
        }
        match &tree.node {
            Node::Integer(number) if number.unsigned_abs() <= MAX_NUMBER as u64 => {
                Ok(Term::Number(*number as i32))
            }
            Node::Integer(_) => Err(fault(format!("a number may be up to {MAX_NUMBER}"))),
            Node::Text(text) => Ok(Term::text(text)),
            Node::Variable(name) => match parameters.iter().find(|(own, _)| **own == **name) {
                Some((name, own)) => Ok(Term::Parameter(name.clone(), *own)),
                None => Err(fault(format!("{name:.40} is no parameter here"))),
            },
            Node::List(_) => Err(fault("a list has no meaning in a rule".into())),
            Node::Call(name, trees) => {
                let mut args = Vec::new();
                for arg in trees {
                    args.push(self.term(arg, parameters, depth + 1)?);
                }
                match self.holder(name, tree.line, depth + 1)? {
                    Some(library) => library.call(names::unstarred(name), args),
                    None => self.call_known(name, args),
                }
                .map_err(fault)
            }
        }
    }

    /// An operator, or an idea of the library that the program lacks.
    fn call_known(&mut self, name: &str, args: Vec<Term>) -> Result<Term, String> {
        let (library, first) = (Library::standard(), args.first().map(Term::type_of));
        let named = Operator::ALL.iter().filter(|&&own| self.dialect.word(own) == name);
        // Operators that share a word differ in their first argument's type.
        match named.min_by_key(|own| own.parameters().first() != Some(&first)) {
            Some(operator) => library.call(operator.name(), args),
            None => {
                if let Some(operator) = Operator::find(name) {
                    return Err(format!("write {} for {name}", self.dialect.word(operator)));
                }
                if !self.borrowed.iter().any(|own| own == name) {
                    self.borrowed.push(name.into());
                }
                library.call(name, args)
            }
        }
    }

    /// A library that has the idea which the program calls `name`, if the program has one.
    fn holder(&mut self, name: &str, line: usize, depth: usize) -> Result<Option<&Library>, Fault> {
        let Some((&name, &written)) = self.written.get_key_value(name) else { return Ok(None) };
        if !self.holders.contains_key(name) {
            self.holders.insert(name, None);
            let holder = holder_of(self.idea(written, depth)?);
            self.holders.insert(name, Some(holder));
        }
        let in_itself = || Fault::new(line, format!("{name:.40} is defined by means of itself"));
        self.holders[name].as_deref().map(Some).ok_or_else(in_itself)
    }

    fn idea(&mut self, written: &'a WrittenIdea, depth: usize) -> Result<Idea, Fault> {
        let fault = |cause: String| Fault::new(written.line, cause);
        let mut parameters = Vec::new();
        for (name, own) in &written.parameters {
            parameters.push((name.as_str().into(), type_named(own).map_err(fault)?));
        }
        let (name, wanted) = (names::unstarred(&written.name), type_named(&written.result));
        let body = match (self.term(&written.body, &parameters, depth)?, wanted.map_err(fault)?) {
            (Term::Text(kind), Type::Kind) => Term::Kind(kind),
            (body, wanted) if body.type_of() == wanted => body,
            (body, wanted) => {
                let found = body.type_of();
                let cause = format!("must be of the type {wanted}, and is of the type {found}");
                return Err(fault(format!("{name:.40} {cause}")));
            }
        };
        let (phrases, comment) = (written.phrases.clone(), self.comment_above(written.line));
        let idea = Idea { name: name.into(), parameters, body, phrases, comment };
        names::check(&idea).map_err(fault).map(|()| idea)
    }

    fn comment_above(&self, line: usize) -> String {
        let above = self.lines.iter().take(line - 1).rev();
        let comments = above.map_while(|text| text.trim().strip_prefix(self.dialect.comment));
        let mut lines = Vec::from_iter(comments.map(str::trim));
        lines.reverse();
        lines.join(" ")
    }
}

/// The standard library, if it has an idea with the same name and meaning; or one of just this idea.
fn holder_of(idea: Idea) -> Cow<'static, Library> {
    let standard = Library::standard();
    let is_same = |own: &Arc<Idea>| own.parameters == idea.parameters && own.body == idea.body;
    if standard.idea(&idea.name).is_some_and(is_same) {
        return Cow::Borrowed(standard);
    }
    let mut library = Library::default();
    library.define(idea);
    Cow::Owned(library)
}

fn type_named(name: &str) -> Result<Type, String> {
    let found = Type::ALL.into_iter().find(|own| own.name() == name);
    found.ok_or_else(|| format!("{name:.40} is no type ({})", Type::ALL.map(Type::name).join(", ")))
}
