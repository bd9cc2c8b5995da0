//! The typed form of rules: clauses whose literals are background predicates.

mod direction;
mod predicate;
mod value;

pub use direction::{Axis, Direction, Facing};
pub use predicate::Predicate;
pub use value::{Type, Value, When};

use kibitz_board::Position;

/// A game's rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    /// Where the game starts.
    pub initial: Position,
    /// Which way is forward for x. Player o faces the other way.
    pub facing: Facing,
    /// The clauses of `legal_move/3`. A move is legal if any of them allows it.
    pub moves: Vec<Clause>,
    /// The clauses of `outcome/3`. The first that holds decides.
    pub endings: Vec<Clause>,
}

impl Rules {
    /// The clauses for moves, then those for endings.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.moves.iter().chain(&self.endings)
    }

    /// The predicates that the clauses use, directly or through helpers, each once.
    pub fn predicates(&self) -> Vec<&Predicate> {
        let mut waiting: Vec<&Literal> = self.clauses().flat_map(|clause| &clause.body).collect();
        let mut used = Vec::new();
        while let Some(Literal { predicate, .. }) = waiting.pop() {
            if !used.iter().any(|known: &&Predicate| known.to_string() == predicate.to_string()) {
                used.push(predicate);
                if let Predicate::Helper(helper) = predicate {
                    waiting.extend(helper.clauses.iter().flat_map(|(_, body)| body));
                }
            }
        }
        used
    }
}

/// A predicate that a person defined from others. It has no action and does not call itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Helper {
    /// Its name in Prolog.
    pub name: String,
    /// The types of its arguments.
    pub types: Vec<Type>,
    /// The arguments of each clause's head, and its body.
    pub clauses: Vec<(Vec<Term>, Vec<Literal>)>,
}

/// One rule: its head holds when every literal of its body does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clause {
    /// `legal_move(Player, Board, Next)` or `outcome(Player, Board, Outcome)`.
    pub head: Literal,
    /// The conditions. Their order does not change the meaning.
    pub body: Vec<Literal>,
    /// Whether this ending overrules later ones that may disagree. In Prolog it ends in a cut.
    pub overrules: bool,
}

impl Clause {
    /// The head, then the body.
    pub fn literals(&self) -> impl Iterator<Item = &Literal> {
        std::iter::once(&self.head).chain(&self.body)
    }
}

/// A predicate with its arguments.
#[derive(Debug, Clone, Eq)]
pub struct Literal {
    /// What is said.
    pub predicate: Predicate,
    /// What it is said of: a term for each of [`Predicate::types`].
    pub args: Vec<Term>,
    /// Where it stood, if it was read from a file. Equality ignores this.
    pub line: Option<usize>,
}

impl Literal {
    /// A literal that comes from no file.
    pub fn new(predicate: Predicate, args: impl Into<Vec<Term>>) -> Self {
        Self { predicate, args: args.into(), line: None }
    }
}

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        self.predicate == other.predicate && self.args == other.args
    }
}

/// An argument of a literal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Term {
    /// A variable, which has one type throughout its clause.
    Variable(String),
    /// A constant.
    Constant(Value),
    /// `[Row, Col, Piece]`, written out.
    Placement(Box<[Term; 3]>),
}

impl Term {
    /// The variable called `name`.
    pub fn variable(name: &str) -> Self {
        Self::Variable(name.to_owned())
    }

    /// The names of the variables in this term.
    pub fn variables(&self) -> Vec<&str> {
        match self {
            Self::Variable(name) => vec![name],
            Self::Constant(_) => Vec::new(),
            Self::Placement(parts) => parts.iter().flat_map(Self::variables).collect(),
        }
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self::Constant(value)
    }
}
