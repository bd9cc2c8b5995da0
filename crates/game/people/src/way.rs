//! How a position can come about.

use std::collections::{HashMap, VecDeque};

use kibitz_board::{Game, Position};
use kibitz_records::log::Record;
use kibitz_rules::BoardGame;

/// Enough for all of any game on a 3×3 board.
const MOST_POSITIONS: usize = 50_000;

/// An unfinished game that ends in `goal`: the beginning of one that was `shown`, or else the shortest
/// by the rules of `game`, if one is soon found.
pub fn way_to(game: &BoardGame, shown: &[Record], goal: &Position) -> Option<Record> {
    let beginning = |record: &Record| {
        let turn = record.positions().position(|position| position == *goal)?;
        Some(Record { boards: record.boards[..=turn].to_vec(), outcome: None, ..*record })
    };
    shown.iter().find_map(beginning).or_else(|| shortest(game, goal))
}

fn shortest(game: &BoardGame, goal: &Position) -> Option<Record> {
    let start = game.initial();
    let first = start.to_move;
    // Each position is reached by the first way that is found to it.
    let mut parents = HashMap::from([(start.position(), None)]);
    let mut queue = VecDeque::from([start]);
    while !parents.contains_key(goal) && parents.len() < MOST_POSITIONS {
        let state = queue.pop_front()?;
        if game.outcome(&state).is_some() {
            continue;
        }
        for next in game.nexts(&state) {
            parents.entry(next.position()).or_insert_with(|| {
                queue.push_back(next);
                Some(state.position())
            });
        }
    }
    parents.get(goal)?;
    let back = std::iter::successors(Some(*goal), |position| parents[position]);
    let mut boards = Vec::from_iter(back.map(|position| position.board));
    boards.reverse();
    Some(Record { first, boards, outcome: None })
}
