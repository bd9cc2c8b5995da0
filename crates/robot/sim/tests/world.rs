//! The arm and the pieces, the faults, and the cameras' pictures.

use kibitz_board::{Board, Player, Square};
use kibitz_motion::{Grasper, Scene, Stage, Switch, Trajectory, Waypoint};
use kibitz_sim::{Fate, World};
use kibitz_table::{Eye, Faults, Place, Stance, Table};
use nalgebra::{Point3, Vector3};

const CENTRE: Place = Place::Board(Square { row: 1, col: 1 });

fn so101() -> Table {
    Table::built_in("so101").unwrap()
}

fn realistic() -> Faults {
    so101().faults.unwrap()
}

/// A table with an x in the middle of its board.
struct Bench {
    world: World,
    grasper: Grasper,
}

impl Bench {
    fn new(faults: Faults, seed: u64) -> Self {
        let mut world = World::new(so101(), faults, seed).unwrap();
        world.arrange(&".../.x./...".parse().unwrap());
        Self { grasper: Grasper::new(world.model().clone(), &so101()).unwrap(), world }
    }

    fn centre(&self) -> Point3<f64> {
        so101().locate(CENTRE, &self.world.board_pose())
    }

    fn run(&mut self, stages: &[Stage]) {
        stages.iter().for_each(|stage| drop(self.world.follow(&stage.trajectory)));
    }

    /// The first `stages` of a pick that aims `aside` from the middle of the board.
    fn pick(&mut self, aside: Vector3<f64>, stages: usize) -> bool {
        let pick =
            self.grasper.pick_up(self.world.state(), self.centre() + aside, &Scene::bare(&so101()));
        self.run(&pick.unwrap()[..stages]);
        self.grasper.is_holding(self.world.state())
    }

    fn put(&mut self, spot: Point3<f64>) {
        let put = self.grasper.put_down(self.world.state(), spot, &Scene::bare(&so101()));
        self.run(&put.unwrap());
    }

    fn turn(&mut self, joint: usize, position: f64, time: f64) {
        let mut state = self.world.state().to_vec();
        state[joint] = position;
        self.world.follow(&Trajectory::new(vec![Waypoint { time, state }]).unwrap());
    }
}

#[test]
fn fingers_that_close_beside_above_or_short_of_a_piece_move_nothing() {
    for miss in
        [Vector3::new(0.007, 0.007, 0.0), Vector3::new(0.007, -0.007, 0.0), Vector3::z() * 0.012]
    {
        let mut bench = Bench::new(Faults::default(), 1);
        let before = Vec::from_iter(bench.world.pieces());
        assert!(!bench.pick(miss, 4));
        assert_eq!(Vec::from_iter(bench.world.pieces()), before);
    }
}

#[test]
fn a_piece_stays_where_it_is_let_go_or_slides_off_what_is_there() {
    let mut bench = Bench::new(Faults::default(), 1);
    assert!(bench.pick(Vector3::zeros(), 4));
    assert_eq!(bench.world.board().to_string(), ".../.../...");
    let mut twin = Bench { world: bench.world.clone(), grasper: bench.grasper.clone() };
    bench.put(Point3::new(0.08, 0.19, 0.016));
    let on_the_table = Point3::new(0.08, 0.19, 0.0);
    assert!(
        bench
            .world
            .pieces()
            .any(|p| p.piece.owner() == Some(Player::X) && (p.spot - on_the_table).norm() < 5e-4)
    );

    twin.put(
        so101().locate(Place::Cache(Player::O, 5), &twin.world.board_pose()) + Vector3::z() * 0.016,
    );
    let spots = Vec::from_iter(twin.world.pieces().map(|piece| piece.spot));
    assert!(
        spots
            .iter()
            .enumerate()
            .all(|(i, a)| spots[..i].iter().all(|b| (a - b).xy().norm() >= 0.026))
    );
}

