//! The same game from another side of the table, or with the colours changed over.

use kibitz_board::{Board, Outcome, Player, Recordable, Size, Square};
use kibitz_records::log::{Notes, Record, Unsure, Watched};

use super::Filmed;
use super::step::Step;
use crate::Frame;

/// So many turns of a game are enough to show which way round it is.
const TELLING_TURNS: usize = 40;

/// A game is still on the board if this share of the squares that it has changed are as it left them.
const STILL_THERE: f32 = 0.75;

/// A way to turn a board, and to name its sides.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Symmetry {
    /// Clockwise.
    pub quarter_turns: u8,
    /// Left for right, before it is turned.
    pub is_mirrored: bool,
    /// x for o.
    pub swaps_sides: bool,
}

impl Symmetry {
    /// Those that keep a board's size, the plainest first.
    fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        let all = (0..16_u8).map(|bits| Self {
            quarter_turns: [0, 2, 1, 3][usize::from(bits / 2 % 4)],
            is_mirrored: bits >= 8,
            swaps_sides: bits % 2 == 1,
        });
        all.filter(move |symmetry| symmetry.quarter_turns % 2 == 0 || size == size.transposed())
    }

    /// The one under which the pictures of `filmed` fit `game` best: by its start, its opener and its legal turns.
    pub fn fitting(game: &impl Recordable, filmed: &Filmed) -> Self {
        let initial = game.initial();
        let (start, first) = (game.board(&initial), game.to_move(&initial));
        let fit = |symmetry: &Self| {
            let stretches = symmetry.of_game(&filmed.watched).stretches();
            let turns = stretches.iter().flat_map(|(_, record)| {
                record.states(game).into_iter().zip(record.boards.iter().skip(1))
            });
            let is_legal = |(state, next): &(_, &Board)| game.moves(state).contains(next);
            let astray = start.differences(&stretches[0].1.boards[0]).len();
            let opens = symmetry.of_side(Player::X) == first;
            2 * (turns.take(TELLING_TURNS).filter(is_legal).count() as isize - astray as isize)
                + isize::from(opens)
        };
        let best =
            Self::all(start.size()).min_by_key(|symmetry| -fit(symmetry)).unwrap_or_default();
        Self { swaps_sides: best.swaps_sides != (filmed.opener != Player::X), ..best }
    }

    /// The one under which `frame` shows `board`, if there is one. The game began with `start`.
    pub(crate) fn showing(frame: &Frame, board: &Board, start: &Board) -> Option<Self> {
        let (size, changed) = (board.size(), board.differences(start));
        let misses = |symmetry: &Self| {
            let shown = Vec::from_iter(symmetry.of_frame(size, frame).plain());
            let differs = |&&square: &&Square| shown[size.index(square)] != Some(board.at(square));
            changed.iter().filter(differs).count()
        };
        let best = Self::all(size).min_by_key(misses)?;
        let alike = (changed.len() - misses(&best)) as f32;
        (alike > 0.0 && alike >= STILL_THERE * changed.len() as f32).then_some(best)
    }

    fn of_side(self, side: Player) -> Player {
        side.after(self.swaps_sides.into())
    }

    /// Where a square goes.
    fn of_square(self, size: Size, mut square: Square) -> Square {
        let mut size = size;
        if self.is_mirrored {
            square.col = size.cols() - 1 - square.col;
        }
        for _ in 0..self.quarter_turns {
            (square, size) =
                (Square { row: square.col, col: size.rows() - 1 - square.row }, size.transposed());
        }
        square
    }

    fn of_belief<T>(self, [empty, x, o]: [T; 3]) -> [T; 3] {
        if self.swaps_sides { [empty, o, x] } else { [empty, x, o] }
    }

    pub(super) fn of_board(self, board: &Board) -> Board {
        let size = board.size();
        size.squares().fold(Board::empty(size), |turned, square| {
            turned
                .with(self.of_square(size, square), board.at(square).map(|side| self.of_side(side)))
        })
    }

    /// A frame of a board of `size`.
    pub fn of_frame(self, size: Size, frame: &Frame) -> Frame {
        let mut turned = frame.clone();
        for (square, &costs) in size.squares().zip(&frame.costs) {
            turned.costs[size.index(self.of_square(size, square))] = self.of_belief(costs);
        }
        turned
    }

    pub(super) fn of_game(self, Watched { record, notes }: &Watched) -> Watched {
        let unsure = |&Unsure { turn, square, belief }: &Unsure| Unsure {
            turn,
            square: self.of_square(record.boards[turn].size(), square),
            belief: self.of_belief(belief),
        };
        let outcome = |outcome| match outcome {
            Outcome::Win(side) => Outcome::Win(self.of_side(side)),
            Outcome::Draw => Outcome::Draw,
        };
        Watched {
            record: Record {
                first: self.of_side(record.first),
                boards: record.boards.iter().map(|board| self.of_board(board)).collect(),
                outcome: record.outcome.map(outcome),
            },
            notes: Notes { unsure: notes.unsure.iter().map(unsure).collect(), ..notes.clone() },
        }
    }
}

/// Turns `games` so that they have one start, wherever the camera stood, and gives that start to a game
/// that was first seen a turn after it. It is `known`, or else the first board that suits most of them.
pub fn align(games: &mut [Watched], known: Option<Board>) {
    let firsts = Vec::from_iter(games.iter().map(|game| game.record.boards[0]));
    let suited = |start: &&Board| games.iter().filter(|game| way_to(start, game).is_some()).count();
    let Some(start) = known.or(firsts.iter().rev().max_by_key(suited).copied()) else { return };
    for game in games {
        let Some(symmetry) = way_to(&start, game) else { continue };
        *game = symmetry.of_game(game);
        if game.record.boards[0] != start {
            game.record.boards.insert(0, start);
            game.record.first = Player::X;
            let Notes { gaps, inferred, unsure, .. } = &mut game.notes;
            let indices = gaps.iter_mut().map(|gap| &mut gap.before).chain(inferred.iter_mut());
            indices
                .chain(unsure.iter_mut().map(|unsure| &mut unsure.turn))
                .for_each(|index| *index += 1);
            inferred.insert(0, 0);
        }
    }
}

/// The symmetry under which `game` begins with `start`, or else one turn of x after it.
fn way_to(start: &Board, game: &Watched) -> Option<Symmetry> {
    let first = &game.record.boards[0];
    if first.size() != start.size() || game.notes.gaps.iter().any(|gap| gap.before == 0) {
        return None;
    }
    let mut turns = Symmetry::all(first.size()).filter(|symmetry| !symmetry.is_mirrored);
    let is_at_start =
        |symmetry: &Symmetry| !symmetry.swaps_sides && symmetry.of_board(first) == *start;
    let is_a_turn_on = |symmetry: &Symmetry| {
        let step = Step::between(start, &symmetry.of_board(first));
        symmetry.swaps_sides && step.deeds().is_some() && step.mover() == Some(Player::X)
    };
    turns.clone().find(is_at_start).or_else(|| turns.find(is_a_turn_on))
}
