//! A game of heaps, against kibitz.

use anyhow::{Context, Result};
use kibitz_board::{Outcome, Player};
use kibitz_dice::Seed;
use kibitz_heaps::{HeapGame, Kind, Strategy};
use rand::Rng;
use rand::seq::IteratorRandom;

use crate::{Contest, Typed};

/// How often each level moves at random.
const SLIPS: [f64; 5] = [1.0, 0.6, 0.3, 0.1, 0.0];

/// A game of heaps.
pub struct HeapContest {
    /// Its rules.
    pub game: HeapGame,
    /// What kibitz plays by.
    pub strategy: Strategy,
}

/// As a spreadsheet names its columns.
fn letter(place: usize) -> String {
    let digits = (place / 26).checked_sub(1).into_iter().chain([place % 26]);
    digits.map(|digit| char::from(b'a' + digit as u8)).collect()
}

impl HeapContest {
    /// Whether a move is told by where it is made, and not by the number that it leaves.
    fn goes_by_places(&self) -> bool {
        matches!(self.game.kind, Kind::Nimble | Kind::TurningTurtles)
    }

    fn name(&self, before: &[u32], after: &[u32]) -> String {
        let changed = (0..before.len()).filter(|&place| before[place] != after[place]);
        match self.goes_by_places() {
            true => Vec::from_iter(changed.rev().map(letter)).join("-"),
            false => {
                changed.take(1).map(|place| format!("{}={}", letter(place), after[place])).collect()
            }
        }
    }
}

impl Contest for HeapContest {
    /// The numbers, and who is to move.
    type State = (Vec<u32>, Player);

    fn rules(&self) -> String {
        let fate = if self.game.is_misere { "loses" } else { "wins" };
        format!("{} Whoever makes the last move {fate}.", self.game.kind.rules())
    }

    fn side(&self, side: Player) -> String {
        side.to_string()
    }

    fn help(&self, start: &Self::State) -> String {
        let example = self.moves(start).next().map_or("a=0".into(), |(_, name)| name);
        format!(
            "{}\n\nType a move such as {example}, which {}; or all the numbers that you leave.",
            self.rules(),
            if self.goes_by_places() {
                "names the places that change"
            } else {
                "gives one number's new value"
            }
        )
    }

    fn show(&self, (position, _): &Self::State, _: &Self::State) -> String {
        let width = 3 + position.iter().max().map_or(1, |most| most.to_string().len());
        let letters = String::from_iter(
            (0..position.len()).map(|place| format!("{:>width$}", letter(place))),
        );
        format!(
            "{letters}\n{}",
            String::from_iter(position.iter().map(|number| format!("{number:>width$}")))
        )
    }

    fn outcome(&self, (position, side): &Self::State) -> Result<Option<Outcome>> {
        let winner = if self.game.is_misere { *side } else { side.opponent() };
        Ok(self.game.kind.moves(position, *side).next().is_none().then_some(Outcome::Win(winner)))
    }

    fn moves(&self, (position, side): &Self::State) -> impl Iterator<Item = (Self::State, String)> {
        self.game.kind.moves(position, *side).map(|next| {
            let name = self.name(position, &next);
            ((next, side.opponent()), name)
        })
    }

    fn typed(&self, state: &Self::State, line: &str) -> Typed<Self::State> {
        let (left, wanted) = (numbers(line), bare(line));
        let by_numbers = left
            .and_then(|left| self.game.kind.moves(&state.0, state.1).find(|next| *next == left));
        let by_name =
            || self.moves(state).find(|(_, name)| bare(name) == wanted).map(|(next, _)| next);
        let next = by_numbers.map(|next| (next, state.1.opponent())).or_else(by_name);
        next.map_or(Typed::Illegal, Typed::Move)
    }

    fn choose(
        &mut self,
        (position, side): &Self::State,
        level: u8,
        seed: u64,
    ) -> Result<(Self::State, String, Option<Outcome>)> {
        let mut rng = Seed(seed).dice(0, 0);
        let next = match rng.random_bool(SLIPS[usize::from(level) - 1]) {
            true => self.game.kind.moves(position, *side).choose(&mut rng),
            false => self.strategy.advise(position, *side),
        };
        let next = next.context("there is no move")?;
        let winner =
            self.strategy.is_p(position).map(|is_p| if is_p { side.opponent() } else { *side });
        let name = self.name(position, &next);
        Ok(((next, side.opponent()), name, winner.map(Outcome::Win)))
    }
}

/// Without the marks that people put between the parts of a move.
fn bare(text: &str) -> String {
    text.to_lowercase().replace(" to ", "").replace([' ', '-', ',', '=', '>'], "")
}

/// Numbers, between commas or spaces.
pub fn numbers(text: &str) -> Option<Vec<u32>> {
    text.split([',', ';', ' ', '[', ']'])
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect()
}
