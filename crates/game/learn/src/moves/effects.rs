//! What follows from a move: pieces that are captured, turned over, crowned, carried or put down.
//!
//! The games show each effect in full, so this is learning from labelled cells. An effect either
//! strikes all the cells of some set, or lets the player choose one of them.

use std::cmp::Reverse;

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term, Type};
use kibitz_rules::{Probe, Query, Stage};

use super::cover::{kind_of, pieces_like};
use super::hypothesis::Hypothesis;
use super::leftovers::{Edit, Leftover, leftovers};
use crate::Bits;
use crate::evidence::{At, States, spread};
use crate::grammar::{Breadth, name_of, region, term};
use crate::tables::{
    Column, Conjunction, Grain, Literal, Row, Search, Slot, Table, View, all_of, count, count_both,
    remove,
};
use crate::task::Task;

/// The turns with an effect that are looked at, and those with none.
const MOST_WITH: usize = 500;
const MOST_WITHOUT: usize = 1500;
/// With so many turns that can be read in only one way, the others are left out.
const ENOUGH_CLEAR: usize = 30;
const MOST_EDITS: usize = 4;
/// An effect is the union of at most so many conjunctions.
const MOST_CASES: usize = 3;
/// The bits that a cell saves if it is rightly struck, and costs if it is wrongly.
const RIGHT: Bits = 12.0;
const WRONG: Bits = 16.0;

/// Whose effects are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those of every move.
    Afterwards,
    /// Those of one clause, which cannot be made without them.
    Sequel,
}

/// The turns, with the grammar's terms on each of their cells.
struct Examples<'a> {
    task: &'a Task<'a>,
    scope: Scope,
    rows: Vec<Leftover>,
    table: Table,
    width: usize,
}

/// For each edit that `turns` show beyond the moves of `hypothesis`, the rival ways to state it. Each
/// way is a list of moves. The `missed` turns are in order, and are looked at first.
pub(crate) fn effects(
    task: &Task,
    hypothesis: &Hypothesis,
    turns: &[At],
    missed: &[At],
    scope: Scope,
) -> Vec<Vec<Vec<Term>>> {
    let mut all = leftovers(task, hypothesis, turns);
    if all.iter().filter(|own| !own.is_ambiguous && !own.edits.is_empty()).count() >= ENOUGH_CLEAR {
        all.retain(|own| !own.is_ambiguous);
    }
    let mut edits = Vec::<(Edit, Vec<usize>)>::new();
    for (row, own) in all.iter().enumerate() {
        for (edit, _) in &own.edits {
            match edits.iter_mut().find(|known| known.0 == *edit) {
                Some((_, rows)) => rows.extend((rows.last() != Some(&row)).then_some(row)),
                None => edits.push((edit.clone(), vec![row])),
            }
        }
    }
    edits.retain(|(edit, rows)| rows.len() >= task.least_support && *edit != Edit::Drop);
    edits.sort_by_key(|(_, rows)| Reverse(rows.len()));
    edits.truncate(MOST_EDITS);
    // What is rare beside the commonest edit is left for a later round, in which it must pay for itself.
    let commonest = edits.first().map_or(0, |(_, rows)| rows.len());
    edits.retain(|(_, rows)| 10 * rows.len() >= commonest);
    if edits.is_empty() {
        return Vec::new();
    }
    let plain = Vec::from_iter((0..all.len()).filter(|&row| all[row].edits.is_empty()));
    let mut kept = spread(&plain, MOST_WITHOUT);
    // A missed turn with no effect is one in which the rules so far have one too many.
    let spared = plain.iter().copied().filter(|&row| missed.binary_search(&all[row].at).is_ok());
    kept.extend(spread(&Vec::from_iter(spared), MOST_WITH));
    kept.extend(edits.iter().flat_map(|(_, rows)| spread(rows, MOST_WITH)));
    kept.sort_unstable();
    kept.dedup();
    let examples =
        Examples::new(task, scope, kept.into_iter().map(|row| all[row].clone()).collect());
    let mut found = Vec::from_iter(edits.iter().map(|(edit, _)| examples.ways_to_state(edit)));
    for ways in &mut found {
        ways.retain(|moves| moves.iter().all(|own| task.grammar.permits(own)));
    }
    found.retain(|ways| !ways.is_empty());
    found
}

