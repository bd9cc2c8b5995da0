//! The rules of Go: no suicide, and no taking back a ko at once.

use std::cmp::Ordering;

use kibitz_board::{Board, Game, Outcome, Player, Position, Recordable, Size, Square};

/// Go, where x is Black. Two passes end the game, and the greater area wins, with no komi.
#[derive(Debug, Clone, Copy)]
pub struct Go {
    size: Size,
}

/// A position, and what the last moves forbid or end.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct GoState {
    position: Position,
    ko: Option<Square>,
    passes: u8,
}

/// A turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GoMove {
    /// A stone on this point.
    Place(Square),
    /// No stone.
    Pass,
}

impl Go {
    /// On a board of this size.
    pub fn new(size: Size) -> Self {
        Self { size }
    }

    fn is_legal(&self, state: &GoState, square: Square) -> bool {
        let Position { board, .. } = &state.position;
        let breathes = || {
            neighbours(board, square).any(|next| board.at(next).is_none())
                || breathless(&self.play(state, &GoMove::Place(square)).position.board, square)
                    .is_empty()
        };
        board.at(square).is_none() && state.ko != Some(square) && breathes()
    }
}

impl Game for Go {
    type State = GoState;
    type Move = GoMove;

    fn initial(&self) -> GoState {
        self.set_up(Position { board: Board::empty(self.size), to_move: Player::X })
    }

    fn to_move(&self, state: &GoState) -> Player {
        state.position.to_move
    }

    fn moves(&self, state: &GoState) -> Vec<GoMove> {
        self.moves_on(state, &Vec::from_iter(self.size.squares()))
    }

    fn play(&self, state: &GoState, chosen: &GoMove) -> GoState {
        let Position { mut board, to_move: player } = state.position;
        let to_move = player.opponent();
        let GoMove::Place(square) = *chosen else {
            let passes = state.passes.saturating_add(1);
            return GoState { position: Position { board, to_move }, ko: None, passes };
        };
        board = board.with(square, Some(player));
        let is_alone = neighbours(&board, square).all(|next| board.at(next) == Some(to_move));
        let captured = capture(&mut board, to_move, neighbours(&state.position.board, square));
        let ko = captured.first().copied().filter(|_| is_alone && captured.len() == 1);
        GoState { position: Position { board, to_move }, ko, passes: 0 }
    }

    fn outcome(&self, state: &GoState) -> Option<Outcome> {
        let board = &state.position.board;
        let area = |player: Player| {
            let is_own = |&square: &Square| {
                let region = region(board, square);
                let border = region.iter().flat_map(|&square| neighbours(board, square));
                border.filter_map(|square| board.at(square)).all(|owner| owner == player)
            };
            board.count(player) + board.squares_with(None).filter(is_own).count()
        };
        (state.passes >= 2).then(|| match area(Player::X).cmp(&area(Player::O)) {
            Ordering::Greater => Outcome::Win(Player::X),
            Ordering::Less => Outcome::Win(Player::O),
            Ordering::Equal => Outcome::Draw,
        })
    }
}

impl Recordable for Go {
    fn board(&self, state: &GoState) -> Board {
        state.position.board
    }

    /// Stones with no liberty have been captured, and not yet taken off.
    fn set_up(&self, Position { mut board, to_move }: Position) -> GoState {
        for side in [to_move, to_move.opponent()] {
            capture(&mut board, side, self.size.squares());
        }
        GoState { position: Position { board, to_move }, ko: None, passes: 0 }
    }

    fn moves_on(&self, state: &GoState, squares: &[Square]) -> Vec<GoMove> {
        let legal = squares.iter().filter(|&&square| self.is_legal(state, square));
        legal.map(|&square| GoMove::Place(square)).chain([GoMove::Pass]).collect()
    }

    /// White waits while Black puts down a handicap, or White begins.
    fn expects_pass(&self, state: &GoState) -> bool {
        let Position { board, to_move } = &state.position;
        board.count(Player::O) == 0 && (*to_move == Player::O || board.count(Player::X) == 0)
    }
}

fn neighbours(board: &Board, square: Square) -> impl Iterator<Item = Square> + use<> {
    let size = board.size();
    [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(move |step| size.shift(square, step))
}

/// The points that are joined to `start` and hold the same.
fn region(board: &Board, start: Square) -> Vec<Square> {
    let (mut region, mut done) = (vec![start], 0);
    while let Some(&square) = region.get(done) {
        for next in neighbours(board, square) {
            if board.at(next) == board.at(start) && !region.contains(&next) {
                region.push(next);
            }
        }
        done += 1;
    }
    region
}

/// The group on `square` if it has no liberty, or else nothing.
fn breathless(board: &Board, square: Square) -> Vec<Square> {
    let has_liberty =
        |&stone: &Square| neighbours(board, stone).any(|next| board.at(next).is_none());
    let group = (!has_liberty(&square)).then(|| region(board, square));
    group.filter(|group| !group.iter().any(has_liberty)).unwrap_or_default()
}

/// Takes off the groups of `side` on `squares` that have no liberty, and gives their stones.
fn capture(board: &mut Board, side: Player, squares: impl Iterator<Item = Square>) -> Vec<Square> {
    let mut captured = Vec::new();
    for square in squares {
        if board.at(square) == Some(side) {
            let group = breathless(board, square);
            *board = group.iter().fold(*board, |board, &stone| board.with(stone, None));
            captured.extend(group);
        }
    }
    captured
}
