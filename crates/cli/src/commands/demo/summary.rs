//! What the person is told at the end.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use kibitz_learn::Learner;
use kibitz_nodes::observer::Report;
use kibitz_nodes::output;
use kibitz_play::{Comparison, compare};
use kibitz_rules::BoardGame;

use crate::commands::learn::open_questions;
use crate::files;

/// Enough to see all of any game on a 3×3 board.
const POSITIONS_COMPARED: usize = 50_000;

/// Says how the run in `out` went, and how its rules compare with the `truth`.
pub fn print(out: &Path, truth: &BoardGame) -> Result<()> {
    let report: Report = serde_json::from_str(&files::text(&out.join(output::REPORT))?)?;
    let learned = files::game(&out.join(output::PROLOG))?.game;
    let verdict = match compare(truth, &learned, POSITIONS_COMPARED) {
        Comparison::Differ(position) => format!(
            "The learned rules differ from the true ones at {position}.\n\
             The games watched may not have shown every rule: try a larger --games."
        ),
        Comparison::Same(n) => {
            format!("The learned rules match the true ones in all {n} reachable positions.")
        }
        Comparison::SameSoFar(near, far) => {
            format!("The learned rules match the true ones in all {} positions tried.", near + far)
        }
    };
    let questions = open_questions(
        &Learner::default().learn(&files::games(&out.join(output::GAMES))?)?.questions,
    );
    let Report {
        readings,
        misreadings,
        manipulations,
        retries,
        games_watched,
        games_played_by_wannabe,
        illegal_moves_by_wannabe,
        ..
    } = report;
    let mut stdout = io::stdout().lock();
    writeln!(
        stdout,
        "{questions}\n{verdict}\n\
         Games watched: {games_watched}. Games played: {games_played_by_wannabe}. Illegal moves: {illegal_moves_by_wannabe}.\n\
         Boards read: {readings}. Misread: {misreadings}. Picks and puts: {manipulations}. Retries: {retries}.\n\n\
         The files are in {}:",
        out.display()
    )?;
    for (name, what) in [
        (output::PROLOG, "the rules, for SWI-Prolog and kibitz"),
        (output::ENGLISH, "the rules in English"),
        (output::GAMES, "the games, as the wannabe saw them"),
        (output::PICTURE, "its last picture of the table"),
        (output::BAG, "the whole run, as a ROS 2 bag"),
        (output::REPORT, "the counts above"),
    ] {
        writeln!(stdout, "  {name:<12} {what}")?;
    }
    Ok(())
}

/// What a run that ended early has left in `out`.
pub fn kept(out: &Path) -> String {
    let log = out.join(output::GAMES);
    match files::text(&log).map_or(0, |text| text.lines().count()) {
        0 => "no game had finished".to_owned(),
        1 => format!("1 finished game is in {}", log.display()),
        games => format!("{games} finished games are in {}", log.display()),
    }
}
