//! Instructions, in blocks that form a tree.

use crate::graph::{Arithmetic, Fold};

/// The index of a register.
pub(super) type Register = u32;
/// The index of a block.
pub(super) type Label = u32;

/// What an [`Instruction`] computes from its operands `a`, `b` and `c`. Its fourth is added to the result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Opcode {
    /// `a`, `b` or its complement, and `c` shifted by `extra`. Most instructions are these, so that one
    /// does the work of several, and the machine seldom has to guess which comes next.
    Meet {
        inverts: bool,
    },
    /// The image of `a` under relation `extra`, offset by offset.
    ImageByShifts,
    /// The same, cell by cell, and `b`.
    ImageByCells,
    /// The spread of bundle `extra` from `a` through `b`, as far as `c` needs, one step of all cells at a time.
    Flood,
    /// The same, one whole ray at a time.
    Rays,
    /// `b` if `a` has a cell, and else none.
    Any,
    First,
    Count,
    Arithmetic(Arithmetic),
    AtLeast,
    Select,
    Digest,
    Occurrences,
    /// Runs block `extra`, which gathers into this instruction's register, from `a`.
    Search,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Instruction {
    pub opcode: Opcode,
    pub out: Register,
    pub operands: [Register; 4],
    pub extra: i32,
}

#[derive(Debug, Clone)]
pub(super) struct Block {
    pub instructions: Vec<Instruction>,
    pub then: Control,
}

#[derive(Debug, Clone)]
pub(super) enum Control {
    Fail,
    /// Adds these to the results.
    Yield(Vec<Register>),
    /// Folds the first into the second.
    Gather(Fold, Register, Register),
    Tally(Register),
    /// By whether the register has a cell.
    If(Register, Option<Label>, Option<Label>),
    Either(Vec<Label>),
    Choose(Choice),
    /// `frames` is the index of its list of the values that it has gone on with.
    Loop {
        frames: usize,
        variables: Vec<Register>,
        first: Vec<Register>,
        body: Label,
    },
    Again {
        frames: usize,
        values: Vec<Register>,
    },
}

#[derive(Debug, Clone)]
pub(super) struct Choice {
    pub cell: Register,
    pub among: Register,
    /// What the body needs that is the same for each cell.
    pub prelude: Vec<Instruction>,
    pub body: Label,
    /// Whether it picks a piece, whose steps the body chooses between. Otherwise a random move takes each
    /// cell to be one move.
    pub picks_piece: bool,
    /// Whether the cell is the only one that the move fills.
    pub fills: bool,
}
