//! Reads people's text files, and writes files so that no one's work is lost.
//!
//! A file is written whole or not at all. What it held before is kept beside it, unless that is the
//! same command's own output and has not been edited since.
//!
//! ```
//! use kibitz_files::{Origin, write};
//!
//! let folder = tempfile::tempdir()?;
//! let rules = folder.path().join("rules.txt");
//! std::fs::write(&rules, "typed by a person")?;
//! write(&rules, "learned", Origin::Derived("learn"))?;
//! let kept = std::fs::read_to_string(folder.path().join("rules-earlier-1.txt"))?;
//! assert_eq!(kept, "typed by a person");
//! # anyhow::Ok(())
//! ```

mod draft;
mod fault;
mod keeping;
mod names;
mod outputs;
mod ownership;
mod places;
mod text;

pub use draft::{Draft, replace, write, write_set};
pub use fault::{Fault, in_plain_words};
pub use keeping::{move_aside, move_set_aside};
pub use names::has_extension;
pub use outputs::{check_kind, check_not_input, check_output};
pub use ownership::{Origin, adopt, fingerprint, is_replaceable};
pub use places::{
    create_folder, create_private_folder, free_bytes, private_temp_dir, state_folder,
};
pub use text::{MAX_TEXT_MIB, Version, read_text, rules_text, text, without_bom};
