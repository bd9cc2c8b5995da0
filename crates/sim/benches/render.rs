//! Times the rendering of a frame, on one core: `cargo bench -p kibitz-sim`.

use std::hint::black_box;
use std::time::Instant;

use kibitz_sim::World;
use kibitz_table::{Table, Viewer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = Table::built_in("so101").ok_or("no such table")?;
    let mut times = Vec::new();
    for seed in 0..10 {
        let mut world = World::new(table.clone(), seed)?;
        world.arrange(&"xo./.xo/ox.".parse()?, 0.0);
        for viewer in Viewer::ALL.repeat(5) {
            world.swing(table.pendulum.viewpoint(viewer));
            let start = Instant::now();
            black_box(world.photograph());
            times.push(start.elapsed());
        }
    }
    times.sort();
    let (size, n) = (format!("{}×{}", table.camera.width, table.camera.height), times.len());
    println!("{n} frames of {size}: median {:.1?}, slowest {:.1?}", times[n / 2], times[n - 1]);
    Ok(())
}
