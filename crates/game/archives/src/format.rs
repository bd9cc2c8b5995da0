//! The three formats, each to and from the games that it can hold.

use std::path::Path;

use anyhow::{Result, anyhow};
use encoding_rs::{Encoding, UTF_8};
use kibitz_board::{Outcome, Player};
use kibitz_files::has_extension;
use kibitz_records::log::{Record, Watched};
use kibitz_records::{Transcript, Turn, sgf};
use kibitz_rules::Setting;

use crate::movetext::{self, Annotations, Movetext};
use crate::replay::{Entry, Replay, Rulebook};
use crate::{chess, draughts, othello, stones};

const OTHELLO: &str = "othello:8";
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2"];
/// Draughts gives two points for a win.
const PDN_RESULTS: [&str; 4] = ["2-0", "0-2", "1-1", "0-0"];

/// A format in which people keep games.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Portable Game Notation, for chess and Othello.
    Pgn,
    /// Portable Draughts Notation.
    Pdn,
    /// Smart Game Format.
    Sgf,
}

/// A game of a file, or why it cannot be read; with the line on which it begins.
pub(crate) type Reading = (usize, Result<Entry, String>);

impl Format {
    /// By the extension of `path`.
    pub fn of(path: &Path) -> Option<Self> {
        let all = [("pgn", Self::Pgn), ("pdn", Self::Pdn), ("sgf", Self::Sgf)];
        all.into_iter().find(|(extension, _)| has_extension(path, &[extension])).map(|own| own.1)
    }

    /// Hands each game in `bytes` to `take`, until that fails.
    pub(crate) fn read(
        self,
        rulebook: &mut Rulebook,
        bytes: &[u8],
        take: &mut dyn FnMut(Reading) -> Result<()>,
    ) -> Result<()> {
        // Moves are ASCII, so any encoding that includes it reads as well as UTF-8 does.
        let (text, ..) = UTF_8.decode(bytes);
        if self == Self::Sgf {
            // In Shift JIS or GBK, half of a character can be a bracket.
            let label = text.split_once("CA[").and_then(|(_, rest)| rest.split_once(']'));
            let stated = label.and_then(|(label, _)| Encoding::for_label(label.as_bytes()));
            let (text, ..) = stated.map_or(UTF_8, Encoding::output_encoding).decode(bytes);
            let mut lines = sgf::main_lines(&text);
            return lines.try_for_each(|(at, line)| {
                take((at, line.and_then(|own| stones::read(rulebook, &own))))
            });
        }
        let is_result: fn(&str) -> bool = match self {
            Self::Pdn => |word| RESULTS.contains(&word) || PDN_RESULTS.contains(&word),
            _ => |word| RESULTS.contains(&word),
        };
        for game in movetext::games(&text, is_result) {
            let replays =
                if self == Self::Pdn { pdn(rulebook, &game) } else { pgn(rulebook, &game) };
            let entry = replays.map(|mut replay| {
                if game.is_unclosed {
                    replay.stop("a comment or a variation is not closed".into());
                }
                replay.finish(game.result())
            });
            take((game.line, entry))?;
        }
        Ok(())
    }

    /// The text of a file of `games`. One with a gap becomes two.
    pub fn write(self, games: &[Watched]) -> Result<String> {
        let (mut rulebook, mut records) = (Rulebook::default(), Vec::new());
        for game in games {
            records.extend(game.stretches().into_iter().map(|(_, record)| (record, None)));
            records.last_mut().into_iter().for_each(|last| last.1 = game.notes.result);
        }
        if self == Self::Sgf {
            return stones::write(&mut rulebook, &records).map_err(|cause| anyhow!(cause));
        }
        let text = |(number, (record, result)): (usize, &(Record, Option<Outcome>))| {
            let text = self.movetext(&mut rulebook, (record, &Annotations::default()), |_| {
                record.outcome.or(*result)
            });
            text.map_err(|cause| anyhow!("game {number}: {cause}"))
        };
        Ok((1..).zip(&records).map(text).collect::<Result<Vec<_>>>()?.join("\n"))
    }

