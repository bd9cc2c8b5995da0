//! Clauses as Scheme and GDL have them: with no helpers, and no board but the present one.

mod library;
mod unfold;

use std::collections::BTreeMap;

pub(crate) use self::library::Library;
use kibitz_board::Size;
use kibitz_files::Fault;
use kibitz_rules::form::{Clause, Literal, Predicate, Rules, Term, Type, Value};

use crate::sexp::Sexp;

/// The head's variables.
pub(crate) const PLAYER: &str = "player";
pub(crate) const MOVER: &str = "mover";
pub(crate) const OUTCOME: &str = "outcome";

/// The predicates that both languages' backgrounds have.
const KNOWN: &[Predicate] = {
    use Predicate::*;
    &[
        Own,
        Enemy,
        Vacant,
        Occupied,
        Supported,
        Slide,
        Within,
        Beyond,
        Encloses,
        AtMost,
        AtLeast,
        HasMore,
        Step,
        Leap,
        FarRow,
        HomeRow,
        Line,
        PutPiece,
        MovePiece,
        TakePiece,
        JumpPiece,
        Pass,
        ForcedPass,
        TurnEnclosed,
        TakeEnclosed,
        Drawn,
        Player,
        Opponent,
        WinOutcome,
        OwnsOutcome,
        HasMove,
        HasNoMove,
    ]
};

/// A literal without its boards.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Call {
    pub predicate: Predicate,
    pub args: Vec<Term>,
}

/// A clause. Its variables have names in lower case, and those of its head are [`PLAYER`] for a
/// move, and [`MOVER`] and [`OUTCOME`] for an ending.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Plain {
    pub conditions: Vec<Call>,
    /// A move's action, and its sequel if it has one.
    pub deeds: Vec<Call>,
}

/// How a language writes terms.
pub(crate) trait Dialect {
    fn variable(name: &str) -> Sexp;
    fn constant(value: Value) -> Sexp;

    fn term(term: &Term) -> Sexp {
        match term {
            Term::Constant(value) => Self::constant(*value),
            other => Self::variable(&other.variables().concat()),
        }
    }

    /// The call that `args` spell, if `predicate` takes them.
    fn call(predicate: &Predicate, args: &[Sexp], size: Size) -> Option<Call> {
        let term = |(arg, kind): (&Sexp, Type)| {
            let constant = kind.constants(size).into_iter().find(|&c| Self::constant(c) == *arg);
            let variable = || Some(Term::variable(arg.as_word()?.trim_start_matches('?')));
            constant.map(Term::Constant).or_else(variable)
        };
        let terms = args.iter().zip(types(predicate)).map(term).collect::<Option<_>>()?;
        (args.len() == types(predicate).count())
            .then(|| Call { predicate: predicate.clone(), args: terms })
    }
}

/// The predicate that is called `name`.
pub(crate) fn predicate(name: &str) -> Option<&'static Predicate> {
    KNOWN.iter().find(|predicate| predicate.name() == name)
}

fn types(predicate: &Predicate) -> impl Iterator<Item = Type> {
    predicate.types().iter().copied().filter(|&kind| kind != Type::Board)
}

impl Call {
    /// Its variables, with their types.
    pub fn variables(&self) -> impl Iterator<Item = (&str, Type)> {
        let typed = self.args.iter().zip(types(&self.predicate));
        typed.filter_map(|(arg, kind)| Some((*arg.variables().first()?, kind)))
    }

    fn literal(&self, boards: [&str; 2]) -> Literal {
        let (mut args, mut boards) = (self.args.iter(), boards.into_iter());
        let capital = |name: &str| {
            let (first, rest) = name.split_at(name.chars().next().map_or(0, char::len_utf8));
            Term::Variable(first.to_uppercase() + rest)
        };
        let term = |&kind: &Type| match kind {
            Type::Board => boards.next().map(Term::variable),
            _ => args
                .next()
                .map(|arg| arg.variables().first().map_or(arg.clone(), |name| capital(name))),
        };
        Literal::new(
            self.predicate.clone(),
            Vec::from_iter(self.predicate.types().iter().filter_map(term)),
        )
    }
}

