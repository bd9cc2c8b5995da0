//! Which cells are neighbours, from how often a piece that could have stepped between them did.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Board, Content, Piece, Size, Square};
use kibitz_rules::{Lattice, Setting};
use rustc_hash::FxHashMap;

use crate::evidence::{Game, sound_turns, spread};

/// A pair of cells is linked if steps between them come at this share of the piece's usual rate. Flying
/// comes at a fiftieth.
const LINKED: f64 = 0.12;
const LINKED_AMONG_FLIGHTS: f64 = 0.25;
/// A link is missing if so many steps along it were due, and none was made.
const DUE: f64 = 12.0;

const TURNS_FOR_OFFSETS: usize = 4000;
const MIRRORS: usize = 4;

/// A link, with its earlier cell first.
pub(super) type Link = (Square, Square);

pub(super) fn link(one: Square, other: Square) -> Link {
    (one.min(other), one.max(other))
}

pub(super) struct Steps {
    pub links: BTreeSet<Link>,
    /// Neighbours on the grid, in a direction in which pieces go, between which none ever does.
    missing: BTreeSet<Link>,
    /// How many steps were due between each two cells that were looked at.
    due: FxHashMap<Link, f64>,
    has_holes: bool,
    /// The directions in which pieces often go to a neighbour on the grid, with or without a capture.
    offsets: BTreeSet<(i32, i32)>,
}

/// Of one piece from one cell to another: the steps that it made, and the turns in which it could have.
#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    made: u32,
    chances: u32,
}

impl Steps {
    pub fn of(setting: &Setting, games: &[Game]) -> Self {
        let board = setting.initial.board;
        let (mut seen, mut missing) = (BTreeSet::new(), BTreeMap::new());
        let mut due = FxHashMap::<Link, f64>::default();
        let mut made = BTreeMap::<Link, f64>::new();
        for tallies in tallies(setting, games).into_values() {
            let usual = usual_rate(tallies.values().copied());
            let mut by_offset = BTreeMap::<_, Vec<Tally>>::new();
            for (&(from, to), &tally) in &tallies {
                by_offset.entry(from.offset_to(to)).or_default().push(tally);
                *due.entry(link(from, to)).or_default() += usual * f64::from(tally.chances);
                if tally.made > 0 {
                    *made.entry(link(from, to)).or_default() += f64::from(tally.made);
                }
                if f64::from(tally.made) >= (LINKED * usual * f64::from(tally.chances)).max(1.0) {
                    seen.insert(link(from, to));
                }
            }
            let rates = BTreeMap::from_iter(
                by_offset.into_iter().map(|(offset, own)| (offset, usual_rate(own))),
            );
            for (&(from, to), tally) in
                tallies.iter().filter(|((from, to), _)| from.distance(*to) == 1)
            {
                let rate = Some(rates[&from.offset_to(to)]).filter(|&rate| rate >= LINKED * usual);
                *missing.entry(link(from, to)).or_insert(0.0) +=
                    rate.unwrap_or(0.0) * f64::from(tally.chances);
            }
        }
        // Among the many pairs that pieces fly between, chance lifts a few over that share.
        if made.len() > 2 * seen.len() {
            seen.retain(|own| made[own] >= LINKED_AMONG_FLIGHTS * due[own]);
        }
        let links =
            BTreeSet::from_iter(seen.iter().copied().filter(|&own| !is_slide(&board, &seen, own)));
        missing.retain(|own: &Link, due: &mut f64| {
            *due >= DUE && made.get(own).is_none_or(|&made| made < LINKED * *due)
        });
        let has_holes = board.cells().count() < board.size().area();
        let mut steps = Self {
            links,
            missing: missing.into_keys().collect(),
            due,
            has_holes,
            offsets: offsets(games),
        };
        steps.add_mirror_images(&board);
        steps
    }

