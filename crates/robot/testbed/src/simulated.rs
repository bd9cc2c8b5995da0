//! The simulator and vision, joined without a bus.

use image::RgbImage;
use kibitz_board::Board;
use kibitz_handling::{Body, Chore, Feeling, Joints, Rig};
use kibitz_motion::{Error, Switch, Trajectory};
use kibitz_sim::World;
use kibitz_table::{Eye, Sighting, Stance, Survey, Table, Viewer};
use kibitz_vision::{Scan, Scanner, Shot};
use nalgebra::{Isometry3, Point2, Point3};

/// A simulated robot, with a person who does at once what they are asked.
#[derive(Debug, Clone)]
pub struct Simulated {
    /// The table as it really is.
    pub world: World,
    /// The table as the robot knows it.
    pub table: Table,
    /// What the person has been asked to do.
    pub requests: Vec<String>,
    /// Where the person last saw the laser's dot.
    pub pointed_at: Option<Point3<f64>>,
    scanner: Scanner,
    latest: Option<Scan>,
}

impl Simulated {
    /// Its first survey calibrates vision, so the board must then be empty and the caches full.
    pub fn new(world: World, table: Table) -> Self {
        Self {
            world,
            table,
            requests: Vec::new(),
            pointed_at: None,
            scanner: Scanner::default(),
            latest: None,
        }
    }

    fn picture(&mut self, eye: Eye) -> Result<RgbImage, Error> {
        self.world.photograph(eye).ok_or_else(|| Error::Blind(format!("the table has no {eye}")))
    }

    fn shot<'a>(
        &self,
        picture: &'a RgbImage,
        eye: Eye,
        nominal_pose: Isometry3<f64>,
    ) -> Result<Shot<'a>, Error> {
        let lens =
            self.table.lens(eye).ok_or_else(|| Error::Blind(format!("the table has no {eye}")))?;
        Ok(Shot { picture, lens, nominal_pose })
    }

    /// What vision sees from `viewer`'s angle with this number.
    pub fn scan(&mut self, viewer: Viewer, angle: u8) -> Result<Result<&Scan, String>, Error> {
        let (eye, stance) = self.table.stance(viewer, angle);
        self.world.swing(stance);
        let picture = self.picture(eye)?;
        let shot = self.shot(&picture, eye, self.table.camera_pose(eye, &stance))?;
        let scan = self.scanner.read(&self.table, &shot).map_err(|error| error.to_string());
        Ok(scan.map(|scan| &*self.latest.insert(scan)))
    }
}

impl Joints for Simulated {
    fn state(&self) -> Result<Vec<f64>, Error> {
        Ok(self.world.state().to_vec())
    }

    async fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Error> {
        self.world.follow(trajectory);
        Ok(())
    }
}

impl Body for Simulated {
    async fn survey(&mut self, angle: u8) -> Result<Result<Survey, String>, Error> {
        Ok(self.scan(Viewer::Arm, angle)?.map(|scan| scan.survey.clone()))
    }

    async fn glance(
        &mut self,
        pose: Isometry3<f64>,
        aim: Point2<f64>,
    ) -> Result<Vec<Sighting>, Error> {
        let picture = self.picture(Eye::Palm)?;
        let (shot, known) = (
            self.shot(&picture, Eye::Palm, pose)?,
            self.scanner.appearance().zip(self.latest.as_ref()),
        );
        Ok(known.map_or(Vec::new(), |(appearance, scan)| {
            appearance.read_palm(&self.table, &shot, aim, scan)
        }))
    }

    async fn feel(&mut self) -> Result<Feeling, Error> {
        Ok(Feeling {
            touch: self.table.hand.touch.then(|| self.world.touch()),
            range: self.world.range(),
        })
    }

    fn set_laser(&mut self, switch: Switch) -> Result<(), Error> {
        self.world.set_laser(switch);
        Ok(())
    }

    /// Nothing breaks its work off.
    fn note_errand(&mut self, _: Point3<f64>) -> Result<(), Error> {
        Ok(())
    }

    fn ask(&mut self, words: &str, target: &Board) -> Result<(), Error> {
        self.requests.push(words.to_owned());
        self.world.arrange(target);
        Ok(())
    }

    async fn pause(&mut self) {
        self.pointed_at = self.world.laser_dot().or(self.pointed_at);
        self.world.wait(1.0);
    }
}

impl Rig for Simulated {
    async fn swing(&mut self, stance: Stance) -> Result<(), Error> {
        self.world.swing(stance);
        Ok(())
    }

    async fn photograph(&mut self, eye: Eye) -> Result<RgbImage, Error> {
        self.picture(eye)
    }

    async fn have_done(&mut self, chore: Chore) -> Result<(), Error> {
        match chore {
            Chore::GiveCard => self.world.give_card(),
            Chore::TakeCard => self.world.take_card(),
        }
        Ok(())
    }
}
