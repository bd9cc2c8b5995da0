//! A clause of `outcome/3` as endings.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Outcome, Player};
use kibitz_rules::language::{Operator, Term};

use super::Scope;
use super::conditions::Conditions;
use super::terms::{all_of, any_of, call, for_both, name_of, opponent};
use crate::clauses::relation::Goal;
use crate::clauses::solve::Case;
use crate::clauses::value::{Value, When};

pub(in crate::clauses) struct Ending {
    /// The wins, and then the draws.
    pub rules: Vec<Term>,
    /// The fact that it gives both sides a win, if it can.
    pub tie: Option<Term>,
}

/// Solutions that differ only in who is to move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Situation<'a> {
    outcome: Outcome,
    /// Whether the player to move has no move.
    is_stuck: bool,
    goals: BTreeSet<Goal<'a>>,
}

/// Each with the players who may be to move in it.
type Situations<'a> = BTreeMap<Situation<'a>, Vec<Player>>;

/// `None` if the solutions are too hard to try.
pub(in crate::clauses) fn translate<'a>(
    scope: Scope<'_, 'a>,
    cases: &BTreeSet<Case<'a>>,
) -> Option<Ending> {
    let situations = situations(cases);
    let [mut wins, mut losses, mut draws] = [(); 3].map(|()| [Vec::new(), Vec::new()]);
    for (situation, movers) in &situations {
        let [of_x, of_o] = Player::BOTH.map(|you| fact(scope, situation, movers, you));
        let views = [of_x?, of_o?];
        for you in Player::BOTH {
            let (own, other) = (&views[you.index()], &views[you.opponent().index()]);
            let facts = match situation.outcome {
                Outcome::Win(winner) if winner == you => &mut wins,
                Outcome::Win(_) => &mut losses,
                Outcome::Draw if obliqueness(own) <= obliqueness(other) => &mut draws,
                Outcome::Draw => continue,
            };
            facts[you.index()].push(own.clone());
        }
    }
    let [win, loss, draw] = [wins, losses, draws]
        .map(|sides| Some(for_both(sides)).filter(|all| !all.is_empty()).map(|all| any_of(&all)));
    let decisive = win.zip(loss).map(|(win, loss)| match obliqueness(&loss) < obliqueness(&win) {
        true => (Operator::Lose, loss),
        false => (Operator::Win, win),
    });
    let tie = decisive.as_ref().filter(|_| can_tie(&situations));
    let tie = tie.map(|(_, fact)| Operator::And.of([fact.clone(), opponent(fact.clone())]));
    let rules = decisive.into_iter().chain(draw.map(|fact| (Operator::Draw, fact)));
    Some(Ending { rules: rules.map(|(operator, fact)| operator.of([fact])).collect(), tie })
}

fn situations<'a>(cases: &BTreeSet<Case<'a>>) -> Situations<'a> {
    let mut all = Situations::new();
    for case in cases {
        let [Value::Player(mover), _, Value::Outcome(outcome)] = case.head[..] else { continue };
        let mut goals = case.goals.clone();
        let is_stuck = goals.remove(&of_player("has_no_move", mover));
        all.entry(Situation { outcome, is_stuck, goals }).or_default().push(mover);
    }
    all
}

fn of_player(name: &str, player: Player) -> Goal<'_> {
    Goal { name, args: vec![Value::Player(player), Value::Board(When::Before)] }
}

/// The fact that `situation` holds, as `you` see it.
fn fact<'a>(
    scope: Scope<'_, 'a>,
    situation: &Situation<'a>,
    movers: &[Player],
    you: Player,
) -> Option<Term> {
    let own_turn = call(if situation.is_stuck { "stuck" } else { "your_turn" }, []);
    let turn = match movers {
        &[mover] => Some(if mover == you { own_turn } else { opponent(own_turn) }),
        _ => situation.is_stuck.then(|| call("no_move_left", [])),
    };
    let mut conditions = Conditions::new(scope);
    conditions.add(&situation.goals, you);
    let facts = Vec::from_iter(turn.into_iter().chain(conditions.take_all()));
    (!conditions.is_too_hard()).then(|| all_of(&facts))
}

/// How often `fact` speaks of the opponent. A rule reads best if it speaks of you.
fn obliqueness(fact: &Term) -> usize {
    fact.parts().filter(|part| matches!(name_of(part), Some("opponent" | "theirs"))).count()
}

/// Whether both sides can win with the same player to move. Only one side has more pieces.
fn can_tie(situations: &Situations) -> bool {
    let can_win = |mover: Player, winner: Player, ahead: Player| {
        situations.iter().any(|(situation, movers)| {
            situation.outcome == Outcome::Win(winner)
                && movers.contains(&mover)
                && !situation.goals.contains(&of_player("has_more", ahead.opponent()))
        })
    };
    let is_tied = |mover, ahead| Player::BOTH.into_iter().all(|side| can_win(mover, side, ahead));
    Player::BOTH
        .into_iter()
        .any(|mover| Player::BOTH.into_iter().any(|ahead| is_tied(mover, ahead)))
}
