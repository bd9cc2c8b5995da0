//! Solid men, each as the signed distance to its surface.

use super::lathe::{Design, Lathe, Role};
use crate::{Dice, V2, V3, from_segment};

/// It stands on the origin.
#[derive(Debug, Clone)]
pub struct Shape {
    pub radius: f32,
    pub height: f32,
    body: Body,
}

#[derive(Debug, Clone)]
enum Body {
    Turned(Role, Lathe),
    Block(Block),
}

/// A block's outline from above.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    Disc,
    Ring,
    Cross,
    Square,
    Star,
}

#[derive(Debug, Clone, Copy)]
struct Block {
    outline: Outline,
    /// Half the width of a ring's or a cross's bars.
    bar: f32,
    bevel: f32,
    /// The depth and the frequency of the rings on its top.
    grooves: (f32, f32),
    /// The depth of a hollow in its top, and its radius as a share of the block's.
    dish: (f32, f32),
    /// The height of a handle.
    knob: f32,
}

impl Shape {
    pub fn turned(design: &Design, role: Role, radius: f32, height: f32) -> Self {
        let turned = if role == Role::King { height - 0.6 * radius } else { height };
        Self { radius, height, body: Body::Turned(role, Lathe::new(design, role, radius, turned)) }
    }

    pub fn block(dice: &mut Dice, outline: Outline, radius: f32, height: f32) -> Self {
        let (bar, is_disc) = (radius * dice.between(0.16, 0.36), outline == Outline::Disc);
        let roundest = (height / 2.0).min(if is_disc { radius } else { bar });
        let relief = f32::from(is_disc) * (height / 0.12).min(1.0);
        let block = Block {
            outline,
            bar,
            bevel: roundest * dice.pick(&[0.1, 0.2, 0.3, 0.5, 1.0]),
            grooves: (relief * dice.maybe(0.45, 0.003, 0.016), dice.between(35.0, 80.0)),
            dish: (relief * dice.maybe(0.35, 0.01, 0.05), dice.between(0.4, 0.85)),
            knob: dice.maybe(0.08, 0.1, 0.3),
        };
        Self { radius, height: height + block.knob, body: Body::Block(block) }
    }

    /// A disc with a raised rim, to drop into a frame.
    pub fn embossed(dice: &mut Dice, radius: f32, height: f32) -> Self {
        let grooves = (dice.maybe(0.5, 0.003, 0.012), dice.between(35.0, 80.0));
        let dish = (dice.maybe(0.9, 0.02, 0.06), dice.between(0.45, 0.75));
        let block =
            Block { outline: Outline::Disc, bar: 0.0, bevel: 0.02, grooves, dish, knob: 0.0 };
        Self { radius, height, body: Body::Block(block) }
    }

    /// How wide it is at a height, for its shadow.
    pub fn radius_at(&self, height: f32) -> f32 {
        match &self.body {
            Body::Turned(Role::Knight, _) => 0.7 * self.radius,
            Body::Turned(_, lathe) => self.radius - lathe.distance(self.radius, height),
            Body::Block(Block { outline: Outline::Disc | Outline::Ring, .. }) => self.radius,
            Body::Block(_) => 0.75 * self.radius,
        }
    }

    #[inline]
    pub fn distance(&self, point: V3) -> f32 {
        let (radius, across) = (self.radius, point.xy().norm());
        match &self.body {
            Body::Block(block) => block.distance(point, across, radius, self.height - block.knob),
            Body::Turned(role, lathe) => {
                let (turned, side) = (lathe.distance(across, point.z), V2::new(point.x, point.z));
                let at =
                    |ahead: f32, down: f32| V2::new(ahead * radius, self.height - down * radius);
                let bar = |ends, width: f32| from_segment(side, ends).norm() - width * radius;
                match role {
                    Role::Knight => {
                        let neck = bar([V2::new(0.0, 0.9 * radius), at(-0.25, 0.7)], 0.58);
                        let head = bar([at(-0.1, 0.5), at(0.7, 1.0)], 0.36);
                        turned.min(extruded(neck.min(head), point.y, 0.4 * radius, 0.25 * radius))
                    }
                    Role::King => {
                        let upright = bar([at(0.0, 0.15), at(0.0, 0.9)], 0.13);
                        let cross = upright.min(bar([at(-0.22, 0.38), at(0.22, 0.38)], 0.12));
                        turned.min(extruded(cross, point.y, 0.12 * radius, 0.0))
                    }
                    Role::Rook => {
                        let gap = point.xy().abs().min() - 0.13 * radius;
                        turned.max(-gap.max(self.height - 0.22 * radius - point.z))
                    }
                    _ => turned,
                }
            }
        }
    }
}

impl Block {
    #[inline]
    fn distance(&self, point: V3, across: f32, radius: f32, height: f32) -> f32 {
        let folded = point.xy().abs();
        let outline = match self.outline {
            Outline::Disc => across - radius,
            Outline::Ring => (across - radius + self.bar).abs() - self.bar,
            Outline::Square => folded.max() - 0.78 * radius,
            Outline::Cross => {
                let (along, aside) = (folded.sum(), (folded.x - folded.y).abs());
                (along * 0.707 - radius).max(aside * 0.707 - self.bar)
            }
            Outline::Star => {
                0.7 * (across - radius * (0.78 + 0.22 * (5.0 * point.y.atan2(point.x)).cos()))
            }
        };
        let mut top =
            height - self.dish.0 * ((self.dish.1 * radius - across) * 25.0).clamp(0.0, 1.0);
        if self.grooves.0 > 0.0 {
            top -= self.grooves.0 * (0.5 + 0.5 * (across * self.grooves.1).cos());
        }
        let body = extruded(outline, point.z - top / 2.0, top / 2.0, self.bevel);
        match self.knob > 0.0 && self.outline != Outline::Ring {
            true => body.min(extruded(across - 0.3 * radius, point.z - height, self.knob, 0.02)),
            false => body,
        }
    }
}

/// A flat figure, drawn out to `half` on either side of its plane, with rounded edges.
#[inline]
fn extruded(in_plane: f32, off_plane: f32, half: f32, bevel: f32) -> f32 {
    let corner = V2::new(in_plane, off_plane.abs() - half).add_scalar(bevel);
    corner.sup(&V2::zeros()).norm() + corner.max().min(0.0) - bevel
}
