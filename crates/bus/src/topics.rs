//! Every topic and service. Who sent or may hear something is in its name, so that the transport
//! can enforce it.

use kibitz_table::Viewer;

use crate::{Channel, ServiceName, Topic, msg};

/// The agents who know the rules, and so can label a board.
pub const PLAYERS: [Viewer; 2] = [Viewer::Protagonist, Viewer::Antagonist];

macro_rules! topics {
    ($($(#[$doc:meta])* $function:ident($($who:ident in $all:expr)?): $type:ident = $name:literal $($latched:ident)?;)*) => {
        $($(#[$doc])* pub fn $function($($who: Viewer)?) -> Topic<msg::$type> {
            Topic::new($name$(.replace('*', $who.name()))?)$(.$latched())?
        })*

        /// Every topic.
        pub fn all() -> Vec<Channel> {
            [$(topics!(@each $function $($all)?)),*].concat()
        }
    };
    (@each $function:ident) => { vec![$function().0] };
    (@each $function:ident $all:expr) => { Vec::from($all.map(|who| $function(who).0)) };
}

topics! {
    /// Whose turn it is, to do what.
    turn(): Turn = "/turn" latched;
    /// An agent has done it.
    turn_end(agent in Viewer::AGENTS): TurnEnd = "/*/turn_end";
    /// A player's label for a board.
    outcome(player in PLAYERS): Label = "/*/outcome" latched;
    /// The wannabe has learned.
    ready(): Readiness = "/wannabe/ready";
    /// A viewer wants to see the board.
    look(viewer in Viewer::ALL): Look = "/*/look";
    /// What that viewer sees.
    view(viewer in Viewer::ALL): View = "/*/view";
    /// An agent wants the board changed.
    moves(agent in Viewer::AGENTS): Move = "/*/move";
    /// How that went.
    moved(agent in Viewer::AGENTS): Moved = "/*/moved";
    /// For whom a picture was taken.
    shot(): Shot = "/pendulum/shot";
    /// That picture, as PNG.
    picture(): CompressedImage = "/pendulum/image/compressed";
    /// Commands for the pendulum.
    pendulum_command(): JointTrajectory = "/pendulum_controller/joint_trajectory";
    /// Asks the simulator for a frame.
    frame_request(): FrameRequest = "/camera/frame_request";
    /// The camera's frames.
    frame(): Image = "/camera/image_raw";
    /// The camera's intrinsics, with each frame.
    camera_info(): CameraInfo = "/camera/camera_info";
    /// Commands for the arm and its gripper.
    arm_command(): JointTrajectory = "/arm_controller/joint_trajectory";
    /// Where the arm's joints are.
    joint_states(): JointState = "/joint_states";
    /// The ends of motions that services began.
    motion_result(): MotionResult = "/arm/result";
    /// Simulated time.
    clock(): Clock = "/clock";
    /// The simulator's true board.
    truth(): Truth = "/table/truth";
    /// The referee's findings.
    verdict(): Verdict = "/referee/verdict";
}

macro_rules! services {
    ($($(#[$doc:meta])* $function:ident: $type:ident;)*) => {
        $($(#[$doc])* pub fn $function() -> ServiceName<msg::$type> {
            ServiceName::new(concat!("/arm/", stringify!($function)))
        })*

        /// Every service.
        pub fn services() -> Vec<Channel> {
            vec![$($function().0),*]
        }
    };
}

services! {
    /// Forward kinematics.
    compute_fk: ComputeFk;
    /// Inverse kinematics.
    compute_ik: ComputeIk;
    /// Plans a move in joint space.
    plan_kinematic_path: PlanKinematicPath;
    /// Plans straight lines for the tool.
    compute_cartesian_path: ComputeCartesianPath;
    /// Follows a trajectory.
    execute_trajectory: ExecuteTrajectory;
    /// Picks a piece up.
    pick: Grasp;
    /// Puts it down.
    place: Grasp;
    /// `true` halts the arm and keeps it still; `false` lets it move again.
    stop: SetBool;
}
