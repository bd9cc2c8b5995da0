//! The conformance suite on zenoh, and who gets through its router.

use kibitz_bus::credentials::{self, ROUTER};
use kibitz_bus::{
    Address, Bus, Credential, Enforcement, Error, Inbox, Policy, Router, msg, topics,
};
use kibitz_conformance::{Network, soon};
use kibitz_table::Viewer::{Protagonist, Wannabe};

kibitz_conformance::suite!(Zenoh);

struct Zenoh(Router);

impl Network for Zenoh {
    async fn new() -> Self {
        Self(Router::start(&Policy::built_in(), Enforcement::On).await.unwrap())
    }

    async fn join(&self, role: &str) -> Bus {
        Bus::connect(&self.0.address(role)).await.unwrap()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn no_one_connects_without_their_own_password() {
    let Zenoh(router) = Zenoh::new().await;
    for credential in [Credential::None, router.address("wannabe").credential] {
        let address = Address { credential, ..router.address("observer") };
        assert!(matches!(Bus::connect(&address).await, Err(Error::Connect { .. })));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn with_mutual_tls_the_certificate_decides_the_role_and_a_strangers_is_refused() {
    let (scratch, policy) = (tempfile::tempdir().unwrap(), Policy::built_in());
    let [ours, theirs] = ["ours", "theirs"].map(|name| scratch.path().join(name));
    for set in [&ours, &theirs] {
        credentials::for_hosts(&policy, &["127.0.0.1".into()], set).unwrap();
    }
    let router = Router::with_tls(&policy, "quic/127.0.0.1:0", &ours.join(ROUTER)).await.unwrap();
    let join = async |name, folder| {
        Bus::connect(&Address {
            credential: Credential::Certificate(folder),
            ..router.address(name)
        })
        .await
    };

    // The stranger trusts our router, so only the router can object.
    std::fs::copy(ours.join("observer/ca.pem"), theirs.join("observer/ca.pem")).unwrap();
    assert!(matches!(join("observer", theirs.join("observer")).await, Err(Error::Connect { .. })));

    let vision = join("vision", ours.join("vision")).await.unwrap();
    let (impostor, mut heard) =
        (join("observer", ours.join("wannabe")).await.unwrap(), Inbox::default());
    let [others, own] = [Protagonist, Wannabe].map(|viewer| {
        heard.listen(&impostor, topics::view(viewer), move |_| viewer).unwrap();
        vision.publisher(topics::view(viewer)).unwrap()
    });
    for _ in 0..3 {
        others.send(&msg::View::default()).unwrap();
        let first = soon(heard.ask(&own, &msg::View::default(), Some)).await;
        assert_eq!(first.unwrap(), Wannabe);
    }
}
