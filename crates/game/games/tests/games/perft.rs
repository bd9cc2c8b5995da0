//! Published counts of move sequences: the Chess Programming Wiki's for chess and xiangqi, Aart Bik's
//! for checkers and Othello, and those of the World Draughts Forum.

use kibitz_board::{Game, Player, Position};
use kibitz_play::perft;

/// From the start, or from a board as FEN has it.
fn assert_counts(name: &str, from: Option<(&str, Player)>, expected: &[u64]) {
    let game = kibitz_games::open(name.as_ref()).unwrap().game;
    let start = from.map_or(game.initial(), |(fen, to_move)| {
        let cells = |c: char| c.to_digit(10).map_or(c.into(), |run| ".".repeat(run as usize));
        let board = game.setting().legend().read(&String::from_iter(fen.chars().map(cells)));
        game.state(Position { board: board.unwrap(), to_move })
    });
    let counts = (1..=expected.len() as u32).map(|depth| perft(&game, &start, depth));
    assert_eq!(Vec::from_iter(counts), expected, "{name} from {start}");
}

#[test]
fn chess_has_the_published_counts() {
    assert_counts("chess", None, &[20, 400, 8902, 197_281, 4_865_609]);
    let positions: [(&str, &[u64]); 5] = [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", &[48, 2039, 97_862, 4_085_603]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", &[14, 191, 2812, 43_238, 674_624]),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1", &[6, 264, 9467, 422_333]),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R", &[44, 1486, 62_379, 2_103_487]),
        (
            "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1",
            &[46, 2079, 89_890, 3_894_594],
        ),
    ];
    for (fen, expected) in positions {
        assert_counts("chess", Some((fen, Player::X)), expected);
    }
    let mirrored = "r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R";
    assert_counts("chess", Some((mirrored, Player::O)), &[6, 264, 9467, 422_333]);
}

#[test]
fn draughts_have_the_published_counts() {
    assert_counts("checkers", None, &[7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931]);
    assert_counts("international-draughts", None, &[9, 81, 658, 4265, 27_117, 167_140, 1_049_442]);
}

#[test]
fn other_games_have_the_published_counts() {
    assert_counts("xiangqi", None, &[44, 1920, 79_666, 3_290_240]);
    assert_counts("othello:8", None, &[4, 12, 56, 244, 1396, 8200, 55_092]);
    assert_counts("amazons", None, &[2176]);
}
