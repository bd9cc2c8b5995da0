//! What self-play teaches.

use kibitz_board::{Piece, Player, Square};
use kibitz_engine::{Evaluation, Practice, Style};
use kibitz_play::Budget;
use kibitz_rules::{BoardGame, Rules};

use crate::game;

fn practice(game: &BoardGame, steps: u64) -> Practice {
    Practice::new(&game.evaluator().unwrap(), Budget::steps(steps))
}

fn worth(game: &BoardGame, evaluation: &Evaluation, side: Player, kind: &str) -> f32 {
    evaluation.worth(game.setting().piece(Some(side), Some(kind)).unwrap())
}

#[test]
fn the_pieces_of_chess_get_the_order_that_people_give_them() {
    let game = game("chess");
    let evaluation = practice(&game, 3_000_000).finish();
    let [pawn, knight, bishop, rook, queen] = ["pawn", "knight", "bishop", "rook", "queen"]
        .map(|kind| worth(&game, &evaluation, Player::X, kind));
    let order = [0.0, pawn, knight.min(bishop), knight.max(bishop), rook, queen];
    assert!(order.is_sorted(), "{order:?}");
    assert!((worth(&game, &evaluation, Player::O, "queen") + queen).abs() < 0.05 * queen);
    assert_eq!(evaluation.style(), Style::AlphaBeta);
}

#[test]
fn a_piece_is_a_burden_where_the_aim_is_to_lose_them() {
    let text = kibitz_games::find("checkers").unwrap().rules().to_string();
    let giveaway = Rules::read(&text.replace("lose(stuck)", "win(stuck)"), None).unwrap();
    let [usual, reversed] = [game("checkers"), BoardGame::new(&giveaway).unwrap()]
        .map(|game| worth(&game, &practice(&game, 600_000).finish(), Player::X, "king"));
    assert!(usual > 0.0 && reversed < 0.0, "{usual} and {reversed}");
}

#[test]
fn a_corner_is_the_best_square_in_othello() {
    let game = game("othello");
    let evaluation = practice(&game, 600_000).finish();
    let worth = |at| evaluation.worth_on(Piece::plain(Player::X), at).unwrap();
    let best = game.size().squares().max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap();
    assert!(
        [best.row, best.col].iter().all(|&own| own == 0 || own + 1 == game.size().rows()),
        "{best}"
    );
    assert!(worth(Square { row: 1, col: 1 }) < worth(best) / 2.0);
}

#[test]
fn one_core_learns_what_two_do_and_a_saved_practice_goes_on() {
    let game = game("breakthrough");
    let [mut one, mut two, mut later] = [(); 3].map(|()| practice(&game, 400_000));
    for _ in 0..3 {
        one.round(1);
        two.round(2);
    }
    let saved = one.save().unwrap();
    assert!(saved == two.save().unwrap() && later.resume(&saved));
    let piece = Piece::plain(Player::X);
    assert_ne!(one.evaluation().worth(piece), 0.0);
    assert_eq!(
        (later.progress(), later.evaluation().worth(piece)),
        (one.progress(), one.evaluation().worth(piece))
    );

    let mut other = practice(&self::game("checkers"), 1000);
    assert!(
        !other.resume(&saved) && !other.resume(&saved[..saved.len() / 2]) && !other.resume(b"")
    );
    assert_eq!(other.progress(), 0.0);
}

#[test]
fn every_built_in_game_can_be_practised() {
    for built_in in kibitz_games::ALL {
        let game = game(built_in.name);
        let mut practice = practice(&game, 1);
        let evaluation = practice.finish();
        game.check().unwrap();
        assert!(practice.games() > 0, "{}", built_in.name);
        assert!(
            game.setting().legend().pieces().iter().all(|&own| evaluation.worth(own).is_finite())
        );
    }
}
