//! `kibitz look` and `kibitz transcribe`, on rendered pictures in the files that phones make.

pub mod chess;
mod live;
mod looking;
mod photos;
mod videos;
pub mod watching;

use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, RgbImage, imageops};
use kibitz_board::{Board, Player, Position, Size, Square};
use kibitz_scenarios::film;
use kibitz_studio::{Room, View};

use crate::support::{Scratch, fixture, python, stdout};

/// The moves of a game on nine lines that starts with nothing.
fn game(moves: usize) -> Vec<(Square, Board)> {
    film::game(Position { board: empty(), to_move: Player::X }, moves)
}

fn empty() -> Board {
    Board::empty(Size::new(9, 9).unwrap())
}

pub fn picture(board: &Board) -> RgbImage {
    Room::homely(board.size().rows()).photograph(&View::SEATED, board, None).picture
}

fn sgf_points(moves: &[(Square, Board)]) -> Vec<String> {
    let letters = |square: Square| [square.col, square.row].map(|line| char::from(b'a' + line));
    moves.iter().map(|&(square, _)| String::from_iter(letters(square))).collect()
}

/// Writes `0.jpg` of an empty board and then a picture for each move, and gives the moves.
pub fn write_pictures(scratch: &Scratch, moves: usize) -> Vec<String> {
    let moves = game(moves);
    for (number, board) in
        [empty()].into_iter().chain(moves.iter().map(|&(_, board)| board)).enumerate()
    {
        picture(&board).save(scratch.path(&format!("{number}.jpg"))).unwrap();
    }
    sgf_points(&moves)
}

pub fn points_in(sgf: &str) -> Vec<String> {
    sgf.lines().filter(|line| line.starts_with(';')).map(|line| line[3..5].into()).collect()
}

fn jpeg(exif: Vec<u8>, picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 90);
    encoder.set_exif_metadata(exif).unwrap();
    encoder.encode_image(picture).unwrap();
    bytes
}

impl Scratch {
    /// As a phone on its side saves it: turned, with a tag that says to turn it back.
    fn write_sideways(&self, name: &str, picture: &RgbImage) {
        let orientation_6 = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        self.write(name, jpeg(orientation_6.into(), &imageops::rotate270(picture)));
    }

    pub fn write_heic(&self, name: &str, picture: &RgbImage) {
        self.write_sideways("sideways.jpg", picture);
        film::run_in(
            &self.path(""),
            &format!("heif-enc -p preset=ultrafast -o {name} sideways.jpg"),
        );
    }

    /// What sgfmill and GNU Go make of a file.
    pub fn replayed(&self, name: &str) -> serde_json::Value {
        let output = python().arg(fixture("check_sgf.py")).arg(self.path(name)).output();
        serde_json::from_str(&stdout(output.unwrap())).unwrap()
    }

    /// With no other program to be found.
    fn alone(&self, args: &[&str]) -> Command {
        let mut command = self.command(args);
        command.env("PATH", self.path(""));
        command
    }
}
