//! kibitz beside OpenSpiel's C++ games: random playouts, and matches of learned rules against its MCTS.
//! `cargo bench -p kibitz-engine --bench open_spiel -- PYTHON [GAMES [SECONDS [NAME...]]]`, with a Python that
//! has `open_spiel`. With no games, it compares the playouts.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kibitz_board::{Board, Game, Player};
use kibitz_dice::Seed;
use kibitz_engine::{Method, Practice, Thinker, thinker};
use kibitz_play::{Budget, random_games};
use kibitz_rules::BoardGame;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Each game, and as many playouts as OpenSpiel makes in a second or two.
const PLAYOUTS: [(&str, u32); 6] = [
    ("chess", 1000),
    ("checkers", 10_000),
    ("go", 1000),
    ("hex", 30_000),
    ("connect-four", 200_000),
    ("breakthrough", 30_000),
];
const MATCHES: [&str; 3] = ["checkers", "hex", "connect-four"];

struct Peer(Child, Lines<BufReader<ChildStdout>>);

impl Peer {
    fn ask(&mut self, question: String) -> Result<String> {
        writeln!(self.0.stdin.as_ref().context("no pipe")?, "{question}")?;
        Ok(self.1.next().context("OpenSpiel has ended")??)
    }
}

fn main() -> Result<()> {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let Some(python) = args.first() else {
        println!("To compare with OpenSpiel, give a Python that has it after `--`.");
        return Ok(());
    };
    let mut command = Command::new(python);
    command.args(["-u", "benches/peer.py"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.env("PYTHONPATH", "../games/tests/open_spiel").env("PYTHONDONTWRITEBYTECODE", "1");
    let mut child = command.spawn()?;
    let answers = BufReader::new(child.stdout.take().context("no pipe")?).lines();
    let mut peer = Peer(child, answers);

    let games = args.get(1).map_or(Ok(0), |games| games.parse())?;
    let time = Duration::from_secs_f64(args.get(2).map_or(Ok(0.1), |seconds| seconds.parse())?);
    let named = Vec::from_iter(args.iter().skip(3).map(String::as_str));
    if games == 0 {
        compare_playouts(&mut peer)?;
    } else {
        for name in if named.is_empty() { &MATCHES[..] } else { &named } {
            play_match(&mut peer, name, games, time)?;
        }
    }
    Ok(peer.0.wait().map(drop)?)
}

fn compare_playouts(peer: &mut Peer) -> Result<()> {
    for (name, count) in PLAYOUTS {
        let longest = peer.ask(format!("longest {name}"))?.parse()?;
        let theirs: f64 = peer.ask(format!("playouts {name} {count}"))?.parse()?;
        let ours = playouts_a_second(&kibitz_games::open(name.as_ref())?.game, 4 * count, longest)?;
        println!(
            "{name}: {ours:.0} playouts a second, and OpenSpiel {theirs:.0}: {:.1} times",
            ours / theirs
        );
    }
    Ok(())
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

/// kibitz learns the rules from 100 random games, and practises. The first move goes to each in turn, and
/// OpenSpiel's rules say how a game has ended.
fn play_match(peer: &mut Peer, name: &str, games: u32, time: Duration) -> Result<()> {
    let truth = kibitz_games::open(name.as_ref())?.game;
    let game = BoardGame::new(&kibitz_learn::learn(&random_games(&truth, Seed(1), 100))?.rules)?;
    let (start, compiled) =
        (Instant::now(), game.evaluator().context("the rules are not compiled")?);
    let mut practice = Practice::new(&compiled, Budget::time(Practice::TIME));
    let (mut thinker, evaluation) = (thinker(&game), practice.finish());
    println!(
        "{name}: {} games of practice in {:.0?}, for {:?}",
        practice.games(),
        start.elapsed(),
        evaluation.style()
    );
    thinker.use_evaluation(Arc::new(evaluation));
    thinker.wants_practice();

    let (mut results, mut clocks) = ([0; 3], [(Duration::ZERO, 0); 2]);
    for number in 0..games {
        let ours = Player::X.after(number as usize);
        peer.ask(format!("new {name}"))?;
        let for_x = play_game(peer, (&game, &mut *thinker), (ours, number), time, &mut clocks)?;
        results[(1 - if ours == Player::X { for_x } else { -for_x }) as usize] += 1;
    }
    let ([won, drawn, lost], [ours, theirs]) =
        (results, clocks.map(|(spent, turns)| spent / turns));
    let share = f64::from(2 * won + drawn) / f64::from(2 * games);
    println!(
        "  at {time:?} a move: {won} won, {drawn} drawn, {lost} lost, {:.1}%; a move took {ours:.0?}, and OpenSpiel's {theirs:.0?}",
        100.0 * share
    );
    Ok(())
}

/// 1 if x wins, and -1 if o does.
fn play_game(
    peer: &mut Peer,
    (game, thinker): (&BoardGame, &mut dyn Thinker),
    (ours, number): (Player, u32),
    time: Duration,
    clocks: &mut [(Duration, u32); 2],
) -> Result<i32> {
    let mut state = game.initial();
    for turn in 0.. {
        if let Ok(result) = peer.ask("result".into())?.parse() {
            return Ok(result);
        }
        let (is_theirs, start) = (state.to_move != ours, Instant::now());
        let next: Board = if is_theirs {
            game.setting().legend().read(&peer.ask(format!("move {}", time.as_secs_f64()))?)?
        } else {
            let advice = thinker.advise(
                &state,
                Method::Best,
                Budget::time(time),
                Seed(0).for_turn(number, turn),
            );
            advice.context("the two disagree about the end")?.board
        };
        let clock = &mut clocks[usize::from(is_theirs)];
        *clock = (clock.0 + start.elapsed(), clock.1 + 1);
        if !is_theirs {
            peer.ask(format!("play {next}"))?;
        }
        state = game.play(&state, &next);
    }
    Ok(0)
}
