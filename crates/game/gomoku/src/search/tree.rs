//! Principal variation search. The policy orders the moves, and says how deep each is followed.

use kibitz_play::Meter;

use super::memory::{Bound, Memory};
use super::score::{self, PROVEN, Score, WIN};
use super::threats::{sensible_moves, verdict, win_by_fours};
use crate::cross::Threat;
use crate::field::Field;
use crate::point::Point;

/// Depth is counted in parts of a ply.
pub(super) const PLY: i32 = 8;
/// A position that is this far above or below the window, for each ply left, is not searched.
const MARGIN_A_PLY: Score = 120;
/// A move is followed one ply less deep for so many logits below the policy's favourite.
const LOGITS_A_PLY: f32 = 1.6;
/// So many moves are tried at the least depth, and more as the square of the depth.
const FEWEST_TRIED: i32 = 3;

pub(super) struct Tree<'a, 'b> {
    pub field: &'a mut Field<'b>,
    pub memory: &'a mut Memory,
    pub meter: Meter,
    /// The moves of all positions from the root down, each with the policy's logit.
    pub moves: Vec<(f32, Point)>,
    /// The best move so far at the root, with its score.
    pub choice: Option<(Point, Score)>,
}

impl Tree<'_, '_> {
    /// The score, or a bound on it that lies outside the window. It is `None` if the budget ran out.
    pub fn search(&mut self, depth: i32, ply: Score, alpha: Score, beta: Score) -> Option<Score> {
        self.meter.spend(1).then_some(())?;
        let other = self.field.to_move().opponent();
        if ply > 0 {
            if let Some(score) = verdict(self.field, ply) {
                return Some(score);
            }
            if let Some(block) = self.field.five(other) {
                return self.after(block, depth, ply, alpha, beta);
            }
            if alpha >= WIN - ply - 3 {
                return Some(alpha);
            }
        }
        if depth <= 0 {
            return Some(self.at_the_horizon(ply, beta));
        }

        let known = self.memory.recall(self.field.hash());
        if beta - alpha == 1 {
            if let Some(known) = known {
                let score = known.score(ply);
                let wrong_way = if score >= beta { Bound::AtMost } else { Bound::AtLeast };
                let is_proof = score.abs() > PROVEN && (score > 0) == (score >= beta);
                if known.bound != wrong_way && (i32::from(known.depth) >= depth || is_proof) {
                    return Some(score);
                }
            }
            let (guess, margin) = (self.guess(), MARGIN_A_PLY * (depth + PLY / 2) / PLY);
            let is_calm = self.field.count(other, Threat::OpenFour) == 0;
            if is_calm && guess - margin >= beta && beta > -PROVEN {
                return Some(guess);
            }
            if guess + 2 * margin <= alpha && alpha < PROVEN {
                return Some(self.at_the_horizon(ply, beta));
            }
        }

        let first = self.moves.len();
        let found = self.try_moves(depth, ply, (alpha, beta), known.map(|known| known.best));
        self.moves.truncate(first);
        let (score, best) = found?;
        let bound = match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let kept = known.filter(|_| bound == Bound::AtMost).map_or(best, |known| known.best);
        self.memory.note(self.field.hash(), depth, ply, (score, bound, kept));
        Some(score)
    }

    fn try_moves(
        &mut self,
        depth: i32,
        ply: Score,
        (mut alpha, beta): (Score, Score),
        known_best: Option<Point>,
    ) -> Option<(Score, Point)> {
        let first = self.moves.len();
        let liked =
            sensible_moves(self.field).iter().map(|point| (self.field.liking(point), point));
        self.moves.extend(liked);
        let end = self.moves.len();
        let Some(favourite) = self.moves[first..].iter().map(|(logit, _)| *logit).reduce(f32::max)
        else {
            return Some((0, Point::NONE));
        };
        // An answer to an open three is one of few, so it uses less of the depth.
        let is_forced = self.field.count(self.field.to_move().opponent(), Threat::OpenFour) > 0;
        let full = depth - if is_forced { PLY / 2 } else { PLY };
        let worth_trying = (FEWEST_TRIED + depth * (depth + 2 * PLY) / (2 * PLY * PLY)) as usize;

        let mut best = (-WIN, Point::NONE);
        for (tried, place) in (first..end).enumerate() {
            // A loss is claimed only when every move has been tried.
            if ply > 0 && tried >= worth_trying && best.0 > -PROVEN {
                break;
            }
            let (logit, point) = self.bring_forward(place, known_best.filter(|_| tried == 0));
            let mut score = alpha + 1;
            if tried > 0 {
                let doubt = (favourite - logit) / LOGITS_A_PLY + (tried as f32).ln() / 2.0;
                let reduced = full - (doubt * PLY as f32) as i32;
                score = self.after(point, reduced, ply, alpha, alpha + 1)?;
                if score > alpha && reduced < full && full > 0 {
                    score = self.after(point, full, ply, alpha, alpha + 1)?;
                }
            }
            if tried == 0 || score > alpha && score < beta {
                score = self.after(point, full, ply, alpha, beta)?;
            }
            if score > best.0 {
                best = (score, point);
                if ply == 0 {
                    self.choice = Some((point, score));
                }
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        Some(best)
    }

    /// Swaps `wanted`, or else the best liked of the moves from `place` on, to `place`.
    #[inline]
    fn bring_forward(&mut self, place: usize, wanted: Option<Point>) -> (f32, Point) {
        let rest = &mut self.moves[place..];
        let found = wanted.and_then(|wanted| rest.iter().position(|(_, point)| *point == wanted));
        let better = |best: usize, i: usize| if rest[i].0 > rest[best].0 { i } else { best };
        rest.swap(0, found.unwrap_or_else(|| (1..rest.len()).fold(0, better)));
        rest[0]
    }

    #[inline]
    fn after(
        &mut self,
        point: Point,
        depth: i32,
        ply: Score,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        self.field.play(point);
        let score = self.search(depth, ply + 1, -beta, -alpha);
        self.field.take_back();
        score.map(|score| -score)
    }

    #[inline]
    fn guess(&self) -> Score {
        score::of_log_odds(self.field.value())
    }

    #[inline]
    fn at_the_horizon(&mut self, ply: Score, beta: Score) -> Score {
        let guess = self.guess();
        if guess >= beta {
            return guess;
        }
        win_by_fours(self.field, &mut self.meter, ply, None).unwrap_or(guess)
    }
}
