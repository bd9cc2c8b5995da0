use kibitz_board::Owner;
use kibitz_files::Fault;
use kibitz_rules::form::{Rules, Type, Value};

use super::{LIBRARY, PREAMBLE, Scheme, board_place, procedure};
use crate::plain::{Call, Dialect, MOVER, OUTCOME, PLAYER, Plain};
use crate::sexp::Sexp;

/// `rules` as a whole Scheme program, with the background that they use. A clause with one of the
/// paper's predicates of rows and columns is a fault.
pub fn print(rules: &Rules) -> Result<String, Fault> {
    let is_taken = |name: &str| ["cases", "in", "quote"].contains(&name) || LIBRARY.defines(name);
    let [moves, endings] = Plain::all(rules, "Scheme", is_taken)?;
    let (forced, ordinary): (Vec<_>, Vec<_>) = moves.iter().partition(|plain| plain.is_forced());
    let each = |all: Vec<&Plain>| String::from_iter(all.into_iter().map(cases));

    let row = |row: Vec<Owner>| {
        Sexp::List(row.into_iter().map(|piece| Sexp::word(Value::Piece(piece))).collect())
            .to_string()
    };
    let rows = Vec::from_iter(rules.initial.board.rows().into_iter().map(row));
    let mut paragraphs = vec![
        format!("(define initial-board\n  '({}))", rows.join("\n    ")),
        format!("(define first-player '{})", rules.initial.to_move),
    ];
    let moves = if forced.is_empty() {
        each(ordinary)
    } else {
        let name = format!("(ordinary-moves {PLAYER} board)");
        paragraphs.push(format!("(define {name}\n  (append{}))", each(ordinary)));
        format!("\n   {name}{}", each(forced))
    };
    paragraphs.extend([
        format!(";; The next boards.\n(define (legal-moves {PLAYER} board)\n  (append{moves}))"),
        format!(
            ";; x-wins, o-wins, draw or #f. No move and no outcome is a draw.\n\
             (define (outcome {MOVER} board)\n  (first-of{}))",
            each(endings.iter().collect())
        ),
        ";;; Background".into(),
        format!(
            ";; Forward for x: down (toward the last row), up, right or left.\n(define x-faces '{})",
            rules.facing.name()
        ),
    ]);
    let own = paragraphs.join("\n\n");
    Ok(format!("{PREAMBLE}\n{own}\n\n{}\n", LIBRARY.needed_by(&own).join("\n\n")))
}

/// Each variable is chosen just before it is needed, but an ending's outcome first: where several
/// hold, their order decides.
fn cases(plain: &Plain) -> String {
    let is_ending = plain.deeds.is_empty();
    let mut known = if is_ending { vec![MOVER, OUTCOME] } else { vec![PLAYER] };
    let mut lines = Vec::from_iter(is_ending.then(|| format!("({OUTCOME} in outcomes)")));
    // What concerns no square is quickly settled, and spares the rest.
    let is_quick = |call: &&Call| {
        board_place(&call.predicate).is_none() && !call.predicate.types().contains(&Type::Square)
    };
    let (quick, slow): (Vec<_>, Vec<_>) = plain.conditions.iter().partition(is_quick);
    for call in quick.into_iter().chain(slow).chain(&plain.deeds) {
        let mut choices = Vec::new();
        for (name, kind) in call.variables() {
            let values = match kind {
                _ if known.contains(&name) => continue,
                Type::Player => "players",
                Type::Outcome => "outcomes",
                _ => "squares",
            };
            known.push(name);
            choices.push(format!("({name} in {values})"));
        }
        lines.extend((!choices.is_empty()).then(|| choices.join(" ")));
        if !plain.deeds.contains(call) {
            lines.push(expression(Sexp::word("board"), call).to_string());
        }
    }
    let result = plain.deeds.iter().fold(Sexp::word("board"), expression);
    lines.push(if is_ending { OUTCOME.into() } else { result.to_string() });
    format!("\n   (cases {})", lines.join("\n          "))
}

fn expression(board: Sexp, call: &Call) -> Sexp {
    let mut args = Vec::from_iter(call.args.iter().map(Scheme::term));
    if let Some(place) = board_place(&call.predicate) {
        args.insert(place, board);
    }
    Sexp::call(&procedure(&call.predicate), args)
}
