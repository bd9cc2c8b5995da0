//! A game, as a person sees it and types it.

use anyhow::Result;
use kibitz_board::Outcome;

/// The level at which kibitz plays as well as it can. At 1 it plays at random.
pub const TOP_LEVEL: u8 = 5;

/// A game, as a person sees it and types it.
pub trait Contest {
    /// A position.
    type State: Clone;

    /// The rules, and how to type a move.
    fn help(&self, start: &Self::State) -> String;
    /// `state` for a terminal, after the move from `before`.
    fn show(&self, state: &Self::State, before: &Self::State) -> String;
    /// How the game has ended, if it has.
    fn outcome(&self, state: &Self::State) -> Result<Option<Outcome>>;
    /// The state after each move, and the move's name.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, String)>;
    /// The state after a move that is typed otherwise than by its name.
    fn guess(&self, state: &Self::State, typed: &str) -> Option<Self::State>;
    /// The state after kibitz's move, its name, and how the game will end if that is proved.
    fn choose(
        &mut self,
        state: &Self::State,
        level: u8,
        seed: u64,
    ) -> Result<(Self::State, String, Option<Outcome>)>;

    /// The state after the legal move that `line` stands for.
    fn typed(&self, state: &Self::State, line: &str) -> Option<Self::State> {
        let named = || self.moves(state).find(|(_, name)| bare(name) == bare(line));
        self.guess(state, line).or_else(|| named().map(|(next, _)| next))
    }
}

/// Without the marks that people put between the parts of a move.
pub(crate) fn bare(text: &str) -> String {
    text.to_lowercase().replace(" to ", "").replace([' ', '-', ',', '=', '>'], "")
}
