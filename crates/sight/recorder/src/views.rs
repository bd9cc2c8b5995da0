//! A board of cells may lie any way round, even mirrored, and either colour may begin. Each such view of a
//! game is followed, until the pictures rule it out.

use std::ops::Range;

use kibitz_board::{Board, Position, Recordable, Symmetry};
use kibitz_records::Transcript;

use crate::beam::of_starting_kinds;
use crate::rule_free::symmetry_showing;
use crate::{Cost, Frame, Recorder, Source, Watcher};

/// A view is given up when it costs this much more than the best.
const WIDTH: Cost = 45.0;
/// A mirrored view costs this much. It settles a game of chess in which no king or queen has moved.
const MIRRORED: Cost = 1.5;
/// A picture may still be of the start if it plainly differs from it on one in so many squares. A few moves
/// may have been made, and a few squares misread. A game that can as well begin in the middle must be nearer.
const NEAR_START: usize = 5;
const NEARER_START: usize = 10;
/// Shade makes a piece look like the other side's far more often than it makes one come or go. So where pieces
/// move, and their sides are known from where they came from, that mistake costs no more than this.
const WRONG_SIDE: Cost = 3.0;
/// So many turns of one game tell whether two views differ for the rules.
const TELLING_TURNS: usize = 40;

/// Why the pictures give no game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("no picture shows the game's start, and kibitz cannot tell the kinds of piece without it")]
pub struct NoStart;

/// The likeliest legal games on a board of cells. The first may go on from `earlier`.
pub fn any_way_round(
    game: &impl Recordable,
    frames: &[Frame],
    source: Source,
    earlier: Option<&Transcript>,
) -> Result<Vec<Transcript>, NoStart> {
    let mut watcher = Watcher::new(game.board(&game.initial()).size());
    frames.iter().for_each(|frame| watcher.see(frame.clone(), source));
    let filmed = watcher.games();
    let later = filmed.iter().skip(1).map(|later| later.start);
    let bounds = Vec::from_iter([0].into_iter().chain(later).chain([frames.len()]));
    let mut weighed = watcher.weighed();
    if opens_by_moving(game) {
        for [_, x, o] in weighed.iter_mut().flat_map(|(_, frame)| &mut frame.costs) {
            (*x, *o) = (x.min(*o + WRONG_SIDE), o.min(*x + WRONG_SIDE));
        }
    }
    let parts = bounds.array_windows().map(|&[start, end]| {
        follow(game, (frames, &weighed), start..end, earlier.filter(|_| start == 0))
    });
    let mut games = Vec::from_iter(parts.flatten().flatten());
    if games.iter().any(|game| !game.turns.is_empty()) {
        games.retain(|game| !game.turns.is_empty());
    }
    if games.is_empty() && !frames.is_empty() { Err(NoStart) } else { Ok(games) }
}

/// The games in one `part` of the frames, under the view that costs least. In a video, what a hand
/// does is no move, so the frames are `weighed` by how long the board is at rest.
fn follow<G: Recordable>(
    game: &G,
    (frames, weighed): (&[Frame], &[(usize, Frame)]),
    part: Range<usize>,
    earlier: Option<&Transcript>,
) -> Option<Vec<Transcript>> {
    let own = &frames[part.clone()];
    let told = own.iter().enumerate().find_map(|(at, frame)| Some((at, frame.start?)));
    let usual = game.board(&game.initial());
    let start = told.map_or(usual, |(_, position)| position.board);
    let resumed =
        earlier.and_then(|earlier| symmetry_showing(own.first()?, &earlier.end().board, &usual));
    let mut views = match resumed.or(own.iter().rev().find_map(|frame| frame.view)) {
        Some(view) => vec![view],
        None => distinct_views(game, told.map(|(_, position)| position)),
    };
    let (mut first, mut known) = told.map_or((0, None), |(at, position)| (at, Some(position)));
    if resumed.is_none() && (opens_by_moving(game) || !start.is_plain()) {
        match at_start(&own[first..], &start, &views) {
            // What differs from the start is then a move or a misreading, and no other set-up.
            Some((at, fitting)) => {
                let to_move = game.to_move(&game.initial());
                (first, views, known) =
                    (first + at, fitting, known.or(Some(Position { board: usual, to_move })));
            }
            None if told.is_some() || of_starting_kinds(&usual.cleared(), &usual).is_some() => {}
            None => return None,
        }
    }

    let begin = |&view: &Symmetry| {
        let recorder = Recorder::new(game).viewed(view);
        (if view.is_mirrored { MIRRORED } else { 0.0 }, recorder.after(earlier))
    };
    let mut rivals = Vec::from_iter(views.iter().map(begin));
    for (number, frame) in
        weighed.iter().filter(|own| (part.start + first..part.end).contains(&own.0))
    {
        let frame = frame.clone().starting(known.take());
        rivals.iter_mut().for_each(|(_, recorder)| recorder.see_numbered(*number, frame.clone()));
        drop_hopeless(&mut rivals);
    }
    while rivals.iter_mut().filter_map(|(_, recorder)| recorder.take()).count() > 0 {
        drop_hopeless(&mut rivals);
    }
    let ends = rivals.iter().map(|(prior, recorder)| {
        let (games, cost) = recorder.games_and_cost();
        (games, prior + cost)
    });
    ends.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(games, _)| games)
}

