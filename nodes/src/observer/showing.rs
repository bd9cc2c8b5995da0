//! What the page shows of a run.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use kibitz_board::Board;
use kibitz_bus::msg::{Help, Label, Shot, Turn, View};
use kibitz_bus::{Channel, Error, decode, topics};
use kibitz_motion::{Shape, Visual};
use kibitz_records::log::Log;
use kibitz_rules::{Rules, Setting};
use kibitz_run::status::Snapshot;
use kibitz_table::{Table, Viewer};
use serde_json::{Map, Value, json};

use super::markers::Solid;
use crate::conductor::WANNABES_GAMES;
use crate::convert::game::{Seen, is_sound, outcome, seen_board, side, viewer_code};
use crate::pairing::Pairing;
use crate::watched::Watcher;

/// The wannabe looks at least once in so many turns.
const BOARDS_KEPT: usize = 4;

const PHASES: [&str; 5] = ["calibrating", "training", "learning", "playing", "finished"];

/// A plea is sent every few seconds until it is met.
const PLEA_LIFE: Duration = Duration::from_secs(10);

/// What the observer has been told of the run, for the page. None of it is on the bus.
#[derive(Debug, Clone, Default)]
pub struct Programme {
    /// The game's name.
    pub name: Option<String>,
    /// Its board, sides and kinds.
    pub setting: Option<Setting>,
    /// How many decisive games the wannabe is to watch.
    pub games: Option<u32>,
}

#[derive(Default)]
pub(super) struct Showing {
    programme: Value,
    turn: Option<Turn>,
    /// Of what the wannabe may hear, and no more.
    watcher: Watcher,
    view: Option<View>,
    /// By game and turn, the last few boards that an agent was sure of.
    boards: BTreeMap<(u32, u32), Board>,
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
    pub fn new(table: &Table, Programme { name, setting, games }: Programme) -> Self {
        let setting = setting.filter(|own| own.size() == table.size());
        let owners = table.kinds().into_iter().map(|own| (own.letter().into(), json!(own.owner())));
        let programme = json!({
            "name": name,
            "setting": setting.map(|setting| Rules { setting, rules: Vec::new() }.to_string()),
            "owners": Map::from_iter(owners),
            "games_to_win": games,
            "games_to_play": WANNABES_GAMES,
        });
        Self { programme, ..Self::default() }
    }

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
            // The arm also looks in the middle of a move.
            Some("View") if *channel != topics::view(Viewer::Arm).0 => {
                let view: View = decode(bytes)?;
                self.boards
                    .extend(seen_board(&view).map(|board| ((view.id.game, view.id.turn), board)));
                if self.boards.len() > BOARDS_KEPT {
                    self.boards.pop_first();
                }
                if *channel == topics::view(Viewer::Wannabe).0 {
                    self.watcher.view(self.view.insert(view));
                }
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
            (self.closings, self.labels, self.boards) = Default::default();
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

    /// The board in `view`, how sure each square is, and which the last move has changed.
    fn belief(&self, view: &View) -> Option<Value> {
        let Seen { reading, likeliest } = Seen::in_view(view).ok()?;
        let sureness = reading.beliefs.iter().map(|own| own.0.into_iter().fold(0.0, f64::max));
        let before =
            view.id.turn.checked_sub(1).and_then(|turn| self.boards.get(&(view.id.game, turn)));
        let moved =
            before.filter(|own| own.size() == reading.size).map(|own| own.differences(&likeliest));
        Some(json!({
            "board": likeliest,
            "sureness": Vec::from_iter(sureness),
            "last_move": Vec::from_iter(moved.iter().flatten().map(|&at| reading.size.index(at))),
        }))
    }

    pub fn snapshot(&self, solids: impl Iterator<Item = Solid>) -> Snapshot {
        let turn = self.turn.as_ref().map(|turn| {
            json!({
                "run": turn.run, "phase": PHASES[usize::from(turn.phase)], "game": turn.id.game,
                "turn": turn.id.turn, "side": side(turn.side),
                "is_question": turn.phase == Turn::LEARNING && turn.task != Turn::LEARN,
            })
        });
        let belief = self.view.as_ref().and_then(|view| self.belief(view));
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
            "programme": self.programme, "turn": turn, "belief": belief, "shot": shot, "plea": plea, "solids": solids,
            "results": Vec::from_iter(self.closings.values().map(|closing| self.result(closing))),
            "games": Vec::from_iter(games.into_iter().map(|game| game.record)),
            "answers": answers,
        });
        let picture = self.picture.as_ref().map(|(_, bytes)| bytes.clone()).unwrap_or_default();
        Snapshot { state: state.to_string(), picture }
    }
}

/// Its middle, and the ways from there to three of its faces.
fn solid(Solid { visual: Visual { pose, shape, colour }, letter }: Solid) -> Value {
    let (is_round, half) = (matches!(shape, Shape::Cylinder(..)), shape.half_size());
    let axes = [0, 1, 2].map(|axis| pose * nalgebra::Vector3::ith(axis, half[axis]));
    json!({"is_round": is_round, "middle": pose.translation.vector, "axes": axes, "colour": colour, "letter": letter})
}
