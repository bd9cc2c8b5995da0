//! Which piece belongs on each square of a cache.
//!
//! Pieces come in two colours, x's and o's, and each colour has a tray. Each kind has squares of its
//! own there, and an [`Emblem`] on its top. A neutral kind has the colour of the tray that it is kept in.

use kibitz_board::{Piece, Player};
use serde::Deserialize;

use crate::{Emblem, Place, Table};

/// For each colour, the piece of each square of its tray.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Letters")]
pub(crate) struct Kinds(pub [Vec<Piece>; 2]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Letters {
    x: String,
    o: String,
    #[serde(default)]
    neither: String,
}

impl TryFrom<Letters> for Kinds {
    type Error = String;

    fn try_from(Letters { x, o, neither }: Letters) -> Result<Self, String> {
        if let Some(letter) = x.chars().find(|&letter| o.contains(letter)) {
            return Err(format!("{letter:?} is in both caches"));
        }
        if let Some(letter) = neither.chars().find(|&own| !x.contains(own) && !o.contains(own)) {
            return Err(format!("the neutral {letter:?} is in neither cache"));
        }
        let pieces = |letters: &str, colour| {
            let piece = |letter| {
                let owner = Some(colour).filter(|_| !neither.contains(letter));
                Piece::new(owner, letter).ok_or(format!("{letter:?} cannot stand for a piece"))
            };
            letters.chars().map(piece).collect::<Result<_, _>>()
        };
        Ok(Self([pieces(&x, Player::X)?, pieces(&o, Player::O)?]))
    }
}

impl Table {
    /// Whether its pieces are other than plain `x` and `o`.
    pub fn has_kinds(&self) -> bool {
        self.caches.kinds.is_some()
    }

    /// The piece that belongs on the square with this index in the cache of `colour`.
    pub fn kept_at(&self, colour: Player, index: usize) -> Piece {
        let named = self.caches.kinds.as_ref().and_then(|kinds| kinds.0[colour.index()].get(index));
        named.copied().unwrap_or(Piece::plain(colour))
    }

    /// The kinds of one colour, in the order of its cache.
    pub fn kinds_of(&self, colour: Player) -> Vec<Piece> {
        let mut kinds = Vec::new();
        for piece in (0..self.cache(colour).len()).map(|index| self.kept_at(colour, index)) {
            kinds.extend((!kinds.contains(&piece)).then_some(piece));
        }
        kinds
    }

    /// The kinds of both colours.
    pub fn kinds(&self) -> Vec<Piece> {
        Player::BOTH.map(|colour| self.kinds_of(colour)).concat()
    }

    /// The side whose colour `piece` has.
    pub fn colour_of(&self, piece: Piece) -> Player {
        let is_kept_by_o = || self.kinds_of(Player::O).contains(&piece);
        piece.owner().unwrap_or_else(|| if is_kept_by_o() { Player::O } else { Player::X })
    }

    /// The squares in which pieces like `piece` are kept: one for each that the table has.
    pub fn cache_for(&self, piece: Piece) -> impl DoubleEndedIterator<Item = Place> + Clone {
        let colour = self.colour_of(piece);
        let is_its = move |&index: &usize| self.kept_at(colour, index) == piece;
        (0..self.cache(colour).len()).filter(is_its).map(move |index| Place::Cache(colour, index))
    }

    /// What is on the top of `piece`.
    pub fn emblem(&self, piece: Piece) -> Emblem {
        let rank = self.kinds_of(self.colour_of(piece)).iter().position(|&kind| kind == piece);
        Emblem::ALL[rank.unwrap_or(0)]
    }
}
