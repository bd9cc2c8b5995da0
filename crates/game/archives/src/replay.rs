//! A record, as it is played through by a built-in game's rules.

use std::collections::BTreeMap;

use kibitz_board::{Board, Game, Outcome, Position};
use kibitz_records::log::{Gap, Notes, Record, Watched};
use kibitz_rules::{BoardGame, Setting, State};

/// No game that people play is longer.
const MOST_TURNS: usize = 5000;
const MOST_READINGS: usize = 16;

/// The boards that a written move can lead to.
type Meaning = fn(&mut Replay, &str) -> Vec<Board>;

/// The built-in games that have been compiled, by name.
#[derive(Default)]
pub(crate) struct Rulebook(BTreeMap<String, BoardGame>);

impl Rulebook {
    pub fn replay(&mut self, name: &str) -> Result<Replay, String> {
        if !self.0.contains_key(name) {
            let game =
                kibitz_games::open(name.as_ref()).map_err(|error| format!("{error:#}"))?.game;
            self.0.insert(name.into(), game);
        }
        let game = self.0[name].clone();
        let state = game.initial();
        Ok(Replay {
            name: name.into(),
            start: state.position(),
            boards: vec![state.board],
            state,
            game,
            readings: 1,
            fault: None,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Replay {
    name: String,
    pub game: BoardGame,
    pub state: State,
    start: Position,
    boards: Vec<Board>,
    /// How many readings of the record are being tried, of which this is one.
    readings: usize,
    /// Why it has stopped before the record's end.
    pub fault: Option<String>,
}

/// One game of a file.
pub(crate) struct Entry {
    /// The name of the built-in game, if it is of one.
    pub rules: Option<String>,
    pub game: Watched,
    /// Why only its beginning is here.
    pub fault: Option<String>,
}

impl Replay {
    /// The same game, from a position that is set up.
    #[must_use]
    pub fn from(self, start: Position) -> Self {
        Self { state: self.game.state(start), start, boards: vec![start.board], ..self }
    }

    /// The same game from the position of a `fen` tag, if there is one. Each game has its own way to `read` that.
    pub fn set_up(
        self,
        fen: Option<&str>,
        read: fn(&Setting, &str) -> Option<Position>,
    ) -> Result<Self, String> {
        let Some(fen) = fen else { return Ok(self) };
        let start = read(self.game.setting(), fen);
        Ok(self.from(start.ok_or_else(|| format!("its FEN is no position: {fen:.80}"))?))
    }

    pub fn turns(&self) -> usize {
        self.boards.len() - 1
    }

    pub fn play(&mut self, board: Board) {
        self.state = self.game.play(&self.state, &board);
        self.boards.push(board);
    }

    /// Plays the one of `boards` that the `written` move means, or else notes the fault.
    pub fn play_one(&mut self, written: &str, boards: &[Board]) {
        match boards {
            _ if self.turns() >= MOST_TURNS => {
                self.stop(format!("the limit is {MOST_TURNS} turns"))
            }
            [board] => self.play(*board),
            [] => self.stop(format!("{written:.20} is no legal move")),
            _ => self.stop(format!("{written:.20} could be any of {} moves", boards.len())),
        }
    }

    pub fn stop(&mut self, cause: String) {
        self.fault.get_or_insert(cause);
    }

    /// Plays `moves`, each by what `meaning` makes of it, as far as they are legal. One that is ambiguous
    /// means the only move after which the rest is legal.
    #[must_use]
    pub fn through(mut self, moves: &[String], meaning: Meaning) -> Self {
        for (index, written) in moves.iter().enumerate() {
            let boards = meaning(&mut self, written);
            if boards.len() > 1 && self.readings * boards.len() <= MOST_READINGS {
                let reading = |&board: &Board| {
                    let mut other = Self { readings: self.readings * boards.len(), ..self.clone() };
                    other.play(board);
                    Some(other.through(&moves[index + 1..], meaning))
                        .filter(|own| own.fault.is_none())
                };
                if let Ok([only]) =
                    <[Self; 1]>::try_from(Vec::from_iter(boards.iter().filter_map(reading)))
                {
                    return only;
                }
            }
            self.play_one(written, &boards);
            if self.fault.is_some() {
                break;
            }
        }
        self
    }

    /// How the rules have ended it. A draw with a move still to make is one that players claim or agree on.
    pub fn ending(&self) -> Option<Outcome> {
        let is_forced =
            |outcome: &Outcome| outcome.is_decisive() || self.game.moves(&self.state).is_empty();
        self.game.outcome(&self.state).filter(is_forced)
    }

    /// With the `result` that the record states, which is the outcome only if the rules agree.
    pub fn finish(self, result: Option<Outcome>) -> Entry {
        let result = result.filter(|_| self.fault.is_none());
        let outcome = self.ending().filter(|&own| result.is_none_or(|result| result == own));
        let is_set_up = self.start != self.game.initial().position();
        let notes = Notes {
            gaps: Vec::from_iter(is_set_up.then_some(Gap { before: 0, boards: 0 })),
            by_people: true,
            result: result.filter(|_| outcome.is_none()),
            ..Notes::default()
        };
        let record = Record { first: self.start.to_move, boards: self.boards, outcome };
        Entry { rules: Some(self.name), game: Watched { record, notes }, fault: self.fault }
    }

    /// What `name` calls each turn of `record`, or else the number of the first that is not of this game.
    pub fn names(
        self,
        record: &Record,
        name: impl Fn(&Self, &Board) -> Option<String>,
    ) -> Result<Vec<String>, usize> {
        let (setting, start) = (self.game.setting(), record.positions().next().ok_or(0usize)?);
        let is_ours =
            |at| start.board.content(at).piece().is_none_or(|own| setting.kind_of(own).is_some());
        if start.board.size() != setting.size()
            || !setting.size().squares().all(is_ours)
            || start.board.hole_difference(&setting.initial.board).is_some()
        {
            return Err(0);
        }
        let (mut replay, mut names) = (self.from(start), Vec::new());
        for (turn, next) in record.boards.iter().enumerate().skip(1) {
            if !replay
                .game
                .moves_on(&replay.state, &replay.state.board.differences(next))
                .contains(next)
            {
                return Err(turn);
            }
            names.extend(name(&replay, next));
            replay.play(*next);
        }
        Ok(names)
    }
}
