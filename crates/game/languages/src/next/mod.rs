//! The languages, for [`kibitz_rules::Rules`].

pub mod english;
pub mod gdl;
pub mod programs;
pub mod prolog;
pub mod scheme;
