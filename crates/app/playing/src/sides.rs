//! What the sides are called, and what they have.

use anyhow::{Result, bail};
use kibitz_board::{Owner, Player};
use kibitz_rules::{BoardGame, Setting, State};

/// The side that `text` stands for: `x`, `o`, its name, or the first letter of only its name.
pub fn read_side(setting: &Setting, text: &str) -> Result<Player> {
    let names = Player::BOTH.map(|side| setting.side_name(side));
    let wanted = text.trim().to_lowercase();
    let only = |fits: &dyn Fn(Player, &str) -> bool| {
        let fitting = Player::BOTH
            .into_iter()
            .filter(|&side| fits(side, &names[side.index()].to_lowercase()));
        let [side] = Vec::from_iter(fitting)[..] else { return None };
        Some(side)
    };
    let found = only(&|side, _| side.to_string() == wanted)
        .or_else(|| only(&|_, name| name == wanted))
        .or_else(|| only(&|_, name| wanted.chars().count() == 1 && name.starts_with(&wanted)));
    match (found, &setting.names) {
        (Some(side), _) => Ok(side),
        (None, [None, None]) => bail!("unknown side \"{text:.40}\": expected x or o"),
        (None, _) => {
            bail!("unknown side \"{text:.40}\": expected {} (x) or {} (o)", names[0], names[1])
        }
    }
}

/// A line for each side on what its letters stand for. A game of x and o needs none.
pub(crate) fn key(setting: &Setting) -> String {
    if setting.legend().is_plain() && setting.names == [None, None] {
        return String::new();
    }
    let line = |owner: Owner| {
        let kinds = setting.kinds.iter();
        let pieces =
            kinds.filter_map(|kind| Some(format!("{} {}", kind.piece(owner)?.letter(), kind.name)));
        let pieces = Vec::from_iter(pieces).join(", ");
        let owner = owner.map_or("Neutral".into(), |side| setting.side_name(side));
        (!pieces.is_empty()).then(|| format!("{owner}: {pieces}.\n"))
    };
    [Some(Player::X), Some(Player::O), None].into_iter().filter_map(line).collect()
}

/// Such as `In hand: White 7, Black 8.`, while any piece is.
pub(crate) fn hands(game: &BoardGame, state: &State) -> Option<String> {
    let (setting, mut held) = (game.setting(), Vec::new());
    for kind in &setting.kinds {
        for &piece in &kind.pieces {
            let count = game.hand(state, piece);
            let owner = piece.owner().map_or("neutral".into(), |side| setting.side_name(side));
            let name =
                if setting.kinds.len() > 1 { format!(" {}", kind.name) } else { String::new() };
            held.extend((count > 0).then(|| format!("{owner}{name} {count}")));
        }
    }
    (!held.is_empty()).then(|| format!("In hand: {}.", held.join(", ")))
}