    /// A link that pieces had little chance to use is there if its mirror image is, on a board whose other
    /// links have theirs.
    fn add_mirror_images(&mut self, board: &Board) {
        for mirror in 0..MIRRORS {
            let mirror = |at| mirrored(board.size(), mirror, at);
            let images = BTreeSet::from_iter(
                self.links.iter().map(|own| link(mirror(own.0), mirror(own.1))),
            );
            let unseen = Vec::from_iter(images.difference(&self.links).copied());
            let is_possible = |own: &Link| self.due.get(own).is_none_or(|&due| due < DUE);
            if board.cells().all(|at| board.content(mirror(at)) != Content::Hole)
                && unseen.iter().all(is_possible)
            {
                self.links.extend(unseen);
            }
        }
    }

    /// Whether it is worth trying a board with drawn lines.
    pub fn is_irregular(&self) -> bool {
        let is_long = |own: &Link| own.0.distance(own.1) > 1;
        match self.has_holes {
            true => !self.missing.is_empty() || self.links.iter().any(is_long),
            // Players who shun the edge leave a few links unused.
            false => 12 * self.missing.len() >= self.links.len().max(1),
        }
    }

    /// Whether so many links are missing that no lattice needs to be tried.
    pub fn is_far_from_a_lattice(&self) -> bool {
        self.has_holes && 10 * self.missing.len() >= self.links.len()
    }

    /// Those that have every step between neighbours on the grid, the likeliest first.
    pub fn lattices(&self, setting: &Setting) -> Vec<Lattice> {
        use Lattice::{Hexagons, HexagonsLeaningLeft, Points, Squares};
        let offsets = &self.offsets;
        // A hexagon of hexagons has holes in two opposite corners of its grid.
        let (board, size) = (setting.initial.board, setting.size());
        let is_hole = |row, col| board.content(Square { row, col }) == Content::Hole;
        let (last_row, last_col) = (size.rows() - 1, size.cols() - 1);
        let falling = is_hole(0, 0) || is_hole(last_row, last_col);
        let rising = is_hole(0, last_col) || is_hole(last_row, 0);
        let is_one_diagonal = offsets.len() == 3;
        let mut all = match (falling, rising) {
            (true, false) => vec![Hexagons, Squares, HexagonsLeaningLeft],
            (false, true) => vec![HexagonsLeaningLeft, Squares, Hexagons],
            _ if is_one_diagonal => vec![Hexagons, HexagonsLeaningLeft, Squares],
            _ => vec![Squares, Points, Hexagons, HexagonsLeaningLeft],
        };
        // Steps that keep to rows and columns are no steps among hexagons.
        let is_flat = |lattice: &Lattice| {
            lattice.compass().len() == 6 && !offsets.is_empty() && !is_one_diagonal
        };
        all.retain(|lattice| {
            offsets.iter().all(|&offset| lattice.links(offset)) && !is_flat(lattice)
        });
        all
    }
}

fn offsets(games: &[Game]) -> BTreeSet<(i32, i32)> {
    let mut counts = BTreeMap::<_, usize>::new();
    for (game, turn) in spread(&Vec::from_iter(sound_turns(games)), TURNS_FOR_OFFSETS) {
        let own = &games[game];
        if let Some((_, from, to)) = own.change(turn).travel(own.mover(turn), &own.boards[turn]) {
            *counts.entry(from.min(to).offset_to(from.max(to))).or_default() += 1;
        }
    }
    let all: usize = counts.values().sum();
    counts.retain(|&(down, right), count| down.max(right.abs()) == 1 && 50 * *count >= all);
    counts.into_keys().collect()
}

