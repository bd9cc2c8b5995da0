//! From terms to nodes and plans, operator by operator.

mod memory;
mod moves;
mod paths;
mod scene;
mod values;

use std::sync::Arc;

use kibitz_board::{Outcome, Player};
use rustc_hash::FxHashMap;

pub(crate) use self::memory::Remembered;
pub(crate) use self::scene::Scene;
use crate::graph::{Graph, Id, Input, Leaf, Node, Plan, Relation};
use crate::language::{Operator, Term};
use crate::layout::{EMPTY, Layout};
use crate::{Query, Rules, Setting, Stage, Way};

/// The most operators that are lowered, and the most nodes made, for one game: about two seconds'
/// work. Chess takes a twentieth.
const MAX_WORK: usize = 1_000_000;
/// How deep the lowering and the nodes may nest.
const MAX_NESTING: u32 = 1500;

/// A cause is a sentence for the person who wrote the rules.
pub(crate) type Lowered<T> = Result<T, String>;

/// One way for the game to end.
pub(crate) struct Ending {
    /// The index of its rule.
    pub rule: usize,
    pub fact: Id,
    pub outcome: Outcome,
}

pub(crate) struct Lowerer<'a> {
    pub graph: Graph,
    pub memory: Vec<Remembered>,
    setting: &'a Setting,
    /// What `any_move` and `turn` stand for.
    any_move: Term,
    turn: Term,
    /// Each with the index of its rule.
    endings: Vec<(usize, Operator, Term)>,
    links: FxHashMap<Way, Relation>,
    remembered: FxHashMap<(Term, Player, Option<Way>), Id>,
    /// By mark, player and side to move: where `any_move` can leave the mark, as the turn begins.
    reaches: FxHashMap<(Arc<str>, Player, Player), Id>,
    work: usize,
    nesting: u32,
}

impl<'a> Lowerer<'a> {
    /// For a game with no rules.
    pub fn of_setting(setting: &'a Setting) -> Lowered<Self> {
        let layout = Layout::new(setting);
        if layout.cells.is_empty() {
            return Err("the board has no cell".into());
        }
        Ok(Self {
            graph: Graph::new(layout),
            memory: Vec::new(),
            setting,
            any_move: impossible(),
            turn: impossible(),
            endings: Vec::new(),
            links: FxHashMap::default(),
            remembered: FxHashMap::default(),
            reaches: FxHashMap::default(),
            work: 0,
            nesting: 0,
        })
    }

    pub fn new(rules: &'a Rules) -> Lowered<Self> {
        use Operator as Op;
        let mut all = Vec::new();
        for (index, rule) in rules.rules.iter().enumerate() {
            rules.setting.check(rule)?;
            all.extend(crate::rules::parts(rule)?.into_iter().map(|(own, of)| (index, own, of)));
        }
        let of =
            |operator| all.iter().filter(move |rule| rule.1 == operator).map(|rule| rule.2.clone());
        let sequence = |first, rest: Vec<_>| balanced(Op::Then, &[vec![first], rest].concat());
        let require = |fact| Op::Require.of([fact]);
        let any_move = sequence(
            balanced(Op::Either, &Vec::from_iter(of(Op::May))),
            of(Op::Afterwards).collect(),
        );
        let bans = of(Op::Forbid).map(|fact| require(Op::Not.of([fact])));
        let mut turn = sequence(any_move.clone(), bans.collect());
        for (_, operator, term) in all.iter().cloned() {
            turn = match operator {
                Op::Insist => Op::OrElse.of([Op::Then.of([turn.clone(), require(term)]), turn]),
                Op::Maximize => Op::Most.of([term, turn]),
                _ => turn,
            };
        }
        if let stand_ins @ [_, ..] = &Vec::from_iter(of(Op::IfStuck))[..] {
            turn = Op::OrElse.of([turn, balanced(Op::OrElse, stand_ins)]);
        }
        all.retain(|rule| matches!(rule.1, Op::Win | Op::Lose | Op::Draw));
        Ok(Self { any_move, turn, endings: all, ..Self::of_setting(&rules.setting)? })
    }

