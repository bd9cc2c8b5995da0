//! The draws that end a game which makes no progress: by repetition, or after so many idle turns.
//!
//! Hardly any watched game shows one, and no single position does. But one that is played out on purpose
//! shows it exactly: the count at which it was drawn is one that no game has ever gone on from.

use kibitz_board::{Board, Game as _, Outcome, Piece, Player};
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Evaluator, Setting};

use super::last_state;
use crate::evidence::{Game, sound_turns, spread};
use crate::grammar::term;

/// The moves of so many watched positions show which kinds never go back.
const POSITIONS: usize = 300;
/// A draw after fewer idle turns than this has another cause.
const FEWEST_IDLE_TURNS: usize = 8;

/// What starts the count of idle turns again: a capture, and a move of any of these pieces.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Advance(pub Vec<Piece>);

/// The piece that has moved from `before` to `after`, if that is all that has happened.
pub(super) fn only_moved(before: &Board, after: &Board) -> Option<(Piece, i32)> {
    let [one, other] = before.differences(after)[..] else { return None };
    let [from, to] =
        if before.content(one).piece().is_some() { [one, other] } else { [other, one] };
    let is_swap =
        before.content(from) == after.content(to) && before.content(to) == after.content(from);
    let piece = before.content(from).piece().filter(|_| before.content(to).piece().is_none());
    piece.filter(|_| is_swap).map(|piece| (piece, i32::from(to.row) - i32::from(from.row)))
}

impl Advance {
    /// With the kinds that `game` lets go up or down the board, and never back.
    pub fn of_one_way_kinds(game: &Evaluator, setting: &Setting, watched: &[Game]) -> Self {
        let mut ways = Vec::new();
        for (index, turn) in spread(&Vec::from_iter(sound_turns(watched)), POSITIONS) {
            let position = watched[index].position(turn);
            let nexts = game.moves(&game.state(&position));
            let moved =
                nexts.iter().filter_map(|next| only_moved(&position.board, &game.board(next)));
            ways.extend(moved.map(|(piece, rows)| (piece, rows.signum())));
        }
        let goes = |piece: Piece, way| ways.contains(&(piece, way));
        let kinds = setting.kinds.iter().filter(|kind| {
            kind.pieces.iter().all(|&own| !(goes(own, 1) && goes(own, -1)))
                && kind.pieces.iter().any(|&own| goes(own, 1) || goes(own, -1))
        });
        Self(kinds.flat_map(|kind| kind.pieces.clone()).collect())
    }

    fn is_made(&self, before: &Board, after: &Board) -> bool {
        let has_left = |at| before.content(at).piece().is_some_and(|own| self.0.contains(&own));
        Player::BOTH.iter().any(|&side| after.count(side) < before.count(side))
            || before.differences(after).into_iter().any(has_left)
    }

    /// For each of `boards`, how many turns in a row have led to it without one.
    pub fn idle_turns(&self, boards: &[Board]) -> Vec<usize> {
        let mut counts = vec![0];
        for (turn, pair) in boards.windows(2).enumerate() {
            counts.push(if self.is_made(&pair[0], &pair[1]) { 0 } else { counts[turn] + 1 });
        }
        counts
    }

    fn draw(&self, setting: &Setting, turns: usize) -> Term {
        let kinds =
            setting.kinds.iter().filter(|kind| self.0.iter().any(|own| kind.pieces.contains(own)));
        let event = kinds.fold(term("just_captured", []), |event, kind| {
            term("A | just_moved(of_kind(B))", [&event, &Term::Kind(kind.name.as_str().into())])
        });
        Operator::Draw.of([term("turns_without(A, B)", [&(turns as i32).into(), &event])])
    }
}

/// For each of `boards`, how often it has come so far with the same side to move.
pub(super) fn repetitions(boards: &[Board]) -> Vec<usize> {
    let count = |turn: usize| {
        boards[..=turn].iter().rev().step_by(2).filter(|own| **own == boards[turn]).count()
    };
    (0..boards.len()).map(count).collect()
}

