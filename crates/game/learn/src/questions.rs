//! What the games leave open: simple changes to the rules that no game speaks against, each with a
//! position in which it would matter.

use kibitz_board::{Game, Position};
use kibitz_dice::Seed;
use kibitz_play::{breadth_first, random_states};

use crate::change::{Change, Play, Verb};
use crate::direction::{Axis, Direction};
use crate::endings::language::{Ending, Fate, Property, Subject};
use crate::fit::Fit;
use crate::moves::condition::{Condition, Jumped, MoveRule};
use crate::theory::Theory;
use crate::{Bits, Question};

/// A move that is never played is ruled out once that would be this surprising. At the weight that
/// choices have, it is a chance of about one in a hundred.
const RULED_OUT: Bits = 4.0;
/// On a board this small the positions are searched in order; on a larger one games are played out.
const SMALL_AREA: usize = 12;
const POSITIONS_SEARCHED: usize = 20_000;
/// A move can nearly always be tried this near the start, or in a position that was watched.
const POSITIONS_FOR_MOVES: usize = 500;
const POSITIONS_SAMPLED: usize = 2_500;

const PLAIN_DIRECTIONS: [Direction; 5] = {
    use Direction::{Backward, DiagonallyBackward, DiagonallyForward, Forward, Sideways};
    [Forward, Backward, Sideways, DiagonallyForward, DiagonallyBackward]
};

pub(crate) fn open(fit: &Fit) -> Vec<Question> {
    let (theory, endings, mut moves) = (&fit.theory, unseen_endings(fit), rival_moves(&fit.theory));
    moves.retain(|rule| is_open(fit, rule));
    if endings.is_empty() && moves.is_empty() {
        return Vec::new();
    }
    let is_small = theory.setting.size.area() <= SMALL_AREA;
    let sampled = random_states(theory, Seed(0), if is_small { 0 } else { POSITIONS_SAMPLED });
    let watched = fit.examples.iter().map(|example| example.position);
    let others = sampled.iter().copied().chain(watched);
    let mut search = breadth_first(theory).take(if is_small { POSITIONS_SEARCHED } else { 0 });
    // The questions about moves go through the same positions first, so they are found only once.
    let mut found = Vec::new();
    // On a large board random play hardly ever leaves a side without a move, but captures can.
    let has_captures =
        theory.moves.iter().any(|rule| matches!(rule.verb, Verb::Capture | Verb::Jump));
    let wiped_out =
        fit.examples.iter().rev().filter(|_| has_captures && !is_small).map(|example| {
            let Position { board, to_move } = example.position;
            let board = board
                .squares_with(Some(to_move))
                .fold(board, |board, square| board.with(square, None));
            Position { board, to_move }
        });
    let all = search
        .by_ref()
        .inspect(|&position| found.push(position))
        .chain(others.clone())
        .chain(wiped_out);
    let about_endings = first_cases(endings, all, |ending, at| about_ending(theory, *ending, at));
    let near = found.into_iter().chain(search).take(POSITIONS_FOR_MOVES).chain(others);
    let about_moves = first_cases(moves, near, |rule, at| about_move(theory, rule, at));
    [about_endings, about_moves].concat()
}

/// For each of the `changes`, the question about the first position in which it would matter.
fn first_cases<T>(
    mut changes: Vec<T>,
    mut positions: impl Iterator<Item = Position>,
    ask: impl Fn(&T, &Position) -> Option<Question>,
) -> Vec<Question> {
    let mut questions = Vec::new();
    while !changes.is_empty()
        && let Some(position) = positions.next()
    {
        let mut unasked = Vec::new();
        for change in changes {
            match ask(&change, &position) {
                Some(question) => questions.push(question),
                None => unasked.push(change),
            }
        }
        changes = unasked;
    }
    questions
}

/// The simplest endings, where no game has shown whether they end it.
fn unseen_endings(Fit { theory, labels, .. }: &Fit) -> Vec<Ending> {
    let (size, line) = (theory.setting.size, |length| Property::Line(length, Axis::Any));
    let properties =
        [Property::FarRow].into_iter().chain((3..=4.min(size.rows().max(size.cols()))).map(line));
    let mut endings = Vec::from_iter(properties.map(|property| Ending {
        subject: Subject::Either,
        property: Some(property),
        fate: Fate::Wins,
    }));
    // Where pieces can always be put down, only a full board stops play, and that is a draw.
    if !theory.moves.contains(&MoveRule { verb: Verb::Put, conditions: Vec::new() }) {
        endings.insert(0, Ending { subject: Subject::Stuck, property: None, fate: Fate::Loses });
    }
    let undecided = labels
        .ends
        .iter()
        .flat_map(|(lasts, _)| lasts.first())
        .filter(|last| theory.ending(last).is_none());
    let is_shown = |ending: &Ending| {
        labels.ongoing.keys().chain(undecided.clone()).any(|s| ending.verdict(s).is_some())
    };
    let is_learned = |ending: &Ending| {
        theory.endings.iter().any(|e| {
            e.property == ending.property
                || e.subject == Subject::AtTheEnd && ending.property.is_none()
        })
    };
    endings.retain(|ending| {
        !is_shown(ending)
            && !is_learned(ending)
            && theory.setting.permits(|| ending.names(theory.setting))
    });
    endings
}

