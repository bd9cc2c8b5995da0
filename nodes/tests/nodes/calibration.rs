//! A calibration over the bus, as with real drivers, through late and lost frames.

use std::time::Duration;

use kibitz_bus::{Bus, Enforcement, Policy, Router};
use kibitz_nodes::{Journals, calibration, table};
use kibitz_sim::World;
use kibitz_table::{Faults, Table};

#[tokio::test(flavor = "multi_thread")]
async fn it_finds_the_joints_offsets_though_a_third_of_the_frames_are_late() {
    let router = Router::start(&Policy::built_in(), Enforcement::On).await.unwrap();
    let join = async |role| Bus::connect(&router.address(role)).await.unwrap();
    let buses = [join("table").await, join("arm").await, join("pendulum_camera").await];
    let (plain, none) = (Table::built_in("so101-webcam").unwrap(), Journals::default());
    let faults = Faults { late_rate: 0.3, loss_rate: 0.05, ..plain.faults.unwrap() };
    let world = World::new(plain.clone(), faults, 1).unwrap();
    let truth = world.flaws().offsets.clone();

    let work = calibration::run([&buses[1], &buses[2]], &plain, async |_| Ok(()), |_| {});
    let found = tokio::select! {
        ended = table::run(&buses[0], &plain, world, None, &none) => panic!("the table ended: {ended:?}"),
        found = tokio::time::timeout(Duration::from_secs(600), work) => found.unwrap().unwrap(),
    };
    assert_eq!(found.of, Some(kibitz_table::Subject::Simulator));
    for joint in ["shoulder_lift", "elbow_flex", "wrist_flex"] {
        assert!(
            (found.offsets[joint] - truth[joint]).abs() < 0.008,
            "{joint}: {:?} for {truth:?}",
            found.offsets
        );
    }
}
