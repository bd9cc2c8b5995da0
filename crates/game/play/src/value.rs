use kibitz_board::{Outcome, Player};

/// How a game ends if both sides play perfectly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// This side wins within so many more turns, of both sides together.
    Win(Player, u32),
    /// Neither can force a win. Play may go on for ever.
    Draw,
}

impl Value {
    /// Of a game that has ended.
    pub fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(side) => Self::Win(side, 0),
            Outcome::Draw => Self::Draw,
        }
    }

    /// Who wins.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Win(side, _) => Outcome::Win(side),
            Self::Draw => Outcome::Draw,
        }
    }

    /// The more, the better for `side`: a quick win, or a slow loss.
    pub fn worth(self, side: Player) -> i64 {
        match self {
            Self::Win(winner, turns) => {
                (i64::MAX - i64::from(turns)) * if winner == side { 1 } else { -1 }
            }
            Self::Draw => 0,
        }
    }

    /// In words, with the sides called by `name`.
    pub fn describe(self, name: impl Fn(Player) -> String) -> String {
        match self {
            Self::Win(side, 0) => format!("{} has won", name(side)),
            Self::Win(side, 1) => format!("{} wins in 1 turn", name(side)),
            Self::Win(side, turns) => format!("{} wins within {turns} turns", name(side)),
            Self::Draw => "it is a draw".into(),
        }
    }
}
