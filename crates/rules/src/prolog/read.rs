use std::collections::BTreeMap;

use super::parser::{Node, Tree, parse};
use super::{X_FACES, background};
use crate::form::{Clause, Facing, Literal, Predicate, Rules, Term, Type, Value};
use crate::{Board, Fault, Piece, Player, Position, Size, without_bom};

/// The longest rules file, in bytes. A learned one has about 3,000.
const MAX_BYTES: usize = 1 << 20;

/// What a Prolog rules file says.
#[derive(Debug, Clone)]
pub struct File {
    /// Its rules. [`crate::BoardGame::compile`] checks their variables' types.
    pub rules: Rules,
    /// If the file has a background: the predicates that its rules need and that it lacks.
    /// kibitz supplies them, but SWI-Prolog would not.
    pub undefined: Vec<String>,
}

/// Reads rules that fit the typed form. The background may be left out; what there is of it must
/// be as kibitz defines it, so that an edit to it is never ignored.
pub fn read(text: &str) -> Result<File, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::new(
            None,
            format!("too long for rules: the limit is {MAX_BYTES} bytes"),
        ));
    }
    let trees = parse(without_bom(text))?;
    let mut program = Program::of(&trees)?;
    let initial = match program.only_fact("initial_board", 2)? {
        Some([board, player]) => initial(board, player)?,
        _ => return Err(Fault::new(None, "there is no initial_board/2")),
    };
    let facing = match program.only_fact(X_FACES, 1)? {
        Some([way]) => Some(facing(way)?),
        _ => None,
    };
    let (moves, endings) = (program.take("legal_move", 3), program.take("outcome", 3));
    program.check_background()?;
    if moves.is_empty() {
        return Err(Fault::new(None, "there is no legal_move/3"));
    }
    let size = initial.board.size();
    let clauses = |trees: Vec<&Tree>| trees.iter().map(|tree| clause(tree, size)).collect();
    let (moves, endings): (Result<_, _>, Result<_, _>) = (clauses(moves), clauses(endings));
    let rules =
        Rules { initial, facing: facing.unwrap_or_default(), moves: moves?, endings: endings? };

    let mut undefined = program.lacks(&rules);
    if !program.0.is_empty() && facing.is_none() && background::uses_facing(&rules) {
        undefined.push(format!("{X_FACES}/1"));
    }
    Ok(File { rules, undefined })
}

/// The literals of a conjunction, for tables of them in this crate.
pub(crate) fn literals(text: &str, size: Size) -> Result<Vec<Literal>, Fault> {
    let trees = if text.is_empty() { Vec::new() } else { parse(&format!("{text}."))? };
    trees.iter().flat_map(Tree::conjuncts).map(|tree| literal(tree, size)).collect()
}

/// A file's clauses, by name and arity.
struct Program<'a>(BTreeMap<(&'a str, usize), Vec<&'a Tree>>);

impl<'a> Program<'a> {
    fn of(trees: &'a [Tree]) -> Result<Self, Fault> {
        let mut clauses = BTreeMap::<_, Vec<_>>::new();
        for tree in trees {
            match tree.as_clause().0.as_call() {
                Some((":-", [directive])) => check_directive(directive)?,
                Some((name, args)) => clauses.entry((name, args.len())).or_default().push(tree),
                None => return Err(Fault::new(tree.line, format!("`{tree}` is not a clause"))),
            }
        }
        Ok(Self(clauses))
    }

