//! What occupies cells in random play: which occupant means "empty", and whose the others are.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::grid::{Occupant, Place, Relation, Sample};

/// An occupant is a role's if that role's moves bring it so many times as often as the other's do. It
/// leaves room for moves that push the opponent's pieces.
const OWNERS_LEAD: f64 = 3.0;

/// Whose an occupant is, as far as moves show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// By the role's index.
    Owned(usize),
    /// Both roles bring it.
    Neutral,
    /// Moves take it away, and none brings it.
    Taken,
    /// No move touches it.
    Still,
    /// The rules speak of it, and play has not shown it.
    Unseen,
}

/// For each role, the share of its moves that do so with an occupant.
#[derive(Debug, Clone, Copy, Default)]
struct Traffic {
    bring: [f64; 2],
    take: [f64; 2],
    touch: [f64; 2],
}

pub(super) struct Census {
    /// What an empty cell holds, unless it just has no fact.
    pub blank: Option<Occupant>,
    /// Every other occupant.
    pub standings: BTreeMap<Occupant, Standing>,
}

impl Census {
    pub fn new(relation: &Relation, samples: &[Sample]) -> Result<Self, String> {
        let traffic = traffic(relation, samples);
        let likeliest = traffic.iter().max_by(|one, other| by_blankness(one.1, other.1));
        let blank =
            likeliest.filter(|_| keeps_its_places(relation, samples)).map(|(own, _)| own.clone());
        // A board that is always full has no blank.
        let candidates = [blank, None].into_iter();
        let mut all = candidates
            .filter_map(|blank| Some(Self { standings: standings(&traffic, &blank)?, blank }));
        all.next().ok_or_else(|| "the players have no pieces of their own".into())
    }
}

fn traffic(relation: &Relation, samples: &[Sample]) -> BTreeMap<Occupant, Traffic> {
    let (mut all, mut moves) = (BTreeMap::<Occupant, Traffic>::new(), [0.0_f64; 2]);
    for (_, occupant) in relation.cells(samples.iter().flat_map(|sample| &sample.state)) {
        if !all.contains_key(occupant) {
            all.insert(occupant.to_vec(), Traffic::default());
        }
    }
    for Sample { state, role, nexts } in samples {
        for next in nexts {
            let [brought, taken] = [next.difference(state), state.difference(next)]
                .map(|facts| BTreeSet::from_iter(relation.cells(facts).map(|(_, own)| own)));
            moves[*role] += f64::from(!brought.is_empty() || !taken.is_empty());
            for &occupant in brought.union(&taken) {
                let own = all.entry(occupant.to_vec()).or_default();
                own.bring[*role] += f64::from(brought.contains(occupant));
                own.take[*role] += f64::from(taken.contains(occupant));
                own.touch[*role] += 1.0;
            }
        }
    }
    for counts in all.values_mut().flat_map(|own| [&mut own.bring, &mut own.take, &mut own.touch]) {
        *counts = [0, 1].map(|role| counts[role] / moves[role].max(1.0));
    }
    all
}

/// Whether no move adds a place or takes one away, so that an empty cell must have a fact.
fn keeps_its_places(relation: &Relation, samples: &[Sample]) -> bool {
    samples.iter().all(|Sample { state, nexts, .. }| {
        nexts.iter().all(|next| {
            let [gained, lost]: [BTreeSet<Place>; 2] =
                [next.difference(state), state.difference(next)]
                    .map(|facts| relation.cells(facts).map(|(place, _)| place).collect());
            gained == lost
        })
    })
}

/// Nearly every move of both roles fills an empty cell or leaves one behind. So it can be with a piece,
/// but then the roles do different things to it; and with an arrow, but that is never taken.
fn by_blankness(one: &Traffic, other: &Traffic) -> Ordering {
    let [one, other] = [one, other].map(|own| {
        let [bring, take, touch] =
            [own.bring, own.take, own.touch].map(|[first, second]| first.min(second));
        (touch + bring.max(take), take)
    });
    one.partial_cmp(&other).unwrap_or(Ordering::Equal)
}

/// `None` if that leaves a role with no piece.
fn standings(
    traffic: &BTreeMap<Occupant, Traffic>,
    blank: &Option<Occupant>,
) -> Option<BTreeMap<Occupant, Standing>> {
    let pieces = || traffic.iter().filter(|(own, _)| blank.as_ref() != Some(own));
    let standing = |own: &Traffic| match own.bring {
        [first, second] if first > OWNERS_LEAD * second => Standing::Owned(0),
        [first, second] if second > OWNERS_LEAD * first => Standing::Owned(1),
        [0.0, 0.0] if own.take == [0.0; 2] => Standing::Still,
        [0.0, 0.0] => Standing::Taken,
        _ => Standing::Neutral,
    };
    let mut all =
        BTreeMap::from_iter(pieces().map(|(occupant, own)| (occupant.clone(), standing(own))));
    for role in [0, 1] {
        if !all.values().any(|&own| own == Standing::Owned(role)) {
            let lead = |own: &Traffic| own.bring[role] - own.bring[1 - role];
            let leading = pieces().filter(|(_, own)| lead(own) > 0.0);
            let (occupant, _) =
                leading.max_by(|one, other| lead(one.1).total_cmp(&lead(other.1)))?;
            all.insert(occupant.clone(), Standing::Owned(role));
        }
    }
    [0, 1].iter().all(|&role| all.values().any(|&own| own == Standing::Owned(role))).then_some(all)
}
