//! `kibitz transcribe`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use kibitz_board::{Position, Size};
use kibitz_games::NamedGame;
use kibitz_options::TableOptions;
use kibitz_play::unrecordable;
use kibitz_playing::BoardReader;
use kibitz_reader::Kind;
use kibitz_recording::header::{points, result};
use kibitz_recording::{Aim, Eye, Inference, RecordFile, Subject, transcribe};
use kibitz_records::Transcript;
use kibitz_records::sgf::Header;
use kibitz_run::bag_files::holds_bag;
use kibitz_terminal::{Interrupted, counted};
use tracing::warn;

use crate::footage::{self, FILE_BAR, LIVE_BAR, Sampling, WEBCAM_SIZE};
use crate::robot::FindRobot;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz transcribe photos -o game.sgf
  kibitz transcribe part1.mov part2.mov --from 1:30 --black Honinbo --komi 6.5 -o game.sgf
  kibitz transcribe chess.mp4 --rules chess --white Ada --result 1-0 -o game.pgn
  kibitz transcribe --webcam /dev/video0 --rules gomoku -o game.sgf
  kibitz transcribe game.mp4 --rules rules.pl --table my-table/table.toml -o games.jsonl")]
pub struct Transcribe {
    /// Photos, videos or folders of them, or a ROS 2 bag
    #[arg(required_unless_present = "webcam", value_name = "FOLDER_OR_VIDEO")]
    recording: Vec<PathBuf>,
    /// Watch a live game until Ctrl-C, with a camera such as /dev/video0
    #[arg(long, value_name = "DEVICE", conflicts_with_all = ["recording", "from", "to"])]
    webcam: Option<PathBuf>,
    #[command(flatten)]
    record: RecordOptions,
    /// The game, if it is not Go: a built-in one, such as chess, checkers or gomoku, or a rules file
    #[arg(long)]
    rules: Option<PathBuf>,
    /// Where the game stands as the recording begins, such as "4k3/8/8/8/8/8/8/R3K3 w" [default: as seen]
    #[arg(long, value_name = "POSITION", requires = "rules")]
    start: Option<String>,
    /// The table that `kibitz setup` made, to read its board by the colours that it was taught
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "corners"])]
    table: Option<PathBuf>,
    /// The folder from `kibitz calibrate`, if the table was taught with one
    #[arg(long, value_name = "DIR", requires = "table")]
    calibration: Option<PathBuf>,
    #[command(flatten)]
    sampling: Sampling,
    #[command(flatten)]
    aim: Aim,
    /// Take each picture at its word, to see what the inference is worth
    #[arg(long)]
    no_inference: bool,
}

#[derive(Debug, clap::Args)]
struct RecordOptions {
    /// An .sgf, .pgn or .pdn file, or a .jsonl game log [default: the game's usual one, on standard output]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Black's name
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// White's name
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// White's compensation, such as 6.5
    #[arg(long, value_name = "POINTS", value_parser = points, allow_hyphen_values = true)]
    komi: Option<f64>,
    /// Such as B+R, W+2.5, W+T, 1-0, 0-1, or 0 for a draw
    #[arg(long, value_parser = result)]
    result: Option<String>,
}

impl RecordOptions {
    fn file(&self, named: Option<&NamedGame>) -> Result<RecordFile<'_>> {
        let Self { black, white, komi, result, out } = self;
        let header = Header {
            black: black.clone(),
            white: white.clone(),
            komi: *komi,
            result: result.clone(),
        };
        RecordFile::new(out.as_deref(), named, header)
    }
}

