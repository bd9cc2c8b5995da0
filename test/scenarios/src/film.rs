//! A made-up game of Go, and ffmpeg to film it with.

use std::path::Path;
use std::process::Command;

use kibitz_board::{Board, Game, Position, Recordable, Square};
use kibitz_games::Go;
use kibitz_play::MoveNotation;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

/// So many random moves from `start`: each one's point, and the board after it.
pub fn game(start: Position, moves: usize) -> Vec<(Square, Board)> {
    let (go, rng) =
        (Go::new(start.board.size()).unwrap(), &mut rand_chacha::ChaCha8Rng::seed_from_u64(3));
    let mut state = go.set_up(start);
    let mut turn = || {
        let filled = |next: Board| {
            Some((state.board.squares_with(None).find(|&at| next.at(at).is_some())?, next))
        };
        let mut legal = Vec::from_iter(go.moves(&state).into_iter().filter_map(filled));
        legal.sort();
        let &(square, board) = legal.choose(rng).unwrap();
        state = go.play(&state, &board);
        (square, board)
    };
    (0..moves).map(|_| turn()).collect()
}

/// Runs a command whose words have no spaces.
pub fn run_in(folder: &Path, line: &str) {
    let mut words = line.split_whitespace();
    let output =
        Command::new(words.next().unwrap()).args(words).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
}

/// The boards of a built-in game, from its start, after `moves` as people write them.
pub fn played(name: &str, moves: &str) -> Vec<Board> {
    let game = kibitz_games::open(name.as_ref()).unwrap().game;
    let (mut state, notation) = (game.initial(), MoveNotation::new(game.setting()));
    let mut boards = vec![state.board];
    for word in moves.split_whitespace() {
        let nexts = game.moves(&state);
        let [index] = notation.read(&state, &nexts, word)[..] else {
            panic!("{word} is not one move")
        };
        state = game.play(&state, &nexts[index]);
        boards.push(state.board);
    }
    boards
}
