//! A board, its pieces, a table and a light, and the pictures of them.

use kibitz_board::{Board, Size, Square};

use crate::camera::Camera;
use crate::cells::{self, Man, Men, Style};
use crate::go::{self, Goban, Set, Stone};
use crate::light::{Gloss, Lighting};
use crate::sensor::Sensor;
use crate::shade::{Caster, Shade};
use crate::slab::Slab;
use crate::surroundings::Surroundings;
use crate::{Colour, Dice, Hand, Photo, V2, V3, View, coverage};

const HOMELY: u64 = 1_000_003;

/// All that stays the same through a game.
#[derive(Debug, Clone)]
pub struct Room {
    kit: Kit,
    surroundings: Surroundings,
    sensor: Sensor,
    varnish: Gloss,
    /// The ink's gloss, as a multiple of the wood's.
    ink_gloss: f32,
    contact_shadow: f32,
    light_seed: u64,
}

#[derive(Debug, Clone)]
enum Kit {
    Go(Box<go::Kit>),
    Cells(Box<cells::Kit>),
}

impl Room {
    /// Any room, with a Go board of so many lines.
    ///
    /// # Panics
    ///
    /// If a board cannot have so many lines.
    pub fn new(dice: &mut Dice, lines: u8) -> Self {
        let (goban, set) = (Goban::new(dice, lines), Set::new(dice));
        let (surroundings, wood) = (Surroundings::new(dice, &goban.slab), goban.slab.wood.colour);
        let kit = go::Kit::new(dice, goban, set, &surroundings);
        Self::around(dice, Kit::Go(kit.into()), surroundings, wood)
    }

    /// Any room, with a board of cells.
    pub fn of_cells(dice: &mut Dice, size: Size, style: Style, men: Men) -> Self {
        let kit = cells::Kit::new(dice, size, style, men);
        let (surroundings, brightest) = (Surroundings::new(dice, kit.slab()), kit.brightest());
        let surroundings = surroundings.cluttered(dice, kit.slab(), &kit.racks);
        let mut room = Self::around(dice, Kit::Cells(kit.into()), surroundings, brightest);
        if dice.chance(0.88) {
            room.sensor = Sensor::automatic(dice, brightest);
        }
        // Few such boards are varnished as a Go board is.
        room.varnish.strength *= if style == Style::Paper { 0.15 } else { dice.scale(0.15, 1.0) };
        room
    }

    fn around(dice: &mut Dice, kit: Kit, surroundings: Surroundings, exposed_for: Colour) -> Self {
        let roughness = dice.scale(0.06, 0.5);
        Self {
            sensor: Sensor::new(dice, exposed_for),
            varnish: Gloss { strength: dice.scale(0.05, 2.0) * roughness.powf(1.3), roughness },
            ink_gloss: dice.between(0.3, 1.4),
            contact_shadow: dice.between(0.1, 0.9),
            light_seed: dice.seed(),
            kit,
            surroundings,
        }
    }

    /// A wooden board in good light, with each stone on its point, for tests that are not about the reader's limits.
    pub fn homely(lines: u8) -> Self {
        let mut room = Self::new(&mut Dice::new(HOMELY), lines);
        if let Kit::Go(kit) = &mut room.kit {
            kit.set.carelessness = 0.0;
        }
        room
    }

    /// The same room with little glare and a camera that suits its light, likewise.
    pub fn well_lit(mut self) -> Self {
        if let Kit::Cells(kit) = &mut self.kit {
            kit.dull();
            self.sensor = Sensor::faithful(kit.brightest());
        }
        self.varnish.strength *= 0.1;
        self
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.slab().size
    }

    /// What the row and the column of a dark square add up to, modulo 2.
    pub fn dark_parity(&self) -> u8 {
        if let Kit::Cells(kit) = &self.kit { kit.face().dark_parity() } else { 0 }
    }

    fn slab(&self) -> &Slab {
        match &self.kit {
            Kit::Go(kit) => &kit.goban.slab,
            Kit::Cells(kit) => kit.slab(),
        }
    }

    /// A picture of `board`, which has the room's size.
    pub fn photograph(&self, view: &View, board: &Board, hand: Option<&Hand>) -> Photo {
        let slab = self.slab();
        let camera = Camera::new(view, slab.far());
        let lighting = Lighting::new(&mut Dice::new(self.light_seed), slab.far() / 2.0, camera.eye);
        let mut pixels = self.still_life(&camera, &lighting, board, hand);
        if let Some(hand) = hand {
            for (ray, pixel) in camera.rays().zip(&mut pixels) {
                hand.paint(&camera, &lighting, ray, pixel);
            }
        }
        let is_hidden = |square: &Square| {
            let ray = (slab.point(*square).push(0.1) - camera.eye).normalize();
            hand.is_some_and(|hand| hand.inside(&camera, ray) > -0.05)
        };
        let astray = |square| match &self.kit {
            Kit::Go(_) => [0.0; 2],
            Kit::Cells(kit) => kit.astray(square).into(),
        };
        Photo {
            picture: self.sensor.develop(&pixels, camera.size),
            homography: camera.homography(slab.row_pitch),
            board: *board,
            hidden: board.size().squares().filter(is_hidden).collect(),
            astray: board.size().squares().map(astray).collect(),
        }
    }

