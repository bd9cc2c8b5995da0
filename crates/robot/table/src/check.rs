//! What a table's settings must keep to.

use std::f64::consts::PI;

use kibitz_board::{Player, Size};

use crate::{Emblem, Error, Faults, Guard, Lens, Pendulum, Recognition, Table, Viewer};

/// The longest length, in metres. A longer one was surely typed in millimetres.
const MAX_LENGTH: f64 = 3.0;
/// Vision tries every pair of marks, so there cannot be very many.
const MAX_MARKS: usize = 32;
const PICTURE: &str = "32 to 4096 pixels wide and high, with its focal_length in pixels";
const SHARE: &str = "at least 0 and under 1";

/// A setting, whether it is sound, and what it must be.
type Rule = (&'static str, bool, &'static str);

fn length(name: &'static str, value: f64) -> Rule {
    (name, value > 0.0 && value <= MAX_LENGTH, "a length in metres, above 0 and at most 3")
}

fn height(name: &'static str, value: f64) -> Rule {
    (name, (0.0..=MAX_LENGTH).contains(&value), "a length in metres, from 0 to 3")
}

fn near(points: &[[f64; 2]]) -> bool {
    points.as_flattened().iter().all(|value| value.abs() <= MAX_LENGTH)
}

fn are_apart(points: &[[f64; 2]], least: f64) -> bool {
    let is_clear = |(i, [x, y]): (usize, &[f64; 2])| {
        points[..i].iter().all(|[u, v]| (x - u).hypot(y - v) >= least)
    };
    points.iter().enumerate().all(is_clear)
}

fn is_picture(width: u32, height: u32, focal_length: f64) -> bool {
    [width, height].iter().all(|side| (32..=Lens::MAX_SIDE).contains(side))
        && (10.0..1e5).contains(&focal_length)
}

impl Table {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let rules = (self.furniture_rules().into_iter())
            .chain(self.kind_rules())
            .chain(self.camera_rules())
            .chain(self.pendulum.iter().flat_map(pendulum_rules))
            .chain(self.guard.iter().flat_map(guard_rules))
            .chain(self.faults.iter().flat_map(fault_rules));
        match rules.into_iter().find(|(_, holds, _)| !holds) {
            Some((name, _, wanted)) => Err(Error::Setting(name, wanted)),
            None => Ok(()),
        }
    }

    fn furniture_rules(&self) -> Vec<Rule> {
        let Self { board, squares, pieces, caches, marks, arm, simulation, .. } = self;
        let sides = 1..=usize::from(Size::MAX_SIDE);
        let errors = [simulation.board_shift, simulation.board_turn, simulation.pendulum_error];
        let mark_count = marks.places.len();
        let enough_marks = (4..=MAX_MARKS).contains(&mark_count)
            || mark_count == 0 && self.vision.taught.is_some() && self.pendulum.is_none();
        let colours = simulation.design.iter().flat_map(|design| [design.board, design.pieces]);
        let are_colours = colours.flatten().flatten().all(|level| (0.0..=1.0).contains(&level));
        vec![
            length("board.pitch", board.pitch),
            length("squares.radius", squares.radius),
            height("squares.depth", squares.depth),
            height("squares.floor", squares.floor),
            height("caches.floor", self.cache_floor()),
            length("pieces.width", pieces.width),
            length("pieces.height", pieces.height),
            length("marks.dot_radius", marks.dot_radius),
            length("marks.disc_radius", marks.disc_radius),
            length("arm.lift", arm.lift),
            ("arm.speed", arm.speed.is_none_or(|s| (0.01..=1.0).contains(&s)), "from 0.01 to 1"),
            ("hand.touch", !self.hand.touch || arm.fingertips.is_some(), "off for a suction cup"),
            ("person", !self.person || self.guard.is_some(), "false on a table with no [guard]"),
            (
                "a board for the vision.method \"stones\"",
                self.vision.method != Recognition::Stones
                    || board.rows == board.cols && board.rows >= 5,
                "square, with at least 5 rows",
            ),
            ("board.rows", sides.contains(&board.rows), "from 1 to 20"),
            ("board.cols", sides.contains(&board.cols), "from 1 to 20"),
            ("board.centre", near(&[board.centre]), "within 3 metres"),
            ("squares.radius", 2.0 * squares.radius < board.pitch, "under half of board.pitch"),
            ("pieces.width", pieces.width < 2.0 * squares.radius, "under twice squares.radius"),
            (
                "pieces.width",
                pieces.width >= board.pitch / 4.0,
                "at least a quarter of board.pitch",
            ),
            ("caches.x", !caches.x.is_empty() && near(&caches.x), "some places within 3 metres"),
            ("caches.o", !caches.o.is_empty() && near(&caches.o), "some places within 3 metres"),
            ("marks.places", enough_marks && near(&marks.places), "from 4 to 32 places"),
            (
                "marks.places",
                enough_marks && are_apart(&marks.places, marks.disc_radius),
                "at least marks.disc_radius apart",
            ),
            (
                // With no marks there is no arm, and so the caches are not used.
                "the places of the caches",
                mark_count == 0 || are_apart(&[&caches.x[..], &caches.o].concat(), pieces.width),
                "at least pieces.width apart",
            ),
            ("simulation.design", are_colours, "in colours from 0 to 1"),
            ("marks.dot_radius", marks.dot_radius < marks.disc_radius, "under marks.disc_radius"),
            ("simulation's shift, turn and error", are_shares(&errors), SHARE),
            (
                "simulation.pixel_noise",
                (0.0..=50.0).contains(&simulation.pixel_noise),
                "from 0 to 50",
            ),
        ]
    }

    fn kind_rules(&self) -> [Rule; 4] {
        let (cells, kinds) = (self.board.cells.as_ref(), self.caches.kinds.as_ref());
        let size = Size::new(self.board.rows, self.board.cols);
        let has_letters = |colour: Player| {
            kinds.is_none_or(|kinds| kinds.0[colour.index()].len() == self.cache(colour).len())
        };
        let has_inserts = self.vision.method == Recognition::Templates
            && self.vision.taught.is_none()
            && self.simulation.design.is_none();
        [
            (
                "board.cells",
                cells.is_none_or(|own| {
                    Some(own.size()) == size && *own == own.cleared() && own.cells().count() >= 2
                }),
                "the board's rows, joined by /, with a . for each square and a # for each hole",
            ),
            (
                "caches.kinds",
                Player::BOTH.into_iter().all(has_letters),
                "a letter for each square of each cache",
            ),
            (
                "caches.kinds",
                Player::BOTH.iter().all(|&own| self.kinds_of(own).len() <= Emblem::ALL.len()),
                "at most 9 kinds in each cache",
            ),
            (
                "a table with board.cells or caches.kinds",
                has_inserts || cells.is_none() && kinds.is_none(),
                "one with white inserts, and the vision.method \"templates\"",
            ),
        ]
    }

    fn camera_rules(&self) -> [Rule; 3] {
        let (camera, palm) = (&self.camera, self.hand.palm_camera.as_ref());
        let is_placed = |&[x, y, z]: &[f64; 3]| near(&[[x, y]]) && length("", z).1;
        [
            ("camera", is_picture(camera.width, camera.height, camera.focal_length), PICTURE),
            (
                "hand.palm_camera",
                palm.is_none_or(|palm| is_picture(palm.width, palm.height, palm.focal_length)),
                PICTURE,
            ),
            (
                "camera.position",
                camera.position.as_ref().map_or(self.pendulum.is_some(), is_placed),
                "a point above the table, in metres, unless there is a pendulum",
            ),
        ]
    }
}

