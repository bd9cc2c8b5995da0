//! The board, the pieces and the start, as facts.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use kibitz_board::{Piece, Player, Square};
use kibitz_rules::{Setting, Way};

use super::logic::Arg;
use super::symbols::Symbols;

/// What follows the last cell.
pub(super) const END: &str = "end";

/// The name of a link, by its rows and columns from -1.
const COMPASS: [[&str; 3]; 3] = [
    ["northwest", "north", "northeast"],
    ["west", "no_way", "east"],
    ["southwest", "south", "southeast"],
];

const LINK: &str = "(<= (link ?way (square ?row ?column) (square ?to_row ?to_column))
    (stride ?way ?down ?right) (shift ?down ?row ?to_row) (shift ?right ?column ?to_column)
    (on_board (square ?row ?column)) (on_board (square ?to_row ?to_column)))";

pub(super) fn square(at: Square) -> Arg {
    Arg::Word(format!("(square {} {})", at.row, at.col))
}

pub(super) fn way_word(way: Way) -> Arg {
    Arg::Word(way_name(way))
}

fn way_name(way: Way) -> String {
    match way {
        Way::Link(down, right) => COMPASS[(down + 1) as usize][(right + 1) as usize].into(),
        Way::Leap(down, right) => {
            let rows = if down < 0 { "north" } else { "south" };
            let columns = if right < 0 { "west" } else { "east" };
            format!("{rows}{}_{columns}{}", down.abs(), right.abs())
        }
    }
}

/// The symbols of the kinds and of the pieces, such as `pawn` and `x_pawn`.
pub(super) struct Pieces {
    kinds: BTreeMap<String, String>,
    pieces: BTreeMap<Piece, String>,
}

impl Pieces {
    pub fn new(setting: &Setting) -> Self {
        let (mut symbols, mut kinds, mut pieces) =
            (Symbols::default(), BTreeMap::new(), BTreeMap::new());
        for kind in &setting.kinds {
            let own = symbols.fresh(if kind.name == "piece" { "plain" } else { &kind.name });
            for &piece in &kind.pieces {
                let symbol = match piece.owner() {
                    Some(side) if piece == Piece::plain(side) => side.to_string(),
                    Some(side) => symbols.fresh(&format!("{side}_{own}")),
                    None => own.clone(),
                };
                pieces.insert(piece, symbol);
            }
            kinds.insert(kind.name.clone(), own);
        }
        Self { kinds, pieces }
    }

    pub fn kind(&self, name: &str) -> String {
        self.kinds.get(name).cloned().unwrap_or_default()
    }

    pub fn symbol(&self, piece: Piece) -> String {
        self.pieces.get(&piece).cloned().unwrap_or_default()
    }

    /// A fact for each piece, in the order of the setting's kinds.
    pub fn facts(&self, setting: &Setting) -> String {
        let mut facts = Vec::new();
        for kind in &setting.kinds {
            for &piece in &kind.pieces {
                let owner = piece.owner().as_ref().map_or("neither".into(), Player::to_string);
                facts.push(format!(
                    "(piece {} {owner} {})",
                    self.symbol(piece),
                    self.kind(&kind.name)
                ));
            }
        }
        lines(facts)
    }

    pub fn start(&self, setting: &Setting) -> String {
        let board = setting.initial.board;
        let cells = board.cells().filter_map(|at| {
            Some(format!(
                "(init (cell {} {} {}))",
                at.row,
                at.col,
                self.symbol(board.content(at).piece()?)
            ))
        });
        lines([format!("(init (control {}))", setting.initial.to_move)].into_iter().chain(cells))
    }
}

pub(super) fn cells(setting: &Setting) -> String {
    lines(
        setting
            .initial
            .board
            .cells()
            .map(|at| format!("(on_board (square {} {}))", at.row, at.col)),
    )
}

/// Row by row from the top.
pub(super) fn order_of_cells(setting: &Setting) -> String {
    let cells = setting.initial.board.cells().map(|at| format!("(square {} {})", at.row, at.col));
    let cells = Vec::from_iter(cells.chain([END.to_owned()]));
    lines(cells.windows(2).map(|pair| format!("(next_cell {} {})", pair[0], pair[1])))
}

pub(super) fn succession(numbers: &RangeInclusive<i64>) -> String {
    lines(
        (*numbers.start()..*numbers.end()).map(|number| format!("(succ {number} {})", number + 1)),
    )
}

/// One rule serves the leaps and the lattice. The drawn lines' links are listed.
pub(super) fn links(setting: &Setting, ways: &BTreeSet<Way>) -> String {
    let (mut strides, mut distances, mut drawn) = (Vec::new(), BTreeSet::new(), Vec::new());
    for &way in ways {
        let (Way::Link(down, right) | Way::Leap(down, right)) = way;
        let is_regular = matches!(way, Way::Leap(..)) || setting.lattice.links((down, right));
        if is_regular {
            strides.push(format!("(stride {} {down} {right})", way_name(way)));
            distances.extend([down, right]);
        }
        for (from, to) in setting.pairs(way) {
            if !is_regular || from.offset_to(to) != (down, right) {
                let [from, to] = [from, to].map(|at| format!("(square {} {})", at.row, at.col));
                drawn.push(format!("(link {} {from} {to})", way_name(way)));
            }
        }
    }
    let side = 0..i32::from(setting.size().rows().max(setting.size().cols()));
    let mut shifts = Vec::new();
    for distance in distances {
        let starts = side.clone().filter(|from| side.contains(&(from + distance)));
        shifts.extend(starts.map(|from| format!("(shift {distance} {from} {})", from + distance)));
    }
    let rule = if shifts.is_empty() { "" } else { LINK };
    let parts = [rule.to_owned(), lines(strides), lines(shifts), lines(drawn)];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
}

/// Several to a line.
pub(super) fn lines(facts: impl IntoIterator<Item = String>) -> String {
    super::text::wrapped(facts, "")
}
