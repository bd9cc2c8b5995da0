//! The wannabe, who watches, learns, and then plays by what it learned.

use std::path::Path;

use anyhow::{Context, Result};
use kibitz_bus::msg::Turn;
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_learn::{Learned, Learner, Notebook};
use kibitz_play::{Dice, random_move};
use kibitz_rules::{BoardGame, Game, english, prolog};
use kibitz_table::Viewer;

use crate::agent::{Agent, Answer};
use crate::{output, watched};

/// Takes part in a run, and writes the games that it watched and the rules into `out`.
pub async fn run(bus: &Bus, dice: Dice, out: &Path) -> Result<()> {
    let (mut agent, mut labels) = (Agent::new(bus, Viewer::Wannabe)?, Inbox::default());
    for player in topics::PLAYERS {
        labels.listen(bus, topics::outcome(player), |label| label)?;
    }
    let _there = bus.announce()?;
    let (mut notebook, mut learned) = (Notebook::default(), None::<BoardGame>);
    loop {
        let turn = agent.next_turn().await?;
        watched::note_turn(&mut notebook, &turn);
        let rules = learned.as_ref().context("asked to play before learning");
        let answer = match turn.task {
            Turn::CALIBRATE | Turn::WATCH => {
                notebook.note_board(turn.id.game, turn.id.turn, agent.look(&turn).await?, &[]);
                Answer::Done
            }
            Turn::CLOSE | Turn::ABANDON if turn.phase == Turn::TRAINING => {
                while turn.task == Turn::CLOSE && !notebook.has_outcome(turn.id.game) {
                    watched::note_label(&mut notebook, &labels.next().await);
                }
                let log =
                    String::from_iter(notebook.games().iter().map(|game| game.record.to_line()));
                output::write(&out.join(output::GAMES), log)?;
                Answer::Done
            }
            Turn::LEARN => {
                let Learned { rules, questions, .. } = Learner::default()
                    .learn(&notebook.games())
                    .context("cannot learn this game")?;
                output::write(&out.join(output::PROLOG), prolog::print(&rules))?;
                output::write(&out.join(output::ENGLISH), english::print(&rules)?)?;
                learned = Some(BoardGame::compile(&rules)?);
                Answer::Ready(!questions.is_empty())
            }
            Turn::SET_UP => agent.set_up(&turn, rules?.initial()).await?,
            Turn::MOVE => {
                let position = agent.position(&turn).await?;
                // If its rules allow no move it leaves the board alone, and the judge will object.
                if let Some(next) =
                    random_move(rules?, &position, &mut dice.roll(turn.id.game, turn.id.turn))
                {
                    agent.lay_out(&turn, &next).await?;
                }
                Answer::Done
            }
            _ => Answer::Done,
        };
        agent.answer(turn.id, answer)?;
    }
}
