//! What some random games tell of a game's nature.

use std::ops::RangeInclusive;

use kibitz_board::{Game, Player, Position, Size, Symmetry};
use kibitz_dice::Seed;
use kibitz_rules::{Evaluator, Listing, MoveList, Packed};
use rand::Rng;

use crate::LONGEST;

const GAMES: u32 = 40;
/// So many positions in play, and the ends of all the games, are tried under each symmetry.
const TRIED: usize = 60;
/// A symmetry may fail in one of so many, as the mirror does in chess where a king may castle.
const EXCEPTIONS: usize = 10;

/// What captures mean to a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Captures {
    /// There are none, or most moves are one, so they do not tell a quiet position from another.
    Unremarkable,
    Optional,
    /// As a rule, a side that can capture has no other move.
    Compulsory,
}

/// A symmetry of the game, on the numbers of cells and contents.
#[derive(Debug)]
pub(crate) struct Image {
    pub cells: Vec<usize>,
    pub contents: Vec<u8>,
    pub swaps_sides: bool,
}

#[derive(Debug)]
pub(crate) struct Profile {
    pub size: Size,
    /// For each cell, whether a piece ever stands on it.
    pub is_used: Vec<bool>,
    /// How many pieces the board holds.
    pub pieces: RangeInclusive<usize>,
    pub captures: Captures,
    /// Whether every move only puts one piece down.
    pub only_places: bool,
    /// The first leaves all as it is.
    pub images: Vec<Image>,
}

impl Profile {
    pub fn new(game: &Evaluator) -> Self {
        let size = game.board(&game.initial()).size();
        let games = Vec::from_iter((0..GAMES).map(|number| random_game(game, number)));
        let (mut is_used, mut counts) = (vec![false; size.area()], Vec::new());
        let (mut list, mut only_places) = (MoveList::default(), true);
        let (mut moves, mut captures, mut chances, mut duties) = (0, 0, 0, 0);
        for state in games.iter().flatten() {
            game.contents(state).zip(&mut is_used).for_each(|(own, used)| *used |= own != 0);
            counts.push(game.contents(state).filter(|&content| content != 0).count());
            game.list(state, Listing::All, &mut list);
            let taking = (0..list.len()).filter(|&index| list.is_capture(index)).count();
            only_places &= (0..list.len()).all(|index| list.changes(index).len() <= 1);
            (moves, captures) = (moves + list.len(), captures + taking);
            chances += usize::from(taking > 0);
            duties += usize::from(taking > 0 && taking == list.len());
        }
        let captures = match captures {
            _ if captures == 0 || 2 * captures > moves => Captures::Unremarkable,
            _ if 2 * duties > chances => Captures::Compulsory,
            _ => Captures::Optional,
        };
        let (least, most) = (counts.iter().min(), counts.iter().max());
        let pieces = *least.unwrap_or(&0)..=*most.unwrap_or(&0);
        let images = images(game, &games, &is_used);
        Self { size, is_used, pieces, captures, only_places, images }
    }
}

fn random_game(game: &Evaluator, number: u32) -> Vec<Packed> {
    let (mut states, mut state, mut rng) = (Vec::new(), game.initial(), Seed(0).dice(number, 0));
    loop {
        states.push(state.clone());
        let outcome = game.advance(&mut state, &mut |count| rng.random_range(0..count));
        if outcome.is_some() || states.len() > LONGEST {
            return states;
        }
    }
}

/// The symmetries that keep the moves and the outcomes of some of the positions of `games`.
fn images(game: &Evaluator, games: &[Vec<Packed>], is_used: &[bool]) -> Vec<Image> {
    let position =
        |state: &Packed| Position { board: game.board(state), to_move: game.to_move(state) };
    let all = Vec::from_iter(games.iter().flatten());
    let in_play =
        Vec::from_iter(all.iter().step_by(1 + all.len() / TRIED).map(|own| position(own)));
    let ends = Vec::from_iter(games.iter().filter_map(|states| states.last()).map(position));
    let start = game.board(&game.initial());
    // On a board that starts empty, the count of pieces can matter to each side in its own way.
    let is_empty = Player::BOTH.iter().all(|&side| start.count(side) == 0);
    let keeping = |symmetry: Symmetry| {
        let image = image(game, symmetry).filter(|image| !(image.swaps_sides && is_empty))?;
        let keeps_cells = image.cells.iter().zip(is_used).all(|(&to, &used)| is_used[to] == used);
        let agrees = |position: &Position| {
            let [own, turned] =
                [*position, symmetry.of_position(position)].map(|at| game.state(&at));
            game.outcome(&own).map(|outcome| symmetry.of_outcome(outcome)) == game.outcome(&turned)
                && moves(game, &own, Some(&image)) == moves(game, &turned, None)
        };
        let mostly = |positions: &[Position]| {
            positions.iter().filter(|own| !agrees(own)).nth(positions.len() / EXCEPTIONS).is_none()
        };
        (keeps_cells && mostly(&ends) && mostly(&in_play)).then_some(image)
    };
    Symmetry::all(start.size()).filter_map(keeping).collect()
}

/// `None` if the game lacks a piece that `symmetry` makes.
fn image(game: &Evaluator, symmetry: Symmetry) -> Option<Image> {
    let (size, pieces) = (game.board(&game.initial()).size(), game.pieces());
    let content = |&piece| pieces.iter().position(|&own| own == symmetry.of_piece(piece));
    let contents = pieces.iter().map(|piece| Some(content(piece)? as u8 + 1));
    Some(Image {
        cells: size.squares().map(|square| size.index(symmetry.of_square(size, square))).collect(),
        contents: [Some(0)].into_iter().chain(contents).collect::<Option<_>>()?,
        swaps_sides: symmetry.swaps_sides,
    })
}

/// The changes of each move in `state`, under `image`, in an order that can be compared.
fn moves(game: &Evaluator, state: &Packed, image: Option<&Image>) -> Vec<Vec<(usize, u8)>> {
    let mut list = MoveList::default();
    game.list(state, Listing::All, &mut list);
    let changes = |index| {
        let mut changes = Vec::from_iter(list.changes(index).iter().map(|change| {
            let (cell, content) = (usize::from(change.cell), change.content);
            image.map_or((cell, content), |own| {
                (own.cells[cell], own.contents[usize::from(content)])
            })
        }));
        changes.sort_unstable();
        changes
    };
    let mut all = Vec::from_iter((0..list.len()).map(changes));
    all.sort_unstable();
    all.dedup();
    all
}
