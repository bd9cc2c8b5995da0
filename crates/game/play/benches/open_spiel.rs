//! Learned rules beside OpenSpiel's C++ games: random playouts, and a match against its MCTS.
//! `cargo bench -p kibitz-play -- PYTHON [GAMES [SECONDS]]`, with a Python that has `open_spiel`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_dice::Seed;
use kibitz_play::{Budget, Method, playout, random_games, thinker};
use kibitz_rules::BoardGame;
use rand::SeedableRng;
use rand::rngs::SmallRng;

const PLAYOUTS: u32 = 100_000;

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

    for name in ["connect-four", "breakthrough"] {
        let theirs = peer.ask(format!("playouts {} {PLAYOUTS}", name.replace('-', "_")))?;
        let ours = playouts_a_second(&learned(name)?)?;
        println!("{name}: {ours:.0} playouts a second, and OpenSpiel {theirs:.0}");
    }
    let games = args.get(1).map_or(Ok(100), |games| games.parse())?;
    let time = Duration::from_secs_f64(args.get(2).map_or(Ok(0.1), |seconds| seconds.parse())?);
    play_match(&mut peer, games, time)?;
    Ok(peer.0.wait().map(drop)?)
}

fn playouts_a_second(game: &BoardGame) -> Result<f64> {
    let game = &game.evaluator().context("the rules are not compiled")?;
    let (start, mut rng) = (Instant::now(), SmallRng::seed_from_u64(0));
    for _ in 0..PLAYOUTS {
        std::hint::black_box(playout(game, &game.initial(), &mut rng));
    }
    Ok(f64::from(PLAYOUTS) / start.elapsed().as_secs_f64())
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
