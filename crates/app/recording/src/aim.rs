//! How a person can help to find a board.

use anyhow::{Context, Result};
use image::{RgbImage, imageops};
use kibitz_board::Size;
use kibitz_reader::{Hints, Kind, Unseen};
use nalgebra::Point2;

// Its `Debug` text is part of a stored recording's id.
#[derive(Debug, Clone, Default, clap::Args)]
#[expect(missing_docs, reason = "a comment here would become a command's help")]
pub struct Aim {
    /// The board's rows and columns, or one number for both. A Go board's are its lines [default: as seen]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
    /// The pixels of the four corners of the board's lines, in any order, as a viewer shows the picture
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", value_parser = corners, allow_hyphen_values = true)]
    corners: Option<[Point2<f64>; 4]>,
    /// Turn the pictures clockwise, and so the board: by 90, 180 or 270
    #[arg(long, value_name = "DEGREES", value_parser = quarters, default_value = "0", allow_hyphen_values = true)]
    rotate: u8,
    /// The kind of board, where the command knows it
    #[arg(skip)]
    pub kind: Option<Kind>,
}

fn corners(text: &str) -> Result<[Point2<f64>; 4]> {
    let fields = text.split([',', ';', ' ', '(', ')', '[', ']']).filter(|field| !field.is_empty());
    let number = |field: &str| field.parse::<f64>().ok().filter(|pixels| pixels.abs() < 1e6);
    let numbers: Option<[f64; 8]> =
        fields.map(number).collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
    let numbers = numbers.context("it must be eight numbers: x and y of each corner")?;
    Ok(std::array::from_fn(|corner| Point2::new(numbers[2 * corner], numbers[2 * corner + 1])))
}

fn quarters(text: &str) -> Result<u8> {
    let degrees = text.parse::<i32>().ok().filter(|degrees| degrees % 90 == 0);
    Ok((degrees.context("it must be 0, 90, 180 or 270")? / 90).rem_euclid(4) as u8)
}

impl Aim {
    /// For a whole board. Only one of cells can be oblong.
    pub fn at_whole_board(self) -> Self {
        let is_oblong = self.size.is_some_and(|size| size != size.transposed());
        Self { kind: self.kind.or(is_oblong.then_some(Kind::Cells)), ..self }
    }

    /// With the board's `corners` as shares of the width and height of a picture that has been turned, and
    /// whose original has `size`.
    pub fn pointed(&self, corners: [[f64; 2]; 4], [width, height]: [f64; 2]) -> Self {
        let unturned = |[right, down]: [f64; 2]| match self.rotate {
            1 => [down, 1.0 - right],
            2 => [1.0 - right, 1.0 - down],
            3 => [1.0 - down, right],
            _ => [right, down],
        };
        let corners =
            corners.map(unturned).map(|[right, down]| Point2::new(right * width, down * height));
        Self { corners: Some(corners), ..self.clone() }
    }

    /// `picture`, turned as the person wants.
    pub fn turn(&self, picture: RgbImage) -> RgbImage {
        match self.rotate {
            1 => imageops::rotate90(&picture),
            2 => imageops::rotate180(&picture),
            3 => imageops::rotate270(&picture),
            _ => picture,
        }
    }

    /// For a picture that has been turned, and is `scale` times the size of its original.
    pub fn hints(&self, turned: &RgbImage, scale: f64) -> Hints {
        let [right, bottom] = [turned.width(), turned.height()].map(|side| f64::from(side) - 1.0);
        let turn = |corner: Point2<f64>| match (self.rotate, corner.x * scale, corner.y * scale) {
            (1, x, y) => Point2::new(right - y, x),
            (2, x, y) => Point2::new(right - x, bottom - y),
            (3, x, y) => Point2::new(y, bottom - x),
            (_, x, y) => Point2::new(x, y),
        };
        Hints {
            kind: self.kind,
            size: self.size,
            corners: self.corners.map(|corners| corners.map(turn)),
        }
    }

    /// Why no board was found, and what may help.
    pub fn advice(&self, unseen: &Unseen) -> String {
        match unseen {
            Unseen::NoBoard => {
                format!("{unseen}; if one is, get nearer, light it evenly, or give --corners")
            }
            Unseen::NoEdges if self.size.is_none() => {
                format!(
                    "{unseen}; get the whole board in the picture, or give the --size of what is to be read"
                )
            }
            Unseen::NoEdges => {
                format!("{unseen}; get the whole board in the picture, or give --corners")
            }
            _ => unseen.to_string(),
        }
    }
}
