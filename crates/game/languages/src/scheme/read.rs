use kibitz_board::{Board, Player, Position, Size};
use kibitz_rules::form::{Facing, Rules};

use super::{LIBRARY, Scheme, board_place, print};
use crate::plain::{self, Call, Dialect, Plain};
use crate::sexp::{self, Sexp};

/// The rules in a file that is as [`print`] would write it, but for its layout and comments. Any other
/// is a person's own program.
pub fn read(text: &str) -> Option<Rules> {
    let forms = Vec::from_iter(sexp::parse(text).ok()?.into_iter().map(|(form, _)| form));
    let defined = |name: &str| {
        forms.iter().find_map(|form| match form.as_call()? {
            ("define", [head, body]) if head.as_call()?.0 == name => Some(body.as_call()?.1),
            _ => None,
        })
    };
    let word = |name| defined(name)?.first()?.as_word();
    let row = |row: &Sexp| row.words().concat().replace("none", ".");
    let rows = Vec::from_iter(defined("initial-board")?.first()?.items().iter().map(row));
    let board: Board = rows.join("/").parse().ok()?;
    let clauses = |names: &[&str]| {
        let all = names.iter().filter_map(|name| defined(name)).flatten().filter_map(Sexp::as_call);
        let cases = all.filter(|(name, _)| *name == "cases");
        Some(Plain::clauses(
            &cases.map(|(_, parts)| plain(parts, board.size())).collect::<Option<Vec<_>>>()?,
        ))
    };
    let rules = Rules {
        initial: Position {
            board,
            to_move: Player::try_from(word("first-player")?.to_owned()).ok()?,
        },
        facing: Facing::ALL.into_iter().find(|way| Some(way.name()) == word("x-faces"))?,
        moves: clauses(&["ordinary-moves", "legal-moves"])?,
        endings: clauses(&["outcome"])?,
    };
    LIBRARY.accounts_for(&forms, &print(&rules).ok()?).then_some(rules)
}

fn plain(parts: &[Sexp], size: Size) -> Option<Plain> {
    let (mut result, tests) = parts.split_last()?;
    let tests =
        tests.iter().filter(|part| part.items().get(1).and_then(Sexp::as_word) != Some("in"));
    let conditions = tests.map(|test| call(test, size)).collect::<Option<_>>()?;
    let mut deeds = Vec::new();
    while let Some(inner) = result.items().last() {
        deeds.insert(0, call(result, size)?);
        result = inner;
    }
    Some(Plain { conditions, deeds })
}

fn call(expression: &Sexp, size: Size) -> Option<Call> {
    let (name, args) = expression.as_call()?;
    let predicate = plain::predicate(&name.trim_end_matches('?').replace('-', "_"))?;
    let args = args.iter().enumerate().filter(|&(place, _)| Some(place) != board_place(predicate));
    Scheme::call(predicate, &Vec::from_iter(args.map(|(_, arg)| arg.clone())), size)
}
