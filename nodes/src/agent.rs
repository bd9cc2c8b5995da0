//! What the two players and the wannabe have in common: taking turns, looking, and moving.
//!
//! An agent journals what it saw before it moves. Asked for the same turn after a restart, it
//! starts from that board and not from what the arm has made of it, and so makes the same move.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use kibitz_board::{Board, Game, Player, Position, Size};
use kibitz_bus::msg::{ErrorCode, Label, Move, Moved, Readiness, RequestId, Turn, TurnEnd};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_rules::{BoardGame, State};
use kibitz_table::Viewer;
use serde::{Deserialize, Serialize};
use tracing::warn;

use crate::convert::game::{board_message, is_sound, piece_code, side, viewer_code};
use crate::convert::journal_board;
use crate::eyes::Eyes;
use crate::journal::{Journal, Journals};

/// How an agent ends its turn.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Answer {
    Done,
    /// It has moved, and left this board.
    Moved(#[serde(with = "journal_board")] Board),
    /// The same, in a question that has more moves.
    PlaysOn(#[serde(with = "journal_board")] Board),
    /// The board is set up, and this side starts.
    Starts(Player),
    /// One of [`Label`]'s outcomes.
    Label(u8),
    /// The game is filed under this label.
    Filed(Label),
    /// The rules are learned, with or without open questions.
    Ready(bool),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Entry {
    Saw(Turn, #[serde(with = "journal_board")] Board),
    Said(Turn, Answer),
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
    journal: Journal<Entry>,
}

impl Agent {
    pub fn new(bus: &Bus, who: Viewer, journals: &Journals) -> Result<Self> {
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
            journal: journals.open(who.name())?,
        })
    }

    /// Everything that it has seen and said in this run.
    pub fn memory(&self) -> &[Entry] {
        self.journal.entries()
    }

    /// The first look that `wanted` picks out, going back in time.
    pub fn seen(&self, wanted: impl Fn(&Turn) -> bool) -> Option<Board> {
        self.memory().iter().rev().find_map(|entry| match entry {
            Entry::Saw(turn, board) if wanted(turn) => Some(*board),
            _ => None,
        })
    }

    /// The state of `game` at the turn `id`, which starts from `position`. An agent that looks only on
    /// its own turns still knows every board: it has left the others itself.
    pub fn state(&self, game: &BoardGame, id: RequestId, position: Position) -> State {
        let mut boards = BTreeMap::from([(0, game.initial().board)]);
        for entry in self.memory() {
            match entry {
                Entry::Saw(turn, board) if turn.id.game == id.game => {
                    boards.insert(turn.id.turn, *board);
                }
                Entry::Said(turn, Answer::Moved(board)) if turn.id.game == id.game => {
                    boards.insert(turn.id.turn.saturating_add(1), *board);
                }
                _ => {}
            }
        }
        let known = |turn| boards.get(&turn).copied().filter(|board| board.size() == game.size());
        match (0..id.turn).map(known).collect::<Option<Vec<Board>>>() {
            Some(history) => game.replay(&history, position),
            // It was started again with no journal.
            None => game.state(position),
        }
    }

    /// The turns at which it had to move in `position`, up to the present one.
    pub fn visits(&self, position: &Position) -> Vec<RequestId> {
        let visit = |entry: &Entry| match entry {
            Entry::Saw(turn, board) if turn.task == Turn::MOVE && *board == position.board => {
                (side(turn.side) == Some(position.to_move)).then_some(turn.id)
            }
            _ => None,
        };
        self.memory().iter().filter_map(visit).collect()
    }

    /// The next new turn for this agent. One that is asked again gets its old answer.
    pub async fn next_turn(&mut self) -> Result<Turn> {
        loop {
            let turn = self.turns.next().await;
            if !is_sound(&turn) {
                warn!("the {} passes over a malformed turn: {turn:?}", self.who);
                continue;
            }
            self.journal.turn_to(turn.run)?;
            let last = self.memory().iter().rev().find_map(|entry| match entry {
                Entry::Said(turn, answer) => Some((turn, answer)),
                Entry::Saw(..) => None,
            });
            match last {
                Some((last, answer)) if last.id == turn.id => self.say(last, answer)?,
                Some((last, _)) if last.id.sequence >= turn.id.sequence => {}
                // The wannabe cannot file a game without its label, and may have missed it.
                Some((last, label @ Answer::Label(_)))
                    if turn.task == Turn::CLOSE && last.id.game == turn.id.game =>
                {
                    self.say(last, label)?
                }
                _ if turn.agent != viewer_code(self.who) || turn.task == Turn::REST => {}
                _ => return Ok(turn),
            }
        }
    }

    pub fn answer(&mut self, turn: &Turn, answer: Answer) -> Result<()> {
        self.journal.note(Entry::Said(turn.clone(), answer.clone()))?;
        self.say(turn, &answer)
    }

    fn say(&self, &Turn { id, side: mover, .. }: &Turn, answer: &Answer) -> Result<()> {
        Ok(match (answer, &self.voice) {
            (&Answer::Label(outcome), Voice::Player(labels)) => labels.send(&Label { id, outcome }),
            (&Answer::Ready(has_questions), Voice::Wannabe(readiness)) => {
                readiness.send(&Readiness { id, has_questions })
            }
            (Answer::PlaysOn(_), _) => self
                .ends
                .send(&TurnEnd { id, first: piece_code(side(mover).map(Player::opponent)) }),
            (&Answer::Starts(side), _) => {
                self.ends.send(&TurnEnd { id, first: piece_code(Some(side)) })
            }
            _ => self.ends.send(&TurnEnd { id, first: piece_code(None) }),
        }?)
    }

    /// The board at the start of `turn`.
    pub async fn look(&mut self, turn: &Turn) -> Result<Board> {
        match self.memory().last() {
            Some(Entry::Saw(then, board)) if then.id == turn.id => Ok(*board),
            _ => {
                let board = self.eyes.look(turn.id).await?;
                self.journal.note(Entry::Saw(turn.clone(), board)).map(|()| board)
            }
        }
    }

    /// That board, if it has the `size` of the agent's game.
    pub async fn board(&mut self, turn: &Turn, size: Size) -> Result<Board> {
        let board = self.look(turn).await?;
        ensure!(
            board.size() == size,
            "the table's board is {}, and the game's {size}",
            board.size()
        );
        Ok(board)
    }

    /// That board, with the side that `turn` names.
    pub async fn position(&mut self, turn: &Turn, size: Size) -> Result<Position> {
        let to_move = side(turn.side).context("the turn names no side to move")?;
        Ok(Position { board: self.board(turn, size).await?, to_move })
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
