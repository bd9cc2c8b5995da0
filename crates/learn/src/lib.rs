//! Learns a game's rules from watched games, by inductive logic programming.
//!
//! The initial board comes first, then the moves from legal examples alone, then the endings, for
//! which "has no move" means no learned move. Every choice is made by description length: the
//! rules that, together with the games given those rules, take the fewest bits.

mod endings;
mod examples;
mod moves;
mod notebook;
mod vocabulary;

use kibitz_rules::form::{Facing, Rules};
use kibitz_rules::log::Record;
use kibitz_rules::{Board, Fault, Outcome, Player, Position};

use self::examples::Examples;
pub use self::notebook::Notebook;

/// A description length.
type Bits = f64;

/// The cost of a forward that does not lead from a side's own pieces toward the other side's.
const ODD_FACING: Bits = 4.0;

/// Why no rules were learned. Games are counted from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Error {
    #[error("no game shows a move")]
    NoMoves,
    #[error("game {game} has boards of another size than the first game")]
    MixedSizes { game: usize },
    #[error("game {game}: no rule that kibitz can state lets {player} go from {before} to {after}")]
    UnexplainedMove { game: usize, player: Player, before: Box<Board>, after: Box<Board> },
    #[error("no {} rules that kibitz can state cover all the moves", moves::MAX_CLAUSES)]
    TooManyKindsOfMove,
    #[error(
        "game {game}: no rules that kibitz can state explain the outcome {outcome} at {position}, \
         and fit the other games too"
    )]
    UnexplainedEnding { game: usize, outcome: Outcome, position: Box<Position> },
    #[error("the rules cannot be compiled: {0}")]
    Compile(#[from] Fault),
}

/// The rules that best explain `games`.
pub fn learn(games: &[Record]) -> Result<Rules, Error> {
    let examples = Examples::of(games)?;
    let natural = natural_facing(&examples.initial.board);
    let attempts = Facing::ALL.map(|facing| {
        let (bits, rules) = learn_facing(&examples, facing)?;
        let is_odd = natural.is_some_and(|natural| natural != facing);
        Ok((bits + if is_odd { ODD_FACING } else { 0.0 }, rules))
    });
    let best = attempts.iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
    match best {
        Some((_, rules)) => Ok(rules.clone()),
        None => attempts[natural.unwrap_or_default() as usize].clone().map(|(_, rules)| rules),
    }
}

fn learn_facing(examples: &Examples, facing: Facing) -> Result<(Bits, Rules), Error> {
    let blank = Rules { initial: examples.initial, facing, moves: Vec::new(), endings: Vec::new() };
    let attempt = |dead_ends: &[Position]| {
        let (move_bits, moves) = moves::learn(examples, dead_ends, &blank)?;
        let movement = Rules { moves, ..blank.clone() };
        let (ending_bits, endings) = endings::learn(examples, &movement)?;
        Ok((move_bits + ending_bits, Rules { endings, ..movement }))
    };
    // A game may have ended for want of a move where the shortest rules of movement would allow
    // one. Then the moves are learned again, with that position as one that has none.
    let first = attempt(&[]);
    let (mut latest, mut dead_ends) = (first.clone(), Vec::new());
    while let Err(Error::UnexplainedEnding { position, .. }) = &latest
        && !dead_ends.contains(&**position)
    {
        dead_ends.push(**position);
        latest = attempt(&dead_ends);
    }
    latest.or(first)
}

/// The way from the middle of x's pieces to the middle of o's, if one way stands out.
fn natural_facing(board: &Board) -> Option<Facing> {
    let pieces = |player| board.size().squares().filter(move |&s| board.at(s) == Some(player));
    let lead = |facing: Facing| -> i32 {
        let ahead = |x| pieces(Player::O).map(move |o| facing.leap(Player::X, x, o).0);
        pieces(Player::X).flat_map(ahead).sum()
    };
    let beats_all = |&one: &Facing| Facing::ALL.iter().all(|&f| f == one || lead(one) > lead(f));
    Facing::ALL.into_iter().find(beats_all)
}

/// The games, counted from 1, that do not start from `initial`.
pub fn other_starts(games: &[Record], initial: &Position) -> Vec<usize> {
    let differs = |game: &Record| game.positions().next().as_ref() != Some(initial);
    (1..).zip(games).filter(|(_, game)| differs(game)).map(|(number, _)| number).collect()
}
