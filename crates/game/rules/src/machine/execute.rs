//! Runs blocks.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering;

use super::code::{Choice, Control, Instruction, Label, Opcode, Register};
use super::program::Program;
use super::tables::Tables;
use crate::bits::Bits;
use crate::graph::Fold;

/// The most cells that are tried for one position: a second or so. Chess tries some tens.
pub(super) const MAX_TRIES: u32 = 20_000_000;
/// The most ways to make one turn. Amazons begins with 2,176.
pub(super) const MAX_MOVES: usize = 200_000;
/// The most boards and marks that one repetition passes through.
pub(super) const MAX_FRAMES: usize = 20_000;

/// What a machine changes as it runs.
#[derive(Debug, Clone)]
pub(super) struct Scratch<const N: usize> {
    /// Their number is a power of two.
    pub registers: Vec<Bits<N>>,
    pub results: Vec<Bits<N>>,
    pub tally: usize,
    /// A move that fills a cell outside these may be left out.
    pub wanted: Bits<N>,
    /// It stays 0 once any limit has been passed.
    pub tries_left: u32,
    loops: Vec<Frames<N>>,
}

/// The lists of values that a loop has been given, one after another, and the hash of each.
#[derive(Debug, Clone, Default)]
struct Frames<const N: usize> {
    values: Vec<Bits<N>>,
    hashes: Vec<u64>,
}

pub(super) struct Run<'a, const N: usize> {
    pub program: &'a Program,
    pub tables: &'a Tables<N>,
    pub scratch: &'a mut Scratch<N>,
    /// The hashes of the positions before this one, and its own.
    pub earlier: &'a [u64],
    pub hash: u64,
}

impl<const N: usize> Scratch<N> {
    pub fn new(program: &Program) -> Self {
        let mut registers = Vec::from_iter(program.registers.iter().map(|value| value.resized()));
        registers.resize(registers.len().next_power_of_two(), Bits::NONE);
        Self {
            registers,
            results: Vec::new(),
            tally: 0,
            wanted: !Bits::NONE,
            tries_left: MAX_TRIES,
            loops: vec![Frames::default(); program.loops],
        }
    }

    /// Fills `words` from the first registers.
    #[inline(always)]
    pub fn write(&self, words: &mut [u64]) {
        for (words, register) in words.as_chunks_mut().0.iter_mut().zip(&self.registers) {
            *words = register.0;
        }
    }
}

/// A hash, with one more set. Each step is SplitMix64's finaliser.
#[inline]
pub(super) fn digest<const N: usize>(hash: u64, set: &Bits<N>) -> u64 {
    set.0.iter().fold(hash, |hash, &word| {
        let mixed = (hash ^ hash >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(word ^ 1);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb)
    })
}

