//! The same game from another side of the table, or with the colours changed over.

use kibitz_board::{Board, Player, Square, Symmetry};
use kibitz_records::log::{Notes, Record, Unsure, Watched};

use super::step::Step;
use crate::Frame;
use crate::frame::turned_belief;

/// A start may be misread on one in so many squares.
const MISREAD: usize = 10;

/// A game is still on the board if this share of the squares that it has changed are as it left them.
const STILL_THERE: f32 = 0.75;

/// The symmetry under which `frame` shows `board`, if there is one. The game began with `start`.
pub(crate) fn symmetry_showing(frame: &Frame, board: &Board, start: &Board) -> Option<Symmetry> {
    let (size, changed) = (board.size(), board.differences(start));
    let misses = |symmetry: &Symmetry| {
        let shown = Vec::from_iter(frame.turned(*symmetry, size).plain());
        let differs = |&&square: &&Square| shown[size.index(square)] != Some(board.at(square));
        changed.iter().filter(differs).count()
    };
    let best = Symmetry::all(size).min_by_key(misses)?;
    let alike = (changed.len() - misses(&best)) as f32;
    (alike > 0.0 && alike >= STILL_THERE * changed.len() as f32).then_some(best)
}

pub(super) fn turn_game(symmetry: Symmetry, Watched { record, notes }: &Watched) -> Watched {
    let unsure = |&Unsure { turn, square, belief }: &Unsure| Unsure {
        turn,
        square: symmetry.of_square(record.boards[turn].size(), square),
        belief: turned_belief(symmetry, belief),
    };
    Watched {
        record: Record {
            first: symmetry.of_side(record.first),
            boards: record.boards.iter().map(|board| symmetry.of_board(board)).collect(),
            outcome: record.outcome.map(|outcome| symmetry.of_outcome(outcome)),
        },
        notes: Notes { unsure: notes.unsure.iter().map(unsure).collect(), ..notes.clone() },
    }
}

/// Turns `games` so that they have one start, wherever the camera stood, and gives that start to a game
/// that was first seen a turn after it. It is `known`, or else the first board that suits most of them.
pub fn align(games: &mut [Watched], known: Option<Board>) {
    align_and_tell(games, known);
}

/// The same, giving the symmetry under which each has been turned.
pub(crate) fn align_and_tell(games: &mut [Watched], known: Option<Board>) -> Vec<Symmetry> {
    let mut turns = vec![Symmetry::default(); games.len()];
    let firsts = Vec::from_iter(games.iter().map(|game| game.record.boards[0]));
    let suited = |start: &&Board| games.iter().filter(|game| way_to(start, game).is_some()).count();
    let Some(start) = known.or(firsts.iter().rev().max_by_key(suited).copied()) else {
        return turns;
    };
    for (game, turn) in games.iter_mut().zip(&mut turns) {
        let exact = way_to(&start, game);
        let Some(symmetry) = exact.or_else(|| misread_way_to(&start, &game.record.boards[0]))
        else {
            continue;
        };
        (*game, *turn) = (turn_game(symmetry, game), symmetry);
        if exact.is_some() && game.record.boards[0] != start {
            game.record.boards.insert(0, start);
            game.record.first = Player::X;
            let Notes { gaps, inferred, unsure, .. } = &mut game.notes;
            let indices = gaps.iter_mut().map(|gap| &mut gap.before).chain(inferred.iter_mut());
            indices
                .chain(unsure.iter_mut().map(|unsure| &mut unsure.turn))
                .for_each(|index| *index += 1);
            inferred.insert(0, 0);
        }
    }
    turns
}

/// The symmetry under which `game` begins with `start`, or else one turn of x after it.
fn way_to(start: &Board, game: &Watched) -> Option<Symmetry> {
    let first = &game.record.boards[0];
    if first.size() != start.size() || game.notes.gaps.iter().any(|gap| gap.before == 0) {
        return None;
    }
    let mut turns = Symmetry::all(first.size()).filter(|symmetry| !symmetry.is_mirrored);
    let is_at_start =
        |symmetry: &Symmetry| !symmetry.swaps_sides && symmetry.of_board(first) == *start;
    // Where pieces move, a start that lacks a piece has been misread, and is not one turn earlier.
    let is_usual = |main| {
        let deeds =
            game.record.boards.array_windows().filter_map(|[a, b]| Step::between(a, b).deeds());
        let (alike, all) =
            deeds.fold((0, 0), |(alike, all), own| (alike + usize::from(own.0 == main), all + 1));
        4 * alike >= all
    };
    let is_a_turn_on = |symmetry: &Symmetry| {
        let step = Step::between(start, &symmetry.of_board(first));
        symmetry.swaps_sides
            && step.deeds().is_some_and(|own| is_usual(own.0))
            && step.mover() == Some(Player::X)
    };
    turns.clone().find(is_at_start).or_else(|| turns.find(is_a_turn_on))
}

/// The turn under which `first` is nearest to `start`, if it may be a misreading of it.
pub(crate) fn misread_way_to(start: &Board, first: &Board) -> Option<Symmetry> {
    let turns = Symmetry::all(first.size()).filter(|turn| !turn.swaps_sides && !turn.is_mirrored);
    let misread = |turn: &Symmetry| turn.of_board(first).differences(start).len();
    let nearest = turns.filter(|_| first.size() == start.size()).min_by_key(misread);
    nearest.filter(|turn| misread(turn) <= start.size().area() / MISREAD)
}
