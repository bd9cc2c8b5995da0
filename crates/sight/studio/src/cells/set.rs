//! The men of two sides: their shapes and colours, and where they stand.

use std::sync::Arc;

use kibitz_board::{Board, Player};

use super::face::Face;
use super::lathe::{Design, Role};
use super::man::{Figure, Finish, Man};
use super::pen::Doodle;
use super::shape::{Outline, Shape};
use super::{Men, Style, palette};
use crate::choices::Choices;
use crate::light::Gloss;
use crate::{Colour, Dice, V2, V3};

/// Each chessman's height, as a share of the king's, and its width.
const ROLES: [(Role, f32, f32); 6] = [
    (Role::Pawn, 0.52, 0.78),
    (Role::Rook, 0.6, 0.9),
    (Role::Knight, 0.68, 0.9),
    (Role::Bishop, 0.76, 0.88),
    (Role::Queen, 0.88, 0.98),
    (Role::King, 1.0, 1.0),
];
/// How often each of them is on a board, and how often in a home row.
pub(super) const ANYWHERE: [usize; 14] = [0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 3, 3, 4, 5];
const AT_HOME: [usize; 9] = [1, 1, 1, 2, 2, 3, 3, 4, 5];

#[derive(Debug, Clone)]
pub struct Set {
    men: Men,
    /// For x, which is the darker or has the crosses, and for o.
    finishes: [Finish; 2],
    shapes: [Vec<Arc<Shape>>; 2],
    /// The radius and the line's width of a drawn man, and how wildly it is drawn.
    handwriting: [f32; 3],
    /// How far from the middle of their cells the players put them.
    pub carelessness: f32,
    stacked_share: f32,
    variety: f32,
    upright: V2,
    seed: u64,
}

impl Set {
    pub fn new(dice: &mut Dice, men: Men, face: &Face) -> Self {
        let (shapes, are_alike) = shapes(dice, men, face);
        let colours = colours(dice, men, face, are_alike);
        let gloss = Gloss { strength: dice.scale(0.003, 0.08), roughness: dice.scale(0.06, 0.7) };
        let (sheen, grain) = (dice.scale(0.003, 0.08), dice.maybe(0.5, 0.0, 0.25));
        let emblem = if men == Men::Discs { dice.maybe(0.15, 0.1, 0.25) } else { 0.0 };
        let finishes = colours.map(|colour| {
            let print = if dice.chance(0.6) { colour * 0.4 } else { palette::any(dice) };
            Finish { colour, gloss, sheen, grain, emblem: (emblem, print) }
        });
        let pen =
            face.pen().map_or(dice.scale(0.03, 0.14), |(width, _)| width * dice.scale(0.8, 1.6));
        Self {
            men,
            finishes,
            shapes,
            handwriting: [dice.between(0.16, 0.36), pen, dice.scale(0.02, 0.13)],
            carelessness: match (men, face.style) {
                (Men::Printed, _) | (_, Style::Frame) => 0.0,
                (Men::Drawn, _) => dice.between(0.03, 0.2),
                _ => dice.between(0.02, 0.1) + dice.maybe(0.3, 0.0, 0.07),
            },
            stacked_share: if men == Men::Discs && face.style != Style::Frame {
                dice.maybe(0.5, 0.0, 0.4)
            } else {
                0.0
            },
            variety: dice.scale(0.02, 0.15),
            upright: dice.pick(&[V2::x(), V2::y(), -V2::x(), -V2::y()]),
            seed: dice.seed(),
        }
    }

    pub fn lighter(&self) -> Colour {
        self.finishes[1].colour
    }

    /// One man, standing at `place`. Those of a home row are the taller ones.
    pub fn man(&self, dice: &mut Dice, owner: Player, place: V3, roles: &[usize]) -> Man {
        let (shapes, finish) = (&self.shapes[owner.index()], self.finishes[owner.index()]);
        let role = dice.pick(roles);
        let (shape, [radius, width, care]) =
            (shapes[role % shapes.len()].clone(), self.handwriting);
        let radius = radius * (1.0 + dice.bell(care));
        let figure = match (self.men, owner) {
            (Men::Drawn, Player::X) => Figure::Drawn(Doodle::cross(dice, radius, width, care)),
            (Men::Drawn, Player::O) => Figure::Drawn(Doodle::nought(dice, radius, width, care)),
            (Men::Printed, _) => {
                Figure::Printed(shape, Colour::repeat(if owner == Player::X { 0.12 } else { 0.01 }))
            }
            _ => {
                let count =
                    if dice.chance(self.stacked_share) { dice.pick(&[2, 2, 2, 3]) } else { 1 };
                Figure::Solid { shape, count, shift: dice.point(-0.025, 0.025) }
            }
        };
        let is_flat = matches!(self.men, Men::Drawn | Men::Printed);
        let shade = dice.tint(self.variety / 3.0) * (1.0 + dice.bell(self.variety));
        let facing = if is_flat { self.upright } else { dice.direction() };
        Man {
            place,
            facing,
            figure,
            finish: Finish { colour: finish.colour.component_mul(&shade), ..finish },
        }
    }

