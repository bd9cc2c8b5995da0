//! A clause of `legal_move/3` as rules of turns.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Owner, Player, Square};
use kibitz_rules::language::{Operator, Term};

use super::Scope;
use super::actions::Action;
use super::atom::{argument, built_in};
use super::conditions::Conditions;
use super::terms::{self, all_of, call, for_both, opponent, provided};
use crate::clauses::predicate::{Predicate, Role};
use crate::clauses::relation::{Goal, SET, content};
use crate::clauses::solve::Case;
use crate::clauses::value::{Place, Value, When};

/// A solution's goals, by when they count.
#[derive(Default)]
struct Turn<'g, 'a> {
    before: Vec<&'g Goal<'a>>,
    action: Option<&'g Goal<'a>>,
    /// What a frame leaves on its squares, in place of an action.
    framed: BTreeMap<Square, Owner>,
    after: Vec<&'g Goal<'a>>,
    sequel: Option<&'g Goal<'a>>,
}

/// `None` if the solutions are too hard to try.
pub(in crate::clauses) fn rules<'a>(
    scope: Scope<'_, 'a>,
    cases: &BTreeSet<Case<'a>>,
) -> Option<Vec<Term>> {
    let mut sides = [Vec::new(), Vec::new()];
    for case in cases {
        let (Some(you), Some(turn)) = (case.head[0].player(), Turn::of(&case.goals)) else {
            continue;
        };
        sides[you.index()].push(turn.edits(scope, you)?);
    }
    // Where there is a turn that changes nothing, a pass adds no move. So it is the same to pass only
    // with no turn at all.
    let own_pass = Goal { name: "forced_pass", args: vec![Value::Player(Player::X); 3] };
    let forced = provided(&[built_in(&own_pass, Player::X)?], call("pass", []));
    let rule =
        |edits| if edits == forced { call("forced_pass", []) } else { Operator::May.of([edits]) };
    Some(for_both(sides).into_iter().map(rule).collect())
}

impl<'g, 'a> Turn<'g, 'a> {
    /// `None` if the goals ask two things of one square after the move.
    fn of(goals: &'g BTreeSet<Goal<'a>>) -> Option<Self> {
        let mut turn = Self::default();
        for goal in goals {
            match (Predicate::called(goal.name).map(|own| own.role), &goal.args[..]) {
                (_, &[Value::Place(Place::Fixed(at)), Value::Piece(piece)]) if goal.name == SET => {
                    if turn.framed.insert(at, piece).is_some() {
                        return None;
                    }
                }
                (Some(Role::Action), _) => turn.action = Some(goal),
                (Some(Role::Sequel), _) => turn.sequel = Some(goal),
                (_, args) if args.contains(&Value::Board(When::After)) => turn.after.push(goal),
                _ => turn.before.push(goal),
            }
        }
        for (&square, &left) in &turn.framed {
            for piece in [Some(Player::X), Some(Player::O), None] {
                let asked = content(When::After, (square, piece));
                if piece != left && goals.contains(&asked) {
                    return None;
                }
                turn.after.retain(|goal| **goal != asked);
            }
        }
        Some(turn)
    }

    fn edits(&self, scope: Scope<'_, 'a>, you: Player) -> Option<Term> {
        let (own, later) =
            (places(self.action), places(self.after.iter().copied().chain(self.sequel)));
        let mut conditions = Conditions::new(scope);
        own.iter().chain(&later).for_each(|&place| conditions.note(place));
        let is_forced = |action: &&Goal| action.name == "forced_pass";
        conditions.add(self.before.iter().copied().chain(self.action.filter(is_forced)), you);
        let action = Action::of(self.action, you, &mut conditions, &later);

        // A square of the later conditions alone is theirs to choose.
        let mut shared = conditions.unknown(&places(self.sequel));
        let facts = conditions.take_facts();
        shared.retain(|place| !own.contains(place));
        let mut edits = conditions.choose_all(shared);
        edits.extend(action.edits(&mut conditions));
        edits.extend(self.framed.iter().map(|(&square, &piece)| set(scope, square, piece, you)));

        conditions.add(self.after.iter().copied(), you);
        let results = conditions.take_all();
        edits.extend((!results.is_empty()).then(|| Operator::Require.of([all_of(&results)])));
        edits.extend(self.sequel.and_then(|goal| sequel(goal, &conditions, you)));
        let edits = terms::join(Operator::Then, &edits).unwrap_or_else(|| call("pass", []));
        (!conditions.is_too_hard()).then(|| provided(&facts, edits))
    }
}

fn places<'g, 'a: 'g>(goals: impl IntoIterator<Item = &'g Goal<'a>>) -> Vec<Place> {
    goals.into_iter().flat_map(|goal| &goal.args).filter_map(|arg| arg.place()).collect()
}

fn set(scope: Scope, square: Square, piece: Owner, you: Player) -> Term {
    let cells = terms::squares(scope.size, [square]);
    match piece {
        Some(side) if side == you => call("put", [call("you", []), call("any_kind", []), cells]),
        Some(_) => call("put", [call("other", []), call("any_kind", []), cells]),
        None => Operator::Clear.of([cells]),
    }
}

fn sequel(goal: &Goal, conditions: &Conditions, you: Player) -> Option<Term> {
    let [Value::Player(player), direction, Value::Place(place), ..] = goal.args[..] else {
        return None;
    };
    let enclosed = call("enclosed", [conditions.known.get(&place)?.clone(), argument(&direction)?]);
    let edit = call(if goal.name == "turn_enclosed" { "turn_over" } else { "capture" }, [enclosed]);
    Some(if player == you { edit } else { opponent(edit) })
}
