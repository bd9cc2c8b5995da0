//! Arithmetic on a term's values in all cases at once. It has no branches, so that it compiles to
//! vector instructions.

use std::hash::BuildHasher;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxBuildHasher;

use crate::formula::Operator;

/// The same for the same values.
#[inline]
pub(crate) fn fingerprint(values: &[i32]) -> u64 {
    FxBuildHasher.hash_one(values)
}

/// Whether the operator is defined in every case, and gives values that fit.
pub(crate) fn apply(operator: Operator, left: &[i32], right: &[i32], values: &mut [i32]) -> bool {
    dispatch!(Level::new(), _ => match operator {
        _ if operator.divides() && right.iter().fold(1, |least, &b| b.min(least)) < 1 => false,
        Operator::Xor => each(left, right, values, |a, b| (a ^ b, 0)),
        Operator::Plus => each(left, right, values, plus),
        Operator::Minus => each(left, right, values, minus),
        Operator::Times => each(left, right, values, times),
        Operator::Mod => each(left, right, values, |a, b| (remainder(a, b), 0)),
        Operator::Over => each(left, right, values, |a, b| (quotient(a, b), 0)),
    })
}

/// A result, and a number that is negative if it has overflowed.
type Checked = (i32, i32);

#[inline(always)]
fn each(
    left: &[i32],
    right: &[i32],
    values: &mut [i32],
    apply: impl Fn(i32, i32) -> Checked,
) -> bool {
    let mut overflows = 0;
    for ((value, &left), &right) in values.iter_mut().zip(left).zip(right) {
        let result = apply(left, right);
        (*value, overflows) = (result.0, overflows | result.1);
    }
    overflows >= 0
}

fn plus(a: i32, b: i32) -> Checked {
    let sum = a.wrapping_add(b);
    (sum, (a ^ sum) & (b ^ sum))
}

fn minus(a: i32, b: i32) -> Checked {
    let difference = a.wrapping_sub(b);
    (difference, (a ^ b) & (a ^ difference))
}

fn times(a: i32, b: i32) -> Checked {
    let product = a.wrapping_mul(b);
    (product, -i32::from(f64::from(product) != f64::from(a) * f64::from(b)))
}

fn remainder(a: i32, b: i32) -> i32 {
    a.wrapping_sub(quotient(a, b).wrapping_mul(b))
}

/// Rounded down. A double is precise enough never to round up to the next whole number.
fn quotient(a: i32, b: i32) -> i32 {
    /// Adding this leaves a whole number in a double's last bits. A cast would not be vectorised.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    ((f64::from(a) / f64::from(b)).floor() + SHIFT).to_bits() as i32
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_operator_gives_what_a_formula_would_up_to_the_ends_of_the_range() {
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        let mut numbers = vec![i32::MIN, i32::MIN + 1, -65536, 32768, i32::MAX - 1, i32::MAX];
        numbers.extend((-3..=3).chain((0..96).map(|n| dice.random::<i32>() >> (n % 32))));
        for operator in Operator::ALL {
            for (&a, &b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
                let (mut left, mut right, mut values) = ([1; 43], [1; 43], [0; 43]);
                let case = dice.random_range(0..43);
                (left[case], right[case]) = (a, b);
                let ours = apply(operator, &left, &right, &mut values).then_some(values[case]);
                let exact = operator.apply(a.into(), b.into()).and_then(|n| n.try_into().ok());
                assert_eq!(ours, exact, "{a} {operator:?} {b}");
            }
        }
    }
}
