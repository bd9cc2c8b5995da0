//! Cases that are unlike all that have been seen.
//!
//! If a piece has never castled while it was attacked, then rules that forbid that still stand. So the
//! cases are sorted into classes, each of which one rule decides, and a literal that holds of no known
//! case of a class is a doubt.

use std::ops::Range;

use kibitz_dice::Dice;
use kibitz_rules::language::Operator;
use rustc_hash::{FxHashMap, FxHashSet};

use super::agenda::{Case, Doubt, Next, Search};
use crate::Bits;
use crate::evidence::{States, sound_turns, spread};
use crate::grammar::price;
use crate::moves::{Hypothesis, Options, Part, features};
use crate::tables::{Column, Grain, Literal, Row, Slot, Table, View, has};

/// No literal costs less.
pub(super) const CHEAPEST: Bits = 4.5;
/// The price of a ban beside its literal, and of one that is not about the way or the result.
const BAN: Bits = 3.0;
const OF_A_PLACE: Bits = 1.5;
/// A number has so many thresholds that one of them is nearly always new.
const THRESHOLD: Bits = 2.0;
/// A doubt keeps so many of its cases, beside those that it shares with others.
const CASES: usize = 24;

/// The cases that one rule decides.
#[derive(Default)]
pub(super) struct Class {
    /// Those that were played or answered.
    pub known: Vec<Row>,
    /// Moves that players passed over, and the bits that each would have cost random players.
    pub passed: Vec<Row>,
    pub bits_a_pass: Bits,
    /// Those that can be asked about.
    pub open: Vec<(Row, Case)>,
    /// The price of an exception to its rule, beside that of the literal.
    pub bits: Bits,
    /// What it adds to that if the literal is a negation.
    pub negation: Bits,
}

/// The rows of `classes`, in the order in which [`doubts`] wants them.
pub(super) fn rows(classes: &[Class]) -> Vec<Row> {
    let of_class = |own: &Class| {
        let open = own.open.iter().map(|open| &open.0);
        Vec::from_iter(own.known.iter().chain(&own.passed).chain(open).cloned())
    };
    classes.iter().flat_map(of_class).collect()
}

/// For each class, its doubts with their literals.
pub(super) fn doubts(
    search: &Search,
    classes: &[Class],
    table: &Table,
) -> Vec<Vec<(Doubt, Literal)>> {
    let mut end = 0;
    let mut next = |length: usize| {
        end += length;
        end - length..end
    };
    let of_class = |class: &Class| {
        let [known, passed, open] =
            [class.known.len(), class.passed.len(), class.open.len()].map(&mut next);
        let (mut found, mut kept, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for (column, holds) in table.columns.iter().flat_map(|own| [(own, true), (own, false)]) {
            let rows = |range: &Range<usize>| {
                range.clone().filter(move |&row| has(&column.words, row) == holds)
            };
            let mut bits = class.bits + bits_of(column) + if holds { 0.0 } else { class.negation };
            if bits > search.most_bits || rows(&known).next().is_some() {
                continue;
            }
            bits += search.evidence(class.bits_a_pass * rows(&passed).count() as Bits);
            let rows = Vec::from_iter(rows(&open).map(|row| row - open.start));
            if bits <= search.most_bits && !rows.is_empty() && seen.insert(rows.clone()) {
                kept.extend(spread(&rows, CASES));
                found.push((bits, rows, Literal { holds, ..column.literal.clone() }));
            }
        }
        kept.sort_unstable();
        let doubt = |(bits, mut rows, literal): (Bits, Vec<usize>, Literal)| {
            rows.retain(|row| kept.binary_search(row).is_ok());
            let cases = rows.into_iter().map(|row| class.open[row].1.clone()).collect();
            (Doubt { bits, cases, ending: None }, literal)
        };
        found.into_iter().map(doubt).collect()
    };
    classes.iter().map(of_class).collect()
}

fn bits_of(column: &Column) -> Bits {
    let Literal { slot, term, .. } = &column.literal;
    let is_of_place = matches!(slot, Slot::Before | Slot::Origin | Slot::Target);
    column.bits
        + if is_of_place { OF_A_PLACE } else { 0.0 }
        + if term.uses(Operator::AtLeast) { THRESHOLD } else { 0.0 }
}

/// The doubts about the moves that the rules allow, and about the `forbidden` ones.
pub(super) fn of_moves(
    search: &Search,
    moves: &Hypothesis,
    options: &mut Options,
    forbidden: Vec<Class>,
) -> Vec<Doubt> {
    let mut classes = allowed(search, moves, options);
    classes.extend(forbidden);
    classes.retain(|class| !class.open.is_empty());
    let least = classes.iter().map(|class| class.bits).fold(BAN, Bits::min);
    let known = moves.literals();
    let mut terms = features(search.task, moves);
    terms.retain(|(_, term)| {
        least + Literal::OVERHEAD + price(term) <= search.most_bits
            || known.iter().any(|own| own.term == *term)
    });
    let (rules, games) = (moves.rules(search.task.setting), &search.pool.games);
    let table = Table::knowing(&known, &rules, &terms, games, &rows(&classes), Grain::Rows);
    doubts(search, &classes, &table).into_iter().flatten().map(|own| own.0).collect()
}

/// A class for the captures of each clause, and one for its other moves.
fn allowed(search: &Search, moves: &Hypothesis, options: &mut Options) -> Vec<Class> {
    let (pool, mut states) = (search.pool, States::new(&search.pool.games));
    let mut classes = FxHashMap::<_, (Class, u64)>::default();
    let declined =
        (pool.watched..pool.own).filter(|&game| !pool.games[game].is_sound.contains(&true));
    let declined = declined.map(|game| (game, pool.games[game].turns() - 1));
    for at @ (game, turn) in sound_turns(&pool.games[..pool.own]).chain(declined) {
        let state = states.at(&mut options.probe, at);
        options.find(state);
        if let Some(way) = options.leading_to(pool.games[game].planes(turn + 1)).first() {
            let row = Row { at, view: View::Midway(options.after(way).into()) };
            classes.entry((way.part, way.captures)).or_default().0.known.push(row);
        }
    }
    let (room, mut dice) = (search.most_rows / moves.clauses().count().max(1), Dice::<f64>::new(0));
    for &at in pool.reached.iter().filter(|&&at| pool.is_open(at)) {
        let state = states.at(&mut options.probe, at);
        options.find(state);
        for way in options.moves().map(|ways| &ways[0]) {
            // Reservoir sampling.
            let (class, count) = classes.entry((way.part, way.captures)).or_default();
            *count += 1;
            let place = if class.open.len() < room { 0 } else { (dice.seed() % *count) as usize };
            if place < room {
                let row = Row { at, view: View::Midway(options.after(way).into()) };
                class.open.push((row, Case { at, next: Next::Allowed(way.hash) }));
                if class.open.len() > room {
                    class.open.swap_remove(place);
                }
            }
        }
    }
    let mut classes = Vec::from_iter(classes);
    classes.retain(|((part, _), _)| matches!(moves.parts[*part], Part::May(_)));
    classes.sort_by_key(|own| own.0);
    let finished = |((part, _), (mut class, _)): ((usize, _), (Class, _))| {
        // States are worked out a game at a time.
        class.open.sort_by_key(|own| own.0.at);
        // A move with effects of its own, such as castling, tends to have conditions.
        Class { bits: if moves.parts[part].has_effect() { 0.0 } else { BAN }, ..class }
    };
    classes.into_iter().map(finished).collect()
}
