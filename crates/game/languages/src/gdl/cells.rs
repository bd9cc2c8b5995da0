//! Cells, as formulas in [`CELL`]; and facts.

use kibitz_board::Player;
use kibitz_rules::language::{Operator as Op, Term};

use super::compiler::Compiler;
use super::logic::{Arg, CELL, Formula, Name};
use super::paths::Course;
use super::scene::{Role, Scene};
use super::setting;

impl Compiler<'_> {
    pub fn cells(&mut self, scene: &Scene, term: &Term) -> Formula {
        self.formula(term, |this, operator, args| match (operator, args) {
            (Op::Everywhere, _) => Formula::always(),
            (Op::Empty, _) => this.empty(scene),
            (Op::Pieces, [side]) => {
                let side = this.side(scene, side);
                this.cells_with(scene, "pieces", &side, None)
            }
            (Op::OfKind, [kind]) => this.of_kind(scene, kind),
            (Op::Rows | Op::Ranks | Op::Columns | Op::Squares, _) => {
                this.named_cells(scene, operator, args)
            }
            (Op::Marked, [name]) => scene.marked(&this.text(name).unwrap_or_default()),
            (Op::Reach, [cells, path]) => {
                let cells = this.cells(scene, cells);
                this.reach(scene, &cells, path, Course::Forward)
            }
            (Op::First, [cells]) => {
                let cells = this.cells(scene, cells);
                this.first(scene, &cells)
            }
            (Op::Those, [mark, cells, fact]) => this.those(scene, mark, cells, fact),
            (Op::Gather, [cells, action]) => {
                let ends = this.moves(scene, action);
                let bodies =
                    Vec::from_iter(ends.iter().map(|end| end.reached.and(&this.cells(end, cells))));
                this.program.any_of(scene, "gather", &[CELL], bodies)
            }
            (Op::AtTurnStart, [cells]) => this
                .cells(&Scene { board: scene.outlook.turn_start.clone(), ..scene.clone() }, cells),
            (Op::Previously | Op::Always, [cells]) => {
                this.recall(scene, operator, cells, None).value
            }
            _ => this.connective(scene, operator, args, &[CELL], Self::cells),
        })
    }

    pub fn fact(&mut self, scene: &Scene, term: &Term) -> Formula {
        self.formula(term, |this, operator, args| match (operator, args) {
            (Op::Some, [cells]) => match this.cells(scene, cells) {
                all if all == Formula::always() => {
                    Formula::constant(this.setting.initial.board.cells().count() > 0)
                }
                cells => this.program.any_of(scene, "some", &[], [cells]),
            },
            (Op::AtLeast | Op::Greater | Op::Equal, [one, other]) => {
                this.compare(scene, operator, one, other)
            }
            (Op::YouAre, [side]) => {
                let side = this.expanded(side);
                match Player::BOTH.map(|you| side.owner(you) == Some(you)) {
                    [true, false] => scene.outlook.you.is(Player::X),
                    [false, true] => scene.outlook.you.is(Player::O),
                    [always, _] => Formula::constant(always),
                }
            }
            (Op::YourTurn, _) => Formula::constant(scene.outlook.you == Role::Mover),
            (Op::Could, [action]) => {
                let ends = this.moves(scene, action);
                this.any_reached(scene, &ends)
            }
            _ => this.connective(scene, operator, args, &[], Self::fact),
        })
    }

    /// The operators that are alike for cells and for facts. `compile` gives a formula in `columns`.
    fn connective(
        &mut self,
        scene: &Scene,
        operator: Op,
        args: &[Term],
        columns: &[Arg],
        compile: fn(&mut Self, &Scene, &Term) -> Formula,
    ) -> Formula {
        match (operator, args) {
            (Op::Intersection | Op::And, [one, other]) => match compile(self, scene, one) {
                none if none.is_never() => none,
                one => one.and(&compile(self, scene, other)),
            },
            (Op::Union | Op::Or, _) => {
                let parts = args.iter().flat_map(|arg| arg.split(operator));
                let bodies = Vec::from_iter(parts.map(|part| compile(self, scene, part)));
                self.program.any_of(scene, "either", columns, bodies)
            }
            (Op::Complement | Op::Not, [inner]) => {
                let inner = compile(self, scene, inner);
                self.program.not(scene, &inner)
            }
            (Op::If, [fact, one, other]) => {
                let tests = self.tests(scene, fact).into_iter().zip([one, other]);
                let bodies =
                    Vec::from_iter(tests.map(|(test, own)| test.and(&compile(self, scene, own))));
                self.program.any_of(scene, "case", columns, bodies)
            }
            (Op::Along, [ways, inner]) => {
                let (heading, guard) = self.heading(scene, ways);
                let body = guard.and(&compile(self, &heading, inner));
                self.program.any_of(scene, "along", columns, [body])
            }
            (Op::Opponent, [inner]) => compile(self, &scene.opposed(), inner),
            _ => self.unknown(operator),
        }
    }

    /// That `fact` holds, and that it does not.
    pub fn tests(&mut self, scene: &Scene, fact: &Term) -> [Formula; 2] {
        let holds = self.fact(scene, fact);
        let fails = self.program.not(scene, &holds);
        [holds, fails]
    }

    /// That some choices lead from `scene` to one of `ends`.
    pub fn any_reached(&mut self, scene: &Scene, ends: &[Scene]) -> Formula {
        self.program.any_of(scene, "could", &[], ends.iter().map(|end| end.reached.clone()))
    }

    pub fn first(&mut self, scene: &Scene, cells: &Formula) -> Formula {
        if cells.value_of(&CELL).is_some() {
            return cells.clone();
        }
        let before = Arg::Local("before");
        let follows = Formula::fixed("next_cell", [before.clone(), CELL]);
        let bodies = [cells.with(&CELL, &before), Formula::atom(Name::Own, [before])];
        let later =
            self.program.any_of(scene, "later", &[CELL], bodies.map(|own| own.and(&follows)));
        cells.and(&self.program.not(scene, &later))
    }

    fn empty(&mut self, scene: &Scene) -> Formula {
        let board = self.board(scene);
        let filled = self.program.any_of(scene, "filled", &[CELL], [board]);
        self.program.not(scene, &filled)
    }

    fn of_kind(&mut self, scene: &Scene, kind: &Term) -> Formula {
        let kind = self.text(kind).map(|name| self.pieces.kind(&name));
        let label = kind.as_ref().map_or("filled".into(), |kind| format!("has_{kind}"));
        let known = self.program.relations.len();
        let cells = self.cells_with(scene, &label, &Formula::always(), kind.map(Arg::Word));
        self.program.relations[known..].iter_mut().for_each(|own| own.is_named = true);
        cells
    }

    fn named_cells(&mut self, scene: &Scene, operator: Op, args: &[Term]) -> Formula {
        let args = Vec::from_iter(args.iter().map(|arg| self.expanded(arg)));
        let rows = Player::BOTH.map(|you| {
            let squares = self.setting.named_cells(operator, &args, you);
            Vec::from_iter(self.accept(squares).into_iter().map(|at| vec![setting::square(at)]))
        });
        self.table(scene.outlook.you, operator.name(), &[CELL], rows)
    }

    fn those(&mut self, scene: &Scene, mark: &Term, cells: &Term, fact: &Term) -> Formula {
        let (cells, each) = (self.cells(scene, cells), scene.next_variable());
        let mut inner = scene.choosing(&cells.with(&CELL, &each));
        inner.set_mark(self.text(mark).unwrap_or_default(), Formula::same(CELL, each.clone()));
        cells.and(&self.fact(&inner, fact).with(&each, &CELL))
    }
}
