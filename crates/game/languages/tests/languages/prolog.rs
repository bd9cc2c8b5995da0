//! Reading and printing Prolog, and what is refused.

use kibitz_board::Game;
use kibitz_files::Fault;
use kibitz_languages::prolog;
use kibitz_rules::BoardGame;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const HEXAPAWN: &str = include_str!("../../../../../config/games/hexapawn.pl");
const START: &str = "initial_board([[x, x], [none, o]], player_x).\n";
const DROP: &str = "legal_move(P, B, N) :- vacant(B, S), put_piece(P, S, B, N).\n";

fn load(text: &str) -> Result<BoardGame, Fault> {
    BoardGame::compile(&prolog::read(text)?.rules)
}

fn printed() -> String {
    prolog::print(&prolog::read(HEXAPAWN).unwrap().rules)
}

fn line_of(text: &str, part: &str) -> usize {
    text.lines().position(|line| line.contains(part)).unwrap() + 1
}

#[test]
fn printed_rules_read_back_the_same() {
    let again = prolog::read(&printed()).unwrap();
    assert_eq!(again.rules, prolog::read(HEXAPAWN).unwrap().rules);
    assert_eq!(again.undefined, [""; 0]);
}

#[test]
fn a_file_as_windows_saves_it_reads_the_same() {
    let saved = format!("\u{feff}\r\n{}", printed().replace('\n', "\r\n\r\n"));
    assert_eq!(prolog::print(&prolog::read(&saved).unwrap().rules), printed());
}

#[test]
fn comments_quotes_capital_pieces_and_declarations_change_nothing() {
    let dressed = format!(
        ":- discontiguous legal_move/3.\n:- use_module(library(lists)).\n/* two\nlines */\n\
         initial_board([[X, 'x'], [none, O]], 'player_x'). % é\n{DROP}"
    );
    let plain = prolog::read(&format!("{START}{DROP}")).unwrap();
    assert_eq!(prolog::read(&dressed).unwrap().rules, plain.rules);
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
    let edited = printed().replace("direction(forward, 1, 0)", "direction(forward, 2, 0)");
    assert_eq!(load(&edited).unwrap_err().line, Some(line_of(&edited, "(forward, 2, 0)")));

    let shortened = printed().replace("owns(player_o, o).", "");
    assert_eq!(load(&shortened).unwrap_err().line, Some(line_of(&shortened, "owns(player_x, x)")));

    let extended = printed() + "vacant(_, 0-0).";
    assert_eq!(load(&extended).unwrap_err().line, Some(extended.lines().count()));
}

#[test]
fn renaming_the_backgrounds_variables_is_no_edit() {
    assert!(load(&printed().replace("Square", "Cell")).is_ok());
}

#[test]
fn a_definition_taken_out_of_the_background_is_reported() {
    let cut = printed().replace("vacant(Board, Square) :- holds(Board, Square, none).", "");
    assert_eq!(prolog::read(&cut).unwrap().undefined, ["vacant/2"]);
    let cut = printed().replace("x_faces(down).", "");
    assert_eq!(prolog::read(&cut).unwrap().undefined, ["x_faces/1"]);
}

#[test]
fn an_edit_to_the_facing_changes_the_game() {
    let game = load(&printed().replace("x_faces(down)", "x_faces(up)")).unwrap();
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
            let again = load(&prolog::print(&prolog::read(&text).unwrap().rules)).unwrap();
            assert_eq!(again.moves(&again.initial()), game.moves(&game.initial()), "{text}");
            loaded += 1;
        }
    }
    assert!((100..2900).contains(&loaded), "{loaded} loaded");
}

#[test]
fn a_files_own_predicates_are_run_printed_and_reported_if_idle() {
    let text = format!(
        "{START}corner(0-0). corner(1-1). mine(P, B, S) :- corner(S), own(P, B, S). idle(r0).\n\
         legal_move(P, B, N) :- mine(P, B, S), take_piece(S, B, N)."
    );
    let file = prolog::read(&text).unwrap();
    assert_eq!(file.unused, ["idle/1"]);
    let game = load(&prolog::print(&file.rules)).unwrap();
    assert_eq!(game.moves(&game.initial()), [".x/.o".parse().unwrap()]);
}
