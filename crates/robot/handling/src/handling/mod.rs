//! Makes the table match a board: looks, moves what is out of place, and looks again. A piece that
//! slips or falls is found and tried again, and a person is asked last.

mod hand;
mod layout;
mod trouble;

use std::mem;

use kibitz_board::Board;
use kibitz_motion::{Error, Grasper, Scene, Sensor, Switch, check_fit};
use kibitz_table::{Handling, Place, Sighting, Table};
use nalgebra::{Point3, Rotation3, Vector3};

use self::hand::Hand;
use self::layout::{Errand, Layout};
use self::trouble::Trouble;
use crate::Body;

/// How many rounds in a row may bring the board no nearer, before a person is asked.
const MAX_SETBACKS: u32 = 8;
/// How often a person is asked during one move, and for how many pauses each time.
const MAX_REQUESTS: u32 = 5;
const MAX_PAUSES: u32 = 600;
/// An error that made one try fail would make the next fail too, so each retry after the first aims
/// this many metres aside, and this many radians further round.
const DITHER: f64 = 0.002;
const DITHER_TURN: f64 = 2.4;
/// The laser points from this many metres above a piece, for this many pauses.
const POINTING: f64 = 0.11;
const POINTING_PAUSES: u32 = 3;

/// What a move has taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    /// Picks and puts begun.
    pub manipulations: u32,
    /// The picks among them.
    pub picks: u32,
    /// The picks that closed on nothing.
    pub misses: u32,
    /// Times that the arm started over, after a miss, a drop or a wrong result.
    pub retries: u32,
    /// Times that it asked a person.
    pub interventions: u32,
}

/// Fails, naming a place, unless the arm can pick a piece up from every place of a full table.
pub fn check_reach(table: &Table, grasper: &Grasper) -> Result<(), (Place, Error)> {
    let pose = table.nominal_board_pose();
    let kind = table.kinds()[0];
    let piece = |place| Sighting { piece: kind, spot: table.locate(place, &pose) };
    // No neighbour is in a cup's way.
    let places = || table.places().filter(|&place| !table.is_hole(place));
    let pieces = places().filter(|_| !grasper.arm.has_cup()).map(piece);
    let full = Scene::new(table, &pose, &Vec::from_iter(pieces));
    places().try_for_each(|place| {
        grasper
            .pick_up(grasper.arm.park(), piece(place).spot, &full)
            // As it must if it is stopped down there.
            .and_then(|[_, descend, ..]| grasper.rise(descend.trajectory.end()))
            .map(drop)
            .map_err(|error| (place, error))
    })
}

/// The arm's judgement, with what it remembers from move to move.
#[derive(Debug, Clone)]
pub struct Mover<'a> {
    table: &'a Table,
    grasper: &'a Grasper,
    /// The number of the angle from which the last look was clear.
    angle: u8,
    /// How many pieces could not be found, from any angle.
    lost: usize,
    /// Where strays and spares lie that could not be picked up.
    left_lying: Vec<Point3<f64>>,
    /// The squares that it has filled during this move.
    touched: Vec<Place>,
    scene: Scene,
}

impl<'a> Mover<'a> {
    /// One that has not looked yet.
    pub fn new(table: &'a Table, grasper: &'a Grasper) -> Self {
        Self {
            table,
            grasper,
            angle: 0,
            lost: 0,
            left_lying: Vec::new(),
            touched: Vec::new(),
            scene: Scene::bare(table),
        }
    }

