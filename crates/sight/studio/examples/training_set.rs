//! Writes pictures to train the networks on: `training_set go|cells FOLDER FIRST_SEED COUNT`.
//!
//! Beside each `SEED.jpg` is `SEED.json`, with the truth. Pictures that are there already are kept, so
//! a run that was stopped goes on.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result, bail};
use image::codecs::jpeg::JpegEncoder;
use kibitz_board::{Board, Player, Size};
use kibitz_studio::{Dice, Framing, Hand, Men, Photo, Room, Style, View, armies, position};

/// So many of the pictures for boards of cells show a Go board, which must not be taken for one.
const DECOYS: f32 = 0.05;

fn main() -> Result<()> {
    let [kind, folder, first, count] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("usage: training_set go|cells FOLDER FIRST_SEED COUNT");
    };
    fs::create_dir_all(folder)?;
    for seed in (first.parse()?..).take(count.parse()?) {
        let (dice, path) = (&mut Dice::new(seed), Path::new(folder).join(format!("{seed}.json")));
        match kind.as_str() {
            _ if path.exists() => {}
            "go" => write(&path, &go(dice), false)?,
            "cells" if dice.chance(DECOYS) => write(&path, &go(dice), true)?,
            "cells" => write(&path, &cells(dice)?, false)?,
            _ => bail!("the kind of board must be go or cells"),
        }
    }
    Ok(())
}

fn go(dice: &mut Dice) -> Photo {
    // A network sees only a few pitches at once, so small boards give more rooms for the time.
    let lines = dice.pick(&[9, 9, 13, 13, 13, 15, 19]);
    let room = Room::new(dice, lines);
    let board = position(dice, room.size());
    let (least, most) =
        dice.pick(&[(-2.0, 2.0), (-0.1, 1.0), (0.3, 2.0), (0.5, 3.0), (0.5, 3.0), (1.0, 6.0)]);
    let margins = [(); 4].map(|()| dice.between(least, most));
    let view = View::any(dice);
    let pitch = dice.scale(9.0, 28.0) / view.tilt.cos().sqrt();
    let view = View { framing: Framing::Crop(pitch, margins), ..view };
    let tip = [(); 2].map(|()| dice.between(0.0, lines.into()));
    room.photograph(&view, &board, hand(dice, tip).as_ref())
}

fn cells(dice: &mut Dice) -> Result<Photo> {
    use Men::{Blocks, Discs, Drawn, Printed, Tall};
    let any = [(); 2].map(|()| dice.scale(3.0, 13.0) as usize);
    let (style, men, sizes): (_, &[Men], &[[usize; 2]]) = match dice.between(0.0, 1.0) {
        ..0.33 => (Style::Chequered, &[Tall], &[[8, 8]]),
        ..0.53 => (Style::Chequered, &[Discs], &[[8, 8], [8, 8], [8, 8], [10, 10], any]),
        ..0.55 => (Style::Chequered, &[Printed, Printed, Blocks, Tall], &[[8, 8], [3, 3], any]),
        ..0.64 => {
            (Style::Ruled, &[Discs, Discs, Discs, Blocks, Tall, Drawn], &[[8, 8], [3, 3], any])
        }
        ..0.80 => (
            Style::Tray,
            &[Discs, Blocks, Blocks, Blocks, Discs, Tall],
            &[[3, 3], [3, 3], [4, 4], any],
        ),
        ..0.835 => (Style::Frame, &[Discs], &[[6, 7], [6, 7], any]),
        _ => (
            Style::Paper,
            &[Drawn, Drawn, Drawn, Drawn, Discs, Blocks],
            &[[3, 3], [3, 3], [3, 3], [4, 4], any],
        ),
    };
    let (men, [rows, cols]) = (dice.pick(men), dice.pick(sizes));
    let size = Size::new(rows, cols).context("no such size")?;
    let room = Room::of_cells(dice, size, style, men);
    let sides = Player::BOTH;
    let is_battle = style == Style::Chequered && dice.chance(0.6);
    let mut board = if is_battle { armies(dice, size) } else { position(dice, size) };
    // Where no square says anything of the next, a network must look at each.
    if dice.chance(if size.area() <= 16 { 0.7 } else { 0.25 }) {
        let full = dice.between(-0.1, if size.area() <= 16 { 1.0 } else { 0.65 });
        board = Board::from_fn(size, |_| dice.chance(full).then(|| dice.pick(&sides)));
    }
    if style == Style::Frame && dice.chance(0.9) {
        let fullest = dice.between(0.0, 1.1 * rows as f32);
        let heights = Vec::from_iter((0..cols).map(|_| dice.between(0.0, fullest)));
        board = Board::from_fn(size, |at| {
            (f32::from(at.row) + 0.5 < heights[usize::from(at.col)]).then(|| dice.pick(&sides))
        });
    }
    if style == Style::Chequered && men == Discs && dice.chance(0.6) {
        let colour = room.dark_parity() ^ u8::from(dice.chance(0.2));
        board = Board::from_fn(size, |at| board.at(at).filter(|_| (at.row + at.col) % 2 == colour));
    }
    let (least, most) = match dice.chance(0.06) && size.area() > 30 {
        true => (-2.0, 2.0),
        false => dice.pick(&[(0.3, 1.0), (0.6, 2.0), (1.0, 3.0), (2.0, 3.5), (2.0, 3.5)]),
    };
    let margins = [(); 4].map(|()| dice.between(least, most));
    let mut view = View::any(dice);
    view.tilt *=
        if matches!(style, Style::Frame | Style::Tray) || men == Printed { 0.7 } else { 0.9 };
    if men == Tall && dice.chance(0.4) {
        view.tilt = dice.between(0.3, 0.85);
    }
    view.distance =
        (dice.scale(0.75, 3.0) + 0.5 * view.tilt) * if size.area() <= 16 { 1.5 } else { 1.0 };
    view.framing = Framing::Crop(dice.scale(19.0, 38.0) / view.tilt.cos().sqrt(), margins);
    let tip = [cols, rows].map(|count| dice.between(-0.5, count as f32 - 0.5));
    let hand = hand(dice, tip)
        .filter(|_| dice.chance(0.6))
        .map(|hand| hand.scaled(tip, dice.scale(0.3, 0.8)));
    Ok(room.photograph(&view, &board, hand.as_ref()))
}

fn hand(dice: &mut Dice, tip: [f32; 2]) -> Option<Hand> {
    match dice.between(0.0, 1.0) {
        ..0.22 => Some(Hand::reaching(dice, tip)),
        ..0.34 => {
            let (depth, aslant) = (dice.between(-0.3, 1.2), dice.between(-1.0, 1.0));
            Some(Hand::lying(dice, [depth, tip[1]], [-1.0, aslant]))
        }
        _ => None,
    }
}

fn write(path: &Path, photo: &Photo, is_decoy: bool) -> Result<()> {
    let file = BufWriter::new(File::create(path.with_extension("jpg"))?);
    JpegEncoder::new_with_quality(file, 94).encode_image(&photo.picture)?;
    let truth = serde_json::json!({
        "board": photo.board,
        "hidden": Vec::from_iter(photo.hidden.iter().map(|square| [square.row, square.col])),
        "homography": photo.homography.transpose().as_slice(),
        "astray": photo.astray,
        "is_decoy": is_decoy,
    });
    Ok(fs::write(path, truth.to_string())?)
}
