//! What the two players and the wannabe have in common: taking turns, looking, and moving.

use anyhow::{Context, Result, ensure};
use kibitz_bus::msg::{ErrorCode, Label, Move, Moved, Readiness, RequestId, Turn, TurnEnd};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_rules::{Board, Player, Position};
use kibitz_table::Viewer;

use crate::convert::game::{board_message, piece_code, side, viewer_code};
use crate::eyes::Eyes;

/// How an agent ends its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    Done,
    /// The board is set up, and this side starts.
    Starts(Player),
    /// One of [`Label`]'s outcomes.
    Label(u8),
    /// The rules are learned, with or without open questions.
    Ready(bool),
}

/// What only one kind of agent can say.
enum Voice {
    Player(Publisher<Label>),
    Wannabe(Publisher<Readiness>),
}

pub(crate) struct Agent {
    who: Viewer,
    eyes: Eyes,
    turns: Inbox<Turn>,
    ends: Publisher<TurnEnd>,
    voice: Voice,
    moves: Publisher<Move>,
    moved: Inbox<Moved>,
    answered: Option<(RequestId, Answer)>,
}

impl Agent {
    pub fn new(bus: &Bus, who: Viewer) -> Result<Self> {
        Ok(Self {
            who,
            eyes: Eyes::new(bus, who)?,
            turns: Inbox::of(bus, topics::turn())?,
            ends: bus.publisher(topics::turn_end(who))?,
            voice: match who {
                Viewer::Wannabe => Voice::Wannabe(bus.publisher(topics::ready())?),
                _ => Voice::Player(bus.publisher(topics::outcome(who))?),
            },
            moves: bus.publisher(topics::moves(who))?,
            moved: Inbox::of(bus, topics::moved(who))?,
            answered: None,
        })
    }

    /// The next new turn for this agent. One that is asked again gets its old answer.
    pub async fn next_turn(&mut self) -> Result<Turn> {
        loop {
            let turn = self.turns.next().await;
            match self.answered {
                _ if turn.agent != viewer_code(self.who) || turn.task == Turn::REST => {}
                Some((id, answer)) if id == turn.id => self.answer(id, answer)?,
                _ => return Ok(turn),
            }
        }
    }

    pub fn answer(&mut self, id: RequestId, answer: Answer) -> Result<()> {
        self.answered = Some((id, answer));
        Ok(match (answer, &self.voice) {
            (Answer::Label(outcome), Voice::Player(labels)) => labels.send(&Label { id, outcome }),
            (Answer::Ready(has_questions), Voice::Wannabe(readiness)) => {
                readiness.send(&Readiness { id, has_questions })
            }
            (Answer::Starts(side), _) => {
                self.ends.send(&TurnEnd { id, first: piece_code(Some(side)) })
            }
            _ => self.ends.send(&TurnEnd { id, first: piece_code(None) }),
        }?)
    }

    pub async fn look(&mut self, turn: &Turn) -> Result<Board> {
        Ok(self.eyes.look(turn.id).await?.0)
    }

    /// The board as it looks now, with the side that `turn` names.
    pub async fn position(&mut self, turn: &Turn) -> Result<Position> {
        let to_move = side(turn.side).context("the turn names no side to move")?;
        Ok(Position { board: self.look(turn).await?, to_move })
    }

    /// Has the arm make the table match `board`.
    pub async fn lay_out(&mut self, turn: &Turn, board: &Board) -> Result<()> {
        let request = Move { id: turn.id, target: board_message(board) };
        let code = self
            .moved
            .ask(&self.moves, &request, |moved| (moved.id == turn.id).then_some(moved.code))
            .await?;
        ensure!(
            code == ErrorCode::SUCCESS,
            "the arm could not lay out {board} (MoveIt code {code})"
        );
        Ok(())
    }

    pub async fn set_up(&mut self, turn: &Turn, initial: Position) -> Result<Answer> {
        self.lay_out(turn, &initial.board).await?;
        Ok(Answer::Starts(initial.to_move))
    }
}
