//! Stands in for rviz: hears every topic that its config names, and looks for every frame.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use kibitz_bus::msg::{CameraInfo, Image, Marker, MarkerArray, StringMessage, TFMessage};
use kibitz_bus::{Bus, Inbox, decode, topics};
use kibitz_table::Table;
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
                    if placed.child_frame_id == "camera_optical_frame" {
                        let turn =
                            Table::built_in("so101").unwrap().pendulum.camera_pose(0.0).rotation;
                        let q = &placed.transform.rotation;
                        let overlap = turn.i * q.x + turn.j * q.y + turn.k * q.z + turn.w * q.w;
                        assert!(overlap.abs() > 1.0 - 1e-9, "{placed:?}");
                    }
                    parents.insert(placed.child_frame_id, placed.header.frame_id);
                }
            }
        }
        unheard.remove(&topic);
    }
    assert!(["tool", "jaw_link", "pendulum_link"].iter().all(|link| frames.contains(*link)));
}

/// The links below the root, as urdfdom's `check_urdf` finds them.
pub fn links(urdf: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), urdf).unwrap();
    let tree = stdout(Command::new("check_urdf").arg(file.path()).output().unwrap());
    tree.lines().filter_map(|line| Some(line.split_once("):")?.1.trim().to_owned())).collect()
}
