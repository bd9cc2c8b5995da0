//! The small changes to the rules of movement that could be right, for all that the search has found.

use kibitz_rules::language::{Term, Type};
use kibitz_rules::{Lattice, Setting};

use crate::Bits;
use crate::grammar::{Breadth, Grammar, Rewrites, mentions, name_of, term};
use crate::moves::{
    Ban, Clause, Compass, Hypothesis, Part, Patch, forbidden, priorities, removals, replaced,
    resorts, with_another_kind,
};
use crate::task::Task;

/// How unlikely each sort of rival is before any game is seen: one more plain move, a rule that many
/// games have, and any other change.
const PLAIN: Bits = 3.0;
const CUSTOMARY: Bits = 4.5;
const OTHER: Bits = 6.0;

pub(super) struct Rival {
    pub moves: Hypothesis,
    /// Its board, if that is another.
    pub setting: Option<Setting>,
    /// How unlikely it is before any game is seen.
    pub prior: Bits,
    /// Whether it lifts a limit, which may then also be right in only some cases.
    pub lifts_limit: bool,
}

pub(super) fn rivals(task: &Task, moves: &Hypothesis) -> Vec<Rival> {
    let adding = |part| Patch::adding([part]);
    let mut patches = Vec::from_iter(
        plain_moves(task.grammar, moves).into_iter().map(|own| (PLAIN, adding(Part::May(own)))),
    );
    let pass = Part::May(Clause::new(None, None, term("pass", [])));
    let customary = resorts().into_iter().chain([pass]).chain(in_passing(moves));
    let customary = customary.map(adding).chain(promotions(task.grammar, moves));
    patches.extend(customary.chain(priorities(task, moves)).map(|own| (CUSTOMARY, own)));
    for part in &moves.parts {
        patches
            .extend(changes(task, part).map(|(prior, new)| (prior, Patch::replacing(part, [new]))));
    }
    let rival = |(prior, patch): (Bits, Patch)| {
        let is_permitted = patch.add.iter().all(|part| task.grammar.permits(&part.rule()));
        let changed = moves.patched(&patch).filter(|own| is_permitted && own != moves)?;
        Some(Rival { moves: changed, setting: None, prior, lifts_limit: false })
    };
    let mut all = Vec::from_iter(patches.into_iter().filter_map(rival));
    for patch in removals(moves) {
        let effects = |part: &Part| match part {
            Part::May(clause) => clause.sequel.len(),
            Part::Afterwards(_) | Part::Resort(_) => 1,
            _ => 0,
        };
        let [before, after] =
            [&patch.remove, &patch.add].map(|own| own.iter().map(effects).sum::<usize>());
        if let Some(looser) = moves.patched(&patch).filter(|_| before == after) {
            let prior = PLAIN + looser.bits() - moves.bits();
            all.push(Rival { moves: looser, setting: None, prior, lifts_limit: true });
        }
    }
    all
}

/// The same moves on plain squares, unless those are the board. A few games may happen to keep to the links
/// of another.
pub(super) fn on_squares(setting: &Setting, moves: &Hypothesis) -> Option<Rival> {
    let squares = Setting {
        lattice: Lattice::Squares,
        lines: Vec::new(),
        curves: Vec::new(),
        ..setting.clone()
    };
    (squares != *setting).then(|| Rival {
        moves: moves.clone(),
        setting: Some(squares),
        prior: PLAIN,
        lifts_limit: false,
    })
}

/// Each plain step and capture of each piece that moves, and each learned jump and leap in other directions.
pub(crate) fn plain_moves(grammar: &Grammar, moves: &Hypothesis) -> Vec<Clause> {
    let (directions, mut all) = (grammar.terms("Direction", Breadth::Narrow), Vec::new());
    for Clause { mover, action, .. } in moves.clauses().filter(|own| own.mover.is_some()) {
        let (mut paths, mut actions) = (Vec::new(), Vec::new());
        for ways in &directions {
            paths.push(term("go(A)", [ways]));
            match name_of(action) {
                "jump_capture" => actions.push(term("jump_capture(A)", [ways])),
                "jump_to" => actions.push(term("jump(A, B)", [&action.args()[0], ways])),
                _ => {}
            }
        }
        for leap in action.parts().filter(|own| name_of(own) == "leaps") {
            let numbers = [&leap.args()[0], &leap.args()[1]];
            paths.extend(["go(leaps(A, B))", "go(leaps(0 - A, B))"].map(|own| term(own, numbers)));
        }
        for path in &paths {
            actions.extend(["go_on(A, empty)", "go_on(A, theirs)"].map(|own| term(own, [path])));
        }
        for action in actions.into_iter().filter(|own| grammar.permits(own)) {
            let clause = Clause::new(None, mover.clone(), action);
            all.extend((!all.contains(&clause)).then_some(clause));
        }
    }
    all
}