/// The highest `count` at any board from which a game is known to have gone on.
pub(super) fn most_gone_on_from(games: &[Game], count: impl Fn(&[Board]) -> Vec<usize>) -> usize {
    let highest = |game: &Game| {
        let is_refused = game.reply.is_some_and(|reply| reply.is_legal() != Some(true));
        let known = game.turns() + usize::from(game.standing(game.turns()) == Some(None));
        count(&game.boards[..known]).into_iter().max().filter(|_| !is_refused)
    };
    games.iter().filter_map(highest).max().unwrap_or(0)
}

/// The draws that answers have shown.
#[derive(Debug, Clone, Default)]
pub(super) struct Stalling {
    /// After so many turns without an advance.
    pub idle: Option<(Advance, usize)>,
    /// When a position has come so often.
    pub repetitions: Option<usize>,
}

impl Stalling {
    /// `games` are the watched ones and the answers. `game` has their moves.
    pub fn of(game: &Evaluator, setting: &Setting, games: &[Game]) -> Self {
        let can_move =
            |own: &&Game| game.count_moves(&last_state(game, own.first, &own.boards)) > 0;
        let draws = games.iter().filter(|own| is_drawn_answer(own)).filter(can_move);
        let (new, repeated): (Vec<_>, Vec<_>) =
            draws.partition(|own| repetitions(&own.boards)[own.turns()] == 1);
        let shown = |draws: &[&Game], count: &dyn Fn(&[Board]) -> Vec<usize>, least: usize| {
            let least = least.max(most_gone_on_from(games, count) + 1);
            let counts = draws.iter().map(|own| count(&own.boards)[own.turns()]);
            Vec::from_iter(counts.filter(|&count| count >= least))
        };
        let mut stalling = Self::default();
        if !new.is_empty() {
            // If both explain as many, a move that cannot be taken back is taken for an advance.
            let rivals = [Advance::default(), Advance::of_one_way_kinds(game, setting, games)];
            let explained = rivals
                .map(|own| (shown(&new, &|boards| own.idle_turns(boards), FEWEST_IDLE_TURNS), own));
            let best = explained.into_iter().max_by_key(|(counts, _)| counts.len());
            stalling.idle = best.and_then(|(counts, own)| Some((own, counts.into_iter().min()?)));
        }
        let left = Vec::from_iter(repeated.into_iter().filter(|own| !stalling.has_ended(own)));
        if !left.is_empty() {
            stalling.repetitions = shown(&left, &repetitions, 2).into_iter().min();
        }
        stalling
    }

    /// Whether `game` is an answer that one of them explains.
    pub fn has_ended(&self, game: &Game) -> bool {
        let is_idle = |(advance, turns): &(Advance, usize)| {
            advance.idle_turns(&game.boards)[game.turns()] >= *turns
        };
        is_drawn_answer(game)
            && (self.idle.as_ref().is_some_and(is_idle)
                || self
                    .repetitions
                    .is_some_and(|times| repetitions(&game.boards)[game.turns()] >= times))
    }

    /// Each as a rule, with the indices of those of `games` that it has ended.
    pub fn rules(&self, setting: &Setting, games: &[Game]) -> Vec<(Term, Vec<usize>)> {
        let ended = |alone: Self| {
            Vec::from_iter((0..games.len()).filter(|&own| alone.has_ended(&games[own])))
        };
        let repeated = self.repetitions.map(|times| {
            let rule = Operator::Draw.of([term("has_come(A)", [&(times as i32).into()])]);
            (rule, ended(Self { idle: None, ..self.clone() }))
        });
        let idle = self.idle.as_ref().map(|(advance, turns)| {
            (advance.draw(setting, *turns), ended(Self { repetitions: None, ..self.clone() }))
        });
        repeated.into_iter().chain(idle).collect()
    }
}

fn is_drawn_answer(game: &Game) -> bool {
    game.reply.is_some() && game.outcome == Some(Outcome::Draw)
}
