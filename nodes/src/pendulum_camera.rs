//! The camera on its pendulum: swings to the asker's viewpoint, and delivers a fresh picture.

use std::collections::HashMap;

use anyhow::Result;
use kibitz_bus::msg::{CompressedImage, FrameRequest, RequestId, Shot, Time};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_motion::{Trajectory, Waypoint};
use kibitz_table::{Pendulum, Viewer};

use crate::convert::game::viewer_code;
use crate::convert::motion::trajectory_message;
use crate::convert::picture::compress;

/// The name of the pendulum's one joint.
pub const JOINT: &str = "pendulum";
/// Seconds for the camera to stop swaying.
const SETTLING: f64 = 0.2;

/// Serves every viewer's looks, one at a time.
pub async fn run(bus: &Bus, pendulum: &Pendulum) -> Result<()> {
    let (mut looks, mut frames) = (Inbox::default(), Inbox::of(bus, topics::frame())?);
    for viewer in Viewer::ALL {
        looks.listen(bus, topics::look(viewer), move |look| (viewer, look.id))?;
    }
    let (commands, requests) =
        (bus.publisher(topics::pendulum_command())?, bus.publisher(topics::frame_request())?);
    let (shots, pictures) = (bus.publisher(topics::shot())?, bus.publisher(topics::picture())?);
    let _there = bus.announce()?;

    let mut delivered = HashMap::<Viewer, (Shot, CompressedImage)>::new();
    let (mut angle, mut newest, mut sequence) = (0.0, Time::default(), 0);
    loop {
        let (viewer, id) = looks.next().await;
        if delivered.get(&viewer).is_none_or(|(shot, _)| shot.id != id) {
            let from = std::mem::replace(&mut angle, pendulum.viewpoint(viewer));
            let swing = Waypoint {
                time: (angle - from).abs() / pendulum.speed + SETTLING,
                state: vec![angle],
            };
            commands.send(&trajectory_message(
                vec![JOINT.to_owned()],
                &Trajectory::new(vec![swing])?,
                0.0,
            ))?;

            sequence += 1;
            let request = FrameRequest { id: RequestId { sequence, ..id } };
            let frame =
                frames.ask(&requests, &request, |f| (f.header.stamp > newest).then_some(f)).await?;
            newest = frame.header.stamp;
            let shot =
                Shot { stamp: newest, id, viewer: viewer_code(viewer), nominal_angle: angle };
            delivered.insert(viewer, (shot, compress(&frame)?));
        }
        let (shot, picture) = &delivered[&viewer];
        shots.send(shot)?;
        pictures.send(picture)?;
    }
}
