//! The game as a chess program tells it, and as kibitz's rules see it. Those may have the board another way
//! round and other letters, if they were learned from pictures.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use kibitz_archives::chess;
use kibitz_board::{Board, Content, Game, Piece, Position, Symmetry};
use kibitz_rules::{BoardGame, State};

/// A position in which it matters which piece is the king, and its number of moves.
const TELLING: (&str, usize) = ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w", 48);

/// A way from chess's boards to those of some rules.
#[derive(Clone, Default)]
struct Translation {
    symmetry: Symmetry,
    /// Any other piece stays as it is.
    pieces: BTreeMap<Piece, Piece>,
}

impl Translation {
    /// The one that turns the board `from` into `to` under `symmetry`, if each piece has a counterpart.
    fn between(from: &Board, to: &Board, symmetry: Symmetry) -> Option<Self> {
        let from = symmetry.of_board(from);
        let pair = |square| from.content(square).piece().zip(to.content(square).piece());
        let own = Self { symmetry, pieces: from.cells().filter_map(pair).collect() };
        let (start, back) = (symmetry.inverse().of_board(&from), own.inverse());
        let keeps_sides = own.pieces.iter().all(|(one, other)| one.owner() == other.owner());
        (keeps_sides && own.of(&start) == *to && back.of(to) == start).then_some(own)
    }

    fn inverse(&self) -> Self {
        let pieces = self.pieces.iter().map(|(&from, &to)| (to, from)).collect();
        Self { symmetry: self.symmetry.inverse(), pieces }
    }

    fn of(&self, board: &Board) -> Board {
        let mut turned = self.symmetry.of_board(board);
        for square in board.size().squares() {
            if let Some(&piece) =
                turned.content(square).piece().and_then(|own| self.pieces.get(&own))
            {
                turned.set(square, Content::Piece(piece));
            }
        }
        turned
    }
}

/// One position of the game, by each of the two rules.
#[derive(Clone)]
struct Both {
    ours: State,
    theirs: State,
}

pub(super) struct Table {
    ours: BoardGame,
    chess: BoardGame,
    inward: Translation,
    outward: Translation,
    /// The start's FEN and then each move, with the position after it. A program sends the whole game for
    /// each move, and only what is new need be played.
    known: Vec<(String, Both)>,
}

impl Table {
    pub fn new(ours: &BoardGame) -> Result<Self> {
        let chess = kibitz_games::open("chess".as_ref())?.game;
        let inward = translation(&chess, ours).context(
            "UCI is for chess: the rules need an 8×8 board, and chess's start or its letters, with White as x",
        )?;
        Ok(Self { ours: ours.clone(), chess, outward: inward.inverse(), inward, known: Vec::new() })
    }

    /// Goes to the position after `moves` from `fen`, or from the start. `warn` hears of a move that is chess, but not
    /// by kibitz's rules.
    pub fn set(
        &mut self,
        fen: Option<&str>,
        moves: &[&str],
        warn: &mut dyn FnMut(String),
    ) -> Result<()> {
        let words = [fen.unwrap_or_default()].into_iter().chain(moves.iter().copied());
        let shared =
            self.known.iter().zip(words).take_while(|(known, word)| known.0 == *word).count();
        self.known.truncate(shared);
        let mut both = match self.known.last() {
            Some((_, both)) => both.clone(),
            None => self.start(fen)?,
        };
        if shared == 0 {
            self.known.push((fen.unwrap_or_default().into(), both.clone()));
        }
        for &word in &moves[self.known.len() - 1..] {
            let board = match self.read(&both.ours, word) {
                Some(next) => self.outward.of(&next.board),
                None => {
                    let mut legal = self.chess.moves(&both.theirs).into_iter();
                    let found = legal.find(|next| {
                        chess::uci_name(&both.theirs, next)
                            .is_some_and(|own| own.eq_ignore_ascii_case(word))
                    });
                    let board = found.with_context(|| format!("{word} is no legal move"))?;
                    warn(format!("my rules do not allow {word}, but I go on from it"));
                    board
                }
            };
            both = Both {
                ours: self.ours.play(&both.ours, &self.inward.of(&board)),
                theirs: self.chess.play(&both.theirs, &board),
            };
            self.known.push((word.into(), both.clone()));
        }
        Ok(())
    }

    /// The states of the game so far, by kibitz's rules.
    pub fn states(&self) -> impl Iterator<Item = &State> {
        self.known.iter().map(|(_, both)| &both.ours)
    }

    /// The names of the moves that chess allows now.
    pub fn moves_of_chess(&self) -> Vec<String> {
        let Some((_, Both { theirs, .. })) = self.known.last() else { return Vec::new() };
        self.chess.moves(theirs).iter().filter_map(|next| chess::uci_name(theirs, next)).collect()
    }

    fn start(&self, fen: Option<&str>) -> Result<Both> {
        let (history, position) = match fen {
            Some(fen) => {
                chess::history(self.chess.setting(), fen).context("that is no FEN of chess")?
            }
            None => (Vec::new(), self.chess.setting().initial),
        };
        let own_history = Vec::from_iter(history.iter().map(|board| self.inward.of(board)));
        let own = Position { board: self.inward.of(&position.board), ..position };
        Ok(Both {
            ours: self.ours.replay(&own_history, own),
            theirs: self.chess.replay(&history, position),
        })
    }

    /// The state after the move that kibitz's rules allow by that name.
    fn read(&self, state: &State, word: &str) -> Option<State> {
        let is_meant =
            |next: &Board| self.name(state, next).is_some_and(|own| own.eq_ignore_ascii_case(word));
        self.ours.moves(state).into_iter().find(is_meant).map(|next| self.ours.play(state, &next))
    }

    /// As UCI writes the move, if it can.
    pub fn name(&self, position: &Position, next: &Board) -> Option<String> {
        let position = Position { board: self.outward.of(&position.board), ..*position };
        chess::uci_name(&position, &self.outward.of(next))
    }
}

fn translation(chess: &BoardGame, ours: &BoardGame) -> Option<Translation> {
    let (start, own_start) = (chess.initial().board, ours.initial().board);
    let telling =
        chess::position(chess.setting(), TELLING.0).filter(|_| own_start.size() == start.size())?;
    let error = |way: &Translation| {
        ours.moves(&ours.state(Position { board: way.of(&telling.board), ..telling }))
            .len()
            .abs_diff(TELLING.1)
    };
    let turns = Symmetry::all(start.size()).filter(|own| !own.swaps_sides);
    let ways = turns.filter_map(|symmetry| Translation::between(&start, &own_start, symmetry));
    let has_letters = ours
        .setting()
        .legend()
        .pieces()
        .iter()
        .all(|own| chess.setting().legend().pieces().contains(own));
    ways.min_by_key(error).or_else(|| has_letters.then(Translation::default))
}
