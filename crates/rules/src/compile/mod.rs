//! From the typed form to a game that can be played.
//!
//! Everything but the boards ranges over a few values, so each clause is solved once for all of
//! them. What is left to do during play is to hold bit masks against the board.

mod check;
mod ground;
mod instance;
mod meaning;
mod probe;

use std::collections::BTreeSet;

use self::ground::Grounder;
use self::instance::{Instance, Mobility};
pub use self::probe::Probe;
use crate::form::{Clause, Predicate, Rules, Value};
use crate::{Board, Fault, Game, Outcome, Player, Position, Size};

/// The instances of some clauses for each side to move, with the outcome that an ending names.
type Instances = [Vec<(Option<Outcome>, Instance)>; 2];

/// Compiled [`Rules`]. A move is the board that it leads to.
#[derive(Debug, Clone)]
pub struct BoardGame {
    initial: Position,
    moves: Instances,
    endings: Instances,
}

impl BoardGame {
    /// Compiles `rules`, or names the literal that does not fit the typed form.
    pub fn compile(rules: &Rules) -> Result<Self, Fault> {
        let mut grounder = Grounder::new(rules.initial.board.size(), rules.facing);
        Ok(Self {
            initial: rules.initial,
            moves: instances(&rules.moves, &Predicate::LegalMove, &mut grounder)?,
            endings: instances(&rules.endings, &Predicate::Outcome, &mut grounder)?,
        })
    }

    /// The size of the game's board. Positions of another size have no meaning in it.
    pub fn size(&self) -> Size {
        self.initial.board.size()
    }

    /// The outcome of every ending that holds, in the order of the clauses.
    pub fn verdicts(&self, position: &Position) -> impl Iterator<Item = Outcome> {
        let Position { board, to_move } = position;
        self.holding(&self.endings[to_move.index()], *board).filter_map(|(outcome, _)| *outcome)
    }

    fn holding<'a>(
        &'a self,
        instances: &'a [(Option<Outcome>, Instance)],
        board: Board,
    ) -> impl Iterator<Item = &'a (Option<Outcome>, Instance)> {
        let holds = move |mobility: &Mobility| match *mobility {
            Mobility::CanMove(player, can) => self.can_move(player, &board) == can,
            Mobility::MustPass(p) => {
                !self.can_change(p, &board) && self.can_change(p.opponent(), &board)
            }
        };
        instances
            .iter()
            .filter(move |(_, rule)| rule.matches(&board) && rule.mobility.iter().all(holds))
    }

    fn can_move(&self, player: Player, board: &Board) -> bool {
        self.holding(&self.moves[player.index()], *board).next().is_some()
    }

    fn can_change(&self, player: Player, board: &Board) -> bool {
        let mut rules =
            self.moves[player.index()].iter().filter(|(_, rule)| rule.mobility.is_empty());
        rules.any(|(_, rule)| rule.matches(board) && rule.apply(board) != *board)
    }
}

impl Game for BoardGame {
    type State = Position;
    type Move = Board;

    fn initial(&self) -> Position {
        self.initial
    }

    fn to_move(&self, position: &Position) -> Player {
        position.to_move
    }

    fn moves(&self, Position { board, to_move }: &Position) -> Vec<Board> {
        let rules = self.holding(&self.moves[to_move.index()], *board);
        let mut boards: Vec<Board> = rules.map(|(_, rule)| rule.apply(board)).collect();
        boards.sort_unstable();
        boards.dedup();
        boards
    }

    fn play(&self, position: &Position, &board: &Board) -> Position {
        Position { board, to_move: position.to_move.opponent() }
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let is_stuck = || !self.can_move(position.to_move, &position.board);
        self.verdicts(position).next().or_else(|| is_stuck().then_some(Outcome::Draw))
    }
}

fn instances(
    clauses: &[Clause],
    head: &Predicate,
    grounder: &mut Grounder,
) -> Result<Instances, Fault> {
    let size = grounder.size;
    let mut all = Instances::default();
    for clause in clauses {
        let mut distinct = BTreeSet::new();
        grounder.ground(clause, head, &mut |head, needs| {
            let (player, outcome) = match *head {
                [Value::Player(player), _, Value::Outcome(outcome)] => (player, Some(outcome)),
                [Value::Player(player), ..] => (player, None),
                _ => return,
            };
            let found = Instance::all_meeting(needs, size);
            distinct.extend(found.into_iter().map(|instance| (player, outcome, instance)));
        })?;
        for (player, outcome, instance) in distinct {
            all[player.index()].push((outcome, instance));
        }
    }
    Ok(all)
}