impl<'a> Examples<'a> {
    fn new(task: &'a Task, scope: Scope, rows: Vec<Leftover>) -> Self {
        let mut crowned = [Vec::new(), Vec::new()];
        for row in &rows {
            let cells = &mut crowned[mover(task, row).index()];
            let is_crowned = |own: &&(Edit, _)| matches!(own.0, Edit::Become(_));
            cells.extend(row.edits.iter().filter(is_crowned).map(|own| own.1));
            cells.sort_unstable();
            cells.dedup();
        }
        let grammar = task.grammar.clone().with_places(task.setting);
        let grammar = grammar.with("Zone", region(task.setting, &crowned));
        let mut terms = Vec::new();
        for (slot, sort) in [
            (Slot::Now, "Struck"),
            (Slot::Now, "Trigger"),
            (Slot::Before, "Phase"),
            (Slot::Before, "PhaseNumber"),
        ] {
            terms.extend(grammar.terms(sort, Breadth::Wide).into_iter().map(|own| (slot, own)));
        }
        let views =
            rows.iter().map(|row| Row { at: row.at, view: View::Midway(row.words.clone()) });
        let table = Table::new(
            &task.bare_rules(),
            &terms,
            task.games,
            &Vec::from_iter(views),
            Grain::Cells,
        );
        let width = rows.first().map_or(1, |row| row.width);
        Self { task, scope, rows, table, width }
    }

    fn ways_to_state(&self, edit: &Edit) -> Vec<Vec<Term>> {
        if let Edit::Lift(_) = edit {
            return Vec::from_iter(self.carrying(edit));
        }
        let (struck, domain) = (self.struck(edit), self.domain(edit));
        let (cases, left) = self.cases(struck.clone(), &domain, &|_| true);
        let every = cases.iter().map(|case| self.striking_all(edit, case, &domain));
        // A move of a clause's own that always captured is taken to need its victim.
        let is_needed = self.scope == Scope::Sequel
            && matches!(edit, Edit::Clear(_))
            && self.rows.iter().all(|row| row.cells(edit).next().is_some());
        let every = every.map(|effect| match (name_of(&effect), effect.args()) {
            ("capture", [cells]) if is_needed && cases.len() == 1 => {
                term("capture_needed(A)", [cells])
            }
            _ => effect,
        });
        let mut ways = Vec::from_iter(Some(Vec::from_iter(every)).filter(|own| !own.is_empty()));
        let is_nearly_all = left * 20 <= count(&struck);
        if !is_nearly_all && matches!(edit, Edit::Clear(_) | Edit::Put { .. } | Edit::TurnOver) {
            ways.extend(self.striking_one(edit, &struck, &domain).into_iter().map(|own| vec![own]));
        }
        ways
    }

    fn struck(&self, edit: &Edit) -> Vec<u64> {
        self.rows.iter().flat_map(|row| row.set(row.cells(edit))).collect()
    }

    fn domain(&self, edit: &Edit) -> Vec<u64> {
        let mut cells = edit.domain();
        if let Edit::Become(_) = edit {
            cells = term("it & A", [&cells]);
        }
        let query = Query { after: term("pass", []), values: vec![cells] };
        let mut all = Vec::new();
        if let Ok(mut probe) = Probe::new(&self.task.bare_rules(), &[query], Stage::Midway) {
            let (mut states, mut words) = (States::new(self.task.games), Vec::new());
            for row in &self.rows {
                let state = states.at(&mut probe, row.at);
                probe.ask(0, state, &row.words, &mut words);
                all.extend(words.drain(..).skip(probe.planes() * self.width));
            }
        }
        all.resize(self.rows.len() * self.width, 0);
        all
    }

