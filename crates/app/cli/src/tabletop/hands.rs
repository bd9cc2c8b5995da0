//! What a person types.

use std::io::{self, BufRead, Read};

use kibitz_board::{Board, Player};
use kibitz_files::without_bom;
use kibitz_play::square_name;
use tokio::sync::mpsc;

/// The longest line, in bytes.
const MAX_LINE: u64 = 4096;

pub const HANDS: &str = "In simulation, type what your hand does: x:b2 puts an x on b2, b2-c3 moves \
                         a piece, -b2 takes one off, and xxx/.../ooo lays out a board.";

/// The next line, in lower case; or `None` when the input ends.
pub fn line() -> io::Result<Option<String>> {
    let mut line = Vec::new();
    io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line)?;
    Ok((!line.is_empty()).then(|| without_bom(&String::from_utf8_lossy(&line)).to_lowercase()))
}

/// `board` after the deeds in `line`, if they can be done. A square alone gets a piece of `side`.
pub fn by_hand(line: &str, board: &Board, side: Option<Player>) -> Option<Board> {
    let square = |name: &str| board.size().squares().find(|&square| square_name(square) == name);
    line.split([' ', ',']).filter(|word| !word.is_empty()).try_fold(*board, |board, word| {
        Some(match (word.split_once(':'), word.split_once('-')) {
            (Some((side, to)), _) => {
                board.with(square(to)?, Some(side.to_owned().try_into().ok()?))
            }
            (_, Some(("", from))) => board.with(square(from)?, None),
            (_, Some((from, to))) => {
                board.with(square(from)?, None).with(square(to)?, Some(board.at(square(from)?)?))
            }
            _ if word.contains('/') => {
                word.parse().ok().filter(|b: &Board| b.size() == board.size())?
            }
            _ => board.with(square(word)?, Some(side?)),
        })
    })
}

/// The lines, trimmed. A thread reads them, because the runtime would wait for a blocked read when it shuts down.
pub fn lines() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        while let Ok(Some(line)) = line() {
            if sender.blocking_send(line.trim().to_owned()).is_err() {
                break;
            }
        }
    });
    receiver
}
