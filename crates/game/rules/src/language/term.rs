use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Library, Operator, Type};

/// An expression of the rule language. It displays as it is written in a rules file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Term {
    /// A whole number.
    Number(i32),
    /// Text in quotes.
    Text(Arc<str>),
    /// A kind of piece, by its name in quotes.
    Kind(Arc<str>),
    /// A parameter of the idea whose body this is part of.
    Parameter(Arc<str>, Type),
    /// An operator with its arguments.
    Operator(Operator, Arc<[Term]>),
    /// An idea with its arguments.
    Idea(Arc<Idea>, Arc<[Term]>),
}

/// A named term with parameters, and the words for it. A use stands for the body, with each argument
/// written in place of its parameter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Idea {
    /// Its name in a rules file.
    pub name: String,
    /// Their names begin with a capital.
    pub parameters: Vec<(Arc<str>, Type)>,
    /// What it means.
    pub body: Term,
    /// How it is said in English.
    pub phrases: Vec<Phrase>,
    /// The comment just above it.
    pub comment: String,
}

/// One way to put an idea into words, such as `say "any distance {Ways}"`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Phrase {
    /// The word before the quotes, which tells the grammar how the words are used.
    pub form: String,
    /// With each parameter in braces.
    pub words: String,
}

impl Hash for Idea {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Operator {
    /// This operator with `args`, whose types the caller vouches for.
    pub fn of(self, args: impl Into<Arc<[Term]>>) -> Term {
        Term::Operator(self, args.into())
    }

    /// `terms`, with this operator between each and the next. `None` if there are none.
    pub fn join(self, terms: impl IntoIterator<Item = Term>) -> Option<Term> {
        terms.into_iter().reduce(|left, right| self.of([left, right]))
    }
}

impl Term {
    /// Text in quotes.
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// The term that `text` spells, by the standard library's names.
    pub fn read(text: &str) -> Result<Self, kibitz_files::Fault> {
        Library::standard().term(text)
    }

    /// What it stands for.
    pub fn type_of(&self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Text(_) => Type::Text,
            Self::Kind(_) => Type::Kind,
            Self::Parameter(_, own) => *own,
            Self::Idea(idea, _) => idea.body.type_of(),
            // The last argument of every generic operator is a `T`.
            Self::Operator(operator, args) => {
                operator.result().or_else(|| args.last().map(Self::type_of)).unwrap_or(Type::Text)
            }
        }
    }

    /// The arguments of its operator or idea.
    pub fn args(&self) -> &[Term] {
        match self {
            Self::Operator(_, args) | Self::Idea(_, args) => args,
            _ => &[],
        }
    }

    /// The same operator or idea, with `change` of each argument.
    pub fn map<E>(&self, change: impl FnMut(&Term) -> Result<Term, E>) -> Result<Term, E> {
        let args = self.args().iter().map(change).collect::<Result<Arc<[_]>, _>>();
        Ok(match self {
            Self::Operator(operator, _) => Self::Operator(*operator, args?),
            Self::Idea(idea, _) => Self::Idea(idea.clone(), args?),
            leaf => leaf.clone(),
        })
    }

    /// The same term, with each parameter that has a `value` replaced by it.
    #[must_use]
    pub fn with(&self, value: &impl Fn(&str) -> Option<Term>) -> Term {
        match self {
            Self::Parameter(name, _) => value(name).unwrap_or_else(|| self.clone()),
            _ => self.mapped(|arg| arg.with(value)),
        }
    }

    /// As [`Term::map`], for a change that cannot fail.
    #[must_use]
    pub fn mapped(&self, mut change: impl FnMut(&Term) -> Term) -> Term {
        let Ok(term) = self.map(|arg| Ok::<_, std::convert::Infallible>(change(arg)));
        term
    }

    /// Itself and the terms written within it, outermost first. It does not look into ideas' bodies.
    pub fn parts(&self) -> impl Iterator<Item = &Term> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|term| waiting.extend(term.args().iter().rev()))
        })
    }

    /// The terms that `operator` joins into this one: just itself, if it has another operator.
    pub fn split(&self, operator: Operator) -> Vec<&Term> {
        match self {
            Self::Operator(own, args) if *own == operator => {
                args.iter().flat_map(|arg| arg.split(operator)).collect()
            }
            _ => vec![self],
        }
    }

    /// Whether `operator` is written in it. Expand it first to look into its ideas.
    pub fn uses(&self, operator: Operator) -> bool {
        self.parts().any(|part| matches!(part, Self::Operator(own, _) if *own == operator))
    }

    /// How deep it nests as it is written.
    pub fn depth(&self) -> usize {
        1 + self.args().iter().map(Self::depth).max().unwrap_or(0)
    }
}

impl From<i32> for Term {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<Operator> for Term {
    /// An operator that takes no arguments.
    fn from(operator: Operator) -> Self {
        operator.of([])
    }
}
