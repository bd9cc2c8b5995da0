//! What the person sees during a run.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};
use kibitz_bus::msg::{Label, Turn, View};
use kibitz_bus::{Bus, Inbox, Roster, topics};
use kibitz_learn::Question;
use kibitz_nodes::conductor::WANNABES_GAMES;
use kibitz_nodes::convert::game::{is_sound, outcome, seen_board};
use kibitz_nodes::{name_nodes, output};
use kibitz_rules::{Board, Outcome};
use kibitz_table::Viewer;
use tokio::time::{Instant, sleep, timeout_at};

use super::summary;
use crate::files;

/// The observer closes its files at once, unless it has to be started again first.
const REPORT_PATIENCE: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(50);

enum Event {
    Turn(Turn),
    View(View),
    Label(Label),
}

pub struct Progress<'a> {
    /// Where the wannabe and the observer write, if they are on this host.
    out: &'a Path,
    start: SystemTime,
    roster: Roster,
    inbox: Inbox<Event>,
    turn: Option<Turn>,
    /// The game and the turn that were last shown, with their board.
    shown: Option<((u32, u32), Board)>,
    label: Label,
    games_watched: u32,
    question: Option<Question>,
}

impl<'a> Progress<'a> {
    pub fn new(bus: &Bus, out: &'a Path) -> Result<Self> {
        let mut inbox = Inbox::default();
        inbox.listen(bus, topics::turn(), Event::Turn)?;
        inbox.listen(bus, topics::view(Viewer::Wannabe), Event::View)?;
        inbox.listen(bus, topics::view(Viewer::Protagonist), Event::View)?;
        for player in topics::PLAYERS {
            inbox.listen(bus, topics::outcome(player), Event::Label)?;
        }
        Ok(Self {
            out,
            start: SystemTime::now(),
            roster: Roster::new(bus)?,
            inbox,
            turn: None,
            shown: None,
            label: Label::default(),
            games_watched: 0,
            question: None,
        })
    }

    /// Shows the run until it is finished, or until a turn has taken longer than `patience`.
    pub async fn follow(&mut self, patience: Option<Duration>) -> Result<()> {
        let mut since = Instant::now();
        while self.turn.as_ref().is_none_or(|turn| turn.phase != Turn::FINISHED) {
            let event = match patience {
                Some(patience) => timeout_at(since + patience, self.inbox.next()).await.ok(),
                None => Some(self.inbox.next().await),
            };
            let Some(event) = event else {
                let (silent, time) =
                    (self.roster.silent(&topics::NODES, Roster::LOST), since.elapsed());
                if silent.is_empty() {
                    bail!("no turn has ended for {time:.0?}");
                }
                bail!("the run has waited {time:.0?} for {}", name_nodes(&silent));
            };
            match event {
                Event::Turn(turn) if is_sound(&turn) && self.turn.as_ref() != Some(&turn) => {
                    since = Instant::now();
                    self.show_turn(turn)?;
                }
                Event::Turn(_) => {}
                Event::View(view) => self.show_view(&view),
                Event::Label(label) => self.label = label,
            }
        }
        Ok(())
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

    fn show_turn(&mut self, turn: Turn) -> Result<()> {
        if self.turn.replace(turn.clone()).is_none_or(|last| last.phase != turn.phase) {
            match turn.phase {
                Turn::TRAINING if turn.id.game > 1 => self.show_question(),
                Turn::CALIBRATING => say("Calibrating vision from each viewpoint."),
                Turn::TRAINING => say("The wannabe watches."),
                Turn::PLAYING => {
                    self.games_watched = turn.id.game.saturating_sub(1);
                    if let Ok(rules) = files::text(&self.out.join(output::ENGLISH)) {
                        say("It has learned these rules:\n");
                        io::stdout().write_all(rules.as_bytes())?;
                    }
                    say(&format!(
                        "\nNow it plays {WANNABES_GAMES} games as o, against the protagonist."
                    ));
                }
                _ => {}
            }
        }
        if let (Turn::CLOSE | Turn::ABANDON, Some((when, board))) = (turn.task, self.shown) {
            let result = match outcome(&self.label) {
                Some(Outcome::Win(side)) if turn.task == Turn::CLOSE => format!("{side} wins"),
                Some(Outcome::Draw) if turn.task == Turn::CLOSE => "a draw".to_owned(),
                _ if self.label.outcome == Label::ILLEGAL => "an illegal move".to_owned(),
                _ => "unfinished".to_owned(),
            };
            say(&format!("{}  {result}", self.line(when, &board)));
        }
        Ok(())
    }

    /// The bus carries no words from the wannabe, so its question is worked out again from its log.
    fn show_question(&mut self) {
        let questions = summary::questions(self.out).unwrap_or_default();
        if let Some(first) = questions
            .first()
            .filter(|_| self.question.as_ref().is_none_or(|q| !questions.contains(q)))
        {
            say(&format!("It watches on, to settle this:  {first}"));
            self.question = Some(first.clone());
        }
    }

    fn show_view(&mut self, view: &View) {
        let when = (view.id.game, view.id.turn);
        if let Ok(board) = seen_board(view)
            && view.id.game > 0
            && self.shown.replace((when, board)).is_none_or(|(last, _)| last != when)
        {
            // On a terminal the next line takes this one's place.
            write(&self.line(when, &board), if io::stderr().is_terminal() { "" } else { "\n" });
        }
    }

    fn line(&self, (game, turn): (u32, u32), board: &Board) -> String {
        format!("  game {:>2}, turn {turn:>2}  {board}", game.saturating_sub(self.games_watched))
    }
}

fn write(text: &str, end: &str) {
    let erase = if io::stderr().is_terminal() { "\r\x1b[K" } else { "" };
    // Progress that cannot be shown is no reason to stop.
    let _ = io::stderr().write_all(format!("{erase}{text}{end}").as_bytes());
}

fn say(text: &str) {
    write(text, "\n");
}

pub fn warn(text: &str) {
    say(&format!("warning: {text}"));
}

/// Takes the progress line away.
pub fn clear() {
    write("", "");
}
