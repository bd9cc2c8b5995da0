//! Chess perft by the built-in rules, beside programs that know only chess.
//! `cargo bench -p kibitz-play --bench perft -- PEER...`, where `PEER DEPTH FEN` prints the count.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use kibitz_board::{Player, Position};
use kibitz_play::perft;

/// The start, and "Kiwipete", which is rich in captures, pins and castling.
const POSITIONS: [(&str, u32); 2] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", 5),
];

fn main() -> Result<()> {
    let game = kibitz_games::open("chess".as_ref())?.game;
    for (fen, depth) in POSITIONS {
        let cells = |c: char| c.to_digit(10).map_or(c.into(), |run| ".".repeat(run as usize));
        let board = game.setting().legend().read(&String::from_iter(fen.chars().map(cells)))?;
        let (state, start) = (game.state(Position { board, to_move: Player::X }), Instant::now());
        let (count, ours) = (perft(&game, &state, depth), start.elapsed());
        println!("{fen}, depth {depth}: {count} in {ours:.2?}");
        for peer in std::env::args().skip(1).filter(|arg| arg != "--bench") {
            let (arguments, start) =
                ([depth.to_string(), format!("{fen} w KQkq - 0 1")], Instant::now());
            let (output, theirs) = (Command::new(&peer).args(arguments).output()?, start.elapsed());
            ensure!(
                String::from_utf8(output.stdout)?.contains(&count.to_string()),
                "{peer} counts otherwise"
            );
            println!("  {peer}: {theirs:.2?}, {:.1} times as fast", ours.div_duration_f64(theirs));
        }
    }
    Ok(())
}
