//! Trials: games that are played on purpose without progress, to see whether they end.

use kibitz_board::{Board, Game as _, Position};
use kibitz_dice::Dice;
use kibitz_records::Asked;
use kibitz_rules::{Evaluator, Packed};

use super::Inquiry;
use super::stalling::{Advance, Stalling, most_gone_on_from, only_moved, repetitions};
use crate::evidence::{Game, sound_turns};
use crate::{About, Question};

/// More than chess's 100 idle turns, and its fivefold repetition.
const IDLE_TURNS: usize = 128;
const REPETITIONS: usize = 5;
/// It gives up after so many trials, since one that is broken off is tried again.
const MOST_TRIALS: usize = 5;
/// So many watched positions are tried as a start, and from each so many positions for each turn.
const STARTS: usize = 200;
const VISITS_A_TURN: usize = 8;

/// What the turns of a trial are to be.
enum Course {
    /// So many idle ones, with no position twice.
    Idle(usize),
    /// The same, but for one early move that cannot be taken back.
    Interrupted(usize),
    /// Four that come back to the start.
    Circle,
}

/// A depth-first search for a course.
struct Walk<'a> {
    game: &'a Evaluator,
    advance: &'a Advance,
    course: &'a Course,
    dice: Dice<f64>,
    boards: Vec<Board>,
    visits_left: usize,
}

impl Inquiry {
    /// A game to play from a position that is set up, with the question after each turn whether it is
    /// over. The answer is of the turns up to the first that is refused or ends it. There is none if
    /// the rules let no game stall, or if it is known what then happens.
    pub fn trial(&self) -> Option<Question> {
        if self.asked.iter().filter(|own| own.turns() > 1).count() >= MOST_TRIALS {
            return None;
        }
        let (setting, watched) = (&self.theory.setting, self.theory.first_games());
        let games = [watched, &self.asked].concat();
        let advance = Advance::of_one_way_kinds(&self.game, setting, &games);
        let Stalling { idle, repetitions: times } = Stalling::of(&self.game, setting, &games);
        let most_idle =
            |advance: &Advance| most_gone_on_from(&games, |own| advance.idle_turns(own));
        let first = match idle {
            None if most_idle(&advance) < IDLE_TURNS => Some(Course::Idle(IDLE_TURNS)),
            Some((own, turns)) if !own.0.is_empty() && most_idle(&Advance::default()) < turns => {
                Some(Course::Interrupted(turns))
            }
            _ => None,
        };
        let is_open = times.is_none() && most_gone_on_from(&games, repetitions) < REPETITIONS;
        let has_circled =
            |own: &Game| own.outcome.is_some() && repetitions(&own.boards)[own.turns()] > 1;
        let second = (is_open && !self.asked.iter().any(has_circled)).then_some(Course::Circle);

        // With few pieces it is soon set up, and no capture is in the way.
        let mut starts =
            Vec::from_iter(sound_turns(watched).map(|(own, turn)| watched[own].position(turn)));
        starts.sort_by_cached_key(|start| start.board.pieces().count());
        first.into_iter().chain(second).find_map(|course| {
            starts.iter().take(STARTS).find_map(|start| self.course_from(start, &advance, &course))
        })
    }

    fn course_from(
        &self,
        start: &Position,
        advance: &Advance,
        course: &Course,
    ) -> Option<Question> {
        let mut walk = Walk {
            game: &self.game,
            advance,
            course,
            dice: Dice::stream(self.answers.len() as u64, 0),
            boards: vec![start.board],
            visits_left: VISITS_A_TURN * IDLE_TURNS,
        };
        walk.on_from(&self.game.state(start)).then_some(())?;
        let mut boards = walk.boards;
        let text = match course {
            Course::Idle(turns) => format!(
                "is the game over within {turns} turns from here that capture nothing, and that could be taken back?"
            ),
            Course::Interrupted(turns) => format!(
                "is it over after {turns} such turns from here, if one of them cannot be taken back?"
            ),
            Course::Circle => {
                boards.extend(boards[1..].repeat(REPETITIONS - 2));
                format!("is the game over if this position comes up to {REPETITIONS} times?")
            }
        };
        let asked = Asked { first: start.to_move, boards };
        Some(Question {
            asked,
            about: About::End,
            position: *start,
            text,
            known: 0,
            is_trial: true,
        })
    }
}

impl Walk<'_> {
    /// Whether it has come to the course's end. If not, `boards` is as it was.
    fn on_from(&mut self, state: &Packed) -> bool {
        let (turn, here) = (self.boards.len() - 1, self.game.board(state));
        let length = match *self.course {
            Course::Idle(turns) | Course::Interrupted(turns) => turns,
            Course::Circle => 4,
        };
        if turn == length {
            return true;
        } else if self.visits_left == 0 || self.game.outcome(state).is_some() {
            return false;
        }
        self.visits_left -= 1;
        let mut nexts = self.game.moves(state);
        nexts.sort_by_cached_key(|_| self.dice.seed());
        for next in nexts {
            let board = self.game.board(&next);
            let Some((piece, _)) = only_moved(&here, &board) else { continue };
            let should_advance = matches!(self.course, Course::Interrupted(_)) && turn == 2;
            let is_wanted = match self.course {
                Course::Circle if turn + 1 == length => board == self.boards[0],
                // The third turn takes the first back.
                Course::Circle if turn == 2 => {
                    here.differences(&board) == self.boards[0].differences(&self.boards[1])
                }
                _ => !self.boards.contains(&board),
            };
            if is_wanted && self.advance.0.contains(&piece) == should_advance {
                self.boards.push(board);
                if self.on_from(&next) {
                    return true;
                }
                self.boards.pop();
            }
        }
        false
    }
}
