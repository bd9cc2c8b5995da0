//! The conductor, who says whose turn it is and when to train, learn and play. It knows no rules.
//!
//! Its course depends only on the agents' replies. It journals each one, and after a restart goes
//! through them again to where it was.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use kibitz_board::{Owner, Player};
use kibitz_bus::msg::{Label, RequestId, Turn};
use kibitz_bus::{Bus, Inbox, Publisher, Roster, topics};
use kibitz_play::PLY_LIMIT;
use kibitz_table::Viewer::{self, Antagonist, Protagonist, Wannabe};
use serde::{Deserialize, Serialize};
use tracing::warn;

use crate::convert::game::{piece_code, side, viewer_code};
use crate::journal::{Journal, Journals, fresh_sequence};
use crate::name_nodes;

const JOURNAL: &str = "conductor";
/// The wannabe may ask so many questions.
const MOST_QUESTIONS: u32 = 30;
/// One that has a question and does not pose it watches on, until it has seen this many games.
const MOST_GAMES: u32 = 200;
/// Training gives up after this many games for each decisive one that is wanted.
const GAMES_PER_DECISIVE: u32 = 20;
/// How many games the wannabe plays.
pub const WANNABES_GAMES: u32 = 3;

/// How long the wannabe watches.
#[derive(Debug, Clone, Copy)]
pub struct Training {
    /// Until this many games have been won.
    pub decisive: u32,
    /// Whether it may then settle its questions.
    pub watch_on: bool,
}

/// The conductor's journal, if it holds a run that was begun.
pub(crate) fn unfinished_run(journals: &Journals) -> Option<PathBuf> {
    journals.path(JOURNAL).filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))
}

/// Runs the main job. A turn begins only when all `nodes` are there.
pub async fn run(bus: &Bus, nodes: &[&str], training: Training, journals: &Journals) -> Result<()> {
    if let Some(journal) = unfinished_run(journals) {
        warn!("the conductor goes on with the run in {}", journal.display());
    }
    let roster = Roster::new(bus)?;
    let mut conductor = Conductor::new(bus, &roster, nodes, journals)?;
    let _there = bus.announce()?;
    let job = async {
        conductor.conduct(training).await?;
        let _over = Forget(journals.path(JOURNAL));
        conductor.rest().await
    };
    tokio::select! {
        result = job => result,
        () = name_the_lost(&roster, nodes) => Ok(()),
    }
}

async fn name_the_lost(roster: &Roster, nodes: &[&str]) {
    let mut lost = Vec::new();
    loop {
        lost = roster.change(&lost, nodes, Roster::LOST).await;
        let missed = Vec::from_iter(lost.iter().copied().filter(|node| nodes.contains(node)));
        if !missed.is_empty() {
            warn!("the run waits for {}", name_nodes(&missed));
        }
    }
}

/// Removes the journal of a finished run when the conductor is told to end, so that its next start
/// is a new run. One that is killed comes back to the finished run, and so starts none by accident.
struct Forget(Option<PathBuf>);

impl Drop for Forget {
    fn drop(&mut self) {
        drop(self.0.as_ref().map(fs::remove_file));
    }
}

/// An agent's answer to a turn.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    first: Option<Player>,
    pub label: Option<u8>,
    has_questions: bool,
}

struct Conductor<'a> {
    turns: Publisher<Turn>,
    replies: Inbox<(Viewer, RequestId, Reply)>,
    roster: &'a Roster,
    nodes: &'a [&'a str],
    journal: Journal<Reply>,
    run: u32,
    phase: u8,
    id: RequestId,
}

impl<'a> Conductor<'a> {
    fn new(bus: &Bus, roster: &'a Roster, nodes: &'a [&str], journals: &Journals) -> Result<Self> {
        let (mut replies, blank) = (Inbox::default(), Reply::default());
        for agent in Viewer::AGENTS {
            replies.listen(bus, topics::turn_end(agent), move |end| {
                (agent, end.id, Reply { first: side(end.first), ..blank })
            })?;
        }
        for player in topics::PLAYERS {
            replies.listen(bus, topics::outcome(player), move |label| {
                (player, label.id, Reply { label: Some(label.outcome), ..blank })
            })?;
        }
        replies.listen(bus, topics::ready(), move |ready| {
            (Wannabe, ready.id, Reply { has_questions: ready.has_questions, ..blank })
        })?;
        let journal = journals.open(JOURNAL)?;
        let run = journal.subject().unwrap_or_else(fresh_sequence);
        let (turns, id) =
            (bus.publisher(topics::turn())?, RequestId { game: 0, turn: 0, sequence: run });
        Ok(Self { turns, replies, roster, nodes, journal, run, phase: Turn::CALIBRATING, id })
    }

    async fn conduct(&mut self, Training { decisive, watch_on }: Training) -> Result<()> {
        for agent in Viewer::AGENTS {
            self.ask(agent, Turn::CALIBRATE, None).await?;
        }

        let mut won = 0;
        while won < decisive && self.id.game < decisive.saturating_mul(GAMES_PER_DECISIVE) {
            let label = self.training_game().await?;
            won += u32::from(matches!(label, Some(Label::X_WINS | Label::O_WINS)));
        }
        if won < decisive {
            let games = self.id.game;
            warn!("only {won} of {games} games were decisive; learning from those");
        }
        let mut asked = 0;
        while self.learn().await? && watch_on && asked < MOST_QUESTIONS && self.id.game < MOST_GAMES
        {
            if self.question().await? {
                asked += 1;
            } else {
                self.training_game().await?;
            }
        }

        for _ in 0..WANNABES_GAMES {
            self.wannabes_game().await?;
        }
        Ok(())
    }

