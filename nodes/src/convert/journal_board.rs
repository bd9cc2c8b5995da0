//! A board in a journal, for `#[serde(with)]`. A letter does not say whose a piece is, so a board
//! that is not plain is stored as its message, and not as text.

use kibitz_board::Board;
use kibitz_bus::msg;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::game::{board, board_message};

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Text(String),
    Message(msg::Board),
}

pub fn serialize<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    if board.is_plain() {
        board.serialize(serializer)
    } else {
        board_message(board).serialize(serializer)
    }
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
    match Stored::deserialize(deserializer)? {
        Stored::Text(text) => text.parse().map_err(Error::custom),
        Stored::Message(message) => board(&message).ok_or_else(|| Error::custom("not a board")),
    }
}

#[cfg(test)]
mod tests {
    use kibitz_board::Legend;

    use crate::agent::Answer;

    #[test]
    fn a_plain_board_is_text_and_any_board_comes_back_whole() {
        let plain = Answer::Moved("xo/..".parse().unwrap());
        assert_eq!(serde_json::to_string(&plain).unwrap(), r#"{"Moved":"xo/.."}"#);
        for text in ["xo/..", "xK#/*.k"] {
            let board = Legend::new("xk", "oK", "*").unwrap().read(text).unwrap();
            let line = serde_json::to_string(&Answer::Moved(board)).unwrap();
            let back = serde_json::from_str(&line).unwrap();
            assert!(matches!(back, Answer::Moved(back) if back == board), "{line}");
        }
    }
}
