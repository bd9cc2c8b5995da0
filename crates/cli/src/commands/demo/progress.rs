//! What the person sees while the demo runs.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use kibitz_bus::msg::{Label, Turn, View};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_learn::{Learner, Question};
use kibitz_nodes::conductor::WANNABES_GAMES;
use kibitz_nodes::convert::game::{outcome, seen_board};
use kibitz_nodes::output;
use kibitz_rules::{Board, Outcome};
use kibitz_table::Viewer;
use tokio::time::{Instant, timeout_at};

use crate::files;
use crate::launch::Plan;

/// A turn takes a fraction of a second. After this long, some node hangs.
const STALL: Duration = Duration::from_secs(120);

enum Event {
    Turn(Turn),
    View(View),
    Label(Label),
}

pub struct Progress<'a> {
    plan: &'a Plan,
    inbox: Inbox<Event>,
    turn: Option<Turn>,
    /// The game and the turn that were last shown, with their board.
    shown: Option<((u32, u32), Board)>,
    label: Label,
    games_watched: u32,
    question: Option<Question>,
}

impl<'a> Progress<'a> {
    pub fn new(bus: &Bus, plan: &'a Plan) -> Result<Self> {
        let mut inbox = Inbox::default();
        inbox.listen(bus, topics::turn(), Event::Turn)?;
        inbox.listen(bus, topics::view(Viewer::Wannabe), Event::View)?;
        inbox.listen(bus, topics::view(Viewer::Protagonist), Event::View)?;
        for player in topics::PLAYERS {
            inbox.listen(bus, topics::outcome(player), Event::Label)?;
        }
        Ok(Self {
            plan,
            inbox,
            turn: None,
            shown: None,
            label: Label::default(),
            games_watched: 0,
            question: None,
        })
    }

    /// Shows the run until it is finished.
    pub async fn follow(&mut self) -> Result<()> {
        let mut deadline = Instant::now() + STALL;
        while self.turn.as_ref().is_none_or(|turn| turn.phase != Turn::FINISHED) {
            let stalled = || format!("no turn has ended for {} seconds", STALL.as_secs());
            match timeout_at(deadline, self.inbox.next()).await.ok().with_context(stalled)? {
                Event::Turn(turn) if self.turn.as_ref() != Some(&turn) => {
                    deadline = Instant::now() + STALL;
                    self.show_turn(turn)?;
                }
                Event::Turn(_) => {}
                Event::View(view) => self.show_view(&view),
                Event::Label(label) => self.label = label,
            }
        }
        Ok(())
    }

    fn show_turn(&mut self, turn: Turn) -> Result<()> {
        if self.turn.replace(turn.clone()).is_none_or(|last| last.phase != turn.phase) {
            match turn.phase {
                Turn::TRAINING if turn.id.game > 1 => self.show_question()?,
                Turn::CALIBRATING => say("Calibrating vision from each viewpoint."),
                Turn::TRAINING => say(&format!(
                    "The wannabe watches until {} games have been won.",
                    self.plan.games
                )),
                Turn::PLAYING => {
                    self.games_watched = turn.id.game - 1;
                    say("It has learned these rules:\n");
                    io::stdout()
                        .write_all(files::text(&self.plan.out.join(output::ENGLISH))?.as_bytes())?;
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
    fn show_question(&mut self) -> Result<()> {
        let games = files::games(&self.plan.out.join(output::GAMES))?;
        let questions = Learner::default().learn(&games)?.questions;
        if let Some(first) = questions
            .first()
            .filter(|_| self.question.as_ref().is_none_or(|q| !questions.contains(q)))
        {
            say(&format!("It watches on, to settle this:  {first}"));
            self.question = Some(first.clone());
        }
        Ok(())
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
