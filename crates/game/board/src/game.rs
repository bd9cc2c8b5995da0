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

    /// The one of [`Game::moves`] whose index `choose` gives, from their number, if there are any. A
    /// game can spare itself the list.
    fn pick(&self, state: &Self::State, choose: impl FnOnce(usize) -> usize) -> Option<Self::Move> {
        pick(self.moves(state), choose)
    }

    /// The state after one of [`Game::moves`].
    fn play(&self, state: &Self::State, chosen: &Self::Move) -> Self::State;

    /// How the game has ended, or `None` while it goes on, and then there is a move.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;
}

/// [`Game::pick`], from a list of the moves.
pub fn pick<M>(mut moves: Vec<M>, choose: impl FnOnce(usize) -> usize) -> Option<M> {
    (!moves.is_empty()).then(|| moves.swap_remove(choose(moves.len())))
}
