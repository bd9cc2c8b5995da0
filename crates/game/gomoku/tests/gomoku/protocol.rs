//! The Gomocup protocol.

use kibitz_dice::Seed;
use kibitz_gomoku::{Method, Model, gomocup};
use rand::seq::IndexedRandom;

fn talk(method: Method, lines: &str) -> Vec<String> {
    let mut output = Vec::new();
    gomocup(method, lines.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

fn both(lines: &str) -> Vec<String> {
    let lines = format!("INFO timeout_turn 0\n{lines}");
    let answers = talk(Method::Weights, &lines);
    assert_eq!(talk(Method::Search(Model::trained()), &lines), answers);
    answers
}

#[test]
fn x_is_the_column_and_the_stones_may_come_in_any_order_on_a_board_of_20() {
    let stones = "19,18,1\r\n3,3,2\r\n19,15,1\r\n19,14,2\r\n19,17,1\r\n\r\n19,16,1\r\n";
    assert_eq!(
        both(&format!("start 20\r\nBOARD\r\n{stones}DONE\r\nEND\r\nABOUT\r\n")),
        ["OK", "19,19"]
    );
    assert_eq!(
        both("START 15\nBEGIN\nRESTART\nBEGIN\nTAKEBACK 7,7\nPLAY 7, 7"),
        ["OK", "7,7", "OK", "7,7", "OK", "7,7"]
    );
    assert_eq!(both("RECTSTART 9,5\nBEGIN"), ["OK", "4,2"]);
}

#[test]
fn the_rule_decides_whether_six_win() {
    let board =
        "BOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n14,1,2\n14,2,2\n14,3,2\n14,4,2\n14,0,1\nDONE\n";
    assert_eq!(both(&format!("START 15\n{board}INFO rule 1\n{board}")), ["OK", "3,0", "14,5"]);
    assert!(both("START 15\nINFO rule 4\nBEGIN")[1].starts_with("ERROR rule 4"));
}

#[test]
fn what_makes_no_sense_is_named_and_changes_nothing() {
    let answers = both(
        "TURN 1,1\nSTART 4\nSTART 15\nPLAY 7,7\nTURN 7,7\nTURN 15,0\nTURN x\nBOARD\n1,1,1\n1,1,2\nDONE\nSWAP\nTAKEBACK 1,1\nTAKEBACK 7,7",
    );
    let expected = [
        "ERROR START must come first",
        "ERROR a side must have from 5 to 20 points",
        "OK",
        "7,7",
        "ERROR 7,7 is taken",
        "ERROR 15,0 is off the board",
        "ERROR expected x,y, not \"X\"",
        "ERROR 1,1 is taken",
        "UNKNOWN command SWAP",
        "ERROR there is no stone on 1,1",
        "OK",
    ];
    assert_eq!(answers, expected);
}

#[test]
fn the_match_s_clock_and_the_least_memory_bound_a_move_that_could_take_an_hour() {
    let limits = "INFO timeout_turn 3600000\nINFO max_memory 1\nINFO timeout_match 9000000\nINFO time_left 200";
    let answers = talk(Method::Search(Model::trained()), &format!("START 15\n{limits}\nTURN 7,7"));
    assert!(answers[1].split(',').all(|at| at.parse::<u8>().unwrap().abs_diff(7) <= 3));
}

#[test]
fn each_command_gets_one_answer_until_the_board_is_full() {
    let mut dice = Seed(3).dice(0, 0);
    let points = Vec::from_iter((0..36).map(|n| format!("{},{}", n % 6, n / 6)));
    let mut line = || {
        let command = ["TURN", "TURN", "BEGIN", "TAKEBACK", "PLAY"].choose(&mut dice).unwrap();
        format!("{command} {}\n", points.choose(&mut dice).unwrap())
    };
    let lines = String::from_iter((0..500).map(|_| line()));
    let answers =
        talk(Method::Search(Model::trained()), &format!("INFO timeout_turn 0\nSTART 6\n{lines}"));
    assert_eq!(answers.len(), 501);
    assert!(answers.iter().any(|answer| answer == "ERROR the board is full"));
}
