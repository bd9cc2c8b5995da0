//! Directions, and where paths lead.

use std::collections::BTreeSet;

use kibitz_board::Player;
use kibitz_rules::Way;
use kibitz_rules::language::{Operator as Op, Term};

use super::compiler::Compiler;
use super::logic::{Arg, CELL, Formula, Name, Rule, VALUE, WAY};
use super::numbers::successor;
use super::scene::{Onward, Scene};
use super::setting::way_word;

/// Whether a path is followed from its start or from its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Course {
    Forward,
    Backward,
}

const FROM: Arg = Arg::Local("from");

impl Compiler<'_> {
    /// The cells to which `path` leads from `cells`.
    pub fn reach(
        &mut self,
        scene: &Scene,
        cells: &Formula,
        path: &Term,
        course: Course,
    ) -> Formula {
        if cells.is_never() {
            return Formula::never();
        }
        self.formula(path, |this, operator, args| match (operator, args, course) {
            (Op::Go, [ways], _) => this.go(scene, cells, ways, course),
            (Op::Only, [only], _) => cells.and(&this.cells(scene, only)),
            (Op::Compose, [first, second], Course::Forward)
            | (Op::Compose, [second, first], Course::Backward) => {
                let halfway = this.reach(scene, cells, first, course);
                this.reach(scene, &halfway, second, course)
            }
            (Op::EitherPath, _, _) => {
                let bodies =
                    Vec::from_iter(args.iter().map(|own| this.reach(scene, cells, own, course)));
                this.program.any_of(scene, "either", &[CELL], bodies)
            }
            (Op::Closure, [path], _) => {
                let (from, step) = this.step(scene, path, course);
                let further = Formula::atom(Name::Own, [from]).and(&step);
                this.program.any_of(scene, "closure", &[CELL], [cells.clone(), further])
            }
            (Op::Power, [times, path], _) => this.power(scene, cells, times, path, course),
            (Op::Back, [path], Course::Forward) => this.reach(scene, cells, path, Course::Backward),
            (Op::Back, [path], Course::Backward) => this.reach(scene, cells, path, Course::Forward),
            (Op::If, [fact, one, other], _) => {
                let tests = this.tests(scene, fact).into_iter().zip([one, other]);
                let bodies =
                    tests.map(|(test, own)| test.and(&this.reach(scene, cells, own, course)));
                let bodies = Vec::from_iter(bodies);
                this.program.any_of(scene, "case", &[CELL], bodies)
            }
            (Op::Along, [ways, path], _) => {
                let (heading, guard) = this.heading(scene, ways);
                let body = guard.and(&this.reach(&heading, cells, path, course));
                this.program.any_of(scene, "along", &[CELL], [body])
            }
            (Op::Opponent, [path], _) => this.reach(&scene.opposed(), cells, path, course),
            _ => this.unknown(operator),
        })
    }

    /// The scene within `along(ways, ...)`, and the formula for its direction.
    pub fn heading(&mut self, scene: &Scene, ways: &Term) -> (Scene, Formula) {
        let (variable, (formula, ways)) = (scene.next_variable(), self.directions(scene, ways));
        // An equation with another choice would be taken for one between cells.
        let formula = match formula.value_of(&WAY) {
            Some(outer @ Arg::Choice(_)) => {
                let pairs = Vec::from_iter(ways.iter().map(|&way| vec![way_word(way); 2]));
                self.table(scene.outlook.you, "ways", &[outer.clone(), WAY], [pairs.clone(), pairs])
            }
            _ => formula,
        };
        let guard = formula.with(&WAY, &variable);
        let guard =
            if guard.value_of(&variable).is_some() { self.listed(&variable, &ways) } else { guard };
        let mut heading = scene.choosing(&guard);
        heading.outlook.onward = Some(Onward { variable, ways });
        (heading, guard)
    }

    /// That `variable` is one of `ways`, as a relation of facts.
    pub fn listed(&mut self, variable: &Arg, ways: &[Way]) -> Formula {
        let rules = ways.iter().map(|&way| Rule::new([way_word(way)], Formula::always()));
        let root = Scene::unchosen();
        self.program.relation(&root, "ways", std::slice::from_ref(variable), rules.collect())
    }

    /// A formula in [`WAY`], and each direction that it can give.
    fn directions(&mut self, scene: &Scene, term: &Term) -> (Formula, Vec<Way>) {
        let expanded = self.expanded(term);
        let onward = scene.outlook.onward.as_ref().filter(|_| expanded.uses(Op::Onward));
        if let (Some(onward), Term::Operator(Op::Onward, _)) = (onward, &expanded) {
            return (Formula::same(WAY, onward.variable.clone()), onward.ways.clone());
        }
        let outer = onward.map_or(vec![None], |own| own.ways.iter().copied().map(Some).collect());
        let (mut all, mut rows) = (BTreeSet::new(), [Vec::new(), Vec::new()]);
        for you in Player::BOTH {
            for &outer in &outer {
                let ways = self.setting.ways(&expanded, you, outer);
                for way in self.accept(ways) {
                    all.insert(way);
                    rows[you.index()].push(outer.into_iter().chain([way]).map(way_word).collect());
                }
            }
        }
        self.ways.extend(&all);
        let columns =
            Vec::from_iter(onward.map(|own| own.variable.clone()).into_iter().chain([WAY]));
        let formula =
            self.formula(term, |this, _, _| this.table(scene.outlook.you, "ways", &columns, rows));
        (formula, Vec::from_iter(all))
    }

    fn go(&mut self, scene: &Scene, cells: &Formula, ways: &Term, course: Course) -> Formula {
        let link = match course {
            Course::Forward => Formula::fixed("link", [WAY, FROM, CELL]),
            Course::Backward => Formula::fixed("link", [WAY, CELL, FROM]),
        };
        // The links alone are a relation, so that they are not worked out again for each choice.
        let body = self.directions(scene, ways).0.and(&link);
        let leads = self.program.any_of(scene, "leads", &[FROM, CELL], [body]);
        self.program.any_of(scene, "step", &[CELL], [cells.with(&CELL, &FROM).and(&leads)])
    }

    /// A variable, and that `path` leads from it to [`CELL`].
    fn step(&mut self, scene: &Scene, path: &Term, course: Course) -> (Arg, Formula) {
        let (from, anywhere) = (scene.next_variable(), scene.choosing(&Formula::always()));
        let step = self.reach(&anywhere, &Formula::same(CELL, from.clone()), path, course);
        (from, step)
    }

    /// Counts down the steps that are left.
    fn power(
        &mut self,
        scene: &Scene,
        cells: &Formula,
        times: &Term,
        path: &Term,
        course: Course,
    ) -> Formula {
        let times = self.number(scene, times);
        match (times.low, times.high) {
            (_, ..=-1) => return Formula::never(),
            (0, 0) => return cells.clone(),
            (1, 1) => return self.reach(scene, cells, path, course),
            _ => self.count_over(&times),
        }
        let ((from, step), before) = (self.step(scene, path, course), Arg::Local("m"));
        let further = Formula::all([
            &Formula::atom(Name::Own, [before.clone(), from]),
            &successor(&VALUE, &before),
            &Formula::distinct(before, Arg::word(0)),
            &step,
        ]);
        let left = self.program.any_of(
            scene,
            "steps_left",
            &[VALUE, CELL],
            [cells.and(&times.value), further],
        );
        left.with(&VALUE, &Arg::word(0))
    }
}
