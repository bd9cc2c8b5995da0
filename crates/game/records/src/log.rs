//! Game logs: JSON lines, each a watched game or an answered question.

use std::collections::BTreeSet;

use kibitz_board::{Board, Legend, Outcome, Player, Position, Recordable, Square};
use kibitz_files::{Fault, Version, without_bom};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::Answer;
use crate::line::Line;

/// The most boards to learn from at once.
pub const MAX_BOARDS: usize = 500_000;
/// Room for 9,000 turns on the largest board.
const MAX_LINE_BYTES: usize = 4 << 20;

/// One watched game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Line", try_from = "Line")]
pub struct Record {
    /// Who moved first.
    pub first: Player,
    /// The initial board, then the board after each turn.
    pub boards: Vec<Board>,
    /// The label of the last board; `None` for an unfinished game.
    pub outcome: Option<Outcome>,
}

impl Record {
    /// Each board with the side to move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let position = |(ply, &board)| Position { board, to_move: self.first.after(ply) };
        self.boards.iter().enumerate().map(position)
    }

    /// The state of `game` at each board.
    pub fn states<G: Recordable>(&self, game: &G) -> Vec<G::State> {
        let mut states: Vec<G::State> = Vec::with_capacity(self.boards.len());
        for position in self.positions() {
            states.push(match states.last() {
                Some(before) => game.play(before, &position.board),
                None => game.set_up(position),
            });
        }
        states
    }

    /// The game's line in a log, with its line break.
    pub fn to_line(&self) -> String {
        self.to_line_with(&self.legend())
    }

    /// The same, naming all the pieces of `legend`, which must include those on its boards.
    pub fn to_line_with(&self, legend: &Legend) -> String {
        serde_json::to_string(&Line::new(self, legend)).expect("a record holds only strings") + "\n"
    }

    /// Whether its boards have no holes, and no pieces but `x` and `o`.
    pub fn is_plain(&self) -> bool {
        self.boards.iter().all(Board::is_plain)
    }

    /// The pieces on its boards; or `x` and `o`, if there are no others.
    pub fn legend(&self) -> Legend {
        if self.is_plain() {
            return Legend::default();
        }
        let mut pieces = BTreeSet::new();
        for board in &self.boards {
            pieces.extend(board.cells().filter_map(|square| board.content(square).piece()));
        }
        if pieces.iter().all(|piece| Legend::default().pieces().contains(piece)) {
            return Legend::default();
        }
        let [x, o, neither] = [Some(Player::X), Some(Player::O), None].map(|owner| {
            let own = pieces.iter().filter(|piece| piece.owner() == owner);
            String::from_iter(own.map(|piece| piece.letter()))
        });
        // The boards of one game come from one legend, so no letter has two owners.
        Legend::new(&x, &o, &neither).unwrap_or_default()
    }
}

/// A game, with what is known of how well it was seen.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Watched {
    /// The most probable boards. Players alternate only between the gaps.
    #[serde(flatten)]
    pub record: Record,
    /// What the pictures left open.
    #[serde(flatten)]
    pub notes: Notes,
}

/// What is known of a game beside its boards, and what its pictures left open. Boards are counted from 0.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The places where boards are left out, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    /// The boards that no picture shows, but that follow from those beside them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inferred: Vec<usize>,
    /// The squares that vision was not sure of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsure: Vec<Unsure>,
    /// Whether people played it, who pass over the legal moves that are bad.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_people: bool,
    /// How its cells are linked, by the name that rules have for that, if whoever drew the board has said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lattice: Option<String>,
    /// Its result, if that was by resignation, on time or by agreement.
    #[serde(rename = "stated_result", skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
}

/// Boards that no picture shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    /// The board that comes after them. It is 0 if the recording began late.
    pub before: usize,
    /// How many they probably are.
    pub boards: u16,
}

/// Vision's belief about one square of one board.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Unsure {
    /// The board's index in its game.
    pub turn: usize,
    /// The square.
    pub square: Square,
    /// The probabilities that it is empty, has an X, and has an O.
    pub belief: [f64; 3],
}

impl From<Record> for Watched {
    fn from(record: Record) -> Self {
        Self { record, notes: Notes::default() }
    }
}

impl Watched {
    /// The game's line in a log, with its line break.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a game holds only strings and numbers") + "\n"
    }

    /// The parts between the gaps, each with the index of its first board. Only the last has the outcome.
    pub fn stretches(&self) -> Vec<(usize, Record)> {
        let Record { first, boards, outcome } = &self.record;
        let (mut stretches, mut start, mut first) = (Vec::new(), 0, *first);
        for gap in &self.notes.gaps {
            if (start + 1..boards.len()).contains(&gap.before) {
                let boards = boards[start..gap.before].to_vec();
                stretches.push((start, Record { first, boards, outcome: None }));
                first = first.after(gap.before - start + usize::from(gap.boards));
                start = gap.before;
            }
        }
        stretches
            .push((start, Record { first, boards: boards[start..].to_vec(), outcome: *outcome }));
        stretches
    }
}

