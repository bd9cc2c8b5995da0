//! A simulated arm at work under the guard, frame by frame.

use std::f64::consts::FRAC_PI_2;

use kibitz_board::Player;
use kibitz_guard::{Alarm, Watch};
use kibitz_motion::{Arm, Grasper, Scene, Trajectory};
use kibitz_sim::{Fate, Person, Reach, World};
use kibitz_table::{Place, Table};
use nalgebra::Point3;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const FRAME: f64 = 1.0 / 30.0;
/// The seconds that are allowed from a frame to the stop command that it causes.
pub const REACTION: f64 = 0.01;
/// A stop counts only if it still holds so many seconds after the hand has entered the picture.
const HOLD: f64 = 0.5;

pub struct Trial {
    pub world: World,
    pub watch: Watch,
    pub dice: ChaCha8Rng,
    table: Table,
    grasper: Grasper,
    /// What is left of the arm's move.
    motion: Option<Trajectory>,
    /// When the newest clear frame was taken.
    cleared: f64,
}

/// How a reach went.
pub struct Reached {
    /// The seconds from the hand's entering the picture to the stop command, which its shadow can
    /// bring sooner.
    pub delay: f64,
    /// The least metres between hand and arm while the arm moved.
    pub gap: f64,
}

impl Trial {
    /// Under realistic faults, and with no calibration.
    pub fn new(table: &str, seed: u64) -> Self {
        let table = Table { person: true, ..Table::built_in(table).unwrap() };
        let grasper = Grasper::new(Arm::new(&table).unwrap(), &table).unwrap();
        let mut trial = Self {
            world: World::new(table.clone(), table.faults.unwrap(), seed).unwrap(),
            watch: Watch::new(&table, &grasper).unwrap(),
            dice: ChaCha8Rng::seed_from_u64(seed),
            table,
            grasper,
            motion: None,
            cleared: f64::MIN,
        };
        trial.wait_until_clear();
        trial
    }

    /// Lets the arm work for one frame's time, and says whether it may then go on.
    fn work(&mut self) -> Result<(), Alarm> {
        self.pass(FRAME);
        self.verdict()
    }

    /// The same with the arm at rest.
    pub fn rest(&mut self) -> Result<(), Alarm> {
        self.world.wait(FRAME);
        self.verdict()
    }

    fn verdict(&mut self) -> Result<(), Alarm> {
        let time = self.world.time();
        self.watch.follow_arm(time, self.world.state().to_vec());
        if self.world.fate() != Fate::Lost {
            let verdict = self.watch.judge(time, self.world.guard_frame().unwrap());
            self.cleared = if verdict.is_ok() { time } else { f64::MIN };
            return verdict;
        }
        let is_fresh = time + FRAME + REACTION - self.cleared < self.table.guard().unwrap().latency;
        is_fresh.then_some(()).ok_or(Alarm::Stale)
    }

    fn pass(&mut self, seconds: f64) {
        let end = self.world.time() + seconds;
        if let Some(motion) = self.motion.take() {
            let (now, rest) = motion.split(self.world.state(), seconds);
            self.world.follow(&now);
            self.motion = rest;
        }
        self.world.wait((end - self.world.time()).max(0.0));
    }

    pub fn wait_until_clear(&mut self) {
        let last = (0..300).map(|_| self.rest()).find_map(Result::ok);
        assert!(last.is_some(), "the way is never clear: {:?}", self.rest());
    }

    /// Plans a whole move from where the arm is: a pick, a put, and the way back to its park.
    fn plan(&mut self) {
        let (table, scene) = (&self.table, Scene::bare(&self.table));
        let from = Place::Cache(Player::O, self.dice.random_range(0..table.cache(Player::O).len()));
        let to = Place::Board(table.size().squares().choose(&mut self.dice).unwrap());
        let [from, to] = [from, to].map(|place| table.locate(place, &self.world.board_pose()));
        let rise = self.grasper.rise(self.world.state()).unwrap();
        let pick = self.grasper.pick_up(rise.trajectory.end(), from, &scene).unwrap();
        let put = self.grasper.put_down(pick[3].trajectory.end(), to, &scene).unwrap();
        let park = self.grasper.park(put[3].trajectory.end(), &scene).unwrap();
        let stages = pick.into_iter().chain(put).chain([park]);
        self.motion = Some(stages.fold(rise.trajectory, |all, stage| all.then(&stage.trajectory)));
    }

    /// Makes a move with no one near, and gives the alarm of each stop.
    pub fn false_stops(&mut self) -> Vec<Alarm> {
        self.plan();
        let mut alarms = Vec::new();
        while self.motion.is_some() {
            if let Err(alarm) = self.work() {
                alarms.push(alarm);
                self.wait_until_clear();
            }
        }
        alarms
    }

    /// A hand makes for the arm's own hand, from any side but the arm's, while the arm works.
    pub fn reach(&mut self, person: Person, speed: f64) -> Reached {
        self.plan();
        let work = self.motion.as_ref().unwrap().duration();
        let worked = self.dice.random_range(0.0..0.5 * work);
        self.pass(worked);
        // The guard has not seen that work, so it needs some frames.
        self.wait_until_clear();
        self.wait_until_clear();
        let mut tool = Point3::from(self.world.tool_pose().translation.vector);
        tool.z = tool.z.clamp(0.03, 0.4);
        let bearing = self.dice.random_range(-1.2 * FRAC_PI_2..1.2 * FRAC_PI_2);
        self.world.reach(Reach { person, bearing, speed, stops: vec![(tool, 0.0)] });

        // It enters at any moment between two frames.
        self.world.wait(self.dice.random_range(0.0..FRAME));
        let mut ahead = self.world.clone();
        while !ahead.shows_person() {
            ahead.wait(0.001);
        }
        let (entry, braking) = (ahead.time(), self.table.guard().unwrap().braking);
        let (mut stop, mut gap) = (None, f64::MAX);
        while self.world.has_visitor() {
            // The arm is taken to keep its full speed until it stands.
            let is_moving = stop.is_none_or(|stop| self.world.time() < stop + braking);
            if !is_moving && self.world.time() > entry + HOLD {
                break;
            }
            let verdict = if is_moving { self.work() } else { self.rest() };
            stop = verdict.err().map(|_| stop.unwrap_or(self.world.time() + REACTION));
            gap = gap.min(self.world.gap_to_person().filter(|_| is_moving).unwrap_or(gap));
        }
        let delay = stop.unwrap_or(f64::INFINITY) - entry;
        while self.world.has_visitor() {
            self.world.wait(FRAME);
        }
        self.wait_until_clear();
        Reached { delay, gap }
    }
}