#[test]
fn the_hand_feels_a_grip_and_a_landing_and_hears_and_lights_the_top_of_a_piece() {
    let mut bench = Bench::new(Faults::default(), 1);
    bench.pick(Vector3::zeros(), 1);
    // It hovers 32 mm above a grasp 7.7 mm below the top, and the sensor is 66 mm behind the fingers' ends.
    assert!(
        (bench.world.range().unwrap() - 0.0903).abs() < 1.5e-3 && bench.world.touch() == [0.0; 2]
    );
    assert_eq!(bench.world.laser_dot(), None);
    bench.world.set_laser(Switch::On);
    assert!((bench.world.laser_dot().unwrap() - bench.centre()).norm() < 0.025);
    bench.pick(Vector3::zeros(), 3);
    assert_eq!(bench.world.touch(), [3.0; 2]);

    for (finger, expected) in [(0, [5.0, 0.0]), (1, [0.0, 5.0])] {
        let mut bench = Bench::new(Faults::default(), 1);
        bench.pick(Vector3::zeros(), 1);
        let tips = bench.world.model().fingertips(bench.world.state());
        let away = (tips[1 - finger] - tips[finger]).xy().normalize().push(0.0) * 0.008;
        let pick = bench.grasper.correct(
            bench.world.state(),
            bench.centre() + away,
            &Scene::bare(&so101()),
        );
        bench.run(&pick.unwrap()[..2]);
        assert_eq!(bench.world.touch(), expected);
    }
}

#[test]
fn the_joints_keep_their_limits_whatever_they_are_told() {
    let mut bench = Bench::new(Faults::default(), 1);
    bench.turn(0, 9.0, 0.01);
    assert_eq!((bench.world.state()[0], bench.world.time()), (1.92, 0.96));
}

#[test]
fn a_joint_ends_up_short_by_its_play_from_either_side() {
    let backlash = realistic().backlash;
    let mut bench = Bench::new(Faults { backlash, ..Faults::default() }, 1);
    let [one, other] = [-0.5, 0.5].map(|from| {
        bench.turn(0, from, 1.0);
        bench.turn(0, 0.0, 1.0);
        bench.world.tool_pose().rotation
    });
    assert!((0.6 * backlash..=backlash).contains(&one.angle_to(&other)));
}

#[test]
fn grasps_slip_pieces_fall_and_the_board_is_nudged_at_their_rates() {
    const TRIES: u64 = 400;
    let faults = Faults {
        miss_rate: 0.1,
        drop_rate: 0.2,
        nudge_rate: 0.3,
        nudge_shift: 0.004,
        nudge_range: 0.01,
        ..Faults::default()
    };
    let (mut bench, mut counts) = (Bench::new(faults, 1), [0.0; 3]);
    for _ in 0..TRIES {
        bench.world.arrange(&".../.x./...".parse().unwrap());
        let (pose, goal) = (bench.world.board_pose(), Point3::new(0.12, 0.2, 0.0));
        let is_caught = bench.pick(Vector3::zeros(), 3);
        bench.put(goal);
        let has_arrived = bench.world.pieces().any(|piece| (piece.spot - goal).norm() < 1e-3);
        let struck = [!is_caught, is_caught && !has_arrived, bench.world.board_pose() != pose];
        counts
            .iter_mut()
            .zip(struck)
            .for_each(|(count, struck)| *count += f64::from(u8::from(struck)) / TRIES as f64);
    }
    for (share, expected) in counts.into_iter().zip([0.1, 0.9 * 0.2, 0.9 * 0.8 * 0.3]) {
        assert!((share - expected).abs() < 0.05, "{counts:?}");
    }
}

#[test]
fn an_open_loop_misses_at_least_one_pick_in_twenty() {
    let missed =
        (0..40).filter(|&seed| !Bench::new(realistic(), seed).pick(Vector3::zeros(), 3)).count();
    assert!(missed >= 2, "{missed} of 40");
}

#[test]
fn some_frames_are_late_and_some_are_lost() {
    let mut world = World::new(so101(), realistic(), 1).unwrap();
    let fates = Vec::from_iter((0..10_000).map(|_| world.fate()));
    let count = |fate| fates.iter().filter(|&&other| other == fate).count();
    assert!((150..250).contains(&count(Fate::Late)) && (60..140).contains(&count(Fate::Lost)));
}

#[test]
fn the_pendulum_never_returns_to_quite_the_same_angle() {
    let (mut world, stance) = (
        World::new(so101(), Faults::default(), 1).unwrap(),
        Stance { angle: 1.0, ..Stance::default() },
    );
    let (nominal, mut poses) = (so101().camera_pose(Eye::Main, &stance), Vec::new());
    for _ in 0..50 {
        world.swing(stance);
        let pose = world.camera_pose(Eye::Main).unwrap();
        assert!(pose.rotation.angle_to(&nominal.rotation) < 0.04 && !poses.contains(&pose));
        poses.push(pose);
    }
}

