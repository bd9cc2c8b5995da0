//! The conformance suite on r2r.

#[path = "../../bus/tests/conformance/mod.rs"]
mod conformance;

use std::sync::atomic::{AtomicU32, Ordering};

use kibitz_bus::Bus;
use kibitz_ros::Link;

/// A namespace.
struct Network(String);

impl Network {
    async fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Self(format!("/test_{}_{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed)))
    }

    async fn join(&self, role: &str) -> Bus {
        Bus::new(role, Link::new(role, &self.0).unwrap())
    }
}
