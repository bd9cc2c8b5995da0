//! What the page shows of a run.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use kibitz_bus::msg::{Help, Label, Shot, Turn, View};
use kibitz_bus::{Channel, Error, decode, topics};
use kibitz_motion::{Shape, Visual};
use kibitz_records::log::Log;
use kibitz_run::status::Snapshot;
use kibitz_table::Viewer;
use serde_json::{Value, json};

use crate::convert::game::{is_sound, outcome, reading, side, viewer_code};
use crate::pairing::Pairing;
use crate::watched::Watcher;

const PHASES: [&str; 5] = ["calibrating", "training", "learning", "playing", "finished"];

/// A plea is sent every few seconds until it is met.
const PLEA_LIFE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Showing {
    turn: Option<Turn>,
    /// Of what the wannabe may hear, and no more.
    watcher: Watcher,
    view: Option<View>,
    /// What a person is asked to do in this turn, and when that was last said.
    plea: Option<(String, Instant)>,
    /// By game, the turn that closed it and the label that ended it.
    closings: BTreeMap<u32, Turn>,
    labels: BTreeMap<u32, Label>,
    has_news: bool,
    pairing: Pairing,
    /// The last from above the table.
    picture: Option<(Shot, Vec<u8>)>,
}

impl Showing {
    /// The recorder warns of a message that is not sound.
    pub fn hear(&mut self, channel: &Channel, bytes: &[u8]) {
        drop(self.take(channel, bytes));
    }

    fn take(&mut self, channel: &Channel, bytes: &[u8]) -> Result<(), Error> {
        let mut pair = None;
        match channel.interface.name.rsplit('/').next() {
            Some("Turn") => {
                if let Some(turn) = Some(decode(bytes)?).filter(is_sound) {
                    self.watcher.turn(&turn);
                    self.plea.take_if(|_| self.turn.as_ref() != Some(&turn));
                    self.note_results(&turn);
                    self.turn = Some(turn);
                }
            }
            Some("View") if *channel == topics::view(Viewer::Wannabe).0 => {
                self.watcher.view(self.view.insert(decode(bytes)?));
            }
            Some("Label") => {
                let label: Label = decode(bytes)?;
                self.watcher.label(&label);
                self.labels
                    .extend((label.outcome != Label::PLAY_ON).then_some((label.id.game, label)));
            }
            Some("Help") => self.plea = Some((decode::<Help>(bytes)?.words, Instant::now())),
            Some("Shot") => pair = self.pairing.shot(decode(bytes)?),
            Some("CompressedImage") => pair = self.pairing.picture(decode(bytes)?),
            _ => {}
        }
        if let Some((shot, picture)) = pair.filter(|(shot, _)| shot.camera != Shot::PALM) {
            self.picture = Some((shot, picture.data));
        }
        Ok(())
    }

    fn note_results(&mut self, turn: &Turn) {
        if self.turn.as_ref().is_some_and(|last| last.run != turn.run) {
            (self.closings, self.labels) = Default::default();
        }
        self.has_news |= self.turn.as_ref().is_none_or(|last| last.run != turn.run);
        if matches!(turn.task, Turn::CLOSE | Turn::ABANDON) && turn.phase != Turn::LEARNING {
            self.has_news |= self.closings.insert(turn.id.game, turn.clone()).is_none();
        }
    }

    pub fn has_begun(&self) -> bool {
        self.turn.is_some()
    }

    /// Whether a run has begun or a game has ended since the last call.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    fn result(&self, closing: &Turn) -> Value {
        let label = self.labels.get(&closing.id.game);
        json!({
            "outcome": label.filter(|_| closing.task == Turn::CLOSE).and_then(outcome),
            "is_illegal": label.is_some_and(|label| label.outcome == Label::ILLEGAL),
            "is_wannabes": closing.phase == Turn::PLAYING,
        })
    }

    pub fn snapshot(&self, solids: impl Iterator<Item = Visual>) -> Snapshot {
        let turn = self.turn.as_ref().map(|turn| {
            json!({
                "run": turn.run, "phase": PHASES[usize::from(turn.phase)], "game": turn.id.game,
                "turn": turn.id.turn, "side": side(turn.side),
                "is_question": turn.phase == Turn::LEARNING && turn.task != Turn::LEARN,
            })
        });
        let belief = self.view.as_ref().and_then(|view| reading(view).ok()).map(|reading| {
            let sureness =
                reading.beliefs.iter().map(|belief| belief.0.into_iter().fold(0.0, f64::max));
            json!({"board": reading.most_probable(), "sureness": Vec::from_iter(sureness)})
        });
        let shot = self.picture.as_ref().map(|(shot, _)| {
            let viewer = Viewer::ALL.into_iter().find(|&viewer| viewer_code(viewer) == shot.viewer);
            json!({"viewer": viewer.map(Viewer::name), "stamp": crate::convert::seconds(shot.stamp)})
        });
        let solids = Vec::from_iter(solids.map(solid));
        let plea = self
            .plea
            .as_ref()
            .filter(|(_, said)| said.elapsed() < PLEA_LIFE)
            .map(|(words, _)| words);
        let Log { games, answers } = self.watcher.log();
        let state = json!({
            "turn": turn, "belief": belief, "shot": shot, "plea": plea, "solids": solids,
            "results": Vec::from_iter(self.closings.values().map(|closing| self.result(closing))),
            "games": Vec::from_iter(games.into_iter().map(|game| game.record)),
            "answers": answers,
        });
        let picture = self.picture.as_ref().map(|(_, bytes)| bytes.clone()).unwrap_or_default();
        Snapshot { state: state.to_string(), picture }
    }
}

/// Its middle, and the ways from there to three of its faces.
fn solid(Visual { pose, shape, colour }: Visual) -> Value {
    let (is_round, half) = (matches!(shape, Shape::Cylinder(..)), shape.half_size());
    let axes = [0, 1, 2].map(|axis| pose * nalgebra::Vector3::ith(axis, half[axis]));
    json!({"is_round": is_round, "middle": pose.translation.vector, "axes": axes, "colour": colour})
}
