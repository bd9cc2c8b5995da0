//! Literals, and their conjunctions.

use std::collections::BTreeSet;

/// The cell that a formula for some cells speaks of.
pub(super) const CELL: Arg = Arg::Local("s");
/// The piece that a formula for a board has on [`CELL`].
pub(super) const PIECE: Arg = Arg::Local("piece");
/// The value that a formula for a number gives.
pub(super) const VALUE: Arg = Arg::Local("n");
/// The direction that a formula for some ways speaks of.
pub(super) const WAY: Arg = Arg::Local("way");
/// The role that a formula for a side speaks of.
pub(super) const SIDE: Arg = Arg::Local("side");

/// An argument of a literal.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Arg {
    /// The variable for the choice with this index in a scene.
    Choice(usize),
    Local(&'static str),
    Word(String),
    /// A function that every description has, such as `square`.
    Call(&'static str, Vec<Arg>),
    /// A function that names a move or a memory.
    Tagged(Tag, Vec<Arg>),
}

/// Tags that differ in any way get different symbols when they are written.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tag {
    pub word: String,
    pub arity: usize,
    pub ordinal: usize,
}

impl Arg {
    pub fn word(text: impl ToString) -> Self {
        Self::Word(text.to_string())
    }

    pub fn variables(&self) -> Vec<&Self> {
        match self {
            Self::Choice(_) | Self::Local(_) => vec![self],
            Self::Word(_) => Vec::new(),
            Self::Call(_, args) | Self::Tagged(_, args) => {
                args.iter().flat_map(Self::variables).collect()
            }
        }
    }

    /// With `change` of each variable.
    pub fn map(&self, change: &mut impl FnMut(&Self) -> Self) -> Self {
        let mut all = |args: &[Self]| args.iter().map(|arg| arg.map(change)).collect();
        match self {
            Self::Word(_) => self.clone(),
            Self::Call(name, args) => Self::Call(name, all(args)),
            Self::Tagged(tag, args) => Self::Tagged(tag.clone(), all(args)),
            Self::Choice(_) | Self::Local(_) => change(self),
        }
    }
}

