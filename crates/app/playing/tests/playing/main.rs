//! What people type, and what they are shown.

mod boards;
mod notation;

use std::time::Duration;

use kibitz_board::{Player, Position};
use kibitz_playing::{BoardContest, BoardReader, Search};
use kibitz_rules::State;

fn contest(name: &str) -> BoardContest {
    let named = kibitz_games::open(name.as_ref()).unwrap();
    BoardContest::new(named, Search::Best, Duration::from_secs(600)).unwrap()
}

fn at(contest: &BoardContest, board: &str, to_move: Player) -> State {
    let board = BoardReader::new(contest.game().setting()).read_with_runs(board).unwrap();
    contest.game().state(Position { board, to_move })
}
