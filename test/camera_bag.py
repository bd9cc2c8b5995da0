"""Writes raw pictures into a bag with rosbags: camera_bag.py BAG ENCODING WIDTH HEIGHT FILE..."""

import sys
from pathlib import Path

import numpy as np
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

bag, encoding, width, height, *files = sys.argv[1:]
store = get_typestore(Stores.ROS2_JAZZY)
Header, Time = store.types["std_msgs/msg/Header"], store.types["builtin_interfaces/msg/Time"]
Image = store.types["sensor_msgs/msg/Image"]
Compressed = store.types["sensor_msgs/msg/CompressedImage"]
is_jpeg = encoding == "jpeg"
storage = StoragePlugin.MCAP if is_jpeg else StoragePlugin.SQLITE3

with Writer(bag, version=9, storage_plugin=storage) as writer:
    topic, kind = (
        ("/lab/image_raw/compressed", Compressed) if is_jpeg else ("/lab/image_raw", Image)
    )
    camera = writer.add_connection(topic, kind.__msgtype__, typestore=store)
    writer.add_connection("/lab/depth/image_raw", Image.__msgtype__, typestore=store)
    for second, file in enumerate(files):
        header, data = (
            Header(Time(second, 0), "camera"),
            np.frombuffer(Path(file).read_bytes(), np.uint8),
        )
        if is_jpeg:
            message = Compressed(header, "rgb8; jpeg compressed bgr8", data)
        else:
            rows = np.pad(data.reshape(int(height), -1), ((0, 0), (0, 8)))
            message = Image(
                header, int(height), int(width), encoding, 0, rows.shape[1], rows.ravel()
            )
        writer.write(camera, second * 10**9, store.serialize_cdr(message, kind.__msgtype__))
