//! From the messages that the wannabe may hear to its games and answers, live or in a bag.

use kibitz_board::Board;
use kibitz_bus::msg::{Label, RequestId, Turn, View};
use kibitz_learn::{Closed, Notebook};
use kibitz_records::log::Log;

use crate::convert::game::{Seen, is_sound, reply, side};

#[derive(Default)]
pub(crate) struct Watcher {
    /// That of earlier runs, whose numbers this run uses again.
    earlier: Log,
    run: Option<u32>,
    notebook: Notebook,
    /// The games of this run that were closed with a label.
    labelled: Vec<u32>,
}

impl Watcher {
    pub fn turn(&mut self, turn: &Turn) {
        if !is_sound(turn) {
            return;
        }
        if self.run.replace(turn.run).is_some_and(|run| run != turn.run) {
            *self = Self { earlier: self.log(), run: self.run, ..Self::default() };
        }
        match (turn.phase, turn.task, side(turn.side)) {
            (Turn::TRAINING | Turn::LEARNING, Turn::WATCH, Some(side)) => {
                self.notebook.note_side(turn.id.game, turn.id.turn, side)
            }
            (Turn::TRAINING | Turn::LEARNING, Turn::CLOSE | Turn::ABANDON, _) => {
                let what =
                    if turn.phase == Turn::TRAINING { Closed::Game } else { Closed::Question };
                self.notebook.close(turn.id.game, what);
                self.labelled.extend((turn.task == Turn::CLOSE).then_some(turn.id.game));
            }
            _ => {}
        }
    }

    pub fn label(&mut self, label: &Label) {
        if let Some(reply) = reply(label) {
            self.notebook.note_label(label.id.game, label.id.turn, reply);
        }
    }

    pub fn board(&mut self, when: RequestId, board: Board) {
        self.notebook.note_board(when.game, when.turn, board, &[]);
    }

    /// A view that is in doubt still says which board is most probable, and where it may be wrong.
    pub fn view(&mut self, view: &View) {
        let Ok(Seen { reading, likeliest }) = Seen::in_view(view) else { return };
        let belief = |square| reading.beliefs[reading.size.index(square)];
        let unsure = reading.size.squares().filter(|&square| belief(square).sure().is_none());
        let unsure = Vec::from_iter(unsure.map(|square| (square, belief(square).0)));
        self.notebook.note_board(view.id.game, view.id.turn, likeliest, &unsure);
    }

    /// A game that had a label, which was not heard.
    pub fn lost_label(&self) -> Option<u32> {
        self.labelled.iter().copied().find(|&game| !self.notebook.has_label(game))
    }

    /// Every closed game and question.
    pub fn log(&self) -> Log {
        let (mut log, Log { games, answers }) = (self.earlier.clone(), self.notebook.log());
        log.games.extend(games);
        log.answers.extend(answers);
        log
    }
}
