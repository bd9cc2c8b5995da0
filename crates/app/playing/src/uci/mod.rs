//! The Universal Chess Interface, by which a chess program runs an engine.

mod engine;
mod go;
mod table;

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::ScopedJoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use kibitz_engine::CORES;
use kibitz_games::NamedGame;

use self::engine::{Engine, MAX_THREADS};
use crate::practising::Background;

/// Many times the longest game of chess.
const MAX_LINE: u64 = 1 << 20;
/// Programs give up on an engine that is not ready in 10 seconds or so.
const PATIENCE: Duration = Duration::from_secs(5);
const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// Plays by the rules of `named`, until `quit` or the end of `input`.
pub fn uci(named: &NamedGame, mut input: impl BufRead, output: impl Write + Send) -> Result<()> {
    let engine = Engine::new(&named.game)?;
    let practice = Background::of(named).context("the rules cannot be practised")?;
    let output = Mutex::new(output);
    let say = |text: &str| {
        let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(output, "{text}").and_then(|()| output.flush())
    };
    let (engine, stop) = (Mutex::new(engine), AtomicBool::new(false));
    let engine = || engine.lock().unwrap_or_else(PoisonError::into_inner);

    std::thread::scope(|scope| {
        let mut search = Search { thread: None, stop: &stop, is_endless: false };
        while let Some(line) = next_line(&mut input)? {
            // The protocol has unknown words skipped.
            let words =
                Vec::from_iter(line.split_whitespace().skip_while(|word| !COMMANDS.contains(word)));
            let Some((&command, rest)) = words.split_first() else { continue };
            match command {
                "uci" => say(&format!(
                    "id name kibitz {}\nid author the kibitz project\n\
                     option name Threads type spin default {CORES} min 1 max {MAX_THREADS}\n\
                     option name KeepToChess type check default true\nuciok",
                    env!("CARGO_PKG_VERSION")
                ))?,
                "isready" => {
                    practice.evaluation(if search.thread.is_some() {
                        Duration::ZERO
                    } else {
                        PATIENCE
                    });
                    say("readyok")?;
                }
                "stop" | "ponderhit" => search.end(Ending::Now)?,
                "quit" => return search.end(Ending::Now),
                "debug" | "register" => {}
                "go" => {
                    search.end(Ending::InItsTime)?;
                    search.is_endless = engine().is_endless(rest);
                    let (start, words) = (Instant::now(), rest.join(" "));
                    let (engine, practice, stop, say) = (&engine, &practice, &stop, &say);
                    search.thread = Some(
                        scope.spawn(move || engine().go((&words, start), practice, stop, say)),
                    );
                }
                _ => {
                    search.end(Ending::InItsTime)?;
                    if let Err(error) = engine().obey(command, rest, &say) {
                        say(&format!("info string {error:#}"))?;
                    }
                }
            }
        }
        search.end(Ending::InItsTime)
    })
}

fn next_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let mut line = Vec::new();
    input.take(MAX_LINE).read_until(b'\n', &mut line)?;
    ensure!((line.len() as u64) < MAX_LINE, "a line is too long: the limit is {MAX_LINE} bytes");
    Ok((!line.is_empty())
        .then(|| kibitz_files::without_bom(&String::from_utf8_lossy(&line)).to_owned()))
}

/// The thread that thinks, so that `stop` and `isready` are heard meanwhile.
struct Search<'scope> {
    thread: Option<ScopedJoinHandle<'scope, io::Result<()>>>,
    stop: &'scope AtomicBool,
    is_endless: bool,
}

#[derive(PartialEq)]
enum Ending {
    Now,
    InItsTime,
}

impl Search<'_> {
    fn end(&mut self, ending: Ending) -> Result<()> {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        self.stop.store(ending == Ending::Now || self.is_endless, Ordering::Relaxed);
        thread.thread().unpark();
        let ended = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.stop.store(false, Ordering::Relaxed);
        Ok(ended?)
    }
}

impl Drop for Search<'_> {
    /// After an error, the scope would otherwise wait for ever.
    fn drop(&mut self) {
        let _ = self.end(Ending::Now);
    }
}
