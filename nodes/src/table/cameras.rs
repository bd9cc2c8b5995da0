//! The simulator's cameras, which render a frame when they are asked for one.

use std::collections::BTreeMap;

use anyhow::Result;
use kibitz_bus::msg::{CameraInfo, FrameRequest, Header, Image, Time, Truth};
use kibitz_bus::{Bus, Publisher, topics};
use kibitz_sim::{Fate, World};
use kibitz_table::{Eye, Table};

use crate::convert::game::board_message;
use crate::convert::picture::{camera_info, frame_message};
use crate::convert::{seconds, stamp};

/// The most simulated seconds that a frame is waited for.
const LONGEST_WAIT: f64 = 10.0;

struct Camera {
    info: CameraInfo,
    frames: Publisher<Image>,
    infos: Publisher<CameraInfo>,
    last: Option<(FrameRequest, Image, Truth)>,
}

impl Camera {
    fn describe(&self, stamp: Time) -> Result<()> {
        let header = Header { stamp, ..self.info.header.clone() };
        Ok(self.infos.send(&CameraInfo { header, ..self.info.clone() })?)
    }
}

pub(super) struct Cameras {
    cameras: BTreeMap<Eye, Camera>,
    truths: Publisher<Truth>,
}

impl Cameras {
    pub fn new(bus: &Bus, table: &Table) -> Result<Self> {
        let mut cameras = BTreeMap::new();
        for (eye, info) in table.eyes().filter_map(|eye| Some((eye, camera_info(table, eye)?))) {
            let (frames, infos) =
                (bus.publisher(topics::frame(eye))?, bus.publisher(topics::camera_info(eye))?);
            cameras.insert(eye, Camera { info, frames, infos, last: None });
        }
        Ok(Self { cameras, truths: bus.publisher(topics::truth())? })
    }

    pub fn describe(&self, time: f64) -> Result<()> {
        self.cameras.values().try_for_each(|camera| camera.describe(stamp(time)))
    }

    pub fn photograph(&mut self, world: &mut World, eye: Eye, request: FrameRequest) -> Result<()> {
        let Some(camera) = self.cameras.get_mut(&eye) else { return Ok(()) };
        if camera.last.as_ref().is_none_or(|(asked, ..)| *asked != request) {
            match (world.fate(), &camera.last) {
                (Fate::Lost, _) => return Ok(()),
                (Fate::Late, Some((_, earlier, _))) => camera.frames.send(earlier)?,
                _ => {}
            }
            world.wait((seconds(request.not_before) - world.time()).clamp(0.0, LONGEST_WAIT));
            let Some(picture) = world.photograph(eye) else { return Ok(()) };
            let header = Header { stamp: stamp(world.time()), ..camera.info.header.clone() };
            let truth = Truth { stamp: header.stamp, board: board_message(&world.board()) };
            camera.last = Some((request, frame_message(picture, header), truth));
        }
        let Some((_, frame, truth)) = &camera.last else { return Ok(()) };
        camera.describe(frame.header.stamp)?;
        self.truths.send(truth)?;
        Ok(camera.frames.send(frame)?)
    }
}
