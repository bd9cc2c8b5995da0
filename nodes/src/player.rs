//! The protagonist and the antagonist, who know the rules and play at random.

use anyhow::{Result, ensure};
use kibitz_board::{Board, Game, Outcome, Position};
use kibitz_bus::Bus;
use kibitz_bus::msg::{Label, RequestId, Turn};
use kibitz_dice::Seed;
use kibitz_play::{fresh_move, is_legal};
use kibitz_rules::{BoardGame, State};
use kibitz_table::Viewer;

use crate::Journals;
use crate::agent::{Agent, Answer};
use crate::convert::game::label_code;

/// From this turn on, a player who can win at once does. Random chess is hardly ever won in time.
const LONG_GAME: u32 = 100;

/// Plays `game` as `who`.
pub async fn run(
    bus: &Bus,
    who: Viewer,
    game: &BoardGame,
    seed: Seed,
    journals: &Journals,
) -> Result<()> {
    let mut agent = Agent::new(bus, who, journals)?;
    let _there = bus.announce()?;
    loop {
        let turn = agent.next_turn().await?;
        let answer = match turn.task {
            Turn::CALIBRATE => {
                let board = agent.board(&turn, game.size()).await?;
                let is_empty = board.pieces().next().is_none();
                ensure!(is_empty, "a run starts with the board empty, and it is {board}");
                if who == Viewer::Protagonist {
                    // There is nothing to move, but the arm looks, and so gets its calibration.
                    agent.lay_out(&turn, &board).await?;
                }
                Answer::Done
            }
            Turn::SET_UP => agent.set_up(&turn, game.initial().position()).await?,
            Turn::WATCH => agent.look(&turn).await.map(|_| Answer::Done)?,
            Turn::MOVE => {
                let position = agent.position(&turn, game.size()).await?;
                // A game that is shown twice takes the arm's time and teaches nothing.
                let rolls =
                    agent.visits(&position).into_iter().map(|id| seed.dice(id.game, id.turn));
                let state = agent.state(game, turn.id, position);
                let win = (turn.id.turn >= LONG_GAME).then(|| winning_move(game, &state)).flatten();
                match (game.outcome(&state), win.or_else(|| fresh_move(game, &state, rolls))) {
                    (None, Some(next)) => {
                        agent.lay_out(&turn, &next).await.map(|()| Answer::Moved(next))?
                    }
                    (outcome, _) => Answer::Label(label_code(outcome)),
                }
            }
            Turn::JUDGE => {
                let position = agent.position(&turn, game.size()).await?;
                let is_earlier =
                    |then: &Turn| (then.id.game, then.id.turn) < (turn.id.game, turn.id.turn);
                let before = agent.seen(is_earlier).filter(|_| turn.id.turn > 0);
                let before = before.map(|board| {
                    let id = RequestId { turn: turn.id.turn - 1, ..turn.id };
                    agent.state(game, id, Position { board, to_move: position.to_move.opponent() })
                });
                Answer::Label(match is_legal(game, before.as_ref(), &position) {
                    true => label_code(game.outcome(&agent.state(game, turn.id, position))),
                    false if turn.phase == Turn::LEARNING => Label::REFUSED,
                    false => Label::ILLEGAL,
                })
            }
            _ => Answer::Done,
        };
        game.check()?;
        agent.answer(&turn, answer)?;
    }
}

fn winning_move(game: &BoardGame, state: &State) -> Option<Board> {
    let wins =
        |next: &Board| game.outcome(&game.play(state, next)) == Some(Outcome::Win(state.to_move));
    game.moves(state).into_iter().find(wins)
}
