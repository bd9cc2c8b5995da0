//! Clauses over the background: read into the rule language, they must play as SWI-Prolog plays them.

use kibitz_board::{Board, Game, Player, Position, Size};
use kibitz_interpret::Language::{self, English, Gdl, Prolog, Scheme};
use kibitz_interpret::Loaded;
use kibitz_languages::clauses;
use kibitz_play::disagreement;
use kibitz_rules::{BoardGame, Facing};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{assert_alike, built_in};

fn text(path: &str) -> String {
    std::fs::read_to_string(format!("../../../test/{path}")).unwrap()
}

fn native(language: Language, text: &str) -> BoardGame {
    let loaded = language.load(text).unwrap();
    assert!(loaded.rules.is_some(), "{:?}", loaded.warnings);
    loaded.game
}

/// On boards with pieces strewn anywhere.
fn assert_swipl_agrees(program: &str, boards: usize, rng: &mut ChaCha8Rng) {
    let rules = clauses::read(program).unwrap_or_else(|fault| panic!("{fault}\n{program}")).rules;
    // Without tables SWI-Prolog would find each solution of the random helpers a great many times.
    let tabled = format!(":- table one/3, two/4, three/5.\n{program}");
    let (ours, theirs) = (BoardGame::new(&rules).unwrap(), Prolog.interpret(&tabled).unwrap().game);
    for _ in 0..boards {
        let position = strewn(ours.size(), rng);
        let says = |game: &BoardGame| {
            let state = game.state(position);
            (game.outcome(&state).ok_or_else(|| game.moves(&state)), game.check())
        };
        assert_eq!(says(&ours), says(&theirs), "{position}\n{program}\n{rules}");
    }
}

fn strewn(size: Size, rng: &mut ChaCha8Rng) -> Position {
    let (full, mut board) = (rng.random_range(0.1..0.9), Board::empty(size));
    for square in size.squares() {
        board =
            board.with(square, Player::BOTH.choose(rng).copied().filter(|_| rng.random_bool(full)));
    }
    Position { board, to_move: *Player::BOTH.choose(rng).unwrap() }
}

#[test]
fn each_built_in_game_that_has_clauses_is_the_game_that_they_state() {
    let mut count = 0;
    for name in kibitz_games::ALL.iter().map(|game| game.name) {
        if let Ok(program) = std::fs::read_to_string(format!("../../../test/clauses/{name}.pl")) {
            assert_eq!(
                disagreement(&built_in(name), &native(Prolog, &program), 3000),
                None,
                "{name}"
            );
            assert_alike(&built_in(name), &Prolog.interpret(&program).unwrap().game, 6, name);
            count += 1;
        }
    }
    assert_eq!(count, 17);
}

#[test]
fn every_predicate_means_what_the_background_says_whichever_way_x_faces() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for name in ["low-level", "high-level", "enclosing", "helpers"] {
        // With the guard, a win that both sides have is x's in SWI-Prolog too.
        let program = text(&format!("clauses/{name}.pl"))
            .replace("x_faces(right).", "")
            .replace("outcome(_, B, O) :- line", "outcome(_, B, O) :- win_outcome(O), line");
        for way in Facing::ALL.map(Facing::name) {
            assert_swipl_agrees(&format!("{program}x_faces({way})."), 40, &mut rng);
        }
    }
}

/// Literals in which `P` stands for a player, `S` for a square, `D` for a direction and `B` for a board.
const CONDITIONS: [&str; 19] = [
    "own(P, B, S)",
    "enemy(P, B, S)",
    "vacant(B, S)",
    "occupied(B, S)",
    "supported(B, up, S)",
    "step(P, D, S, S)",
    "step(P, D, S, S)",
    "slide(P, D, B, S, S)",
    "leap(P, 1, 2, S, S)",
    "within(1, S, S)",
    "beyond(S, S, S)",
    "far_row(P, S)",
    "line(P, B, 2, row)",
    "encloses(P, D, Board, S)",
    "at_least(P, Board, 3)",
    "has_more(P, Board)",
    "one(P, Board, S)",
    "two(P, Board, S, S)",
    "three(P, Board, S, S, S)",
];
const ACTIONS: [&str; 5] = [
    "put_piece(P, S, Board, Placed)",
    "move_piece(P, S, S, Board, Placed)",
    "jump_piece(P, S, S, S, Board, Placed)",
    "take_piece(S, Board, Placed)",
    "pass(Board, Placed)",
];

/// `literal` with a random argument for each of its single letters.
fn filled(literal: &str, boards: &[&str], rng: &mut ChaCha8Rng) -> String {
    let (name, args) = literal.trim_end_matches(')').split_once('(').unwrap();
    let fill = |arg| match arg {
        "P" => ["You", "You", "You", "Other", "player_x"].choose(rng).unwrap().to_string(),
        "S" => ["A", "A", "C", "C", "E", "E", "F", "1-1"].choose(rng).unwrap().to_string(),
        "D" => ["forward", "sideways", "diagonally", "any_way"].choose(rng).unwrap().to_string(),
        "B" => boards.choose(rng).unwrap().to_string(),
        other => other.to_owned(),
    };
    format!("{name}({})", Vec::from_iter(args.split(", ").map(fill)).join(", "))
}

