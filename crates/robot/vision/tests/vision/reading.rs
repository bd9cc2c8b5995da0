use image::{Rgb, RgbImage};
use kibitz_board::Square;
use kibitz_motion::{Grasper, Scene};
use kibitz_table::{Eye, Faults, Lens, Place, Recognition, Table, Viewer};
use kibitz_vision::{Appearance, Error, Scan};
use nalgebra::{Point2, Point3, Vector3};
use opencv::core::{Mat, Point2d, Point3d, Vector};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Photo, Studio, table};

fn so101() -> Table {
    Table::built_in("so101").unwrap()
}

impl Studio {
    fn calibrate(&mut self, viewer: Viewer, angle: u8) -> Result<Appearance, Error> {
        let photo = self.photograph(viewer, angle);
        Appearance::calibrate(&self.table, &self.shot(&photo))
    }

    fn read(&mut self, appearance: &Appearance, viewer: Viewer, angle: u8) -> Result<Scan, Error> {
        let photo = self.photograph(viewer, angle);
        appearance.read(&self.table, &self.shot(&photo))
    }

    fn assert_no_guess(&self, scan: &Scan) {
        for (square, belief) in self.table.size().squares().zip(&scan.reading.beliefs) {
            assert!(
                belief.sure().is_none_or(|piece| piece == self.world.board().at(square)),
                "{square} of {}",
                scan.reading
            );
        }
    }

    /// Has the arm go through the first `stages` of taking the piece on `from` to `to`, and then of parking.
    fn carry(&mut self, from: Place, to: Point3<f64>, stages: usize) {
        let (grasper, scene) = (
            Grasper::new(self.world.model().clone(), &self.table).unwrap(),
            Scene::bare(&self.table),
        );
        let pick = grasper
            .pick_up(self.world.state(), self.table.locate(from, &self.world.board_pose()), &scene)
            .unwrap();
        let put = grasper.put_down(pick[3].trajectory.end(), to, &scene).unwrap();
        let park = grasper.park(put[3].trajectory.end(), &scene).unwrap();
        for stage in pick.iter().chain(&put).chain([&park]).take(stages) {
            self.world.follow(&stage.trajectory);
        }
    }
}

#[test]
fn both_methods_read_every_table_from_every_viewpoint_in_one_frame() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let gantry = table(include_str!("../../../../../test/tables/gantry.toml"));
    let tables = Table::built_in_names().filter_map(Table::built_in).chain([gantry]);
    let tables = tables.filter(Table::is_learned_anew);
    for (seed, (table, viewer)) in
        (0..).zip(tables.flat_map(|table| Viewer::ALL.map(|viewer| (table.clone(), viewer))))
    {
        let mut studio =
            Studio::new(table, Faults { off_centre: 0.002, ..Faults::default() }, seed);
        let appearance = studio.calibrate(viewer, 0).unwrap();
        studio.scramble(&mut rng);
        let scan = studio.read(&appearance, viewer, 0).unwrap();
        assert_eq!(scan.reading.board(), Ok(studio.world.board()), "seed {seed}");
        let error = studio.world.board_pose().inverse() * scan.survey.board_pose;
        assert!(
            error.translation.vector.norm() < 1e-3 && error.rotation.angle().abs() < 0.015,
            "{error}"
        );

        studio.table.vision.method = Recognition::Ellipses;
        let board = (0..Table::ANGLES)
            .find_map(|angle| studio.read(&appearance, viewer, angle).ok()?.reading.board().ok());
        assert_eq!(board, Some(studio.world.board()), "seed {seed}, by ellipses");
    }
}

#[test]
fn in_changing_light_a_nudged_board_and_its_caches_are_read_and_each_piece_is_placed() {
    let (mut rng, mut doubtful) = (ChaCha8Rng::seed_from_u64(1), 0);
    for seed in 500..510 {
        let mut studio = Studio::new(so101(), so101().faults.unwrap(), seed);
        let appearance =
            (0..Table::ANGLES).find_map(|angle| studio.calibrate(Viewer::Arm, angle).ok()).unwrap();
        for angle in 0..Table::ANGLES {
            studio.scramble(&mut rng);
            studio.world.wait(200.0);
            studio.world.nudge();
            let scan = studio.read(&appearance, Viewer::Arm, angle).unwrap();
            studio.assert_no_guess(&scan);
            doubtful += usize::from(scan.reading.board().is_err());
            for (place, content) in studio.table.places().zip(&scan.survey.contents) {
                let centre = studio.table.locate(place, &studio.world.board_pose());
                let truth =
                    studio.world.pieces().find(|piece| (piece.spot - centre).xy().norm() < 0.01);
                assert!(
                    content.is_none_or(|piece| piece == truth.map(|truth| truth.piece)),
                    "seed {seed}, {place}"
                );
                if let Some(truth) = truth.filter(|_| content.is_some()) {
                    assert!(
                        scan.survey
                            .pieces
                            .iter()
                            .any(|seen| (seen.spot - truth.spot).xy().norm() < 0.006)
                    );
                }
            }
        }
    }
    assert!(doubtful <= 6, "{doubtful} of 60");
}

