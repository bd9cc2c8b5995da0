//! From the messages that the wannabe may hear to the games that it watched, live or in a bag.

use kibitz_board::Board;
use kibitz_bus::msg::{Label, RequestId, Turn, View};
use kibitz_learn::Notebook;
use kibitz_records::log::Watched;

use crate::convert::game::{is_sound, outcome, reading, side};

#[derive(Default)]
pub(crate) struct Watcher {
    /// The games of earlier runs, whose numbers this run uses again.
    earlier: Vec<Watched>,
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
            *self = Self { earlier: self.games(), run: self.run, ..Self::default() };
        }
        match (turn.phase, turn.task, side(turn.side)) {
            (Turn::TRAINING, Turn::WATCH, Some(side)) => {
                self.notebook.note_side(turn.id.game, turn.id.turn, side)
            }
            (Turn::TRAINING, Turn::CLOSE | Turn::ABANDON, _) => {
                self.notebook.close(turn.id.game);
                self.labelled.extend((turn.task == Turn::CLOSE).then_some(turn.id.game));
            }
            _ => {}
        }
    }

    pub fn label(&mut self, label: &Label) {
        if let Some(outcome) = outcome(label) {
            self.notebook.note_outcome(label.id.game, label.id.turn, outcome);
        }
    }

    pub fn board(&mut self, when: RequestId, board: Board) {
        self.notebook.note_board(when.game, when.turn, board, &[]);
    }

    /// A view that is in doubt still says which board is most probable, and where it may be wrong.
    pub fn view(&mut self, view: &View) {
        let Ok(reading) = reading(view) else { return };
        let belief = |square| reading.beliefs[reading.size.index(square)];
        let unsure = reading.size.squares().filter(|&square| belief(square).sure().is_none());
        let board = reading.most_probable();
        let unsure = Vec::from_iter(unsure.map(|square| (square, belief(square).0)));
        self.notebook.note_board(view.id.game, view.id.turn, board, &unsure);
    }

    /// A game that had a label, which was not heard.
    pub fn lost_label(&self) -> Option<u32> {
        self.labelled.iter().copied().find(|&game| !self.notebook.has_outcome(game))
    }

    /// Every closed game.
    pub fn games(&self) -> Vec<Watched> {
        [self.earlier.clone(), self.notebook.games()].concat()
    }
}
