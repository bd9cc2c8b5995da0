//! The facts that give the background its board and its numbers, since GDL has no arithmetic.

use kibitz_board::Player;
use kibitz_rules::form::{Direction, Predicate, Rules, Term, Value};

/// The way of a stride, by its rows and columns from -1.
const COMPASS: [[&str; 3]; 3] = [
    ["northwest", "north", "northeast"],
    ["west", "", "east"],
    ["southwest", "south", "southeast"],
];

pub(super) fn facts(rules: &Rules, endings: usize) -> String {
    let size = rules.initial.board.size();
    let side = i32::from(size.rows().max(size.cols()));
    let mut heads = Vec::new();
    for player in Player::BOTH {
        for direction in Direction::ALL {
            let fact = |(down, across): (i32, i32)| {
                let way = COMPASS[(down + 1) as usize][(across + 1) as usize];
                format!("(heads {player} {} {way})", direction.name())
            };
            heads.push(Vec::from_iter(
                rules.facing.strides(player, direction).into_iter().map(fact),
            ));
        }
    }
    let signed =
        |n: i32| format!("(signed {n} {} {})", if n < 0 { "backward" } else { "forward" }, n.abs());
    let paragraphs = [
        lines(&heads.concat(), 3),
        lines(&Vec::from_iter((0..size.rows()).map(|row| format!("(row {row})"))), 12),
        lines(&Vec::from_iter((0..size.cols()).map(|col| format!("(column {col})"))), 8),
        lines(&Vec::from_iter((1 - side..side).map(signed)), 4),
        lines(
            &Vec::from_iter(
                (0..largest(rules).max(side).max(endings as i32))
                    .map(|n| format!("(succ {n} {})", n + 1)),
            ),
            7,
        ),
    ];
    paragraphs.join("\n\n")
}

pub(super) fn lines(facts: &[String], abreast: usize) -> String {
    Vec::from_iter(facts.chunks(abreast).map(|some| some.join(" "))).join("\n")
}

/// The largest number that the rules name or count to.
fn largest(rules: &Rules) -> i32 {
    use Predicate::{AtLeast, AtMost, HasMore};
    let predicates = rules.predicates();
    let counts = predicates.iter().any(|predicate| matches!(predicate, AtLeast | AtMost | HasMore));
    let in_helpers = predicates.iter().flat_map(|predicate| match predicate {
        Predicate::Helper(helper) => &helper.clauses[..],
        _ => &[],
    });
    let in_helpers =
        in_helpers.flat_map(|(head, body)| body.iter().flat_map(|l| &l.args).chain(head));
    let terms = rules.clauses().flat_map(|clause| &clause.body).flat_map(|literal| &literal.args);
    let numbers = terms.chain(in_helpers).filter_map(|term| match *term {
        Term::Constant(Value::Number(number)) => Some(number),
        _ => None,
    });
    numbers.chain(counts.then(|| rules.initial.board.size().area() as i32)).max().unwrap_or(0)
}
