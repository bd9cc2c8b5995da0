//! A Go board and its stones.

mod goban;
mod stones;

use kibitz_board::{Board, Player};

use crate::choices::Choices;

pub use self::goban::Goban;
pub use self::stones::{Set, Stone};
use crate::camera::Camera;
use crate::surroundings::Surroundings;
use crate::{Dice, Hand};

#[derive(Debug, Clone)]
pub struct Kit {
    pub goban: Goban,
    pub set: Set,
    /// In the bowls, and lying about.
    spare: Vec<Stone>,
}

impl Kit {
    pub fn new(dice: &mut Dice, goban: Goban, set: Set, surroundings: &Surroundings) -> Self {
        let slab = &goban.slab;
        let mut spare = Vec::new();
        for (&(centre, radius), owner) in surroundings.bowls.iter().zip(Player::BOTH) {
            let heap = dice.several(70, |dice| {
                let place =
                    centre + dice.direction() * (radius - 0.3) * dice.between(0.0, 1.0).sqrt();
                let height = dice.between(0.0, 0.5) - slab.thickness;
                set.stone(dice, owner, place.push(height))
            });
            spare.extend(heap);
        }
        let most = dice.pick(&[0, 0, 6, 25]);
        spare.extend(dice.several(most, |dice| {
            let (way, owner) = (dice.direction(), dice.pick(&Player::BOTH));
            let place = slab.beside(way, dice.between(1.0, 4.0));
            set.stone(dice, owner, place)
        }));
        Self { goban, set, spare }
    }

    /// The stones in sight.
    pub fn stones(&self, camera: &Camera, board: &Board) -> Vec<Stone> {
        let slab = &self.goban.slab;
        let is_in_sight = |stone: &&Stone| {
            let ray = (stone.centre - camera.eye).normalize();
            stone.centre.z >= 0.0 || slab.inside(camera.hit(ray, 0.0).0) < -stone.radius / 2.0
        };
        let mut stones = self.set.laid_out(slab, board);
        stones.extend(self.spare.iter().filter(is_in_sight));
        stones
    }

    pub fn held(&self, hand: &Hand) -> Option<Stone> {
        hand.holds.map(|(owner, place)| self.set.stone(&mut Dice::new(0), owner, place))
    }
}
