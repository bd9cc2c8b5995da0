//! Vision on simulated pictures, held against the simulator's truth.

mod opencv_oracle;
mod reading;
mod teaching;

use image::RgbImage;
use kibitz_board::Board;
use kibitz_reader::Belief;
use kibitz_sim::World;
use kibitz_table::{Eye, Faults, Table};
use kibitz_vision::Shot;
use nalgebra::Isometry3;
use rand::Rng;

/// A table, known as a perfect calibration would know it.
struct Studio {
    table: Table,
    world: World,
}

struct Photo(RgbImage, Eye, Isometry3<f64>);

impl Studio {
    fn new(mut table: Table, faults: Faults, seed: u64) -> Self {
        let world = World::new(table.clone(), faults, seed).unwrap();
        let camera = world.camera_pose(Eye::Main).unwrap().into();
        table.calibration = Some(kibitz_table::Calibration { camera, ..world.flaws().clone() });
        Self { table, world }
    }

    fn photograph(&mut self, viewer: kibitz_table::Viewer, angle: u8) -> Photo {
        let (eye, stance) = self.table.stance(viewer, angle);
        self.world.swing(stance);
        Photo(self.world.photograph(eye).unwrap(), eye, self.table.camera_pose(eye, &stance))
    }

    fn shot<'a>(&self, Photo(picture, eye, pose): &'a Photo) -> Shot<'a> {
        Shot { picture, lens: self.table.lens(*eye).unwrap(), nominal_pose: *pose }
    }

    fn scramble(&mut self, rng: &mut impl Rng) {
        self.world.arrange(&Board::from_fn(self.table.size(), |_| {
            Belief::STATES[rng.random_range(0..3)]
        }));
    }
}

fn table(text: &str) -> Table {
    let urdf = |name: &str| {
        std::fs::read_to_string(format!(
            "{}/../../../test/tables/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
    };
    Table::parse(text, urdf).unwrap()
}
