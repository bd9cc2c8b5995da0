use image::RgbImage;
use kibitz_board::{Board, Size, Square};
use kibitz_studio::{Dice, Hand, Room, View};

use super::{game, picture};
use crate::support::{Scratch, fixture};

fn rows(board: &Board) -> String {
    board.to_string().replace('/', "\n") + "\n"
}

#[test]
fn every_format_gives_the_rows_and_nothing_else() {
    let (scratch, board) = (Scratch::new(), game(30)[29].1);
    let picture = picture(&board);
    picture.save(scratch.path("a.png")).unwrap();
    scratch.write_sideways("b.JPG", &picture);
    scratch.write_sideways("a jpeg.heic", &picture);
    scratch.write_heic("heic.jpg", &picture);
    // A phone also gives the turn as a property: here in place of one that is not needed.
    let mut heic = std::fs::read(scratch.path("heic.jpg")).unwrap();
    if !heic.windows(4).any(|name| name == b"irot") {
        let at = heic.windows(4).position(|name| name == b"pixi").unwrap();
        heic[at..at + 5].copy_from_slice(b"irot\x03");
    }
    scratch.write("phone.heic", heic);
    for name in ["a.png", "b.JPG", "a jpeg.heic", "heic.jpg", "phone.heic"] {
        assert_eq!(scratch.succeeds(&["look", name]), rows(&board), "{name}");
    }
    let said = scratch.alone(&["look", "heic.jpg"]).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("apt install libheif-examples"));
}

#[test]
fn the_corners_that_json_gives_can_be_given_back_with_a_turn() {
    let (scratch, board) = (Scratch::new(), game(30)[29].1);
    picture(&board).save(scratch.path("a.png")).unwrap();
    let said = scratch.succeeds(&["look", "a.png", "--json", "--overlay", "seen.jpg"]);
    let json: serde_json::Value = serde_json::from_str(&said).unwrap();
    assert_eq!(json["board"], board.to_string());
    let black = board.squares_with(Some(kibitz_board::Player::X)).next().unwrap();
    assert!(
        json["beliefs"][usize::from(black.row)][usize::from(black.col)][1].as_f64().unwrap() > 0.9
    );
    assert_eq!(image::open(scratch.path("seen.jpg")).unwrap().width(), 640);

    let mut turned = board;
    for degrees in ["90", "180", "-90"] {
        let before = turned;
        turned = Board::from_fn(board.size(), |Square { row, col }| {
            before.at(Square { row: 8 - col, col: row })
        });
        let flags =
            ["look", "a.png", "--corners", &json["corners"].to_string(), "--rotate", degrees];
        assert_eq!(scratch.succeeds(&flags), rows(&turned));
    }
}

#[test]
fn a_failure_names_the_file_and_the_cause() {
    let (scratch, board) = (Scratch::new(), Board::empty(Size::new(19, 19).unwrap()));
    let hand = Hand::reaching(&mut Dice::new(1), [9.0, 9.0]);
    Room::homely(19)
        .photograph(&View::SEATED, &board, Some(&hand))
        .picture
        .save(scratch.path("hand.png"))
        .unwrap();
    RgbImage::new(64, 48).save(scratch.path("dark.png")).unwrap();
    scratch.write("a.webp", b"RIFF\0\0\0\0WEBPVP8 ");
    scratch.write("a.gif", "GIF89a");
    scratch.write("empty.jpg", "");
    for (flags, cause) in [
        (&["hand.png"][..], "hand.png: the board is in doubt"),
        (&["hand.png", "--overlay", "./hand.png"], "would overwrite this input"),
        (&["hand.png", "--overlay", "seen.gif"], "must end in .png or .jpg"),
        (&["hand.png", "--size", "13"], "hand.png: the board in sight is 19×19, and not 13×13"),
        (&["dark.png"], "dark.png: no board is in sight"),
        (&["a.webp"], "a.webp: the picture is damaged"),
        (&["a.gif"], "a.gif: not a JPEG, PNG, WebP or HEIC"),
        (&["empty.jpg"], "empty.jpg: not a JPEG"),
        (&["gone.jpg"], "gone.jpg: No such file"),
    ] {
        let said = scratch.fails(&[&["look"], flags].concat(), "");
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn diagrams_with_letters_numbers_no_background_or_only_some_rows_are_read() {
    for name in ["diagram-letters", "diagram-numbered-white", "transparent-png", "partial-board"] {
        let path = |extension| fixture(&format!("pictures/{name}.{extension}"));
        assert_eq!(
            Scratch::new().succeeds(&["look", &path("png")]),
            std::fs::read_to_string(path("txt")).unwrap(),
            "{name}"
        );
    }
}
