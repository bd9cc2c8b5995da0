//! Learns how to move from legal moves alone.
//!
//! A set of clauses costs its own length, a price for each move seen that it does not allow, and
//! `log2(n)` for each turn at which it allowed `n` moves. So rules that allow too much are dear,
//! though no illegal move is ever shown.
//!
//! The cost is not a sum over clauses, so each round replaces it by its linear approximation at the
//! present rules, which is. That never lies below the cost, and is minimised for each verb apart.

pub(crate) mod condition;
mod options;
pub(crate) mod proposal;
mod search;
mod widen;
mod wording;

use std::f64::consts::LN_2;

use kibitz_board::Position;

use self::condition::{CLAUSE, MoveRule};
use self::options::{Kind, Options};
use crate::Bits;
use crate::change::Change;
use crate::setting::Setting;
use crate::theory::{Pass, Theory};

/// The rules nearly always stop changing after two rounds.
const MAX_ROUNDS: usize = 5;
/// A clause that allows a pass, with the choice of its kind.
const PASSING: Bits = CLAUSE + 2.0;

/// A move that was seen.
pub(crate) struct Example {
    pub position: Position,
    pub change: Change,
    /// What it costs to leave it unexplained.
    pub price: Bits,
    /// How much it says against the moves that were not chosen.
    pub weight: f64,
}

/// The cheapest rules of movement, and their cost. Allowing a move in one of the `dead_ends`
/// costs that one's price.
pub(crate) fn learn<'a>(
    setting: &'a Setting,
    initial: Position,
    examples: &[Example],
    dead_ends: &[(Position, Bits)],
) -> (Bits, Theory<'a>) {
    let (verbs, weights) = options::survey(setting, examples, dead_ends);
    // The approximation can hide a large gain, so the search comes from the narrow and from the broad side.
    let start = |least: Bits| {
        verbs.iter().map(|v| v.kinds.iter().map(|k| k.worth > least).collect()).collect()
    };
    let mut visited = Vec::new();
    let narrow = descend(&verbs, &weights, start(0.0), &mut visited);
    let broad = descend(&verbs, &weights, start(Bits::NEG_INFINITY), &mut visited);
    let (bits, mut moves) = if broad.0 < narrow.0 { broad } else { narrow };
    moves.sort();
    moves.dedup();

    let mut theory = Theory { setting, initial, moves, pass: None, endings: Vec::new() };
    let is_barred = |e: &&Example| matches!(e.change, Change::Play(play) if verbs.iter().all(|v| v.verb != play.verb));
    let barred: Bits = examples.iter().filter(is_barred).map(|example| example.price).sum();
    (bits + barred + learn_passing(&mut theory, examples), theory)
}

/// For each verb, which of its kinds are legal.
type Allowed = Vec<Vec<bool>>;

/// Goes downhill from `allowed`, but not from where it has been: that would lead the same way.
fn descend(
    verbs: &[Options],
    weights: &[f64],
    mut allowed: Allowed,
    visited: &mut Vec<Allowed>,
) -> (Bits, Vec<MoveRule>) {
    let mut best = (Bits::INFINITY, Vec::new());
    for _ in 0..MAX_ROUNDS {
        if visited.contains(&allowed) {
            break;
        }
        visited.push(allowed.clone());
        let (before, mut rules) = (choices(verbs, &allowed, weights.len()), Vec::new());
        for (options, allowed) in verbs.iter().zip(&mut allowed) {
            let gains = options
                .kinds
                .iter()
                .map(|kind| kind.worth - chances(kind, weights, &before) / LN_2);
            allowed.fill(false);
            for clause in search::best_clauses(options, &Vec::from_iter(gains)) {
                clause.kinds.iter().for_each(|&kind| allowed[kind] = true);
                rules.push(clause.rule);
            }
        }
        let kinds =
            verbs.iter().zip(&allowed).flat_map(|(verb, allowed)| verb.kinds.iter().zip(allowed));
        let prices = kinds.map(|(kind, &is_allowed)| {
            (if is_allowed { -kind.worth } else { kind.worth }).max(0.0)
        });
        let choosing = choices(verbs, &allowed, weights.len())
            .into_iter()
            .zip(weights)
            .map(|(n, weight)| weight * n.log2());
        let bits = rules.iter().map(MoveRule::cost).chain(prices).chain(choosing).sum();
        if bits >= best.0 {
            break;
        }
        let after = choices(verbs, &allowed, weights.len());
        for options in verbs {
            widen::widen(&mut rules, options, |kind| chances(kind, weights, &after));
        }
        best = (bits, rules);
    }
    best
}

/// How often, by weight, random play among these `choices` would pick a move of this kind.
fn chances(kind: &Kind, weights: &[f64], choices: &[f64]) -> f64 {
    kind.offered.iter().map(|&(turn, times)| weights[turn] * f64::from(times) / choices[turn]).sum()
}

/// How many moves each sampled turn chose from: the legal ones, and the one played.
fn choices(verbs: &[Options], allowed: &Allowed, turns: usize) -> Vec<f64> {
    let mut choices = vec![0.0_f64; turns];
    for (verb, allowed) in verbs.iter().zip(allowed) {
        let legal = verb.kinds.iter().zip(allowed).filter(|(_, is_allowed)| **is_allowed);
        legal
            .flat_map(|(kind, _)| &kind.offered)
            .for_each(|&(turn, times)| choices[turn] += f64::from(times));
        for (choices, played) in choices.iter_mut().zip(&verb.played) {
            *choices += f64::from(played.is_some_and(|kind| !allowed[kind]));
        }
    }
    choices.into_iter().map(|choices| choices.max(1.0)).collect()
}

/// Chooses between never passing, passing when forced, and passing at will, and gives the cost.
fn learn_passing(theory: &mut Theory, examples: &[Example]) -> Bits {
    let passes = Vec::from_iter(examples.iter().filter(|example| example.change == Change::Pass));
    let never: Bits = passes.iter().map(|pass| pass.price).sum();
    let mut best = (never, None);
    for pass in [Pass::Forced, Pass::Free]
        .into_iter()
        .filter(|pass| theory.setting.permits(|| vec![pass.name()]))
    {
        if best.0 > PASSING {
            let one_more = |e: &Example| {
                e.weight * (1.0 + 1.0 / theory.plays(&e.position).count().max(1) as f64).log2()
            };
            let rest: Bits = match pass {
                Pass::Forced => {
                    passes.iter().filter(|p| !theory.must_pass(&p.position)).map(|p| p.price).sum()
                }
                Pass::Free => examples.iter().map(one_more).sum(),
            };
            best = std::cmp::min_by(best, (PASSING + rest, Some(pass)), |a, b| a.0.total_cmp(&b.0));
        }
    }
    theory.pass = best.1;
    best.0
}
