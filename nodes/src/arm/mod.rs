//! The arm: MoveIt-style services, and moves for the agent whose turn it is.
//!
//! The desk answers calls at once and queues what takes time. The worker does those jobs in
//! order. Both reach the motors through the motor, whose last stage is the stop filter.

mod desk;
mod motor;
mod planning;
mod worker;

use anyhow::{Context, Result};
use kibitz_bus::Bus;
use kibitz_motion::{Arm, Grasper};
use kibitz_table::Table;

use self::desk::Desk;
use self::motor::Motor;
use self::worker::Worker;
use crate::Journals;

/// The table's arm, if it can hold the pieces and reach every square.
pub fn grasper(table: &Table) -> Result<Grasper> {
    let grasper = Grasper::new(Arm::new(&table.arm)?, table)?;
    for place in table.places() {
        let spot = table.locate(place, &table.nominal_board_pose());
        grasper
            .pick_up(grasper.arm.park(), spot)
            .with_context(|| format!("the arm cannot get at {place}"))?;
    }
    Ok(grasper)
}

/// Drives the arm of `table`.
pub async fn run(bus: &Bus, table: &Table, journals: &Journals) -> Result<()> {
    let grasper = grasper(table)?;
    let (motor, (jobs, queue)) =
        (Motor::new(bus, &grasper.arm)?, tokio::sync::mpsc::unbounded_channel());
    let (desk, worker) = (
        Desk::new(bus, &motor, jobs, journals)?,
        Worker::new(bus, table, &grasper, &motor, journals)?,
    );
    let serve = async {
        // Until it knows where its joints are, the arm can answer nothing.
        motor.wait_for_rest().await;
        let _there = bus.announce()?;
        worker.run(queue).await
    };
    tokio::try_join!(desk.run(), serve).map(drop)
}
