use std::fs;
use std::io::Write;
use std::process::Output;
use std::thread::sleep;
use std::time::{Duration, Instant};

use kibitz_board::Board;
use kibitz_scenarios::film::run_in;
use kibitz_stand_ins::webcam::FakeWebcam;

use super::{empty, game, picture, points_in, sgf_points};
use crate::support::{PATIENCE, Scratch, signal, stdout};

/// Records a live game into `a.sgf`. Each board is shown until the file has so many moves; then comes the signal.
fn watch_live(scratch: &Scratch, boards: &[(Board, usize)], last_signal: &str) -> Output {
    // The loader cannot preload from a path with a space.
    let devices = tempfile::tempdir().unwrap();
    let webcam = FakeWebcam::new(devices.path(), "video0", [640, 480]);
    webcam.show(&picture(&boards[0].0));
    let mut command = scratch.command(&["transcribe", "--resolution=640x480", "-o", "a.sgf"]);
    let mut kibitz =
        command.arg("--webcam").arg(&webcam.device).env("PATH", webcam.path()).spawn().unwrap();
    let (deadline, saved) =
        (Instant::now() + PATIENCE, || fs::read_to_string(scratch.path("a.sgf")));
    for (board, count) in boards {
        webcam.show(&picture(board));
        while saved().map_or(0, |sgf| points_in(&sgf).len()) != *count {
            if Instant::now() > deadline || kibitz.try_wait().unwrap().is_some() {
                kibitz.kill().unwrap();
                panic!("{:?}", kibitz.wait_with_output());
            }
            sleep(Duration::from_millis(50));
        }
    }
    signal(last_signal, kibitz.id());
    kibitz.wait_with_output().unwrap()
}

#[test]
fn a_webcam_s_game_is_saved_as_it_goes_and_goes_on_after_a_crash_and_is_kept_beside_the_next() {
    let (scratch, moves) = (Scratch::new(), game(6));
    let boards = Vec::from_iter(moves.iter().map(|&(_, board)| board).zip(1..));
    watch_live(&scratch, &[&[(empty(), 0)], &boards[..4]].concat(), "KILL");
    stdout(watch_live(&scratch, &boards[3..], "INT"));
    let finished = scratch.read("a.sgf");
    assert_eq!(points_in(&finished), sgf_points(&moves));
    assert!(!scratch.path("a-earlier-1.sgf").exists());

    stdout(watch_live(&scratch, &[(empty(), 6), boards[0]], "INT"));
    assert_eq!(scratch.read("a-earlier-1.sgf"), finished);
}

#[test]
fn an_interrupted_run_keeps_the_moves_so_far() {
    let (scratch, moves) = (Scratch::new(), game(7));
    for (number, (_, board)) in moves.iter().enumerate() {
        picture(board).save(scratch.path(&format!("{number}.jpg"))).unwrap();
    }
    // The decoder of the sixth photo says when it is reached, and waits to be let go.
    scratch.write("5.jpg", "\0\0\0\x18ftypheic");
    scratch.write("decoder", "#!/bin/sh\nread -r line <gate\nexit 1\n");
    run_in(&scratch.path(""), "install decoder heif-convert");
    run_in(&scratch.path(""), "mkfifo gate");
    let kibitz = scratch.alone(&["transcribe", ".", "-o", "a.sgf"]).spawn().unwrap();
    let mut gate = fs::File::create(scratch.path("gate")).unwrap();
    signal("INT", kibitz.id());
    sleep(Duration::from_secs(1));
    gate.write_all(b"\n").unwrap();
    assert_eq!(kibitz.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(points_in(&scratch.read("a.sgf")), sgf_points(&moves[..5]));
}
