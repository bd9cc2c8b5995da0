//! Reads a table whose pieces differ from their squares by no more than a shadow would.
//!
//! Colours cannot tell such a piece from a shadow, but shapes can. So the board reader says which squares
//! are taken. A side is told by its colour, and by its shade beside that of its own square, which lies in
//! the same light. The darker side must show in both.

use kibitz_board::{Player, Square};
use kibitz_reader::pixels::quantile;
use kibitz_reader::{Belief, Kind, Reading};
use kibitz_table::{BoardPose, Place, Sighting, Table};

use crate::Appearance;
use crate::labels::{self, Labels};
use crate::plan::Plan;
use crate::sight::Sight;
use crate::templates::to_hsv;

/// The board reader is believed when it is this sure, and a colour when it has this share of a piece's usual area.
const PLAIN: f64 = 0.8;
/// A shadow may have a piece's outline too, so a square is taken only if it is this unlikely to be empty.
const TAKEN: f64 = 0.05;
/// Shade tells the sides apart if the logarithms of their values differ by more than this.
const SHADE: f32 = 0.3;
/// A shade is a side's if it is within this share of the way to the other's.
const NEAR: f32 = 0.3;
/// A piece's own shadow darkens less than this share of the circle around it.
const SHADED: f32 = 0.6;

/// What the board reader makes of the board, if it finds it.
pub(crate) fn shapes(table: &Table, sight: &Sight, board: &BoardPose) -> Option<Reading> {
    let pixel = |square| sight.pixel_of(&table.locate(Place::Board(square), board));
    Some(kibitz_reader::read_near(sight.picture, Kind::Cells, table.size(), pixel)?.reading)
}

/// Whether the board reader sees a piece, unless it is unsure.
pub(crate) fn is_taken(Belief([empty, ..]): Belief) -> Option<bool> {
    (!(TAKEN..=PLAIN).contains(&empty)).then_some(empty < TAKEN)
}

/// A belief for each square of the board, given its [`shapes`].
pub(crate) fn read(
    appearance: &Appearance,
    table: &Table,
    shapes: &Reading,
    plan: &Plan,
    labels: &Labels,
    board: &BoardPose,
) -> Vec<Belief> {
    let belief = |(square, &shape): (Square, &Belief)| {
        let place = Place::Board(square);
        let (shares, shade) = (
            labels.shares(labels::core(table, plan, place, board)),
            by_shade(appearance, table, plan, board, place),
        );
        let is_shown = |&side: &Player| {
            let by_colour = shares[1 + side.index()] > PLAIN * appearance.fill(side);
            match darker(appearance) == Some(side) {
                true => by_colour && shade == Some(side),
                false => by_colour || shade == Some(side),
            }
        };
        let piece =
            match (is_taken(shape), &Vec::from_iter(Player::BOTH.into_iter().filter(is_shown))[..])
            {
                (Some(false), _) => None,
                (Some(true), &[side]) => Some(side),
                _ => return Belief::UNKNOWN,
            };
        Belief::certain(piece)
    };
    table.size().squares().zip(&shapes.beliefs).map(belief).collect()
}

/// The side whose pieces are as much lighter or darker than their square as the middle of `place` is than its rim.
fn by_shade(
    appearance: &Appearance,
    table: &Table,
    plan: &Plan,
    board: &BoardPose,
    place: Place,
) -> Option<Player> {
    let core = labels::core(table, plan, place, board).filter_map(|index| plan.colours[index]);
    let rim = plan.ring(plan.apparent(table.locate(place, board)), table.squares.radius);
    let seen = quantile(core.map(|colour| to_hsv(colour).z), 0.5)?
        - quantile(rim.map(|colour| to_hsv(colour).z), SHADED)?;
    let dark = darker(appearance)?;
    let [low, high] = [dark, dark.opponent()]
        .map(|side| appearance.pieces[side.index()].mean.z - appearance.empty(place).mean.z);
    match (seen - low) / (high - low) {
        share if share < NEAR => Some(dark),
        share => (share > 1.0 - NEAR).then_some(dark.opponent()),
    }
}

/// The side whose colour the other's would have in a shadow, if either.
fn darker(appearance: &Appearance) -> Option<Player> {
    let [x, o] = appearance.pieces.map(|piece| piece.mean.z);
    ((x - o).abs() > SHADE).then_some(if x < o { Player::X } else { Player::O })
}

/// Whether `piece` is on a square that surely holds no piece of its side.
pub(crate) fn is_shadow(
    table: &Table,
    board: &BoardPose,
    beliefs: &[Belief],
    piece: &Sighting,
) -> bool {
    table.size().squares().zip(beliefs).any(|(square, belief)| {
        let apart = (piece.spot - table.locate(Place::Board(square), board)).xy().norm();
        apart < table.board.pitch / 2.0
            && belief.sure().is_some_and(|there| there != piece.piece.owner())
    })
}
