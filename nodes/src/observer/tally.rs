//! The counts of a run. Requests and answers may come twice, so each is kept under its id.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_bus::msg::{
    CompressedImage, ErrorCode, Help, Moved, RequestId, Shot, Turn, Verdict, View,
};
use kibitz_bus::{Channel, Error, decode, topics};
use kibitz_table::Viewer;
use serde::{Deserialize, Serialize};

use crate::convert::game::{is_sound, seen_board, viewer_code};
use crate::pairing::Pairing;

/// What `report.json` holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Boards read from pictures.
    pub readings: usize,
    /// Those of them that differ from the simulator's truth.
    pub misreadings: usize,
    /// Picks and puts.
    pub manipulations: usize,
    /// Picks, puts and looks done again.
    pub retries: usize,
    /// Times that a person was asked to help, or that the arm gave up.
    pub interventions: usize,
    /// Games that the wannabe watched to their end or to the ply limit.
    pub games_watched: usize,
    /// Questions that it asked.
    #[serde(default)]
    pub questions_asked: usize,
    /// Games that it played.
    pub games_played_by_wannabe: usize,
    /// Its moves and set-ups that broke the true rules.
    pub illegal_moves_by_wannabe: usize,
}

#[derive(Default)]
pub(super) struct Tally {
    turns: BTreeMap<RequestId, Turn>,
    /// Whether each view, by viewer and id, was sure of its board.
    views: BTreeMap<(u8, RequestId), bool>,
    verdicts: BTreeMap<(u8, RequestId), Verdict>,
    moves: BTreeMap<RequestId, Moved>,
    pleas: BTreeSet<(String, RequestId)>,
    pairing: Pairing,
    wannabes_picture: Option<CompressedImage>,
}

impl Tally {
    /// Gives a picture as soon as it is known to have been taken for the wannabe.
    pub fn count(
        &mut self,
        channel: &Channel,
        bytes: &[u8],
    ) -> Result<Option<&CompressedImage>, Error> {
        let mut pair = None;
        match channel.interface.name.rsplit('/').next() {
            Some("Turn") => {
                let turn: Turn = decode(bytes)?;
                self.turns.extend(is_sound(&turn).then_some((turn.id, turn)));
            }
            Some("View") => {
                let view: View = decode(bytes)?;
                let viewer =
                    Viewer::ALL.into_iter().find(|&viewer| topics::view(viewer).0 == *channel);
                self.views
                    .extend(viewer.map(|v| ((viewer_code(v), view.id), seen_board(&view).is_ok())));
            }
            Some("Verdict") => {
                let verdict: Verdict = decode(bytes)?;
                self.verdicts.entry((verdict.viewer, verdict.id)).or_insert(verdict);
            }
            Some("Moved") => {
                // A move out of turn is refused before the arm does anything.
                let moved =
                    Some(decode::<Moved>(bytes)?).filter(|moved| moved.code != ErrorCode::FAILURE);
                self.moves.extend(moved.map(|moved| (moved.id, moved)));
            }
            Some("Help") => self.pleas.extend([(channel.name.clone(), decode::<Help>(bytes)?.id)]),
            Some("Shot") => pair = self.pairing.shot(decode::<Shot>(bytes)?),
            Some("CompressedImage") => pair = self.pairing.picture(decode(bytes)?),
            _ => {}
        }
        let pair = pair.filter(|(shot, _)| shot.viewer == Turn::WANNABE);
        Ok(pair.map(|(_, picture)| &*self.wannabes_picture.insert(picture)))
    }

    /// Whether the last board that was judged has come, and the referee has spoken on every view.
    pub fn is_settled(&self) -> bool {
        let has_view = |Turn { id: asked, .. }: &Turn| {
            let wanted = (Turn::PROTAGONIST, asked.game, asked.turn);
            self.views.keys().any(|&(viewer, id)| (viewer, id.game, id.turn) == wanted)
        };
        self.turns.values().rfind(|turn| turn.task == Turn::JUDGE).is_none_or(has_view)
            && self.views.keys().all(|view| self.verdicts.contains_key(view))
    }

    /// The last picture taken for the wannabe.
    pub fn wannabes_picture(&self) -> Option<&CompressedImage> {
        self.wannabes_picture.as_ref()
    }

    pub fn report(&self) -> Report {
        // Games are counted by their numbers, which holds even if the observer missed a turn.
        let closed = self.turns.values().map(|turn| match turn.task {
            Turn::CLOSE | Turn::ABANDON | Turn::LEARN | Turn::REST => turn.id.game,
            _ => turn.id.game.saturating_sub(1),
        });
        let closed = closed.max().unwrap_or(0) as usize;
        let training = self.turns.values().filter(|turn| turn.phase < Turn::PLAYING);
        let before_play = closed.min(training.map(|turn| turn.id.game).max().unwrap_or(0) as usize);
        // A question has a game's number too. One that is not posed gives its number back.
        let is_asking = |turn: &&Turn| {
            turn.phase == Turn::LEARNING && !matches!(turn.task, Turn::LEARN | Turn::POSE)
        };
        let asked = self.turns.values().filter(is_asking).map(|turn| turn.id.game as usize);
        let questions_asked = BTreeSet::from_iter(asked).range(..=before_play).count();
        // The game and the turn at whose start the board was the wannabe's doing.
        let its_boards = self.turns.values().filter_map(|turn| match (turn.agent, turn.task) {
            (Turn::WANNABE, Turn::SET_UP) => Some((turn.id.game, 0)),
            (Turn::WANNABE, Turn::MOVE) => Some((turn.id.game, turn.id.turn.checked_add(1)?)),
            _ => None,
        });
        let its_boards = BTreeSet::from_iter(its_boards);
        let is_its_fault = |v: &&Verdict| v.illegal && its_boards.contains(&(v.id.game, v.id.turn));
        let readings = self.views.values().filter(|&&is_sure| is_sure).count();
        let total = |count: fn(&Moved) -> u32| {
            self.moves.values().map(|moved| count(moved) as usize).sum::<usize>()
        };
        Report {
            readings,
            misreadings: self.verdicts.values().filter(|verdict| verdict.misread).count(),
            manipulations: total(|moved| moved.manipulations),
            retries: total(|moved| moved.retries) + self.views.len() - readings,
            interventions: self.pleas.len()
                + total(|moved| u32::from(moved.code != ErrorCode::SUCCESS)),
            games_watched: before_play.saturating_sub(questions_asked),
            questions_asked,
            games_played_by_wannabe: closed - before_play,
            illegal_moves_by_wannabe: self.verdicts.values().filter(is_its_fault).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use kibitz_bus::encode;

    use super::*;

    #[test]
    fn the_counts_are_not_settled_until_the_last_view_and_its_verdict_have_come() {
        let (mut tally, id) = (Tally::default(), RequestId { game: 4, turn: 2, sequence: 9 });
        let turn = Turn { id, phase: Turn::PLAYING, task: Turn::JUDGE, side: 1, ..Turn::default() };
        let (view, verdict) =
            (View { id, ..View::default() }, Verdict { id, ..Verdict::default() });
        for (channel, bytes) in [
            (topics::turn().0, encode(&turn)),
            (topics::view(Viewer::Protagonist).0, encode(&view)),
        ] {
            tally.count(&channel, &bytes.unwrap()).unwrap();
            assert!(!tally.is_settled(), "{}", channel.name);
        }
        tally.count(&topics::verdict().0, &encode(&verdict).unwrap()).unwrap();
        assert!(tally.is_settled());
    }
}
