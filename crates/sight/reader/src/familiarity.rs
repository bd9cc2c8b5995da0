//! What the pictures of one recording teach about its own board and pieces.

use kibitz_board::{Size, Square};

use crate::network::probability;
use crate::patch::{ColourRule, Patch, Tally};
use crate::pixels::quantile;
use crate::reader::{Glance, Spot};
use crate::sides::{Look, Sides};
use crate::{Belief, Kind, Reading};

/// Patches that differ by less are one.
const NOISE: f32 = 0.02;
/// The log odds beyond which the reader needs no second opinion, and beyond which it gives an example.
const SUREST: f32 = 9.0;
const PLAIN: f32 = 3.0;
/// Each cell keeps the latest so many of each kind.
const MAX_EXAMPLES: usize = 12;
/// What the examples count for, beside the reader's log odds.
const LIKENESS_WEIGHT: f32 = 3.5;
/// Empty cells are all alike and pieces are not, so a glint or a neighbour's head is this much nearer to a piece too.
const ODDITY: f32 = 0.55;
/// A piece may be this much less like the others than is usual among them.
const LEEWAY: f32 = 0.2;
/// What the looks and the colours count for in the log odds of a side, where there is a rule for the colours.
const SIDE_WEIGHTS: [f32; 2] = [0.5, 4.0];
/// The sides are learned from pieces whose log odds are above this, and from the latest so many of them.
const PIECE: f32 = 1.5;
const MAX_PIECES: usize = 2000;

/// What the reader made of one picture. It can be read again when more is known of the recording.
#[derive(Debug, Clone)]
pub struct Glimpse {
    reading: Reading,
    /// Row by row, with nothing for a hidden cell. A Go board has none: its stones are black and white.
    cells: Vec<Option<Cell>>,
}

#[derive(Debug, Clone, Copy)]
struct Cell {
    /// The log odds that it holds a piece.
    fullness: f32,
    /// The probability that something is in the way after all.
    cover: f32,
    look: Look,
    patch: Patch,
}

impl From<Reading> for Glimpse {
    fn from(reading: Reading) -> Self {
        Self { reading, cells: Vec::new() }
    }
}

impl Glimpse {
    pub(crate) fn new(glance: &Glance, kind: Kind) -> Self {
        let odds = |a: f32, b: f32| (a.max(1e-9) / b.max(1e-9)).ln().clamp(-SUREST, SUREST);
        let cell = |spot: &Spot| {
            let patch = Patch::new(glance, spot);
            (spot.belief() != Belief::UNKNOWN).then(|| Cell {
                fullness: odds(spot.states.y + spot.states.z, spot.states.x),
                cover: spot.states.w,
                look: Look::new(spot.look, patch.hue(), odds(spot.states.y, spot.states.z)),
                patch,
            })
        };
        let cells = glance.own().filter(|_| kind == Kind::Cells).map(cell).collect();
        Self { reading: glance.reading(), cells }
    }

    /// As the reader alone has it.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }
}

/// The two sides' looks, and each cell's.
#[derive(Debug, Clone, Default)]
pub(crate) struct Familiarity {
    pieces: Vec<Look>,
    sides: Sides,
    /// Row by row, how each cell has looked when it was plainly empty, and when it plainly held a piece.
    examples: Vec<[Vec<Cell>; 2]>,
    /// For each cell, by the pieces on the others of its [`colour`].
    rules: Vec<Option<ColourRule>>,
    /// For each colour of square and each side, the likeness from which a cell is more like a piece than not.
    thresholds: [[f32; 2]; 2],
}

impl Familiarity {
    pub fn learn(&mut self, glimpse: &Glimpse) {
        self.examples.resize(glimpse.cells.len(), Default::default());
        for (cell, examples) in glimpse.cells.iter().zip(&mut self.examples) {
            let Some(cell) = cell.filter(|cell| cell.fullness.abs() > PLAIN) else { continue };
            let examples = &mut examples[usize::from(cell.fullness > 0.0)];
            if cell
                .patch
                .distance(examples.iter().map(|example| &example.patch))
                .is_none_or(|distance| distance > NOISE)
            {
                examples.push(cell);
                examples.drain(..examples.len().saturating_sub(MAX_EXAMPLES));
            }
        }
        let pieces = glimpse.cells.iter().flatten().filter(|cell| cell.fullness > PIECE);
        self.pieces.extend(pieces.clone().map(|cell| cell.look));
        self.pieces.drain(..self.pieces.len().saturating_sub(MAX_PIECES));
        self.sides = self.sides.renewed(&self.pieces, pieces.count());
        self.learn_colours(glimpse.reading.size);
        self.learn_thresholds(glimpse.reading.size);
    }