/// Which relation a literal is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Name {
    /// One of GDL's, or of the background.
    Fixed(&'static str),
    /// By its index in the program.
    Defined(usize),
    /// The one that is being defined.
    Own,
    /// Equality. Most of it is substituted away, and its negation is `distinct`.
    Same,
    /// It never holds, so no rule with it is written.
    Never,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal {
    pub is_negated: bool,
    pub name: Name,
    pub args: Vec<Arg>,
}

impl Literal {
    pub fn variables(&self) -> impl Iterator<Item = &Arg> {
        self.args.iter().flat_map(Arg::variables)
    }

    pub fn negated(&self) -> Self {
        Self { is_negated: !self.is_negated, ..self.clone() }
    }

    /// Whether it holds, if that is plain to see.
    fn truth(&self) -> Option<bool> {
        let atom = match (self.name, &self.args[..]) {
            (Name::Never, _) => false,
            (Name::Same, [one, other]) if one == other => true,
            (Name::Same, [Arg::Word(_), Arg::Word(_)]) => false,
            _ => return None,
        };
        Some(atom != self.is_negated)
    }
}

/// Literals that all hold. With none, it is true, or every cell.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Formula(Vec<Literal>);

impl Formula {
    pub fn always() -> Self {
        Self::default()
    }

    pub fn never() -> Self {
        Self(vec![Literal { is_negated: false, name: Name::Never, args: Vec::new() }])
    }

    pub fn constant(holds: bool) -> Self {
        if holds { Self::always() } else { Self::never() }
    }

    pub fn atom(name: Name, args: impl Into<Vec<Arg>>) -> Self {
        Self::from_iter([Literal { is_negated: false, name, args: args.into() }])
    }

    pub fn fixed(name: &'static str, args: impl Into<Vec<Arg>>) -> Self {
        Self::atom(Name::Fixed(name), args)
    }

    /// That `fact` is in the state.
    pub fn state(fact: Arg) -> Self {
        Self::fixed("true", [fact])
    }

    pub fn same(one: Arg, other: Arg) -> Self {
        Self::atom(Name::Same, [one, other])
    }

    pub fn distinct(one: Arg, other: Arg) -> Self {
        Self::from_iter([Literal { is_negated: true, name: Name::Same, args: vec![one, other] }])
    }

    pub fn literals(&self) -> &[Literal] {
        &self.0
    }

    /// How many literals and arguments it has.
    pub fn size(&self) -> usize {
        self.0.iter().map(|literal| 1 + literal.args.len()).sum()
    }

    pub fn is_never(&self) -> bool {
        matches!(self.0[..], [Literal { name: Name::Never, .. }])
    }

    pub fn and(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    pub fn all<const N: usize>(parts: [&Self; N]) -> Self {
        parts.into_iter().flat_map(|part| part.0.iter().cloned()).collect()
    }

    /// With `change` of each variable.
    pub fn map(&self, mut change: impl FnMut(&Arg) -> Arg) -> Self {
        let changed = |literal: &Literal| {
            let args = literal.args.iter().map(|arg| arg.map(&mut change)).collect();
            Literal { args, ..*literal }
        };
        self.0.iter().map(changed).collect()
    }

    /// With `value` in place of `variable`.
    pub fn with(&self, variable: &Arg, value: &Arg) -> Self {
        self.map(|own| if own == variable { value } else { own }.clone())
    }

    pub fn variables(&self) -> BTreeSet<&Arg> {
        self.0.iter().flat_map(Literal::variables).collect()
    }

    /// Whether a positive literal gives `variable` its values, and not by recursion.
    pub fn binds(&self, variable: &Arg) -> bool {
        let binding = self.0.iter().filter(|own| !own.is_negated && own.name != Name::Own);
        binding.flat_map(Literal::variables).any(|own| own == variable)
    }

    /// The same, but that it gives `cell` its values if it did not.
    pub fn binding(&self, cell: &Arg) -> Self {
        if self.binds(cell) {
            self.clone()
        } else {
            self.and(&Self::fixed("on_board", [cell.clone()]))
        }
    }

    /// What it says that `variable` is equal to.
    pub fn value_of(&self, variable: &Arg) -> Option<&Arg> {
        let equations = self.0.iter().filter(|own| own.name == Name::Same && !own.is_negated);
        equations.map(|own| &own.args[..]).find_map(|sides| match sides {
            [one, other] | [other, one] if one == variable => Some(other),
            _ => None,
        })
    }

    /// Whether it speaks of any choice but the first `count`.
    pub fn has_choice_from(&self, count: usize) -> bool {
        self.variables().into_iter().any(|own| matches!(own, Arg::Choice(index) if *index >= count))
    }
}

impl FromIterator<Literal> for Formula {
    fn from_iter<I: IntoIterator<Item = Literal>>(literals: I) -> Self {
        let mut kept: Vec<Literal> = Vec::new();
        for literal in literals {
            let twin = kept.iter().find(|own| own.name == literal.name && own.args == literal.args);
            match literal.truth().or(twin.map(|twin| twin.is_negated == literal.is_negated)) {
                Some(true) => {}
                Some(false) => return Self::never(),
                None => kept.push(literal),
            }
        }
        Self(kept)
    }
}

/// A rule, without the name of its relation.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rule {
    pub head: Vec<Arg>,
    pub body: Formula,
}

impl Rule {
    pub fn new(head: impl Into<Vec<Arg>>, body: Formula) -> Self {
        Self { head: head.into(), body }
    }

    pub fn variables(&self) -> BTreeSet<&Arg> {
        self.head.iter().flat_map(Arg::variables).chain(self.body.variables()).collect()
    }

    /// With `change` of each variable.
    pub fn map(&self, mut change: impl FnMut(&Arg) -> Arg) -> Self {
        let head = self.head.iter().map(|arg| arg.map(&mut change)).collect();
        Self { head, body: self.body.map(change) }
    }

    /// Without the variables that it equates to something else, except those that `is_kept`.
    pub fn substituted(mut self, is_kept: impl Fn(&Arg) -> bool) -> Self {
        loop {
            let equated = |own: &Arg| Some((own.clone(), self.body.value_of(own)?.clone()));
            let found =
                self.body.variables().into_iter().filter(|own| !is_kept(own)).find_map(equated);
            let Some((variable, value)) = found else { return self };
            self = self.map(|own| if *own == variable { &value } else { own }.clone());
        }
    }
}
