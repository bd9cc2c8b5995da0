//! Every topic and service. Who sent or may hear something is in its name, so that the transport
//! can enforce it.

use kibitz_table::Viewer;

use crate::{Channel, Delivery, ServiceName, Topic, msg};

/// Every node, by the name that it has on the bus and in the policy.
pub const NODES: [&str; 10] = [
    "observer",
    "referee",
    "table",
    "pendulum_camera",
    "vision",
    "arm",
    "protagonist",
    "antagonist",
    "wannabe",
    "conductor",
];

/// The agents who know the rules, and so can label a board.
pub const PLAYERS: [Viewer; 2] = [Viewer::Protagonist, Viewer::Antagonist];

macro_rules! topics {
    ($($(#[$doc:meta])* $function:ident($($who:ident in $all:expr)?): $type:ident = $name:literal $delivery:ident;)*) => {
        $($(#[$doc])* pub fn $function($($who: Viewer)?) -> Topic<msg::$type> {
            Topic::new($name$(.replace('*', $who.name()))?, Delivery::$delivery)
        })*

        /// Every topic.
        pub fn all() -> Vec<Channel> {
            [$(topics!(@each $function $($all)?)),*, NODES.map(|node| heartbeat(node).0).into()].concat()
        }
    };
    (@each $function:ident) => { vec![$function().0] };
    (@each $function:ident $all:expr) => { Vec::from($all.map(|who| $function(who).0)) };
}

topics! {
    /// Whose turn it is, to do what.
    turn(): Turn = "/turn" Latched;
    /// An agent has done it.
    turn_end(agent in Viewer::AGENTS): TurnEnd = "/*/turn_end" Reliable;
    /// A player's label for a board.
    outcome(player in PLAYERS): Label = "/*/outcome" Latched;
    /// The wannabe has learned.
    ready(): Readiness = "/wannabe/ready" Reliable;
    /// A viewer wants to see the board.
    look(viewer in Viewer::ALL): Look = "/*/look" Reliable;
    /// What that viewer sees.
    view(viewer in Viewer::ALL): View = "/*/view" Reliable;
    /// An agent wants the board changed.
    moves(agent in Viewer::AGENTS): Move = "/*/move" Reliable;
    /// How that went.
    moved(agent in Viewer::AGENTS): Moved = "/*/moved" Reliable;
    /// For whom a picture was taken.
    shot(): Shot = "/pendulum/shot" Reliable;
    /// That picture, as PNG.
    picture(): CompressedImage = "/pendulum/image/compressed" Reliable;
    /// Commands for the pendulum.
    pendulum_command(): JointTrajectory = "/pendulum_controller/joint_trajectory" Reliable;
    /// Where the pendulum's motor says that it is.
    pendulum_state(): JointState = "/pendulum/joint_states" Sensor;
    /// Asks the simulator for a frame.
    frame_request(): FrameRequest = "/camera/frame_request" Reliable;
    /// The camera's frames.
    frame(): Image = "/camera/image_raw" Sensor;
    /// The camera's intrinsics, with each frame.
    camera_info(): CameraInfo = "/camera/camera_info" Sensor;
    /// Commands for the arm and its gripper.
    arm_command(): JointTrajectory = "/arm_controller/joint_trajectory" Reliable;
    /// Where the arm's joints are.
    joint_states(): JointState = "/joint_states" Sensor;
    /// The ends of motions that services began.
    motion_result(): MotionResult = "/arm/result" Reliable;
    /// Simulated time.
    clock(): Clock = "/clock" Sensor;
    /// The simulator's true board.
    truth(): Truth = "/table/truth" Reliable;
    /// The referee's findings.
    verdict(): Verdict = "/referee/verdict" Reliable;
    /// The URDF of the arm and the pendulum.
    robot_description(): StringMessage = "/robot_description" Latched;
    /// Where the moving links are.
    tf(): TFMessage = "/tf" Reliable;
    /// Where the fixed links are.
    tf_static(): TFMessage = "/tf_static" Latched;
    /// The board, the pieces, the beliefs and the planned path.
    markers(): MarkerArray = "/markers" Latched;
}

/// One of the [`NODES`] is there.
pub fn heartbeat(node: &str) -> Topic<msg::Heartbeat> {
    Topic::new(format!("/{node}/heartbeat"), Delivery::Sensor)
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
