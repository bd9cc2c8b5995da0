//! The search for a formula, shortest terms first.

mod folds;
mod pairing;

use std::ops::ControlFlow;
use std::{error, fmt};

use self::folds::Folds;
use self::pairing::Pairing;
use crate::bank::{Bank, Node, Shown};
use crate::formula::{Grouping, Operator, Term};
use crate::judge::Judge;
use crate::{Example, Formula};

/// Terms are told apart by at most so many examples of each kind, and so many other positions.
const EXAMPLES_USED: usize = 40;
const PROBES_USED: usize = 16;
/// Larger constants are tried only if the examples suggest them.
const LARGEST_CONSTANT: i32 = 10;
/// Values worked out: with a good formula in hand, about 30 ms; and at most, a few seconds.
pub(crate) const QUICK_WORK: usize = 16_000_000;
const MOST_WORK: usize = 1_000_000_000;
/// Terms of up to so many operands are all tried, and so are folds of them, unless the work is too much.
const ALWAYS: usize = 3;
const LARGEST_TERM: usize = 7;
/// A formula that is longer than the best by so many bits, about two operands, is not short.
const LONGER_BITS: f64 = 15.0;
/// With fewer examples than this, no long formula could be more than chance.
const MANY: usize = 20;
/// A formula with a smaller gain may fit by chance. It is under nothing because many spellings say the
/// same, so that formulas are fewer than their bits suggest.
const CHANCE_BITS: f64 = -8.0;
/// A formula is a rival if its gain is within so many bits of the best: odds of 30 to 1.
const RIVAL_BITS: f64 = 5.0;
const RIVALS: usize = 3;

/// The best formula for some examples.
#[derive(Debug, Clone, PartialEq)]
pub struct Learned {
    /// It fits every example that is not named as wrongly labelled.
    pub formula: Formula,
    /// Whether the examples are too many for a formula of its length to fit by chance.
    pub is_convincing: bool,
    /// Others that fit about as well, and say something else.
    pub rivals: Vec<Rival>,
}

/// Another formula that fits.
#[derive(Debug, Clone, PartialEq)]
pub struct Rival {
    /// What it says.
    pub formula: Formula,
    /// A position whose label would rule out it or the best.
    pub question: Vec<u32>,
}

/// Why there is no formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unlearned {
    /// There is no P-position, or no N-position.
    OneSided,
    /// Some positions have more numbers than others.
    Ragged,
    /// None fits whose sides have up to so many operands.
    NoFit(usize),
    /// Those that fit a game's examples are wrong in other positions.
    Inexact,
}

impl fmt::Display for Unlearned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OneSided => f.write_str("the examples need both a P-position and an N-position"),
            Self::Ragged => f.write_str("the positions must have the same number of numbers"),
            Self::Inexact => f.write_str("every formula that was found is wrong in some position"),
            Self::NoFit(size) => write!(
                f,
                "no formula fits, of all with up to {size} operands a side and many longer ones; if there should be one, check the labels"
            ),
        }
    }
}

impl error::Error for Unlearned {}

#[derive(Clone, Copy)]
enum Operand {
    Constant(i32),
    Column(usize),
    /// The index of its grouping, and of its body there.
    Fold(Operator, u8, u32),
}

/// The shortest formula that fits; but of short ones, that with the fewest P-positions.
pub fn learn(examples: &[Example]) -> Result<Learned, Unlearned> {
    learn_within(examples, MOST_WORK)
}

