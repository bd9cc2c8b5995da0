//! A board of cells and its men: chess, checkers, Othello, Connect Four, or a game with pen and paper.

mod border;
mod face;
mod lathe;
mod man;
mod palette;
mod pen;
mod set;
mod shape;

use kibitz_board::{Board, Player, Size, Square};

use self::face::Face;
pub(crate) use self::man::Man;
use self::set::Set;
use crate::camera::Camera;
use crate::choices::Choices;
use crate::light::Lighting;
use crate::slab::Slab;
use crate::surroundings::Rack;
use crate::{Colour, Dice, Hand, V2};

/// How a board shows its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// In two colours.
    Chequered,
    /// By printed lines.
    Ruled,
    /// As hollows between walls.
    Tray,
    /// As round holes with the men behind them, as in Connect Four.
    Frame,
    /// By lines that are drawn by hand.
    Paper,
}

/// What a game is played with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Men {
    /// Some are stacked.
    Discs,
    /// Chessmen and other turned pieces.
    Tall,
    /// Crosses, rings, cubes and the like.
    Blocks,
    /// Crosses and noughts in ink.
    Drawn,
    /// Flat pictures of chessmen, as on a screen.
    Printed,
}

#[derive(Debug, Clone)]
pub(crate) struct Kit {
    face: Face,
    set: Set,
    /// Beside the board.
    spare: Vec<Man>,
    pub racks: Vec<Rack>,
}

impl Kit {
    pub fn new(dice: &mut Dice, size: Size, style: Style, men: Men) -> Self {
        let face = Face::new(dice, size, style);
        let (set, slab) = (Set::new(dice, men, &face), &face.slab);
        let most = dice.pick(&[0, 3, 8, 20]);
        let in_rows = dice.chance(0.4).then(|| dice.direction());
        let mut spare = dice.several(most, |dice| {
            let way = in_rows.map_or(V2::zeros(), |way| way * 2.5) + dice.direction();
            let place = slab.beside(way, dice.scale(0.95, 3.0));
            let owner = dice.pick(&Player::BOTH);
            set.man(dice, owner, place, &set::ANYWHERE)
        });
        let racks =
            dice.several(if size.area() <= 25 { 2 } else { 1 }, |dice| Rack::beside(dice, slab));
        for rack in &racks {
            spare.extend(dice.several(6, |dice| {
                let place =
                    rack.centre + dice.point(-1.0, 1.0).component_mul(&rack.half.add_scalar(-0.35));
                let owner = dice.pick(&Player::BOTH);
                set.man(dice, owner, place.push(-slab.thickness), &set::ANYWHERE)
            }));
        }
        Self { face, set, spare, racks }
    }

    pub fn face(&self) -> &Face {
        &self.face
    }

    pub fn slab(&self) -> &Slab {
        &self.face.slab
    }

    /// What a camera would be exposed for.
    pub fn brightest(&self) -> Colour {
        let [light, _] = self.face.colours();
        light.sup(&(self.set.lighter() * 0.5)).sup(&Colour::repeat(0.2))
    }

    /// Takes away what mirrors, and puts the men in the middle of their cells.
    pub fn dull(&mut self) {
        self.face.dull();
        self.set.carelessness = 0.02;
    }

    pub fn astray(&self, square: Square) -> V2 {
        self.face.astray(square)
    }

    pub fn men(&self, board: &Board) -> Vec<Man> {
        let mut men = self.set.laid_out(&self.face, board);
        men.extend(self.spare.iter().cloned());
        men
    }

    pub fn held(&self, hand: &Hand) -> Option<Man> {
        let (owner, place) = hand.holds?;
        let man = self.set.man(&mut Dice::new(0), owner, place, &set::ANYWHERE);
        man.caster().is_some().then_some(man)
    }

    pub fn paint(&self, man: &Man, camera: &Camera, lighting: &Lighting, pixels: &mut [Colour]) {
        man.paint(camera, lighting, &self.face, pixels);
    }
}
