//! Where the arm takes every piece to be, and so which it must move next.

use kibitz_board::{Board, Piece, Square};
use kibitz_motion::{Scene, Transfer, next_transfer};
use kibitz_table::{BoardPose, Place, Sighting, Survey, Table};
use nalgebra::Point3;

use super::trouble::Trouble;

/// A piece further than this many radii from a place's centre is put right. That is well before
/// any viewer would doubt it.
const SEATED: f64 = 0.45;
/// A piece within this many radii of a place's centre is in the way there.
const IN_THE_WAY: f64 = 1.5;
/// As shares of the room between neighbours, which matters only on a Go board: what a piece that is
/// put down needs on each side, and how far off its centre the arm may see it and leave it. The rest
/// of the room is for the camera's error.
const ELBOW_ROOM: f64 = 0.55;
const NEAT: f64 = 0.55;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Content {
    Empty,
    Piece(Sighting),
    /// A piece seems to be in its place, but vision is not sure of that place.
    Likely(Sighting),
    Unknown,
}

impl Content {
    fn piece(&self) -> Option<Sighting> {
        match *self {
            Self::Piece(piece) | Self::Likely(piece) => Some(piece),
            _ => None,
        }
    }
}

/// One piece to move.
#[derive(Debug, Clone, Copy)]
pub(super) struct Errand {
    pub seen: Sighting,
    /// Its place, unless it is astray.
    pub from: Option<Place>,
    pub to: Place,
}

#[derive(Debug, Clone)]
pub(super) struct Layout<'a> {
    table: &'a Table,
    pub board_pose: BoardPose,
    places: Vec<(Place, Content)>,
    /// The pieces that are in no place of their own.
    strays: Vec<Sighting>,
}

/// The metres between two pieces on neighbouring squares.
fn room(table: &Table) -> f64 {
    table.board.pitch - table.pieces.width
}

impl<'a> Layout<'a> {
    /// `touched` are the places that the arm has filled during this move.
    pub fn new(table: &'a Table, survey: &Survey, touched: &[Place]) -> Self {
        let mut strays = survey.pieces.clone();
        let content = |(place, seen): (Place, &Option<Option<Piece>>)| {
            let centre = table.locate(place, &survey.board_pose);
            let neat = if touched.contains(&place) { NEAT * room(table) } else { f64::MAX };
            let is_seated = |piece: &Sighting| {
                seen.is_none_or(|seen| seen == Some(piece.piece))
                    && !table.is_hole(place)
                    && (piece.spot - centre).xy().norm() <= neat.min(SEATED * table.squares.radius)
                    && !matches!(place, Place::Cache(colour, index) if table.kept_at(colour, index) != piece.piece)
            };
            match strays.iter().position(is_seated) {
                Some(index) if seen.is_none() => {
                    (place, Content::Likely(strays.swap_remove(index)))
                }
                Some(index) => (place, Content::Piece(strays.swap_remove(index))),
                None if *seen == Some(None) => (place, Content::Empty),
                None => (place, Content::Unknown),
            }
        };
        let places = table.places().zip(&survey.contents).map(content).collect();
        let mut layout = Self { table, board_pose: survey.board_pose, places, strays: Vec::new() };
        // A kind has only so many pieces, so any more that seem to lie about are something else.
        strays.sort_by(|a, b| layout.nearest(a.spot).1.total_cmp(&layout.nearest(b.spot).1));
        for stray in strays {
            if layout.missing(stray.piece) > 0 {
                layout.strays.push(stray);
            }
        }
        layout
    }

    /// How many pieces like `kind` are not in sight.
    pub fn missing(&self, kind: Piece) -> usize {
        let in_sight = self.pieces().filter(|seen| seen.piece == kind).count();
        self.table.cache_for(kind).count().saturating_sub(in_sight)
    }

    /// The squares that are in doubt, though no stray piece is in the way there.
    pub fn unexplained(&self) -> Vec<Square> {
        let doubt = |&(place, content): &(Place, Content)| match (place, content) {
            (Place::Board(square), Content::Unknown | Content::Likely(_))
                if self.in_the_way(place).next().is_none() =>
            {
                Some(square)
            }
            _ => None,
        };
        self.places.iter().filter_map(doubt).collect()
    }

