use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Random choices that depend on a seed, a game and a turn, and on nothing that happened before.
/// A turn that is asked for twice is therefore played the same way twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dice {
    /// What makes these dice differ from others.
    pub seed: u64,
}

impl Dice {
    /// Dice for one named part of a run, whose rolls are unrelated to every other part's.
    pub fn for_part(self, name: &str) -> Self {
        let mix = |dice: Self, byte: u8| Self { seed: dice.first(u32::MAX, byte.into()) };
        name.bytes().fold(self, mix)
    }

    /// The first of the random numbers for one turn, to seed a search with.
    pub fn first(self, game: u32, turn: u32) -> u64 {
        self.roll(game, turn).next_u64()
    }

    /// The random numbers for one turn.
    pub fn roll(self, game: u32, turn: u32) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(u64::from(game) << 32 | u64::from(turn));
        rng
    }
}
