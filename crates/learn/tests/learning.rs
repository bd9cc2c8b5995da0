//! The learner, held against the games that its logs came from.

use kibitz_learn::{Error, learn, other_starts};
use kibitz_play::{Dice, disagreement, random_games};
use kibitz_rules::form::{Direction, Facing, Rules};
use kibitz_rules::log::Record;
use kibitz_rules::{Board, BoardGame, Game, Outcome, Player, Size, Square, english, log, prolog};

const PAWNS: &str = "initial_board([[x,x,x], [none,none,none], [o,o,o]], player_x).";
const EMPTY: &str =
    "initial_board([[none,none,none], [none,none,none], [none,none,none]], player_x).";
const DROP: &str = "legal_move(P, B, N) :- vacant(B, T), put_piece(P, T, B, N).";
const FAR_ROW: &str = "outcome(_, B, O) :- own(P, B, S), far_row(P, S), owns_outcome(P, O), !.";
const STUCK_LOSES: &str =
    "outcome(P, B, O) :- has_no_move(P, B), opponent(P, Q), owns_outcome(Q, O).";
const STUCK_WINS: &str = "outcome(P, B, O) :- has_no_move(P, B), owns_outcome(P, O).";

fn going(way: &str, onto: &str) -> String {
    format!("legal_move(P, B, N) :- {way}, {onto}, move_piece(P, F, T, B, N).")
}

fn step(direction: &str) -> String {
    going(&format!("step(P, {direction}, F, T)"), "vacant(B, T)")
}

fn capture(direction: &str) -> String {
    going(&format!("step(P, {direction}, F, T)"), "enemy(P, B, T)")
}

fn rules(clauses: &[&str]) -> Rules {
    prolog::read(&clauses.join("\n")).unwrap().rules
}

fn built_in(name: &str) -> Rules {
    kibitz_games::find(name).unwrap().rules()
}

fn watch(truth: &Rules, seed: u64, decisive: u32) -> Vec<Record> {
    random_games(&BoardGame::compile(truth).unwrap(), Dice { seed }, decisive)
}

/// Learns from `games`, and holds the result, as printed, against `truth`.
fn assert_learns(truth: &Rules, games: &[Record]) -> Rules {
    let learned = learn(games).unwrap();
    let text = english::print(&learned).unwrap();
    let printed = prolog::read(&prolog::print(&learned)).unwrap().rules;
    let [truth, game] = [truth, &printed].map(|rules| BoardGame::compile(rules).unwrap());
    assert_eq!(disagreement(&truth, &game, 20_000), None, "{text}");
    learned
}

#[test]
fn every_built_in_game_comes_out_as_it_is_written() {
    for game in kibitz_games::ALL {
        for seed in 0..5 {
            let learned = assert_learns(&game.rules(), &watch(&game.rules(), seed, 150));
            assert_eq!(prolog::print(&learned), prolog::print(&game.rules()));
        }
    }
}

#[test]
fn six_games_teach_tic_tac_toe() {
    let truth = built_in("tictactoe");
    for seed in 0..20 {
        assert_learns(&truth, &watch(&truth, seed, 6));
    }
}

#[test]
fn hexapawn_takes_four_short_clauses() {
    let truth = built_in("hexapawn");
    let learned = assert_learns(&truth, &watch(&truth, 1, 10));
    assert_eq!(Vec::from_iter(learned.clauses().map(|clause| clause.body.len())), [3, 3, 3, 3]);
}

#[test]
fn a_turned_log_or_one_where_o_starts_teaches_as_well() {
    let turn = |board: &Board| {
        Board::from_fn(board.size(), |s| board.at(Square { row: 2 - s.col, col: s.row }))
    };
    for name in ["hexapawn", "hexapawn-b", "hexapawn-d"] {
        for first in Player::BOTH {
            let mut truth = built_in(name);
            truth.initial.to_move = first;
            let mut games = watch(&truth, 1, 150);
            for facing in [Facing::Left, Facing::Up, Facing::Right, Facing::Down] {
                games.iter_mut().flat_map(|game| &mut game.boards).for_each(|b| *b = turn(b));
                (truth.initial.board, truth.facing) = (turn(&truth.initial.board), facing);
                assert_eq!(assert_learns(&truth, &games).facing, facing);
            }
        }
    }
}

#[test]
fn any_step_with_any_capture_is_learned() {
    let ways = Direction::ALL.map(Direction::name);
    for way in ways.iter().filter(|way| !way.contains("backward") && **way != "sideways") {
        for capturing in ways {
            let truth = rules(&[PAWNS, &step(way), &capture(capturing), FAR_ROW, STUCK_LOSES]);
            assert_learns(&truth, &watch(&truth, 1, 300));
        }
    }
}

