//! A learned way to move, in the rule language.

use kibitz_rules::Facing;
use kibitz_rules::language::{Operator, Term};

use super::condition::{Condition, End, MoveRule};
use crate::change::Verb;
use crate::setting::Setting;
use crate::vocabulary::{at_least, at_most, call, idea, number};

/// What a rule's conditions say of each part of its move.
#[derive(Default)]
struct Parts {
    facts: Vec<Term>,
    /// The cells that the origin and the target are among.
    ends: [Vec<Term>; 2],
    path: Option<Term>,
}

impl MoveRule {
    pub fn term(&self, setting: &Setting) -> Term {
        let mut parts = Parts::default();
        // A plain jump is looked at before it is made, while the piece is still "it".
        let origin = idea(if self.verb == Verb::Jump { "it" } else { "origin" });
        self.conditions.iter().for_each(|&condition| parts.add(condition, setting, &origin));
        let Parts { facts, ends: [origins, targets], path } = parts;
        let among = |first: &str, cells: &[Term]| {
            cells.iter().fold(idea(first), |all, own| Operator::Intersection.of([all, own.clone()]))
        };
        let content = self.verb.content();
        let mut edits = match self.verb {
            Verb::Put | Verb::Replace => {
                call("place", [idea("any_kind"), among(content, &targets)])
            }
            Verb::TakeOwn | Verb::TakeEnemy => call("remove", [among(content, &origins)]),
            Verb::Move | Verb::Capture => {
                let path = path.unwrap_or_else(|| idea("anywhere"));
                call("move_piece", [among("yours", &origins), path, among(content, &targets)])
            }
            Verb::Jump => {
                Operator::Then.of([call("pick", [among("yours", &origins)]), self.jump(targets)])
            }
        };
        if let Some(sequel) = self.verb.sequel(setting) {
            edits = Operator::Then.of([edits, sequel.term()]);
        }
        if let Some(fact) = Operator::And.join(facts) {
            edits = call("provided", [fact, edits]);
        }
        Operator::May.of([edits])
    }

    fn jump(&self, targets: Vec<Term>) -> Term {
        let ways = match self.conditions.first() {
            Some(Condition::Hop(direction, _)) => direction.term(),
            _ => idea("any_way"),
        };
        let Some(targets) = Operator::Intersection.join(targets) else {
            return call("jump_capture", [ways]);
        };
        let landing = call("reach", [idea("it"), call("hop", [2.into(), idea("onward")])]);
        let jump = call("jump_capture", [idea("onward")]);
        call("along", [ways, call("provided", [call("reaches", [landing, targets]), jump])])
    }
}

impl Parts {
    fn add(&mut self, condition: Condition, setting: &Setting, origin: &Term) {
        let targets = &mut self.ends[End::Target as usize];
        match condition {
            Condition::Step(direction) => self.path = Some(call("go", [direction.term()])),
            Condition::Slide(direction) => self.path = Some(call("slide", [direction.term()])),
            Condition::Hop(direction, jumped) => {
                let hurdle = idea(["theirs", "yours", "occupied"][jumped as usize]);
                self.path = Some(call("hop_over", [hurdle, direction.term()]));
            }
            Condition::Leap(ahead, aside) => {
                self.path = Some(call("go", [call("leaps", [ahead.into(), aside.into()])]));
            }
            Condition::Within(most) => match &self.path {
                None => self.path = Some(call("within", [number(most)])),
                Some(Term::Idea(own, ways)) if own.name == "slide" => {
                    self.path = Some(call("up_to", [number(most), ways[0].clone()]));
                }
                Some(_) => {
                    targets.push(call("reach", [origin.clone(), call("within", [number(most)])]))
                }
            },
            Condition::Row(end, rank) => self.ends[end as usize].push(idea(rank.name())),
            Condition::Supported(way) => targets.push(call("supported", [toward(way)])),
            Condition::Encloses(direction) => targets.push(call("enclosing", [direction.term()])),
            Condition::AtLeast(least) => self.facts.push(at_least(least)),
            Condition::AtMost(most) => self.facts.push(at_most(most)),
            Condition::Helper(index, end) => {
                let helper = &setting.helpers[index];
                let is_its_path = self.path.is_none() && *origin == idea("origin");
                match (helper.squares, helper.defined.term()) {
                    (0, _) => self.facts.push(helper.term()),
                    (1, _) => self.ends[end as usize].push(helper.term()),
                    (_, Some(path)) if is_its_path => self.path = Some(path),
                    _ => targets.push(helper.defined.targets(origin.clone())),
                }
            }
        }
    }
}

fn toward(way: Facing) -> Term {
    idea(&format!("{}ward", way.name()))
}
