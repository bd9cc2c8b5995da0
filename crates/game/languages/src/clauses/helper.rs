//! A person's own predicates, as ideas.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kibitz_board::{Player, Size};
use kibitz_rules::language::{self, Idea, Library, Operator, Term};

use super::predicate::Predicate;
use super::relation::Goal;
use super::solve::Case;
use super::translate::terms::{marked, opponent};
use super::translate::{Scope, bodies};
use super::value::{Type, Value};

/// A person's predicate of a player, a board and squares.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Helper {
    /// Its name in Prolog.
    pub name: String,
    /// How many squares it speaks of.
    pub squares: usize,
    /// What it says of "you": a fact, the cells of which it holds, or the path from its first square to
    /// its second. Where no path says it, it is a fact with a parameter for each square.
    pub idea: Arc<Idea>,
}

impl Helper {
    /// Its idea, unless that has parameters.
    pub fn term(&self) -> Option<Term> {
        self.idea.parameters.is_empty().then(|| Term::Idea(self.idea.clone(), [].into()))
    }

    /// The fact that it holds of `squares`, each of which is one cell.
    pub fn holds(&self, squares: &[Term]) -> Term {
        let among = |cells: Term, square: &Term| {
            Operator::Some.of([Operator::Intersection.of([square.clone(), cells])])
        };
        match (self.term(), squares) {
            (None, _) => Term::Idea(self.idea.clone(), squares.into()),
            (Some(cells), [square]) => among(cells, square),
            (Some(_), [from, to]) => among(self.targets(from.clone()), to),
            (Some(fact), _) => fact,
        }
    }

    /// If it speaks of two squares: those of which it holds with the one cell `from` as the first.
    pub fn targets(&self, from: Term) -> Term {
        const MARK: &str = "target";
        match self.term() {
            Some(path) => Operator::Reach.of([from, path]),
            None => {
                let holds = self.holds(&[from, marked(MARK)]);
                Operator::Those.of([Term::text(MARK), Operator::Everywhere.into(), holds])
            }
        }
    }
}

