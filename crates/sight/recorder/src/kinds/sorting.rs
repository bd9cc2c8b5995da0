//! Sorting the pieces of the start into kinds, by agglomerative clustering.

use std::collections::BTreeMap;

use kibitz_board::{Board, Square, Symmetry};

use super::gait::{Gait, Heading};

/// The log odds that two pieces are of one kind: any two, two that start side by side, and two that start
/// as each other's mirror image.
const ANY: f32 = -1.5;
const BESIDE: f32 = 1.0;
const IMAGE: f32 = 4.0;
/// Several kinds must explain the moves and the looks by so much better than one.
const SEVERAL: f32 = 6.0;

/// The piece that starts on one square, in all the games that have one start; or all that a side puts down later.
pub(super) struct Role {
    pub start: Board,
    pub home: Option<Square>,
    pub gait: Gait,
}

/// By two roles, the lesser first: the sum of the recordings' log odds that they look alike, and how many have any.
pub(super) type Resemblances = BTreeMap<(usize, usize), (f32, f32)>;

/// Each kind's roles.
pub(super) fn sort(roles: &[Role], looks: &Resemblances) -> Vec<Vec<usize>> {
    let priors = Vec::from_iter(
        roles.iter().map(|one| Vec::from_iter(roles.iter().map(|other| prior(one, other)))),
    );
    let mut kinds = Vec::from_iter(
        roles.iter().enumerate().map(|(index, role)| (vec![index], role.gait.capped())),
    );
    let likeness = |(ours, our_gait): &(Vec<usize>, Gait),
                    (theirs, their_gait): &(Vec<usize>, Gait)| {
        let pairs = || {
            ours.iter()
                .flat_map(|&one| theirs.iter().map(move |&other| (one.min(other), one.max(other))))
        };
        let seen =
            pairs().filter_map(|pair| looks.get(&pair)).map(|&(sum, count)| sum / count.sqrt());
        let (sum, count) = seen.fold((0.0, 0.0), |all, odds| (all.0 + odds, all.1 + 1.0));
        let prior = pairs().map(|(one, other)| priors[one][other]).fold(ANY, f32::max);
        (our_gait.likeness(their_gait) + sum / f32::max(count, 1.0), prior)
    };
    let (mut best, mut against_one) = (None, 0.0);
    while kinds.len() > 1 {
        let pairs = (0..kinds.len()).flat_map(|other| (0..other).map(move |one| (one, other)));
        let rated = pairs.map(|(one, other)| (likeness(&kinds[one], &kinds[other]), one, other));
        let Some(((evidence, prior), one, other)) =
            rated.max_by(|(a, ..), (b, ..)| (a.0 + a.1).total_cmp(&(b.0 + b.1)))
        else {
            break;
        };
        if evidence + prior < 0.0 {
            best.get_or_insert_with(|| Vec::from_iter(kinds.iter().map(|kind| kind.0.clone())));
        }
        against_one -= if best.is_some() { evidence + prior } else { 0.0 };
        let (members, gait) = kinds.remove(other);
        kinds[one] = ([&kinds[one].0[..], &members].concat(), kinds[one].1.with(&gait));
    }
    best.filter(|_| against_one > SEVERAL).unwrap_or_else(|| vec![(0..roles.len()).collect()])
}

fn prior(one: &Role, other: &Role) -> f32 {
    let Some((a, b)) = one.home.zip(other.home).filter(|_| one.start == other.start) else {
        return ANY;
    };
    let (start, size) = (&one.start, one.start.size());
    if Symmetry::all(size).any(|own| own.of_square(size, a) == b && own.of_board(start) == *start) {
        IMAGE
    } else if Heading::new(start).is_beside(a, b) {
        BESIDE
    } else {
        ANY
    }
}
