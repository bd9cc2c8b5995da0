//! Rules in English.

mod everyday;
mod faults;
mod formal;
mod printing;
mod random;
mod support;
