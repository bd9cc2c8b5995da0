//! The Go reader, in rooms that it was not trained on.

use image::{Rgb, RgbImage, imageops};
use kibitz_board::{Board, Player, Size, Square};
use kibitz_reader::{Belief, Follower, GO_SIZES, Hints, Kind, Unseen, look};
use kibitz_studio::{Dice, Framing, Hand, Room, View, position};
use nalgebra::Point2;
use rand::{Rng, SeedableRng};

fn square(lines: u8) -> Size {
    Size::new(lines.into(), lines.into()).unwrap()
}

fn scene(lines: u8) -> (Room, Board) {
    let dice = &mut Dice::new(2);
    let boards = std::iter::repeat_with(|| position(dice, square(lines)));
    let is_mid_game = |board: &Board| {
        (3..7).contains(&(10 * board.squares_with(None).count() / board.size().area()))
    };
    (Room::homely(lines), boards.into_iter().find(is_mid_game).unwrap())
}

#[test]
fn most_rooms_are_read_exactly_and_none_is_confidently_far_off() {
    let mut exact = 0;
    for (seed, lines) in (1_000_000..1_000_024).zip(GO_SIZES.into_iter().cycle()) {
        let dice = &mut Dice::new(seed);
        let (room, board) = (Room::new(dice, lines), position(dice, square(lines)));
        let view = View {
            framing: Framing::Picture([800, 600], dice.between(0.6, 0.9)),
            ..View::any(dice)
        };
        let photo = room.photograph(&view, &board, None);
        let Ok(sighted) = look(&photo.picture, &Hints::default()) else { continue };
        let wrong =
            photo.misread(&sighted.reading.most_probable(), |square| sighted.grid.pixel_of(square));
        let risk = sighted.reading.risk();
        assert!(wrong as f64 <= 4.0 + 2.0 * risk, "seed {seed}: {wrong} wrong, {risk} expected");
        exact += usize::from(wrong == 0);
    }
    assert!(exact >= 17, "{exact} of 24");
}

#[test]
fn the_first_row_is_the_one_at_the_top_and_a_small_board_is_found() {
    let (room, board) = scene(13);
    for share in [0.9, 0.25] {
        let view = View { framing: Framing::Picture([1200, 900], share), ..View::SEATED };
        let photo = room.photograph(&view, &board, None);
        assert_eq!(look(&photo.picture, &Hints::default()).unwrap().reading.most_probable(), board);
    }
}

