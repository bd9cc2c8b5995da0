//! A webcam alone. With no guard, a hand shows as doubt, or as a board that does not last.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use kibitz_drivers::Webcam;
use kibitz_nodes::convert::game::look;
use kibitz_people::Look;
use kibitz_table::Table;
use kibitz_vision::Scanner;

use crate::commands::setup::shot;

/// Between two looks: longer than a hand keeps still over a piece.
const PAUSE: Duration = Duration::from_millis(400);

pub struct Camera {
    webcam: Webcam,
    table: Table,
    scanner: Scanner,
}

impl Camera {
    pub fn open(device: &Path, table: &Table) -> Result<Self> {
        let camera = kibitz_drivers::Camera::at(&std::path::absolute(device)?);
        let webcam = Webcam::open(&camera, [table.camera.width, table.camera.height])?;
        Ok(Self { webcam, table: table.clone(), scanner: Scanner::default() })
    }

    pub async fn look(&mut self) -> Result<Look> {
        let since = SystemTime::now() + PAUSE / 2;
        tokio::time::sleep(PAUSE).await;
        let frame = self.webcam.wait_for_frame(since)?;
        let scan = self.scanner.read(&self.table, &shot(&self.table, &frame.picture)?);
        Ok(look(scan.map(|scan| scan.reading).map_err(Into::into)))
    }
}
