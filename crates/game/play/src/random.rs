use kibitz_board::Game;
use kibitz_dice::Seed;
use rand::Rng;
use rand::seq::IteratorRandom;

/// A game is left unfinished after this many turns, since pieces may go round in circles.
pub const PLY_LIMIT: u32 = 300;

/// One of the moves in `state`, each as likely as any other.
pub fn random_move<G: Game>(game: &G, state: &G::State, rng: &mut impl Rng) -> Option<G::Move> {
    game.moves(state).into_iter().choose(rng)
}

/// A random move that repeats no earlier one in `state` until all have had their turn. `rolls` has
/// the random numbers of each visit to `state`, ending with this one.
pub fn fresh_move<G: Game>(
    game: &G,
    state: &G::State,
    rolls: impl ExactSizeIterator<Item = impl Rng>,
) -> Option<G::Move> {
    let mut moves = game.moves(state);
    let rounds = rolls.len().checked_sub(1)?.checked_div(moves.len())?;
    let mut chosen = None;
    for mut rng in rolls.skip(rounds * moves.len()) {
        chosen = Some(moves.remove(rng.random_range(0..moves.len())));
    }
    chosen
}

/// The first `count` states of some games of random play.
pub fn random_states<G: Game>(game: &G, seed: Seed, count: usize) -> Vec<G::State> {
    let states_of = |number| {
        let mut rng = seed.dice(number, 0);
        let next = move |state: &G::State| {
            let chosen =
                game.outcome(state).is_none().then(|| random_move(game, state, &mut rng))??;
            Some(game.play(state, &chosen))
        };
        std::iter::successors(Some(game.initial()), next).take(PLY_LIMIT as usize)
    };
    (0..).flat_map(states_of).take(count).collect()
}
