//! Whose pieces stand where, in a picture of a game's start.

use image::RgbImage;
use kibitz_board::{Board, Player, Size};
use kibitz_reader::{Hints, Kind, Sighted};
use kibitz_table::{BoardPose, Place, Table};

use crate::Error;
use crate::sight::Sight;

pub(crate) fn read(picture: &RgbImage, size: Size) -> Result<Sighted, Error> {
    let refuse = |cause: String| Error::Setup(format!("in the picture of the start, {cause}"));
    let hints = Hints { kind: Some(Kind::Cells), size: Some(size), corners: None };
    match kibitz_reader::look(picture, &hints).map_err(|unseen| refuse(unseen.to_string()))? {
        start if start.is_in_doubt() => Err(refuse("some squares are hidden or unclear, or there are not pieces of two sides".into())),
        start if Player::BOTH.iter().any(|&side| start.reading.most_probable().count(side) == 0) => {
            Err(refuse("there are not pieces of two sides: give three pictures, with each side in the corner squares in turn".into()))
        }
        start => Ok(start),
    }
}

/// The start, numbered as the table's squares are, with x on the side of the first row.
pub(crate) fn on_table(
    Sighted { grid, reading }: &Sighted,
    table: &Table,
    sight: &Sight,
    pose: &BoardPose,
) -> Board {
    let (seen, size) = (reading.most_probable(), reading.size);
    let board = Board::from_fn(size, |square| {
        let pixel = sight.pixel_of(&table.locate(Place::Board(square), pose));
        let nearest = size.squares().min_by_key(|&own| (grid.pixel_of(own) - pixel).norm() as u32);
        nearest.and_then(|own| seen.at(own))
    });
    let [x, o] = Player::BOTH.map(|side| {
        board.squares_with(Some(side)).map(|square| f64::from(square.row)).sum::<f64>()
            / board.count(side) as f64
    });
    Board::from_fn(size, |square| board.at(square).map(|side| side.after(usize::from(x > o))))
}
