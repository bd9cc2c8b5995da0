//! The guard, in the simulator.

use std::ops::Range;

use image::{Pixel, Rgb, RgbImage};
use kibitz_guard::{Alarm, Uncovered, Watch};
use kibitz_motion::{Arm, Grasper};
use kibitz_scenarios::reaching::{FRAME, Trial};
use kibitz_sim::{Person, Reach};
use kibitz_table::Table;
use nalgebra::Point3;

const BARE: Person = Person { tone: 5, glove: None, sleeve: None };
const WOOD: [f32; 3] = [0.63, 0.5, 0.35];

/// The verdict on the next frame, once `paint` has changed it.
fn painted(trial: &mut Trial, paint: impl FnOnce(&mut RgbImage)) -> Result<(), Alarm> {
    trial.world.wait(FRAME);
    let mut frame = trial.world.guard_frame().unwrap();
    paint(&mut frame);
    trial.watch.judge(trial.world.time(), frame)
}

/// A hand's worth of `colour`, on the table beyond the board.
fn patch(colour: [u8; 3]) -> impl Fn(&mut RgbImage) {
    move |frame| (0..120).for_each(|i| frame.put_pixel(100 + i % 10, 172 + i / 10, Rgb(colour)))
}

#[test]
fn the_arm_stands_before_any_hand_gets_to_it() {
    for table in ["gomoku", "so101"] {
        let mut trial = Trial::new(table, 1);
        let gloved = [WOOD, [0.94; 3], [0.08; 3]].map(|colour| Person {
            glove: Some(colour),
            sleeve: Some(colour),
            ..BARE
        });
        for person in [0, 4, 6, 9].map(|tone| Person { tone, ..BARE }).into_iter().chain(gloved) {
            let reached = trial.reach(person, 2.0);
            assert!(reached.gap > 0.0 && reached.delay <= 0.1, "{table}: {person:?}");
        }
    }
}

#[test]
fn the_arm_and_its_shadow_do_not_stop_it() {
    // With the last seed, the first frame is blurred.
    for (table, seed) in [("gomoku", 2), ("so101", 3), ("gomoku", 40_002)] {
        assert_eq!(Trial::new(table, seed).false_stops(), [], "{table}");
    }
}

#[test]
fn a_gloved_hand_that_keeps_still_keeps_the_arm_still() {
    let mut trial = Trial::new("gomoku", 4);
    let person = Person { glove: Some(WOOD), sleeve: Some(WOOD), ..BARE };
    let stops = vec![(Point3::new(0.4, 0.0, 0.03), 600.0)];
    trial.world.reach(Reach { person, bearing: 0.3, speed: 1.0, stops });
    for _ in 0..20 {
        trial.world.wait(20.0);
        assert_eq!(trial.rest(), Err(Alarm::Reach));
    }
    trial.world.wait(600.0);
    trial.wait_until_clear();
}

#[test]
fn motion_and_skin_each_stop_it_without_the_checks() {
    let mut trial = Trial::new("gomoku", 5);
    for (colour, is_skin) in [([30, 24, 21], true), ([235, 215, 195], true), ([20, 60, 200], false)]
    {
        assert_eq!(painted(&mut trial, patch(colour)), Err(Alarm::Motion));
        let later = (0..30).map(|_| painted(&mut trial, patch(colour))).last().unwrap();
        assert_eq!(later, if is_skin { Err(Alarm::Skin) } else { Ok(()) }, "{colour:?}");
        trial.wait_until_clear();
        (0..15).for_each(|_| _ = trial.rest());
    }
}

