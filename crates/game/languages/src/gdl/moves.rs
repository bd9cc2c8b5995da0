//! Moves, as the scenes that they lead to.

use kibitz_board::Player;
use kibitz_rules::language::{Operator as Op, Term};

use super::boards::Edit;
use super::compiler::Compiler;
use super::logic::{Arg, CELL, Formula, Name, PIECE};
use super::scene::{Nesting, Scene};

/// A condition of more literals gets a relation of its own before it is copied into further rules.
const MAX_COPIED: usize = 2;

impl Compiler<'_> {
    /// One scene for each branch of `term`.
    pub fn moves(&mut self, scene: &Scene, term: &Term) -> Vec<Scene> {
        if scene.reached.is_never() {
            return Vec::new();
        }
        self.program.work += scene.choices.len() + scene.marks.len();
        let mut ends = self.opening(term, |this, term| match term {
            Term::Operator(operator, args) => this.branches(scene, *operator, args),
            other => this.unknown(other),
        });
        ends.retain(|end| !end.reached.is_never());
        ends.iter_mut().for_each(|end| end.outlook = scene.outlook.clone());
        ends
    }

    fn branches(&mut self, scene: &Scene, operator: Op, args: &[Term]) -> Vec<Scene> {
        match (operator, args) {
            (Op::Choose, [mark, cells]) => vec![self.choose(scene, mark, cells)],
            (Op::Mark, [mark, cells]) => {
                let mut end = scene.clone();
                end.set_mark(self.text(mark).unwrap_or_default(), self.cells(scene, cells));
                vec![end]
            }
            (Op::Require, [fact]) => vec![scene.provided(&self.fact(scene, fact))],
            (Op::Then, _) => {
                let steps = Vec::from_iter(args.iter().flat_map(|arg| arg.split(Op::Then)));
                let base = Scene { deed: None, ..scene.clone() };
                let mut ends = vec![base.clone()];
                for step in steps {
                    ends = self.then(&base, ends, step);
                }
                ends.iter_mut().for_each(|end| end.deed = scene.deed.clone().or(end.deed.take()));
                ends
            }
            (Op::Either, _) => args.iter().flat_map(|arg| self.moves(scene, arg)).collect(),
            (Op::OrElse, [first, second]) => {
                let ends = self.moves(scene, first);
                self.or_else(scene, ends, second)
            }
            (Op::Repeat, [action]) => vec![self.repeat(scene, action)],
            (Op::Most, [number, action]) => {
                let ends = self.moves(scene, action);
                Vec::from_iter(self.join(scene, ends).map(|end| self.greatest(scene, &end, number)))
            }
            (Op::AnyMove, _) if scene.outlook.nesting == Nesting::WithinAnyMove => Vec::new(),
            (Op::AnyMove, _) => {
                let mut start = scene.restarted();
                start.outlook.nesting = Nesting::WithinAnyMove;
                self.unchecked_turn(&start)
            }
            (Op::Turn, _) => self.turn(&scene.restarted()),
            (Op::If, [fact, one, other]) => {
                let tests = self.tests(scene, fact).into_iter().zip([one, other]);
                tests.flat_map(|(test, own)| self.moves(&scene.provided(&test), own)).collect()
            }
            (Op::Along, [ways, action]) => {
                let (mut heading, _) = self.heading(scene, ways);
                if let Some(onward) = &heading.outlook.onward {
                    let ways = self.listed(&onward.variable, &onward.ways);
                    heading.possible = scene.possible.as_ref().map(|own| own.and(&ways));
                }
                self.moves(&heading, action)
            }
            (Op::Opponent, [action]) => self.moves(&scene.opposed(), action),
            _ => Vec::from_iter(self.edit(scene, operator, args)),
        }
    }

    /// Goes on with `step` from each of `ends`, which `scene` leads to.
    pub fn then(&mut self, scene: &Scene, ends: Vec<Scene>, step: &Term) -> Vec<Scene> {
        self.join(scene, ends).map_or_else(Vec::new, |joined| self.moves(&joined, step))
    }

    /// `ends`, and those of `action` if `scene` leads to none of them.
    pub fn or_else(&mut self, scene: &Scene, mut ends: Vec<Scene>, action: &Term) -> Vec<Scene> {
        let any = self.any_reached(scene, &ends);
        let stuck = scene.provided(&self.program.not(scene, &any));
        ends.extend(self.moves(&stuck, action));
        ends
    }

    fn choose(&mut self, scene: &Scene, mark: &Term, cells: &Term) -> Scene {
        let (mark, cells) = (self.text(mark).unwrap_or_default(), self.cells(scene, cells));
        if let Some(only) = cells.value_of(&CELL) {
            let mut end = scene.provided(&cells.with(&CELL, only));
            end.set_mark(mark, Formula::same(CELL, only.clone()));
            return end;
        }
        let variable = scene.next_variable();
        let cells = cells.with(&CELL, &variable);
        let mut end = scene.choosing(&cells);
        if end.reached.literals().len() > MAX_COPIED {
            end.reached = self.program.shortened(&Scene::unchosen(), "choice", &end.reached);
        }
        if let Some(choice) = end.choices.last_mut() {
            choice.guard = end.reached.clone();
        }
        let links = cells.literals().iter().filter(|own| own.name == Name::Fixed("link"));
        let links =
            Formula::from_iter(links.cloned()).and(&Formula::fixed("on_board", [variable.clone()]));
        end.possible = scene.possible.as_ref().map(|own| own.and(&links));
        end.set_mark(mark, Formula::same(CELL, variable));
        end
    }

    fn edit(&mut self, scene: &Scene, operator: Op, args: &[Term]) -> Option<Scene> {
        let (mut end, cells) = (scene.clone(), self.cells(scene, args.last()?));
        let (deed, edit) = match (operator, args) {
            (Op::Put, [side, kind, _]) => {
                let (side, kind) = (self.expanded(side), self.text(kind));
                let pieces =
                    Player::BOTH.map(|you| self.setting.piece(side.owner(you), kind.as_deref()));
                for (you, _) in
                    Player::BOTH.into_iter().zip(pieces).filter(|(_, own)| own.is_none())
                {
                    end = end.provided(&self.program.not(scene, &scene.outlook.you.is(you)));
                }
                let rows = pieces.map(|own| {
                    Vec::from_iter(own.map(|own| vec![Arg::word(self.pieces.symbol(own))]))
                });
                let piece = self.table(scene.outlook.you, "new_piece", &[PIECE], rows);
                let kind = kind.filter(|_| self.setting.kinds.len() > 1);
                let deed =
                    kind.map_or("put".into(), |kind| format!("put_{}", self.pieces.kind(&kind)));
                (deed, Edit::Put { piece, cells })
            }
            (Op::Clear, _) => ("take".into(), Edit::Clear { cells }),
            (Op::Carry, [from, _]) => {
                ("move".into(), Edit::Carry { from: self.cells(scene, from), to: cells })
            }
            (Op::Convert, [side, _]) => {
                ("convert".into(), Edit::Convert { side: self.side(scene, side), cells })
            }
            _ => return self.unknown(operator),
        };
        end.board.edit(edit);
        end.deed.get_or_insert(deed);
        Some(end)
    }
}
