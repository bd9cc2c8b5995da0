//! Changes to a hypothesis that may explain the turns that it misses.

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term};

use super::bans::replaced;
use super::cover::{Fit, cover, pieces_like};
use super::effects::{Scope, effects};
use super::hypothesis::{Clause, Hypothesis, Part, Patch};
use super::leftovers::{Edit, leftovers};
use super::motions::is_far;
use crate::change::Core;
use crate::evidence::{At, sound_turns, spread};
use crate::grammar::{Breadth, Rewrites, name_of, term};
use crate::task::Task;

/// The turns that are searched for effects, beside the missed ones.
const MOST_EXPLAINED: usize = 3000;
/// The missed turns that one round looks at.
const MOST_MISSED: usize = 3000;
/// The kinds of piece whose missed turns get clauses with effects of their own in one round.
const MOST_GROUPS: usize = 4;

/// The ways to propose, with the surest first.
pub(crate) const PROPOSERS: [Proposer; 5] =
    [near_or_other_sequels, passes, wider, far_or_afterwards, with_sequels];

type Proposer = fn(&Task, &Hypothesis, &[At]) -> Vec<Patch>;

/// Clauses for moves along links. What follows a placement may also turn out to follow only sometimes.
fn near_or_other_sequels(task: &Task, hypothesis: &Hypothesis, missed: &[At]) -> Vec<Patch> {
    let mut clauses = cover(task, &spread(missed, MOST_MISSED), Fit::Whole);
    clauses.retain(|clause| !is_far(&clause.action));
    let mut all = together_and_apart(clauses);
    for clause in hypothesis.clauses().filter(|own| !own.sequel.is_empty() && own.mover.is_none()) {
        let (old, bare) =
            (Part::May(clause.clone()), Clause { sequel: Vec::new(), ..clause.clone() });
        let others = sequels(task, &bare, &with_explained(task, missed), missed);
        all.extend(others.into_iter().map(|new| Patch::replacing(&old, [new])));
    }
    all
}

/// Each of these can mimic the other, so they compete.
fn far_or_afterwards(task: &Task, hypothesis: &Hypothesis, missed: &[At]) -> Vec<Patch> {
    let far = together_and_apart(cover(task, &spread(missed, MOST_MISSED), Fit::Whole));
    [far, afterwards(task, hypothesis, missed)].concat()
}

fn together_and_apart(clauses: Vec<Clause>) -> Vec<Patch> {
    let parts = Vec::from_iter(clauses.into_iter().map(Part::May));
    let apart = parts.iter().filter(|_| (2..=3).contains(&parts.len()));
    let mut all = Vec::from_iter(apart.map(|part| Patch::adding([part.clone()])));
    all.extend((!parts.is_empty()).then(|| Patch::adding(parts)));
    all
}

/// The rules by which a player who cannot move passes.
pub(crate) fn resorts() -> [Part; 2] {
    ["forced_pass", "if_stuck(pass)"].map(|rule| Part::Resort(term(rule, [])))
}

fn passes(task: &Task, hypothesis: &Hypothesis, missed: &[At]) -> Vec<Patch> {
    let is_pass =
        |&&(game, turn): &&At| task.games[game].planes(turn) == task.games[game].planes(turn + 1);
    if missed.iter().filter(is_pass).count() < task.least_support {
        return Vec::new();
    }
    let remove = hypothesis.only(|part| matches!(part, Part::Resort(_))).parts;
    let parts = resorts().into_iter().chain([Part::May(Clause::new(None, None, term("pass", [])))]);
    let permitted = parts.filter(|part| task.grammar.permits(&part.rule()));
    permitted.map(|part| Patch { remove: remove.clone(), add: vec![part] }).collect()
}

fn wider(task: &Task, hypothesis: &Hypothesis, _: &[At]) -> Vec<Patch> {
    let mut all = rewrites(task, hypothesis, Rewrites::Wider);
    for part in &hypothesis.parts {
        if let Part::Afterwards(effect) = part {
            let others = with_another_kind(task, effect).into_iter().map(Part::Afterwards);
            all.extend(others.map(|new| Patch::replacing(part, [new])));
        }
    }
    all
}

/// The same effect, with one more kind that the piece may become.
pub(crate) fn with_another_kind(task: &Task, effect: &Term) -> Vec<Term> {
    let Some(first) = effect.parts().find(|own| name_of(own) == "become") else {
        return Vec::new();
    };
    let choices = task
        .grammar
        .terms("Kind", Breadth::Narrow)
        .into_iter()
        .map(|kind| term("become(A)", [&kind]));
    let new = choices.filter(|choice| effect.parts().all(|own| own != choice));
    new.map(|choice| replaced(effect, first, &Operator::Either.of([first.clone(), choice])))
        .collect()
}

pub(super) fn rewrites(task: &Task, hypothesis: &Hypothesis, which: Rewrites) -> Vec<Patch> {
    let mut all = Vec::new();
    for clause in hypothesis.clauses() {
        for action in task.grammar.rewritten(&clause.action, which) {
            let new = Part::May(Clause { action, ..clause.clone() });
            all.push(Patch::replacing(&Part::May(clause.clone()), [new]));
        }
    }
    all
}

