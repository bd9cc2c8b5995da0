//! Joint states, trajectories, poses and error codes.

use kibitz_bus::msg::{self, ErrorCode};
use kibitz_motion::{Arm, Error, Trajectory, Waypoint};
use nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion};

use super::{join, split, stamp};

/// `state` at `time` as a message.
pub fn state_message(arm: &Arm, state: &[f64], time: f64) -> msg::JointState {
    let header = msg::Header { stamp: stamp(time), frame_id: String::new() };
    msg::JointState { header, name: arm.names(), position: state.to_vec(), ..Default::default() }
}

/// `trajectory` for the joints `names`, to start at `time`.
pub fn trajectory_message(
    names: Vec<String>,
    trajectory: &Trajectory,
    time: f64,
) -> msg::JointTrajectory {
    let point = |waypoint: &Waypoint| {
        let (sec, nanosec) = split(waypoint.time);
        let time_from_start = msg::Duration { sec, nanosec };
        msg::JointTrajectoryPoint {
            positions: waypoint.state.clone(),
            time_from_start,
            ..Default::default()
        }
    };
    msg::JointTrajectory {
        header: msg::Header { stamp: stamp(time), frame_id: String::new() },
        joint_names: names,
        points: trajectory.waypoints().iter().map(point).collect(),
    }
}

/// The trajectory in a message. Joints that it leaves out stay as in `state`.
pub fn trajectory(
    arm: &Arm,
    message: &msg::JointTrajectory,
    state: &[f64],
) -> Result<Trajectory, Error> {
    let waypoint = |point: &msg::JointTrajectoryPoint| {
        let time = join(point.time_from_start.sec, point.time_from_start.nanosec);
        Ok(Waypoint {
            time,
            state: arm.state(&message.joint_names, &point.positions, Some(state))?,
        })
    };
    Trajectory::new(message.points.iter().map(waypoint).collect::<Result<_, Error>>()?)
}

/// `pose` as a message.
pub fn pose_message(pose: &Isometry3<f64>) -> msg::Pose {
    let ([x, y, z], turn) = (pose.translation.vector.into(), pose.rotation);
    let orientation = msg::Quaternion { x: turn.i, y: turn.j, z: turn.k, w: turn.w };
    msg::Pose { position: msg::Point { x, y, z }, orientation }
}

/// The point in a message.
pub fn point(&msg::Point { x, y, z }: &msg::Point) -> Result<Point3<f64>, Error> {
    let point = Point3::new(x, y, z);
    if point.coords.norm().is_finite() { Ok(point) } else { Err(Error::BadPose) }
}

/// The pose in a message.
pub fn pose(message: &msg::Pose) -> Result<Isometry3<f64>, Error> {
    let msg::Quaternion { x, y, z, w } = message.orientation;
    let turn = Some(Quaternion::new(w, x, y, z)).filter(|turn| turn.norm().is_finite());
    let turn = turn.and_then(|turn| UnitQuaternion::try_new(turn, 1e-6)).ok_or(Error::BadPose)?;
    Ok(Isometry3::from_parts(point(&message.position)?.into(), turn))
}

/// What `result` holds, or else a blank; and MoveIt's code for it.
pub fn with_code<T: Default>(result: Result<T, Error>) -> (T, ErrorCode) {
    match result {
        Ok(value) => (value, ErrorCode { val: ErrorCode::SUCCESS, message: String::new() }),
        Err(error) => (T::default(), ErrorCode { val: error.code(), message: error.to_string() }),
    }
}
