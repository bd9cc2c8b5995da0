//! The commands that set a position up and search it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use kibitz_board::{Game, Position};
use kibitz_engine::{CORES, Limits, Line, Score, Searcher};
use kibitz_play::Budget;
use kibitz_rules::{BoardGame, Evaluator, Packed, State};

use super::PATIENCE;
use super::go::Go;
use super::table::Table;
use crate::practising::Background;

pub(super) const MAX_THREADS: usize = 64;
/// Centipawns for log-odds of 1, which is about what people's games show.
const CENTIPAWNS: f32 = 270.0;

type Say<'a> = &'a (dyn Fn(&str) -> io::Result<()> + Sync);

pub(super) struct Engine {
    table: Table,
    game: BoardGame,
    compiled: Evaluator,
    searcher: Searcher,
    /// False after a position that could not be read, so that no move is made in an earlier one.
    has_position: bool,
    threads: usize,
    /// Whether it leaves out a move that only its own rules allow, which would forfeit the game.
    keeps_to_chess: bool,
}

impl Engine {
    /// At the start of a game.
    pub fn new(game: &BoardGame) -> Result<Self> {
        let mut table = Table::new(game)?;
        let compiled =
            game.evaluator().context("UCI needs compiled rules, and an interpreter runs these")?;
        table.set(None, &[], &mut drop)?;
        let (searcher, game) = (Searcher::new(&compiled), game.clone());
        Ok(Self {
            table,
            game,
            compiled,
            searcher,
            has_position: true,
            threads: CORES,
            keeps_to_chess: true,
        })
    }

    /// Whether a `go` with these `words` must wait for `stop`.
    pub fn is_endless(&self, words: &[&str]) -> bool {
        let go = |state: &State| Go::read(words, state.to_move).ok();
        self.table.states().last().and_then(go).is_some_and(|go| go.is_endless)
    }

    /// `position`, `ucinewgame` or `setoption`.
    pub fn obey(&mut self, command: &str, words: &[&str], say: Say) -> Result<()> {
        match (command, words) {
            ("position", _) => self.set_position(words, say)?,
            ("ucinewgame", _) => self.searcher = Searcher::new(&self.compiled),
            (_, ["name", name, "value", count]) if name.eq_ignore_ascii_case("threads") => {
                let count = count.parse().ok().filter(|own| (1..=MAX_THREADS).contains(own));
                self.threads =
                    count.with_context(|| format!("Threads is from 1 to {MAX_THREADS}"))?;
            }
            (_, ["name", name, "value", value]) if name.eq_ignore_ascii_case("keeptochess") => {
                self.keeps_to_chess = value.to_lowercase().parse().context("KeepToChess")?;
            }
            _ => bail!("the options are Threads and KeepToChess, and each needs a value"),
        }
        Ok(())
    }

    fn set_position(&mut self, words: &[&str], say: Say) -> Result<()> {
        self.has_position = false;
        let mut parts = words.splitn(2, |&word| word == "moves");
        let fen = match parts.next() {
            Some(["startpos"]) => None,
            Some(["fen", fields @ ..]) if !fields.is_empty() => Some(fields.join(" ")),
            _ => bail!("a position is startpos or fen FEN, and then perhaps its moves"),
        };
        let mut warnings = Vec::new();
        let moves = parts.next().unwrap_or_default();
        self.table.set(fen.as_deref(), moves, &mut |own| warnings.push(own))?;
        self.has_position = true;
        Ok(warnings.iter().try_for_each(|warning| say(&format!("info string {warning}")))?)
    }

    /// Every `go` is answered by a `bestmove`.
    pub fn go(
        &mut self,
        asked: (&str, Instant),
        practice: &Background,
        stop: &AtomicBool,
        say: Say,
    ) -> io::Result<()> {
        let best = match self.think(asked, practice, stop, say) {
            Ok(best) => best,
            Err(error) => say(&format!("info string {error:#}")).map(|()| None)?,
        };
        say(&format!("bestmove {}", best.as_deref().unwrap_or("0000")))
    }

    /// The states after the moves to choose from. If any are `named`, they are among those.
    fn candidates(&self, state: &State, named: &[&str], say: Say) -> io::Result<Vec<Packed>> {
        let (legal, mut all) = (self.table.moves_of_chess(), Vec::new());
        for next in self.game.nexts(state) {
            match self.table.name(state, &next.board) {
                Some(name) if self.keeps_to_chess && !legal.contains(&name) => {
                    say(&format!("info string my rules allow {name}, but chess does not"))?;
                }
                Some(name) if named.is_empty() || named.contains(&&*name) => {
                    all.push(self.compiled.pack(&next))
                }
                _ => {}
            }
        }
        Ok(all)
    }

    fn think(
        &mut self,
        (words, start): (&str, Instant),
        practice: &Background,
        stop: &AtomicBool,
        say: Say,
    ) -> Result<Option<String>> {
        let state = self
            .table
            .states()
            .last()
            .filter(|_| self.has_position)
            .context("there is no position")?;
        let go = Go::read(&Vec::from_iter(words.split_whitespace()), state.to_move)?;
        let among = self.candidates(state, &go.moves, say)?;
        let Self { table, game, compiled, searcher, threads, .. } = self;
        let mut earlier = Vec::from_iter(table.states().map(|own| compiled.pack(own)));
        let state = earlier.pop().context("there is no position")?;
        let position =
            |state: &_| Position { board: compiled.board(state), to_move: compiled.to_move(state) };
        let evaluation =
            practice.evaluation(Duration::ZERO).or_else(|| practice.evaluation(PATIENCE));
        let evaluation = evaluation.context("the practice has not begun")?;
        let names = |line: &Line| {
            let name = |before: &mut Position, next: &_| {
                let after = position(next);
                table.name(&std::mem::replace(before, after), &after.board)
            };
            Vec::from_iter(line.states.iter().scan(position(&state), name))
        };
        // If no one hears this, the move will fail too.
        let mut report = |line: &Line| drop(say(&info(line, &names(line), start.elapsed())));
        let budget = Budget { time: go.budget.time.saturating_sub(start.elapsed()), ..go.budget };
        let limits =
            (Limits { budget, depth: go.depth, stop, among: &among, earlier: &earlier }, *threads);
        let search = || searcher.search(&evaluation, &state, limits, rand::random(), &mut report);
        let line = (!among.is_empty()).then(search).flatten();
        while go.is_endless && !stop.load(Ordering::Relaxed) {
            std::thread::park();
        }
        game.check()?;
        Ok(line.and_then(|line| names(&line).into_iter().next()))
    }
}

fn info(line: &Line, names: &[String], time: Duration) -> String {
    let score = match line.score {
        Score::WinIn(turns) => format!("mate {}", turns.div_ceil(2)),
        Score::LossIn(turns) => format!("mate -{}", turns.div_ceil(2)),
        Score::LogOdds(log_odds) => format!("cp {}", (CENTIPAWNS * log_odds).round() as i32),
    };
    let Line { depth, positions, .. } = line;
    format!(
        "info depth {depth} score {score} nodes {positions} time {} pv {}",
        time.as_millis(),
        names.join(" ")
    )
}
