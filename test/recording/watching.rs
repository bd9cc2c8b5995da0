//! `kibitz watch`, and the other commands on a board of cells.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::RgbImage;
use kibitz_board::{Board, Outcome, Player, Size};
use kibitz_records::log::{self, Watched};
use kibitz_scenarios::film::run_in;
use kibitz_stand_ins::webcam::FakeWebcam;
use kibitz_studio::{Dice, Framing, Hand, Men, Room, Style, View};

use crate::support::{
    PATIENCE, Scratch, assert_same_game, assert_says, built_in, fixture, python, signal, stdout,
};

/// Games of tic-tac-toe, as the squares that are filled, with their outcomes.
const GAMES: [(&str, &str); 6] = [
    ("03142", "x"),
    ("01356", "x"),
    ("401235876", "d"),
    ("021456", "o"),
    ("01428", "x"),
    ("603182", "o"),
];
const VIEW: View = View { tilt: 0.3, framing: Framing::Picture([480, 360], 0.4), ..View::SEATED };

fn boards(squares: &str) -> Vec<Board> {
    let size = Size::new(3, 3).unwrap();
    let mut boards = vec![Board::empty(size)];
    for (turn, index) in squares.bytes().enumerate() {
        let square = size.squares().nth(usize::from(index - b'0')).unwrap();
        boards.push(boards[turn].with(square, Some(Player::X.after(turn))));
    }
    boards
}

/// The side that moves first has the lighter pieces.
fn picture(board: &Board, view: &View, hand: Option<&Hand>) -> RgbImage {
    let room =
        Room::of_cells(&mut Dice::new(1_000_001), board.size(), Style::Chequered, Men::Discs)
            .well_lit();
    room.photograph(
        view,
        &Board::from_fn(board.size(), |square| board.at(square).map(Player::opponent)),
        hand,
    )
    .picture
}

fn write_photos(scratch: &Scratch, folder: &str, boards: &[Board]) {
    fs::create_dir(scratch.path(folder)).unwrap();
    for (number, board) in boards.iter().enumerate() {
        picture(board, &VIEW, None).save(scratch.path(&format!("{folder}/{number}.jpg"))).unwrap();
    }
}

/// `first.mp4` is won by x, and `second.mp4` is drawn.
pub fn write_videos(scratch: &Scratch) {
    for (name, game) in [("first", 0), ("second", 2)] {
        write_photos(scratch, name, &boards(GAMES[game].0));
        run_in(
            &scratch.path(""),
            &format!("ffmpeg -v error -framerate 1 -i {name}/%d.jpg -pix_fmt yuv420p {name}.mp4"),
        );
    }
}

fn boards_in(log: &str) -> Vec<Vec<Board>> {
    log::read_watched(log).unwrap().into_iter().map(|game| game.record.boards).collect()
}

#[test]
fn photos_that_begin_late_and_miss_a_turn_give_the_games_and_exact_rules() {
    let (scratch, names) = (Scratch::new(), ["a", "b", "c", "d", "e", "f"]);
    let truth = GAMES.map(|(squares, _)| boards(squares));
    for (name, boards) in names.iter().zip(&truth) {
        write_photos(&scratch, name, &boards[1..]);
    }
    fs::remove_file(scratch.path("c/3.jpg")).unwrap();
    let outcomes = GAMES.map(|(_, outcome)| outcome).join(",");
    scratch.succeeds(
        &[&["watch", "--size=3x3", "--outcomes", &outcomes, "-o", "games.jsonl"], &names[..]]
            .concat(),
    );
    assert_eq!(boards_in(&scratch.read("games.jsonl")), truth);
    assert_eq!(log::read_watched(&scratch.read("games.jsonl")).unwrap()[2].notes.inferred, [0, 4]);
    scratch.succeeds(&["learn", "games.jsonl", "-o", "rules.pl"]);
    assert_same_game(built_in("tictactoe"), &scratch.read("rules.pl"));
}

