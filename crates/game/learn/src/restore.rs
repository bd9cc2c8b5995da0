//! Finds the boards that were most probably on the table, given the rules so far.
//!
//! A wrong square spoils the two turns beside it, and setting it right mends both. A rare but true
//! move spoils one turn, and no square mends it. The cheapest path through a game tells them apart.

use kibitz_board::{Board, Owner, Player, Position};
use kibitz_records::log::Unsure;

use crate::Bits;
use crate::change::Change;
use crate::stretch::Stretch;
use crate::theory::Theory;

/// A square that was read wrongly, though vision was sure of it.
pub(crate) const MISREADING: Bits = 8.0;
/// A turn that some rule could explain, though none does yet. Dearer than a misreading, which
/// therefore explains an odd last board.
const NOVEL: Bits = 10.0;
/// A turn that no action explains.
pub(crate) const SENSELESS: Bits = 25.0;
/// A game that starts from another position than most.
const ODD_START: Bits = 12.0;
/// Last boards that differ by less are all kept, for the outcome to choose among.
const AS_GOOD: Bits = 0.5;
/// Any change to a square costs this much, so that a tie goes to what was read.
const LEAST_DOUBT: Bits = 0.01;
/// The squares of one board that are tried in every combination.
const MAX_UNSURE: usize = 4;
const PIECES: [Owner; 3] = [None, Some(Player::X), Some(Player::O)];

/// A game as it probably was.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Restored {
    pub positions: Vec<Position>,
    /// What leads from each position to the next.
    pub changes: Vec<Option<Change>>,
    /// The last position, and others that fit as well: no later board tells them apart.
    pub lasts: Vec<Position>,
}

impl Restored {
    pub fn of(theory: &Theory, positions: Vec<Position>) -> Self {
        let changes = positions
            .windows(2)
            .map(|pair| Change::between(theory.setting, &pair[0], &pair[1].board));
        Self {
            changes: changes.collect(),
            lasts: Vec::from_iter(positions.last().copied()),
            positions,
        }
    }

    /// Whether `theory` allows each turn.
    pub fn legal(&self, theory: &Theory) -> Vec<bool> {
        let turns = self.positions.iter().zip(&self.changes);
        turns
            .map(|(position, change)| change.is_some_and(|change| theory.allows(position, change)))
            .collect()
    }
}

/// `seen` is the game as it was read, and `legal` says which of its turns the theory allows.
pub(crate) fn restore(
    theory: &Theory,
    game: &Stretch,
    seen: &Restored,
    legal: &[bool],
) -> Restored {
    if seen.positions.is_empty() || !legal.contains(&false) {
        return seen.clone();
    }
    // For each turn: the possible positions, each with its least cost and the one before it.
    let mut layers: Vec<Vec<(Position, Bits, usize)>> = Vec::new();
    for turn in 0..seen.positions.len() {
        let is_suspect = legal[turn.saturating_sub(1)..legal.len().min(turn + 1)].contains(&false);
        let reach = |(position, own): (Position, Bits)| {
            let Some(earlier) = layers.last() else {
                return (
                    position,
                    own + if position == theory.initial || game.begins_late {
                        0.0
                    } else {
                        ODD_START
                    },
                    0,
                );
            };
            let ways = earlier.iter().enumerate().map(|(i, (before, cost, _))| {
                (cost + turn_cost(theory, before, &position.board), i)
            });
            let (cost, before) = ways.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            (position, own + cost, before)
        };
        let options = if is_suspect {
            readings(theory, game, seen, turn)
        } else {
            vec![(seen.positions[turn], 0.0)]
        };
        let mut layer = Vec::from_iter(options.into_iter().map(reach));
        layer.sort_by(|a, b| a.1.total_cmp(&b.1));
        layer.truncate(layer.partition_point(|state| state.1 <= layer[0].1 + SENSELESS));
        layers.push(layer);
    }

    let mut place = 0;
    let step_back = |layer: &Vec<(Position, Bits, usize)>| {
        let (position, _, before) = layer[place];
        place = before;
        position
    };
    let mut positions = Vec::from_iter(layers.iter().rev().map(step_back));
    positions.reverse();
    let last = &layers[layers.len() - 1];
    let ties = last.iter().take_while(|state| state.1 < last[0].1 + AS_GOOD).map(|state| state.0);
    Restored { lasts: ties.collect(), ..Restored::of(theory, positions) }
}

fn turn_cost(theory: &Theory, position: &Position, next: &Board) -> Bits {
    match Change::between(theory.setting, position, next) {
        Some(change) if theory.allows(position, change) => 0.0,
        Some(_) => NOVEL,
        None => SENSELESS,
    }
}

/// What the board at `turn` may really have been, and what it costs to think so.
fn readings(
    theory: &Theory,
    game: &Stretch,
    seen: &Restored,
    turn: usize,
) -> Vec<(Position, Bits)> {
    let read = seen.positions[turn];
    let with = |position: Position, square, piece| Position {
        board: position.board.with(square, piece),
        ..position
    };
    let mut readings = vec![(read, 0.0)];
    for Unsure { square, belief, .. } in
        game.unsure.iter().filter(|unsure| unsure.turn == turn).take(MAX_UNSURE)
    {
        let most = belief.iter().copied().fold(0.0, f64::max);
        let others =
            PIECES.into_iter().zip(belief).filter(|(piece, _)| *piece != read.board.at(*square));
        let vary = |(piece, p): (Owner, &f64)| {
            let bits = (most / p).log2();
            let cost = if bits < MISREADING { bits.max(LEAST_DOUBT) } else { MISREADING };
            readings
                .iter()
                .map(move |&(position, so_far)| (with(position, *square, piece), so_far + cost))
        };
        readings.extend(Vec::from_iter(others.flat_map(vary)));
    }

    // One more square may be wrong anywhere, if that makes sense of a turn beside it.
    let (before, after) =
        (turn.checked_sub(1).map(|t| &seen.positions[t]), seen.positions.get(turn + 1));
    let makes_sense = |other: &Position| {
        before.map_or(*other == theory.initial, |before| {
            Change::between(theory.setting, before, &other.board).is_some()
        }) || after
            .is_some_and(|after| Change::between(theory.setting, other, &after.board).is_some())
    };
    let others = read
        .board
        .size()
        .squares()
        .flat_map(|square| PIECES.map(|piece| with(read, square, piece)));
    readings.extend(
        others
            .filter(|other| *other != read && makes_sense(other))
            .map(|other| (other, MISREADING)),
    );
    readings
}
