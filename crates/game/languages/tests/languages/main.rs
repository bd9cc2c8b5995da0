//! Reading and printing rules.

mod clauses;
mod english;
mod gdl;
