//! One thread's alpha-beta: principal variation search, with late move reductions, futility pruning and
//! a quiescence search of captures.

use std::sync::atomic::{self, AtomicBool};

use kibitz_board::{Game, Outcome};
use kibitz_play::Meter;
use kibitz_rules::{Change, Evaluator, Listing, MoveList, Packed};

use super::ordering::{Candidate, Ordering, Place, pick};
use super::score::{DECIDED, MAX_PLY, UNIT, WIN, delayed, of_log_odds};
use super::table::{Bound, Entry, Table, hash};
use crate::evaluation::{Evaluation, Tally};
use crate::profile::Captures;

/// For each turn of depth that is left, a score is not expected to change by more than this.
const MARGIN: i32 = UNIT * 5 / 8;
/// Nothing is pruned further than this from the horizon.
const PRUNING_DEPTH: i32 = 3;
/// A side with so many times fewer moves than on its last turn is under a threat, as in check.
const CORNERED: usize = 5;
/// Quiescence search stops after so many captures.
const LONGEST_EXCHANGE: i32 = 8;
/// So many positions before the root are looked at for a repetition.
const REMEMBERED: usize = 50;

/// The lists of one ply, which are kept to spare their memory.
#[derive(Default)]
struct Lists {
    moves: MoveList,
    candidates: Vec<Candidate>,
}

/// The scores between which a search must be exact.
pub(super) type Window = [i32; 2];

pub(super) struct Tree<'a> {
    game: &'a Evaluator,
    evaluation: &'a Evaluation,
    table: &'a Table,
    stops: [&'a AtomicBool; 2],
    /// Until it is set, the search cannot be stopped.
    pub meter: Option<Meter>,
    pub nodes: u64,
    pub tally: Tally<'a>,
    ordering: Ordering<'a>,
    /// The hash of each position up to the present one, and the root's place among them.
    path: Vec<u64>,
    root: usize,
    /// By ply, how many moves there were.
    pub widths: [usize; MAX_PLY],
    spare: Vec<Lists>,
    /// No line is extended past this ply.
    pub longest: usize,
}

