//! The arm node, with the simulated table and vision, over a router.

use std::time::Duration;

use kibitz_bus::msg::{self, ErrorCode, Moved, RequestId, Turn};
use kibitz_bus::{Bus, Delivery, Enforcement, Inbox, Policy, Publisher, Router, topics};
use kibitz_nodes::convert::game::{board, board_message};
use kibitz_nodes::{Journals, arm, pendulum_camera, table, vision};
use kibitz_sim::World;
use kibitz_table::{Faults, Table, Viewer};

/// The test in the parts of the conductor, the protagonist, a person and the referee.
struct Rig {
    operator: Bus,
    results: Inbox<msg::MotionResult>,
    turns: Publisher<Turn>,
    moves: Publisher<msg::Move>,
    moved: Inbox<Moved>,
    truths: Inbox<msg::Truth>,
    sequence: u32,
}

async fn with_rig(test: impl AsyncFnOnce(&mut Rig)) {
    let router = Router::start(&Policy::built_in(), Enforcement::On).await.unwrap();
    let join = async |role| Bus::connect(&router.address(role)).await.unwrap();
    let buses = [
        join("table").await,
        join("arm").await,
        join("vision").await,
        join("pendulum_camera").await,
    ];
    let (so101, none) = (Table::built_in("so101").unwrap(), Journals::default());
    let world = World::new(so101.clone(), Faults::default(), 1).unwrap();
    let nodes = async {
        tokio::try_join!(
            table::run(&buses[0], &so101, world, None, &none),
            arm::run(&buses[1], &so101, &none),
            vision::run(&buses[2], &so101, &none),
            pendulum_camera::run(&buses[3], &so101, Delivery::Sensor),
        )
    };
    let (operator, conductor) = (join("operator").await, join("conductor").await);
    let (protagonist, referee) = (join("protagonist").await, join("referee").await);
    let mut rig = Rig {
        results: Inbox::of(&operator, topics::motion_result()).unwrap(),
        turns: conductor.publisher(topics::turn()).unwrap(),
        moves: protagonist.publisher(topics::moves(Viewer::Protagonist)).unwrap(),
        moved: Inbox::of(&protagonist, topics::moved(Viewer::Protagonist)).unwrap(),
        truths: Inbox::of(&referee, topics::truth()).unwrap(),
        operator,
        sequence: 0,
    };
    let run = async {
        rig.operator.wait_for(&["table", "arm", "vision", "pendulum_camera"]).await.unwrap();
        let calibration = rig.start_turn(Turn::PROTAGONIST);
        assert_eq!(rig.ask(calibration, ".../.../...").await.code, ErrorCode::SUCCESS);
        test(&mut rig).await;
    };
    tokio::select! {
        ended = nodes => panic!("a node ended: {ended:?}"),
        finished = tokio::time::timeout(Duration::from_secs(600), run) => finished.unwrap(),
    }
}

impl Rig {
    /// The first is of game 0, and so calibrates.
    fn start_turn(&mut self, agent: u8) -> RequestId {
        self.sequence += 1;
        let id = RequestId { game: self.sequence - 1, turn: 0, sequence: self.sequence };
        let side = msg::Board::X;
        self.turns.send(&Turn { id, task: Turn::MOVE, agent, side, ..Turn::default() }).unwrap();
        id
    }

    async fn ask(&mut self, id: RequestId, target: &str) -> Moved {
        let request = msg::Move { id, target: board_message(&target.parse().unwrap()) };
        self.moved
            .ask(&self.moves, &request, |moved| (moved.id == id).then_some(moved))
            .await
            .unwrap()
    }

    /// Waits until the simulator's own board is `expected`.
    async fn see(&mut self, expected: &str) {
        while board(&self.truths.next().await.board) != expected.parse().ok() {}
    }

    async fn result(&mut self, motion: u32) -> ErrorCode {
        loop {
            let result = self.results.next().await;
            if result.motion == motion {
                return result.error_code;
            }
        }
    }

    async fn execute(&mut self, trajectory: msg::JointTrajectory) -> ErrorCode {
        let request = msg::ExecuteTrajectoryRequest { trajectory, ..Default::default() };
        let motion =
            self.operator.call(topics::execute_trajectory(), &request).await.unwrap().motion;
        self.result(motion).await
    }

    async fn grasp(
        &mut self,
        service: kibitz_bus::ServiceName<msg::Grasp>,
        sequence: u32,
        [x, y, z]: [f64; 3],
    ) -> i32 {
        let request = msg::GraspRequest {
            id: RequestId { sequence, ..Default::default() },
            spot: msg::Point { x, y, z },
        };
        let motion = self.operator.call(service, &request).await.unwrap().motion;
        self.result(motion).await.val
    }

