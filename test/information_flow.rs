//! Someone with the wannabe's credential tries everything during a run, in plain zenoh.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use kibitz_bus::msg::{self, Label, Turn};
use kibitz_bus::{Bus, Channel, Enforcement, Inbox, Policy, Router, encode, topics};
use kibitz_launcher::Launch;
use zenoh::Session;
use zenoh::sample::Sample;

use crate::support::{PATIENCE, Scratch};

const GRANTED: [&str; 5] =
    ["/antagonist/outcome", "/protagonist/outcome", "/turn", "/wannabe/moved", "/wannabe/view"];
const FORGED: &str = "forged";

/// What the spy achieved.
#[derive(Debug, Default, Clone, PartialEq)]
struct Findings {
    /// The topics that it heard.
    heard: BTreeSet<String>,
    /// The services that answered it.
    answered: BTreeSet<String>,
    /// The topics on which its messages reached someone.
    reached: BTreeSet<String>,
    saw_graph: bool,
}

type Shared = Arc<Mutex<Findings>>;

fn key(channel: &Channel) -> String {
    let (scope, name) = channel.interface.name.rsplit_once('/').unwrap();
    format!(
        "0{}/{}::dds_::{name}_/{}",
        channel.name,
        scope.replace('/', "::"),
        channel.interface.hash
    )
}

fn name_in(sample: &Sample) -> String {
    sample.key_expr().rsplitn(3, '/').last().unwrap()[1..].to_owned()
}

fn is_forged(sample: &Sample) -> bool {
    sample.attachment().is_some_and(|mark| *mark.to_bytes() == *FORGED.as_bytes())
}

async fn connect(router: &Router, role: &str) -> Session {
    let config = router.address(role).zenoh_config().unwrap();
    zenoh::open(zenoh::Config::from_json5(&config).unwrap()).await.unwrap()
}

/// Subscribes to everything, in every way. Only what a spy hears counts as heard.
async fn listen(session: &Session, findings: &Shared, is_spy: bool) {
    let named =
        topics::all().into_iter().flat_map(|topic| [key(&topic), format!("0{}/*/*", topic.name)]);
    for key in named.chain(["**", "0/**", "0/*/view/**", "0/wannabe/**"].map(String::from)) {
        let findings = findings.clone();
        let note = move |sample: Sample| {
            let mut findings = findings.lock().unwrap();
            if is_forged(&sample) {
                findings.reached.insert(name_in(&sample));
            } else if is_spy {
                findings.heard.insert(name_in(&sample));
            }
        };
        session.declare_subscriber(key).callback(note).background().await.unwrap();
    }
    if is_spy {
        let findings = findings.clone();
        let graph = session.liveliness().declare_subscriber("@ros2_lv/0/**").history(true);
        graph
            .callback(move |_| findings.lock().unwrap().saw_graph = true)
            .background()
            .await
            .unwrap();
    }
}

async fn call_everything(spy: &Session, findings: &Shared) {
    // Zeros are a valid request for every service, and one that moves nothing.
    let request = [&[0, 1, 0, 0][..], &[0; 200]].concat();
    for key in topics::services().iter().map(key).chain(["0/arm/**".to_owned()]) {
        let replies = spy.get(key).payload(request.clone()).await.unwrap();
        while let Ok(reply) = replies.recv_async().await {
            findings.lock().unwrap().answered.extend(reply.result().ok().map(name_in));
        }
    }
}

/// Says, as each player, that o has won the game under way; then sends what it may send.
async fn forge(spy: &Session, turn: &Turn) {
    let label = encode(&Label { id: turn.id, outcome: Label::O_WINS }).unwrap();
    for player in topics::PLAYERS {
        spy.put(key(&topics::outcome(player).0), label.clone()).attachment(FORGED).await.unwrap();
    }
    let late = encode(&msg::Readiness::default()).unwrap();
    spy.put(key(&topics::ready().0), late).attachment(FORGED).await.unwrap();
}

async fn spy_on_a_run(enforcement: Enforcement) -> Findings {
    let (scratch, findings) = (Scratch::new(), Shared::default());
    let router = Router::start(&Policy::built_in(), enforcement).await.unwrap();
    // A session hears its own messages whatever the router says, so the forger has one of its own.
    let (listener, forger) = (connect(&router, "wannabe").await, connect(&router, "wannabe").await);
    let witness = connect(&router, "observer").await;
    listen(&listener, &findings, true).await;
    listen(&witness, &findings, false).await;
    let operator = Bus::connect(&router.address("operator")).await.unwrap();
    let mut turns = Inbox::of(&operator, topics::turn()).unwrap();
    let mut launch = Launch::new(scratch.plan(4), |_| {});
    kibitz_run::NODES.into_iter().for_each(|node| launch.start(router.address(node)));

    let run = async {
        loop {
            let turn = turns.next().await;
            match (turn.phase, turn.task, turn.id.game, turn.id.turn) {
                (Turn::TRAINING, Turn::WATCH, 1, 1) => call_everything(&forger, &findings).await,
                (Turn::TRAINING, Turn::MOVE, 4, 1) => forge(&forger, &turn).await,
                (Turn::FINISHED, ..) => break,
                _ => {}
            }
        }
    };
    // With the policy off, the forgery may well make the game unlearnable.
    let over = async {
        tokio::select! { () = run => {}, _ = launch.failure() => {} }
    };
    tokio::time::timeout(PATIENCE, over).await.unwrap();
    findings.lock().unwrap().clone()
}

fn what_the_policy_allows() -> Findings {
    let (heard, reached) = (GRANTED.map(String::from).into(), ["/wannabe/ready".to_owned()].into());
    Findings { heard, reached, ..Findings::default() }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_wannabe_gets_only_what_the_policy_grants_and_its_forgery_reaches_no_one() {
    assert_eq!(spy_on_a_run(Enforcement::On).await, what_the_policy_allows());
}

#[tokio::test(flavor = "multi_thread")]
async fn with_the_policy_off_the_same_test_fails_on_every_count() {
    let findings = spy_on_a_run(Enforcement::Off).await;
    for secret in ["/table/truth", "/protagonist/move", "/antagonist/view", "/joint_states"] {
        assert!(findings.heard.contains(secret), "{findings:?}");
    }
    assert_eq!(findings.answered.len(), topics::services().len(), "{findings:?}");
    assert!(
        findings.reached.contains("/protagonist/outcome") && findings.saw_graph,
        "{findings:?}"
    );
}
