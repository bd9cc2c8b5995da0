//! A table that people sit at: a robot's, real or simulated, or one with only a webcam.

mod camera;
mod robot;
pub mod typed;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kibitz_board::Board;
use kibitz_nodes::companion::Companion;
use kibitz_people::{Look, Steadiness};
use tokio::sync::mpsc;

use self::camera::Camera;
use super::aim::Aim;
use super::hardware::{Hardware, Table};
use super::node::pace;
use super::{Interrupted, say};
use crate::signals;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "At a table")]
pub struct Seating {
    /// A built-in table, or a table's file. It is simulated, unless --robot or --webcam is given
    #[arg(long)]
    pub table: Option<PathBuf>,
    /// The folder from `kibitz calibrate` [default: with realistic faults, calibrate first]
    #[arg(long, value_name = "DIR", requires = "table")]
    calibration: Option<PathBuf>,
    #[command(flatten)]
    hardware: Hardware,
    /// Only watch, through this camera, on any board if no table is given. kibitz says its moves, and you make them
    #[arg(long, value_name = "DEVICE", conflicts_with_all = ["robot", "faults"])]
    pub webcam: Option<PathBuf>,
    /// Simulated seconds a second; 0 is as fast as the machine allows
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = pace)]
    pace: f64,
}

impl Seating {
    /// The table that is named, if any.
    pub fn table(&self) -> Result<Option<Table>> {
        let is_plain = self.hardware.robot.is_none() && !self.hardware.is_unkind();
        ensure!(self.table.is_some() || is_plain, "--robot and --faults need --table");
        let (calibration, person) = (self.calibration.clone(), self.webcam.is_none());
        Ok(self.table.clone().map(|table| Table { table, calibration, person }))
    }

    /// Whether an arm will move the pieces.
    pub fn has_arm(&self) -> bool {
        self.webcam.is_none()
    }

    /// Does `work` at `table`, until that ends or the person interrupts it.
    pub fn sit(
        &self,
        table: Table,
        seed: u64,
        work: impl AsyncFnOnce(&mut Tabletop) -> Result<()>,
    ) -> Result<()> {
        let config = table.read()?;
        let is_simulated = self.has_arm() && self.hardware.robot.is_none();
        if config.is_learned_anew() && !is_simulated {
            say("kibitz first looks at the empty board, with every piece in its cache.")?;
        }
        let work = async |eyes: Eyes<'_>| attend(eyes, is_simulated, work).await;
        super::runtime()?.block_on(async {
            match &self.webcam {
                Some(device) => work(Eyes::Camera(Camera::at_table(device, &config)?.into())).await,
                None => robot::with_nodes(self, table, seed, work).await,
            }
        })
    }
}

/// Does `work` at whichever board a webcam shows, likewise.
pub fn sit_anywhere(
    device: &Path,
    aim: Aim,
    work: impl AsyncFnOnce(&mut Tabletop) -> Result<()>,
) -> Result<()> {
    let eyes = Eyes::Camera(Camera::anywhere(device, aim)?.into());
    super::runtime()?.block_on(attend(eyes, false, work))
}

async fn attend(
    mut eyes: Eyes<'_>,
    is_simulated: bool,
    work: impl AsyncFnOnce(&mut Tabletop) -> Result<()>,
) -> Result<()> {
    let (lines, mut steadiness) = (typed::lines(), Steadiness::default());
    let session = async {
        let board = eyes.settle(&mut steadiness).await?;
        if let Eyes::Robot(companion) = &mut eyes {
            companion.begin(&board).await?;
        }
        work(&mut Tabletop { eyes, is_simulated, steadiness, lines, board, is_settled: true }).await
    };
    tokio::select! {
        result = session => result,
        () = signals::interruption()? => Err(Interrupted("interrupted".into()).into()),
    }
}

enum Eyes<'a> {
    Robot(Box<Companion<'a>>),
    Camera(Box<Camera>),
}

/// What happens next at the table.
pub enum Event {
    /// The hands have gone, and left this board.
    Board(Board),
    /// A line was typed. It is in lower case, and trimmed.
    Line(String),
    /// In simulation, there is nothing more to type.
    End,
}

/// The table and the keyboard.
pub struct Tabletop<'a> {
    eyes: Eyes<'a>,
    pub is_simulated: bool,
    steadiness: Steadiness,
    lines: mpsc::Receiver<String>,
    /// The last board that came to rest.
    pub board: Board,
    /// Whether that is all that has happened. A script's next line waits for it.
    is_settled: bool,
}

impl Eyes<'_> {
    /// Looks until a board has come to rest that is new, or has been under a hand.
    async fn settle(&mut self, steadiness: &mut Steadiness) -> Result<Board> {
        loop {
            let look = match self {
                Eyes::Robot(companion) => companion.look().await?,
                Eyes::Camera(camera) => camera.look().await?,
            };
            match steadiness.take(look) {
                Some(Look::Board(board)) => return Ok(board),
                Some(Look::Doubt(words)) => say(words)?,
                _ => {}
            }
        }
    }
}

impl Tabletop<'_> {
    async fn settle(&mut self) -> Result<Board> {
        self.board = self.eyes.settle(&mut self.steadiness).await?;
        self.is_settled = true;
        Ok(self.board)
    }

    pub async fn next(&mut self) -> Result<Event> {
        if self.is_simulated {
            // Only what is typed can move the simulated hand.
            return Ok(match self.is_settled {
                true => self.lines.recv().await.map_or(Event::End, Event::Line),
                false => Event::Board(self.settle().await?),
            });
        }
        let mut lines = std::mem::replace(&mut self.lines, mpsc::channel(1).1);
        let event = tokio::select! {
            Some(line) = lines.recv(), if self.is_settled => Ok(Event::Line(line)),
            board = self.settle() => board.map(Event::Board),
        };
        self.lines = lines;
        event
    }

    /// Has the arm make the board `board`, and says whether there is one. Either way, the next event is
    /// a board.
    pub async fn lay_out(&mut self, board: &Board) -> Result<bool> {
        (self.steadiness, self.is_settled) = (Steadiness::default(), false);
        match &mut self.eyes {
            Eyes::Robot(companion) => companion.lay_out(board).await.map(|()| true),
            Eyes::Camera(_) => Ok(false),
        }
    }

    /// In simulation, has the hand make the board `board`.
    pub async fn play_by_hand(&mut self, board: &Board) -> Result<()> {
        if let (Eyes::Robot(companion), true) = (&mut self.eyes, *board != self.board) {
            (self.steadiness, self.is_settled) = (Steadiness::default(), false);
            companion.play_by_hand(board).await.context("the simulated hand cannot be told")?;
        }
        Ok(())
    }
}
