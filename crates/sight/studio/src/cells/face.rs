//! The top of a board of cells.

use kibitz_board::{Size, Square};

use super::border::Border;
use super::pen::Ruling;
use super::{Style, palette};
use crate::choices::Choices;
use crate::slab::{Mark, Slab};
use crate::surroundings::Surroundings;
use crate::texture::{Texture, noise};
use crate::{Colour, Dice, V2, along, coverage, stroke};

#[derive(Debug, Clone)]
pub struct Face {
    pub slab: Slab,
    pub style: Style,
    /// Those whose row and column add up to an even number, and the others.
    squares: [Texture; 2],
    /// How much one square's shade differs from the next one's of its colour.
    variety: f32,
    division: Division,
    border: Border,
    reflection: Option<Reflection>,
}

/// What lies between the cells.
#[derive(Debug, Clone)]
enum Division {
    Lines { colour: Colour, width: f32, has_border: bool },
    Pen { ink: Colour, ruling: Ruling },
    Walls(Walls),
}

#[derive(Debug, Clone, Copy)]
struct Walls {
    /// Half of a hollow's width, and the radius of its corners.
    half: f32,
    rounding: f32,
    depth: f32,
    has_border: bool,
    /// How far below the walls the table is, where there is no floor.
    gap: Option<f32>,
    /// The walls that face this way are lit.
    lit: V2,
}

/// A window or a lamp, with the things before it, as the varnish mirrors them.
#[derive(Debug, Clone, Copy)]
struct Reflection {
    colour: Colour,
    axis: V2,
    origin: V2,
    frequency: f32,
    threshold: f32,
    softness: f32,
    /// How bright the scratches and the creases in it are.
    glint: f32,
}

impl Face {
    pub fn new(dice: &mut Dice, size: Size, style: Style) -> Self {
        let row_pitch = if style == Style::Paper {
            dice.scale(0.8, 1.25)
        } else {
            1.0 + dice.maybe(0.2, -0.12, 0.12)
        };
        let far = V2::new(f32::from(size.cols() - 1), f32::from(size.rows() - 1) * row_pitch);
        let (colours, rim) = colours(dice, style);
        let division = Division::new(dice, size, style, colours[0]);
        let (margin, thickness) = match &division {
            Division::Pen { .. } => (dice.scale(0.4, 8.0), 0.01),
            Division::Walls(walls) if !walls.has_border => (0.0, 0.01),
            Division::Walls(walls) => (0.5 - walls.half + dice.maybe(0.4, 0.0, 0.4), walls.depth),
            Division::Lines { .. } => {
                (dice.maybe(0.93, 0.05, 0.8) + dice.maybe(0.25, 0.0, 2.0), dice.scale(0.02, 0.7))
            }
        };
        let reach = V2::new(0.5, row_pitch / 2.0).add_scalar(margin);
        let (axis, grain) = (dice.pick(&[V2::x(), V2::y()]), dice.between(0.0, 1.0));
        let texture = |dice: &mut Dice, colour, axis| match grain {
            _ if style == Style::Paper && grain < 0.85 => Texture::paper(dice, colour),
            ..0.35 => Texture::plain(colour),
            ..0.85 => Texture::wood(dice, colour, axis),
            _ => Texture::marble(dice, colour),
        };
        let first = texture(dice, colours[0], axis);
        let second_axis = dice.pick(&[axis, axis.yx()]);
        let mut squares = match style {
            Style::Chequered => [first, texture(dice, colours[1], second_axis)],
            _ => [first.clone(), first],
        };
        let wood = if rim == colours[0] { squares[0].clone() } else { texture(dice, rim, axis) };
        squares.rotate_left(dice.pick(&[0, 1]));
        let most = dice.pick(&[0, 2, 6]);
        let mut marks =
            dice.several(most, |dice| Mark::blemish(dice, far, colours[0]).scaled(0.35));
        for across in [V2::x(), V2::y()] {
            let is_folding = matches!(division, Division::Lines { .. }) && dice.chance(0.15);
            marks
                .extend(is_folding.then(|| Mark::hinge(dice, far, across, colours[0]).scaled(0.4)));
        }
        let is_plain = !matches!(division, Division::Lines { .. });
        Self {
            slab: Slab { size, row_pitch, thickness, extent: [-reach, far + reach], wood, marks },
            style,
            squares,
            variety: if style == Style::Chequered { dice.maybe(0.5, 0.0, 0.25) } else { 0.0 },
            border: if is_plain { Border::default() } else { Border::new(dice, margin, colours) },
            division,
            reflection: dice.chance(if is_plain { 0.1 } else { 0.45 }).then(|| Reflection {
                colour: dice.tint(0.1) * dice.scale(0.015, 0.35),
                axis: dice.direction(),
                origin: dice.point(0.0, 100.0),
                frequency: dice.scale(0.1, 0.6),
                threshold: dice.between(0.0, 0.5),
                softness: dice.scale(0.03, 0.8),
                glint: dice.maybe(0.75, 0.1, 0.7),
            }),
        }
    }

