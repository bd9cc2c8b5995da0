//! Rules in GDL.
