//! Checks that a clause fits the typed form, and gives each of its terms a numbered slot.

use std::collections::HashMap;

use crate::form::{Clause, Literal, Predicate, Term, Type, Value, When};
use crate::{Fault, Size};

/// A clause in which every argument is an index into `domains`.
pub(super) struct Checked {
    /// What each slot can hold. A constant's slot has one value.
    pub domains: Vec<Vec<Value>>,
    pub head: Vec<usize>,
    pub body: Vec<(Predicate, Vec<usize>)>,
}

/// Checks a clause of the predicate `head` for a board of `size`.
pub(super) fn check(clause: &Clause, head: Predicate, size: Size) -> Result<Checked, Fault> {
    check_shape(clause, head)?;
    let mut slots = Slots { size, domains: Vec::new(), variables: HashMap::new() };
    let boards = clause.head.args.iter().zip(head.types()).filter(|(_, t)| **t == Type::Board);
    for ((term, _), when) in boards.zip([When::Before, When::After]) {
        slots.name_board(term, when).map_err(|cause| Fault::new(clause.head.line, cause))?;
    }
    let head = slots.of_literal(&clause.head)?;
    let body =
        clause.body.iter().map(|literal| Ok((literal.predicate, slots.of_literal(literal)?)));
    Ok(Checked { head, body: body.collect::<Result<_, Fault>>()?, domains: slots.domains })
}

fn check_shape(clause: &Clause, head: Predicate) -> Result<(), Fault> {
    if clause.head.predicate != head {
        return Err(Fault::new(clause.head.line, format!("expected a clause of {head}")));
    }
    let is_move = head == Predicate::LegalMove;
    for Literal { predicate, args, line } in &clause.body {
        let misplaced = match predicate {
            Predicate::LegalMove | Predicate::Outcome => true,
            Predicate::HasMove | Predicate::HasNoMove => is_move,
            other => other.is_action() && !is_move,
        };
        if misplaced {
            return Err(Fault::new(*line, format!("{predicate} cannot be a condition of {head}")));
        }
        if predicate.is_action() && matches!(&args[..], [.., one, other] if one == other) {
            return Err(Fault::new(*line, format!("{predicate} needs two different boards")));
        }
    }
    let actions = clause.body.iter().filter(|literal| literal.predicate.is_action()).count();
    if is_move && actions != 1 {
        let cause = format!(
            "a move must say what it changes exactly once, with put_piece/4, move_piece/5, \
             take_piece/3, frame/4 or frame_obj/6; this clause does so {actions} times"
        );
        return Err(Fault::new(clause.head.line, cause));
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
        self.of_terms(args, predicate.types())
            .map_err(|cause| Fault::new(*line, format!("in {predicate}, {cause}")))
    }

    fn of_terms(&mut self, terms: &'a [Term], types: &[Type]) -> Result<Vec<usize>, String> {
        if terms.len() != types.len() {
            return Err(format!("there are {} arguments", terms.len()));
        }
        let slots = terms.iter().zip(types).map(|(term, &wanted)| self.of_term(term, wanted));
        Ok(slots.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn of_term(&mut self, term: &'a Term, wanted: Type) -> Result<Vec<usize>, String> {
        match term {
            Term::Constant(value) if wanted.constants(self.size).contains(value) => {
                Ok(vec![self.add(vec![*value])])
            }
            Term::Constant(value) => Err(format!("{value} is not {wanted}")),
            Term::Placement(parts) if wanted == Type::Placement => {
                self.of_terms(&parts[..], &Type::PLACEMENT)
            }
            Term::Placement(_) => Err(format!("a list is not {wanted}")),
            Term::Variable(name) => self.of_variable(name, wanted),
        }
    }

    fn of_variable(&mut self, name: &'a str, wanted: Type) -> Result<Vec<usize>, String> {
        let parts = match (self.variables.get(name), wanted) {
            (Some((known, slots)), _) if *known == wanted => return Ok(slots.clone()),
            (Some((known, _)), _) => {
                return Err(format!("{name} must be {wanted}, but elsewhere it is {known}"));
            }
            (None, Type::Board) => {
                return Err(format!("{name} is not a board of the clause's head"));
            }
            (None, Type::Placement) => Type::PLACEMENT.to_vec(),
            (None, _) => vec![wanted],
        };
        let slots: Vec<usize> = parts.iter().map(|t| self.add(t.constants(self.size))).collect();
        self.variables.insert(name, (wanted, slots.clone()));
        Ok(slots)
    }
}
