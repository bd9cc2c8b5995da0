//! The facts that give GDL's background its board and its numbers, since GDL has no arithmetic.

use std::collections::BTreeSet;

use kibitz_board::{Board, Player, Position, Size};
use kibitz_rules::{Facing, Setting, Way};

use super::gdl::Relations;
use super::number;
use crate::clauses::translate::terms::call;
use crate::clauses::value::{Type, Value};
use crate::sexp::Sexp;

/// The way of a step, by its rows and columns from -1.
const COMPASS: [[&str; 3]; 3] = [
    ["northwest", "north", "northeast"],
    ["west", "", "east"],
    ["southwest", "south", "southeast"],
];

type Facts = BTreeSet<String>;

/// Takes the facts, and gives the start and the facing. They must be just those of such a board, with
/// numbers enough for the `stated` literals and so many endings.
pub(super) fn take(
    relations: &mut Relations,
    stated: &[&Sexp],
    endings: usize,
) -> Option<(Board, Player, Facing)> {
    let [rows, columns, init, heads, signed, succ] =
        ["row", "column", "init", "heads", "signed", "succ"].map(|name| -> Facts {
            relations.remove(name).into_iter().flatten().map(Sexp::to_string).collect()
        });
    let size = Size::new(rows.len(), columns.len())?;
    let initial = start(&init, size)?;
    let facing = match heads.is_empty() {
        true => Facing::default(),
        false => {
            Facing::ALL.into_iter().find(|&way| headings(initial, way).as_ref() == Some(&heads))?
        }
    };
    let side = i32::from(size.rows().max(size.cols()));
    let are = |facts: &Facts, first: i32, fact: fn(i32) -> String| {
        *facts == (first..).take(facts.len()).map(fact).collect()
    };
    let sign =
        |n: i32| format!("(signed {n} {} {})", if n < 0 { "backward" } else { "forward" }, n.abs());
    let is_exact = are(&rows, 0, |n| format!("(row {n})"))
        && are(&columns, 0, |n| format!("(column {n})"))
        && are(&succ, 0, |n| format!("(succ {n} {})", n + 1))
        && are(&signed, 1 - side, sign)
        && [0, 2 * side as usize - 1].contains(&signed.len())
        && succ.len() as i32 >= largest(stated, size).max(side).max(endings as i32);
    is_exact.then_some((initial.board, initial.to_move, facing))
}

fn start(init: &Facts, size: Size) -> Option<Position> {
    let side = |fact: String| {
        Player::BOTH.into_iter().find(|side| init.contains(&format!("(init ({fact} {side}))")))
    };
    let board = Board::from_fn(size, |at| side(format!("cell {} {}", at.row, at.col)));
    let is_all = init.len() == 1 + board.count(Player::X) + board.count(Player::O);
    is_all.then_some(Position { board, to_move: side("control".into())? })
}

fn headings(initial: Position, facing: Facing) -> Option<Facts> {
    let (setting, mut facts) = (Setting { facing, ..Setting::new(initial) }, Facts::new());
    for direction in Type::Direction.constants(setting.size()) {
        let Value::Ways { word, idea } = direction else { continue };
        for player in Player::BOTH {
            for way in setting.ways(&call(idea, []).expand().ok()?, player, None).ok()? {
                let (Way::Link(down, across) | Way::Leap(down, across)) = way;
                let compass = COMPASS[(down + 1) as usize][(across + 1) as usize];
                facts.insert(format!("(heads {player} {word} {compass})"));
            }
        }
    }
    Some(facts)
}

/// The largest number that the literals name or count to.
fn largest(stated: &[&Sexp], size: Size) -> i32 {
    let counts = |literal: &&Sexp| {
        matches!(literal.as_call(), Some(("at_least" | "at_most" | "has_more", _)))
    };
    let named = stated.iter().flat_map(|literal| literal.items()).filter_map(number);
    named.chain(stated.iter().any(counts).then_some(size.area() as i32)).max().unwrap_or(0)
}
