//! People at the simulated table, with no bus.

use futures::executor::block_on;
use kibitz_board::{Board, Game, Player, Square};
use kibitz_dice::Seed;
use kibitz_handling::{Counts, Mover};
use kibitz_motion::{Arm, Grasper};
use kibitz_people::{Look, Ruling, Turns, judge};
use kibitz_play::{disagreement, random_game};
use kibitz_scenarios::company::{Company, game};
use kibitz_sim::World;
use kibitz_table::{Faults, Place, Table, Viewer};
use kibitz_testbed::Simulated;
use nalgebra::Vector2;

#[test]
fn a_game_of_gomoku_is_read_and_played_to_the_millimetre() {
    let tally = Company::calibrated("gomoku", 1).unwrap().play_gomoku(1);
    assert!(
        tally.errors.len() >= 5 && tally.errors.iter().all(|&error| error < 0.001),
        "{tally:?}"
    );
    assert_eq!((tally.misread, tally.bumps, tally.counts.interventions), (0, 0, 0));
}

#[test]
fn a_stone_between_points_is_doubted_and_one_that_crowds_is_set_straight() {
    let mut company = Company::calibrated("gomoku", 2).unwrap();
    let (table, grasper) = (company.robot.table.clone(), company.grasper.clone());
    let [point, next] = [7, 8].map(|col| Square { row: 7, col });
    let centre = table.locate(Place::Board(point), &company.robot.world.board_pose()).xy();
    let empty = Board::empty(table.size());

    company.robot.world.set_by_hand(Player::X, centre + Vector2::y() * table.board.pitch / 2.0);
    assert_eq!(company.settle(), Look::Doubt("r7 c7, r7 c8".into()));
    company.robot.world.arrange(&empty);
    company.robot.world.set_by_hand(Player::X, centre + Vector2::y() * 0.003);
    let board = empty.with(point, Some(Player::X));
    assert_eq!(company.settle(), Look::Board(board));
    let gomoku = game("gomoku");
    assert!(matches!(judge(&gomoku, &gomoku.initial(), &board), Ruling::Moved(_)));

    let (target, mut counts) = (board.with(next, Some(Player::O)), Counts::default());
    block_on(Mover::new(&table, &grasper).lay_out(&mut company.robot, &target, &mut counts))
        .unwrap();
    assert_eq!((company.robot.world.board(), company.robot.world.bumps()), (target, 0));
    assert!(company.error_at(point) < 0.001 && company.error_at(next) < 0.001);
}

#[test]
fn white_stones_are_read_in_a_shadow_whose_light_is_warmer_than_the_lamp_s() {
    let table = Table::built_in("gomoku").unwrap();
    let Faults { light_period, dimming, tint, glare, .. } = table.faults.unwrap();
    let faults = Faults { light_period, dimming, tint, glare, ..Faults::default() };
    let stones = [Some(Player::O), None, Some(Player::X), None, None];
    let board = Board::from_fn(table.size(), |at| stones[usize::from(at.row + 2 * at.col) % 5]);
    // At these times the parked arm's shadow lies across the board, and the two lights differ most.
    for (seed, time) in [(0, 1800.0), (8, 2200.0), (12, 1600.0)] {
        let world = World::new(table.clone(), faults, seed).unwrap();
        let mut robot = Simulated::new(world, table.clone());
        robot.world.arrange(&board);
        robot.world.wait(time);
        assert_eq!(robot.scan(Viewer::Arm, 0).unwrap().unwrap().reading.board(), Ok(board));
    }
}

#[test]
fn a_white_stone_s_own_shadow_does_not_shift_its_place() {
    let mut robot = Company::calibrated("gomoku", 104).unwrap().robot;
    let stone = |at: Square| (at.row + 2 * at.col).is_multiple_of(5).then_some(Player::O);
    robot.world.arrange(&Board::from_fn(robot.table.size(), stone));
    for _ in 0..8 {
        robot.world.wait(77.0);
        let seen = robot.scan(Viewer::Arm, 0).unwrap().unwrap().survey.pieces.clone();
        for piece in robot.world.pieces().filter(|piece| piece.piece.owner() == Some(Player::O)) {
            let apart = seen.iter().map(|other| (other.spot - piece.spot).xy().norm());
            let error = apart.fold(f64::MAX, f64::min);
            assert!(error < 0.0005, "{error} m at {}", piece.spot);
        }
    }
}

#[test]
fn the_stem_s_shadow_on_a_corner_point_leaves_no_doubt() {
    let mut robot = Company::calibrated("gomoku", 80_012).unwrap().robot;
    let empty = Board::empty(robot.table.size());
    for _ in 0..16 {
        robot.world.wait(40.0);
        assert_eq!(robot.scan(Viewer::Arm, 0).unwrap().unwrap().reading.board(), Ok(empty));
    }
}

#[test]
fn a_board_that_every_put_nudges_is_looked_at_again_before_the_next_stone() {
    let table = Table::built_in("gomoku").unwrap();
    let faults =
        Faults { nudge_rate: 1.0, nudge_shift: 0.002, nudge_range: 0.007, ..Faults::default() };
    let mut robot = Simulated::new(World::new(table.clone(), faults, 1).unwrap(), table.clone());
    let grasper = Grasper::new(Arm::new(&table).unwrap(), &table).unwrap();
    let [start, target] = [7, 8].map(|row| {
        Board::from_fn(table.size(), |at| (at.row == row && at.col < 5).then_some(Player::O))
    });
    robot.world.arrange(&start);
    block_on(Mover::new(&table, &grasper).lay_out(&mut robot, &target, &mut Counts::default()))
        .unwrap();
    assert_eq!((robot.world.board(), robot.world.bumps()), (target, 0));
}

#[test]
fn games_that_hands_play_before_one_webcam_give_the_exact_rules() {
    for (name, games) in [("tictactoe", 8), ("hexapawn", 14)] {
        let (game, mut company, mut records) =
            (game(name), Company::calibrated("so101-webcam", 3).unwrap(), Vec::new());
        assert!(matches!(company.settle(), Look::Board(_)));
        for number in 0..games {
            let played = random_game(&game, Seed(1), number, 20);
            company.robot.world.arrange(&game.initial().board);
            let mut turns = Turns::new(played.boards[0]);
            for board in &played.boards[1..] {
                company.robot.world.play_by_hand(board);
                // With no guard, it looks on while the hand is there.
                let is_seen = (0..100).any(|_| {
                    let (look, is_there) = (company.glance(), company.robot.world.has_visitor());
                    if let Some(Look::Board(seen)) = look {
                        turns.see(seen).unwrap();
                        assert!(is_there || seen == *board, "{seen} for {board}");
                    }
                    !is_there && turns.last().1 == *board
                });
                assert!(is_seen, "{board}");
            }
            records.push(turns.record(played.outcome).unwrap());
            assert_eq!(records.last(), Some(&played));
        }
        let learned = kibitz_rules::BoardGame::new(&kibitz_learn::learn(&records).unwrap().rules);
        assert_eq!(disagreement(&game, &learned.unwrap(), 100_000), None, "{name}");
    }
}