#[test]
fn the_seed_alone_decides_the_picture_and_the_boards_pose() {
    let [mut one, mut same, mut other] = [1, 1, 2].map(|seed| Bench::new(realistic(), seed).world);
    assert!(one.board_pose() == same.board_pose() && one.board_pose() != other.board_pose());
    let first = one.photograph(Eye::Main);
    assert!(first == same.photograph(Eye::Main) && first != other.photograph(Eye::Main));
    assert!(first != one.photograph(Eye::Main), "each frame has its own noise");
}

#[test]
fn things_are_drawn_where_each_flawed_lens_sees_them() {
    let faults = Faults { glare: 0.0, dimming: 0.0, ..realistic() };
    for (seed, eye) in [(1, Eye::Main), (2, Eye::Second)] {
        let mut world = World::new(so101(), faults, seed).unwrap();
        world.swing(Stance { angle: -0.7, ..Stance::default() });
        let (to_camera, lens) =
            (world.camera_pose(eye).unwrap().inverse(), world.flaws().lenses[&eye]);
        let picture = world.photograph(eye).unwrap();
        for &[x, y] in &so101().marks.places[..4] {
            let [dot, disc] = [0.0, 0.0095].map(|aside| {
                let pixel = lens
                    .project(&(to_camera * Point3::new(x, y + aside, 0.0)))
                    .map(|v| v.round() as u32);
                picture.get_pixel(pixel.x, pixel.y)[1]
            });
            assert!(dot < 40 && disc > 110, "{dot}, {disc}");
        }
    }
}

#[test]
fn the_arm_casts_a_shadow() {
    // A shadow dims what it falls on, where the arm itself would blot it out.
    let is_dimmed = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        (0..3).all(|c| a[c] > 50 && (0.55..0.8).contains(&(f64::from(b[c]) / f64::from(a[c]))))
    };
    for seed in 0..5 {
        let mut bench = Bench::new(Faults::default(), seed);
        let parked = bench.world.photograph(Eye::Main).unwrap();
        bench.pick(Vector3::zeros(), 1);
        let dimmed = parked
            .pixels()
            .zip(bench.world.photograph(Eye::Main).unwrap().pixels())
            .filter(is_dimmed)
            .count();
        assert!(dimmed > 1000, "seed {seed}: {dimmed} pixels");
    }
}

#[test]
fn a_hand_makes_room_for_a_stone_that_is_hemmed_in() {
    let table = Table::built_in("gomoku").unwrap();
    let all_but = |gap| {
        Board::from_fn(table.size(), |at| {
            (at.row < 3 && at.col < 3 && Some(Place::Board(at)) != gap).then_some(Player::X)
        })
    };
    for seed in 0..20 {
        let mut world = World::new(table.clone(), table.faults.unwrap(), seed).unwrap();
        for board in [all_but(Some(CENTRE)), all_but(None)] {
            world.play_by_hand(&board);
            world.wait(60.0);
            assert_eq!(world.board(), board, "seed {seed}");
        }
    }
}

#[test]
fn a_move_with_a_piece_in_the_hand_takes_as_long_as_it_was_planned_to() {
    let mut bench = Bench::new(Faults::default(), 1);
    assert!(bench.pick(Vector3::zeros(), 3));
    let (start, rise) = (bench.world.time(), bench.grasper.rise(bench.world.state()).unwrap());
    let first = bench.world.follow(&rise.trajectory.split(bench.world.state(), 0.01).0);
    assert!(first.last().unwrap().time - start < 0.0101 && bench.world.touch() == [3.0; 2]);
}

#[test]
fn the_arm_sags_on_its_way_and_is_made_to_arrive() {
    let Faults { sag, dead_band, .. } = realistic();
    let mut world = World::new(so101(), Faults { sag, dead_band, ..Faults::default() }, 1).unwrap();
    let plan = world.model().plan(world.state(), &[0.0; 6]).unwrap();
    let (planned, real) = (plan.waypoints(), world.follow(&plan));
    let drop = |back: usize| {
        let [planned, real] =
            [planned, &real].map(|way| world.model().tool_pose(&way[way.len() - back].state));
        planned.translation.z - real.translation.z
    };
    assert!((0.008..0.02).contains(&drop(2)) && drop(1).abs() < 0.002, "{} {}", drop(2), drop(1));
}
