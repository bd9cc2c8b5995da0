//! Tables' files, and the geometry that follows from them.

use std::io;

use kibitz_board::Square;
use kibitz_table::{Calibration, Error, Eye, Lens, Place, Stance, Table, Viewer};
use nalgebra::Point3;

const SO101: &str = include_str!("../../../../config/tables/so101.toml");

fn parse(text: &str) -> Result<Table, Error> {
    Table::parse(text, |_| Err(io::ErrorKind::NotFound.into()))
}

#[test]
fn no_two_squares_of_a_built_in_table_overlap() {
    for table in Table::built_in_names().map(|name| Table::built_in(name).unwrap()) {
        let pose = table.nominal_board_pose();
        let centres = Vec::from_iter(table.places().map(|place| table.locate(place, &pose)));
        for (i, centre) in centres.iter().enumerate() {
            assert!(centres[..i].iter().all(|c| (c - centre).norm() > 2.0 * table.squares.radius));
        }
    }
}

#[test]
fn from_opposite_the_arm_the_board_looks_like_its_text_and_from_its_side_turned_round() {
    for table in Table::built_in_names().map(|name| Table::built_in(name).unwrap()) {
        let (to_camera, lens) = (
            table.camera_pose(Eye::Main, &Stance::default()).inverse(),
            table.lens(Eye::Main).unwrap(),
        );
        let square = |row, col| {
            lens.project(
                &(to_camera
                    * table.locate(Place::Board(Square { row, col }), &table.nominal_board_pose())),
            )
        };
        let is_opposite = to_camera.inverse().translation.x > table.board.centre[0];
        let order = [square(0, 0).y < square(2, 0).y, square(0, 0).x < square(0, 2).x];
        assert_eq!(order, [is_opposite; 2]);
    }
}

#[test]
fn from_every_angle_of_every_viewer_all_places_and_marks_are_in_the_picture() {
    for table in Table::built_in_names().map(|name| Table::built_in(name).unwrap()) {
        let places = table.places().map(|place| table.locate(place, &table.nominal_board_pose()));
        let points = Vec::from_iter(
            places.chain(table.marks.places.iter().map(|&[x, y]| Point3::new(x, y, 0.0))),
        );
        for (viewer, angle) in
            Viewer::ALL.into_iter().flat_map(|viewer| (0..Table::ANGLES).map(move |n| (viewer, n)))
        {
            let (eye, stance) = table.stance(viewer, angle);
            let (to_camera, lens) =
                (table.camera_pose(eye, &stance).inverse(), table.lens(eye).unwrap());
            assert!(
                points.iter().all(|point| lens.shows(&(to_camera * point), 25.0).is_some()),
                "{viewer}, {angle}"
            );
        }
    }
}

