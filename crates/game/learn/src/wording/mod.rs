//! Says what was learned as a person would: with hands, promotions, and a name for what comes twice.

mod hands;
mod naming;

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Facing, Rules, Setting};

use crate::grammar::{name_of, plainer, term};
use crate::moves::{Clause, Part, sequence};
use crate::tables::all_of;
use crate::theory::Theory;

/// The rules, and for each the parts that it stands for. The endings are counted on from the parts of
/// the moves.
pub(crate) fn rules(theory: &Theory) -> (Rules, Vec<Vec<usize>>) {
    let mut setting = theory.setting.clone();
    let mut parts =
        Vec::from_iter(theory.moves.parts.iter().cloned().zip((0..).map(|own| vec![own])));
    hands::introduce(&mut setting, &mut parts);
    for_all_kinds(&setting, &mut parts);
    // Plain moves read best before jumps.
    let is_plain = |part: &Part| matches!(part, Part::May(own) if name_of(&own.action) == "go_on" || own.mover.is_none());
    parts.sort_by_key(|(part, _)| !is_plain(part));
    into_the_only_clause(&mut parts);
    let moves =
        parts.into_iter().map(|(part, own)| (promoting(&part).unwrap_or_else(|| part.rule()), own));
    let endings =
        theory.endings.rules.iter().cloned().zip((theory.moves.parts.len()..).map(|own| vec![own]));
    let (rules, parts): (Vec<_>, _) = moves.chain(endings).unzip();
    if !rules.iter().any(has_a_forward) {
        setting.facing = Facing::default();
    }
    (Rules { setting, rules: naming::with_names(rules.iter().map(plainer).collect()) }, parts)
}

/// Whether it matters to `rule` which way the players face.
fn has_a_forward(rule: &Term) -> bool {
    let faces = [Operator::Step, Operator::Leap, Operator::Ranks];
    rule.expand().ok().is_none_or(|own| faces.into_iter().any(|operator| own.uses(operator)))
}

/// One clause for a move that every kind has.
fn for_all_kinds(setting: &Setting, parts: &mut Vec<(Part, Vec<usize>)>) {
    let mut place = 0;
    while let Some((part, _)) = parts.get(place) {
        if let Part::May(clause) = part {
            let sides = || {
                Player::BOTH.into_iter().filter(|&side| clause.side.is_none_or(|own| own == side))
            };
            let kinds = setting
                .kinds
                .iter()
                .filter(|kind| sides().any(|side| kind.piece(Some(side)).is_some()));
            let with = |mover| Part::May(Clause { mover: Some(mover), ..clause.clone() });
            let each = Vec::from_iter(
                kinds.map(|kind| with(term("your(A)", [&Term::Kind(kind.name.as_str().into())]))),
            );
            let all = with(term("yours", []));
            if each.contains(part)
                && each.iter().all(|wanted| parts.iter().any(|own| own.0 == *wanted))
            {
                let own = Vec::from_iter(
                    parts.extract_if(.., |own| each.contains(&own.0)).flat_map(|own| own.1),
                );
                parts.insert(place, (all, own));
            }
        }
        place += 1;
    }
}

/// Where there is one move, its effects are said with it.
fn into_the_only_clause(parts: &mut Vec<(Part, Vec<usize>)>) {
    let is_effect = |part: &Part| matches!(part, Part::Afterwards(_)) && promoting(part).is_none();
    while let [(Part::May(clause), _), (next @ Part::Afterwards(effect), _), ..] = &parts[..]
        && is_effect(next)
    {
        let whole = Clause::new(None, None, sequence(&[clause.term(), effect.clone()]));
        parts[0].0 = Part::May(whole);
        parts.remove(1);
    }
}

/// The library's rule for a piece that changes its kind in some place.
fn promoting(part: &Part) -> Option<Term> {
    let Part::Afterwards(effect) = part else { return None };
    let ("whenever", [fact, change]) = (name_of(effect), effect.args()) else { return None };
    let cells = fact.args().first().filter(|_| name_of(fact) == "some")?;
    let [it, pieces, places @ ..] = &cells.split(Operator::Intersection)[..] else { return None };
    let is_change = change.split(Operator::Either).iter().all(|own| name_of(own) == "become");
    let place = all_of(places.iter().map(|&own| own.clone()))
        .filter(|_| name_of(it) == "it" && is_change)?;
    Some(term("promote(A, B, C)", [pieces, &place, change]))
}
