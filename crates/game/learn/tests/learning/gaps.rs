//! Games of which a part was not seen.

use kibitz_learn::Learner;
use kibitz_records::log::{Gap, Record, Watched};

use crate::support::{built_in, is_exact, watch};

fn assert_exact_and_explained(change: impl Fn(usize, &mut Watched)) {
    for name in ["tictactoe", "hexapawn", "connect-four", "breakthrough"] {
        let truth = built_in(name);
        let mut games = Vec::from_iter(watch(&truth, 1, 40).into_iter().map(Watched::from));
        games.iter_mut().enumerate().for_each(|(number, game)| change(number, game));
        let learned = Learner::default().learn(&games.into()).unwrap();
        assert!(is_exact(&truth, &learned.rules), "{name}");
        assert_eq!((learned.unexplained, learned.doubts), (Vec::new(), Vec::new()), "{name}");
    }
}

#[test]
fn the_start_is_learned_though_every_game_is_first_seen_after_its_first_move() {
    assert_exact_and_explained(|_, Watched { record: Record { first, boards, .. }, .. }| {
        boards.remove(0);
        *first = first.opponent();
    });
}

#[test]
fn a_gap_in_each_game_and_unfinished_games_do_no_harm() {
    assert_exact_and_explained(|number, Watched { record, notes }| {
        let missing = 1 + number % (record.boards.len() - 2);
        record.boards.remove(missing);
        notes.gaps.push(Gap { before: missing, boards: 1 });
        if number % 4 == 0 && missing + 1 < record.boards.len() {
            record.boards.pop();
            record.outcome = None;
        }
    });
}

#[test]
fn a_board_that_is_missing_with_no_word_said_is_noticed() {
    assert_exact_and_explained(|_, Watched { record: Record { boards, .. }, .. }| {
        let is_quiet =
            boards[0].differences(&boards[2]).len() == 2 * boards[0].differences(&boards[1]).len();
        if is_quiet {
            boards.remove(1);
        }
    });
}
