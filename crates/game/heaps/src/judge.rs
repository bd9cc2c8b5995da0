//! Weighs the formulas that fit.
//!
//! A formula costs bits to write, and saves bits on the examples: the fewer P-positions it has, the
//! more of a coincidence it would be that it has all those given. The best saves the most.

use std::collections::HashMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::formula::{Grouping, Operator, Term};
use crate::{Example, Formula};

/// So many positions like the examples measure a formula's share of P-positions.
const PROBES: usize = 2048;
/// A formula's answers to so many of them fit one number.
const GLIMPSED: usize = u128::BITS as usize;
/// Most fits say the same in more words. Of those that agree on these, so many are weighed.
const NAMESAKES: usize = 3;
/// From so many examples on, two numbers that are in order in all of them are so in every position.
const SHOWS_ORDER: usize = 12;
/// The bits by which a fold over every number is cheaper than any other operand.
const PLAIN_FOLD_BONUS: f64 = 0.5;

pub(crate) struct Judge<'a> {
    examples: &'a [Example],
    pub probes: Vec<Vec<u32>>,
    /// What an operand and its operator cost.
    operand_bits: f64,
    /// How many fits have been weighed with each answer to the first probes, and the bits of the shortest.
    glimpses: HashMap<u128, (usize, f64)>,
    /// The best first.
    pub fits: Vec<Fit>,
}

pub(crate) struct Fit {
    pub formula: Formula,
    /// What the examples save, less its bits.
    pub gain: f64,
    /// For each probe.
    pub holds: Vec<bool>,
}

impl<'a> Judge<'a> {
    pub fn new(examples: &'a [Example]) -> Self {
        // About five operators are of use, and six operands beside the position's own numbers.
        let operand_bits = (5.0 * (examples[0].position.len() + 6) as f64).log2();
        Self {
            examples,
            probes: probes(examples),
            operand_bits,
            glimpses: HashMap::new(),
            fits: Vec::new(),
        }
    }

    pub fn bits(&self, formula: &Formula) -> f64 {
        let bits = |term: &Term| match *term {
            // The small amounts settle ties in favour of what a person would write.
            Term::Apply(_, ref sides)
                if matches!(**sides, [Term::Constant(_), Term::Constant(_)]) =>
            {
                1.0
            }
            Term::Apply(Operator::Minus, _) => 0.1,
            Term::Apply(..) => 0.0,
            Term::Constant(constant) => {
                self.operand_bits + (f64::from(constant).abs() + 1.0).log2()
            }
            Term::Fold(_, Grouping::Each, _) => self.operand_bits - PLAIN_FOLD_BONUS,
            _ => self.operand_bits,
        };
        // By Sprague and Grundy, a P-position is one where something is 0, so saying that is free.
        let free = if formula.0.contains(&Term::Constant(0)) { self.operand_bits } else { 0.0 };
        formula.walk().into_iter().map(bits).sum::<f64>() - free
    }

    /// No formula is cheaper whose sides each have so many operands, which are two or more.
    pub fn least_bits(&self, operands: usize) -> f64 {
        2.0 * operands as f64 * (self.operand_bits - PLAIN_FOLD_BONUS)
    }

    /// What the examples would save if `formula` fitted them all, less its bits.
    pub fn gain(&self, formula: &Formula) -> f64 {
        self.saved(&self.holds(formula)) - self.bits(formula)
    }

    fn holds(&self, formula: &Formula) -> Vec<bool> {
        self.probes.iter().map(|probe| formula.holds(probe)).collect()
    }

    fn saved(&self, holds: &[bool]) -> f64 {
        let share = (holds.iter().filter(|&&holds| holds).count() + 1) as f64 / (PROBES + 2) as f64;
        self.examples
            .iter()
            .map(|example| -(if example.is_p { share } else { 1.0 - share }).log2())
            .sum()
    }

    pub fn weigh(&mut self, formula: Formula) {
        let glimpse = self.probes[..GLIMPSED]
            .iter()
            .fold(0, |all, probe| all << 1 | u128::from(formula.holds(probe)));
        let bits = self.bits(&formula);
        let (namesakes, shortest) = self.glimpses.entry(glimpse).or_insert((0, f64::INFINITY));
        let is_needless = *namesakes >= NAMESAKES && bits >= *shortest;
        if is_needless || !self.examples.iter().all(|example| example.fits(&formula)) {
            return;
        }
        (*namesakes, *shortest) = (*namesakes + 1, bits.min(*shortest));
        let holds = self.holds(&formula);
        let gain = self.saved(&holds) - bits;
        self.fits.insert(
            self.fits.partition_point(|fit| fit.gain >= gain),
            Fit { formula, gain, holds },
        );
    }
}

/// Random positions in the ranges of the examples, and a little beyond if those are few.
fn probes(examples: &[Example]) -> Vec<Vec<u32>> {
    let range = |column: usize| {
        let numbers = examples.iter().map(|example| example.position[column]);
        let (least, most) = (numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0));
        let slack = (most + 1) / (examples.len() as u32 + 1);
        let rise = |example: &Example| {
            example.position[column].checked_sub(example.position[column.checked_sub(1)?])
        };
        let rise =
            examples.iter().map(rise).min().flatten().filter(|_| examples.len() >= SHOWS_ORDER);
        (least.saturating_sub(slack), most + slack, rise.map(|rise| rise.min(1)))
    };
    let (ranges, mut rng) =
        (Vec::from_iter((0..examples[0].position.len()).map(range)), ChaCha8Rng::seed_from_u64(0));
    let mut probe = || {
        let mut last = 0;
        let next = |&(least, most, rise): &(u32, u32, Option<u32>)| {
            let least = rise.map_or(least, |rise| least.max(last + rise));
            last = rng.random_range(least..=most.max(least));
            last
        };
        ranges.iter().map(next).collect()
    };
    (0..PROBES).map(|_| probe()).collect()
}
