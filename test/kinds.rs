//! The commands, on games with kinds of piece, holes and a past.

use kibitz_records::log;
use serde_json::{Value, json};

use crate::support::{Scratch, assert_says, fixture, stdout};

fn query(rules: &str, questions: &[Value]) -> Vec<Value> {
    let input = String::from_iter(questions.iter().map(|question| format!("{question}\n")));
    let answers = stdout(Scratch::new().run(&["query", rules], &input));
    answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_query_knows_a_ko_only_from_its_history() {
    let (before, taken) = (".xo./xo.o/.xo./....", ".xo./x.xo/.xo./....");
    let answers = query(
        "go:4",
        &[
            json!({"board": taken, "to_move": "o", "history": [before]}),
            json!({"board": taken, "to_move": "o"}),
            json!({"board": taken, "to_move": "o", "history": [before, taken, taken]}),
        ],
    );
    let may_retake = |answer: &Value| answer["moves"].as_array().unwrap().contains(&json!(before));
    assert_eq!([may_retake(&answers[0]), may_retake(&answers[1])], [false, true]);
    assert_eq!(answers[2]["outcome"], "o_wins");
}

#[test]
fn a_query_names_the_board_of_its_history_that_is_wrong() {
    let empty = ".../.../...";
    for (history, cause) in [
        (json!([empty, "../.."]), "line 1: board 1 of the history: the board is 2×2"),
        (json!(["#../.../..."]), "board 0 of the history: the board has a hole"),
        (json!(["K../.../..."]), "unknown piece 'K'"),
        (json!(empty), "must be a list"),
        (json!(vec![empty; 20_001]), "the limit is 20000"),
    ] {
        let question = json!({"board": empty, "to_move": "x", "history": history}).to_string();
        let message = Scratch::new().fails(&["query", "tictactoe"], &question);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn perft_gives_the_published_counts() {
    let scratch = Scratch::new();
    assert_eq!(scratch.succeeds(&["perft", "checkers", "4"]), "1 7\n2 49\n3 302\n4 1469\n");
    let kiwipete = "--from=r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
    assert_eq!(scratch.succeeds(&["perft", "chess", "2", kiwipete]), "1 48\n2 2039\n");
    let divided = scratch.succeeds(&["perft", "chess", "2", kiwipete, "--divide"]);
    assert_says(&divided, &["O-O 43\n", "O-O-O 43\n", "d5xe6 46\n", "total 2039\n"]);
    let won = ["perft", "tictactoe", "1", "--from=xxx/oo./... o"];
    assert_eq!(scratch.succeeds(&won), "1 4\n");
    assert_says(&scratch.succeeds(&[&won[..], &["--divide"]].concat()), &["total 4\n"]);
    let message = scratch.fails(&["perft", "chess", "1", kiwipete, "--to-move=black"], "");
    assert!(message.contains("different sides"), "{message}");
}

#[test]
fn selfplay_logs_replay_by_query_and_learn_says_what_it_cannot_do() {
    let scratch = Scratch::new();
    for name in ["checkers", "nine-mens-morris", "fox-and-geese"] {
        scratch.succeeds(&["selfplay", name, "--games=1", "--like-people", "-o", "games.jsonl"]);
        let game = log::read(&scratch.read("games.jsonl")).unwrap().pop().unwrap();
        let ask = |turn| {
            let (board, history) = (game.boards[turn], &game.boards[..turn]);
            json!({"board": board, "to_move": game.first.after(turn), "history": history})
        };
        let answers = query(name, &Vec::from_iter((0..game.boards.len()).map(ask)));
        for (answer, next) in answers.iter().zip(&game.boards[1..]) {
            assert!(answer["moves"].as_array().unwrap().contains(&json!(next)), "{name}: {answer}");
        }
        assert_eq!(answers.last().unwrap()["outcome"], json!(game.outcome.unwrap()));
        scratch.succeeds(&["learn", "games.jsonl", "-o", "learned.pl"]);
        let first = query(scratch.path("learned.pl").to_str().unwrap(), &[ask(0)]);
        assert!(first[0]["moves"].as_array().unwrap().contains(&json!(game.boards[1])), "{name}");
    }
}

#[test]
fn noise_misreads_one_cell_as_another_of_the_games_pieces() {
    let boards = |noise| {
        let text = Scratch::new().succeeds(&["selfplay", "fox-and-geese", "--games=1", noise]);
        assert!(text.contains(r#""pieces":{"x":"F","o":"g"}"#), "{text}");
        log::read(&text).unwrap().remove(0).boards
    };
    for (true_board, seen) in boards("--noise=0").iter().zip(boards("--noise=1")) {
        assert_eq!(true_board.differences(&seen).len(), 1);
    }
}

#[test]
fn a_stored_log_with_kinds_and_holes_opens() {
    let text = std::fs::read_to_string(fixture("stored/games-with-kinds.jsonl")).unwrap();
    let games = log::read(&text).unwrap();
    assert_eq!(String::from_iter(games.iter().map(log::Record::to_line)), text);
    assert_eq!(games[0].boards[0].cells().count(), 33);
}

#[test]
fn chess_is_played_and_solved_in_its_own_words() {
    let (scratch, from) = (Scratch::new(), "--from=6k1/5ppp/8/8/8/8/8/R3R1K1");
    let said = stdout(scratch.run(&["play", "chess", from, "--side=white"], "rules\nRc1\nRe8#\n"));
    let parts = [
        "White: P pawn, N knight",
        "You are White",
        "  8  .  .  .  .  .  .  k  .",
        "White> ",
        "bishop",
        "That fits 2 moves. Type one of Ra1-c1, Re1-c1.",
        "You win.",
    ];
    assert_says(&said, &parts);
    let solved = scratch.succeeds(&["solve", "chess", "--from=7k/8/6K1/8/8/8/8/R7", "--time=1"]);
    assert_says(&solved, &["White wins in 1 turn", "1. White Ra1-a8"]);
}

#[test]
fn a_capital_that_is_typed_names_a_piece_and_not_a_column() {
    let from = "--from=7k/8/8/8/8/2p5/1P6/4B1K1";
    let said =
        stdout(Scratch::new().run(&["play", "chess", from, "--level=1"], "Bxc3+\nNEW\nbxc3\n"));
    assert_says(&said, &["  3  .  .  B  .", "  3  .  .  p  .", "  3  .  .  P  ."]);
}

#[test]
fn compare_gives_the_moves_when_a_difference_lies_in_the_past() {
    let scratch = Scratch::new();
    let go = std::fs::read_to_string(fixture("../config/games/go.rules")).unwrap();
    let go = go.replace("board(19, 19)", "board(2, 3)");
    scratch.write("ko.rules", &go);
    scratch.write("no-ko.rules", go.replace("forbid(undoes).", ""));
    let said = scratch.succeeds(&["compare", "ko.rules", "no-ko.rules"]);
    assert_says(&said, &["They differ at ", ", after ", "no-ko.rules: also allows"]);
}

#[test]
fn a_game_that_no_camera_can_follow_is_refused_at_once() {
    let scratch = Scratch::new();
    for (command, cause) in [
        ("play chess --table so101 --webcam none", "several kinds of piece"),
        ("play nine-mens-morris --table so101 --webcam none", "holes in its board"),
        ("play amazons --table gomoku", "the table's board is 15×15, and the game needs 10×10"),
        ("transcribe photos --rules amazons", "neutral pieces"),
    ] {
        let message = scratch.fails(&Vec::from_iter(command.split(' ')), "");
        assert!(message.contains(cause), "{message}");
    }
}