    async fn tool(&self) -> msg::Pose {
        self.operator.call(topics::compute_fk(), &Default::default()).await.unwrap().pose
    }

    async fn stop(&self, data: bool) {
        assert!(
            self.operator
                .call(topics::stop(), &msg::SetBoolRequest { data })
                .await
                .unwrap()
                .success
        );
    }
}

const TOP_OF_X_CACHE: [f64; 3] = [0.135, -0.11, 0.008];
const BESIDE_THE_CACHE: [f64; 3] = [0.13, -0.198, 0.0];

fn pointing_down(x: f64, z: f64) -> msg::Pose {
    msg::Pose {
        position: msg::Point { x, y: 0.03, z },
        orientation: msg::Quaternion { y: 1.0, ..Default::default() },
    }
}

fn joint(name: &str, position: f64) -> msg::JointState {
    msg::JointState { name: vec![name.into()], position: vec![position], ..Default::default() }
}

#[tokio::test(flavor = "multi_thread")]
async fn ik_plan_and_execute_take_the_tool_to_a_pose_and_along_a_line() {
    with_rig(async |rig| {
        let request =
            msg::ComputeIkRequest { pose: pointing_down(0.2, 0.07), ..Default::default() };
        let goal = rig.operator.call(topics::compute_ik(), &request).await.unwrap().solution;
        let request = msg::PlanKinematicPathRequest { goal, ..Default::default() };
        let plan = rig.operator.call(topics::plan_kinematic_path(), &request).await.unwrap();
        assert_eq!(rig.execute(plan.trajectory.clone()).await.val, ErrorCode::SUCCESS);
        let at = rig.tool().await.position;
        assert!((at.x - 0.2).hypot(at.y - 0.03).hypot(at.z - 0.07) < 1e-4, "{at:?}");
        assert_eq!(
            rig.execute(plan.trajectory).await.val,
            ErrorCode::CONTROL_FAILED,
            "it starts elsewhere now"
        );

        let line_to = |z| msg::ComputeCartesianPathRequest {
            waypoints: vec![pointing_down(0.2, z)],
            ..Default::default()
        };
        let through_the_table =
            rig.operator.call(topics::compute_cartesian_path(), &line_to(-0.07)).await.unwrap();
        // The board's top is 60 mm down a way of 140, and the fingers end 8 mm below the tool.
        assert!((0.33..=0.38).contains(&through_the_table.fraction));
        let line =
            rig.operator.call(topics::compute_cartesian_path(), &line_to(0.04)).await.unwrap();
        assert_eq!(
            (line.fraction, rig.execute(line.trajectory).await.val),
            (1.0, ErrorCode::SUCCESS)
        );
        assert!((rig.tool().await.position.z - 0.04).abs() < 1e-4);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn what_cannot_be_done_gets_moveits_code_and_a_cause() {
    with_rig(async |rig| {
        let poses = [
            (pointing_down(0.9, 0.1), ErrorCode::NO_IK_SOLUTION),
            (pointing_down(0.2, -0.02), ErrorCode::GOAL_IN_COLLISION),
            (pointing_down(0.2, 0.005), ErrorCode::GOAL_IN_COLLISION),
            (pointing_down(f64::NAN, 0.1), ErrorCode::INVALID_GOAL_CONSTRAINTS),
            (msg::Pose::default(), ErrorCode::INVALID_GOAL_CONSTRAINTS),
        ];
        for (pose, code) in poses {
            let request = msg::ComputeIkRequest { pose, ..Default::default() };
            assert_eq!(
                rig.operator.call(topics::compute_ik(), &request).await.unwrap().error_code.val,
                code
            );
        }
        for (goal, cause) in
            [(joint("elbow_flex", 3.0), "elbow_flex at 3.000"), (joint("knee", 0.0), "\"knee\"")]
        {
            let request = msg::PlanKinematicPathRequest { goal, ..Default::default() };
            let error = rig
                .operator
                .call(topics::plan_kinematic_path(), &request)
                .await
                .unwrap()
                .error_code;
            assert!(
                error.val == ErrorCode::INVALID_ROBOT_STATE && error.message.contains(cause),
                "{error:?}"
            );
        }
        assert_eq!(rig.execute(Default::default()).await.val, ErrorCode::INVALID_MOTION_PLAN);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_repeated_pick_is_not_done_twice_and_a_piece_astray_is_found_and_used() {
    with_rig(async |rig| {
        assert_eq!(rig.grasp(topics::pick(), 1, TOP_OF_X_CACHE).await, ErrorCode::SUCCESS);
        assert_eq!(rig.grasp(topics::place(), 2, BESIDE_THE_CACHE).await, ErrorCode::SUCCESS);
        assert_eq!(rig.grasp(topics::pick(), 1, TOP_OF_X_CACHE).await, ErrorCode::SUCCESS);
        assert_eq!(rig.grasp(topics::pick(), 3, TOP_OF_X_CACHE).await, ErrorCode::CONTROL_FAILED);

        let turn = rig.start_turn(Turn::PROTAGONIST);
        let moved = rig.ask(turn, "x../.../...").await;
        assert_eq!((moved.code, moved.manipulations, moved.retries), (ErrorCode::SUCCESS, 2, 0));
        rig.see("x../.../...").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_agent_gets_one_move_for_each_of_its_own_turns() {
    with_rig(async |rig| {
        let turn = rig.start_turn(Turn::PROTAGONIST);
        let moved = rig.ask(turn, "x../.o./...").await;
        assert_eq!((moved.code, moved.manipulations, moved.retries), (ErrorCode::SUCCESS, 4, 0));
        rig.see("x../.o./...").await;
        assert_eq!(rig.ask(turn, "xxx/.../...").await, moved);

        let others = rig.start_turn(Turn::ANTAGONIST);
        assert_eq!(rig.ask(others, "xxx/.../...").await.code, ErrorCode::FAILURE);
        let turn = rig.start_turn(Turn::PROTAGONIST);
        assert_eq!(rig.ask(turn, "x../.o./...").await.manipulations, 0, "nothing has moved");
        let turn = rig.start_turn(Turn::PROTAGONIST);
        assert_eq!(rig.ask(turn, "xxx/xxx/xxx").await.code, ErrorCode::INVALID_GOAL_CONSTRAINTS);
        let turn = rig.start_turn(Turn::PROTAGONIST);
        assert_eq!(rig.ask(turn, "x.#/.o./...").await.code, ErrorCode::INVALID_GOAL_CONSTRAINTS);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stop_fails_a_persons_motion_and_holds_an_agents_move_until_the_release() {
    with_rig(async |rig| {
        let parked = rig.tool().await;
        rig.stop(true).await;
        assert_eq!(rig.grasp(topics::pick(), 1, TOP_OF_X_CACHE).await, ErrorCode::PREEMPTED);
        let turn = rig.start_turn(Turn::PROTAGONIST);
        assert!(
            tokio::time::timeout(Duration::from_secs(2), rig.ask(turn, "x../.../..."))
                .await
                .is_err()
        );
        assert_eq!(rig.tool().await, parked);

        rig.stop(false).await;
        assert_eq!(rig.ask(turn, "x../.../...").await.code, ErrorCode::SUCCESS);
        rig.see("x../.../...").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_piece_that_is_out_of_sight_is_asked_for_when_it_is_needed() {
    with_rig(async |rig| {
        let mut pleas = Inbox::of(&rig.operator, topics::help(Viewer::Arm)).unwrap();
        assert_eq!(rig.grasp(topics::pick(), 1, TOP_OF_X_CACHE).await, ErrorCode::SUCCESS);
        let behind_the_arm = [-0.02, -0.22, 0.0];
        assert_eq!(rig.grasp(topics::place(), 2, behind_the_arm).await, ErrorCode::SUCCESS);
        let turn = rig.start_turn(Turn::PROTAGONIST);
        assert_eq!(rig.ask(turn, "xxx/xxx/...").await.code, ErrorCode::SUCCESS);
        assert_eq!(
            pleas.next().await.words,
            "Find a lost or a spare x piece, and put it in the cache for x."
        );
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_sensors_in_the_hand_speak_in_standard_messages() {
    with_rig(async |rig| {
        assert_eq!(rig.grasp(topics::pick(), 1, TOP_OF_X_CACHE).await, ErrorCode::SUCCESS);
        for topic in [topics::first_touch(), topics::second_touch()] {
            assert_eq!(Inbox::of(&rig.operator, topic).unwrap().next().await.wrench.force.x, 3.0);
        }
        // The sensor is 66 mm behind the fingers' ends, and the piece's top 7.7 mm.
        let echo = Inbox::of(&rig.operator, topics::range()).unwrap().next().await;
        assert!(
            (echo.range - 0.0583).abs() < 1e-3 && echo.header.frame_id == "range_sensor",
            "{echo:?}"
        );
    })
    .await;
}