    /// Conjunctions whose union is about `wanted`, within `domain`, and how many cells they lack.
    fn cases(
        &self,
        mut wanted: Vec<u64>,
        domain: &[u64],
        may_use: &dyn Fn(&Column) -> bool,
    ) -> (Vec<Conjunction>, usize) {
        let (mut unwanted, mut cases) = (domain.to_vec(), Vec::new());
        remove(&mut unwanted, &wanted);
        let worth = |right, wrong| RIGHT * right as Bits - WRONG * wrong as Bits;
        while cases.len() < MOST_CASES && count(&wanted) >= self.task.least_support {
            let (unwanted, worth) = (&unwanted[..], &worth);
            let search = Search { wanted: &wanted, unwanted, worth, may_use, longest: 3, beam: 8 };
            let Some(case) = self.table.best(&search) else { break };
            remove(&mut wanted, &case.words);
            cases.push(case);
        }
        (cases, count(&wanted))
    }

    /// The cells of a case, within `within`, and the fact under which it holds.
    fn parts(&self, case: &Conjunction, within: &Term, domain: &[u64]) -> (Term, Option<Term>) {
        let (facts, cells): (Vec<_>, Vec<_>) =
            case.literals.iter().partition(|own| own.term.type_of() == Type::Fact);
        // Most terms for pieces to capture name their side themselves.
        let is_within = count_both(&case.words, domain) == count(&case.words)
            && cells.iter().any(|own| {
                own.holds && own.term.expand().is_ok_and(|own| own.uses(Operator::Pieces))
            })
            && matches!(name_of(within), "yours" | "theirs");
        let cells = (!is_within)
            .then(|| within.clone())
            .into_iter()
            .chain(cells.into_iter().map(Literal::signed));
        (
            all_of(cells).unwrap_or(within.clone()),
            all_of(facts.into_iter().map(Literal::after_the_move)),
        )
    }

    fn striking_all(&self, edit: &Edit, case: &Conjunction, domain: &[u64]) -> Term {
        let (cells, fact) = self.parts(case, &self.narrowest(edit), domain);
        let effect = match edit {
            Edit::Become(_) => {
                let is_there = all_of(
                    [term("it", [])]
                        .into_iter()
                        .chain(cells.split(Operator::Intersection).into_iter().cloned()),
                );
                term("whenever(some(A), B)", [&is_there.unwrap_or(cells), &self.crowning(edit)])
            }
            Edit::TurnOver => term("turn_over(A)", [&cells]),
            Edit::Put { side, kind, .. } => term("put(A, B, C)", [side, kind, &cells]),
            _ => term("capture(A)", [&cells]),
        };
        fact.map_or(effect.clone(), |fact| term("whenever(A, B)", [&fact, &effect]))
    }

    /// A clause's own examples are few, so it captures only the kind that they all show.
    fn narrowest(&self, edit: &Edit) -> Term {
        let mut kinds = self.rows.iter().flat_map(|row| {
            let pieces = row.cells(edit).filter_map(|square| row.board.content(square).piece());
            pieces.map(|piece| pieces_like(self.task.setting, piece, mover(self.task, row)))
        });
        match (edit, self.scope, kinds.next()) {
            (Edit::Clear(_), Scope::Sequel, Some(first)) if kinds.all(|own| own == first) => first,
            _ => edit.domain(),
        }
    }

    /// The choice among the kinds that the piece was seen to become.
    fn crowning(&self, edit: &Edit) -> Term {
        let mut kinds = Vec::new();
        for row in &self.rows {
            let seen = &self.task.games[row.at.0].boards[row.at.1 + 1];
            let pieces = row.cells(edit).filter_map(|square| seen.content(square).piece());
            kinds.extend(pieces.map(|piece| kind_of(self.task.setting, piece)));
        }
        kinds.sort_by_key(Term::to_string);
        let shown = kinds.chunk_by(Term::eq).filter(|same| same.len() >= self.task.least_support);
        let choices = shown.map(|same| term("become(A)", [&same[0]]));
        Operator::Either.join(choices).unwrap_or_else(|| term("pass", []))
    }

    fn carrying(&self, lift: &Edit) -> Option<Vec<Term>> {
        let [from, to] = [lift, &Edit::Drop].map(|edit| {
            let domain = self.domain(edit);
            let (cases, _) = self.cases(self.struck(edit), &domain, &|own| !own.is_fact());
            let cells = cases.iter().map(|case| self.parts(case, &edit.domain(), &domain).0);
            Operator::Union.join(cells)
        });
        let (from, to) = (from?, to?);
        let carry = term("carry(A, B)", [&from, &to]);
        Some(match self.scope {
            Scope::Sequel => vec![term("bring(A, B)", [&from, &to])],
            Scope::Afterwards => vec![term("whenever(some(A) & some(B), C)", [&from, &to, &carry])],
        })
    }

