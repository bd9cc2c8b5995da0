//! The conductor, who says whose turn it is and when to train, learn and play. It knows no rules.

use anyhow::{Context, Result};
use kibitz_bus::msg::{Label, RequestId, Turn};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_play::PLY_LIMIT;
use kibitz_rules::{Piece, Player};
use kibitz_table::Viewer::{self, Antagonist, Protagonist, Wannabe};

use crate::convert::game::{piece_code, side, viewer_code};

/// The wannabe watches on to settle a question until it has seen this many games.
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
    /// And then for as long as it has a question.
    pub watch_on: bool,
}

/// Runs the main job once all `nodes` are there.
pub async fn run(
    bus: &Bus,
    nodes: &[&str],
    Training { decisive, watch_on }: Training,
) -> Result<()> {
    let mut conductor = Conductor::new(bus)?;
    let _there = bus.announce()?;
    bus.wait_for(nodes).await?;
    for agent in Viewer::AGENTS {
        conductor.ask(agent, Turn::CALIBRATE, None).await?;
    }

    let mut won = 0;
    while won < decisive && conductor.id.game < decisive.saturating_mul(GAMES_PER_DECISIVE) {
        won += u32::from(matches!(
            conductor.training_game().await?,
            Some(Label::X_WINS | Label::O_WINS)
        ));
    }
    if won < decisive {
        eprintln!(
            "warning: only {won} of {} games were decisive; learning from those",
            conductor.id.game
        );
    }
    while conductor.learn().await? && watch_on && conductor.id.game < MOST_GAMES {
        conductor.training_game().await?;
    }

    for _ in 0..WANNABES_GAMES {
        conductor.wannabes_game().await?;
    }
    conductor.phase = Turn::FINISHED;
    let rest = conductor.turn(Wannabe, Turn::REST, None);
    conductor.turns.send(&rest)?;
    std::future::pending().await
}

/// An agent's answer to a turn.
#[derive(Debug, Clone, Copy, Default)]
struct Reply {
    first: Option<Player>,
    label: Option<u8>,
    has_questions: bool,
}

struct Conductor {
    turns: Publisher<Turn>,
    replies: Inbox<(Viewer, RequestId, Reply)>,
    phase: u8,
    id: RequestId,
}

impl Conductor {
    fn new(bus: &Bus) -> Result<Self> {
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
        Ok(Self {
            turns: bus.publisher(topics::turn())?,
            replies,
            phase: Turn::CALIBRATING,
            id: RequestId::default(),
        })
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
    async fn ask(&mut self, agent: Viewer, task: u8, side: Piece) -> Result<Reply> {
        let turn = self.turn(agent, task, side);
        let answer = |(from, id, reply)| (from == agent && id == turn.id).then_some(reply);
        Ok(self.replies.ask(&self.turns, &turn, answer).await?)
    }

    fn turn(&mut self, agent: Viewer, task: u8, side: Piece) -> Turn {
        self.id.sequence += 1;
        Turn {
            id: self.id,
            phase: self.phase,
            task,
            agent: viewer_code(agent),
            side: piece_code(side),
        }
    }
}
