//! The games as the evaluator takes them.

use kibitz_board::{Board, Outcome, Player, Position};
use kibitz_records::log::Record;
use kibitz_records::{Answer, Reply};
use kibitz_rules::{Packed, Probe};

use crate::change::Change;

const WINNING_WEIGHT: f64 = 0.2;

/// A stretch of a game, with the boards that were probably on the table.
#[derive(Debug, Clone)]
pub(crate) struct Game {
    pub first: Player,
    pub boards: Vec<Board>,
    pub outcome: Option<Outcome>,
    /// For each turn, whether it is evidence. One beside a board that may be misread is not.
    pub is_sound: Vec<bool>,
    /// Other last boards that fit as well, with their planes: no later board tells them apart.
    pub other_ends: Vec<(Board, Vec<u64>)>,
    /// If it is a question, the answer. Its earlier turns are then only a history.
    pub reply: Option<Reply>,
    planes: Vec<u64>,
}

/// A position: the index of its game, and of its board there.
pub(crate) type At = (usize, usize);

impl Game {
    /// `packer` is any probe of a game with these pieces.
    pub fn new(Record { first, boards, outcome }: Record, packer: &Probe) -> Self {
        let mut planes = Vec::new();
        boards.iter().for_each(|board| packer.pack(board, &mut planes));
        let is_sound = vec![true; boards.len().saturating_sub(1)];
        Self { first, boards, outcome, is_sound, other_ends: Vec::new(), reply: None, planes }
    }

    pub fn answered(Answer { asked, reply }: &Answer, packer: &Probe) -> Self {
        let mut game = Self::new(asked.record(), packer);
        let turns = game.turns();
        game.is_sound =
            (1..=turns).map(|nth| nth == turns && reply.is_legal() == Some(true)).collect();
        Self { outcome: reply.standing().flatten(), reply: Some(*reply), ..game }
    }

    /// How the game stood at one of its boards, if that is known.
    pub fn standing(&self, board: usize) -> Option<Option<Outcome>> {
        let beside = &self.is_sound[board.saturating_sub(1)..self.turns().min(board + 1)];
        match self.reply {
            Some(reply) if board == self.turns() => reply.standing(),
            Some(_) => self.is_sound[board].then_some(None),
            None if beside.contains(&false) => None,
            None if board == self.turns() => self.outcome.map(Some),
            None => Some(None),
        }
    }

    /// The same game with one of its other ends.
    pub fn ending_with(&self, (board, planes): &(Board, Vec<u64>)) -> Self {
        let mut other = self.clone();
        other.boards[self.turns()] = *board;
        other.planes[self.planes.len() - planes.len()..].copy_from_slice(planes);
        other
    }

    pub fn turns(&self) -> usize {
        self.is_sound.len()
    }

    pub fn mover(&self, turn: usize) -> Player {
        self.first.after(turn)
    }

    /// How far a turn's choice shows what was legal. A player who can win at once looks no further,
    /// and a question is no choice.
    pub fn weight(&self, turn: usize) -> f64 {
        let wins = turn + 1 == self.turns() && self.outcome == Some(Outcome::Win(self.mover(turn)));
        match self.reply {
            Some(_) => 0.0,
            None if wins => WINNING_WEIGHT,
            None => 1.0,
        }
    }

    pub fn position(&self, turn: usize) -> Position {
        Position { board: self.boards[turn], to_move: self.mover(turn) }
    }

    /// As far as the board with this index.
    pub fn up_to(&self, board: usize) -> Record {
        Record { first: self.first, boards: self.boards[..=board].to_vec(), outcome: None }
    }

    pub fn change(&self, turn: usize) -> Change {
        Change::between(&self.boards[turn], &self.boards[turn + 1])
    }

    pub fn planes(&self, turn: usize) -> &[u64] {
        let words = self.planes.len() / self.boards.len();
        &self.planes[turn * words..][..words]
    }

    /// The state of `probe` at each board.
    pub fn states(&self, probe: &mut Probe) -> Vec<Packed> {
        let mut states = vec![probe.state(&self.position(0))];
        for turn in 0..self.turns() {
            states.push(probe.follow(&states[turn], self.planes(turn + 1)));
        }
        states
    }
}

pub(crate) fn count_turns(games: &[Game]) -> usize {
    games.iter().map(Game::turns).sum()
}

/// The first games, with about so many turns in all.
pub(crate) fn opening(games: &[Game], turns: usize) -> &[Game] {
    let (mut count, mut so_far) = (0, 0);
    while count < games.len() && so_far < turns {
        so_far += games[count].turns();
        count += 1;
    }
    &games[..count]
}

/// Every turn that is evidence.
pub(crate) fn sound_turns(games: &[Game]) -> impl Iterator<Item = At> {
    games.iter().enumerate().flat_map(|(index, game)| {
        (0..game.turns()).filter(|&turn| game.is_sound[turn]).map(move |turn| (index, turn))
    })
}

/// At most so many of `items`, taken from all over them, and in their order.
pub(crate) fn spread<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    if items.len() <= most {
        return items.to_vec();
    }
    // Equal strides could fall on only one side's turns, so each is taken from anywhere in its part.
    let pick = |part: usize| {
        let (start, end) = (part * items.len() / most, (part + 1) * items.len() / most);
        items[start + (part.wrapping_mul(0x9e37_79b9) >> 16) % (end - start)].clone()
    };
    (0..most).map(pick).collect()
}

/// A probe's states, worked out a game at a time as they are asked for.
pub(crate) struct States<'a> {
    games: &'a [Game],
    known: Vec<Vec<Packed>>,
}

impl<'a> States<'a> {
    pub fn new(games: &'a [Game]) -> Self {
        Self { games, known: vec![Vec::new(); games.len()] }
    }

    pub fn at(&mut self, probe: &mut Probe, (game, turn): At) -> &Packed {
        if self.known[game].is_empty() {
            self.known[game] = self.games[game].states(probe);
        }
        &self.known[game][turn]
    }
}
