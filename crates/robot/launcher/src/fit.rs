//! Whether a game can be played on a table.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use kibitz_board::{Game, Outcome, Player};
use kibitz_dice::Seed;
use kibitz_play::{invisible, random_game, reachable};
use kibitz_rules::{BoardGame, State};
use kibitz_table::Table;

use crate::tables;

/// Enough to see all of any game on a 3×3 board.
const POSITIONS_SEARCHED: usize = 50_000;
/// In a larger game the search stays near the start, so this many games are played out as well.
const GAMES_SAMPLED: u32 = 100;
const PLIES_SAMPLED: u32 = 400;

/// Fails if the robot cannot see what the boards of `game` show.
pub fn check_visible(game: &BoardGame) -> Result<()> {
    invisible(game).map_or(Ok(()), |cause| bail!(cause))
}

/// `wanted`, or else the first built-in table that `game` fits.
pub fn choose_table(game: &BoardGame, wanted: Option<PathBuf>) -> Result<PathBuf> {
    check_visible(game)?;
    ensure!(game.outcome(&game.initial()).is_none(), "the game is over before it begins");
    let candidates = wanted
        .map_or_else(|| Table::built_in_names().map(PathBuf::from).collect(), |name| vec![name]);
    let mut reasons = Vec::new();
    for name in candidates {
        let table = tables::named(&name)?;
        kibitz_nodes::arm::grasper(&table).with_context(|| name.display().to_string())?;
        match misfit(game, &table)? {
            Some(reason) => reasons.push(format!("on {}, {reason}", name.display())),
            None => return Ok(name),
        }
    }
    bail!("the game fits no table: {}", reasons.join("; "))
}

fn misfit(game: &BoardGame, table: &Table) -> Result<Option<String>> {
    if game.size() != table.size() {
        return Ok(Some(format!(
            "the board is {}, and the game needs {}",
            table.size(),
            game.size()
        )));
    }
    let mut known = reachable(game, POSITIONS_SEARCHED);
    let is_won = |state: &State| game.outcome(state).is_some_and(Outcome::is_decisive);
    game.check()?;
    ensure!(
        !known.is_complete || known.states.iter().any(is_won),
        "no one can ever win, so there is no decisive game to watch"
    );
    for number in (0..GAMES_SAMPLED).filter(|_| !known.is_complete) {
        known.states.extend(random_game(game, Seed(0), number, PLIES_SAMPLED).states(game));
    }
    game.check()?;
    Ok(Player::BOTH.into_iter().find_map(|player| {
        let needed = known.states.iter().map(|state| state.board.count(player)).max()?;
        let owned = table.cache(player).len();
        (needed > owned)
            .then(|| format!("{player} has {owned} pieces, and the game can need {needed}"))
    }))
}
