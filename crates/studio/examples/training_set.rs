//! Writes pictures to train the Go reader on: `training_set FOLDER FIRST_SEED COUNT`.
//!
//! Beside each `SEED.jpg` is `SEED.json`, with the board, the hidden points and the homography.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Result, bail};
use image::codecs::jpeg::JpegEncoder;
use kibitz_studio::{Dice, Framing, Hand, Room, View, position};

fn main() -> Result<()> {
    let [folder, first, count] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("usage: training_set FOLDER FIRST_SEED COUNT");
    };
    fs::create_dir_all(folder)?;
    (first.parse()?..).take(count.parse()?).try_for_each(|seed| write(Path::new(folder), seed))
}

fn write(folder: &Path, seed: u64) -> Result<()> {
    let dice = &mut Dice::new(seed);
    // A network sees only a few pitches at once, so small boards give more rooms for the time.
    let lines = dice.pick(&[9, 9, 13, 13, 13, 15, 19]);
    let (room, board) = (Room::new(dice, lines), position(dice, lines));
    let (least, most) =
        dice.pick(&[(-2.0, 2.0), (-0.1, 1.0), (0.3, 2.0), (0.5, 3.0), (0.5, 3.0), (1.0, 6.0)]);
    let margins = [(); 4].map(|()| dice.between(least, most));
    let view = View::any(dice);
    let pitch = dice.scale(9.0, 28.0) / view.tilt.cos().sqrt();
    let view = View { framing: Framing::Crop(pitch, margins), ..view };
    let tip = [(); 2].map(|()| dice.between(0.0, lines.into()));
    let hand = match dice.between(0.0, 1.0) {
        ..0.22 => Some(Hand::reaching(dice, tip)),
        ..0.34 => {
            let (depth, aslant) = (dice.between(-0.3, 1.2), dice.between(-1.0, 1.0));
            Some(Hand::lying(dice, [depth, tip[1]], [-1.0, aslant]))
        }
        _ => None,
    };
    let photo = room.photograph(&view, &board, hand.as_ref());

    let file = BufWriter::new(File::create(folder.join(format!("{seed}.jpg")))?);
    JpegEncoder::new_with_quality(file, 92).encode_image(&photo.picture)?;
    let truth = serde_json::json!({
        "board": board,
        "hidden": Vec::from_iter(photo.hidden.iter().map(|square| [square.row, square.col])),
        "homography": photo.homography.transpose().as_slice(),
    });
    Ok(fs::write(folder.join(format!("{seed}.json")), truth.to_string())?)
}