    /// The men of a position. A man stands the same way in every position that has it.
    pub fn laid_out(&self, face: &Face, board: &Board) -> Vec<Man> {
        let (size, (room, level)) = (board.size(), face.room());
        let play = if level < 0.0 { (room - self.shapes[0][0].radius).max(0.01) } else { 0.4 };
        let men = size.squares().filter_map(|square| {
            let owner = board.at(square)?;
            let mut dice = Dice::new(self.seed ^ size.index(square) as u64);
            // One man in ten is put down in haste.
            let spread = self.carelessness * if dice.chance(0.1) { 3.5 } else { 1.0 };
            let slip = V2::from_fn(|_, _| play * (dice.bell(spread) / play).tanh());
            let place = face.slab.point(square) + face.astray(square) + slip;
            let is_at_home = [0, size.rows() - 1].contains(&square.row);
            let roles = if is_at_home { &AT_HOME[..] } else { &ANYWHERE };
            let level = if matches!(self.men, Men::Drawn | Men::Printed) { 0.0 } else { level };
            Some(self.man(&mut dice, owner, place.push(level), roles))
        });
        men.collect()
    }
}

/// Each side's, and whether the sides have the same ones.
fn shapes(dice: &mut Dice, men: Men, face: &Face) -> ([Vec<Arc<Shape>>; 2], bool) {
    let (room, level) = face.room();
    let alike = |shapes: Vec<Shape>| {
        let shapes = Vec::from_iter(shapes.into_iter().map(Arc::new));
        ([shapes.clone(), shapes], true)
    };
    let chessmen = |dice: &mut Dice, radius: f32, king: f32, evenness: f32| {
        let (design, count) = (Design::new(dice), dice.pick(&[1, 6, 6, 6, 6, 6, 6, 6]));
        let shape = |&(role, height, width): &(Role, f32, f32)| {
            Shape::turned(
                &design,
                role,
                radius * width,
                king * (height + (1.0 - height) * evenness),
            )
        };
        alike(ROLES[..count].iter().map(shape).collect())
    };
    match men {
        Men::Tall => {
            let radius = 2.0 * room * dice.between(0.28, 0.45);
            let (king, evenness) = (radius * dice.between(3.6, 6.2), dice.within(0.15));
            chessmen(dice, radius, king, evenness)
        }
        Men::Printed => chessmen(dice, 0.3, 0.85, 0.6),
        Men::Discs if face.style == Style::Frame => {
            let (radius, height) = (dice.between(room, 0.49), -level - dice.between(0.02, 0.08));
            alike(vec![Shape::embossed(dice, radius, height)])
        }
        Men::Discs | Men::Drawn => {
            let radius = room * dice.between(0.48, 0.94);
            let height = if dice.chance(0.1) {
                radius * dice.between(1.0, 2.0)
            } else {
                dice.scale(0.05, 0.28)
            };
            alike(vec![Shape::block(dice, Outline::Disc, radius, height)])
        }
        Men::Blocks => {
            use Outline::{Cross, Disc, Ring, Square, Star};
            let (radius, height) = (room * dice.between(0.55, 0.9), dice.scale(0.06, 0.5));
            let pairs = [
                [Cross, Ring],
                [Cross, Ring],
                [Cross, Disc],
                [Square; 2],
                [Square, Disc],
                [Star, Disc],
                [Ring; 2],
                [Star; 2],
            ];
            let mut pair = dice.pick(&pairs);
            let are_alike = pair[0] != Cross || dice.chance(0.6);
            if are_alike && dice.chance(0.5) {
                pair.reverse();
            }
            (
                pair.map(|outline| vec![Arc::new(Shape::block(dice, outline, radius, height))]),
                are_alike,
            )
        }
    }
}

/// Of x and of o. Sides that are not `alike` in shape may have one colour.
fn colours(dice: &mut Dice, men: Men, face: &Face, are_alike: bool) -> [Colour; 2] {
    let squares = face.colours();
    if men == Men::Drawn {
        let own = face.pen().map_or_else(|| palette::ink(dice), |(_, ink)| ink);
        let pens = [own, own, palette::ink(dice), palette::ink(dice)];
        let is_dark = palette::luminance(squares[1]) < 0.15;
        return [(); 2].map(|()| {
            if is_dark { Colour::repeat(dice.between(5.0, 12.0)) } else { dice.pick(&pens) }
        });
    }
    if !are_alike {
        return [palette::against(dice, squares[0], 0.1); 2];
    }
    loop {
        let mut pair = palette::pair(dice);
        if face.style == Style::Frame && dice.chance(0.85) {
            pair = palette::toy_pair(dice);
        }
        // Men are often made of what the squares are made of.
        for ((colour, square), share) in pair.iter_mut().zip(squares).zip([0.3, 0.45]) {
            if face.style == Style::Chequered && men != Men::Printed && dice.chance(share) {
                *colour = square.component_mul(&dice.tint(0.1)) * dice.scale(0.5, 1.4);
            }
        }
        let [light, dark] = pair.map(|colour| colour.inf(&Colour::repeat(0.95)));
        let is_plain = |colour| {
            face.style != Style::Frame || palette::contrast(colour, face.slab.wood.colour) > 0.15
        };
        if palette::contrast(light, dark) > 0.2
            && palette::luminance(light) > 1.3 * palette::luminance(dark)
            && is_plain(light)
            && is_plain(dark)
        {
            return [dark, light];
        }
    }
}
