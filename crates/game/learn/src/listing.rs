//! What is left open, as paragraphs for a person.

use crate::Question;

/// A paragraph lists this many cases.
const MOST_LISTED: usize = 10;

/// A paragraph for `questions`, or nothing.
pub fn open_questions(questions: &[Question]) -> String {
    list("\nOpen questions, which answers or more games could settle", questions)
}

/// A heading with a line for each of the first `items`, or nothing if there is none.
pub fn list(heading: &str, items: &[impl ToString]) -> String {
    let mut lines = Vec::from_iter(
        items.iter().take(MOST_LISTED).map(|item| format!("  {}\n", item.to_string())),
    );
    lines.extend(
        (items.len() > MOST_LISTED).then(|| format!("  and {} more\n", items.len() - MOST_LISTED)),
    );
    if items.is_empty() { String::new() } else { format!("{heading}:\n{}", lines.concat()) }
}