impl Transcribe {
    pub fn run(self, robot: FindRobot) -> Result<()> {
        if self.table.is_some() || self.recording.iter().any(|path| holds_bag(path)) {
            robot()?;
        }
        let rules = self.rules.as_ref().filter(|name| !name.as_os_str().eq_ignore_ascii_case("go"));
        let named =
            rules.map(|name| kibitz_games::open(name)).transpose()?.map(NamedGame::with_warnings);
        if let Some(cause) = named.as_ref().and_then(|named| unrecordable(&named.game)) {
            bail!(cause);
        }
        let other = named.as_ref().filter(|_| !self.is_go());
        // It fails now for what would fail after a long recording.
        let (file, start) = (self.record.file(other)?, self.start(other)?);
        let has_kinds = other.is_some_and(|own| !own.game.setting().legend().is_plain());
        ensure!(
            !(has_kinds && self.no_inference),
            "--no-inference is for games with one kind of piece"
        );
        let table = self.table.clone().map(|table| TableOptions {
            table,
            calibration: self.calibration.clone(),
            person: false,
        });
        let taught = table.map(|table| robot()?.taught_board(&table)).transpose()?;
        let mut aim = self.aim_for(
            named.as_ref().map(|named| named.game.size()),
            taught.as_ref().map(|board| board.size()),
        )?;
        aim.kind = aim.kind.or(has_kinds.then_some(Kind::Cells));
        let (stills, bar, mut file) = match &self.webcam {
            Some(device) => {
                let usual = taught.as_ref().map_or(WEBCAM_SIZE, |board| board.resolution());
                (self.sampling.live(device, usual)?, LIVE_BAR, file.live())
            }
            None => (self.sampling.stills(&self.recording, robot)?, FILE_BAR, file),
        };
        let subject = match other {
            Some(named) => Subject::Other(&named.game, start.as_ref()),
            None if self.rules.is_some() => Subject::Go,
            None => Subject::Unnamed,
        };
        let inference = if self.no_inference { Inference::None } else { Inference::Full };
        let mut viewing = footage::viewing(stills, Eye::new(aim, taught), bar)?;
        let games = transcribe(&mut viewing, subject, inference, &mut file)?;
        named.iter().try_for_each(NamedGame::check)?;
        file.write(&games)?;
        if let (Some(first), Some(earlier)) = (games.first(), file.last_game())
            && first.continues(earlier)
        {
            eprintln!(
                "The record goes on from the {} that it had.",
                counted(earlier.turns.len(), "move")
            );
        }
        games.iter().for_each(|game| self.report(game));
        if viewing.is_interrupted() && self.webcam.is_none() {
            bail!(Interrupted("interrupted; the record has the moves so far".into()));
        }
        Ok(())
    }

    fn start(&self, named: Option<&NamedGame>) -> Result<Option<Position>> {
        let read = |text: &String| {
            BoardReader::new(named.context("Go's is read from the first picture")?.game.setting())
                .position(text)
        };
        self.start.as_ref().map(read).transpose().context("--start")
    }

    /// With or without a size.
    fn is_go(&self) -> bool {
        let is_go = |name: &str| name.eq_ignore_ascii_case("go") || name.starts_with("go:");
        self.rules.as_ref().is_none_or(|name| name.to_str().is_some_and(is_go))
    }

    /// With the size of the board that the rules are for.
    fn aim_for(&self, rules: Option<Size>, table: Option<Size>) -> Result<Aim> {
        let mut aim = self.aim.clone();
        match (rules, table) {
            (Some(size), Some(table)) => {
                ensure!(
                    size == table,
                    "the rules are for a {size} board, and the table's is {table}"
                );
            }
            (Some(size), None) => {
                ensure!(
                    *aim.size.get_or_insert(size) == size,
                    "the rules are for {} board, and --size is not",
                    size.with_article()
                );
            }
            (None, _) => {}
        }
        if self.rules.is_some() && self.is_go() {
            aim.kind = Some(Kind::Go);
        }
        Ok(aim.at_whole_board())
    }

    fn report(&self, game: &Transcript) {
        let game = if self.is_go() { game.clone().with_handicap() } else { game.clone() };
        let mut line = format!(
            "{} on {} board",
            counted(game.turns.len(), "move"),
            game.start.board.size().with_article()
        );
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
            warn!("no legal move explains the last picture at {squares}");
        }
    }
}