pub(crate) fn learn_within(examples: &[Example], most_work: usize) -> Result<Learned, Unlearned> {
    let p = chosen(examples.iter().filter(|example| example.is_p));
    let n = chosen(examples.iter().filter(|example| !example.is_p));
    if p.is_empty() || n.is_empty() {
        return Err(Unlearned::OneSided);
    } else if examples.iter().any(|example| example.position.len() != p[0].len()) {
        return Err(Unlearned::Ragged);
    }
    let judge = Judge::new(examples);
    let probes = judge.probes[..PROBES_USED].to_vec();
    let positions =
        Vec::from_iter([&p[..], &n].concat().into_iter().chain(probes.iter().map(Vec::as_slice)));
    let mut search = Search {
        bank: Bank::new(positions.len()),
        folds: Vec::from_iter(
            Grouping::ALL.into_iter().filter_map(|grouping| Folds::new(grouping, &positions)),
        ),
        pairing: Pairing::new(p.len()..p.len() + n.len(), positions.len()),
        constants: constants(&p),
        judge,
        has_many: examples.len() >= MANY,
        work: 0,
        most_work,
    };
    search.begin(&positions);
    while search.bank.size() < LARGEST_TERM && search.may_improve() && search.grow().is_continue() {
    }
    search.conclude()
}

/// The smallest positions are the likeliest exceptions; the rest are spread evenly.
fn chosen<'a>(examples: impl Iterator<Item = &'a Example>) -> Vec<&'a [u32]> {
    let mut all = Vec::from_iter(examples.map(|example| &example.position[..]));
    all.sort_by_key(|position| position.iter().map(|&number| u64::from(number)).sum::<u64>());
    let larger = all.split_off(all.len().min(EXAMPLES_USED / 2));
    all.extend(larger.iter().step_by(larger.len().div_ceil(EXAMPLES_USED / 2).max(1)));
    all
}

/// The small ones; and for the first number and the sum, the period of the P-positions and their remainder.
fn constants(p: &[&[u32]]) -> Vec<i32> {
    fn gcd(a: i64, b: i64) -> i64 {
        if b == 0 { a.abs() } else { gcd(b, a % b) }
    }
    let periods = [1, usize::MAX].map(|taken| {
        let sum = |position: &[u32]| {
            position.iter().take(taken).map(|&number| i64::from(number)).sum::<i64>()
        };
        let period = p.iter().map(|position| sum(position) - sum(p[0])).fold(0, gcd);
        [period, sum(p[0]).checked_rem(period).unwrap_or(sum(p[0]))]
    });
    (0..=LARGEST_CONSTANT)
        .chain(periods.into_iter().flatten().filter_map(|large| large.try_into().ok()))
        .collect()
}

struct Search<'a> {
    bank: Bank<Operand>,
    folds: Vec<Folds>,
    pairing: Pairing<Operand>,
    constants: Vec<i32>,
    judge: Judge<'a>,
    has_many: bool,
    work: usize,
    most_work: usize,
}

fn add(bank: &mut Bank<Operand>, pairing: &mut Pairing<Operand>, operand: Operand, values: &[i32]) {
    let node = Node::Leaf(operand);
    if let Some(index) = bank.add(node, values) {
        pairing.meet(bank, &Shown { node, index, values, tried: 1 });
    }
}