impl<const N: usize> Run<'_, N> {
    #[inline(always)]
    pub fn get(&self, register: Register) -> Bits<N> {
        self.scratch.registers[register as usize]
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: Bits<N>) {
        self.scratch.registers[register as usize] = value;
    }

    /// It breaks when a search has its answer, or a limit has been passed.
    pub fn run(&mut self, mut label: Label) -> ControlFlow<()> {
        let program = self.program;
        loop {
            let block = &program.blocks[label as usize];
            self.execute(&block.instructions);
            match &block.then {
                &Control::If(test, yes, no) => {
                    match if self.get(test).is_empty() { no } else { yes } {
                        Some(next) => label = next,
                        None => return Continue(()),
                    }
                }
                control => return self.control(control),
            }
        }
    }

    #[inline(always)]
    pub fn control(&mut self, control: &Control) -> ControlFlow<()> {
        match control {
            Control::Fail | Control::If(..) => {}
            Control::Yield(values) => {
                let Scratch { registers, results, .. } = self.scratch;
                results.extend(values.iter().map(|&value| registers[value as usize]));
                if results.len() > MAX_MOVES * values.len().max(1) {
                    return self.give_up();
                }
            }
            &Control::Gather(fold, value, into) => {
                let (value, so_far) = (self.get(value), self.get(into));
                match fold {
                    Fold::Greatest => {
                        self.set(into, Bits::from_number(value.number().max(so_far.number())))
                    }
                    _ => self.set(into, so_far | value),
                }
                if fold == Fold::Exists && !value.is_empty() {
                    return Break(());
                }
            }
            Control::Tally(count) => self.scratch.tally += self.get(*count).number() as usize,
            Control::Either(labels) => return labels.iter().try_for_each(|&label| self.run(label)),
            Control::Choose(choice) => return self.choose(choice),
            Control::Loop { frames, variables, first, body } => {
                return self.repeat(*frames, variables, first, *body);
            }
            Control::Again { frames, values } => return self.go_on(*frames, values),
        }
        Continue(())
    }

    #[inline(always)]
    fn choose(&mut self, choice: &Choice) -> ControlFlow<()> {
        let among = self.get(choice.among);
        let among = if choice.fills { among & self.scratch.wanted } else { among };
        if !among.is_empty() {
            self.execute(&choice.prelude);
        }
        for cell in among.indices() {
            self.spend()?;
            self.set(choice.cell, Bits::only(cell));
            self.run(choice.body)?;
        }
        Continue(())
    }

    #[inline(never)]
    fn repeat(
        &mut self,
        frames: usize,
        variables: &[Register],
        first: &[Register],
        body: Label,
    ) -> ControlFlow<()> {
        self.scratch.loops[frames].values.clear();
        self.scratch.loops[frames].hashes.clear();
        self.go_on(frames, first)?;
        let mut next = 0;
        while next < self.scratch.loops[frames].values.len() {
            for &variable in variables {
                self.set(variable, self.scratch.loops[frames].values[next]);
                next += 1;
            }
            self.spend()?;
            self.run(body)?;
        }
        Continue(())
    }

    /// Has a loop go on with these values, unless it has been given them before.
    #[inline(never)]
    fn go_on(&mut self, frames: usize, registers: &[Register]) -> ControlFlow<()> {
        let Scratch { registers: all, loops, .. } = self.scratch;
        let Frames { values, hashes } = &mut loops[frames];
        let new = || registers.iter().map(|&register| all[register as usize]);
        let hash = new().flat_map(|set| set.0).fold(0_u64, |hash, word| hash.rotate_left(7) ^ word);
        let is_same =
            |(&own, old): (&u64, &[Bits<N>])| own == hash && new().eq(old.iter().copied());
        if !hashes.iter().zip(values.chunks(registers.len())).any(is_same) {
            values.extend(new());
            hashes.push(hash);
        }
        // A long list costs as much to look through as several tries.
        let (count, left) = (hashes.len(), &mut self.scratch.tries_left);
        *left = left.saturating_sub(count as u32 / 16);
        if count > MAX_FRAMES { self.give_up() } else { Continue(()) }
    }

    #[inline(always)]
    pub fn spend(&mut self) -> ControlFlow<()> {
        self.scratch.tries_left = self.scratch.tries_left.saturating_sub(1);
        if self.scratch.tries_left == 0 { self.give_up() } else { Continue(()) }
    }

    #[cold]
    fn give_up(&mut self) -> ControlFlow<()> {
        self.program.has_given_up.store(true, Ordering::Relaxed);
        self.scratch.tries_left = 0;
        Break(())
    }

    #[inline(always)]
    pub fn execute(&mut self, mut instructions: &[Instruction]) {
        while !instructions.is_empty() {
            let left = execute_quick(instructions, &mut self.scratch.registers, self.tables);
            let [slow, rest @ ..] = left else { break };
            let value = self.compute(slow);
            self.set(slow.out, value);
            instructions = rest;
        }
    }

    /// The instructions that are rare or long, and so are kept out of the loop's way.
    #[inline(never)]
    fn compute(&mut self, instruction: &Instruction) -> Bits<N> {
        let ([a, b, c, _], extra) =
            (instruction.operands.map(|own| self.get(own)), instruction.extra as usize);
        let truth = |holds| if holds { self.program.layout.cells.resized() } else { Bits::NONE };
        match instruction.opcode {
            Opcode::Flood => {
                self.program.bundles[extra].iter().fold(Bits::NONE, |all, &relation| {
                    all | self.tables.flood(relation as usize, [a, b, c])
                })
            }
            Opcode::First => a.first(),
            Opcode::Arithmetic(operation) => {
                Bits::from_number(operation.of(a.number(), b.number()))
            }
            Opcode::AtLeast => truth(a.number() >= b.number()),
            Opcode::Select => {
                if a.is_empty() {
                    c
                } else {
                    b
                }
            }
            Opcode::Digest => Bits::from_word(digest(a.0[0], &b)),
            Opcode::Occurrences => {
                let earlier = self.earlier.iter().filter(|&&hash| hash == a.0[0]).count();
                Bits::from_number(earlier as i32 + i32::from(self.hash == a.0[0]))
            }
            _ => {
                self.set(instruction.out, a);
                let _ = self.run(extra as Label);
                self.get(instruction.out)
            }
        }
    }
}

/// Runs instructions up to the first that needs more than registers and tables, and gives the rest.
#[inline(always)]
fn execute_quick<'a, const N: usize>(
    mut instructions: &'a [Instruction],
    registers: &mut [Bits<N>],
    tables: &Tables<N>,
) -> &'a [Instruction] {
    // Masking an index costs less than checking it.
    let Some(mask) = registers.len().checked_sub(1) else { return &[] };
    while let all @ &[Instruction { opcode, out, operands, extra }, ref rest @ ..] = instructions {
        let [a, b, c, added] = operands.map(|operand| registers[operand as usize & mask]);
        instructions = rest;
        if let Opcode::Meet { inverts } = opcode {
            registers[out as usize & mask] = a & b.inverted_if(inverts) & c.shifted(extra) | added;
            continue;
        }
        registers[out as usize & mask] = match opcode {
            Opcode::ImageByShifts => tables.image(extra as usize, a),
            Opcode::ImageByCells => {
                let images = &tables.images[extra as usize];
                b & a.indices().fold(Bits::NONE, |all, cell| all | images[cell])
            }
            Opcode::Rays => tables.rays[extra as usize].cast([a, b, c]) | added,
            Opcode::Any if a.is_empty() => a,
            Opcode::Any => b,
            Opcode::Count => Bits::from_number(a.count() as i32),
            _ => return all,
        };
    }
    instructions
}
