//! A bag's `metadata.yaml`, in version 9 as ROS 2 Jazzy has it.

use serde_json::{Value, json};

use crate::{Channel, Error};

pub(super) const FILE: &str = "metadata.yaml";

/// The quality of service that a topic was offered with.
pub(super) fn qos(channel: &Channel) -> Value {
    let forever = json!({"sec": 9_223_372_036_i64, "nsec": 854_775_807});
    json!([{
        "history": "keep_last",
        "depth": if channel.is_latched { 1 } else { 42 },
        "reliability": "reliable",
        "durability": if channel.is_latched { "transient_local" } else { "volatile" },
        "deadline": forever,
        "lifespan": forever,
        "liveliness": "automatic",
        "liveliness_lease_duration": forever,
        "avoid_ros_namespace_conventions": false,
    }])
}

/// The description of a bag whose one file has these topics, with so many messages each, from the
/// first time to the last.
pub(super) fn describe(file: &str, topics: &[(Channel, u32)], (first, last): (u64, u64)) -> Value {
    let topic = |(channel, count): &(Channel, u32)| {
        json!({
            "topic_metadata": {
                "name": channel.name,
                "type": channel.interface.name,
                "serialization_format": "cdr",
                "offered_qos_profiles": qos(channel),
                "type_description_hash": channel.interface.hash,
            },
            "message_count": count,
        })
    };
    let (start, duration) =
        (json!({"nanoseconds_since_epoch": first}), json!({"nanoseconds": last - first}));
    let count: u64 = topics.iter().map(|&(_, count)| u64::from(count)).sum();
    json!({"rosbag2_bagfile_information": {
        "version": 9,
        "storage_identifier": "mcap",
        "starting_time": start,
        "duration": duration,
        "message_count": count,
        "topics_with_message_count": Vec::from_iter(topics.iter().map(topic)),
        "compression_format": "",
        "compression_mode": "",
        "relative_file_paths": [file],
        "files": [{"path": file, "starting_time": start, "duration": duration, "message_count": count}],
        "custom_data": null,
        "ros_distro": "jazzy",
    }})
}

pub(super) fn yaml(value: &Value) -> Result<String, Error> {
    serde_norway::to_string(value).map_err(|error| Error::Bag(error.to_string()))
}
