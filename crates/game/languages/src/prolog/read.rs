use std::collections::BTreeMap;

use kibitz_board::{Board, Owner, Player, Position, Size};
use kibitz_files::{Fault, rules_text};
use kibitz_rules::form::{Clause, Facing, Predicate, Rules, Value};

use super::clauses::{Definitions, Reader, one_of};
use super::{X_FACES, background, ties};
use crate::prolog_syntax::{Node, Tree, parse};

/// The ISO predicates with plain names, which SWI-Prolog lets no file define.
const RESERVED: &str = include_str!("reserved.txt");

/// What a Prolog rules file says.
#[derive(Debug, Clone)]
pub struct File {
    /// Its rules. [`kibitz_rules::BoardGame::compile`] checks their variables' types.
    pub rules: Rules,
    /// If the file has a background: the predicates that its rules need and that it lacks.
    /// kibitz supplies them, but SWI-Prolog would not.
    pub undefined: Vec<String>,
    /// The file's own predicates that no rule uses.
    pub unused: Vec<String>,
    /// The endings that do not say who wins if they hold for both sides.
    pub open_endings: Vec<Clause>,
}

/// Reads rules that fit the typed form. The background may be left out; what there is of it must
/// be as kibitz defines it, so that an edit to it is never ignored.
pub fn read(text: &str) -> Result<File, Fault> {
    let trees = trees(text)?;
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
    let mut reader = Reader::new(initial.board.size(), program.take_own()?);
    program.check_background()?;
    if moves.is_empty() {
        return Err(Fault::new(None, "there is no legal_move/3"));
    }
    let (moves, endings) = (reader.clauses(&moves)?, reader.clauses(&endings)?);
    let mut rules = Rules { initial, facing: facing.unwrap_or_default(), moves, endings };
    // A helper that nothing uses may be a misspelt rule, so it too must fit.
    let idle = reader.helpers()?.into_iter().filter(|helper| !rules.predicates().contains(&helper));
    let unused = idle.map(|helper| helper.to_string()).collect();

    let mut undefined = program.lacks(&rules);
    if !program.0.is_empty() && facing.is_none() && background::uses_facing(&rules) {
        undefined.push(format!("{X_FACES}/1"));
    }
    let open_endings =
        rules.endings.iter().filter(|ending| ties::is_open(ending)).cloned().collect();
    rules.endings.iter_mut().for_each(ties::unguard);
    Ok(File { rules, undefined, unused, open_endings })
}

/// Reads a file of a person's own predicates, for a board of `size`.
pub fn read_helpers(text: &str, size: Size) -> Result<Vec<Predicate>, Fault> {
    let trees = trees(text)?;
    let mut program = Program::of(&trees)?;
    let mut reader = Reader::new(size, program.take_own()?);
    program.check_background()?;
    reader.helpers()
}

fn trees(text: &str) -> Result<Vec<Tree>, Fault> {
    parse(rules_text(text)?)
}

/// A file's clauses, by name and arity.
struct Program<'a>(Definitions<'a>);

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
            [.., last] => {
                Err(Fault::untyped(last.line, format!("{name}/{arity} must be one fact")))
            }
        }
    }

    /// Takes the predicates that are not of the background.
    fn take_own(&mut self) -> Result<Definitions<'a>, Fault> {
        let own: Definitions = self
            .0
            .extract_if(.., |&(name, arity), _| background::find(name, arity).is_none())
            .collect();
        let is_taken =
            |name| background::mentions(name) || Predicate::ALL.iter().any(|p| p.name() == name);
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
    fn check_background(&self) -> Result<(), Fault> {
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

fn facing(way: &Tree) -> Result<Facing, Fault> {
    one_of(way, &Facing::ALL, |facing| facing.name().to_owned(), "a way to face")
}
