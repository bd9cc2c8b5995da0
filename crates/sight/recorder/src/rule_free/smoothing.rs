//! The likeliest board in each still, given that the steps between them should look like turns.
//!
//! This is block coordinate descent. The Viterbi algorithm finds the best history of one square, or of
//! two neighbours, while the others stay as they are. A piece that is overlooked for a while seems to be
//! taken and then put back, and one such search mends both steps.

use std::collections::HashSet;

use kibitz_board::{Board, Size, Square};

use super::step::{Habits, Step};
use super::{Source, bounds};
use crate::Cost;
use crate::frame::{PIECES, index, plain};

/// The habits are learned again from the mended boards, so many times.
const ROUNDS: usize = 2;
const MAX_SWEEPS: usize = 6;
/// A reading that is barely better than a guess tends to be wrong in the same way picture after picture. So a cost
/// of this size counts half, and a smaller one less.
const WEAK: Cost = 3.0;
const TRUST: Cost = 1.1;
/// Each change of a square costs this much, whatever else happens.
const CHANGE: Cost = 0.4;
/// The same among photos and in a video, before anything is known of turns.
const LONE_CHANGE: [Cost; 2] = [0.8, 2.2];
/// A history must be better by this much to replace another.
const GAIN: Cost = 1e-3;

/// What one still says.
pub(super) struct Evidence<'a> {
    /// Row by row.
    pub costs: &'a [[Cost; 3]],
    pub weight: Cost,
    pub source: Source,
}

pub(super) fn smooth(size: Size, evidence: &[Evidence]) -> (Vec<Board>, Habits) {
    if evidence.is_empty() {
        return (Vec::new(), Habits::of(&[]));
    }
    let is_video = evidence.iter().any(|still| still.source == Source::Video);
    let mut boards = vec![Board::empty(size); evidence.len()];
    // At first each square is by itself, as if anything could happen at each step.
    let mut history =
        History::new(evidence, &mut boards, Habits::of(&[]), vec![true; evidence.len()]);
    history.change = LONE_CHANGE[usize::from(is_video)];
    for square in size.squares() {
        history.improve(&[square]);
    }

    let blocks = blocks(size, evidence);
    for _ in 0..ROUNDS {
        let habits = Habits::of(&boards);
        let restarts = bounds::restarts(&boards, &habits);
        let mut history = History::new(
            evidence,
            &mut boards,
            if is_video { habits.in_video() } else { habits },
            restarts,
        );
        for _ in 0..MAX_SWEEPS {
            // Several squares may mend one step, and the one that fits the pictures best must get to do so.
            let mut gains = Vec::from_iter(
                blocks.iter().filter_map(|block| Some((history.search(block)?.0, block))),
            );
            if gains.is_empty() {
                break;
            }
            gains.sort_by(|a, b| b.0.total_cmp(&a.0));
            gains.into_iter().for_each(|(_, block)| history.improve(block));
        }
    }
    let habits = Habits::of(&boards);
    (boards, habits)
}

/// The squares whose history is worth searching, alone and in pairs.
fn blocks(size: Size, evidence: &[Evidence]) -> Vec<Vec<Square>> {
    let readings = |square| evidence.iter().map(move |still| still.costs[size.index(square)]);
    let seen = |square| {
        HashSet::<_>::from_iter(readings(square).filter(|&costs| costs != [0.0; 3]).map(plain))
    };
    let seen = Vec::from_iter(size.squares().map(seen));
    let is_eventful = |square: Square| seen[size.index(square)].len() > 1;
    let is_doubted = |square: Square| seen[size.index(square)].contains(&None);
    let is_open = |&square: &Square| {
        is_eventful(square) || readings(square).any(|costs| plain(costs).is_none())
    };
    let mut blocks = Vec::from_iter(size.squares().filter(is_open).map(|square| vec![square]));
    // A tall piece may be read on the square that it leans over.
    for square in size.squares().filter(|&square| is_eventful(square)) {
        let neighbours =
            [(0, 1), (1, -1), (1, 0), (1, 1)].into_iter().filter_map(|way| size.shift(square, way));
        let rivals = neighbours
            .filter(|&other| is_eventful(other) && (is_doubted(square) || is_doubted(other)));
        blocks.extend(rivals.map(|other| vec![square, other]));
    }
    blocks
}

