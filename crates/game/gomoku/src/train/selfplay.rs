//! Games of the search against itself, as examples for the model.

use kibitz_board::{Board, Player, Position, Size, Square};
use kibitz_play::Budget;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::cross::Threat;
use crate::field::Field;
use crate::model::{CROSS_FEATURES, FEATURES, Model, Tables, distance_feature};
use crate::point::Point;
use crate::search::threats::sensible_moves;
use crate::search::{Searcher, score};
use crate::shape::Rule;

/// The value to learn is the search's own, with so much of the next position's mixed in: TD(λ).
const LAMBDA: f32 = 0.7;
/// A game this long is nearly always a draw.
const LONGEST: usize = 120;

/// One move, as the policy sees it.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub crosses: [u16; 2],
    pub distances: [u8; 2],
}

pub(super) struct TrainingExample {
    /// The rows of the value's weights that the position uses, and how often.
    pub features: Vec<(u16, u16)>,
    /// The share of the points that the side to move can expect.
    pub chance: f32,
    /// The moves, with the search's choice first. There are none in a lost position.
    pub moves: Vec<Move>,
}

/// From 2 to 8 stones at random, in a part of a 15×15 board.
pub fn opening(dice: &mut impl Rng) -> Position {
    let size = Size::new(15, 15).expect("within the limits");
    let middle = Square { row: dice.random_range(4..11), col: dice.random_range(4..11) };
    let reach = dice.random_range(2..8);
    let near = Vec::from_iter(size.squares().filter(|square| square.distance(middle) <= reach));
    let stones = dice.random_range(2..=8);
    let start = Position { board: Board::empty(size), to_move: Player::X };
    near.choose_multiple(dice, stones).fold(start, |Position { board, to_move }, &square| {
        Position { board: board.with(square, Some(to_move)), to_move: to_move.opponent() }
    })
}

pub(super) fn play(
    model: &Model,
    games: usize,
    budget: Budget,
    dice: &mut impl Rng,
) -> Vec<TrainingExample> {
    let (tables, rule) = (Tables::new(model), Rule::FiveOrMore);
    let mut searcher = Searcher::new(model, rule, 1 << 20);
    let mut examples = Vec::new();
    for _ in 0..games {
        let mut field = Field::new(&opening(dice), rule, &tables);
        let mut game = Vec::new();
        while game.len() < LONGEST
            && field.count(field.to_move(), Threat::OpenFour) == 0
            && field.five(field.to_move()).is_none()
            && let Some((point, found)) = searcher.think(&mut field, budget)
        {
            let is_forced = field.five(field.to_move().opponent()).is_some();
            let example = (!is_forced).then(|| TrainingExample {
                features: features(&field),
                chance: 0.0,
                moves: if found > -score::PROVEN { moves(&field, point) } else { Vec::new() },
            });
            game.push((score::chance(found), example));
            field.play(point);
        }
        let mut later = None;
        for (searched, example) in game.into_iter().rev() {
            let is_proven = !(1e-9..1.0).contains(&searched);
            let mixed = later.filter(|_| !is_proven).map(|later: f32| 1.0 - later);
            let chance = searched + LAMBDA * (mixed.unwrap_or(searched) - searched);
            examples.extend(example.map(|example| TrainingExample { chance, ..example }));
            later = Some(chance);
        }
    }
    examples
}

fn features(field: &Field) -> Vec<(u16, u16)> {
    let mut counts = [0; 2 * FEATURES];
    for point in field.empty().iter() {
        for (first, side) in [(0, field.to_move()), (FEATURES, field.to_move().opponent())] {
            let features = &CROSS_FEATURES[usize::from(field.cross(point, side).index)];
            features.iter().for_each(|feature| counts[first + feature] += 1);
        }
    }
    (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
}

fn moves(field: &Field, chosen: Point) -> Vec<Move> {
    let others = sensible_moves(field).iter().filter(|&point| point != chosen);
    let sides = [field.to_move(), field.to_move().opponent()];
    let describe = |point: Point| Move {
        crosses: sides.map(|side| field.cross(point, side).index),
        distances: field.recent().map(|recent| distance_feature(point.apart(recent)) as u8),
    };
    std::iter::once(chosen).chain(others).map(describe).collect()
}
