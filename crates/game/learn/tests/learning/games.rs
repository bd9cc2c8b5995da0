//! Exact rules from clean logs.

use kibitz_board::{Board, Game, Player, Square};
use kibitz_languages::english;
use kibitz_learn::learn;
use kibitz_records::log;
use kibitz_rules::{BoardGame, Facing};

use crate::support::*;

#[test]
fn every_built_in_game_comes_out_as_it_is_written() {
    for (name, truth) in within_reach() {
        let is_small = truth.setting.initial.board.size().area() <= 9;
        let mut games = watch(&truth, 1, if is_small { 300 } else { 30 });
        // In two races, random play hardly ever leaves a player without a move. The learner asks.
        if name.ends_with("through") {
            let questions = learn(&games).unwrap().questions;
            let asked = questions
                .iter()
                .find(|question| question.text.contains("cannot move"))
                .unwrap()
                .position;
            let judge = BoardGame::new(&truth).unwrap();
            let outcome = judge.outcome(&judge.state(asked));
            games.push(log::Record { first: asked.to_move, boards: vec![asked.board], outcome });
        }
        let learned = learn(&games).unwrap().rules;
        assert_eq!(learned.to_string(), truth.to_string());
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
fn hexapawn_takes_four_short_rules() {
    let truth = built_in("hexapawn");
    let learned = assert_learns(&truth, &watch(&truth, 1, 10));
    assert_eq!(learned, truth);
}

#[test]
fn a_turned_log_or_one_where_o_starts_teaches_as_well() {
    let turn = |board: &Board| {
        Board::from_fn(board.size(), |s| board.at(Square { row: 2 - s.col, col: s.row }))
    };
    for name in ["hexapawn", "hexapawn-b", "hexapawn-d"] {
        for first in Player::BOTH {
            let mut truth = built_in(name);
            truth.setting.initial.to_move = first;
            let mut games = watch(&truth, 1, 150);
            for facing in [Facing::Left, Facing::Up, Facing::Right, Facing::Down] {
                games.iter_mut().flat_map(|game| &mut game.boards).for_each(|b| *b = turn(b));
                (truth.setting.initial.board, truth.setting.facing) =
                    (turn(&truth.setting.initial.board), facing);
                assert_eq!(assert_learns(&truth, &games).setting.facing, facing);
            }
        }
    }
}

#[test]
fn any_step_with_any_capture_is_learned() {
    let ways = [
        "forward",
        "backward",
        "sideways",
        "diagonally_forward",
        "diagonally_backward",
        "straight",
        "diagonally",
        "any_way",
    ];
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
fn an_ending_that_overrules_another_comes_first() {
    let truth =
        rules(&[PAWNS, &step("forward"), &capture("diagonally_forward"), FAR_ROW, STUCK_WINS]);
    let learned = learn(&watch(&truth, 1, 100)).unwrap().rules;
    assert!(
        learned.to_string().ends_with("win(reaches(yours, far_row)).\nwin(stuck).\n"),
        "{learned}"
    );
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
fn the_wider_ideas_combine_in_new_ways() {
    let putting = |conditions: &str| {
        format!("legal_move(P, B, N) :- {conditions}, vacant(B, T), put_piece(P, T, B, N).")
    };
    let either = |feat: &str| format!("outcome(_, B, O) :- {feat}, owns_outcome(P, O).");
    let hop = |hurdle: &str| format!("step(P, straight, F, V), beyond(F, V, T), {hurdle}");
    let few_lose = "outcome(_, B, O) :- at_most(P, B, 2), opponent(P, Q), owns_outcome(Q, O), !.";
    let fewest = "outcome(M, B, O) :- has_more(P, B), has_no_move(M, B), opponent(P, Q), owns_outcome(Q, O).";
    let (armies, empty) = (start("xxxxx/...../...../...../ooooo"), start("..../..../..../...."));
    let games: [&[&str]; 7] = [
        &[&empty, &putting("supported(B, left, T)"), &either("line(P, B, 3, any)")],
        &[
            &empty,
            &putting("at_most(P, B, 2)"),
            &going("at_least(P, B, 3)", "vacant(B, T)"),
            &either("line(P, B, 3, any)"),
        ],
        &[
            &armies,
            &going("slide(P, straight, B, F, T), within(2, F, T)", "vacant(B, T)"),
            &capture("diagonally"),
            few_lose,
            STUCK_LOSES,
        ],
        &[
            &armies,
            &step("forward"),
            &going(&hop("occupied(B, V)"), "vacant(B, T)"),
            FAR_ROW,
            STUCK_LOSES,
        ],
        &[
            &start("xoxo/oxox/xoxo/oxox"),
            &capture("forward"),
            &capture("sideways"),
            "legal_move(P, B, N) :- forced_pass(P, B, N).",
            fewest,
        ],
        &[&empty, DROP, "legal_move(_, B, N) :- pass(B, N).", &either("line(P, B, 3, any)")],
        &[
            &armies,
            "legal_move(P, B, N) :- slide(P, straight, B, F, T), vacant(B, T), move_piece(P, F, T, B, M), take_enclosed(P, straight, T, M, N).",
            few_lose,
        ],
    ];
    for truth in games.map(rules) {
        assert_learns(&truth, &watch(&truth, 1, 120));
    }
}

#[test]
fn rules_learned_from_few_games_still_replay_those_games() {
    for (name, truth) in within_reach() {
        for seed in 0..if name.contains("hexapawn") { 20 } else { 2 } {
            let games = watch(&truth, seed, 1 + seed as u32 % 4);
            let learned = learn(&games).unwrap().rules;
            english::print(&learned).unwrap();
            let learned = BoardGame::new(&learned).unwrap();
            for record in &games {
                let states = record.states(&learned);
                for (state, next) in states.iter().zip(&record.boards[1..]) {
                    assert!(
                        learned.outcome(state).is_none() && learned.moves(state).contains(next)
                    );
                }
                assert_eq!(learned.outcome(states.last().unwrap()), record.outcome);
            }
        }
    }
}
