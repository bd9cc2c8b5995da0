//! The wannabe, who watches, learns, and then plays by what it learned.

use std::path::Path;

use anyhow::{Context, Result};
use kibitz_board::Game;
use kibitz_bus::msg::{Label, Turn};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_dice::Seed;
use kibitz_learn::{Learned, Learner, folder};
use kibitz_play::{Advice, Budget, Method, thinker};
use kibitz_records::log::Watched;
use kibitz_rules::BoardGame;
use kibitz_table::Viewer;

use crate::Journals;
use crate::agent::{Agent, Answer, Entry};
use crate::convert::game::is_label_before;
use crate::watched::Watcher;

/// For a move: about a fifth of a second, but counted in steps, so that a turn that is asked for twice is
/// played the same way twice.
const THOUGHT: Budget = Budget::steps(3_000_000);

/// Takes part in a run, and writes the games that it watched and the rules into `out`.
pub async fn run(bus: &Bus, seed: Seed, out: &Path, journals: &Journals) -> Result<()> {
    let (mut agent, mut labels) = (Agent::new(bus, Viewer::Wannabe, journals)?, Inbox::default());
    for player in topics::PLAYERS {
        labels.listen(bus, topics::outcome(player), |label| label)?;
    }
    let _there = bus.announce()?;
    let mut learned = None;
    loop {
        let turn = agent.next_turn().await?;
        let answer = match turn.task {
            Turn::CALIBRATE | Turn::WATCH => agent.look(&turn).await.map(|_| Answer::Done)?,
            Turn::CLOSE | Turn::ABANDON if turn.phase == Turn::TRAINING => {
                let answer = match turn.task {
                    Turn::CLOSE => Answer::Filed(label_before(&turn, &mut labels).await),
                    _ => Answer::Done,
                };
                let closing = Entry::Said(turn.clone(), answer.clone());
                write_log(&games(agent.memory().iter().chain([&closing])), out)?;
                answer
            }
            Turn::LEARN => {
                learned = None;
                Answer::Ready(!learn(&games(agent.memory()), out)?.questions.is_empty())
            }
            Turn::SET_UP | Turn::MOVE => {
                // The same games give the same rules, so a restart needs only the games.
                let rules = match learned.take() {
                    Some(rules) => rules,
                    None => BoardGame::new(&learn(&games(agent.memory()), out)?.rules)?,
                };
                play(&mut agent, &turn, learned.insert(rules), seed).await?
            }
            _ => Answer::Done,
        };
        agent.answer(&turn, answer)?;
    }
}

async fn play(agent: &mut Agent, turn: &Turn, rules: &BoardGame, seed: Seed) -> Result<Answer> {
    if turn.task == Turn::SET_UP {
        return agent.set_up(turn, rules.initial().position()).await;
    }
    let position = agent.position(turn, rules.size()).await?;
    // If by its rules the game is over, it leaves the board alone, and the judge will object.
    let seed = seed.for_turn(turn.id.game, turn.id.turn);
    let state = agent.state(rules, turn.id, position);
    match thinker(rules).advise(&state, Method::Best, THOUGHT, seed) {
        Some(Advice { board, .. }) => {
            agent.lay_out(turn, &board).await.map(|()| Answer::Moved(board))
        }
        None => Ok(Answer::Done),
    }
}

/// The label that answered the turn before this one.
async fn label_before(turn: &Turn, labels: &mut Inbox<Label>) -> Label {
    loop {
        let label = labels.next().await;
        if is_label_before(&label, turn) {
            return label;
        }
    }
}

fn games<'a>(memory: impl IntoIterator<Item = &'a Entry>) -> Vec<Watched> {
    let mut watcher = Watcher::default();
    for entry in memory {
        let (Entry::Saw(turn, _) | Entry::Said(turn, _)) = entry;
        watcher.turn(turn);
        match entry {
            Entry::Saw(_, board) => watcher.board(turn.id, *board),
            Entry::Said(_, Answer::Filed(label)) => watcher.label(label),
            Entry::Said(..) => {}
        }
    }
    watcher.games()
}

pub(crate) fn write_log(games: &[Watched], out: &Path) -> Result<()> {
    folder::write_games(out, &String::from_iter(games.iter().map(|game| game.record.to_line())))
}

/// Learns, and writes the rules into `out`.
pub(crate) fn learn(games: &[Watched], out: &Path) -> Result<Learned> {
    let learned = Learner::default().learn(games).context("cannot learn this game")?;
    folder::write_rules(out, &learned.rules)?;
    Ok(learned)
}
