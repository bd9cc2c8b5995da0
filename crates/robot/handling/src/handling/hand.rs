//! One pick and one put, by dead reckoning or by servoing.

use kibitz_motion::{Error, Grasper, Scene, Sensor, Visit};
use kibitz_table::{Handling, Sighting, Table};
use nalgebra::{Point3, Translation3, Vector3};

use crate::Body;

/// The hand looks and corrects itself this often, or until it is within this many metres.
const GLANCES: usize = 3;
const ON_TARGET: f64 = 0.0012;
/// A piece further than this many widths from where it was expected is another piece.
const SAME_PIECE: f64 = 0.7;
/// A range that differs by more metres than this is not of the piece's top; and the hand corrects
/// its height by no more than this, which keeps it clear of the rim.
const RANGE_GATE: f64 = 0.008;
const MOST_LOWERING: f64 = 0.003;
/// Newtons at which a finger has met something.
const CONTACT: f64 = 1.0;
/// A finger that comes down on the piece steps this many metres outward, this often.
const SIDESTEP: f64 = 0.004;
const SIDESTEPS: usize = 2;

pub(super) struct Hand<'a, B> {
    pub table: &'a Table,
    pub grasper: &'a Grasper,
    pub body: &'a mut B,
}

impl<B: Body> Hand<'_, B> {
    /// Picks up the piece that is expected at `piece`, starting with the plan `visit`. `others` is
    /// the scene without it. After a miss the hand still retreats.
    pub async fn pick_up(
        &mut self,
        mut visit: Visit,
        piece: Sighting,
        others: &Scene,
    ) -> Result<(), Error> {
        self.body.follow(&visit[0].trajectory).await?;
        let descent = if self.table.arm.method == Handling::Servoing {
            let aim = self.aim(&mut visit, piece, others).await?;
            self.feel_the_way_down(&mut visit, aim, &others.shifted((aim - piece.spot).xy())).await
        } else {
            self.body.follow(&visit[1].trajectory).await
        };
        if let Err(Error::OffCourse { .. }) = descent {
            // A finger has come down on something.
            return self.rise().await.and(Err(Error::MissedGrasp));
        }
        descent?;
        self.body.follow(&visit[2].trajectory).await?;
        let has_caught = self.is_holding().await?;
        self.body.follow(&visit[3].trajectory).await?;
        if has_caught { Ok(()) } else { Err(Error::MissedGrasp) }
    }

    pub async fn put_down(&mut self, spot: Point3<f64>, others: &Scene) -> Result<(), Error> {
        let [approach, descend, rest @ ..] =
            self.grasper.put_down(&self.body.state()?, spot, others)?;
        self.body.follow(&approach.trajectory).await?;
        if !self.is_holding().await? {
            return Err(Error::Dropped);
        }
        let descent = self.body.follow(&descend.trajectory).await;
        if let Err(Error::OffCourse { .. }) = descent {
            self.body.follow(&self.grasper.let_go(&self.body.state()?)?.trajectory).await?;
            return self.rise().await.and(Err(Error::Dropped));
        }
        descent?;
        for stage in rest {
            self.body.follow(&stage.trajectory).await?;
        }
        Ok(())
    }

    async fn rise(&mut self) -> Result<(), Error> {
        self.body.follow(&self.grasper.rise(&self.body.state()?)?.trajectory).await
    }

    async fn is_holding(&mut self) -> Result<bool, Error> {
        let presses = |touch: [f64; 2]| touch.iter().all(|&force| force > CONTACT);
        Ok(self.grasper.is_holding(&self.body.state()?)
            && self.body.feel().await?.touch.is_none_or(presses))
    }

    /// An error in the hand's place shows as one in the piece's, so going to where the piece seems
    /// to be takes it out. Gives that spot.
    async fn aim(
        &mut self,
        visit: &mut Visit,
        piece: Sighting,
        others: &Scene,
    ) -> Result<Point3<f64>, Error> {
        let too_high = self.height_error(piece.spot).await?;
        let (mut aim, height) = (piece.spot, piece.spot.z - too_high.min(MOST_LOWERING));
        for _ in 0..GLANCES {
            let mut next = Point3::new(aim.x, aim.y, height);
            if let Some(pose) =
                self.grasper.arm.sensor_pose(Sensor::PalmCamera, &self.body.state()?)
            {
                let seen = self
                    .body
                    .glance(Translation3::new(0.0, 0.0, too_high) * pose, aim.xy())
                    .await?;
                let apart = |other: &&Sighting| (other.spot - aim).xy().norm();
                let own = seen.iter().filter(|other| {
                    self.table.colour_of(other.piece) == self.table.colour_of(piece.piece)
                        && apart(other) < SAME_PIECE * self.table.pieces.width
                });
                if let Some(found) = own.min_by(|a, b| apart(a).total_cmp(&apart(b))) {
                    next = Point3::new(found.spot.x, found.spot.y, height);
                }
            }
            // Its neighbours seem to be as far off as it does.
            let others = &others.shifted((next - piece.spot).xy());
            if (next - aim).norm() < ON_TARGET || !self.correct(visit, next, others).await? {
                break;
            }
            aim = next;
        }
        Ok(aim)
    }

    /// How much higher the hand is than its joints say, by the range to the piece on `spot`.
    async fn height_error(&mut self, spot: Point3<f64>) -> Result<f64, Error> {
        let Some(pose) = self.grasper.arm.sensor_pose(Sensor::Range, &self.body.state()?) else {
            return Ok(0.0);
        };
        let echo = self.body.feel().await?.range.map(|range| pose * Point3::new(range, 0.0, 0.0));
        let error = echo.map(|echo| spot.z + self.table.pieces.height - echo.z);
        Ok(error.filter(|error| error.abs() < RANGE_GATE).unwrap_or(0.0))
    }

    /// Descends. A finger that lands on the piece shows that the piece is further that way.
    async fn feel_the_way_down(
        &mut self,
        visit: &mut Visit,
        mut aim: Point3<f64>,
        others: &Scene,
    ) -> Result<(), Error> {
        self.body.follow(&visit[1].trajectory).await?;
        for _ in 0..SIDESTEPS {
            let touch = self.body.feel().await?.touch.unwrap_or_default();
            let Some(finger) = touch.iter().position(|&force| force > CONTACT) else { break };
            let state = self.body.state()?;
            let tips = self.grasper.arm.fingertips(&state);
            let outward: Vector3<f64> =
                (tips[finger] - tips[1 - finger]).xy().normalize().push(0.0);
            aim += outward * SIDESTEP;
            let rise = self.grasper.rise(&state)?.trajectory;
            let Ok(next) = self.grasper.correct(rise.end(), aim, others) else { break };
            *visit = next;
            for trajectory in [&rise, &visit[0].trajectory, &visit[1].trajectory] {
                self.body.follow(trajectory).await?;
            }
        }
        Ok(())
    }

    /// Hovers over `aim` instead, if that can be done.
    async fn correct(
        &mut self,
        visit: &mut Visit,
        aim: Point3<f64>,
        others: &Scene,
    ) -> Result<bool, Error> {
        let Ok(next) = self.grasper.correct(&self.body.state()?, aim, others) else {
            return Ok(false);
        };
        *visit = next;
        self.body.follow(&visit[0].trajectory).await.map(|()| true)
    }
}
