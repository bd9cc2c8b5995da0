//! Tests of the whole system, through the `kibitz` binary.

mod bags;
mod commands;
mod demo;
mod endings;
mod faults;
mod fuzz;
mod hosts;
mod information_flow;
mod keeping;
mod languages;
mod limits;
mod manual;
mod network;
mod package;
mod page;
mod people;
mod playing;
mod recording;
mod refereeing;
mod reference;
mod research;
mod robot;
mod sros2;
mod stored;
mod strategies;
mod support;
