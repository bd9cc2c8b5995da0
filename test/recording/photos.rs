use std::fs;

use image::RgbImage;
use kibitz_board::{Board, Player, Position, Size, Square};
use kibitz_scenarios::film;
use kibitz_studio::{Dice, Hand, Room, View};

use super::{empty, game, jpeg, picture, points_in, sgf_points, write_pictures};
use crate::support::{Scratch, stdout};

#[test]
fn a_handicap_game_from_a_moving_phone_replays_in_gnu_go() {
    let (scratch, room, dice) = (Scratch::new(), Room::homely(9), &mut Dice::new(0));
    let black = |board: Board, (row, col)| board.with(Square { row, col }, Some(Player::X));
    let start = [(2, 6), (6, 2), (6, 6)].into_iter().fold(empty(), black);
    let moves = film::game(Position { board: start, to_move: Player::O }, 72);
    let last = moves[71].1;
    assert!(last.squares_with(None).count() > 81 - 75 + 5, "the game has captures");

    fs::create_dir_all(scratch.path("game/old")).unwrap();
    picture(&start).save(scratch.path("game/IMG_1.png")).unwrap();
    for (number, (square, board)) in (2..).zip(&moves).filter(|(number, _)| number % 7 != 0) {
        let view = View { azimuth: 0.1 + 0.9 * (number / 20) as f32, ..View::SEATED };
        let hand =
            (number % 5 == 0).then(|| Hand::reaching(dice, [square.col.into(), square.row.into()]));
        let picture = room.photograph(&view, board, hand.as_ref()).picture;
        match number % 30 {
            9 => scratch.write_heic(&format!("game/IMG_{number}.HEIC"), &picture),
            10 => scratch.write_sideways(&format!("game/IMG_{number}.JPG"), &picture),
            _ => picture.save(scratch.path(&format!("game/IMG_{number}.jpeg"))).unwrap(),
        }
    }
    RgbImage::new(64, 48).save(scratch.path("game/IMG_14.jpg")).unwrap();
    for stray in [
        "._IMG_9.HEIC",
        ".DS_Store",
        "IMG_9.AAE",
        "IMG_9.MOV",
        "IMG_21.jpg",
        "clip.mp4",
        "notes.txt",
    ] {
        scratch.write(&format!("game/{stray}"), "junk");
    }

    let (black, white) = (r"Gō Seigen ] \", "Zoë;B[aa])");
    let flags = [
        "transcribe",
        "game",
        "-o",
        "a.sgf",
        "--black",
        black,
        "--white",
        white,
        "--komi=0,5",
        "--result=w + resign",
    ];
    let output = scratch.run(&flags, "");
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(stdout(output), "");
    assert!(said.contains("IMG_9.MOV: the clip of a Live Photo"), "{said}");
    assert!(
        ["._IMG", "AAE", "notes", "explains"].iter().all(|text| !said.contains(text)),
        "{said}"
    );
    assert!(
        said.contains("IMG_14.jpg: no board is in sight")
            && said.contains("IMG_21.jpg: not a JPEG"),
        "{said}"
    );
    assert_eq!(points_in(&scratch.read("a.sgf")), sgf_points(&moves));
    let expected = serde_json::json!({
        "PB": black, "PW": white, "KM": 0.5, "RE": "W+R", "HA": 3, "board": last, "moves": 72,
    });
    assert_eq!(scratch.replayed("a.sgf"), expected);
}

#[test]
fn from_and_to_take_a_name_or_a_number_and_a_shell_s_order_is_mended() {
    let (scratch, moves) = (Scratch::new(), game(11));
    let mut names = Vec::from_iter((1..=11).map(|number| format!("p{number}.jpg")));
    for (name, (_, board)) in names.iter().zip(&moves) {
        picture(board).save(scratch.path(name)).unwrap();
    }
    names.sort();
    let names = Vec::from_iter(names.iter().map(String::as_str));
    let sgf = scratch.succeeds(&[&["transcribe", "--from=p7", "--to=10"], &names[..]].concat());
    assert_eq!(points_in(&sgf), sgf_points(&moves[7..10]));
    scratch.write("a.sgf", sgf);
    assert_eq!(scratch.replayed("a.sgf")["board"], moves[9].1.to_string());
}

/// A JPEG whose EXIF data say that it was taken in this minute of an evening.
fn taken_at(minute: usize, picture: &RgbImage) -> Vec<u8> {
    let to_exif_part = b"II*\0\x08\0\0\0\x01\0\x69\x87\x04\0\x01\0\0\0\x1a\0\0\0\0\0\0\0";
    let date_time_original = b"\x01\0\x03\x90\x02\0\x14\0\0\0\x2c\0\0\0\0\0\0\0";
    let time = format!("2024:05:01 19:{minute:02}:00\0");
    jpeg([&to_exif_part[..], date_time_original, time.as_bytes()].concat(), picture)
}

