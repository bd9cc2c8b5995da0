//! Following each piece through a game.

use kibitz_board::{Board, Player, Square};
use kibitz_records::log::Watched;

use super::gait::{Gait, Heading};

/// A piece that is misread as gone may be back within so many boards.
const MISSED_BOARDS: usize = 8;

/// One piece, for as long as it is on the board.
pub(super) struct Track {
    pub side: Player,
    /// Where it stood on the first board, unless it came later.
    pub home: Option<Square>,
    /// Up to its first arrival on the far row, and from then on.
    pub stages: Vec<Stage>,
}

#[derive(Default)]
pub(super) struct Stage {
    /// The number of each board, and its square there.
    pub places: Vec<(usize, Square)>,
    pub gait: Gait,
}

impl Track {
    fn last(&self) -> Option<(usize, Square)> {
        self.stages.last()?.places.last().copied()
    }
}

/// Every piece of every board of `game` is in one of them.
pub(super) fn follow(game: &Watched, heading: Heading) -> Vec<Track> {
    let (boards, mut tracks) = (&game.record.boards, Vec::<Track>::new());
    for (number, board) in boards.iter().enumerate() {
        let before = number.checked_sub(1).map_or(board.cleared(), |earlier| boards[earlier]);
        let is_one_turn = game.notes.gaps.iter().all(|gap| gap.before != number);
        for side in Player::BOTH {
            let mut came = Vec::from_iter(board.squares_with(Some(side)));
            let mut lost = Vec::new();
            for (index, track) in tracks.iter_mut().enumerate().filter(|(_, own)| own.side == side)
            {
                let Some((seen, square)) = track.last() else { continue };
                match came.iter().position(|&own| own == square) {
                    Some(place) if seen + 1 == number => {
                        arrive(track, (number, came.remove(place)), None)
                    }
                    _ if seen + MISSED_BOARDS >= number => {
                        lost.push((index, square, number - seen))
                    }
                    _ => {}
                }
            }
            let is_plain_move =
                is_one_turn && came.len() == 1 && lost.iter().filter(|own| own.2 == 1).count() == 1;
            for (index, from, to) in matches(&lost, &mut came, is_one_turn) {
                let track = &mut tracks[index];
                if let Some(stage) = track.stages.last_mut().filter(|_| is_plain_move) {
                    stage.gait.add(
                        heading.of(side),
                        from.offset_to(to),
                        takes_elsewhere(&before, board, side, to),
                    );
                }
                let is_far = heading.is_far_row(side, board.size(), to) && track.stages.len() == 1;
                arrive(track, (number, to), is_far.then(Stage::default));
            }
            for square in came {
                let stage = Stage { places: vec![(number, square)], gait: Gait::default() };
                tracks.push(Track {
                    side,
                    home: (number == 0).then_some(square),
                    stages: vec![stage],
                });
            }
        }
    }
    tracks
}

fn arrive(track: &mut Track, place: (usize, Square), new_stage: Option<Stage>) {
    track.stages.extend(new_stage);
    track.stages.last_mut().into_iter().for_each(|stage| stage.places.push(place));
}

/// Which of the `lost` tracks, each with its last square and how many boards ago that was, have gone to
/// which of the squares that `came`. Those are taken out of it.
fn matches(
    lost: &[(usize, Square, usize)],
    came: &mut Vec<Square>,
    is_one_turn: bool,
) -> Vec<(usize, Square, Square)> {
    let latest = Vec::from_iter(lost.iter().filter(|own| own.2 == 1));
    // Two that move in one turn and meet have passed each other, as in castling.
    if let (&[&(one, a, _), &(other, b, _)], &[c, d], true) = (&latest[..], &came[..], is_one_turn)
        && let (first, last) = (a.min(b), a.max(b))
        && first < c
        && d < last
        && (first.row == last.row || [c, d, last].iter().all(|own| own.col == first.col))
    {
        came.clear();
        return if a < b {
            vec![(one, a, d), (other, b, c)]
        } else {
            vec![(one, a, c), (other, b, d)]
        };
    }
    let cost = |from: Square, to: Square, age: usize| {
        let is_knightly = matches!(from.offset_to(to), (down, right) if (down * right).abs() == 2);
        let is_odd = from != to && from.stride_to(to).is_none() && !is_knightly;
        (age > 1, is_odd, from.distance(to), age)
    };
    let pairs = lost.iter().flat_map(|&(index, from, age)| {
        came.iter().map(move |&to| (cost(from, to, age), index, from, to))
    });
    let (mut pairs, mut found) = (Vec::from_iter(pairs), Vec::<(usize, Square, Square)>::new());
    pairs.sort_unstable();
    for (_, index, from, to) in pairs {
        if came.contains(&to) && found.iter().all(|&(own, ..)| own != index) {
            came.retain(|&own| own != to);
            found.push((index, from, to));
        }
    }
    found
}

/// Whether the other side has lost a piece on another square than the one that `side` has come to.
fn takes_elsewhere(before: &Board, after: &Board, side: Player, to: Square) -> bool {
    before.squares_with(Some(side.opponent())).any(|at| at != to && after.at(at).is_none())
}
