//! Vision: turns each picture into a view for the viewer that asked.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use kibitz_bus::msg::{CompressedImage, Shot, View};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_table::{Pinhole, Table, Viewer};
use kibitz_vision::Calibration;

use crate::convert::game::{view_message, view_status, viewer_code};
use crate::convert::picture::{decompress, pinhole};

enum Event {
    Shot(Shot),
    Picture(CompressedImage),
    Intrinsics(Pinhole),
}

/// Reads the pictures of `table`.
pub async fn run(bus: &Bus, table: &Table) -> Result<()> {
    let (mut inbox, mut views) = (Inbox::default(), HashMap::new());
    inbox.listen(bus, topics::shot(), Event::Shot)?;
    inbox.listen(bus, topics::picture(), Event::Picture)?;
    inbox.listen(bus, topics::camera_info(), |info| Event::Intrinsics(pinhole(&info)))?;
    for viewer in Viewer::ALL {
        views.insert(viewer_code(viewer), bus.publisher(topics::view(viewer))?);
    }
    let _there = bus.announce()?;

    let mut reader = Reader { table, calibrations: HashMap::new() };
    let (mut shot, mut picture, mut intrinsics) = (None, None, None);
    loop {
        match inbox.next().await {
            Event::Shot(new) => shot = Some(new),
            Event::Picture(new) => picture = Some(new),
            Event::Intrinsics(new) => intrinsics = Some(new),
        }
        if let (Some(taken), Some(pixels), Some(pinhole)) = (&shot, &picture, intrinsics)
            && taken.stamp == pixels.header.stamp
            && let Some(publisher) = views.get(&taken.viewer)
        {
            let view = reader
                .read(taken, pixels, pinhole)
                .unwrap_or_else(|status| View { status, ..View::default() });
            publisher.send(&View { stamp: taken.stamp, id: taken.id, ..view })?;
            (shot, picture) = (None, None);
        }
    }
}

struct Reader<'a> {
    table: &'a Table,
    /// By viewer.
    calibrations: HashMap<u8, Calibration>,
}

impl Reader<'_> {
    /// The view, or else its status. A viewpoint's first picture of game 0 calibrates it.
    fn read(
        &mut self,
        taken: &Shot,
        picture: &CompressedImage,
        pinhole: Pinhole,
    ) -> Result<View, u8> {
        let picture = &decompress(picture).map_err(|_| View::BAD_PICTURE)?;
        let shot = kibitz_vision::Shot { picture, pinhole, nominal_angle: taken.nominal_angle };
        let calibration = match self.calibrations.entry(taken.viewer) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(_) if taken.id.game > 0 => return Err(View::NOT_CALIBRATED),
            Entry::Vacant(new) => {
                new.insert(Calibration::new(self.table, &shot).map_err(|e| view_status(&e))?)
            }
        };
        let reading = calibration.read(self.table, &shot).map_err(|e| view_status(&e))?;
        Ok(view_message(&reading, &calibration.board_pose()))
    }
}