/// For each piece, the pairs of cells that it was seen to go between, those that are neighbours,
/// and their mirror images.
fn tallies(setting: &Setting, games: &[Game]) -> BTreeMap<Piece, BTreeMap<Link, Tally>> {
    let (size, mut turns) = (setting.size(), Vec::new());
    let mut all = BTreeMap::<Piece, Vec<Vec<(Square, Tally)>>>::new();
    let neighbours = |from| {
        let around =
            Lattice::Squares.compass().into_iter().filter_map(move |way| size.shift(from, way));
        Vec::from_iter(around.filter(|&to| setting.is_cell(to)).map(|to| (to, Tally::default())))
    };
    for game in games {
        for turn in (0..game.turns()).filter(|&turn| game.is_sound[turn]) {
            let (change, before) = (game.change(turn), &game.boards[turn]);
            let Some((piece, from, to)) = change.travel(game.mover(turn), before) else { continue };
            if change.gone.len() == 1 {
                let ends = &mut all
                    .entry(piece)
                    .or_insert_with(|| size.squares().map(neighbours).collect())[size.index(from)];
                let place = ends.iter().position(|own| own.0 == to).unwrap_or(ends.len());
                ends.extend((place == ends.len()).then_some((to, Tally::default())));
                ends[place].1.made += 1;
                turns.push((piece, before));
            }
        }
    }
    for ends in all.values_mut() {
        let pairs = size
            .squares()
            .zip(&*ends)
            .flat_map(|(from, own)| own.iter().map(move |end| (from, end.0)));
        let pairs = Vec::from_iter(pairs);
        for (mirror, (from, to)) in
            (0..MIRRORS).flat_map(|mirror| pairs.iter().map(move |&pair| (mirror, pair)))
        {
            let (own, to) =
                (&mut ends[size.index(mirrored(size, mirror, from))], mirrored(size, mirror, to));
            own.extend(own.iter().all(|end| end.0 != to).then_some((to, Tally::default())));
        }
    }
    for (piece, board) in turns {
        let Some(ends) = all.get_mut(&piece) else { continue };
        for from in
            board.squares_with(piece.owner()).filter(|&at| board.content(at).piece() == Some(piece))
        {
            for (to, tally) in &mut ends[size.index(from)] {
                tally.chances += u32::from(board.content(*to) == Content::Empty);
            }
        }
    }
    let by_pair = |ends: Vec<Vec<(Square, Tally)>>| {
        let pairs = size.squares().zip(ends);
        pairs
            .flat_map(|(from, own)| own.into_iter().map(move |(to, tally)| ((from, to), tally)))
            .collect()
    };
    all.into_iter().map(|(piece, ends)| (piece, by_pair(ends))).collect()
}

/// One of the board's reflections, or its half turn.
fn mirrored(size: Size, mirror: usize, at: Square) -> Square {
    let (row, col) = (size.rows() - 1 - at.row, size.cols() - 1 - at.col);
    let across = if size == size.transposed() { Square { row: at.col, col: at.row } } else { at };
    [Square { row, ..at }, Square { col, ..at }, Square { row, col }, across][mirror]
}

/// The rate of the pair of cells that the most frequent steps are made between, leaving out a tenth.
fn usual_rate(tallies: impl IntoIterator<Item = Tally>) -> f64 {
    let rate = |own: &Tally| f64::from(own.made) / f64::from(own.chances.max(own.made).max(1));
    let mut all = Vec::from_iter(tallies);
    all.sort_by(|one, other| rate(one).total_cmp(&rate(other)));
    let (most, mut so_far) = ((9 * all.iter().map(|own| own.made).sum::<u32>()).div_ceil(10), 0);
    let usual = all.iter().find(|own| {
        so_far += own.made;
        so_far >= most
    });
    usual.map_or(0.0, rate)
}

/// Whether shorter steps lead from one end to the other in a straight line.
fn is_slide(board: &Board, seen: &BTreeSet<Link>, (from, to): Link) -> bool {
    let Some((stride, steps)) = from.stride_to(to) else { return false };
    let between = board.size().ray(from, stride).take(steps - 1);
    let mut cells = between.filter(|&at| board.content(at) != Content::Hole);
    cells.any(|at| seen.contains(&link(from, at)) && seen.contains(&link(at, to)))
}
