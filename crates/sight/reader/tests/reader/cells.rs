//! The reader of cells, in rooms that it was not trained on.

use image::{Rgb, RgbImage};
use kibitz_board::{Board, Player, Size, Square};
use kibitz_reader::{Belief, Follower, Hints, Kind, Unseen, look};
use kibitz_studio::{Dice, Framing, Hand, Men, Room, Style, View, position};

const FIRST_SEED: u64 = 1_000_000;

fn size(rows: usize, cols: usize) -> Size {
    Size::new(rows, cols).unwrap()
}

/// A well-lit room, and a board with about a fifth of its squares taken by each side.
fn scene(seed: u64, size: Size, style: Style, men: Men) -> (Room, Board) {
    let dice = &mut Dice::new(FIRST_SEED + seed);
    let room = Room::of_cells(dice, size, style, men).well_lit();
    let pieces = [None, None, None, Some(Player::X), Some(Player::O)];
    let mut boards = std::iter::repeat_with(|| Board::from_fn(size, |_| dice.pick(&pieces)));
    (room, boards.find(|board| Player::BOTH.iter().all(|&side| board.count(side) > 1)).unwrap())
}

fn seated(size: Size) -> View {
    let share = 0.85 * f32::from(size.rows() - 1) / f32::from(size.rows() + 1);
    View { tilt: 0.35, framing: Framing::Picture([640, 480], share), ..View::SEATED }
}

#[test]
fn most_boards_of_each_kind_are_read_exactly_with_no_size_given() {
    let kinds = [
        (Style::Chequered, Men::Tall, size(8, 8)),
        (Style::Chequered, Men::Discs, size(10, 10)),
        (Style::Ruled, Men::Discs, size(5, 9)),
        (Style::Ruled, Men::Discs, size(8, 8)),
        (Style::Tray, Men::Blocks, size(3, 3)),
        (Style::Frame, Men::Discs, size(6, 7)),
        (Style::Paper, Men::Drawn, size(3, 3)),
        (Style::Chequered, Men::Discs, size(20, 20)),
    ];
    for (style, men, size) in kinds {
        let is_exact = |&seed: &u64| {
            let (room, board) = scene(seed, size, style, men);
            let seen =
                look(&room.photograph(&seated(size), &board, None).picture, &Hints::default());
            seen.is_ok_and(|seen| {
                seen.grid.kind() == Kind::Cells && seen.reading.most_probable() == board
            })
        };
        let exact = (0..8).filter(is_exact).count();
        assert!(exact >= 5, "{style:?} with {men:?} on {size}: {exact} of 8");
    }
}

#[test]
fn a_board_that_is_not_in_doubt_is_never_far_off() {
    for seed in FIRST_SEED..FIRST_SEED + 30 {
        let dice = &mut Dice::new(seed);
        let men = dice.pick(&[Men::Tall, Men::Discs]);
        let (room, board) =
            (Room::of_cells(dice, size(8, 8), Style::Chequered, men), position(dice, size(8, 8)));
        let view = View { framing: Framing::Picture([640, 480], 0.65), ..View::any(dice) };
        let photo = room.photograph(&view, &board, None);
        let Some(seen) =
            look(&photo.picture, &Hints::default()).ok().filter(|seen| !seen.is_in_doubt())
        else {
            continue;
        };
        let wrong =
            photo.misread(&seen.reading.most_probable(), |square| seen.grid.pixel_of(square));
        assert!(wrong <= 4, "seed {seed}: {wrong} wrong");
    }
}

#[test]
fn a_board_may_fill_the_picture() {
    let chequered = RgbImage::from_fn(480, 480, |x, y| {
        Rgb([if (x / 60 + y / 60) % 2 == 0 { 220 } else { 90 }; 3])
    });
    assert_eq!(
        look(&chequered, &Hints::default()).unwrap().reading.most_probable(),
        Board::empty(size(8, 8))
    );
}

