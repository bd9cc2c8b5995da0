//! A game on bit sets.

use std::cell::RefCell;
use std::sync::Arc;

use kibitz_board::{Board, Content, Game, Outcome, Piece, Player, Position, Square};
use kibitz_files::Fault;
use smallvec::SmallVec;

use crate::bits::Cells;
use crate::language::{Operator, Term};
use crate::lower::Lowered;
use crate::machine::{Packed, Program, Runner, runner};
use crate::{Change, Listing, MoveList, Query, Rules, State};

/// Compiled [`Rules`], on which a search is fastest. A move is the state that it leads to. Each thread
/// takes a clone, which is cheap.
#[derive(Debug)]
pub struct Evaluator {
    pub(crate) program: Arc<Program>,
    pub(crate) runner: RefCell<Box<dyn Runner>>,
    initial: Packed,
}

impl Clone for Evaluator {
    fn clone(&self) -> Self {
        let runner = RefCell::new(self.runner.borrow().duplicate());
        Self { program: self.program.clone(), runner, initial: self.initial.clone() }
    }
}

impl Evaluator {
    /// Compiles `rules`.
    pub fn new(rules: &Rules) -> Result<Self, Fault> {
        Self::asking(rules, Vec::new())
    }

    /// The same, with numbers for [`Evaluator::answer`].
    pub(crate) fn asking(rules: &Rules, values: Vec<Term>) -> Result<Self, Fault> {
        let pass = Operator::Require.of([Operator::Some.of([Operator::Everywhere.into()])]);
        Self::running(Program::new(rules, &Query { after: pass, values }), rules)
    }

    pub(crate) fn running(program: Lowered<Program>, rules: &Rules) -> Result<Self, Fault> {
        let program = Arc::new(program.map_err(|cause| Fault::new(None, cause))?);
        let (mut runner, Position { board, to_move }) = (runner(&program), rules.setting.initial);
        let initial = runner.start(&planes(&program, &board), to_move);
        Ok(Self { program, runner: RefCell::new(runner), initial })
    }

    /// Whether its states have more than a position.
    pub fn remembers(&self) -> bool {
        !self.program.memory.is_empty() || self.program.counts_repetitions
    }

    /// The state of a position whose history is not known.
    pub fn state(&self, position: &Position) -> Packed {
        let (words, to_move) = (planes(&self.program, &position.board), position.to_move);
        if !self.remembers() {
            return Packed { words, to_move, earlier: None };
        }
        let (mut runner, first) = (self.runner.borrow_mut(), &self.initial.words[..words.len()]);
        if *first == *words {
            return runner.start(first, to_move);
        }
        let before = runner.start(first, to_move.opponent());
        let mut state = runner.follow(&before, &words);
        runner.forget_last_turn(&mut state);
        state
    }

    /// The same state as one of a [`BoardGame`](crate::BoardGame) with these rules.
    pub fn pack(&self, state: &State) -> Packed {
        state.past.clone().unwrap_or_else(|| self.state(state))
    }

    /// The state after a turn that leads to `board`, whether or not it is legal.
    pub fn follow(&self, state: &Packed, board: &Board) -> Packed {
        self.runner.borrow_mut().follow(state, &planes(&self.program, board))
    }

    /// The board of `state`.
    pub fn board(&self, state: &Packed) -> Board {
        self.program.layout.unpack(&state.words, self.program.width())
    }

    /// The game's pieces.
    pub fn pieces(&self) -> &[Piece] {
        &self.program.layout.pieces
    }

    /// What each place of the grid holds, as in a [`Change`].
    pub fn contents(&self, state: &Packed) -> impl Iterator<Item = u8> {
        let (layout, width) = (&self.program.layout, self.program.width());
        (0..layout.area()).map(move |cell| {
            // A last row of holes may lie beyond the words.
            let word = |plane| state.words[plane * width..][..width].get(cell / 64);
            layout.content(|plane| word(plane).map_or(0, |word| word >> (cell % 64)))
        })
    }

