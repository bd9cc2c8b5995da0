//! The cameras: swings to the asker's viewpoint, or takes the one in the hand, and delivers a fresh picture.

use std::collections::HashMap;

use anyhow::Result;
use kibitz_bus::msg::{CompressedImage, Glance, Look, Shot};
use kibitz_bus::{Bus, Delivery, Inbox, topics};
use kibitz_table::{Eye, Table, Viewer};

use crate::cameras::Cameras;
use crate::convert::game::viewer_code;
use crate::convert::motion::pose_message;
use crate::convert::picture::{compress, compress_for_keeping, eye_code};
use crate::convert::seconds;

enum Request {
    Look(Viewer, Look),
    Glance(Glance),
}

/// Serves every viewer's looks, one at a time. It hears the cameras as `frames` says.
pub async fn run(bus: &Bus, table: &Table, frames: Delivery) -> Result<()> {
    let (mut requests, mut cameras) = (Inbox::default(), Cameras::new(bus, table, frames)?);
    for viewer in Viewer::ALL {
        requests.listen(bus, topics::look(viewer), move |look| Request::Look(viewer, look))?;
    }
    if table.hand.palm_camera.is_some() {
        requests.listen(bus, topics::glance(), Request::Glance)?;
    }
    let (shots, pictures) = (bus.publisher(topics::shot())?, bus.publisher(topics::picture())?);
    let _there = bus.announce()?;

    let (mut delivered, mut now) = (HashMap::<Viewer, (Shot, CompressedImage)>::new(), 0.0);
    loop {
        let request = tokio::select! {
            biased;
            time = cameras.idle() => {
                now = time.unwrap_or(now);
                continue;
            }
            request = requests.next() => request,
        };
        let (viewer, id) = match &request {
            Request::Look(viewer, look) => (*viewer, look.id),
            Request::Glance(glance) => (Viewer::Arm, glance.id),
        };
        if delivered.get(&viewer).is_none_or(|(shot, _)| shot.id != id) {
            let (eye, still_since, nominal_pose, aim) = match request {
                Request::Look(_, look) => {
                    let (eye, stance) = table.stance(viewer, look.angle);
                    let time = cameras.swing(stance).await?.unwrap_or(now);
                    (eye, time, pose_message(&table.camera_pose(eye, &stance)), [0.0; 2])
                }
                Request::Glance(glance) => {
                    (Eye::Palm, seconds(glance.since), glance.pose, glance.aim)
                }
            };
            // The wannabe sees the very pictures that the bag keeps, so that a replay is exact.
            let encode = if viewer == Viewer::Wannabe { compress_for_keeping } else { compress };
            let picture = cameras.photograph(eye, id, still_since, encode).await?;
            let (stamp, camera) = (picture.header.stamp, eye_code(eye));
            let shot = Shot { stamp, id, viewer: viewer_code(viewer), camera, nominal_pose, aim };
            delivered.insert(viewer, (shot, picture));
        }
        let (shot, picture) = &delivered[&viewer];
        shots.send(shot)?;
        pictures.send(picture)?;
    }
}
