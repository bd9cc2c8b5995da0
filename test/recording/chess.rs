//! `kibitz transcribe` on chess and checkers.

use std::fs;

use image::imageops;
use kibitz_board::{Board, Symmetry};
use kibitz_scenarios::film::{self, run_in};
use kibitz_studio::{Dice, Framing, Men, Photo, Room, Style, View};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_says, fixture, python, stdout};

const VIEW: View = View { tilt: 0.3, framing: Framing::Picture([640, 480], 0.75), ..View::SEATED };
pub const MOVES: &str = "e4 Nf6 e5 d5 exd6 Qxd6 Nf3 Bg4 Bc4 Nc6 O-O O-O-O";

/// The side that moves first has the lighter pieces, and sits on the left.
fn photograph(board: &Board) -> Photo {
    let room =
        Room::of_cells(&mut Dice::new(1_000_001), board.size(), Style::Chequered, Men::Discs);
    let view = Symmetry { quarter_turns: 1, is_mirrored: false, swaps_sides: true };
    let sides = view.of_board(&Board::from_fn(board.size(), |square| board.at(square)));
    room.well_lit().photograph(&VIEW, &sides, None)
}

pub fn write_photos(scratch: &Scratch, folder: &str, boards: &[Board]) {
    fs::create_dir(scratch.path(folder)).unwrap();
    for (number, board) in boards.iter().enumerate() {
        photograph(board).picture.save(scratch.path(&format!("{folder}/{number}.jpg"))).unwrap();
    }
}

/// These are squashed so flat that the board is not found. It gives its corners, as shares of a picture.
pub fn write_hard_photos(scratch: &Scratch, folder: &str, boards: &[Board]) -> [[f32; 2]; 4] {
    fs::create_dir(scratch.path(folder)).unwrap();
    for (number, board) in boards.iter().enumerate() {
        imageops::resize(&photograph(board).picture, 2400, 200, imageops::FilterType::Triangle)
            .save(scratch.path(&format!("{folder}/{number}.jpg")))
            .unwrap();
    }
    let homography = photograph(&boards[0]).homography;
    [[-0.5, -0.5], [7.5, -0.5], [7.5, 7.5], [-0.5, 7.5]].map(|corner| {
        let pixel = homography.transform_point(&corner.into());
        [pixel.x / 640.0, pixel.y / 480.0]
    })
}

pub fn write_video(scratch: &Scratch) {
    write_photos(scratch, "chess photos", &film::played("chess", MOVES)[..3]);
    run_in(
        &scratch.path("chess photos"),
        "ffmpeg -v error -framerate 1 -i %d.jpg -pix_fmt yuv420p ../chess.mp4",
    );
}

/// What python-chess or pydraughts finds in a file.
fn read_by_python(scratch: &Scratch, name: &str) -> Value {
    let output = python().arg(fixture("read_record.py")).arg(scratch.path(name)).output().unwrap();
    serde_json::from_str(&stdout(output)).unwrap()
}

#[test]
fn photos_of_chess_become_pgn_with_names_and_comments() {
    let (scratch, boards) = (Scratch::new(), film::played("chess", MOVES));
    write_photos(&scratch, "game", &boards);
    fs::rename(scratch.path("game/9.jpg"), scratch.path("game/9 {a}.jpg")).unwrap();
    for unseen in ["game/7.jpg", "game/8.jpg"] {
        fs::remove_file(scratch.path(unseen)).unwrap();
    }
    let names = ["--white=Zoë\n[Result", "--black=Bo", "--result=B+R"];
    scratch.succeeds(
        &[&["transcribe", "game", "--rules=chess", "-o", "game.pgn"], &names[..]].concat(),
    );
    let read = read_by_python(&scratch, "game.pgn");
    assert_eq!([&read["White"], &read["Black"], &read["Result"]], ["Zoë [Result", "Bo", "0-1"]);
    // Which of White's two moves came first, no picture shows.
    let moves = read["moves"].as_str().unwrap().replace("Bc4 Bg4 Nf3", "Nf3 Bg4 Bc4");
    assert_eq!(moves, MOVES);
    assert_eq!(read["commented"], json!([7, 9]));
    assert_says(&scratch.read("game.pgn").replace('\n', " "), &["See 9 (a).jpg.}"]);
    assert_says(
        &scratch.fails(&["transcribe", "game", "--rules=chess", "-o", "game.sgf"], ""),
        &[".pgn or .jsonl"],
    );
}

#[test]
fn a_recording_that_begins_late_needs_its_start() {
    let (scratch, start) = (Scratch::new(), "4k3/8/8/8/8/8/P7/R3K3 w");
    let late = [
        "....k.../......../......../......../......../......../P......./R...K...",
        "....k.../......../......../......../......../......../P......./..KR....",
    ];
    let legend = kibitz_games::find("chess").unwrap().rules().setting.legend();
    write_photos(&scratch, "late", &late.map(|text| legend.read(text).unwrap()));
    assert_says(&scratch.fails(&["transcribe", "late", "--rules=chess"], ""), &["--start"]);
    let text = scratch.succeeds(&["transcribe", "late", "--rules=chess", "--start", start]);
    assert_says(&text, &[&format!("[FEN \"{start} Q - 0 1\"]"), "1. O-O-O *"]);
}

#[test]
fn photos_of_checkers_become_pdn() {
    let moves = "9-14 22-18 5-9 25-22 11-16 18-15 10x19 24x15 16-19 23x16 12x19 29-25 8-11 15x8 4x11 27-24 \
                 11-15 32-27 7-11 27-23 11-16 24-20 3-7 20x11 7x16 22-17 9-13";
    let (scratch, boards) = (Scratch::new(), film::played("checkers", moves));
    write_photos(&scratch, "game", &boards);
    scratch.succeeds(&[
        "transcribe",
        "game",
        "--rules=checkers",
        "--black=Al",
        "--result=B+",
        "-o",
        "game.pdn",
    ]);
    let read = read_by_python(&scratch, "game.pdn");
    assert_eq!([&read["Black"], &read["Result"]], ["Al", "1-0"]);
    assert_eq!(read["moves"], Vec::from_iter(moves.split_whitespace()).join(" "));
}
