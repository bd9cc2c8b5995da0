//! The conformance suite on r2r.

use std::sync::atomic::{AtomicU32, Ordering};

use kibitz_bus::Bus;
use kibitz_conformance::Network;
use kibitz_ros::Link;
use tokio::sync::RwLockReadGuard;

use crate::ONE_AT_A_TIME;

kibitz_conformance::suite!(Namespace);

struct Namespace {
    name: String,
    _turn: RwLockReadGuard<'static, ()>,
}

impl Network for Namespace {
    async fn new() -> Self {
        let _turn = ONE_AT_A_TIME.read().await;
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("/test_{}_{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        Self { name, _turn }
    }

    async fn join(&self, role: &str) -> Bus {
        Bus::new(role, Link::new(role, &self.name).unwrap())
    }
}
