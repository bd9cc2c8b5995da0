use serde::{Deserialize, Serialize};

use crate::{Board, BoardError, Content, Owner, Piece, Player};

/// The pieces that a game's boards can show. It says whose each letter is, and so reads a board's text.
///
/// ```
/// use kibitz_board::{Legend, Player, Square};
///
/// let legend = Legend::new("PK", "pk", "*")?;
/// let board = legend.read("k*#/.PK")?;
/// assert_eq!(board.at(Square { row: 1, col: 1 }), Some(Player::X));
/// assert_eq!(board.to_string(), "k*#/.PK");
/// # Ok::<(), kibitz_board::BoardError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Letters", try_from = "Letters")]
pub struct Legend {
    pieces: Vec<Piece>,
}

/// A [`Legend`] as a log has it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{\"x\": letters, \"o\": letters}")]
struct Letters {
    #[serde(default)]
    x: String,
    #[serde(default)]
    o: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    neither: String,
}

impl Legend {
    /// From the letters of x's pieces, of o's, and of the neutral ones.
    pub fn new(x: &str, o: &str, neither: &str) -> Result<Self, BoardError> {
        let mut pieces: Vec<Piece> = Vec::new();
        for (owner, letters) in [(Some(Player::X), x), (Some(Player::O), o), (None, neither)] {
            for letter in letters.chars() {
                pieces.push(Piece::beside(&pieces, owner, letter)?);
            }
        }
        Ok(Self { pieces })
    }

    /// From pieces whose letters all differ.
    pub fn of(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut pieces = Vec::from_iter(pieces);
        pieces.sort_by_key(|piece| piece.owner().map_or(2, Player::index));
        Self { pieces }
    }

    /// x's pieces, then o's, then the neutral ones.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The letters of one owner's pieces.
    pub fn letters(&self, owner: Owner) -> String {
        let own = self.pieces.iter().filter(|piece| piece.owner() == owner);
        own.map(|piece| piece.letter()).collect()
    }

    /// Whether the only pieces are `x` and `o`.
    pub fn is_plain(&self) -> bool {
        self.pieces == Player::BOTH.map(Piece::plain)
    }

    /// What `letter` stands for. Plain pieces may be written as capitals.
    pub fn content(&self, letter: char) -> Result<Content, BoardError> {
        let wanted = if self.is_plain() { letter.to_ascii_lowercase() } else { letter };
        match (letter, self.pieces.iter().find(|piece| piece.letter() == wanted)) {
            ('.', _) => Ok(Content::Empty),
            ('#', _) => Ok(Content::Hole),
            (_, Some(&piece)) => Ok(Content::Piece(piece)),
            (_, None) => {
                let letters = self.pieces.iter().map(|piece| piece.letter().to_string());
                Err(BoardError::UnknownPiece(letter, Vec::from_iter(letters).join(", ")))
            }
        }
    }

    /// The board whose rows, joined by `/`, are `text`.
    pub fn read(&self, text: &str) -> Result<Board, BoardError> {
        let rows = text.split('/').map(|row| row.chars().map(|c| self.content(c)).collect());
        Board::from_rows(&rows.collect::<Result<Vec<Vec<_>>, _>>()?)
    }
}

impl Default for Legend {
    /// `x` and `o`.
    fn default() -> Self {
        Self { pieces: Player::BOTH.map(Piece::plain).into() }
    }
}

impl From<Legend> for Letters {
    fn from(legend: Legend) -> Self {
        let [x, o] = Player::BOTH.map(|side| legend.letters(Some(side)));
        Self { x, o, neither: legend.letters(None) }
    }
}

impl TryFrom<Letters> for Legend {
    type Error = BoardError;

    fn try_from(Letters { x, o, neither }: Letters) -> Result<Self, BoardError> {
        Self::new(&x, &o, &neither)
    }
}
