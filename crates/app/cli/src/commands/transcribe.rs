//! `kibitz transcribe`.

pub(super) mod sheet;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use kibitz_board::Size;
use kibitz_reader::Kind;
use kibitz_recorder::{Frame, Go, Naive, Recorder, Symmetry};
use kibitz_records::{Recordable, Transcript, sgf};
use kibitz_rules::BoardGame;
use kibitz_table::Table;

use self::sheet::{Sheet, Writer};
use super::aim::Aim;
use super::recording::eye::Eye;
use super::recording::film::Film;
use super::recording::viewing::{self, Seen, Stills, Viewing};
use super::recording::{Sampling, WEBCAM_SIZE, counted};
use super::{Interrupted, hardware};
use crate::files::{self, NamedGame};
use crate::signals;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz transcribe photos -o game.sgf
  kibitz transcribe part1.mov part2.mov --from 1:30 --black Honinbo --komi 6.5 -o game.sgf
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
    sheet: Sheet,
    /// The game, if it is not Go: a built-in one, such as gomoku, or a rules file
    #[arg(long)]
    rules: Option<PathBuf>,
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
        let (eye, bar) = (Eye::new(aim, table)?, viewing::bar(self.webcam.is_some())?);
        let mut viewing = Viewing::new(stills, eye, bar, signals::flag()?);
        let Some(first) = viewing.next()? else {
            bail!(Interrupted("interrupted before the board was found".into()));
        };
        if self.rules.is_none() {
            viewing.eye.check_go()?;
        }
        let (size, has_cells) = (first.size(), viewing.eye.has_cells());
        let kind = match &named {
            Some(named) => named.rules.as_ref().map_or(sgf::Kind::Other, sheet::kind),
            None => sgf::Kind::Go,
        };
        let writer = match (&self.webcam, game) {
            (None, _) => self.sheet.writer(kind),
            (Some(_), Some(game)) => self.sheet.writer(kind).live(game),
            (Some(_), None) => self.sheet.writer(kind).live(&Go::new(size)),
        };
        let games = match game {
            _ if self.no_inference => {
                let see = |naive: &mut Naive, seen: Seen, eye: &Eye| naive.see(seen.frame(eye));
                follow(&mut viewing, &writer, first, Naive::new(size), see, |naive, _| {
                    naive.games()
                })?
            }
            Some(game) if has_cells => {
                let see = |film: &mut Film, seen, _: &Eye| film.add(seen);
                follow(&mut viewing, &writer, first, Film::default(), see, |film, eye| {
                    as_played(game, film, eye, writer.last_game())
                })?
            }
            Some(game) => infer(&mut viewing, &writer, first, game)?,
            None => infer(&mut viewing, &writer, first, &Go::new(size))?,
        };
        viewing.conclude();
        named.iter().try_for_each(NamedGame::check)?;
        writer.write(&games)?;
        if let (Some(first), Some(earlier)) = (games.first(), writer.last_game())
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
                    *aim.size.get_or_insert(size) == size,
                    "the rules are for a {size} board, and --size is not"
                );
            }
            (None, _) => aim.kind = self.rules.as_ref().map(|_| Kind::Go),
        }
        Ok(aim.at_whole_board())
    }

    fn stills(&self, table: Option<&Table>) -> Result<Stills> {
        let taught = table.map(|table| [table.camera.width, table.camera.height]);
        match &self.webcam {
            Some(device) => self.sampling.live(device, taught.unwrap_or(WEBCAM_SIZE)),
            None => self.sampling.stills(&self.recording),
        }
    }

    fn report(&self, game: &Transcript) {
        let game = if self.is_go() { game.clone().with_handicap() } else { game.clone() };
        let mut line =
            format!("{} on a {} board", counted(game.turns.len(), "move"), game.start.board.size());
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

fn infer<G: Recordable>(
    viewing: &mut Viewing,
    writer: &Writer,
    first: Seen,
    game: &G,
) -> Result<Vec<Transcript>> {
    let see = |recorder: &mut Recorder<G>, seen: Seen, eye: &Eye| recorder.see(seen.frame(eye));
    let recorder = Recorder::new(game).after(writer.last_game());
    follow(viewing, writer, first, recorder, see, |recorder, _| recorder.games())
}

fn follow<R>(
    viewing: &mut Viewing,
    writer: &Writer,
    first: Seen,
    mut recorder: R,
    see: impl Fn(&mut R, Seen, &Eye),
    games: impl Fn(&R, &Eye) -> Vec<Transcript>,
) -> Result<Vec<Transcript>> {
    viewing.follow(first, &mut recorder, see, |recorder, eye| {
        let so_far = games(recorder, eye);
        writer.keep(&so_far)?;
        Ok(counted(so_far.iter().map(|game| game.turns.len()).sum(), "move"))
    })?;
    Ok(games(&recorder, &viewing.eye))
}

/// The games on a board of cells, which may lie any way round, with either colour moving first.
fn as_played(
    game: &BoardGame,
    film: &Film,
    eye: &Eye,
    earlier: Option<&Transcript>,
) -> Vec<Transcript> {
    let frames = Vec::<Frame>::from_iter(film.frames(eye));
    let mut games = Vec::new();
    let filmed = film.games(frames.iter().cloned());
    let starts =
        Vec::from_iter(filmed.iter().skip(1).map(|later| later.start).chain([frames.len()]));
    for (index, &end) in starts.iter().enumerate() {
        let start = index.checked_sub(1).map_or(0, |before| starts[before]);
        let symmetry =
            filmed.get(index).map(|filmed| Symmetry::fitting(game, filmed)).unwrap_or_default();
        let mut recorder = Recorder::new(game).after(earlier.filter(|_| index == 0));
        frames[start..end]
            .iter()
            .for_each(|frame| recorder.see(symmetry.of_frame(game.size(), frame)));
        games.extend(
            recorder.games().into_iter().filter(|game| !game.turns.is_empty() || filmed.is_empty()),
        );
    }
    games
}
