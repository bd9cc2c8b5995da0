//! Turns MoveIt's requests into the arm's own. What it cannot honour it refuses, and never ignores.

use std::f64::consts::PI;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use kibitz_bus::transport::Endpoint;
use kibitz_bus::{Bus, Service, ServiceName, decode, encode, msg, topics};
use kibitz_motion::Arm;
use kibitz_nodes::convert::motion::{
    pose, pose_message, state_message, trajectory, trajectory_message,
};
use kibitz_table::Table;
use nalgebra::{Isometry3, Translation3, UnitQuaternion, Vector3};
use r2r::WrappedTypesupport;
use r2r::geometry_msgs::msg::{Pose, PoseStamped};
use r2r::moveit_msgs::msg::{
    Constraints, MotionPlanRequest, MotionPlanResponse, MoveItErrorCodes, PositionIKRequest,
    RobotState, RobotTrajectory,
};
use r2r::moveit_msgs::srv::{GetCartesianPath, GetPositionFK, GetPositionIK};
use serde::Serialize;
use serde::de::DeserializeOwned;

const INVALID_GOAL_CONSTRAINTS: i32 = -16;
const INVALID_ROBOT_STATE: i32 = -17;
const INVALID_LINK_NAME: i32 = -18;
const FRAME_TRANSFORM_FAILURE: i32 = -21;
/// The names under which the table's frame goes.
const TABLE_FRAMES: [&str; 2] = ["", "table_top"];
/// The slowest that a path is made, as a share of the arm's speed.
const SLOWEST: f64 = 0.01;

struct Refusal(i32, String);

type Result<T> = std::result::Result<T, Refusal>;

impl From<kibitz_motion::Error> for Refusal {
    fn from(error: kibitz_motion::Error) -> Self {
        Self(error.code(), error.to_string())
    }
}

fn failed(error: impl ToString) -> Refusal {
    Refusal(msg::ErrorCode::FAILURE, error.to_string())
}

fn succeeded(code: msg::ErrorCode) -> Result<()> {
    if code.val == msg::ErrorCode::SUCCESS { Ok(()) } else { Err(Refusal(code.val, code.message)) }
}

/// What `result` holds, or else a blank; and its code.
fn with_code<T: Default>(result: Result<T>) -> (T, MoveItErrorCodes) {
    let (value, Refusal(val, message)) = match result {
        Ok(value) => (value, Refusal(msg::ErrorCode::SUCCESS, String::new())),
        Err(refusal) => (T::default(), refusal),
    };
    (value, MoveItErrorCodes { val, message, source: "kibitz".into() })
}

/// A standard message as r2r has it, from the bus's type for the same.
fn theirs<T: WrappedTypesupport>(ours: &impl Serialize) -> Result<T> {
    T::from_serialized_bytes(&encode(ours).map_err(failed)?).map_err(failed)
}

fn ours<T: DeserializeOwned>(theirs: &impl WrappedTypesupport) -> Result<T> {
    decode(&theirs.to_serialized_bytes().map_err(failed)?).map_err(failed)
}

fn isometry(message: &Pose) -> Result<Isometry3<f64>> {
    Ok(pose(&ours(message)?)?)
}

fn check_none(constraints: &Constraints) -> Result<()> {
    if *constraints == (Constraints { name: constraints.name.clone(), ..Constraints::default() }) {
        return Ok(());
    }
    Err(Refusal(
        INVALID_GOAL_CONSTRAINTS,
        "kibitz takes constraints only as the goal of a plan".into(),
    ))
}

pub(super) struct Planner<'a> {
    bus: &'a Bus,
    arm: Arm,
    tool: &'a str,
    latest: Arc<Mutex<Option<Vec<f64>>>>,
    _states: Endpoint,
}

impl<'a> Planner<'a> {
    pub fn new(bus: &'a Bus, table: &'a Table) -> anyhow::Result<Self> {
        let (arm, latest) = (Arm::new(table)?, Arc::<Mutex<_>>::default());
        let (model, note) = (arm.clone(), latest.clone());
        let _states = bus.watch(topics::joint_states(), move |heard| {
            if let Ok(state) = model.state(&heard.name, &heard.position, None) {
                *note.lock().unwrap_or_else(PoisonError::into_inner) = Some(state);
            }
        })?;
        Ok(Self { bus, arm, tool: &table.arm.tool, latest, _states })
    }

    pub fn forward(&self, asked: &GetPositionFK::Request) -> GetPositionFK::Response {
        let poses = || {
            let state = self.state(&asked.robot_state)?;
            let to_frame = self.frame(&asked.header.frame_id, &state)?.inverse();
            let mut header = asked.header.clone();
            if header.frame_id.is_empty() {
                header.frame_id = TABLE_FRAMES[1].into();
            }
            let stamped = |link: &String| {
                let pose = theirs(&pose_message(&(to_frame * self.link(link, &state)?)))?;
                Ok(PoseStamped { header: header.clone(), pose })
            };
            Ok((
                asked.fk_link_names.iter().map(stamped).collect::<Result<_>>()?,
                asked.fk_link_names.clone(),
            ))
        };
        let ((pose_stamped, fk_link_names), error_code) = with_code(poses());
        GetPositionFK::Response { pose_stamped, fk_link_names, error_code }
    }

