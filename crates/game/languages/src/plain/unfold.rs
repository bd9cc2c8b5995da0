//! Puts each helper's definition in its place.

use kibitz_board::{Outcome, Player};
use kibitz_rules::form::{Clause, Literal, Predicate, Term, Value};

/// More work than this on one clause would give a file that no one reads.
const MAX_STEPS: usize = 2000;

/// Clauses that together mean the same, with no helpers, and only variables in their heads.
pub(super) fn unfold(clause: &Clause) -> Option<Vec<Clause>> {
    let (mut waiting, mut done) = (vec![clause.clone()], Vec::new());
    for step in 0..MAX_STEPS {
        let Some(clause) = waiting.pop() else { return Some(done) };
        let helper = clause.body.iter().enumerate().find_map(|(place, literal)| {
            let Predicate::Helper(helper) = &literal.predicate else { return None };
            Some((place, helper))
        });
        let Some((place, helper)) = helper else {
            done.push(with_open_head(clause));
            continue;
        };
        for (args, body) in helper.clauses.iter().rev() {
            let own = |term: &Term| match term {
                Term::Variable(name) => Term::Variable(format!("{name}#{step}")),
                other => other.clone(),
            };
            let renamed = |literal: &Literal| Literal {
                args: literal.args.iter().map(own).collect(),
                ..literal.clone()
            };
            let mut case = clause.clone();
            case.body.splice(place..=place, body.iter().map(renamed));
            let pairs = args.iter().map(own).zip(clause.body[place].args.clone());
            waiting.extend(unified(case, pairs.collect()));
        }
    }
    None
}

fn unified(mut clause: Clause, mut pairs: Vec<(Term, Term)>) -> Option<Clause> {
    while let Some(pair) = pairs.pop() {
        let (old, new) = match pair {
            (old @ Term::Variable(_), new) | (new, old @ Term::Variable(_)) => (old, new),
            (one, other) if one == other => continue,
            _ => return None,
        };
        let literals = clause.body.iter_mut().chain([&mut clause.head]);
        let later = pairs.iter_mut().flat_map(|(one, other)| [one, other]);
        for term in literals.flat_map(|literal| &mut literal.args).chain(later) {
            if *term == old {
                *term = new.clone();
            }
        }
    }
    Some(clause)
}

fn with_open_head(mut clause: Clause) -> Clause {
    let side = |player: Player| Term::from(Value::Player(player));
    for (place, arg) in clause.head.args.iter_mut().enumerate() {
        let variable = Term::Variable(format!("#{place}"));
        let (predicate, args) = match *arg {
            Term::Constant(Value::Player(player)) => {
                (Predicate::Opponent, vec![side(player.opponent()), variable.clone()])
            }
            Term::Constant(Value::Outcome(Outcome::Win(winner))) => {
                (Predicate::OwnsOutcome, vec![side(winner), variable.clone()])
            }
            Term::Constant(_) => (Predicate::Drawn, vec![variable.clone()]),
            _ => continue,
        };
        // The action is the mover's, by whichever name.
        let deeds =
            clause.body.iter_mut().filter(|l| l.predicate.is_action() || l.predicate.is_sequel());
        deeds.filter(|deed| deed.args[0] == *arg).for_each(|deed| deed.args[0] = variable.clone());
        clause.body.insert(0, Literal::new(predicate, args));
        *arg = variable;
    }
    clause
}
