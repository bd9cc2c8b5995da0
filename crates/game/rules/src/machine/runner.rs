//! What a machine does with states, whatever the size of its sets.

use std::fmt::Debug;
use std::sync::Arc;

use kibitz_board::{Outcome, Player};
use smallvec::SmallVec;

use super::execute::{MAX_TRIES, Run, Scratch, digest};
use super::program::{Entries, Program, Update};
use super::sample::{Dice, Opening};
use super::tables::Tables;
use crate::bits::{Bits, Cells};
use crate::language::Operator;
use crate::{Change, Listing, MoveList};

/// A state of an [`Evaluator`](crate::Evaluator)'s game.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Packed {
    /// The planes, and then the memory.
    pub(crate) words: SmallVec<[u64; 4]>,
    pub(crate) to_move: Player,
    /// The hashes of the positions before it, if the rules count repetitions.
    pub(crate) earlier: Option<Arc<Vec<u64>>>,
}

pub(crate) trait Runner: Debug + Send {
    fn duplicate(&self) -> Box<dyn Runner>;
    /// The start of a game on a board with these planes.
    fn start(&mut self, planes: &[u64], to_move: Player) -> Packed;
    /// The state after a turn that leads to these planes.
    fn follow(&mut self, state: &Packed, planes: &[u64]) -> Packed;
    /// Makes `previously` see the board as it is.
    fn forget_last_turn(&mut self, state: &mut Packed);
    /// Each once, in order. One that fills a cell outside `wanted` may be left out.
    fn moves(&mut self, state: &Packed, wanted: Cells) -> Vec<Packed>;
    fn list(&mut self, state: &Packed, listing: Listing, into: &mut MoveList);
    fn after(&mut self, state: &Packed, changes: &[Change]) -> Packed;
    fn count(&mut self, state: &Packed) -> usize;
    /// The outcome of each ending that holds, and whether there is a legal turn.
    fn verdicts(&mut self, state: &Packed) -> (SmallVec<[Outcome; 8]>, bool);
    /// Makes a random move, unless the game has ended.
    fn advance(&mut self, state: &mut Packed, dice: Dice) -> Option<Outcome>;
    /// The words that one query of a probe yields, with `given` in the registers after the state's.
    fn answers(&mut self, query: usize, state: &Packed, given: &[u64], into: &mut Vec<u64>);
}

pub(crate) fn runner(program: &Arc<Program>) -> Box<dyn Runner> {
    fn of<const N: usize>(program: &Arc<Program>) -> Box<dyn Runner> {
        let (tables, scratch) = (Arc::new(Tables::<N>::new(program)), Scratch::new(program));
        Box::new(Machine { program: program.clone(), tables, scratch, openings: Vec::new() })
    }
    match program.width() {
        1 => of::<1>(program),
        2 => of::<2>(program),
        4 => of::<4>(program),
        6 => of::<6>(program),
        _ => of::<7>(program),
    }
}

#[derive(Debug, Clone)]
struct Machine<const N: usize> {
    program: Arc<Program>,
    tables: Arc<Tables<N>>,
    scratch: Scratch<N>,
    openings: Vec<Opening<N>>,
}

impl<const N: usize> Machine<N> {
    /// A run with `state` in its registers, the entries for the side to move, and room for openings.
    #[inline(always)]
    fn load<'a>(
        &'a mut self,
        state: &'a Packed,
    ) -> (Run<'a, N>, &'a Entries, &'a mut Vec<Opening<N>>) {
        let Self { program, tables, scratch, openings } = self;
        scratch.results.clear();
        scratch.tries_left = if scratch.tries_left == 0 { 0 } else { MAX_TRIES };
        let earlier = state.earlier.as_ref().map_or(&[][..], |earlier| earlier);
        let mut run = Run { program, tables, scratch, earlier, hash: 0 };
        run.put(&state.words);
        if program.counts_repetitions {
            let planes = &run.scratch.registers[..program.layout.planes.len()];
            run.hash = planes.iter().fold(state.to_move.index() as u64, digest);
        }
        (run, &program.entries[state.to_move.index()], openings)
    }
}

