//! The arm node, with a driver whose joint states are in another order, late or wrong.

use std::time::Duration;

use kibitz_bus::msg::{ComputeFkRequest, JointState, Time};
use kibitz_bus::{Bus, Enforcement, Policy, Router, topics};
use kibitz_motion::Arm;
use kibitz_nodes::convert::motion::state_message;
use kibitz_nodes::{Journals, arm};
use kibitz_table::Table;

#[tokio::test(flavor = "multi_thread")]
async fn reordered_states_are_put_in_order_and_unsound_or_overtaken_ones_are_passed_over() {
    // One session sends the states and asks, so each question comes after its state.
    let router = Router::start(&Policy::built_in(), Enforcement::Off).await.unwrap();
    let join = async |role| Bus::connect(&router.address(role)).await.unwrap();
    let (arms, driver, table) =
        (join("arm").await, join("table").await, Table::built_in("so101").unwrap());
    let (model, states) =
        (Arm::new(&table).unwrap(), driver.publisher(topics::joint_states()).unwrap());
    let state =
        |pan: f64, time| state_message(&model, &[&[pan], &model.park()[1..]].concat(), time);
    let tool = async |state| driver.call(topics::compute_fk(), &ComputeFkRequest { state }).await;

    let test = async {
        while tool(JointState::default()).await.is_err() {}
        states.send(&state(0.0, 0.0)).unwrap();
        let spoilings: [fn(&mut JointState); 6] = [
            |state| state.position[2] = f64::NAN,
            |state| state.position[0] = f64::INFINITY,
            |state| state.position.truncate(3),
            |state| state.name[1] = "knee".into(),
            |state| state.name.clear(),
            |state| state.header.stamp = Time::default(),
        ];
        for (step, spoil) in (1..).map(f64::from).zip(spoilings) {
            let (mut good, mut bad) = (state(step / 10.0, step), state(-0.5, step + 0.5));
            let expected = tool(good.clone()).await.unwrap();
            good.name.reverse();
            good.position.reverse();
            spoil(&mut bad);
            [good, bad].iter().for_each(|state| states.send(state).unwrap());
            assert_eq!(tool(JointState::default()).await.unwrap(), expected, "step {step}");
        }
    };
    let none = Journals::default();
    tokio::select! {
        ended = arm::run(&arms, &table, &none) => panic!("the arm ended: {ended:?}"),
        finished = tokio::time::timeout(Duration::from_secs(600), test) => finished.unwrap(),
    }
}
