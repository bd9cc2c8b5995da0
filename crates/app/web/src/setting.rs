//! What the browser needs to draw a game, as `page/src/setting.js` describes it.

use kibitz_board::Player;
use kibitz_rules::{Lattice, Setting, Way};
use serde_json::{Map, Value, json};

/// One of each two opposite directions.
const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub fn describe(setting: &Setting) -> Value {
    let (size, notation) = (setting.size(), setting.notation);
    let mut pieces = Map::new();
    for kind in &setting.kinds {
        for piece in &kind.pieces {
            pieces
                .insert(piece.letter().into(), json!({"kind": kind.name, "owner": piece.owner()}));
        }
    }
    let rows = (0..size.rows()).map(|row| notation.row_number(size, row).to_string());
    json!({
        "lattice": setting.lattice.name(),
        "links": links(setting),
        "notation": notation.name(),
        "rows": Vec::from_iter(rows),
        "columns": Vec::from_iter((0..size.cols()).map(|col| notation.column_letter(col))),
        "squares": Vec::from_iter(size.squares().map(|square| setting.square_name(square))),
        "sides": {"x": setting.side_name(Player::X), "o": setting.side_name(Player::O)},
        "facing": setting.facing.name(),
        "pieces": pieces,
    })
}

/// The pairs of cells that a line joins. Squares and hexagons show their neighbours by touching them.
fn links(setting: &Setting) -> Vec<[usize; 2]> {
    let lattice = if setting.lattice == Lattice::Points { Lattice::Points } else { Lattice::Lines };
    let (drawn, mut links) = (Setting { lattice, ..setting.clone() }, Vec::new());
    for (down, right) in DIRECTIONS {
        for (from, to) in drawn.pairs(Way::Link(down, right)) {
            links.push([from, to].map(|square| setting.size().index(square)));
        }
    }
    links
}