#[test]
fn a_video_with_hands_a_moved_camera_and_no_empty_board_between_its_games() {
    let (scratch, truth) = (Scratch::new(), [boards(GAMES[0].0), boards(GAMES[5].0)]);
    let (mut frames, dice) = (Vec::new(), &mut Dice::new(3));
    for (turn, board) in truth[0].iter().chain(&truth[1][1..]).enumerate() {
        let view = if turn < 4 { VIEW } else { View { azimuth: 0.5, tilt: 0.4, ..VIEW } };
        let hand = Hand::reaching(dice, [1.0, 1.0]).scaled([1.0, 1.0], 0.5);
        frames.push(picture(board, &view, Some(&hand)));
        frames.extend(vec![picture(board, &view, None); 4]);
    }
    for (number, frame) in frames.iter().enumerate() {
        frame.save(scratch.path(&format!("{number}.jpg"))).unwrap();
    }
    run_in(&scratch.path(""), "ffmpeg -v error -framerate 4 -i %d.jpg -pix_fmt yuv420p games.mp4");
    assert_eq!(boards_in(&scratch.succeeds(&["watch", "games.mp4"])), truth);

    // The rules are known to `transcribe`, which finds the outcomes by them.
    scratch.succeeds(&["transcribe", "games.mp4", "--rules=tictactoe", "-o", "known.jsonl"]);
    assert_eq!(boards_in(&scratch.read("known.jsonl")), truth);
    assert_says(&scratch.read("known.jsonl"), &["x_wins", "o_wins"]);
    assert_says(
        &scratch.fails(&["transcribe", "games.mp4"], ""),
        &["no Go board", "3×3", "--rules"],
    );
}

#[test]
fn a_camera_s_topic_in_another_program_s_bag_is_read_in_any_usual_encoding() {
    let (scratch, truth) = (Scratch::new(), boards(GAMES[0].0));
    write_photos(&scratch, "photos", &truth);
    for (encoding, format) in [
        ("jpeg", ""),
        ("bgr8", "bgr24"),
        ("rgba8", "rgba"),
        ("yuv422_yuy2", "yuyv422"),
        ("yuv422", "uyvy422"),
    ] {
        if !format.is_empty() {
            let command = format!(
                "ffmpeg -v error -y -i photos/%d.jpg -c:v rawvideo -pix_fmt {format} -start_number 0 -f image2 photos/%d.raw"
            );
            run_in(&scratch.path(""), &command);
        }
        let files = (0..truth.len()).map(|number| {
            format!("photos/{number}.{}", if format.is_empty() { "jpg" } else { "raw" })
        });
        let mut writer = python();
        writer.arg(fixture("camera_bag.py")).args([encoding, encoding, "480", "360"]).args(files);
        stdout(writer.current_dir(scratch.path("")).output().unwrap());
        assert_eq!(
            boards_in(&scratch.succeeds(&["watch", encoding])),
            std::slice::from_ref(&truth),
            "{encoding}"
        );
    }
    assert_eq!(
        boards_in(&scratch.succeeds(&["watch", "bgr8", "--topic=lab/image_raw", "--to=3"])),
        [&truth[..4]]
    );
    assert_says(
        &scratch.fails(&["watch", "bgr8", "--topic=/other"], ""),
        &["--topic", "/lab/image_raw"],
    );
}

#[test]
fn no_earlier_log_and_no_watched_game_is_lost_to_a_slip() {
    let scratch = Scratch::new();
    write_videos(&scratch);
    scratch.write("games.jsonl", "earlier games");
    for (flags, cause) in [
        (&["first.mp4", "gone.mp4"][..], "gone.mp4: No such file"),
        (&["first.mp4", "--size=8x8"], "the board in sight is 3×3, and not 8×8"),
    ] {
        assert_says(
            &scratch.fails(&[&["watch", "-o", "games.jsonl"], flags].concat(), ""),
            &[cause],
        );
    }
    assert_says(
        &scratch.fails(&["watch", "first", "-o", "first.mp4"], ""),
        &["must end in .jsonl"],
    );
    assert_eq!(scratch.read("games.jsonl"), "earlier games");

    let miscounted =
        scratch.run(&["watch", "first.mp4", "--outcomes=x,o", "-o", "games.jsonl"], "");
    assert_says(
        &String::from_utf8_lossy(&miscounted.stderr),
        &["games-earlier-1.jsonl", "names 2 games, and the pictures show 1"],
    );
    assert_eq!(
        (miscounted.status.code(), scratch.read("games-earlier-1.jsonl")),
        (Some(1), "earlier games".into())
    );
    assert_eq!(boards_in(&scratch.read("games.jsonl")), [boards(GAMES[0].0)]);
}

