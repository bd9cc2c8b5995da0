//! A game against a person at a table.

use std::time::Duration;

use anyhow::Result;
use kibitz_board::{Game, Player};
use kibitz_dice::Seed;
use kibitz_games::NamedGame;
use kibitz_people::{Ruling, judge, mending};
use kibitz_playing::{BoardContest, Contest, Search, TOP_LEVEL, Typed};
use kibitz_rules::Rules;
use kibitz_rules::State;
use kibitz_terminal::say;

use super::hands::{HANDS, by_hand};
use super::table::{Event, Station, Tabletop};
use crate::session::{ENDINGS, Session, which};

/// How long kibitz thinks about a move in a game that it has just been taught.
const THOUGHT: Duration = Duration::from_secs(1);

const COMMANDS: &str = "You can type hint, undo, rules, new or quit.";

pub async fn play(
    session: &Session,
    contest: &mut BoardContest,
    start: State,
    table: &mut Tabletop<impl Station>,
) -> Result<()> {
    let person = session.person;
    let side = contest.side(person);
    say(format!("You are {side}. After each move, take your hand away. {COMMANDS}"))?;
    if table.is_simulated() {
        say(format!("{HANDS} A square alone gets your own piece."))?;
    }
    let (mut states, mut games, mut is_new) = (vec![start], 0, true);
    // Whether the last of the states is still to appear on the table.
    let mut is_awaited = false;
    loop {
        let turns = states.len() - 1;
        let (state, seed) = (states[turns].clone(), session.seed.for_turn(games, turns as u32));
        let outcome = contest.outcome(&state)?;
        if std::mem::take(&mut is_new) {
            is_awaited = table.board != state.board;
            if is_awaited {
                table.lay_out(&state.board).await?;
            } else if outcome.is_none() && state.to_move != person {
                let (next, name, _) = contest.choose(&state, session.level, seed)?;
                say(format!("kibitz plays {name}."))?;
                states.push(next);
                is_new = true;
                continue;
            } else {
                say(format!("\n{}\n", contest.show(&state, &states[turns.saturating_sub(1)])))?;
                say(outcome.map_or("Your move.".into(), |outcome| {
                    format!("{}. Type new, undo or quit.", session.verdict(outcome, ENDINGS))
                }))?;
            }
        }
        match table.next().await? {
            Event::End => return Ok(()),
            Event::Board(seen) => match judge(contest.game(), &state, &seen) {
                Ruling::Unchanged => is_new = is_awaited,
                Ruling::Moved(next) if outcome.is_none() && state.to_move == person => {
                    states.push(next);
                    is_new = true;
                }
                _ if is_awaited => say(mending(&seen, &state.board))?,
                Ruling::Request(words) if outcome.is_none() => say(words)?,
                _ => {}
            },
            Event::Line(line) => match line.as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(()),
                "new" => {
                    states.truncate(1);
                    (games, is_new) = (games + 1, true);
                }
                "undo" => match (0..turns).rfind(|&turn| states[turn].to_move == person) {
                    Some(turn) => {
                        states.truncate(turn + 1);
                        is_new = true;
                    }
                    None => say("You have not moved yet.")?,
                },
                "hint" if outcome.is_none() => say(session.hint(contest, &state, seed)?)?,
                "rules" => say(contest.rules())?,
                _ => {
                    let is_due = table.board == state.board && outcome.is_none();
                    match if is_due { contest.typed(&state, &line) } else { Typed::Illegal } {
                        // No camera sees a pass.
                        Typed::Move(next) if next.board == state.board => {
                            states.push(next);
                            is_new = true;
                        }
                        typed if table.is_simulated() => {
                            act_out(typed, &line, person, table).await?
                        }
                        _ => say(COMMANDS)?,
                    }
                }
            },
        }
    }
}

/// Has the simulated hand make the move that `line` stands for, or else do what it says.
async fn act_out(
    typed: Typed<State>,
    line: &str,
    person: Player,
    table: &mut Tabletop<impl Station>,
) -> Result<()> {
    match (typed, by_hand(line, &table.board, Some(person))) {
        (Typed::Move(next), _) => table.play_by_hand(&next.board).await,
        (Typed::Ambiguous(names), _) => say(which(names)),
        (Typed::Illegal, Some(board)) => table.play_by_hand(&board).await,
        (Typed::Illegal, None) => say(format!("{HANDS} {COMMANDS}")),
    }
}

/// Plays by `rules` against its teachers, who move first.
pub async fn as_taught(rules: &Rules, table: &mut Tabletop<impl Station>, seed: u64) -> Result<()> {
    let named = NamedGame::new("the learned rules", rules)?;
    let start = named.game.initial();
    let (person, seed) = (start.to_move, Seed(seed));
    let session = Session { person, first: person, level: TOP_LEVEL, seed };
    play(&session, &mut BoardContest::new(named, Search::Best, THOUGHT)?, start, table).await
}
