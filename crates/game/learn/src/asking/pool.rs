//! The positions in which to look for questions: those that were watched or asked about, and those that
//! the rules reach when they play against themselves.

use kibitz_board::{Board, Game as _, Outcome, Player};
use kibitz_dice::Dice;
use kibitz_records::log::Record;
use kibitz_rules::{Evaluator, Packed, Probe};
use rustc_hash::{FxHashMap, FxHashSet};

use super::last_state;
use crate::evidence::{At, Game};

/// A teacher may not know a game that goes on for ever. So its own are no longer than the longest that it
/// has watched, within these bounds.
const LONGEST_GAME: (usize, usize) = (60, 200);
/// A small game has been seen in full when so many games in a row have reached nothing new.
const STALE_GAMES: usize = 40;
/// Of the moves in a position, so many are looked at for an ending, and so many for the replies to them.
const LOOKED_AT: usize = 48;
const SQUEEZED: usize = 16;
/// It does not go back to one of so many last positions.
const RECENT: usize = 8;
/// An ending is rare until one game in so many has had it.
const RARE: usize = 10;

pub(super) struct Pool {
    /// Those that were watched, then the answers, and then its own.
    pub games: Vec<Game>,
    pub watched: usize,
    /// The first of its own.
    pub own: usize,
    /// For each game, the index of the last board that is known to come about by legal turns from the
    /// start. With none, it cannot be a question's history.
    pub known: Vec<Option<usize>>,
    /// The positions of its own games, each once.
    pub reached: Vec<At>,
}

/// How one game of self-play chooses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    AtRandom,
    /// Among the moves that do not end the game.
    Lingering,
    /// The same, but this side leaves the other as few moves as it can.
    Squeezing(Player),
}

struct SelfPlay<'a> {
    game: &'a Evaluator,
    dice: Dice<f64>,
    longest: usize,
    games: usize,
    /// How many games have ended so: by these verdicts, with this side to move.
    ends: FxHashMap<(Vec<Outcome>, Player), usize>,
    /// How many moves it has gone through.
    work: usize,
}

impl Pool {
    /// It plays until it has reached so many `positions`, or has gone through so many `moves`.
    pub fn new(
        game: &Evaluator,
        packer: &Probe,
        [watched, asked]: [&[Game]; 2],
        [positions, moves]: [usize; 2],
    ) -> Self {
        let start = game.initial();
        let known = |own: &Game| {
            let sound = own.is_sound.iter().take_while(|&&sound| sound).count();
            let last = match own.reply.map(|reply| reply.is_legal()) {
                None => sound,
                Some(Some(true)) => own.turns(),
                Some(_) => return None,
            };
            (game.state(&own.position(0)) == start).then_some(last)
        };
        let games = [watched, asked].concat();
        let (known, own) = (games.iter().map(known).collect(), games.len());
        let mut pool = Self { games, watched: watched.len(), own, known, reached: Vec::new() };
        let roots =
            Vec::from_iter((0..own).filter(|&at| pool.known[at].is_some_and(|last| last > 1)));
        let dice = Dice::stream(asked.len() as u64, positions as u64);
        let longest = watched.iter().map(Game::turns).max().unwrap_or(0);
        let longest = longest.clamp(LONGEST_GAME.0, LONGEST_GAME.1);
        let mut play =
            SelfPlay { game, dice, longest, games: 0, ends: FxHashMap::default(), work: 0 };
        let (mut seen, mut stale) = (FxHashSet::default(), 0);
        while pool.reached.len() < positions && play.work < moves && stale < STALE_GAMES {
            // Half of them go on from a game that is known to be legal.
            let mut boards = vec![game.board(&start)];
            if !roots.is_empty() && play.dice.chance(0.5) {
                let root = play.dice.pick(&roots);
                let last = play.below(pool.known[root].unwrap_or(0).min(longest));
                boards = pool.games[root].boards[..=last].to_vec();
            }
            let (known, before) = (boards.len() - 1, pool.reached.len());
            let from = last_state(game, game.to_move(&start), &boards);
            for (turn, state) in (known..).zip(play.on(from, &mut boards)) {
                pool.reached.extend(seen.insert(state).then_some((pool.games.len(), turn)));
            }
            stale = if pool.reached.len() == before { stale + 1 } else { 0 };
            if stale == 0 {
                let record = Record { first: game.to_move(&start), boards, outcome: None };
                pool.games.push(Game::new(record, packer));
                pool.known.push(Some(known));
            }
        }
        pool
    }

