//! Tables that are made for a board and its kinds of piece, held against the simulator's truth.

use futures::executor::block_on;
use kibitz_board::{Board, Content, Legend, Square};
use kibitz_handling::{Counts, Mover, check_reach};
use kibitz_motion::{Arm, Grasper};
use kibitz_table::{ArmModel, Faults, Table, Viewer};
use kibitz_testbed::{Simulated, random_board};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::moving::robot;

/// With `count` pieces of each kind.
fn made(arm: ArmModel, cells: &str, legend: &Legend, count: usize) -> Table {
    let pieces = Vec::from_iter(legend.pieces().iter().map(|&piece| (piece, count)));
    let text = arm.table_file(&cells.parse().unwrap(), &pieces).unwrap();
    Table::parse(&text, |_| Err(std::io::ErrorKind::NotFound.into())).unwrap()
}

fn whole(rows: usize, cols: usize) -> String {
    vec![".".repeat(cols); rows].join("/")
}

fn grasper(table: &Table) -> Grasper {
    Grasper::new(Arm::new(table).unwrap(), table).unwrap()
}

/// What vision is sure of within one round of looks.
fn read_as(viewer: Viewer, robot: &mut Simulated) -> Option<Board> {
    (0..Table::ANGLES).find_map(|angle| robot.scan(viewer, angle).unwrap().ok()?.board().ok())
}

fn read(robot: &mut Simulated) -> Option<Board> {
    read_as(Viewer::Wannabe, robot)
}

#[test]
fn the_long_arm_reaches_any_board_up_to_ten_by_ten_with_a_piece_of_each_side_for_every_square() {
    let eight = Legend::new("ABCDEFGH", "abcdefgh", "").unwrap();
    for (rows, cols) in [(1_usize, 10), (10, 1), (2, 2), (2, 10), (10, 2), (5, 7), (8, 8), (10, 10)]
    {
        for (legend, count) in
            [(&Legend::default(), rows * cols), (&eight, (rows * cols).div_ceil(8))]
        {
            let table = made(ArmModel::Ra605, &whole(rows, cols), legend, count);
            assert_eq!(check_reach(&table, &grasper(&table)), Ok(()), "{rows}×{cols}");
            let mut robot = robot(table, Faults::default(), (rows + cols) as u64);
            assert_eq!(read(&mut robot), Some(robot.table.empty_board()), "{rows}×{cols}");
        }
    }
}

#[test]
fn every_viewer_reads_a_table_that_the_short_arm_reaches() {
    let (kinds, mut rng, mut reached) =
        (Legend::new("ABC", "abc", "").unwrap(), ChaCha8Rng::seed_from_u64(1), 0);
    for (rows, cols) in [(1, 5), (2, 2), (2, 6), (3, 4), (4, 3), (4, 6), (5, 5)] {
        for (legend, count) in
            [(&Legend::default(), 3), (&Legend::default(), 12), (&kinds, 1), (&kinds, 4)]
        {
            let pieces = Vec::from_iter(legend.pieces().iter().map(|&piece| (piece, count)));
            let Ok(_) = ArmModel::So101.table_file(&whole(rows, cols).parse().unwrap(), &pieces)
            else {
                continue;
            };
            let table = made(ArmModel::So101, &whole(rows, cols), legend, count);
            if check_reach(&table, &grasper(&table)).is_err() {
                continue;
            }
            reached += 1;
            for viewer in Viewer::ALL {
                let mut robot = robot(table.clone(), Faults::default(), reached);
                for board in [table.empty_board(), random_board(&table, &mut rng)] {
                    robot.world.arrange(&board);
                    assert_eq!(
                        read_as(viewer, &mut robot),
                        Some(board),
                        "{viewer}, {count} of {legend:?}"
                    );
                }
            }
        }
    }
    assert!(reached >= 12, "{reached}");
}

#[test]
fn a_game_whose_only_pieces_are_neutral_gets_a_table() {
    let legend = Legend::new("", "", "*").unwrap();
    let mut robot = robot(made(ArmModel::Ra605, &whole(3, 3), &legend, 9), Faults::default(), 1);
    for board in [".../.../...", "*../.**/..*"].map(|text| legend.read(text).unwrap()) {
        robot.world.arrange(&board);
        assert_eq!(read(&mut robot), Some(board));
    }
}