    /// What was on the table when it last looked.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Makes the board `target`, with every other piece in its cache.
    pub async fn lay_out(
        &mut self,
        body: &mut impl Body,
        target: &Board,
        counts: &mut Counts,
    ) -> Result<(), Error> {
        check_fit(self.table, target)?;
        self.touched.clear();
        let (mut rounds, mut setbacks, mut requests, mut nearest) = (0, 0, 0, usize::MAX);
        let (mut has_left_a_spare, mut other_angles) = (false, 1..Table::ANGLES);
        loop {
            let seen = self.look(body).await?;
            let trouble =
                match seen.clone().and_then(|layout| Ok((self.next(&layout, target)?, layout))) {
                    Ok((None, _)) => return Ok(()),
                    Ok((Some(errand), layout)) => {
                        let left = self.errands_left(layout.clone(), target);
                        (setbacks, nearest) =
                            (if left < nearest { 0 } else { setbacks + 1 }, nearest.min(left));
                        if setbacks < MAX_SETBACKS {
                            let is_planned = self.grasper.arm.has_cup() && setbacks == 0;
                            counts.retries += u32::from(rounds > 0 && !is_planned);
                            rounds += 1;
                            self.work(body, layout, target, setbacks, counts).await?;
                            continue;
                        }
                        let may_leave = match errand.from {
                            None => layout.is_harmless(&errand.seen),
                            // Something unseen may hem it in. If a second resists, it is the hand.
                            Some(Place::Cache(..)) => !mem::replace(&mut has_left_a_spare, true),
                            Some(Place::Board(_)) => false,
                        };
                        if may_leave {
                            self.left_lying.push(errand.seen.spot);
                            setbacks = 0;
                            continue;
                        }
                        let (Sighting { piece, spot }, (near, apart)) =
                            (errand.seen, layout.nearest(errand.seen.spot));
                        Trouble::Stuck {
                            piece,
                            spot,
                            near,
                            apart: errand.from.is_none().then_some(apart),
                            to: errand.to,
                        }
                    }
                    // Glare on a cache hides its free squares from one angle only.
                    Err(Trouble::NoRoom(_)) if other_angles.next().is_some() => {
                        self.angle = (self.angle + 1) % Table::ANGLES;
                        continue;
                    }
                    Err(trouble) => trouble,
                };
            if requests == MAX_REQUESTS {
                return Err(Error::WrongResult);
            }
            (requests, setbacks, counts.interventions) =
                (requests + 1, 0, counts.interventions + 1);
            self.touched.clear();
            self.ask(body, &trouble, target, seen.ok()).await?;
        }
    }

    fn next(&self, layout: &Layout, target: &Board) -> Result<Option<Errand>, Trouble> {
        let is_left = |stray: &Sighting| {
            self.left_lying
                .iter()
                .any(|spot| (spot - stray.spot).norm() < self.table.pieces.width / 2.0)
        };
        layout.next(target, is_left)
    }

    fn errands_left(&self, mut layout: Layout, target: &Board) -> usize {
        std::iter::from_fn(|| {
            self.next(&layout, target).ok()?.inspect(|errand| layout.settle(errand))
        })
        .count()
    }

