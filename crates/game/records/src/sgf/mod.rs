//! Smart Game Format, version 4, in UTF-8. Black is x.

mod main_line;
mod read;
mod write;

pub use main_line::{MainLine, Node, main_lines};
pub use read::read;
pub use write::write;

/// Which game a record is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `GM[1]`.
    Go,
    /// `GM[2]`.
    Othello,
    /// `GM[4]`.
    Gomoku,
    /// One that SGF has no number for. It gets `GM[0]`, since a record with no number is of Go.
    Other,
}

/// What no camera sees.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Header {
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The points that White gets.
    pub komi: Option<f64>,
    /// Such as `B+R` or `W+2.5`. The rules' outcome stands in for it.
    pub result: Option<String>,
}

impl Header {
    /// With what `other` says where this says nothing.
    pub fn or(self, other: Self) -> Self {
        Self {
            black: self.black.or(other.black),
            white: self.white.or(other.white),
            komi: self.komi.or(other.komi),
            result: self.result.or(other.result),
        }
    }
}
