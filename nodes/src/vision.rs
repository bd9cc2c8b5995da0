//! Vision: turns each picture into a view for the viewer that asked.

use std::collections::HashMap;

use anyhow::Result;
use kibitz_bus::msg::{CameraInfo, CompressedImage, Shot, View};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_table::{Pinhole, Table, Viewer};
use kibitz_vision::Calibration;

use crate::convert::game::{view_message, view_status, viewer_code};
use crate::convert::picture::{decompress, pinhole};
use crate::journal::{Journal, Journals};
use crate::pairing::Pairing;

/// Reads the pictures of `table`.
pub async fn run(bus: &Bus, table: &Table, journals: &Journals) -> Result<()> {
    let (mut inbox, mut views) = (Inbox::default(), HashMap::new());
    inbox.listen(bus, topics::shot(), Input::Shot)?;
    inbox.listen(bus, topics::picture(), Input::Picture)?;
    inbox.listen(bus, topics::camera_info(), |info| Input::Intrinsics(Box::new(info)))?;
    for viewer in Viewer::ALL {
        views.insert(viewer_code(viewer), bus.publisher(topics::view(viewer))?);
    }
    let mut reader = Reader::new(table, journals)?;
    let _there = bus.announce()?;
    loop {
        if let Some((viewer, view)) = reader.hear(inbox.next().await)?
            && let Some(publisher) = views.get(&viewer)
        {
            publisher.send(&view)?;
        }
    }
}

pub(crate) enum Input {
    Shot(Shot),
    Picture(CompressedImage),
    Intrinsics(Box<CameraInfo>),
}

/// Vision without the bus.
pub(crate) struct Reader<'a> {
    table: &'a Table,
    pairing: Pairing,
    /// `None` until a camera_info has come; then the last intrinsics that were sound, if any.
    pinhole: Option<Option<Pinhole>>,
    /// By viewer, of which the last counts. The board is no longer empty after a restart.
    calibrations: Journal<(u8, Calibration)>,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Table, journals: &Journals) -> Result<Self> {
        let calibrations = journals.open("vision")?;
        Ok(Self { table, pairing: Pairing::default(), pinhole: None, calibrations })
    }

    /// A viewer and its view, if `input` completes a picture.
    pub fn hear(&mut self, input: Input) -> Result<Option<(u8, View)>> {
        let pair = match input {
            Input::Shot(shot) => self.pairing.shot(shot),
            Input::Picture(picture) => self.pairing.picture(picture),
            Input::Intrinsics(info) => {
                self.pinhole = Some(pinhole(&info).or(self.pinhole.flatten()));
                None
            }
        };
        // Whoever asked will ask again, and by then the intrinsics will have come.
        let (Some((shot, picture)), Some(pinhole)) = (pair, self.pinhole) else { return Ok(None) };
        let refusal = |status| View { status, ..View::default() };
        let view = match (pinhole, decompress(&picture)) {
            (None, _) => refusal(View::NO_INTRINSICS),
            (Some(pinhole), Ok(picture)) if shot.nominal_angle.is_finite() => {
                let nominal_angle = shot.nominal_angle;
                let taken = kibitz_vision::Shot { picture: &picture, pinhole, nominal_angle };
                self.read(&shot, &taken)?.unwrap_or_else(refusal)
            }
            _ => refusal(View::BAD_PICTURE),
        };
        Ok(Some((shot.viewer, View { stamp: shot.stamp, id: shot.id, ..view })))
    }

    /// The view, or else its status. A picture of game 0 calibrates its viewpoint.
    fn read(&mut self, shot: &Shot, taken: &kibitz_vision::Shot) -> Result<Result<View, u8>> {
        if shot.id.game == 0 {
            match Calibration::new(self.table, taken) {
                Ok(calibration) => self.calibrations.note((shot.viewer, calibration))?,
                Err(error) => return Ok(Err(view_status(&error))),
            }
        }
        let known = self.calibrations.entries().iter().rfind(|(viewer, _)| *viewer == shot.viewer);
        Ok(known.ok_or(View::NOT_CALIBRATED).and_then(|(_, calibration)| {
            let reading = calibration.read(self.table, taken).map_err(|e| view_status(&e))?;
            Ok(view_message(&reading, &calibration.board_pose()))
        }))
    }
}
