//! What happens from one board to the next, and how surprising that is in any game and in this one.

use std::ops::{Add, Sub};

use kibitz_board::{Board, Owner, Player};

use crate::Cost;

/// Each turn beyond the first between two pictures, and each that a side has beyond the other's but one.
const SKIPPED: Cost = 2.5;
const UNFAIR: Cost = 2.0;
/// Each piece beyond the first that one turn takes or turns over.
const ONE_MORE: Cost = 0.8;
/// Anything may happen at this price, and so much for each square: a new game, or a long gap.
const UPHEAVAL: (Cost, Cost) = (14.0, 1.0);
/// A deed that the recording never shows is taken to have happened so often.
const NEVER: Cost = 0.05;
/// Fewer cases of a way to move are taken for none, unless they are a third of all.
const SELDOM: Cost = 3.0;
/// In a video: the most that lifting a piece costs, and what any turn costs beyond its price among photos.
const LIFTING: Cost = 3.5;
const STIRRING: Cost = 2.0;
/// A deed that costs less than this is usual.
const USUAL: Cost = 3.0;
/// Where pieces are turned over at all, that happens all the time.
const USUAL_FLIP: Cost = 1.2;

/// For each side, how many squares it gains and loses, and how many it gains that were the other's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Step([[i32; 2]; 3]);

impl Step {
    pub fn on_square(before: Owner, after: Owner) -> Self {
        let only = |piece: Owner| {
            Player::BOTH.map(|side| i32::from(before != after && piece == Some(side)))
        };
        Self([only(after), only(before), only(after.filter(|_| before.is_some()))])
    }

    pub fn between(before: &Board, after: &Board) -> Self {
        let squares = before.differences(after).into_iter();
        squares
            .map(|square| Self::on_square(before.at(square), after.at(square)))
            .fold(Self::default(), Add::add)
    }

    pub fn came(self, side: Player) -> i32 {
        self.0[0][side.index()]
    }

    pub fn left(self, side: Player) -> i32 {
        self.0[1][side.index()]
    }

    fn took_over(self, side: Player) -> i32 {
        self.0[2][side.index()]
    }

    /// The one side whose pieces arrive somewhere.
    pub fn mover(self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&side| self.came(side) > 0 && self.came(side.opponent()) == 0)
    }

    /// How many more pieces there are afterwards.
    pub fn gain(self) -> i32 {
        self.0[0].iter().sum::<i32>() - self.0[1].iter().sum::<i32>()
    }

    pub fn is_removal(self) -> bool {
        self.0[0] == [0; 2]
    }

    /// What it is made of, if it is one turn with one piece.
    pub fn deeds(self) -> Option<(Deed, Option<Deed>)> {
        let Some(side) = self.mover() else {
            let is_one_sided =
                self.is_removal() && self.0[1].iter().filter(|&&left| left > 0).count() == 1;
            return is_one_sided.then_some((Deed::Remove, None));
        };
        let (taken_over, on_empty) = (self.took_over(side), self.came(side) - self.took_over(side));
        let main = *[Deed::Put, Deed::Move].get(self.left(side) as usize)?;
        match (on_empty, taken_over, self.left(side.opponent()) - taken_over) {
            (1, 0, 0) => Some((main, None)),
            (0, 1, 0) => Some((main, Some(Deed::Replace))),
            (1, 0, _) => Some((main, Some(Deed::Capture))),
            (1, _, 0) => Some((main, Some(Deed::Flip))),
            _ => None,
        }
    }
}

impl Add for Step {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|row| [0, 1].map(|side| self.0[row][side] + other.0[row][side])))
    }
}

impl Sub for Step {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self([0, 1, 2].map(|row| [0, 1].map(|side| self.0[row][side] - other.0[row][side])))
    }
}

/// Without each board that only lacks the pieces that the next move picks up or captures.
pub(super) fn at_rest<T: Clone>(all: &[T], board: impl Fn(&T) -> &Board) -> Vec<T> {
    let mut kept = Vec::<T>::new();
    for next in all {
        let is_landing =
            kept.last().is_some_and(|last| !Step::between(board(last), board(next)).is_removal());
        let mut from = kept.len().saturating_sub(1);
        while is_landing
            && from > 0
            && Step::between(board(&kept[from - 1]), board(&kept[from])).is_removal()
        {
            from -= 1;
            if matches!(
                Step::between(board(&kept[from]), board(next)).deeds(),
                Some((Deed::Move, _))
            ) {
                kept.truncate(from + 1);
            }
        }
        kept.push(next.clone());
    }
    kept
}

/// A part of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Deed {
    Put,
    Move,
    /// A piece is taken off, and that is all.
    Remove,
    /// The piece lands on one of the other side's.
    Replace,
    /// Pieces elsewhere are taken.
    Capture,
    /// Pieces elsewhere change sides.
    Flip,
}

/// What each [`Deed`] costs in one recording.
#[derive(Debug, Clone, Copy)]
pub(super) struct Habits([Cost; 6]);

