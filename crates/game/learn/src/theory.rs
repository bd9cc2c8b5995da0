//! Rules as the learner holds them: quick to try and to change, with no compiling.

use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_rules::form::{Clause, Literal, Predicate, Rules};

use crate::change::{Change, Play};
use crate::endings::language::{Ending, Features};
use crate::moves::condition::{MoveRule, move_clause};
use crate::setting::Setting;
use crate::vocabulary::{Arg, literal};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    Forced,
    Free,
}

impl Pass {
    pub fn literal(self) -> Literal {
        match self {
            Self::Forced => literal(Predicate::ForcedPass, &[Arg::Player, Arg::Board, Arg::Next]),
            Self::Free => literal(Predicate::Pass, &[Arg::Board, Arg::Next]),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Theory<'a> {
    pub setting: &'a Setting<'a>,
    pub initial: Position,
    /// Sorted, so that the rules of one verb stand together.
    pub moves: Vec<MoveRule>,
    pub pass: Option<Pass>,
    pub endings: Vec<Ending>,
}

impl Theory<'_> {
    /// The legal moves that change the board.
    pub fn plays(&self, position: &Position) -> impl Iterator<Item = Play> {
        self.moves.chunk_by(|a, b| a.verb == b.verb).flat_map(move |rules| {
            rules[0].verb.plays(position).filter(move |&play| {
                rules.iter().any(|rule| rule.allows(self.setting, position, play))
            })
        })
    }

    fn can_play(&self, position: &Position) -> bool {
        self.plays(position).any(|_| true)
    }

    pub fn must_pass(&self, position: &Position) -> bool {
        let other = Position { to_move: position.to_move.opponent(), ..*position };
        !self.can_play(position) && self.can_play(&other)
    }

    /// The index of the first clause that allows `change`.
    pub fn clause_for(&self, position: &Position, change: Change) -> Option<usize> {
        match (change, self.pass) {
            (Change::Play(play), _) => {
                self.moves.iter().position(|rule| rule.allows(self.setting, position, play))
            }
            (Change::Pass, Some(pass)) => {
                (pass == Pass::Free || self.must_pass(position)).then_some(self.moves.len())
            }
            (Change::Pass, None) => None,
        }
    }

    pub fn allows(&self, position: &Position, change: Change) -> bool {
        self.clause_for(position, change).is_some()
    }

    pub fn is_stuck(&self, position: &Position) -> bool {
        !self.can_play(position) && !self.allows(position, Change::Pass)
    }

    /// The index and the outcome of the first ending that holds.
    pub fn ending(&self, features: &Features) -> Option<(usize, Outcome)> {
        self.endings.iter().enumerate().find_map(|(i, ending)| Some((i, ending.verdict(features)?)))
    }

    pub fn features(&self, position: &Position) -> Features {
        let mut features = Features::of(self.setting, position);
        features.is_stuck = self.is_stuck(position);
        features
    }

    pub fn rules(&self) -> Rules {
        let moves = self.moves.iter().map(|rule| rule.clause(self.setting));
        let ending = |(i, ending): (usize, &Ending)| {
            let may_disagree = |later: &Ending| !ending.always_agrees_with(*later);
            let overrules = self.endings[i + 1..].iter().any(may_disagree);
            Clause { overrules, ..ending.clause(self.setting) }
        };
        Rules {
            initial: self.initial,
            facing: self.setting.facing,
            moves: moves.chain(self.pass.map(|pass| move_clause(vec![pass.literal()]))).collect(),
            endings: self.endings.iter().enumerate().map(ending).collect(),
        }
    }
}

impl Game for Theory<'_> {
    type State = Position;
    type Move = Change;

    fn initial(&self) -> Position {
        self.initial
    }

    fn to_move(&self, position: &Position) -> Player {
        position.to_move
    }

    fn moves(&self, position: &Position) -> Vec<Change> {
        let pass = self.allows(position, Change::Pass).then_some(Change::Pass);
        self.plays(position).map(Change::Play).chain(pass).collect()
    }

    fn play(&self, position: &Position, change: &Change) -> Position {
        let board: Board = match change {
            Change::Play(play) => play.apply(self.setting, position),
            Change::Pass => position.board,
        };
        Position { board, to_move: position.to_move.opponent() }
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let features = self.features(position);
        self.ending(&features)
            .map(|(_, outcome)| outcome)
            .or(features.is_stuck.then_some(Outcome::Draw))
    }
}
