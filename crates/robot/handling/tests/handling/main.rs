//! Eye and hand together, on the simulated table with no bus.

mod calibrating;
mod company;
mod kinds;
mod moving;
mod obstructed;
