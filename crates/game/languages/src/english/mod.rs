//! Rules as English, in the style of Barbu, Narayanaswamy and Siskind's rule texts.

mod derive;
mod grammar;
mod parse;
mod read;
mod tokens;

pub use read::read;

use kibitz_board::{Board, Player, Size};
use kibitz_files::Fault;
use kibitz_rules::form::{Clause, Direction, Facing, Literal, Predicate, Rules, Term, Value};

use crate::prolog;

/// `rules` in English, a sentence to a line. The grammar covers all that kibitz can learn; a
/// clause outside it is a fault.
pub fn print(rules: &Rules) -> Result<String, Fault> {
    let sentences = |clauses: &[Clause]| -> Result<Vec<String>, Fault> {
        clauses.iter().map(|clause| sentence(clause, rules.initial.board.size())).collect()
    };
    let (mut moves, mut endings) = (sentences(&rules.moves)?, sentences(&rules.endings)?);
    if rules.predicates().iter().any(|&p| p.is_sequel() || *p == Predicate::Encloses) {
        moves.push(grammar::ENCLOSING.to_owned());
    }
    if rules.endings.iter().any(|clause| clause.overrules) {
        endings.push(grammar::FIRST_ENDING_COUNTS.to_owned());
    }
    if !rules.endings.iter().any(decides_whenever_stuck) {
        endings.push(grammar::DRAW.to_owned());
    }
    let mut paragraphs = Vec::from([setting(rules), moves, endings].map(|all| all.join("\n")));
    let helpers = prolog::helpers(rules);
    paragraphs.extend((!helpers.is_empty()).then(|| grammar::HELPERS.to_owned()));
    Ok([paragraphs, helpers].concat().join("\n\n") + "\n")
}

/// One clause in English, on a board of `size`.
pub fn sentence(clause: &Clause, size: Size) -> Result<String, Fault> {
    let symbol = if clause.head.predicate == Predicate::LegalMove { "move" } else { "ending" };
    derive::words(clause, symbol, size)
        .ok_or_else(|| Fault::untyped(clause.head.line, "kibitz has no English for this clause"))
}

/// A direction as the sentences have it, as in "one step diagonally forward".
pub fn direction(direction: Direction) -> &'static str {
    grammar::direction(direction)
}

fn decides_whenever_stuck(clause: &Clause) -> bool {
    use Predicate::{Drawn, HasNoMove, Opponent, OwnsOutcome};
    let mut predicates = clause.body.iter().map(|literal| &literal.predicate);
    predicates.clone().any(|predicate| *predicate == HasNoMove)
        && predicates.all(|p| matches!(p, HasNoMove | Opponent | OwnsOutcome | Drawn))
}

fn setting(rules: &Rules) -> Vec<String> {
    let board = rules.initial.board;
    let counted = |n: u8, noun| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
    let (rows, cols) =
        (counted(board.size().rows(), "row"), counted(board.size().cols(), "column"));
    let mut sentences = vec![format!("The board has {rows} and {cols}.")];

    let has_facing = rules.clauses().flat_map(|c| &c.body).any(|literal| match literal.predicate {
        Predicate::Helper(_) => prolog::uses_facing(rules),
        _ => is_directed(literal),
    });
    if has_facing {
        let [x, o] = [rules.facing, rules.facing.opposite()].map(grammar::edge);
        sentences.push(format!(
            "Forward is toward the far row: the {x} for player x, and the {o} for player o."
        ));
    }
    sentences.push(if board == Board::empty(board.size()) {
        grammar::START_IN_CACHES.to_owned()
    } else if has_facing
        && board == on_home_rows(board.size(), rules.facing)
        && board.count(Player::O) > 0
    {
        grammar::START_ON_HOME_ROWS.to_owned()
    } else {
        format!("The board in the initial state is \"{board}\", row by row.")
    });
    sentences.push(format!("Player {} moves first.", rules.initial.to_move));
    sentences
}

fn on_home_rows(size: Size, facing: Facing) -> Board {
    Board::from_fn(size, |square| {
        let behind = |player: &Player| size.shift(square, facing.heading(player.opponent()));
        Player::BOTH.into_iter().find(|player| behind(player).is_none())
    })
}

/// Whether the literal could mean something else if the players faced another way.
fn is_directed(literal: &Literal) -> bool {
    use Direction::{AnyWay, Diagonally, Straight};
    let is_one_way = |arg: &Term| matches!(arg, Term::Constant(Value::Direction(d)) if ![Straight, Diagonally, AnyWay].contains(d));
    matches!(literal.predicate, Predicate::Leap | Predicate::FarRow | Predicate::HomeRow)
        || literal.args.iter().any(is_one_way)
}
