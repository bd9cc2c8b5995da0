//! Reading clauses over the background, and what is refused.

use kibitz_board::Game;
use kibitz_files::Fault;
use kibitz_languages::clauses;
use kibitz_rules::{BoardGame, Rules};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const HEXAPAWN: &str = include_str!("../../../../../test/clauses/hexapawn.pl");
/// The same, with the background that it uses.
const WHOLE: &str = include_str!("../../../../../test/stored/rules.pl");
const START: &str = "initial_board([[x, x], [none, o]], player_x).\n";
const DROP: &str = "legal_move(P, B, N) :- vacant(B, S), put_piece(P, S, B, N).\n";

fn load(text: &str) -> Result<BoardGame, Fault> {
    BoardGame::new(&clauses::read(text)?.rules)
}

fn line_of(text: &str, part: &str) -> usize {
    text.lines().position(|line| line.contains(part)).unwrap() + 1
}

#[test]
fn a_copy_of_the_background_changes_nothing_even_as_windows_saves_it() {
    let whole = clauses::read(&format!("\u{feff}\r\n{}", WHOLE.replace('\n', "\r\n\r\n"))).unwrap();
    assert_eq!(whole.rules, clauses::read(HEXAPAWN).unwrap().rules);
    assert_eq!(whole.undefined, [""; 0]);
}

#[test]
fn usual_clauses_come_out_as_the_built_in_games_are_written() {
    let text = |path: String| std::fs::read_to_string(format!("../../../{path}")).unwrap();
    for name in
        ["hexapawn-c", "connect-four", "knightthrough", "jumpers", "three-mens-morris", "othello"]
    {
        let written = Rules::read(&text(format!("config/games/{name}.rules")), None).unwrap();
        assert_eq!(clauses::read(&text(format!("test/clauses/{name}.pl"))).unwrap().rules, written);
    }
}

#[test]
fn comments_quotes_capital_pieces_and_declarations_change_nothing() {
    let dressed = format!(
        ":- discontiguous legal_move/3.\n:- use_module(library(lists)).\n/* two\nlines */\n\
         initial_board([[X, 'x'], [none, O]], 'player_x'). % é\n{DROP}"
    );
    let plain = clauses::read(&format!("{START}{DROP}")).unwrap();
    assert_eq!(clauses::read(&dressed).unwrap().rules, plain.rules);
}

#[test]
fn each_fault_names_its_line_and_cause() {
    let cases = [
        ("outcome(P, B, O) :-\n  has_no_move(P, B)\n  drawn(O).", 4, "expected a comma or a full"),
        ("outcome(P, B, O) :- drawn(O)", 3, "the end of the file"),
        ("outcome(P, B, O) :- drawn(O.", 3, "expected a comma or `)`"),
        ("/* open", 3, "never closed"),
        ("outcome(P, B, O) :- drawn(“draw”).", 3, "unexpected '“'"),
        ("outcome(P, B, O) :-\n  checkmate(P, B).", 4, "unknown predicate checkmate/2"),
        ("outcome(P, B, O) :- own(P, B).", 3, "did you mean own/3"),
        ("outcome(P, B, O) :- \\+ drawn(O).", 3, "`\\+` does not fit"),
        ("outcome(P, B, O) :- (drawn(O) ; player(P)).", 3, "`;` does not fit"),
        ("outcome(P, B, O) :- !, drawn(O).", 3, "`!` does not fit"),
        ("outcome(P, B, tie).", 3, "expected x_wins, o_wins, draw"),
        ("outcome(P, B, O) :- at(r2, c0, B, x).", 3, "`r2` is not a row"),
        ("outcome(P, B, O) :-\n\n  owns(O, x).", 5, "O must be a player"),
        ("outcome(P, B, O) :- vacant(C, S).", 3, "C is not a board of the clause's head"),
        ("outcome(P, B, O) :- legal_move(P, B, B).", 3, "cannot be a condition"),
        ("legal_move(P, B, N) :- vacant(B, S).", 3, "exactly once"),
        ("legal_move(P, B, B) :- frame(r0, c0, B, N).", 3, "a variable of its own"),
        ("legal_move(P, B, N) :- frame(r0, c0, B, B).", 3, "two different boards"),
        ("legal_move(P, B, N) :- has_move(P, B), frame(r0, c0, B, N).", 3, "cannot be a condition"),
        ("loop(S) :- vacant(_, S), loop(S).", 3, "loop/1 calls itself"),
        ("vague(_).", 3, "vague/1 needs arguments whose types show"),
        ("member(1, 2).", 3, "the background uses that name"),
        ("legal_move(P, B, N) :- at_most(P, N, 1), pass(B, N).", 3, "only of the board before"),
        (
            "legal_move(P, B, N) :- turn_enclosed(P, any_way, S, M, N), put_piece(P, S, B, M).",
            3,
            "must come last",
        ),
        ("legal_move(P, B, N) :- put_piece(P, S, N, B).", 3, "from the board to the next"),
        ("outcome(P, B, O) :- step(P, foward, S, T).", 3, "`foward` is not a direction"),
        (":- shell('ls').", 3, "no directive"),
        ("initial_board([[x]], player_o).", 3, "must be one fact"),
        ("x_faces(north).", 3, "expected down, up, right, left"),
    ];
    for (addition, line, cause) in cases {
        let fault = load(&format!("{START}{DROP}{addition}")).unwrap_err();
        assert_eq!(fault.line, Some(line), "{fault}");
        assert!(fault.cause.contains(cause), "{fault}");
    }
}

