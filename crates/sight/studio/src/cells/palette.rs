//! The colours that boards and men come in. The lists are in sRGB.

use crate::choices::Choices;
use crate::texture::WOODS;
use crate::{Colour, Dice};

const PALE: [[u8; 3]; 6] = [
    [240, 238, 230],
    [238, 228, 190],
    [225, 200, 150],
    [215, 175, 120],
    [205, 205, 205],
    [225, 215, 165],
];
const BROWN: [[u8; 3]; 6] =
    [[150, 105, 70], [115, 70, 45], [135, 115, 95], [75, 50, 38], [140, 65, 40], [175, 130, 90]];
const BLACK: [[u8; 3]; 4] = [[22, 22, 24], [40, 38, 40], [48, 34, 28], [65, 65, 70]];
const BOLD: [[u8; 3]; 9] = [
    [200, 35, 35],
    [165, 30, 35],
    [235, 200, 40],
    [35, 80, 190],
    [30, 120, 70],
    [25, 75, 50],
    [235, 120, 30],
    [110, 150, 90],
    [110, 140, 180],
];

pub fn luminance(colour: Colour) -> f32 {
    colour.dot(&Colour::new(0.3, 0.55, 0.15))
}

/// How unlike two colours look, from 0 to about 1.
pub fn contrast(a: Colour, b: Colour) -> f32 {
    (a.map(f32::sqrt) - b.map(f32::sqrt)).amax()
}

pub fn bold(dice: &mut Dice) -> Colour {
    let one = dice.pick(&BOLD);
    dice.blend(&[one]).component_mul(&dice.tint(0.15)).inf(&Colour::repeat(0.95))
}

pub fn any(dice: &mut Dice) -> Colour {
    match dice.between(0.0, 1.0) {
        ..0.2 => dice.blend(&PALE),
        ..0.4 => dice.blend(&WOODS),
        ..0.52 => dice.blend(&BROWN),
        ..0.66 => dice.blend(&BLACK),
        ..0.85 => bold(dice),
        _ => dice.colour(),
    }
}

/// One that stands out from `other` by so much.
pub fn against(dice: &mut Dice, other: Colour, least: f32) -> Colour {
    loop {
        let colour = any(dice);
        if contrast(colour, other) > least {
            return colour;
        }
    }
}

/// For the squares or for the sides, the lighter first.
pub fn pair(dice: &mut Dice) -> [Colour; 2] {
    loop {
        let mut pair = match dice.between(0.0, 1.0) {
            ..0.27 => [dice.blend(&PALE), dice.blend(&BLACK)],
            ..0.47 => [dice.blend(&PALE), dice.blend(&BROWN)],
            ..0.57 => [dice.blend(&WOODS), dice.blend(&BLACK)],
            ..0.64 => [dice.blend(&WOODS), dice.blend(&BROWN) * 0.6],
            ..0.75 => [dice.blend(&PALE), bold(dice)],
            ..0.85 => [bold(dice), dice.blend(&BLACK)],
            ..0.93 => [bold(dice), bold(dice)],
            _ => [any(dice), any(dice)],
        };
        pair.sort_by(|a, b| luminance(*b).total_cmp(&luminance(*a)));
        if contrast(pair[0], pair[1]) > 0.22 {
            return pair;
        }
    }
}

/// Yellow and red, or another two that toys come in, the lighter first.
pub fn toy_pair(dice: &mut Dice) -> [Colour; 2] {
    let [red, _, yellow, blue, ..] = BOLD;
    let pair =
        dice.pick(&[[yellow, red], [yellow, red], [yellow, red], [red, BLACK[0]], [yellow, blue]]);
    pair.map(|colour| dice.blend(&[colour]).component_mul(&dice.tint(0.15)))
}

/// What a pen leaves of the paper's light.
pub fn ink(dice: &mut Dice) -> Colour {
    let colour = if dice.chance(0.45) { dice.blend(&BLACK) } else { bold(dice) * 0.8 };
    colour.lerp(&Colour::repeat(1.0), dice.maybe(0.4, 0.0, 0.4))
}
