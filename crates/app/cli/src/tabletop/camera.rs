//! A webcam alone. With no guard, a hand shows as doubt, or as a board that does not last.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use kibitz_footage::Still;
use kibitz_footage::webcam::Webcam;
use kibitz_nodes::convert::game::look;
use kibitz_people::Look;
use kibitz_reader::{Belief, Reading};
use kibitz_table::Table;
use kibitz_vision::Scanner;

use crate::commands::aim::Aim;
use crate::commands::recording::WEBCAM_SIZE;
use crate::commands::recording::eye::Eye;
use crate::commands::setup::shot;

/// Between two looks: longer than a hand keeps still over a piece.
const PAUSE: Duration = Duration::from_millis(400);

pub struct Camera {
    webcam: Webcam,
    reader: Reader,
}

enum Reader {
    Table(Box<(Table, Scanner)>),
    AnyBoard(Box<Eye>),
}

impl Camera {
    pub fn at_table(device: &Path, table: &Table) -> Result<Self> {
        let reader = Reader::Table(Box::new((table.clone(), Scanner::default())));
        Self::open(device, [table.camera.width, table.camera.height], reader)
    }

    pub fn anywhere(device: &Path, aim: Aim) -> Result<Self> {
        Self::open(
            device,
            WEBCAM_SIZE,
            Reader::AnyBoard(Eye::new(aim.at_whole_board(), None)?.into()),
        )
    }

    fn open(device: &Path, size: [u32; 2], reader: Reader) -> Result<Self> {
        let camera = kibitz_footage::webcam::Camera::at(&std::path::absolute(device)?);
        Ok(Self { webcam: Webcam::open(&camera, size)?, reader })
    }

    pub async fn look(&mut self) -> Result<Look> {
        let since = SystemTime::now() + PAUSE / 2;
        tokio::time::sleep(PAUSE).await;
        let frame = self.webcam.wait_for_frame(since)?;
        Ok(look(match &mut self.reader {
            Reader::Table(reader) => {
                let (table, scanner) = &mut **reader;
                scanner
                    .read(table, &shot(table, &frame.picture)?)
                    .map(|scan| scan.reading)
                    .map_err(Into::into)
            }
            Reader::AnyBoard(eye) => {
                let picture = eye.turn(frame.picture.clone());
                let still = Still {
                    picture,
                    name: String::new(),
                    scale: 1.0,
                    is_video: false,
                    progress: 0.0,
                };
                eye.see(&still).map(|glimpse| decided(eye.reading(&glimpse)))
            }
        }))
    }
}

/// The networks seldom claim to be as sure as a table's templates do, so each of their beliefs that is not
/// doubtful is taken at its word.
fn decided(reading: Reading) -> Reading {
    let decided = |belief: Belief| match belief.is_doubtful() {
        true => belief,
        false => Belief::certain(belief.most_probable()),
    };
    Reading { beliefs: reading.beliefs.into_iter().map(decided).collect(), ..reading }
}
