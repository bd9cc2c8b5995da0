//! Games that are played without progress on purpose show the draws that no watched game does.

use kibitz_dice::Seed;
use kibitz_learn::{Curiosity, Inquiry, Learner, reply_by};
use kibitz_play::{disagreement, random_games};
use kibitz_records::log::Watched;
use kibitz_records::{Answer, Reply};
use kibitz_rules::{BoardGame, Rules};

const CHECKERS: &str = include_str!("../../../../../config/games/checkers.rules");
const DRAW: &str = "draw(turns_without(80, just_captured | just_moved(of_kind(\"man\")))).";

fn game(text: &str) -> BoardGame {
    BoardGame::new(&Rules::read(text, None).unwrap()).unwrap()
}

fn watch(truth: &BoardGame, seed: u64) -> Inquiry {
    let games = random_games(truth, Seed(seed), 10).into_iter();
    let won = games.filter(|own| own.outcome.is_some_and(|end| end.is_decisive()));
    Learner::default().inquire(&Vec::from_iter(won.map(Watched::from)).into(), &|_| ()).unwrap()
}

/// Plays each trial as far as `truth` lets it, and says how many there were.
fn try_out(inquiry: &mut Inquiry, truth: &BoardGame) -> usize {
    let before = inquiry.answers().len();
    while let Some(trial) = inquiry.trial() {
        let whole = trial.played();
        let mut answers = (1..whole.boards.len()).map(|board| {
            let asked = whole.up_to(board);
            Answer { reply: reply_by(truth, &asked), asked }
        });
        let end = answers.find(|own| own.reply != Reply::GoesOn || own.asked == whole);
        inquiry.hear(end.unwrap()).unwrap();
    }
    inquiry.answers().len() - before
}

#[test]
fn trials_give_the_count_of_idle_turns_what_starts_it_again_and_the_repetitions() {
    for (draws, learned, trials) in [
        (DRAW, vec!["draw(turns_without(80, just_captured | just_moved(of_kind(\"M\"))))."], 3),
        (
            "draw(turns_without(66, just_captured)).",
            vec!["draw(turns_without(66, just_captured))."],
            3,
        ),
        ("draw(has_come(4)).", vec!["draw(has_come(4))."], 2),
        ("", vec![], 2),
    ] {
        let truth = game(&CHECKERS.replace(DRAW, draws));
        let mut inquiry = watch(&game(CHECKERS), 0);
        while let Some(question) = inquiry.questions(Curiosity::Likely).unwrap().first() {
            let asked = question.played();
            inquiry.hear(Answer { reply: reply_by(&truth, &asked), asked }).unwrap();
        }
        assert_eq!(try_out(&mut inquiry, &truth), trials, "{draws}");
        let rules = inquiry.rules().to_string();
        assert_eq!(Vec::from_iter(rules.lines().filter(|line| line.starts_with("draw"))), learned);
        assert_eq!(disagreement(&truth, &game(&rules), 20_000), None, "{rules}");
        assert!(inquiry.account().unwrap().unexplained.is_empty(), "{draws}");
    }
}

#[test]
fn a_game_that_cannot_stall_gets_no_trial() {
    for name in ["breakthrough", "connect-four"] {
        let truth = kibitz_games::open(name.as_ref()).unwrap().game;
        assert!(watch(&truth, 1).trial().is_none(), "{name}");
    }
}

/// In these games the longest capture is the first priority to pay, though one turn breaks it.
#[test]
fn a_priority_gives_way_to_one_that_explains_every_turn() {
    let rules = watch(&game(CHECKERS), 1).rules().to_string();
    assert!(rules.contains("must_capture") && !rules.contains("longest_capture"), "{rules}");
}
