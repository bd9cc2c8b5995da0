"""Holds a bag against PyPI's rosbags, and copies some of its topics into a new one.

Usage: check_bag.py BAG NEW_BAG TOPIC...
Prints the number of messages on each topic, as JSON.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

JAZZY = get_typestore(Stores.ROS2_JAZZY)


def check(reader):
    for connection in reader.connections:
        name = connection.msgtype
        store = reader.typestore if name.startswith("kibitz_msgs/") else JAZZY
        assert connection.digest == store.hash_rihs01(name), f"the hash of {name}"
        assert len(connection.ext.offered_qos_profiles) == 1, f"the QoS of {connection.topic}"

    counts = Counter()
    for connection, _, raw in reader.messages():
        message = reader.deserialize(raw, connection.msgtype)
        again = reader.typestore.serialize_cdr(message, connection.msgtype)
        assert bytes(again) == bytes(raw), f"the CDR on {connection.topic}"
        if connection.msgtype == "sensor_msgs/msg/CompressedImage":
            assert message.data[:4].tobytes() == b"\x89PNG"
        counts[connection.topic] += 1
    assert all(counts[c.topic] == c.msgcount for c in reader.connections), "the metadata's counts"
    return counts


def cut_down(reader, path, topics):
    writer = Writer(path, version=9, storage_plugin=StoragePlugin.MCAP)
    writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
    kept = [connection for connection in reader.connections if connection.topic in topics]
    with writer:
        copies = {
            c.id: writer.add_connection(c.topic, c.msgtype, typestore=reader.typestore)
            for c in kept
        }
        for connection, time, raw in reader.messages(kept):
            writer.write(copies[connection.id], time, raw)


if __name__ == "__main__":
    with AnyReader([Path(sys.argv[1])]) as bag:
        print(json.dumps(check(bag)))
        cut_down(bag, Path(sys.argv[2]), sys.argv[3:])
