//! The arm and the pieces, and the camera's pictures.

use kibitz_motion::{Grasper, Stage, Step, Trajectory, Waypoint, rearrange};
use kibitz_rules::{Board, Player, Square};
use kibitz_sim::World;
use kibitz_table::{Place, Table};
use nalgebra::{Point3, Vector3};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const CENTRE: Place = Place::Board(Square { row: 1, col: 1 });

fn so101() -> Table {
    Table::built_in("so101").unwrap()
}

fn gantry() -> Table {
    let urdf = |_: &str| Ok(include_str!("../../../test/tables/gantry.urdf").to_owned());
    Table::parse(include_str!("../../../test/tables/gantry.toml"), urdf).unwrap()
}

fn set_up(table: &Table, seed: u64) -> (World, Grasper) {
    let world = World::new(table.clone(), seed).unwrap();
    let grasper = Grasper::new(world.arm().clone(), table).unwrap();
    (world, grasper)
}

fn run(world: &mut World, stages: &[Stage]) {
    for stage in stages {
        world.arm().check(&stage.trajectory, world.state()).unwrap();
        world.follow(&stage.trajectory);
    }
}

#[test]
fn either_arm_lays_out_any_board_and_travels_clear_of_the_pieces() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let pieces = [None, None, Some(Player::X), Some(Player::O)];
    for (table, seed) in [(so101(), 1), (so101(), 2), (gantry(), 3)] {
        let (mut world, grasper) = set_up(&table, seed);
        let (pose, top) = (world.board_pose(), table.squares.floor + table.pieces.height);
        let mut transfers = 0;
        while transfers < 150 {
            let target = Board::from_fn(table.size(), |_| *pieces.choose(&mut rng).unwrap());
            for transfer in rearrange(&table, world.board(), &target).unwrap_or_default() {
                let pick =
                    grasper.pick_up(world.state(), table.locate(transfer.from, &pose)).unwrap();
                run(&mut world, &pick);
                assert!(grasper.is_holding(world.state()));
                let put =
                    grasper.put_down(world.state(), table.locate(transfer.to, &pose)).unwrap();
                run(&mut world, &put);
                for stage in pick.iter().chain(&put).filter(|stage| stage.step == Step::Approach) {
                    let tips = stage
                        .trajectory
                        .waypoints()
                        .iter()
                        .flat_map(|w| world.arm().fingertips(&w.state));
                    assert!(tips.into_iter().all(|tip| tip.z > top + table.pieces.height / 2.0));
                }
                transfers += 1;
            }
            assert!(world.board() == target || rearrange(&table, world.board(), &target).is_err());
            let park = grasper.park(world.state()).unwrap();
            run(&mut world, &[park]);
        }
        for (_, spot) in world.pieces() {
            assert!(table.places().any(|place| (table.locate(place, &pose) - spot).norm() < 5e-4));
        }
    }
}

#[test]
fn fingers_that_close_beside_above_or_short_of_a_piece_move_nothing() {
    let table = so101();
    for miss in
        [Vector3::new(0.007, 0.007, 0.0), Vector3::new(0.007, -0.007, 0.0), Vector3::z() * 0.012]
    {
        let (mut world, grasper) = set_up(&table, 1);
        world.arrange(&".../.x./...".parse().unwrap(), 0.0);
        let before = Vec::from_iter(world.pieces());
        let pick = grasper.pick_up(world.state(), table.locate(CENTRE, &world.board_pose()) + miss);
        run(&mut world, &pick.unwrap());
        assert!(!grasper.is_holding(world.state()));
        assert_eq!(Vec::from_iter(world.pieces()), before);
    }
}

#[test]
fn a_piece_stays_where_it_is_let_go() {
    let table = so101();
    let (mut world, grasper) = set_up(&table, 1);
    world.arrange(&".../.x./...".parse().unwrap(), 0.0);
    let pick = grasper.pick_up(world.state(), table.locate(CENTRE, &world.board_pose()));
    run(&mut world, &pick.unwrap());
    assert_eq!(world.board().to_string(), ".../.../...");

    let in_the_air = Point3::new(0.12, 0.2, 0.02);
    let put = grasper.put_down(world.state(), in_the_air);
    run(&mut world, &put.unwrap());
    let on_the_table = Point3::new(0.12, 0.2, 0.0);
    assert!(
        world
            .pieces()
            .any(|(owner, spot)| owner == Player::X && (spot - on_the_table).norm() < 5e-4)
    );
}

#[test]
fn the_joints_keep_their_limits_whatever_they_are_told() {
    let (mut world, _) = set_up(&so101(), 1);
    let mut state = world.state().to_vec();
    state[0] = 9.0;
    world.follow(&Trajectory::new(vec![Waypoint { time: 0.01, state }]).unwrap());
    assert_eq!((world.state()[0], world.time()), (1.92, 0.96));
}

#[test]
fn the_pendulum_never_returns_to_quite_the_same_angle() {
    let (mut world, _) = set_up(&so101(), 1);
    let mut angles = Vec::new();
    for _ in 0..50 {
        world.swing(1.0);
        assert!(
            (world.pendulum_angle() - 1.0).abs() <= 0.025
                && !angles.contains(&world.pendulum_angle())
        );
        angles.push(world.pendulum_angle());
    }
}

#[test]
fn the_seed_alone_decides_the_picture_and_the_boards_pose() {
    let [mut one, mut same, mut other] = [1, 1, 2].map(|seed| set_up(&so101(), seed).0);
    assert!(one.board_pose() == same.board_pose() && one.board_pose() != other.board_pose());
    let first = one.photograph();
    assert!(first == same.photograph() && first != other.photograph());
    assert!(first != one.photograph(), "each frame has its own noise");
}

#[test]
fn things_are_drawn_where_a_pinhole_camera_sees_them() {
    let table = so101();
    let (mut world, _) = set_up(&table, 1);
    world.swing(-0.7);
    let to_camera = table.pendulum.camera_pose(world.pendulum_angle()).inverse();
    let pixel = |point: Point3<f64>| {
        table.camera.pinhole().project(&(to_camera * point)).map(|v| v.round() as u32)
    };
    let parked = world.photograph();
    for &[x, y] in &table.marks.places[..3] {
        let [dot, disc] = [0.0, 0.0095].map(|aside| pixel(Point3::new(x, y + aside, 0.0)));
        assert!(
            parked.get_pixel(dot.x, dot.y)[2] < 40 && parked.get_pixel(disc.x, disc.y)[2] > 110
        );
    }
}

#[test]
fn the_arm_casts_a_shadow() {
    // A shadow dims what it falls on, where the arm itself would blot it out.
    let is_dimmed = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        (0..3).all(|c| a[c] > 50 && (0.55..0.8).contains(&(f64::from(b[c]) / f64::from(a[c]))))
    };
    let table = so101();
    for seed in 0..5 {
        let (mut world, grasper) = set_up(&table, seed);
        let parked = world.photograph();
        let pick = grasper.pick_up(world.state(), table.locate(CENTRE, &world.board_pose()));
        run(&mut world, &pick.unwrap()[..1]);
        let dimmed = parked.pixels().zip(world.photograph().pixels()).filter(is_dimmed).count();
        assert!(dimmed > 1000, "seed {seed}: {dimmed} pixels");
    }
}
