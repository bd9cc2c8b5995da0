//! What compiling any term needs: ideas written out, limits, and values that differ between the sides.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Rules, Setting, Way};

use super::logic::{Arg, Formula, Literal, Name, Rule, SIDE};
use super::numbers::Number;
use super::past::Memory;
use super::program::{self, Program};
use super::scene::{Role, Scene};
use super::setting::Pieces;

/// The most terms, literals and arguments to work through. A description of 1 MiB takes about 400,000.
const MAX_WORK: usize = 600_000;

/// Why there is no description.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Refusal {
    TooLarge,
    Other(String),
}

/// Where the description stops short of the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bound {
    Rounds,
    Counters,
    Boards,
}

/// A rule for one of GDL's own relations, or for `verdict`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Sentence {
    pub name: &'static str,
    pub rule: Rule,
}

pub(super) struct Compiler<'a> {
    pub setting: &'a Setting,
    pub pieces: Pieces,
    /// Each is one of `may` to `draw`, with its argument as it is written.
    pub rules: Vec<(Operator, Term)>,
    /// How often a `repeat` is written out.
    pub rounds: usize,
    pub program: Program,
    pub sentences: Vec<Sentence>,
    /// What is remembered, for each role.
    pub memories: HashMap<Memory, [Number; 2]>,
    /// The directions and the numbers that need facts.
    pub ways: BTreeSet<Way>,
    pub numbers: RangeInclusive<i64>,
    pub bounds: BTreeSet<Bound>,
    /// Once there is one, terms compile to nothing in particular.
    pub refusal: Option<Refusal>,
}

impl<'a> Compiler<'a> {
    pub fn new(rules: &'a Rules, rounds: usize) -> Self {
        let mut all = Vec::new();
        let mut waiting = Vec::from_iter(rules.rules.iter().rev().cloned());
        while let Some(rule) = waiting.pop() {
            match unfolded(&rule).0 {
                Term::Operator(Operator::Rules, parts) => {
                    waiting.extend(parts.iter().rev().cloned())
                }
                Term::Operator(operator, args) => {
                    all.extend(args.first().map(|arg| (operator, arg.clone())))
                }
                _ => {}
            }
        }
        Self {
            setting: &rules.setting,
            pieces: Pieces::new(&rules.setting),
            rules: all,
            rounds,
            program: Program::default(),
            sentences: Vec::new(),
            memories: HashMap::new(),
            ways: BTreeSet::new(),
            numbers: 0..=0,
            bounds: BTreeSet::new(),
            refusal: None,
        }
    }

    /// The arguments of the rules that have any of `operators`, in their order.
    pub fn rules_of(&self, operators: &[Operator]) -> Vec<(Operator, Term)> {
        self.rules.iter().filter(|(own, _)| operators.contains(own)).cloned().collect()
    }

    /// What `compile` makes of the operator that `term` stands for. Relations that this adds are named
    /// after the idea.
    pub fn opening<T: Default>(
        &mut self,
        term: &Term,
        compile: impl FnOnce(&mut Self, &Term) -> T,
    ) -> T {
        self.program.work += 1;
        if self.program.work > MAX_WORK {
            self.refusal.get_or_insert(Refusal::TooLarge);
        }
        if self.refusal.is_some() {
            return T::default();
        }
        let (known, (body, idea)) = (self.program.relations.len(), unfolded(term));
        let result = compile(self, &body);
        for relation in self.program.relations[known..].iter_mut().filter(|own| !own.is_named) {
            let Some(idea) = &idea else { break };
            (relation.label, relation.is_named) = (format!("{idea}_{}", relation.label), true);
        }
        result
    }

