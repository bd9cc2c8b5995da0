//! What the rules remember, as further facts of the state.
//!
//! A state holds each memory as it was when the last turn began. Its present value follows from that and
//! from the board, and is what the next state holds. So no memory depends on the move.

use kibitz_rules::Way;
use kibitz_rules::language::{Operator as Op, Term};

use super::compiler::{Bound, Compiler};
use super::logic::{Arg, CELL, Formula, PIECE, SIDE, Tag, VALUE};
use super::numbers::{Number, OTHER, successor};
use super::scene::{Onward, Role, Scene};

/// Where a counter stops, in either direction, unless the rules never ask so much of it.
pub(super) const MAX_COUNT: i64 = 1000;
/// How many earlier boards `occurrences` looks at. Chess forgets sooner, by its fifty moves.
pub(super) const MAX_BOARDS: i64 = 200;

const AGE: Arg = Arg::Local("age");
/// Within a memory, the only choice is the direction of an `along` around it.
const ONWARD: Arg = Arg::Choice(0);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Memory {
    operator: Op,
    /// Expanded.
    of: Term,
    onward: Option<Vec<Way>>,
    cap: Option<i64>,
}

fn has_begun() -> Formula {
    Formula::state(Arg::word("begun"))
}

impl Compiler<'_> {
    /// The value of `previously`, `always`, `total` or `streak`. That of the first two is cells.
    pub fn recall(&mut self, scene: &Scene, operator: Op, of: &Term, cap: Option<i64>) -> Number {
        let expanded = self.expanded(of);
        let onward = scene.outlook.onward.as_ref().filter(|_| goes_onward(&expanded));
        let memory =
            Memory { operator, of: expanded, onward: onward.map(|own| own.ways.clone()), cap };
        let values = match self.memories.get(&memory) {
            Some(values) => values.clone(),
            None => self.remember(&memory, of),
        };
        let now = values[scene.outlook.you as usize].clone();
        self.memories.insert(memory, values);
        match onward {
            Some(onward) => Number { value: now.value.with(&ONWARD, &onward.variable), ..now },
            None => now,
        }
    }

    fn remember(&mut self, memory: &Memory, of: &Term) -> [Number; 2] {
        let scenes = Role::BOTH.map(|you| self.memory_scene(memory, you));
        let samples = [0, 1].map(|index| match memory.operator {
            Op::Total => self.number(&scenes[index], of),
            Op::Streak => Number { value: self.fact(&scenes[index], of), low: 0, high: 1 },
            _ => Number { value: self.cells(&scenes[index], of), low: 0, high: 0 },
        });
        let is_counter = matches!(memory.operator, Op::Total | Op::Streak);
        let column = if is_counter { VALUE } else { CELL };
        let mut args = vec![SIDE];
        args.extend(memory.onward.as_ref().map(|_| ONWARD));
        args.push(column.clone());
        let word =
            if memory.operator == Op::Always { "not_always" } else { memory.operator.name() };
        let fact = Arg::Tagged(
            Tag { word: word.into(), arity: args.len(), ordinal: self.memories.len() },
            args,
        );

        let (low, high) = self.counter_range(memory, &samples);
        let mut possible = Formula::fixed("role", [SIDE]).and(&scenes[0].reached);
        if is_counter {
            self.assert("init", [fact.clone()], possible.and(&Number::constant(0).value));
            possible = possible.and(&self.each_number(low, high));
        }
        self.assert("base", [fact.clone()], possible);
        self.assert("base", [Arg::word("begun")], Formula::always());
        self.assert("next", [Arg::word("begun")], Formula::always());
        [0, 1].map(|index| {
            let (scene, side) = (&scenes[index], Role::BOTH[index].side());
            let body = side.and(&Formula::state(fact.clone()));
            let value = self.program.any_of(scene, "stored", std::slice::from_ref(&column), [body]);
            let (now, kept) =
                self.update(scene, memory.operator, &samples[index], Number { value, low, high });
            self.assert("next", [fact.clone()], Formula::all([&side, &scene.reached, &kept]));
            now
        })
    }

    fn memory_scene(&mut self, memory: &Memory, you: Role) -> Scene {
        let Some(ways) = &memory.onward else { return Scene::root(you) };
        let mut scene = Scene::root(you).choosing(&self.listed(&ONWARD, ways));
        scene.outlook.onward = Some(Onward { variable: ONWARD, ways: ways.clone() });
        scene
    }

    fn counter_range(&mut self, memory: &Memory, samples: &[Number; 2]) -> (i64, i64) {
        let falls = samples.iter().any(|sample| sample.low < 0);
        let rises = samples.iter().any(|sample| sample.high > 0);
        match memory.cap {
            Some(cap) if !falls => (0, cap),
            _ => {
                self.bounds.extend((falls || rises).then_some(Bound::Counters));
                (-MAX_COUNT * i64::from(falls), MAX_COUNT * i64::from(rises))
            }
        }
    }

    /// A memory's present value, and what the next state keeps of it.
    fn update(
        &mut self,
        scene: &Scene,
        operator: Op,
        sample: &Number,
        stored: Number,
    ) -> (Number, Formula) {
        let cells = |value| Number { value, low: 0, high: 0 };
        let (goes_on, added) = match operator {
            Op::Previously => {
                let at_start = self.program.not(scene, &has_begun()).and(&sample.value);
                let now =
                    self.program.any_of(scene, "previously", &[CELL], [stored.value, at_start]);
                return (cells(now), sample.value.clone());
            }
            Op::Always => {
                let lacking = self.program.not(scene, &sample.value);
                let lapsed = self.program.any_of(scene, "lapsed", &[CELL], [stored.value, lacking]);
                return (cells(self.program.not(scene, &lapsed)), lapsed);
            }
            Op::Total => (has_begun(), sample.clone()),
            _ => (has_begun().and(&sample.value), Number::constant(1)),
        };
        let sum = self.arithmetic(scene, Op::Plus, &stored, &added);
        let sum = self.clamped(scene, sum, stored.low, stored.high);
        let now = self.either_number(scene, &goes_on, sum, Number::constant(0));
        (now.clone(), now.value)
    }

    /// Each [`VALUE`] from `low` to `high`.
    fn each_number(&mut self, low: i64, high: i64) -> Formula {
        self.count_over(&Number { value: Formula::always(), low, high });
        self.down_to(&Scene::root(Role::Mover), &Number::constant(high).value, low)
    }

    pub fn occurrences(&mut self, scene: &Scene, side: &Term) -> Number {
        let root = Scene::root(Role::Mover);
        let held = self.by_age(Arg::Call("seen", vec![AGE, CELL, PIECE]), &[AGE, CELL, PIECE]);
        let began = self.by_age(Arg::Call("earlier", vec![AGE, SIDE]), &[AGE, SIDE]);
        let is_known = self.program.any_of(&root, "age", &[AGE], [began.clone()]);
        let board = self.board(scene);
        let bodies = [
            held.and(&self.program.not(scene, &board)),
            Formula::all([&is_known, &board, &self.program.not(scene, &held)]),
        ];
        let differs = self.program.any_of(scene, "differs", &[AGE], bodies);
        let body =
            Formula::all([&self.side(scene, side), &began, &self.program.not(scene, &differs)]);
        let is_alike = self.program.any_of(scene, "alike", &[AGE], [body]);
        let older = Arg::Local("older");
        let order = is_known.and(&successor(&AGE, &older));
        let tally = self.tally(scene, Arg::word(0), [&AGE, &older], &order, &is_alike);
        let whole = tally.and(&self.program.not(scene, &is_known));
        let count = self.program.any_of(scene, "occurrences", &[VALUE], [whole]);
        self.count_over(&Number::constant(MAX_BOARDS + 1));
        Number::new(count, 0, MAX_BOARDS / 2 + 1)
    }

    /// Keeps as `fact` the board or the side to move, by how many turns ago it was. Now is 0.
    fn by_age(&mut self, fact: Arg, columns: &[Arg]) -> Formula {
        let root = Scene::root(Role::Mover);
        let (now, possible) = match columns.contains(&SIDE) {
            true => (Role::Mover.side(), Formula::fixed("role", [SIDE])),
            false => (self.board(&root), super::boards::piece_is(PIECE, SIDE, Arg::Local("kind"))),
        };
        let bodies = [now.and(&Formula::same(AGE, Arg::word(0))), Formula::state(fact.clone())];
        let all = self.program.any_of(&root, "history", columns, bodies);
        let ages = self.each_number(1, MAX_BOARDS).with(&VALUE, &AGE);
        let aged = Formula::all([&all.with(&AGE, &OTHER), &successor(&OTHER, &AGE), &ages]);
        self.assert("next", [fact.clone()], aged);
        self.assert("base", [fact], ages.and(&possible));
        self.bounds.insert(Bound::Boards);
        all
    }
}

/// Whether `term` asks for the direction of an `along` around it.
fn goes_onward(term: &Term) -> bool {
    match term {
        Term::Operator(Op::Onward, _) => true,
        Term::Operator(Op::Along, args) => args.iter().take(1).any(goes_onward),
        _ => term.args().iter().any(goes_onward),
    }
}
