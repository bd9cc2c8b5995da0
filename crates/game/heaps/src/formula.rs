//! Formulas, what they mean, and how a person reads them.

use std::fmt;

/// An equation that holds in the P-positions. It does not hold where it divides by less than 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Formula(pub(crate) [Term; 2]);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Term {
    Constant(i32),
    /// The number at this index.
    Column(usize),
    /// Only in a fold.
    Part(Part),
    Apply(Operator, Box<[Term; 2]>),
    Fold(Operator, Grouping, Box<Term>),
}

/// The paper's six.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Xor,
    Plus,
    Minus,
    Times,
    Mod,
    Over,
}

/// What a fold goes over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grouping {
    Each,
    /// An odd number is left over at the end.
    Pairs,
    /// An odd number is left over at the start.
    EndPairs,
}

/// What a fold has of each group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Number,
    PlaceFromOne,
    PlaceFromZero,
    First,
    Second,
}

impl Operator {
    pub const ALL: [Self; 6] =
        [Self::Xor, Self::Plus, Self::Minus, Self::Times, Self::Mod, Self::Over];
    /// Those that fold, by the fold's name. They are also the ones whose sides can swap.
    pub const FOLDS: [(&str, Self); 3] =
        [("xor", Self::Xor), ("sum", Self::Plus), ("product", Self::Times)];

    pub fn sign(self) -> &'static str {
        ["xor", "+", "-", "*", "mod", "/"][self as usize]
    }

    pub fn fold_name(self) -> Option<&'static str> {
        Self::FOLDS.iter().find(|fold| fold.1 == self).map(|fold| fold.0)
    }

    pub fn divides(self) -> bool {
        matches!(self, Self::Mod | Self::Over)
    }

    #[inline]
    pub(crate) fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Xor => Some(left ^ right),
            Self::Plus => left.checked_add(right),
            Self::Minus => left.checked_sub(right),
            Self::Times => left.checked_mul(right),
            Self::Mod => (right > 0).then(|| left.rem_euclid(right)),
            Self::Over => (right > 0).then(|| left.div_euclid(right)),
        }
    }
}

impl Grouping {
    pub const ALL: [Self; 3] = [Self::Each, Self::Pairs, Self::EndPairs];

    pub fn suffix(self) -> &'static str {
        ["", "_pairs", "_end_pairs"][self as usize]
    }

    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Each => &[Part::Number, Part::PlaceFromOne, Part::PlaceFromZero],
            _ => &[Part::First, Part::Second],
        }
    }

    /// Each number with its index, or each pair.
    #[inline]
    pub fn groups(self, position: &[u32]) -> impl Iterator<Item = [u32; 2]> {
        let (width, skipped) = [(1, 0), (2, 0), (2, position.len() % 2)][self as usize];
        let groups = position[skipped..].chunks_exact(width).zip(0..);
        groups.map(|(group, index)| [group[0], *group.get(1).unwrap_or(&index)])
    }
}

impl Part {
    pub fn letter(self) -> &'static str {
        ["h", "i", "j", "a", "b"][self as usize]
    }

    #[inline]
    pub fn of(self, [first, second]: [u32; 2]) -> u32 {
        match self {
            Self::Number | Self::First => first,
            Self::PlaceFromZero | Self::Second => second,
            Self::PlaceFromOne => second + 1,
        }
    }
}

impl Term {
    fn value(&self, position: &[u32], group: [u32; 2]) -> Option<i64> {
        match self {
            Self::Constant(constant) => Some((*constant).into()),
            Self::Column(index) => position.get(*index).map(|&number| number.into()),
            Self::Part(part) => Some(part.of(group).into()),
            Self::Apply(operator, sides) => {
                operator.apply(sides[0].value(position, group)?, sides[1].value(position, group)?)
            }
            Self::Fold(operator, grouping, body) => {
                let next = |all, group| operator.apply(all, body.value(position, group)?);
                grouping.groups(position).try_fold((*operator == Operator::Times).into(), next)
            }
        }
    }

