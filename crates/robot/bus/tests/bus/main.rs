//! The bus on zenoh.

mod policy;
mod transport;
