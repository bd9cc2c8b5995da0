//! A real robot's drivers, in the simulated table's role and on its topics, by wall time.

mod arm;
mod camera;
mod controller;
mod guard_camera;

use anyhow::{Context, Result};
use futures::future::try_join_all;
use kibitz_bus::Bus;
use kibitz_drivers::Robot;
use kibitz_table::Table;

use self::arm::ArmDriver;
use self::camera::CameraDriver;
use self::guard_camera::GuardCamera;
use crate::convert::picture::camera_info;

/// Drives `robot` until `end` comes or something fails, and then parks the arm.
pub async fn run(
    bus: &Bus,
    table: &Table,
    robot: &Robot,
    end: impl Future<Output = ()>,
) -> Result<()> {
    tokio::pin!(end);
    let open = robot.cameras(table)?.into_iter().map(async |(eye, camera)| {
        let info = camera_info(table, eye).with_context(|| format!("the table has no {eye}"))?;
        CameraDriver::open(bus, camera, eye, info).await
    });
    // The cameras come first, so that the arm does not move for a run that cannot begin.
    let cameras = tokio::select! {
        () = &mut end => return Ok(()),
        cameras = try_join_all(open) => cameras?,
    };
    let guard = table.guard().zip(robot.guard_camera(table)?);
    let guard =
        try_join_all(guard.map(|(guard, camera)| GuardCamera::open(camera, guard.lens().size)))
            .await?;
    let is_guarded = !guard.is_empty();
    let mut arm = ArmDriver::start(bus, table, robot)?;
    let serve = async {
        arm.wait_until_awake().await?;
        let _there = bus.announce()?;
        tokio::select! {
            result = arm.serve() => result,
            result = try_join_all(cameras.into_iter().map(CameraDriver::serve)) => result.map(drop),
            result = try_join_all(guard.into_iter().map(|camera| camera.serve(bus))), if is_guarded => result.map(drop),
        }
    };
    let served = tokio::select! {
        () = end => Ok(()),
        result = serve => result,
    };
    // If the arm has failed, that is the cause of whatever else has.
    arm.finish().await.and(served)
}

/// Wall time, in seconds since 1970.
pub(crate) fn now() -> f64 {
    kibitz_bus::now() as f64 * 1e-9
}
