//! The likeliest games so far, and how a frame extends them by any number of moves.

use std::rc::Rc;

use kibitz_board::{Board, Player, Position, Recordable, Size};

use crate::Cost;
use crate::frame::cheapest;
use crate::growth::{Branch, Effort, Growth, Present, Root};
use crate::point::{LEFT_ASTRAY, MOVE, Point};
use crate::pool::{CLOSE, Pool};
use crate::states::States;
use crate::trail::{Step, Trail};

/// Up to so many pieces in the first frame are taken for the first moves, since their order is plain.
const FIRST_MOVES: usize = 2;
/// To start in mid-game, and to do so with no more pieces than that.
const SET_UP: Cost = MOVE;
const SLIGHT_SET_UP: Cost = 4.0 * MOVE;
/// Each of so many squares, on which the first frame and the next ones disagree, is tried both ways.
const SECOND_THOUGHTS: usize = 12;
/// The first frame's weight when the next ones are to have the say.
const DOUBTED: Cost = 0.1;
/// Moves that no frame shows are many, so they are tried only in so many of the best games.
const THOROUGH: usize = 8;
/// For a move to be taken back with none in its place. More likely the pieces are being cleared away.
const LEFT_TAKEN_BACK: Cost = 4.0 * MOVE;

#[derive(Clone)]
pub(crate) struct Beam<'a, G: Recordable> {
    game: &'a G,
    /// The most promising first; never empty.
    games: Vec<Hypothesis<G>>,
    /// What has been taken off the cost of every game, to keep the numbers small.
    spent: Cost,
}

/// A game, as of the last frame.
#[derive(Clone)]
pub(crate) struct Hypothesis<G: Recordable> {
    states: States<G>,
    pub trail: Trail,
    pub points: Vec<Point>,
    cost: Cost,
    /// If the recording ended here.
    final_cost: Cost,
}

impl<'a, G: Recordable> Beam<'a, G> {
    /// The game's own start, and what the first frame shows with either side to move.
    pub fn new(game: &'a G, first: &Present) -> Self {
        let initial = game.initial();
        let (usual, boards) =
            (game.board(&initial), first_boards(game.board(&initial).size(), first));
        let set_ups =
            boards.iter().filter_map(|board| of_starting_kinds(board, &usual)).flat_map(|board| {
                let cost = if board.differences(&usual).len() > FIRST_MOVES {
                    SET_UP
                } else {
                    SLIGHT_SET_UP
                };
                Player::BOTH.map(|to_move| (game.set_up(Position { board, to_move }), cost))
            });
        Self::starting(game, [(initial, 0.0)].into_iter().chain(set_ups), first)
    }

    /// With a game that is known to have reached `position`.
    pub fn resuming(game: &'a G, position: Position, first: &Present) -> Self {
        Self::starting(game, [(game.set_up(position), 0.0)], first)
    }

    fn starting(
        game: &'a G,
        states: impl IntoIterator<Item = (G::State, Cost)>,
        first: &Present,
    ) -> Self {
        let start = |(state, cost)| {
            let board = game.board(&state);
            let trail = Rc::new(Step {
                before: None,
                number: 0,
                board,
                to_move: game.to_move(&state),
                square: None,
                origin: None,
                frame: (first.number, first.frame.name.clone()),
                is_unseen: false,
                is_told: false,
                follows_take_back: false,
                contested: Vec::new(),
            });
            let points =
                board.size().squares().map(|square| Point::holding(board.at(square))).collect();
            Hypothesis { states: States::new(state), trail, points, cost, final_cost: cost }
        };
        Self { game, games: states.into_iter().map(start).collect(), spent: 0.0 }
    }

    /// Of the leader, with all the frames so far.
    pub fn cost(&self) -> Cost {
        self.spent + self.leader().final_cost
    }

