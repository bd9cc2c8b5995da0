//! Finds the kinds and the sides that a text brings in.

use kibitz_board::{Owner, Player};
use kibitz_rules::language::{Operator, Term};

use super::super::grammar::name_of;
use super::super::names::{KindName, Names, is_listed};
use super::super::words::{self, Symbol};
use super::layout::Passage;
use super::sentences::Reader;

const BOTH: [Owner; 2] = [Some(Player::X), Some(Player::O)];

/// The names that the sentences give, as far as `reader` could read them.
pub fn names(reader: &Reader, passages: &[Passage]) -> Names {
    let parts = reader.sentences.iter().flat_map(|said| said.term.split(Operator::Rules));
    let (parts, mut names) = (Vec::from_iter(parts), Names::default());
    // Where a game has one kind, its sentences have no name for it.
    let only = match &reader.names.kinds[..] {
        [only] => only.name.as_str(),
        _ => "piece",
    };
    let kind_name =
        |kind: &Term| if let Term::Kind(name) = kind { name.to_string() } else { only.into() };
    for part in &parts {
        match (name_of(part), part.args()) {
            ("piece_kind", [Term::Text(name), letters @ ..]) => {
                let owners =
                    BOTH.into_iter().zip(letters).filter(|(_, letter)| **letter != Term::text(""));
                names.add_kind(name, &Vec::from_iter(owners.map(|(owner, _)| owner)));
            }
            ("neutral_kind", [Term::Text(name), _]) => names.add_kind(name, &[None]),
            ("lettered", [Term::Text(name), _]) => names.add_kind(name, &BOTH),
            ("shown_as", [side, Term::Text(name), _]) => names.add_kind(name, &owners(side)),
            ("owns", [side, kind]) => names.add_kind(&kind_name(kind), &owners(side)),
            ("side_name", [side, Term::Text(name)]) => {
                if let [Some(side)] = owners(side)[..] {
                    names.sides[side.index()] = Some(name.to_string());
                }
            }
            ("starts", [side]) => names.first = side.owner(Player::X),
            _ => {}
        }
    }
    for part in &parts {
        if let ("starts_on" | "starts_with", [side, .., kind, cells]) = (name_of(part), part.args())
        {
            add_unowned(&mut names, &kind_name(kind), side, cells);
        }
    }
    let has_kinds = names.kinds.iter().any(|kind| kind.owners != [None]);
    if let Some(mention) = reader.mentions.first().filter(|_| !has_kinds) {
        names.add_kind(&kind_name(mention), &BOTH);
    }
    give_each_side_a_kind(&mut names, &parts);
    for part in parts.iter().flat_map(|part| part.parts()) {
        if let ("become", [kind]) = (name_of(part), part.args()) {
            let name = kind_name(kind);
            let is_new = names.kinds.iter().all(|kind| kind.name != name);
            names.add_kind(&name, if is_new { &BOTH } else { &[] });
        }
    }
    name_by_colours(&mut names, &reader.names, passages);
    names
}

/// "You" are each of the players.
pub fn owners(side: &Term) -> Vec<Owner> {
    match name_of(side) {
        "you" | "other" => BOTH.into(),
        _ => vec![side.owner(Player::X)],
    }
}

/// "The geese start on the top row" gives the geese to a side that has no pieces yet.
fn add_unowned(names: &mut Names, name: &str, side: &Term, cells: &Term) {
    if names.kinds.iter().any(|kind| kind.name == name) || name == "piece" {
        return;
    }
    let is_each_sides_own = cells.expand().is_ok_and(|cells| super::start::uses_facing(&cells));
    let without = BOTH.into_iter().find(|&owner| names.kinds_of(owner).next().is_none());
    match (owners(side), without) {
        (both, Some(owner)) if both == BOTH && !is_each_sides_own && !is_generic(name) => {
            names.add_kind(name, &[owner]);
        }
        (owners, _) => names.add_kind(name, &owners),
    }
}

fn is_generic(name: &str) -> bool {
    is_listed("any piece", Symbol::word(name))
}

/// A side with no kind has plain pieces, unless the text lists the kinds with their letters.
fn give_each_side_a_kind(names: &mut Names, parts: &[&Term]) {
    let has = |wanted: &[&str]| parts.iter().any(|part| wanted.contains(&name_of(part)));
    if has(&["piece_kind", "lettered", "shown_as", "no_plain_pieces"]) {
        return;
    }
    let owners =
        Vec::from_iter(BOTH.into_iter().filter(|&side| names.kinds_of(side).next().is_none()));
    if names.kinds.iter().any(|kind| kind.name == "piece") {
        names.add_kind("piece", &owners);
        // A side's first kind is the one that "a piece" means.
        names.kinds.sort_by_key(|kind| kind.name != "piece");
    } else if !owners.is_empty() {
        names.kinds.insert(0, KindName { name: "piece".into(), owners });
    }
}

/// Colours that no sentence gives to x or o go to the sides in the order of play.
fn name_by_colours(names: &mut Names, earlier: &Names, passages: &[Passage]) {
    let mut colours = Vec::new();
    let tokens = Vec::from_iter(passages.iter().flat_map(|passage| &passage.tokens));
    let square = Symbol::word("square");
    for (index, token) in tokens.iter().enumerate() {
        let colour = words::capitalized(&token.text.to_lowercase());
        let is_taken = names.sides.iter().flatten().any(|name| Symbol::word(name) == token.symbol);
        let is_of_board = match tokens[index + 1..] {
            [next, ..] if next.symbol == square => next.line == token.line,
            [and, _, next, ..] => and.is("and") && next.symbol == square,
            _ => false,
        };
        if is_listed("sides", token.symbol)
            && !is_taken
            && !is_of_board
            && !colours.contains(&colour)
        {
            colours.push(colour);
        }
    }
    if names.sides == [None, None] && !colours.is_empty() {
        let is_lettered = passages.iter().flat_map(|p| &p.tokens).any(|token| token.is("o"));
        let starter = names.first.and_then(|first| earlier.sides[first.index()].clone());
        if let Some(place) = colours.iter().position(|colour| Some(colour) == starter.as_ref())
            && !is_lettered
        {
            colours.swap(0, place);
            names.first = Some(Player::X);
        }
    }
    let mut colours = colours.into_iter();
    for name in names.sides.iter_mut().filter(|name| name.is_none()) {
        *name = colours.next();
    }
}
