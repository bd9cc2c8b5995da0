use std::path::PathBuf;

use anyhow::Result;
use kibitz_board::{Board, Game};
use kibitz_play::{Comparison, MoveNotation, compare_with_history};
use kibitz_playing::Answer;
use kibitz_rules::{BoardGame, State};
use kibitz_terminal::say;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz compare hexapawn hexapawn-a")]
pub struct Compare {
    /// A built-in game, or a rules file
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// How many positions to search from the start, and then in random games
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(1..=2_000_000))]
    positions: u32,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let named = [
            kibitz_games::open(&self.a)?.with_warnings(),
            kibitz_games::open(&self.b)?.with_warnings(),
        ];
        let [a, b] = named.each_ref().map(|named| &named.game);
        let both = |one: String, other: String| {
            format!("  {}: {one}\n  {}: {other}", self.a.display(), self.b.display())
        };
        let (comparison, history) = compare_with_history(a, b, self.positions as usize);
        let text = match comparison {
            Comparison::Differ(at) if at.one.position() != at.other.position() => {
                format!(
                    "They differ at the start.\n{}",
                    both(at.one.to_string(), at.other.to_string())
                )
            }
            Comparison::Differ(at) => {
                let (one, other) = ((a, &at.one), (b, &at.other));
                let sides = both(side_of(one, other), side_of(other, one));
                // The position alone shows most differences, and the moves to it would be noise.
                let alone = |game: &BoardGame| Answer::new(game, &game.state(at.one.position()));
                if alone(a) == Answer::new(a, &at.one) && alone(b) == Answer::new(b, &at.other) {
                    format!("They differ at {at}.\n{sides}")
                } else {
                    let moves = moves_through(a, history.iter().skip(1).chain([&at.one.board]));
                    format!("They differ at {at}, after {moves}.\n{sides}")
                }
            }
            Comparison::Same(count) => format!("They agree in all {count} reachable positions."),
            Comparison::SameSoFar(near, far) => format!(
                "They agree in the {near} positions nearest the start, and in {far} of random games. There are more."
            ),
        };
        named.iter().try_for_each(kibitz_games::NamedGame::check)?;
        say(text)
    }
}

/// The names of the moves that lead from the start through `boards`.
fn moves_through<'a>(game: &BoardGame, boards: impl Iterator<Item = &'a Board>) -> String {
    let (notation, mut state) = (MoveNotation::new(game.setting()), game.initial());
    let mut played = Vec::new();
    for board in boards {
        let nexts = game.moves(&state);
        let mut named = notation.names(&state, &nexts).into_iter().zip(&nexts);
        played.extend(named.find(|(_, next)| *next == board).map(|(name, _)| name));
        state = game.play(&state, board);
    }
    played.join(" ")
}

/// What `game` says of a position in which `other` differs.
fn side_of(
    (game, state): (&BoardGame, &State),
    (other, their_state): (&BoardGame, &State),
) -> String {
    let theirs = other.moves(their_state);
    let extra = Vec::from_iter(
        game.moves(state).into_iter().filter(|m| !theirs.contains(m)).map(String::from),
    );
    match (game.outcome(state), other.outcome(their_state)) {
        (Some(outcome), _) => format!("the outcome is {outcome}"),
        (None, Some(_)) => "the game goes on".to_owned(),
        (None, None) if extra.is_empty() => "has no move that the other lacks".to_owned(),
        (None, None) => format!("also allows {}", extra.join(", ")),
    }
}
