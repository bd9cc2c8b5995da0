//! One random move, without making the others.
//!
//! The first choices of a turn are counted, one is drawn, and only that one is followed to its end. If
//! it turns out to be illegal, another is drawn.

use super::code::{Control, Label};
use super::execute::Run;
use crate::bits::Bits;

/// After so many illegal draws, it is quicker to make all of the moves.
const DRAWS: usize = 12;

/// Gives a number below its argument.
pub(crate) type Dice<'a> = &'a mut dyn FnMut(usize) -> usize;

/// Some ways to begin a turn, which the control of one block goes on with.
#[derive(Debug, Clone, Copy)]
pub(super) struct Opening<const N: usize> {
    label: Label,
    /// For a choice, the cells that it stands for.
    cells: Bits<N>,
    ways: usize,
}

impl<const N: usize> Run<'_, N> {
    /// Where the planes after a random move begin among the results, if there is a move.
    #[inline]
    pub fn sample(
        &mut self,
        label: Label,
        openings: &mut Vec<Opening<N>>,
        dice: Dice,
    ) -> Option<usize> {
        openings.clear();
        let ways = self.open(label, openings);
        for _ in 0..DRAWS.min(2 * ways) {
            let place = dice(ways);
            self.follow(0, place, openings);
            if !self.scratch.results.is_empty() {
                break;
            }
        }
        if self.scratch.results.is_empty() && ways > 0 {
            let _ = self.run(label);
        }
        let planes = self.program.layout.planes.len();
        match self.scratch.results.len() {
            0 => None,
            length if length == planes => Some(0),
            length => Some(planes * dice(length / planes)),
        }
    }

    /// Lists the openings from a block on, and gives the sum of their ways.
    fn open(&mut self, label: Label, openings: &mut Vec<Opening<N>>) -> usize {
        let block = &self.program.blocks[label as usize];
        self.execute(&block.instructions);
        let mut opening = Opening { label, cells: Bits::NONE, ways: 1 };
        match &block.then {
            Control::Fail => return 0,
            &Control::If(test, yes, no) => {
                let next = if self.get(test).is_empty() { no } else { yes };
                return next.map_or(0, |next| self.open(next, openings));
            }
            Control::Either(labels) => {
                return labels.iter().map(|&own| self.open(own, openings)).sum();
            }
            Control::Choose(choice) if self.get(choice.among).is_empty() => return 0,
            Control::Choose(choice) if choice.picks_piece => {
                self.execute(&choice.prelude);
                let mut all = 0;
                for cell in self.get(choice.among).indices().map(Bits::only) {
                    if self.spend().is_break() {
                        break;
                    }
                    self.set(choice.cell, cell);
                    let earlier = openings.len();
                    let ways = self.open(choice.body, openings);
                    openings.truncate(earlier);
                    openings.push(Opening { label, cells: cell, ways });
                    all += ways;
                }
                return all;
            }
            Control::Choose(choice) => {
                opening.cells = self.get(choice.among);
                opening.ways = opening.cells.count();
            }
            _ => {}
        }
        openings.push(opening);
        opening.ways
    }

    /// Makes the moves that begin in the way that has `place` others before it, from opening `first` on.
    fn follow(&mut self, mut first: usize, mut place: usize, openings: &mut Vec<Opening<N>>) {
        while let Some(later) =
            openings.get(first).and_then(|opening| place.checked_sub(opening.ways))
        {
            (first, place) = (first + 1, later);
        }
        let Some(&Opening { label, cells, .. }) = openings.get(first) else { return };
        match &self.program.blocks[label as usize].then {
            Control::Choose(choice) if choice.picks_piece => {
                self.set(choice.cell, cells);
                let earlier = openings.len();
                self.open(choice.body, openings);
                self.follow(earlier, place, openings);
                openings.truncate(earlier);
            }
            Control::Choose(choice) => {
                self.execute(&choice.prelude);
                self.set(choice.cell, Bits::only(cells.nth(place)));
                let _ = self.run(choice.body);
            }
            control => drop(self.control(control)),
        }
    }
}
