use std::path::PathBuf;

use anyhow::Result;
use kibitz_board::Game;
use kibitz_play::{Comparison, compare};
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
        let text = match compare(a, b, self.positions as usize) {
            Comparison::Differ(at) if at.one.position() != at.other.position() => {
                format!(
                    "They differ at the start.\n{}",
                    both(at.one.to_string(), at.other.to_string())
                )
            }
            Comparison::Differ(at) => {
                let (one, other) = ((a, &at.one), (b, &at.other));
                format!("They differ at {at}.\n{}", both(side_of(one, other), side_of(other, one)))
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
