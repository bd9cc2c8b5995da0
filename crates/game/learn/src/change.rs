//! What a turn can do to the board, whatever the game.

use kibitz_board::{Board, Owner, Player, Position, Square};
use kibitz_rules::Facing;

use crate::direction::{Bearing, Direction};
use crate::setting::{Sequel, Setting};

/// A kind of action. No change to a board is of two kinds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Verb {
    /// From the cache to an empty square.
    Put,
    /// From the cache onto an enemy.
    Replace,
    Move,
    Capture,
    /// Over a neighbouring enemy, which is captured.
    Jump,
    TakeOwn,
    TakeEnemy,
}

/// One action. Where it concerns one square, that is both `from` and `to`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Play {
    pub verb: Verb,
    pub from: Square,
    pub to: Square,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    Pass,
    Play(Play),
}

impl Verb {
    pub fn has_origin(self) -> bool {
        !matches!(self, Self::Put | Self::Replace)
    }

    pub fn has_target(self) -> bool {
        !matches!(self, Self::TakeOwn | Self::TakeEnemy)
    }

    pub fn travels(self) -> bool {
        self.has_origin() && self.has_target()
    }

    /// What the square `to` holds beforehand.
    fn lands_on(self, player: Player) -> Owner {
        match self {
            Self::Put | Self::Move | Self::Jump => None,
            Self::Replace | Self::Capture | Self::TakeEnemy => Some(player.opponent()),
            Self::TakeOwn => Some(player),
        }
    }

    /// Every play of this kind, with no rule to stop it.
    pub fn plays(self, &Position { ref board, to_move }: &Position) -> impl Iterator<Item = Play> {
        let landings = board.squares_with(self.lands_on(to_move));
        let mut origins = board.squares_with(Some(to_move));
        let (mut from, mut targets) = (origins.next(), landings.clone());
        // The learner's innermost loop. Nested adaptors would take three times as long.
        std::iter::from_fn(move || {
            if !self.travels() {
                return targets.next().map(|to| Play { verb: self, from: to, to });
            }
            loop {
                let origin = from?;
                let Some(to) = targets.next() else {
                    (from, targets) = (origins.next(), landings.clone());
                    continue;
                };
                let play = Play { verb: self, from: origin, to };
                if self != Self::Jump || play.jumps_enemy(board, to_move) {
                    return Some(play);
                }
            }
        })
    }

    /// The library's name for what the square `to` holds beforehand.
    pub fn content(self) -> &'static str {
        self.lands_on(Player::X).map_or("empty", |side| ["yours", "theirs"][side.index()])
    }

    /// The predicates for what it needs of its square, for the action and for the sequel.
    pub fn names(self, setting: &Setting) -> Vec<&'static str> {
        let content =
            self.lands_on(Player::X).map_or("vacant", |side| ["own", "enemy"][side.index()]);
        let action = match self {
            Self::Put | Self::Replace => "put_piece",
            Self::Move | Self::Capture => "move_piece",
            Self::Jump => "jump_piece",
            Self::TakeOwn | Self::TakeEnemy => "take_piece",
        };
        [content, action].into_iter().chain(self.sequel(setting).map(Sequel::name)).collect()
    }

    pub fn sequel(self, setting: &Setting) -> Option<Sequel> {
        setting.sequel.as_ref().filter(|_| self.has_sequel()).map(|&(sequel, _)| sequel)
    }

    fn has_sequel(self) -> bool {
        self.has_target() && self != Self::Jump
    }
}

impl Play {
    /// The square between, if this goes two steps in a line.
    pub fn over(self) -> Option<Square> {
        let between = Square {
            row: self.from.row.midpoint(self.to.row),
            col: self.from.col.midpoint(self.to.col),
        };
        matches!(self.from.stride_to(self.to), Some((_, 2))).then_some(between)
    }

    fn jumps_enemy(self, board: &Board, player: Player) -> bool {
        self.over().is_some_and(|over| board.at(over) == Some(player.opponent()))
    }

    /// Whether it goes in a line, in `direction` for `player`, and then how many steps.
    #[inline]
    pub fn steps(self, facing: Facing, player: Player, direction: Direction) -> Option<usize> {
        let (stride, steps) = self.from.stride_to(self.to)?;
        facing.is_step(player, direction, stride).then_some(steps)
    }

    pub fn apply(self, setting: &Setting, &Position { board, to_move }: &Position) -> Board {
        let mut next =
            board.with(self.from, None).with(self.to, self.verb.has_target().then_some(to_move));
        if let Some(over) = self.over().filter(|_| self.verb == Verb::Jump) {
            next = next.with(over, None);
        }
        if let Some((sequel, strides)) = setting.sequel.as_ref().filter(|_| self.verb.has_sequel())
        {
            for square in next.enclosed(to_move, self.to, strides) {
                next = next.with(square, sequel.turns.then_some(to_move));
            }
        }
        next
    }
}

impl Change {
    /// What leads from `position` to `next`, if any one action does.
    pub fn between(setting: &Setting, position: &Position, next: &Board) -> Option<Self> {
        let (Position { board, to_move }, changed) = (position, position.board.differences(next));
        let own = Some(*to_move);
        if changed.len() > 3 && setting.sequel.is_none() {
            return None;
        }
        let from = changed.iter().copied().find(|&square| board.at(square) == own);
        let mut arrivals =
            changed.iter().copied().filter(|&square| next.at(square) == own).peekable();
        let verbs: &[Verb] = match (changed.first(), arrivals.peek(), from) {
            (None, ..) => return Some(Self::Pass),
            (Some(&square), None, _) => {
                let verb = if from.is_some() { Verb::TakeOwn } else { Verb::TakeEnemy };
                let is_taken = changed.len() == 1 && next.at(square).is_none();
                return is_taken.then_some(Self::Play(Play { verb, from: square, to: square }));
            }
            (_, _, None) => &[Verb::Put, Verb::Replace],
            (_, _, Some(_)) => &[Verb::Move, Verb::Capture, Verb::Jump],
        };
        let plays = arrivals.flat_map(|to| {
            verbs.iter().map(move |&verb| Play { verb, from: from.unwrap_or(to), to })
        });
        let is_possible = |play: &Play| {
            board.at(play.to) == play.verb.lands_on(*to_move)
                && (play.verb != Verb::Jump || play.jumps_enemy(board, *to_move))
        };
        plays
            .filter(is_possible)
            .find(|play| play.apply(setting, position) == *next)
            .map(Self::Play)
    }
}
