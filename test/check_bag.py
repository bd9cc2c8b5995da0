"""Holds a bag against PyPI's rosbags.

Usage: check_bag.py BAG
Prints the number of messages on each topic, as JSON.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from rosbags.highlevel import AnyReader
from rosbags.typesys import Stores, get_typestore

JAZZY = get_typestore(Stores.ROS2_JAZZY)


def check(reader):
    for connection in reader.connections:
        name = connection.msgtype
        store = reader.typestore if name.startswith("kibitz_msgs/") else JAZZY
        assert connection.digest == store.hash_rihs01(name), f"the hash of {name}"
        assert len(connection.ext.offered_qos_profiles) == 1, f"the QoS of {connection.topic}"

    wannabe = reader.typestore.types["kibitz_msgs/msg/Turn"].WANNABE
    counts, pictures, shots = Counter(), set(), set()
    for connection, _, raw in reader.messages():
        message = reader.deserialize(raw, connection.msgtype)
        again = reader.typestore.serialize_cdr(message, connection.msgtype)
        assert bytes(again) == bytes(raw), f"the CDR on {connection.topic}"
        if connection.msgtype == "sensor_msgs/msg/CompressedImage":
            assert message.data[:2].tobytes() == b"\xff\xd8" and "jpeg" in message.format
            pictures.add(str(message.header.stamp))
        if connection.topic == "/pendulum/shot" and message.viewer == wannabe:
            shots.add(str(message.stamp))
        counts[connection.topic] += 1
    assert all(counts[c.topic] == c.msgcount for c in reader.connections), "the metadata's counts"
    assert pictures == shots, "a picture for each of the wannabe's shots, and no other"
    return counts


if __name__ == "__main__":
    with AnyReader([Path(sys.argv[1])]) as bag:
        print(json.dumps(check(bag)))
