//! From the typed form to a game that can be played.
//!
//! Everything but the boards ranges over a few values, so each clause is solved once for all of
//! them. The solutions that differ only in where they lie become one pattern of bit masks.

mod bits;
mod check;
mod ground;
mod instance;
mod meaning;
mod packed;
mod pattern;
mod probe;
mod shadow;

use std::collections::BTreeSet;

use self::ground::Grounder;
use self::instance::Instance;
use self::packed::Instances;
pub use self::packed::PackedGame;
pub use self::probe::Probe;
pub use self::shadow::shadowed_endings;
use kibitz_files::Fault;

use crate::Engine;
use crate::form::{Clause, Predicate, Rules, Value};

pub(crate) fn compile(rules: &Rules) -> Result<Engine, Fault> {
    let size = rules.initial.board.size();
    let mut grounder = Grounder::new(size, rules.facing);
    let moves = instances(&rules.moves, &Predicate::LegalMove, &mut grounder)?;
    let endings = instances(&rules.endings, &Predicate::Outcome, &mut grounder)?;
    Ok(match size.area() {
        ..=64 => Engine::Small(PackedGame::new(rules.initial, &moves, &endings)),
        _ => Engine::Large(PackedGame::new(rules.initial, &moves, &endings)),
    })
}

fn instances(
    clauses: &[Clause],
    head: &Predicate,
    grounder: &mut Grounder,
) -> Result<Instances, Fault> {
    let mut all = Instances::default();
    for clause in clauses {
        let mut distinct = [BTreeSet::new(), BTreeSet::new()];
        grounder.ground(clause, head, &mut |head, needs| {
            let (player, outcome) = match *head {
                [Value::Player(player), _, Value::Outcome(outcome)] => (player, Some(outcome)),
                [Value::Player(player), ..] => (player, None),
                _ => return,
            };
            let found = Instance::all_meeting(needs).into_iter();
            distinct[player.index()].extend(found.map(|instance| (outcome, instance)));
        })?;
        for (side, distinct) in all.iter_mut().zip(distinct) {
            side.push(Vec::from_iter(distinct));
        }
    }
    Ok(all)
}
