//! From Prolog terms to typed clauses, with a file's own predicates.

use std::collections::BTreeMap;
use std::sync::Arc;

use kibitz_board::Size;
use kibitz_files::Fault;
use kibitz_rules::form::{Clause, Helper, Literal, Predicate, Term, Type};

use crate::prolog_syntax::{Node, Tree, parse};

/// How deep helpers may call each other.
const MAX_NESTING: usize = 12;

/// Clauses, by name and arity.
pub(super) type Definitions<'a> = BTreeMap<(&'a str, usize), Vec<&'a Tree>>;

/// The literals of a conjunction, for tables of them in this crate.
pub(crate) fn literals(text: &str, size: Size) -> Result<Vec<Literal>, Fault> {
    let trees = if text.is_empty() { Vec::new() } else { parse(&format!("{text}."))? };
    let mut reader = Reader::new(size, Definitions::new());
    trees.iter().flat_map(Tree::conjuncts).map(|tree| reader.literal(tree)).collect()
}

pub(super) struct Reader<'a> {
    size: Size,
    own: Definitions<'a>,
    helpers: BTreeMap<(&'a str, usize), Predicate>,
    /// The helpers whose bodies are being read.
    open: Vec<(&'a str, usize)>,
}

impl<'a> Reader<'a> {
    pub fn new(size: Size, own: Definitions<'a>) -> Self {
        Self { size, own, helpers: BTreeMap::new(), open: Vec::new() }
    }

    pub fn clauses(&mut self, trees: &[&'a Tree]) -> Result<Vec<Clause>, Fault> {
        trees.iter().map(|tree| self.clause(tree)).collect()
    }

    /// All of the file's own predicates.
    pub fn helpers(&mut self) -> Result<Vec<Predicate>, Fault> {
        Vec::from_iter(self.own.keys().copied()).into_iter().map(|key| self.helper(key)).collect()
    }

    fn clause(&mut self, tree: &'a Tree) -> Result<Clause, Fault> {
        let (head, body) = tree.as_clause();
        let head = self.literal(head)?;
        let mut goals = body.map(Tree::conjuncts).unwrap_or_default();
        let is_cut = |goal: &mut &Tree| matches!(goal.as_call(), Some(("!", [])));
        let overrules = head.predicate == Predicate::Outcome && goals.pop_if(is_cut).is_some();
        let body = goals.iter().map(|goal| self.literal(goal)).collect::<Result<_, _>>()?;
        Ok(Clause { head, body, overrules })
    }

    fn literal(&mut self, tree: &'a Tree) -> Result<Literal, Fault> {
        let refuse = |cause: String| Fault::untyped(tree.line, cause);
        let (name, args) =
            tree.as_call().ok_or_else(|| refuse(format!("`{tree}` is no condition")))?;
        let predicate = match Predicate::find(name, args.len()) {
            Some(predicate) => predicate,
            None if self.own.contains_key(&(name, args.len())) => {
                self.helper((name, args.len()))?
            }
            None => return Err(refuse(unknown(name, args.len()))),
        };
        Ok(Literal { args: self.terms(args, predicate.types())?, predicate, line: Some(tree.line) })
    }

    fn helper(&mut self, key @ (name, arity): (&'a str, usize)) -> Result<Predicate, Fault> {
        if let Some(known) = self.helpers.get(&key) {
            return Ok(known.clone());
        }
        let trees = self.own[&key].clone();
        let refuse = |cause: &str| Fault::untyped(trees[0].line, format!("{name}/{arity} {cause}"));
        let is_plain = name.starts_with(char::is_lowercase)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if arity == 0 || !is_plain {
            return Err(refuse("needs a plain name and at least one argument"));
        }
        if self.open.contains(&key) || self.open.len() == MAX_NESTING {
            return Err(refuse(&format!("calls itself, or is nested over {MAX_NESTING} deep")));
        }
        self.open.push(key);
        let mut clauses = Vec::new();
        for (head, body) in trees.iter().map(|tree| tree.as_clause()) {
            let goals = body.map(Tree::conjuncts).unwrap_or_default();
            clauses.push((
                head.children(),
                goals.iter().map(|goal| self.literal(goal)).collect::<Result<Vec<_>, _>>()?,
            ));
        }
        self.open.pop();

        let infer = |i: usize| clauses.iter().find_map(|(head, body)| self.type_of(&head[i], body));
        let types: Option<Vec<Type>> = (0..arity).map(infer).collect();
        let types = types.filter(|types| types.iter().filter(|&&t| t == Type::Board).count() <= 1);
        let types = types
            .ok_or_else(|| refuse("needs arguments whose types show, and at most one board"))?;
        // The types are a guess from the first clauses, so one that does not fit them is no slip.
        let misfit = |fault| Fault { is_untyped: true, ..fault };
        let clauses = (clauses.into_iter())
            .map(|(head, body)| Ok((self.terms(head, &types).map_err(misfit)?, body)));
        let helper = Helper {
            name: name.to_owned(),
            clauses: clauses.collect::<Result<_, Fault>>()?,
            types,
        };
        Ok(self.helpers.entry(key).or_insert(Predicate::Helper(Arc::new(helper))).clone())
    }

    /// The type of a helper's argument: a variable's from its use in `body`, a constant's from its spelling.
    fn type_of(&self, argument: &Tree, body: &[Literal]) -> Option<Type> {
        use Type::{Axis, Col, Direction, Number, Outcome, Piece, Player, Row, Square, Way};
        let Node::Variable(name) = &argument.node else {
            let kinds = [Player, Piece, Outcome, Row, Col, Square, Number, Way, Direction, Axis];
            return kinds.into_iter().find(|&kind| self.term(argument, kind).is_ok());
        };
        let mut uses =
            body.iter().flat_map(|literal| literal.args.iter().zip(literal.predicate.types()));
        uses.find(|&(term, &kind)| *term == Term::variable(name) && kind != Type::Placement)
            .map(|(_, &kind)| kind)
    }

    fn terms(&self, trees: &[Tree], types: &[Type]) -> Result<Vec<Term>, Fault> {
        trees.iter().zip(types).map(|(tree, &wanted)| self.term(tree, wanted)).collect()
    }

    fn term(&self, tree: &Tree, wanted: Type) -> Result<Term, Fault> {
        match (&tree.node, tree.children()) {
            (Node::Variable(name), _) => Ok(Term::variable(name)),
            (Node::List(_), [row, col, piece]) if wanted == Type::Placement => {
                let (row, col) = (self.term(row, Type::Row)?, self.term(col, Type::Col)?);
                Ok(Term::Placement(Box::new([row, col, self.term(piece, Type::Piece)?])))
            }
            _ => one_of(
                tree,
                &wanted.constants(self.size),
                |value| value.to_string(),
                &wanted.to_string(),
            )
            .map(Term::Constant),
        }
    }
}

fn unknown(name: &str, arity: usize) -> String {
    if let Some(namesake) = Predicate::ALL.iter().find(|predicate| predicate.name() == name) {
        format!("unknown predicate {name}/{arity}: did you mean {namesake}?")
    } else if name.starts_with(char::is_alphabetic) && name != "is" {
        format!("unknown predicate {name}/{arity}")
    } else {
        format!("`{name}` does not fit the typed form, which joins background predicates by commas")
    }
}

/// The option that is spelt like `tree`.
pub(super) fn one_of<T: Copy>(
    tree: &Tree,
    options: &[T],
    spelling: impl Fn(T) -> String,
    kind: &str,
) -> Result<T, Fault> {
    const MOST_LISTED: usize = 8;
    let (written, mut names) =
        (tree.to_string(), Vec::from_iter(options.iter().map(|&o| spelling(o))));
    if let Some(i) = names.iter().position(|name| *name == written) {
        return Ok(options[i]);
    }
    if names.len() > MOST_LISTED {
        names.splice(2..names.len() - 1, ["...".to_owned()]);
    }
    let expected = if names.is_empty() { "a variable".to_owned() } else { names.join(", ") };
    let fault = Fault::new(tree.line, format!("`{written}` is not {kind}: expected {expected}"));
    // A word that is none of the options is a slip, but `Row-Column` may well be meant.
    Err(Fault { is_untyped: !tree.children().is_empty(), ..fault })
}