#[test]
fn a_table_can_be_based_on_another_and_leave_hardware_out() {
    let table = parse("based_on = 'so101-webcam'\nboard.pitch = 0.05").unwrap();
    assert_eq!((table.board.pitch, table.size().area(), table.eyes().count()), (0.05, 9, 1));
    for (text, message) in [
        ("based_on = 'so100'", "based_on must be a built-in table's name"),
        ("based_on = 'so101'\nwithout = ['feet']", "without must be a list of sections"),
        ("based_on = 'so101'\nboard.pich = 0.05", "line 2: unknown field `pich`"),
        ("based_on = 'so101'\nfaults.drop_rate = 2", "each rate in faults must be from 0 to 1"),
        (
            "based_on = 'so101'\ncaches.x = [[0.2, 0.2], [0.2, 0.21]]",
            "the places of the caches must",
        ),
        (
            "based_on = 'so101'\nmarks.places = [[0, 1], [1, 0], [1, 1], [0, 1]]",
            "marks.places must be at least",
        ),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_stored_table_with_kinds_and_holes_opens() {
    let table = parse(include_str!("../../../../test/stored/fox-and-geese-table.toml")).unwrap();
    let counts = table.kinds().into_iter().map(|own| (own.letter(), table.cache_for(own).count()));
    assert_eq!(Vec::from_iter(counts), [('F', 1), ('g', 13)]);
    assert_eq!(table.empty_board().cells().count(), 33);
}

#[test]
fn wrong_kinds_and_holes_are_named() {
    let kinds = |x: &str, rest: &str| format!("caches.kinds = {{ x = '{x}', o = 'aaabbb'{rest} }}");
    for (text, message) in [
        (kinds("AAB", ""), "caches.kinds must be a letter for each square"),
        (kinds("AAABBb", ""), "line 2: 'b' is in both caches"),
        (kinds("AAA BB", ""), "line 2: ' ' cannot stand for a piece"),
        (kinds("AAABBB", ", neither = '*'"), "line 2: the neutral '*' is in neither cache"),
        (kinds("AAABBB", "") + "\nvision.method = 'ellipses'", "a table with board.cells or"),
        ("board.cells = '#../...'".into(), "board.cells must be"),
        ("board.cells = '#../.x./...'".into(), "board.cells must be"),
    ] {
        let error = parse(&format!("based_on = 'so101'\n{text}")).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

fn stored_calibration(edit: impl Fn(String) -> String) -> Result<Calibration, String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../test/stored/calibration");
    let read = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).map(&edit);
    Calibration::read(&parse(SO101).unwrap(), read).map_err(|error| error.to_string())
}

#[test]
fn a_stored_calibration_opens_also_as_windows_saves_it_and_is_written_back_the_same() {
    let stored = stored_calibration(|text| text).unwrap();
    assert_eq!((stored.lenses.len(), stored.offsets.len()), (3, 5));
    assert_eq!(
        stored_calibration(|text| format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        Ok(stored.clone())
    );
    let files = std::collections::BTreeMap::from_iter(stored.files());
    assert_eq!(
        Calibration::read(&parse(SO101).unwrap(), |name| Ok(files[name].clone())).unwrap(),
        stored
    );
    for (old, new, message) in [
        (
            "version = 1",
            "version = 2",
            "calibration.toml: line 1: this kibitz cannot read version 2",
        ),
        ("image_width: 640", "image_width: 1280", "camera.yaml: it is for 1280×480 pixels"),
        ("plumb_bob", "equidistant", "camera.yaml: the distortion model is equidistant"),
    ] {
        let error = stored_calibration(|text| text.replace(old, new)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_pixels_ray_comes_back_to_that_pixel() {
    for k1 in [-0.13, 0.13] {
        let lens = Lens {
            distortion: [k1, -2.0 * k1, 0.004, -0.003, 0.0],
            ..Lens::ideal([640, 480], 560.0)
        };
        for pixel in
            [[0.0, 0.0], [639.0, 479.0], [300.0, 17.0], [0.0, 240.0]].map(nalgebra::Point2::from)
        {
            assert!((lens.project(&lens.ray(&pixel).into()) - pixel).norm() < 0.01);
        }
    }
}

#[test]
fn a_file_saved_on_windows_is_read() {
    let table = parse(&format!("\u{feff}{}", SO101.replace('\n', "\r\n"))).unwrap();
    assert_eq!(table.size().area(), 9);
}

#[test]
fn a_wrong_setting_is_named() {
    let cases = [
        ("pitch =", "pich =", "line 9: unknown field `pich`"),
        ("pitch = 0.045", "pitch = 45", "board.pitch must be a length in metres"),
        ("pitch = 0.045", "pitch = nan", "board.pitch must be a length in metres"),
        ("rows = 3", "rows = 21", "board.rows must be from 1 to 20"),
        ("wannabe = 0.0", "wannabe = 90", "pendulum.viewpoints must be within"),
        ("so101.urdf", "mine.urdf", "arm.urdf: mine.urdf"),
    ];
    for (old, new, message) in cases {
        let error = parse(&SO101.replace(old, new)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
