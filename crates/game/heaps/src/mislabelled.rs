//! Learning from examples of which a few may have the wrong label.
//!
//! Some long formula fits almost any labels. So formulas are also learned from parts of the examples, and
//! one that is wrong on a few is taken if it saves more bits than it costs to name those few.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::judge::Judge;
use crate::learner::{QUICK_WORK, learn_within};
use crate::{Example, Formula, Learned, Unlearned, learn};

/// With fewer examples, a wrong label cannot be told from a longer formula.
const ENOUGH: usize = 12;
/// Each of so many searches leaves out another share of the examples.
const FOLDS: usize = 12;
/// Of many examples, so many searches also take so many at random, which several wrong labels may all miss.
const SAMPLES: (usize, usize) = (12, 24);
/// The bits that a wrong label costs, beside those that say which it is.
const SLIP_BITS: f64 = 2.0;
/// At most one label in so many is taken to be wrong.
const RAREST: usize = 10;
/// Only a shorter formula can beat one with so few operands and no rival, and that takes little work to find.
const SHORT: (usize, usize) = (5, QUICK_WORK / 50);

/// The best formula, and the indices of the examples that it does not fit.
pub fn learn_despite_slips(examples: &[Example]) -> Result<(Learned, Vec<usize>), Unlearned> {
    let exact = match learn(examples) {
        Err(cause @ (Unlearned::OneSided | Unlearned::Ragged)) => return Err(cause),
        exact => exact,
    };
    let work = match &exact {
        Ok(Learned { formula, is_convincing: true, rivals })
            if rivals.is_empty() && formula.operands() <= SHORT.0 =>
        {
            SHORT.1
        }
        _ => 2 * QUICK_WORK,
    };
    let judge = Judge::new(examples);
    let slips = |formula: &Formula| {
        Vec::from_iter((0..examples.len()).filter(|&index| !examples[index].fits(formula)))
    };
    let slip_bits = (examples.len() as f64).log2() + SLIP_BITS;
    let worth = |formula: &Formula| judge.gain(formula) - slip_bits * slips(formula).len() as f64;
    let mut best = exact.as_ref().map_or(0.0, |learned| worth(&learned.formula).max(0.0));
    let mut found = exact.map(|learned| (learned, Vec::new()));
    for part in parts(examples) {
        let Ok(Learned { formula, .. }) = learn_within(&part, work) else { continue };
        let (worth, slips) = (worth(&formula), slips(&formula));
        if worth > best && (1..=examples.len() / RAREST).contains(&slips.len()) {
            best = worth;
            found = Ok((Learned { formula, is_convincing: true, rivals: Vec::new() }, slips));
        }
    }
    found
}

fn parts(examples: &[Example]) -> Vec<Vec<Example>> {
    let mut parts = Vec::new();
    for fold in 0..if examples.len() < ENOUGH { 0 } else { FOLDS } {
        let rest = examples.iter().enumerate().filter(|(index, _)| index % FOLDS != fold);
        parts.push(rest.map(|(_, example)| example.clone()).collect());
    }
    let (mut rng, (count, size)) = (ChaCha8Rng::seed_from_u64(0), SAMPLES);
    for _ in 0..if examples.len() < 2 * size { 0 } else { count } {
        parts.push(examples.choose_multiple(&mut rng, size).cloned().collect());
    }
    parts
}
