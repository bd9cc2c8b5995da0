//! Clauses as `cases` in Scheme.

use std::collections::BTreeMap;

use kibitz_board::Board;
use kibitz_rules::{Facing, Rules};

use super::{boards, clause, constant, is_known, literal, player, predicate, rules, variable};
use crate::clauses::predicate::Role;
use crate::clauses::value::Type;
use crate::sexp::{self, Sexp};

const DIGESTS: &str = include_str!("scheme.digests");
const ORDINARY_MOVES: &str = "(ordinary-moves player board)";
/// A variable with one of these names would hide something that a clause needs.
const TAKEN: [&str; 8] =
    ["board", "cases", "in", "outcomes", "pass", "players", "quote", "squares"];

/// The rules in a Scheme file, if it has nothing but clauses and the background.
pub fn from_scheme(text: &str) -> Option<Rules> {
    let (forms, mut own) = (sexp::parse(text).ok()?, BTreeMap::new());
    for (form, _) in forms.iter().filter(|(form, _)| !is_known(DIGESTS, [form])) {
        let ("define", [head, body]) = form.as_call()? else { return None };
        if own.insert(head.to_string(), body.as_call()?).is_some() {
            return None;
        }
    }
    let mut take = |head: &str, operator: &str| {
        own.remove(head).filter(|(own, _)| *own == operator).map(|(_, args)| args)
    };
    let [[rows], [first], [way]] = [
        take("initial-board", "quote")?,
        take("first-player", "quote")?,
        take("x-faces", "quote")?,
    ] else {
        return None;
    };
    let legal = take("(legal-moves player board)", "append")?;
    let (ordinary, forced) = match legal {
        [first, forced @ ..] if first.to_string() == ORDINARY_MOVES => {
            (take(ORDINARY_MOVES, "append")?, forced)
        }
        _ => (legal, &[][..]),
    };
    let is_forced = |cases: &Sexp| cases.words().contains(&"forced-pass");
    let endings = take("(outcome mover board)", "first-of")?;
    if !own.is_empty() || ordinary.iter().any(is_forced) || !forced.iter().all(is_forced) {
        return None;
    }
    let clauses = ordinary.iter().chain(forced).map(legal_move).chain(endings.iter().map(outcome));
    let facing = Facing::ALL.into_iter().find(|own| way.as_word() == Some(own.name()))?;
    rules(board(rows)?, player(first)?, facing, &clauses.collect::<Option<Vec<_>>>()?)
}

fn board(rows: &Sexp) -> Option<Board> {
    let piece =
        |own: &Sexp| if own.as_word() == Some("none") { Some(None) } else { player(own).map(Some) };
    let rows = rows.items().iter().map(|row| row.items().iter().map(piece).collect());
    Board::from_rows(&rows.collect::<Option<Vec<Vec<_>>>>()?).ok()
}

fn legal_move(cases: &Sexp) -> Option<String> {
    let ("cases", [parts @ .., result]) = cases.as_call()? else { return None };
    let mut body = Body::of("player", parts)?;
    let (mut edits, mut inner) = (Vec::new(), result);
    while let [name, args @ .., board] = inner.items() {
        edits.insert(0, (predicate(&in_prolog(name.as_word()?)?)?, args));
        inner = board;
    }
    let roles = Vec::from_iter(edits.iter().map(|(predicate, _)| predicate.role));
    let is_whole = matches!(roles[..], [Role::Action] | [Role::Action, Role::Sequel]);
    if !is_whole || inner.as_word() != Some("board") {
        return None;
    }
    for ((predicate, args), &boards) in edits.iter().zip(boards(edits.len())) {
        let edit = literal(predicate, args, boards, |arg, own| body.term(arg, own))?;
        body.literals.push(edit);
    }
    Some(clause("legal_move(Vplayer, Board, Next)", &body.literals))
}

/// The outcome is chosen first, so that x has a win that both sides have.
fn outcome(cases: &Sexp) -> Option<String> {
    let ("cases", [parts @ .., result]) = cases.as_call()? else { return None };
    let is_whole = parts.first()?.to_string() == "(outcome in outcomes)";
    let body =
        Body::of("mover", parts).filter(|_| is_whole && result.as_word() == Some("outcome"))?;
    Some(clause("outcome(Vmover, Board, Voutcome)", &body.literals))
}

fn in_prolog(name: &str) -> Option<String> {
    (!name.contains('_')).then(|| name.replace('-', "_"))
}

struct Body<'s> {
    variables: BTreeMap<&'s str, Type>,
    literals: Vec<String>,
}

impl<'s> Body<'s> {
    /// The choices and the tests of one `cases`, in which `player` is given.
    fn of(player: &'s str, parts: &'s [Sexp]) -> Option<Self> {
        let mut body = Self { variables: [(player, Type::Player)].into(), literals: Vec::new() };
        for part in parts {
            match part.as_call()? {
                (name, [word, values]) if word.as_word() == Some("in") => {
                    body.choose(name, values)?
                }
                (name, args) => body.test(name.strip_suffix('?')?, args)?,
            }
        }
        Some(body)
    }

    fn choose(&mut self, name: &'s str, values: &Sexp) -> Option<()> {
        let own = match values.as_word()? {
            "players" => Type::Player,
            "outcomes" => Type::Outcome,
            "squares" => Type::Square,
            _ => return None,
        };
        let is_name = name.starts_with(char::is_alphabetic) && variable(name).is_some();
        (is_name && !TAKEN.contains(&name) && self.variables.insert(name, own).is_none())
            .then_some(())
    }

    fn test(&mut self, name: &str, args: &[Sexp]) -> Option<()> {
        let predicate = predicate(&in_prolog(name)?)?;
        let mut args = args.to_vec();
        if let Some(place) = predicate.types.iter().position(|&own| own == Type::Board) {
            args.get(place).filter(|board| board.as_word() == Some("board"))?;
            args.remove(place);
        }
        let test = literal(predicate, &args, ["Board"; 2], |arg, own| self.term(arg, own))?;
        self.literals.push(test);
        Some(())
    }

    fn term(&self, arg: &Sexp, wanted: Type) -> Option<String> {
        match arg.as_call()? {
            ("quote", [Sexp::List(parts)]) if wanted == Type::Square => constant(parts, wanted),
            ("quote", [Sexp::Word(word)]) => constant(&[Sexp::word(in_prolog(word)?)], wanted),
            (name, []) if self.variables.get(name) == Some(&wanted) => variable(arg.as_word()?),
            _ if matches!(wanted, Type::Number | Type::Count) => {
                constant(std::slice::from_ref(arg), wanted)
            }
            _ => None,
        }
    }
}
