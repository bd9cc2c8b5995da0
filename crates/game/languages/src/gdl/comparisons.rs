//! Which of two numbers is greater.

use kibitz_rules::language::{Operator as Op, Term};

use super::compiler::Compiler;
use super::logic::{Arg, Formula, Name, VALUE};
use super::numbers::{Number, OTHER, successor};
use super::scene::Scene;

impl Compiler<'_> {
    pub fn compare(&mut self, scene: &Scene, operator: Op, one: &Term, other: &Term) -> Formula {
        // A counter that is compared with a constant can stop just above it.
        let [one, other] = [(one, other), (other, one)].map(|(own, against)| {
            let cap = match self.expanded(against) {
                Term::Number(limit) => Some(i64::from(limit.max(0)) + 1),
                _ => None,
            };
            self.capped_number(scene, own, cap)
        });
        match operator {
            Op::AtLeast => self.at_least(scene, &one, &other),
            Op::Greater => {
                let is_not = self.at_least(scene, &other, &one);
                self.program.not(scene, &is_not)
            }
            _ => self.program.any_of(scene, "equal", &[], [one.value.and(&other.value)]),
        }
    }

    pub fn at_least(&mut self, scene: &Scene, one: &Number, other: &Number) -> Formula {
        if one.low >= other.high || one.high < other.low {
            return Formula::constant(one.low >= other.high);
        }
        self.count_over(one);
        self.count_over(other);
        let lesser = self.down_to(scene, &one.value, other.low);
        self.program.any_of(scene, "at_least", &[], [other.value.and(&lesser)])
    }

    /// Each [`VALUE`] from any of `values` down to `low`.
    pub fn down_to(&mut self, scene: &Scene, values: &Formula, low: i64) -> Formula {
        let lower = Formula::all([
            &Formula::atom(Name::Own, [OTHER]),
            &successor(&VALUE, &OTHER),
            &Formula::distinct(OTHER, Arg::word(low)),
        ]);
        self.program.any_of(scene, "up_to", &[VALUE], [values.clone(), lower])
    }

    /// `number`, or the nearest from `low` to `high`.
    pub fn clamped(&mut self, scene: &Scene, number: Number, low: i64, high: i64) -> Number {
        let is_high = self.at_least(scene, &number, &Number::constant(high + 1));
        let is_low = self.at_least(scene, &Number::constant(low - 1), &number);
        let number = self.either_number(scene, &is_high, Number::constant(high), number);
        let number = self.either_number(scene, &is_low, Number::constant(low), number);
        Number::new(number.value, number.low.max(low), number.high.min(high))
    }

    /// `end`, with those of its choices since `scene` after which `number` is greatest.
    pub fn greatest(&mut self, scene: &Scene, end: &Scene, number: &Term) -> Scene {
        let number = self.number(end, number);
        if number.as_constant().is_some() {
            return end.clone();
        }
        self.count_over(&number);
        let below = Formula::all([&end.reached, &number.is(&OTHER), &successor(&VALUE, &OTHER)]);
        let beaten = self.down_to(scene, &below, number.low);
        let body = number.value.and(&self.program.not(scene, &beaten));
        end.provided(&self.program.any_of(end, "greatest", &[], [body]))
    }
}