    fn take(&mut self, name: &'a str, arity: usize) -> Vec<&'a Tree> {
        self.0.remove(&(name, arity)).unwrap_or_default()
    }

    fn only_fact(&mut self, name: &'a str, arity: usize) -> Result<Option<&'a [Tree]>, Fault> {
        match self.take(name, arity)[..] {
            [] => Ok(None),
            [fact] if fact.as_clause().1.is_none() => Ok(Some(fact.children())),
            [.., last] => Err(Fault::new(last.line, format!("{name}/{arity} must be one fact"))),
        }
    }

    /// Holds every clause that is left against the background.
    fn check_background(&self) -> Result<(), Fault> {
        let faults = self.0.iter().filter_map(|(&(name, arity), theirs)| {
            let Some(ours) = background::find(name, arity) else {
                let cause = format!(
                    "{name}/{arity} is a predicate of the file's own, but kibitz runs only \
                     initial_board/2, legal_move/3 and outcome/3 on its background"
                );
                return Some(Fault::new(theirs[0].line, cause));
            };
            let is_ours = |tree: &Tree| ours.clauses.iter().any(|our| our.is_variant_of(tree));
            let is_kept = |our: &Tree| theirs.iter().any(|tree| tree.is_variant_of(our));
            let edited = theirs.iter().find(|tree| !is_ours(tree));
            let edited = edited.or(theirs.first().filter(|_| !ours.clauses.iter().all(is_kept)))?;
            let cause = format!(
                "{name}/{arity} differs from kibitz's background, which cannot be changed: \
                 restore or remove it, and make the change in legal_move/3 or outcome/3"
            );
            Some(Fault::new(edited.line, cause))
        });
        faults.min_by_key(|fault| fault.line).map_or(Ok(()), Err)
    }

    fn lacks(&self, rules: &Rules) -> Vec<String> {
        let used = background::used_by(rules).into_iter();
        used.filter(|used| !self.0.is_empty() && !self.0.contains_key(&(&used.name, used.arity)))
            .map(|used| format!("{}/{}", used.name, used.arity))
            .collect()
    }
}

/// Lets through the directives that cannot change what the rules mean.
fn check_directive(directive: &Tree) -> Result<(), Fault> {
    match directive.as_call() {
        Some(("dynamic" | "discontiguous" | "style_check", [_])) => Ok(()),
        Some(("use_module", [module])) if matches!(module.as_call(), Some(("library", _))) => {
            Ok(())
        }
        _ => Err(Fault::new(directive.line, format!("kibitz runs no directive `{directive}`"))),
    }
}

fn initial(board: &Tree, player: &Tree) -> Result<Position, Fault> {
    fn items(tree: &Tree) -> Result<&[Tree], Fault> {
        match &tree.node {
            Node::List(items) => Ok(items),
            _ => Err(Fault::new(tree.line, "the initial board must be a list of lists of pieces")),
        }
    }
    let piece = |tree: &Tree| -> Result<Piece, Fault> {
        match tree.to_string().as_str() {
            // To Prolog `X` is a variable, but here it can only mean the piece.
            "x" | "X" => Ok(Some(Player::X)),
            "o" | "O" => Ok(Some(Player::O)),
            "none" => Ok(None),
            _ => {
                Err(Fault::new(tree.line, format!("unknown piece `{tree}`: expected x, o or none")))
            }
        }
    };
    let rows = items(board)?.iter().map(|row| items(row)?.iter().map(piece).collect());
    let board = Board::from_rows(&rows.collect::<Result<Vec<_>, _>>()?)
        .map_err(|error| Fault::new(board.line, error.to_string()))?;
    let to_move = one_of(player, &Player::BOTH, |p| Value::Player(p).to_string(), "a player")?;
    Ok(Position { board, to_move })
}

fn facing(way: &Tree) -> Result<Facing, Fault> {
    one_of(way, &Facing::ALL, |facing| facing.name().to_owned(), "a way to face")
}

/// The option that is spelt like `tree`.
fn one_of<T: Copy>(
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
    Err(Fault::new(tree.line, format!("`{written}` is not {kind}: expected {expected}")))
}

fn clause(tree: &Tree, size: Size) -> Result<Clause, Fault> {
    let (head, body) = tree.as_clause();
    let head = literal(head, size)?;
    let mut goals = body.map(Tree::conjuncts).unwrap_or_default();
    let is_cut = |goal: &mut &Tree| matches!(goal.as_call(), Some(("!", [])));
    let overrules = head.predicate == Predicate::Outcome && goals.pop_if(is_cut).is_some();
    let body = goals.iter().map(|goal| literal(goal, size)).collect::<Result<_, _>>()?;
    Ok(Clause { head, body, overrules })
}

fn literal(tree: &Tree, size: Size) -> Result<Literal, Fault> {
    let refuse = |cause: String| Fault::new(tree.line, cause);
    let (name, args) = tree.as_call().ok_or_else(|| refuse(format!("`{tree}` is no condition")))?;
    let predicate = Predicate::find(name, args.len()).ok_or_else(|| refuse(unknown(name, args)))?;
    let terms = args.iter().zip(predicate.types()).map(|(arg, &wanted)| term(arg, wanted, size));
    Ok(Literal { predicate, args: terms.collect::<Result<_, _>>()?, line: Some(tree.line) })
}

fn unknown(name: &str, args: &[Tree]) -> String {
    let arity = args.len();
    if let Some(namesake) = Predicate::ALL.iter().find(|predicate| predicate.name() == name) {
        format!("unknown predicate {name}/{arity}: did you mean {namesake}?")
    } else if name.starts_with(char::is_alphabetic) && name != "is" {
        format!("unknown predicate {name}/{arity}")
    } else {
        format!("`{name}` does not fit kibitz's rules, which join background predicates by commas")
    }
}

fn term(tree: &Tree, wanted: Type, size: Size) -> Result<Term, Fault> {
    match (&tree.node, tree.children()) {
        (Node::Variable(name), _) => Ok(Term::variable(name)),
        (Node::List(_), [row, col, piece]) if wanted == Type::Placement => {
            let (row, col) = (term(row, Type::Row, size)?, term(col, Type::Col, size)?);
            Ok(Term::Placement(Box::new([row, col, term(piece, Type::Piece, size)?])))
        }
        _ => one_of(tree, &wanted.constants(size), |value| value.to_string(), &wanted.to_string())
            .map(Term::Constant),
    }
}
