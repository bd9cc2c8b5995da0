//! Topics and services through a router that enforces the policy.

use std::time::Duration;

use kibitz_bus::{Address, Bus, Enforcement, Error, Inbox, Policy, Router, msg, topics};
use kibitz_table::Viewer;
use tokio::time::timeout;

const PATIENCE: Duration = Duration::from_secs(30);

async fn router() -> Router {
    Router::start(&Policy::built_in(), Enforcement::On).await.unwrap()
}

async fn join(router: &Router, role: &str) -> Bus {
    Bus::connect(&router.address(role)).await.unwrap()
}

fn id(sequence: u32) -> msg::RequestId {
    msg::RequestId { game: 1, turn: 2, sequence }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_late_subscriber_gets_the_last_latched_message() {
    let router = router().await;
    let conductor = join(&router, "conductor").await;
    let turns = conductor.publisher(topics::turn()).unwrap();
    for sequence in 1..=3 {
        turns.send(&msg::Turn { id: id(sequence), ..Default::default() }).unwrap();
    }
    let _there = conductor.announce().unwrap();
    timeout(PATIENCE, join(&router, "observer").await.wait_for(&["conductor"]))
        .await
        .unwrap()
        .unwrap();

    let wannabe = join(&router, "wannabe").await;
    let mut heard = Inbox::of(&wannabe, topics::turn()).unwrap();
    assert_eq!(timeout(PATIENCE, heard.next()).await.unwrap().id, id(3));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_request_is_sent_again_until_it_is_answered() {
    let router = router().await;
    let (wannabe, arm) = (join(&router, "wannabe").await, join(&router, "arm").await);
    let (moves, mut results) = (
        wannabe.publisher(topics::moves(Viewer::Wannabe)).unwrap(),
        Inbox::of(&wannabe, topics::moved(Viewer::Wannabe)).unwrap(),
    );
    let (answers, mut requests) = (
        arm.publisher(topics::moved(Viewer::Wannabe)).unwrap(),
        Inbox::of(&arm, topics::moves(Viewer::Wannabe)).unwrap(),
    );

    let request = msg::Move { id: id(2), ..Default::default() };
    let asking = results.ask(&moves, &request, |moved| (moved.id == id(2)).then_some(moved.code));
    let answering = async {
        for (sequence, code) in [(1, -1), (2, 1)] {
            assert_eq!(requests.next().await, request);
            answers.send(&msg::Moved { id: id(sequence), code, ..Default::default() }).unwrap();
        }
    };
    let (code, ()) = timeout(PATIENCE, async { tokio::join!(asking, answering) }).await.unwrap();
    assert_eq!(code.unwrap(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_service_answers_those_who_may_call_it() {
    let router = router().await;
    let (arm, operator, wannabe) = (
        join(&router, "arm").await,
        join(&router, "operator").await,
        join(&router, "wannabe").await,
    );
    let mut calls = Inbox::default();
    calls.serve(&arm, topics::stop(), |call| call).unwrap();
    let _there = arm.announce().unwrap();
    tokio::spawn(async move {
        loop {
            let respond = |request: &msg::SetBoolRequest| msg::SetBoolResponse {
                success: request.data,
                message: "é".into(),
            };
            calls.next().await.answer(respond).unwrap();
        }
    });
    operator.wait_for(&["arm"]).await.unwrap();

    let request = msg::SetBoolRequest { data: true };
    let response = operator.call(topics::stop(), &request).await.unwrap();
    assert_eq!((response.success, response.message.as_str()), (true, "é"));
    assert!(matches!(wannabe.call(topics::stop(), &request).await, Err(Error::NoAnswer(_))));
}

#[tokio::test(flavor = "multi_thread")]
async fn no_one_connects_without_their_own_password() {
    let router = router().await;
    for password in [None, router.address("wannabe").password] {
        let address = Address { password, ..router.address("observer") };
        assert!(matches!(Bus::connect(&address).await, Err(Error::Connect { .. })));
    }
}
