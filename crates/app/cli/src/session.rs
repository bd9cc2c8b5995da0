//! The talk with the person, for any game.

use std::io::{self, Write};

use anyhow::Result;
use kibitz_board::{Outcome, Player};
use kibitz_dice::Seed;
use kibitz_playing::{Contest, TOP_LEVEL, Typed};
use kibitz_terminal::{say, typed};

pub const ENDINGS: [&str; 3] = ["You win", "kibitz wins", "It is a draw"];
/// `moves` lists at most so many.
const MOVES_LISTED: usize = 400;
/// After an illegal move, so many legal ones fit a line.
const MOVES_OFFERED: usize = 12;
const COMMANDS: &str =
    "You can also type hint, undo, moves, rules, level 1 to 5, new, help or quit.";

pub struct Session {
    pub person: Player,
    pub first: Player,
    pub level: u8,
    pub seed: Seed,
}

impl Session {
    pub fn run<C: Contest>(mut self, mut contest: C, start: C::State) -> Result<()> {
        let help = format!("{}\n{COMMANDS}", contest.help(&start));
        say(format!(
            "{help}\nYou are {}, and kibitz is at level {}.",
            contest.side(self.person),
            self.level
        ))?;
        let (mut states, mut games, mut is_new) = (vec![start], 0, true);
        loop {
            let turns = states.len() - 1;
            let (state, seed) = (states[turns].clone(), self.seed.for_turn(games, turns as u32));
            let outcome = contest.outcome(&state)?;
            if outcome.is_none() && self.first.after(turns) != self.person {
                let (next, name, _) = contest.choose(&state, self.level, seed)?;
                say(format!("kibitz plays {name}."))?;
                states.push(next);
                continue;
            }
            if std::mem::take(&mut is_new) {
                say(format!("\n{}\n", contest.show(&state, &states[turns.saturating_sub(1)])))?;
                if let Some(outcome) = outcome {
                    say(format!("{}. Type new, undo or quit.", self.verdict(outcome, ENDINGS)))?;
                }
            }
            let Some(line) = prompt(&contest.side(self.person))? else { return say("") };
            // Case matters only in a move.
            match &Vec::from_iter(line.to_lowercase().split_whitespace())[..] {
                [] => {}
                ["quit" | "exit" | "q"] => return Ok(()),
                ["help" | "?"] => say(&help)?,
                ["rules"] => say(contest.rules())?,
                ["new"] => {
                    states.truncate(1);
                    (games, is_new) = (games + 1, true);
                }
                ["undo"] => match (0..turns).rfind(|&turn| self.first.after(turn) == self.person) {
                    Some(turn) => {
                        states.truncate(turn + 1);
                        is_new = true;
                    }
                    None => say("You have not moved yet.")?,
                },
                ["level", level] => {
                    self.level = level
                        .parse()
                        .ok()
                        .filter(|level| (1..=TOP_LEVEL).contains(level))
                        .unwrap_or(self.level);
                    say(format!("kibitz is at level {}, of 1 to {TOP_LEVEL}.", self.level))?;
                }
                _ if outcome.is_some() => say("The game is over. Type new, undo or quit.")?,
                ["moves"] => say(listed(&contest, &state, MOVES_LISTED))?,
                ["hint"] => say(self.hint(&mut contest, &state, seed)?)?,
                _ => match contest.typed(&state, line.trim()) {
                    Typed::Move(next) => {
                        states.push(next);
                        is_new = true;
                    }
                    Typed::Ambiguous(names) => say(which(names))?,
                    Typed::Illegal => say(format!(
                        "That is not a legal move. {}",
                        listed(&contest, &state, MOVES_OFFERED)
                    ))?,
                },
            }
        }
    }

    pub fn hint<C: Contest>(&self, contest: &mut C, state: &C::State, seed: u64) -> Result<String> {
        let (_, name, end) = contest.choose(state, TOP_LEVEL, seed)?;
        let endings =
            [" You can force a win.", " kibitz can force a win.", " Perfect play is a draw."];
        Ok(format!("Try {name}.{}", end.map_or("", |end| self.verdict(end, endings))))
    }

    /// The words for a win of the person's, for one of kibitz's, or for a draw.
    pub fn verdict(&self, outcome: Outcome, [won, lost, drawn]: [&'static str; 3]) -> &'static str {
        match outcome {
            Outcome::Win(side) if side == self.person => won,
            Outcome::Win(_) => lost,
            Outcome::Draw => drawn,
        }
    }
}

/// `None` when the input ends.
fn prompt(side: &str) -> Result<Option<String>> {
    write!(io::stdout(), "{side}> ")?;
    io::stdout().flush()?;
    Ok(typed::line()?)
}

/// Asks which of the moves with these `names` is meant.
pub fn which(names: Vec<String>) -> String {
    format!("That fits {} moves. Type one of {}", names.len(), list(names, MOVES_LISTED))
}

fn listed<C: Contest>(contest: &C, state: &C::State, most: usize) -> String {
    let names = contest.moves(state).map(|(_, name)| name).take(most + 1).collect();
    format!("You can play {}", list(names, most))
}

fn list(mut names: Vec<String>, most: usize) -> String {
    let more = if names.split_off(most.min(names.len())).is_empty() { "." } else { ", and more." };
    names.join(", ") + more
}
