//! A Prolog file's clauses, sorted into the rules, the person's helpers and a copy of the background.

use std::collections::BTreeMap;

use kibitz_board::{Board, Owner, Player, Position};
use kibitz_files::Fault;
use kibitz_rules::Facing;

use super::predicate::Predicate;
use super::value::{Value, one_of};
use super::{X_FACES, background};
use crate::prolog_syntax::{Node, Tree};

/// The ISO predicates with plain names, which SWI-Prolog lets no file define.
const RESERVED: &str = include_str!("reserved.txt");

/// A predicate's name and arity.
pub(super) type Key<'a> = (&'a str, usize);

pub(super) type Definitions<'a> = BTreeMap<Key<'a>, Vec<&'a Tree>>;

/// The clauses that have not been taken.
pub(super) struct Program<'a>(Definitions<'a>);

impl<'a> Program<'a> {
    pub fn of(trees: &'a [Tree]) -> Result<Self, Fault> {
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

    pub fn take(&mut self, name: &'a str, arity: usize) -> Vec<&'a Tree> {
        self.0.remove(&(name, arity)).unwrap_or_default()
    }

    fn only_fact(&mut self, name: &'a str, arity: usize) -> Result<Option<&'a [Tree]>, Fault> {
        match self.take(name, arity)[..] {
            [] => Ok(None),
            [fact] if fact.as_clause().1.is_none() => Ok(Some(fact.children())),
            [.., last] => {
                Err(Fault::untyped(last.line, format!("{name}/{arity} must be one fact")))
            }
        }
    }

    /// Takes the predicates that are not of the background.
    pub fn take_own(&mut self) -> Result<Definitions<'a>, Fault> {
        let own: Definitions = self
            .0
            .extract_if(.., |&(name, arity), _| background::find(name, arity).is_none())
            .collect();
        let is_taken = |name| background::mentions(name) || Predicate::called(name).is_some();
        for (&(name, arity), trees) in &own {
            let indicator = format!("{name}/{arity}");
            if RESERVED.split_whitespace().any(|reserved| reserved == indicator) {
                let cause = format!("{indicator} is built into Prolog: choose another name");
                return Err(Fault::new(trees[0].line, cause));
            } else if is_taken(name) {
                let cause = format!("{indicator} is redefined: the background uses that name");
                return Err(Fault::untyped(trees[0].line, cause));
            }
        }
        Ok(own)
    }

    /// Holds every clause that is left against the background.
    pub fn check_background(&self) -> Result<(), Fault> {
        let faults = self.0.iter().filter_map(|(&(name, arity), theirs)| {
            let ours = background::find(name, arity)?;
            let is_ours = |tree: &Tree| ours.clauses.iter().any(|our| our.is_variant_of(tree));
            let is_kept = |our: &Tree| theirs.iter().any(|tree| tree.is_variant_of(our));
            let edited = theirs.iter().find(|tree| !is_ours(tree));
            let edited = edited.or(theirs.first().filter(|_| !ours.clauses.iter().all(is_kept)))?;
            let cause = format!("{name}/{arity} differs from kibitz's background");
            Some(Fault::untyped(edited.line, cause))
        });
        faults.min_by_key(|fault| fault.line).map_or(Ok(()), Err)
    }

    /// If a background is left: what the predicates with these names need, and it lacks.
    pub fn lacks(&self, used: Vec<&str>, facing: Option<Facing>) -> Vec<String> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let needed = background::needed_by(used);
        let absent = needed.iter().filter(|own| !self.0.contains_key(&(&own.name, own.arity)));
        let mut names = Vec::from_iter(absent.map(|own| format!("{}/{}", own.name, own.arity)));
        if facing.is_none() && needed.iter().any(|own| own.calls().contains(&X_FACES)) {
            names.push(format!("{X_FACES}/1"));
        }
        names
    }

    pub fn take_initial(&mut self) -> Result<Position, Fault> {
        match self.only_fact("initial_board", 2)? {
            Some([board, player]) => initial(board, player),
            _ => Err(Fault::new(None, "there is no initial_board/2")),
        }
    }

    pub fn take_facing(&mut self) -> Result<Option<Facing>, Fault> {
        let Some([way]) = self.only_fact(X_FACES, 1)? else { return Ok(None) };
        one_of(way, &Facing::ALL, |facing| facing.name().to_owned(), "a way to face").map(Some)
    }
}

/// Lets through the directives that cannot change what the rules mean.
fn check_directive(directive: &Tree) -> Result<(), Fault> {
    match directive.as_call() {
        Some(("dynamic" | "discontiguous" | "style_check", [_])) => Ok(()),
        Some(("use_module", [module])) if matches!(module.as_call(), Some(("library", _))) => {
            Ok(())
        }
        _ => Err(Fault::untyped(directive.line, format!("kibitz runs no directive `{directive}`"))),
    }
}

fn initial(board: &Tree, player: &Tree) -> Result<Position, Fault> {
    fn items(tree: &Tree) -> Result<&[Tree], Fault> {
        match &tree.node {
            Node::List(items) => Ok(items),
            _ => Err(Fault::new(tree.line, "the initial board must be a list of lists of pieces")),
        }
    }
    let piece = |tree: &Tree| -> Result<Owner, Fault> {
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
