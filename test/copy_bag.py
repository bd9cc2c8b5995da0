"""Has PyPI's rosbags copy some of a bag's topics into a new bag.

Usage: copy_bag.py BAG NEW_BAG MCAP|SQLITE3 NONE|FILE|MESSAGE|STORAGE PARTS NAMESPACE TOPIC...
"""

import shutil
import sys
from pathlib import Path

from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer

bag, copy, storage, compression, parts, namespace, *topics = sys.argv[1:]


def write(path, reader, connections, messages):
    writer = Writer(path, version=9, storage_plugin=StoragePlugin[storage])
    if compression != "NONE":
        writer.set_compression(CompressionMode[compression], CompressionFormat.ZSTD)
    with writer:
        copies = {
            c.id: writer.add_connection(namespace + c.topic, c.msgtype, typestore=reader.typestore)
            for c in connections
        }
        for connection, time, raw in messages:
            writer.write(copies[connection.id], time, raw)


with AnyReader([Path(bag)]) as reader:
    kept = [connection for connection in reader.connections if connection.topic in topics]
    messages = list(reader.messages(kept))
    if parts == "1":
        write(Path(copy), reader, kept, messages)
        sys.exit()
    # rosbags cannot split a bag, so each part is written as a bag of its own.
    Path(copy).mkdir()
    length = len(messages) // int(parts) + 1
    for number in range(int(parts)):
        part = Path(copy) / f"bag_{number}"
        write(part, reader, kept, messages[number * length :][:length])
        for file in part.glob("bag_*"):
            shutil.move(file, copy)
        shutil.rmtree(part)