    pub async fn inverse(&self, asked: &PositionIKRequest) -> GetPositionIK::Response {
        let solve = async {
            check_none(&asked.constraints)?;
            let (link, goal) = match (&asked.ik_link_names[..], &asked.pose_stamped_vector[..]) {
                ([], []) => (&asked.ik_link_name, &asked.pose_stamped),
                ([], [goal]) => (&asked.ik_link_name, goal),
                ([link], [goal]) => (link, goal),
                _ => return Err(Refusal(INVALID_LINK_NAME, "the arm has one tool".into())),
            };
            let seed = self.state(&asked.robot_state)?;
            let pose = self.frame(&goal.header.frame_id, &seed)? * isometry(&goal.pose)?;
            self.robot_state(&self.solve(pose * self.tool_in(link)?, false, &seed).await?)
        };
        let (solution, error_code) = with_code(solve.await);
        GetPositionIK::Response { solution, error_code }
    }

    pub async fn joint_path(&self, asked: &MotionPlanRequest) -> MotionPlanResponse {
        let began = Instant::now();
        let plan = async {
            check_none(&asked.path_constraints)?;
            asked.trajectory_constraints.constraints.iter().try_for_each(check_none)?;
            let start = self.state(&asked.start_state)?;
            // Any one of the goals will do.
            let mut path = Err(Refusal(INVALID_GOAL_CONSTRAINTS, "there is no goal".into()));
            for goal in &asked.goal_constraints {
                path = self.path_to(goal, &start).await;
                if path.is_ok() {
                    break;
                }
            }
            Ok((
                self.robot_state(&start)?,
                self.scaled(&path?, &start, asked.max_velocity_scaling_factor)?,
            ))
        };
        let ((trajectory_start, trajectory), error_code) = with_code(plan.await);
        let (group_name, planning_time) = (asked.group_name.clone(), began.elapsed().as_secs_f64());
        MotionPlanResponse { trajectory_start, group_name, trajectory, planning_time, error_code }
    }

    pub async fn straight_path(
        &self,
        asked: &GetCartesianPath::Request,
    ) -> GetCartesianPath::Response {
        let plan = async {
            check_none(&asked.path_constraints)?;
            let start = self.state(&asked.start_state)?;
            let (frame, tool) =
                (self.frame(&asked.header.frame_id, &start)?, self.tool_in(&asked.link_name)?);
            let waypoint = |pose| Ok(pose_message(&(frame * isometry(pose)? * tool)));
            let request = msg::ComputeCartesianPathRequest {
                start: state_message(&self.arm, &start, 0.0),
                waypoints: asked.waypoints.iter().map(waypoint).collect::<Result<_>>()?,
                free_roll: false,
            };
            let path = self.call(topics::compute_cartesian_path(), &request).await?;
            succeeded(path.error_code)?;
            let solution =
                self.scaled(&path.trajectory, &start, asked.max_velocity_scaling_factor)?;
            Ok((self.robot_state(&start)?, solution, path.fraction))
        };
        let ((start_state, solution, fraction), error_code) = with_code(plan.await);
        GetCartesianPath::Response { start_state, solution, fraction, error_code }
    }

    async fn path_to(&self, goal: &Constraints, start: &[f64]) -> Result<msg::JointTrajectory> {
        let [start, goal] =
            [start, &self.goal(goal, start).await?].map(|at| state_message(&self.arm, at, 0.0));
        let path = self
            .call(topics::plan_kinematic_path(), &msg::PlanKinematicPathRequest { start, goal })
            .await?;
        succeeded(path.error_code).map(|()| path.trajectory)
    }