    /// The cells with a piece of `side`, a bit each, row by row.
    pub fn cells_of<'a>(&self, state: &'a Packed, side: Player) -> &'a [u64] {
        let width = self.program.width();
        &state.words[side.index() * width..][..width]
    }

    /// Lists moves without making their states, which takes most of the time of [`Game::moves`].
    pub fn list(&self, state: &Packed, listing: Listing, into: &mut MoveList) {
        self.runner.borrow_mut().list(state, listing, into);
    }

    /// The board after each way to make a move. Changing a few cells of one is quicker than unpacking each.
    pub(crate) fn boards(&self, state: &Packed) -> Vec<Board> {
        let (mut list, board, layout) =
            (MoveList::default(), self.board(state), &self.program.layout);
        self.list(state, Listing::All, &mut list);
        let after = |index| {
            let mut next = board;
            for &Change { cell, content } in list.changes(index) {
                let piece = usize::from(content).checked_sub(1).map(|place| layout.pieces[place]);
                next.set(layout.square(cell.into()), piece.map_or(Content::Empty, Content::Piece));
            }
            next
        };
        (0..list.len()).map(after).collect()
    }

    /// The state after a turn that makes `changes`, whether or not it is legal.
    pub fn after(&self, state: &Packed, changes: &[Change]) -> Packed {
        self.runner.borrow_mut().after(state, changes)
    }

    /// The moves that fill no empty cell but some of `squares`, and perhaps others.
    pub fn moves_on(&self, state: &Packed, squares: &[Square]) -> Vec<Packed> {
        self.runner.borrow_mut().moves(state, self.program.layout.set_of(squares.iter().copied()))
    }

    /// The outcome of every ending that holds, in order.
    pub fn verdicts(&self, state: &Packed) -> Vec<Outcome> {
        self.runner.borrow_mut().verdicts(state).0.to_vec()
    }

    /// Why it, or a clone, has given up on a position. It found no move there.
    pub fn fault(&self) -> Option<Fault> {
        self.program.fault().map(|cause| Fault::new(None, cause))
    }

    /// The value of one of the numbers that it was compiled with.
    pub(crate) fn answer(&self, state: &Packed, place: usize) -> Option<i32> {
        let mut words = Vec::new();
        self.runner.borrow_mut().answers(0, state, &[], &mut words);
        let word = words.get((self.program.layout.planes.len() + place) * self.program.width())?;
        Some(*word as i32)
    }
}

fn planes(program: &Program, board: &Board) -> SmallVec<[u64; 4]> {
    let mut words = SmallVec::new();
    program.layout.pack(board, program.width(), &mut words);
    words
}

impl Game for Evaluator {
    type State = Packed;
    type Move = Packed;

    fn initial(&self) -> Packed {
        self.initial.clone()
    }

    fn to_move(&self, state: &Packed) -> Player {
        state.to_move
    }

    fn moves(&self, state: &Packed) -> Vec<Packed> {
        self.runner.borrow_mut().moves(state, !Cells::NONE)
    }

    fn count_moves(&self, state: &Packed) -> usize {
        self.runner.borrow_mut().count(state)
    }

    fn play(&self, _: &Packed, next: &Packed) -> Packed {
        next.clone()
    }

    fn nexts(&self, state: &Packed) -> Vec<Packed> {
        self.moves(state)
    }

    fn advance(&self, state: &mut Packed, dice: &mut dyn FnMut(usize) -> usize) -> Option<Outcome> {
        self.runner.borrow_mut().advance(state, dice)
    }

    fn outcome(&self, state: &Packed) -> Option<Outcome> {
        let (verdicts, can_move) = self.runner.borrow_mut().verdicts(state);
        verdicts.first().copied().or((!can_move).then_some(Outcome::Draw))
    }

    fn bytes(&self, state: &Packed) -> usize {
        let spilled = if state.words.spilled() { state.words.len() } else { 0 };
        // The hashes of the earlier positions are shared by all the moves from one.
        size_of::<Packed>()
            + 8 * spilled
            + state.earlier.as_ref().map_or(0, |earlier| earlier.len())
    }
}
