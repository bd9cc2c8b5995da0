//! Tests of the whole system, through the `kibitz` binary.

mod bags;
mod commands;
mod demo;
mod endings;
mod faults;
mod hosts;
mod information_flow;
mod network;
mod refereeing;
mod reference;
mod research;
mod sros2;
mod support;
