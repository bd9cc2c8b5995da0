//! Clauses that are spelt in Scheme or GDL, with a copy of the background in that language.
//!
//! The clauses are turned into Prolog. The background is known by its digests, so a file with any edit to it
//! is left to an interpreter.

mod gdl;
mod gdl_board;
mod scheme;

use kibitz_board::{Board, Player};
use kibitz_rules::{Facing, Rules};

pub use self::gdl::from_gdl;
pub use self::scheme::from_scheme;
use super::predicate::{Predicate, Role};
use super::value::{Type, Value};
use crate::sexp::Sexp;

/// Whether `digests` has a line for `forms`, in any order: the sum of the FNV-1a hash of each.
fn is_known<'f>(digests: &str, forms: impl IntoIterator<Item = &'f Sexp>) -> bool {
    fn spelling(form: &Sexp) -> String {
        let list = || Vec::from_iter(form.items().iter().map(spelling)).join(" ");
        form.as_word().map_or_else(|| format!("({})", list()), str::to_owned)
    }
    let hash = |form| {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        spelling(form).bytes().fold(0xcbf2_9ce4_8422_2325, step)
    };
    let digest = format!("{:016x}", forms.into_iter().map(hash).fold(0, u64::wrapping_add));
    digests.lines().any(|line| line.starts_with(&digest))
}

/// The predicate with this name, if these languages' backgrounds have it.
fn predicate(name: &str) -> Option<&'static Predicate<'static>> {
    let is_papers =
        |own: &Type| matches!(own, Type::Piece | Type::Row | Type::Col | Type::Placement);
    Predicate::called(name).filter(|own| {
        own.role != Role::Head
            && !["inc", "dec"].contains(&name)
            && !own.types.iter().any(is_papers)
    })
}

/// A literal in Prolog. `args` are all but the boards, and `term` spells each.
fn literal(
    predicate: &Predicate,
    args: &[Sexp],
    boards: [&str; 2],
    term: impl Fn(&Sexp, Type) -> Option<String>,
) -> Option<String> {
    let (mut args, mut boards, mut terms) = (args.iter(), boards.into_iter(), Vec::new());
    for &own in predicate.types.iter() {
        terms.push(if own == Type::Board {
            boards.next()?.to_owned()
        } else {
            term(args.next()?, own)?
        });
    }
    args.next().is_none().then(|| format!("{}({})", predicate.name, terms.join(", ")))
}

/// The boards of each of so many edits: an action, and perhaps a sequel.
fn boards(edits: usize) -> &'static [[&'static str; 2]] {
    if edits == 1 { &[["Board", "Next"]] } else { &[["Board", "Placed"], ["Placed", "Next"]] }
}

fn variable(name: &str) -> Option<String> {
    let is_plain = name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    is_plain.then(|| format!("V{name}"))
}

fn number(form: &Sexp) -> Option<i32> {
    let word = form.as_word()?;
    word.parse().ok().filter(|number: &i32| number.to_string() == word)
}

/// A constant that is one word, or a square's row and column.
fn constant(parts: &[Sexp], wanted: Type) -> Option<String> {
    match (wanted, parts) {
        (Type::Square, [row, col]) => Some(format!("{}-{}", number(row)?, number(col)?)),
        (Type::Number | Type::Count, [own]) => Some(number(own)?.to_string()),
        (Type::Player, [side]) => Some(Value::Player(player(side)?).to_string()),
        (_, [word]) => {
            let is_plain = |word: &&str| word.chars().all(|c| c.is_ascii_lowercase() || c == '_');
            word.as_word().filter(is_plain).filter(|word| !word.starts_with('_')).map(str::to_owned)
        }
        _ => None,
    }
}

fn player(form: &Sexp) -> Option<Player> {
    Player::BOTH.into_iter().find(|side| form.as_word() == Some(&side.to_string()))
}

fn clause(head: &str, body: &[String]) -> String {
    if body.is_empty() { format!("{head}.\n") } else { format!("{head} :- {}.\n", body.join(", ")) }
}

fn rules(board: Board, to_move: Player, facing: Facing, clauses: &[String]) -> Option<Rules> {
    let row =
        |row: Vec<_>| Vec::from_iter(row.into_iter().map(|own| Value::Piece(own).to_string()));
    let rows = Vec::from_iter(board.rows().into_iter().map(|own| row(own).join(", ")));
    let (rows, way) = (rows.join("], ["), facing.name());
    let setting = format!("initial_board([[{rows}]], player_{to_move}). x_faces({way}).\n");
    super::read(&(setting + &clauses.concat())).ok().map(|file| file.rules)
}
