//! Relations between cells that play cannot change.

use std::collections::BTreeMap;

use crate::bits::Cells;

/// For each offset between indices, in order, the cells that it leads to.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Relation(pub Vec<(i32, Cells)>);

impl FromIterator<(i32, Cells)> for Relation {
    fn from_iter<I: IntoIterator<Item = (i32, Cells)>>(shifts: I) -> Self {
        let mut merged = BTreeMap::new();
        for (offset, targets) in shifts.into_iter().filter(|(_, targets)| !targets.is_empty()) {
            let all = merged.entry(offset).or_insert(Cells::NONE);
            *all = *all | targets;
        }
        Self(merged.into_iter().collect())
    }
}

impl Relation {
    pub fn identity(cells: Cells) -> Self {
        Self::from_iter([(0, cells)])
    }

    pub fn image(&self, cells: Cells) -> Cells {
        let each = self.0.iter().map(|&(offset, targets)| cells.shifted(offset) & targets);
        each.fold(Cells::NONE, |all, some| all | some)
    }

    pub fn union(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).copied().collect()
    }

    pub fn then(&self, other: &Self) -> Self {
        let after = |&(first, between): &(i32, Cells)| {
            other.0.iter().map(move |&(second, to)| (first + second, between.shifted(second) & to))
        };
        self.0.iter().flat_map(after).collect()
    }

    pub fn converse(&self) -> Self {
        self.0.iter().map(|&(offset, targets)| (-offset, targets.shifted(-offset))).collect()
    }

    /// Any number of steps from each of `cells`.
    pub fn closure(&self, cells: Cells) -> Self {
        let mut shifts = Vec::new();
        for start in cells.indices() {
            let (mut reached, mut front) = (Cells::NONE, Cells::only(start));
            while !front.is_empty() {
                reached = reached | front;
                front = self.image(front) & !reached;
            }
            shifts
                .extend(reached.indices().map(|end| (end as i32 - start as i32, Cells::only(end))));
        }
        shifts.into_iter().collect()
    }

    /// Whether it leads to at most one cell from each.
    pub fn is_function(&self) -> bool {
        let mut sources = Cells::NONE;
        for &(offset, targets) in &self.0 {
            let own = targets.shifted(-offset);
            if !(sources & own).is_empty() {
                return false;
            }
            sources = sources | own;
        }
        true
    }

    /// Whether it is a function whose steps all go to later cells, or all to earlier ones.
    pub fn is_ray(&self) -> bool {
        let signs = || self.0.iter().map(|(offset, _)| offset.signum());
        self.is_function() && (signs().all(|sign| sign > 0) || signs().all(|sign| sign < 0))
    }
}
