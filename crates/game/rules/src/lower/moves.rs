//! Moves. Each is lowered with what follows it, once for each of its branches.

use std::sync::Arc;

use super::scene::Edited;
use super::{Lowered, Lowerer, Scene, misplaced, operation};
use crate::graph::{ALL, Binder, Fold, Id, MAX_LEVELS, NONE, Plan};
use crate::language::{Operator as Op, Term};
use crate::layout::EMPTY;

/// Lowers the rest of a turn, from what a move has left.
type Rest<'r, 'a> = &'r dyn Fn(&mut Lowerer<'a>, Scene) -> Lowered<Plan>;

impl<'a> Lowerer<'a> {
    pub(super) fn play(&mut self, term: &Term, scene: Scene, rest: Rest<'_, 'a>) -> Lowered<Plan> {
        let back = |this: &mut Self, inner: Scene| rest(this, inner.back_in(&scene));
        self.nested(|this| match operation(term)? {
            (Op::Then, [a, b]) => {
                this.play(a, scene.clone(), &|this, scene| this.play(b, scene, rest))
            }
            (Op::Either, [a, b]) => Ok(Plan::either([
                this.play(a, scene.clone(), rest)?,
                this.play(b, scene.clone(), rest)?,
            ])),
            (Op::Require, [fact]) => match this.value(fact, &scene)? {
                NONE => Ok(Plan::Fail),
                fact => {
                    rest(this, scene.clone()).map(|plan| this.graph.branch(fact, plan, Plan::Fail))
                }
            },
            (Op::If, [fact, yes, no]) => {
                let fact = this.value(fact, &scene)?;
                this.one_of(fact, [yes, no], &scene, rest)
            }
            (Op::OrElse, [first, second]) => {
                let fact = this.could(first, &scene)?;
                this.one_of(fact, [first, second], &scene, rest)
            }
            (Op::Most, [number, moves]) => {
                let most = this.over_moves(number, moves, Fold::Greatest, &scene)?;
                this.play(moves, scene.clone(), &|this, scene| {
                    let (number, plan) = (this.value(number, &scene)?, rest(this, scene)?);
                    let is_most = this.graph.at_least(number, most);
                    Ok(this.graph.branch(is_most, plan, Plan::Fail))
                })
            }
            (Op::Choose, [Term::Text(name), among]) => this.choose(name, among, &scene, rest),
            (Op::Repeat, [moves]) => this.repeat(moves, scene.clone(), rest),
            (Op::Along, [ways, moves]) => {
                let ways = this.setting.ways(ways, scene.you, scene.onward)?;
                let plans = ways.into_iter().map(|way| this.play(moves, scene.going(way), &back));
                plans.collect::<Lowered<Vec<_>>>().map(Plan::either)
            }
            (Op::Opponent, [moves]) => this.play(moves, scene.for_opponent(), &back),
            (Op::AnyMove, _) if scene.is_in_any_move => Ok(Plan::Fail),
            (operator @ (Op::AnyMove | Op::Turn), _) => {
                let (is_in_any_move, turn_start) = (operator == Op::AnyMove, scene.board.clone());
                let moves = if is_in_any_move { this.any_move.clone() } else { this.turn.clone() };
                let fresh =
                    Scene { is_in_any_move, turn_start, marks: Vec::new(), ..scene.clone() };
                this.play(&moves, fresh, &back)
            }
            _ => this.edit(term, scene.clone())?.map_or(Ok(Plan::Fail), |scene| rest(this, scene)),
        })
    }

    fn one_of(
        &mut self,
        fact: Id,
        moves: [&Term; 2],
        scene: &Scene,
        rest: Rest<'_, 'a>,
    ) -> Lowered<Plan> {
        let yes = if fact == NONE { Plan::Fail } else { self.play(moves[0], scene.clone(), rest)? };
        let no = if fact == ALL { Plan::Fail } else { self.play(moves[1], scene.clone(), rest)? };
        Ok(self.graph.branch(fact, yes, no))
    }

    /// A piece's few steps become a branch for each, so that all such pieces can be tried at once.
    fn choose(
        &mut self,
        name: &Arc<str>,
        among: &Term,
        scene: &Scene,
        rest: Rest<'_, 'a>,
    ) -> Lowered<Plan> {
        let among = self.value(among, scene)?;
        let is_whole = scene.is_gathering && !self.graph.info(among).is_single;
        let Some(parts) = (!is_whole).then(|| self.graph.directions(among)).flatten() else {
            let choice = Binder { cell: self.graph.chosen(scene.level, among), level: scene.level };
            let inner = Scene { level: deeper(scene.level)?, ..scene.clone() };
            let body = rest(self, inner.with_mark(name, choice.cell))?;
            return Ok(self.graph.choose(choice, among, body));
        };
        let mut plans = Vec::new();
        for part in parts.into_iter().filter(|&part| part != NONE) {
            let (exists, cell) = (self.graph.any(part), self.graph.sure(part));
            let plan = rest(self, scene.clone().with_mark(name, cell))?;
            plans.push(self.graph.branch(exists, plan, Plan::Fail));
        }
        Ok(Plan::either(plans))
    }

