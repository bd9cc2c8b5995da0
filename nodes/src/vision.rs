//! Vision: turns each picture into a view for the viewer that asked, and a survey for the arm.

use std::collections::HashMap;

use anyhow::Result;
use kibitz_bus::msg::{self, CameraInfo, CompressedImage, Shot, View};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_table::{Eye, Lens, Recognition, Survey, Table, Viewer};
use kibitz_vision::{Appearance, Scan, StoneReader};

use crate::convert::game::{view_message, view_status, viewer_code};
use crate::convert::motion::pose;
use crate::convert::picture::{decompress, eye, lens};
use crate::convert::survey::survey_message;
use crate::journal::{Journal, Journals};
use crate::pairing::Pairing;

/// Reads the pictures of `table`.
pub async fn run(bus: &Bus, table: &Table, journals: &Journals) -> Result<()> {
    let (mut inbox, mut views) = (Inbox::default(), HashMap::new());
    inbox.listen(bus, topics::shot(), |shot| Input::Shot(Box::new(shot)))?;
    inbox.listen(bus, topics::picture(), Input::Picture)?;
    for eye in table.eyes() {
        inbox.listen(bus, topics::camera_info(eye), move |info| {
            Input::Intrinsics(eye, Box::new(info))
        })?;
    }
    for viewer in Viewer::ALL {
        views.insert(viewer_code(viewer), bus.publisher(topics::view(viewer))?);
    }
    let (surveys, mut reader) = (bus.publisher(topics::survey())?, Reader::new(table, journals)?);
    let _there = bus.announce()?;
    loop {
        let Some(Output { viewer, view, survey }) = reader.hear(inbox.next().await)? else {
            continue;
        };
        if let Some((publisher, view)) = views.get(&viewer).zip(view) {
            publisher.send(&view)?;
        }
        if viewer == Shot::ARM {
            surveys.send(&survey)?;
        }
    }
}

pub(crate) enum Input {
    Shot(Box<Shot>),
    Picture(CompressedImage),
    Intrinsics(Eye, Box<CameraInfo>),
}

pub(crate) struct Output {
    viewer: u8,
    /// The palm camera gives no view of the board.
    pub view: Option<View>,
    survey: msg::Survey,
}

/// Vision without the bus.
pub(crate) struct Reader<'a> {
    table: &'a Table,
    pairing: Pairing,
    /// For each camera that has been described, the last intrinsics that were sound, if any.
    lenses: HashMap<Eye, Option<Lens>>,
    taught: Option<Appearance>,
    /// By viewer, of which the last counts. The board is no longer empty after a restart.
    appearances: Journal<(u8, Appearance)>,
    stones: StoneReader,
    /// The arm's last look from above.
    latest: Option<Scan>,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Table, journals: &Journals) -> Result<Self> {
        let taught = Appearance::taught(table)?;
        let appearances = journals.open("vision")?;
        Ok(Self {
            table,
            pairing: Pairing::default(),
            lenses: HashMap::new(),
            taught,
            appearances,
            stones: StoneReader::default(),
            latest: None,
        })
    }

    /// What there is to say, if `input` completes a picture.
    pub fn hear(&mut self, input: Input) -> Result<Option<Output>> {
        let pair = match input {
            Input::Shot(shot) => self.pairing.shot(*shot),
            Input::Picture(picture) => self.pairing.picture(picture),
            Input::Intrinsics(eye, info) => {
                let known = self.lenses.entry(eye).or_default();
                *known = lens(&info).or(*known);
                None
            }
        };
        let Some((shot, picture)) = pair else { return Ok(None) };
        // Whoever asked will ask again, and by then the intrinsics will have come.
        let Some(&lens) = eye(shot.camera).and_then(|eye| self.lenses.get(&eye)) else {
            return Ok(None);
        };
        let is_palm = shot.camera == Shot::PALM;
        let read = match (lens, decompress(&picture), pose(&shot.nominal_pose)) {
            (None, ..) => Err(View::NO_INTRINSICS),
            (Some(lens), Ok(picture), Ok(nominal_pose))
                if shot.aim.iter().all(|v| v.is_finite()) =>
            {
                let taken = kibitz_vision::Shot { picture: &picture, lens, nominal_pose };
                if is_palm { self.glance(&shot, &taken) } else { self.read(&shot, &taken)? }
            }
            _ => Err(View::BAD_PICTURE),
        };
        let (view, survey) = read.map_or_else(
            |status| {
                (
                    View { status, ..View::default() },
                    msg::Survey { status, ..msg::Survey::default() },
                )
            },
            |(view, survey)| (view, survey_message(&survey)),
        );
        let view = (!is_palm).then_some(View { stamp: shot.stamp, id: shot.id, ..view });
        Ok(Some(Output {
            viewer: shot.viewer,
            view,
            survey: msg::Survey { id: shot.id, ..survey },
        }))
    }

    fn appearance(&self, viewer: u8) -> Result<&Appearance, u8> {
        let own = self.appearances.entries().iter().rfind(|(other, _)| *other == viewer);
        self.taught.as_ref().or(own.map(|(_, appearance)| appearance)).ok_or(View::NOT_CALIBRATED)
    }

    /// What a picture from above shows, or else its status. One of game 0 calibrates its viewpoint.
    fn read(
        &mut self,
        shot: &Shot,
        taken: &kibitz_vision::Shot,
    ) -> Result<Result<(View, Survey), u8>> {
        if shot.id.game == 0 && self.table.is_learned_anew() {
            match Appearance::calibrate(self.table, taken) {
                Ok(appearance) => self.appearances.note((shot.viewer, appearance))?,
                Err(error) => return Ok(Err(view_status(&error))),
            }
        }
        let scan = match self.table.vision.method {
            Recognition::Stones => Ok(self.stones.read(self.table, taken)),
            _ => self.appearance(shot.viewer).map(|known| known.read(self.table, taken)),
        };
        let scan = scan.and_then(|scan| scan.map_err(|error| view_status(&error)));
        if shot.viewer == Shot::ARM {
            self.latest = scan.clone().ok().or(self.latest.take());
        }
        Ok(scan.map(|scan| (view_message(&scan), scan.survey)))
    }

    fn glance(&self, shot: &Shot, taken: &kibitz_vision::Shot) -> Result<(View, Survey), u8> {
        let latest = self.latest.as_ref().ok_or(View::NOT_CALIBRATED)?;
        let pieces =
            self.appearance(Shot::ARM)?.read_palm(self.table, taken, shot.aim.into(), latest);
        Ok((
            View::default(),
            Survey { board_pose: latest.survey.board_pose, contents: Vec::new(), pieces },
        ))
    }
}
