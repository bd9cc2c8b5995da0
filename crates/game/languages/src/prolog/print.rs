use kibitz_board::{Owner, Position};
use kibitz_rules::form::{Clause, Literal, Predicate, Rules, Term, Value};

use super::{X_FACES, background, ties};

/// `rules` as a whole Prolog program, with the background that they use.
pub fn print(rules: &Rules) -> String {
    let rules =
        &Rules { endings: rules.endings.iter().map(ties::guarded).collect(), ..rules.clone() };
    let mut paragraphs = vec![initial_board(&rules.initial)];
    paragraphs.extend(rules.clauses().map(clause));
    // Prolog raises an error for a predicate that has no clauses, unless it is declared.
    for (clauses, name) in [(&rules.moves, "legal_move/3"), (&rules.endings, "outcome/3")] {
        if clauses.is_empty() {
            paragraphs.push(format!(":- dynamic {name}."));
        }
    }
    paragraphs.extend(helpers(rules));
    paragraphs.push("%% Background".to_owned());
    if background::uses_facing(rules) {
        paragraphs.push(format!(
            "% Forward for player_x: down (toward the last row), up, right or left.\n{X_FACES}({}).",
            rules.facing.name()
        ));
    }
    paragraphs.extend(background::used_by(rules).iter().map(|used| used.text.to_owned()));
    paragraphs.join("\n\n") + "\n"
}

/// The definition of each helper that `rules` use.
pub(crate) fn helpers(rules: &Rules) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for predicate in rules.predicates() {
        if let Predicate::Helper(helper) = predicate {
            let each = helper.clauses.iter().map(|(args, body)| {
                clause(&Clause {
                    head: Literal::new(predicate.clone(), args.clone()),
                    body: body.clone(),
                    overrules: false,
                })
            });
            paragraphs.push(Vec::from_iter(each).join("\n"));
        }
    }
    paragraphs
}

fn initial_board(Position { board, to_move }: &Position) -> String {
    let row = |row: &Vec<Owner>| {
        let pieces: Vec<String> = row.iter().map(|&p| Value::Piece(p).to_string()).collect();
        format!("[{}]", pieces.join(", "))
    };
    let rows: Vec<String> = board.rows().iter().map(row).collect();
    let (rows, player) = (rows.join(",\n               "), Value::Player(*to_move));
    format!("initial_board([{rows}],\n              {player}).")
}

/// One clause as Prolog.
pub fn clause(clause: &Clause) -> String {
    let terms = clause.literals().flat_map(|literal| &literal.args);
    let variables: Vec<&str> = terms.flat_map(Term::variables).collect();
    let literal = |literal: &Literal| {
        format!("{}({})", literal.predicate.name(), arguments(&literal.args, &variables))
    };
    let mut body: Vec<String> = clause.body.iter().map(literal).collect();
    body.extend(clause.overrules.then(|| "!".to_owned()));
    match body.is_empty() {
        true => format!("{}.", literal(&clause.head)),
        false => format!("{} :-\n    {}.", literal(&clause.head), body.join(",\n    ")),
    }
}

/// `variables` has every occurrence in the clause: one that occurs once is printed as `_`.
fn arguments(terms: &[Term], variables: &[&str]) -> String {
    let term = |term: &Term| match term {
        Term::Variable(name) if variables.iter().filter(|v| *v == name).count() == 1 => "_".into(),
        Term::Variable(name) => name.clone(),
        Term::Constant(value) => value.to_string(),
        Term::Placement(parts) => format!("[{}]", arguments(&parts[..], variables)),
    };
    terms.iter().map(term).collect::<Vec<_>>().join(", ")
}
