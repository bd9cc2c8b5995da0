//! Rules in English.
