//! Paths. What play cannot change is worked out here, and a closure over a filter becomes one node.

use super::{Lowered, Lowerer, Scene, misplaced, operation};
use crate::Way;
use crate::bits::Cells;
use crate::graph::{Arithmetic, Fold, Id, NONE, Node, Plan, Relation};
use crate::language::{Operator as Op, Term};

/// A path that is taken more times than this is a loop, and is not written out.
const MAX_COPIES: i32 = 40;

/// Its steps, one after another.
pub(super) type Path = Vec<Step>;

#[derive(Debug, Clone)]
pub(super) enum Step {
    Fixed(Relation),
    Only(Id),
    /// One or more steps of the relation, with all but the last to one of the cells.
    Spread(Relation, Id),
    Either(Vec<Path>),
    Closure(Path),
    Power(Id, Path),
}

impl Lowerer<'_> {
    pub(super) fn path(&mut self, term: &Term, scene: &Scene) -> Lowered<Path> {
        let ways = |this: &Self, ways| this.setting.ways(ways, scene.you, scene.onward);
        self.nested(|this| {
            Ok(match operation(term)? {
                (Op::Go, [of]) => {
                    let links = ways(this, of)?.into_iter().flat_map(|way| this.link(way).0);
                    vec![Step::Fixed(links.collect())]
                }
                (Op::Only, [cells]) => vec![this.value(cells, scene).map(|id| this.only(id))?],
                (Op::Compose, [a, b]) => compose(this.path(a, scene)?, this.path(b, scene)?),
                (Op::EitherPath, [a, b]) => {
                    either(vec![this.path(a, scene)?, this.path(b, scene)?])
                }
                (Op::Back, [of]) => converse(&this.path(of, scene)?),
                (Op::Closure, [of]) => match &this.path(of, scene)?[..] {
                    [Step::Fixed(of)] => vec![Step::Fixed(of.closure(this.graph.layout.cells))],
                    path => vec![Step::Closure(path.to_vec())],
                },
                (Op::Power, [times, of]) => {
                    let (times, path) = (this.value(times, scene)?, this.path(of, scene)?);
                    match (this.graph[times], &path[..]) {
                        (Node::Number(times @ 0..=MAX_COPIES), [Step::Fixed(_)]) => {
                            let stay =
                                vec![Step::Fixed(Relation::identity(this.graph.layout.cells))];
                            (0..times).fold(stay, |so_far, _| compose(so_far, path.clone()))
                        }
                        _ => vec![Step::Power(times, path)],
                    }
                }
                (Op::If, [fact, yes, no]) => {
                    let holds = this.value(fact, scene)?;
                    let fails = this.graph.not(holds);
                    let yes = compose(vec![this.only(holds)], this.path(yes, scene)?);
                    either(vec![yes, compose(vec![this.only(fails)], this.path(no, scene)?)])
                }
                (Op::Along, [each, of]) => {
                    let paths =
                        ways(this, each)?.into_iter().map(|way| this.path(of, &scene.going(way)));
                    either(paths.collect::<Lowered<_>>()?)
                }
                (Op::Opponent, [of]) => this.path(of, &scene.for_opponent())?,
                _ => return Err(misplaced(term)),
            })
        })
    }

    fn only(&self, id: Id) -> Step {
        self.graph.cells(id).map_or(Step::Only(id), |cells| Step::Fixed(Relation::identity(cells)))
    }

    fn link(&mut self, way: Way) -> Relation {
        let (setting, size) = (self.setting, self.setting.size());
        let shift = |(from, to)| {
            (size.index(to) as i32 - size.index(from) as i32, Cells::only(size.index(to)))
        };
        self.links
            .entry(way)
            .or_insert_with(|| setting.pairs(way).into_iter().map(shift).collect())
            .clone()
    }

    pub(super) fn reach(&mut self, from: Id, path: &[Step], level: u8) -> Lowered<Id> {
        path.iter().try_fold(from, |from, step| match from {
            NONE => Ok(NONE),
            _ => self.nested(|this| this.take(from, step, level)),
        })
    }

    fn take(&mut self, from: Id, step: &Step, level: u8) -> Lowered<Id> {
        Ok(match step {
            Step::Fixed(relation) => self.graph.image(relation.clone(), from),
            Step::Only(cells) => self.graph.and(from, *cells),
            Step::Spread(relation, through) => self.graph.spread(relation.clone(), from, *through),
            Step::Either(paths) => paths.iter().try_fold(NONE, |all, path| {
                self.reach(from, path, level).map(|some| self.graph.or(all, some))
            })?,
            Step::Closure(path) => {
                let further = match &path[..] {
                    [Step::Fixed(relation), only @ Step::Only(through)] => self.reach(
                        from,
                        &[Step::Spread(relation.clone(), *through), only.clone()],
                        level,
                    )?,
                    [only @ Step::Only(through), Step::Fixed(relation)] => self.reach(
                        from,
                        &[only.clone(), Step::Spread(relation.clone(), *through)],
                        level,
                    )?,
                    _ => self.fixpoint(from, path, level)?,
                };
                self.graph.or(from, further)
            }
            Step::Power(times, path) => match self.graph[*times] {
                Node::Number(times @ 0..=MAX_COPIES) => {
                    (0..times).try_fold(from, |so_far, _| self.reach(so_far, path, level))?
                }
                _ => self.countdown(from, *times, path, level)?,
            },
        })
    }

    fn fixpoint(&mut self, from: Id, path: &[Step], level: u8) -> Lowered<Id> {
        let (inner, so_far) = (super::moves::deeper(level)?, self.graph.variable(level));
        let further = self.reach(so_far, path, inner)?;
        let again = Plan::Again(level, vec![self.graph.or(so_far, further)]);
        let body = Plan::either([Plan::of(vec![so_far]), again]).into();
        let plan = Plan::Loop { level, variables: vec![so_far], first: vec![from], body };
        Ok(self.graph.fold(plan, Fold::Union, level))
    }

    fn countdown(&mut self, from: Id, times: Id, path: &[Step], level: u8) -> Lowered<Id> {
        let (so_far, left) = (self.graph.variable(level), self.graph.variable(level));
        let further = self.reach(so_far, path, super::moves::deeper(level)?)?;
        let graph = &mut self.graph;
        let [zero, one] = [0, 1].map(|number| graph.number(number));
        let again =
            Plan::Again(level, vec![further, graph.arithmetic(Arithmetic::Minus, left, one)]);
        let (has_more, is_done, is_alive) =
            (graph.at_least(left, one), graph.at_least(left, zero), graph.any(further));
        let (again, done) = (
            graph.branch(is_alive, again, Plan::Fail),
            graph.branch(is_done, Plan::of(vec![so_far]), Plan::Fail),
        );
        let body = graph.branch(has_more, again, done).into();
        let plan =
            Plan::Loop { level, variables: vec![so_far, left], first: vec![from, times], body };
        Ok(graph.fold(plan, Fold::Union, level))
    }
}

