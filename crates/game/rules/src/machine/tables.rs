//! Relations in the forms in which the machine follows them.

use super::code::{Control, Opcode};
use super::program::Program;
use crate::bits::{Bits, Cells};
use crate::graph::Relation;

/// By the index of a relation or a bundle. Those that no instruction uses so are empty.
#[derive(Debug)]
pub(super) struct Tables<const N: usize> {
    pub shifts: Vec<Vec<(i32, Bits<N>)>>,
    /// By cell, where the relation leads.
    pub images: Vec<Vec<Bits<N>>>,
    pub rays: Vec<Rays<N>>,
}

/// A bundle of directions. Each list is by cell, and has all cells that lie that way.
#[derive(Debug, Default)]
pub(super) struct Rays<const N: usize> {
    all: Vec<Bits<N>>,
    to_later: Vec<Vec<Bits<N>>>,
    to_earlier: Vec<Vec<Bits<N>>>,
}

impl<const N: usize> Tables<N> {
    pub fn new(program: &Program) -> Self {
        let shifts =
            |relation: &Relation| relation.0.iter().map(|&(by, to)| (by, to.resized())).collect();
        let mut tables = Self {
            shifts: program.relations.iter().map(shifts).collect(),
            images: vec![Vec::new(); program.relations.len()],
            rays: program.bundles.iter().map(|_| Rays::default()).collect(),
        };
        for block in &program.blocks {
            let prelude =
                if let Control::Choose(choice) = &block.then { &choice.prelude[..] } else { &[] };
            for instruction in block.instructions.iter().chain(prelude) {
                let index = instruction.extra as usize;
                match instruction.opcode {
                    Opcode::ImageByCells if tables.images[index].is_empty() => {
                        tables.images[index] = images(&program.relations[index]);
                    }
                    Opcode::Rays if tables.rays[index].all.is_empty() => {
                        let bundle = program.bundles[index].iter();
                        tables.rays[index] =
                            Rays::new(bundle.map(|&own| &program.relations[own as usize]));
                    }
                    _ => {}
                }
            }
        }
        tables
    }

    #[inline(always)]
    pub fn image(&self, relation: usize, cells: Bits<N>) -> Bits<N> {
        let each =
            self.shifts[relation].iter().map(|&(offset, targets)| cells.shifted(offset) & targets);
        each.fold(Bits::NONE, |all, some| all | some)
    }

    /// One or more steps from `from`, with all but the last to `through`. It may stop once it has all of `care`.
    #[inline]
    pub fn flood(&self, relation: usize, [from, through, care]: [Bits<N>; 3]) -> Bits<N> {
        let (mut reached, mut front) = (Bits::NONE, from);
        let mut unvisited = through & !from;
        while !front.is_empty() && !care.is_subset(reached) {
            let next = self.image(relation, front);
            (reached, front, unvisited) = (reached | next, next & unvisited, unvisited & !next);
        }
        reached
    }
}

fn images<const N: usize>(relation: &Relation) -> Vec<Bits<N>> {
    let mut images = vec![Bits::NONE; 64 * N];
    for &(offset, targets) in &relation.0 {
        for target in Cells::indices(targets) {
            let image = &mut images[(target as i32 - offset) as usize];
            *image = *image | Bits::only(target);
        }
    }
    images
}

impl<const N: usize> Rays<N> {
    fn new<'a>(directions: impl Iterator<Item = &'a Relation>) -> Self {
        let mut rays = Self { all: vec![Bits::NONE; 64 * N], ..Self::default() };
        for direction in directions {
            let (mut own, is_to_later) =
                (images::<N>(direction), direction.0.iter().all(|&(by, _)| by > 0));
            for index in 0..64 * N {
                let cell = if is_to_later { 64 * N - 1 - index } else { index };
                own[cell] = own[cell].indices().fold(own[cell], |ray, next| ray | own[next]);
                rays.all[cell] = rays.all[cell] | own[cell];
            }
            if is_to_later { rays.to_later.push(own) } else { rays.to_earlier.push(own) }
        }
        rays
    }

    /// As [`Tables::flood`], in each direction. With no blocker, `lowest` and `highest` give a cell
    /// from which there is no ray that way.
    #[inline]
    pub fn cast(&self, [from, through, care]: [Bits<N>; 3]) -> Bits<N> {
        let mut reached = Bits::NONE;
        for cell in from.indices().filter(|&cell| !(self.all[cell] & care).is_empty()) {
            for rays in &self.to_later {
                reached = reached | rays[cell] & !rays[(rays[cell] & !through).lowest()];
            }
            for rays in &self.to_earlier {
                reached = reached | rays[cell] & !rays[(rays[cell] & !through).highest()];
            }
        }
        reached
    }
}
