//! What a person has done on their turn.

use std::collections::BTreeSet;

use kibitz_board::{Board, Content, Game, Square};
use kibitz_play::square_name;
use kibitz_rules::{BoardGame, State};

/// A board that is further than so many steps from the right one is not described step by step.
const MOST_STEPS: usize = 6;

/// What a board means, on a person's turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ruling {
    /// They have not moved yet.
    Unchanged,
    /// They have made the legal move that leads here.
    Moved(State),
    /// They are to do this.
    Request(String),
}

/// What has happened, if the board of `state` has become `seen`.
pub fn judge(game: &BoardGame, state: &State, seen: &Board) -> Ruling {
    let (before, moves) = (&state.board, game.moves(state));
    let changed = before.differences(seen);
    if changed.is_empty() {
        return Ruling::Unchanged;
    } else if moves.contains(seen) {
        return Ruling::Moved(game.play(state, seen));
    }
    // The legal moves that have been made, among other things.
    let is_made = |next: &&Board| {
        *next != before
            && before.differences(next).iter().all(|&s| seen.content(s) == next.content(s))
    };
    let made = Vec::from_iter(moves.iter().filter(is_made));
    let is_added = |&square: &Square| before.content(square) == Content::Empty;
    let is_begun =
        |next: &Board| changed.iter().all(|square| before.differences(next).contains(square));
    Ruling::Request(match made[..] {
        [next] if steps(seen, next).len() < steps(seen, before).len() => mending(seen, next),
        [_, _, ..] if made.len() == changed.len() && changed.iter().all(is_added) => {
            let names = Vec::from_iter(changed.iter().copied().map(square_name));
            format!("That is {} moves: {}. Take back all but one.", names.len(), listed(&names))
        }
        [] if moves.iter().any(is_begun)
            && changed.iter().all(|&s| seen.content(s) == Content::Empty) =>
        {
            format!("Finish your move, or {}.", listed(&steps(seen, before)))
        }
        _ => format!("That is not a legal move. {}", mending(seen, before)),
    })
}

/// Asks a person to make `seen` into `wanted`.
pub fn mending(seen: &Board, wanted: &Board) -> String {
    match steps(seen, wanted) {
        steps if steps.len() > MOST_STEPS => {
            format!("Please lay the board out so:\n{}", wanted.to_string().replace('/', "\n"))
        }
        steps => format!("Please {}.", listed(&steps)),
    }
}

/// Pieces come off first, and new ones go on last.
fn steps(seen: &Board, wanted: &Board) -> Vec<String> {
    let (changed, mut steps) = (seen.differences(wanted), [Vec::new(), Vec::new(), Vec::new()]);
    for piece in BTreeSet::from_iter(seen.pieces().chain(wanted.pieces())) {
        let letter = piece.letter();
        let article =
            if "aefhilmnorsx8".contains(letter.to_ascii_lowercase()) { "an" } else { "a" };
        let on = |board: &Board| {
            let own = changed
                .iter()
                .copied()
                .filter(|&square| board.content(square) == Content::Piece(piece));
            Vec::from_iter(own.map(square_name)).into_iter()
        };
        let (mut spare, mut bare) = (on(seen), on(wanted));
        loop {
            match (spare.next(), bare.next()) {
                (Some(from), None) => steps[0].push(format!("take the {letter} off {from}")),
                (Some(from), Some(to)) => {
                    steps[1].push(format!("move the {letter} from {from} to {to}"))
                }
                (None, Some(to)) => steps[2].push(format!("put {article} {letter} on {to}")),
                (None, None) => break,
            }
        }
    }
    steps.concat()
}

fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