    /// Of the squares, the lighter first.
    pub fn colours(&self) -> [Colour; 2] {
        let [a, b] = self.squares.each_ref().map(|square| square.colour);
        if palette::luminance(a) > palette::luminance(b) { [a, b] } else { [b, a] }
    }

    pub fn dark_parity(&self) -> u8 {
        (self.squares[1].colour == self.colours()[1]).into()
    }

    pub fn dull(&mut self) {
        self.reflection = None;
    }

    /// The radius of the widest man that fits in a cell, and the level at which it stands.
    pub fn room(&self) -> (f32, f32) {
        match &self.division {
            Division::Walls(walls) => (walls.half, -walls.depth),
            _ => (0.5, 0.0),
        }
    }

    /// The width and the colour of the pen that drew the grid, if one did.
    pub fn pen(&self) -> Option<(f32, Colour)> {
        let Division::Pen { ink, ruling } = &self.division else { return None };
        Some((ruling.width(), *ink))
    }

    /// How far a cell's middle is from its place, in columns and rows.
    pub fn astray(&self, square: Square) -> V2 {
        let Division::Pen { ruling, .. } = &self.division else { return V2::zeros() };
        ruling.astray(square)
    }

    /// The share of a pixel at `point` through which something below the top can be seen.
    #[inline]
    pub fn openness(&self, point: V2, blur: f32) -> f32 {
        match &self.division {
            _ if self.slab.inside(point) < 0.0 => 1.0,
            Division::Walls(walls) => coverage(self.hollow(walls, point, point).0, blur),
            _ => 0.0,
        }
    }

    #[inline]
    pub fn reflection(&self, point: V2) -> Colour {
        self.reflection.map_or(Colour::zeros(), |mirror| {
            let place = along(mirror.axis, point) * mirror.frequency + mirror.origin;
            let level = noise(place) + 0.2 * noise(place * 4.0);
            let patch = point * 1.7 + mirror.origin;
            let crease = coverage(noise(patch) - 0.55, 0.2)
                * coverage(0.06 - noise(patch.yx() * 1.8).abs(), 0.12);
            (mirror.colour * coverage(level - mirror.threshold, mirror.softness))
                .add_scalar(mirror.glint * crease)
        })
    }

    /// The colour where a ray of this `slope` meets the top, and how much of it is in a hollow.
    #[inline]
    pub fn at(&self, point: V2, slope: V2, blur: V2, table: &Surroundings) -> (Colour, f32) {
        let (place, cell) = self.cell(point);
        let (outside, soft) = ((-place).sup(&(place - self.last())).add_scalar(-0.5), blur.mean());
        let (colour, hollow) = match &self.division {
            Division::Pen { ink, ruling } => {
                let paper = self.slab.wood.at(point, soft);
                (paper.lerp(&paper.component_mul(ink), ruling.at(place, blur)), 0.0)
            }
            Division::Walls(walls) => {
                let share = self.openness(point, soft);
                let below = self.in_hollow(walls, point, slope, soft, table);
                (self.slab.wood.at(point, soft).lerp(&below, share), share)
            }
            Division::Lines { colour, width, has_border } => {
                let to_edge = (place - cell).map(|offset| 0.5 - offset.abs());
                let line = |way: usize| {
                    let is_drawn = *has_border || outside[way] < -0.25;
                    stroke(to_edge[way].abs(), *width, blur[way])
                        * f32::from(is_drawn && outside[1 - way] < width / 2.0)
                };
                let ground = self.printed(point, outside, to_edge, blur);
                (ground.lerp(colour, line(0).max(line(1))), 0.0)
            }
        };
        (self.slab.marked(colour, point, soft), hollow)
    }

    fn last(&self) -> V2 {
        V2::new(self.slab.size.cols().into(), self.slab.size.rows().into()).add_scalar(-1.0)
    }

    /// A point in columns and rows, and the nearest cell.
    #[inline]
    fn cell(&self, point: V2) -> (V2, V2) {
        let place = V2::new(point.x, point.y / self.slab.row_pitch);
        (place, place.zip_map(&self.last(), |at, last| ((at + 0.5).clamp(0.0, last) as u8).into()))
    }