    /// Whether a question can begin as the game does up to this position.
    pub fn is_askable(&self, (game, turn): At) -> bool {
        self.known[game].is_some_and(|last| game >= self.own || turn <= last)
    }

    /// Whether a move can be asked about here: the game is not known or thought to be over.
    pub fn is_open(&self, at @ (game, turn): At) -> bool {
        let own = &self.games[game];
        let goes_on = turn < own.turns() || own.reply.is_some() && own.standing(turn) == Some(None);
        goes_on && self.is_askable(at)
    }

    /// How much a position asks of whoever looks at it: its pieces, its history, and above all the turns
    /// that no one has vouched for.
    pub fn intricacy(&self, (game, turn): At) -> f64 {
        let board = &self.games[game].boards[turn];
        let pieces = board.count(Player::X) + board.count(Player::O);
        let unvouched = turn.saturating_sub(self.known[game].unwrap_or(0));
        ((1 + pieces + turn / 2) as f64).log2() + ((1 + unvouched) as f64).log2()
    }
}

impl SelfPlay<'_> {
    /// Plays on from `from`, the last of `boards`, and gives each state.
    fn on(&mut self, from: Packed, boards: &mut Vec<Board>) -> Vec<Packed> {
        let manner = match self.games % 6 {
            0 | 3 => Manner::AtRandom,
            2 => Manner::Squeezing(Player::X),
            5 => Manner::Squeezing(Player::O),
            _ => Manner::Lingering,
        };
        self.games += 1;
        let mut states = vec![from];
        while let Some(state) = states.last().filter(|_| boards.len() <= self.longest) {
            if self.game.outcome(state).is_some() {
                *self.ends.entry(self.ending(state)).or_default() += 1;
                break;
            }
            let Some(next) = self.choose(&states, manner) else { break };
            boards.push(self.game.board(&next));
            states.push(next);
        }
        states
    }

    /// In any manner, it takes a rare ending that is one move away.
    fn choose(&mut self, states: &[Packed], manner: Manner) -> Option<Packed> {
        let (game, state) = (self.game, states.last()?);
        let mut nexts = game.moves(state);
        self.work += nexts.len();
        // Many games end by repetition, which the rules may not know.
        if nexts.len() > 1 {
            nexts.retain(|next| !states.iter().rev().take(RECENT).any(|own| own == next));
        }
        for place in 0..nexts.len().min(LOOKED_AT) {
            let other = place + self.below(nexts.len() - place);
            nexts.swap(place, other);
        }
        nexts.truncate(LOOKED_AT);
        let first = nexts.first()?.clone();
        for end in Vec::from_iter(nexts.extract_if(.., |next| game.outcome(next).is_some())) {
            if self.ends.get(&self.ending(&end)).is_none_or(|count| count * RARE < self.games) {
                return Some(end);
            }
        }
        match manner {
            Manner::AtRandom => None,
            Manner::Squeezing(side) if side == game.to_move(state) => {
                nexts.truncate(SQUEEZED);
                let replies = Vec::from_iter(nexts.iter().map(|next| game.count_moves(next)));
                // Counting moves is some times faster than making them.
                self.work += replies.iter().sum::<usize>() / 4;
                nexts.into_iter().zip(replies).min_by_key(|own| own.1).map(|own| own.0)
            }
            _ => nexts.into_iter().next(),
        }
        .or(Some(first))
    }

    fn ending(&self, state: &Packed) -> (Vec<Outcome>, Player) {
        (self.game.verdicts(state), self.game.to_move(state))
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.dice.seed() % limit.max(1) as u64) as usize
    }
}