    /// Its parts and then itself.
    pub fn walk(&self) -> Vec<&Self> {
        let mut all = match self {
            Self::Apply(_, sides) => [sides[0].walk(), sides[1].walk()].concat(),
            Self::Fold(.., body) => body.walk(),
            _ => Vec::new(),
        };
        all.push(self);
        all
    }

    /// With brackets round every operation inside another, but for chains such as `b - a - 1`.
    pub fn spell(
        &self,
        sign: fn(Operator) -> &'static str,
        operand: &dyn Fn(&Self) -> String,
    ) -> String {
        let Self::Apply(outer, sides) = self else { return operand(self) };
        let adds = |operator| matches!(operator, Operator::Plus | Operator::Minus);
        let chains = |inner| adds(inner) && adds(*outer) || inner == *outer && !outer.divides();
        let [left, right] = [0, 1].map(|side| match sides[side] {
            Self::Apply(inner, _) if side == 1 || !chains(inner) => {
                format!("({})", sides[side].spell(sign, operand))
            }
            _ => sides[side].spell(sign, operand),
        });
        format!("{left} {} {right}", sign(*outer))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(constant) => write!(f, "{constant}"),
            Self::Column(index) => write!(f, "v{}", index + 1),
            Self::Part(part) => f.write_str(part.letter()),
            Self::Apply(..) => f.write_str(&self.spell(Operator::sign, &Self::to_string)),
            Self::Fold(operator, grouping, body) => {
                write!(
                    f,
                    "{}{}({body})",
                    operator.fold_name().unwrap_or_default(),
                    grouping.suffix()
                )
            }
        }
    }
}

impl Formula {
    /// Whether it calls `position` a P-position.
    pub fn holds(&self, position: &[u32]) -> bool {
        let [left, right] = self.0.each_ref().map(|side| side.value(position, [0; 2]));
        left.is_some() && left == right
    }

    pub(crate) fn operands(&self) -> usize {
        self.walk().into_iter().filter(|term| !matches!(term, Term::Apply(..))).count()
    }

    /// Whether it names numbers one by one, and so is only for positions of one length.
    pub fn has_columns(&self) -> bool {
        self.columns() > 0
    }

    /// The last number that it names, from 1.
    pub fn columns(&self) -> usize {
        let column = |term: &Term| if let Term::Column(index) = term { index + 1 } else { 0 };
        self.walk().into_iter().map(column).max().unwrap_or(0)
    }

    pub(crate) fn walk(&self) -> Vec<&Term> {
        self.0.iter().flat_map(Term::walk).collect()
    }

    /// What its letters mean, a line each. `names` are those of a position's numbers, if they have any.
    pub fn legend(&self, names: &[String]) -> Vec<String> {
        let meaning = |term: &Term| match *term {
            Term::Column(index) => {
                let name =
                    names.get(index).filter(|&name| !name.is_empty() && *name != term.to_string());
                Some(format!(
                    "{term} is {}",
                    name.map_or(format!("number {}", index + 1), |name| format!("{name:?}"))
                ))
            }
            Term::Part(Part::PlaceFromOne) => Some("i is the place of h, counted from 1".into()),
            Term::Part(Part::PlaceFromZero) => Some("j is the place of h, counted from 0".into()),
            Term::Apply(Operator::Over, _) => Some("/ rounds down".into()),
            Term::Fold(operator, grouping, _) => {
                let over = [
                    "every number h",
                    "every pair a, b of numbers",
                    "every pair a, b of numbers, paired from the end",
                ];
                let name = operator.fold_name()?;
                Some(format!(
                    "{name}{}(...) is the {name} over {}",
                    grouping.suffix(),
                    over[grouping as usize]
                ))
            }
            _ => None,
        };
        let mut lines = Vec::from_iter(self.walk().into_iter().filter_map(meaning));
        lines.sort_by_key(|line| (!line.contains("(...)"), line.clone()));
        lines.dedup();
        lines
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.0[0], self.0[1])
    }
}
