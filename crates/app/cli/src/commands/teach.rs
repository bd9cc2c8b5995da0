//! `kibitz teach`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use kibitz_options::Seating;
use kibitz_recorder::align;
use kibitz_recording::Aim;
use kibitz_teaching::Lesson;
use kibitz_terminal::{runtime, say};

use crate::footage::{self, Sampling};
use crate::outcomes::Outcomes;
use crate::robot::FindRobot;
use crate::tabletop::{Activity, Camera};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz teach --webcam /dev/video0 # any board, live
  kibitz teach first.mp4 second.mp4 --outcomes x,d
  kibitz teach --table my-table/table.toml --webcam /dev/video0
  kibitz teach --table so101        # simulated: you type what the hands do")]
#[command(mut_arg("outcomes", |outcomes| outcomes.requires("recording")))]
#[command(mut_arg("table", |table| table.conflicts_with_all(["size", "corners", "rotate"])))]
pub struct Teach {
    /// Games that have been played already. Each is one recording: a video, a folder of photos, or a ROS 2 bag
    #[arg(value_name = "PICTURES", conflicts_with_all = ["table", "webcam"])]
    recording: Vec<PathBuf>,
    #[command(flatten)]
    outcomes: Outcomes,
    #[command(flatten)]
    aim: Aim,
    /// The folder for the games and the rules. A lesson that is there goes on
    #[arg(short, long, value_name = "DIR", default_value = "kibitz-lesson")]
    out: PathBuf,
    /// Decides the simulated table, and between equal moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    seating: Seating,
}

impl Teach {
    pub fn run(self, robot: FindRobot) -> Result<()> {
        if let Some(table) = self.seating.table()? {
            let robot = robot()?;
            let lesson = Lesson::open(&self.out, Some(robot.board_size(&table)?))?;
            return robot.sit(
                &self.seating,
                table,
                self.seed,
                Activity::Teach(lesson.into(), self.seed),
            );
        }
        ensure!(
            self.seating.webcam.is_some() || !self.recording.is_empty(),
            "say what to watch: a recording, a --webcam, or a --table"
        );
        let mut lesson = Lesson::open(&self.out, self.aim.size)?;
        let mut aim = self.aim;
        aim.size = aim.size.or(lesson.start().map(|start| start.size()));
        if let Some(device) = &self.seating.webcam {
            let camera = Camera::anywhere(device, aim)?;
            return runtime()?.block_on(Activity::Teach(lesson.into(), self.seed).at(camera));
        }
        let filmed = footage::watch_all(&self.recording, &Sampling::default(), &aim, robot)?;
        let mut games = Vec::from_iter(filmed.into_iter().map(|game| game.watched));
        ensure!(!games.is_empty(), "no game is in these pictures");
        align(&mut games, lesson.start());
        self.outcomes.label(&mut games)?;
        say(lesson.add_filmed(games)?)
    }
}
