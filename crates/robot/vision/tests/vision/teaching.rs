use kibitz_board::{Board, Player, Square};
use kibitz_table::{Faults, Table, Viewer};
use kibitz_vision::{Error, Pieces, SetupPictures, Shot, Taught, teach};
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
    teach(
        known,
        &SetupPictures { empty: studio.shot(empty), pieces: Pieces::Corners([&x.0, &o.0]) },
    )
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
        let Taught { table, appearance, .. } =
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

/// Holds what was taught against random boards.
fn assert_reads(studio: &mut Studio, Taught { table, appearance, .. }: &Taught) {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..3 {
        studio.scramble(&mut rng);
        let photo = studio.photograph(Viewer::Wannabe, 0);
        let scan = appearance.read(table, &studio.shot(&photo)).unwrap();
        assert_eq!(scan.reading.board(), Ok(studio.world.board()));
    }
}

#[test]
fn a_game_s_start_teaches_both_sides_and_x_is_the_one_in_the_first_row() {
    for design in DESIGNS {
        let (mut studio, start) = (shop(design, 1), "xxx/.../.../ooo".parse().unwrap());
        let [empty, corners, _] = lesson(&mut studio);
        studio.world.arrange(&start);
        studio.world.empty_caches();
        let picture = studio.photograph(Viewer::Wannabe, 0).0;
        let from = |picture| {
            teach(
                &told(&studio, "rows = 4"),
                &SetupPictures { empty: studio.shot(&empty), pieces: Pieces::Start(picture) },
            )
        };
        let refusal = from(&corners.0).unwrap_err().to_string();
        assert!(refusal.contains("not pieces of two sides"), "{design}: {refusal}");
        let taught = from(&picture).unwrap();
        assert_eq!(taught.boards[1], start, "{design}");
        assert!(
            (taught.table.board.pitch - 0.04).abs() < 1e-3,
            "{design}: {:?}",
            taught.table.board
        );
        assert_reads(&mut studio, &taught);
    }
}

#[test]
fn pieces_that_differ_from_the_board_by_no_more_than_a_shadow_does_are_taught() {
    let design = "pattern = 'lines', board = [[0.55, 0.6, 0.68], [0.1, 0.1, 0.1]], pieces = [[0.33, 0.36, 0.4], [0.85, 0.8, 0.85]]";
    let mut studio = shop(design, 1);
    let pictures = lesson(&mut studio);
    let taught = teach_from(&studio, &told(&studio, "rows = 4"), &pictures).unwrap();
    assert!(taught.appearance.to_json().contains("\"is_faint\":true"));
    // In a shadow the light pieces have the colour of the dark ones, so some doubt is right.
    let (mut rng, mut doubts) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..5 {
        studio.scramble(&mut rng);
        let (photo, truth) = (studio.photograph(Viewer::Wannabe, 0), studio.world.board());
        let reading = taught.appearance.read(&taught.table, &studio.shot(&photo)).unwrap().reading;
        for (square, belief) in truth.size().squares().zip(&reading.beliefs) {
            assert!(
                belief.sure().is_none_or(|piece| piece == truth.at(square)),
                "{reading} for {truth}"
            );
            doubts += usize::from(belief.sure().is_none());
        }
    }
    assert!(doubts <= 12, "{doubts} of 60");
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
