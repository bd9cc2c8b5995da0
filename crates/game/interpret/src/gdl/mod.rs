//! Other people's GDL, for two players who take turns on a grid of cells.

mod layout;
mod reasoner;
mod translate;

use std::cmp::Ordering;
use std::collections::BTreeSet;

use kibitz_board::{Outcome, Position};
use kibitz_files::Fault;
use kibitz_rules::BoardGame;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use self::layout::{Layout, Sample};
use self::reasoner::{Prospect, Reasoner, State};
use crate::memory::{self, Answer, Oracle};

/// The board is found from random games, until they have had so many moves to choose from.
const MOVES_SAMPLED: usize = 1500;
/// A game is left after so many turns.
const TURNS_SAMPLED: usize = 300;

#[derive(Debug)]
struct Described {
    reasoner: Reasoner,
    layout: Layout,
}

fn misfit(cause: impl AsRef<str>) -> Fault {
    Fault::new(None, format!("the game does not fit: {}", cause.as_ref()))
}

/// The game, and what the person should know.
pub(crate) fn game(text: &str) -> Result<(BoardGame, Vec<String>), Fault> {
    let mut reasoner = Reasoner::new(text)?;
    let samples = sample(&mut reasoner)?;
    let layout = Layout::new(&reasoner.roles, &reasoner.base, &samples).map_err(misfit)?;
    let mut described = Described { reasoner, layout };
    let mut ignored = BTreeSet::new();
    for sample in &samples {
        ignored.extend(described.verify(sample)?);
    }
    let warning = |name| {
        format!(
            "`{name}` is not on the board, so it stays as at the start; that changed nothing in {} positions of random play",
            samples.len()
        )
    };
    let (board, _) = described.layout.split(&samples[0].state).map_err(misfit)?;
    let initial = Position { board, to_move: described.layout.sides[samples[0].role] };
    Ok((
        memory::game(kibitz_rules::Setting::new(initial), described)?,
        ignored.into_iter().map(warning).collect(),
    ))
}

fn sample(reasoner: &mut Reasoner) -> Result<Vec<Sample>, Fault> {
    let (initial, mut rng) = (reasoner.initial.clone(), ChaCha8Rng::seed_from_u64(0));
    let Prospect::Open(counts, _) = reasoner.prospect(&initial)? else {
        return Err(misfit("it is over before it begins"));
    };
    let (mut samples, mut moves) = (Vec::new(), 0);
    while moves < MOVES_SAMPLED {
        let mut next = Some(initial.clone());
        for role in (0..TURNS_SAMPLED).map(|turn| (turn + usize::from(counts[1] > counts[0])) % 2) {
            let Some(state) = next else { break };
            let nexts = nexts(reasoner.prospect(&state)?, role)?;
            (next, moves) = (nexts.choose(&mut rng).cloned(), moves + 1 + nexts.len());
            samples.push(Sample { state, role, nexts });
        }
    }
    Ok(samples)
}

fn nexts(prospect: Prospect, role: usize) -> Result<Vec<State>, Fault> {
    match prospect {
        Prospect::Open(counts, _) if counts[1 - role] > 1 => {
            Err(misfit("a player moves twice in a row"))
        }
        Prospect::Open(_, nexts) => Ok(nexts),
        Prospect::Over(_) => Ok(Vec::new()),
    }
}

impl Described {
    fn answer(&mut self, state: &State, role: usize) -> Result<Answer, Fault> {
        let prospect = self.reasoner.prospect(state)?;
        let outcome = match prospect {
            Prospect::Open(..) => None,
            Prospect::Over([first, second]) => Some(match first.cmp(&second) {
                Ordering::Greater => Outcome::Win(self.layout.sides[0]),
                Ordering::Less => Outcome::Win(self.layout.sides[1]),
                Ordering::Equal => Outcome::Draw,
            }),
        };
        let boards = nexts(prospect, role)?
            .into_iter()
            .map(|next| Ok(self.layout.split(&next).map_err(misfit)?.0));
        Ok(Answer {
            outcome,
            moves: Vec::from_iter(boards.collect::<Result<BTreeSet<_>, Fault>>()?),
        })
    }

    /// A position is only a board and a turn. If a state has more, that must make no difference; this
    /// gives its name.
    fn verify(&mut self, Sample { state, role, .. }: &Sample) -> Result<Option<String>, Fault> {
        let (board, _) = self.layout.split(state).map_err(misfit)?;
        let plain = self.layout.state(&Position { board, to_move: self.layout.sides[*role] });
        let Some(extra) = state.difference(&plain).chain(plain.difference(state)).next() else {
            return Ok(None);
        };
        let (theirs, ours) = (self.answer(state, *role)?, self.answer(&plain, *role));
        match ours.is_ok_and(|ours| (ours.outcome, ours.moves) == (theirs.outcome, theirs.moves)) {
            true => Ok(extra.as_call().map(|(name, _)| name.to_owned())),
            false => Err(misfit(format!(
                "it depends on {extra}, which is neither on the board nor the turn"
            ))),
        }
    }
}

impl Oracle for Described {
    fn ask(&mut self, position: &kibitz_rules::State) -> Result<Answer, Fault> {
        self.answer(&self.layout.state(position), self.layout.role(position.to_move))
    }
}
