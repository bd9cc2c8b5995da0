//! All that a term's meaning depends on.

use std::sync::Arc;

use kibitz_board::Player;

use crate::Way;
use crate::graph::{Graph, Id, NONE};
use crate::layout::{Contents, EMPTY};

#[derive(Debug, Clone)]
pub(crate) struct Scene {
    pub you: Player,
    pub to_move: Player,
    /// Whether `to_move` has a legal turn, if that is known.
    pub can_move: Option<bool>,
    pub onward: Option<Way>,
    pub board: Edited,
    pub turn_start: Edited,
    pub marks: Vec<(Arc<str>, Id)>,
    /// How many choices and repetitions lie around it.
    pub level: u8,
    pub is_in_any_move: bool,
    /// Whether only a union over the moves is wanted, which takes all directions at once.
    pub is_gathering: bool,
}

/// A board, as some edits to another.
#[derive(Debug, Clone, Default)]
pub(crate) struct Edited {
    /// The other's planes, unless it is the board on which the turn begins.
    pub base: Option<Vec<Id>>,
    /// In order, some cells and the one content that they get.
    pub edits: Vec<(Id, Contents)>,
}

impl Scene {
    /// As a turn begins.
    pub fn new(to_move: Player) -> Self {
        Self {
            you: to_move,
            to_move,
            can_move: None,
            onward: None,
            board: Edited::default(),
            turn_start: Edited::default(),
            marks: Vec::new(),
            level: 0,
            is_in_any_move: false,
            is_gathering: false,
        }
    }

    pub fn marked(&self, name: &str) -> Id {
        self.marks.iter().find(|(own, _)| **own == *name).map_or(NONE, |&(_, cells)| cells)
    }

    pub fn with_mark(mut self, name: &Arc<str>, cells: Id) -> Self {
        self.marks.retain(|(own, _)| own != name);
        self.marks.push((name.clone(), cells));
        self
    }

    pub fn with_edit(mut self, cells: Id, content: Contents) -> Self {
        self.board.edits.extend((cells != NONE).then_some((cells, content)));
        self
    }

    pub fn going(&self, way: Way) -> Self {
        Self { onward: Some(way), ..self.clone() }
    }

    pub fn for_opponent(&self) -> Self {
        Self { you: self.you.opponent(), ..self.clone() }
    }

    /// What a move has made of the board and the marks, seen again as `outer` sees things.
    pub fn back_in(self, outer: &Self) -> Self {
        Self { board: self.board, marks: self.marks, level: self.level, ..outer.clone() }
    }
}

impl Edited {
    pub fn is_untouched(&self) -> bool {
        self.base.is_none() && self.edits.is_empty()
    }

    /// The cells that hold one of `contents`.
    pub fn holds(&self, graph: &mut Graph, contents: Contents) -> Id {
        let contents = contents & graph.layout.anything();
        if contents & EMPTY != 0 {
            let others = self.holds(graph, !contents);
            return graph.not(others);
        }
        let mut cells = match &self.base {
            None => graph.holds(contents),
            Some(planes) => graph.among_planes(contents, planes),
        };
        for &(edited, content) in &self.edits {
            cells = match content & contents {
                0 => graph.and_not(cells, edited),
                _ => graph.or(cells, edited),
            };
        }
        cells
    }

    pub fn planes(&self, graph: &mut Graph) -> Vec<Id> {
        graph.layout.planes.clone().into_iter().map(|plane| self.holds(graph, plane)).collect()
    }

    /// Its two cells, if all that has been done is to take a piece to a cell that held something else.
    pub fn as_step(&self, graph: &Graph) -> Option<(Id, Id)> {
        let (None, &[(from, EMPTY), (to, piece)]) = (&self.base, &self.edits[..]) else {
            return None;
        };
        let is_one = |id| graph.info(id).is_single && graph.info(id).is_sure;
        let is_moved = graph.info(from).may_hold == piece && graph.info(to).may_hold & piece == 0;
        (is_one(from) && is_one(to) && is_moved && piece != EMPTY).then_some((from, to))
    }
}