fn guard_rules(Guard { camera, hand_speed, latency, braking }: &Guard) -> [Rule; 5] {
    let is_placed = |[x, y, z]: [f64; 3]| near(&[[x, y]]) && (0.1..=10.0).contains(&z);
    [
        ("guard.camera", is_picture(camera.width, camera.height, camera.focal_length), PICTURE),
        ("guard.camera.position", camera.position.is_some_and(is_placed), "above the table"),
        ("guard.hand_speed", (1.0..=10.0).contains(hand_speed), "from 1 to 10 metres a second"),
        ("guard.latency", (0.05..=1.0).contains(latency), "from 0.05 to 1 second"),
        ("guard.braking", (0.01..=5.0).contains(braking), "from 0.01 to 5 seconds"),
    ]
}

fn pendulum_rules(pendulum: &Pendulum) -> [Rule; 7] {
    let in_swing = Viewer::ALL.iter().all(|&v| pendulum.viewpoint(v).abs() <= pendulum.swing);
    [
        length("pendulum.radius", pendulum.radius),
        length("pendulum.height", pendulum.height),
        length("pendulum.baseline", pendulum.baseline.unwrap_or(1.0)),
        ("pendulum.pivot", near(&[pendulum.pivot]), "within 3 metres"),
        ("pendulum.swing", pendulum.swing <= PI, "in radians, at most π"),
        ("pendulum.speed", pendulum.speed >= 0.01, "at least 0.01"),
        ("pendulum.viewpoints", in_swing, "within pendulum.swing"),
    ]
}

fn are_shares(values: &[f64]) -> bool {
    values.iter().all(|value| (0.0..1.0).contains(value))
}

fn fault_rules(f: &Faults) -> [Rule; 6] {
    let within = |values: &[f64], most: f64| values.iter().all(|v| (0.0..=most).contains(v));
    let rates = [f.nudge_rate, f.shake_rate, f.late_rate, f.loss_rate, f.miss_rate, f.drop_rate];
    let lengths =
        [f.mount_shift, f.nudge_shift, f.nudge_range, f.off_centre, f.bounce, f.range_error];
    let small = [f.backlash, f.flex, f.sag, f.dead_band, f.zero_offset, f.mount_turn, f.nudge_turn];
    let lens = [f.distortion, f.centre_error, f.focal_error];
    [
        ("each rate in faults", within(&rates, 1.0), "from 0 to 1"),
        ("each length in faults", within(&lengths, 0.5), "in metres, from 0 to 0.5"),
        (
            "each angle and lens error in faults",
            within(&[&small[..], &lens].concat(), 0.3),
            "from 0 to 0.3",
        ),
        ("faults' dimming, tint and glare", are_shares(&[f.dimming, f.tint, f.glare]), SHARE),
        ("faults' blur and shake", within(&[f.blur, f.shake], 30.0), "from 0 to 30 pixels"),
        ("faults.light_period", within(&[f.light_period], 1e6), "in seconds, from 0 to 1000000"),
    ]
}
