//! A bag's `metadata.yaml`, in version 9 as ROS 2 Jazzy has it.

use std::path::Path;

use kibitz_files::{MAX_TEXT_MIB, Version, read_text};
use kibitz_run::bag_files::METADATA;
use serde_json::{Value, json};

use super::Stored;
use crate::{Channel, Delivery, Error};

/// In `custom_data`: the version of what kibitz's topics mean.
const VERSION_KEY: &str = "kibitz_version";

/// Fails if the metadata in `folder` can be read, and is that of a later kibitz.
pub(super) fn check_version(folder: &Path) -> Result<Version, Error> {
    let stated = || -> Option<u32> {
        let text = read_text(&folder.join(METADATA), MAX_TEXT_MIB).ok()?;
        // Not parsed, since a bag can be read whatever else its metadata says.
        let (_, rest) = text.split_once(VERSION_KEY)?;
        rest.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
    };
    stated().map_or(Ok(Version), Version::try_from).map_err(Error::Bag)
}

/// The quality of service that a topic was offered with.
pub(super) fn qos(channel: &Channel) -> Value {
    let forever = json!({"sec": 9_223_372_036_i64, "nsec": 854_775_807});
    let is_latched = channel.delivery == Delivery::Latched;
    let durability = if is_latched { "transient_local" } else { "volatile" };
    json!([{
        "history": "keep_last",
        "depth": channel.delivery.depth(),
        "reliability": "reliable",
        "durability": durability,
        "deadline": forever,
        "lifespan": forever,
        "liveliness": "automatic",
        "liveliness_lease_duration": forever,
        "avoid_ros_namespace_conventions": false,
    }])
}

/// What one of a bag's files holds.
pub(super) struct Part {
    name: String,
    /// The number of messages on each topic.
    counts: Vec<u64>,
    /// The first and the last time, unless it is empty.
    pub span: Option<(u64, u64)>,
}

impl Part {
    pub fn new(path: &Path, topics: usize) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, counts: vec![0; topics], span: None }
    }

    pub fn count(&mut self, Stored { topic, time, .. }: Stored) {
        self.counts[topic] += 1;
        self.span.get_or_insert((time, time)).1 = time;
    }
}

/// The description of a bag of these topics and files.
pub(super) fn describe(topics: &[Channel], parts: &[Part]) -> Value {
    let topic = |(i, channel): (usize, &Channel)| {
        json!({
            "topic_metadata": {
                "name": channel.name,
                "type": channel.interface.name,
                "serialization_format": "cdr",
                "offered_qos_profiles": qos(channel),
                "type_description_hash": channel.interface.hash,
            },
            "message_count": parts.iter().map(|part| part.counts[i]).sum::<u64>(),
        })
    };
    let file = |part: &Part| with_extent(std::slice::from_ref(part), json!({"path": part.name}));
    let bag = json!({
        "version": 9,
        "storage_identifier": "mcap",
        "topics_with_message_count": Vec::from_iter(topics.iter().enumerate().map(topic)),
        "compression_format": "",
        "compression_mode": "",
        "relative_file_paths": Vec::from_iter(parts.iter().map(|part| &part.name)),
        "files": Vec::from_iter(parts.iter().map(file)),
        "custom_data": {VERSION_KEY: u32::from(Version).to_string()},
        "ros_distro": "jazzy",
    });
    json!({"rosbag2_bagfile_information": with_extent(parts, bag)})
}

/// `object`, with the start, the duration and the number of messages of `parts`.
fn with_extent(parts: &[Part], mut object: Value) -> Value {
    let spans = parts.iter().filter_map(|part| part.span);
    let (first, last) = spans.reduce(|a, b| (a.0, b.1)).unwrap_or_default();
    object["starting_time"] = json!({"nanoseconds_since_epoch": first});
    object["duration"] = json!({"nanoseconds": last.saturating_sub(first)});
    object["message_count"] = parts.iter().flat_map(|part| &part.counts).sum::<u64>().into();
    object
}

pub(super) fn yaml(value: &Value) -> Result<String, Error> {
    serde_norway::to_string(value).map_err(|error| Error::Bag(error.to_string()))
}
