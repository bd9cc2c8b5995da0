//! The arm: MoveIt-style services, and moves for the agent whose turn it is.
//!
//! The dispatcher answers calls at once and queues what takes time. The worker does those jobs in
//! order. Both reach the motors through the motor, whose last stage is the stop filter.

mod dispatcher;
mod motor;
mod permit;
mod planning;
pub(crate) mod senses;
mod worker;

use anyhow::{Result, anyhow};
use kibitz_bus::Bus;
use kibitz_handling::check_reach;
use kibitz_motion::{Arm, Grasper};
use kibitz_table::Table;

use self::dispatcher::Dispatcher;
pub(crate) use self::motor::Motor;
use self::worker::Worker;
use crate::Journals;

/// The table's arm, if it can hold the pieces and reach every square.
pub fn grasper(table: &Table) -> Result<Grasper> {
    let grasper = Grasper::new(Arm::new(table)?, table)?;
    check_reach(table, &grasper)
        .map_err(|(place, cause)| anyhow!("the arm cannot get at {place}: {cause}"))?;
    Ok(grasper)
}

/// Drives the arm of `table`.
pub async fn run(bus: &Bus, table: &Table, journals: &Journals) -> Result<()> {
    let grasper = grasper(table)?;
    let (motor, (jobs, queue)) =
        (Motor::new(bus, &grasper.arm, table)?, tokio::sync::mpsc::unbounded_channel());
    let (dispatcher, worker) = (
        Dispatcher::new(bus, table, &motor, jobs, journals)?,
        Worker::new(bus, table, &grasper, &motor, journals)?,
    );
    let serve = async {
        // Until it knows where its joints are, the arm can answer nothing.
        motor.wait_for_rest().await;
        let _there = bus.announce()?;
        worker.run(queue).await
    };
    tokio::try_join!(dispatcher.run(), serve).map(drop)
}