impl Search<'_> {
    fn begin(&mut self, positions: &[&[u32]]) {
        self.bank.next_size();
        for &constant in &self.constants {
            add(
                &mut self.bank,
                &mut self.pairing,
                Operand::Constant(constant),
                &vec![constant; positions.len()],
            );
        }
        for column in 0..positions[0].len() {
            let values = Vec::from_iter(positions.iter().map(|position| position[column] as i32));
            add(&mut self.bank, &mut self.pairing, Operand::Column(column), &values);
        }
        self.weigh();
    }

    /// A formula that is one operand longer than the best can still be better, by being tighter.
    fn may_improve(&self) -> bool {
        self.judge.fits.first().is_none_or(|best| self.bank.size() < best.formula.operands())
    }

    /// Whether a formula could be short with sides of this size or more. If not, the many terms of
    /// that size are only tried against shorter ones, which keeps the table of partners small.
    fn may_be_the_shorter_side(&self, size: usize) -> bool {
        self.best_bits().is_none_or(|best| self.judge.least_bits(size) < best + LONGER_BITS)
    }

    fn best_bits(&self) -> Option<f64> {
        self.judge.fits.first().map(|best| self.judge.bits(&best.formula))
    }

    /// How much work may have been done by the end of a step with terms of this size.
    fn allowance(&self, size: usize) -> usize {
        let is_content =
            self.judge.fits.first().is_some_and(|best| best.gain > CHANCE_BITS || !self.has_many);
        if is_content && size > ALWAYS { QUICK_WORK } else { self.most_work }
    }

    /// Tries the terms of the next size: the folds, which are fewer, and then the others.
    fn grow(&mut self) -> ControlFlow<()> {
        self.bank.next_size();
        let size = self.bank.size();
        let spend = |work: &mut usize, more, allowance| {
            *work += more;
            if *work < allowance { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        for index in 0..self.folds.len() {
            let allowance = self.allowance(size - 1);
            self.pairing.takes_partners = self.may_be_the_shorter_side(size);
            let Self { bank, folds, pairing, constants, work, .. } = self;
            let flow = folds[index].grow(&constants[1..], |operator, body, values, tried| {
                add(bank, pairing, Operand::Fold(operator, index as u8, body as u32), values);
                spend(work, tried * values.len(), allowance)
            });
            self.weigh();
            flow?;
        }
        self.pairing.takes_partners = self.may_be_the_shorter_side(size);
        let (allowance, Self { bank, pairing, work, .. }) = (self.allowance(size), &mut *self);
        let flow = bank.combine(|bank, new| {
            pairing.meet(bank, &new);
            spend(work, new.tried * new.values.len(), allowance)
        });
        self.weigh();
        flow
    }

    fn weigh(&mut self) {
        let operand = |operand| match operand {
            Operand::Constant(constant) => Term::Constant(constant),
            Operand::Column(index) => Term::Column(index),
            Operand::Fold(operator, folds, body) => {
                self.folds[usize::from(folds)].term(operator, body as usize)
            }
        };
        let formula = |(shorter, longer)| {
            Formula([longer, self.bank.node(shorter)].map(|node| self.bank.term(node, &operand)))
        };
        let mut formulas = Vec::from_iter(
            self.pairing
                .take()
                .into_iter()
                .map(formula)
                .map(|formula| (self.judge.bits(&formula), formula)),
        );
        formulas.sort_by(|a, b| a.0.total_cmp(&b.0));
        let limit =
            self.best_bits().or(formulas.first().map(|first| first.0)).unwrap_or(0.0) + LONGER_BITS;
        formulas
            .into_iter()
            .filter(|(bits, _)| *bits < limit)
            .for_each(|(_, formula)| self.judge.weigh(formula));
    }

    fn conclude(self) -> Result<Learned, Unlearned> {
        let Judge { fits, probes, .. } = &self.judge;
        // Among so many formulas, some long one fits any labels.
        let best = fits.first().filter(|best| best.gain > CHANCE_BITS || !self.has_many);
        let best = best.ok_or(Unlearned::NoFit(self.bank.size() - 1))?;
        let (mut different, mut rivals) = (vec![&best.holds], Vec::new());
        for fit in fits.iter().take_while(|fit| fit.gain > best.gain - RIVAL_BITS) {
            let questions =
                probes.iter().zip(fit.holds.iter().zip(&best.holds)).filter(|(_, (a, b))| a != b);
            if let Some((question, _)) = questions
                .min()
                .filter(|_| !different.contains(&&fit.holds) && rivals.len() < RIVALS)
            {
                different.push(&fit.holds);
                rivals.push(Rival { formula: fit.formula.clone(), question: question.clone() });
            }
        }
        Ok(Learned {
            formula: best.formula.clone(),
            is_convincing: best.gain > if self.has_many { CHANCE_BITS } else { 0.0 },
            rivals,
        })
    }
}
