//! A lesson at a table: people play, and type who has won.

use anyhow::Result;
use kibitz_board::{Board, Outcome, Player};
use kibitz_people::{Turns, mending};
use kibitz_play::square_name;
use kibitz_playing::picture;
use kibitz_teaching::Lesson;
use kibitz_terminal::say;

use super::hands::{HANDS, by_hand};
use super::playing::as_taught;
use super::table::{Event, Station, Tabletop};

const COMMANDS: &str = "When a game is over, type who won: x, o, or d for a draw. You can also type \
                        pass, u to leave it unfinished, forget, ask, yes, no, skip, play or quit.";

enum Stage {
    /// The people lay out the first game's start, and say when it is ready.
    Arranging,
    /// This game goes on once its last board is on the table.
    Awaiting(Turns),
    Watching(Turns),
}

impl Stage {
    /// How many have been made in the game that is being watched.
    fn turns(&self) -> usize {
        if let Self::Watching(turns) = self { turns.count() } else { 0 }
    }
}

pub async fn teach(
    lesson: &mut Lesson,
    table: &mut Tabletop<impl Station>,
    seed: u64,
) -> Result<()> {
    lesson.recall()?.iter().try_for_each(say)?;
    if table.is_simulated() {
        say(HANDS)?;
    }
    let mut stage = next_game(lesson.start(), table).await?;
    loop {
        let line = match (table.next().await?, &mut stage) {
            (Event::End, _) => break,
            (Event::Line(line), _) => line,
            (Event::Board(board), Stage::Watching(turns)) => {
                watch(turns, board)?;
                continue;
            }
            (Event::Board(board), Stage::Awaiting(turns)) if board == turns.last().1 => {
                say("kibitz is watching.")?;
                stage = Stage::Watching(turns.clone());
                continue;
            }
            (Event::Board(_), _) => continue,
        };
        match (line.as_str(), &mut stage) {
            ("quit" | "exit" | "q", _) => break,
            ("" | "start", Stage::Arranging) => {
                say(format!("\n{}\n\nkibitz is watching. {COMMANDS}", picture(&table.board, &[])))?;
                stage = Stage::Watching(Turns::new(table.board));
            }
            ("", _) => {}
            // Until someone moves, the outcome of a game is that of the question.
            (word, stage) if lesson.is_answer(word) && (word.len() > 1 || stage.turns() == 0) => {
                say(lesson.answer(word)?)?;
                if stage.turns() == 0 {
                    *stage = next_game(lesson.start(), table).await?;
                }
            }
            (key @ ("x" | "o" | "d" | "u"), Stage::Watching(turns)) => {
                let winner = Player::try_from(key.to_owned()).ok().map(Outcome::Win);
                match turns.record(winner.or((key == "d").then_some(Outcome::Draw))) {
                    Some(record) => {
                        say(lesson.add(record)?)?;
                        stage = next_game(lesson.start(), table).await?;
                    }
                    None => say("No one has moved yet.")?,
                }
            }
            ("pass", Stage::Watching(turns)) => {
                say(if turns.pass() { "A pass." } else { "No one has moved yet." })?
            }
            ("forget", _) => {
                if stage.turns() == 0 {
                    lesson.forget_last()?.iter().try_for_each(say)?;
                }
                stage = next_game(lesson.start(), table).await?;
            }
            ("ask", _) => {
                let (words, board) = lesson.ask();
                say(words)?;
                if let Some(board) = board {
                    stage = set_up(Turns::new(board), table).await?;
                }
            }
            ("play", _) => match lesson.rules() {
                Some(rules) => return as_taught(rules, table, seed).await,
                None => say("kibitz has no rules yet. Play a game first.")?,
            },
            (_, stage) => match by_hand(&line, &table.board, None).filter(|_| table.is_simulated())
            {
                Some(board) => table.play_by_hand(&board).await?,
                None => say(match stage {
                    Stage::Arranging => "Lay out your game's start, and press Enter.".into(),
                    Stage::Awaiting(turns) => mending(&table.board, &turns.last().1),
                    Stage::Watching(_) => COMMANDS.into(),
                })?,
            },
        }
    }
    match stage {
        Stage::Watching(turns) => turns.record(None).map_or(Ok(()), |game| say(lesson.add(game)?)),
        _ => Ok(()),
    }
}

fn watch(turns: &mut Turns, board: Board) -> Result<()> {
    let before = turns.last();
    match (turns.see(board), turns.last()) {
        (Err(changed), _) => say(format!(
            "Both sides have moved, on {}. Take the last move back, and then take your hands away after each.",
            Vec::from_iter(changed.into_iter().map(square_name)).join(", ")
        )),
        (Ok(()), last) if last == before => Ok(()),
        (Ok(()), (_, board)) => say(format!("{:>3}. {board}", turns.count())),
    }
}

async fn next_game(start: Option<Board>, table: &mut Tabletop<impl Station>) -> Result<Stage> {
    match start {
        Some(board) if board == table.board => set_up(Turns::new(board), table).await,
        Some(board) => {
            say("Lay out the start again for another game, or type ask or play.")?;
            table.play_by_hand(&board).await?;
            Ok(Stage::Awaiting(Turns::new(board)))
        }
        None => say("Lay out your game's start, and press Enter.").map(|()| Stage::Arranging),
    }
}

/// Has the last board of `turns` laid out: by the arm, or by the people if there is none.
async fn set_up(turns: Turns, table: &mut Tabletop<impl Station>) -> Result<Stage> {
    let board = turns.last().1;
    if board == table.board {
        return say("kibitz is watching.").map(|()| Stage::Watching(turns));
    }
    if !table.lay_out(&board).await? {
        say(mending(&table.board, &board))?;
    }
    Ok(Stage::Awaiting(turns))
}
