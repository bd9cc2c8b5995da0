use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Player {
    /// The side with the Xs.
    X,
    /// The side with the Os.
    O,
}

impl Player {
    /// Both sides, in the order of [`Player::index`].
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The other side.
    #[inline]
    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// Who is to move after `plies` turns, when `self` began.
    pub fn after(self, plies: usize) -> Self {
        if plies.is_multiple_of(2) { self } else { self.opponent() }
    }

    /// 0 or 1, for arrays with an entry per side.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["x", "o"][self.index()])
    }
}

impl TryFrom<String> for Player {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::BOTH
            .into_iter()
            .find(|player| text.trim().eq_ignore_ascii_case(&player.to_string()))
            .ok_or_else(|| format!("unknown player {text:?}: expected x or o"))
    }
}
