//! Changes to a hypothesis that may make it allow fewer moves, or say the same more briefly.

use kibitz_rules::language::{Term, Type};

use super::bans::replaced;
use super::hypothesis::{Ban, Clause, Hypothesis, Part, Patch};
use super::{Fitting, grow, ways};
use crate::grammar::{Breadth, mentions, name_of, term};
use crate::task::Task;

/// Fewer captures than this may not show every direction.
const FEW_CAPTURES: usize = 40;

impl Fitting<'_> {
    /// A pass may be only for those who cannot move.
    pub(super) fn resorts(&self) -> Vec<Patch> {
        let passes = self.hypothesis.clauses().filter(|clause| name_of(&clause.action) == "pass");
        let remove = Vec::from_iter(passes.cloned().map(Part::May));
        let resorts = grow::resorts().into_iter().filter(|_| !remove.is_empty());
        let permitted = resorts.filter(|part| self.task.grammar.permits(&part.rule()));
        permitted.map(|part| Patch { remove: remove.clone(), add: vec![part] }).collect()
    }

    /// A ban can tell only the direction of a chain's last jump.
    pub(super) fn fewer_ways(&self) -> Vec<Patch> {
        let mut all = Vec::new();
        for clause in self.hypothesis.clauses().filter(|own| own.is_chain()) {
            let links = ways::Compass::of_links(self.task.setting);
            let named = clause.action.parts().find(|part| part.type_of() == Type::Ways);
            let Some((old, set)) =
                named.and_then(|own| Some((own, links.set(self.task.setting, own)?)))
            else {
                continue;
            };
            for direction in self.task.grammar.terms("Heading", Breadth::Narrow) {
                let fewer = links
                    .set(self.task.setting, &direction)
                    .map(|own| set & !own)
                    .filter(|&own| own != set);
                if let Some(new) = fewer.and_then(|own| links.name(own)) {
                    let action = replaced(&clause.action, old, &new);
                    all.push(Patch::replacing(
                        &Part::May(clause.clone()),
                        [Part::May(Clause { action, ..clause.clone() })],
                    ));
                }
            }
        }
        all
    }

    /// A piece may capture just as it moves, though it has made too few captures to show all of that.
    pub(super) fn analogies(&self) -> Vec<Patch> {
        let onto = |clause: &Clause, name| {
            name_of(&clause.action) == "go_on" && name_of(&clause.action.args()[1]) == name
        };
        let is_rare = |clause: &Clause| {
            let mut parts = self.hypothesis.parts.iter().zip(&self.score.played);
            parts.any(|(part, &played)| {
                matches!(part, Part::May(own) if own == clause) && played < FEW_CAPTURES
            })
        };
        let mut all = Vec::new();
        for step in self.hypothesis.clauses().filter(|own| {
            onto(own, "empty") && own.sequel.is_empty() && self.task.breadth() == Breadth::Wide
        }) {
            let path = &step.action.args()[0];
            let is_alike = |own: &&Clause| {
                (onto(own, "theirs") || onto(own, "empty_or_theirs"))
                    && own.mover == step.mover
                    && own.sequel.is_empty()
            };
            let captures = Vec::from_iter(self.hypothesis.clauses().filter(is_alike));
            if captures.iter().chain([&step]).all(|own| {
                own.bans.is_empty()
                    && own.side.is_none()
                    && name_of(&own.action.args()[0]) == name_of(path)
                    && !is_rare(own)
            }) {
                continue;
            }
            let both = Clause { action: term("go_on(A, empty_or_theirs)", [path]), ..step.clone() };
            let remove = Vec::from_iter([step].into_iter().chain(captures).cloned().map(Part::May));
            all.extend((remove.len() > 1).then(|| Patch { remove, add: vec![Part::May(both)] }));
        }
        // Of two pieces that are put down, either could have been the first.
        for clause in self.hypothesis.clauses() {
            if let Some(second) =
                clause.sequel.iter().flat_map(Term::parts).find(|own| name_of(own) == "place")
                && name_of(&clause.action) == "place"
            {
                let both = Clause { action: second.clone(), ..clause.clone() };
                all.push(Patch::replacing(&Part::May(clause.clone()), [Part::May(both)]));
            }
        }
        all
    }
}

/// Each priority that it could have too, or in the place of the longest capture. That one may have paid
/// only while a chain of jumps could stop midway.
pub(crate) fn priorities(task: &Task, hypothesis: &Hypothesis) -> Vec<Patch> {
    let rules = hypothesis.rules(task.setting).rules;
    let has = |names: &[&str]| rules.iter().any(|rule| mentions(rule, names));
    let chains = hypothesis.clauses().any(Clause::is_chain);
    let jumps = has(&["jump", "jump_to", "jump_capture", "long_jump"]);
    let captures = jumps || has(&["theirs", "empty_or_theirs"]);
    let old = hypothesis.only(|part| matches!(part, Part::Priority(_))).parts;
    let breadth = if old.is_empty() || !jumps { Breadth::Narrow } else { Breadth::Wide };
    let mut all = Vec::new();
    for rule in task.grammar.terms("Priority", breadth) {
        let is_apt = match name_of(&rule) {
            "must_jump" => jumps,
            "longest_capture" => chains,
            _ => captures,
        };
        let new = Part::Priority(rule);
        if is_apt && !old.contains(&new) {
            let is_longest = |own: &&Part| name_of(&own.rule()) == "longest_capture";
            all.extend(
                old.iter().filter(is_longest).map(|own| Patch::replacing(own, [new.clone()])),
            );
            all.push(Patch::adding([new]));
        }
    }
    all
}

/// Each ban, literal of a ban, effect and priority, taken away.
pub(crate) fn removals(hypothesis: &Hypothesis) -> Vec<Patch> {
    let shorter = |ban: &Ban| {
        let without = |place: usize| [&ban[..place], &ban[place + 1..]].concat();
        Vec::from_iter((0..ban.len()).filter(|_| ban.len() > 1).map(without))
    };
    let mut all = Vec::new();
    for part in &hypothesis.parts {
        let Part::May(clause) = part else {
            all.push(Patch::replacing(part, []));
            if let Part::Forbid(ban) = part {
                all.extend(
                    shorter(ban).into_iter().map(|ban| Patch::replacing(part, [Part::Forbid(ban)])),
                );
            }
            continue;
        };
        for place in 0..clause.sequel.len() {
            let mut changed = clause.clone();
            changed.sequel.remove(place);
            all.push(Patch::replacing(part, [Part::May(changed)]));
        }
        for (place, ban) in clause.bans.iter().enumerate() {
            for new in [None].into_iter().chain(shorter(ban).into_iter().map(Some)) {
                let mut changed = clause.clone();
                changed.bans.splice(place..=place, new);
                all.push(Patch::replacing(part, [Part::May(changed)]));
            }
        }
    }
    all
}
