//! Vision on simulated pictures, held against the simulator's truth.

use image::{Rgb, RgbImage};
use kibitz_motion::Grasper;
use kibitz_rules::Board;
use kibitz_sim::World;
use kibitz_table::{Place, Table, Viewer};
use kibitz_vision::{Belief, Calibration, Error, Shot};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn so101() -> Table {
    Table::built_in("so101").unwrap()
}

fn gantry() -> Table {
    let urdf = |_: &str| Ok(include_str!("../../../test/tables/gantry.urdf").to_owned());
    Table::parse(include_str!("../../../test/tables/gantry.toml"), urdf).unwrap()
}

fn photograph(world: &mut World, table: &Table, viewer: Viewer) -> RgbImage {
    world.swing(table.pendulum.viewpoint(viewer));
    world.photograph()
}

fn shot<'a>(picture: &'a RgbImage, table: &Table, viewer: Viewer) -> Shot<'a> {
    Shot {
        picture,
        pinhole: table.camera.pinhole(),
        nominal_angle: table.pendulum.viewpoint(viewer),
    }
}

fn calibrate(world: &mut World, table: &Table, viewer: Viewer) -> Result<Calibration, Error> {
    Calibration::new(table, &shot(&photograph(world, table, viewer), table, viewer))
}

#[test]
fn every_viewpoint_finds_the_board_and_reads_it_in_one_frame() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (table, seeds) in [(so101(), 1000..1012), (gantry(), 1000..1004)] {
        for (seed, viewer) in seeds.flat_map(|seed| Viewer::ALL.map(|viewer| (seed, viewer))) {
            let mut world = World::new(table.clone(), seed).unwrap();
            let calibration = calibrate(&mut world, &table, viewer).unwrap();
            let error = world.board_pose().inverse() * calibration.board_pose();
            assert!(
                error.translation.vector.norm() < 1e-3 && error.rotation.angle().abs() < 0.01,
                "{error}"
            );

            world.arrange(
                &Board::from_fn(table.size(), |_| Belief::STATES[rng.random_range(0..3)]),
                0.003,
            );
            let picture = photograph(&mut world, &table, viewer);
            let reading = calibration.read(&table, &shot(&picture, &table, viewer)).unwrap();
            assert_eq!(reading.board(), Ok(world.board()), "seed {seed}, {viewer}");
        }
    }
}

#[test]
fn squares_behind_the_arm_are_in_doubt_and_never_guessed() {
    let (table, mut in_doubt) = (so101(), 0);
    for (seed, square) in (0..).zip(table.size().squares()) {
        for viewer in Viewer::ALL {
            let mut world = World::new(table.clone(), seed).unwrap();
            let calibration = calibrate(&mut world, &table, viewer).unwrap();
            world.arrange(&"xo./o.x/.xo".parse().unwrap(), 0.0);
            let grasper = Grasper::new(world.arm().clone(), &table).unwrap();
            let spot = table.locate(Place::Board(square), &world.board_pose());
            world.follow(&grasper.pick_up(world.state(), spot).unwrap()[0].trajectory);

            let picture = photograph(&mut world, &table, viewer);
            let Ok(reading) = calibration.read(&table, &shot(&picture, &table, viewer)) else {
                continue;
            };
            for (square, belief) in table.size().squares().zip(&reading.beliefs) {
                assert!(
                    belief.sure().is_none_or(|piece| piece == world.board().at(square)),
                    "seed {seed}, {viewer}, {square}"
                );
            }
            in_doubt += usize::from(reading.board().is_err());
        }
    }
    assert!(in_doubt >= 9, "the arm hid a square in only {in_doubt} pictures");
}

#[test]
fn calibration_refuses_a_table_that_is_not_in_the_known_position() {
    let (table, viewer) = (so101(), Viewer::Wannabe);
    let mut world = World::new(table.clone(), 1).unwrap();
    world.arrange(&"x../.../...".parse().unwrap(), 0.0);
    assert!(matches!(calibrate(&mut world, &table, viewer), Err(Error::NoGrid)));

    let mut alike = table.clone();
    alike.caches.o = alike.caches.x.clone();
    let mut world = World::new(table.clone(), 1).unwrap();
    assert!(matches!(calibrate(&mut world, &alike, viewer), Err(Error::Indistinct)));
}

#[test]
fn a_picture_of_something_else_is_refused() {
    let (table, mut rng) = (so101(), ChaCha8Rng::seed_from_u64(1));
    let noise = RgbImage::from_fn(640, 480, |_, _| Rgb(rng.random()));
    let other_side =
        photograph(&mut World::new(table.clone(), 1).unwrap(), &table, Viewer::Antagonist);
    for picture in
        [RgbImage::new(640, 480), RgbImage::new(1, 1), RgbImage::new(0, 0), noise, other_side]
    {
        let result = Calibration::new(&table, &shot(&picture, &table, Viewer::Wannabe));
        assert!(matches!(result, Err(Error::NoMarks)), "{result:?}");
    }
}
