//! Rules in Scheme.
