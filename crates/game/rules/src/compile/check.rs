//! Checks that a clause fits the typed form, and gives each of its terms a numbered slot.

use std::collections::HashMap;

use kibitz_board::Size;
use kibitz_files::Fault;

use crate::form::{Clause, Literal, Predicate, Term, Type, Value, When};

/// What is wrong with an argument. Only a slip would be wrong in plain Prolog too.
enum Misfit {
    Slip(String),
    Untyped(String),
}

/// A clause in which every argument is an index into `domains`.
pub(super) struct Checked {
    /// What each slot can hold. A constant's slot has one value.
    pub domains: Vec<Vec<Value>>,
    pub head: Vec<usize>,
    pub body: Vec<(Predicate, Vec<usize>)>,
}

/// Checks a clause of the predicate `head` for a board of `size`.
pub(super) fn check(clause: &Clause, head: &Predicate, size: Size) -> Result<Checked, Fault> {
    check_shape(clause, head)?;
    let mut slots = Slots { size, domains: Vec::new(), variables: HashMap::new() };
    let boards = clause.head.args.iter().zip(head.types()).filter(|(_, t)| **t == Type::Board);
    let mut boards: Vec<&Term> = boards.map(|(term, _)| term).collect();
    boards.extend(board_before_sequel(clause)?);
    for (term, when) in boards.iter().zip([When::Before, When::After, When::After]) {
        slots.name_board(term, when).map_err(|cause| Fault::untyped(clause.head.line, cause))?;
    }
    let (head, mut body) = (slots.of_literal(&clause.head)?, Vec::new());
    for literal @ Literal { predicate, args, line } in &clause.body {
        body.push((predicate.clone(), slots.of_literal(literal)?));
        use Predicate::{AtLeast, AtMost, Encloses, HasMore, Helper};
        let is_of_later = args.iter().any(|arg| boards.iter().skip(1).any(|later| *later == arg));
        if is_of_later && matches!(predicate, AtLeast | AtMost | Encloses | HasMore | Helper(_)) {
            return Err(Fault::untyped(
                *line,
                format!("{predicate} speaks only of the board before the move"),
            ));
        }
    }
    Ok(Checked { head, body, domains: slots.domains })
}

/// The board between the action and the sequel, if there is a sequel.
fn board_before_sequel(clause: &Clause) -> Result<Option<&Term>, Fault> {
    let Some(place) = clause.body.iter().position(|literal| literal.predicate.is_sequel()) else {
        return Ok(None);
    };
    let (Literal { predicate, args, line }, next) = (&clause.body[place], clause.head.args.last());
    let is_used_earlier =
        clause.body[..place].iter().flat_map(|l| &l.args).any(|arg| Some(arg) == next);
    match &args[..] {
        [_, Term::Constant(_), _, between, last]
            if Some(last) == next && !is_used_earlier && place + 1 == clause.body.len() =>
        {
            Ok(Some(between))
        }
        _ => Err(Fault::untyped(
            *line,
            format!(
                "{predicate} must come last, name its direction, and lead from the action's board to the next"
            ),
        )),
    }
}

fn check_shape(clause: &Clause, head: &Predicate) -> Result<(), Fault> {
    if clause.head.predicate != *head {
        return Err(Fault::untyped(clause.head.line, format!("expected a clause of {head}")));
    }
    let is_move = *head == Predicate::LegalMove;
    for Literal { predicate, args, line } in &clause.body {
        let misplaced = match predicate {
            Predicate::LegalMove | Predicate::Outcome => true,
            Predicate::HasMove | Predicate::HasNoMove => *head != Predicate::Outcome,
            other => (other.is_action() || other.is_sequel()) && !is_move,
        };
        if misplaced {
            return Err(Fault::untyped(
                *line,
                format!("{predicate} cannot be a condition of {head}"),
            ));
        }
        if predicate.is_action() && matches!(&args[..], [.., one, other] if one == other) {
            return Err(Fault::untyped(*line, format!("{predicate} needs two different boards")));
        }
    }
    let actions = clause.body.iter().filter(|literal| literal.predicate.is_action()).count();
    if is_move && actions != 1 {
        let names = Predicate::ALL.iter().filter(|p| p.is_action()).map(ToString::to_string);
        let names = Vec::from_iter(names).join(", ");
        let cause = format!(
            "a move must say what it changes exactly once, not {actions} times, by one of {names}"
        );
        return Err(Fault::untyped(clause.head.line, cause));
    }
    Ok(())
}

