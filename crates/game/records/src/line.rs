//! A game as a log's line spells it: its boards are text, which its `pieces` explain.

use kibitz_board::{Board, BoardError, Legend, Outcome, Player};
use serde::{Deserialize, Serialize};

use crate::log::Record;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a game, with \"first\", \"boards\" and \"outcome\"")]
pub(crate) struct Line {
    first: Player,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pieces: Option<Legend>,
    boards: Vec<String>,
    // Required, so that a misspelt key cannot turn a won game into an unfinished one.
    #[serde(deserialize_with = "Option::deserialize")]
    outcome: Option<Outcome>,
}

impl Line {
    pub fn new(record: &Record, legend: &Legend) -> Self {
        Self {
            first: record.first,
            pieces: (!legend.is_plain()).then(|| legend.clone()),
            boards: record.boards.iter().map(Board::to_string).collect(),
            outcome: record.outcome,
        }
    }
}

impl From<Record> for Line {
    fn from(record: Record) -> Self {
        Self::new(&record, &record.legend())
    }
}

impl TryFrom<Line> for Record {
    type Error = String;

    fn try_from(Line { first, pieces, boards, outcome }: Line) -> Result<Self, String> {
        Ok(Self { first, boards: read_boards(pieces, &boards)?, outcome })
    }
}

pub(crate) fn read_boards(pieces: Option<Legend>, texts: &[String]) -> Result<Vec<Board>, String> {
    let legend = pieces.unwrap_or_default();
    let mut boards: Vec<Board> = Vec::with_capacity(texts.len());
    for (index, text) in texts.iter().enumerate() {
        let board = legend.read(text).map_err(|error| match error {
            BoardError::UnknownPiece(..) => {
                format!("board {index}: {error} (\"pieces\" names a game's letters)")
            }
            _ => format!("board {index}: {error}"),
        })?;
        if let Some(start) = boards.first().filter(|start| start.size() == board.size())
            && let Some(square) = start.hole_difference(&board)
        {
            return Err(format!("boards 0 and {index} differ in whether {square} is a hole"));
        }
        boards.push(board);
    }
    Ok(boards)
}