#[test]
fn an_empty_board_is_not_taken_for_one_of_cells() {
    for (seed, lines) in (1_000_000..1_000_012).zip(GO_SIZES.into_iter().cycle()) {
        let room = Room::new(&mut Dice::new(seed), lines);
        let picture = room.photograph(&View::SEATED, &Board::empty(room.size()), None).picture;
        assert_eq!(
            look(&picture, &Hints::default()).unwrap().grid.size(),
            room.size(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_wide_lens_does_not_matter() {
    let (room, board) = scene(19);
    let view = View { framing: Framing::Picture([800, 800], 0.95), ..View::SEATED };
    let straight = room.photograph(&view, &board, None).picture;
    let bent = RgbImage::from_fn(800, 800, |x, y| {
        let [x, y] = [x, y].map(|at| at as f32 / 400.0 - 1.0);
        let stretch = 0.9 + 0.25 * (x * x + y * y);
        let [x, y] = [x, y].map(|at| 400.0 * (1.0 + at * stretch));
        imageops::interpolate_bilinear(&straight, x, y).unwrap_or(Rgb([90; 3]))
    });
    assert_eq!(look(&bent, &Hints::default()).unwrap().reading.most_probable(), board);
}

#[test]
fn pictures_of_no_board_are_refused() {
    let rng = &mut rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let grey = |level: bool| Rgb([if level { 220 } else { 40 }; 3]);
    let pictures = [
        RgbImage::new(1, 1),
        RgbImage::new(4000, 2),
        RgbImage::new(0, 0),
        RgbImage::from_fn(300, 200, |_, _| Rgb(rng.random())),
        // Squared paper, which has no edges.
        RgbImage::from_fn(640, 480, |x, y| grey(x % 20 > 0 && y % 20 > 0)),
    ];
    for (number, picture) in pictures.iter().enumerate() {
        let unseen = look(picture, &Hints::default());
        assert!(matches!(unseen, Err(Unseen::NoBoard | Unseen::NoEdges)), "picture {number}");
    }
    let chequered = RgbImage::from_fn(480, 480, |x, y| grey((x / 60 + y / 60) % 2 == 0));
    assert!(look(&chequered, &Hints { kind: Some(Kind::Go), ..Hints::default() }).is_err());
}

#[test]
fn a_part_of_a_board_is_not_taken_for_a_smaller_one() {
    let (room, board) = scene(19);
    for cut in [[-3.6, 1.0, 1.0, -3.6], [-5.7, -2.6, 1.0, -2.6], [1.0, 1.0, -2.5, 1.0]] {
        let view =
            View { tilt: 0.0, azimuth: 0.0, framing: Framing::Crop(24.0, cut), ..View::SEATED };
        let seen = look(&room.photograph(&view, &board, None).picture, &Hints::default());
        assert!(
            seen.map_or(true, |seen| seen.grid.size() == square(19) && seen.reading.risk() > 10.0),
            "{cut:?}"
        );
    }
}

#[test]
fn a_part_of_a_board_is_read_when_its_size_is_given() {
    let (room, board) = scene(19);
    let view = View {
        tilt: 0.0,
        azimuth: 0.0,
        framing: Framing::Crop(24.0, [1.5, 1.5, 1.5, -10.0]),
        ..View::SEATED
    };
    let size = Size::new(9, 19).unwrap();
    let picture = room.photograph(&view, &board, None).picture;
    let rows = look(&picture, &Hints { size: Some(size), ..Hints::default() })
        .unwrap()
        .reading
        .most_probable();
    assert_eq!(rows, Board::from_fn(size, |square| board.at(square)));
}

#[test]
fn another_size_is_read_only_when_it_is_given() {
    for lines in [7, 11, 17] {
        let (room, board) = scene(lines);
        let picture = room.photograph(&View::SEATED, &board, None).picture;
        assert!(matches!(look(&picture, &Hints::default()), Err(Unseen::NoEdges)), "{lines} lines");
        let sighted =
            look(&picture, &Hints { size: Some(square(lines)), ..Hints::default() }).unwrap();
        assert_eq!(sighted.reading.most_probable(), board);
    }
}

#[test]
fn rough_corners_in_any_order_choose_one_board_of_two() {
    let (room, board) = scene(9);
    let [first, second] = [Board::empty(board.size()), board]
        .map(|board| room.photograph(&View::SEATED, &board, None));
    let mut both = RgbImage::new(1280, 480);
    imageops::replace(&mut both, &first.picture, 0, 0);
    imageops::replace(&mut both, &second.picture, 640, 0);
    let pixel = |x, y| second.homography.transform_point(&Point2::new(x, y)).cast::<f64>();
    let corners = [pixel(0.2, -0.1), pixel(8.1, 8.2), pixel(-0.2, 8.0), pixel(7.8, 0.1)];
    for (shift, board) in [(0.0, Board::empty(board.size())), (640.0, board)] {
        let corners = Some(corners.map(|corner| Point2::new(corner.x + shift, corner.y)));
        assert_eq!(
            look(&both, &Hints { corners, ..Hints::default() }).unwrap().reading.most_probable(),
            board
        );
    }
    let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(Point2::from);
    for side in [0.0, 0.9, 8.0] {
        let corners = Some(square.map(|corner| pixel(0.5, 0.5) + side * corner.coords));
        assert!(matches!(
            look(&both, &Hints { corners, ..Hints::default() }),
            Err(Unseen::Corners)
        ));
    }
}

#[test]
fn nothing_is_believed_of_what_a_hand_hides() {
    let (room, board) = scene(19);
    let photo = room.photograph(
        &View::SEATED,
        &board,
        Some(&Hand::reaching(&mut Dice::new(1), [9.0, 9.0])),
    );
    let reading = look(&photo.picture, &Hints::default()).unwrap().reading;
    let belief = |&square: &Square| reading.beliefs[board.size().index(square)];
    let unknown = photo.hidden.iter().filter(|square| belief(square) == Belief::UNKNOWN).count();
    assert!(photo.hidden.len() > 20 && 10 * unknown >= 9 * photo.hidden.len());
    assert!(
        board.size().squares().all(|s| belief(&s).sure().is_none_or(|piece| piece == board.at(s)))
    );
}

#[test]
fn a_follower_keeps_its_numbering_wherever_the_camera_goes() {
    let ((room, board), mut follower) = (scene(13), Follower::new(Hints::default()));
    let one_line_over = Framing::Crop(28.0, [3.0, 2.0, 1.0, 2.0]);
    let views = [
        (View { framing: Framing::Crop(28.0, [2.0; 4]), ..View::SEATED }, false),
        (View { framing: Framing::Crop(28.0, [2.15, 2.0, 1.85, 2.0]), ..View::SEATED }, true),
        (View { framing: one_line_over, ..View::SEATED }, false),
        (View { azimuth: 1.7, ..View::SEATED }, false),
        (View { azimuth: 3.0, roll: 0.5, ..View::SEATED }, false),
    ];
    for (view, is_tracked) in views {
        let picture = room.photograph(&view, &board, None).picture;
        let tracked = follower.track(&picture);
        assert_eq!(tracked.is_some(), is_tracked, "{view:?}");
        let glimpse = tracked.unwrap_or_else(|| follower.find(&picture).unwrap());
        assert_eq!(follower.read(&glimpse).most_probable(), board, "{view:?}");
        assert!(follower.is_unchanged(&picture));
        let next = board.with(board.squares_with(None).next().unwrap(), Some(Player::O));
        assert!(!follower.is_unchanged(&room.photograph(&view, &next, None).picture));
    }
}

#[test]
fn a_follower_does_not_go_over_to_the_next_table() {
    let ((room, board), mut follower) = (scene(9), Follower::new(Hints::default()));
    let beside = |board: &Board, left: i64| {
        let mut picture = RgbImage::new(1280, 480);
        imageops::replace(
            &mut picture,
            &room.photograph(&View::SEATED, board, None).picture,
            left,
            0,
        );
        picture
    };
    follower.find(&beside(&board, 0)).unwrap();
    assert!(matches!(
        follower.find(&beside(&Board::empty(board.size()), 640)),
        Err(Unseen::Another)
    ));
    assert_eq!(follower.find(&beside(&board, 640)).unwrap().reading().most_probable(), board);
}
