//! A position that knows, for each empty point, what either side's stone would make there.

use kibitz_board::{Board, Player, Position};

use crate::cross::{CROSSES, Cross, Crosses, Shapes, THREATS, Threat};
use crate::model::{Sums, Tables};
use crate::point::{POINTS, Point, Points, STRIDES};
use crate::shape::{BLOCKED, Lines, OWN, Rule, Shape};

/// What is known of a point, for each side. It is kept up only while the point is empty.
#[derive(Clone, Copy)]
struct Spot {
    keys: [[u16; 2]; 4],
    shapes: [Shapes; 2],
    crosses: [Cross; 2],
    is_empty: bool,
}

/// What is known of the whole board. A move is taken back by going back to a copy.
#[derive(Clone, Copy)]
struct Totals {
    sums: [Sums; 2],
    /// How many points give each side each threat.
    threats: [[u16; THREATS]; 2],
    /// Where each side would make a four or a five.
    fours: [Points; 2],
    near_stones: Points,
    empty: Points,
    hash: u64,
    /// The last move, and the one before it.
    recent: [Point; 2],
}

pub(crate) struct Field<'a> {
    lines: &'static Lines,
    crosses: &'static Crosses,
    tables: &'a Tables,
    spots: Box<[Spot; POINTS]>,
    totals: Totals,
    to_move: Player,
    /// For each move, the totals and the length of `overwritten` before it.
    earlier: Vec<(Totals, usize)>,
    overwritten: Vec<(Point, Spot)>,
}

impl<'a> Field<'a> {
    pub fn new(position: &Position, rule: Rule, tables: &'a Tables) -> Self {
        let blank = Spot {
            keys: [[0; 2]; 4],
            shapes: [Shapes::default(); 2],
            crosses: [Cross::DEAD; 2],
            is_empty: false,
        };
        let mut field = Self {
            lines: Lines::of(rule),
            crosses: &CROSSES,
            tables,
            spots: Box::new([blank; POINTS]),
            totals: Totals {
                sums: [Sums::ZERO; 2],
                threats: [[0; THREATS]; 2],
                fours: [Points::default(); 2],
                near_stones: Points::default(),
                empty: Points::default(),
                hash: 0,
                recent: [Point::NONE; 2],
            },
            to_move: position.to_move,
            earlier: Vec::new(),
            overwritten: Vec::new(),
        };
        field.lay_out(&position.board);
        field
    }

    fn lay_out(&mut self, board: &Board) {
        let points = || board.size().squares().map(Point::of);
        for point in points() {
            self.spots[point.index()].is_empty = true;
            self.totals.empty.set(point, true);
        }
        for point in points() {
            for (line, stride) in STRIDES.into_iter().enumerate() {
                let is_off = |steps| !self.spots[point.shifted(steps * stride).index()].is_empty;
                let off = self.lines.neighbours.iter().filter(|(steps, _)| is_off(*steps));
                self.add_to_keys(point, line, [off.map(|(_, worth)| BLOCKED * worth).sum(); 2]);
            }
        }
        for player in Player::BOTH {
            board.squares_with(Some(player)).for_each(|square| self.put(Point::of(square), player));
        }
    }

    #[inline]
    pub fn play(&mut self, point: Point) {
        self.earlier.push((self.totals, self.overwritten.len()));
        self.put(point, self.to_move);
        self.totals.recent = [point, self.totals.recent[0]];
        self.to_move = self.to_move.opponent();
    }

    #[inline]
    pub fn take_back(&mut self) {
        let Some((totals, kept)) = self.earlier.last() else { return };
        self.totals = *totals;
        for (point, spot) in self.overwritten.drain(kept..) {
            self.spots[point.index()] = spot;
        }
        self.earlier.truncate(self.earlier.len() - 1);
        self.to_move = self.to_move.opponent();
    }

    fn put(&mut self, point: Point, player: Player) {
        self.overwritten.push((point, self.spots[point.index()]));
        self.spots[point.index()].is_empty = false;
        (0..2).for_each(|side| self.set_cross(point, side, Cross::DEAD));
        self.totals.empty.set(point, false);
        self.totals.near_stones.add_round(point);
        self.totals.hash ^= scrambled(2 * point.index() + player.index());

        let digits = Player::BOTH.map(|side| if side == player { OWN } else { BLOCKED });
        for (line, stride) in STRIDES.into_iter().enumerate() {
            for &(steps, worth) in &self.lines.neighbours {
                let other = point.shifted(-steps * stride);
                if self.spots[other.index()].is_empty {
                    self.overwritten.push((other, self.spots[other.index()]));
                    self.add_to_keys(other, line, digits.map(|digit| digit * worth));
                }
            }
        }
    }

