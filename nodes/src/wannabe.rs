//! The wannabe, who watches, learns, asks, and then plays by what it learned.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use kibitz_board::{Board, Game, Player, Position};
use kibitz_bus::msg::{Label, Turn};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_dice::Seed;
use kibitz_engine::{Advice, Evaluation, Method, Practice, Thinker, thinker};
use kibitz_learn::{Curiosity, Inquiry, Learner, Question, folder};
use kibitz_play::Budget;
use kibitz_records::log::{Log, Watched};
use kibitz_rules::BoardGame;
use kibitz_table::Viewer;

use crate::Journals;
use crate::agent::{Agent, Answer, Entry};
use crate::convert::game::is_label_before;
use crate::watched::Watcher;

/// For a move: about a fifth of a second, but counted in steps, so that a turn that is asked for twice is
/// played the same way twice.
const THOUGHT: Budget = Budget::steps(3_000_000);
/// For a game that is too large to solve: some seconds, counted in steps for the same reason.
const PRACTICE: Budget = Budget::steps(6_000_000);

/// Takes part in a run, and writes the games that it watched and the rules into `out`.
pub async fn run(bus: &Bus, seed: Seed, out: &Path, journals: &Journals) -> Result<()> {
    let (mut agent, mut labels) = (Agent::new(bus, Viewer::Wannabe, journals)?, Inbox::default());
    for player in topics::PLAYERS {
        labels.listen(bus, topics::outcome(player), |label| label)?;
    }
    let _there = bus.announce()?;
    // The same log gives the same rules and the same question, so a restart needs only the log.
    let (mut learned, mut asking) = (None, None);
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
            Turn::LEARN => {
                let log = log(agent.memory());
                (learned, asking) = (None, question(&mut learn(&log, out)?, &log)?);
                Answer::Ready(asking.is_some())
            }
            Turn::POSE | Turn::TRY => {
                if asking.is_none() {
                    let log = log(agent.memory());
                    asking = question(&mut learn(&log, out)?, &log)?;
                }
                ask(&mut agent, &turn, asking.as_ref()).await?
            }
            Turn::SET_UP | Turn::MOVE => {
                let rules = match learned.take() {
                    Some(rules) => rules,
                    None => {
                        Learned::new(BoardGame::new(learn(&log(agent.memory()), out)?.rules())?)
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
    let (to_move, [board, next]) = (question.asked.last_turn().first, question.turn());
    match turn.task {
        Turn::POSE => agent.set_up(turn, Position { board, to_move }).await,
        _ => agent.lay_out(turn, &next).await.map(|()| Answer::Moved(next)),
    }
}

/// What the wannabe asks next, after `log`. It can lay out only as many pieces as it has seen in play.
pub fn question(inquiry: &mut Inquiry, log: &Log) -> Result<Option<Question>> {
    let seen = || log.games.iter().flat_map(|game| &game.record.boards);
    let most = Player::BOTH.map(|side| seen().map(|board| board.count(side)).max().unwrap_or(0));
    let fits =
        |board: &Board| Player::BOTH.iter().all(|&side| board.count(side) <= most[side.index()]);
    let mut questions = inquiry.questions(Curiosity::Likely)?.into_iter();
    Ok(questions.find(|own| own.turn().iter().all(fits)))
}

/// The rules, and what practice has taught.
struct Learned {
    rules: BoardGame,
    evaluation: Option<Arc<Evaluation>>,
}

impl Learned {
    fn new(rules: BoardGame) -> Self {
        let compiled = rules.evaluator().filter(|_| thinker(&rules).wants_practice());
        let evaluation = compiled.map(|own| Practice::new(&own, PRACTICE).finish().into());
        Self { rules, evaluation }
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
    let advice = learned.thinker().advise(&state, Method::Best, THOUGHT, seed);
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
pub(crate) fn learn(log: &Log, out: &Path) -> Result<Inquiry> {
    let learn = || {
        let mut inquiry = Learner::default().inquire(log, &|_| ())?;
        inquiry.account().map(|_| inquiry)
    };
    let inquiry = learn().context("cannot learn this game")?;
    folder::write_rules(out, inquiry.rules())?;
    Ok(inquiry)
}
