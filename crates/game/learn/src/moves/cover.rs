//! Plain clauses for turns that no clause allows. They allow too much, and get their conditions later.

use std::collections::BTreeMap;

use kibitz_board::{Content, Piece, Player};
use kibitz_rules::Setting;
use kibitz_rules::language::{Operator, Term};

use super::hypothesis::Clause;
use super::motions::{Journey, Motions};
use crate::change::Core;
use crate::evidence::{At, spread};
use crate::grammar::{Breadth, term};
use crate::task::Task;

/// The journeys of one kind of piece that are looked at. A direction that they lack is found in a later
/// round.
const MOST_JOURNEYS: usize = 400;

/// The few turns that other clauses leave over say nothing of the directions that those explain. So each
/// move that a clause for them would add counts this many times.
const CAUTION: f64 = 8.0;

/// Which turns a clause counts as explaining.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    /// Those that it leaves with each side's pieces where they were seen.
    Whole,
    /// Those of which it explains the core.
    Core,
}

/// Clauses for `turns`. Those for one kind of piece stand together, the narrowest first.
pub(crate) fn cover(task: &Task, turns: &[At], fit: Fit) -> Vec<Clause> {
    let mut journeys = BTreeMap::<_, (Term, Vec<Journey>)>::new();
    let mut others = Vec::<(Clause, usize)>::new();
    for &(game, turn) in turns {
        let own = &task.games[game];
        let (mover, before, change) = (own.mover(turn), &own.boards[turn], own.change(turn));
        let is_single = own.boards[turn + 1].differences(before).len() == 1;
        for core in change.cores(mover, before) {
            let action = match core {
                Core::Travel { piece, from, to } => {
                    let pieces = pieces_like(task.setting, piece, mover);
                    let key = (pieces.to_string(), before.content(to) != Content::Empty);
                    let journey = Journey { at: (game, turn), from, to };
                    journeys.entry(key).or_insert((pieces, Vec::new())).1.push(journey);
                    continue;
                }
                _ if fit == Fit::Whole && !is_single => continue,
                Core::Pass => continue,
                Core::Remove(piece) => {
                    term("remove(A)", [&pieces_like(task.setting, piece, mover)])
                }
                Core::Put { piece, on } => {
                    let onto = whose(before.content(on), mover);
                    placing(task.setting, piece, mover, &onto)
                }
            };
            let clause = Clause::new(None, None, action);
            match others.iter_mut().find(|(own, _)| *own == clause) {
                Some((_, count)) => *count += 1,
                None => others.push((clause, 1)),
            }
        }
    }
    others.retain(|(clause, count)| {
        *count >= task.least_support && task.grammar.permits(&clause.action)
    });
    let mut all = Vec::from_iter(others.into_iter().map(|(clause, _)| clause));
    journeys.retain(|_, (_, own)| own.len() >= task.least_support);
    journeys.values_mut().for_each(|(_, own)| *own = spread(own, MOST_JOURNEYS));
    let (mut narrow, mut wide) = (None, None);
    let caution = if 2 * turns.len() < task.turns().min(2 * MOST_JOURNEYS) { CAUTION } else { 1.0 };
    for ((_, is_capture), (pieces, own)) in &journeys {
        let onto = term(if *is_capture { "theirs" } else { "empty" }, []);
        let motions = narrow.get_or_insert_with(|| Motions::new(task, Breadth::Narrow, []));
        let mut found = motions.explain(task, own, fit, caution);
        if found.left_over >= task.least_support {
            let every = journeys.values().flat_map(|(_, own)| own);
            let motions = wide.get_or_insert_with(|| Motions::new(task, Breadth::Wide, every));
            found = motions.explain(task, own, fit, caution);
        }
        for (side, motion) in found.motions {
            let action = motion.with(&|name| (name == "Onto").then(|| onto.clone()));
            all.push(Clause::new(side, Some(pieces.clone()), action));
        }
    }
    all
}

/// The cells that hold such a thing, as `mover` speaks of them.
pub(crate) fn whose(content: Content, mover: Player) -> Term {
    let name = match content.piece().map(Piece::owner) {
        None => "empty",
        Some(None) => "neutral",
        Some(Some(owner)) if owner == mover => "yours",
        Some(Some(_)) => "theirs",
    };
    term(name, [])
}

/// The same, with the kind where that says more.
pub(crate) fn pieces_like(setting: &Setting, piece: Piece, mover: Player) -> Term {
    let kind = kind_of(setting, piece);
    match piece.owner() {
        _ if kind == Operator::AnyKind.into() => whose(Content::Piece(piece), mover),
        None => term("of_kind(A)", [&kind]),
        Some(owner) => term(if owner == mover { "your(A)" } else { "their(A)" }, [&kind]),
    }
}

/// `any_kind`, if no side has two. A neutral kind has its name, which reads better.
pub(crate) fn kind_of(setting: &Setting, piece: Piece) -> Term {
    let has_several =
        |side| setting.kinds.iter().filter(|kind| kind.piece(Some(side)).is_some()).count() > 1;
    match setting.kind_of(piece) {
        Some(kind) if piece.owner().is_none() || Player::BOTH.into_iter().any(has_several) => {
            Term::Kind(kind.name.as_str().into())
        }
        _ => Operator::AnyKind.into(),
    }
}

/// The side of `piece`, as `mover` speaks of it.
pub(crate) fn side_of(piece: Piece, mover: Player) -> Term {
    let side = |owner| if owner == mover { Operator::You } else { Operator::Other };
    piece.owner().map_or(Operator::Neither, side).into()
}

/// The move that puts such a piece on one of the cells.
pub(crate) fn placing(setting: &Setting, piece: Piece, mover: Player, onto: &Term) -> Term {
    let kind = kind_of(setting, piece);
    match piece.owner() == Some(mover) {
        true => term("place(A, B)", [&kind, onto]),
        false => term("place_for(A, B, C)", [&side_of(piece, mover), &kind, onto]),
    }
}
