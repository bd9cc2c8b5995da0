//! Reading and printing rules.

mod english;
mod prolog;