/// The helpers that have been read. Each has an idea for every choice of its arguments but the squares.
#[derive(Default)]
pub(super) struct Helpers<'a> {
    /// By name and [`signature`], where there is a solution.
    solved: BTreeMap<(&'a str, Vec<Option<Value>>), Solved>,
    /// By name and signature, as the helper's player sees it.
    ideas: BTreeMap<(&'a str, Vec<Option<Value>>), Arc<Idea>>,
    levels: BTreeMap<(&'a str, usize), usize>,
    names: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Solved {
    Depends,
    Always,
}

/// The arguments without the squares.
fn signature(args: &[Value]) -> Vec<Option<Value>> {
    args.iter().map(|&arg| Some(arg).filter(|arg| arg.place().is_none())).collect()
}

/// The signature as the first player in it sees it, and that player.
fn viewed(args: &[Value]) -> (Vec<Option<Value>>, Option<Player>) {
    let player = args.iter().find_map(|arg| arg.player());
    let seen = args.iter().map(|arg| arg.seen_by(player.unwrap_or(Player::X)));
    (signature(&Vec::from_iter(seen)), player)
}

impl<'a> Helpers<'a> {
    /// What is left of a helper's literal, or `None` if it is false on any board.
    pub fn goals(&self, name: &'a str, args: Vec<Value>) -> Option<Vec<Goal<'a>>> {
        Some(match self.solved.get(&(name, signature(&args)))? {
            Solved::Always => Vec::new(),
            Solved::Depends => vec![Goal { name, args }],
        })
    }

    /// What `goal` says as `you` see it, if it is a helper's. Any parameters are left open.
    pub fn meaning(&self, goal: &Goal<'a>, you: Player) -> Option<Term> {
        let (key, player) = viewed(&goal.args);
        let idea = self.ideas.get(&(goal.name, key))?;
        let args = idea.parameters.iter().map(|(name, own)| Term::Parameter(name.clone(), *own));
        let term = Term::Idea(idea.clone(), args.collect());
        Some(if player.is_some_and(|player| player != you) { opponent(term) } else { term })
    }

    /// Adds a helper with these solutions. `None` if they are too hard to try.
    pub fn define(
        &mut self,
        predicate: &Predicate<'a>,
        cases: &BTreeSet<Case<'a>>,
        size: Size,
    ) -> Option<()> {
        let name = predicate.name;
        let goals = cases.iter().flat_map(|case| &case.goals);
        let inner = goals.filter_map(|goal| self.levels.get(&(goal.name, goal.args.len())));
        let level = 1 + inner.max().unwrap_or(&0);
        self.levels.insert((name, predicate.types.len()), level);

        let mut sides = BTreeMap::<_, [Vec<&Case>; 2]>::new();
        for case in cases {
            let is_plain = case.goals.is_empty() && !predicate.types.contains(&Type::Square);
            let solved = if is_plain { Solved::Always } else { Solved::Depends };
            let known = self.solved.entry((name, signature(&case.head))).or_insert(solved);
            *known = solved.max(*known);
            let (key, player) = viewed(&case.head);
            for you in Player::BOTH.into_iter().filter(|&you| player.is_none_or(|own| own == you)) {
                sides.entry(key.clone()).or_default()[you.index()].push(case);
            }
        }
        let squares = predicate.types.iter().filter(|&&own| own == Type::Square).count();
        for (key, sides) in sides {
            let scope = Scope { size, helpers: self, level };
            let (parameters, body) = bodies::of_helper(scope, &sides, squares)?;
            let idea = self.idea(name, &key, parameters, body);
            self.ideas.insert((name, key), idea);
        }
        Some(())
    }

    /// It is named for the helper and its constants, and hides no idea of the library.
    fn idea(
        &mut self,
        name: &str,
        key: &[Option<Value>],
        parameters: Vec<(Arc<str>, language::Type)>,
        body: Term,
    ) -> Arc<Idea> {
        let is_told = |value: &&Value| !matches!(value, Value::Board(_) | Value::Player(Player::X));
        let constants = key.iter().flatten().filter(is_told).map(|value| format!("_{value}"));
        let stem = name.to_owned() + &String::from_iter(constants);
        let stem = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let mut name = stem.clone();
        for number in 1.. {
            let is_free = name.starts_with(|c: char| c.is_ascii_lowercase())
                && Library::standard().idea(&name).is_none()
                && Operator::find(&name).is_none();
            if is_free && self.names.insert(name.clone()) {
                break;
            }
            name = if number == 1 {
                format!("own_{stem}")
            } else {
                format!("own_{stem}_{}", self.names.len() + number)
            };
        }
        Arc::new(Idea { name, parameters, body, phrases: Vec::new(), comment: String::new() })
    }

    /// The helper `predicate`, if it speaks only of a player, a board and squares.
    pub fn offered(&self, predicate: &Predicate<'a>) -> Option<Helper> {
        let count = |wanted| predicate.types.iter().filter(|&&own| own == wanted).count();
        let counts @ [_, _, squares] = [Type::Player, Type::Board, Type::Square].map(count);
        if !matches!(counts, [0..=1, 0..=1, _])
            || counts.iter().sum::<usize>() < predicate.types.len()
        {
            return None;
        }
        let is_its = |(name, key): &(&str, Vec<_>)| {
            *name == predicate.name && key.len() == predicate.types.len()
        };
        let idea = self.ideas.iter().find(|(key, _)| is_its(key)).map(|(_, idea)| idea.clone());
        // One with no solution holds of nothing.
        let never = || {
            let (parameters, body) = bodies::never(squares);
            let (phrases, comment) = Default::default();
            Arc::new(Idea { name: format!("never_{squares}"), parameters, body, phrases, comment })
        };
        Some(Helper { name: predicate.name.to_owned(), squares, idea: idea.unwrap_or_else(never) })
    }
}
