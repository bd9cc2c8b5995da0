//! What the person sees during a run.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Error, Result, anyhow};
use kibitz_board::{Board, Outcome};
use kibitz_bus::msg::{Help, Label, RequestId, Turn, View};
use kibitz_bus::{Bus, Inbox, Roster, topics};
use kibitz_learn::About;
use kibitz_nodes::conductor::WANNABES_GAMES;
use kibitz_nodes::convert::game::{is_sound, outcome, reply, seen_board};
use kibitz_nodes::{Student, name_nodes, output};
use kibitz_records::Reply;
use kibitz_table::Viewer;
use kibitz_terminal::logging::WARNING;
use tokio::time::{sleep, timeout_at};

use super::commentary::{Commentary, Moment, Remark, moment};
use super::pleas::Pleas;
use super::summary;

/// The observer closes its files at once, unless it has to be started again first.
const REPORT_PATIENCE: Duration = Duration::from_secs(30);
/// Learning a large game, or practising it, may take this many times as long as any other turn.
const LEARNING: u32 = 15;
const POLL: Duration = Duration::from_millis(50);

enum Event {
    Turn(Turn),
    /// A view, with the board if it is sure of one.
    Board(RequestId, Option<Board>),
    Label(Label),
    Help(Help),
    /// The person has helped, and is clear of the arm.
    AllClear,
}

pub struct Progress<'a> {
    /// Where the wannabe and the observer write, if they are on this host.
    out: &'a Path,
    start: SystemTime,
    roster: Roster,
    inbox: Inbox<Event>,
    commentary: Commentary,
    /// The number of the last game or question before the wannabe plays.
    before_play: u32,
    /// Whether it is asking, and how many answers it has had.
    is_asking: bool,
    answers: usize,
    /// Whether it is learning or practising, which lasts until its first game is set up.
    is_studying: bool,
    student: Student,
    pleas: Pleas<'a>,
}

impl<'a> Progress<'a> {
    pub fn new(bus: &'a Bus, out: &'a Path) -> Result<Self> {
        let mut inbox = Inbox::default();
        inbox.listen(bus, topics::turn(), Event::Turn)?;
        for viewer in [Viewer::Wannabe, Viewer::Protagonist] {
            let board = |view: View| Event::Board(view.id, seen_board(&view).ok());
            inbox.listen(bus, topics::view(viewer), board)?;
        }
        for player in topics::PLAYERS {
            inbox.listen(bus, topics::outcome(player), Event::Label)?;
        }
        for viewer in Viewer::ALL {
            inbox.listen(bus, topics::help(viewer), Event::Help)?;
        }
        Ok(Self {
            out,
            start: SystemTime::now(),
            roster: Roster::new(bus)?,
            inbox,
            commentary: Commentary::default(),
            before_play: 0,
            is_asking: false,
            answers: 0,
            is_studying: false,
            student: Student::default(),
            pleas: Pleas::new(bus)?,
        })
    }

    /// Shows the run until it is finished, or until a turn has taken longer than `patience`.
    pub async fn follow(&mut self, patience: Option<Duration>) -> Result<()> {
        let mut since = Instant::now();
        loop {
            let held = self.commentary.deadline();
            let next = async {
                tokio::select! {
                    event = self.inbox.next() => event,
                    () = self.pleas.word() => Event::AllClear,
                }
            };
            let patience = patience.map(|own| if self.is_studying { own * LEARNING } else { own });
            let event = match held.or(patience.map(|patience| since + patience)) {
                Some(deadline) => timeout_at(deadline.into(), next).await.ok(),
                None => Some(next.await),
            };
            let now = Instant::now();
            match event {
                Some(Event::Turn(turn)) if is_sound(&turn) => {
                    let is_news = self.commentary.turn(turn, now);
                    since = if is_news { now } else { since };
                }
                Some(Event::Board(id, Some(board))) => self.commentary.board(id, board),
                Some(Event::Label(label)) => self.commentary.label(label),
                Some(Event::Help(help)) => self.pleas.hear(&help).await,
                Some(Event::AllClear) => self.pleas.release().await,
                None if held.is_none() => return Err(self.stall(now - since)),
                _ => {}
            }
            while let Some(remark) = self.commentary.next(now) {
                match remark {
                    Remark::Phase(Turn { phase: Turn::FINISHED, .. }) => return Ok(()),
                    Remark::Phase(turn) => self.show_phase(&turn)?,
                    Remark::Board(..) if self.is_asking => {}
                    Remark::Closed(_, _, label) if self.is_asking => self.show_answer(label),
                    Remark::Board(when, board) => {
                        self.is_studying = false;
                        self.show_board(when, board);
                    }
                    Remark::Closed(turn, board, label) => self.show_result(&turn, board, label),
                }
            }
        }
    }

