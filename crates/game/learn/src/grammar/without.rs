//! The ideas that a person has taken away from the learner.

use kibitz_languages::clauses::Helper;
use kibitz_rules::language::{Library, Operator, Term};

use super::{mentions, name_of};
use crate::Error;

/// The predicates of `docs/clauses.md` and other words, with the ideas that stand for each.
const OTHER_NAMES: [(&str, &[&str]); 23] = [
    ("liberty", &["liberties", "surrounded"]),
    ("own", &["yours"]),
    ("enemy", &["theirs", "empty_or_theirs"]),
    ("vacant", &["empty"]),
    ("step", &["go_one_step", "steps", "hop", "up_to"]),
    ("slide", &["slide", "steps", "up_to"]),
    ("leap", &["leap", "leaps", "l_shape"]),
    ("within", &["within", "up_to"]),
    ("beyond", &["jump", "jump_to", "jump_capture", "hop_over"]),
    ("encloses", &["enclosing"]),
    ("at_most", &["count"]),
    ("at_least", &["count"]),
    ("has_more", &["has_more", "has_more_pieces"]),
    ("line", &["run_end"]),
    ("has_no_move", &["stuck", "no_move_left", "could"]),
    ("put_piece", &["place", "place_for"]),
    ("move_piece", &["go_on", "go_by_count", "jump_to", "jump_capture", "long_jump"]),
    ("jump_piece", &["jump_capture", "long_jump"]),
    ("take_piece", &["remove"]),
    ("turn_enclosed", &["turn_over"]),
    ("take_enclosed", &["enclosed"]),
    ("owns_outcome", &["win", "lose"]),
    ("drawn", &["draw"]),
];

#[derive(Debug, Default)]
pub(crate) struct Without(Vec<String>);

impl Without {
    /// An idea of the library goes with all that are defined from it.
    pub fn new(names: &[String], helpers: &[Helper]) -> Result<Self, Error> {
        let (library, mut all) = (Library::standard(), Vec::new());
        for name in names {
            if let Some(helper) = helpers.iter().find(|helper| helper.name == *name) {
                all.push(helper.idea.name.clone());
            } else if let Some((_, ideas)) = OTHER_NAMES.iter().find(|(own, _)| own == name) {
                all.extend(ideas.iter().map(|&idea| idea.to_owned()));
            } else if Operator::find(name).is_some() || library.idea(name).is_some() {
                all.push(name.clone());
            } else {
                return Err(Error::NoSuchIdea(name.clone()));
            }
        }
        let mut gone = all.clone();
        gone.retain(|name| library.idea(name).is_some());
        for idea in library.ideas() {
            if mentions(&idea.body, &Vec::from_iter(gone.iter().map(String::as_str))) {
                gone.push(idea.name.clone());
            }
        }
        all.extend(gone);
        Ok(Self(all))
    }

    pub fn permits(&self, term: &Term) -> bool {
        let has = |name: &str| self.0.iter().any(|own| own == name);
        // A step is `go` along a link, and a leap is `go` along a leap.
        let is_step = |part: &Term| {
            name_of(part) == "go_on"
                && name_of(&part.args()[0]) == "go"
                && !mentions(&part.args()[0], &["leap", "leaps", "l_shape"])
        };
        self.0.is_empty()
            || !term.parts().any(|part| has(name_of(part)) || is_step(part) && has("go_one_step"))
    }
}
