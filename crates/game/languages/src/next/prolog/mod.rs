//! Rules in Prolog.
