//! Questions that were put to a teacher, with the answers.

use kibitz_board::{Board, Legend, Outcome, Player};
use serde::{Deserialize, Serialize};

use crate::line::read_boards;
use crate::log::Record;

/// What a teacher says of the last turn of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Said", try_from = "Said")]
pub enum Reply {
    /// It is not legal.
    Refused,
    /// It is legal. Whether it ends the game was not said.
    Allowed,
    /// It is legal, and the game goes on.
    GoesOn,
    /// It is legal, and the game is over.
    Ends(Outcome),
    /// The teacher will not say.
    Declined,
}

impl Reply {
    /// For a legal turn after which the game stands so.
    pub fn legal(outcome: Option<Outcome>) -> Self {
        outcome.map_or(Self::GoesOn, Self::Ends)
    }

    /// Whether the turn is legal, if that was said.
    pub fn is_legal(self) -> Option<bool> {
        (self != Self::Declined).then_some(self != Self::Refused)
    }

    /// How the game stands after the turn, if that was said.
    pub fn standing(self) -> Option<Option<Outcome>> {
        match self {
            Self::GoesOn => Some(None),
            Self::Ends(outcome) => Some(Some(outcome)),
            _ => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an answer, with \"legal\"")]
struct Said {
    // Required, so that a misspelt key is not taken for a teacher who will not say.
    #[serde(deserialize_with = "Option::deserialize")]
    legal: Option<bool>,
    /// A `null` says that the game goes on. With no key, nothing is said.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    outcome: Option<Option<Outcome>>,
}

fn present<'de, D: serde::Deserializer<'de>>(key: D) -> Result<Option<Option<Outcome>>, D::Error> {
    Option::deserialize(key).map(Some)
}

impl From<Reply> for Said {
    fn from(reply: Reply) -> Self {
        Self { legal: reply.is_legal(), outcome: reply.standing() }
    }
}

impl TryFrom<Said> for Reply {
    type Error = &'static str;

    fn try_from(Said { legal, outcome }: Said) -> Result<Self, Self::Error> {
        match (legal, outcome) {
            (Some(true), outcome) => Ok(outcome.map_or(Self::Allowed, Self::legal)),
            (_, Some(Some(_))) => Err("only a legal turn has an outcome"),
            (Some(false), _) => Ok(Self::Refused),
            (None, _) => Ok(Self::Declined),
        }
    }
}

/// A game whose last turn is asked about. The earlier turns are only its history.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "AskedLine", try_from = "AskedLine")]
pub struct Asked {
    /// Who is to move on the first board.
    pub first: Player,
    /// At least two.
    pub boards: Vec<Board>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a question, with \"first\" and \"boards\"")]
struct AskedLine {
    first: Player,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pieces: Option<Legend>,
    boards: Vec<String>,
}

impl Asked {
    /// As an unfinished game.
    pub fn record(&self) -> Record {
        Record { first: self.first, boards: self.boards.clone(), outcome: None }
    }

    /// The same game as far as the turn that leads to the board with this index.
    #[must_use]
    pub fn up_to(&self, board: usize) -> Self {
        Self { first: self.first, boards: self.boards[..=board].to_vec() }
    }

    /// Only its last turn, from a position that is set up.
    #[must_use]
    pub fn last_turn(&self) -> Self {
        let start = self.boards.len().saturating_sub(2);
        Self { first: self.first.after(start), boards: self.boards[start..].to_vec() }
    }
}

impl From<Asked> for AskedLine {
    fn from(asked: Asked) -> Self {
        let pieces = Some(asked.record().legend()).filter(|legend| !legend.is_plain());
        let boards = asked.boards.iter().map(Board::to_string).collect();
        Self { first: asked.first, pieces, boards }
    }
}

impl TryFrom<AskedLine> for Asked {
    type Error = String;

    fn try_from(AskedLine { first, pieces, boards }: AskedLine) -> Result<Self, String> {
        match boards.len() {
            0 | 1 => Err("a question is about a turn, so it needs two boards".into()),
            _ => Ok(Self { first, boards: read_boards(pieces, &boards)? }),
        }
    }
}

/// A question, and what was said to it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The question.
    pub asked: Asked,
    /// What the teacher said.
    #[serde(flatten)]
    pub reply: Reply,
}

impl Answer {
    /// Its line in a log, with the line break.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("an answer holds only strings") + "\n"
    }
}
