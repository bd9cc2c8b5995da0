//! What it takes to go on with a game, or to take its last moves back.

use std::rc::Rc;

use kibitz_board::Recordable;

/// So many moves in a row can be taken back.
const TAKE_BACKS: usize = 4;

/// A game's state, and those that taking back would lead to.
#[derive(Clone)]
pub(crate) struct States<G: Recordable> {
    /// The present one is the last.
    latest: Vec<Rc<G::State>>,
    /// Whether a move has been taken back, and none made since.
    pub has_taken_back: bool,
}

impl<G: Recordable> States<G> {
    pub fn new(state: G::State) -> Self {
        Self { latest: vec![state.into()], has_taken_back: false }
    }

    pub fn now(&self) -> &G::State {
        &self.latest[self.latest.len() - 1]
    }

    pub fn then(&self, state: G::State) -> Self {
        let kept = &self.latest[self.latest.len().saturating_sub(TAKE_BACKS)..];
        Self { latest: kept.iter().cloned().chain([state.into()]).collect(), has_taken_back: false }
    }

    pub fn back(&self) -> Option<Self> {
        let (_, earlier) = self.latest.split_last().filter(|(_, earlier)| !earlier.is_empty())?;
        Some(Self { latest: earlier.to_vec(), has_taken_back: true })
    }
}
