//! The learner's problem as tasks for Popper, which searches the same clauses.
//!
//! The tasks are as easy for Popper as they can be made. Misreadings are mended, the facing is
//! given, and every condition is a table of facts about one example, so that a clause has one
//! variable. Popper needs negative examples, so it is also shown every move that kibitz's rules
//! forbid, and which positions have no move.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use kibitz_board::{Game, Outcome, Player, Position};

use crate::change::{Change, Play, Verb};
use crate::endings::language::Property;
use crate::fit::Fit;
use crate::moves::proposal;

/// The three files of one task.
#[derive(Debug, Clone)]
pub struct PopperTask {
    /// The predicate to learn: `legal`, or `won` or `lost` for the player to move.
    pub name: &'static str,
    /// `bias.pl`.
    pub bias: String,
    /// `bk.pl`.
    pub background: String,
    /// `exs.pl`.
    pub examples: String,
}

/// An example: what is true of it, and whether it is positive.
type Case = (Vec<String>, bool);

pub(crate) fn tasks(fit: &Fit) -> Vec<PopperTask> {
    let cases = [
        ("legal", 3, moves(fit)),
        ("won", 2, endings(fit, |mover| mover)),
        ("lost", 2, endings(fit, Player::opponent)),
    ];
    let needed =
        cases.into_iter().filter(|(.., cases)| cases.iter().any(|&(_, is_positive)| is_positive));
    needed.map(|(name, max_body, cases)| task(name, max_body, &cases)).collect()
}

/// A Prolog name for anything that can be debug-printed.
fn name(thing: impl std::fmt::Debug) -> String {
    let text = format!("{thing:?}").to_lowercase().replace('-', "back");
    Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()))
        .join("_")
}

fn moves(Fit { theory, examples, .. }: &Fit) -> Vec<Case> {
    let mut seen = BTreeMap::<Verb, Vec<(&Position, Play)>>::new();
    for example in
        examples.iter().filter(|example| theory.allows(&example.position, example.change))
    {
        if let Change::Play(play) = example.change {
            seen.entry(play.verb).or_default().push((&example.position, play));
        }
    }
    let (positions, mut cases) =
        (BTreeSet::from_iter(examples.iter().map(|e| &e.position)), BTreeSet::new());
    for (&verb, seen) in &seen {
        let conditions = proposal::conditions(theory.setting, verb, seen);
        let facts = |position, play| {
            let met = conditions
                .iter()
                .filter(|condition| condition.is_met(theory.setting, position, play));
            Vec::from_iter(met.map(name).chain([name(("is", verb))]))
        };
        cases.extend(seen.iter().map(|&(position, play)| (facts(position, play), true)));
        for &position in &positions {
            let illegal =
                verb.plays(position).filter(|&play| !theory.allows(position, Change::Play(play)));
            cases.extend(illegal.map(|play| (facts(position, play), false)));
        }
    }
    Vec::from_iter(cases)
}

fn endings(Fit { theory, labels, games, .. }: &Fit, winner: fn(Player) -> Player) -> Vec<Case> {
    let properties = Property::all(theory.setting, labels.ends.iter().flat_map(|(lasts, _)| lasts));
    let case = |position: &Position| {
        let (features, mover) = (theory.features(position), position.to_move);
        let mut facts = Vec::from_iter(features.is_stuck.then(|| "has_no_move".to_owned()));
        for (whose, player) in [("own", mover), ("other", mover.opponent())] {
            facts.extend(
                properties
                    .iter()
                    .filter(|property| property.holds(&features, player))
                    .map(|property| name((whose, property))),
            );
        }
        (facts, theory.outcome(position) == Some(Outcome::Win(winner(mover))))
    };
    Vec::from_iter(BTreeSet::from_iter(games.iter().flat_map(|game| &game.positions).map(case)))
}

fn task(head: &'static str, max_body: usize, cases: &[Case]) -> PopperTask {
    let (mut facts, mut examples) =
        (BTreeMap::<&str, String>::new(), [String::new(), String::new()]);
    // Writing to a string cannot fail.
    for (i, (true_of_it, is_positive)) in cases.iter().enumerate() {
        let sign = usize::from(!is_positive);
        let _ = writeln!(examples[sign], "{}({head}(e{i})).", ["pos", "neg"][sign]);
        for fact in true_of_it {
            let _ = writeln!(facts.entry(fact).or_default(), "{fact}(e{i}).");
        }
    }
    let body = String::from_iter(facts.keys().map(|fact| format!("body_pred({fact},1).\n")));
    let bias = format!("max_vars(1).\nmax_body({max_body}).\nhead_pred({head},1).\n{body}");
    PopperTask {
        name: head,
        bias,
        background: facts.into_values().collect(),
        examples: examples.concat(),
    }
}