impl<'a> Tree<'a> {
    pub fn new(
        game: &'a Evaluator,
        evaluation: &'a Evaluation,
        table: &'a Table,
        stops: [&'a AtomicBool; 2],
        (earlier, root): (&[Packed], &Packed),
    ) -> Self {
        let tally = Tally::new(evaluation, game.contents(root).collect());
        let states = earlier[earlier.len().saturating_sub(REMEMBERED)..].iter().chain([root]);
        let path = Vec::from_iter(
            states.map(|own| hash(&Vec::from_iter(game.contents(own)), game.to_move(own))),
        );
        Self {
            root: path.len() - 1,
            path,
            ordering: Ordering::new(evaluation),
            game,
            evaluation,
            table,
            stops,
            meter: None,
            nodes: 0,
            tally,
            widths: [0; MAX_PLY],
            spare: Vec::new(),
            longest: 0,
        }
    }

    /// Runs `search` on the state after a move, whose hash is given.
    #[inline]
    pub fn after<T>(
        &mut self,
        state: &Packed,
        (changes, hash): (&[Change], u64),
        search: impl FnOnce(&mut Self, &Packed) -> T,
    ) -> T {
        let undo = self.tally.make(changes);
        self.path.push(self.hash() ^ hash);
        let found = search(self, &self.game.after(state, changes));
        self.path.pop();
        self.tally.take_back(undo);
        found
    }

    #[inline]
    fn hash(&self) -> u64 {
        self.path[self.path.len() - 1]
    }

    /// The score of a move to `next` that is not expected to beat `alpha`. It is first searched
    /// `reduction` less deep and with no window, and in full only if it does.
    pub fn scout(
        &mut self,
        next: &Packed,
        [alpha, beta]: Window,
        depth: i32,
        reduction: i32,
    ) -> Option<i32> {
        let mut score = -self.search(next, [-alpha - 1, -alpha], depth - reduction)?;
        if score > alpha && reduction > 0 {
            score = -self.search(next, [-alpha - 1, -alpha], depth)?;
        }
        if score > alpha && score < beta {
            score = -self.search(next, [-beta, -alpha], depth)?;
        }
        Some(score)
    }

    /// The score of `state`, or `None` when the search must stop.
    pub fn search(&mut self, state: &Packed, [alpha, beta]: Window, depth: i32) -> Option<i32> {
        self.nodes += 1;
        if let Some(meter) = &mut self.meter
            && (!meter.spend(1)
                || self.stops.iter().any(|stop| stop.load(atomic::Ordering::Relaxed)))
        {
            return None;
        }
        let place =
            Place { mover: self.game.to_move(state), ply: self.path.len() - 1 - self.root, depth };
        let to_win = WIN - place.ply as i32;
        match self.game.outcome(state) {
            Some(Outcome::Win(winner)) => {
                return Some(if winner == place.mover { to_win } else { -to_win });
            }
            Some(Outcome::Draw) => return Some(0),
            // Whoever would do no better than go round in a circle can be held to that.
            None if self.path.iter().rev().step_by(2).skip(2).any(|&own| own == self.hash()) => {
                return Some(0);
            }
            None if place.ply + 1 >= MAX_PLY => return Some(self.evaluate(state, [alpha, beta])),
            None if alpha >= to_win - 1 => return Some(alpha),
            None => {}
        }
        let mut lists = self.spare.pop().unwrap_or_default();
        let score = match depth {
            ..=0 => self.quiesce(state, [alpha, beta], place, &mut lists),
            _ => self.look_ahead(state, [alpha, beta], place, &mut lists),
        };
        self.spare.push(lists);
        score
    }

    /// Mobility takes most of the time, and is left out where it would not bring the score into the window.
    #[inline]
    fn evaluate(&self, state: &Packed, [alpha, beta]: Window) -> i32 {
        let score = |mobility| of_log_odds(self.tally.log_odds(self.game.to_move(state), mobility));
        let rough = score([0.0; 2]);
        if rough < alpha - 2 * MARGIN || rough > beta + 2 * MARGIN {
            return rough;
        }
        score(self.evaluation.features.mobility(self.game, state))
    }

    fn quiesce(
        &mut self,
        state: &Packed,
        [alpha, beta]: Window,
        place: Place,
        lists: &mut Lists,
    ) -> Option<i32> {
        let (Lists { moves, candidates }, captures) =
            (lists, self.evaluation.features.profile.captures);
        if captures == Captures::Unremarkable || place.depth <= -LONGEST_EXCHANGE {
            return Some(self.evaluate(state, [alpha, beta]));
        }
        let mut best = -WIN;
        if captures == Captures::Compulsory {
            self.game.list(state, Listing::Captures, moves);
        }
        if captures == Captures::Optional || moves.left_out() > 0 {
            best = self.evaluate(state, [alpha, beta]);
        }
        if best >= beta {
            return Some(best);
        } else if captures == Captures::Optional {
            self.game.list(state, Listing::Captures, moves);
        }
        let standing = best;
        self.ordering.rank((moves, None), &mut self.tally, place, candidates);
        for tried in 0..candidates.len() {
            let Candidate { index, hash, gain, .. } = pick(candidates, tried);
            if standing > -WIN && standing + gain + MARGIN <= alpha {
                best = best.max(standing + gain + MARGIN);
                continue;
            }
            let window = [-beta, -alpha.max(best)];
            let search = |tree: &mut Self, next: &_| tree.search(next, window, place.depth - 1);
            best = best.max(-self.after(state, (moves.changes(index), hash), search)?);
            if best >= beta {
                break;
            }
        }
        Some(best)
    }

    fn look_ahead(
        &mut self,
        state: &Packed,
        [alpha, beta]: Window,
        mut place: Place,
        lists: &mut Lists,
    ) -> Option<i32> {
        let (Lists { moves, candidates }, ply) = (lists, place.ply);
        let (is_principal, known, depth) =
            (beta - alpha > 1, self.table.get(self.hash()), place.depth);
        if let Some(Entry { score, bound, .. }) =
            known.filter(|own| own.depth >= depth && !is_principal)
        {
            let score = delayed(score, ply as i32);
            if bound != if score >= beta { Bound::AtMost } else { Bound::AtLeast } {
                return Some(score);
            }
        }
        self.game.list(state, Listing::All, moves);
        self.widths[ply] = moves.len();
        let is_cornered =
            moves.len() == 1 || ply >= 2 && CORNERED * moves.len() <= self.widths[ply - 2];
        let is_bound = self.evaluation.features.profile.captures == Captures::Compulsory
            && (0..moves.len()).all(|index| moves.is_capture(index));
        place.depth += i32::from(is_cornered && ply < self.longest);
        let may_prune = !is_principal
            && !is_cornered
            && !is_bound
            && depth <= PRUNING_DEPTH
            && beta.abs() < DECIDED;
        let standing = may_prune
            .then(|| self.evaluate(state, [alpha - MARGIN * depth, beta + MARGIN * depth]));
        if let Some(standing) = standing.filter(|standing| standing - MARGIN * depth >= beta) {
            return Some(standing - MARGIN * depth);
        }

        self.ordering.rank((moves, known.map(|own| own.best)), &mut self.tally, place, candidates);
        let (mut best, mut best_move) = (-WIN, known.map_or(0, |own| own.best));
        for tried in 0..candidates.len() {
            let candidate = pick(candidates, tried);
            let is_late = tried > 0 && candidate.is_quiet && !candidate.is_killer() && !is_cornered;
            // Nothing is pruned while every move loses, so that a loss is never claimed wrongly.
            if let Some(standing) = standing.filter(|_| is_late && best > -DECIDED)
                && (tried as i32 > 6 + 4 * depth * depth
                    || standing + candidate.gain + MARGIN * depth <= alpha)
            {
                continue;
            }
            let reduction =
                if is_late { reduction(depth, tried) - i32::from(is_principal) } else { 0 };
            let (least, rest) = (alpha.max(best), place.depth - 1);
            let search = |tree: &mut Self, next: &_| match tried {
                0 => Some(-tree.search(next, [-beta, -least], rest)?),
                _ => tree.scout(next, [least, beta], rest, reduction.min(rest - 1).max(0)),
            };
            let score =
                self.after(state, (moves.changes(candidate.index), candidate.hash), search)?;
            if score > least {
                best_move = candidate.hash as u16;
            }
            best = best.max(score);
            if best >= beta {
                self.ordering.reward(&candidates[..=tried], place);
                break;
            }
        }
        let bound = match best {
            _ if best >= beta => Bound::AtLeast,
            _ if best <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let score = delayed(best, -(ply as i32));
        self.table.put(self.hash(), Entry { best: best_move, score, depth, bound });
        Some(best)
    }
}

/// How much less deep a quiet move is searched, when so many have been tried before it.
pub(super) fn reduction(depth: i32, tried: usize) -> i32 {
    (0.5 + 0.45 * (depth as f32).ln() * (tried as f32).ln()) as i32
}