#[test]
fn vision_tells_every_emblem_from_every_other_however_it_is_turned() {
    let legend = Legend::new("ABCDEFGH", "abcdefgh", "*@").unwrap();
    let table = made(ArmModel::Ra605, "#....#/....../..#.../....../#....#", &legend, 2);
    for (seed, faults) in
        (1..=6).zip([Faults::default(), table.faults.unwrap()].into_iter().cycle())
    {
        let (mut robot, mut rng) =
            (robot(table.clone(), faults, seed), ChaCha8Rng::seed_from_u64(seed));
        assert_eq!(read(&mut robot), Some(table.empty_board()), "seed {seed}");
        for _ in 0..8 {
            let board = random_board(&table, &mut rng);
            robot.world.arrange(&board);
            robot.world.wait(40.0);
            assert_eq!(read(&mut robot), Some(board), "seed {seed}");
        }
    }
}

#[test]
fn a_piece_with_an_emblem_that_vision_has_not_learned_is_in_doubt() {
    let cells = whole(3, 3);
    let [known, real] = ["AB", "ABCDE"].map(|x| Legend::new(x, "ab", "").unwrap());
    let mut robot = robot(made(ArmModel::Ra605, &cells, &known, 3), Faults::default(), 1);
    assert!(read(&mut robot).is_some());
    // The same table, on which the last square of one cache holds a fifth kind.
    let pieces = Vec::from_iter(known.pieces().iter().map(|&piece| (piece, 3)));
    let text = ArmModel::Ra605.table_file(&cells.parse().unwrap(), &pieces).unwrap();
    let other = Table::parse(&text.replace("AAABBB", "ABBCDE"), |_| {
        Err(std::io::ErrorKind::NotFound.into())
    });
    robot.world = crate::moving::robot(other.unwrap(), Faults::default(), 1).world;
    robot.world.arrange(&real.read("B../.E./..a").unwrap());
    let scan = robot.scan(Viewer::Wannabe, 0).unwrap().unwrap();
    assert_eq!(scan.board(), Err(vec![Square { row: 1, col: 1 }]));
}

#[test]
fn either_arm_captures_crowns_and_promotes_and_keeps_each_kind_in_its_own_cache() {
    let legend = Legend::new("MK", "mk", "").unwrap();
    // A jump that crowns, a king's capture, a change of kind in place, and two kinds that swap.
    let boards = [
        "#../.../...",
        "#.M/.m./..m",
        "#../.../K.m",
        "#../.../..K",
        "#../.../..M",
        "#k./.../..M",
        "#M./.../..k",
    ];
    for (arm, seed) in ArmModel::ALL.into_iter().zip(1..) {
        let table = made(arm, boards[0], &legend, 2);
        for faults in [Faults::default(), table.faults.unwrap()] {
            let (mut robot, mut counts) = (robot(table.clone(), faults, seed), Counts::default());
            let (known, grasper) = (robot.table.clone(), grasper(&robot.table));
            let mut mover = Mover::new(&known, &grasper);
            for target in boards.map(|text| legend.read(text).unwrap()) {
                block_on(mover.lay_out(&mut robot, &target, &mut counts)).unwrap();
                assert_eq!(robot.world.board(), target, "{arm:?}");
                let pose = robot.world.board_pose();
                for seen in robot.world.pieces() {
                    let squares = target
                        .cells()
                        .filter(|&at| target.content(at) == Content::Piece(seen.piece));
                    let mut own =
                        squares.map(kibitz_table::Place::Board).chain(table.cache_for(seen.piece));
                    let is_there = |place| {
                        (table.locate(place, &pose) - seen.spot).xy().norm() < table.squares.radius
                    };
                    assert!(own.any(is_there), "{arm:?}: {seen:?}");
                }
            }
            assert_eq!(counts.interventions, 0, "{arm:?}");
            assert!(faults.miss_rate > 0.0 || counts.picks == 14, "{arm:?}: {counts:?}");
        }
    }
}
