//! Moves' names, and the ways in which people type them.

use kibitz_board::Game;
use kibitz_board::Player::{O, X};
use kibitz_dice::Seed;
use kibitz_play::{MoveNotation, random_states};
use kibitz_playing::{BoardContest, Contest, Typed};
use kibitz_rules::State;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::{at, contest};

/// The names of the moves that `line` can mean.
fn meant(contest: &BoardContest, state: &State, line: &str) -> String {
    match contest.typed(state, line) {
        Typed::Move(next) => contest.moves(state).find(|(own, _)| *own == next).unwrap().1,
        Typed::Ambiguous(names) => names.join(" "),
        Typed::Illegal => String::new(),
    }
}

/// Each case is some ways to type, between commas, and what each of them means.
fn assert_reads(contest: &BoardContest, state: &State, cases: &[(&str, &str)]) {
    for (lines, names) in cases {
        for line in lines.split(", ") {
            assert_eq!(meant(contest, state, line), *names, "{line}");
        }
    }
}

fn after(contest: &BoardContest, moves: &str) -> State {
    let play = |state: State, line| match contest.typed(&state, line) {
        Typed::Move(next) => next,
        other => panic!("{line}: {other:?}"),
    };
    moves.split(' ').fold(contest.game().initial(), play)
}

#[test]
fn chess_is_typed_in_short_or_long_algebraic() {
    let chess = contest("chess");
    let cases = [
        ("e4, e2e4, e2-e4, E2-E4, e2 to e4, Pe4, e4!?", "e2-e4"),
        ("Nf3, nf3, Ngf3, N1f3, g1f3, Ng1-f3", "Ng1-f3"),
        ("f3", "f2-f3"),
        ("e5, Nxf3, Bf3, e2, N, e, e4e5, e44, pass, O-O", ""),
    ];
    assert_reads(&chess, &chess.game().initial(), &cases);
    let cases = [("exd6, exd6 e.p., e5d6, ed6", "e5xd6"), ("exf6", "")];
    assert_reads(&chess, &after(&chess, "e4 a6 e5 d5"), &cases);
}

#[test]
fn case_tells_a_bishop_from_a_pawn_and_a_doubt_is_never_settled_by_guessing() {
    let chess = contest("chess");
    let cases = [
        ("bxc3, b2c3, bc3", "b2xc3"),
        ("Bxc3, Bc3, Bxc3+", "Be1xc3"),
        ("Bxa3, Bb4", ""),
        ("bb4", ""),
        ("Nd5", "Nb6-d5 Nf4-d5 Nf6-d5"),
        ("Nfd5", "Nf4-d5 Nf6-d5"),
        ("Nbd5", "Nb6-d5"),
        ("N4d5", "Nf4-d5"),
        ("e8, e7e8", "e7-e8=B e7-e8=N e7-e8=Q e7-e8=R"),
        ("e8=Q, e8Q, e7e8q, e8=q, e8(Q)", "e7-e8=Q"),
        ("exd8=N, e7d8n", "e7xd8=N"),
        ("e8=K", ""),
    ];
    assert_reads(&chess, &at(&chess, "3r3k/4P3/1N3N2/8/5N2/p1p5/1P6/4B1K1", X), &cases);
}

#[test]
fn castling_is_a_move_of_two_pieces() {
    let (chess, board) = (contest("chess"), "r3k2r/8/8/8/8/8/8/R3K2R");
    let cases = [
        ("O-O, 0-0, o-o, OO, e1g1, Kg1", "O-O"),
        ("O-O-O, 0-0-0+, e1c1", "O-O-O"),
        ("Rf1, h1f1", "Rh1-f1"),
    ];
    assert_reads(&chess, &at(&chess, board, X), &cases);
    assert_reads(&chess, &at(&chess, board, O), &[("e8g8", "O-O"), ("e8c8", "O-O-O")]);
}

