//! Sets aside the turns beside boards that look misread, knowing no rules.

use std::ops::Range;

use kibitz_board::Board;
use kibitz_rules::Probe;
use rustc_hash::FxHashMap;

use super::{near_readings, shapes};
use crate::change::{Change, Shape};
use crate::evidence::{Game, count_turns};
use crate::stretch::Stretch;

/// A board is suspect if a turn beside it has a rare shape, and one cell makes the two this many times
/// likelier. If that cell also changes in play, both shapes must be rare.
const LIKELIER: f64 = 12.0;
/// A shape is rare if at most this share of the turns have it, or so few.
const RARE: f64 = 0.05;
const FEW: f64 = 3.0;

/// The games with their suspect boards mended, and how many those are. Being wrong about one costs only
/// two examples for a while.
pub(crate) fn set_aside(
    stretches: &[Stretch],
    games: &[Game],
    start: &Board,
    packer: &Probe,
) -> (Vec<Game>, usize) {
    let (counts, rare) = (shapes(games), FEW.max(RARE * count_turns(games) as f64));
    let pairs = || stretches.iter().zip(games);
    let mut mends =
        Vec::from_iter(pairs().map(|(own, game)| mends(own, game, start, &counts, rare)));
    // Most misreadings are of a cell that is the same before and after. Where few suspects are, two true
    // turns only look like two others.
    let is_blip =
        |game: &Game, &(board, meant): &(usize, Board)| is_blip(&game.boards, board, &meant);
    let all = || {
        games
            .iter()
            .zip(&mends)
            .flat_map(|(game, own)| own.iter().map(move |mend| is_blip(game, mend)))
    };
    if all().filter(|own| !own).count() > FEW as usize + 2 * all().filter(|&own| own).count() {
        games.iter().zip(&mut mends).for_each(|(game, own)| own.retain(|mend| is_blip(game, mend)));
    }
    let inner = |(game, own): (&Game, &Vec<(usize, Board)>)| {
        own.iter().filter(|&&(board, _)| board < game.turns()).count()
    };
    let (mut all, suspects) = (Vec::new(), games.iter().zip(&mends).map(inner).sum());
    for ((stretch, game), mut own) in pairs().zip(mends) {
        // Many games end by a rare kind of turn, so a last board is weak evidence.
        let count = |turn| counts[&game.change(turn).shape(game.mover(turn))] as f64;
        own.retain(|&(board, _)| {
            board < game.turns() || count(board - 1) <= FEW.max(suspects as f64)
        });
        let mut boards = game.boards.clone();
        own.iter().for_each(|&(board, meant)| boards[board] = meant);
        let mut mended =
            if own.is_empty() { game.clone() } else { Game::new(stretch.with(boards), packer) };
        own.iter().for_each(|&(board, _)| mended.is_sound[turns_beside(game, board)].fill(false));
        all.push(mended);
    }
    (all, suspects)
}

/// Whether the cell in which the board at `place` differs from `meant` is the same on the boards beside it.
fn is_blip(boards: &[Board], place: usize, meant: &Board) -> bool {
    let beside =
        place.checked_sub(1).and_then(|before| boards.get(before)).zip(boards.get(place + 1));
    let is_same = |(before, after): (&Board, &Board)| {
        boards[place]
            .differences(meant)
            .iter()
            .all(|&cell| before.content(cell) == after.content(cell))
    };
    beside.is_none_or(is_same)
}

fn turns_beside(game: &Game, board: usize) -> Range<usize> {
    board.saturating_sub(1)..game.turns().min(board + 1)
}

/// The index of each suspect board, with what it probably was.
fn mends(
    stretch: &Stretch,
    game: &Game,
    start: &Board,
    counts: &FxHashMap<Shape, usize>,
    rare: f64,
) -> Vec<(usize, Board)> {
    let (mut boards, mut all) = (game.boards.clone(), Vec::new());
    for place in (0..boards.len()).filter(|_| game.turns() > 0) {
        // How often the turns beside it would have come, were it `board`.
        let often = |board: &Board| {
            let of_turn = |turn: usize| {
                let [before, after] =
                    [turn, turn + 1].map(|at| if at == place { board } else { &boards[at] });
                let shape = Change::between(before, after).shape(game.mover(turn));
                counts.get(&shape).map_or(0.5, |&own| own as f64)
            };
            Vec::from_iter(turns_beside(game, place).map(of_turn))
        };
        let likelihood = |board: &Board| often(board).into_iter().product::<f64>();
        let is_near = |own: &Board| !stretch.begins_late && own.differences(&boards[0]).len() == 1;
        let better = match place {
            0 => Some(*start).filter(is_near),
            _ if often(&boards[place]).into_iter().all(|count| count > rare) => None,
            _ => (near_readings(&boards, place).into_iter())
                .max_by(|one, other| likelihood(one).total_cmp(&likelihood(other)))
                .filter(|own| likelihood(own) >= LIKELIER * likelihood(&boards[place]))
                .filter(|own| {
                    is_blip(&boards, place, own)
                        || often(&boards[place]).iter().all(|&count| count <= rare)
                }),
        };
        if let Some(board) = better {
            boards[place] = board;
            all.push((place, board));
        }
    }
    all
}
