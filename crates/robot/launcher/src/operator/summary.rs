//! What the person is told at the end.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use kibitz_learn::{Learner, Question, open_questions};
use kibitz_nodes::observer::Report;
use kibitz_nodes::{Journals, Student, output};
use kibitz_play::{Comparison, compare};
use kibitz_records::log_file;
use kibitz_rules::BoardGame;

/// Enough to see all of any game on a 3×3 board.
const POSITIONS_COMPARED: usize = 50_000;

/// The report in `out`.
pub fn report(out: &Path) -> Result<Report> {
    Ok(serde_json::from_str(&kibitz_files::text(&out.join(output::REPORT))?)?)
}

/// What the games and the answers in `out` leave open.
fn questions(out: &Path) -> Result<Vec<Question>> {
    Ok(Learner::default().learn(&log_file::read(&out.join(output::GAMES))?)?.questions)
}

/// What the wannabe asked after so many `answers`. The bus carries no words from it, so `student` works
/// this out again from its log.
pub fn question(student: &mut Student, out: &Path, answers: usize) -> Result<Option<Question>> {
    let mut log = log_file::read(&out.join(output::GAMES))?;
    log.answers.truncate(answers);
    student.question(&log)
}

/// Removes the journals of a run that is over.
pub fn forget_journals(out: &Path) {
    Journals(Some(out.join(output::JOURNAL))).remove();
}

/// Says how the run in `out` went, and how its rules compare with the `truth`.
pub fn print(out: &Path, truth: &BoardGame) -> Result<()> {
    if ![output::REPORT, output::PROLOG].iter().all(|name| out.join(name).exists()) {
        let files = "The rules are in the wannabe's folder, and the bag in the observer's.";
        return Ok(writeln!(io::stdout(), "The run is finished. {files}")?);
    }
    let learned = kibitz_games::open(&out.join(output::PROLOG))?.game;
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
    truth.check()?;
    let questions = open_questions(&questions(out)?);
    let Report {
        readings,
        misreadings,
        manipulations,
        retries,
        interventions,
        games_watched,
        questions_asked,
        games_played_by_wannabe,
        illegal_moves_by_wannabe,
    } = report(out)?;
    let mut stdout = io::stdout().lock();
    writeln!(
        stdout,
        "{questions}\n{verdict}\n\
         Games watched: {games_watched}. Questions asked: {questions_asked}. Games played: {games_played_by_wannabe}. Illegal moves: {illegal_moves_by_wannabe}.\n\
         Boards read: {readings}. Misread: {misreadings}. Picks and puts: {manipulations}. Retries: {retries}. Helped by a person: {interventions}.\n\n\
         The files are in {}:",
        out.display()
    )?;
    for (name, what) in [
        (output::PROLOG, "the rules, for SWI-Prolog and kibitz"),
        (output::ENGLISH, "the rules in English"),
        (output::GAMES, "the games and the answers, as the wannabe saw them"),
        (output::PICTURE, "its last picture of the table"),
        (output::TABLE, "the table that was made for the game"),
        (output::BAG, "the whole run, as a ROS 2 bag"),
        (output::REPORT, "the counts above"),
    ] {
        if out.join(name).exists() {
            writeln!(stdout, "  {name:<12} {what}")?;
        }
    }
    Ok(())
}

/// What a run that ended early has left in `out`.
pub fn kept(out: &Path) -> String {
    let log = out.join(output::GAMES);
    match log_file::read(&log).map_or(0, |log| log.games.len()) {
        0 => "no game had finished".to_owned(),
        1 => format!("1 finished game is in {}", log.display()),
        games => format!("{games} finished games are in {}", log.display()),
    }
}
