//! Reading and printing rules.

mod clauses;
