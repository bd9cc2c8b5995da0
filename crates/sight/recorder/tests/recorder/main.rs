//! Recording, from frames that are written out or made up.

mod chess;
mod corrections;
mod games;
mod kinds;
mod rule_free;
mod rules;
mod sgf;
mod situations;

use kibitz_board::Size;
use kibitz_games::Go;
use kibitz_recorder::{Frame, Recorder};
use kibitz_records::Transcript;

/// From a board's text, where `?` is hidden and a capital is only likely.
fn frame(name: &str, text: &str) -> Frame {
    let belief = |sign| match sign {
        '.' => [1.0, 0.0, 0.0],
        'x' => [0.0, 1.0, 0.0],
        'o' => [0.0, 0.0, 1.0],
        'X' => [0.03, 0.97, 0.0],
        'O' => [0.03, 0.0, 0.97],
        _ => [1.0 / 3.0; 3],
    };
    Frame::new(name, text.chars().filter(|&sign| sign != '/').map(belief))
}

fn go_games(frames: &[&str]) -> Vec<Transcript> {
    let rows = Vec::from_iter(frames[0].split('/'));
    let go = Go::new(Size::new(rows.len(), rows[0].len()).unwrap()).unwrap();
    let mut recorder = Recorder::new(&go);
    for (number, text) in frames.iter().enumerate() {
        recorder.see(frame(&format!("frame {number}"), text));
    }
    recorder.games()
}
