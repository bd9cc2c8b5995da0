use std::collections::BTreeSet;

use kibitz_files::Fault;
use kibitz_rules::form::{Predicate, Rules, Term, Type};

use super::{DEEDS, Gdl, library, setting};
use crate::plain::{Call, Dialect, MOVER, OUTCOME, PLAYER, Plain};
use crate::sexp::Sexp;

/// How a move changes the board: with no sequel, and with one.
const NEXT: &str = "(<= (next (cell ?r ?c ?p)) (placed (square ?r ?c) ?p))
(<= (acts ?p ?action) (does ?p ?action))";
const NEXT_WITH_SEQUEL: &str =
    "(<= (next (cell ?r ?c ?p)) (placed (square ?r ?c) ?p) (not (victim (square ?r ?c))))
(<= (next (cell ?r ?c ?p)) (does ?p (then ?action turn_enclosed ?way ?s)) (victim (square ?r ?c)))
(<= (acts ?p ?action) (does ?p ?action))
(<= (acts ?p ?action) (does ?p (then ?action ?fate ?way ?s)))";

/// `rules` as a whole game description, with the background that they use. A clause with one of the
/// paper's predicates of rows and columns is a fault.
pub fn print(rules: &Rules) -> Result<String, Fault> {
    let [moves, endings] = Plain::all(rules, "GDL", |_| false)?;
    let board = rules.initial.board;
    let cells = board.size().squares().filter_map(|square| {
        Some(format!("(init (cell {} {} {}))", square.row, square.col, board.at(square)?))
    });
    let start = [
        format!("(init (control {}))", rules.initial.to_move),
        setting::lines(&Vec::from_iter(cells), 4),
    ];
    let mut paragraphs = vec!["(role x)\n(role o)".to_owned(), start.join("\n").trim().to_owned()];

    // A forced pass depends on the other moves, so those need a name of their own.
    let has_forced = moves.iter().any(Plain::is_forced);
    let name = |plain: &Plain| if has_forced && !plain.is_forced() { "may_choose" } else { "may" };
    paragraphs.extend(moves.iter().map(|plain| move_rule(name(plain), plain)));
    paragraphs.extend((1..).zip(&endings).map(|(number, plain)| ending_rule(number, plain)));
    paragraphs.push(";;; Background".into());
    paragraphs.extend(has_forced.then(|| "(<= (may ?p ?move) (may_choose ?p ?move))".into()));
    let inputs = BTreeSet::from_iter(moves.iter().map(input_rule));
    paragraphs.push(include_str!("turns.kif").to_owned() + &Vec::from_iter(inputs).join("\n"));
    let has_sequel = moves.iter().any(|plain| plain.deeds.len() > 1);
    paragraphs.push(if has_sequel { NEXT_WITH_SEQUEL } else { NEXT }.into());
    let own = paragraphs.join("\n\n");
    Ok(format!("{own}\n\n{}\n", library(rules, endings.len()).needed_by(&own).join("\n\n")))
}

fn move_rule(name: &str, plain: &Plain) -> String {
    let player = Gdl::variable(PLAYER);
    let mut body = Vec::from_iter(plain.conditions.iter().map(condition));
    match &plain.deeds[0] {
        Call { predicate: Predicate::MovePiece | Predicate::JumpPiece, args } => {
            let squares = Vec::from_iter(args[1..].iter().map(Gdl::term));
            let (left, to) = squares.split_at(squares.len() - 1);
            body.insert(0, Sexp::call("own", [player.clone(), left[0].clone()]));
            body.extend(domains(plain, &body));
            body.extend(
                left.iter().map(|left| Sexp::call("distinct", [left.clone(), to[0].clone()])),
            );
        }
        forced @ Call { predicate: Predicate::ForcedPass, .. } => body.push(condition(forced)),
        _ => body.extend(domains(plain, &body)),
    }
    if !body.iter().any(|literal| literal.items().contains(&player)) {
        body.insert(0, Sexp::call("role", [player.clone()]));
    }
    rule(&Sexp::call(name, [player, action(plain)]), &body, "\n    ")
}

fn ending_rule(number: u32, plain: &Plain) -> String {
    let [mover, outcome] = [MOVER, OUTCOME].map(Gdl::variable);
    let mut body = Vec::from_iter(plain.conditions.iter().map(condition));
    let has =
        |body: &[Sexp], variable| body.iter().any(|literal| literal.items().contains(variable));
    if has(&body, &mover) {
        body.insert(0, Sexp::call("true", [Sexp::call("control", [mover.clone()])]));
    }
    if !has(&body, &outcome) {
        body.push(Sexp::call("result", [outcome.clone()]));
    }
    rule(&Sexp::call("ends", [Sexp::word(number), outcome]), &body, "\n    ")
}

/// Every move of its shape, whatever the board.
fn input_rule(plain: &Plain) -> String {
    let player = Gdl::variable(PLAYER);
    let body = [vec![Sexp::call("role", [player.clone()])], domains(plain, &[])].concat();
    rule(&Sexp::call("input", [player, action(plain)]), &body, " ")
}

fn rule(head: &Sexp, body: &[Sexp], gap: &str) -> String {
    format!(
        "(<= {head}{})",
        String::from_iter(body.iter().map(|literal| format!("{gap}{literal}")))
    )
}

fn condition(call: &Call) -> Sexp {
    Sexp::call(call.predicate.name(), call.args.iter().map(Gdl::term))
}

/// Says that each of the move's squares is on the board, unless `body` already speaks of it.
fn domains(plain: &Plain, body: &[Sexp]) -> Vec<Sexp> {
    let squares =
        plain.deeds.iter().flat_map(Call::variables).filter(|(_, kind)| *kind == Type::Square);
    let squares = BTreeSet::from_iter(squares.map(|(name, _)| Gdl::variable(name))).into_iter();
    let open =
        squares.filter(|square| !body.iter().any(|literal| literal.items().contains(square)));
    open.map(|square| Sexp::call("on_board", [square])).collect()
}

fn action(plain: &Plain) -> Sexp {
    let parts = |deed: &Call| {
        let name =
            DEEDS.iter().find(|(_, known)| *known == deed.predicate).map_or("pass", |deed| deed.0);
        let args = deed.args.iter().filter(|&arg| *arg != Term::variable(PLAYER)).map(Gdl::term);
        Vec::from_iter([Sexp::word(name)].into_iter().chain(args))
    };
    let action = match &parts(&plain.deeds[0])[..] {
        [word] => word.clone(),
        parts => Sexp::List(parts.to_vec()),
    };
    match plain.deeds.get(1) {
        Some(sequel) => Sexp::call("then", [action].into_iter().chain(parts(sequel))),
        None => action,
    }
}