    /// Whether nothing has been moved from this to `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        let near =
            |a: Sighting, b: Sighting| (a.spot - b.spot).norm() < self.table.pieces.width / 4.0;
        self.unexplained() == other.unexplained()
            && self.pieces().count() == other.pieces().count()
            && self.pieces().all(|a| other.pieces().any(|b| a.piece == b.piece && near(a, b)))
    }

    /// Everything that the arm must not hit.
    pub fn scene(&self) -> Scene {
        Scene::new(self.table, &self.board_pose, &Vec::from_iter(self.pieces()))
    }

    pub fn locate(&self, place: Place) -> Point3<f64> {
        self.table.locate(place, &self.board_pose)
    }

    /// The place nearest to `spot`, and how far that is.
    pub fn nearest(&self, spot: Point3<f64>) -> (Place, f64) {
        let apart =
            self.places.iter().map(|&(place, _)| (place, (self.locate(place) - spot).xy().norm()));
        apart.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a board has squares")
    }

    /// Whether `stray` is in no square's way, so that the game can go on without it.
    pub fn is_harmless(&self, stray: &Sighting) -> bool {
        self.table
            .empty_board()
            .cells()
            .all(|square| self.in_the_way(Place::Board(square)).all(|other| other != stray))
    }

    /// What to move next toward `target`, if anything. Harmless strays are left where they are if
    /// they `may_lie`, or have nowhere to go. A spare that may lie is taken last.
    pub fn next(
        &self,
        target: &Board,
        may_lie: impl Fn(&Sighting) -> bool,
    ) -> Result<Option<Errand>, Trouble> {
        Ok(self.wanted(target, may_lie)?.map(|errand| self.making_room_for(errand)))
    }

    /// `errand`; or if a neighbour crowds its place, the errand that sets that neighbour straight.
    fn making_room_for(&self, errand: Errand) -> Errand {
        let crowder = |errand: &Errand| {
            let (centre, need) = (self.locate(errand.to), ELBOW_ROOM * room(self.table));
            self.places.iter().find_map(|&(place, content)| {
                let piece = content.piece()?;
                let gap = (piece.spot - centre).xy().norm() - self.table.pieces.width;
                let is_other = piece != errand.seen && matches!(place, Place::Board(_));
                (is_other && gap < need).then_some(Errand {
                    seen: piece,
                    from: Some(place),
                    to: place,
                })
            })
        };
        let chain = std::iter::successors(Some(errand), crowder).take(self.places.len());
        chain.last().unwrap_or(errand)
    }

    fn wanted(
        &self,
        target: &Board,
        may_lie: impl Fn(&Sighting) -> bool,
    ) -> Result<Option<Errand>, Trouble> {
        for &piece in &self.strays {
            match self.home(&piece, target) {
                home if self.is_harmless(&piece) && (may_lie(&piece) || home.is_err()) => {}
                home => return Ok(Some(Errand { seen: piece, from: None, to: home? })),
            }
        }
        let mut board = self.table.empty_board();
        for (place, content) in &self.places {
            if let (&Place::Board(square), Some(seen)) = (place, content.piece()) {
                board.set(square, kibitz_board::Content::Piece(seen.piece));
            }
        }
        let Some(Transfer { piece: kind, from, to }) = next_transfer(&board, target) else {
            return Ok(None);
        };
        let cache = self.table.cache_for(kind);
        let spares = cache.clone().rev().filter_map(|place| Some((place, self.piece(place)?)));
        let from = from
            .map(Place::Board)
            .or_else(|| spares.min_by_key(|(_, spare)| may_lie(spare)).map(|(place, _)| place));
        let piece = from.and_then(|place| self.piece(place)).ok_or(Trouble::NoPiece(kind))?;
        let to = to
            .map(Place::Board)
            .or_else(|| cache.clone().find(|&place| self.is_free(place, &piece)));
        Ok(Some(Errand { seen: piece, from, to: to.ok_or(Trouble::NoRoom(kind))? }))
    }

    /// Takes `errand` as done.
    pub fn settle(&mut self, errand: &Errand) {
        let moved = Sighting { spot: self.locate(errand.to), ..errand.seen };
        self.strays.retain(|stray| *stray != errand.seen);
        for (place, content) in &mut self.places {
            if *place == errand.to {
                *content = Content::Piece(moved);
            } else if Some(*place) == errand.from {
                *content = Content::Empty;
            }
        }
    }

    /// The nearest free place where `stray` is wanted: on the board if it can be.
    fn home(&self, stray: &Sighting, target: &Board) -> Result<Place, Trouble> {
        let wanted =
            target.cells().filter(|&square| target.content(square).piece() == Some(stray.piece));
        let apart = |place: &Place| (self.locate(*place) - stray.spot).norm();
        let best = |places: Vec<Place>| {
            places
                .into_iter()
                .filter(|&place| self.is_free(place, stray))
                .min_by(|a, b| apart(a).total_cmp(&apart(b)))
        };
        let place = best(wanted.map(Place::Board).collect())
            .or_else(|| best(self.table.cache_for(stray.piece).collect()));
        place.ok_or(Trouble::NoRoom(stray.piece))
    }

    /// Whether `place` is empty, or will be once `piece` has been picked up.
    fn is_free(&self, place: Place, piece: &Sighting) -> bool {
        let is_empty = self.places.contains(&(place, Content::Empty));
        match Vec::from_iter(self.in_the_way(place)).as_slice() {
            [] => is_empty,
            [only] => *only == piece && self.piece(place).is_none(),
            _ => false,
        }
    }

    fn in_the_way(&self, place: Place) -> impl Iterator<Item = &Sighting> {
        let (centre, reach) = (self.locate(place), IN_THE_WAY * self.table.squares.radius);
        self.strays.iter().filter(move |stray| (stray.spot - centre).xy().norm() <= reach)
    }

    fn piece(&self, wanted: Place) -> Option<Sighting> {
        self.places.iter().find(|(place, _)| *place == wanted)?.1.piece()
    }

    fn pieces(&self) -> impl Iterator<Item = Sighting> {
        let seated = self.places.iter().filter_map(|(_, content)| content.piece());
        seated.chain(self.strays.iter().copied())
    }
}