impl<const N: usize> Run<'_, N> {
    #[inline(always)]
    fn put(&mut self, words: &[u64]) {
        for (register, words) in self.scratch.registers.iter_mut().zip(words.as_chunks().0) {
            *register = Bits(*words);
        }
    }

    /// The planes and the memory in the registers.
    fn words(&self) -> SmallVec<[u64; 4]> {
        let sets = self.program.layout.planes.len() + self.program.memory.len();
        self.scratch.registers[..sets].iter().flat_map(|set| set.0).collect()
    }

    fn update(&mut self, update: &Update) {
        if update.places.is_empty() {
            return;
        }
        let (earlier, planes) = (self.scratch.results.len(), self.program.layout.planes.len());
        let _ = self.run(update.label);
        let Scratch { registers, results, .. } = self.scratch;
        for (place, value) in update.places.iter().zip(results.drain(earlier..)) {
            registers[planes + place] = value;
        }
    }

    /// Changes the state in the registers by a turn of `mover` to the planes at `start` among the results.
    #[inline(always)]
    fn turn(&mut self, mover: Player, start: usize) {
        let Program { entries, layout, .. } = self.program;
        for [previously, _] in entries[mover.index()].updates.iter().rev() {
            self.update(previously);
        }
        let Scratch { registers, results, .. } = self.scratch;
        for (register, plane) in registers.iter_mut().zip(&results[start..][..layout.planes.len()])
        {
            *register = *plane;
        }
        for [_, others] in &entries[mover.opponent().index()].updates {
            self.update(others);
        }
    }

    /// The hashes of the positions before the next.
    fn history(&self) -> Option<Arc<Vec<u64>>> {
        self.program.counts_repetitions.then(|| Arc::new([self.earlier, &[self.hash]].concat()))
    }

    /// Where each distinct board begins among the results, in order.
    fn distinct(&self) -> Vec<usize> {
        let (results, planes) = (&self.scratch.results, self.program.layout.planes.len());
        let mut starts = Vec::from_iter((0..results.len()).step_by(planes));
        starts.sort_unstable_by_key(|&start| &results[start..][..planes]);
        starts.dedup_by_key(|start| &results[*start..][..planes]);
        starts.truncate(if self.scratch.tries_left == 0 { 0 } else { starts.len() });
        starts
    }

    /// Whether just two cells differ between the registers' board and one of the results.
    fn may_be_step(&self, start: usize) -> bool {
        let Scratch { registers, results, .. } = &*self.scratch;
        let planes = registers.iter().zip(&results[start..][..self.program.layout.planes.len()]);
        let (mut changed, mut is_same_piece) = (Bits::NONE, true);
        for (&old, &new) in planes {
            changed = changed | old & !new | new & !old;
            is_same_piece &= (old & !new).is_empty() || (new & !old).count() <= 1;
            is_same_piece &= (new & !old).is_empty() || !(old & !new).is_empty();
        }
        is_same_piece && changed.count() == 2
    }
}

impl<const N: usize> Runner for Machine<N> {
    fn duplicate(&self) -> Box<dyn Runner> {
        Box::new(self.clone())
    }

    fn start(&mut self, planes: &[u64], to_move: Player) -> Packed {
        let state = Packed { words: planes.into(), to_move, earlier: None };
        let (mut run, entries, _) = self.load(&state);
        let Program { memory, layout, .. } = run.program;
        let reset = |run: &mut Run<N>, operators: &[Operator], value| {
            let registers = run.scratch.registers[layout.planes.len()..].iter_mut().zip(memory);
            registers.filter(|(_, own)| operators.contains(own)).for_each(|(set, _)| *set = value);
        };
        reset(&mut run, &[Operator::Always], layout.cells.resized());
        for updates in &entries.updates {
            updates.iter().for_each(|update| run.update(update));
            reset(&mut run, &[Operator::Total, Operator::Streak], Bits::NONE);
        }
        Packed { words: run.words(), to_move, earlier: None }
    }

    fn follow(&mut self, state: &Packed, planes: &[u64]) -> Packed {
        let (mut run, ..) = self.load(state);
        run.scratch.results.extend(planes.as_chunks().0.iter().map(|words| Bits(*words)));
        run.turn(state.to_move, 0);
        Packed { words: run.words(), to_move: state.to_move.opponent(), earlier: run.history() }
    }

    fn forget_last_turn(&mut self, state: &mut Packed) {
        let (mut run, entries, _) = self.load(state);
        entries.updates.iter().for_each(|[previously, _]| run.update(previously));
        (state.words, state.earlier) = (run.words(), None);
    }