    /// The best game if the recording ended here.
    pub fn leader(&self) -> &Hypothesis<G> {
        self.games
            .iter()
            .min_by(|a, b| a.final_cost.total_cmp(&b.final_cost))
            .unwrap_or(&self.games[0])
    }

    /// The other games that are about as good.
    pub fn rivals(&self) -> Vec<Trail> {
        let limit = self.leader().final_cost + CLOSE;
        self.games
            .iter()
            .filter(|game| game.final_cost < limit)
            .map(|game| game.trail.clone())
            .collect()
    }

    /// Adds one move after another to the most promising games, for as long as the frame calls for more.
    pub fn advance(&mut self, present: &Present) {
        let roots = Vec::from_iter(self.games.iter().map(|game| Root::new(&game.points, present)));
        let stay = |(index, game): (usize, &Hypothesis<G>)| Branch {
            states: game.states.clone(),
            trail: game.trail.clone(),
            root: index,
            moves_cost: 0.0,
            promise: game.cost + roots[index].cost(&game.trail.board),
        };
        let (growth, mut pool) =
            (Growth { game: self.game, present, roots: &roots }, Pool::default());
        let stays = self.games.iter().enumerate().map(stay).collect();
        let mut layer = pool.admit(growth.as_told(stays).into_iter());
        while !layer.is_empty() {
            let limit = pool.limit();
            let grow = |(rank, branch)| {
                growth.of(
                    branch,
                    if rank < THOROUGH { Effort::Thorough } else { Effort::Quick },
                    limit,
                )
            };
            layer = pool.admit(layer.iter().enumerate().flat_map(grow));
        }
        let settle = |branch: Branch<G>| {
            let (root, board) = (&self.games[branch.root], branch.trail.board);
            let mut cost = root.cost + branch.moves_cost - pool.best;
            let points = board.size().squares().zip(&root.points).zip(&present.frame.costs);
            let points = Vec::from_iter(points.map(|((square, point), &evidence)| {
                let (point, more) = point.next(board.at(square), evidence);
                cost += more;
                point
            }));
            let astray = points.iter().filter(|point| point.is_astray()).count();
            let open_end = if branch.states.has_taken_back { LEFT_TAKEN_BACK } else { 0.0 };
            let final_cost = cost + LEFT_ASTRAY * astray as Cost + open_end;
            Hypothesis { states: branch.states, trail: branch.trail, points, cost, final_cost }
        };
        self.games = pool.survivors().into_iter().map(settle).collect();
        self.spent += pool.best;
    }
}

/// The board on which each of the pieces of `sides` is of the one kind that its side has at the `start`, or
/// plain if it has none. `None` if a side starts with several.
pub(crate) fn of_starting_kinds(sides: &Board, start: &Board) -> Option<Board> {
    let mut board = *sides;
    for side in Player::BOTH {
        let mut kinds = start.squares_with(Some(side)).map(|square| start.content(square));
        let Some(kind) = kinds.next() else { continue };
        kinds.all(|other| other == kind).then_some(())?;
        sides.squares_with(Some(side)).for_each(|square| board.set(square, kind));
    }
    Some(board)
}

/// What the first frame shows; the same without the pieces that the next frames lack; and with one
/// square at a time as the next frames have it.
fn first_boards(size: Size, first: &Present) -> Vec<Board> {
    let trusting = |weight: f32| {
        Board::from_fn(size, |square| {
            let (now, later) =
                (first.frame.costs[size.index(square)], first.outlook[size.index(square)]);
            cheapest(std::array::from_fn(|piece| weight * now[piece] + later[piece]))
        })
    };
    let (now, later) = (trusting(1.0), trusting(DOUBTED));
    let lasting = Board::from_fn(size, |square| now.at(square).and(later.at(square)));
    let amended =
        now.differences(&later).into_iter().map(|square| now.with(square, later.at(square)));
    [now, lasting].into_iter().chain(amended.take(SECOND_THOUGHTS)).collect()
}
