//! From a Prolog text to rules, or to helpers.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::Size;
use kibitz_files::{Fault, rules_text};
use kibitz_rules::language::Term;
use kibitz_rules::{Rules, Setting};

use super::clause::{Clause, Literal, is_same_variable};
use super::helper::{Helper, Helpers};
use super::predicate::{Predicate, Role};
use super::program::{Definitions, Key, Program};
use super::solve::{Solver, too_many_cases};
use super::translate::merge::merge_alike;
use super::translate::{Scope, endings, moves};
use super::value::Type;
use crate::prolog_syntax::{Node, Tree, parse};

/// How deep helpers may call each other.
const MAX_NESTING: usize = 12;

/// What a Prolog rules file says.
#[derive(Debug, Clone)]
pub struct File {
    /// Its rules.
    pub rules: Rules,
    /// For each of [`Rules::rules`], the line of the clause that it came from.
    pub lines: Vec<usize>,
    /// If the file has a background: the predicates that its rules need and that it lacks.
    /// kibitz supplies them, but SWI-Prolog would not.
    pub undefined: Vec<String>,
    /// The file's own predicates that no rule uses.
    pub unused: Vec<String>,
    /// For each ending that does not say who wins if it holds for both sides, the fact that it does.
    pub ties: Vec<Term>,
    /// Whether it uses the paper's rows and columns, and so its rules name squares one by one.
    pub lists_squares: bool,
}

/// Reads rules that are clauses over the background. The background may be left out; what there is of it
/// must be as kibitz defines it, so that an edit to it is never ignored.
pub fn read(text: &str) -> Result<File, Fault> {
    let trees = parse(rules_text(text)?)?;
    let mut program = Program::of(&trees)?;
    let (initial, facing) = (program.take_initial()?, program.take_facing()?);
    let (of_moves, of_endings) = (program.take("legal_move", 3), program.take("outcome", 3));
    let mut reader = Reader::new(initial.board.size(), program.take_own()?);
    program.check_background()?;
    if of_moves.is_empty() {
        return Err(Fault::new(None, "there is no legal_move/3"));
    }
    let (mut stated, mut ties) = (reader.moves(&of_moves)?, Vec::new());
    for tree in of_endings {
        stated.extend(reader.ending(tree, &mut ties)?.into_iter().map(|rule| (rule, tree.line)));
    }
    let setting = Setting { facing: facing.unwrap_or_default(), ..Setting::new(initial) };
    for (rule, line) in &stated {
        setting.check(rule).map_err(|cause| Fault::untyped(*line, cause))?;
    }
    let undefined = program.lacks(reader.used.iter().copied().collect(), facing);
    let lists_squares = ["at", "frame", "frame_obj"].iter().any(|name| reader.used.contains(name));
    // A helper that nothing uses may be a misspelt rule, so it too must fit.
    let unused = reader.idle_helpers()?;
    let (rules, lines) = stated.into_iter().unzip();
    Ok(File { rules: Rules { setting, rules }, lines, undefined, unused, ties, lists_squares })
}

/// Reads a file of a person's own predicates, for a board of `size`. It gives those that speak only of a
/// player, a board and squares.
pub fn read_helpers(text: &str, size: Size) -> Result<Vec<Helper>, Fault> {
    let trees = parse(rules_text(text)?)?;
    let mut program = Program::of(&trees)?;
    let mut reader = Reader::new(size, program.take_own()?);
    program.check_background()?;
    reader.idle_helpers()?;
    Ok(reader.predicates.values().filter_map(|own| reader.helpers.offered(own)).collect())
}