    /// The state in the middle of what `goal` allows. A position alone is reached with the hand down.
    async fn goal(&self, goal: &Constraints, start: &[f64]) -> Result<Vec<f64>> {
        let refusal = || {
            let words =
                "a goal is either joints, or one link's position with or without its orientation";
            Refusal(INVALID_GOAL_CONSTRAINTS, words.into())
        };
        let (joints, turns) = (&goal.joint_constraints, &goal.orientation_constraints);
        match (&goal.position_constraints[..], goal.visibility_constraints.len()) {
            ([], 0) if !joints.is_empty() && turns.is_empty() => {
                let (names, positions): (Vec<_>, Vec<_>) =
                    joints.iter().map(|joint| (joint.joint_name.clone(), joint.position)).unzip();
                Ok(self.arm.state(&names, &positions, Some(start))?)
            }
            ([place], 0) if joints.is_empty() && turns.len() <= 1 => {
                let (tool, offset) = (self.tool_in(&place.link_name)?, &place.target_point_offset);
                let region = place.constraint_region.primitive_poses.first().ok_or_else(refusal)?;
                let region = Pose {
                    position: region.position.clone(),
                    ..theirs(&pose_message(&Isometry3::identity()))?
                };
                let middle =
                    (self.frame(&place.header.frame_id, start)? * isometry(&region)?).translation;
                let (turn, free_roll) = match turns.first() {
                    Some(turn) if turn.link_name != place.link_name => return Err(refusal()),
                    Some(turn) => {
                        let own = isometry(&Pose {
                            orientation: turn.orientation.clone(),
                            ..Pose::default()
                        })?;
                        (
                            (self.frame(&turn.header.frame_id, start)? * own).rotation,
                            turn.absolute_z_axis_tolerance >= PI,
                        )
                    }
                    None => {
                        (UnitQuaternion::from_scaled_axis(Vector3::y() * PI) / tool.rotation, true)
                    }
                };
                let to_tool = Translation3::new(-offset.x, -offset.y, -offset.z) * tool;
                // Rolling the tool would swing a point that is off its axis.
                let is_on_axis = to_tool.inverse().translation.vector.xy().norm() < 1e-6;
                self.solve(
                    Isometry3::from_parts(middle, turn) * to_tool,
                    free_roll && is_on_axis,
                    start,
                )
                .await
            }
            _ => Err(refusal()),
        }
    }

    async fn solve(&self, tool: Isometry3<f64>, free_roll: bool, seed: &[f64]) -> Result<Vec<f64>> {
        let request = msg::ComputeIkRequest {
            pose: pose_message(&tool),
            free_roll,
            seed: state_message(&self.arm, seed, 0.0),
        };
        let answer = self.call(topics::compute_ik(), &request).await?;
        succeeded(answer.error_code).map(|()| answer.solution.position)
    }

    async fn call<S: Service>(
        &self,
        service: ServiceName<S>,
        request: &S::Request,
    ) -> Result<S::Response> {
        self.bus.call(service, request).await.map_err(failed)
    }

    /// Joints that it leaves out are where they are now.
    fn state(&self, given: &RobotState) -> Result<Vec<f64>> {
        if !given.attached_collision_objects.is_empty() {
            return Err(Refusal(
                INVALID_ROBOT_STATE,
                "kibitz cannot plan with attached objects".into(),
            ));
        }
        let now = self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Ok(self.arm.state(&given.joint_state.name, &given.joint_state.position, now.as_deref())?)
    }

    fn robot_state(&self, state: &[f64]) -> Result<RobotState> {
        Ok(RobotState {
            joint_state: theirs(&state_message(&self.arm, state, 0.0))?,
            ..RobotState::default()
        })
    }

    /// As in MoveIt, a factor outside 0 to 1 means full speed.
    fn scaled(
        &self,
        path: &msg::JointTrajectory,
        start: &[f64],
        factor: f64,
    ) -> Result<RobotTrajectory> {
        let share = if factor > 0.0 && factor < 1.0 { factor.max(SLOWEST) } else { 1.0 };
        let slowed = trajectory(&self.arm, path, start)?.slowed(share);
        let joint_trajectory = theirs(&trajectory_message(self.arm.names(), &slowed, 0.0))?;
        Ok(RobotTrajectory { joint_trajectory, ..RobotTrajectory::default() })
    }

    fn link(&self, name: &str, state: &[f64]) -> Result<Isometry3<f64>> {
        let unknown = || Refusal(INVALID_LINK_NAME, format!("the arm has no link called {name:?}"));
        self.arm
            .link_pose(if name.is_empty() { self.tool } else { name }, state)
            .ok_or_else(unknown)
    }

    fn frame(&self, name: &str, state: &[f64]) -> Result<Isometry3<f64>> {
        if TABLE_FRAMES.contains(&name) {
            return Ok(Isometry3::identity());
        }
        self.link(name, state).map_err(|Refusal(_, words)| Refusal(FRAME_TRANSFORM_FAILURE, words))
    }

    /// The tool in the frame of a link, which must be fixed to it.
    fn tool_in(&self, link: &str) -> Result<Isometry3<f64>> {
        let bent = Vec::from_iter(self.arm.park().iter().map(|at| at + 1.0));
        let mount = |at| self.link(link, at).map(|pose| pose.inverse() * self.arm.tool_pose(at));
        let (one, other) = (mount(self.arm.park())?, mount(&bent)?);
        if (one.to_matrix() - other.to_matrix()).norm() > 1e-9 {
            return Err(Refusal(
                INVALID_LINK_NAME,
                format!("{link} is not fixed to {}", self.tool),
            ));
        }
        Ok(one)
    }
}
