//! Rules as English.

use kibitz_files::Fault;
use kibitz_languages::{english, prolog};
use rand::SeedableRng;
use rand::seq::{IndexedMutRandom, IndexedRandom};
use rand_chacha::ChaCha8Rng;

fn english(text: &str) -> Result<String, Fault> {
    english::print(&prolog::read(text)?.rules)
}

fn with_move(conditions: &str) -> Result<String, Fault> {
    english(&format!(
        "initial_board([[x, none, none], [none, none, o]], player_o).\nx_faces(right).\n\
         legal_move(A, B, C) :- move_piece(A, D, E, B, C), {conditions}.\n\
         outcome(_, B, O) :- owns_outcome(Q, O), opponent(P, Q), line(P, B, 2, row)."
    ))
}

#[test]
fn the_words_do_not_depend_on_names_or_order() {
    assert_eq!(
        with_move("leap(A, -2, 1, D, E), enemy(A, B, E)").unwrap(),
        "The board has 2 rows and 3 columns.\n\
         Forward is toward the far row: the last column for player x, and the first column for \
         player o.\n\
         The board in the initial state is \"x../..o\", row by row.\n\
         Player o moves first.\n\n\
         A player moves by moving some piece of that player from some board square to some board \
         square 2 backward and 1 sideways that has some piece of the opponent, which is captured.\
         \n\n\
         A player loses when every square in some run of 2 along a row has some piece of that \
         player.\n\
         A player draws when no player wins and that player has no move.\n"
    );
}

#[test]
fn a_clause_is_never_printed_as_one_that_means_something_else() {
    let near_misses = [
        "vacant(B, E), step(A, forward, E, D)",
        "vacant(B, E), step(player_x, forward, D, E)",
        "vacant(B, E), step(Z, forward, D, E)",
        "vacant(B, D), step(A, forward, D, E)",
        "vacant(B, E), vacant(B, 0-1)",
    ];
    for conditions in near_misses {
        assert_eq!(with_move(conditions).unwrap_err().line, Some(3), "{conditions}");
    }
}

const PLACE: &str = "A player moves by moving some piece of that player from some cache square for that \
    player to some empty board square.\n";
const STEP: &str = "A player moves by moving some piece of that player from some board square to some \
    empty board square";

fn read(text: &str) -> String {
    english::print(&english::read(text).unwrap_or_else(|fault| panic!("{fault}"))).unwrap()
}

#[test]
fn what_a_text_leaves_out_is_as_in_tic_tac_toe() {
    let rules = english::read(PLACE).unwrap();
    assert_eq!(rules.initial.to_string(), ".../.../..., x to move");
}

#[test]
fn a_text_as_people_type_it_reads_the_same() {
    let clean = format!(
        "The board in the initial state is \"x.../..../...o\", row by row.\n{STEP} 2 steps forward.\n\
         A player wins when every square in some run of 3 along a row has some piece of that player.\n"
    );
    let typed = format!(
        "\u{feff}# My game\r\nthe board in the initial state is: “x… / …. / …o” row by row..\r\n{}\u{a0}Two STEPS\r\n  forwards .\
         A player wins if each square in a run of three along any row has a piece of that player",
        STEP.to_lowercase()
    );
    assert_eq!(read(&typed), read(&clean));
}

#[test]
fn or_makes_a_rule_of_each_and_a_whole_line_is_as_long_as_the_board() {
    assert_eq!(
        read(&format!("{STEP} one step forward or sideways.")),
        read(&format!("{STEP} one step forward. {STEP} one step sideways."))
    );
    let wins = |line: &str| {
        format!("A player wins when every square in some {line} has some piece of that player.")
    };
    let on_3_by_4 = |lines: &[&str]| {
        read(&format!(
            "The board has 3 rows and 4 columns. {PLACE}{}",
            String::from_iter(lines.iter().map(|line| wins(line)))
        ))
    };
    assert_eq!(
        on_3_by_4(&["row, column or diagonal"]),
        on_3_by_4(&[
            "run of 4 along a row",
            "run of 3 along a column",
            "run of 3 along a diagonal"
        ])
    );
}

