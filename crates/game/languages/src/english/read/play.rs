//! Puts together the sentences about turns and endings. `phrases/drafts.rules` says what each draft means.

use kibitz_files::Fault;
use kibitz_rules::Setting;
use kibitz_rules::language::{Operator, Term};

use super::super::grammar::{call, is_draft, name_of};
use super::super::terms::{map, matches, replace, substitute};
use super::Said;

pub fn rules(
    sentences: &[Said],
    start: &[Said],
    setting: &Setting,
    faults: &mut Vec<Fault>,
) -> Vec<Said> {
    let named = |name| sentences.iter().filter(move |said| name_of(&said.term) == name);
    let mut rules = granted(sentences, setting);
    for said in named("instead").chain(named("instead_of_fact")) {
        let [old, new] = said.term.args() else { continue };
        let is_done = |rule: &Said| name_of(old) == "jump" && sort_of(&rule.term) == Sort::Jump;
        if !rewrite(&mut rules, old, new)
            && !rules.iter().any(|rule| contains(&rule.term, new) || is_done(rule))
        {
            faults.push(said.fault("this changes a rule that no other sentence gives"));
        }
    }
    for said in named("wherever") {
        rewrite(&mut rules, &said.term.args()[0], &said.term.args()[1]);
    }
    for said in named("jumps_go_on") {
        if !repeat_jumps(&mut rules, &said.term.args()[0], &said.term.args()[1]) {
            faults.push(said.fault("no other sentence says how these pieces jump"));
        }
    }
    for said in named("never") {
        if let Some(other) = rules.iter().find(|rule| contains(&rule.term, &said.term.args()[0])) {
            faults.push(said.fault(format!("this forbids what line {} allows", other.line)));
        }
    }
    if start.iter().any(|said| name_of(&said.term) == "has") && !setting.hands.is_empty() {
        take_from_hands(&mut rules, setting);
    }
    if named("in_order").next().is_none() {
        sort_endings(&mut rules);
    }
    let rules = super::blanks::fill(&rules, sentences, setting, faults);
    let parts = rules.iter().flat_map(Said::parts).filter(|rule| name_of(&rule.term) != "nothing");
    let rules = Vec::from_iter(parts.map(|rule| rule.with(whole_moves(&rule.term))));
    let has_moves =
        rules.iter().any(|rule| rule.term.expand().is_ok_and(|t| t.uses(Operator::May)));
    if !has_moves && faults.is_empty() && named("no_moves").next().is_none() {
        let cause = "no sentence says how a player moves: write one such as \"On your turn, put one of your pieces on an empty square\"";
        faults.push(Fault::new(None, cause));
    }
    rules
}

/// The grammar has a piece picked and then moved, where a rules file has `move_piece`.
fn whole_moves(term: &Term) -> Term {
    let term = map(term, whole_moves);
    let mut steps = Vec::<Term>::new();
    for step in term.split(Operator::Then) {
        match steps.pop_if(|last| name_of(last) == "pick" && name_of(step) == "go_on") {
            Some(pick) => steps.push(call("move_piece", [pick.args(), step.args()].concat())),
            None => steps.push(step.clone()),
        }
    }
    Operator::Then.join(steps).unwrap_or(term)
}

/// The rules that the sentences give, before others change them.
fn granted(sentences: &[Said], setting: &Setting) -> Vec<Said> {
    let is_given = |of_sort: &Term| {
        let mut plain =
            sentences.iter().filter(|said| matches!(name_of(&said.term), "may" | "next"));
        plain.any(|said| covers(&said.term, of_sort))
    };
    let mut rules: Vec<Said> = Vec::new();
    for said in sentences {
        let may = |term: Term| Some(Operator::May.of([term]));
        let term = match (name_of(&said.term), said.term.args()) {
            ("unless_said", [motion]) if !is_given(motion) => may(motion.clone()),
            ("next", [motion]) if !rules.iter().any(|rule| name_of(&rule.term) == "may") => {
                may(motion.clone())
            }
            ("next", [motion]) if !setting.hands.is_empty() && sort_of(motion) == Sort::Step => {
                may(call("provided", [call("hand_empty", []), motion.clone()]))
            }
            ("next", [motion]) => Some(Operator::Afterwards.of([motion.clone()])),
            ("game_ends", [fact]) => Some(call("otherwise", [Operator::Draw.of([fact.clone()])])),
            ("otherwise", _) => Some(said.term.clone()),
            _ if matches!(&said.term, Term::Idea(idea, _) if is_draft(idea)) => None,
            _ => Some(said.term.clone()),
        };
        rules.extend(term.map(|term| said.with(term)));
    }
    rules
}

#[derive(PartialEq)]
enum Sort {
    Jump,
    Step,
    Placing,
    Other,
}