/// A piece that has just gone two steps may be captured as though it had gone one.
fn in_passing(moves: &Hypothesis) -> Vec<Part> {
    let mut all = Vec::new();
    let double = term("go_on(steps(2, forward), empty)", []);
    for pieces in
        moves.clauses().filter(|own| own.action == double).filter_map(|own| own.mover.as_ref())
    {
        let victims = match (name_of(pieces), pieces.args()) {
            ("your", [kind]) => term("their(A)", [kind]),
            _ => term("theirs", []),
        };
        for capture in moves.clauses().filter(|own| own.mover.as_ref() == Some(pieces)) {
            if let ("go_on", [path, onto]) = (name_of(&capture.action), capture.action.args())
                && name_of(onto) == "theirs"
            {
                let action = term("go_on(A, empty & just_crossed(B, backward))", [path, &victims]);
                let sequel = vec![term("capture(A & reach(it, go(backward)))", [&victims])];
                all.push(Part::May(Clause {
                    sequel,
                    ..Clause::new(None, Some(pieces.clone()), action)
                }));
            }
        }
    }
    all
}

/// A kind that only goes forward would be of no more use on the far row, so it may become another there.
fn promotions(grammar: &Grammar, moves: &Hypothesis) -> Vec<Patch> {
    if moves.parts.iter().any(|part| mentions(&part.rule(), &["become"])) {
        return Vec::new();
    }
    // That it may not stay as it is there can have been taken for a ban.
    let (mut unbanned, is_far) =
        (Patch::default(), |ban: &Ban| mentions(&forbidden(ban), &["far_row"]));
    for part in &moves.parts {
        match part {
            Part::Forbid(ban) if is_far(ban) => {}
            Part::May(clause) if clause.bans.iter().any(is_far) => {
                let bans = clause.bans.iter().filter(|own| !is_far(own)).cloned().collect();
                unbanned.add.push(Part::May(Clause { bans, ..clause.clone() }));
            }
            _ => continue,
        }
        unbanned.remove.push(part.clone());
    }
    let (kinds, mut all) = (grammar.terms("Kind", Breadth::Narrow), Vec::new());
    for kind in &kinds {
        let pieces = term("your(A)", [kind]);
        let own = Vec::from_iter(moves.clauses().filter(|own| own.mover.as_ref() == Some(&pieces)));
        let is_forward = |own: &&Clause| {
            let mut ways = own.action.parts().filter(|part| part.type_of() == Type::Ways);
            ways.next().is_some_and(|own| ["forward", "diagonally_forward"].contains(&name_of(own)))
        };
        if !own.is_empty() && own.iter().all(is_forward) {
            for other in kinds.iter().filter(|own| *own != kind) {
                let effect = term("whenever(some(it & A & far_row), become(B))", [&pieces, other]);
                all.push_mut(unbanned.clone()).add.push(Part::Afterwards(effect));
            }
        }
    }
    all
}

/// What one part could be instead.
fn changes(task: &Task, part: &Part) -> impl Iterator<Item = (Bits, Part)> {
    let mut all = Vec::new();
    match part {
        Part::Afterwards(effect) => {
            all.extend(other_effects(task, effect).map(|own| (CUSTOMARY, Part::Afterwards(own))));
        }
        Part::May(clause) => {
            if clause.side.is_some() {
                all.push((PLAIN, Part::May(Clause { side: None, ..clause.clone() })));
            }
            let rewrites = [Rewrites::Wider, Rewrites::Narrower, Rewrites::Rival];
            let rewritten = rewrites.map(|which| task.grammar.rewritten(&clause.action, which));
            for action in rewritten.into_iter().flatten().chain(other_ways(task, clause)) {
                all.push((OTHER, Part::May(Clause { action, ..clause.clone() })));
            }
            for (place, effect) in clause.sequel.iter().enumerate() {
                for other in other_effects(task, effect) {
                    let mut changed = clause.clone();
                    changed.sequel[place] = other;
                    all.push((CUSTOMARY, Part::May(changed)));
                }
            }
        }
        _ => {}
    }
    all.into_iter()
}

/// A slide or a chain in one direction more.
fn other_ways(task: &Task, clause: &Clause) -> Vec<Term> {
    let is_long =
        clause.is_chain() || mentions(&clause.action, &["slide", "slide_over", "long_jump"]);
    let named = clause.action.parts().find(|part| part.type_of() == Type::Ways).filter(|_| is_long);
    let Some(old) = named else { return Vec::new() };
    let links = Compass::of_links(task.setting);
    let with = |direction: Term| {
        let (own, more) = (links.set(task.setting, old)?, links.set(task.setting, &direction)?);
        Some(replaced(&clause.action, old, &links.name(own | more).filter(|_| own | more != own)?))
    };
    task.grammar.terms("Direction", Breadth::Narrow).into_iter().filter_map(with).collect()
}

/// Its rewrites, and a choice of one more kind to become.
fn other_effects(task: &Task, effect: &Term) -> impl Iterator<Item = Term> {
    task.grammar
        .rewritten(effect, Rewrites::Rival)
        .into_iter()
        .chain(with_another_kind(task, effect))
}
