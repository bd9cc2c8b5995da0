//! The choices of a move, as a tree whose leaves yield values.

use super::{ALL, Graph, Id, NONE, Node};

/// The variable of a choice, and how many choices and repetitions lie around it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Binder {
    pub cell: Id,
    pub level: u8,
}

#[derive(Debug, Clone)]
pub(crate) enum Plan {
    Fail,
    Yield(Leaf),
    /// Counts so many moves, and makes none.
    Tally(Id),
    If(Id, Box<Plan>, Box<Plan>),
    Either(Vec<Plan>),
    Choose {
        choice: Binder,
        among: Id,
        body: Box<Plan>,
    },
    /// Runs `body` once for `first`, and once for each other list of values that it goes on with.
    Loop {
        level: u8,
        variables: Vec<Id>,
        first: Vec<Id>,
        body: Box<Plan>,
    },
    /// The loop of this level goes on with these values.
    Again(u8, Vec<Id>),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub values: Vec<Id>,
    /// If all that a turn does is to take a piece from the first cell to the second, which held another.
    pub step: Option<(Id, Id)>,
    /// The cells that a turn fills, which were empty.
    pub filled: Option<Id>,
}

/// How the values that a plan yields become one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fold {
    /// Whether any of the facts holds.
    Exists,
    Union,
    Greatest,
}

/// A value that takes a plan to find.
#[derive(Debug, Clone)]
pub(crate) struct Search {
    pub plan: Plan,
    pub fold: Fold,
    /// The level of its outermost choices.
    pub level: u8,
    pub(super) levels: u128,
}

impl Plan {
    pub fn of(values: Vec<Id>) -> Self {
        Self::Yield(Leaf { values, ..Leaf::default() })
    }

    pub fn either(plans: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Vec::new();
        for plan in plans {
            match plan {
                Self::Fail => {}
                Self::Either(plans) => all.extend(plans),
                plan if all.last().is_some_and(|last| plan.is_same_leaf(last)) => {}
                plan => all.push(plan),
            }
        }
        if all.len() > 1 { Self::Either(all) } else { all.pop().unwrap_or(Self::Fail) }
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let (boxed, listed) = match self {
            Self::If(_, yes, no) => ([Some(yes), Some(no)], &[][..]),
            Self::Choose { body, .. } | Self::Loop { body, .. } => ([Some(body), None], &[][..]),
            Self::Either(plans) => ([None, None], &plans[..]),
            _ => ([None, None], &[][..]),
        };
        boxed.into_iter().flatten().map(|plan| &**plan).chain(listed)
    }

    /// The same plan, with `change` of each child.
    pub fn map(self, mut change: impl FnMut(Self) -> Self) -> Self {
        match self {
            Self::If(fact, yes, no) => Self::If(fact, change(*yes).into(), change(*no).into()),
            Self::Either(plans) => Self::either(plans.into_iter().map(change)),
            Self::Choose { choice, among, body } => {
                Self::Choose { choice, among, body: change(*body).into() }
            }
            Self::Loop { level, variables, first, body } => {
                Self::Loop { level, variables, first, body: change(*body).into() }
            }
            leaf => leaf,
        }
    }

    /// The same choices, each of which yields a fact that holds.
    pub fn succeeding(self) -> Self {
        match self {
            Self::Yield(_) => Self::of(vec![ALL]),
            plan => plan.map(Self::succeeding),
        }
    }

    /// The nodes that it needs itself, without its children's.
    pub fn operands(&self) -> &[Id] {
        match self {
            Self::Yield(Leaf { values, .. }) | Self::Again(_, values) => values,
            Self::Loop { first, .. } => first,
            Self::If(id, ..) | Self::Choose { among: id, .. } | Self::Tally(id) => {
                std::slice::from_ref(id)
            }
            Self::Fail | Self::Either(_) => &[],
        }
    }

