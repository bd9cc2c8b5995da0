//! A point within a turn: the choices so far, and the board and the marks that follow from them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kibitz_board::Player;
use kibitz_rules::Way;

use super::boards::Board;
use super::logic::{Arg, Formula, SIDE, Tag};

/// Who "you" are. One rule serves both players, since the state says who has control.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Mover,
    Waiter,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Mover, Self::Waiter];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// That `player` has this role.
    pub fn is(self, player: Player) -> Formula {
        let mover = if self == Self::Mover { player } else { player.opponent() };
        Self::Mover.side().with(&SIDE, &Arg::word(mover))
    }

    /// That [`SIDE`] has this role.
    pub fn side(self) -> Formula {
        match self {
            Self::Mover => Formula::state(Arg::Call("control", vec![SIDE])),
            Self::Waiter => Formula::fixed("waiting", [SIDE]),
        }
    }
}

/// A cell, a direction, or the name of several choices together.
#[derive(Debug, Clone)]
pub(super) struct Choice {
    /// It gives the variable all the values that it can have, and perhaps more.
    pub guard: Formula,
    /// If it is a name, the functions that it can begin with.
    pub tags: BTreeSet<Tag>,
}

/// The variable for the direction of the innermost `along`, and the values that it can have.
#[derive(Debug, Clone)]
pub(super) struct Onward {
    pub variable: Arg,
    pub ways: Vec<Way>,
}

/// Whether `any_move` is being made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Nesting {
    #[default]
    Outside,
    WithinAnyMove,
}

#[derive(Debug, Clone)]
pub(super) struct Scene {
    pub choices: Vec<Choice>,
    /// Just which choices lead here.
    pub reached: Formula,
    /// Which choices could, whatever the state, for `input`. After a `repeat` they are too many to list.
    pub possible: Option<Formula>,
    pub board: Board,
    pub marks: BTreeMap<Arc<str>, Formula>,
    /// The word for the first edit since the last name was given.
    pub deed: Option<String>,
    pub outlook: Outlook,
}

/// What an operator sets for its argument alone.
#[derive(Debug, Clone, Default)]
pub(super) struct Outlook {
    pub you: Role,
    pub onward: Option<Onward>,
    pub turn_start: Board,
    pub nesting: Nesting,
}

impl Scene {
    /// The state, before anything is chosen.
    pub fn root(you: Role) -> Self {
        Self {
            choices: Vec::new(),
            reached: Formula::always(),
            possible: Some(Formula::always()),
            board: Board::default(),
            marks: BTreeMap::new(),
            deed: None,
            outlook: Outlook { you, ..Outlook::default() },
        }
    }

    /// For rules that give values to all of their variables themselves.
    pub fn unchosen() -> Self {
        Self::root(Role::Mover)
    }

    /// Whether `variable` is one of its choices.
    pub fn has(&self, variable: &Arg) -> bool {
        matches!(variable, Arg::Choice(index) if *index < self.choices.len())
    }

    /// The variable that its next choice will have.
    pub fn next_variable(&self) -> Arg {
        Arg::Choice(self.choices.len())
    }

    /// With [`Scene::next_variable`] as any value for which `guard` holds.
    pub fn choosing(&self, guard: &Formula) -> Self {
        let guard = guard.binding(&self.next_variable());
        let mut scene = self.provided(&guard);
        scene.choices.push(Choice { guard, tags: BTreeSet::new() });
        scene
    }

    pub fn provided(&self, fact: &Formula) -> Self {
        Self { reached: self.reached.and(fact), ..self.clone() }
    }

    /// With `you` and `other` exchanged.
    pub fn opposed(&self) -> Self {
        let mut scene = self.clone();
        scene.outlook.you = self.outlook.you.other();
        scene
    }

    /// With a turn beginning here.
    pub fn restarted(&self) -> Self {
        let mut scene = Self { marks: BTreeMap::new(), ..self.clone() };
        scene.outlook.turn_start = self.board.clone();
        scene
    }

    pub fn marked(&self, name: &str) -> Formula {
        self.marks.get(name).cloned().unwrap_or_else(Formula::never)
    }

    pub fn set_mark(&mut self, name: Arc<str>, cells: Formula) {
        match cells.is_never() {
            true => self.marks.remove(&name),
            false => self.marks.insert(name, cells),
        };
    }
}
