//! A clause whose variables all have values.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Board, Owner, Player, Square};

use super::meaning::Need;
use crate::form::When;

/// The opponent's pieces that a piece of `player` on `square` encloses.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Enclosure {
    pub player: Player,
    pub square: Square,
    pub strides: Vec<(i32, i32)>,
}

/// A condition on the board that no mask can state.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Test {
    /// The player has from so many to so many pieces.
    Count(Player, i32, i32),
    More(Player),
    Encloses(Enclosure),
}

impl Test {
    #[inline]
    pub fn passes(
        &self,
        count: impl Fn(Player) -> usize,
        encloses: impl Fn(&Enclosure) -> bool,
    ) -> bool {
        match *self {
            Self::Count(player, least, most) => (least..=most).contains(&(count(player) as i32)),
            Self::More(player) => count(player) > count(player.opponent()),
            Self::Encloses(ref enclosure) => encloses(enclosure),
        }
    }
}

/// A condition on which moves there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mobility {
    Stuck(Player),
    CanMove(Player),
    /// Only the player's opponent can change the board.
    MustPass(Player),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Instance {
    /// What some squares must hold.
    pub holds: Vec<(Square, Owner)>,
    pub tests: Vec<Test>,
    /// What a move leaves on the squares that it changes.
    pub writes: Vec<(Square, Owner)>,
    pub sequel: Option<(Enclosure, Owner)>,
    pub mobility: Vec<Mobility>,
}

impl Instance {
    /// None if the needs contradict each other; several if they leave a changed square open.
    pub fn all_meeting(needs: &[Need]) -> Vec<Self> {
        let (mut pieces, mut changed, mut base) =
            (BTreeMap::new(), BTreeSet::new(), Self::default());
        for need in needs {
            match need.clone() {
                Need::Changes(square) => drop(changed.insert(square)),
                Need::Passes(test) => base.tests.push(test),
                Need::Mobility(mobility) => base.mobility.push(mobility),
                Need::Sequel(enclosure, piece) => base.sequel = Some((enclosure, piece)),
                Need::Holds(when, square, piece) => {
                    // A square that the move leaves alone holds afterwards what it holds now.
                    let changes = needs.contains(&Need::Changes(square));
                    let when = if changes { when } else { When::Before };
                    if *pieces.entry((when, square)).or_insert(piece) != piece {
                        return Vec::new();
                    }
                }
            }
        }
        let before = pieces.iter().filter(|((when, _), _)| *when == When::Before);
        let holds = before.map(|(&(_, square), &piece)| (square, piece)).collect();
        let mut instances = vec![Self { holds, ..base }];
        for square in changed {
            let options = match pieces.get(&(When::After, square)) {
                Some(&piece) => vec![piece],
                None => vec![None, Some(Player::X), Some(Player::O)],
            };
            let each = |piece| instances.iter().map(move |i| i.clone().writing(square, piece));
            instances = options.into_iter().flat_map(each).collect();
        }
        instances
    }

    fn writing(mut self, square: Square, piece: Owner) -> Self {
        self.writes.push((square, piece));
        self
    }

    /// Whether all but its [`Mobility`] holds.
    pub fn matches(&self, board: &Board) -> bool {
        let encloses = |e: &Enclosure| !board.enclosed(e.player, e.square, &e.strides).is_empty();
        self.holds.iter().all(|&(square, piece)| board.at(square) == piece)
            && self.tests.iter().all(|test| test.passes(|player| board.count(player), encloses))
    }

    /// Whether its writes are exactly the difference between the boards before and after it.
    pub fn shows_in_full(&self) -> bool {
        let changes = |&(square, piece): &(Square, Owner)| {
            self.holds.iter().any(|&(known, before)| known == square && before != piece)
        };
        // A pass with conditions may hold at several anchors.
        let is_anchored = !self.writes.is_empty() || self.holds.is_empty();
        is_anchored && self.sequel.is_none() && self.writes.iter().all(changes)
    }
}