    fn stall(&self, time: Duration) -> Error {
        match &self.roster.silent(&kibitz_run::NODES, Roster::LOST)[..] {
            [] => anyhow!("no turn has ended for {time:.0?}"),
            silent => anyhow!("the run has waited {time:.0?} for {}", name_nodes(silent)),
        }
    }

    /// Waits a while for the report of the whole run, which is the observer's last file.
    pub async fn wait_for_report(&self) {
        let is_there = || {
            let written = self.out.join(output::REPORT).metadata().and_then(|file| file.modified());
            written.is_ok_and(|time| time >= self.start)
                && summary::report(self.out)
                    .is_ok_and(|r| r.games_played_by_wannabe == WANNABES_GAMES as usize)
        };
        let deadline = Instant::now() + REPORT_PATIENCE;
        while !is_there() && Instant::now() < deadline {
            sleep(POLL).await;
        }
    }

    fn show_phase(&mut self, turn: &Turn) -> Result<()> {
        self.is_asking = turn.phase == Turn::LEARNING;
        self.is_studying = turn.phase >= Turn::LEARNING;
        match turn.phase {
            Turn::TRAINING if turn.id.game > 1 => {}
            Turn::CALIBRATING => say("Calibrating vision from each viewpoint."),
            Turn::TRAINING => say("The wannabe watches."),
            Turn::PLAYING => {
                (self.before_play, self.student) =
                    (turn.id.game.saturating_sub(1), Student::default());
                if let Ok(rules) = kibitz_files::text(&self.out.join(output::ENGLISH)) {
                    say("It has learned these rules:\n");
                    io::stdout().write_all(rules.as_bytes())?;
                }
                say(&format!(
                    "\nNow it plays {WANNABES_GAMES} games as o, against the protagonist."
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn show_answer(&mut self, label: Option<Label>) {
        if self.answers == 0 {
            say("It asks, by setting a position up and trying a move.");
        }
        let question = summary::question(&mut self.student, self.out, self.answers).ok().flatten();
        self.answers += 1;
        let (about, words) = question.map(|own| (own.about, format!("  {own}"))).unzip();
        let answer = match (label.as_ref().and_then(reply), about) {
            (None, _) => String::new(),
            (Some(Reply::Refused), Some(About::End)) => "  The last move was not legal.".into(),
            (Some(Reply::Refused), _) | (Some(Reply::GoesOn), Some(About::End)) => "  No.".into(),
            (Some(Reply::Ends(Outcome::Win(side))), _) => format!("  Yes, and {side} has won."),
            (Some(Reply::Ends(Outcome::Draw)), _) => "  Yes, and it is a draw.".into(),
            _ => "  Yes.".into(),
        };
        let after = label.filter(|own| own.id.turn > 1 && own.outcome != Label::PLAY_ON);
        let after = after.map_or(String::new(), |own| format!(" That was turn {}.", own.id.turn));
        say(&format!("  question {:>2}{}{answer}{after}", self.answers, words.unwrap_or_default()));
    }

    fn show_board(&self, when: Moment, board: Board) {
        // On a terminal the next line takes this one's place.
        write(&self.line(when, Some(board)), if io::stderr().is_terminal() { "" } else { "\n" });
    }

    fn show_result(&self, turn: &Turn, board: Option<Board>, label: Option<Label>) {
        let result = match label.as_ref().and_then(outcome) {
            Some(Outcome::Win(side)) => format!("{side} wins"),
            Some(Outcome::Draw) => "a draw".to_owned(),
            None if label.is_some_and(|label| label.outcome == Label::ILLEGAL) => {
                "an illegal move".to_owned()
            }
            None if turn.task == Turn::CLOSE => "over".to_owned(),
            None => "unfinished".to_owned(),
        };
        say(&format!("{}  {result}", self.line(moment(turn.id), board)));
    }

    fn line(&self, (game, turn): Moment, board: Option<Board>) -> String {
        let board = board.map(|board| format!("  {board}")).unwrap_or_default();
        format!("  game {:>2}, turn {turn:>2}{board}", game.saturating_sub(self.before_play))
    }
}

fn write(text: &str, end: &str) {
    let erase = if io::stderr().is_terminal() { "\r\x1b[K" } else { "" };
    // Progress that cannot be shown is no reason to stop.
    let _ = io::stderr().write_all(format!("{erase}{text}{end}").as_bytes());
}

pub(super) fn say(text: &str) {
    write(text, "\n");
}

pub fn warn(text: &str) {
    say(&format!("{WARNING}{text}"));
}

/// Takes the progress line away.
pub fn clear() {
    write("", "");
}
