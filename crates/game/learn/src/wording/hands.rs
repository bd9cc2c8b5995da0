//! A limit on how many pieces a side has placed is a hand of so many.

use kibitz_board::Player;
use kibitz_rules::Setting;
use kibitz_rules::language::Term;

use crate::grammar::{name_of, term};
use crate::moves::{Ban, Clause, Part};
use crate::tables::{Literal, Slot};

pub(super) fn introduce(setting: &mut Setting, parts: &mut [(Part, Vec<usize>)]) {
    let stocks = Player::BOTH.map(|side| {
        let clauses = parts
            .iter()
            .filter_map(|(part, _)| if let Part::May(own) = part { Some(own) } else { None });
        let mut own = clauses.filter(|clause| is_for(clause, side) && is_placing(clause));
        own.find_map(|clause| {
            clause.bans.iter().filter_map(limit).find(|own| own.1).map(|own| own.0)
        })
    });
    for (side, stock) in Player::BOTH.into_iter().zip(stocks) {
        setting.hands.extend(setting.piece(Some(side), None).zip(stock));
    }
    for (part, _) in parts {
        let Part::May(clause) = part else { continue };
        let sides = Vec::from_iter(Player::BOTH.into_iter().filter(|&side| is_for(clause, side)));
        for ban in &mut clause.bans {
            if let Some((stock, holds)) = limit(ban)
                && sides.iter().all(|side| stocks[side.index()] == Some(stock))
            {
                *ban = vec![Literal { slot: Slot::Before, term: term("hand_empty", []), holds }];
            }
        }
        let is_empty = |ban: &Ban| matches!(&ban[..], [own] if own.holds && name_of(&own.term) == "hand_empty");
        let rest = Vec::from_iter(clause.bans.iter().filter(|ban| !is_empty(ban)).cloned());
        if is_placing(clause) && rest.len() < clause.bans.len() {
            clause.action =
                term("place_from_hand(A, B)", [&clause.action.args()[0], &clause.action.args()[1]]);
            clause.bans = rest;
        }
    }
}

fn is_for(clause: &Clause, side: Player) -> bool {
    clause.side.is_none_or(|own| own == side)
}

fn is_placing(clause: &Clause) -> bool {
    name_of(&clause.action) == "place" && name_of(&clause.action.args()[0]) == "any_kind"
}

/// For a ban on having placed at least so many, or on not having: that number, and which it is.
fn limit(ban: &Ban) -> Option<(i32, bool)> {
    let [Literal { slot: Slot::Before, term: fact, holds }] = &ban[..] else { return None };
    let [placed, Term::Number(stock)] = fact.args() else { return None };
    (*placed == term("placed(yours)", [])).then_some((*stock, *holds))
}
