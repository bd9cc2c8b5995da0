//! What every transport of the bus must do. [`suite!`] makes a test of each case.
#![expect(missing_docs, reason = "each case's name says what it shows")]

use std::time::Duration;

use kibitz_bus::{Bus, Error, Inbox, Roster, msg, topics};
use kibitz_table::Viewer::Wannabe;
use tokio::time::timeout;

/// A transport, on which each test has nodes of its own.
pub trait Network: Sized {
    fn new() -> impl Future<Output = Self>;
    fn join(&self, role: &str) -> impl Future<Output = Bus>;
}

#[macro_export]
macro_rules! suite {
    ($network:ty) => {
        $crate::suite!($network:
            a_late_subscriber_gets_the_last_latched_message_and_then_the_next,
            a_request_is_sent_again_until_it_is_answered_and_a_burst_comes_in_order,
            a_frame_arrives_whole,
            a_malformed_or_oversized_message_is_dropped_and_the_next_one_comes,
            a_service_answers_and_a_missing_one_is_an_error,
            a_node_that_falls_silent_is_missed_until_it_is_back
        );
    };
    ($network:ty: $($case:ident),*) => {$(
        #[tokio::test(flavor = "multi_thread")]
        async fn $case() {
            $crate::$case::<$network>().await;
        }
    )*};
}

const PATIENCE: Duration = Duration::from_secs(60);

pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    timeout(PATIENCE, future).await.unwrap()
}

async fn join<N: Network, const ROLES: usize>(roles: [&str; ROLES]) -> (N, [Bus; ROLES]) {
    let (network, mut buses) = (N::new().await, Vec::new());
    for role in roles {
        buses.push(network.join(role).await);
    }
    (network, buses.try_into().ok().unwrap())
}

fn id(sequence: u32) -> msg::RequestId {
    msg::RequestId { game: 1, turn: 2, sequence }
}

pub async fn a_late_subscriber_gets_the_last_latched_message_and_then_the_next<N: Network>() {
    let (network, [conductor, operator]) = join::<N, _>(["conductor", "operator"]).await;
    let turns = conductor.publisher(topics::turn()).unwrap();
    let turn = |sequence| msg::Turn { id: id(sequence), ..Default::default() };
    (1..=3).for_each(|sequence| turns.send(&turn(sequence)).unwrap());
    let _there = conductor.announce().unwrap();
    soon(operator.wait_for(&["conductor"])).await.unwrap();

    let wannabe = network.join("wannabe").await;
    let mut heard = Inbox::of(&wannabe, topics::turn()).unwrap();
    assert_eq!(soon(heard.next()).await, turn(3));
    turns.send(&turn(4)).unwrap();
    assert_eq!(soon(heard.next()).await, turn(4));
}

pub async fn a_request_is_sent_again_until_it_is_answered_and_a_burst_comes_in_order<N: Network>() {
    let (_network, [wannabe, arm]) = join::<N, _>(["wannabe", "arm"]).await;
    let moves = wannabe.publisher(topics::moves(Wannabe)).unwrap();
    let mut results = Inbox::of(&wannabe, topics::moved(Wannabe)).unwrap();
    let answers = arm.publisher(topics::moved(Wannabe)).unwrap();
    let mut requests = Inbox::of(&arm, topics::moves(Wannabe)).unwrap();

    let request = msg::Move { id: id(2), ..Default::default() };
    let answer = |sequence, code| msg::Moved { id: id(sequence), code, ..Default::default() };
    let asking = results.ask(&moves, &request, |moved| (moved.id == id(2)).then_some(moved.code));
    let answering = async {
        for (sequence, code) in [(1, -1)].into_iter().chain(std::iter::repeat((2, 1))) {
            assert_eq!(requests.next().await, request);
            answers.send(&answer(sequence, code)).unwrap();
        }
    };
    tokio::select! {
        code = soon(asking) => assert_eq!(code.unwrap(), 1),
        () = answering => unreachable!(),
    }

    (3..8).for_each(|sequence| answers.send(&answer(sequence, 0)).unwrap());
    let mut burst = Vec::new();
    while burst.last() != Some(&7) {
        burst.extend(Some(soon(results.next()).await.id.sequence).filter(|&sequence| sequence > 2));
    }
    assert_eq!(burst, [3, 4, 5, 6, 7]);
}