#[test]
fn a_wrong_size_is_refused_with_the_right_one_and_a_board_on_its_side_is_turned() {
    let (room, board) = scene(1, size(4, 6), Style::Chequered, Men::Discs);
    let picture = room.photograph(&seated(board.size()), &board, None).picture;
    let hints = |size| Hints { size: Some(size), ..Hints::default() };
    assert!(
        matches!(look(&picture, &hints(size(3, 3))), Err(Unseen::OtherSize { seen, .. }) if seen == board.size())
    );
    let turned = Board::from_fn(size(6, 4), |Square { row, col }| {
        board.at(Square { row: col, col: 5 - row })
    });
    assert_eq!(look(&picture, &hints(size(6, 4))).unwrap().reading.most_probable(), turned);
}

#[test]
fn the_corners_of_the_cells_choose_the_board_and_give_its_size() {
    let (room, board) = scene(1, size(8, 8), Style::Chequered, Men::Discs);
    let photo = room.photograph(&seated(board.size()), &board, None);
    let corners = [[-0.4, -0.5], [7.5, 7.6], [7.4, -0.6], [-0.5, 7.5]];
    let corners = Some(corners.map(|place| photo.homography.transform_point(&place.into()).cast()));
    assert_eq!(
        look(&photo.picture, &Hints { corners, ..Hints::default() })
            .unwrap()
            .reading
            .most_probable(),
        board
    );
}

#[test]
fn a_follower_is_not_fooled_when_the_board_moves_by_whole_cells() {
    for seed in 1..5 {
        let ((room, board), mut follower) = (
            scene(seed, size(8, 8), Style::Chequered, Men::Discs),
            Follower::new(Hints::default()),
        );
        for margins in [[0.7, 0.7, 0.7, 2.7], [0.7, 2.7, 0.7, 0.7], [0.7, 1.7, 0.7, 1.7]] {
            let view = View {
                tilt: 0.1,
                azimuth: 0.0,
                framing: Framing::Crop(40.0, margins),
                ..View::SEATED
            };
            let picture = room.photograph(&view, &board, None).picture;
            let glimpse =
                follower.track(&picture).unwrap_or_else(|| follower.find(&picture).unwrap());
            let wrong = follower.read(&glimpse).most_probable().differences(&board);
            assert!(wrong.len() <= 1, "seed {seed}, {margins:?}: {wrong:?}");
        }
    }
}

#[test]
fn a_follower_keeps_its_numbering_and_believes_nothing_of_what_a_hand_hides() {
    let ((room, board), mut follower) =
        (scene(1, size(8, 8), Style::Chequered, Men::Discs), Follower::new(Hints::default()));
    let mut read = |picture: &RgbImage| {
        let glimpse = follower.track(picture).unwrap_or_else(|| follower.find(picture).unwrap());
        follower.read(&glimpse)
    };
    let view = seated(board.size());
    for view in [
        view,
        View { azimuth: 0.15, ..view },
        View { azimuth: 1.7, ..view },
        View { azimuth: 3.0, ..view },
        view,
    ] {
        assert_eq!(
            read(&room.photograph(&view, &board, None).picture).most_probable(),
            board,
            "{view:?}"
        );
    }
    let hand = Hand::reaching(&mut Dice::new(1), [4.0, 4.0]).scaled([4.0, 4.0], 0.6);
    let photo = room.photograph(&view, &board, Some(&hand));
    let reading = read(&photo.picture);
    let belief = |&square: &Square| reading.beliefs[board.size().index(square)];
    let unknown = photo.hidden.iter().filter(|square| belief(square) == Belief::UNKNOWN).count();
    assert!(
        photo.hidden.len() > 3 && 4 * unknown >= 3 * photo.hidden.len(),
        "{unknown} of {:?}",
        photo.hidden
    );
    assert!(
        board.size().squares().all(|s| belief(&s).sure().is_none_or(|piece| piece == board.at(s)))
    );
}
