//! The wannabe, who watches, learns, asks, and then plays by what it learned.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use kibitz_board::{Game, Position};
use kibitz_bus::msg::{Label, Turn};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_dice::Seed;
use kibitz_engine::{Advice, Evaluation, Method, Practice, Thinker, thinker};
use kibitz_learn::{Question, folder};
use kibitz_play::Budget;
use kibitz_records::log::{Log, Watched};
use kibitz_rules::{BoardGame, Rules};
use kibitz_table::Viewer;

use crate::agent::{Agent, Answer, Entry};
use crate::convert::game::is_label_before;
use crate::watched::Watcher;
use crate::{Journals, Student};

/// For a move: about a fifth of a second, but counted in steps, so that a turn that is asked for twice is
/// played the same way twice.
const THOUGHT: Budget = Budget::steps(3_000_000);
/// For a game that is too large to solve: some seconds, counted in steps for the same reason.
const PRACTICE: Budget = Budget::steps(6_000_000);

/// A step takes longer where there are very many moves. So both are divided by one more for each so many
/// moves at the start, beyond the usual.
const MOVES_A_SHARE: usize = 40;
const USUAL_MOVES: usize = 250;

/// Takes part in a run, and writes the games that it watched and the rules into `out`.
pub async fn run(bus: &Bus, seed: Seed, out: &Path, journals: &Journals) -> Result<()> {
    let (mut agent, mut labels) = (Agent::new(bus, Viewer::Wannabe, journals)?, Inbox::default());
    for player in topics::PLAYERS {
        labels.listen(bus, topics::outcome(player), |label| label)?;
    }
    let _there = bus.announce()?;
    // The same log gives the same rules and the same question, so a restart needs only the log.
    let (mut student, mut learned, mut asking) = (Student::default(), None, None);
    loop {
        let turn = agent.next_turn().await?;
        let answer = match turn.task {
            Turn::CALIBRATE | Turn::WATCH => agent.look(&turn).await.map(|_| Answer::Done)?,
            Turn::CLOSE | Turn::ABANDON if turn.phase != Turn::PLAYING => {
                let answer = match turn.task {
                    Turn::CLOSE => Answer::Filed(label_before(&turn, &mut labels).await),
                    _ => Answer::Done,
                };
                let closing = Entry::Said(turn.clone(), answer.clone());
                write_log(&log(agent.memory().iter().chain([&closing])), out)?;
                answer
            }
            // It sees how its own game has ended, even if the last move was its own.
            Turn::CLOSE | Turn::ABANDON => agent.look(&turn).await.map(|_| Answer::Done)?,
            Turn::LEARN => {
                let log = log(agent.memory());
                learn(&mut student, &log, out)?;
                (learned, asking) = (None, student.question(&log)?);
                Answer::Ready(asking.is_some())
            }
            Turn::POSE | Turn::TRY => {
                if asking.is_none() {
                    asking = student.question(&log(agent.memory()))?;
                }
                ask(&mut agent, &turn, asking.as_ref()).await?
            }
            Turn::SET_UP | Turn::MOVE => {
                let rules = match learned.take() {
                    Some(rules) => rules,
                    None => {
                        let rules = learn(&mut student, &log(agent.memory()), out)?;
                        student = Student::default();
                        Learned::new(BoardGame::new(&rules)?)
                    }
                };
                play(&mut agent, &turn, learned.insert(rules), seed).await?
            }
            _ => Answer::Done,
        };
        agent.answer(&turn, answer)?;
    }
}

async fn ask(agent: &mut Agent, turn: &Turn, question: Option<&Question>) -> Result<Answer> {
    let Some(question) = question else { return Ok(Answer::Done) };
    let played = question.played();
    if turn.task == Turn::POSE {
        return agent
            .set_up(turn, Position { board: played.boards[0], to_move: played.first })
            .await;
    }
    let step = turn.id.turn as usize + 1;
    let Some(&next) = played.boards.get(step) else { return Ok(Answer::Done) };
    agent.lay_out(turn, &next).await?;
    Ok(if step + 1 < played.boards.len() { Answer::PlaysOn(next) } else { Answer::Moved(next) })
}

/// The rules, and what practice has taught.
struct Learned {
    rules: BoardGame,
    evaluation: Option<Arc<Evaluation>>,
    thought: Budget,
}

impl Learned {
    fn new(rules: BoardGame) -> Self {
        let moves = rules.moves(&rules.initial()).len();
        let shares = 1 + (moves.saturating_sub(USUAL_MOVES) / MOVES_A_SHARE) as u32;
        let compiled = rules.evaluator().filter(|_| thinker(&rules).wants_practice());
        let evaluation =
            compiled.map(|own| Practice::new(&own, PRACTICE.divided(shares)).finish().into());
        Self { rules, evaluation, thought: THOUGHT.divided(shares) }
    }

    /// A new one for each move, since one that remembered would play otherwise after a restart.
    fn thinker(&self) -> Box<dyn Thinker> {
        let mut thinker = thinker(&self.rules);
        self.evaluation.iter().for_each(|evaluation| thinker.use_evaluation(evaluation.clone()));
        thinker
    }
}

async fn play(agent: &mut Agent, turn: &Turn, learned: &Learned, seed: Seed) -> Result<Answer> {
    let rules = &learned.rules;
    if turn.task == Turn::SET_UP {
        return agent.set_up(turn, rules.initial().position()).await;
    }
    let position = agent.position(turn, rules.size()).await?;
    // If by its rules the game is over, it leaves the board alone, and the judge will object.
    let seed = seed.for_turn(turn.id.game, turn.id.turn);
    let state = agent.state(rules, turn.id, position);
    let advice = learned.thinker().advise(&state, Method::Best, learned.thought, seed);
    match advice {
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

fn log<'a>(memory: impl IntoIterator<Item = &'a Entry>) -> Log {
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
    watcher.log()
}

pub(crate) fn write_log(log: &Log, out: &Path) -> Result<()> {
    let games = log.games.iter().map(|game| Watched::from(game.record.clone())).collect();
    folder::write_games(out, &Log { games, answers: log.answers.clone() }.to_text())
}

/// Learns, and writes the rules into `out`.
pub(crate) fn learn(student: &mut Student, log: &Log, out: &Path) -> Result<Rules> {
    let inquiry = student.study(log)?;
    inquiry.account().context("cannot learn this game")?;
    folder::write_rules(out, inquiry.rules())?;
    Ok(inquiry.rules().clone())
}
