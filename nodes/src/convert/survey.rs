//! What vision tells the arm.

use anyhow::{Result, ensure};
use kibitz_board::{Content, Piece};
use kibitz_bus::msg;
use kibitz_table::{Sighting, Survey};

use super::game::{board_pose, check_status, content, content_code, pose_numbers};
use super::motion::point;

/// `survey` as a message, still without its id.
pub fn survey_message(survey: &Survey) -> msg::Survey {
    let code = |piece: Option<Piece>| content_code(piece.map_or(Content::Empty, Content::Piece));
    let sighting = |&Sighting { piece, spot }: &Sighting| msg::Sighting {
        owner: code(Some(piece)),
        spot: msg::Point { x: spot.x, y: spot.y, z: spot.z },
    };
    msg::Survey {
        status: msg::View::OK,
        board_pose: pose_numbers(&survey.board_pose),
        contents: survey
            .contents
            .iter()
            .map(|seen| seen.map_or(msg::Survey::IN_DOUBT, code))
            .collect(),
        pieces: survey.pieces.iter().map(sighting).collect(),
        ..msg::Survey::default()
    }
}

/// The survey of this many `places` in a message, or why there is none.
pub fn survey(message: &msg::Survey, places: usize) -> Result<Survey> {
    check_status(message.status)?;
    ensure!(message.contents.len() == places, "vision reads another table");
    ensure!(
        message.board_pose.iter().all(|value| value.is_finite()),
        "the board's pose is not a number"
    );
    let sighting = |seen: &msg::Sighting| {
        Some(Sighting { piece: content(seen.owner)?.piece()?, spot: point(&seen.spot).ok()? })
    };
    Ok(Survey {
        board_pose: board_pose(message.board_pose),
        contents: message.contents.iter().map(|&code| content(code).map(Content::piece)).collect(),
        pieces: message.pieces.iter().filter_map(sighting).collect(),
    })
}
