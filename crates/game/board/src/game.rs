use crate::{Outcome, Player};

/// A game for two players who take turns and see everything.
pub trait Game {
    /// All that decides what can happen next.
    type State: Clone;
    /// One player's turn.
    type Move;

    /// The state in which a game starts.
    fn initial(&self) -> Self::State;

    /// Whose turn it is.
    fn to_move(&self, state: &Self::State) -> Player;

    /// The moves that the rules of movement allow, each once and always in the same order.
    /// Ask [`Game::outcome`] first: a game can be over while its pieces could still move.
    fn moves(&self, state: &Self::State) -> Vec<Self::Move>;

    /// The state after one of [`Game::moves`].
    fn play(&self, state: &Self::State, chosen: &Self::Move) -> Self::State;

    /// How the game has ended, or `None` while it goes on, and then there is a move.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// The state after each of [`Game::moves`].
    fn nexts(&self, state: &Self::State) -> Vec<Self::State> {
        self.moves(state).iter().map(|chosen| self.play(state, chosen)).collect()
    }

    /// How many [`Game::moves`] there are.
    fn count_moves(&self, state: &Self::State) -> usize {
        self.moves(state).len()
    }

    /// Makes a random move, or gives the outcome if the game has ended. `dice` gives a number below
    /// its argument. A game that spares itself the list of moves may favour some.
    fn advance(
        &self,
        state: &mut Self::State,
        dice: &mut dyn FnMut(usize) -> usize,
    ) -> Option<Outcome> {
        self.outcome(state).or_else(|| {
            let moves = self.moves(state);
            match moves.get(dice(moves.len().max(1))) {
                Some(chosen) => *state = self.play(state, chosen),
                None => return Some(Outcome::Draw),
            }
            None
        })
    }

    /// About how much memory a state takes.
    fn bytes(&self, _state: &Self::State) -> usize {
        size_of::<Self::State>()
    }
}
