//! Checks a clause against its predicates' types, and gives each of its terms a numbered slot.

use std::collections::HashMap;

use kibitz_board::Size;
use kibitz_files::Fault;

use super::predicate::{BUILT_IN, Predicate, Role};
use super::value::{Place, Type, Value, When};
use crate::prolog_syntax::{Node, Tree};

/// A predicate with its arguments as they are written.
pub(super) struct Literal<'a> {
    pub predicate: Predicate<'a>,
    pub args: &'a [Tree],
    pub line: usize,
}

/// A clause in which every argument is an index into `domains`. A placement is its three parts.
pub(super) struct Clause<'a> {
    /// What each slot can hold. That of a constant, a square or a board has one value.
    pub domains: Vec<Vec<Value>>,
    pub head: Vec<usize>,
    pub body: Vec<(Predicate<'a>, Vec<usize>)>,
    pub line: usize,
}

impl<'a> Clause<'a> {
    /// Checks a clause for a board of `size`.
    pub fn check(head: &Literal<'a>, body: &[Literal<'a>], size: Size) -> Result<Self, Fault> {
        check_shape(head, body)?;
        let mut slots = Slots { size, domains: Vec::new(), variables: HashMap::new() };
        let typed = head.args.iter().zip(&*head.predicate.types);
        let boards = typed.filter(|(_, own)| **own == Type::Board).map(|(tree, _)| tree);
        let boards = boards.chain(board_before_sequel(head, body)?);
        for (tree, when) in boards.zip([When::Before, When::After, When::After]) {
            slots.name_board(tree, when).map_err(|cause| Fault::untyped(head.line, cause))?;
        }
        // A helper's types are a guess from its first clauses, so a head that does not fit is no slip.
        let misfit =
            |fault: Fault| Fault { is_untyped: fault.is_untyped || head.is_helper(), ..fault };
        let (head_slots, mut checked) = (slots.of_literal(head).map_err(misfit)?, Vec::new());
        for literal in body {
            let mut own = slots.of_literal(literal)?;
            slots.check_boards(literal, &own)?;
            // What `frame` leaves on its square is open, so that is a variable too.
            if literal.predicate.name == "frame" {
                own.push(slots.add(Type::Piece.constants(size)));
            }
            checked.push((literal.predicate.clone(), own));
        }
        Ok(Self { domains: slots.domains, head: head_slots, body: checked, line: head.line })
    }
}

impl Literal<'_> {
    fn is_helper(&self) -> bool {
        self.predicate.role == Role::Helper
    }
}

pub(super) fn is_same_variable(one: &Tree, other: &Tree) -> bool {
    matches!((&one.node, &other.node), (Node::Variable(one), Node::Variable(other)) if one == other)
}