struct Slots<'a> {
    size: Size,
    domains: Vec<Vec<Value>>,
    variables: HashMap<&'a str, (Type, Vec<usize>)>,
}

impl<'a> Slots<'a> {
    fn add(&mut self, domain: Vec<Value>) -> usize {
        self.domains.push(domain);
        self.domains.len() - 1
    }

    fn name_board(&mut self, term: &'a Term, when: When) -> Result<(), String> {
        let slot = self.add(vec![Value::Board(when)]);
        match term {
            Term::Variable(name) if !self.variables.contains_key(name.as_str()) => {
                self.variables.insert(name, (Type::Board, vec![slot]));
                Ok(())
            }
            _ => Err("each board in a clause's head must be a variable of its own".into()),
        }
    }

    fn of_literal(&mut self, literal: &'a Literal) -> Result<Vec<usize>, Fault> {
        let Literal { predicate, args, line } = literal;
        self.of_terms(args, predicate.types()).map_err(|misfit| {
            let is_untyped = matches!(misfit, Misfit::Untyped(_));
            let (Misfit::Slip(cause) | Misfit::Untyped(cause)) = misfit;
            Fault { is_untyped, ..Fault::new(*line, format!("in {predicate}, {cause}")) }
        })
    }

    fn of_terms(&mut self, terms: &'a [Term], types: &[Type]) -> Result<Vec<usize>, Misfit> {
        if terms.len() != types.len() {
            return Err(Misfit::Slip(format!("there are {} arguments", terms.len())));
        }
        let slots = terms.iter().zip(types).map(|(term, &wanted)| self.of_term(term, wanted));
        Ok(slots.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn of_term(&mut self, term: &'a Term, wanted: Type) -> Result<Vec<usize>, Misfit> {
        match term {
            Term::Constant(value) if wanted.constants(self.size).contains(value) => {
                Ok(vec![self.add(vec![*value])])
            }
            Term::Constant(value) => Err(Misfit::Slip(format!("{value} is not {wanted}"))),
            Term::Placement(parts) if wanted == Type::Placement => {
                self.of_terms(&parts[..], &Type::PLACEMENT)
            }
            Term::Placement(_) => Err(Misfit::Slip(format!("a list is not {wanted}"))),
            Term::Variable(name) => self.of_variable(name, wanted),
        }
    }

    fn of_variable(&mut self, name: &'a str, wanted: Type) -> Result<Vec<usize>, Misfit> {
        let parts = match (self.variables.get(name), wanted) {
            (Some((known, slots)), _) if *known == wanted => return Ok(slots.clone()),
            (Some(&(known, _)), _) => {
                let cause = format!("{name} must be {wanted}, but elsewhere it is {known}");
                let values = wanted.constants(self.size);
                let may_be_both = known.constants(self.size).iter().any(|v| values.contains(v));
                return Err(if may_be_both { Misfit::Untyped(cause) } else { Misfit::Slip(cause) });
            }
            (None, Type::Board) => {
                return Err(Misfit::Untyped(format!("{name} is not a board of the clause's head")));
            }
            (None, Type::Placement) => Type::PLACEMENT.to_vec(),
            (None, _) => vec![wanted],
        };
        let slots: Vec<usize> = parts.iter().map(|t| self.add(t.constants(self.size))).collect();
        self.variables.insert(name, (wanted, slots.clone()));
        Ok(slots)
    }
}