fn about_ending(theory: &Theory, ending: Ending, position: &Position) -> Option<Question> {
    if ending.property.is_none() && !theory.is_stuck(position) {
        return None;
    }
    let features = theory.features(position);
    let who = ending.subjects(&features).next().filter(|_| theory.ending(&features).is_none())?;
    let text = match ending.property {
        None => position
            .board
            .squares_with(None)
            .next()
            .map(|_| format!("{who} cannot move here: who wins?"))?,
        Some(Property::Line(length, _)) => {
            format!("{who} has {length} in a line here: is the game over?")
        }
        Some(_) => format!("{who} has reached the far row here: is the game over?"),
    };
    Some(Question { position: *position, text })
}

/// In a game where pieces travel: each plain step and capture, and the near kin of learned rules.
fn rival_moves(theory: &Theory) -> Vec<MoveRule> {
    let rule = |verb, way| MoveRule { verb, conditions: vec![way] };
    let both = |way| [Verb::Move, Verb::Capture].map(|verb| rule(verb, way));
    let mut rivals = Vec::new();
    for learned in theory.moves.iter().filter(|rule| rule.verb.travels()) {
        rivals.extend(
            PLAIN_DIRECTIONS.into_iter().flat_map(|direction| both(Condition::Step(direction))),
        );
        match learned.conditions.first() {
            Some(&Condition::Hop(_, jumped)) => {
                let jumped = if learned.verb == Verb::Jump { Jumped::Enemy } else { jumped };
                rivals.extend(
                    PLAIN_DIRECTIONS
                        .map(|direction| rule(learned.verb, Condition::Hop(direction, jumped))),
                );
            }
            Some(&Condition::Leap(ahead, aside)) => rivals
                .extend([ahead, -ahead].into_iter().flat_map(|a| both(Condition::Leap(a, aside)))),
            _ => {}
        }
    }
    rivals.sort();
    rivals.dedup();
    rivals.retain(|rival| theory.setting.permits(|| rival.names(theory.setting)));
    rivals
}

fn plays_of(theory: &Theory, rule: &MoveRule, position: &Position) -> impl Iterator<Item = Play> {
    rule.verb.plays(position).filter(|&play| rule.allows(theory.setting, position, play))
}

/// Whether no such move was played, and too few were passed over for that to mean much.
fn is_open(Fit { theory, examples, .. }: &Fit, rule: &MoveRule) -> bool {
    let is_played = examples.iter().any(|e| match e.change {
        Change::Play(play) => {
            rule.allows(theory.setting, &e.position, play) && theory.allows(&e.position, e.change)
        }
        Change::Pass => false,
    });
    let mut surprise = 0.0;
    !is_played
        && examples.iter().all(|example| {
            let plays = plays_of(theory, rule, &example.position);
            let extra =
                plays.filter(|&play| !theory.allows(&example.position, Change::Play(play))).count();
            if extra > 0 {
                let legal = theory.plays(&example.position).count().max(1);
                surprise += example.weight * (1.0 + extra as f64 / legal as f64).log2();
            }
            surprise < RULED_OUT
        })
}

fn about_move(theory: &Theory, rule: &MoveRule, position: &Position) -> Option<Question> {
    let play =
        plays_of(theory, rule, position).next().filter(|_| theory.outcome(position).is_none())?;
    let how = match (rule.verb, rule.conditions[0]) {
        (_, Condition::Hop(direction, _)) => format!("jump {}", direction.words()),
        (Verb::Move, Condition::Step(direction)) => {
            format!("step {}", direction.words())
        }
        (_, Condition::Step(direction)) => format!("capture {}", direction.words()),
        _ => "leap".to_owned(),
    };
    let text = format!("may {} {how} here, from {} to {}?", position.to_move, play.from, play.to);
    Some(Question { position: *position, text })
}