#[test]
fn a_fingertip_across_two_checks_stops_it_but_no_lone_pixel_or_shadow_does() {
    let mut trial = Trial::new("gomoku", 7);
    let first = trial.world.guard_frame().unwrap();
    let (y, level) = (first.height() - 2, |x, y| i32::from(first.get_pixel(x, y)[1]));
    let black = (120..200).max_by_key(|&x| level(x + 1, y) - level(x, y)).unwrap();
    let hot = |frame: &mut RgbImage| frame.put_pixel(black, y, Rgb([200; 3]));
    let shaded = |frame: &mut RgbImage| {
        frame.get_pixel_mut(black + 1, y).0.iter_mut().for_each(|level| *level /= 2);
    };
    assert_eq!(painted(&mut trial, hot), Ok(()));
    assert_eq!(painted(&mut trial, shaded), Ok(()));
    let both = |frame: &mut RgbImage| {
        hot(frame);
        shaded(frame);
    };
    assert_eq!(painted(&mut trial, both), Err(Alarm::Reach));
}

#[test]
fn shade_from_outside_stops_it_until_it_lies_still_but_shade_from_inside_does_not() {
    let shade = |rows: Range<u32>| {
        move |frame: &mut RgbImage| {
            for (x, y) in rows.clone().flat_map(|y| (150..158).map(move |x| (x, y))) {
                frame.get_pixel_mut(x, y).apply(|level| (f32::from(level) * 0.6) as u8);
            }
        }
    };
    let mut trial = Trial::new("gomoku", 8);
    assert_eq!(painted(&mut trial, shade(237..240)), Err(Alarm::Reach));
    assert_eq!((0..45).map(|_| painted(&mut trial, shade(237..240))).last(), Some(Ok(())));

    let mut trial = Trial::new("gomoku", 8);
    for end in 230..=240 {
        assert_eq!(painted(&mut trial, shade(220..end)), Ok(()), "down to row {end}");
    }
}

#[test]
fn a_covered_lens_a_frozen_picture_and_an_old_frame_mean_stop() {
    let mut trial = Trial::new("gomoku", 6);
    for level in [0, 110, 255] {
        assert_eq!(painted(&mut trial, |frame| frame.fill(level)), Err(Alarm::Blind));
        trial.wait_until_clear();
    }
    assert_eq!(painted(&mut trial, |frame| *frame = RgbImage::new(8, 8)), Err(Alarm::Blind));
    trial.wait_until_clear();

    let mut frozen = RgbImage::default();
    assert_eq!(painted(&mut trial, |frame| frozen = frame.clone()), Ok(()));
    assert_eq!(painted(&mut trial, |frame| *frame = frozen), Err(Alarm::Stale));
    trial.wait_until_clear();
    let old = trial.world.guard_frame().unwrap();
    assert_eq!(trial.watch.judge(trial.world.time() - 1.0, old), Err(Alarm::Stale));
    // The wait runs from now, and not from that frame's time.
    assert_eq!([(); 5].map(|()| trial.rest()), [Err(Alarm::Stale); 5]);
    trial.wait_until_clear();
}

#[test]
fn without_checks_the_way_is_never_clear() {
    let table = Table::built_in("gomoku").unwrap();
    let mut watch =
        Watch::new(&table, &Grasper::new(Arm::new(&table).unwrap(), &table).unwrap()).unwrap();
    for n in 0..60 {
        let wood =
            RgbImage::from_fn(320, 240, |x, y| Rgb([160, 128, 80 + ((x + y + n) % 3) as u8]));
        assert_eq!(watch.judge(f64::from(n) * FRAME, wood), Err(Alarm::Blind));
    }
}

#[test]
fn a_camera_that_could_miss_a_hand_is_refused() {
    let refusal = |name: &str, change: fn(&mut kibitz_table::Guard)| {
        let mut table = Table::built_in(name).unwrap();
        change(table.guard.as_mut().unwrap());
        Watch::new(&table, &Grasper::new(Arm::new(&table).unwrap(), &table).unwrap()).err()
    };
    Table::built_in_names().for_each(|name| assert!(refusal(name, |_| {}).is_none(), "{name}"));
    assert!(matches!(refusal("gomoku", |guard| guard.braking = 0.3), Some(Uncovered::Blind(_))));
    assert!(matches!(
        refusal("gomoku", |g| g.camera.focal_length = 90.0),
        Some(Uncovered::Coarse(_))
    ));
}