#[test]
fn a_piece_astride_two_squares_puts_them_in_doubt_and_is_found() {
    let mut studio = Studio::new(so101(), Faults::default(), 1);
    let appearance = studio.calibrate(Viewer::Arm, 0).unwrap();
    studio.world.arrange(&"x../.../...".parse().unwrap());
    let [corner, middle, side] = [(0, 0), (1, 1), (1, 2)].map(|(row, col)| Square { row, col });
    let between = studio.table.locate(Place::Board(middle), &studio.world.board_pose())
        + Vector3::y() * 0.0225;
    studio.carry(Place::Board(corner), between, usize::MAX);
    let scan = studio.read(&appearance, Viewer::Arm, 0).unwrap();
    assert_eq!(scan.reading.board(), Err(vec![middle, side]));
    assert!(scan.survey.pieces.iter().any(|piece| (piece.spot - between).xy().norm() < 0.002));
}

#[test]
fn squares_behind_the_arm_are_in_doubt_and_never_guessed() {
    let mut in_doubt = 0;
    for (seed, square) in (0..).zip(so101().size().squares()) {
        let mut studio = Studio::new(so101(), Faults::default(), seed);
        let appearance = studio.calibrate(Viewer::Arm, 0).unwrap();
        studio.world.arrange(&"xo./o.x/.xo".parse().unwrap());
        studio.carry(Place::Board(square), Point3::new(0.12, 0.2, 0.0), 1);
        for viewer in Viewer::ALL {
            let Ok(scan) = studio.read(&appearance, viewer, 0) else { continue };
            studio.assert_no_guess(&scan);
            in_doubt += usize::from(scan.reading.board().is_err());
        }
    }
    assert!(in_doubt >= 9, "the arm hid a square in only {in_doubt} pictures");
}

#[test]
fn a_board_that_has_slid_by_a_square_is_not_read_as_another() {
    let mut studio = Studio::new(so101(), Faults::default(), 1);
    let appearance = studio.calibrate(Viewer::Arm, 0).unwrap();
    let mut slid = so101();
    slid.board.centre[0] += slid.board.pitch;
    studio.world = Studio::new(slid, Faults::default(), 1).world;
    assert!(
        studio
            .read(&appearance, Viewer::Arm, 0)
            .ok()
            .is_none_or(|scan| scan.reading.board().is_err())
    );
}

#[test]
fn calibration_refuses_a_table_that_is_not_in_the_known_position() {
    let mut studio = Studio::new(so101(), Faults::default(), 1);
    studio.table.caches.o = studio.table.caches.x.clone();
    assert!(matches!(studio.calibrate(Viewer::Wannabe, 0), Err(Error::Indistinct)));
    studio.world.arrange(&"x../.../...".parse().unwrap());
    assert!(matches!(studio.calibrate(Viewer::Wannabe, 0), Err(Error::NoGrid)));
}

#[test]
fn a_picture_of_something_else_is_refused() {
    let (mut studio, mut rng) =
        (Studio::new(so101(), Faults::default(), 1), ChaCha8Rng::seed_from_u64(1));
    let Photo(_, eye, pose) = studio.photograph(Viewer::Wannabe, 0);
    let noise = RgbImage::from_fn(640, 480, |_, _| Rgb(rng.random()));
    let palm = studio.world.photograph(Eye::Palm).unwrap();
    for picture in [RgbImage::new(640, 480), RgbImage::new(1, 1), RgbImage::new(0, 0), noise, palm]
    {
        let result = Appearance::calibrate(&studio.table, &studio.shot(&Photo(picture, eye, pose)));
        assert!(matches!(result, Err(Error::NoMarks)), "{result:?}");
    }
}

