//! `kibitz transcribe`.

pub(super) mod eye;
pub(super) mod sheet;
pub(super) mod watch;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use kibitz_footage::{Clock, Selection};
use kibitz_record::{Frame, Go, Naive, Recordable, Recorder, Transcript};
use kibitz_rules::Size;
use kibitz_table::Table;

use self::eye::Eye;
use self::sheet::Sheet;
use self::watch::{Seen, Stills, Watch};
use super::aim::Aim;
use super::{Interrupted, hardware};
use crate::files::{self, NamedGame};
use crate::signals;

/// How often the count of moves is brought up to date, and with a webcam the file too.
const REFRESH: Duration = Duration::from_secs(3);
/// A webcam's pictures, unless the person or the table says otherwise.
const WEBCAM_SIZE: [u32; 2] = [1280, 720];
const WEBCAM_INTERVAL: f64 = 0.5;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz transcribe photos -o game.sgf
  kibitz transcribe part1.mov part2.mov --from 1:30 --black Honinbo --komi 6.5 -o game.sgf
  kibitz transcribe --webcam /dev/video0 --rules gomoku -o game.sgf
  kibitz transcribe game.mp4 --rules rules.pl --table my-table/table.toml -o games.jsonl")]
pub struct Transcribe {
    /// Photos, videos or folders of them
    #[arg(required_unless_present = "webcam", value_name = "FOLDER_OR_VIDEO")]
    recording: Vec<PathBuf>,
    /// Watch a live game until Ctrl-C, with a camera such as /dev/video0
    #[arg(long, value_name = "DEVICE", conflicts_with_all = ["recording", "from", "to"])]
    webcam: Option<PathBuf>,
    #[command(flatten)]
    sheet: Sheet,
    /// The game, if it is not Go: a built-in one, such as gomoku, or a rules file
    #[arg(long)]
    rules: Option<PathBuf>,
    /// The table that `kibitz setup` made, if the board is not a Go board
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "corners"])]
    table: Option<PathBuf>,
    /// The folder from `kibitz calibrate`, if the table was taught with one
    #[arg(long, value_name = "DIR", requires = "table")]
    calibration: Option<PathBuf>,
    /// Begin at this time in the videos, such as 1:30, or at this photo's name or number
    #[arg(long, value_name = "WHEN")]
    from: Option<String>,
    /// End there
    #[arg(long, value_name = "WHEN")]
    to: Option<String>,
    /// The time between the pictures that are read from a video [default: 0.5, and less for one
    /// under 30 minutes]
    #[arg(long, value_name = "SECONDS", value_parser = interval)]
    every: Option<f64>,
    /// A webcam's pixels [default: 1280x720, or the table's]
    #[arg(long, value_name = "WxH", value_parser = resolution, conflicts_with = "recording")]
    resolution: Option<[u32; 2]>,
    #[command(flatten)]
    aim: Aim,
    /// Take each picture at its word, to see what the inference is worth
    #[arg(long)]
    no_inference: bool,
}

fn interval(text: &str) -> Result<f64> {
    let Clock(seconds) = text.parse()?;
    ensure!((0.001..=60.0).contains(&seconds), "it must be from 0.001 to 60");
    Ok(seconds)
}

fn resolution(text: &str) -> Result<[u32; 2]> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (64..=8192).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.context("it must be like 1280x720")
}

impl Transcribe {
    pub fn run(self) -> Result<()> {
        self.sheet.check()?;
        let rules = self.rules.as_ref().filter(|_| !self.is_go());
        let named = rules.map(|name| files::game(name)).transpose()?.map(NamedGame::with_warnings);
        let game = named.as_ref().map(|named| &named.game);
        let table = self.table.clone().map(|table| {
            hardware::Table { table, calibration: self.calibration.clone(), person: false }.read()
        });
        let table = table.transpose()?;
        let aim = self.aim_for(game.map(|game| game.size()), table.as_ref())?;
        let stills = self.stills(table.as_ref())?;
        let (eye, bar) = (Eye::new(aim, table)?, watch::bar(self.webcam.is_some())?);
        let mut watch = Watch::new(stills, eye, bar, signals::flag()?);
        let Some(Seen { frame: first, size, .. }) = watch.next()? else {
            bail!(Interrupted("interrupted before the board was found".into()));
        };
        let games = match game {
            _ if self.no_inference => {
                let mut naive = Naive::new(size);
                self.follow(&mut watch, first, &mut naive, Naive::see, Naive::games)?
            }
            Some(game) => self.infer(&mut watch, first, game)?,
            None => self.infer(&mut watch, first, &Go::new(size))?,
        };
        watch.bar.finish_and_clear();
        watch.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        named.iter().try_for_each(NamedGame::check)?;
        self.write(&games)?;
        games.iter().for_each(|game| self.report(game));
        if watch.is_interrupted() && self.webcam.is_none() {
            bail!(Interrupted("interrupted; the record has the moves so far".into()));
        }
        Ok(())
    }

