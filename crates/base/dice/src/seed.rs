use crate::Dice;

/// Gives each turn of each game its own [`Dice`], which depend on nothing that happened before. A turn
/// that is asked for twice is therefore played the same way twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of one named part of a run, whose choices are unrelated to every other part's.
    pub fn for_part(self, name: &str) -> Self {
        name.bytes().fold(self, |seed, byte| Self(seed.for_turn(u32::MAX, byte.into())))
    }

    /// A number for one turn, to seed a search with.
    pub fn for_turn(self, game: u32, turn: u32) -> u64 {
        self.dice(game, turn).seed()
    }

    /// The dice for one turn.
    pub fn dice(self, game: u32, turn: u32) -> Dice {
        Dice::stream(self.0, u64::from(game) << 32 | u64::from(turn))
    }
}