impl Plain {
    /// The moves and the endings of `rules`. No variable gets a name that `is_taken`.
    pub fn all(
        rules: &Rules,
        language: &str,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<[Vec<Self>; 2], Fault> {
        let mut all = [Vec::new(), Vec::new()];
        for (plain, clauses) in all.iter_mut().zip([&rules.moves, &rules.endings]) {
            for clause in clauses {
                let lacking = || {
                    Fault::untyped(
                        clause.head.line,
                        format!("kibitz has no {language} for this clause"),
                    )
                };
                for clause in unfold::unfold(clause).ok_or_else(lacking)? {
                    plain.push(Self::of(&clause, &is_taken).ok_or_else(lacking)?);
                }
            }
        }
        Ok(all)
    }

    fn of(clause: &Clause, is_taken: impl Fn(&str) -> bool) -> Option<Self> {
        let [Term::Variable(player), board, Term::Variable(last)] = &clause.head.args[..] else {
            return None;
        };
        let is_move = clause.head.predicate == Predicate::LegalMove;
        let head = [(player, if is_move { PLAYER } else { MOVER }), (last, OUTCOME)];
        let mut names = BTreeMap::from(head.map(|(old, new)| (old.as_str(), new.to_owned())));
        let mut plain = Self { conditions: Vec::new(), deeds: Vec::new() };
        for Literal { predicate, args, .. } in &clause.body {
            let mut call =
                Call { predicate: self::predicate(predicate.name())?.clone(), args: Vec::new() };
            let is_deed = predicate.is_action() || predicate.is_sequel();
            if predicate.is_action() && args.iter().rev().nth(1) != Some(board) {
                return None;
            }
            for (arg, kind) in args.iter().zip(predicate.types()) {
                match (arg, kind) {
                    (_, Type::Board) if is_deed || arg == board => {}
                    (Term::Constant(_), _) => call.args.push(arg.clone()),
                    (Term::Variable(old), Type::Player | Type::Square | Type::Outcome) => {
                        let is_free =
                            |new: &str| !is_taken(new) && names.values().all(|used| used != new);
                        let fresh = new_name(old, *kind, is_free)?;
                        call.args.push(Term::variable(names.entry(old).or_insert(fresh)));
                    }
                    _ => return None,
                }
            }
            let is_the_movers =
                types(predicate).next() != Some(Type::Player) || args[0] == clause.head.args[0];
            match is_deed {
                true => plain.deeds.push(is_the_movers.then_some(call)?),
                false => plain.conditions.push(call),
            }
        }
        Some(plain)
    }

    /// Whether it is a forced pass, which depends on the other moves.
    pub fn is_forced(&self) -> bool {
        self.deeds.iter().any(|deed| deed.predicate == Predicate::ForcedPass)
    }

    /// Back in the typed form, where each ending but the last overrules those after it.
    pub fn clauses(all: &[Self]) -> Vec<Clause> {
        let clause = |(index, plain): (usize, &Self)| {
            let mut body =
                Vec::from_iter(plain.conditions.iter().map(|call| call.literal(["Board"; 2])));
            let boards: &[_] = match plain.deeds.len() {
                2 => &[["Board", "Placed"], ["Placed", "Next"]],
                _ => &[["Board", "Next"]],
            };
            body.extend(plain.deeds.iter().zip(boards).map(|(deed, &boards)| deed.literal(boards)));
            let (predicate, args) = match plain.deeds.is_empty() {
                true => (Predicate::Outcome, ["Mover", "Board", "Outcome"]),
                false => (Predicate::LegalMove, ["Player", "Board", "Next"]),
            };
            let overrules = plain.deeds.is_empty() && index + 1 < all.len();
            Clause { head: Literal::new(predicate, args.map(Term::variable)), body, overrules }
        };
        all.iter().enumerate().map(clause).collect()
    }
}

fn new_name(old: &str, kind: Type, is_free: impl Fn(&str) -> bool) -> Option<String> {
    let is_plain = old.starts_with(|c: char| c.is_ascii_alphabetic())
        && old.chars().all(|c| c.is_ascii_alphanumeric());
    let stem = match kind {
        _ if is_plain => old.to_lowercase(),
        Type::Player => PLAYER.into(),
        Type::Outcome => OUTCOME.into(),
        _ => "square".into(),
    };
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    let is_board = |name: &str| ["board", "placed", "next"].contains(&name);
    [stem.clone()].into_iter().chain(numbered).find(|name| !is_board(name) && is_free(name))
}
