//! What is in the box: the board, the pieces and where they start.

mod check;
mod facing;
mod fixed;
mod lattice;
mod notation;
mod statements;

use kibitz_board::{Content, Legend, Owner, Piece, Player, Position, Size, Square};

pub use self::facing::Facing;
pub use self::lattice::{Curve, Heading, Lattice, Way};
pub use self::notation::Notation;

/// The board, the pieces and where they start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setting {
    /// The board with its holes and first pieces, and who moves first.
    pub initial: Position,
    /// At least one, and at most [`Setting::MAX_KINDS`].
    pub kinds: Vec<Kind>,
    /// The links between cells, beside `lines` and `curves`.
    pub lattice: Lattice,
    /// The drawn lines, by their ends and corners.
    pub lines: Vec<Vec<Square>>,
    /// The lines that bend.
    pub curves: Vec<Curve>,
    /// Which way is ahead for x. Player o faces the other way.
    pub facing: Facing,
    /// What people call x and o, if anything else.
    pub names: [Option<String>; 2],
    /// How people name cells.
    pub notation: Notation,
    /// The pieces that start in hand, and how many of each.
    pub hands: Vec<(Piece, i32)>,
}

/// A kind of piece.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kind {
    /// In the singular, such as `pawn`.
    pub name: String,
    /// x's, o's or both; or one that is neutral.
    pub pieces: Vec<Piece>,
}

impl Kind {
    /// The only kind of a game that names none: `piece`, written `x` and `o`.
    pub fn plain() -> Self {
        Self { name: "piece".into(), pieces: Player::BOTH.map(Piece::plain).into() }
    }

    /// The owner's piece of this kind, if it has one.
    pub fn piece(&self, owner: Owner) -> Option<Piece> {
        self.pieces.iter().copied().find(|piece| piece.owner() == owner)
    }
}

impl Setting {
    /// The most kinds of piece in a game.
    pub const MAX_KINDS: usize = 30;

    /// A board of squares that starts at `initial`, with a kind for each letter on it. A letter in both
    /// cases is one kind.
    pub fn new(initial: Position) -> Self {
        let board = initial.board;
        let mut pieces = Vec::from_iter(board.cells().filter_map(|at| board.content(at).piece()));
        if pieces.iter().all(|piece| Some(*piece) == piece.owner().map(Piece::plain)) {
            pieces = Kind::plain().pieces;
        }
        Self::with_pieces(initial, &pieces)
    }

    /// The same, for a game with `pieces`.
    pub fn with_pieces(initial: Position, pieces: &[Piece]) -> Self {
        let mut kinds: Vec<Kind> = Vec::new();
        for &piece in pieces {
            let is_plain = piece.owner().map(Piece::plain) == Some(piece);
            let letter = piece.letter().to_ascii_uppercase();
            let name = match piece.owner() {
                _ if is_plain => Kind::plain().name,
                Some(_) => letter.into(),
                None => format!("neutral {}", piece.letter()),
            };
            let has_room = |kind: &Kind| kind.piece(piece.owner()).is_none_or(|own| own == piece);
            match kinds.iter_mut().find(|kind| kind.name == name) {
                Some(kind) if has_room(kind) => kind.pieces.push(piece),
                Some(_) => kinds.push(Kind { name: format!("second {name}"), pieces: vec![piece] }),
                None => kinds.push(Kind { name, pieces: vec![piece] }),
            }
        }
        for kind in &mut kinds {
            kind.pieces.sort();
            kind.pieces.dedup();
        }
        kinds.dedup();
        Self {
            initial,
            kinds,
            lattice: Lattice::default(),
            lines: Vec::new(),
            curves: Vec::new(),
            facing: Facing::default(),
            names: [None, None],
            notation: Notation::default(),
            hands: Vec::new(),
        }
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.initial.board.size()
    }

    /// Whether it has drawn lines or curves.
    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty() || !self.curves.is_empty()
    }

    /// What reads this game's boards.
    pub fn legend(&self) -> Legend {
        Legend::of(self.kinds.iter().flat_map(|kind| kind.pieces.iter().copied()))
    }

    /// The kind called `name`.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    /// The kind of `piece`.
    pub fn kind_of(&self, piece: Piece) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.pieces.contains(&piece))
    }

    /// The owner's piece of the kind called `name`; with no name, of its first kind.
    pub fn piece(&self, owner: Owner, name: Option<&str>) -> Option<Piece> {
        let named = self.kinds.iter().filter(|kind| name.is_none_or(|name| kind.name == name));
        named.filter_map(|kind| kind.piece(owner)).next()
    }

    /// Such as `White`; or `x`, if the game has no name for it.
    pub fn side_name(&self, side: Player) -> String {
        self.names[side.index()].clone().unwrap_or_else(|| side.to_string())
    }

    /// Such as `b3`.
    pub fn square_name(&self, square: Square) -> String {
        self.notation.square_name(self.size(), square)
    }

    /// The cells whose names `text` has, between spaces or commas.
    pub fn squares(&self, text: &str) -> Result<Vec<Square>, String> {
        let cell = |name| {
            let square = self.notation.square(self.size(), name).filter(|&at| self.is_cell(at));
            square.ok_or_else(|| format!("the board has no cell called {name:.20}"))
        };
        let names = text.split(|c: char| c == ',' || c.is_whitespace());
        names.filter(|name| !name.is_empty()).map(cell).collect()
    }

    /// Whether `square` is no hole.
    pub fn is_cell(&self, square: Square) -> bool {
        self.initial.board.content(square) != Content::Hole
    }

    /// The rows down and the columns to the right that lie `ahead` and to the `right` of `player`.
    pub fn offset(&self, player: Player, ahead: i32, right: i32) -> (i32, i32) {
        let (down, across) = self.facing.heading(player);
        (ahead * down + right * across, ahead * across - right * down)
    }

    /// Each cell, with a cell that `way` leads to from it.
    pub fn pairs(&self, way: Way) -> Vec<(Square, Square)> {
        let (Way::Link(down, right) | Way::Leap(down, right)) = way;
        let (is_link, mut pairs) = (matches!(way, Way::Link(..)), Vec::new());
        if !is_link || self.lattice.links((down, right)) {
            for from in self.initial.board.cells() {
                let to = self.size().shift(from, (down, right)).filter(|&to| self.is_cell(to));
                pairs.extend(to.map(|to| (from, to)));
            }
        }
        for corners in self.lines.iter().filter(|_| is_link) {
            for link in lattice::cells_along(&self.initial.board, corners).windows(2) {
                for (from, to) in [(link[0], link[1]), (link[1], link[0])] {
                    let (rows, cols) = from.offset_to(to);
                    if from != to && (rows.signum(), cols.signum()) == (down, right) {
                        pairs.push((from, to));
                    }
                }
            }
        }
        for Curve { heading, cells } in self.curves.iter().filter(|_| is_link) {
            let links = cells.array_windows().filter(|[from, to]| from != to);
            if heading.signs() == (down, right) {
                pairs.extend(links.map(|&[from, to]| (from, to)));
            } else if heading.signs() == (-down, -right) {
                pairs.extend(links.map(|&[from, to]| (to, from)));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }
}