    /// The text of a PGN or PDN file of recorded games, with a comment on each doubtful move. A header's
    /// result is in SGF's spelling, or is `1-0` or `0-1`, where 1 is for the side that moves first.
    pub fn write_recorded(self, games: &[(Transcript, sgf::Header)]) -> Result<String> {
        let mut rulebook = Rulebook::default();
        let text = |(game, header): &(Transcript, sgf::Header)| {
            let (white, black) = (header.white.as_deref(), header.black.as_deref());
            let notes = Annotations {
                white,
                black,
                comments: game.turns.iter().map(Turn::comment).collect(),
            };
            let result = |setting: &Setting| match header.result.as_deref() {
                None => game.outcome,
                Some("0") => Some(Outcome::Draw),
                Some("1-0") => Some(Outcome::Win(Player::X)),
                Some("0-1") => Some(Outcome::Win(Player::O)),
                Some(other) => {
                    let has_won =
                        |&side: &Player| other.starts_with(draughts::colour(setting, side));
                    Player::BOTH.into_iter().find(has_won).map(Outcome::Win)
                }
            };
            self.movetext(&mut rulebook, (&game.to_log(), &notes), result)
                .map_err(|cause| anyhow!(cause))
        };
        Ok(games.iter().map(text).collect::<Result<Vec<_>>>()?.join("\n"))
    }

    fn movetext(
        self,
        rulebook: &mut Rulebook,
        (record, notes): (&Record, &Annotations),
        result: impl Fn(&Setting) -> Option<Outcome>,
    ) -> Result<String, String> {
        let (names, of) = match self {
            Self::Pdn => (
                draughts::TYPES.map(|own| own.1),
                "checkers or international draughts, with the letters M and K",
            ),
            _ => (["chess", OTHELLO], "chess, with FEN's letters, or Othello from its start"),
        };
        let mut furthest = 0;
        for (place, name) in names.into_iter().enumerate() {
            let replay = rulebook.replay(name)?;
            let setting = replay.game.setting();
            let (tags, namer): (Vec<_>, fn(&Replay, &_) -> _) = match name {
                "chess" if record.boards[0].size() == setting.size() => {
                    (chess::set_up(setting, record), chess::write)
                }
                OTHELLO if record.positions().next() == Some(setting.initial) => {
                    (vec![("Variant", "Othello".into())], othello::write)
                }
                "chess" | OTHELLO => continue,
                _ if record.boards[0].size() != setting.size() => continue,
                _ => {
                    let number = ("GameType", draughts::TYPES[place].0.into());
                    (
                        [number].into_iter().chain(draughts::set_up(setting, record)).collect(),
                        draughts::write,
                    )
                }
            };
            let result = result(setting);
            match replay.names(record, namer) {
                Ok(moves) => {
                    return Ok(movetext::write(&tags, record.first, (&moves, notes), result));
                }
                Err(turn) => furthest = furthest.max(turn),
            }
        }
        Err(match furthest {
            0 => format!("this format is only for {of}"),
            turn => format!("turn {turn} is no legal move, and this format is only for {of}"),
        })
    }
}

fn pgn(rulebook: &mut Rulebook, game: &Movetext) -> Result<Replay, String> {
    let is_among = |names: &[&str]| {
        game.tag("Variant")
            .is_none_or(|variant| names.iter().any(|name| name.eq_ignore_ascii_case(variant)))
    };
    let read = |rulebook: &mut Rulebook, name| match name {
        OTHELLO => Ok(othello::read(rulebook.replay(name)?, game)),
        _ => chess::read(rulebook.replay(name)?, game),
    };
    let names = [
        ("chess", is_among(&chess::NAMES)),
        (OTHELLO, is_among(&othello::NAMES) && game.tag("FEN").is_none()),
    ];
    furthest(names.into_iter().filter(|own| own.1).map(|own| read(rulebook, own.0))).unwrap_or_else(
        || {
            let variant = game.tag("Variant").unwrap_or_default();
            Err(format!(
                "it is of the variant {variant:.40}, and kibitz reads only plain chess and Othello"
            ))
        },
    )
}

fn pdn(rulebook: &mut Rulebook, game: &Movetext) -> Result<Replay, String> {
    let readings = draughts::candidates(game)?
        .into_iter()
        .map(|name| draughts::read(rulebook.replay(name)?, game));
    furthest(readings).unwrap_or_else(|| Err("it is of no known game".into()))
}

/// A record often does not say which game it is of. This is the first reading that is whole, or else the
/// one that goes furthest.
fn furthest(
    readings: impl Iterator<Item = Result<Replay, String>>,
) -> Option<Result<Replay, String>> {
    let turns = |reading: &Result<Replay, String>| reading.as_ref().ok().map(Replay::turns);
    let mut best = None;
    for reading in readings {
        if reading.as_ref().is_ok_and(|replay| replay.fault.is_none()) {
            return Some(reading);
        }
        best = best.filter(|best| turns(best) >= turns(&reading)).or(Some(reading));
    }
    best
}
