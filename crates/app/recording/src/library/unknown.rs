//! The games of a recording whose rules are not known.

use kibitz_board::Size;
use kibitz_recorder::{Filmed, Frame, Source, Watcher, with_kinds};
use kibitz_records::{Transcript, Turn, log_file};

fn filmed(size: Size, frames: &[Frame], source: Option<Source>) -> Vec<Filmed> {
    let mut watcher = Watcher::new(size);
    frames.iter().for_each(|frame| watcher.see(frame.clone(), source.unwrap_or(Source::Photo)));
    watcher.games()
}

/// As a game log.
pub(super) fn log(size: Size, frames: &[Frame], source: Option<Source>) -> String {
    log_file::lines(&with_kinds(&filmed(size, frames, source)))
}

/// Each as the camera saw it, with the frame of each turn.
pub(super) fn games(size: Size, frames: &[Frame], source: Option<Source>) -> Vec<Transcript> {
    let game = |filmed: Filmed| {
        let mut game =
            Transcript::from_log(&with_kinds(std::slice::from_ref(&filmed)).pop()?.record)?;
        let (mut frame_number, mut before) = (filmed.start, game.start.board);
        for (turn, pictured) in game.turns.iter_mut().zip(filmed.pictured.iter().skip(1)) {
            frame_number = pictured.as_ref().map_or(frame_number, |own| own.0);
            let (board, frame) = (turn.board, frames.get(frame_number)?.name().into());
            let square = before.differences(&board).into_iter().find(|&at| board.at(at).is_some());
            // After a turn that is left out, the sides no longer alternate.
            let player = square.and_then(|at| board.at(at)).unwrap_or(turn.player);
            (*turn, before) =
                (Turn { frame, frame_number, ..Turn::known(player, square, board) }, board);
        }
        Some(Transcript { first_frame: filmed.start, ..game })
    };
    filmed(size, frames, source).into_iter().filter_map(game).collect()
}
