//! The board reader, on rendered pictures.

mod cells;
mod goban;
