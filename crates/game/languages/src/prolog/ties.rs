//! An ending that holds for both sides at once gives x the win. Prolog would give it to the side that it
//! finds first, so such a clause is printed with `win_outcome(Outcome)` in front, which tries x first.

use kibitz_rules::form::{Clause, Literal, Predicate, Term};

/// Each of their arguments decides the other.
const ONE_TO_ONE: [Predicate; 4] =
    [Predicate::Opponent, Predicate::Owns, Predicate::OwnsOutcome, Predicate::OwnsPiece];

/// The literal that must come first in `ending`, if the side to move does not decide who wins by it.
fn guard(ending: &Clause) -> Option<Literal> {
    let [mover, _, outcome @ Term::Variable(_)] = &ending.head.args[..] else { return None };
    let mut decided = vec![mover];
    // Only one side has more.
    decided.extend(
        ending
            .body
            .iter()
            .filter(|l| l.predicate == Predicate::HasMore)
            .flat_map(|l| l.args.first()),
    );
    let links = Vec::from_iter(
        ending.body.iter().filter(|literal| ONE_TO_ONE.contains(&literal.predicate)),
    );
    for _ in 0..links.len() {
        for link in &links {
            if link
                .args
                .iter()
                .any(|term| matches!(term, Term::Constant(_)) || decided.contains(&term))
            {
                let new = Vec::from_iter(link.args.iter().filter(|term| !decided.contains(term)));
                decided.extend(new);
            }
        }
    }
    let is_a_win = links.iter().any(|link| link.args.contains(outcome));
    (is_a_win && !decided.contains(&outcome))
        .then(|| Literal::new(Predicate::WinOutcome, [outcome.clone()]))
}

/// Whether Prolog may give a tie in `ending`, as it is written, to o.
pub(super) fn is_open(ending: &Clause) -> bool {
    guard(ending).is_some_and(|guard| ending.body.first() != Some(&guard))
}

/// `ending` as it is printed.
pub(super) fn guarded(ending: &Clause) -> Clause {
    let body = guard(ending).into_iter().chain(ending.body.iter().cloned()).collect();
    Clause { body, ..ending.clone() }
}

/// Takes away what [`guarded`] adds.
pub(super) fn unguard(ending: &mut Clause) {
    if guard(ending).is_some() && !is_open(ending) {
        ending.body.remove(0);
    }
}
