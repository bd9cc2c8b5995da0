//! The conditions from which a move's clause is built: what each means and costs.

use kibitz_board::{Player, Position};
use kibitz_rules::Facing;

use crate::Bits;
use crate::change::{Play, Verb};
use crate::direction::{Bearing, Direction};
use crate::setting::Setting;

// A literal costs about the logarithm of the number of its kind, and more where few games use it.
pub(crate) const CLAUSE: Bits = 4.0;
/// Going anywhere at all is a way like another, and not a free one.
const ANYWHERE: Bits = 5.0;
/// Where the games cannot tell two directions apart, the earlier one is the narrower or plainer.
const TIE_BREAK: Bits = 0.01;

/// Whose piece a hop goes over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Jumped {
    Enemy,
    Own,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum End {
    Origin,
    Target,
}

/// A row at the board's edge, as the player to move sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rank {
    Home,
    Far,
}

impl Rank {
    pub fn name(self) -> &'static str {
        ["home_row", "far_row"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Condition {
    Step(Direction),
    Slide(Direction),
    Hop(Direction, Jumped),
    /// So many ahead, and so many aside.
    Leap(i32, i32),
    Within(usize),
    /// That end of the move is in that row.
    Row(End, Rank),
    Supported(Facing),
    Encloses(Direction),
    AtLeast(usize),
    AtMost(usize),
    /// One of the setting's helpers. If it speaks of one square, that is this end.
    Helper(usize, End),
}

impl Condition {
    /// A clause has its conditions in rising slots, so each is built once, with one way to go.
    pub fn slot(self) -> usize {
        match self {
            Self::Step(_) | Self::Slide(_) | Self::Hop(..) | Self::Leap(..) => 0,
            Self::Within(_) => 1,
            Self::Row(end, _) => 2 + end as usize,
            Self::Supported(_) => 4,
            Self::Encloses(_) => 5,
            Self::AtLeast(_) => 6,
            Self::AtMost(_) => 7,
            Self::Helper(index, end) => 8 + 2 * index + end as usize,
        }
    }

    pub fn cost(self) -> Bits {
        let rank = |direction: Direction| TIE_BREAK * Bits::from(direction as u8);
        match self {
            Self::Step(direction) => 3.0 + rank(direction),
            Self::Slide(direction) => 4.0 + rank(direction),
            Self::Hop(direction, jumped) => 6.0 + rank(direction) + 0.1 * Bits::from(jumped as u8),
            Self::Leap(ahead, _) => 7.0 + if ahead < 0 { TIE_BREAK } else { 0.0 },
            Self::Within(_) | Self::Encloses(_) | Self::Helper(..) => 4.0,
            Self::Supported(_) => 6.0,
            Self::Row(..) | Self::AtLeast(_) | Self::AtMost(_) => 9.0,
        }
    }

    /// The part of its meaning that is the same on every board.
    #[inline(always)]
    pub fn fits(self, setting: &Setting, player: Player, play: Play) -> bool {
        let steps = |direction| play.steps(setting.facing, player, direction);
        let leap = || setting.facing.leap(player, play.from, play.to);
        match self {
            Self::Step(direction) => direction.steps().contains(&leap()),
            Self::Slide(direction) => steps(direction).is_some(),
            Self::Hop(direction, _) => steps(direction) == Some(2),
            Self::Leap(ahead, aside) => leap() == (ahead, aside),
            Self::Within(most) => play.from.distance(play.to) <= most,
            Self::Row(end, rank) => {
                let outward = setting.facing.heading(if rank == Rank::Far {
                    player
                } else {
                    player.opponent()
                });
                setting.size.shift([play.from, play.to][end as usize], outward).is_none()
            }
            _ => true,
        }
    }

    /// The rest of its meaning, for a play that it fits.
    pub fn holds(
        self,
        setting: &Setting,
        &Position { ref board, to_move }: &Position,
        play: Play,
    ) -> bool {
        match self {
            Self::Slide(_) => play.from.stride_to(play.to).is_some_and(|(stride, steps)| {
                setting
                    .size
                    .ray(play.from, stride)
                    .take(steps - 1)
                    .all(|square| board.at(square).is_none())
            }),
            Self::Hop(_, jumped) => {
                play.over().and_then(|over| board.at(over)).is_some_and(|owner| match jumped {
                    Jumped::Enemy => owner != to_move,
                    Jumped::Own => owner == to_move,
                    Jumped::Any => true,
                })
            }
            Self::Supported(way) => setting
                .size
                .shift(play.to, way.heading(Player::X))
                .is_none_or(|s| board.at(s).is_some()),
            Self::Encloses(direction) => !board
                .enclosed(to_move, play.to, &setting.facing.strides(to_move, direction))
                .is_empty(),
            Self::AtLeast(least) => board.count(to_move) >= least,
            Self::AtMost(most) => board.count(to_move) <= most,
            Self::Helper(index, end) => {
                setting.helpers[index].holds(to_move, board, &[play.from, play.to][end as usize..])
            }
            Self::Step(_) | Self::Leap(..) | Self::Within(_) | Self::Row(..) => true,
        }
    }

    pub fn is_met(self, setting: &Setting, position: &Position, play: Play) -> bool {
        self.fits(setting, position.to_move, play) && self.holds(setting, position, play)
    }

    /// The predicates that say it.
    pub fn names<'a>(self, setting: &Setting<'a>) -> Vec<&'a str> {
        vec![match self {
            Self::Step(_) => "step",
            Self::Slide(_) => "slide",
            Self::Hop(_, jumped) => {
                return vec!["step", "beyond", ["enemy", "own", "occupied"][jumped as usize]];
            }
            Self::Leap(..) => "leap",
            Self::Within(_) => "within",
            Self::Row(_, rank) => rank.name(),
            Self::Supported(_) => "supported",
            Self::Encloses(_) => "encloses",
            Self::AtLeast(_) => "at_least",
            Self::AtMost(_) => "at_most",
            Self::Helper(index, _) => &setting.helpers[index].defined.name,
        }]
    }
}

/// One way to move.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MoveRule {
    pub verb: Verb,
    pub conditions: Vec<Condition>,
}

impl MoveRule {
    pub fn has_way(&self) -> bool {
        self.conditions.first().is_some_and(|first| first.slot() == 0)
    }

    pub fn cost(&self) -> Bits {
        let anywhere = if self.verb.travels() && !self.has_way() { ANYWHERE } else { 0.0 };
        CLAUSE + anywhere + self.conditions.iter().map(|condition| condition.cost()).sum::<Bits>()
    }

    pub fn allows(&self, setting: &Setting, position: &Position, play: Play) -> bool {
        play.verb == self.verb && self.conditions.iter().all(|c| c.is_met(setting, position, play))
    }

    /// The predicates that say it.
    pub fn names<'a>(&self, setting: &Setting<'a>) -> Vec<&'a str> {
        let conditions = self.conditions.iter().flat_map(|condition| condition.names(setting));
        conditions.chain(self.verb.names(setting)).collect()
    }
}
