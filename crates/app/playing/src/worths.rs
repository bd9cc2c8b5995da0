//! An evaluation, for a person to read.

use kibitz_board::{Piece, Player};
use kibitz_engine::Evaluation;
use kibitz_rules::{Kind, Setting};

/// What each kind is worth to its side, and a board of how much more or less on each cell. The numbers are
/// hundredths of the log-odds of winning. A kind that both sides have is shown for the first.
pub fn worths(setting: &Setting, evaluation: &Evaluation) -> String {
    let paragraph =
        |kind: &Kind| Some(paragraph(setting, evaluation, &kind.name, *kind.pieces.first()?));
    let key = "In hundredths of the log-odds of winning: each kind's worth, and how much more on each cell.\n";
    Vec::from_iter([key.into()].into_iter().chain(setting.kinds.iter().filter_map(paragraph)))
        .join("\n")
}

fn paragraph(setting: &Setting, evaluation: &Evaluation, name: &str, piece: Piece) -> String {
    let (side, size, worth) =
        (piece.owner().unwrap_or(Player::X), setting.size(), evaluation.worth(piece));
    let shown =
        |worth: f32| (if side == Player::X { 100.0 } else { -100.0 } * worth).round() as i32;
    let mut text =
        format!("{name} ({}), to {}: {}\n", piece.letter(), setting.side_name(side), shown(worth));
    let mut row = String::new();
    for square in size.squares() {
        let more = evaluation.worth_on(piece, square).map(|own| shown(own - worth).to_string());
        row += &format!("{:>5}", more.unwrap_or_default());
        if square.col + 1 == size.cols() {
            text += std::mem::take(&mut row).trim_end();
            text.push('\n');
        }
    }
    text
}