impl Habits {
    /// From the steps between `boards` that are plainly one turn, and not by the side that made the last. A
    /// removal counts only in a game that has little else, since pieces are also lifted, and cleared away.
    pub fn of(boards: &[Board]) -> Self {
        let (mut counts, mut last_mover) = ([NEVER; 6], None);
        let mut boards = boards.to_vec();
        boards.dedup();
        for step in at_rest(&boards, |board| board)
            .array_windows()
            .map(|[before, after]| Step::between(before, after))
        {
            if let Some((main, side_effect)) =
                step.deeds().filter(|_| step.is_removal() || step.mover() != last_mover)
            {
                [Some(main), side_effect]
                    .into_iter()
                    .flatten()
                    .for_each(|deed| counts[deed as usize] += 1.0);
            }
            if !step.is_removal() {
                last_mover = step.mover();
            }
        }
        let arrivals = counts[Deed::Put as usize] + counts[Deed::Move as usize];
        if counts[Deed::Remove as usize] < 3.0 * arrivals {
            counts[Deed::Remove as usize] = NEVER;
        }
        // In a short recording one misreading would pass for a habit, and so bear itself out.
        for deed in [Deed::Put, Deed::Move, Deed::Flip] {
            if counts[deed as usize] < SELDOM.min(arrivals / 3.0) {
                counts[deed as usize] = NEVER;
            }
        }
        let turns = arrivals + counts[Deed::Remove as usize] + 1.0;
        Self(counts.map(|count| (turns / count).ln()))
    }

    /// In a video most frames show no turn, and pieces are also seen on their way off the board.
    pub fn in_video(mut self) -> Self {
        self.0[Deed::Remove as usize] = self.of_deed(Deed::Remove).min(LIFTING);
        [Deed::Put, Deed::Move, Deed::Remove]
            .into_iter()
            .for_each(|deed| self.0[deed as usize] += STIRRING);
        self
    }

    fn of_deed(&self, deed: Deed) -> Cost {
        self.0[deed as usize]
    }

    pub fn is_usual(&self, deed: Deed) -> bool {
        self.of_deed(deed) < if deed == Deed::Flip { USUAL_FLIP } else { USUAL }
    }

    /// The commonest way to make a turn.
    pub fn main(&self) -> Deed {
        let cheaper = |a, b| if self.of_deed(b) < self.of_deed(a) { b } else { a };
        cheaper(cheaper(Deed::Put, Deed::Move), Deed::Remove)
    }

    /// That of the cheapest way to explain `step`.
    pub fn cost(&self, step: Step) -> Cost {
        if step == Step::default() {
            return 0.0;
        }
        let changes = step.0[0].iter().chain(&step.0[1]).sum::<i32>() as Cost;
        let mut cost = self.as_turns(step).min(UPHEAVAL.0 + UPHEAVAL.1 * changes);
        let flips = step.0[2].iter().sum::<i32>();
        let turns = match step.deeds() {
            Some((main, Some(Deed::Flip))) => Some((main, 1)),
            _ => (flips > 0 && step.0[1].iter().sum::<i32>() == flips && step.gain() > 0)
                .then_some((Deed::Put, step.gain())),
        };
        if let Some((main, turns)) = turns {
            let each = self.of_deed(main) + self.of_deed(Deed::Flip) + SKIPPED;
            cost = cost.min(each * turns as Cost - SKIPPED + ONE_MORE / 2.0 * (flips - 1) as Cost);
        }
        // A piece that is captured where it has just moved to leaves only the square that it came from.
        let taken_at_once = 2.0 * self.of_deed(Deed::Move) + self.of_deed(Deed::Replace) + SKIPPED;
        match step.0 {
            [[0, 0], [1, 1], _] => cost = cost.min(taken_at_once + self.of_deed(Deed::Replace)),
            [[1, 0] | [0, 1], [1, 1], [0, 0]] => cost = cost.min(taken_at_once),
            _ => {}
        }
        cost
    }

    /// With a turn for each piece that arrives.
    fn as_turns(&self, step: Step) -> Cost {
        let of_side = |side: Player| {
            let (came, replaced) = (step.came(side), step.took_over(side.opponent()));
            let vacated = step.left(side) - replaced;
            let with_moves = |moves: i32| {
                let losses = match (vacated - moves) as Cost {
                    0.0 => 0.0,
                    lost if step.came(side.opponent()) > 0 => {
                        self.of_deed(Deed::Capture) + ONE_MORE * (lost - 1.0)
                    }
                    lost => self.of_deed(Deed::Remove) + ONE_MORE * (lost - 1.0),
                };
                let deeds =
                    [(Deed::Move, moves), (Deed::Put, came - moves), (Deed::Replace, replaced)];
                losses
                    + deeds
                        .iter()
                        .map(|&(deed, count)| self.of_deed(deed) * count as Cost)
                        .sum::<Cost>()
            };
            // A piece may go to where one of the other side's has just left, or from where one then arrives.
            let crossing = (came.min(step.left(side)) > vacated).then(|| {
                with_moves(vacated) + self.of_deed(Deed::Move)
                    - self.of_deed(Deed::Put)
                    - self.of_deed(Deed::Replace)
            });
            with_moves(0).min(with_moves(came.min(vacated))).min(crossing.unwrap_or(Cost::MAX))
        };
        let [x, o] = step.0[0];
        let beyond_one = |count: i32| (count - 1).max(0) as Cost;
        of_side(Player::X)
            + of_side(Player::O)
            + SKIPPED * beyond_one(x + o)
            + UNFAIR * beyond_one((x - o).abs())
    }
}
