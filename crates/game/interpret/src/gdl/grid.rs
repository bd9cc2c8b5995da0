//! Which relation is the board, and how its coordinates are rows and columns.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Size, Square};
use kibitz_languages::sexp::Sexp;

use super::reasoner::State;

/// A cell's two coordinates.
pub(super) type Place = [Sexp; 2];
/// What follows them in a fact, such as `wp` or `white pawn`.
pub(super) type Occupant = Vec<Sexp>;

/// A state, the index of the role on turn, and the states that can follow.
pub(super) struct Sample {
    pub state: State,
    pub role: usize,
    pub nexts: Vec<State>,
}

/// The relation of two coordinates and an occupant.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Relation {
    pub name: String,
    pub arity: usize,
}

impl Relation {
    /// The one that moves change most. An occupant has one argument, or else two, as owner and kind.
    pub fn find(samples: &[Sample]) -> Result<Self, String> {
        let mut arrivals = BTreeMap::<_, usize>::new();
        for Sample { state, nexts, .. } in samples {
            for (name, args) in
                nexts.iter().flat_map(|next| next.difference(state)).filter_map(Sexp::as_call)
            {
                *arrivals.entry((name, args.len())).or_default() += 1;
            }
        }
        let busiest = |arity| {
            let own = arrivals.iter().filter(|((_, own), _)| *own == arity);
            let ((name, _), _) = own.max_by_key(|&(_, count)| count)?;
            Some(Self { name: (*name).to_owned(), arity })
        };
        let has_one_a_place = |relation: &Self| {
            samples.iter().all(|Sample { state, .. }| {
                let mut places = BTreeSet::new();
                relation.cells(state).all(|(place, _)| places.insert(place))
            })
        };
        busiest(3).or_else(|| busiest(4).filter(has_one_a_place)).ok_or_else(|| {
            "it has no grid: no move changes a fact with two coordinates and a piece, such as (cell 1 2 x)".into()
        })
    }

    pub fn cell<'a>(&self, fact: &'a Sexp) -> Option<(Place, &'a [Sexp])> {
        match fact.as_call()? {
            (name, args @ [first, second, occupant @ ..])
                if name == self.name && args.len() == self.arity =>
            {
                Some(([first.clone(), second.clone()], occupant))
            }
            _ => None,
        }
    }

    pub fn cells<'a>(
        &self,
        facts: impl IntoIterator<Item = &'a Sexp>,
    ) -> impl Iterator<Item = (Place, &'a [Sexp])> {
        facts.into_iter().filter_map(|fact| self.cell(fact))
    }

    pub fn fact(&self, place: &Place, occupant: &[Sexp]) -> Sexp {
        Sexp::call(&self.name, place.iter().chain(occupant).cloned())
    }
}

/// Each square's place, row by row, on the least grid that has all of `places`.
///
/// The first coordinate is the row, unless the first moves all land at one value of the second. If they
/// do so on an empty board, pieces fall, and that row is the last.
pub(super) fn arrange(
    places: &BTreeSet<Place>,
    openings: &BTreeSet<Place>,
    first_pieces: usize,
) -> Result<(Vec<Place>, Size), String> {
    let values = |places: &BTreeSet<Place>, axis: usize| {
        let mut all = Vec::from_iter(BTreeSet::from_iter(places.iter().map(|at| at[axis].clone())));
        // Shorter first, so that 10 follows 9.
        all.sort_by_key(|value| value.to_string().len());
        all
    };
    let landings = [0, 1].map(|axis| values(openings, axis));
    let row_axis = usize::from(landings[1].len() == 1 && landings[0].len() > 1);
    let [mut rows, columns] = [row_axis, 1 - row_axis].map(|axis| values(places, axis));
    if first_pieces == 0 && rows.get(..1) == Some(&landings[row_axis]) {
        rows.reverse();
    }
    let size = Size::new(rows.len(), columns.len()).ok_or_else(|| {
        format!(
            "its board is {}×{}, and the limit is {} a side",
            rows.len(),
            columns.len(),
            Size::MAX_SIDE
        )
    })?;
    let at = |square: Square| {
        let mut at =
            [rows[usize::from(square.row)].clone(), columns[usize::from(square.col)].clone()];
        at.rotate_left(row_axis);
        at
    };
    Ok((size.squares().map(at).collect(), size))
}