    /// The legal turns, each of which yields the planes after it.
    pub fn turns(&mut self, to_move: Player) -> Lowered<Plan> {
        self.play(&self.turn.clone(), Scene::new(to_move), &|this, scene| {
            let graph = &mut this.graph;
            let values = scene.board.planes(graph);
            let (empty, occupied) = (graph.holds(EMPTY), scene.board.holds(graph, !EMPTY));
            let filled = Some(graph.and(empty, occupied));
            Ok(Plan::Yield(Leaf { values, step: scene.board.as_step(graph), filled }))
        })
    }

    /// The ways to make a query's move, each of which yields the planes and the query's values.
    pub fn answers(&mut self, query: &Query, to_move: Player, stage: Stage) -> Lowered<Plan> {
        let mut scene = Scene::new(to_move);
        if stage == Stage::Midway {
            let planes = self.graph.layout.planes.len();
            let mut given = (0..).map(|index| self.graph.add(Node::Input(Input::Given(index))));
            scene.board.base = Some(given.by_ref().take(planes).collect());
            scene.marks = Stage::MARKS.into_iter().map(Arc::from).zip(given).collect();
        }
        let values = query.values.iter().map(Term::expand).collect::<Lowered<Vec<_>>>()?;
        self.play(&query.after.expand()?, scene, &|this, scene| {
            let mut all = scene.board.planes(&mut this.graph);
            for value in &values {
                all.push(this.value(value, &scene)?);
            }
            Ok(Plan::of(all))
        })
    }

    /// The endings in the order in which they count, when `to_move` is known to have a turn, or none.
    pub fn endings(&mut self, to_move: Player, can_move: bool) -> Lowered<Vec<Ending>> {
        let mut all = Vec::new();
        for (rule, operator, fact) in self.endings.clone() {
            for winner in Player::BOTH {
                let you = if operator == Operator::Lose { winner.opponent() } else { winner };
                let scene = Scene { you, can_move: Some(can_move), ..Scene::new(to_move) };
                let outcome =
                    if operator == Operator::Draw { Outcome::Draw } else { Outcome::Win(winner) };
                let fact = self.value(&fact, &scene)?;
                if !all.iter().any(|other: &Ending| {
                    (other.rule, other.fact) == (rule, fact) && other.outcome == outcome
                }) {
                    all.push(Ending { rule, fact, outcome });
                }
            }
        }
        Ok(all)
    }

    /// Runs `lower`, unless the rules have grown too large.
    fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        self.work += 1;
        if self.work.max(self.graph.size()) > MAX_WORK {
            return Err(format!(
                "the rules have too many cases: the limit is {MAX_WORK} operations"
            ));
        }
        if self.nesting.max(self.graph.depth) > MAX_NESTING {
            return Err(format!(
                "a rule has too many steps: the limit is {MAX_NESTING} operations"
            ));
        }
        self.nesting += 1;
        let lowered = lower(self);
        self.nesting -= 1;
        lowered
    }
}

fn impossible() -> Term {
    use Operator as Op;
    Op::Require.of([Op::Not.of([Op::Some.of([Op::Everywhere.into()])])])
}

/// `moves` joined by `operator`, in a tree that stays shallow however many there are.
fn balanced(operator: Operator, moves: &[Term]) -> Term {
    match moves {
        [] => impossible(),
        [only] => only.clone(),
        _ => {
            let (left, right) = moves.split_at(moves.len() / 2);
            operator.of([balanced(operator, left), balanced(operator, right)])
        }
    }
}

/// The operator and the arguments of an expanded term.
fn operation(term: &Term) -> Lowered<(Operator, &[Term])> {
    match term {
        Term::Operator(operator, args) => Ok((*operator, args)),
        _ => Err(misplaced(term)),
    }
}

fn misplaced(term: &Term) -> String {
    format!("{:.80} has the wrong type", term.to_string())
}
