//! The literals from which a move's clause is built, and what each costs.

use std::collections::BTreeSet;

use kibitz_rules::form::{Clause, Direction, Facing, Literal, Predicate as P};
use kibitz_rules::{Board, Position, Square};

use crate::examples::Examples;
use crate::vocabulary::Arg::{self, From, Next, Number, Player, To, Way};
use crate::vocabulary::literal;
use crate::{Bits, Error};

// A literal costs about the logarithm of the number of its kind, and more where few games use it.
pub(super) const CLAUSE: Bits = 4.0;
const STEP: Bits = 3.0;
const LEAP: Bits = 7.0;
const PLACE: Bits = 9.0;
/// Where the games cannot tell two directions apart, the earlier one is the narrower or plainer.
const TIE_BREAK: Bits = 0.01;

/// The most leaps that one action is tried with, so that its conditions fit in 64 bits. Moves of
/// more lengths than this are not leaps.
const MAX_LEAPS: usize = 32;

/// What a move does to the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Put { captures: bool },
    Move { captures: bool },
    Take { own: bool },
}

/// The most general clause with some effect, and the conditions that could narrow it.
pub(super) struct Action {
    core: Vec<Literal>,
    pub conditions: Vec<(Literal, Bits)>,
}

impl Action {
    /// An action for each effect that the examples show.
    pub fn all_seen(examples: &Examples, facing: Facing) -> Result<Vec<Self>, Error> {
        let (mut seen, mut unexplained) = (BTreeSet::new(), Vec::new());
        for (position, turns) in &examples.turns {
            for (next, &game) in &turns.next {
                match effect(position, next, facing) {
                    Some(found) => drop(seen.insert(found)),
                    None => unexplained.push((game, position, next)),
                }
            }
        }
        if let Some((game, position, next)) = unexplained.into_iter().min() {
            let (before, after) = (Box::new(position.board), Box::new(*next));
            return Err(Error::UnexplainedMove { game, player: position.to_move, before, after });
        }
        let effects = BTreeSet::from_iter(seen.iter().map(|&(effect, _)| effect));
        let leaps = |effect| seen.iter().filter(move |s| s.0 == effect).filter_map(|s| s.1);
        Ok(effects.into_iter().map(|effect| Self::new(effect, leaps(effect))).collect())
    }

    fn new(effect: Effect, leaps: impl Iterator<Item = (i32, i32)>) -> Self {
        let content = |captures, square| match captures {
            true => literal(P::Enemy, &[Player, Arg::Board, square]),
            false => literal(P::Vacant, &[Arg::Board, square]),
        };
        let (core, conditions) = match effect {
            Effect::Put { captures } => {
                let put = literal(P::PutPiece, &[Player, To, Arg::Board, Next]);
                (vec![content(captures, To), put], places(To))
            }
            Effect::Move { captures } => {
                let go = literal(P::MovePiece, &[Player, From, To, Arg::Board, Next]);
                (vec![content(captures, To), go], [ways(leaps), places(From), places(To)].concat())
            }
            Effect::Take { own } => {
                let whose =
                    literal(if own { P::Own } else { P::Enemy }, &[Player, Arg::Board, From]);
                (vec![whose, literal(P::TakePiece, &[From, Arg::Board, Next])], places(From))
            }
        };
        Self { core, conditions }
    }

    /// The clause with the conditions that have these indices.
    pub fn clause(&self, conditions: &[usize]) -> Clause {
        let conditions = conditions.iter().map(|&i| &self.conditions[i].0);
        Clause {
            head: literal(P::LegalMove, &[Player, Arg::Board, Next]),
            body: conditions.chain(&self.core).cloned().collect(),
            overrules: false,
        }
    }
}

fn ways(leaps: impl Iterator<Item = (i32, i32)>) -> Vec<(Literal, Bits)> {
    let step = |(rank, way): (u8, _)| {
        (literal(P::Step, &[Player, Way(way), From, To]), STEP + TIE_BREAK * Bits::from(rank))
    };
    let leap = |(ahead, aside)| {
        let backward = if ahead < 0 { TIE_BREAK } else { 0.0 };
        (literal(P::Leap, &[Player, Number(ahead), Number(aside), From, To]), LEAP + backward)
    };
    let leaps = leaps.filter(|leap| !Direction::AnyWay.steps().contains(leap)).take(MAX_LEAPS);
    (0..).zip(Direction::ALL).map(step).chain(leaps.map(leap)).collect()
}

fn places(square: Arg) -> Vec<(Literal, Bits)> {
    [P::HomeRow, P::FarRow].map(|place| (literal(place, &[Player, square]), PLACE)).into()
}

/// What the move to `next` did, and how far its piece went ahead and aside.
fn effect(
    position: &Position,
    next: &Board,
    facing: Facing,
) -> Option<(Effect, Option<(i32, i32)>)> {
    let (board, player) = (&position.board, position.to_move);
    let moved = |from: Square, to: Square| {
        let is_move =
            (board.at(from), next.at(from), next.at(to)) == (Some(player), None, Some(player));
        let effect = Effect::Move { captures: board.at(to).is_some() };
        is_move.then(|| (effect, Some(facing.leap(player, from, to))))
    };
    match board.differences(next)[..] {
        [square] => match (board.at(square), next.at(square)) {
            (Some(owner), None) => Some((Effect::Take { own: owner == player }, None)),
            (old, new) => {
                (new == Some(player)).then_some((Effect::Put { captures: old.is_some() }, None))
            }
        },
        [one, other] => moved(one, other).or_else(|| moved(other, one)),
        _ => None,
    }
}
