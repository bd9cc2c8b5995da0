//! The sorts of the grammar that come from a game's board and pieces, and from a person's predicates.

use std::sync::Arc;

use kibitz_board::{Player, Square};
use kibitz_languages::clauses::Helper;
use kibitz_rules::language::{Idea, Operator, Term, Type};
use kibitz_rules::{Lattice, Setting};

use super::{Breadth, Grammar, Without, term};

/// A side of the board has at least so many cells.
const SHORTEST_SIDE: usize = 3;

impl<'a> Grammar<'a> {
    pub fn new(setting: &Setting, helpers: &[Helper], without: &'a Without) -> Self {
        let open = |name: &str, of| [Term::Parameter(name.into(), of)];
        let mut grammar = Self { supplied: Default::default(), without }
            .with("Kind", kinds(setting))
            .with("Aim", open("Aim", Type::Ways))
            .with("Onto", open("Onto", Type::Cells));
        grammar.supplied.insert("Axes", axes(setting));
        for helper in helpers {
            let (origin, it) = (term("origin", []), term("it", []));
            grammar = match (helper.squares, helper.term()) {
                (0, fact) => grammar.with("OwnFact", fact),
                (1, Some(cells)) => grammar.with("OwnCells", [cells]),
                (1, None) => grammar.with("OwnMoveFact", [helper.holds(&[it])]),
                (2, Some(path)) => grammar.with("OwnPath", [path]),
                (2, None) => grammar.with("OwnMoveFact", [helper.holds(&[origin, it])]),
                _ => grammar,
            };
        }
        grammar
    }

    /// The same, with the places that only a wide search needs.
    pub fn with_places(self, setting: &Setting) -> Self {
        self.with("Zone", zones(setting)).with("Side", sides(setting))
    }
}

/// None, where each side has only one.
fn kinds(setting: &Setting) -> Vec<Term> {
    let of = |side| setting.kinds.iter().filter(move |kind| kind.piece(Some(side)).is_some());
    if Player::BOTH.iter().all(|&side| of(side).count() <= 1) {
        return Vec::new();
    }
    let owned = setting.kinds.iter().filter(|kind| kind.piece(None).is_none());
    owned.map(|kind| Term::Kind(kind.name.as_str().into())).collect()
}

fn axes(setting: &Setting) -> Vec<(Breadth, Term)> {
    use Breadth::{Narrow, Wide};
    let has_links = |way: &_| !setting.pairs(*way).is_empty();
    let (mut all, mut known) = (Vec::new(), vec![Vec::new()]);
    for (breadth, name) in [
        (Narrow, "any_way"),
        (Narrow, "straight"),
        (Wide, "diagonally"),
        (Wide, "horizontally"),
        (Wide, "vertically"),
    ] {
        let ways = term(name, []);
        let links = ways.expand().and_then(|ways| setting.ways(&ways, Player::X, None));
        let links = Vec::from_iter(links.into_iter().flatten().filter(has_links));
        if !known.contains(&links) {
            known.push(links);
            all.push((breadth, ways));
        }
    }
    all
}

fn zones(setting: &Setting) -> Vec<Term> {
    let (size, board) = (setting.size(), setting.initial.board);
    let ranks = if setting.facing.heading(Player::X).0 == 0 { size.cols() } else { size.rows() };
    let mut all = Vec::new();
    for rank in 2..i32::from(ranks) {
        all.push(term("first_rows(A)", [&rank.into()]));
        all.extend((rank <= 3).then(|| term("nth_row(A)", [&rank.into()])));
    }
    for first in 2..=i32::from(size.cols()).saturating_add(1) / 2 {
        let last = i32::from(size.cols()) + 1 - first;
        all.push(Operator::Columns.of([first.into(), last.into()]));
    }
    let starts = Player::BOTH.map(|side| Vec::from_iter(board.squares_with(Some(side))));
    if let Some(body) = region(setting, &starts) {
        let idea = Idea {
            name: "starting_squares".into(),
            parameters: Vec::new(),
            body,
            phrases: Vec::new(),
            comment: String::new(),
        };
        let own = Term::Idea(Arc::new(idea), [].into());
        all.extend([term("opponent(A)", [&own]), own]);
    }
    all
}

/// The term for some cells of x's and some of o's, unless there are none.
pub(crate) fn region(setting: &Setting, cells: &[Vec<Square>; 2]) -> Option<Term> {
    let named = |cells: &[Square]| match cells {
        [] => term("nowhere", []),
        _ => Operator::Squares.of([setting.names_of(cells)]),
    };
    match cells {
        [x, o] if x == o => (!x.is_empty()).then(|| named(x)),
        [x, o] => Some(term("if(you_are(x), A, B)", [&named(x), &named(o)])),
    }
}

/// Among hexagons, a side's cells lack the links of two neighbouring directions.
fn sides(setting: &Setting) -> Vec<Term> {
    let mut all = Vec::from(
        ["top_row", "bottom_row", "left_column", "right_column"].map(|row| term(row, [])),
    );
    if matches!(setting.lattice, Lattice::Hexagons | Lattice::HexagonsLeaningLeft) {
        let compass = setting.lattice.compass();
        let way = |place: usize| {
            let (down, right) = compass[place % compass.len()];
            Operator::Compass.of([down.into(), right.into()])
        };
        let side = |place| term("edge(A) & edge(B)", [&way(place), &way(place + 1)]);
        all.extend((0..compass.len()).map(side));
    }
    let mut known = Vec::new();
    all.retain(|side| {
        let cells = side.expand().and_then(|side| setting.fixed_cells(&side, Player::X));
        let cells = cells.unwrap_or_default();
        let is_new = cells.len() >= SHORTEST_SIDE && !known.contains(&cells);
        known.push(cells);
        is_new
    });
    all
}
