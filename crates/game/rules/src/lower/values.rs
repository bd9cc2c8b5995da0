//! Cells, numbers and facts.

use std::sync::Arc;

use kibitz_board::Player;

use super::{Lowered, Lowerer, Scene, misplaced, operation};
use crate::graph::{ALL, Arithmetic, Fold, Id, NONE, Node, Plan};
use crate::language::{Operator as Op, Term, Type};
use crate::layout::{Contents, EMPTY};

impl Lowerer<'_> {
    pub fn value(&mut self, term: &Term, scene: &Scene) -> Lowered<Id> {
        if let Term::Number(number) = term {
            return Ok(self.graph.number(*number));
        }
        let (operator, args) = operation(term)?;
        self.nested(|this| match (operator, args) {
            (Op::Opponent, [of]) => this.value(of, &scene.for_opponent()),
            (Op::Along, [ways, of]) => this.along(ways, of, scene),
            (Op::If, [fact, yes, no]) => this.conditional(fact, yes, no, scene),
            (Op::Previously | Op::Always | Op::Total | Op::Streak, _) => this.remember(term, scene),
            _ => match operator.result() {
                Some(Type::Number) => this.number(term, scene),
                Some(Type::Fact) => this.fact(term, scene),
                _ => this.cells(term, scene),
            },
        })
    }

    fn cells(&mut self, term: &Term, scene: &Scene) -> Lowered<Id> {
        Ok(match operation(term)? {
            (Op::Everywhere, _) => ALL,
            (Op::Empty, _) => scene.board.holds(&mut self.graph, EMPTY),
            (Op::Pieces, [side]) => {
                let owned = self.graph.layout.owned_by(side.owner(scene.you));
                scene.board.holds(&mut self.graph, owned)
            }
            (Op::OfKind, [kind]) => {
                let contents = self.of_kind(kind);
                scene.board.holds(&mut self.graph, contents)
            }
            (operator @ (Op::Rows | Op::Columns | Op::Ranks | Op::Squares), args) => {
                let squares = self.setting.named_cells(operator, args, scene.you)?;
                self.graph.constant(self.graph.layout.set_of(squares))
            }
            (Op::Marked, [Term::Text(name)]) => scene.marked(name),
            (Op::Intersection, [a, b]) => self.both(a, b, scene)?,
            (Op::Union, [a, b]) => self.any_of(a, b, scene)?,
            (Op::Complement, [a]) => self.value(a, scene).map(|a| self.graph.not(a))?,
            (Op::First, [a]) => self.value(a, scene).map(|a| self.graph.first(a))?,
            (Op::Reach, [from, path]) => {
                let (from, path) = (self.value(from, scene)?, self.path(path, scene)?);
                self.reach(from, &path, scene.level)?
            }
            (Op::Those, [name @ Term::Text(_), among, fact]) => {
                let choice = Op::Choose.of([name.clone(), among.clone()]);
                let test = Op::Then.of([choice, Op::Require.of([fact.clone()])]);
                self.over_moves(&Op::Marked.of([name.clone()]), &test, Fold::Union, scene)?
            }
            (Op::Gather, [cells, moves]) => match (operation(cells)?, operation(moves)?) {
                ((Op::Marked, [Term::Text(name)]), (Op::AnyMove, _)) if !scene.is_in_any_move => {
                    self.reach_of_moves(name, cells, moves, scene)?
                }
                _ => self.over_moves(cells, moves, Fold::Union, scene)?,
            },
            (Op::AtTurnStart, [of]) => {
                self.value(of, &Scene { board: scene.turn_start.clone(), ..scene.clone() })?
            }
            _ => return Err(misplaced(term)),
        })
    }

    fn number(&mut self, term: &Term, scene: &Scene) -> Lowered<Id> {
        let (arithmetic, a, b) = match operation(term)? {
            (Op::Count, [of]) => return self.value(of, scene).map(|of| self.graph.count(of)),
            (Op::Occurrences, [side]) => return Ok(self.occurrences(side.owner(scene.you), scene)),
            (Op::Plus, [a, b]) => (Arithmetic::Plus, a, b),
            (Op::Minus, [a, b]) => (Arithmetic::Minus, a, b),
            (Op::Times, [a, b]) => (Arithmetic::Times, a, b),
            (Op::Quotient, [a, b]) => (Arithmetic::Quotient, a, b),
            _ => return Ok(self.graph.number(self.setting.fixed_number(term, scene.you)?)),
        };
        let (a, b) = (self.value(a, scene)?, self.value(b, scene)?);
        Ok(self.graph.arithmetic(arithmetic, a, b))
    }

    fn fact(&mut self, term: &Term, scene: &Scene) -> Lowered<Id> {
        let truth = |holds| if holds { ALL } else { NONE };
        Ok(match operation(term)? {
            (Op::Some, [of]) => self.value(of, scene).map(|of| self.graph.any(of))?,
            (Op::And, [a, b]) => self.both(a, b, scene)?,
            (Op::Or, [a, b]) => self.any_of(a, b, scene)?,
            (Op::Not, [a]) => self.value(a, scene).map(|a| self.graph.not(a))?,
            (Op::YouAre, [side]) => truth(side.owner(scene.you) == Some(scene.you)),
            (Op::YourTurn, _) => truth(scene.you == scene.to_move),
            (Op::Could, [moves]) => {
                let is_known = scene.you == scene.to_move && scene.board.is_untouched();
                match scene.can_move.filter(|_| is_known && *moves == Op::Turn.into()) {
                    Some(can_move) => truth(can_move),
                    None => self.could(moves, scene)?,
                }
            }
            (operator, [a, b]) => {
                let (a, b) = (self.value(a, scene)?, self.value(b, scene)?);
                match operator {
                    Op::AtLeast => self.graph.at_least(a, b),
                    Op::Equal => self.graph.equal(a, b),
                    _ => {
                        let is_no_more = self.graph.at_least(b, a);
                        self.graph.not(is_no_more)
                    }
                }
            }
            _ => return Err(misplaced(term)),
        })
    }

    fn both(&mut self, a: &Term, b: &Term, scene: &Scene) -> Lowered<Id> {
        let a = self.value(a, scene)?;
        if a == NONE { Ok(NONE) } else { self.value(b, scene).map(|b| self.graph.and(a, b)) }
    }

    fn any_of(&mut self, a: &Term, b: &Term, scene: &Scene) -> Lowered<Id> {
        let a = self.value(a, scene)?;
        if a == ALL { Ok(ALL) } else { self.value(b, scene).map(|b| self.graph.or(a, b)) }
    }

    fn conditional(&mut self, fact: &Term, yes: &Term, no: &Term, scene: &Scene) -> Lowered<Id> {
        let (fact, is_number) = (self.value(fact, scene)?, no.type_of() == Type::Number);
        let (yes, no) = (self.value(yes, scene)?, self.value(no, scene)?);
        Ok(if is_number {
            self.graph.select(fact, yes, no)
        } else {
            self.graph.either(fact, yes, no)
        })
    }

    fn along(&mut self, ways: &Term, of: &Term, scene: &Scene) -> Lowered<Id> {
        let is_number = of.type_of() == Type::Number;
        let mut all = if is_number { self.graph.number(0) } else { NONE };
        for way in self.setting.ways(ways, scene.you, scene.onward)? {
            let one = self.value(of, &scene.going(way))?;
            all = match is_number {
                true => self.graph.arithmetic(Arithmetic::Plus, all, one),
                false => self.graph.or(all, one),
            };
        }
        Ok(all)
    }

    pub fn could(&mut self, moves: &Term, scene: &Scene) -> Lowered<Id> {
        self.over_moves(&Op::Everywhere.into(), moves, Fold::Exists, scene)
    }

    /// The fold of `value` after each way to make a move.
    pub(super) fn over_moves(
        &mut self,
        value: &Term,
        moves: &Term,
        fold: Fold,
        scene: &Scene,
    ) -> Lowered<Id> {
        let after = |this: &mut Self, scene| Ok(Plan::of(vec![this.value(value, &scene)?]));
        let plan =
            self.play(moves, Scene { is_gathering: fold == Fold::Union, ..scene.clone() }, &after)?;
        Ok(self.graph.fold(plan, fold, scene.level))
    }

    /// Where `any_move` can leave a mark. Each of chess's moves asks that of the board after it, so it
    /// is worked out once, for any board.
    fn reach_of_moves(
        &mut self,
        name: &Arc<str>,
        cells: &Term,
        moves: &Term,
        scene: &Scene,
    ) -> Lowered<Id> {
        let key = (name.clone(), scene.you, scene.to_move);
        if !self.reaches.contains_key(&key) {
            let start = Scene { you: scene.you, ..Scene::new(scene.to_move) };
            let reach = self.over_moves(cells, moves, Fold::Union, &start)?;
            self.reaches.insert(key.clone(), reach);
        }
        let reach = self.reaches[&key];
        if self.graph.info(reach).has_search {
            return self.over_moves(cells, moves, Fold::Union, scene);
        }
        Ok(self.graph.substituted(reach, &mut |graph, id| match graph[id] {
            Node::Holds(contents) => Some(scene.board.holds(graph, contents)),
            _ => None,
        }))
    }

    fn occurrences(&mut self, side: Option<Player>, scene: &Scene) -> Id {
        let Some(side) = side else { return self.graph.number(0) };
        let (seed, planes) =
            (self.graph.number(side.index() as i32), scene.board.planes(&mut self.graph));
        let hash =
            planes.into_iter().fold(seed, |hash, plane| self.graph.add(Node::Digest(hash, plane)));
        self.graph.add(Node::Occurrences(hash))
    }

    fn of_kind(&self, kind: &Term) -> Contents {
        let kind = if let Term::Kind(name) = kind { self.setting.kind(name) } else { None };
        self.graph.layout.contents(|piece| kind.is_none_or(|kind| kind.pieces.contains(&piece)))
    }
}