fn sort_of(motion: &Term) -> Sort {
    let has = |names: &[&str]| motion.parts().any(|part| names.contains(&name_of(part)));
    match () {
        _ if has(&["jump", "jump_capture", "jump_to", "long_jump"]) => Sort::Jump,
        _ if has(&["go_on"]) => Sort::Step,
        _ if has(&["place", "place_for", "place_from_hand"]) => Sort::Placing,
        _ => Sort::Other,
    }
}

/// Whether `rule` says how the pieces of `motion` make moves of its sort, captures apart.
fn covers(rule: &Term, motion: &Term) -> bool {
    let kind = |term: &Term| {
        term.parts().find(|part| matches!(name_of(part), "your" | "you_are")).cloned()
    };
    let differs = matches!((kind(rule), kind(motion)), (Some(one), Some(other)) if one != other);
    sort_of(rule) == sort_of(motion) && !differs && !only_captures(rule)
}

pub fn only_captures(motion: &Term) -> bool {
    let lands_on =
        |part: &Term| part.args().last().map(|cells| matches!(name_of(cells), "theirs" | "their"));
    motion.parts().any(|part| name_of(part) == "go_on" && lands_on(part) == Some(true))
}

fn contains(term: &Term, pattern: &Term) -> bool {
    term.parts().any(|part| !matches(pattern, part).is_empty())
}

/// Whether any rule had `old` in it.
fn rewrite(rules: &mut [Said], old: &Term, new: &Term) -> bool {
    let mut is_found = false;
    for rule in rules {
        rule.term = replace(&rule.term, &mut |part| {
            let changed = matches(old, part).first().map(|found| substitute(new, found));
            is_found |= changed.is_some();
            changed
        });
    }
    is_found
}

/// Puts each jump of `pieces` in place of the parameter of `repetition`, and says if there was any.
fn repeat_jumps(rules: &mut [Said], pieces: &Term, repetition: &Term) -> bool {
    // A limit on directions holds of each jump, and not only of the last.
    let is_limit =
        |term: &&Term| name_of(term) == "forbid" && term.parts().any(|part| name_of(part) == "ray");
    let limits = rules.iter().map(|rule| &rule.term).filter(is_limit);
    let checks =
        Vec::from_iter(limits.map(|limit| Operator::Require.of([Operator::Not.of(limit.args())])));
    let (yours, mut is_found) = (call("yours", []), false);
    for rule in rules {
        rule.term = replace(&rule.term, &mut |part| {
            let steps = part.split(Operator::Then);
            let (pick, rest) = steps.split_first().filter(|(first, _)| name_of(first) == "pick")?;
            let own = &pick.args()[0];
            if sort_of(part) != Sort::Jump || own != pieces && *own != yours && *pieces != yours {
                return None;
            }
            let jump = Operator::Then.join(rest.iter().copied().chain(&checks).cloned())?;
            is_found = true;
            Some(Operator::Then.of([(*pick).clone(), map(repetition, |_| jump.clone())]))
        });
    }
    is_found
}

/// A player who has so many pieces can place no more than those.
fn take_from_hands(rules: &mut [Said], setting: &Setting) {
    let is_held = |kind: &Term| {
        let is_meant =
            |name: &str| *kind == Operator::AnyKind.into() || *kind == Term::Kind(name.into());
        setting
            .hands
            .iter()
            .any(|&(piece, _)| setting.kind_of(piece).is_some_and(|own| is_meant(&own.name)))
    };
    for rule in rules {
        rule.term = replace(&rule.term, &mut |part| {
            (name_of(part) == "place" && is_held(&part.args()[0]))
                .then(|| call("place_from_hand", part.args()))
        });
    }
}

/// Whether a text that does not say "the first one counts" keeps `rules` in their order.
pub fn keeps_order(rules: &[Term]) -> bool {
    let mut sorted = Vec::from_iter(rules.iter().map(|term| Said { term: term.clone(), line: 0 }));
    sort_endings(&mut sorted);
    sorted.iter().map(|said| &said.term).eq(rules)
}

/// A full board is a draw only if nobody has won, and a winning line beats the shorter one within it.
fn sort_endings(rules: &mut [Said]) {
    let line_length = |term: &Term, outcome| match (name_of(term), term.args()) {
        (name, [fact]) if name == outcome && name_of(fact) == "line" => match fact.args()[1] {
            Term::Number(length) => Some(length),
            _ => None,
        },
        _ => None,
    };
    let winning = rules.iter().filter_map(|rule| line_length(&rule.term, "win")).max();
    rules.sort_by_key(|rule| match (name_of(&rule.term), rule.term.args()) {
        ("otherwise", _) => 2,
        ("draw", [fact]) if matches!(name_of(fact), "board_full" | "no_move_left" | "stuck") => 2,
        _ => u8::from(line_length(&rule.term, "lose").is_some_and(|length| Some(length) < winning)),
    });
}
