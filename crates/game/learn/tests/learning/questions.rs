//! Open questions.

use kibitz_board::Game;
use kibitz_learn::learn;
use kibitz_rules::BoardGame;

use crate::support::*;

const VARIANTS: [&str; 5] = ["hexapawn", "hexapawn-a", "hexapawn-b", "hexapawn-c", "hexapawn-d"];

#[test]
fn wrong_rules_come_with_a_question_and_some_question_is_where_they_are_wrong() {
    let (mut inexact, mut asked, mut to_the_point) = (0, 0, 0);
    for (name, seed) in VARIANTS.into_iter().flat_map(|name| (0..40).map(move |seed| (name, seed)))
    {
        let learned = learn(&watch(&built_in(name), seed, 10)).unwrap();
        if !is_exact(&built_in(name), &learned.rules) {
            let [truth, game] =
                [&built_in(name), &learned.rules].map(|r| BoardGame::new(r).unwrap());
            let differs = |at| {
                let (theirs, ours) = (truth.state(at), game.state(at));
                truth.outcome(&theirs) != game.outcome(&ours)
                    || truth.moves(&theirs) != game.moves(&ours)
            };
            inexact += 1;
            asked += usize::from(!learned.questions.is_empty());
            to_the_point +=
                usize::from(learned.questions.iter().any(|question| differs(question.position)));
        }
    }
    assert!(
        inexact > 40 && asked == inexact && to_the_point * 10 >= inexact * 9,
        "{inexact} {asked} {to_the_point}"
    );
}

#[test]
fn an_ending_that_no_game_showed_is_asked_about() {
    let (truth, mut games) = (built_in("hexapawn"), watch(&built_in("hexapawn"), 1, 100));
    let game = BoardGame::new(&rules(&[PAWNS, &step("forward"), FAR_ROW])).unwrap();
    games.retain(|record| game.verdicts(record.states(&game).last().unwrap()).next().is_some());
    let questions = learn(&games).unwrap().questions;
    assert_eq!(
        Vec::from_iter(questions.iter().map(|q| &q.text)),
        ["o cannot move here: is the game over?"]
    );
    let truth = BoardGame::new(&truth).unwrap();
    assert_eq!(truth.moves(&truth.state(questions[0].position)), []);
}

#[test]
fn enough_games_leave_no_question() {
    for name in VARIANTS.into_iter().chain(["tictactoe", "three-mens-morris", "clobber", "othello"])
    {
        assert_eq!(learn(&watch(&built_in(name), 1, 300)).unwrap().questions, [], "{name}");
    }
}