    fn moves(&mut self, state: &Packed, wanted: Cells) -> Vec<Packed> {
        let (mut run, entries, _) = self.load(state);
        run.scratch.wanted = wanted.resized();
        let _ = run.run(entries.moves);
        run.scratch.wanted = !Bits::NONE;
        let (starts, earlier) = (run.distinct(), run.history());
        let after = |start| {
            run.put(&state.words);
            run.turn(state.to_move, start);
            Packed {
                words: run.words(),
                to_move: state.to_move.opponent(),
                earlier: earlier.clone(),
            }
        };
        starts.into_iter().map(after).collect()
    }

    fn list(&mut self, state: &Packed, listing: Listing, into: &mut MoveList) {
        let (mut run, entries, _) = self.load(state);
        let _ = run.run(entries.moves);
        let (Scratch { registers, results, tries_left, .. }, layout) =
            (&*run.scratch, &run.program.layout);
        let before = (&registers[..layout.planes.len()], state.to_move.opponent().index());
        into.fill(layout, before, if *tries_left == 0 { &[] } else { results }, listing);
    }

    fn after(&mut self, state: &Packed, changes: &[Change]) -> Packed {
        let (mut run, ..) = self.load(state);
        let Scratch { registers, results, .. } = run.scratch;
        for (&plane, contents) in registers.iter().zip(&run.program.layout.planes) {
            results.push(changes.iter().fold(plane, |plane, change| {
                let cell = Bits::only(change.cell.into());
                if contents >> change.content & 1 == 1 { plane | cell } else { plane & !cell }
            }));
        }
        run.turn(state.to_move, 0);
        Packed { words: run.words(), to_move: state.to_move.opponent(), earlier: run.history() }
    }

    fn count(&mut self, state: &Packed) -> usize {
        let (mut run, entries, _) = self.load(state);
        if let Some(tally) = entries.tally {
            run.scratch.tally = 0;
            let _ = run.run(tally);
            let others = run.distinct();
            if !others.iter().any(|&start| run.may_be_step(start)) {
                return run.scratch.tally + others.len();
            }
            run.scratch.results.clear();
        }
        let _ = run.run(entries.moves);
        run.distinct().len()
    }

    fn verdicts(&mut self, state: &Packed) -> (SmallVec<[Outcome; 8]>, bool) {
        let (mut run, entries, _) = self.load(state);
        let _ = run.run(entries.can_move);
        let can_move = run.scratch.results.pop().is_some_and(|fact| !fact.is_empty());
        let _ = run.run(entries.endings[usize::from(can_move)]);
        let verdicts =
            run.scratch.results.iter().map(|place| Outcome::ALL[place.number() as usize]);
        (verdicts.collect(), can_move && run.scratch.tries_left > 0)
    }

    fn advance(&mut self, state: &mut Packed, dice: Dice) -> Option<Outcome> {
        let (mut run, entries, openings) = self.load(state);
        let (chosen, moves) =
            (run.sample(entries.some_moves, openings, dice), run.scratch.results.len());
        let _ = run.run(entries.endings[usize::from(chosen.is_some())]);
        let verdict =
            run.scratch.results.get(moves).map(|place| Outcome::ALL[place.number() as usize]);
        let (None, Some(start)) = (verdict, chosen) else { return verdict.or(Some(Outcome::Draw)) };
        run.turn(state.to_move, start);
        let hash = run.hash;
        if self.program.counts_repetitions {
            Arc::make_mut(state.earlier.get_or_insert_default()).push(hash);
        }
        self.scratch.write(&mut state.words);
        state.to_move = state.to_move.opponent();
        None
    }

    fn answers(&mut self, query: usize, state: &Packed, given: &[u64], into: &mut Vec<u64>) {
        self.scratch.tries_left = MAX_TRIES;
        let (mut run, entries, _) = self.load(state);
        let registers = run.scratch.registers[state.words.len() / N..].iter_mut();
        registers.zip(given.as_chunks().0).for_each(|(register, words)| *register = Bits(*words));
        let _ = run.run(entries.answers[query]);
        if run.scratch.tries_left > 0 {
            into.extend(run.scratch.results.iter().flat_map(|set| set.0));
        }
    }
}