fn opens_by_moving(game: &impl Recordable) -> bool {
    let start = game.initial();
    let (board, mover) = (game.board(&start), Some(game.to_move(&start)));
    game.moves(&start)
        .iter()
        .all(|next| board.squares_with(mover).any(|square| next.at(square) != mover))
}

fn drop_hopeless<G: Recordable>(rivals: &mut Vec<(Cost, Recorder<G>)>) {
    let least = rivals.iter().map(|(_, recorder)| recorder.cost()).fold(Cost::MAX, Cost::min);
    rivals.retain(|(_, recorder)| recorder.cost() <= least + WIDTH);
}

/// The first frame that shows `start` best, once the pieces have been set up, and the views that it is near under.
fn at_start(frames: &[Frame], start: &Board, views: &[Symmetry]) -> Option<(usize, Vec<Symmetry>)> {
    let has_one_kind = of_starting_kinds(&start.cleared(), start).is_some();
    let most = start.size().area() / if has_one_kind { NEARER_START } else { NEAR_START };
    // A hidden square is no evidence either way, but a frame that is all hidden shows no start.
    let misses = |frame: &Frame, view: Symmetry| {
        let shown = start
            .size()
            .squares()
            .zip(frame.turned(view, start.size()).plain().collect::<Vec<_>>());
        let quarters = shown
            .map(|(square, shown)| shown.map_or(1, |own| 4 * usize::from(own != start.at(square))));
        quarters.sum::<usize>() / 4
    };
    let least = frames.iter().map(|frame| views.iter().map(|&view| misses(frame, view)).min());
    let near = least.flatten().enumerate().skip_while(|&(_, count)| count > most);
    let (at, _) = near.take_while(|&(_, count)| count <= most).min_by_key(|&(_, count)| count)?;
    Some((at, views.iter().copied().filter(|&view| misses(&frames[at], view) <= most).collect()))
}

/// The plainest of each set of views that the rules cannot tell apart.
fn distinct_views<G: Recordable>(game: &G, start: Option<Position>) -> Vec<Symmetry> {
    let first = start.map_or_else(|| game.initial(), |position| game.set_up(position));
    let (mut boards, mut state) = (vec![game.board(&first)], first.clone());
    while boards.len() <= TELLING_TURNS && game.outcome(&state).is_none() {
        let moves = game.moves(&state);
        let Some(&next) = moves.get(boards.len().pow(3) % moves.len().max(1)) else { break };
        state = game.play(&state, &next);
        boards.push(next);
    }
    let is_same = |one: Symmetry, other: Symmetry| {
        let mut turned = boards.iter().map(|board| other.of_board(&one.inverse().of_board(board)));
        let step = |state: G::State, next: Board| {
            game.moves(&state).contains(&next).then(|| game.play(&state, &next))
        };
        one.swaps_sides == other.swaps_sides
            && turned.next() == Some(boards[0])
            && turned
                .try_fold(first.clone(), step)
                .is_some_and(|end| game.outcome(&end) == game.outcome(&state))
    };
    let mut views = Vec::new();
    for view in Symmetry::all(boards[0].size()) {
        if !views.iter().any(|&earlier| is_same(earlier, view)) {
            views.push(view);
        }
    }
    views
}