    #[inline(always)]
    fn add_to_keys(&mut self, point: Point, line: usize, added: [u16; 2]) {
        for (side, added) in added.into_iter().enumerate() {
            let spot = &mut self.spots[point.index()];
            spot.keys[line][side] += added;
            let shape = self.lines.shapes[usize::from(spot.keys[line][side])];
            let shapes = spot.shapes[side].with(line, shape);
            if shapes != std::mem::replace(&mut spot.shapes[side], shapes) {
                self.set_cross(point, side, self.crosses.of(shapes));
            }
        }
    }

    #[inline(always)]
    fn set_cross(&mut self, point: Point, side: usize, new: Cross) {
        let old = std::mem::replace(&mut self.spots[point.index()].crosses[side], new);
        self.tables.exchange(&mut self.totals.sums[side], old, new);
        if old.threat != new.threat {
            // The count of `Nothing` is never read, so it may wrap.
            let counts = &mut self.totals.threats[side];
            counts[old.threat as usize] = counts[old.threat as usize].wrapping_sub(1);
            counts[new.threat as usize] = counts[new.threat as usize].wrapping_add(1);
            self.totals.fours[side].set(point, new.threat >= Threat::LoneFour);
        }
    }

    #[inline]
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.totals.hash ^ self.to_move.index() as u64
    }

    pub fn empty(&self) -> Points {
        self.totals.empty
    }

    /// The empty points near a stone.
    #[inline]
    pub fn candidates(&self) -> Points {
        self.totals.near_stones.and(&self.totals.empty)
    }

    #[inline]
    pub fn recent(&self) -> [Point; 2] {
        self.totals.recent
    }

    /// What `player`'s stone would make on `point`, which is empty.
    #[inline]
    pub fn cross(&self, point: Point, player: Player) -> Cross {
        self.spots[point.index()].crosses[player.index()]
    }

    /// On how many points `player` would make `threat`.
    #[inline]
    pub fn count(&self, player: Player, threat: Threat) -> u16 {
        self.totals.threats[player.index()][threat as usize]
    }

    #[inline]
    pub fn can_make_a_four(&self, player: Player) -> bool {
        self.totals.threats[player.index()][Threat::LoneFour as usize..] != [0; 5]
    }

    /// Where `player` would make a four or a five.
    #[inline]
    pub fn fours(&self, player: Player) -> Points {
        self.totals.fours[player.index()]
    }

    /// Where `player` would make five.
    #[inline]
    pub fn five(&self, player: Player) -> Option<Point> {
        (self.count(player, Threat::Five) > 0).then_some(())?;
        self.fours(player).iter().find(|&point| self.cross(point, player).threat == Threat::Five)
    }

    /// The points on which a stone takes from `player` the open four that `point` would make.
    pub fn spoilers(&self, point: Point, player: Player) -> Points {
        let (spot, side) = (&self.spots[point.index()], player.index());
        let mut spoilers = Points::default();
        spoilers.set(point, true);
        for (line, stride) in STRIDES.into_iter().enumerate() {
            let shape = |added: u16| self.lines.shapes[usize::from(spot.keys[line][side] + added)];
            if shape(0) < Shape::HalfOpenFour {
                continue;
            }
            for &(steps, worth) in &self.lines.neighbours {
                let other = point.shifted(steps * stride);
                if self.spots[other.index()].is_empty {
                    let left = spot.shapes[side].with(line, shape(BLOCKED * worth));
                    spoilers.set(other, self.crosses.of(left).threat < Threat::OpenFour);
                }
            }
        }
        spoilers
    }

    /// The model's log odds that the side to move wins.
    #[inline]
    pub fn value(&self) -> f32 {
        let sums = |player: Player| &self.totals.sums[player.index()];
        self.tables.value(sums(self.to_move), sums(self.to_move.opponent()))
    }

    /// The model's liking for a move, as a logit.
    #[inline]
    pub fn liking(&self, point: Point) -> f32 {
        let crosses = [self.to_move, self.to_move.opponent()].map(|side| self.cross(point, side));
        self.tables.liking(crosses, self.totals.recent.map(|recent| point.apart(recent)))
    }
}

/// A Zobrist key, made when it is needed.
#[inline]
fn scrambled(number: usize) -> u64 {
    let spread = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread(spread(spread(number as u64 + 1)))
}
