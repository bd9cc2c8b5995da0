//! Doubts about where the game ends: positions unlike all in which it went on, or unlike all that one
//! ending has ended.

use std::collections::BTreeMap;

use kibitz_board::Player;
use kibitz_records::Reply;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Probe, Query, Stage};

use super::agenda::{Case, Doubt, Next, Search};
use super::novel::{self, Class};
use super::pool::Pool;
use crate::Bits;
use crate::endings::facts;
use crate::evidence::{At, States};
use crate::grammar::{mentions, price, term};
use crate::moves::Part;
use crate::tables::{Grain, Literal, Row, Slot, Table, View};
use crate::theory::Theory;

/// The price of another outcome for a sort of end that no game has shown.
const UNSEEN: Bits = 2.0;
/// A game has few sorts of ending, so one more costs less than its literal does among all that there are.
const ENDING: Bits = -1.5;
/// Games mostly end when something comes about, and not when it ceases.
const NEGATION: Bits = 2.5;
/// An exception to an ending costs this much more each time that its examples double.
const A_DOUBLING: Bits = 1.0;

/// What the rules make of a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    GoesOn,
    /// The player to move is stuck, and no ending holds.
    Stuck,
    /// The first ending that holds, and whether it does of the player who has just moved.
    Ended(usize, bool),
    /// The same, where another says otherwise.
    Contested(usize, bool),
}

pub(super) fn doubts(search: &Search, theory: &Theory) -> Vec<Doubt> {
    let (task, pool) = (search.task, search.pool);
    let rules = theory.moves.only(|part| !matches!(part, Part::Priority(_))).rules(task.setting);
    let conditions = theory.endings.rules.iter().map(|rule| rule.args()[0].clone());
    let values = conditions.flat_map(|own| [own.clone(), Operator::Opponent.of([own])]);
    let query = Query {
        after: term("pass", []),
        values: [term("stuck", [])].into_iter().chain(values).collect(),
    };
    let Ok(mut probe) = Probe::new(&rules, &[query], Stage::Start) else { return Vec::new() };
    let (mut states, mut words) = (States::new(&pool.games), Vec::new());
    let mut standing = |at: At| {
        words.clear();
        let state = states.at(&mut probe, at);
        probe.ask(0, state, &[], &mut words);
        let sets = words.chunks(probe.width()).skip(probe.planes());
        let holds = Vec::from_iter(sets.map(|set| set.iter().any(|&word| word != 0)));
        standing(&theory.endings.rules, &holds)
    };

    // Each standing has a class as the player to move sees it, and one as the other does.
    let mut classes = BTreeMap::<Standing, [Class; 2]>::new();
    let views = |at| [View::Mover, View::Other].map(|view| Row { at, view });
    for (index, game) in pool.games[..pool.own].iter().enumerate() {
        // A question that has been put is not put again, whatever came of it.
        let is_known = |&turn: &usize| {
            game.standing(turn).is_some()
                || turn == game.turns() && game.reply == Some(Reply::Declined)
        };
        for at in (0..=game.turns()).filter(is_known).map(|turn| (index, turn)) {
            let both = classes.entry(standing(at)).or_default();
            both.iter_mut().zip(views(at)).for_each(|(class, row)| class.known.push(row));
        }
    }
    for &at in pool.reached.iter().filter(|at| at.1 > 0) {
        for (class, row) in classes.entry(standing(at)).or_default().iter_mut().zip(views(at)) {
            class.open.push((row, Case { at, next: Next::None }));
        }
    }

    let (mut all, mut shown, mut goes_on) = (Vec::new(), Vec::new(), Vec::new());
    for (standing, both) in classes {
        let (examples, is_end) = (both[0].known.len() as Bits, standing != Standing::GoesOn);
        if both[0].known.is_empty() {
            let cases = both[0].open.iter().map(|own| own.1.clone()).collect();
            all.push(Doubt { bits: UNSEEN, cases, ending: None });
        } else if !both[0].open.is_empty() {
            if let Standing::Ended(ending, _) = standing
                && mentions(&theory.endings.rules[ending], &["you_are"])
            {
                all.extend(lopsided(pool, &both[0]));
            }
            let bits = ENDING + if is_end { A_DOUBLING * (1.0 + examples).log2() } else { 0.0 };
            shown.extend(both.map(|class| Class {
                bits,
                negation: if is_end { 0.0 } else { NEGATION },
                ..class
            }));
            goes_on.extend([!is_end; 2]);
        }
    }
    let known = theory.moves.literals();
    let is_cheap = |own: &Term| {
        ENDING + Literal::OVERHEAD + price(own) <= search.most_bits
            || known.iter().any(|literal| literal.term == *own)
    };
    let terms = facts(task, &theory.moves, task.breadth()).into_iter().filter(is_cheap);
    let terms = Vec::from_iter(terms.map(|own| (Slot::Now, own)));
    let table =
        Table::knowing(&known, &rules, &terms, &pool.games, &novel::rows(&shown), Grain::Rows);
    for (doubts, goes_on) in novel::doubts(search, &shown, &table).into_iter().zip(goes_on) {
        for (doubt, literal) in doubts {
            all.push(Doubt { ending: (goes_on && literal.holds).then_some(literal.term), ..doubt });
        }
    }
    all
}

/// An ending that one side has always won may go by a count. So each side's greatest lead in pieces is in
/// doubt, if that is far beyond any that is known.
fn lopsided(pool: &Pool, class: &Class) -> impl Iterator<Item = Doubt> {
    Player::BOTH.into_iter().filter_map(move |side| {
        let lead = |row: &Row| {
            let board = &pool.games[row.at.0].boards[row.at.1];
            board.count(side) as isize - board.count(side.opponent()) as isize
        };
        let known = class.known.iter().map(lead).max()?.max(1);
        let (row, case) = class.open.iter().max_by_key(|own| lead(&own.0))?;
        (lead(row) > 2 * known).then(|| Doubt {
            bits: UNSEEN,
            cases: vec![case.clone()],
            ending: None,
        })
    })
}

/// `holds` says whether the player to move is stuck, and then for each of `endings` whether it holds of
/// that player and of the other.
fn standing(endings: &[Term], holds: &[bool]) -> Standing {
    let mut verdicts = Vec::new();
    for (place, _) in holds.iter().skip(1).enumerate().filter(|own| *own.1) {
        let (ending, is_of_other) = (place / 2, place % 2 == 1);
        let has_mover_won = match &endings[ending] {
            Term::Operator(Operator::Draw, _) => None,
            Term::Operator(Operator::Lose, _) => Some(is_of_other),
            _ => Some(!is_of_other),
        };
        verdicts.push((ending, is_of_other, has_mover_won));
    }
    match verdicts[..] {
        [] if holds.first() == Some(&true) => Standing::Stuck,
        [] => Standing::GoesOn,
        [(ending, of_other, first), ..] if verdicts.iter().any(|own| own.2 != first) => {
            Standing::Contested(ending, of_other)
        }
        [(ending, of_other, _), ..] => Standing::Ended(ending, of_other),
    }
}