pub async fn a_frame_arrives_whole<N: Network>() {
    let (_network, [table, camera]) = join::<N, _>(["table", "pendulum_camera"]).await;
    let data = (0..640 * 480 * 3).map(|i| (i % 251) as u8).collect();
    let frame = msg::Image { width: 640, height: 480, data, ..Default::default() };
    let (frames, mut heard) = (
        table.publisher(topics::frame(kibitz_table::Eye::Main)).unwrap(),
        Inbox::of(&camera, topics::frame(kibitz_table::Eye::Main)).unwrap(),
    );
    assert!(soon(heard.ask(&frames, &frame, Some)).await.unwrap() == frame);
}

pub async fn a_malformed_or_oversized_message_is_dropped_and_the_next_one_comes<N: Network>() {
    let (_network, [vision, wannabe]) = join::<N, _>(["vision", "wannabe"]).await;
    let views = vision.publisher(topics::view(Wannabe)).unwrap();
    let mut heard = Inbox::of(&wannabe, topics::view(Wannabe)).unwrap();
    let view = |sequence, beliefs| msg::View { id: id(sequence), beliefs, ..Default::default() };
    soon(heard.ask(&views, &view(1, Vec::new()), Some)).await.unwrap();

    let raw = vision.raw_publisher(&topics::view(Wannabe).0).unwrap();
    // Cut short; in an unknown encoding; and with a count of 4 billion beliefs.
    for bytes in
        [vec![0, 1, 0, 0, 2, 0, 0, 0], vec![0, 9, 0, 0], [&[0, 1, 0, 0][..], &[255; 64]].concat()]
    {
        raw(bytes).unwrap();
    }
    views.send(&view(3, vec![0.5; 600_000])).unwrap();
    let later = |view: msg::View| (view.id != id(1)).then_some(view.id);
    assert_eq!(soon(heard.ask(&views, &view(4, vec![0.5; 1200]), later)).await.unwrap(), id(4));
}

pub async fn a_service_answers_and_a_missing_one_is_an_error<N: Network>() {
    let (_network, [arm, operator]) = join::<N, _>(["arm", "operator"]).await;
    let mut calls = Inbox::default();
    calls.serve(&arm, topics::stop(), |call| call).unwrap();
    let _there = arm.announce().unwrap();
    tokio::spawn(async move {
        loop {
            let respond = |request: &msg::SetBoolRequest| msg::SetBoolResponse {
                success: request.data,
                message: "é".into(),
            };
            calls.next().await.answer(respond);
        }
    });
    soon(operator.wait_for(&["arm"])).await.unwrap();

    for data in [true, false] {
        let response = operator.call(topics::stop(), &msg::SetBoolRequest { data }).await.unwrap();
        assert_eq!((response.success, response.message.as_str()), (data, "é"));
    }
    let unserved = operator.call(topics::compute_fk(), &Default::default()).await;
    assert!(matches!(unserved, Err(Error::NoAnswer(_))));
}

pub async fn a_node_that_falls_silent_is_missed_until_it_is_back<N: Network>() {
    let (network, [conductor, vision]) = join::<N, _>(["conductor", "vision"]).await;
    let (roster, there) = (Roster::new(&conductor).unwrap(), vision.announce().unwrap());
    soon(roster.wait_for(&["vision"])).await;
    drop((there, vision));
    assert_eq!(soon(roster.change(&[], &[], Duration::from_secs(1))).await, ["vision"]);

    let vision = network.join("vision").await;
    let _there = vision.announce().unwrap();
    assert_eq!(soon(roster.change(&["vision"], &[], Duration::from_secs(1))).await, [""; 0]);
}