#[test]
fn an_error_points_at_the_word_and_offers_what_could_come() {
    let cases = [
        (
            format!("{PLACE}A player\ntriumphs when"),
            "line 3: \"triumphs\" cannot come after \"A player\"; write \"moves by moving\", \"may pass\"",
        ),
        (
            format!("{STEP} one step up."),
            "\"up\" cannot come after \"board square one step\"; write \"forward\", \"backward\"",
        ),
        (format!("{STEP} one step."), "the sentence cannot end after"),
        ("The board has 30 rows".into(), "write a number from 1 to 20"),
        ("The board has 3 rows".into(), "the text ends after \"board has 3 rows\"; write \"and\""),
        (format!("{STEP} where it encloses some run."), "say in which direction"),
        (PLACE.replace('.', " one step forward."), "takes no steps"),
        (
            format!("Player x moves first.\n{PLACE}Player o moves first."),
            "line 3: line 1 has already given who moves first",
        ),
        (
            format!("{STEP}, provided that \"safe\" holds of the board."),
            "write a name that follows the line",
        ),
        ("The board in the initial state is \"xx/o\", row by row.".into(), "line 1: ragged"),
        ("Player x moves first.".into(), "no sentence says how a player moves"),
        ("word ".repeat(1000), "too long"),
    ];
    for (text, cause) in cases {
        let fault = english::read(&text).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_person_s_own_predicates_and_a_run_s_direction_come_back() {
    let text = english(
        "initial_board([[x, o, none]], player_x).\nedge(0-0). edge(0-2).\n\
         legal_move(P, B, N) :- edge(S), encloses(P, sideways, B, S), vacant(B, S), put_piece(P, S, B, N).",
    );
    let text = text.unwrap();
    assert!(
        text.contains("encloses some run sideways") && text.ends_with("edge(0-2).\n"),
        "{text}"
    );
    assert_eq!(read(&text), text);
}

#[test]
fn whatever_a_text_with_changed_words_reads_as_prints_and_reads_again() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let games = [
        include_str!("../../../../../config/games/othello.pl"),
        include_str!("../../../../../config/games/jumpers.pl"),
    ];
    let texts = games.map(|game| english(game).unwrap());
    let all = Vec::from_iter(
        texts.iter().flat_map(|text| text.split(' ')).chain(["", "é", "\"", "0", "."]),
    );
    let mut loaded = 0;
    for _ in 0..2000 {
        let mut words = Vec::from_iter(texts.choose(&mut rng).unwrap().split(' '));
        *words.choose_mut(&mut rng).unwrap() = all.choose(&mut rng).unwrap();
        if let Ok(rules) = english::read(&words.join(" ")) {
            let text = english::print(&rules).unwrap();
            assert_eq!(read(&text), text);
            loaded += 1;
        }
    }
    assert!((20..1000).contains(&loaded), "{loaded} loaded");
}

#[test]
fn a_line_of_no_squares_has_no_english_on_any_board() {
    for board in ["[[none, none], [none, none]]", "[[none, none]]"] {
        let rules = format!(
            "initial_board({board}, player_x).
             legal_move(P, B, Next) :- vacant(B, To), put_piece(P, To, B, Next).
             outcome(_, B, Outcome) :- line(P, B, 0, any), owns_outcome(P, Outcome)."
        );
        assert_eq!(english(&rules).unwrap_err().cause, "kibitz has no English for this clause");
    }
}

const PLACING: &str = "A player moves by moving some piece of that player from some cache square for \
    that player to some empty board square";

#[test]
fn a_condition_that_is_said_many_times_is_printed_without_trying_every_order() {
    let text = format!("{PLACING}{}.", " with a piece or the edge just below it".repeat(15));
    let printed = read(&text);
    assert_eq!(printed.matches("just below it").count(), 15);
}

#[test]
fn a_helper_s_square_beyond_the_board_is_named_with_its_line() {
    let text = format!(
        "{PLACING}, provided that \"corner\" holds of the square moved to.
         The names in quotes are defined in Prolog:\ncorner(0-0).\ncorner(3-3)."
    );
    assert_eq!(english::read(&text).unwrap_err().line, Some(4));
}