fn compose(mut path: Path, rest: Path) -> Path {
    for step in rest {
        let merged = match (path.last(), &step) {
            (Some(Step::Fixed(a)), Step::Fixed(b)) => Some(Step::Fixed(a.then(b))),
            (Some(Step::Fixed(a)), Step::Closure(inner)) => match &inner[..] {
                [Step::Only(through), Step::Fixed(b)] if a == b => {
                    Some(Step::Spread(a.clone(), *through))
                }
                _ => None,
            },
            _ => None,
        };
        path.truncate(path.len() - usize::from(merged.is_some()));
        path.push(merged.unwrap_or(step));
    }
    path
}

fn either(paths: Vec<Path>) -> Path {
    let (mut fixed, mut others) = (Relation::default(), Vec::new());
    for path in paths {
        match &path[..] {
            [Step::Fixed(relation)] => fixed = fixed.union(relation),
            _ => others.push(path),
        }
    }
    if others.is_empty() || !fixed.0.is_empty() {
        others.push(vec![Step::Fixed(fixed)]);
    }
    if others.len() == 1 { others.concat() } else { vec![Step::Either(others)] }
}

fn converse(path: &[Step]) -> Path {
    let back = |step: &Step| match step {
        Step::Fixed(relation) => Step::Fixed(relation.converse()),
        Step::Only(cells) => Step::Only(*cells),
        Step::Spread(relation, through) => Step::Spread(relation.converse(), *through),
        Step::Either(paths) => Step::Either(paths.iter().map(|path| converse(path)).collect()),
        Step::Closure(path) => Step::Closure(converse(path)),
        Step::Power(times, path) => Step::Power(*times, converse(path)),
    };
    path.iter().rev().map(back).collect()
}
