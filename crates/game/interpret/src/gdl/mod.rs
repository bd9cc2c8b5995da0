//! Other people's GDL, for two players who take turns on a grid of cells.

mod census;
mod domains;
mod grid;
mod kinds;
mod layout;
mod reasoner;
mod translate;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Board, Outcome, Position};
use kibitz_files::Fault;
use kibitz_languages::sexp::Sexp;
use kibitz_rules::BoardGame;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use self::grid::Sample;
use self::layout::Layout;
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
    /// Whether a fact beside the board and the turn matters.
    remembers: bool,
    /// The game that was last asked about, since the next one mostly begins the same.
    trail: Vec<Step>,
}

/// A position in a game, and what can follow it.
#[derive(Debug)]
struct Step {
    position: Position,
    outcome: Option<Outcome>,
    nexts: BTreeMap<Board, State>,
}

/// A relation of the state that is neither the board nor the turn, by whether it made a difference.
enum Extra {
    Idle(String),
    Needed(String),
}

fn misfit(cause: impl AsRef<str>) -> Fault {
    Fault::new(None, format!("the game does not fit: {}", cause.as_ref()))
}

/// The game, and what the person should know.
pub(crate) fn game(text: &str) -> Result<(BoardGame, Vec<String>), Fault> {
    let mut reasoner = Reasoner::new(text)?;
    let samples = sample(&mut reasoner)?;
    let layout = Layout::new(&reasoner, &samples).map_err(misfit)?;
    let mut described = Described { reasoner, layout, trail: Vec::new(), remembers: false };
    let mut ignored = BTreeSet::new();
    let mut warnings = Vec::new();
    for sample in &samples {
        match described.extra(sample)? {
            Some(Extra::Idle(name)) => drop(ignored.insert(name)),
            Some(Extra::Needed(name)) => {
                (described.remembers, ignored) = (true, BTreeSet::new());
                warnings.push(format!(
                    "`{name}` is not on the board, so kibitz follows each game from its start; a position with no history has it as at the start"
                ));
                break;
            }
            None => {}
        }
    }
    warnings.extend(ignored.into_iter().map(|name| {
        format!(
            "`{name}` is not on the board, so it stays as at the start; that changed nothing in {} positions of random play",
            samples.len()
        )
    }));
    for sample in samples.iter().filter(|_| described.remembers) {
        described.by_board(sample.nexts.clone())?;
    }
    let setting = described.layout.setting.clone();
    Ok((memory::game(setting, described)?, warnings))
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
    fn step(&mut self, position: Position, state: &State) -> Result<Step, Fault> {
        let prospect = self.reasoner.prospect(state)?;
        let outcome = match prospect {
            Prospect::Open(..) => None,
            Prospect::Over([first, second]) => Some(match first.cmp(&second) {
                Ordering::Greater => Outcome::Win(self.layout.sides[0]),
                Ordering::Less => Outcome::Win(self.layout.sides[1]),
                Ordering::Equal => Outcome::Draw,
            }),
        };
        let nexts = self.by_board(nexts(prospect, self.layout.role(position.to_move))?)?;
        Ok(Step { position, outcome, nexts })
    }

    /// A move is only the board that it leads to, so that must decide all else that matters.
    fn by_board(&self, states: Vec<State>) -> Result<BTreeMap<Board, State>, Fault> {
        let mut all = BTreeMap::<Board, State>::new();
        for state in states {
            let (board, _) = self.layout.split(&state).map_err(misfit)?;
            let twin = all.get(&board).filter(|_| self.remembers);
            if let Some(fact) = twin.and_then(|twin| twin.symmetric_difference(&state).next()) {
                return Err(misfit(format!(
                    "two moves lead to the same board, and differ in {fact}"
                )));
            }
            all.insert(board, state);
        }
        Ok(all)
    }

    /// What the sample's state has beside the board and the turn.
    fn extra(&mut self, Sample { state, role, .. }: &Sample) -> Result<Option<Extra>, Fault> {
        let (board, _) = self.layout.split(state).map_err(misfit)?;
        let position = Position { board, to_move: self.layout.sides[*role] };
        let plain = self.layout.state(&position);
        let Some((name, _)) =
            state.difference(&plain).chain(plain.difference(state)).find_map(Sexp::as_call)
        else {
            return Ok(None);
        };
        let (theirs, ours) = (self.step(position, state)?, self.step(position, &plain));
        let is_alike = |ours: Step| {
            ours.outcome == theirs.outcome && ours.nexts.keys().eq(theirs.nexts.keys())
        };
        Ok(Some(if ours.is_ok_and(is_alike) {
            Extra::Idle(name.into())
        } else {
            Extra::Needed(name.into())
        }))
    }
}

impl Oracle for Described {
    fn ask(&mut self, asked: &kibitz_rules::State) -> Result<Answer, Fault> {
        let turns = asked.earlier().len();
        for (index, &board) in asked.earlier().chain([&asked.board]).enumerate() {
            let position = Position { board, to_move: asked.to_move.after(turns - index) };
            if self.trail.get(index).is_none_or(|step| step.position != position) {
                self.trail.truncate(index);
                let known = self.trail.last().and_then(|before| before.nexts.get(&board)).cloned();
                let step =
                    self.step(position, &known.unwrap_or_else(|| self.layout.state(&position)))?;
                self.trail.push(step);
            }
        }
        let Step { outcome, nexts, .. } = &self.trail[turns];
        Ok(Answer { outcome: *outcome, moves: nexts.keys().copied().collect() })
    }

    fn remembers(&self) -> bool {
        self.remembers
    }
}
