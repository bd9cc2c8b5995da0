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

/// A bundle of directions, by cell.
#[derive(Debug, Default)]
pub(super) struct Rays<const N: usize> {
    /// All cells that lie in any of them.
    all: Vec<Bits<N>>,
    /// Those that lie in each, two by two: one direction to later cells, and one to earlier ones.
    pairs: Vec<Box<[[Bits<N>; 2]]>>,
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
        let (mut rays, mut counts) =
            (Self { all: vec![Bits::NONE; 64 * N], pairs: Vec::new() }, [0; 2]);
        for direction in directions {
            let (steps, half) =
                (images::<N>(direction), usize::from(direction.0.iter().all(|&(by, _)| by < 0)));
            if counts[half] == rays.pairs.len() {
                rays.pairs.push(vec![[Bits::NONE; 2]; 64 * N].into());
            }
            let pair = &mut rays.pairs[counts[half]];
            counts[half] += 1;
            for index in 0..64 * N {
                // Each ray is a step and the ray from there, which is known by now.
                let cell = [64 * N - 1 - index, index][half];
                pair[cell][half] =
                    steps[cell].indices().fold(steps[cell], |ray, next| ray | pair[next][half]);
                rays.all[cell] = rays.all[cell] | pair[cell][half];
            }
        }
        rays
    }

    /// As [`Tables::flood`], in each direction. With no blocker, `lowest` and `highest` give a cell
    /// from which there is no ray that way.
    #[inline(always)]
    pub fn cast(&self, [from, through, care]: [Bits<N>; 3]) -> Bits<N> {
        let mut reached = Bits::NONE;
        for cell in from.indices().filter(|&cell| !(self.all[cell] & care).is_empty()) {
            for pair in &self.pairs {
                let pair = &pair[..64 * N];
                let [later, earlier] = pair[cell];
                reached = reached | later & !pair[(later & !through).lowest()][0];
                reached = reached | earlier & !pair[(earlier & !through).highest()][1];
            }
        }
        reached
    }
}
