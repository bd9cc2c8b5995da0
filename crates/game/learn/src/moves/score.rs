//! The description length of the games under a hypothesis.

use super::hypothesis::Hypothesis;
use super::options::Options;
use crate::Bits;
use crate::evidence::{At, count_turns};
use crate::task::Task;

/// The price of a turn that the rules do not allow. One sound example pays for a plain clause.
pub(crate) const MISS: Bits = 24.0;
/// A hypothesis that is this far behind its rival, beyond what the rival has yet to lose by its
/// misses, is not followed further.
const HOPELESS: Bits = 60.0;

/// A slight change that makes no difference in so many turns is not followed further either. A ban costs
/// more than this, and is proposed only where it does make one.
const PATIENCE: usize = 5000;
const MOST_FOR_RARE: Bits = 5.0;

/// Players who like captures more than this are taken to be forced to them.
const MOST_APPETITE: f64 = 4.0;

/// How much the choice among the allowed moves counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Hardly at all: a new clause allows too much until it has been given its conditions.
    Explain,
    /// Nearly in full. Players are not random, so a move that they pass over counts for less than
    /// chance would make it.
    Narrow,
}

/// The weight of a choice while narrowing; and that of all the choices together while explaining, in turns.
pub(crate) const CHOICE: f64 = 0.75;
const TURNS_WHILE_EXPLAINING: f64 = 50.0;

#[derive(Debug, Clone)]
pub(crate) struct Score {
    rule_bits: Bits,
    turns: usize,
    /// After each game, the bits of all the choices so far, and the number of misses.
    so_far: Vec<(Bits, usize)>,
    /// The turns that the hypothesis does not allow.
    pub misses: Vec<At>,
    /// For each part, how many of the moves that it owns were played, and how many would have been by
    /// random players.
    pub played: Vec<usize>,
    pub expected: Vec<f64>,
    /// For each part, the latest turn of a game in which it was played.
    pub latest: Vec<usize>,
    /// How many ways to make a turn were gone through.
    pub work: usize,
    /// How many more captures were played than expected, and the variance of that.
    captures: [f64; 2],
}

impl Score {
    /// `None` if the hypothesis cannot be compiled, or falls far behind the `rival`.
    pub fn of(
        hypothesis: &Hypothesis,
        &Task { setting, games, appetite, .. }: &Task,
        rival: Option<(&Self, Aim)>,
    ) -> Option<Self> {
        let mut options = Options::new(hypothesis, setting)?;
        let mut score = Self {
            rule_bits: hypothesis.bits(),
            turns: count_turns(games),
            so_far: Vec::new(),
            misses: Vec::new(),
            played: vec![0; hypothesis.parts.len()],
            expected: vec![0.0; hypothesis.parts.len()],
            latest: vec![0; hypothesis.parts.len()],
            work: 0,
            captures: [0.0; 2],
        };
        let (mut choices, mut turns) = (0.0, 0);
        for (index, game) in games.iter().enumerate() {
            let states = game.states(&mut options.probe);
            for turn in (0..game.turns()).filter(|&turn| game.is_sound[turn]) {
                options.find(&states[turn]);
                score.work += options.ways.len();
                let chosen = options.leading_to(game.planes(turn + 1)).first();
                let (mut moves, mut own_chance, mut capturing) = (0.0, None, 0.0);
                for (way, chance) in options.chances(appetite) {
                    moves += 1.0;
                    score.expected[way.part] += game.weight(turn) * chance;
                    capturing += if way.captures { chance } else { 0.0 };
                    own_chance = own_chance.or((chosen == Some(way)).then_some(chance));
                }
                choices -=
                    game.weight(turn) * own_chance.unwrap_or(1.0 / f64::max(moves, 1.0)).log2();
                match chosen {
                    Some(way) => {
                        score.played[way.part] += 1;
                        score.latest[way.part] = score.latest[way.part].max(turn);
                        score.captures[0] += f64::from(way.captures) - capturing;
                        score.captures[1] += capturing * (1.0 - capturing);
                    }
                    None => score.misses.push((index, turn)),
                }
            }
            score.so_far.push((choices, score.misses.len()));
            turns += game.turns();
            if rival.is_some_and(|(rival, aim)| score.is_behind(rival, aim, turns)) {
                return None;
            }
        }
        Some(score)
    }

    /// Whether, after the games so far, it has no hope of beating `rival`.
    fn is_behind(&self, rival: &Self, aim: Aim, turns: usize) -> bool {
        let game = self.so_far.len() - 1;
        let later_misses = rival.misses.len() - rival.so_far[game].1;
        let lag = self.after(game, aim) - rival.after(game, aim);
        let more_bits = self.rule_bits - rival.rule_bits;
        // Rules that allow more, or just the same, seldom make up for it later.
        let (choices, rivals) = (self.so_far[game].0, rival.so_far[game].0);
        let is_wider =
            choices > rivals || turns > PATIENCE && choices == rivals && more_bits < MOST_FOR_RARE;
        let may_gain =
            if aim == Aim::Explain || more_bits < 0.0 { MISS * later_misses as Bits } else { 0.0 };
        lag - may_gain
            > if is_wider && turns > PATIENCE / 10 { 0.0 } else { more_bits.max(0.0) + HOPELESS }
    }

    /// How many times better players like captures than other moves, given that the score took it to be
    /// `so_far`: a step of Newton's method. A dislike is more likely a missing rule, and is not counted.
    pub fn appetite(&self, so_far: f64) -> f64 {
        let [excess, variance] = self.captures;
        let is_marked = excess.abs() > 4.0 * variance.sqrt();
        if is_marked {
            (so_far * (1.0 + excess / variance)).clamp(1.0, MOST_APPETITE)
        } else {
            so_far
        }
    }

    pub fn bits(&self, aim: Aim) -> Bits {
        self.so_far.len().checked_sub(1).map_or(self.rule_bits, |last| self.after(last, aim))
    }

    fn after(&self, game: usize, aim: Aim) -> Bits {
        let (choices, misses) = self.so_far[game];
        let weight = match aim {
            Aim::Explain => {
                TURNS_WHILE_EXPLAINING / (self.turns as f64).max(50.0 * TURNS_WHILE_EXPLAINING)
            }
            Aim::Narrow => CHOICE,
        };
        self.rule_bits + weight * choices + MISS * misses as Bits
    }
}
