//! How many pieces of each kind it takes to play a game over a real board.

use std::collections::BTreeMap;

use kibitz_board::{Board, Game, Outcome, Piece};
use kibitz_dice::Seed;
use kibitz_rules::{BoardGame, State};
use rand::seq::SliceRandom;

use crate::{PLY_LIMIT, breadth_first};

/// Enough to see all of any game on a 3×3 board.
const POSITIONS_SEARCHED: usize = 50_000;
/// In a larger game the search stays near the start, so this many games are played out as well.
const GAMES_SAMPLED: u32 = 60;
/// A kind that is added to the board gets one spare for so many that were seen at once.
const SEEN_PER_SPARE: usize = 4;

/// What some play of a game has shown of its pieces.
///
/// ```
/// use kibitz_play::PieceSet;
///
/// let checkers = kibitz_games::open("checkers".as_ref())?.game;
/// let counts = PieceSet::of(&checkers).enough().map(|(piece, count)| format!("{count}{}", piece.letter()));
/// assert_eq!(Vec::from_iter(counts), ["12M", "12K", "12m", "12k"]);
/// # anyhow::Ok(())
/// ```
#[derive(Debug, Clone)]
pub struct PieceSet {
    start: Board,
    kinds: Vec<(Piece, Usage)>,
    /// Whether every position was seen.
    is_complete: bool,
    has_win: bool,
}

#[derive(Debug, Clone, Default)]
struct Usage {
    /// The most on one board.
    most: usize,
    /// Whether a turn has brought one that took the place of none of its owner's other pieces.
    is_added: bool,
    /// The kinds that have become this one.
    promoted_from: Vec<Piece>,
}

impl PieceSet {
    /// Searches all of a small game, and samples a large one.
    pub fn of(game: &BoardGame) -> Self {
        let legend = game.setting().legend();
        let kinds = legend.pieces().iter().map(|&piece| (piece, Usage::default())).collect();
        let mut set =
            Self { start: game.initial().board, kinds, is_complete: false, has_win: false };
        let mut nearest = breadth_first(game);
        nearest.by_ref().take(POSITIONS_SEARCHED).for_each(|state| set.note(game, &state));
        set.is_complete = nearest.next().is_none();
        if !set.is_complete {
            (0..GAMES_SAMPLED).for_each(|number| set.play_out(game, number));
        }
        set
    }

    /// Whether it is certain that no one can ever win.
    pub fn is_unwinnable(&self) -> bool {
        self.is_complete && !self.has_win
    }

    /// For each kind, the most that were seen on one board. With fewer the game cannot be played.
    pub fn seen(&self) -> impl Iterator<Item = (Piece, usize)> + use<> {
        Vec::from_iter(self.kinds.iter().map(|(piece, usage)| (*piece, usage.most))).into_iter()
    }

    /// For each kind, how many to have at hand. That allows for every promotion, and has spares of
    /// the kinds that turns add to the board.
    pub fn enough(&self) -> impl Iterator<Item = (Piece, usize)> + use<> {
        let counts = self.kinds.iter().map(|(piece, usage)| {
            let sources = self.kinds.iter().filter(|kind| usage.promoted_from.contains(&kind.0));
            let promotions: usize = sources.map(|(piece, usage)| self.own(*piece, usage)).sum();
            let count = (self.own(*piece, usage) + promotions).max(usage.most);
            (*piece, count.min(self.start.cells().count()))
        });
        Vec::from_iter(counts).into_iter()
    }

    /// How many there can be with no promotion.
    fn own(&self, piece: Piece, usage: &Usage) -> usize {
        match (self.is_complete, usage.is_added) {
            (true, _) => usage.most,
            (false, true) => usage.most + usage.most.div_ceil(SEEN_PER_SPARE),
            (false, false) => self.start.count_like(piece),
        }
    }

    fn note(&mut self, game: &BoardGame, state: &State) {
        self.has_win |= game.outcome(state).is_some_and(Outcome::is_decisive);
        let counts = tally(&state.board);
        for (piece, usage) in &mut self.kinds {
            usage.most = usage.most.max(counts.get(piece).copied().unwrap_or(0));
        }
    }

    /// Plays at random. Every other game avoids an end while it can, as good players do, and so
    /// fills the board further.
    fn play_out(&mut self, game: &BoardGame, number: u32) {
        let (mut state, mut rng) = (game.initial(), Seed(0).dice(number, 0));
        for _ in 0..PLY_LIMIT {
            let mut moves = game.moves(&state);
            moves.shuffle(&mut rng);
            let mut nexts = moves.iter().map(|board| game.play(&state, board));
            let will_do = |next: &State| number.is_multiple_of(2) || game.outcome(next).is_none();
            let Some(next) = nexts.clone().find(will_do).or_else(|| nexts.next()) else { return };
            self.note_turn(&state.board, &next.board);
            self.note(game, &next);
            if game.outcome(&next).is_some() {
                return;
            }
            state = next;
        }
    }

    fn note_turn(&mut self, before: &Board, after: &Board) {
        let counts = [before, after].map(tally);
        let gain = |piece: &Piece| {
            let [then, now] = counts.each_ref().map(|all| all.get(piece).copied().unwrap_or(0));
            now.cast_signed() - then.cast_signed()
        };
        for (piece, usage) in self.kinds.iter_mut().filter(|(piece, _)| gain(piece) > 0) {
            let is_spent = |other: &&Piece| other.owner() == piece.owner() && gain(other) < 0;
            let spent = Vec::from_iter(counts[0].keys().filter(is_spent));
            usage.is_added |= spent.is_empty();
            usage.promoted_from.extend(spent);
        }
    }
}

fn tally(board: &Board) -> BTreeMap<Piece, usize> {
    let mut counts = BTreeMap::new();
    board.pieces().for_each(|piece| *counts.entry(piece).or_default() += 1);
    counts
}
