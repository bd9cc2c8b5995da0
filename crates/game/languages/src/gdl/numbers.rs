//! Numbers. GDL has no arithmetic, so they are counted out along facts of succession.

use kibitz_board::Player;
use kibitz_rules::language::{Operator as Op, Term};

use super::compiler::Compiler;
use super::logic::{Arg, CELL, Formula, Name, Rule, VALUE};
use super::scene::Scene;
use super::setting::{self, way_word};

/// The most facts of succession, and the most in a table of products or quotients.
const MAX_FACTS: i64 = 20_000;

pub(super) const OTHER: Arg = Arg::Local("m");

/// A formula that holds of just one [`VALUE`], which is from `low` to `high`.
#[derive(Debug, Clone, Default)]
pub(super) struct Number {
    pub value: Formula,
    pub low: i64,
    pub high: i64,
}

impl Number {
    pub fn constant(number: i64) -> Self {
        Self { value: Formula::same(VALUE, Arg::word(number)), low: number, high: number }
    }

    pub fn new(value: Formula, low: i64, high: i64) -> Self {
        if low == high { Self::constant(low) } else { Self { value, low, high } }
    }

    pub fn as_constant(&self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is(&self, value: &Arg) -> Formula {
        self.value.with(&VALUE, value)
    }
}

pub(super) fn successor(smaller: &Arg, larger: &Arg) -> Formula {
    Formula::fixed("succ", [smaller.clone(), larger.clone()])
}

impl Compiler<'_> {
    pub fn number(&mut self, scene: &Scene, term: &Term) -> Number {
        self.capped_number(scene, term, None)
    }

    /// If the number is a counter, no value above `cap` need be told from it.
    pub fn capped_number(&mut self, scene: &Scene, term: &Term, cap: Option<i64>) -> Number {
        self.opening(term, |this, term| match (term, term.args()) {
            (Term::Number(number), _) => Number::constant((*number).into()),
            (Term::Operator(Op::Height | Op::Width | Op::Stock, _), _) => {
                this.fixed_number(scene, term)
            }
            (Term::Operator(Op::Count, _), [cells]) => {
                let cells = this.cells(scene, cells);
                this.count(scene, &cells)
            }
            (Term::Operator(own @ (Op::Total | Op::Streak), _), [of]) => {
                this.recall(scene, *own, of, cap)
            }
            (Term::Operator(Op::Occurrences, _), [side]) => this.occurrences(scene, side),
            (Term::Operator(Op::If, _), [fact, one, other]) => {
                let fact = this.fact(scene, fact);
                let [one, other] = [one, other].map(|own| this.number(scene, own));
                this.either_number(scene, &fact, one, other)
            }
            (Term::Operator(Op::Along, _), [ways, each]) => this.sum_along(scene, ways, each),
            (Term::Operator(Op::Opponent, _), [inner]) => {
                this.capped_number(&scene.opposed(), inner, cap)
            }
            (Term::Operator(operator, _), [one, other]) => {
                let [one, other] = [one, other].map(|own| this.number(scene, own));
                this.arithmetic(scene, *operator, &one, &other)
            }
            _ => this.unknown(term),
        })
    }

    /// Sees to facts of succession from 0 to each value of `number`.
    pub fn count_over(&mut self, number: &Number) {
        let (low, high) =
            (number.low.min(*self.numbers.start()), number.high.max(*self.numbers.end()));
        match high - low <= MAX_FACTS {
            true => self.numbers = low..=high,
            false => self.refuse(format!(
                "it has no arithmetic, and would have to count from {low} to {high}; the limit is {MAX_FACTS} numbers"
            )),
        }
    }

    pub fn either_number(
        &mut self,
        scene: &Scene,
        fact: &Formula,
        one: Number,
        other: Number,
    ) -> Number {
        match fact.literals() {
            [] => return one,
            _ if fact.is_never() => return other,
            _ => {}
        }
        let bodies = [fact.and(&one.value), self.program.not(scene, fact).and(&other.value)];
        let value = self.program.any_of(scene, "case", &[VALUE], bodies);
        Number::new(value, one.low.min(other.low), one.high.max(other.high))
    }

    pub fn arithmetic(
        &mut self,
        scene: &Scene,
        operator: Op,
        one: &Number,
        other: &Number,
    ) -> Number {
        match (operator, one.as_constant(), other.as_constant()) {
            (_, Some(one), Some(other)) => Number::constant(calculate(operator, one, other)),
            (Op::Plus | Op::Minus, _, Some(0)) => one.clone(),
            (Op::Plus, Some(0), _) => other.clone(),
            (Op::Plus | Op::Minus, ..) => self.count_off(scene, operator, one, other),
            _ => self.look_up(scene, operator, one, other),
        }
    }

