//! A solution's conditions, which are used up as its squares are chosen one after another.

use std::collections::BTreeSet;

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term};

use super::Scope;
use super::atom::{Atom, Known};
use super::simplify::simplify;
use super::terms::{self, all_of, call, intersection, marked};
use crate::clauses::relation::Goal;
use crate::clauses::solve::MAX_TRIES;
use crate::clauses::value::Place;

/// About how many cells a path leads to from one.
const CELLS_PER_PATH: usize = 4;

pub(super) struct Conditions<'s, 'a> {
    scope: Scope<'s, 'a>,
    pub atoms: Vec<Atom>,
    pub known: Known,
    marks: usize,
    /// About how many ways there are to choose the squares so far.
    choices: usize,
}

impl<'s, 'a> Conditions<'s, 'a> {
    pub fn new(scope: Scope<'s, 'a>) -> Self {
        Self { scope, atoms: Vec::new(), known: Known::new(), marks: 0, choices: 1 }
    }

    /// Adds what `goals` say as `you` see them, in an order that is the same for both players.
    pub fn add<'g>(&mut self, goals: impl IntoIterator<Item = &'g Goal<'a>>, you: Player)
    where
        'a: 'g,
    {
        let mut goals = Vec::from_iter(goals);
        goals.sort_by_cached_key(|goal| {
            (goal.name, Vec::from_iter(goal.args.iter().map(|arg| arg.seen_by(you))))
        });
        for goal in goals {
            goal.args.iter().filter_map(|arg| arg.place()).for_each(|place| self.note(place));
            self.atoms.extend(Atom::of(self.scope, goal, you));
        }
    }

    /// A square that is named is known from the start.
    pub fn note(&mut self, place: Place) {
        if let Place::Fixed(square) = place {
            self.known.insert(place, terms::squares(self.scope.size, [square]));
        }
    }

    /// Does away with what variables it can, but for the `kept` and the known ones.
    pub fn simplify(&mut self, kept: &[Place]) {
        let kept = Vec::from_iter(kept.iter().chain(self.known.keys()).copied());
        simplify(&mut self.atoms, &kept);
    }

    /// Whether trying its squares in every position would take too long.
    pub fn is_too_hard(&self) -> bool {
        self.choices > MAX_TRIES
    }

    /// Takes the facts whose places are all known. Named squares with the same content make one fact.
    pub fn take_facts(&mut self) -> Vec<Term> {
        let (mut facts, mut filled) = (Vec::new(), Vec::<(Term, Vec<_>)>::new());
        for atom in std::mem::take(&mut self.atoms) {
            match atom {
                Atom::In(Place::Fixed(square), cells) => {
                    match filled.iter_mut().find(|(own, _)| *own == cells) {
                        Some((_, squares)) => squares.push(square),
                        None => filled.push((cells, vec![square])),
                    }
                }
                atom => match atom.fact(&self.known) {
                    Some(fact) => facts.push(fact),
                    None => self.atoms.push(atom),
                },
            }
        }
        for (cells, squares) in filled {
            facts.push(call("fills", [cells, terms::squares(self.scope.size, squares)]));
        }
        facts
    }

    /// Takes a path from one place to the other, if there is one.
    pub fn take_path(&mut self, from: Place, to: Place) -> Option<Term> {
        let is_it = |atom: &Atom| matches!(atom, Atom::Path(a, _, b) if (*a, *b) == (from, to));
        match self.atoms.remove(self.atoms.iter().position(is_it)?) {
            Atom::Path(_, path, _) => Some(path),
            _ => None,
        }
    }

    /// Takes all that can be said of `place` by now, as cells that it must be among.
    pub fn take_cells(&mut self, place: Place) -> Vec<Term> {
        let mut cells = Vec::from_iter(self.known.get(&place).cloned());
        let mut spread = if cells.is_empty() { self.scope.size.area() } else { 1 };
        for atom in std::mem::take(&mut self.atoms) {
            match (atom.cells(place, &self.known), &atom) {
                (None, _) => self.atoms.push(atom),
                (Some(own), Atom::In(..)) => cells.push(own),
                (Some(own), _) => {
                    let is_path = matches!(atom, Atom::Path(..));
                    spread = spread.min(if is_path { CELLS_PER_PATH } else { 1 });
                    cells.push(own);
                }
            }
        }
        self.choices = self.choices.saturating_mul(spread);

        // What is left of it can only be tried cell by cell.
        let (mark, mut trial, mut facts) = (self.next_mark(), self.known.clone(), Vec::new());
        trial.insert(place, marked(&mark));
        for atom in std::mem::take(&mut self.atoms) {
            match atom.fact(&trial).filter(|_| atom.places().contains(&place)) {
                Some(fact) => facts.push(fact),
                None => self.atoms.push(atom),
            }
        }
        if facts.is_empty() {
            return cells;
        }
        vec![Operator::Those.of([Term::text(&mark), intersection(cells), all_of(&facts)])]
    }

    fn next_mark(&self) -> String {
        match self.scope.level {
            0 => format!("square {}", self.marks + 1),
            level => format!("square {level}.{}", self.marks + 1),
        }
    }

    /// A mark that no other square of the clause will get.
    pub fn reserve_mark(&mut self) -> String {
        let mark = self.next_mark();
        self.marks += 1;
        mark
    }

    /// The move that chooses `place`, and gives it a mark.
    fn choose(&mut self, place: Place) -> Term {
        let (cells, mark) = (intersection(self.take_cells(place)), self.reserve_mark());
        self.known.insert(place, marked(&mark));
        Operator::Choose.of([Term::text(&mark), cells])
    }

    /// The variables that are not known, among the atoms' places and `more`.
    pub fn unknown(&self, more: &[Place]) -> BTreeSet<Place> {
        let places = self.atoms.iter().flat_map(Atom::places).chain(more.iter().copied());
        places.filter(|place| !self.known.contains_key(place)).collect()
    }

    /// The moves that choose all of `places`. One that follows from those before it comes first.
    pub fn choose_all(&mut self, mut places: BTreeSet<Place>) -> Vec<Term> {
        let mut moves = Vec::new();
        loop {
            let follows = |&place: &Place| {
                let mut links = self.atoms.iter().filter(|atom| !matches!(atom, Atom::In(..)));
                links.any(|atom| atom.cells(place, &self.known).is_some())
            };
            let Some(next) = places.iter().copied().find(follows).or(places.first().copied())
            else {
                return moves;
            };
            places.remove(&next);
            moves.push(self.choose(next));
        }
    }

    /// Takes all that is left, as facts.
    pub fn take_all(&mut self) -> Vec<Term> {
        self.simplify(&[]);
        let mut facts = self.take_facts();
        let choices = self.choose_all(self.unknown(&[]));
        facts.extend(terms::join(Operator::Then, &choices).map(|all| Operator::Could.of([all])));
        facts
    }
}
