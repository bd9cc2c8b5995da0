//! A turn, as the difference between two boards tells it.

use kibitz_board::{Board, Piece, Position, Square};

use super::chain::Jumps;

/// What a turn does.
pub(super) struct Edit {
    /// The first is the one that the turn is named after.
    pub steps: Vec<Step>,
    /// The pieces that change where they stand, as those that are turned over do.
    pub turned: Vec<Step>,
    /// The squares that are left empty, though no step leaves them.
    pub removed: Vec<Square>,
    /// Whether the opponent, or the board, ends with fewer pieces.
    pub captures: bool,
}

/// A piece that arrives on a square.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// None for a piece that is put down.
    pub from: Option<Square>,
    pub to: Square,
    /// As it sets out.
    pub piece: Piece,
    /// What it is promoted to.
    pub becomes: Option<Piece>,
}

impl Edit {
    pub fn between(position: &Position, after: &Board) -> Self {
        let (before, mover) = (&position.board, Some(position.to_move));
        let piece = |board: &Board, square| board.content(square).piece();
        let changed = before.differences(after);
        let held = |board| changed.iter().filter_map(move |&at| Some((at, piece(board, at)?)));
        let (mut gone, mut come) = (Vec::from_iter(held(before)), Vec::from_iter(held(after)));
        let opponent = position.to_move.opponent();
        let captures = come.len() < gone.len() || after.count(opponent) < before.count(opponent);
        come.sort_by_key(|&(to, new)| (new.owner() != mover, piece(before, to).is_some()));

        let (mut steps, mut turned) = (Vec::new(), Vec::new());
        for (to, new) in come {
            let may_promote = steps.is_empty() && new.owner() == mover;
            let is_source = |&(from, old): &(Square, Piece)| {
                from != to && (old == new || may_promote && old.owner() == mover)
            };
            let sources = (0..gone.len()).filter(|&index| is_source(&gone[index]));
            let source =
                sources.min_by_key(|&index| (gone[index].1 != new, gone[index].0.distance(to)));
            let put = Step { from: None, to, piece: new, becomes: None };
            let is_vacated = steps.iter().any(|step: &Step| step.from == Some(to));
            match source.map(|index| gone.remove(index)) {
                Some((from, old)) => steps.push(Step {
                    from: Some(from),
                    to,
                    piece: old,
                    becomes: (old != new).then_some(new),
                }),
                None if steps.is_empty() || is_vacated || piece(before, to).is_none() => {
                    steps.push(put)
                }
                None => turned.push(put),
            }
        }
        let removed = gone.iter().map(|&(at, _)| at).filter(|&at| piece(after, at).is_none());
        let mut edit = Self { steps, turned, removed: removed.collect(), captures };
        if edit.steps.is_empty() {
            edit.steps.extend(edit.round_trip(position));
        }
        edit
    }

    /// The step of a piece that has jumped all that are removed, and is back where it began.
    fn round_trip(&self, &Position { ref board, to_move }: &Position) -> Option<Step> {
        /// It takes so many jumps to go round.
        const FEWEST: usize = 3;
        let mut own = board.squares_with(Some(to_move)).filter(|_| self.removed.len() >= FEWEST);
        let home =
            own.find(|&home| Jumps::new(board, home, &self.removed).path_to(home).is_some())?;
        Some(Step {
            from: Some(home),
            to: home,
            piece: board.content(home).piece()?,
            becomes: None,
        })
    }

    /// The jumps that its first step could be made of.
    pub fn jumps<'a>(&'a self, before: &'a Board) -> Option<Jumps<'a>> {
        let from = self.steps.first()?.from.filter(|_| !self.removed.is_empty())?;
        Some(Jumps::new(before, from, &self.removed))
    }

    /// `O-O` or `O-O-O`, if two unlike pieces of one side pass each other on a row. There is an O for
    /// each square between them.
    pub fn castling(&self) -> Option<&'static str> {
        let [one, other] = self.steps[..] else { return None };
        let (first, second) = (one.from?, other.from?);
        let is_castling = !self.captures
            && one.piece != other.piece
            && one.piece.owner() == other.piece.owner()
            && [second, one.to, other.to].iter().all(|square| square.row == first.row)
            && (first.col < second.col) != (one.to.col < other.to.col);
        match first.distance(second) - 1 {
            2 if is_castling => Some("O-O"),
            3 if is_castling => Some("O-O-O"),
            _ => None,
        }
    }

    /// Whether it takes one piece in passing: the one beside it, as it steps diagonally behind that.
    pub fn is_en_passant(&self) -> bool {
        let ([Step { from: Some(from), to, .. }], [taken]) = (&self.steps[..], &self.removed[..])
        else {
            return false;
        };
        from.distance(*to) == 1 && *taken == Square { row: from.row, col: to.col }
    }
}
