//! Logs of whole games, as a watcher would have seen them.

use std::collections::HashMap;

use kibitz_board::{Board, Content, Game, Legend, Outcome, Square};
use kibitz_dice::Seed;
use kibitz_records::log::Record;
use kibitz_rules::{BoardGame, State};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::{PLY_LIMIT, random_move};

/// A game that is nearly always drawn is given up after so many for each win that is wanted.
const GAMES_A_WIN: u32 = 100;
/// A game that never goes round in circles is given up after so many turns, which fit a log's line.
const LONGEST_GAME: u32 = 9_000;
/// Past [`PLY_LIMIT`] turns, a game goes round in circles once a position has come so often.
const REPETITIONS: u32 = 3;
/// To players like people, a win is this many times as tempting as the middle of the board, and each
/// square from the middle multiplies a move's appeal by the other.
const WIN_APPEAL: f64 = 50.0;
const APPEAL_A_SQUARE: f64 = 0.5;

/// Game number `number` of random play, left unfinished after `ply_limit` turns.
pub fn random_game(game: &BoardGame, seed: Seed, number: u32, ply_limit: u32) -> Record {
    Selfplay { seed, like_people: false, noise: 0.0 }.game(game, number, ply_limit)
}

/// Random games until `decisive` of them have been won, or a hundred times as many played.
pub fn random_games(game: &BoardGame, seed: Seed, decisive: u32) -> Vec<Record> {
    Selfplay { seed, like_people: false, noise: 0.0 }.games(game, decisive).collect()
}

/// How games are played and seen, to make a log.
#[derive(Debug, Clone, Copy)]
pub struct Selfplay {
    /// Decides the moves and the misreadings.
    pub seed: Seed,
    /// Whether the players favour winning at once, and then the middle of the board.
    pub like_people: bool,
    /// The share of boards on which one square is misread.
    pub noise: f64,
}

impl Selfplay {
    /// Games until `decisive` of them have been won, or a hundred times as many played.
    pub fn games(self, game: &BoardGame, decisive: u32) -> impl Iterator<Item = Record> {
        let mut won = 0;
        (1..=decisive.saturating_mul(GAMES_A_WIN)).map_while(move |number| {
            let record = (won < decisive).then(|| self.game(game, number, LONGEST_GAME))?;
            won += u32::from(record.outcome.is_some_and(Outcome::is_decisive));
            Some(record)
        })
    }

    fn game(self, game: &BoardGame, number: u32, ply_limit: u32) -> Record {
        let mut state = game.initial();
        let (first, mut boards) = (state.to_move, vec![state.board]);
        let (mut visits, mut most_visits) = (HashMap::new(), 0);
        for turn in 0..ply_limit {
            let count = visits.entry(state.position()).and_modify(|count| *count += 1).or_insert(1);
            most_visits = most_visits.max(*count);
            if turn >= PLY_LIMIT && most_visits >= REPETITIONS {
                break;
            }
            let chosen = self.choose(game, &state, &mut self.seed.dice(number, turn));
            let Some(board) = chosen.filter(|_| game.outcome(&state).is_none()) else { break };
            state = game.play(&state, &board);
            boards.push(board);
        }
        let mut rng = self.seed.for_part("misreadings").dice(number, 0);
        let legend = game.setting().legend();
        let boards = boards
            .into_iter()
            .map(|board| self.misread(board, &legend, &mut rng).unwrap_or(board))
            .collect();
        Record { first, boards, outcome: game.outcome(&state) }
    }

    fn choose(self, game: &BoardGame, state: &State, rng: &mut impl Rng) -> Option<Board> {
        if !self.like_people {
            return random_move(game, state, rng);
        }
        let (mover, size) = (state.to_move, game.size());
        let off_centre = |i: u8, side: u8| (f64::from(i) - f64::from(side - 1) / 2.0).abs();
        let appeal = |next: &Board| {
            let wins = game.outcome(&game.play(state, next)) == Some(Outcome::Win(mover));
            let changed = state.board.differences(next);
            let target = changed.iter().copied().find(|&s| next.at(s) == Some(mover));
            // A pass tempts no more than a corner.
            let target = target.or(changed.is_empty().then_some(Square { row: 0, col: 0 }));
            let distance = target.map_or(0.0, |s| {
                off_centre(s.row, size.rows()).hypot(off_centre(s.col, size.cols()))
            });
            if wins { WIN_APPEAL } else { APPEAL_A_SQUARE.powf(distance) }
        };
        game.moves(state).choose_weighted(rng, appeal).ok().copied()
    }

    /// `board` with one cell showing something else of `legend`, if chance has it so.
    fn misread(self, mut board: Board, legend: &Legend, rng: &mut impl Rng) -> Option<Board> {
        if rng.random::<f64>() >= self.noise {
            return None;
        }
        let mut square = board.size().squares().choose(rng)?;
        if board.content(square) == Content::Hole {
            square = board.cells().choose(rng)?;
        }
        let pieces = legend.pieces().iter().copied().map(Content::Piece);
        let others = [Content::Empty].into_iter().chain(pieces);
        let content = others.filter(|&content| content != board.content(square)).choose(rng)?;
        board.set(square, content);
        Some(board)
    }
}
