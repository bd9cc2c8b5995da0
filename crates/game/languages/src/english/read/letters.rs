//! The letters of the kinds of piece.

use kibitz_board::{Piece, Player};
use kibitz_rules::language::{Operator, Statement, Term};

use super::super::grammar::name_of;
use super::super::names::{KindName, Names};
use super::Said;

/// A statement for each kind. One whose letters no sentence gives is x or o, or else has its initial.
pub fn kinds(sentences: &[Said], names: &Names) -> Vec<Statement> {
    let gives_o_capitals =
        |said: &Said| name_of(&said.term) == "in_capitals" && name_of(&said.term.args()[0]) == "o";
    let (mut all, has_o_capitals) = (Vec::new(), sentences.iter().any(gives_o_capitals));
    for said in sentences {
        match (name_of(&said.term), said.term.args()) {
            ("piece_kind" | "neutral_kind", _) => all.push(said.statement()),
            ("lettered", [name, Term::Text(letter)]) => {
                let [x, o] =
                    [letter.to_uppercase(), letter.to_lowercase()].map(|text| Term::text(&text));
                let [x, o] = if has_o_capitals { [o, x] } else { [x, o] };
                all.push(said.with(Operator::PieceKind.of([name.clone(), x, o])).statement());
            }
            ("shown_as", [side, name, letter]) => {
                let place = 1 + usize::from(name_of(side) == "o");
                let is_open = |last: &mut Statement| {
                    last.term.args()[0] == *name
                        && last.term.args().get(place) == Some(&Term::text(""))
                };
                let blank = || vec![name.clone(), Term::text(""), Term::text("")];
                let mut args =
                    all.pop_if(is_open).map_or_else(blank, |last| last.term.args().to_vec());
                args[place] = letter.clone();
                all.push(said.with(Operator::PieceKind.of(args)).statement());
            }
            _ => {}
        }
    }
    for (place, kind) in names.kinds.iter().enumerate() {
        if all.iter().all(|other| other.term.args()[0] != Term::text(&kind.name)) {
            let term = lettered(kind, names, &all);
            all.insert(place.min(all.len()), Statement { term, line: None });
        }
    }
    all
}

fn lettered(kind: &KindName, names: &Names, others: &[Statement]) -> Term {
    let is_free = |letter: &char| {
        let mut used = others.iter().flat_map(|other| &other.term.args()[1..]);
        !used.any(
            |own| matches!(own, Term::Text(own) if own.eq_ignore_ascii_case(&letter.to_string())),
        )
    };
    let name = Term::text(&kind.name);
    if kind.owners == [None] {
        let mark = String::from_iter(Piece::MARKS.chars().find(is_free));
        return Operator::NeutralKind.of([name, Term::text(&mark)]);
    }
    let initials = kind.name.chars().filter(char::is_ascii_alphabetic).chain('a'..='z');
    let initial =
        initials.filter(|c| !"xoXO".contains(*c)).chain('0'..='9').find(is_free).unwrap_or('?');
    let letter = |side: Player| match side {
        _ if !kind.owners.contains(&Some(side)) => String::new(),
        _ if names.kinds_of(Some(side)).next() == Some(kind)
            && is_free(&Piece::plain(side).letter()) =>
        {
            side.to_string()
        }
        Player::X => initial.to_ascii_uppercase().into(),
        Player::O => initial.to_ascii_lowercase().into(),
    };
    Operator::PieceKind.of([name, Term::text(&letter(Player::X)), Term::text(&letter(Player::O))])
}
