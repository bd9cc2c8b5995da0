//! Tables' files, and the geometry that follows from them.

use std::io;

use kibitz_rules::Square;
use kibitz_table::{Error, Place, Table};
use nalgebra::Point3;

const SO101: &str = include_str!("../../../config/tables/so101.toml");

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
fn from_opposite_the_arm_the_board_looks_like_its_text() {
    let table = parse(SO101).unwrap();
    let to_camera = table.pendulum.camera_pose(0.0).inverse();
    let pixel = |point| table.camera.pinhole().project(&(to_camera * point));
    let square = |row, col| {
        pixel(table.locate(Place::Board(Square { row, col }), &table.nominal_board_pose()))
    };
    assert!(square(0, 0).y < square(2, 0).y && square(0, 0).x < square(0, 2).x);
    let [x, y] = table.pendulum.pivot;
    assert!((pixel(Point3::new(x, y, 0.0)) - table.camera.pinhole().centre).norm() < 1e-9);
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
        ("rows = 3", "rows = 21", "board.rows must be from 2 to 20"),
        ("wannabe = 0.0", "wannabe = 90", "pendulum.viewpoints must be within"),
        ("so101.urdf", "mine.urdf", "arm.urdf: mine.urdf"),
    ];
    for (old, new, message) in cases {
        let error = parse(&SO101.replace(old, new)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