    /// Parks, and looks from one angle after another until nothing is left unexplained.
    async fn look(&mut self, body: &mut impl Body) -> Result<Result<Layout<'a>, Trouble>, Error> {
        body.follow(&self.grasper.park(&body.state()?, &self.scene)?.trajectory).await?;
        let kinds = self.table.kinds();
        let missing =
            |layout: &Layout| kinds.iter().map(|&kind| layout.missing(kind)).sum::<usize>();
        let mut best: Result<(Layout, u8), Trouble> = Err(Trouble::Blind(String::new()));
        for angle in (0..Table::ANGLES).map(|n| (self.angle + n) % Table::ANGLES) {
            let seen = body
                .survey(angle)
                .await?
                .map(|survey| Layout::new(self.table, &survey, &self.touched))
                .map_err(Trouble::Blind);
            let seen = seen.and_then(|layout| match layout.unexplained() {
                squares if squares.is_empty() => Ok((layout, angle)),
                squares => Err(Trouble::Unclear(squares)),
            });
            best = match (best, seen) {
                (Ok(best), Ok(seen)) if missing(&best.0) <= missing(&seen.0) => Ok(best),
                (Ok(best), Err(_)) => Ok(best),
                (_, seen) => seen,
            };
            if best.as_ref().is_ok_and(|(layout, _)| missing(layout) <= self.lost) {
                break;
            }
        }
        Ok(best.map(|(layout, angle)| {
            (self.angle, self.lost, self.scene) = (angle, missing(&layout), layout.scene());
            layout
        }))
    }

    /// Runs errands until one fails, or until it is time to look: a stray leaves doubt behind it.
    /// A cup looks after each, since it feels neither a lost stone nor a nudge of the board.
    async fn work(
        &mut self,
        body: &mut impl Body,
        mut layout: Layout<'_>,
        target: &Board,
        setbacks: u32,
        counts: &mut Counts,
    ) -> Result<(), Error> {
        let is_numb = self.grasper.arm.has_cup();
        while let Ok(Some(errand)) = self.next(&layout, target) {
            let mut piece = errand.seen;
            if setbacks > 0 {
                // A cup would put the piece down as far off as it had aimed.
                let dither = if is_numb { 0.0 } else { DITHER };
                piece.spot += Rotation3::new(Vector3::z() * DITHER_TURN * f64::from(setbacks))
                    * Vector3::x()
                    * dither
                    * f64::from(setbacks.min(2) - 1);
            } else if let (Some(place), Handling::DeadReckoning) =
                (errand.from.filter(|&from| from != errand.to), self.table.arm.method)
            {
                piece.spot = layout.locate(place);
            }
            let (mut others, spot) = (layout.scene(), layout.locate(errand.to));
            others.remove(errand.seen.spot);
            // The put is planned now too, so that no piece is picked up that cannot be put down.
            let plan = self.grasper.pick_up(&body.state()?, piece.spot, &others);
            let plan = plan.and_then(|pick| {
                self.grasper.put_down(pick[3].trajectory.end(), spot, &others).map(|_| pick)
            });
            let Ok(pick) = plan else { break };

            body.note_errand(spot)?;
            self.touched.extend(Some(errand.to).filter(|to| matches!(to, Place::Board(_))));
            let mut hand = Hand { table: self.table, grasper: self.grasper, body };
            (counts.manipulations, counts.picks) = (counts.manipulations + 1, counts.picks + 1);
            let mut result = hand.pick_up(pick, piece, &others).await;
            if result.is_ok() {
                counts.manipulations += 1;
                result = hand.put_down(spot, &others).await;
            }
            counts.misses += u32::from(result == Err(Error::MissedGrasp));
            match result {
                Ok(()) if errand.from.is_some() && !is_numb => layout.settle(&errand),
                Ok(()) | Err(Error::MissedGrasp | Error::Dropped) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Asks, and waits, parked, until the table differs from `before` and is still again.
    async fn ask(
        &mut self,
        body: &mut impl Body,
        trouble: &Trouble,
        target: &Board,
        before: Option<Layout<'a>>,
    ) -> Result<(), Error> {
        if let &Trouble::Stuck { spot, .. } = trouble {
            self.point_at(body, spot).await?;
        }
        body.ask(&trouble.to_string(), target)?;
        let mut last = None;
        for _ in 0..MAX_PAUSES {
            body.pause().await;
            let now = self.look(body).await?.ok();
            if let (Some(now), Some(last)) = (&now, &last)
                && now.is_like(last)
                && (before.as_ref().is_none_or(|before| !now.is_like(before))
                    || matches!(self.next(now, target), Ok(None)))
            {
                return Ok(());
            }
            last = now;
        }
        Err(Error::WrongResult)
    }

    /// Shows the person the piece with the laser, if there is one and it can get there. The arm is
    /// parked again before they are asked to reach in.
    async fn point_at(&self, body: &mut impl Body, spot: Point3<f64>) -> Result<(), Error> {
        let Some(laser) = self.grasper.arm.sensor_mount(Sensor::Laser) else { return Ok(()) };
        let top = spot + Vector3::z() * self.table.pieces.height;
        let hover = self.grasper.hover(
            &body.state()?,
            laser * Point3::new(POINTING, 0.0, 0.0),
            top,
            &self.scene,
        );
        let Ok(hover) = hover else { return Ok(()) };
        body.follow(&hover.trajectory).await?;
        body.set_laser(Switch::On)?;
        for _ in 0..POINTING_PAUSES {
            body.pause().await;
        }
        body.set_laser(Switch::Off)?;
        body.follow(&self.grasper.park(&body.state()?, &self.scene)?.trajectory).await
    }
}
