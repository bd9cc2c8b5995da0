//! The words of a `go` command.

use std::time::Duration;

use anyhow::{Context, Result};
use kibitz_board::Player;
use kibitz_play::Budget;

/// What it takes to stop a search and get the move to the program.
const OVERHEAD: Duration = Duration::from_millis(4);
/// With a clock, it keeps this much in hand, and plans for so many more moves.
const RESERVE: Duration = Duration::from_millis(50);
const MOVES_LEFT: u32 = 28;
const KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
];

pub(super) struct Go<'a> {
    pub budget: Budget,
    pub depth: u32,
    /// Whether the move must wait for `stop`.
    pub is_endless: bool,
    pub moves: Vec<&'a str>,
}

impl<'a> Go<'a> {
    pub fn read(words: &[&'a str], mover: Player) -> Result<Self> {
        let after =
            |key: &str| words.iter().position(|&word| word == key).map(|at| &words[at + 1..]);
        // A clock that has run out may be sent as less than nothing.
        let number = |key: &str| -> Result<Option<u32>> {
            let read = |rest: &[&str]| {
                Some(rest.first()?.parse::<i64>().ok()?.clamp(0, u32::MAX.into()) as u32)
            };
            after(key)
                .map(|rest| read(rest).with_context(|| format!("{key} needs a whole number")))
                .transpose()
        };
        let time =
            |key| number(key).map(|own| own.map(|millis| Duration::from_millis(millis.into())));
        let [clock, increment] = [["wtime", "winc"], ["btime", "binc"]][mover.index()];
        let (increment, moves_left) = (time(increment)?.unwrap_or_default(), number("movestogo")?);
        let share = time(clock)?.map(|clock| {
            let usable = clock.saturating_sub(RESERVE);
            let share =
                usable / moves_left.unwrap_or(MOVES_LEFT).clamp(1, MOVES_LEFT) + increment * 3 / 4;
            share.min(usable * 3 / 4)
        });
        let limit = [time("movetime")?, share].into_iter().flatten().min();
        let (nodes, depth) = (
            number("nodes")?,
            number("depth")?.or(number("mate")?.map(|moves| moves.saturating_mul(2))),
        );
        let is_endless = after("infinite").or(after("ponder")).is_some()
            || (limit, nodes, depth) == (None, None, None);
        let moves = after("searchmoves").unwrap_or_default().iter().copied();
        Ok(Self {
            budget: Budget {
                steps: nodes.map_or(u64::MAX, u64::from),
                time: limit
                    .filter(|_| !is_endless)
                    .map_or(Duration::MAX, |own| own.saturating_sub(OVERHEAD)),
            },
            depth: depth.unwrap_or(u32::MAX),
            is_endless,
            moves: moves.take_while(|word| !KEYWORDS.contains(word)).collect(),
        })
    }
}
