//! A made-up game of Go, and ffmpeg to film it with.

use std::path::Path;
use std::process::Command;

use kibitz_board::{Board, Game, Position, Recordable, Square};
use kibitz_recorder::{Go, GoMove};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

/// So many random moves from `start`: each one's point, and the board after it.
pub fn game(start: Position, moves: usize) -> Vec<(Square, Board)> {
    let (go, rng) = (Go::new(start.board.size()), &mut rand_chacha::ChaCha8Rng::seed_from_u64(3));
    let mut state = go.set_up(start);
    let mut turn = || {
        let legal = go.moves(&state);
        // The pass is last.
        let chosen = legal[..legal.len() - 1].choose(rng).unwrap();
        state = go.play(&state, chosen);
        let GoMove::Place(square) = *chosen else { unreachable!() };
        (square, go.board(&state))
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
