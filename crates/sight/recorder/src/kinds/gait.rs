//! How a piece moves, and how likely it is that two pieces move alike.

use kibitz_board::{Board, Player, Size, Square};

/// Straight ahead, back or sideways; diagonally ahead or back; a knight's leap; any other; and a jump that
/// gains ground, or does not.
const DIRECTIONS: usize = 9;
/// One cell, two, or more.
const LENGTHS: usize = 3;
/// The Dirichlet priors. A kind uses few of the directions.
const DIRECTION_PRIOR: f32 = 0.2;
const LENGTH_PRIOR: f32 = 0.5;
/// Players use two pieces of one kind in different ways, which enough moves would always show. So a piece's
/// moves count as at most so many.
const MOST_MOVES: f32 = 30.0;

/// Which way is ahead for x, down and to the right. It is nowhere unless the sides start apart.
#[derive(Clone, Copy, Default)]
pub(super) struct Heading(i32, i32);

impl Heading {
    pub fn new(start: &Board) -> Self {
        let middle = |side| {
            let sum = start
                .squares_with(Some(side))
                .fold((0, 0), |sum, at| (sum.0 + i32::from(at.row), sum.1 + i32::from(at.col)));
            [sum.0, sum.1].map(|own| own as f32 / start.count(side) as f32)
        };
        let [x, o] = Player::BOTH.map(middle);
        match [o[0] - x[0], o[1] - x[1]] {
            [down, right] if down.abs() > right.abs() + 1.0 => Self(down.signum() as i32, 0),
            [down, right] if right.abs() > down.abs() + 1.0 => Self(0, right.signum() as i32),
            _ => Self::default(),
        }
    }

    pub fn of(self, side: Player) -> Self {
        if side == Player::X { self } else { Self(-self.0, -self.1) }
    }

    pub fn is_far_row(self, side: Player, size: Size, square: Square) -> bool {
        let Self(down, right) = self.of(side);
        size.shift(square, (down, right)).is_none()
    }

    /// Whether two squares are side by side, across the way ahead.
    pub fn is_beside(self, one: Square, other: Square) -> bool {
        let (down, right) = one.offset_to(other);
        down.abs() + right.abs() == 1 && down * self.0 + right * self.1 == 0
    }
}

/// Counts of moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Gait {
    directions: [f32; DIRECTIONS],
    lengths: [f32; LENGTHS],
}

impl Gait {
    pub fn add(&mut self, heading: Heading, (down, right): (i32, i32), is_jump: bool) {
        let (ahead, length) = (down * heading.0 + right * heading.1, down.abs().max(right.abs()));
        let direction = match (down * right).abs() {
            _ if is_jump => 7 + usize::from(ahead <= 0),
            0 => [1, 2, 0][(ahead.signum() + 1) as usize],
            _ if down.abs() == right.abs() => 3 + usize::from(ahead < 0),
            2 => 5,
            _ => 6,
        };
        self.directions[direction] += 1.0;
        if direction < 5 {
            self.lengths[(length.max(1) as usize).min(LENGTHS) - 1] += 1.0;
        }
    }

    pub fn moves(&self) -> f32 {
        self.directions.iter().sum()
    }

    /// How many directions it has used.
    pub fn variety(&self) -> usize {
        self.directions.iter().filter(|&&count| count > 0.0).count()
    }

    #[must_use]
    pub fn with(&self, other: &Self) -> Self {
        Self {
            directions: std::array::from_fn(|at| self.directions[at] + other.directions[at]),
            lengths: std::array::from_fn(|at| self.lengths[at] + other.lengths[at]),
        }
    }

    /// As at most [`MOST_MOVES`].
    #[must_use]
    pub fn capped(&self) -> Self {
        let share = MOST_MOVES / self.moves().max(MOST_MOVES);
        Self {
            directions: self.directions.map(|own| own * share),
            lengths: self.lengths.map(|own| own * share),
        }
    }

    /// The log odds that these moves and `other`'s are of one kind of piece, and not of two.
    pub fn likeness(&self, other: &Self) -> f32 {
        self.with(other).evidence() - self.evidence() - other.evidence()
    }

    /// The logarithm of their probability, under any kind.
    pub fn evidence(&self) -> f32 {
        let of = |counts: &[f32], prior: f32| {
            let each: f32 = counts.iter().map(|&count| rising(prior, count)).sum();
            each - rising(prior * counts.len() as f32, counts.iter().sum())
        };
        of(&self.directions, DIRECTION_PRIOR) + of(&self.lengths, LENGTH_PRIOR)
    }
}

/// The logarithm of `first` × (`first` + 1) × …, with `count` factors, of which the last may count in part.
fn rising(first: f32, count: f32) -> f32 {
    (0..count.ceil() as u32).map(|at| (count - at as f32).min(1.0) * (first + at as f32).ln()).sum()
}
