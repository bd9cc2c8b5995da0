//! Runs the drivers' node, and the arm node where a test wants it.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use kibitz_bus::msg::{self, ErrorCode, JointTrajectory};
use kibitz_bus::{Bus, Enforcement, Inbox, Policy, Router, ServiceName, topics};
use kibitz_drivers::Robot;
use kibitz_motion::Arm;
use kibitz_nodes::convert::motion::{state_message, trajectory_message};
use kibitz_nodes::{Journals, drivers};
use kibitz_table::Table;
use tokio::time::{sleep, timeout};

pub const SIZE: [u32; 2] = [64, 48];
pub const PARK: [f64; 6] = [0.0, -0.9, -0.6, 0.6, 0.0, 0.0];
/// Settings under which no test waits for slow moves.
pub const BRISK: &str = "[first_moves]\nspeed = 1.0\n";
const PATIENCE: Duration = Duration::from_secs(120);

pub fn table() -> Table {
    let mut table = Table::built_in("so101-webcam").unwrap();
    table.arm.park = PARK[..5].to_vec();
    [table.camera.width, table.camera.height] = SIZE;
    table
}

pub fn arm() -> Arm {
    Arm::new(&table()).unwrap()
}

/// The park, but turned about the base.
pub fn turned(pan: f64) -> [f64; 6] {
    let mut state = PARK;
    state[0] = pan;
    state
}

pub fn command(from: &[f64], to: &[f64]) -> JointTrajectory {
    trajectory_message(arm().names(), &arm().plan(from, to).unwrap(), 1.0)
}

pub fn is_near(one: &[f64], other: &[f64]) -> bool {
    one.iter().zip(other).all(|(a, b)| (a - b).abs() < 0.02)
}

pub async fn until(holds: impl Fn() -> bool) {
    while !holds() {
        sleep(Duration::from_millis(5)).await;
    }
}

pub struct Rig {
    router: Router,
    pub operator: Bus,
}

impl Rig {
    pub async fn new(enforcement: Enforcement) -> Self {
        let router = Router::start(&Policy::built_in(), enforcement).await.unwrap();
        Self { operator: Bus::connect(&router.address("operator")).await.unwrap(), router }
    }

    pub async fn join(&self, role: &str) -> Bus {
        Bus::connect(&self.router.address(role)).await.unwrap()
    }

    /// Runs the drivers until `test` is over, or they fail. It begins once they are there.
    pub async fn drive(&self, file: &Path, test: impl Future<Output = ()>) -> Result<()> {
        self.drive_at(&table(), file, test).await
    }

    /// The same at another table.
    pub async fn drive_at(
        &self,
        table: &Table,
        file: &Path,
        test: impl Future<Output = ()>,
    ) -> Result<()> {
        let (bus, robot) = (self.join("table").await, Robot::read(file)?);
        let end = async {
            self.operator.wait_for(&["table"]).await.unwrap();
            test.await;
        };
        timeout(PATIENCE, drivers::run(&bus, table, &robot, end)).await.unwrap()
    }

    /// Runs `test` beside the arm node.
    pub async fn with_arm_node(&self, test: impl Future<Output = ()>) {
        let (bus, table, journals) = (self.join("arm").await, table(), Journals::default());
        let test = async {
            self.operator.wait_for(&["arm"]).await.unwrap();
            test.await;
        };
        tokio::select! {
            ended = kibitz_nodes::arm::run(&bus, &table, &journals) => panic!("{ended:?}"),
            () = test => {}
        }
    }

    /// Has the arm node plan a move to `state` and make it.
    pub async fn go_to(&self, state: &[f64]) -> ErrorCode {
        let goal = state_message(&arm(), state, 0.0);
        let request = msg::PlanKinematicPathRequest { goal, ..Default::default() };
        let plan = self.operator.call(topics::plan_kinematic_path(), &request).await.unwrap();
        let request =
            msg::ExecuteTrajectoryRequest { trajectory: plan.trajectory, ..Default::default() };
        let mut results = Inbox::of(&self.operator, topics::motion_result()).unwrap();
        self.operator.call(topics::execute_trajectory(), &request).await.unwrap();
        results.next().await.error_code
    }

    /// Has the arm node pick or place at the middle of the board.
    pub async fn grasp(&self, service: ServiceName<msg::Grasp>) -> ErrorCode {
        let spot = msg::Point { x: 0.205, y: 0.0, z: 0.008 };
        let mut results = Inbox::of(&self.operator, topics::motion_result()).unwrap();
        self.operator
            .call(service, &msg::GraspRequest { spot, ..Default::default() })
            .await
            .unwrap();
        results.next().await.error_code
    }

    /// Sends the arm far round, stops it on the way, and sees that it stays short of there.
    pub async fn stop_on_the_way(&self, pan: impl Fn() -> f64) {
        let stop = async {
            until(|| pan() > 0.2).await;
            let request = msg::SetBoolRequest { data: true };
            assert!(self.operator.call(topics::stop(), &request).await.unwrap().success);
        };
        let far = turned(1.9);
        let (result, ()) = tokio::join!(self.go_to(&far), stop);
        assert_eq!(result.val, ErrorCode::PREEMPTED);
        sleep(Duration::from_millis(700)).await;
        let stopped = pan();
        sleep(Duration::from_millis(500)).await;
        assert!(stopped < 1.5 && (pan() - stopped).abs() < 0.02, "{stopped}, {}", pan());
    }
}