    /// Moves `other` toward 0, one step at a time, and `one` with it.
    fn count_off(&mut self, scene: &Scene, operator: Op, one: &Number, other: &Number) -> Number {
        let (left, was_left) = (Arg::Local("i"), Arg::Local("j"));
        let (rises, falls) = (successor(&OTHER, &VALUE), successor(&VALUE, &OTHER));
        let (low, high, if_positive, if_negative) = match operator {
            Op::Plus => (one.low + other.low, one.high + other.high, rises, falls),
            _ => (one.low - other.high, one.high - other.low, falls, rises),
        };
        let before = Formula::atom(Name::Own, [was_left.clone(), OTHER])
            .and(&Formula::distinct(was_left.clone(), Arg::word(0)));
        let mut bodies = vec![one.value.and(&other.is(&left))];
        if other.high > 0 {
            bodies.push(Formula::all([&before, &successor(&left, &was_left), &if_positive]));
        }
        if other.low < 0 {
            bodies.push(Formula::all([&before, &successor(&was_left, &left), &if_negative]));
        }
        let steps = self.program.any_of(scene, operator.name(), &[left.clone(), VALUE], bodies);
        let result = Number::new(steps.with(&left, &Arg::word(0)), low, high);
        [one, other, &result].into_iter().for_each(|number| self.count_over(number));
        result
    }

    fn look_up(&mut self, scene: &Scene, operator: Op, one: &Number, other: &Number) -> Number {
        let size = (one.high - one.low + 1).saturating_mul(other.high - other.low + 1);
        if size > MAX_FACTS {
            return self.refuse(format!(
                "it has no arithmetic, and would need a table of {size} results; the limit is {MAX_FACTS}"
            ));
        }
        let (mut rows, mut low, mut high) = (Vec::new(), i64::MAX, i64::MIN);
        for left in one.low..=one.high {
            for right in other.low..=other.high {
                let result = calculate(operator, left, right);
                (low, high) = (low.min(result), high.max(result));
                rows.push([left, right, result].map(Arg::word).to_vec());
            }
        }
        let (left, right) = (Arg::Local("i"), Arg::Local("j"));
        let columns = [left.clone(), right.clone(), VALUE];
        let table = self.table(scene.outlook.you, operator.name(), &columns, [rows.clone(), rows]);
        let body = Formula::all([&one.is(&left), &other.is(&right), &table]);
        Number::new(self.program.any_of(scene, "result", &[VALUE], [body]), low, high)
    }

    fn fixed_number(&mut self, scene: &Scene, term: &Term) -> Number {
        let term = self.expanded(term);
        let values = Player::BOTH.map(|you| {
            let value = self.setting.fixed_number(&term, you);
            Number::constant(self.accept(value).into())
        });
        let [of_x, of_o] = values;
        self.either_number(scene, &scene.outlook.you.is(Player::X), of_x, of_o)
    }

    fn count(&mut self, scene: &Scene, cells: &Formula) -> Number {
        let all = Vec::from_iter(self.setting.initial.board.cells());
        let (Some(&first), false) = (all.first(), cells.is_never()) else {
            return Number::constant(0);
        };
        let next = Arg::Local("next");
        let order = Formula::fixed("next_cell", [CELL, next.clone()]);
        let tally = self.tally(scene, setting::square(first), [&CELL, &next], &order, cells);
        let count = Number::new(tally.with(&CELL, &Arg::word(setting::END)), 0, all.len() as i64);
        self.count_over(&count);
        count
    }

    /// That `counted` holds of [`VALUE`] items before `item`, where `order` leads from each to `next`.
    pub fn tally(
        &mut self,
        scene: &Scene,
        first: Arg,
        [item, next]: [&Arg; 2],
        order: &Formula,
        counted: &Formula,
    ) -> Formula {
        let so_far = Formula::atom(Name::Own, [item.clone(), VALUE]).and(order);
        let rules = vec![
            Rule::new([first, Arg::word(0)], Formula::always()),
            Rule::new(
                [next.clone(), OTHER],
                Formula::all([&so_far, counted, &successor(&VALUE, &OTHER)]),
            ),
            Rule::new([next.clone(), VALUE], so_far.and(&self.program.not(scene, counted))),
        ];
        self.program.relation(scene, "tally", &[item.clone(), VALUE], rules)
    }

    fn sum_along(&mut self, scene: &Scene, ways: &Term, each: &Term) -> Number {
        let (variable, (heading, guard)) = (scene.next_variable(), self.heading(scene, ways));
        let (each, mut sum) = (self.number(&heading, each), Number::constant(0));
        for way in heading.outlook.onward.into_iter().flat_map(|onward| onward.ways).map(way_word) {
            let own = Number { value: each.value.with(&variable, &way), ..each };
            let own =
                self.either_number(scene, &guard.with(&variable, &way), own, Number::constant(0));
            sum = self.arithmetic(scene, Op::Plus, &sum, &own);
        }
        sum
    }
}

fn calculate(operator: Op, one: i64, other: i64) -> i64 {
    let (one, other) = (one as i32, other as i32);
    i64::from(match operator {
        Op::Plus => one.wrapping_add(other),
        Op::Minus => one.wrapping_sub(other),
        Op::Times => one.wrapping_mul(other),
        _ => one.checked_div(other).unwrap_or(0),
    })
}