    fn is_go(&self) -> bool {
        self.rules.as_ref().is_none_or(|name| name.as_os_str().eq_ignore_ascii_case("go"))
    }

    /// With the size of the board that the rules are for.
    fn aim_for(&self, rules: Option<Size>, table: Option<&Table>) -> Result<Aim> {
        let mut aim = self.aim.clone();
        match (rules, table) {
            (Some(size), Some(table)) => {
                ensure!(
                    size == table.size(),
                    "the rules are for a {size} board, and the table's is {}",
                    table.size()
                );
            }
            (Some(size), None) => {
                ensure!(
                    size.rows() == size.cols() && size.rows() >= 5,
                    "the rules are for a {size} board, which is no Go board: teach it with `kibitz setup`, and give --table"
                );
                ensure!(
                    *aim.size.get_or_insert(size.rows()) == size.rows(),
                    "the rules are for a {size} board, and --size is not"
                );
            }
            (None, _) => {}
        }
        Ok(aim)
    }

    fn stills(&self, table: Option<&Table>) -> Result<Stills> {
        let Some(device) = &self.webcam else {
            let selection =
                Selection { from: self.from.clone(), to: self.to.clone(), interval: self.every };
            return Ok(Box::new(kibitz_footage::open(&self.recording, &selection)?));
        };
        let taught = table.map(|table| [table.camera.width, table.camera.height]);
        watch::live(
            device,
            self.resolution.or(taught).unwrap_or(WEBCAM_SIZE),
            self.every.unwrap_or(WEBCAM_INTERVAL),
        )
    }

    fn infer(
        &self,
        watch: &mut Watch,
        first: Frame,
        game: &impl Recordable,
    ) -> Result<Vec<Transcript>> {
        self.follow(watch, first, &mut Recorder::new(game), Recorder::see, Recorder::games)
    }

    fn follow<R>(
        &self,
        watch: &mut Watch,
        first: Frame,
        recorder: &mut R,
        see: fn(&mut R, Frame),
        games: fn(&R) -> Vec<Transcript>,
    ) -> Result<Vec<Transcript>> {
        let (mut next, mut due) = (Some(first), Instant::now());
        while let Some(frame) = next {
            see(recorder, frame);
            if Instant::now() >= due {
                let so_far = games(recorder);
                watch.bar.set_message(moves(so_far.iter().map(|game| game.turns.len()).sum()));
                // A live game cannot be read again, so it must outlast a crash.
                if self.webcam.is_some() && self.sheet.out.is_some() {
                    self.write(&so_far)?;
                }
                due = Instant::now() + REFRESH;
            }
            next = watch.next()?.map(|seen| seen.frame);
        }
        Ok(games(recorder))
    }

    fn write(&self, games: &[Transcript]) -> Result<()> {
        self.sheet.write(games, self.is_go())
    }

    fn report(&self, game: &Transcript) {
        let game = if self.is_go() { game.clone().with_handicap() } else { game.clone() };
        let mut line =
            format!("{} on a {} board", moves(game.turns.len()), game.start.board.size());
        if let Some(last) = game.turns.last().filter(|_| game.ends_before_counting) {
            line += &format!(", up to {}, after which pieces are moved about", last.frame);
        }
        eprintln!("{line}.");
        let doubtful = (1..).zip(&game.turns).filter(|(_, turn)| turn.doubt.is_some());
        let doubtful = Vec::from_iter(doubtful.map(|(number, _): (u32, _)| number.to_string()));
        if !doubtful.is_empty() {
            eprintln!("Doubtful moves: {}.", doubtful.join(", "));
        }
        if !game.unexplained.is_empty() {
            let squares = super::squares(&game.unexplained);
            eprintln!("warning: no legal move explains the last picture at {squares}");
        }
    }
}

fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
