//! `kibitz teach`.

mod lesson;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use kibitz_board::{Board, Outcome, Player};
use kibitz_people::{Turns, mending};
use kibitz_play::square_name;
use kibitz_recorder::align;

use self::lesson::Lesson;
use super::aim::Aim;
use super::play::{self, picture};
use super::recording::outcomes::Outcomes;
use super::recording::{Sampling, film};
use super::say;
use super::tabletop::typed::{HANDS, by_hand};
use super::tabletop::{Event, Seating, Tabletop, sit_anywhere};

const COMMANDS: &str = "When a game is over, type who won: x, o, or d for a draw. You can also type \
                        pass, u to leave it unfinished, forget, ask, play or quit.";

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

enum Stage {
    /// The people lay out the first game's start, and say when it is ready.
    Arranging,
    /// This game goes on once its last board is on the table.
    Awaiting(Turns),
    Watching(Turns),
}

impl Teach {
    pub fn run(self) -> Result<()> {
        if let Some(table) = self.seating.table()? {
            let mut lesson = Lesson::open(&self.out, Some(table.read()?.size()))?;
            return self
                .seating
                .sit(table, self.seed, async |table| teach(&mut lesson, table, self.seed).await);
        }
        ensure!(
            self.seating.webcam.is_some() || !self.recording.is_empty(),
            "say what to watch: a recording, a --webcam, or a --table"
        );
        let mut lesson = Lesson::open(&self.out, self.aim.size)?;
        let mut aim = self.aim;
        aim.size = aim.size.or(lesson.start().map(|start| start.size()));
        if let Some(device) = &self.seating.webcam {
            return sit_anywhere(device, aim, async |table| {
                teach(&mut lesson, table, self.seed).await
            });
        }
        let mut games = film::watch_all(&self.recording, &Sampling::default(), &aim)?;
        ensure!(!games.is_empty(), "no game is in these pictures");
        align(&mut games, lesson.start());
        self.outcomes.label(&mut games)?;
        lesson.add_filmed(games)
    }
}

async fn teach(lesson: &mut Lesson, table: &mut Tabletop<'_>, seed: u64) -> Result<()> {
    lesson.recall()?;
    if table.is_simulated {
        say(HANDS)?;
    }
    let mut stage = next_game(lesson.start(), table).await?;
    loop {
        let line = match (table.next().await?, &mut stage) {
            (Event::End, _) => break,
            (Event::Line(line), _) => line,
            (Event::Board(board), Stage::Watching(turns)) => {
                watch(turns, board)?;
                continue;
            }
            (Event::Board(board), Stage::Awaiting(turns)) if board == turns.last().1 => {
                say("kibitz is watching.")?;
                stage = Stage::Watching(turns.clone());
                continue;
            }
            (Event::Board(_), _) => continue,
        };
        match (line.as_str(), &mut stage) {
            ("quit" | "exit" | "q", _) => break,
            ("" | "start", Stage::Arranging) => {
                say(format!("\n{}\n\nkibitz is watching. {COMMANDS}", picture(&table.board, &[])))?;
                stage = Stage::Watching(Turns::new(table.board));
            }
            ("", _) => {}
            (key @ ("x" | "o" | "d" | "u"), Stage::Watching(turns)) => {
                let winner = Player::try_from(key.to_owned()).ok().map(Outcome::Win);
                match turns.record(winner.or((key == "d").then_some(Outcome::Draw))) {
                    Some(record) => {
                        lesson.add(record)?;
                        stage = next_game(lesson.start(), table).await?;
                    }
                    None => say("No one has moved yet.")?,
                }
            }
            ("pass", Stage::Watching(turns)) => {
                say(if turns.pass() { "A pass." } else { "No one has moved yet." })?
            }
            ("forget", _) => {
                let is_under_way = matches!(&stage, Stage::Watching(turns) if turns.count() > 0);
                if !is_under_way {
                    lesson.forget_last()?;
                }
                stage = next_game(lesson.start(), table).await?;
            }
            ("ask", _) => {
                if let Some(turns) = lesson.ask()? {
                    stage = set_up(turns, table).await?;
                }
            }
            ("play", _) => match lesson.rules() {
                Some(rules) => return play::as_taught(rules, table, seed).await,
                None => say("kibitz has no rules yet. Play a game first.")?,
            },
            (_, stage) => match by_hand(&line, &table.board, None).filter(|_| table.is_simulated) {
                Some(board) => table.play_by_hand(&board).await?,
                None => say(match stage {
                    Stage::Arranging => "Lay out your game's start, and press Enter.".into(),
                    Stage::Awaiting(turns) => mending(&table.board, &turns.last().1),
                    Stage::Watching(_) => COMMANDS.into(),
                })?,
            },
        }
    }
    match stage {
        Stage::Watching(turns) => turns.record(None).map_or(Ok(()), |game| lesson.add(game)),
        _ => Ok(()),
    }
}

fn watch(turns: &mut Turns, board: Board) -> Result<()> {
    let before = turns.last();
    match (turns.see(board), turns.last()) {
        (Err(changed), _) => say(format!(
            "Both sides have moved, on {}. Take the last move back, and then take your hands away after each.",
            Vec::from_iter(changed.into_iter().map(square_name)).join(", ")
        )),
        (Ok(()), last) if last == before => Ok(()),
        (Ok(()), (_, board)) => say(format!("{:>3}. {board}", turns.count())),
    }
}

async fn next_game(start: Option<Board>, table: &mut Tabletop<'_>) -> Result<Stage> {
    match start {
        Some(board) if board == table.board => set_up(Turns::new(board), table).await,
        Some(board) => {
            say("Lay out the start again for another game, or type ask or play.")?;
            if table.is_simulated {
                table.play_by_hand(&board).await?;
            }
            Ok(Stage::Awaiting(Turns::new(board)))
        }
        None => say("Lay out your game's start, and press Enter.").map(|()| Stage::Arranging),
    }
}

/// Has the last board of `turns` laid out: by the arm, or by the people if there is none.
async fn set_up(turns: Turns, table: &mut Tabletop<'_>) -> Result<Stage> {
    let board = turns.last().1;
    if board == table.board {
        return say("kibitz is watching.").map(|()| Stage::Watching(turns));
    }
    if !table.lay_out(&board).await? {
        say(mending(&table.board, &board))?;
    }
    Ok(Stage::Awaiting(turns))
}