    /// As [`Compiler::opening`]. A relation that is the whole of an idea gets just its name.
    pub fn formula(
        &mut self,
        term: &Term,
        compile: impl FnOnce(&mut Self, Operator, &[Term]) -> Formula,
    ) -> Formula {
        let known = self.program.relations.len();
        let formula = self.opening(term, |this, body| match body {
            Term::Operator(operator, args) => compile(this, *operator, args),
            other => this.unknown(other),
        });
        if let (
            Term::Idea(idea, _),
            [Literal { is_negated: false, name: Name::Defined(index), .. }],
        ) = (term, formula.literals())
            && *index >= known
        {
            self.program.relations[*index].label = idea.name.clone();
        }
        formula
    }

    pub fn refuse<T: Default>(&mut self, cause: String) -> T {
        self.refusal.get_or_insert(Refusal::Other(cause));
        T::default()
    }

    /// For a term of the wrong type, which no rules file can have.
    pub fn unknown<T: Default>(&mut self, what: impl std::fmt::Debug) -> T {
        self.refuse(format!("{:.80} is out of its place", format!("{what:?}")))
    }

    /// The value of `result`, if it is no refusal.
    pub fn accept<T: Default>(&mut self, result: Result<T, String>) -> T {
        result.unwrap_or_else(|cause| self.refuse(cause))
    }

    /// In operators alone.
    pub fn expanded(&mut self, term: &Term) -> Term {
        let result = term.expand().map(Some);
        self.accept(result).unwrap_or(Term::Number(0))
    }

    /// A mark's name, or a kind's. `any_kind` has none.
    pub fn text(&mut self, term: &Term) -> Option<Arc<str>> {
        match self.expanded(term) {
            Term::Text(text) | Term::Kind(text) => Some(text),
            _ => None,
        }
    }

    /// A formula in [`SIDE`].
    pub fn side(&mut self, scene: &Scene, term: &Term) -> Formula {
        match self.expanded(term) {
            Term::Operator(Operator::You, _) => scene.outlook.you.side(),
            Term::Operator(Operator::Other, _) => scene.outlook.you.other().side(),
            other => Formula::same(SIDE, Arg::word(other)),
        }
    }

    /// A formula in `columns`, from its `rows` when you are x and when you are o.
    pub fn table(
        &mut self,
        you: Role,
        label: &str,
        columns: &[Arg],
        rows: [Vec<Vec<Arg>>; 2],
    ) -> Formula {
        let mut rules = Vec::new();
        if rows[0] == rows[1] {
            if let ([column], [row]) = (columns, &rows[0][..]) {
                return Formula::same(column.clone(), row[0].clone());
            }
            rules.extend(rows[0].iter().map(|row| Rule::new(&row[..], Formula::always())));
        } else {
            for (player, rows) in Player::BOTH.into_iter().zip(rows) {
                rules.extend(rows.into_iter().map(|row| Rule::new(row, you.is(player))));
            }
        }
        self.program.define(&Scene::root(you), label, columns, rules)
    }

    /// Adds a rule for the relation `name`.
    pub fn assert(&mut self, name: &'static str, head: impl Into<Vec<Arg>>, body: Formula) {
        let rule = Rule::new(head, body).substituted(|_| false);
        let sentence =
            Sentence { name, rule: program::completed(&Scene::root(Role::Mover), &[], &rule) };
        if !rule.body.is_never() && !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
    }
}

/// `term` with ideas written out until it begins with none, and the name of the first.
fn unfolded(term: &Term) -> (Term, Option<String>) {
    let (mut term, mut first) = (term.clone(), None);
    while let Term::Idea(idea, args) = &term {
        first.get_or_insert_with(|| idea.name.clone());
        let names = idea.parameters.iter().map(|(name, _)| name);
        term = substituted(&idea.body, &Vec::from_iter(names.zip(args.iter())));
    }
    (term, first)
}

fn substituted(body: &Term, arguments: &[(&Arc<str>, &Term)]) -> Term {
    if let Term::Parameter(name, _) = body
        && let Some((_, argument)) = arguments.iter().find(|(own, _)| *own == name)
    {
        return (*argument).clone();
    }
    let Ok(term) = body.map(|arg| Ok::<_, std::convert::Infallible>(substituted(arg, arguments)));
    term
}
