//! A board, its stones, a table and a light, and the pictures of them.

use kibitz_rules::{Board, Player, Square};

use crate::camera::Camera;
use crate::goban::Goban;
use crate::light::{Gloss, Lighting};
use crate::sensor::Sensor;
use crate::shade::Shade;
use crate::stones::{Set, Stone};
use crate::surroundings::Surroundings;
use crate::{Colour, Dice, Hand, Photo, V2, V3, View, coverage};

const HOMELY: u64 = 1_000_003;

/// All that stays the same through a game.
#[derive(Debug, Clone)]
pub struct Room {
    goban: Goban,
    set: Set,
    surroundings: Surroundings,
    /// In the bowls, and lying about.
    spare: Vec<Stone>,
    sensor: Sensor,
    varnish: Gloss,
    /// The ink's gloss, as a multiple of the wood's.
    ink_gloss: f32,
    contact_shadow: f32,
    light_seed: u64,
}

impl Room {
    /// Any room, with a board of so many lines.
    pub fn new(dice: &mut Dice, lines: u8) -> Self {
        let (goban, set) = (Goban::new(dice, lines), Set::new(dice));
        let surroundings = Surroundings::new(dice, &goban);
        let mut spare = Vec::new();
        for (&(centre, radius), owner) in surroundings.bowls.iter().zip(Player::BOTH) {
            let heap = dice.several(70, |dice| {
                let place =
                    centre + dice.direction() * (radius - 0.3) * dice.between(0.0, 1.0).sqrt();
                let height = dice.between(0.0, 0.5) - goban.thickness;
                set.stone(dice, owner, place.push(height))
            });
            spare.extend(heap);
        }
        let most = dice.pick(&[0, 0, 6, 25]);
        spare.extend(dice.several(most, |dice| {
            let (way, owner) = (dice.direction(), dice.pick(&Player::BOTH));
            let reach = (goban.far() / 2.0).add_scalar(dice.between(1.0, 4.0));
            let place = goban.far() / 2.0 + (way / way.amax()).component_mul(&reach);
            let height = if goban.inside(place) > 0.0 { 0.0 } else { -goban.thickness };
            set.stone(dice, owner, place.push(height))
        }));
        let roughness = dice.scale(0.06, 0.5);
        Self {
            sensor: Sensor::new(dice, goban.wood.colour),
            varnish: Gloss { strength: dice.scale(0.05, 2.0) * roughness.powf(1.3), roughness },
            ink_gloss: dice.between(0.3, 1.4),
            contact_shadow: dice.between(0.1, 0.9),
            light_seed: dice.seed(),
            goban,
            set,
            surroundings,
            spare,
        }
    }

    /// A wooden board in good light, with each stone on its point, for tests that are not about the reader's limits.
    pub fn homely(lines: u8) -> Self {
        let mut room = Self::new(&mut Dice::new(HOMELY), lines);
        room.set.carelessness = 0.0;
        room
    }

    /// A picture of `board`, which has as many lines as the room's.
    pub fn photograph(&self, view: &View, board: &Board, hand: Option<&Hand>) -> Photo {
        let (goban, far) = (&self.goban, self.goban.far());
        let camera = Camera::new(view, far);
        let lighting = Lighting::new(&mut Dice::new(self.light_seed), far / 2.0, camera.eye);
        let mut stones = self.set.laid_out(goban, board);
        let is_in_sight = |stone: &&Stone| {
            let ray = (stone.centre - camera.eye).normalize();
            stone.centre.z >= 0.0 || goban.inside(camera.hit(ray, 0.0).0) < -stone.radius / 2.0
        };
        stones.extend(self.spare.iter().filter(is_in_sight));
        let shade = Shade::new(&stones, &lighting, far, self.contact_shadow);

        let [width, height] = camera.size;
        let rays = || {
            (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| camera.ray(x, y))
        };
        let mut pixels =
            Vec::from_iter(rays().map(|ray| self.ground(&camera, &lighting, &shade, ray)));
        let held = hand.and_then(|hand| hand.holds);
        stones.extend(held.map(|(owner, place)| self.set.stone(&mut Dice::new(0), owner, place)));
        stones.sort_by_key(|stone| -((stone.centre - camera.eye).norm() * 1000.0) as i32);
        for stone in &stones {
            stone.paint(&camera, &lighting, goban.wood.colour, &mut pixels);
        }
        if let Some(hand) = hand {
            rays()
                .zip(&mut pixels)
                .for_each(|(ray, pixel)| hand.paint(&camera, &lighting, ray, pixel));
        }
        let is_hidden = |square: &Square| {
            let point = V3::new(square.col.into(), f32::from(square.row) * goban.row_pitch, 0.1);
            hand.is_some_and(|hand| hand.inside(&camera, (point - camera.eye).normalize()) > -0.05)
        };
        Photo {
            picture: self.sensor.develop(&pixels, camera.size),
            homography: camera.homography(goban.row_pitch),
            board: *board,
            hidden: board.size().squares().filter(is_hidden).collect(),
        }
    }

    /// The board, its side or the table, whichever a ray meets.
    #[inline]
    fn ground(&self, camera: &Camera, lighting: &Lighting, shade: &Shade, ray: V3) -> Colour {
        let (point, pixel) = camera.hit(ray, 0.0);
        let slope = ray.xy() / ray.z.min(-0.02);
        let blur = slope.map(|slope| 1.2 * pixel * (1.0 + slope * slope).sqrt());
        let share = coverage(self.goban.inside(point), blur.mean());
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
        let (colour, ink) = self.goban.at(point, blur);
        let (mut light, mut glare) = (lighting.ambient * lit[0], Colour::zeros());
        for (lamp, lit) in lighting.lamps.iter().zip(&lit[1..]) {
            let toward = lamp.toward(point.push(0.0));
            light += lamp.colour * (lit * toward.z);
            let cosine = ray.xy().push(-ray.z).dot(&toward);
            glare += lamp.colour * (lit * lamp.highlight(self.varnish, cosine).min(3.0));
        }
        colour.component_mul(&light) + glare * (1.0 + ink * (self.ink_gloss - 1.0))
    }

    /// What a ray meets when it has missed the board's top at `point`.
    #[inline]
    fn below(&self, point: V2, slope: V2, blur: f32) -> Colour {
        let goban = &self.goban;
        let foot = point - slope * goban.thickness;
        let outside = -goban.inside(foot);
        if outside < 0.0 || goban.inside(point.lerp(&foot, 0.5)) > 0.0 {
            return goban.wood.at(foot, blur) * (1.0 - 0.8 * self.contact_shadow);
        }
        let shadow = self.contact_shadow * (1.0 - outside / goban.thickness).max(0.0);
        self.surroundings.at(foot, blur) * (1.0 - 0.7 * shadow)
    }
}