/// The board between the action and the sequel, if there is a sequel.
fn board_before_sequel<'a>(
    head: &Literal<'a>,
    body: &[Literal<'a>],
) -> Result<Option<&'a Tree>, Fault> {
    let Some(place) = body.iter().position(|literal| literal.predicate.role == Role::Sequel) else {
        return Ok(None);
    };
    let Literal { predicate, args, line } = &body[place];
    let is_next = |tree: &Tree| head.args.last().is_some_and(|next| is_same_variable(tree, next));
    let is_used_earlier = body[..place].iter().flat_map(|literal| literal.args).any(is_next);
    match args {
        [_, Tree { node: Node::Call(..), .. }, _, between, last]
            if is_next(last) && !is_used_earlier && place + 1 == body.len() =>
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

fn check_shape(head: &Literal, body: &[Literal]) -> Result<(), Fault> {
    let is_move = head.predicate.name == "legal_move";
    for Literal { predicate, line, .. } in body {
        let is_misplaced = match predicate.role {
            Role::Head => true,
            Role::Mobility => head.predicate.name != "outcome",
            Role::Action | Role::Sequel => !is_move,
            _ => false,
        };
        if is_misplaced {
            let cause = format!("{predicate} cannot be a condition of {}", head.predicate);
            return Err(Fault::untyped(*line, cause));
        }
    }
    let actions = body.iter().filter(|literal| literal.predicate.role == Role::Action).count();
    if is_move && actions != 1 {
        let names = BUILT_IN.iter().filter(|own| own.role == Role::Action).map(ToString::to_string);
        let names = Vec::from_iter(names).join(", ");
        let cause = format!(
            "a move must say what it changes exactly once, not {actions} times, by one of {names}"
        );
        return Err(Fault::untyped(head.line, cause));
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

    fn name_board(&mut self, tree: &'a Tree, when: When) -> Result<(), String> {
        let slot = self.add(vec![Value::Board(when)]);
        match &tree.node {
            Node::Variable(name) if !self.variables.contains_key(name.as_str()) => {
                self.variables.insert(name, (Type::Board, vec![slot]));
                Ok(())
            }
            _ => Err("each board in a clause's head must be a variable of its own".into()),
        }
    }

    fn check_boards(&self, literal: &Literal, slots: &[usize]) -> Result<(), Fault> {
        let Literal { predicate, line, .. } = literal;
        let board = |&slot: &usize| match self.domains[slot][..] {
            [Value::Board(when)] => Some(when),
            _ => None,
        };
        let is_symmetric = ["frame", "frame_obj", "pass", "forced_pass"].contains(&predicate.name);
        let cause = match (predicate.role, &Vec::from_iter(slots.iter().filter_map(board))[..]) {
            (Role::Precondition | Role::Helper, [When::After]) => {
                "speaks only of the board before the move"
            }
            (Role::Action, [one, other]) if one == other => "needs two different boards",
            (Role::Action, [When::After, _]) if !is_symmetric => {
                "must lead from the board to the next"
            }
            _ => return Ok(()),
        };
        Err(Fault::untyped(*line, format!("{predicate} {cause}")))
    }

    fn of_literal(&mut self, literal: &Literal<'a>) -> Result<Vec<usize>, Fault> {
        self.of_terms(literal, literal.args, &literal.predicate.types)
    }

    fn of_terms(
        &mut self,
        literal: &Literal,
        trees: &'a [Tree],
        types: &[Type],
    ) -> Result<Vec<usize>, Fault> {
        let mut slots = Vec::new();
        for (tree, &wanted) in trees.iter().zip(types) {
            slots.extend(match &tree.node {
                Node::Variable(name) => self.of_variable(literal, name, wanted)?,
                Node::List(parts) if wanted == Type::Placement && parts.len() == 3 => {
                    self.of_terms(literal, parts, &Type::PLACEMENT)?
                }
                _ => vec![self.add(vec![wanted.read(tree, self.size)?])],
            });
        }
        Ok(slots)
    }

    fn of_variable(
        &mut self,
        Literal { predicate, line, .. }: &Literal,
        name: &'a str,
        wanted: Type,
    ) -> Result<Vec<usize>, Fault> {
        let size = self.size;
        let slots = match (self.variables.get(name), wanted) {
            (Some((known, slots)), _) if *known == wanted => return Ok(slots.clone()),
            (Some(&(known, _)), _) => {
                let cause =
                    format!("in {predicate}, {name} must be {wanted}, but elsewhere it is {known}");
                // Only a slip would be wrong in plain Prolog too.
                let values = wanted.constants(size);
                let may_be_both = known.constants(size).iter().any(|value| values.contains(value));
                return Err(Fault { is_untyped: may_be_both, ..Fault::new(*line, cause) });
            }
            (None, Type::Board) => {
                let cause = format!("in {predicate}, {name} is not a board of the clause's head");
                return Err(Fault::untyped(*line, cause));
            }
            (None, Type::Placement) => {
                Type::PLACEMENT.map(|own| self.add(own.constants(size))).into()
            }
            (None, Type::Square) => {
                vec![self.add(vec![Value::Place(Place::Variable(self.domains.len()))])]
            }
            (None, _) => vec![self.add(wanted.constants(size))],
        };
        self.variables.insert(name, (wanted, slots.clone()));
        Ok(slots)
    }
}
