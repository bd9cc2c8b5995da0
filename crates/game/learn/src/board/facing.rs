//! Which way is forward.

use kibitz_board::{Board, Player, Square};
use kibitz_rules::Facing;

use crate::evidence::{Game, opening};

/// The turns whose drift is measured.
const TURNS: usize = 4000;
/// A drift this many standard deviations from none overrules the start.
const MARKED: f64 = 3.0;

/// The way in which x's pieces drift and o's do not; or else the way from x's pieces to o's.
pub(super) fn facing(start: &Board, games: &[Game]) -> Facing {
    let along = |facing: Facing, (down, right): (i32, i32)| {
        let heading = facing.heading(Player::X);
        down * heading.0 + right * heading.1
    };
    let mut steps = Vec::new();
    for game in opening(games, TURNS) {
        for turn in 0..game.turns() {
            let mover = game.mover(turn);
            if let Some((_, from, to)) = game.change(turn).travel(mover, &game.boards[turn]) {
                let (step, sign) = (from.offset_to(to), if mover == Player::X { 1 } else { -1 });
                steps.push((sign * step.0.signum(), sign * step.1.signum()));
            }
        }
    }
    let drift = |facing| {
        let parts = || steps.iter().map(|&step| along(facing, step));
        f64::from(parts().sum::<i32>())
            / f64::from(parts().map(i32::abs).sum::<i32>().max(1)).sqrt()
    };
    let lead = |facing| -> i32 {
        let ahead = |x| {
            start.squares_with(Some(Player::O)).map(move |o| along(facing, Square::offset_to(x, o)))
        };
        start.squares_with(Some(Player::X)).flat_map(ahead).sum()
    };
    let greatest = |measure: &dyn Fn(Facing) -> f64| {
        let is_ahead = |one: &Facing| {
            Facing::ALL.iter().all(|other| other == one || measure(*one) > measure(*other))
        };
        Facing::ALL.into_iter().find(is_ahead)
    };
    let (by_drift, by_start) = (greatest(&drift), greatest(&|facing| lead(facing).into()));
    let is_marked =
        |own: &Facing| by_start.is_none_or(|other| drift(*own) > drift(other).max(0.0) + MARKED);
    by_drift.filter(is_marked).or(by_start).unwrap_or_default()
}