#[test]
fn draughts_squares_have_numbers_and_chains_have_paths() {
    let checkers = contest("checkers");
    let cases = [("11-15, 11 15, c3-d4", "11-15"), ("15", "10-15 11-15"), ("1115, 11x15", "")];
    assert_reads(&checkers, &checkers.game().initial(), &cases);
    assert_reads(&checkers, &after(&checkers, "11-15 22-18"), &[("15x22, 15-22, d4xf6", "15x22")]);

    // Two chains with the same ends, and a king's way round that can be taken in either direction.
    let diamond = "8/8/8/2m1m3/8/2m1m3/3M4/8";
    let cases = [
        ("d2xb4xd6", "7x16x23"),
        ("7x14x23, d2f4d6", "7x14x23"),
        ("7x23", "7x14x23 7x16x23"),
        ("7x14, 7x15x23", ""),
    ];
    assert_reads(&checkers, &at(&checkers, diamond, X), &cases);
    let round = [("7x16x23x14x7, 7x14x23x16x7, 7x7", "7x16x23x14x7")];
    assert_reads(&checkers, &at(&checkers, &diamond.replace('M', "K"), X), &round);
}

#[test]
fn a_flying_king_may_land_wherever_the_chain_allows() {
    let draughts = contest("international-draughts");
    let state = at(&draughts, "10/10/10/10/10/4m5/10/10/1m8/K9", X);
    assert_reads(&draughts, &state, &[("46x37x19, 46x32x19, 46x19, a1xc3xg7", "46x37x19")]);
}

#[test]
fn what_else_a_turn_does_follows_its_step() {
    let amazons = contest("amazons");
    let cases = [("d1-d7/g7, d1d7g7, D1-D7(G7)", "d1-d7/g7"), ("d1-d7/d1", "d1-d7/d1")];
    assert_reads(&amazons, &amazons.game().initial(), &cases);
    let typed = amazons.typed(&amazons.game().initial(), "d1-d7");
    assert!(matches!(typed, Typed::Ambiguous(names) if names.contains(&"d1-d7/g7".into())));

    let morris = contest("nine-mens-morris");
    let cases = [("d2xg7, d2 g7", "d2xg7"), ("d2", "d2xa7 d2xg7"), ("b4", "b4"), ("b4xg7, a2", "")];
    assert_reads(&morris, &after(&morris, "d1 g7 d3 a7"), &cases);

    let go = contest("go");
    let cases = [("D4, d4", "d4"), ("J19", "j19"), ("pass, PASS", "pass"), ("I4, d20", "")];
    assert_reads(&go, &go.game().initial(), &cases);
    let go = contest("go:5");
    assert_reads(&go, &after(&go, "a2 a1"), &[("b1, b1xa1", "b1")]);
}

const GAMES: [&str; 11] = [
    "chess",
    "checkers",
    "international-draughts",
    "go:5",
    "hex:4",
    "nine-mens-morris",
    "lines-of-action",
    "xiangqi",
    "fox-and-geese",
    "othello",
    "breakthrough",
];

#[test]
fn in_random_games_each_name_is_its_own_moves_however_it_is_marked() {
    for name in GAMES {
        let contest = contest(name);
        let (game, notation) = (contest.game(), MoveNotation::new(contest.game().setting()));
        for state in random_states(game, Seed(1), 400).into_iter().step_by(7) {
            let boards = game.moves(&state);
            for (index, own) in notation.names(&state, &boards).iter().enumerate().step_by(3) {
                assert!(!own.contains("/1"), "{name}: {own} at {state}");
                let typed = own.replace('-', " ") + "!";
                assert_eq!(notation.read(&state, &boards, &typed), [index], "{name}: {own}");
            }
        }
    }
}

#[test]
fn no_text_is_too_odd() {
    let parts = Vec::from_iter("a b 1 2 10 x X - / = @ N O 0 é İ × + e.p. pass".split(' '));
    let rng = &mut Seed(1).dice(0, 0);
    for name in GAMES {
        let contest = contest(name);
        for state in random_states(contest.game(), Seed(2), 100) {
            let line: String =
                (0..rng.random_range(0..6)).map(|_| *parts.choose(rng).unwrap()).collect();
            if let Typed::Move(next) = contest.typed(&state, &line) {
                assert!(contest.game().moves(&state).contains(&next.board), "{line}");
            }
        }
    }
}
