//! Game logs.

use kibitz_board::{Legend, Outcome, Player};
use kibitz_records::{Reply, log};

const GAME: &str = r#"{"first":"x","boards":["x./.o",".x/.o"],"outcome":"x_wins"}"#;

#[test]
fn a_record_reads_and_writes_as_one_line() {
    let records = log::read(GAME).unwrap();
    assert_eq!(records[0].outcome, Some(Outcome::Win(Player::X)));
    assert_eq!(records[0].positions().last().unwrap().to_string(), ".x/.o, o to move");
    assert_eq!(records[0].to_line(), format!("{GAME}\n"));
}

#[test]
fn a_log_as_people_save_and_type_it_reads_the_same() {
    let typed = r#" {"outcome": "X_wins", "first": "X", "boards": ["X./.O", ".X/.O"], "note": 1}"#;
    let saved = format!("\u{feff}{GAME}\r\n\r\n \t\r\n{typed}\r\n");
    assert_eq!(log::read(&saved), log::read(&format!("{GAME}\n{GAME}")));
}

#[test]
fn each_fault_names_its_line_and_cause() {
    let cases = [
        (GAME.replace(".x/.o", ".x/o"), "ragged board: row 2 has 1 squares"),
        (GAME.replace(".x/.o", ".q/.o"), "unknown piece 'q'"),
        (GAME.replace(".x/.o", ".x./.o."), "two sizes"),
        (GAME.replace(".x/.o", &".".repeat(21)), "20×20"),
        (GAME.replace("x_wins", "x_won"), "unknown outcome \"x_won\""),
        (GAME.replace("outcome", "result"), "missing field `outcome`"),
        (GAME.replace(r#""first":"x""#, r#""first":"z""#), "unknown player"),
        (GAME.replace(r#""x./.o",".x/.o""#, ""), "no boards"),
        (GAME[..30].to_owned(), "not one line of JSON"),
    ];
    for (bad, cause) in cases {
        let fault = log::read(&format!("{GAME}\n\n{bad}\n{GAME}")).unwrap_err();
        assert_eq!(fault.line, Some(3), "{fault}");
        assert!(fault.cause.contains(cause) && !fault.cause.contains("line 1"), "{fault}");
    }
    assert_eq!(log::read("\n\n").unwrap_err().to_string(), "there is no game in the log");
}

const NOTED: &str = concat!(
    r#"{"first":"x","boards":["../..","x./..","xx/o.","xx/oo"],"outcome":"draw","gaps":[{"before":2,"boards":1}],"#,
    r#""inferred":[0],"unsure":[{"turn":1,"square":{"row":1,"col":0},"belief":[0.6,0.0,0.4]}]}"#
);

#[test]
fn notes_survive_and_a_gap_cuts_a_game_in_two_with_the_right_side_to_move() {
    assert_eq!(log::read_watched(NOTED).unwrap()[0].to_line(), format!("{NOTED}\n"));
    let lines = Vec::from_iter(log::read(NOTED).unwrap().iter().map(log::Record::to_line));
    assert_eq!(
        lines.concat(),
        "{\"first\":\"x\",\"boards\":[\"../..\",\"x./..\"],\"outcome\":null}\n\
         {\"first\":\"o\",\"boards\":[\"xx/o.\",\"xx/oo\"],\"outcome\":\"draw\"}\n"
    );
}

#[test]
fn a_note_about_nothing_is_a_fault() {
    for (from, to, cause) in [
        ("\"before\":2", "\"before\":4", "about board 4, and the last is 3"),
        ("\"turn\":1", "\"turn\":9", "about board 9"),
        ("\"row\":1", "\"row\":2", "not on the board"),
        ("0.6", "-1", "from 0 to 1"),
        ("\"boards\":1}", "\"boards\":1},{\"before\":1,\"boards\":1}", "not in order"),
    ] {
        let fault = log::read_watched(&NOTED.replace(from, to)).unwrap_err();
        assert!(fault.cause.contains(cause), "{fault}");
    }
}

const KINDS: &str = concat!(
    r#"{"first":"x","pieces":{"x":"KP","o":"k","neither":"*"},"#,
    r#""boards":["k.#/PK.","k*#/P.K"],"outcome":null}"#
);

#[test]
fn pieces_say_whose_each_letter_is_and_are_written_back() {
    let record = log::read(KINDS).unwrap().remove(0);
    let board = record.boards[1];
    assert_eq!(Player::BOTH.map(|side| board.count(side)), [2, 1]);
    assert_eq!((board.cells().count(), board.squares_with(None).count()), (5, 1));
    assert_eq!(record.to_line(), format!("{KINDS}\n"));
    assert_eq!(log::Watched::from(record.clone()).to_line(), record.to_line());
    assert!(record.to_line_with(&Legend::new("KPQ", "k", "*").unwrap()).contains("KPQ"));
}

#[test]
fn with_pieces_case_matters_and_a_letter_says_nothing_of_its_side() {
    let line = r#"{"first":"x","pieces":{"x":"o","o":"Ox"},"boards":["oO/x."],"outcome":null}"#;
    let record = log::read(line).unwrap().remove(0);
    assert_eq!(Player::BOTH.map(|side| record.boards[0].count(side)), [1, 2]);
    assert_eq!(record.to_line(), format!("{line}\n"));
}

#[test]
fn holes_need_no_pieces() {
    let line = GAME.replace("/.o", "/#o");
    let record = log::read(&line).unwrap().remove(0);
    assert!(!record.is_plain());
    assert_eq!(record.to_line(), format!("{line}\n"));
}

#[test]
fn pieces_or_holes_that_do_not_fit_are_faults() {
    for (from, to, cause) in [
        ("P.K", "Q.K", "board 1: unknown piece 'Q': expected K, P, k, * or ."),
        ("\"pieces\"", "\"peices\"", "\"pieces\" names a game's letters"),
        ("\"KP\"", "\"KPk\"", "'k' stands for two pieces"),
        ("\"KP\"", "\"K P\"", "' ' cannot stand for a piece"),
        ("neither", "neutral", "unknown field `neutral`"),
        ("k*#", "k*.", "boards 0 and 1 differ in whether r0 c2 is a hole"),
    ] {
        let fault = log::read(&KINDS.replace(from, to)).unwrap_err();
        assert!(fault.line == Some(1) && fault.cause.contains(cause), "{fault}");
    }
}

#[test]
fn an_answer_says_no_more_than_its_keys() {
    let asked = r#"{"asked":{"first":"o","pieces":{"x":"K","o":"k"},"boards":["k.K/.../...",".kK/.../..."]},"#;
    for (keys, reply) in [
        (r#""legal":false}"#, Reply::Refused),
        (r#""legal":null}"#, Reply::Declined),
        (r#""legal":true}"#, Reply::Allowed),
        (r#""legal":true,"outcome":null}"#, Reply::GoesOn),
        (r#""legal":true,"outcome":"draw"}"#, Reply::Ends(kibitz_board::Outcome::Draw)),
    ] {
        let log = log::Log::read_any(&format!("{asked}{keys}")).unwrap();
        assert_eq!((log.answers[0].reply, log.to_text()), (reply, format!("{asked}{keys}\n")));
    }
    for (line, cause) in [
        (format!(r#"{asked}"outcome":null}}"#), "legal"),
        (r#"{"asked":{"first":"x","boards":["x."]},"legal":true}"#.into(), "needs two boards"),
        (r#"{"asked":{"first":"x","boards":["x.","x.."]},"legal":true}"#.into(), "two sizes"),
    ] {
        let fault = log::Log::read_any(&line).unwrap_err();
        assert!(fault.line == Some(1) && fault.cause.contains(cause), "{fault}");
    }
}
