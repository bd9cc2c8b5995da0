//! The arm under the guard, with the simulated table and vision, over a router.

use std::time::Duration;

use kibitz_bus::msg::{self, ErrorCode, JointState, RequestId, Turn};
use kibitz_bus::{Bus, Delivery, Enforcement, Inbox, Policy, Router, topics};
use kibitz_nodes::convert::game::board_message;
use kibitz_nodes::convert::seconds;
use kibitz_nodes::{Journals, arm, companion, guard, pendulum_camera, table, vision};
use kibitz_sim::World;
use kibitz_table::{Faults, Table, Viewer};
use tokio::sync::watch;

const SUCTION: usize = 6;

/// The first state from now on that is `wanted`.
async fn first(states: &mut Inbox<JointState>, wanted: impl Fn(&JointState) -> bool) -> JointState {
    loop {
        if let Some(state) = Some(states.next().await).filter(&wanted) {
            return state;
        }
    }
}

/// The state once so many simulated seconds have passed since `since`.
async fn after(states: &mut Inbox<JointState>, since: &JointState, wait: f64) -> JointState {
    first(states, |state| seconds(state.header.stamp) > seconds(since.header.stamp) + wait).await
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_hand_and_a_dead_guard_each_stop_the_arm_which_keeps_its_stone_and_goes_on() {
    let router = Router::start(&Policy::built_in(), Enforcement::On).await.unwrap();
    let mut buses = Vec::new();
    for role in
        companion::NODES.into_iter().chain(["guard", "operator", "conductor", "protagonist"])
    {
        buses.push(Bus::connect(&router.address(role)).await.unwrap());
    }
    let config = Table { person: true, ..Table::built_in("gomoku").unwrap() };
    let (world, none) =
        (World::new(config.clone(), Faults::default(), 1).unwrap(), Journals::default());
    let (guard_lives, mut lives) = watch::channel(true);
    let mortal_guard = async {
        loop {
            drop(lives.wait_for(|&lives| lives).await);
            tokio::select! {
                ended = guard::run(&buses[4], &config) => return ended,
                _ = lives.wait_for(|&lives| !lives) => {}
            }
        }
    };
    let nodes = async {
        tokio::try_join!(
            table::run(&buses[0], &config, world, None, &none),
            pendulum_camera::run(&buses[1], &config, Delivery::Sensor),
            vision::run(&buses[2], &config, &none),
            arm::run(&buses[3], &config, &none),
            mortal_guard,
        )
    };

    let (operator, empty) = (&buses[5], kibitz_board::Board::empty(config.size()));
    let [middle, corner] = [7, 14].map(|at| kibitz_board::Square { row: at, col: at });
    let [x, o] = kibitz_board::Player::BOTH.map(Some);
    let (turns, moves) = (
        buses[6].publisher(topics::turn()),
        buses[7].publisher(topics::moves(Viewer::Protagonist)),
    );
    let mut moved = Inbox::of(&buses[7], topics::moved(Viewer::Protagonist)).unwrap();
    let (hands, mut states) =
        (operator.publisher(topics::hands()), Inbox::of(operator, topics::joint_states()).unwrap());
    let robot = async {
        operator.wait_for(&companion::NODES).await.unwrap();
        let id = RequestId { game: 1, turn: 0, sequence: 1 };
        turns.unwrap().send(&Turn { id, task: Turn::SET_UP, ..Turn::default() }).unwrap();
        let request = msg::Move { id, target: board_message(&empty.with(middle, o)) };
        let is_carried = async {
            let lifted = first(&mut states, |state| state.position[SUCTION] == 1.0).await;
            let carrying = after(&mut states, &lifted, 0.2).await;
            guard_lives.send_replace(false);
            let stopped = after(&mut states, &carrying, 0.3).await;
            assert_eq!(after(&mut states, &stopped, 0.5).await.position, stopped.position);
            guard_lives.send_replace(true);
            first(&mut states, |state| state.position != stopped.position).await;

            // The hand stays in sight for more than a second.
            let mut verdicts = Inbox::of(operator, topics::clearance()).unwrap();
            hands.as_ref().unwrap().send(&board_message(&empty.with(corner, x))).unwrap();
            let alarm = loop {
                if let msg::Clearance { stamp, status: msg::Clearance::REACH } =
                    verdicts.next().await
                {
                    break first(&mut states, |state| state.header.stamp >= stamp).await;
                }
            };
            let stopped = after(&mut states, &alarm, 0.3).await;
            assert_eq!(after(&mut states, &stopped, 0.8).await.position, stopped.position);
            assert_eq!(stopped.position[SUCTION], 1.0);
        };
        let moves = moves.unwrap();
        let (moved, ()) = tokio::join!(moved.ask(&moves, &request, Some), is_carried);
        // It puts its own stone down, and then takes the intruder's off.
        let moved = moved.unwrap();
        assert_eq!((moved.code, moved.manipulations), (ErrorCode::SUCCESS, 4));
    };
    tokio::select! {
        ended = nodes => panic!("a node ended: {ended:?}"),
        finished = tokio::time::timeout(Duration::from_secs(600), robot) => finished.unwrap(),
    }
}