    /// Itself and all plans within it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|plan| waiting.extend(plan.children())))
    }

    fn is_same_leaf(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Yield(one), Self::Yield(other)) => one == other,
            _ => matches!((self, other), (Self::Fail, Self::Fail)),
        }
    }

    /// Its value, if it yields one value at once or never yields.
    fn value(&self) -> Option<Id> {
        match self {
            Self::Fail => Some(NONE),
            Self::Yield(leaf) => leaf.values.first().copied(),
            _ => None,
        }
    }
}

impl Graph {
    /// `yes` if `fact` holds, and else `no`. The parts of a conjunction are tested one after another.
    pub fn branch(&mut self, fact: Id, yes: Plan, no: Plan) -> Plan {
        match (self[fact], yes, no) {
            (_, yes, _) if fact == ALL => yes,
            (_, _, no) if fact == NONE => no,
            (_, yes, no) if yes.is_same_leaf(&no) => yes,
            (Node::And(a, b), yes, Plan::Fail) => {
                let cost = |id| (self.info(id).has_search, self.info(id).has_spread);
                let (cheap, costly) = if cost(a) <= cost(b) { (a, b) } else { (b, a) };
                let rest = self.branch(costly, yes, Plan::Fail);
                self.branch(cheap, rest, Plan::Fail)
            }
            (_, yes, no) => Plan::If(fact, yes.into(), no.into()),
        }
    }

    /// A choice. Where it can, it tests all of the cells at once, before any is chosen.
    pub fn choose(&mut self, choice: Binder, among: Id, body: Plan) -> Plan {
        match body {
            Plan::Fail => Plan::Fail,
            _ if among == NONE => Plan::Fail,
            Plan::Either(plans) if plans.iter().all(|plan| self.narrows(plan, choice)) => {
                Plan::either(plans.into_iter().map(|plan| self.choose(choice, among, plan)))
            }
            Plan::If(fact, yes, no) => {
                let Some(cells) = self.choices_where(fact, choice) else {
                    return Plan::Choose { choice, among, body: Plan::If(fact, yes, no).into() };
                };
                let (passing, failing) = (self.and(among, cells), self.and_not(among, cells));
                Plan::either([
                    self.choose(choice, passing, *yes),
                    self.choose(choice, failing, *no),
                ])
            }
            body => Plan::Choose { choice, among, body: body.into() },
        }
    }

    /// Whether `plan` begins with a test that can be made on all of a choice's cells at once.
    fn narrows(&mut self, plan: &Plan, choice: Binder) -> bool {
        matches!(*plan, Plan::If(fact, ..) if self.choices_where(fact, choice).is_some())
    }

    /// The one value of a plan whose outermost choices are at `level`.
    pub fn fold(&mut self, plan: Plan, fold: Fold, level: u8) -> Id {
        let plan = if fold == Fold::Greatest { plan } else { self.collapsed(plan) };
        if let Some(value) = plan.value() {
            return value;
        }
        let operands = plan.parts().flat_map(Plan::operands);
        let levels = operands.fold(0, |all, &id| all | self.info(id).levels) & ((1 << level) - 1);
        self.searches.push(Search { plan, fold, level, levels });
        self.add(Node::Search(self.searches.len() as u32 - 1))
    }

    /// A plan with the same union of values, in which each part that can be is one expression.
    fn collapsed(&mut self, plan: Plan) -> Plan {
        let plan = plan.map(|child| self.collapsed(child));
        let is_cheap = |&id: &Id| !self.info(id).has_search;
        let values = plan.children().map(|child| child.value().filter(is_cheap));
        let value = match (&plan, values.collect::<Option<Vec<_>>>().as_deref()) {
            (Plan::If(fact, ..), Some(&[yes, no])) if yes == no || is_cheap(fact) => {
                Some(self.either(*fact, yes, no))
            }
            (Plan::Either(_), Some(values)) => {
                Some(values.iter().fold(NONE, |a, &b| self.or(a, b)))
            }
            (&Plan::Choose { choice, among, .. }, Some(&[value])) => {
                self.union_over(value, choice, among)
            }
            _ => plan.value(),
        };
        match value {
            Some(NONE) => Plan::Fail,
            Some(value) => Plan::of(vec![value]),
            None => plan,
        }
    }
}