#[test]
fn a_person_at_a_terminal_is_shown_the_last_board_and_asked_who_won() {
    let scratch = Scratch::new();
    write_videos(&scratch);
    let line = "printf 'who?\\nX\\nd\\n' | script -qec 'kibitz watch first second -o games.jsonl' /dev/null";
    assert_says(
        &stdout(scratch.shell(line).output().unwrap()),
        &["Game 1 ends", "x  x [x]", "Who won?", "Who won?", "Game 2 ends"],
    );
    let outcome = |game: Watched| game.record.outcome;
    let outcomes = Vec::from_iter(
        log::read_watched(&scratch.read("games.jsonl")).unwrap().into_iter().map(outcome),
    );
    assert_eq!(outcomes, [Some(Outcome::Win(Player::X)), Some(Outcome::Draw)]);
}

#[test]
fn a_lesson_from_videos_grows_and_takes_no_game_twice() {
    let scratch = Scratch::new();
    write_videos(&scratch);
    assert_says(&scratch.succeeds(&["teach", "first.mp4", "--outcomes=x"]), &["After 1 game"]);
    assert_says(
        &scratch.succeeds(&["teach", "first.mp4", "second.mp4", "--outcomes=x,d"]),
        &["After 2 games"],
    );
    assert_eq!(
        boards_in(&scratch.read("kibitz-lesson/games.jsonl")),
        [boards(GAMES[0].0), boards(GAMES[2].0)]
    );
    scratch.succeeds(&["solve", "kibitz-lesson/rules.txt"]);
}

#[test]
fn a_webcam_s_games_are_saved_as_they_go() {
    let (scratch, devices, truth) =
        (Scratch::new(), tempfile::tempdir().unwrap(), boards(GAMES[0].0));
    let webcam = FakeWebcam::new(devices.path(), "video0", [480, 360]);
    let pictures = Vec::from_iter(truth.iter().map(|board| picture(board, &VIEW, None)));
    webcam.show(&pictures[0]);
    let mut command =
        scratch.command(&["watch", "--resolution=480x360", "--every=0.2", "-o", "games.jsonl"]);
    let mut kibitz =
        command.arg("--webcam").arg(&webcam.device).env("PATH", webcam.path()).spawn().unwrap();
    let is_saved = || {
        fs::read_to_string(scratch.path("games.jsonl"))
            .is_ok_and(|log| boards_in(&log).contains(&truth))
    };
    // Nothing says when kibitz has seen a board, so the game is played until it has seen all of them.
    let (deadline, mut shown) = (Instant::now() + PATIENCE, pictures.iter().cycle());
    while !is_saved() {
        if Instant::now() > deadline || kibitz.try_wait().unwrap().is_some() {
            kibitz.kill().unwrap();
            panic!("{:?}", kibitz.wait_with_output());
        }
        webcam.show(shown.next().unwrap());
        sleep(Duration::from_secs(1));
    }
    signal("INT", kibitz.id());
    stdout(kibitz.wait_with_output().unwrap());
    assert!(is_saved() && !scratch.path("games-earlier-1.jsonl").exists());
}

#[test]
fn a_game_is_taught_in_front_of_a_webcam_with_no_table() {
    let (scratch, devices, truth) =
        (Scratch::new(), tempfile::tempdir().unwrap(), boards(GAMES[0].0));
    let (webcam, view) = (
        FakeWebcam::new(devices.path(), "video0", [1280, 720]),
        View { framing: Framing::Picture([1280, 720], 0.4), ..VIEW },
    );
    webcam.show(&picture(&truth[0], &view, None));
    let mut kibitz = scratch
        .command(&["teach", "--webcam"])
        .arg(&webcam.device)
        .env("PATH", webcam.path())
        .spawn()
        .unwrap();
    let (mut keys, mut lines) =
        (kibitz.stdin.take().unwrap(), BufReader::new(kibitz.stdout.take().unwrap()).lines());
    let mut awaits = |words: &str| {
        let line = lines
            .by_ref()
            .map(Result::unwrap)
            .find(|line| line.contains(words) || line.contains("Please") || line.contains("Both"));
        assert!(line.as_ref().is_some_and(|line| line.contains(words)), "{words}: {line:?}");
    };
    awaits("press Enter");
    writeln!(keys).unwrap();
    awaits("is watching");
    for (turn, board) in truth.iter().enumerate().skip(1) {
        webcam.show(&picture(board, &view, None));
        awaits(&format!("  {turn}. "));
    }
    writeln!(keys, "u\nquit").unwrap();
    awaits("After 1 game");
    assert!(kibitz.wait().unwrap().success());
    let taught = &boards_in(&scratch.read("kibitz-lesson/games.jsonl"))[0];
    let empties = |boards: &[Board]| {
        Vec::from_iter(boards.iter().map(|board| Vec::from_iter(board.squares_with(None))))
    };
    assert_eq!(empties(taught), empties(&truth));
}
