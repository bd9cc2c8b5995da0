use kibitz_rules::{Board, Player, Square};
use kibitz_table::{Faults, Table, Viewer};
use kibitz_vision::{Error, Lesson, Shot, Taught, teach};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{Photo, Studio, table};

const DESIGNS: [&str; 3] = [
    "pattern = 'lines', board = [[0.8, 0.62, 0.35], [0.2, 0.12, 0.05]], pieces = [[0.1, 0.1, 0.1], [0.93, 0.93, 0.9]]",
    "pattern = 'checks', board = [[0.9, 0.85, 0.7], [0.35, 0.2, 0.1]], pieces = [[0.8, 0.1, 0.1], [0.1, 0.3, 0.8]]",
    "pattern = 'lines', board = [[0.1, 0.45, 0.2], [0.9, 0.9, 0.9]], pieces = [[0.9, 0.8, 0.1], [0.7, 0.1, 0.6]]",
];

/// A flat 4×3 board that is not where the built-in table has its own.
fn shop(design: &str, seed: u64) -> Studio {
    let shop = table(&format!(
        "based_on = 'so101-webcam'\nboard = {{ rows = 4, pitch = 0.04, centre = [0.21, 0.005] }}\n\
         squares = {{ radius = 0.017, depth = 0.0 }}\npieces.width = 0.024\n\
         simulation = {{ board_turn = 0.05, design = {{ {design} }} }}"
    ));
    let faults = Faults { glare: 0.0, shake_rate: 0.0, off_centre: 0.002, ..shop.faults.unwrap() };
    Studio::new(shop, faults, seed)
}

fn lesson(studio: &mut Studio) -> [Photo; 3] {
    let size = studio.table.size();
    let is_corner = |square: Square| {
        square.row.is_multiple_of(size.rows() - 1) && square.col.is_multiple_of(size.cols() - 1)
    };
    [None, Some(Player::X), Some(Player::O)].map(|side| {
        studio.world.arrange(&Board::from_fn(size, |square| side.filter(|_| is_corner(square))));
        studio.world.empty_caches();
        studio.photograph(Viewer::Wannabe, 0)
    })
}

fn teach_from(studio: &Studio, known: &Table, [empty, x, o]: &[Photo; 3]) -> Result<Taught, Error> {
    teach(known, &Lesson { empty: studio.shot(empty), corners: [&x.0, &o.0] })
}

/// All that a person says of the board.
fn told(studio: &Studio, size: &str) -> Table {
    let told =
        table(&format!("based_on = 'so101-webcam'\nboard = {{ {size} }}\nsquares.depth = 0.0"));
    Table { calibration: studio.table.calibration.clone(), ..told }
}

#[test]
fn three_pictures_teach_boards_of_other_designs_with_the_marks_or_without() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (seed, (design, has_marks)) in
        (0..).zip(DESIGNS.iter().flat_map(|design| [(design, true), (design, false)]))
    {
        let mut studio = shop(design, seed);
        if !has_marks {
            let mut bare = studio.table.clone();
            bare.marks.places.clear();
            studio.world =
                Studio::new(bare, Faults { off_centre: 0.002, ..Faults::default() }, seed).world;
        }
        let pictures = lesson(&mut studio);
        let Taught { table, appearance } =
            teach_from(&studio, &told(&studio, "rows = 4"), &pictures).unwrap();
        assert_eq!(table.marks.places.is_empty(), !has_marks);
        assert!(
            (table.pieces.width / table.board.pitch - 0.6).abs() < 0.06,
            "seed {seed}: {:?}",
            table.pieces
        );
        if has_marks {
            let centre = studio.world.board_pose().translation.vector;
            assert!(
                (table.board.pitch - 0.04).abs() < 1e-3
                    && (centre - nalgebra::Vector2::from(table.board.centre)).norm() < 2e-3
            );
        }
        for _ in 0..4 {
            studio.scramble(&mut rng);
            studio.world.wait(100.0);
            let photo = studio.photograph(Viewer::Wannabe, 0);
            let shot = Shot { lens: table.lens(photo.1).unwrap(), ..studio.shot(&photo) };
            assert_eq!(
                appearance.read(&table, &shot).unwrap().reading.board(),
                Ok(studio.world.board()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_wrong_size_a_wrong_picture_and_pieces_that_look_alike_are_refused() {
    let mut studio = shop(DESIGNS[1], 1);
    let [empty, x, o] = lesson(&mut studio);
    let copy = |photo: &Photo| Photo(photo.0.clone(), photo.1, photo.2);
    for (size, pictures, cause) in [
        ("cols = 4", [&empty, &x, &o], "are its rows and columns swapped?"),
        (
            "rows = 4",
            [&empty, &x, &empty],
            "the picture with o differs from the empty one in 0 places",
        ),
        ("rows = 4", [&empty, &x, &x], "cannot be told from each other"),
    ] {
        let error =
            teach_from(&studio, &told(&studio, size), &pictures.map(copy)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