    /// Says for ever that the run is finished.
    async fn rest(&mut self) -> Result<()> {
        self.phase = Turn::FINISHED;
        let rest = self.turn(Wannabe, Turn::REST, None);
        Ok(self.replies.ask(&self.turns, &rest, |_| None).await?)
    }

    /// The label that ended the game, if one did.
    async fn training_game(&mut self) -> Result<Option<u8>> {
        self.phase = Turn::TRAINING;
        let mut to_move = self.set_up(Protagonist).await?;
        while self.id.turn < PLY_LIMIT {
            self.ask(Wannabe, Turn::WATCH, Some(to_move)).await?;
            let player = [Protagonist, Antagonist][to_move.index()];
            if let Some(label) = self.ask(player, Turn::MOVE, Some(to_move)).await?.label {
                return self.ask(Wannabe, Turn::CLOSE, None).await.map(|_| Some(label));
            }
            (self.id.turn, to_move) = (self.id.turn + 1, to_move.opponent());
        }
        self.ask(Wannabe, Turn::ABANDON, None).await.map(|_| None)
    }

    /// Whether the wannabe is left with questions.
    async fn learn(&mut self) -> Result<bool> {
        self.phase = Turn::LEARNING;
        Ok(self.ask(Wannabe, Turn::LEARN, None).await?.has_questions)
    }

    /// The wannabe sets a position up and tries a move, and the protagonist says whether it may. It may
    /// try more, for both sides, while the game goes on. This gives whether it has posed a question.
    async fn question(&mut self) -> Result<bool> {
        (self.id.game, self.id.turn) = (self.id.game + 1, 0);
        let Some(mut side) = self.ask(Wannabe, Turn::POSE, None).await?.first else {
            self.id.game -= 1;
            return Ok(false);
        };
        for agent in [Wannabe, Protagonist] {
            self.ask(agent, Turn::WATCH, Some(side)).await?;
        }
        loop {
            let has_more = self.ask(Wannabe, Turn::TRY, Some(side)).await?.first.is_some();
            (self.id.turn, side) = (self.id.turn + 1, side.opponent());
            self.ask(Wannabe, Turn::WATCH, Some(side)).await?;
            let label = self.ask(Protagonist, Turn::JUDGE, Some(side)).await?.label;
            if !has_more || label != Some(Label::PLAY_ON) || self.id.turn == PLY_LIMIT {
                break;
            }
        }
        self.ask(Wannabe, Turn::CLOSE, None).await.map(|_| true)
    }

    async fn wannabes_game(&mut self) -> Result<()> {
        self.phase = Turn::PLAYING;
        let mut to_move = self.set_up(Wannabe).await?;
        let ending = loop {
            match self.ask(Protagonist, Turn::JUDGE, Some(to_move)).await?.label {
                Some(Label::X_WINS | Label::O_WINS | Label::DRAW) => break Turn::CLOSE,
                Some(Label::PLAY_ON) if self.id.turn < PLY_LIMIT => {}
                _ => break Turn::ABANDON,
            }
            self.ask([Protagonist, Wannabe][to_move.index()], Turn::MOVE, Some(to_move)).await?;
            (self.id.turn, to_move) = (self.id.turn + 1, to_move.opponent());
        };
        self.ask(Wannabe, ending, None).await.map(drop)
    }

    /// Starts the next game, and gives the side that moves first.
    async fn set_up(&mut self, agent: Viewer) -> Result<Player> {
        (self.id.game, self.id.turn) = (self.id.game + 1, 0);
        self.ask(agent, Turn::SET_UP, None).await?.first.context("no side was named to start")
    }

    /// Only the agent whose turn it is can end it.
    async fn ask(&mut self, agent: Viewer, task: u8, side: Owner) -> Result<Reply> {
        let turn = self.turn(agent, task, side);
        if let Some(&reply) = self.journal.entries().get((turn.id.sequence - self.run - 1) as usize)
        {
            return Ok(reply);
        }
        self.roster.wait_for(self.nodes).await;
        self.journal.turn_to(self.run)?;
        let answer = |(from, id, reply): (_, _, Reply)| {
            let is_whole = task != Turn::SET_UP || reply.first.is_some();
            if (from, id, is_whole) == (agent, turn.id, false) {
                warn!("the {agent} has set up a game, but names no side to start");
            }
            ((from, id, is_whole) == (agent, turn.id, true)).then_some(reply)
        };
        let reply = self.replies.ask(&self.turns, &turn, answer).await?;
        self.journal.note(reply).map(|()| reply)
    }

    fn turn(&mut self, agent: Viewer, task: u8, side: Owner) -> Turn {
        self.id.sequence += 1;
        Turn {
            run: self.run,
            id: self.id,
            phase: self.phase,
            task,
            agent: viewer_code(agent),
            side: piece_code(side),
        }
    }
}
