//! Joins each shot with its picture. They travel on two topics, so either may come first.

use std::collections::VecDeque;

use kibitz_bus::msg::{CompressedImage, Shot};

/// A half that has waited behind this many others has lost its partner.
const MOST_WAITING: usize = 8;

#[derive(Default)]
pub(crate) struct Pairing {
    shots: VecDeque<Shot>,
    pictures: VecDeque<CompressedImage>,
}

impl Pairing {
    pub fn shot(&mut self, shot: Shot) -> Option<(Shot, CompressedImage)> {
        let found = self.pictures.iter().position(|picture| picture.header.stamp == shot.stamp);
        match found.and_then(|at| self.pictures.remove(at)) {
            Some(picture) => Some((shot, picture)),
            None => keep(&mut self.shots, shot),
        }
    }

    pub fn picture(&mut self, picture: CompressedImage) -> Option<(Shot, CompressedImage)> {
        let found = self.shots.iter().position(|shot| shot.stamp == picture.header.stamp);
        match found.and_then(|at| self.shots.remove(at)) {
            Some(shot) => Some((shot, picture)),
            None => keep(&mut self.pictures, picture),
        }
    }
}

fn keep<T, Pair>(waiting: &mut VecDeque<T>, half: T) -> Option<Pair> {
    waiting.push_front(half);
    waiting.truncate(MOST_WAITING);
    None
}
