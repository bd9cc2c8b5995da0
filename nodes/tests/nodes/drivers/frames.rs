//! The node's camera.

use std::time::{Duration, SystemTime};

use kibitz_bus::msg::{FrameRequest, Image, RequestId, Time};
use kibitz_bus::{Enforcement, Inbox, topics};
use kibitz_nodes::convert::{seconds, stamp};
use kibitz_stand_ins::Bench;
use kibitz_stand_ins::webcam::{Mood, exposure};
use kibitz_table::Eye;

use super::rig::*;

fn since_1970(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs_f64()
}

/// Asks as a node does, again and again, and takes whatever frame comes first.
async fn photograph(rig: &Rig, sequence: u32, not_before: Time) -> Image {
    let bus = rig.join("pendulum_camera").await;
    let request = FrameRequest { id: RequestId { sequence, ..Default::default() }, not_before };
    let requests = bus.publisher(topics::frame_request(Eye::Main)).unwrap();
    let (mut frames, asked) =
        (Inbox::of(&bus, topics::frame(Eye::Main)).unwrap(), SystemTime::now());
    let frame = frames.ask(&requests, &request, Some).await.unwrap();
    let (said, truth) =
        (seconds(frame.header.stamp), since_1970(exposure(&frame.data, frame.width)));
    assert!(since_1970(asked).max(seconds(not_before)) <= said && said <= truth, "{said}, {truth}");
    frame
}

#[tokio::test(flavor = "multi_thread")]
async fn a_request_gets_a_frame_from_after_it_came_though_older_ones_are_queued() {
    let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::Off).await);
    bench.webcam.set(Mood::Late);
    let mut infos = Inbox::of(&rig.operator, topics::camera_info(Eye::Main)).unwrap();
    let test = async {
        let frame = photograph(&rig, 1, Time::default()).await;
        assert_eq!(([frame.width, frame.height], &*frame.encoding), (SIZE, "rgb8"));
        while infos.next().await.header != frame.header {}
        photograph(&rig, 2, stamp(since_1970(SystemTime::now()) + 0.5)).await;
    };
    rig.drive(&bench.robot_file(BRISK), test).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_camera_that_is_unplugged_is_waited_for() {
    let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::Off).await);
    let test = async {
        bench.webcam.set(Mood::Unplugged);
        let replug = async {
            tokio::time::sleep(Duration::from_millis(1500)).await;
            bench.webcam.set(Mood::Live);
            SystemTime::now()
        };
        let (frame, back) = tokio::join!(photograph(&rig, 1, Time::default()), replug);
        assert!(exposure(&frame.data, frame.width) > back);
    };
    rig.drive(&bench.robot_file(BRISK), test).await.unwrap();
}
