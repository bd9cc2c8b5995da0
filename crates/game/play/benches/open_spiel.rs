//! kibitz beside OpenSpiel's C++ games: random playouts, and a match of learned rules against its MCTS.
//! `cargo bench -p kibitz-play --bench open_spiel -- PYTHON [GAMES [SECONDS]]`, with a Python that has `open_spiel`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_dice::Seed;
use kibitz_play::{Budget, Method, random_games, thinker};
use kibitz_rules::BoardGame;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

/// Each game, and as many playouts as OpenSpiel makes in a second or two.
const PLAYOUTS: [(&str, u32); 6] = [
    ("chess", 1000),
    ("checkers", 10_000),
    ("go", 1000),
    ("hex", 30_000),
    ("connect-four", 200_000),
    ("breakthrough", 30_000),
];

struct Peer(Child, Lines<BufReader<ChildStdout>>);

impl Peer {
    fn ask(&mut self, question: String) -> Result<f64> {
        writeln!(self.0.stdin.as_ref().context("no pipe")?, "{question}")?;
        Ok(self.1.next().context("OpenSpiel has ended")??.parse()?)
    }
}

fn learned(name: &str) -> Result<BoardGame> {
    let truth = BoardGame::new(&kibitz_games::find(name).context("no such game")?.rules())?;
    Ok(BoardGame::new(&kibitz_learn::learn(&random_games(&truth, Seed(1), 30))?.rules)?)
}

fn main() -> Result<()> {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let Some(python) = args.first() else {
        println!("To compare with OpenSpiel, give a Python that has it after `--`.");
        return Ok(());
    };
    let mut command = Command::new(python);
    command.args(["-u", "benches/peer.py"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn()?;
    let answers = BufReader::new(child.stdout.take().context("no pipe")?).lines();
    let mut peer = Peer(child, answers);

    for (name, count) in PLAYOUTS {
        let their_name = name.replace('-', "_");
        let longest = peer.ask(format!("longest {their_name}"))? as usize;
        let theirs = peer.ask(format!("playouts {their_name} {count}"))?;
        let ours = playouts_a_second(&kibitz_games::open(name.as_ref())?.game, 4 * count, longest)?;
        println!(
            "{name}: {ours:.0} playouts a second, and OpenSpiel {theirs:.0}: {:.1} times",
            ours / theirs
        );
    }
    let games = args.get(1).map_or(Ok(100), |games| games.parse())?;
    let time = Duration::from_secs_f64(args.get(2).map_or(Ok(0.1), |seconds| seconds.parse())?);
    if games > 0 {
        play_match(&mut peer, games, time)?;
    }
    Ok(peer.0.wait().map(drop)?)
}

/// Like OpenSpiel's, a playout stops after `longest` turns.
fn playouts_a_second(game: &BoardGame, count: u32, longest: usize) -> Result<f64> {
    let game = game.evaluator().context("the rules are not compiled")?;
    let (start, mut rng) = (Instant::now(), SmallRng::seed_from_u64(0));
    for _ in 0..count {
        let (mut state, dice) = (game.initial(), &mut |ways| rng.random_range(0..ways));
        std::hint::black_box((0..=longest).find_map(|_| game.advance(&mut state, dice)));
    }
    Ok(f64::from(count) / start.elapsed().as_secs_f64())
}

/// Connect Four, with the first move in turn.
fn play_match(peer: &mut Peer, games: u32, time: Duration) -> Result<()> {
    let game = learned("connect-four")?;
    let (mut thinker, mut results) = (thinker(&game), [0; 3]);
    let (mut spent, mut turns) = ([Duration::ZERO; 2], [0; 2]);
    for number in 0..games {
        let (ours, mut position, mut columns) =
            (Player::X.after(number as usize), game.initial(), String::new());
        while game.outcome(&position).is_none() {
            let column = |at: &Position, next: &Board| at.board.differences(next)[0].col;
            let (is_theirs, start) = (position.to_move != ours, Instant::now());
            let next = if is_theirs {
                let theirs = peer.ask(format!("move {} {columns}", time.as_secs_f64()))? as u8;
                game.moves(&position).into_iter().find(|next| column(&position, next) == theirs)
            } else {
                let seed = Seed(0).for_turn(number, columns.len() as u32);
                thinker
                    .advise(&position, Method::Best, Budget::time(time), seed)
                    .map(|advice| advice.board)
            };
            spent[usize::from(is_theirs)] += start.elapsed();
            turns[usize::from(is_theirs)] += 1;
            let next = next.context("the two disagree about the rules")?;
            columns += &column(&position, &next).to_string();
            position = game.play(&position, &next);
        }
        results[match game.outcome(&position) {
            Some(Outcome::Win(winner)) => 2 * usize::from(winner != ours),
            _ => 1,
        }] += 1;
    }
    let [won, drawn, lost] = results;
    let [ours, theirs] = [0, 1].map(|side| spent[side] / turns[side]);
    println!(
        "at {time:?} a move: {won} won, {drawn} drawn, {lost} lost; a move took {ours:.0?}, and OpenSpiel's {theirs:.0?}"
    );
    Ok(())
}
