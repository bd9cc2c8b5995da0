"""A client of move_group's services, which knows nothing of kibitz."""

import math
import sys
import time

import rclpy
from geometry_msgs.msg import Point, Pose, Quaternion
from moveit_msgs import msg, srv
from sensor_msgs.msg import JointState

rclpy.init()
node = rclpy.create_node("client", namespace=sys.argv[1])
DOWN = Quaternion(x=0.0, y=1.0, z=0.0, w=0.0)


def call(kind, name, request):
    client = node.create_client(kind, name)
    assert client.wait_for_service(300), name
    answer = client.call_async(request)
    rclpy.spin_until_future_complete(node, answer, timeout_sec=60)
    node.destroy_client(client)
    return answer.result()


def fk(names, positions, frame="", link="tool"):
    request = srv.GetPositionFK.Request(fk_link_names=[link])
    request.header.frame_id = frame
    request.robot_state.joint_state = JointState(name=names, position=positions)
    return call(srv.GetPositionFK, "compute_fk", request)


def assert_at(answer, place):
    at = answer.pose_stamped[0].pose.position
    assert math.dist([at.x, at.y, at.z], place) < 2e-4, at


def ik(x, frame="base_link", link="", constraints=None):
    request = srv.GetPositionIK.Request()
    asked = request.ik_request
    asked.group_name, asked.ik_link_name = "arm", link
    asked.constraints = constraints or msg.Constraints()
    asked.pose_stamped.header.frame_id = frame
    asked.pose_stamped.pose = Pose(position=Point(x=x, y=0.03, z=0.07), orientation=DOWN)
    return call(srv.GetPositionIK, "compute_ik", request)


def plan(goals, speed=0.0):
    asked = msg.MotionPlanRequest(goal_constraints=goals, max_velocity_scaling_factor=speed)
    request = srv.GetMotionPlan.Request(motion_plan_request=asked)
    return call(srv.GetMotionPlan, "plan_kinematic_path", request).motion_plan_response


def end(trajectory):
    path = trajectory.joint_trajectory
    when = path.points[-1].time_from_start
    return path.joint_names, path.points[-1].positions, when.sec + when.nanosec / 1e9


# The arm answers once it has heard its joints.
for _ in range(600):
    if (solved := ik(0.2)).error_code.val == 1:
        break
    time.sleep(0.2)
names, solution = solved.solution.joint_state.name, solved.solution.joint_state.position

# The makers' figure for all zeros, in their frame and above the table.
assert_at(fk(names, [0.0] * 6, "base_link"), [0.3914, 0, 0.2265])
assert_at(fk(names, [0.0] * 6), [0.3914, 0, 0.2289])
assert_at(fk(names, solution, "base_link"), [0.2, 0.03, 0.07])

pan = msg.Constraints(
    joint_constraints=[msg.JointConstraint(joint_name="shoulder_pan", position=0.5)]
)
refusals = [ik(0.9), ik(0.2, frame="moon"), ik(0.2, link="wrist_link"), ik(0.2, constraints=pan)]
refusals += [fk([], [], link="knee"), plan([])]
assert [answer.error_code.val for answer in refusals] == [-31, -21, -18, -16, -18, -16], refusals

(_, turned, brisk), (_, _, slow) = (end(plan([pan], speed).trajectory) for speed in (0.0, 0.25))
assert list(turned[:2]) == [0.5, -1.5] and math.isclose(slow, 4 * brisk)


def place(x):
    goal = msg.PositionConstraint(link_name="tool")
    goal.constraint_region.primitive_poses = [Pose(position=Point(x=x, y=-0.05, z=0.06))]
    return msg.Constraints(position_constraints=[goal])


assert_at(fk(*end(plan([place(0.9), place(0.22)]).trajectory)[:2]), [0.22, -0.05, 0.06])

line = srv.GetCartesianPath.Request(start_state=solved.solution, max_step=0.01)
line.waypoints = [Pose(position=Point(x=0.2, y=0.03, z=0.04), orientation=DOWN)]
path = call(srv.GetCartesianPath, "compute_cartesian_path", line)
assert path.fraction == 1.0
assert_at(fk(*end(path.solution)[:2]), [0.2, 0.03, 0.04])
print("all is as MoveIt has it")