    /// The table, the board and the pieces, with any piece that `hand` holds.
    fn still_life(
        &self,
        camera: &Camera,
        lighting: &Lighting,
        board: &Board,
        hand: Option<&Hand>,
    ) -> Vec<Colour> {
        let bare = |casters: Vec<Caster>| {
            let shade = Shade::new(&casters, lighting, self.slab().far(), self.contact_shadow);
            Vec::from_iter(camera.rays().map(|ray| self.ground(camera, lighting, &shade, ray)))
        };
        match &self.kit {
            Kit::Go(kit) => {
                let mut stones = kit.stones(camera, board);
                let above = stones.iter().filter(|stone| stone.centre.z >= 0.0);
                let mut pixels = bare(above.map(Stone::caster).collect());
                stones.extend(hand.and_then(|hand| kit.held(hand)));
                stones.sort_by_key(|stone| -((stone.centre - camera.eye).norm() * 1000.0) as i32);
                for stone in &stones {
                    stone.paint(camera, lighting, self.slab().wood.colour, &mut pixels);
                }
                pixels
            }
            Kit::Cells(kit) => {
                let mut men = kit.men(board);
                let mut pixels = bare(men.iter().filter_map(Man::caster).collect());
                men.sort_by_key(|man| -((man.place - camera.eye).xy().norm() * 1000.0) as i32);
                men.extend(hand.and_then(|hand| kit.held(hand)));
                for man in &men {
                    kit.paint(man, camera, lighting, &mut pixels);
                }
                pixels
            }
        }
    }

    /// The board, its side or the table, whichever a ray meets.
    #[inline]
    fn ground(&self, camera: &Camera, lighting: &Lighting, shade: &Shade, ray: V3) -> Colour {
        let (point, pixel) = camera.hit(ray, 0.0);
        let slope = ray.xy() / ray.z.min(-0.02);
        let blur = slope.map(|slope| 1.2 * pixel * (1.0 + slope * slope).sqrt());
        let share = coverage(self.slab().inside(point), blur.mean());
        let mut colour = Colour::zeros();
        if share > 0.0 {
            colour += self.top(lighting, shade.at(point), ray, point, blur) * share;
        }
        if share < 1.0 {
            colour += self.below(point, slope, blur.mean()) * (1.0 - share);
        }
        colour.component_mul(&lighting.reaching(point))
    }

    #[inline]
    fn top(&self, lighting: &Lighting, lit: [f32; 4], ray: V3, point: V2, blur: V2) -> Colour {
        let (colour, ink, mirrored) = match &self.kit {
            Kit::Go(kit) => {
                let (colour, ink) = kit.goban.at(point, blur);
                (colour, ink, Colour::zeros())
            }
            Kit::Cells(kit) => {
                let slope = ray.xy() / ray.z.min(-0.02);
                let (colour, hollow) = kit.face().at(point, slope, blur, &self.surroundings);
                (colour, 0.0, kit.face().reflection(point) * (1.0 - hollow))
            }
        };
        let (mut light, mut glare) = (lighting.ambient * lit[0], Colour::zeros());
        for (lamp, lit) in lighting.lamps.iter().zip(&lit[1..]) {
            let toward = lamp.toward(point.push(0.0));
            light += lamp.colour * (lit * toward.z);
            let cosine = ray.xy().push(-ray.z).dot(&toward);
            glare += lamp.colour * (lit * lamp.highlight(self.varnish, cosine).min(3.0));
        }
        colour.component_mul(&light) + mirrored + glare * (1.0 + ink * (self.ink_gloss - 1.0))
    }

    /// What a ray meets when it has missed the board's top at `point`.
    #[inline]
    fn below(&self, point: V2, slope: V2, blur: f32) -> Colour {
        let slab = self.slab();
        let foot = point - slope * slab.thickness;
        let outside = -slab.inside(foot);
        if outside < 0.0 || slab.inside(point.lerp(&foot, 0.5)) > 0.0 {
            return slab.wood.at(foot, blur) * (1.0 - 0.8 * self.contact_shadow);
        }
        let shadow = self.contact_shadow * (1.0 - outside / slab.thickness).max(0.0);
        self.surroundings.at(foot, blur) * (1.0 - 0.7 * shadow)
    }
}
