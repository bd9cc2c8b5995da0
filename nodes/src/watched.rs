//! From the messages that the wannabe may hear to the games that it watched, live or in a bag.

use std::path::Path;

use kibitz_bus::bag::{self, Ending};
use kibitz_bus::msg::{Label, Turn, View};
use kibitz_bus::{Error, decode, topics};
use kibitz_learn::{Notebook, Watched};
use kibitz_rules::Board;
use kibitz_table::Viewer;

use crate::convert::game::{outcome, reading, side};

pub(crate) fn note_turn(notebook: &mut Notebook, turn: &Turn) {
    match (turn.phase, turn.task, side(turn.side)) {
        (Turn::TRAINING, Turn::WATCH, Some(side)) => {
            notebook.note_side(turn.id.game, turn.id.turn, side)
        }
        (Turn::TRAINING, Turn::CLOSE | Turn::ABANDON, _) => notebook.close(turn.id.game),
        _ => {}
    }
}

pub(crate) fn note_label(notebook: &mut Notebook, label: &Label) {
    if let Some(outcome) = outcome(label) {
        notebook.note_outcome(label.id.game, label.id.turn, outcome);
    }
}

/// A view that is in doubt still says which board is most probable, and where it may be wrong.
fn note_view(notebook: &mut Notebook, view: &View) {
    let Ok(reading) = reading(view) else { return };
    let belief = |square| reading.beliefs[reading.size.index(square)];
    let unsure = reading.size.squares().filter(|&square| belief(square).sure().is_none());
    let board = Board::from_fn(reading.size, |square| belief(square).most_probable());
    notebook.note_board(
        view.id.game,
        view.id.turn,
        board,
        &Vec::from_iter(unsure.map(|s| (s, belief(s).0))),
    );
}

/// The training games in a bag, and whether the bag is whole.
pub fn games_in_bag(path: &Path) -> Result<(Vec<Watched>, Ending), Error> {
    let (turns, views) = (topics::turn().0.name, topics::view(Viewer::Wannabe).0.name);
    let labels = topics::PLAYERS.map(|player| topics::outcome(player).0.name);
    let (mut notebook, mut labelled) = (Notebook::default(), Vec::new());
    let ending = bag::read(path, |topic, bytes| {
        if topic == turns {
            let turn: Turn = decode(bytes)?;
            note_turn(&mut notebook, &turn);
            labelled.extend(
                (turn.phase == Turn::TRAINING && turn.task == Turn::CLOSE).then_some(turn.id.game),
            );
        } else if topic == views {
            note_view(&mut notebook, &decode(bytes)?);
        } else if labels.iter().any(|name| name == topic) {
            note_label(&mut notebook, &decode(bytes)?);
        }
        Ok(())
    })?;
    let (records, needed) =
        (notebook.games(), format!("{turns}, {views}, {}", labels.join(" and ")));
    // Without this, a bag that lacks one player's labels would teach a game that one side never wins.
    if let Some(game) = labelled.iter().find(|&&game| !notebook.has_outcome(game)) {
        return Err(Error::Bag(format!("game {game} has lost its label: learning needs {needed}")));
    }
    if records.is_empty() {
        return Err(Error::Bag(format!(
            "there is no watched game in the bag: learning needs {needed}"
        )));
    }
    Ok((records, ending))
}
