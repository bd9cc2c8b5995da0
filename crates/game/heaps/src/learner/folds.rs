//! The folds over one grouping, by the size of what they fold.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::bank::{Bank, Node};
use crate::cases::apply;
use crate::formula::{Grouping, Operator, Part, Term};

#[derive(Clone, Copy)]
enum Operand {
    Part(Part),
    Constant(i32),
}

pub(super) struct Folds {
    grouping: Grouping,
    /// Its cases are the different groups that the positions have.
    bodies: Bank<Operand>,
    groups: Vec<[u32; 2]>,
    /// For each place in a position, the group that each position has there.
    places: Vec<Vec<usize>>,
}

impl Folds {
    /// `None` if a fold would say no more than the numbers themselves, or than another grouping's.
    pub fn new(grouping: Grouping, positions: &[&[u32]]) -> Option<Self> {
        let count = grouping.groups(positions[0]).count();
        let (mut groups, mut indices, mut places) =
            (Vec::new(), FxHashMap::default(), vec![Vec::new(); count]);
        for position in positions {
            for (group, place) in grouping.groups(position).zip(&mut places) {
                place.push(*indices.entry(group).or_insert_with(|| {
                    groups.push(group);
                    groups.len() - 1
                }));
            }
        }
        let is_of_use =
            count > 1 && (grouping != Grouping::EndPairs || positions[0].len() % 2 == 1);
        is_of_use.then(|| Self { grouping, bodies: Bank::new(groups.len()), groups, places })
    }

    /// Builds the bodies of the next size, and shows each fold of each with its values and the work done.
    pub fn grow(
        &mut self,
        constants: &[i32],
        mut show: impl FnMut(Operator, usize, &[i32], usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Self { bodies, groups, places, .. } = self;
        let [mut all, mut last] = [(); 2].map(|()| vec![0; places[0].len()]);
        let (indices, mut placed) = (places.concat(), Vec::new());
        let mut fold = |body: usize, values: &[i32], tried: usize| {
            placed.clear();
            placed.extend(indices.iter().map(|&group| values[group]));
            let (first, rest) = placed.split_at(all.len());
            for (_, operator) in Operator::FOLDS {
                all.copy_from_slice(first);
                let is_defined = rest.chunks_exact(all.len()).all(|next| {
                    std::mem::swap(&mut all, &mut last);
                    apply(operator, &last, next, &mut all)
                });
                if is_defined {
                    show(operator, body, &all, places.len() + tried / Operator::FOLDS.len())?;
                }
            }
            ControlFlow::Continue(())
        };
        bodies.next_size();
        if bodies.size() > 1 {
            return bodies.combine(|_, new| {
                fold(
                    new.index.map_or(ControlFlow::Break(()), ControlFlow::Continue)?,
                    new.values,
                    new.tried,
                )
            });
        }
        let parts = self.grouping.parts().iter().map(|&part| {
            (Operand::Part(part), Vec::from_iter(groups.iter().map(|&group| part.of(group) as i32)))
        });
        for (operand, values) in parts.chain(
            constants
                .iter()
                .map(|&constant| (Operand::Constant(constant), vec![constant; groups.len()])),
        ) {
            if let Some(Some(body)) = bodies.add(Node::Leaf(operand), &values) {
                fold(body, &values, 0)?;
            }
        }
        ControlFlow::Continue(())
    }

    pub fn term(&self, operator: Operator, body: usize) -> Term {
        let operand = |operand| match operand {
            Operand::Part(part) => Term::Part(part),
            Operand::Constant(constant) => Term::Constant(constant),
        };
        Term::Fold(
            operator,
            self.grouping,
            Box::new(self.bodies.term(self.bodies.node(body), &operand)),
        )
    }
}
