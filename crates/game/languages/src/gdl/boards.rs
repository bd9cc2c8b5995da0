//! The board within a turn, as edits to one that a relation gives.

use super::compiler::Compiler;
use super::logic::{Arg, CELL, Formula, PIECE, SIDE};
use super::scene::Scene;

const KIND: Arg = Arg::Local("kind");

/// The edits become rules only when the board is asked about. Until then, moves that make the same
/// edits can be seen to be alike, and share a name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Board {
    /// In [`CELL`] and [`PIECE`].
    base: Formula,
    edits: Vec<Edit>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Edit {
    Put { piece: Formula, cells: Formula },
    Clear { cells: Formula },
    Carry { from: Formula, to: Formula },
    Convert { side: Formula, cells: Formula },
}

impl Default for Board {
    /// The state's.
    fn default() -> Self {
        Self::of(Formula::fixed("holds", [CELL, PIECE]))
    }
}

impl Board {
    pub fn of(base: Formula) -> Self {
        Self { base, edits: Vec::new() }
    }

    pub fn edit(&mut self, edit: Edit) {
        self.edits.push(edit);
    }

    /// Whether it depends on any choice but the first `count`.
    pub fn has_choice_from(&self, count: usize) -> bool {
        let parts = self.edits.iter().flat_map(|edit| match edit {
            Edit::Clear { cells } => [cells, cells],
            Edit::Put { piece: other, cells } | Edit::Convert { side: other, cells } => {
                [other, cells]
            }
            Edit::Carry { from, to } => [from, to],
        });
        parts.chain([&self.base]).any(|part| part.has_choice_from(count))
    }
}

/// That `piece` is `side`'s, and of the kind `kind`.
pub(super) fn piece_is(piece: Arg, side: Arg, kind: Arg) -> Formula {
    Formula::fixed("piece", [piece, side, kind])
}

impl Compiler<'_> {
    /// That the scene's board has [`PIECE`] on [`CELL`].
    pub fn board(&mut self, scene: &Scene) -> Formula {
        let mut board = scene.board.base.clone();
        for edit in &scene.board.edits {
            let bodies = self.edited(scene, &board, edit);
            let edited = self.program.any_of(scene, "board", &[CELL, PIECE], bodies);
            board = self.program.shortened(scene, "board", &edited);
        }
        board
    }

    /// The cells whose piece has a [`SIDE`] and a kind for which `test` holds.
    pub fn cells_with(
        &mut self,
        scene: &Scene,
        label: &str,
        test: &Formula,
        kind: Option<Arg>,
    ) -> Formula {
        let piece = piece_is(PIECE, SIDE, kind.unwrap_or(KIND));
        let body = Formula::all([test, &piece, &self.board(scene)]);
        self.program.any_of(scene, label, &[CELL], [body])
    }

    fn edited(&mut self, scene: &Scene, old: &Formula, edit: &Edit) -> Vec<Formula> {
        match edit {
            Edit::Put { piece, cells } => {
                vec![old.and(&self.program.not(scene, cells)), cells.and(piece)]
            }
            Edit::Clear { cells } => vec![old.and(&self.program.not(scene, cells))],
            Edit::Carry { from, to } => {
                let kept = Formula::all([
                    old,
                    &self.program.not(scene, from),
                    &self.program.not(scene, to),
                ]);
                let carried = self.first(scene, from).and(old).with(&CELL, &Arg::Local("from"));
                vec![kept, carried.and(to)]
            }
            Edit::Convert { side, cells } => {
                let (before, owner) = (Arg::Local("old"), Arg::Local("owner"));
                let kinds = piece_is(before.clone(), owner, KIND).and(&piece_is(PIECE, SIDE, KIND));
                let turned = Formula::all([cells, &old.with(&PIECE, &before), side, &kinds]);
                let changed = self.program.any_of(scene, "converted", &[CELL], [turned.clone()]);
                vec![old.and(&self.program.not(scene, &changed)), turned]
            }
        }
    }
}
