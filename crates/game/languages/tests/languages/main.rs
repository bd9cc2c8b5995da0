//! Reading and printing rules.

mod clauses;
mod gdl;
