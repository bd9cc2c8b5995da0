//! What each possible ending would have said in the watched games.

use kibitz_rules::form::Rules;
use kibitz_rules::{BoardGame, Game, Outcome, Player, Position};

use super::language::{Ending, Fate, Feat, Subject};
use crate::Error;
use crate::examples::Examples;

/// An ending, held against the last position of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Says {
    Nothing,
    Right,
    Wrong,
}

/// An ending that would not have cut any watched game short.
pub(super) struct Candidate {
    pub ending: Ending,
    /// An entry for each of [`Examples::ends`].
    pub says: Vec<Says>,
}

pub(super) struct Evidence {
    pub candidates: Vec<Candidate>,
    /// For each end, whether it needs a rule. A draw for want of a move needs none.
    pub needs_rule: Vec<bool>,
}

impl Evidence {
    pub fn of(examples: &Examples, movement: &Rules) -> Result<Self, Error> {
        let game = BoardGame::compile(movement)?;
        let is_stuck = |position| game.moves(position).is_empty();
        let ends: Vec<_> =
            examples.ends.keys().map(|(end, outcome)| (end, *outcome, is_stuck(end))).collect();

        let mut candidates = Vec::new();
        let endings = Ending::all(game.size());
        for with_one_feat in endings.chunk_by(|a, b| a.feat == b.feat) {
            let detector = Detector::new(with_one_feat[0].feat, movement)?;
            for alike in with_one_feat.chunk_by(|a, b| a.subject == b.subject) {
                let subjects =
                    |position, is_stuck| detector.subjects(alike[0].subject, position, is_stuck);
                if examples.turns.keys().any(|position| !subjects(position, false).is_empty()) {
                    continue;
                }
                for &ending in alike {
                    let says = |&(end, outcome, is_stuck)| match &subjects(end, is_stuck)[..] {
                        [] => Says::Nothing,
                        all if all.iter().all(|&p| ending.fate.outcome(p) == outcome) => {
                            Says::Right
                        }
                        _ => Says::Wrong,
                    };
                    candidates.push(Candidate { ending, says: ends.iter().map(says).collect() });
                }
            }
        }
        let needs_rule =
            ends.iter().map(|&(_, outcome, is_stuck)| outcome.is_decisive() || !is_stuck);
        Ok(Self { candidates, needs_rule: needs_rule.collect() })
    }
}

/// Finds who has done a feat, as the winners of a game that is won by it.
struct Detector(Option<BoardGame>);

impl Detector {
    fn new(feat: Option<Feat>, like: &Rules) -> Result<Self, Error> {
        let clause = Ending { subject: Subject::Either, feat, fate: Fate::Wins }.clause(false);
        let rules = Rules { moves: Vec::new(), endings: vec![clause], ..like.clone() };
        Ok(Self(feat.map(|_| BoardGame::compile(&rules)).transpose()?))
    }

    /// The players of whom the subject and the feat both hold.
    fn subjects(&self, subject: Subject, position: &Position, is_stuck: bool) -> Vec<Player> {
        let mut players = match subject {
            Subject::Either => Player::BOTH.to_vec(),
            Subject::Stuck if !is_stuck => Vec::new(),
            Subject::ToMove | Subject::Stuck => vec![position.to_move],
        };
        if let Some(game) = &self.0 {
            players.retain(|&player| game.verdicts(position).any(|v| v == Outcome::Win(player)));
        }
        players
    }
}