    /// The board and the marks that `moves` can change become the variables of a loop.
    fn repeat(&mut self, moves: &Term, scene: Scene, rest: Rest<'_, 'a>) -> Lowered<Plan> {
        let (level, names) = (scene.level, self.marks_changed(moves, &scene));
        let values = |this: &mut Self, scene: &Scene| {
            let marks = names.iter().map(|name| scene.marked(name));
            Vec::from_iter(marks.chain(scene.board.planes(&mut this.graph)))
        };
        let first = values(self, &scene);
        let variables = Vec::from_iter(first.iter().map(|_| self.graph.variable(level)));
        let board = Edited { base: Some(variables[names.len()..].to_vec()), edits: Vec::new() };
        let mut inner = Scene { board, level: deeper(level)?, ..scene };
        for (name, &variable) in names.iter().zip(&variables) {
            inner = inner.with_mark(name, variable);
        }
        let again = |this: &mut Self, scene: Scene| Ok(Plan::Again(level, values(this, &scene)));
        let body =
            Plan::either([self.play(moves, inner.clone(), &again)?, rest(self, inner)?]).into();
        Ok(Plan::Loop { level, variables, first, body })
    }

    fn marks_changed(&self, moves: &Term, scene: &Scene) -> Vec<Arc<str>> {
        let (mut names, mut terms) = (Vec::new(), vec![moves]);
        if moves.uses(Op::AnyMove) || moves.uses(Op::Turn) {
            names.extend(scene.marks.iter().map(|(name, _)| name.clone()));
            terms.push(&self.turn);
        }
        for part in terms.into_iter().flat_map(Term::parts) {
            if let Ok((Op::Choose | Op::Mark, [Term::Text(name), _])) = operation(part) {
                names.push(name.clone());
            }
        }
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The scene after a move with no choice in it, if it can be made.
    fn edit(&mut self, term: &Term, scene: Scene) -> Lowered<Option<Scene>> {
        Ok(Some(match operation(term)? {
            (Op::Mark, [Term::Text(name), cells]) => {
                let cells = self.value(cells, &scene)?;
                scene.with_mark(name, cells)
            }
            (Op::Clear, [cells]) => {
                let cells = self.value(cells, &scene)?;
                scene.with_edit(cells, EMPTY)
            }
            (Op::Put, [side, kind, cells]) => {
                let name = if let Term::Kind(name) = kind { Some(&**name) } else { None };
                let Some(piece) = self.setting.piece(side.owner(scene.you), name) else {
                    return Ok(None);
                };
                let cells = self.value(cells, &scene)?;
                scene.with_edit(cells, self.graph.layout.contents(|own| own == piece))
            }
            (Op::Carry, [from, to]) => {
                let (from, to) = (self.value(from, &scene)?, self.value(to, &scene)?);
                self.carry(from, to, scene)
            }
            (Op::Convert, [side, cells]) => {
                let (cells, mut after) = (self.value(cells, &scene)?, scene.clone());
                for kind in &self.setting.kinds {
                    let Some(piece) = kind.piece(side.owner(scene.you)) else { continue };
                    let others = self
                        .graph
                        .layout
                        .contents(|own| own != piece && kind.pieces.contains(&own));
                    let others = scene.board.holds(&mut self.graph, others);
                    let changed = self.graph.and(cells, others);
                    after =
                        after.with_edit(changed, self.graph.layout.contents(|own| own == piece));
                }
                after
            }
            _ => return Err(misplaced(term)),
        }))
    }

    fn carry(&mut self, from: Id, to: Id, scene: Scene) -> Scene {
        let (graph, mut arrivals) = (&mut self.graph, Vec::new());
        let lifted = graph.first(from);
        for piece in (1..=graph.layout.pieces.len()).map(|bit| 1 << bit) {
            let such = scene.board.holds(graph, piece);
            let lifted_such = graph.and(lifted, such);
            let is_such = graph.any(lifted_such);
            arrivals.push((graph.and(is_such, to), piece));
        }
        let mut after = scene.with_edit(from, EMPTY);
        if arrivals.iter().all(|&(cells, _)| cells != to) {
            after = after.with_edit(to, EMPTY);
        }
        arrivals.into_iter().fold(after, |after, (cells, piece)| after.with_edit(cells, piece))
    }
}

pub(super) fn deeper(level: u8) -> Lowered<u8> {
    let cause = || format!("a turn has too many choices in a row: the limit is {MAX_LEVELS}");
    (level < MAX_LEVELS).then_some(level + 1).ok_or_else(cause)
}