#[test]
fn photos_go_by_when_they_were_taken_whatever_their_names_and_folders() {
    let (scratch, moves) = (Scratch::new(), game(7));
    let names = [
        "100APPLE/IMG_9997.JPG",
        "100APPLE/IMG_E9998.JPG",
        "100APPLE/IMG_9999.jfif",
        "100APPLE/IMG_0001.JPG",
        "100APPLE/a copy",
        "101APPLE/IMG_0003.JPG",
        "101APPLE/IMG_0004.webp",
        "101APPLE/IMG_0005.JPG",
    ];
    let boards = [empty()].into_iter().chain(moves.iter().map(|&(_, board)| board));
    for (minute, (name, board)) in names.iter().zip(boards).enumerate() {
        let path = scratch.path(&format!("game/{name}"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match name.ends_with("webp") {
            true => picture(&board).save(path).unwrap(),
            false => fs::write(path, taken_at(minute, &picture(&board))).unwrap(),
        }
    }
    scratch.write("game/101APPLE/IMG_0006.GIF", "GIF89a");
    let output = scratch.run(&["transcribe", "game"], "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("IMG_0006.GIF: not a JPEG"));
    let sgf = stdout(output);
    assert_eq!(points_in(&sgf), sgf_points(&moves));
    assert!(!sgf.contains("Doubtful") && !sgf.contains("AB["), "{sgf}");
}

#[test]
fn a_person_s_own_order_is_kept() {
    let scratch = Scratch::new();
    let moves = write_pictures(&scratch, 3);
    let names = ["z.jpg", "b.jpg", "y.jpg", "a.jpg"];
    for (number, name) in names.iter().enumerate() {
        fs::rename(scratch.path(&format!("{number}.jpg")), scratch.path(name)).unwrap();
    }
    assert_eq!(points_in(&scratch.succeeds(&[&["transcribe"], &names[..]].concat())), moves);
}

#[test]
fn gomoku_has_no_captures_and_a_winner() {
    let (scratch, mut board) = (Scratch::new(), Board::empty(Size::new(15, 15).unwrap()));
    // Black's second stone would capture White's first.
    let points =
        [(0, 1), (0, 0), (1, 0), (7, 7), (2, 0), (7, 8), (3, 0), (7, 9), (4, 0), (9, 9), (5, 0)];
    for (ply, (row, col)) in points.into_iter().enumerate() {
        board = board.with(Square { row, col }, Some(Player::X.after(ply)));
        picture(&board).save(scratch.path(&format!("{ply}.jpg"))).unwrap();
    }
    let sgf = scratch.succeeds(&["transcribe", ".", "--rules", "gomoku"]);
    assert!(sgf.contains("GM[4]SZ[15]") && sgf.contains("RE[B+]") && !sgf.contains("C["), "{sgf}");
    assert_eq!(points_in(&sgf).concat(), "baaaabhhacihadjhaejjaf");
}

#[test]
fn a_failure_comes_at_once_and_leaves_the_earlier_file() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("none")).unwrap();
    RgbImage::new(64, 48).save(scratch.path("dark.png")).unwrap();
    scratch.write("cut.mp4", "\0\0\0\x18ftypmp42");
    scratch.write("a.sgf", "earlier");
    for (flags, cause) in [
        (&["none"][..], "none: there is no JPEG"),
        (&["gone"], "gone: No such file"),
        (&["dark.png"], "dark.png: no board is in sight"),
        (&["cut.mp4"], "cut.mp4: not a whole video"),
        (&["dark.png", "--from=2"], "a number from 1 to 1"),
        (&["dark.png", "--rules=hexapawn", "--size=4"], "the rules are for a 3×3 board"),
        (&["dark.png", "--rules=gomoku", "--size=19"], "15×15"),
        (&["dark.png", "--table=so101"], "`kibitz setup` made"),
    ] {
        let said = scratch.fails(&[&["transcribe", "-o", "a.sgf"], flags].concat(), "");
        assert!(said.contains(cause), "{said}");
    }
    assert!(
        scratch.fails(&["transcribe", "dark.png", "-o", "dark.png"], "").contains(".sgf or .jsonl")
    );
    assert!(
        scratch
            .fails(&["transcribe", "dark.png", "-o", "gone/a.sgf"], "")
            .contains("no such folder")
    );
    let said = scratch.alone(&["transcribe", "cut.mp4", "-o", "a.sgf"]).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("apt install ffmpeg"));
    assert_eq!(scratch.read("a.sgf"), "earlier");
}
