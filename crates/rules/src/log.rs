//! Game logs: JSON lines, one watched game to a line.

use serde::{Deserialize, Serialize};

use crate::{Board, Fault, Outcome, Player, Position, Version, without_bom};

/// The most boards to learn from at once.
pub const MAX_BOARDS: usize = 500_000;
/// Room for 9,000 turns on the largest board.
const MAX_LINE_BYTES: usize = 4 << 20;

/// One watched game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a game, with \"first\", \"boards\" and \"outcome\"")]
pub struct Record {
    /// Who moved first.
    pub first: Player,
    /// The initial board, then the board after each turn.
    pub boards: Vec<Board>,
    /// The label of the last board; `None` for an unfinished game.
    // Required, so that a misspelt key cannot turn a won game into an unfinished one.
    #[serde(deserialize_with = "Option::deserialize")]
    pub outcome: Option<Outcome>,
}

impl Record {
    /// Each board with the side to move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let position = |(ply, &board)| Position { board, to_move: self.first.after(ply) };
        self.boards.iter().enumerate().map(position)
    }

    /// The game's line in a log, with its line break.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a record holds only strings") + "\n"
    }
}

/// Reads a log. It has at least one game, no game lacks a board, and all boards have one size.
pub fn read(text: &str) -> Result<Vec<Record>, Fault> {
    let (mut records, mut boards) = (Vec::<Record>::new(), 0);
    for (number, line) in (1..).zip(without_bom(text).lines()) {
        if line.trim().is_empty() {
            continue;
        }
        if line.len() > MAX_LINE_BYTES {
            let cause = format!("too long for one game: the limit is {} MiB", MAX_LINE_BYTES >> 20);
            return Err(Fault::new(number, cause));
        }
        Version::in_json(line).map_err(|cause| Fault::new(number, cause))?;
        let record: Record =
            serde_json::from_str(line).map_err(|error| Fault::in_json(number, &error))?;
        if record.boards.is_empty() {
            return Err(Fault::new(number, "the game has no boards"));
        }
        let size = records.first().unwrap_or(&record).boards[0].size();
        if let Some(odd) = record.boards.iter().find(|board| board.size() != size) {
            let cause =
                format!("boards of two sizes: {odd} is {}, but the first is {size}", odd.size());
            return Err(Fault::new(number, cause));
        }
        boards += record.boards.len();
        if boards > MAX_BOARDS {
            return Err(Fault::new(number, format!("too many boards: the limit is {MAX_BOARDS}")));
        }
        records.push(record);
    }
    if records.is_empty() {
        return Err(Fault::new(None, "there is no game in the log"));
    }
    Ok(records)
}