#[test]
fn a_bad_initial_board_is_refused() {
    for (board, cause) in [("[[x], [o, o]]", "ragged"), ("[[q]]", "unknown piece"), ("[]", "0×0")]
    {
        let fault = load(&format!("initial_board({board}, player_x).\n{DROP}")).unwrap_err();
        assert!(fault.to_string().starts_with("line 1") && fault.cause.contains(cause), "{fault}");
    }
    assert!(load(DROP).unwrap_err().cause.contains("no initial_board"));
    assert!(load(START).unwrap_err().cause.contains("no legal_move"));
}

#[test]
fn an_edit_to_the_background_is_refused_at_its_line() {
    let edited = WHOLE.replace("direction(forward, 1, 0)", "direction(forward, 2, 0)");
    assert_eq!(load(&edited).unwrap_err().line, Some(line_of(&edited, "(forward, 2, 0)")));

    let shortened = WHOLE.replace("owns(player_o, o).", "");
    assert_eq!(load(&shortened).unwrap_err().line, Some(line_of(&shortened, "owns(player_x, x)")));

    let extended = WHOLE.to_owned() + "vacant(_, 0-0).";
    assert_eq!(load(&extended).unwrap_err().line, Some(extended.lines().count()));
}

#[test]
fn renaming_the_backgrounds_variables_is_no_edit() {
    assert!(load(&WHOLE.replace("Square", "Cell")).is_ok());
}

#[test]
fn a_definition_taken_out_of_the_background_is_reported() {
    let cut = WHOLE.replace("vacant(Board, Square) :- holds(Board, Square, none).", "");
    assert_eq!(clauses::read(&cut).unwrap().undefined, ["vacant/2"]);
    let cut = WHOLE.replace("x_faces(down).", "");
    assert_eq!(clauses::read(&cut).unwrap().undefined, ["x_faces/1"]);
}

#[test]
fn an_edit_to_the_facing_changes_the_game() {
    let game = load(&WHOLE.replace("x_faces(down)", "x_faces(up)")).unwrap();
    assert_eq!(game.moves(&game.initial()), []);
}

#[test]
fn input_past_the_limits_is_refused() {
    for deep in ["f(".repeat(100_000), "1+".repeat(100_000), "a,".repeat(100_000)] {
        assert!(load(&deep).unwrap_err().cause.contains("nest too deeply"));
    }
    assert!(load(&" ".repeat(2 << 20)).unwrap_err().cause.contains("too long"));
    let free: String = (0..30).map(|i| format!("piece(P{i}), ")).collect();
    let fault = load(&format!("{START}{DROP}outcome(_, _, O) :- {free} drawn(O).")).unwrap_err();
    assert!(fault.cause.contains("too many cases"), "{fault}");
}

#[test]
fn whatever_a_mangled_file_loads_as_it_prints_and_loads_again() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let scraps =
        ["", "(", ")", "[", "]", ",", ".", "'", "%", "-", "_", "X", "é", "0", ":-", "|", "!"];
    let mut loaded = 0;
    for _ in 0..3000 {
        let mut text = HEXAPAWN.to_owned();
        let at = rng.random_range(0..text.len() - 3);
        text.replace_range(at..at + rng.random_range(0..3), scraps.choose(&mut rng).unwrap());
        if let Ok(game) = load(&text) {
            let printed = clauses::read(&text).unwrap().rules.to_string();
            let again = BoardGame::new(&Rules::read(&printed, None).unwrap()).unwrap();
            assert_eq!(again.moves(&again.initial()), game.moves(&game.initial()), "{text}");
            loaded += 1;
        }
    }
    assert!((100..2900).contains(&loaded), "{loaded} loaded");
}

#[test]
fn a_files_own_predicates_are_run_printed_and_reported_if_idle() {
    let text = format!(
        "{START}corners(0-0). corners(1-1). yours(P, B, S) :- corners(S), own(P, B, S). idle(r0).\n\
         legal_move(P, B, N) :- yours(P, B, S), take_piece(S, B, N)."
    );
    let file = clauses::read(&text).unwrap();
    assert_eq!(file.unused, ["idle/1"]);
    let game = BoardGame::new(&Rules::read(&file.rules.to_string(), None).unwrap()).unwrap();
    assert_eq!(game.moves(&game.initial()), [".x/.o".parse().unwrap()]);
}

#[test]
fn squares_that_could_only_be_tried_in_every_way_meet_the_limit() {
    let start =
        "initial_board([[x, x, x, x], [x, x, x, x], [o, o, o, o], [o, o, o, o]], player_x).";
    let near =
        |a: usize| String::from_iter((0..a).map(move |b| format!("within(2, S{a}, S{b}), ")));
    let all = String::from_iter((1..14).map(near));
    let fault = load(&format!("{start}{DROP}outcome(_, _, O) :- {all} drawn(O).")).unwrap_err();
    assert!(fault.is_untyped && fault.cause.contains("too many cases"), "{fault}");
}