    fn learn_colours(&mut self, size: Size) {
        let tally = |[_, pieces]: &[Vec<Cell>; 2]| {
            Tally::of(
                pieces
                    .iter()
                    .map(|piece| (&piece.patch, (self.sides.odds(&piece.look) / 2.0).tanh())),
            )
        };
        let tallies =
            Vec::from_iter(size.squares().map(colour).zip(self.examples.iter().map(tally)));
        let mut totals = [Tally::default(); 2];
        for (colour, tally) in &tallies {
            totals[*colour] = totals[*colour].with(tally);
        }
        self.rules =
            tallies.iter().map(|(colour, own)| totals[*colour].rule_without(own)).collect();
    }

    /// Pieces that hardly stand out from their squares lower the threshold for their like.
    fn learn_thresholds(&mut self, size: Size) {
        let mut usual: [[Vec<f32>; 2]; 2] = Default::default();
        for (square, [_, pieces]) in size.squares().zip(&self.examples) {
            if let Some(piece) = pieces.last() {
                usual[colour(square)][self.side(piece)].extend(self.likeness(size, square, piece));
            }
        }
        let threshold =
            |usual| quantile(usual, 0.5).map_or(ODDITY, |usual: f32| ODDITY.min(usual - LEEWAY));
        self.thresholds = usual.map(|sides| sides.map(threshold));
    }

    fn side(&self, piece: &Cell) -> usize {
        usize::from(self.sides.odds(&piece.look) < 0.0)
    }

    pub fn read(&self, glimpse: &Glimpse) -> Reading {
        let (mut reading, size) = (glimpse.reading.clone(), glimpse.reading.size);
        for ((square, cell), belief) in size.squares().zip(&glimpse.cells).zip(&mut reading.beliefs)
        {
            let Some(cell) = cell else { continue };
            let likeness =
                if cell.fullness.abs() < SUREST { self.likeness(size, square, cell) } else { None };
            let likeness = likeness
                .map(|likeness| likeness - self.thresholds[colour(square)][self.side(cell)]);
            let full = probability(cell.fullness + LIKENESS_WEIGHT * likeness.unwrap_or(0.0));
            let by_look = self.sides.odds(&cell.look);
            let x = probability(match self.rules.get(size.index(square)).copied().flatten() {
                Some(rule) => SIDE_WEIGHTS[0] * by_look + SIDE_WEIGHTS[1] * rule.side(&cell.patch),
                None => by_look,
            });
            let seen = [1.0 - full, full * x, full * (1.0 - x)];
            *belief =
                Belief(seen.map(|share| f64::from(share * (1.0 - cell.cover) + cell.cover / 3.0)));
        }
        reading
    }

    /// For each cell that plainly holds a piece, how that looks beside the nearest empty cell of its colour.
    pub fn looks(&self, glimpse: &Glimpse) -> Vec<Option<[f32; 12]>> {
        let size = glimpse.reading.size;
        let look = |(square, cell): (Square, &Option<Cell>)| {
            let cell = cell.filter(|own| own.fullness > PIECE)?;
            let alike = size.squares().filter(|&other| colour(other) == colour(square));
            let empty = alike.filter_map(|other| {
                Some((other, self.examples.get(size.index(other))?[0].last()?))
            });
            Some(cell.patch.look(&empty.min_by_key(|(other, _)| other.distance(square))?.1.patch))
        };
        size.squares().zip(&glimpse.cells).map(look).collect()
    }

    /// The logarithm of how much nearer a cell is to a piece than to an empty cell, among those of its
    /// colour. Where the reader is wrong, the cell's own examples of that mistake would bear it out, so
    /// they have no say.
    fn likeness(&self, size: Size, square: Square, cell: &Cell) -> Option<f32> {
        let distance = |is_full: bool| {
            let is_witness = |other: &Square| match *other == square {
                true => is_full != (cell.fullness > 0.0) && cell.fullness.abs() < PLAIN,
                false => colour(*other) == colour(square),
            };
            let witnesses = size
                .squares()
                .filter(is_witness)
                .filter_map(|other| self.examples.get(size.index(other)));
            cell.patch.distance(
                witnesses
                    .flat_map(|examples| &examples[usize::from(is_full)])
                    .map(|example| &example.patch),
            )
        };
        Some(((distance(false)? + NOISE) / (distance(true)? + NOISE)).ln())
    }
}

/// A square's, if the board is chequered.
fn colour(square: Square) -> usize {
    usize::from((square.row + square.col) % 2)
}
