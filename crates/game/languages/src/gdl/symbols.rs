//! Symbols that any reasoner takes, and that differ from each other.

use std::collections::{HashMap, HashSet};

/// GDL's own, and those that any description may have.
const RESERVED: &str = "and base distinct does goal init input legal next not or role terminal true \
    begun cell control definition earlier end holds link neither next_cell noop o on_board piece same seen \
    shift square statement stride succ text verdict waiting x";

/// Longer names are cut, so that a long one does not swell the file.
const MAX_LENGTH: usize = 40;

#[derive(Debug, Default)]
pub(super) struct Symbols {
    taken: HashSet<String>,
    /// How many have been asked for with each stem.
    counts: HashMap<String, usize>,
}

impl Symbols {
    /// `name` in small letters, digits and underscores, with a number if it is taken.
    pub fn fresh(&mut self, name: &str) -> String {
        let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
        let stem = String::from_iter(name.chars().take(MAX_LENGTH).map(plain));
        let stem = match stem.trim_matches('_') {
            stem if stem.starts_with(|c: char| c.is_ascii_lowercase()) => stem.to_owned(),
            stem => format!("the_{stem}").trim_end_matches('_').to_owned(),
        };
        let count = self.counts.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let symbol = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
            if !RESERVED.split(' ').any(|word| word == symbol) && self.taken.insert(symbol.clone())
            {
                return symbol;
            }
        }
    }
}
