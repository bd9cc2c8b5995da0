//! A game, as a person sees it and types it.

use anyhow::Result;
use kibitz_board::{Outcome, Player};

/// The level at which kibitz plays as well as it can. At 1 it plays at random.
pub const TOP_LEVEL: u8 = 5;

/// A game, as a person sees it and types it.
pub trait Contest {
    /// A position.
    type State: Clone;

    /// The rules, in English.
    fn rules(&self) -> String;
    /// What a side is called.
    fn side(&self, side: Player) -> String;
    /// How to type a move, after the rules if they are short.
    fn help(&self, start: &Self::State) -> String;
    /// `state` for a terminal, after the move from `before`.
    fn show(&self, state: &Self::State, before: &Self::State) -> String;
    /// How the game has ended, if it has.
    fn outcome(&self, state: &Self::State) -> Result<Option<Outcome>>;
    /// The state after each move, and the move's name.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, String)>;
    /// The move that `line` stands for.
    fn typed(&self, state: &Self::State, line: &str) -> Typed<Self::State>;
    /// The state after kibitz's move, its name, and how the game will end if that is proved.
    fn choose(
        &mut self,
        state: &Self::State,
        level: u8,
        seed: u64,
    ) -> Result<(Self::State, String, Option<Outcome>)>;
}

/// What a line that a person has typed stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Typed<State> {
    /// The legal move that leads here.
    Move(State),
    /// Any of the moves with these names.
    Ambiguous(Vec<String>),
    /// No legal move.
    Illegal,
}
