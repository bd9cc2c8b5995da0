//! What threats force: wins that need no search, the only defences, and wins by a run of fours.

use kibitz_play::Meter;

use super::score::{Score, WIN};
use crate::cross::Threat;
use crate::field::Field;
use crate::point::{Point, Points};

/// The most fours in a row that are tried beyond the horizon.
const LONGEST_RUN: u32 = 12;

/// The score of a position whose end is plain from its threats.
#[inline]
pub(super) fn verdict(field: &Field, ply: Score) -> Option<Score> {
    let (mover, other) = (field.to_move(), field.to_move().opponent());
    let has = |threat| field.count(mover, threat) > 0;
    match field.count(other, Threat::Five) {
        _ if has(Threat::Five) => Some(WIN - ply - 1),
        2.. => Some(ply + 2 - WIN),
        1 => None,
        0 if has(Threat::OpenFour) => Some(WIN - ply - 3),
        0 => {
            let has_two_threats = has(Threat::FourAndOpenThree) || has(Threat::TwoOpenThrees);
            (has_two_threats && !field.can_make_a_four(other)).then_some(WIN - ply - 5)
        }
    }
}

/// The moves that do not lose at once, or if all do, some that resist.
pub(crate) fn sensible_moves(field: &Field) -> Points {
    let (mover, other) = (field.to_move(), field.to_move().opponent());
    if let Some(point) = field.five(mover).or_else(|| field.five(other)) {
        let mut only = Points::default();
        only.set(point, true);
        return only;
    }
    if field.count(other, Threat::OpenFour) == 0 {
        return field.candidates();
    }
    let is_open_four = |point: &Point| field.cross(*point, other).threat == Threat::OpenFour;
    let narrow = |kept: Points, point| {
        let both = kept.and(&field.spoilers(point, other));
        if both == Points::default() { kept } else { both }
    };
    let defences = field.fours(other).iter().filter(is_open_four).fold(field.empty(), narrow);
    defences.or(&field.fours(mover))
}

/// The score of a win by fours alone, each in line with the one before. `last` is that one.
pub(super) fn win_by_fours(
    field: &mut Field,
    meter: &mut Meter,
    ply: Score,
    last: Option<(Point, u32)>,
) -> Option<Score> {
    let mover = field.to_move();
    let run = last.map_or(0, |(_, run)| run);
    if !field.can_make_a_four(mover) || run == LONGEST_RUN {
        return None;
    }
    let forced = field.five(mover.opponent());
    field.fours(mover).iter().find_map(|four| {
        let threat = field.cross(four, mover).threat;
        let follows = last.is_none_or(|(last, _)| four.lines_up_with(last));
        let promises = threat > Threat::FourAndMore || threat == Threat::FourAndMore && follows;
        if !forced.map_or(promises, |forced| forced == four) || !meter.spend(2) {
            return None;
        }
        field.play(four);
        let win = verdict(field, ply + 1).map(|score| -score).or_else(|| {
            field.play(field.five(mover)?);
            let win = verdict(field, ply + 2)
                .or_else(|| win_by_fours(field, meter, ply + 2, Some((four, run + 1))));
            field.take_back();
            win
        });
        field.take_back();
        win.filter(|&score| score > 0)
    })
}