/// A few of the first `known` conditions.
fn conditions(known: usize, boards: &[&str], rng: &mut ChaCha8Rng) -> String {
    let mut literals = vec!["opponent(You, Other)".to_owned()];
    for _ in 0..rng.random_range(1..4) {
        literals.push(filled(CONDITIONS[..known].choose(rng).unwrap(), boards, rng));
    }
    literals.shuffle(rng);
    literals.join(", ")
}

fn random_program(rng: &mut ChaCha8Rng) -> String {
    let mut program =
        "initial_board([[x, none, none, o], [none, x, o, none], [o, none, none, x]], player_x).\n"
            .to_owned();
    let heads = ["one(You, Board, A)", "two(You, Board, A, C)", "three(You, Board, A, C, E)"];
    for (index, head) in heads.iter().enumerate() {
        for _ in 0..rng.random_range(1..3) {
            // The first conditions hold of any arguments, and show their types.
            let typed = "at_least(You, Board, 0), within(3, A, C), within(3, A, E)";
            let typed = Vec::from_iter(typed.split(", w").take(index.max(1) + 1)).join(", w");
            let body = conditions(CONDITIONS.len() - 3 + index, &["Board"], rng);
            program += &format!("{head} :- {typed}, {body}.\n");
        }
    }
    for _ in 0..2 {
        let action = filled(ACTIONS.choose(rng).unwrap(), &[], rng);
        let body = conditions(CONDITIONS.len(), &["Board", "Board", "Placed"], rng);
        let sequel = filled("turn_enclosed(P, D, S, Placed, Next)", &[], rng);
        program += &match rng.random_bool(0.2) && action.contains("A,") && sequel.contains("A,") {
            true => format!("legal_move(You, Board, Next) :- {action}, {body}, {sequel}.\n"),
            false => format!("legal_move(You, Board, Placed) :- {action}, {body}.\n"),
        };
    }
    let ending = conditions(CONDITIONS.len(), &["Board"], rng);
    let mover = ["_", "You", "Other"].choose(rng).unwrap();
    program
        + &format!(
            "outcome({mover}, Board, End) :- win_outcome(End), owns_outcome(You, End), \
             at_least(You, Board, 4), {ending}.\n"
        )
}

#[test]
fn random_clauses_mean_what_they_mean_to_swi_prolog() {
    let rounds = std::env::var("KIBITZ_CLAUSE_ROUNDS").map_or(25, |count| count.parse().unwrap());
    for seed in 0..rounds {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        assert_swipl_agrees(&random_program(&mut rng), 8, &mut rng);
    }
}

#[test]
fn stored_scheme_gdl_and_english_need_no_interpreter() {
    let stored = [
        (Scheme, "rules.scm", "hexapawn"),
        (Gdl, "rules.kif", "hexapawn"),
        (Prolog, "rules.pl", "hexapawn"),
        (Scheme, "enclosing.scm", "enclosing"),
        (Gdl, "enclosing.kif", "enclosing"),
        (English, "helpers.txt", "helpers"),
    ];
    for (language, file, name) in stored {
        let from_windows =
            format!("\u{feff}{}", text(&format!("stored/{file}")).replace('\n', "\r\n"));
        let truth = native(Prolog, &text(&format!("clauses/{name}.pl")));
        assert_eq!(disagreement(&truth, &native(language, &from_windows), 3000), None, "{file}");
    }
}

#[test]
fn in_scheme_and_gdl_an_edit_to_a_clause_is_read_and_one_to_the_background_is_run() {
    let edits = [
        (
            (Scheme, "stored/rules.scm"),
            ("player 'forward from", "player 'straight from"),
            ("((forward) '((1 0)))", "((forward) '((1 0) (-1 0) (0 1)))"),
        ),
        (
            (Gdl, "stored/rules.kif"),
            ("player forward ?from", "player straight ?from"),
            (
                "(<= (step ?p ?way",
                "(<= (step ?p forward ?f ?t) (heads ?p straight ?d) (beside ?d ?f ?t))\n(<= (step ?p ?way",
            ),
        ),
    ];
    for ((language, file), clause, background) in edits {
        let read = native(language, &text(file).replace(clause.0, clause.1));
        let run = language.load(&text(file).replace(background.0, background.1)).unwrap();
        assert!(run.rules.is_none());
        for game in [read, run.game] {
            assert_alike(&built_in("hexapawn-d"), &game, 60, file);
        }
    }
}

#[test]
fn gdl_without_any_one_of_its_sentences_is_not_taken_for_the_whole() {
    let whole = text("stored/rules.kif");
    let rules = clauses::from_gdl(&whole);
    for line in whole.lines().filter(|line| line.contains('(') && !line.contains("(input")) {
        let cut = whole.replacen(&format!("{line}\n"), "", 1);
        assert_ne!(clauses::from_gdl(&cut), rules, "{line}");
    }
}

#[test]
fn an_action_that_runs_backward_is_not_read_as_one_that_runs_forward() {
    let program = "initial_board([[x, none], [none, o]], player_x).
        legal_move(P, B, Next) :- step(P, backward, From, To), move_piece(P, From, To, Next, B),
            vacant(Next, To).";
    let Loaded { game, rules, .. } = Prolog.load(program).unwrap();
    assert_eq!((rules, game.moves(&game.initial())), (None, vec!["../xo".parse().unwrap()]));
}
