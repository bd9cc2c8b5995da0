//! Replays every game by the rules as they are written, and says what they do not explain.

use kibitz_board::{Board, Game as _, Position};
use kibitz_records::Answer;
use kibitz_rules::Evaluator;

use crate::asking::contradicts;
use crate::evidence::{Game, count_turns};
use crate::stretch::Stretch;
use crate::theory::Theory;
use crate::{Doubt, Error, Learned, Unexplained, wording};

/// Rules that leave more than one in this many moves unexplained are no answer.
const TOLERATED: usize = 4;

pub(crate) fn account(
    theory: &Theory,
    stretches: &[Stretch],
    answers: &[Answer],
) -> Result<(Learned, Evaluator), Error> {
    let (rules, parts) = wording::rules(theory);
    let evaluator = Evaluator::new(&rules)?;
    let (mut doubts, mut unexplained) = (Vec::new(), Vec::new());
    for (game, stretch) in theory.games.iter().zip(stretches) {
        let start = game.position(0);
        if start != rules.setting.initial && !stretch.begins_late {
            unexplained.push(Unexplained::Start { game: stretch.game, position: start });
        }
        let boards = replay(&evaluator, game, stretch, &mut unexplained);
        for (turn, (&seen, meant)) in
            (stretch.start..).zip(stretch.record.boards.iter().zip(boards))
        {
            doubts.extend((seen != meant).then_some(Doubt {
                game: stretch.game,
                turn,
                seen,
                meant,
            }));
        }
    }
    if theory.resigned > 0 {
        // The endings were learned from the first games, and the later ones were resigned as often.
        let is_end =
            |own: &mut Unexplained| matches!(own, Unexplained::Ending { outcome: Some(_), .. });
        let games = theory.resigned + unexplained.extract_if(.., is_end).count();
        unexplained.push(Unexplained::Resigned { games });
    }
    for (number, answer) in (1..).zip(answers) {
        if contradicts(&evaluator, &theory.setting, answer) {
            unexplained.push(Unexplained::Answer { number, answer: answer.clone() });
        }
    }
    unexplained.sort_by_key(|own| match own {
        Unexplained::Answer { .. } | Unexplained::Resigned { .. } => -1,
        Unexplained::Start { .. } | Unexplained::OtherGame { .. } => 0,
        Unexplained::Move { .. } => 1,
        Unexplained::Ending { outcome, .. } => 2 + i32::from(outcome.is_none()),
    });
    let moves = unexplained.iter().filter(|own| matches!(own, Unexplained::Move { .. }));
    let total = count_turns(&theory.games);
    if moves.clone().count() * TOLERATED > total {
        return Err(Error::NoFit { total, unexplained: moves.cloned().collect() });
    }
    let ended = theory.endings.ended.iter().map(Vec::len);
    let counts = Vec::from_iter(theory.played.iter().copied().chain(ended));
    let support = parts.iter().map(|own| own.iter().map(|&part| counts[part]).sum()).collect();
    let learned =
        Learned { rules, support, doubts, unexplained, questions: Vec::new(), timed_out: false };
    Ok((learned, evaluator))
}

/// The game's boards, with that one of its possible ends that agrees with its outcome.
fn replay(
    evaluator: &Evaluator,
    game: &Game,
    stretch: &Stretch,
    unexplained: &mut Vec<Unexplained>,
) -> Vec<Board> {
    let (mut boards, mut state) = (game.boards.clone(), evaluator.state(&game.position(0)));
    for index in 0..game.turns() {
        if index + 1 == game.turns() {
            let mut ends = [&game.boards[index + 1]]
                .into_iter()
                .chain(game.other_ends.iter().map(|own| &own.0));
            let agrees =
                |board: &&_| evaluator.outcome(&evaluator.follow(&state, board)) == game.outcome;
            boards[index + 1] = *ends.find(agrees).unwrap_or(&game.boards[index + 1]);
        }
        let (next, after) = (boards[index + 1], evaluator.follow(&state, &boards[index + 1]));
        let (position, game, turn) = (game.position(index), stretch.game, stretch.start + index);
        if !evaluator.moves_on(&state, &position.board.differences(&next)).contains(&after) {
            unexplained.push(Unexplained::Move { game, turn, position, next });
        } else if !evaluator.verdicts(&state).is_empty() {
            unexplained.push(Unexplained::Ending { game, turn, position, outcome: None });
        }
        state = after;
    }
    if game.outcome.is_some() && evaluator.outcome(&state) != game.outcome {
        let position = Position { board: boards[game.turns()], to_move: game.mover(game.turns()) };
        let (turn, outcome) = (stretch.start + game.turns(), game.outcome);
        unexplained.push(Unexplained::Ending { game: stretch.game, turn, position, outcome });
    }
    boards
}