#[test]
fn our_lens_distorts_as_opencvs_does() {
    let lens =
        Lens { distortion: [0.12, -0.25, 0.003, -0.002, 0.05], ..Lens::ideal([640, 480], 560.0) };
    let (points, none, matrix) =
        ([[0.2, -0.15, 0.4], [-0.03, 0.1, 0.5]], [0.0; 3], lens.camera_matrix());
    let (zero, mut pixels) = (Mat::from_slice(&none).unwrap(), Vector::<Point2d>::new());
    opencv::calib3d::project_points_def(
        &Vector::<Point3d>::from_iter(points.map(|[x, y, z]| Point3d::new(x, y, z))),
        &zero,
        &zero,
        &Mat::new_rows_cols_with_data(3, 3, &matrix).unwrap(),
        &Mat::from_slice(&lens.distortion).unwrap(),
        &mut pixels,
    )
    .unwrap();
    for (point, theirs) in points.into_iter().zip(pixels) {
        let ours = lens.project(&point.into());
        assert!((ours.x - theirs.x).hypot(ours.y - theirs.y) < 1e-9);
    }
}

#[test]
fn the_grid_is_found_though_the_edge_of_the_arm_s_shadow_crosses_its_inserts() {
    let mut studio = Studio::new(so101(), so101().faults.unwrap(), 10_847_684_603_550_471_893);
    let appearance = studio.calibrate(Viewer::Protagonist, 0).unwrap();
    let scan = studio.read(&appearance, Viewer::Protagonist, 0).unwrap();
    let error = studio.world.board_pose().inverse() * scan.survey.board_pose;
    assert!(error.translation.vector.norm() < 1e-3, "{error}");
}

/// Glare round a pixel, and a shadow that begins so many pixels to its right.
#[derive(Debug, Clone, Copy)]
struct Lighting {
    glare: f64,
    shadow_edge: f64,
    /// The share of the glare that the shadow leaves: none of the lamp's, and all of a window's.
    glare_in_shadow: f64,
}

impl Lighting {
    fn apply(self, picture: &mut RgbImage, middle: Point2<f64>) {
        const SPREAD: f64 = 60.0;
        const SHADE: f64 = 0.45;
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let offset = Point2::new(x.into(), y.into()) - middle;
            let glare = self.glare * (-offset.norm_squared() / (2.0 * SPREAD * SPREAD)).exp();
            let is_shaded = offset.x > self.shadow_edge && offset.norm() < SPREAD;
            let (light, glare) =
                if is_shaded { (SHADE, glare * self.glare_in_shadow) } else { (1.0, glare) };
            pixel.0 = pixel.0.map(|level| {
                (f64::from(level).powi(2) * light + glare * 255.0 * 255.0).sqrt() as u8
            });
        }
    }
}

#[test]
fn glare_in_or_beside_a_shadow_never_makes_a_piece_an_empty_square() {
    for (seed, board) in (0..8).zip([".o./.x./...", ".x./.o./..."].iter().cycle()) {
        let mut studio = Studio::new(so101(), Faults::default(), seed);
        let appearance = studio.calibrate(Viewer::Arm, 0).unwrap();
        studio.world.arrange(&board.parse().unwrap());
        let Photo(picture, eye, pose) = studio.photograph(Viewer::Arm, 0);
        let place = Place::Board(Square { row: 1, col: 1 });
        let spot = studio.table.locate(place, &studio.world.board_pose());
        let camera = studio.world.camera_pose(eye).unwrap();
        let middle = studio.table.lens(eye).unwrap().project(&(camera.inverse() * spot));
        let shadows = [
            (-60.0, 1.0),
            (0.0, 1.0),
            (-6.0, 0.0),
            (0.0, 0.0),
            (3.0, 0.0),
            (6.0, 0.0),
            (12.0, 0.0),
        ];
        for glare in [0.05, 0.1, 0.2, 0.3, 0.5, 0.9] {
            for (shadow_edge, glare_in_shadow) in shadows {
                let (lighting, mut picture) =
                    (Lighting { glare, shadow_edge, glare_in_shadow }, picture.clone());
                lighting.apply(&mut picture, middle);
                let scan = appearance.read(&studio.table, &studio.shot(&Photo(picture, eye, pose)));
                let is_empty = scan.is_ok_and(|scan| scan.reading.beliefs[4].sure() == Some(None));
                assert!(!is_empty, "seed {seed}: {lighting:?}");
            }
        }
    }
}
