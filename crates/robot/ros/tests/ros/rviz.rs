//! Stands in for rviz: hears every topic that its config names, and looks for every frame.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use kibitz_bus::msg::{
    CameraInfo, Image, JointState, Marker, MarkerArray, StringMessage, TFMessage,
};
use kibitz_bus::{Bus, Delivery, Inbox, Topic, decode, topics};
use kibitz_table::{Eye, Table};
use nalgebra::{Quaternion, UnitQuaternion, Vector3};
use serde_json::Value;

use crate::support::{installed, stdout};

/// The values of all keys that `is_wanted`, at any depth.
fn find(value: &Value, is_wanted: fn(&str) -> bool) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| find(item, is_wanted)).collect(),
        Value::Object(fields) => (fields.iter())
            .flat_map(
                |(key, value)| if is_wanted(key) { vec![value] } else { find(value, is_wanted) },
            )
            .collect(),
        _ => Vec::new(),
    }
}

/// Comes when everything in the config has been seen.
pub async fn sees_everything(bus: &Bus) {
    let config = fs::read_to_string(installed("share/kibitz/config/rviz/kibitz.rviz")).unwrap();
    let config: Value = serde_norway::from_str(&config).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut frames =
        BTreeSet::from_iter(find(&config, |key| key.ends_with(" Frame")).into_iter().map(text));
    let named = find(&config, |key| key.ends_with("Topic"))
        .into_iter()
        .map(|t| format!("/{}", text(&t["Value"])));
    let implied = ["/camera/camera_info", "/tf", "/tf_static"].map(String::from);
    let (mut unheard, mut inbox) = (BTreeSet::from_iter(named.chain(implied)), Inbox::default());
    assert_eq!((unheard.len(), frames.len()), (6, 2));
    for name in &unheard {
        let channel = topics::all().into_iter().find(|channel| channel.name == *name).unwrap();
        let name = name.clone();
        inbox.listen_raw(bus, &channel, move |bytes| Ok((name.clone(), bytes.to_vec()))).unwrap();
    }

    let mut undrawn = BTreeSet::from(["board", "pieces", "beliefs", "path"].map(String::from));
    let mut parents = BTreeMap::new();
    let is_placed = |parents: &BTreeMap<String, String>, frame: &String| {
        let root = std::iter::successors(Some(frame), |frame| parents.get(*frame)).last();
        !parents.is_empty() && root.is_some_and(|root| root == "table_top")
    };
    while !(unheard.is_empty()
        && undrawn.is_empty()
        && frames.iter().all(|f| is_placed(&parents, f)))
    {
        let (topic, bytes) = inbox.next().await;
        match topic.as_str() {
            "/robot_description" => {
                frames.extend(links(&decode::<StringMessage>(&bytes).unwrap().data))
            }
            "/camera/image_raw" => {
                frames.extend([decode::<Image>(&bytes).unwrap().header.frame_id])
            }
            "/camera/camera_info" => {
                frames.extend([decode::<CameraInfo>(&bytes).unwrap().header.frame_id])
            }
            "/markers" => {
                for marker in decode::<MarkerArray>(&bytes).unwrap().markers {
                    undrawn.retain(|name| *name != marker.ns || marker.action != Marker::ADD);
                    frames.insert(marker.header.frame_id);
                }
            }
            _ => {
                for placed in decode::<TFMessage>(&bytes).unwrap().transforms {
                    parents.insert(placed.child_frame_id, placed.header.frame_id);
                }
            }
        }
        unheard.remove(&topic);
    }
    assert!(
        ["tool", "jaw_link", "pendulum_link", "second_camera_optical_frame", "palm_camera"]
            .iter()
            .all(|link| frames.contains(*link))
    );
}

/// Comes when a frame that pans has been compared with the motor's report of the same moment.
pub async fn sees_the_camera_pan(bus: &Bus) {
    enum Heard {
        Motors(JointState),
        Frames(TFMessage),
    }
    let mut inbox = Inbox::default();
    // The nodes under test have this topic remapped.
    inbox.listen(bus, Topic::new("/swing", Delivery::Sensor), Heard::Motors).unwrap();
    inbox.listen(bus, topics::tf(), Heard::Frames).unwrap();
    let mount = Table::built_in("so101").unwrap().pendulum.unwrap().mount(Eye::Main, 0.0).rotation;
    let (mut expected, mut shown) = (BTreeMap::new(), BTreeMap::new());
    loop {
        match inbox.next().await {
            Heard::Motors(state) => {
                let pan = state.name.iter().position(|name| name == "camera_pan").unwrap();
                let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), state.position[pan]);
                expected.insert((state.header.stamp.sec, state.header.stamp.nanosec), mount * turn);
            }
            Heard::Frames(frames) => {
                let pan = frames.transforms.iter().find(|t| t.child_frame_id == "camera_pan_link");
                shown.extend(pan.map(|placed| {
                    let (stamp, q) = (placed.header.stamp, &placed.transform.rotation);
                    ((stamp.sec, stamp.nanosec), Quaternion::new(q.w, q.x, q.y, q.z))
                }));
            }
        }
        if let Some((turn, q)) = shown.iter().find_map(|(at, q)| Some((expected.get(at)?, q))) {
            return assert!(turn.quaternion().dot(q).abs() > 1.0 - 1e-9, "{q} is not {turn}");
        }
    }
}

/// The links below the root, as urdfdom's `check_urdf` finds them.
pub fn links(urdf: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), urdf).unwrap();
    let tree = stdout(Command::new("check_urdf").arg(file.path()).output().unwrap());
    tree.lines().filter_map(|line| Some(line.split_once("):")?.1.trim().to_owned())).collect()
}