    /// The rival moves by which the player chooses one cell.
    fn striking_one(&self, edit: &Edit, struck: &[u64], domain: &[u64]) -> Vec<Term> {
        // A fact is all cells or none, so one cell of the domain stands for its row.
        let (mut with, mut any) = (vec![0; struck.len()], vec![0; struck.len()]);
        for (row, cells) in domain.chunks(self.width).enumerate() {
            if let Some(word) = cells.iter().position(|&word| word != 0) {
                let (place, bit) = (row * self.width + word, 1 << cells[word].trailing_zeros());
                any[place] = bit;
                with[place] = bit * u64::from(self.rows[row].cells(edit).next().is_some());
            }
        }
        let (triggers, _) = self.cases(with, &any, &Column::is_fact);
        let facts =
            triggers.iter().map(|case| all_of(case.literals.iter().map(Literal::after_the_move)));
        let trigger = facts.collect::<Option<Vec<_>>>().and_then(|all| Operator::Or.join(all));
        let one_of = |cells: &Term| match edit {
            Edit::Put { side, kind, .. } if name_of(side) == "you" => {
                term("place(A, B)", [kind, cells])
            }
            Edit::Put { side, kind, .. } => term("place_for(A, B, C)", [side, kind, cells]),
            Edit::TurnOver => term("choose(\"victim\", A); turn_over(marked(\"victim\"))", [cells]),
            _ => term("capture_one(A)", [cells]),
        };
        let (anywhere, literals) = (one_of(&edit.domain()), self.choices(struck, domain));
        let cells = [edit.domain()].into_iter().chain(literals.iter().map(Literal::signed));
        let best = one_of(&all_of(cells).unwrap_or_else(|| edit.domain()));
        let mut all = vec![best.clone(), term("or_else(A, pass)", [&best])];
        all.extend((best != anywhere).then(|| term("or_else(A, B)", [&best, &anywhere])));
        match trigger {
            Some(fact) => all.iter().map(|own| term("whenever(A, B)", [&fact, own])).collect(),
            None => all,
        }
    }

    /// The literals that best narrow the choice. Where they leave no cell, any may be chosen.
    fn choices(&self, struck: &[u64], domain: &[u64]) -> Vec<Literal> {
        let rows = struck.chunks(self.width).enumerate().filter(|(_, cells)| count(cells) > 0);
        let rows = Vec::from_iter(rows.map(|(row, _)| row * self.width..(row + 1) * self.width));
        let cost = |among: &[u64]| -> Bits {
            let of_row = |row: &std::ops::Range<usize>| match count(&among[row.clone()]) {
                0 => (count(&domain[row.clone()]) as Bits).log2(),
                _ if count_both(&among[row.clone()], &struck[row.clone()]) == 0 => WRONG,
                cells => (cells as Bits).log2(),
            };
            rows.iter().map(of_row).sum()
        };
        let (mut among, mut literals) = (domain.to_vec(), Vec::new());
        while literals.len() < MOST_CASES {
            let mut best = (cost(&among), None);
            for column in self.table.columns.iter().filter(|own| !own.is_fact()) {
                for literal in [column.literal.clone(), column.literal.negated()] {
                    let flip = u64::from(!literal.holds).wrapping_neg();
                    let words =
                        among.iter().zip(&column.words).map(|(own, word)| own & (word ^ flip));
                    let narrower = Vec::from_iter(words);
                    let bits = cost(&narrower) + column.bits;
                    if bits < best.0 {
                        best = (bits, Some((literal, narrower)));
                    }
                }
            }
            let Some((literal, narrower)) = best.1 else { break };
            literals.push(literal);
            among = narrower;
        }
        literals
    }
}

fn mover(task: &Task, row: &Leftover) -> Player {
    task.games[row.at.0].mover(row.at.1)
}
