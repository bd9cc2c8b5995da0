//! Which conditions are worth trying for a verb. Numbers come from the moves that were seen.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::Position;
use kibitz_rules::Facing;

use super::condition::{Condition, End, Jumped, Rank};
use crate::change::{Play, Verb};
use crate::direction::{Bearing, Direction};
use crate::setting::Setting;

/// A signature has a bit for each condition.
const MAX_CONDITIONS: usize = u128::BITS as usize;
/// Moves of more shapes than this are not leaps.
const MAX_LEAPS: usize = 16;
/// A bound is tried at this many of the most extreme values, since the very last may be a misreading.
const EXTREMES: usize = 3;
/// Gravity and enclosing split moves finely, so they are tried only if they hold of this share.
const NEARLY_ALL: f64 = 0.8;

/// The conditions that hold of some of the `seen` plays, which are all of `verb`.
pub(crate) fn conditions(
    setting: &Setting,
    verb: Verb,
    seen: &[(&Position, Play)],
) -> Vec<Condition> {
    let share = |c: &Condition| {
        seen.iter().filter(|&&(at, play)| c.is_met(setting, at, play)).count() as f64
            / seen.len() as f64
    };
    let mut all = ways(setting, verb, seen);
    let ends = [(End::Origin, verb.has_origin()), (End::Target, verb.has_target())];
    let ends = Vec::from_iter(ends.into_iter().filter_map(|(end, has)| has.then_some(end)));
    all.extend(
        ends.iter().flat_map(|&end| [Rank::Home, Rank::Far].map(|rank| Condition::Row(end, rank))),
    );

    let mut footings = Vec::from(Facing::ALL.map(Condition::Supported));
    footings
        .extend(setting.sequel.as_ref().map(|(sequel, _)| Condition::Encloses(sequel.direction)));
    all.extend(
        footings.into_iter().filter(|footing| verb.has_target() && share(footing) >= NEARLY_ALL),
    );

    // A phase may allow all moves of a verb, or only the long ones.
    for shortest in [0, 2] {
        let plays = seen.iter().filter(|(_, play)| play.from.distance(play.to) >= shortest);
        let counts = BTreeSet::from_iter(plays.map(|(at, _)| at.board.count(at.to_move)));
        all.extend(counts.iter().take(EXTREMES).map(|&least| Condition::AtLeast(least)));
        all.extend(counts.iter().rev().take(EXTREMES).map(|&most| Condition::AtMost(most)));
    }
    for (index, helper) in setting.helpers.iter().enumerate() {
        let ends = match helper.squares {
            1 => &ends[..],
            2 if !verb.travels() => &[],
            _ => &[End::Origin],
        };
        all.extend(ends.iter().map(|&end| Condition::Helper(index, end)));
    }

    let is_ever_met = |c: &Condition| seen.iter().any(|&(at, play)| c.is_met(setting, at, play));
    let all = BTreeSet::from_iter(all)
        .into_iter()
        .filter(|c| is_ever_met(c) && setting.permits(|| c.names(setting)));
    all.take(MAX_CONDITIONS).collect()
}

fn ways(setting: &Setting, verb: Verb, seen: &[(&Position, Play)]) -> Vec<Condition> {
    let hops = |jumped| Direction::ALL.map(|direction| Condition::Hop(direction, jumped));
    if verb == Verb::Jump || !verb.travels() {
        return hops(Jumped::Enemy).into_iter().filter(|_| verb.travels()).collect();
    }
    let mut ways =
        [Direction::ALL.map(Condition::Step), Direction::ALL.map(Condition::Slide)].concat();
    if verb == Verb::Move {
        ways.extend([Jumped::Enemy, Jumped::Own, Jumped::Any].into_iter().flat_map(hops));
    }
    let mut leaps = BTreeMap::<_, usize>::new();
    for (at, play) in seen {
        *leaps.entry(setting.facing.leap(at.to_move, play.from, play.to)).or_default() += 1;
    }
    let mut leaps = Vec::from_iter(leaps);
    leaps.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
    ways.extend(
        leaps.iter().take(MAX_LEAPS).map(|&((ahead, aside), _)| Condition::Leap(ahead, aside)),
    );

    let lengths = BTreeSet::from_iter(seen.iter().map(|(_, play)| play.from.distance(play.to)));
    ways.extend(
        lengths.into_iter().rev().take(EXTREMES).filter(|&most| most > 1).map(Condition::Within),
    );
    ways
}