#[test]
fn games_that_no_paper_has_are_learned() {
    let line_loses = "outcome(_, B, O) :- line(P, B, 3, any), opponent(P, Q), owns_outcome(Q, O).";
    let knight = going("leap(P, 2, 1, F, T)", "vacant(B, T)");
    let enter = "legal_move(P, B, N) :- home_row(P, T), vacant(B, T), put_piece(P, T, B, N).";
    let take = "legal_move(P, B, N) :- enemy(P, B, F), take_piece(F, B, N).";
    let wide = "initial_board([[x,x,x,x], [none,none,none,none], [none,none,none,none], \
                [none,none,none,none], [o,o,o,o]], player_o).";
    let games: [&[&str]; 5] = [
        &[EMPTY, DROP, line_loses],
        &[PAWNS, &step("forward"), &capture("diagonally_forward"), FAR_ROW, STUCK_WINS],
        &[wide, &knight, &capture("forward"), FAR_ROW, STUCK_LOSES],
        &[
            EMPTY,
            "x_faces(left).",
            enter,
            &step("forward"),
            &capture("diagonally"),
            FAR_ROW,
            STUCK_LOSES,
        ],
        &[PAWNS, take, &step("forward"), FAR_ROW, STUCK_LOSES],
    ];
    for truth in games.map(rules) {
        assert_learns(&truth, &watch(&truth, 1, 200));
    }
}

#[test]
fn an_ending_that_overrules_another_says_so() {
    let truth =
        rules(&[PAWNS, &step("forward"), &capture("diagonally_forward"), FAR_ROW, STUCK_WINS]);
    let learned = learn(&watch(&truth, 1, 100)).unwrap();
    assert_eq!(Vec::from_iter(learned.endings.iter().map(|c| c.overrules)), [true, false]);
}

#[test]
fn a_line_counts_in_every_direction_that_no_game_rules_out() {
    let won_by_a_row = r#"{"first":"x","outcome":"x_wins","boards":[".../.../...","x../.../...","x../o../...","xx./o../...","xx./oo./...","xxx/oo./..."]}"#;
    assert_learns(&built_in("tictactoe"), &log::read(won_by_a_row).unwrap());

    let past_a_diagonal = r#"{"first":"x","outcome":null,"boards":[".../.../...","x../.../...","xo./.../...","xo./.x./...","xo./ox./...","xo./ox./..x","xo./oxo/..x"]}"#;
    let line = |axis| format!("outcome(_, B, O) :- line(P, B, 3, {axis}), owns_outcome(P, O).");
    let games = log::read(&format!("{won_by_a_row}\n{past_a_diagonal}")).unwrap();
    assert_learns(&rules(&[EMPTY, DROP, &line("row"), &line("column")]), &games);
}

#[test]
fn the_initial_board_is_the_most_common_start() {
    let truth = built_in("hexapawn");
    let mut games = watch(&truth, 1, 30);
    games[0].boards.drain(..2);
    assert_eq!(other_starts(&games, &assert_learns(&truth, &games).initial), [1]);
}

#[test]
fn what_cannot_be_explained_is_named() {
    let games = watch(&built_in("hexapawn"), 1, 10);

    let mut cheated = games.clone();
    cheated[3].boards[1] = "xxx/xxx/ooo".parse().unwrap();
    assert!(matches!(learn(&cheated), Err(Error::UnexplainedMove { game: 4, .. })));

    let mut mislabelled = games.clone();
    mislabelled[6].boards.truncate(2);
    mislabelled[6].outcome = Some(Outcome::Win(Player::X));
    assert!(matches!(learn(&mislabelled), Err(Error::UnexplainedEnding { game: 7, .. })));

    let mut mixed = games.clone();
    mixed[1].boards[1] = Board::empty(Size::new(4, 4).unwrap());
    assert_eq!(learn(&mixed), Err(Error::MixedSizes { game: 2 }));
    assert_eq!(learn(&[]), Err(Error::NoMoves));
}

#[test]
fn rules_learned_from_few_games_still_replay_those_games() {
    for game in kibitz_games::ALL {
        for seed in 0..20 {
            let games = watch(&game.rules(), seed, 1 + seed as u32 % 4);
            let learned = learn(&games).unwrap();
            english::print(&learned).unwrap();
            let learned = BoardGame::compile(&learned).unwrap();
            for record in &games {
                for (position, next) in record.positions().zip(&record.boards[1..]) {
                    assert!(
                        learned.outcome(&position).is_none()
                            && learned.moves(&position).contains(next)
                    );
                }
                assert_eq!(learned.outcome(&record.positions().last().unwrap()), record.outcome);
            }
        }
    }
}