impl Notes {
    /// What is wrong with them, as notes on `boards`.
    fn check(&self, boards: &[Board]) -> Result<(), String> {
        let named = self.gaps.iter().map(|gap| gap.before).chain(self.inferred.iter().copied());
        let mut named = named.chain(self.unsure.iter().map(|unsure| unsure.turn));
        if let Some(index) = named.find(|&index| index >= boards.len()) {
            return Err(format!(
                "a note is about board {index}, and the last is {}",
                boards.len() - 1
            ));
        }
        if !self.gaps.is_sorted_by(|a, b| a.before < b.before) {
            return Err("the gaps are not in order".into());
        }
        for Unsure { square, belief, .. } in &self.unsure {
            if boards[0].size().shift(*square, (0, 0)).is_none() {
                return Err(format!("the unsure square {square} is not on the board"));
            }
            if !belief.iter().all(|probability| (0.0..=1.0).contains(probability)) {
                return Err(format!("the belief about {square} is not three numbers from 0 to 1"));
            }
        }
        Ok(())
    }
}

/// Games, and the answers to questions about their rules.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Log {
    /// The games.
    pub games: Vec<Watched>,
    /// In the order in which they were given.
    pub answers: Vec<Answer>,
}

impl From<Vec<Watched>> for Log {
    fn from(games: Vec<Watched>) -> Self {
        Self { games, answers: Vec::new() }
    }
}

impl Log {
    /// Reads a log. It has at least one game, no game lacks a board, and all boards have one size.
    pub fn read(text: &str) -> Result<Self, Fault> {
        let log = Some(Self::read_any(text)?).filter(|log| !log.games.is_empty());
        log.ok_or_else(|| Fault::new(None, "there is no game in the log"))
    }

    /// The same, but it need have no game: its answers may be about those of another file.
    pub fn read_any(text: &str) -> Result<Self, Fault> {
        let (mut log, mut size, mut count) = (Self::default(), None, 0);
        for (number, line) in (1..).zip(without_bom(text).lines()) {
            if line.trim().is_empty() {
                continue;
            }
            let boards = log.add_line(number, line)?;
            let size = *size.get_or_insert(boards[0].size());
            if let Some(odd) = boards.iter().find(|board| board.size() != size) {
                let cause = format!(
                    "boards of two sizes: {odd} is {}, but the first is {size}",
                    odd.size()
                );
                return Err(Fault::new(number, cause));
            }
            count += boards.len();
            if count > MAX_BOARDS {
                let cause = format!("too many boards: the limit is {MAX_BOARDS}");
                return Err(Fault::new(number, cause));
            }
        }
        Ok(log)
    }

    /// Gives the line's boards, of which there is at least one.
    fn add_line(&mut self, number: usize, line: &str) -> Result<&[Board], Fault> {
        #[derive(Deserialize)]
        struct Keys {
            asked: Option<IgnoredAny>,
        }
        if line.len() > MAX_LINE_BYTES {
            let cause = format!("too long for one game: the limit is {} MiB", MAX_LINE_BYTES >> 20);
            return Err(Fault::new(number, cause));
        }
        Version::in_json(line).map_err(|cause| Fault::new(number, cause))?;
        let fault = |error| Fault::in_json(number, &error);
        if let Ok(Keys { asked: Some(_) }) = serde_json::from_str(line) {
            let answer = serde_json::from_str(line).map_err(fault)?;
            return Ok(&self.answers.push_mut(answer).asked.boards);
        }
        let record: Record = serde_json::from_str(line).map_err(fault)?;
        if record.boards.is_empty() {
            return Err(Fault::new(number, "the game has no boards"));
        }
        let notes: Notes = serde_json::from_str(line).map_err(fault)?;
        notes.check(&record.boards).map_err(|cause| Fault::new(number, cause))?;
        Ok(&self.games.push_mut(Watched { record, notes }).record.boards)
    }

    /// Its lines: the games, and then the answers.
    pub fn to_text(&self) -> String {
        let games = self.games.iter().map(Watched::to_line);
        games.chain(self.answers.iter().map(Answer::to_line)).collect()
    }
}

/// Reads a log's games so that the players alternate throughout: one with a gap gives two.
pub fn read(text: &str) -> Result<Vec<Record>, Fault> {
    let games = read_watched(text)?;
    Ok(games.iter().flat_map(Watched::stretches).map(|(_, record)| record).collect())
}

/// Reads a log's games.
pub fn read_watched(text: &str) -> Result<Vec<Watched>, Fault> {
    Log::read(text).map(|log| log.games)
}
