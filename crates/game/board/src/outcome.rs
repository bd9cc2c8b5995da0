use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Player;

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Outcome {
    /// This side won.
    Win(Player),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Self; 3] = [Self::Win(Player::X), Self::Win(Player::O), Self::Draw];

    /// Whether someone won.
    pub fn is_decisive(self) -> bool {
        self != Self::Draw
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(player) => write!(f, "{player}_wins"),
            Self::Draw => f.write_str("draw"),
        }
    }
}

impl From<Outcome> for String {
    fn from(outcome: Outcome) -> Self {
        outcome.to_string()
    }
}

impl TryFrom<String> for Outcome {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|outcome| text.trim().eq_ignore_ascii_case(&outcome.to_string()))
            .ok_or_else(|| {
                format!("unknown outcome {text:?}: expected x_wins, o_wins, draw or null")
            })
    }
}