struct Reader<'a> {
    solver: Solver,
    own: Definitions<'a>,
    /// The helpers that have been read.
    predicates: BTreeMap<Key<'a>, Predicate<'a>>,
    helpers: Helpers<'a>,
    /// The helpers whose bodies are being read.
    open: Vec<Key<'a>>,
    /// The names of the background's predicates that have been met.
    used: BTreeSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn new(size: Size, own: Definitions<'a>) -> Self {
        let (solver, helpers) = (Solver::new(size), Helpers::default());
        let (predicates, open, used) = Default::default();
        Self { solver, own, predicates, helpers, open, used }
    }

    fn scope(&self) -> Scope<'_, 'a> {
        Scope { size: self.solver.size, helpers: &self.helpers, level: 0 }
    }

    /// The rules for these clauses of `legal_move/3`, each with its line.
    fn moves(&mut self, trees: &[&'a Tree]) -> Result<Vec<(Term, usize)>, Fault> {
        let (size, mut rules, mut lines) = (self.solver.size, Vec::new(), Vec::new());
        for tree in trees {
            let (head, body) = (self.literal(tree.as_clause().0)?, self.body(goals(tree))?);
            let cases = self.solver.cases(&Clause::check(&head, &body, size)?, &self.helpers)?;
            let own = moves::rules(self.scope(), &cases);
            rules.extend(own.ok_or_else(|| too_many_cases(tree.line, size))?);
            lines.resize(rules.len(), tree.line);
        }
        Ok(merge_alike(rules).into_iter().map(|(rule, parts)| (rule, lines[parts[0]])).collect())
    }

    fn ending(&mut self, tree: &'a Tree, ties: &mut Vec<Term>) -> Result<Vec<Term>, Fault> {
        let (size, mut goals) = (self.solver.size, goals(tree));
        // The first clause that holds decides, with a cut or without.
        goals.pop_if(|goal| matches!(goal.as_call(), Some(("!", []))));
        let (head, body) = (self.literal(tree.as_clause().0)?, self.body(goals)?);
        let cases = self.solver.cases(&Clause::check(&head, &body, size)?, &self.helpers)?;
        let ending = endings::translate(self.scope(), &cases);
        let ending = ending.ok_or_else(|| too_many_cases(tree.line, size))?;
        ties.extend(ending.tie.filter(|_| leaves_ties_open(&head, &body)));
        Ok(ending.rules)
    }

    /// Reads the helpers that have not been read, and gives their names.
    fn idle_helpers(&mut self) -> Result<Vec<String>, Fault> {
        let idle = self.own.keys().copied().filter(|key| !self.predicates.contains_key(key));
        Vec::from_iter(idle).into_iter().map(|key| Ok(self.helper(key)?.to_string())).collect()
    }

    fn body(&mut self, goals: Vec<&'a Tree>) -> Result<Vec<Literal<'a>>, Fault> {
        goals.into_iter().map(|goal| self.literal(goal)).collect()
    }

    fn literal(&mut self, tree: &'a Tree) -> Result<Literal<'a>, Fault> {
        let refuse = |cause: String| Fault::untyped(tree.line, cause);
        let (name, args) =
            tree.as_call().ok_or_else(|| refuse(format!("`{tree}` is no condition")))?;
        let predicate = match Predicate::find(name, args.len()) {
            Some(predicate) => {
                self.used.insert(name);
                predicate
            }
            None if self.own.contains_key(&(name, args.len())) => {
                self.helper((name, args.len()))?
            }
            None => return Err(refuse(unknown(name, args.len()))),
        };
        // A slip is named even where a later goal is outside the typed form.
        for (arg, wanted) in args.iter().zip(&*predicate.types) {
            if matches!(arg.node, Node::Call(..) | Node::Integer(_)) {
                wanted.read(arg, self.solver.size)?;
            }
        }
        Ok(Literal { predicate, args, line: tree.line })
    }

    fn helper(&mut self, key @ (name, arity): Key<'a>) -> Result<Predicate<'a>, Fault> {
        if let Some(known) = self.predicates.get(&key) {
            return Ok(known.clone());
        }
        let (trees, size) = (self.own[&key].clone(), self.solver.size);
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
        for tree in &trees {
            clauses.push((tree.as_clause().0, self.body(goals(tree))?));
        }
        self.open.pop();

        let types = helper_types(&clauses, arity, size)
            .ok_or_else(|| refuse("needs arguments whose types show, and at most one board"))?;
        let predicate = Predicate { name, role: Role::Helper, types: types.into() };
        let mut cases = BTreeSet::new();
        for (head, body) in &clauses {
            let head =
                Literal { predicate: predicate.clone(), args: head.children(), line: head.line };
            cases.extend(self.solver.cases(&Clause::check(&head, body, size)?, &self.helpers)?);
        }
        let defined = self.helpers.define(&predicate, &cases, size);
        defined.ok_or_else(|| too_many_cases(trees[0].line, size))?;
        Ok(self.predicates.entry(key).or_insert(predicate).clone())
    }
}

fn goals(clause: &Tree) -> Vec<&Tree> {
    clause.as_clause().1.map(Tree::conjuncts).unwrap_or_default()
}

/// Whether Prolog gives a win that both sides have to whichever it finds first. `win_outcome(Outcome)` in
/// front tries x first.
fn leaves_ties_open(head: &Literal, body: &[Literal]) -> bool {
    let asks = |literal: &Literal, names: &[&str]| {
        names.contains(&literal.predicate.name)
            && literal.args.iter().any(|arg| is_same_variable(arg, &head.args[2]))
    };
    body.iter().any(|literal| asks(literal, &["owns_outcome", "owns_piece"]))
        && !asks(&body[0], &["win_outcome"])
}

/// Each argument has the type that shows first: a variable's by its use, a constant's by its spelling.
fn helper_types(clauses: &[(&Tree, Vec<Literal>)], arity: usize, size: Size) -> Option<Vec<Type>> {
    let type_of = |argument: &Tree, body: &[Literal]| {
        use Type::{Axis, Col, Direction, Number, Outcome, Piece, Player, Row, Square, Way};
        let kinds = [Player, Piece, Outcome, Row, Col, Square, Number, Way, Direction, Axis];
        let mut uses =
            body.iter().flat_map(|literal| literal.args.iter().zip(&*literal.predicate.types));
        let used =
            uses.find(|&(arg, &own)| is_same_variable(arg, argument) && own != Type::Placement);
        let spelt = || kinds.into_iter().find(|kind| kind.read(argument, size).is_ok());
        used.map(|(_, &own)| own).or_else(spelt)
    };
    let infer =
        |i: usize| clauses.iter().find_map(|(head, body)| type_of(&head.children()[i], body));
    let types = (0..arity).map(infer).collect::<Option<Vec<_>>>()?;
    (types.iter().filter(|&&own| own == Type::Board).count() <= 1).then_some(types)
}

fn unknown(name: &str, arity: usize) -> String {
    if let Some(namesake) = Predicate::called(name) {
        format!("unknown predicate {name}/{arity}: did you mean {namesake}?")
    } else if name.starts_with(char::is_alphabetic) && name != "is" {
        format!("unknown predicate {name}/{arity}")
    } else {
        format!("`{name}` does not fit the typed form, which joins background predicates by commas")
    }
}
