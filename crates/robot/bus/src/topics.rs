//! Every topic and service. Who sent or may hear something is in its name, so that the transport
//! can enforce it.

use kibitz_run::NODES;
use kibitz_table::{Eye, Viewer};

use crate::{Channel, Delivery, ServiceName, Topic, msg};

/// The agents who know the rules, and so can label a board.
pub const PLAYERS: [Viewer; 2] = [Viewer::Protagonist, Viewer::Antagonist];

macro_rules! topics {
    ($($(#[$doc:meta])* $function:ident($($who:ident: $kind:ident in $all:expr)?): $type:ident = $name:literal $delivery:ident;)*) => {
        $($(#[$doc])* pub fn $function($($who: $kind)?) -> Topic<msg::$type> {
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
    turn_end(agent: Viewer in Viewer::AGENTS): TurnEnd = "/*/turn_end" Reliable;
    /// A player's label for a board.
    outcome(player: Viewer in PLAYERS): Label = "/*/outcome" Latched;
    /// The wannabe has learned.
    ready(): Readiness = "/wannabe/ready" Reliable;
    /// A viewer wants to see the board.
    look(viewer: Viewer in Viewer::ALL): Look = "/*/look" Reliable;
    /// What that viewer sees.
    view(viewer: Viewer in Viewer::ALL): View = "/*/view" Reliable;
    /// The arm wants to see what is under its hand.
    glance(): Glance = "/arm/glance" Reliable;
    /// Where the arm sees every piece.
    survey(): Survey = "/arm/survey" Reliable;
    /// A viewer asks a person for help.
    help(viewer: Viewer in Viewer::ALL): Help = "/*/help" Reliable;
    /// An agent wants the board changed.
    moves(agent: Viewer in Viewer::AGENTS): Move = "/*/move" Reliable;
    /// How that went.
    moved(agent: Viewer in Viewer::AGENTS): Moved = "/*/moved" Reliable;
    /// For whom a picture was taken.
    shot(): Shot = "/pendulum/shot" Reliable;
    /// That picture: the wannabe's as JPEG, and the others' as PNG.
    picture(): CompressedImage = "/pendulum/image/compressed" Reliable;
    /// Commands for the pendulum, and for its cameras' pan and tilt.
    pendulum_command(): JointTrajectory = "/pendulum_controller/joint_trajectory" Reliable;
    /// Where those motors say that they are.
    pendulum_state(): JointState = "/pendulum/joint_states" Sensor;
    /// Asks a camera for a frame.
    frame_request(eye: Eye in Eye::ALL): FrameRequest = "/*/frame_request" Reliable;
    /// Its frames.
    frame(eye: Eye in Eye::ALL): Image = "/*/image_raw" Sensor;
    /// Its intrinsics, with each frame.
    camera_info(eye: Eye in Eye::ALL): CameraInfo = "/*/camera_info" Sensor;
    /// Every frame of the guard's camera.
    guard_frame(): Image = "/guard_camera/image_raw" Sensor;
    /// Whether the arm may move.
    clearance(): Clearance = "/guard/clearance" Reliable;
    /// The board that the simulated person is to make by hand.
    hands(): Board = "/person/hands" Reliable;
    /// The distance to what is before the hand.
    range(): Range = "/hand/range" Sensor;
    /// The force on the first fingertip.
    first_touch(): WrenchStamped = "/hand/first_touch" Sensor;
    /// That on the second.
    second_touch(): WrenchStamped = "/hand/second_touch" Sensor;
    /// Switches the laser.
    laser(): Bool = "/hand/laser" Reliable;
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