struct History<'a> {
    evidence: &'a [Evidence<'a>],
    habits: Habits,
    boards: &'a mut [Board],
    /// From each board to the next.
    steps: Vec<Step>,
    /// Whether each of those leads to a new game, in which case anything may change.
    restarts: Vec<bool>,
    /// The price of each change of a square.
    change: Cost,
}

impl<'a> History<'a> {
    fn new(
        evidence: &'a [Evidence],
        boards: &'a mut [Board],
        habits: Habits,
        restarts: Vec<bool>,
    ) -> Self {
        let steps = steps(boards);
        Self { evidence, habits, boards, steps, restarts, change: CHANGE }
    }

    /// Gives the squares of `block` their best history.
    fn improve(&mut self, block: &[Square]) {
        let Some((_, path)) = self.search(block) else { return };
        for (board, state) in self.boards.iter_mut().zip(path) {
            for (place, &square) in block.iter().enumerate() {
                *board = board.with(square, PIECES[digit(state, place)]);
            }
        }
        self.steps = steps(self.boards);
    }

    /// What the best history of `block` would save, if anything, and its state in each still.
    fn search(&self, block: &[Square]) -> Option<(Cost, Vec<usize>)> {
        let states = 3_usize.pow(block.len() as u32);
        let state_of = |board: &Board| {
            block.iter().rev().fold(0, |state, &square| 3 * state + index(board.at(square)))
        };
        let transition = |from: usize, to: usize| {
            let changed = (0..block.len()).filter(|&place| digit(from, place) != digit(to, place));
            changed.fold((Step::default(), 0.0), |(step, cost), place| {
                (
                    step + Step::on_square(PIECES[digit(from, place)], PIECES[digit(to, place)]),
                    cost + self.change,
                )
            })
        };
        let transitions = Vec::from_iter(
            (0..states * states).map(|pair| transition(pair / states, pair % states)),
        );
        let size = self.boards[0].size();
        let emission = |still: usize, state: usize| -> Cost {
            let costs = block.iter().enumerate().map(|(place, &square)| {
                self.evidence[still].costs[size.index(square)][digit(state, place)]
            });
            costs
                .map(|cost| TRUST * self.evidence[still].weight * cost * cost / (cost + WEAK))
                .sum()
        };

        let present = Vec::from_iter(self.boards.iter().map(state_of));
        let mut costs = Vec::from_iter((0..states).map(|state| emission(0, state)));
        let (mut present_cost, mut came_from) = (costs[present[0]], Vec::new());
        for (still, (&step, pair)) in (1..).zip(self.steps.iter().zip(present.windows(2))) {
            let rest = step - transitions[pair[0] * states + pair[1]].0;
            let price = |from: usize, to: usize| {
                let (own, changes) = transitions[from * states + to];
                changes + if self.restarts[still - 1] { 0.0 } else { self.habits.cost(rest + own) }
            };
            let best_way = |to: usize| {
                let stay = (costs[to] + price(to, to), to);
                let (cost, from) =
                    (0..states).fold(stay, |best, from| match costs[from] + self.change < best.0 {
                        true => {
                            std::cmp::min_by(best, (costs[from] + price(from, to), from), |a, b| {
                                a.0.total_cmp(&b.0)
                            })
                        }
                        false => best,
                    });
                (cost + emission(still, to), from)
            };
            let (next, from): (Vec<Cost>, Vec<usize>) = (0..states).map(best_way).unzip();
            // Only differences matter, and a long sum would lose them.
            let present_next = present_cost + price(pair[0], pair[1]) + emission(still, pair[1]);
            (costs, present_cost) = (next.iter().map(|cost| cost - present_next).collect(), 0.0);
            came_from.push(from);
        }

        let mut state =
            (0..states).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or_default();
        let (gain, mut path) = (present_cost - costs[state], vec![state]);
        for from in came_from.iter().rev() {
            state = from[state];
            path.push(state);
        }
        path.reverse();
        (gain > GAIN).then_some((gain, path))
    }
}

/// A block's state has a digit in base 3 for each of its squares.
fn digit(state: usize, place: usize) -> usize {
    state / 3_usize.pow(place as u32) % 3
}

fn steps(boards: &[Board]) -> Vec<Step> {
    boards.array_windows().map(|[before, after]| Step::between(before, after)).collect()
}
