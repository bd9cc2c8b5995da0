//! Rules as the learner holds them: quick to try and to change, with no compiling.

use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_languages::clauses::merge_alike;
use kibitz_rules::Rules;
use kibitz_rules::language::{Operator, Term};

use crate::change::{Change, Play};
use crate::endings::language::{Ending, Features};
use crate::moves::condition::MoveRule;
use crate::setting::Setting;
use crate::vocabulary::{call, idea};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    Forced,
    Free,
}

impl Pass {
    pub fn name(self) -> &'static str {
        ["forced_pass", "pass"][self as usize]
    }

    fn term(self) -> Term {
        if self == Self::Forced { idea("forced_pass") } else { call("may", [idea("pass")]) }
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

    /// How many clauses allow moves. Those of the endings are counted on from there.
    pub fn move_clauses(&self) -> usize {
        self.moves.len() + usize::from(self.pass.is_some())
    }

    /// Its rules, and for each the clauses that it stands for.
    pub fn rules(&self) -> (Rules, Vec<Vec<usize>>) {
        let moves = self.moves.iter().map(|rule| rule.term(self.setting));
        let endings = self.endings.iter().map(|ending| ending.term(self.setting));
        let all = moves.chain(self.pass.map(Pass::term)).chain(endings).collect();
        let (rules, clauses): (Vec<_>, _) = merge_alike(all).into_iter().unzip();
        let mut setting = kibitz_rules::Setting::new(self.initial);
        if rules.iter().any(has_a_forward) {
            setting.facing = self.setting.facing;
        }
        (Rules { setting, rules }, clauses)
    }
}

/// Whether it matters to `rule` which way the players face.
fn has_a_forward(rule: &Term) -> bool {
    rule.expand().ok().is_none_or(|own| own.uses(Operator::Step) || own.uses(Operator::Leap))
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
