//! Tests of the whole system, through the `kibitz` binary.

mod commands;
mod demo;
mod endings;
mod information_flow;
mod refereeing;
mod research;
mod support;
