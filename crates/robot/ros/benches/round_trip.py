"""One end of a picture's way there and back, on rclpy.

Usage: round_trip.py echo | round_trip.py WARM_UP TRIPS, which prints each trip's seconds.
"""

import array
import sys
import time

import rclpy
from sensor_msgs.msg import Image


def echo() -> None:
    node = rclpy.create_node("rclpy_echo")
    back = node.create_publisher(Image, "rclpy/back", 10)
    node.create_subscription(Image, "rclpy/there", back.publish, 10)
    rclpy.spin(node)


def measure(warm_up: int, trips: int) -> None:
    node = rclpy.create_node("rclpy_timer")
    there = node.create_publisher(Image, "rclpy/there", 10)
    heard: list[int] = []
    node.create_subscription(Image, "rclpy/back", lambda back: heard.append(back.step), 10)
    executor = rclpy.executors.SingleThreadedExecutor()
    executor.add_node(node)
    picture = Image(width=640, height=480, data=array.array("B", bytes(640 * 480 * 3)))
    for trip in range(warm_up + trips):
        picture.step = trip
        start, due = time.perf_counter(), 0.0
        while heard[-1:] != [trip]:
            if time.perf_counter() > due:
                there.publish(picture)
                due = time.perf_counter() + 0.5
            executor.spin_once(timeout_sec=0.1)
        if trip >= warm_up:
            print(time.perf_counter() - start)


if __name__ == "__main__":
    rclpy.init()
    if sys.argv[1] == "echo":
        echo()
    else:
        measure(int(sys.argv[1]), int(sys.argv[2]))