    /// The squares and the border, without the lines.
    #[inline]
    fn printed(&self, point: V2, outside: V2, to_edge: V2, blur: V2) -> Colour {
        let (cell, soft) = (self.cell(point).1, blur.mean());
        let share = coverage(-outside.max(), soft);
        let mut colour = Colour::zeros();
        if share > 0.0 {
            let parity = (cell.x + cell.y) as usize % 2;
            // Each square of an inlaid board is cut from another place.
            let cut = point + cell.yx() * 37.0 * self.variety;
            let own = self.squares[parity].at(cut, soft) * (1.0 + self.variety * noise(cell * 3.0));
            let [across, down] = [0, 1].map(|way| coverage(to_edge[way], blur[way]));
            let kept = across * down + (1.0 - across) * (1.0 - down);
            colour += self.squares[1 - parity].colour.lerp(&own, kept) * share;
        }
        if share < 1.0 {
            let rim = self.slab.wood.at(point, soft);
            colour += self.border.over(rim, point, outside, soft) * (1.0 - share);
        }
        colour
    }

    /// How far `point` is inside the hollow that is nearest to `near`, and its way from the middle.
    #[inline]
    fn hollow(&self, walls: &Walls, near: V2, point: V2) -> (f32, V2) {
        let mut place = self.cell(point).0;
        if !walls.has_border {
            place = place.sup(&V2::zeros()).inf(&self.last());
        }
        let offset = place - self.cell(near).1;
        let corner = offset.abs().add_scalar(walls.rounding - walls.half);
        (walls.rounding - corner.sup(&V2::zeros()).norm() - corner.max().min(0.0), offset)
    }

    #[inline]
    fn in_hollow(
        &self,
        walls: &Walls,
        point: V2,
        slope: V2,
        blur: f32,
        table: &Surroundings,
    ) -> Colour {
        let foot = point - slope * walls.depth;
        let (inside, offset) = self.hollow(walls, point, foot);
        let floor = match walls.gap {
            Some(gap) => table.at(foot - slope * gap, blur * (1.0 + gap)),
            None => self.squares[0].at(foot, blur),
        };
        let shaded = self.hollow(walls, point, foot - walls.lit * walls.depth).0;
        let light = 0.55 + 0.45 * coverage(shaded, walls.depth);
        let floor = if walls.gap.is_some_and(|gap| gap > 0.5) { floor } else { floor * light };
        let wall = self.slab.wood.colour * (0.55 + 0.5 * offset.dot(&walls.lit));
        wall.lerp(&floor, coverage(inside, blur))
    }
}

/// Of the squares, the lighter first, and of the rim or the walls.
fn colours(dice: &mut Dice, style: Style) -> ([Colour; 2], Colour) {
    let (one, other, bold) = (palette::any(dice), palette::any(dice), palette::bold(dice));
    match style {
        Style::Chequered => {
            let pair = palette::pair(dice);
            (pair, dice.pick(&[pair[0], pair[1], other]))
        }
        Style::Ruled => {
            let ground = dice.pick(&[one, one, bold]);
            ([ground; 2], dice.pick(&[ground, other]))
        }
        Style::Tray if dice.chance(0.25) => ([one; 2], one),
        Style::Tray => ([one; 2], palette::against(dice, one, 0.15)),
        Style::Frame => ([one; 2], dice.pick(&[bold, bold, bold, other])),
        Style::Paper => {
            let paper = dice.tint(0.04) * dice.between(0.55, 0.9);
            ([paper; 2], paper)
        }
    }
}

impl Division {
    fn new(dice: &mut Dice, size: Size, style: Style, ground: Colour) -> Self {
        let (is_small, lit) = (size.area() <= 16, dice.direction() * dice.between(0.0, 1.0));
        match style {
            Style::Paper => Self::Pen { ink: palette::ink(dice), ruling: Ruling::new(dice, size) },
            Style::Chequered => Self::Lines {
                colour: palette::any(dice),
                width: dice.maybe(0.3, 0.01, 0.07),
                has_border: true,
            },
            Style::Ruled => Self::Lines {
                colour: palette::against(dice, ground, 0.25),
                width: dice.scale(0.02, 0.16),
                has_border: !(is_small && dice.chance(0.35)),
            },
            Style::Tray => {
                let half = 0.5 - dice.scale(0.025, 0.14);
                let rounding = half * dice.pick(&[0.0, 0.0, 0.1, 0.3, 1.0]);
                Self::Walls(Walls {
                    half,
                    rounding,
                    depth: dice.scale(0.04, 0.3),
                    has_border: !(is_small && rounding == 0.0 && dice.chance(0.3)),
                    gap: dice.chance(0.4).then_some(0.0),
                    lit,
                })
            }
            Style::Frame => {
                let (half, depth) = (dice.between(0.33, 0.44), dice.between(0.15, 0.3));
                let gap = Some(dice.scale(1.0, 8.0));
                Self::Walls(Walls { half, rounding: half, depth, has_border: true, gap, lit })
            }
        }
    }
}
