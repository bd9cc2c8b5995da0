//! Watched games as examples, each distinct one once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kibitz_rules::log::Record;
use kibitz_rules::{Board, Outcome, Position};

use crate::Error;

pub(crate) struct Examples {
    /// The most common first position.
    pub initial: Position,
    /// The positions from which a move was made, and in which the game was therefore not over.
    pub turns: BTreeMap<Position, Turns>,
    /// The labelled last positions, with the first game that showed each.
    pub ends: BTreeMap<(Position, Outcome), usize>,
}

#[derive(Default)]
pub(crate) struct Turns {
    /// How many moves were made from the position.
    pub count: u32,
    /// Where they led, with the first game that showed each.
    pub next: BTreeMap<Board, usize>,
}

impl Examples {
    pub fn of(games: &[Record]) -> Result<Self, Error> {
        let mut starts = BTreeMap::new();
        let (mut turns, mut ends) = (BTreeMap::<_, Turns>::new(), BTreeMap::new());
        let size = games.iter().flat_map(|game| &game.boards).next().map(Board::size);
        for (number, game) in (1..).zip(games) {
            if game.boards.iter().any(|board| Some(board.size()) != size) {
                return Err(Error::MixedSizes { game: number });
            }
            if let Some(start) = game.positions().next() {
                starts.entry(start).or_insert((0, Reverse(number))).0 += 1;
            }
            for (position, &next) in game.positions().zip(game.boards.iter().skip(1)) {
                let seen = turns.entry(position).or_default();
                seen.count += 1;
                seen.next.entry(next).or_insert(number);
            }
            if let Some(end) = game.positions().last().zip(game.outcome) {
                ends.entry(end).or_insert(number);
            }
        }
        match starts.into_iter().max_by_key(|&(_, votes)| votes) {
            Some((initial, _)) if !turns.is_empty() => Ok(Self { initial, turns, ends }),
            _ => Err(Error::NoMoves),
        }
    }
}
