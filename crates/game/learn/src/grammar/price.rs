//! How many bits it takes to state a term.

use kibitz_rules::language::Term;

use super::name_of;
use crate::Bits;

/// That of an idea or operator that is neither common nor rare, and of a named term.
const USUAL: Bits = 3.0;

pub(crate) fn price(term: &Term) -> Bits {
    let own = match term {
        Term::Number(number) => 1.0 + f64::from(1 + number.unsigned_abs()).log2(),
        // The first cells of a list say most; the rest tend to lie beside them, or opposite.
        Term::Text(names) => 4.0 + 4.0 * (names.split(' ').count() as Bits).sqrt(),
        Term::Kind(_) => 2.0,
        Term::Parameter(..) => 0.0,
        _ => of_name(name_of(term)),
    };
    own + term.args().iter().map(price).sum::<Bits>()
}

/// What most games have is cheap. That decides only between rules that fit the games about as well.
fn of_name(name: &str) -> Bits {
    match name {
        "some" | "go_on" | "pick" | "reach" | "then" | "any_kind" | "x" | "your" => 0.5,
        "it" | "yours" | "empty" | "go" | "count" | "of_kind" => 1.0,
        "intersection" | "and" | "not" | "complement" | "their" | "place" | "opponent" => 1.0,
        "any_way" | "straight" | "diagonally" | "forward" | "diagonally_forward" | "you_are" => 1.5,
        "line" => 0.75,
        "theirs" | "empty_or_theirs" | "reaches" | "at_least" | "capture" | "at_turn_start" => 1.5,
        "far_row" | "slide" | "attacked" | "passed_over" => 2.0,
        "undoes" | "stuck" | "in_line" | "must_capture" | "forced_pass" | "chain"
        | "jump_capture" => 2.0,
        "placed" | "your_turn" | "either_way" | "has_more_pieces" => 2.5,
        "previously" | "lost" | "turns" | "ray" | "hop" | "up_to" | "within" | "step" => 4.5,
        "horizontally" | "vertically" | "repeats" | "board_full" | "home_row" => 4.0,
        "leaps" | "l_shape" => 5.0,
        "dark_squares" | "facing" | "if" | "closure" => 5.0,
        "starting_squares" => 6.5,
        _ => USUAL,
    }
}
