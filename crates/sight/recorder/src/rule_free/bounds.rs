//! Where the games of a recording begin and end.

use kibitz_board::{Board, Player, Symmetry};

use super::Shown;
use super::step::{Deed, Habits, Step};

/// A new game may first be seen after so many turns.
const LATE: usize = 2;
/// The board must have come nearer to the start by so many squares.
const CLEARED: usize = 3;
/// Where a game begins and ends, a turn of the side that is to move counts 1. These are for several turns
/// at once, for more by the side that has just moved, and for what is no turn.
const SEVERAL: f32 = 0.7;
const AGAIN: f32 = 0.05;
const HANDLING: f32 = -0.9;
/// A single turn beside a game of so many boards is only players handling the pieces.
const REAL_GAME: usize = 6;

/// The games, without the setting up before each and the clearing away after it.
pub(super) fn games<'a>(shown: &'a [Shown], habits: &Habits) -> Vec<&'a [Shown]> {
    if shown.is_empty() {
        return Vec::new();
    }
    let distances = distances(&Vec::from_iter(shown.iter().map(|shown| shown.board)), habits);
    let (near, scores) =
        (if habits.main() == Deed::Put { LATE } else { 2 * LATE }, scores(shown, habits));
    let (mut games, mut begin, mut peak) = (Vec::new(), 0, 0);
    for now in 1..shown.len() {
        let is_nearest = distances.get(now + 1).is_none_or(|&next| next >= distances[now]);
        let is_back =
            distances[now] <= near && distances[now] + CLEARED <= distances[peak] && is_nearest;
        let is_by_play =
            scores[peak..now].iter().all(|&score| score >= SEVERAL) && scores[now - 1] > SEVERAL;
        if is_back && !is_by_play || is_upset(&shown[now - 1].board, &shown[now].board, habits) {
            games.push(played(&shown[begin..now], habits));
            (begin, peak) = (now, now);
        } else if distances[now] >= distances[peak] {
            peak = now;
        }
    }
    games.push(played(&shown[begin..], habits));
    let longest = games.iter().map(|game| game.len()).max().unwrap_or(0);
    games.retain(|game| game.len() > 2 || longest < REAL_GAME);
    games
}

/// For each step between `boards`, whether it is no turn and leads most of the way back to the start.
pub(super) fn restarts(boards: &[Board], habits: &Habits) -> Vec<bool> {
    let distances = distances(boards, habits);
    let steps = boards.array_windows().zip(distances.array_windows());
    let is_restart = |([before, after], &[far, near]): (&[Board; 2], &[usize; 2])| {
        near + CLEARED <= far && 2 * near < far && Step::between(before, after).deeds().is_none()
    };
    steps.map(is_restart).collect()
}

/// The squares by which each board differs from a start: the first board, perhaps with the colours changed over,
/// or the empty one if the game is played by filling it.
fn distances(boards: &[Board], habits: &Habits) -> Vec<usize> {
    let mut starts =
        vec![boards[0], Symmetry { swaps_sides: true, ..Symmetry::default() }.of_board(&boards[0])];
    starts.extend((habits.main() == Deed::Put).then(|| Board::empty(boards[0].size())));
    boards
        .iter()
        .filter_map(|board| starts.iter().map(|start| start.differences(board).len()).min())
        .collect()
}

/// Whether both sides' numbers of pieces have gone the wrong way for this game, by more than a misreading would make them.
fn is_upset(before: &Board, after: &Board, habits: &Habits) -> bool {
    let way = if habits.main() == Deed::Put { -1 } else { 1 };
    let wrong =
        Player::BOTH.map(|side| way * (after.count(side) as i32 - before.count(side) as i32));
    wrong.iter().all(|&count| count > 0) && wrong.iter().sum::<i32>() > CLEARED as i32
}

/// How much each step looks like play.
fn scores(shown: &[Shown], habits: &Habits) -> Vec<f32> {
    let mut last_mover = None;
    let score = |[before, after]: &[Shown; 2]| {
        let step = Step::between(&before.board, &after.board);
        let is_again = step.mover().is_some() && step.mover() == last_mover;
        if !step.is_removal() {
            last_mover = step.mover();
        }
        let [x, o] = Player::BOTH.map(|side| step.came(side));
        match step.deeds() {
            Some((Deed::Put, None)) if is_again => HANDLING,
            Some((main, _)) if habits.is_usual(main) => {
                if is_again {
                    AGAIN
                } else {
                    1.0
                }
            }
            Some(_) => HANDLING,
            None if (step.gain() > 0) != (habits.main() == Deed::Put) || step.is_removal() => {
                HANDLING
            }
            None if (x - o).abs() <= 2 || habits.is_usual(Deed::Flip) => SEVERAL,
            None => HANDLING,
        }
    };
    shown.array_windows().map(score).collect()
}

/// The part with the highest score, by Kadane's algorithm.
fn played<'a>(shown: &'a [Shown], habits: &Habits) -> &'a [Shown] {
    let (mut best, mut begin, mut sum) = ((0.0, 0..1), 0, 0.0);
    for (step, score) in scores(shown, habits).into_iter().enumerate() {
        sum += score;
        if sum < 0.0 {
            (begin, sum) = (step + 1, 0.0);
        } else if sum > best.0 {
            best = (sum, begin..step + 2);
        }
    }
    &shown[best.1]
}
