//! Something is in the hand's way.

use futures::executor::block_on;
use kibitz_board::Board;
use kibitz_handling::{Body, Counts, Feeling, Joints, Mover};
use kibitz_motion::{Arm, Error, Grasper, Switch, Trajectory};
use kibitz_table::{Faults, Sighting, Survey, Table};
use kibitz_testbed::Simulated;
use nalgebra::{Isometry3, Point2, Point3};

use crate::moving::robot;

/// A robot whose first descent with an empty hand, and first with a piece, stop short.
struct Obstructed {
    robot: Simulated,
    descents: u32,
}

impl Joints for Obstructed {
    fn state(&self) -> Result<Vec<f64>, Error> {
        self.robot.state()
    }

    async fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Error> {
        let height = |state| self.robot.world.model().tool_pose(state).translation.z;
        let (from, to) = (height(self.robot.world.state()), height(trajectory.end()));
        let is_descent = to < 0.03 && from > to + 0.02;
        self.descents += u32::from(is_descent);
        if is_descent && [1, 3].contains(&self.descents) {
            let (most, _) = trajectory.split(self.robot.world.state(), trajectory.duration() / 2.0);
            self.robot.follow(&most).await?;
            return self.robot.world.model().check_arrival(trajectory.end(), most.end());
        }
        self.robot.follow(trajectory).await
    }
}

impl Body for Obstructed {
    async fn survey(&mut self, angle: u8) -> Result<Result<Survey, String>, Error> {
        self.robot.survey(angle).await
    }

    async fn glance(
        &mut self,
        pose: Isometry3<f64>,
        aim: Point2<f64>,
    ) -> Result<Vec<Sighting>, Error> {
        self.robot.glance(pose, aim).await
    }

    async fn feel(&mut self) -> Result<Feeling, Error> {
        self.robot.feel().await
    }

    fn set_laser(&mut self, switch: Switch) -> Result<(), Error> {
        self.robot.set_laser(switch)
    }

    fn note_errand(&mut self, spot: Point3<f64>) -> Result<(), Error> {
        self.robot.note_errand(spot)
    }

    fn ask(&mut self, words: &str, target: &Board) -> Result<(), Error> {
        self.robot.ask(words, target)
    }

    async fn pause(&mut self) {
        self.robot.pause().await;
    }
}

#[test]
fn a_descent_that_stops_short_is_tried_again_or_lets_its_piece_go() {
    let robot = robot(Table::built_in("so101-webcam").unwrap(), Faults::default(), 1);
    let (table, mut counts) = (robot.table.clone(), Counts::default());
    let (mut body, target) = (Obstructed { robot, descents: 0 }, "x../.../...".parse().unwrap());
    let grasper = Grasper::new(Arm::new(&table).unwrap(), &table).unwrap();
    block_on(Mover::new(&table, &grasper).lay_out(&mut body, &target, &mut counts)).unwrap();
    assert_eq!((body.robot.world.board(), body.descents), (target, 3));
    assert_eq!((counts.misses, counts.interventions), (1, 0));
}
