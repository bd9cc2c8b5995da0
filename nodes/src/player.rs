//! The protagonist and the antagonist, who know the rules and play at random.

use anyhow::{Result, ensure};
use kibitz_bus::Bus;
use kibitz_bus::msg::{Label, Turn};
use kibitz_play::{Dice, is_legal, random_move};
use kibitz_rules::{BoardGame, Game, Position};
use kibitz_table::Viewer;

use crate::agent::{Agent, Answer};
use crate::convert::game::label_code;

/// Plays `game` as `who`.
pub async fn run(bus: &Bus, who: Viewer, game: &BoardGame, dice: Dice) -> Result<()> {
    let mut agent = Agent::new(bus, who)?;
    let _there = bus.announce()?;
    // A player keeps no board between turns, but a judge must know what came before a move.
    let mut judged: Option<Position> = None;
    loop {
        let turn = agent.next_turn().await?;
        let answer = match turn.task {
            Turn::CALIBRATE => {
                let board = agent.look(&turn).await?;
                ensure!(
                    board.size() == game.size(),
                    "the table's board is {}, and the game's {}",
                    board.size(),
                    game.size()
                );
                if who == Viewer::Protagonist {
                    // There is nothing to move, but the arm looks, and so gets its calibration.
                    agent.lay_out(&turn, &board).await?;
                }
                Answer::Done
            }
            Turn::SET_UP => agent.set_up(&turn, game.initial()).await?,
            Turn::MOVE => {
                let position = agent.position(&turn).await?;
                let chosen =
                    random_move(game, &position, &mut dice.roll(turn.id.game, turn.id.turn));
                match (game.outcome(&position), chosen) {
                    (None, Some(next)) => {
                        agent.lay_out(&turn, &next).await.map(|()| Answer::Done)?
                    }
                    (outcome, _) => Answer::Label(label_code(outcome)),
                }
            }
            Turn::JUDGE => {
                let position = agent.position(&turn).await?;
                let before = judged.replace(position).filter(|_| turn.id.turn > 0);
                Answer::Label(match is_legal(game, before.as_ref(), &position) {
                    true => label_code(game.outcome(&position)),
                    false => Label::ILLEGAL,
                })
            }
            _ => Answer::Done,
        };
        agent.answer(turn.id, answer)?;
    }
}