/// Effects of every move: more of them, or others in place of those that there are.
fn afterwards(task: &Task, hypothesis: &Hypothesis, missed: &[At]) -> Vec<Patch> {
    let turns = with_explained(task, missed);
    let parts = |moves: &[Term]| Vec::from_iter(moves.iter().cloned().map(Part::Afterwards));
    let found = effects(task, hypothesis, &turns, missed, Scope::Afterwards);
    let mut all = Vec::from_iter(found.iter().flatten().map(|moves| Patch::adding(parts(moves))));
    if found.len() > 1 {
        all.extend(packages(&found).iter().map(|moves| Patch::adding(parts(moves))));
    }
    let is_effect = |part: &Part| matches!(part, Part::Afterwards(_));
    let remove = hypothesis.only(is_effect).parts;
    if !remove.is_empty() {
        let afresh = effects(
            task,
            &hypothesis.only(|part| !is_effect(part)),
            &turns,
            missed,
            Scope::Afterwards,
        );
        let replacing = |moves: &Vec<Term>| Patch { remove: remove.clone(), add: parts(moves) };
        all.extend(packages(&afresh).iter().map(replacing));
    }
    all
}

/// Some of the missed turns and some of all the turns, in order.
fn with_explained(task: &Task, missed: &[At]) -> Vec<At> {
    let mut turns = spread(&Vec::from_iter(sound_turns(task.games)), MOST_EXPLAINED);
    turns.extend(spread(missed, MOST_MISSED));
    turns.sort_unstable();
    turns.dedup();
    turns
}

/// Lists of moves that each state all the edits, or the commonest.
fn packages(edits: &[Vec<Vec<Term>>]) -> Vec<Vec<Term>> {
    let mut all: Vec<Vec<Term>> = Vec::new();
    for some in [edits, &edits[..edits.len().min(1)]] {
        for nth in 0..some.iter().map(Vec::len).max().unwrap_or(0) {
            let moves =
                some.iter().flat_map(|ways| ways[nth.min(ways.len() - 1)].clone()).collect();
            all.extend((!all.contains(&moves)).then_some(moves));
        }
    }
    all
}

/// New clauses with effects of their own, as castling has.
fn with_sequels(task: &Task, hypothesis: &Hypothesis, missed: &[At]) -> Vec<Patch> {
    // A turn that begins as a known move needs no new clause, unless two pieces travel in it.
    let mut missed = spread(missed, MOST_MISSED);
    let mut known = leftovers(task, hypothesis, &missed);
    known.retain(|own| !own.edits.iter().any(|(edit, _)| *edit == Edit::Drop));
    missed.retain(|at| known.binary_search_by_key(at, |own| own.at).is_err());
    // Each with the pieces that travel in its turns, if any do.
    let mut groups = Vec::<(Option<Term>, Vec<At>)>::new();
    for (game, turn) in missed {
        let own = &task.games[game];
        for core in own.change(turn).cores(own.mover(turn), &own.boards[turn]) {
            let pieces = match core {
                Core::Travel { piece, .. } => {
                    Some(pieces_like(task.setting, piece, own.mover(turn)))
                }
                _ => None,
            };
            match groups.iter_mut().find(|group| group.0 == pieces) {
                Some((_, turns)) if turns.last() == Some(&(game, turn)) => {}
                Some((_, turns)) => turns.push((game, turn)),
                None => groups.push((pieces, vec![(game, turn)])),
            }
        }
    }
    groups.sort_by_key(|(_, turns)| std::cmp::Reverse(turns.len()));
    let mut all = Vec::new();
    for (pieces, turns) in groups.iter().take(MOST_GROUPS).filter(|own| own.1.len() > 1) {
        let mut clauses = cover(task, turns, Fit::Core);
        clauses.retain(|clause| clause.mover == *pieces);
        for clause in clauses.iter().take(3) {
            let both = sequels(task, clause, turns, &[]);
            all.extend(both.into_iter().map(|own| Patch::adding([own])));
            if clause.side.is_none() && clause.mover.is_none() {
                let [x, o] = Player::BOTH.map(|side| {
                    let own = turns.iter().filter(|at| task.games[at.0].mover(at.1) == side);
                    sequels(
                        task,
                        &Clause { side: Some(side), ..clause.clone() },
                        &Vec::from_iter(own.copied()),
                        &[],
                    )
                });
                all.extend(x.into_iter().zip(o).map(|(x, o)| Patch::adding([x, o])));
            }
        }
    }
    all
}

fn sequels(task: &Task, clause: &Clause, turns: &[At], missed: &[At]) -> Vec<Part> {
    let alone = Hypothesis { parts: vec![Part::May(clause.clone())] };
    let found = packages(&effects(task, &alone, turns, missed, Scope::Sequel));
    found.into_iter().map(|sequel| Part::May(Clause { sequel, ..clause.clone() })).collect()
}
