//! The services that only compute.

use kibitz_bus::msg::{
    ComputeCartesianPathRequest, ComputeCartesianPathResponse, ComputeFkRequest, ComputeFkResponse,
    ComputeIkRequest, ComputeIkResponse, JointState, PlanKinematicPathRequest,
    PlanKinematicPathResponse,
};
use kibitz_motion::{Error, Goal, Roll, Trajectory};

use super::motor::Motor;
use crate::convert::motion::{pose, pose_message, state_message, trajectory_message, with_code};

/// The state in `message`, with the joints that it leaves out where they are now.
fn completed(motor: &Motor, message: &JointState) -> Result<Vec<f64>, Error> {
    motor.arm.state(&message.name, &message.position, Some(&motor.state()?))
}

pub(super) fn forward(motor: &Motor, request: &ComputeFkRequest) -> ComputeFkResponse {
    let state = completed(motor, &request.state);
    let (pose, error_code) =
        with_code(state.map(|state| pose_message(&motor.arm.tool_pose(&state))));
    ComputeFkResponse { pose, error_code }
}

pub(super) fn inverse(motor: &Motor, request: &ComputeIkRequest) -> ComputeIkResponse {
    let solve = || {
        let roll = if request.free_roll { Roll::Free } else { Roll::Fixed };
        let goal = Goal { roll, ..pose(&request.pose)?.into() };
        let state = motor.arm.solve(&goal, &completed(motor, &request.seed)?)?;
        motor.scene.borrow().check(motor.arm, &Trajectory::hold(&state), None)?;
        Ok(state_message(motor.arm, &state, 0.0))
    };
    let (solution, error_code) = with_code(solve());
    ComputeIkResponse { solution, error_code }
}

pub(super) fn joint_path(
    motor: &Motor,
    request: &PlanKinematicPathRequest,
) -> PlanKinematicPathResponse {
    let plan = || {
        let start = completed(motor, &request.start)?;
        let goal = motor.arm.state(&request.goal.name, &request.goal.position, Some(&start))?;
        let trajectory = motor.arm.plan(&start, &goal)?;
        motor.scene.borrow().check(motor.arm, &trajectory, None)?;
        Ok(trajectory_message(motor.arm.names(), &trajectory, 0.0))
    };
    let (trajectory, error_code) = with_code(plan());
    PlanKinematicPathResponse { trajectory, error_code }
}

pub(super) fn straight_path(
    motor: &Motor,
    request: &ComputeCartesianPathRequest,
) -> ComputeCartesianPathResponse {
    let plan = || {
        let start = completed(motor, &request.start)?;
        let poses = request.waypoints.iter().map(pose).collect::<Result<Vec<_>, _>>()?;
        let is_clear =
            |state: &[f64]| motor.scene.borrow().collision(motor.arm, state, None).is_none();
        let (trajectory, fraction) = motor.arm.plan_lines(
            &start,
            &poses,
            if request.free_roll { Roll::Free } else { Roll::Fixed },
            is_clear,
        );
        motor.arm.check(&trajectory, &start)?;
        Ok((trajectory_message(motor.arm.names(), &trajectory, 0.0), fraction))
    };
    let ((trajectory, fraction), error_code) = with_code(plan());
    ComputeCartesianPathResponse { trajectory, fraction, error_code }
}
