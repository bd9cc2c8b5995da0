//! All that has been seen of a recording, so that its first pictures are read by what the last have taught.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use image::RgbImage;
use kibitz_recorder::{Filmed, Frame, Watcher};
use kibitz_records::log::Watched;

use super::eye::Eye;
use super::viewing::{self, Seen, Stills, Viewing};
use super::{Sampling, counted};
use crate::commands::Interrupted;
use crate::commands::aim::Aim;
use crate::signals;

#[derive(Default)]
pub struct Film(Vec<Seen>);

impl Film {
    pub fn add(&mut self, seen: Seen) {
        self.0.push(Seen { picture: RgbImage::default(), ..seen });
    }

    pub fn frames(&self, eye: &Eye) -> impl Iterator<Item = Frame> {
        self.0.iter().map(|seen| seen.frame(eye))
    }

    /// Those in its `frames`, with no rules known.
    pub fn games(&self, frames: impl Iterator<Item = Frame>) -> Vec<Filmed> {
        let Some(first) = self.0.first() else { return Vec::new() };
        let mut watcher = Watcher::new(first.size());
        frames.zip(&self.0).for_each(|(frame, seen)| watcher.see(frame, seen.source));
        watcher.games()
    }
}

/// The games in one recording. `keep` gets them every few seconds if it is live, and Ctrl-C then ends it.
pub fn watch(
    stills: Stills,
    aim: &Aim,
    mut keep: Option<&mut dyn FnMut(Vec<Watched>) -> Result<()>>,
) -> Result<Vec<Filmed>> {
    let (eye, bar) = (Eye::new(aim.clone().at_whole_board(), None)?, viewing::bar(keep.is_some())?);
    let mut viewing = Viewing::new(stills, eye, bar, signals::flag()?);
    let mut film = Film::default();
    if let Some(first) = viewing.next()? {
        viewing.follow(
            first,
            &mut film,
            |film, seen, _| film.add(seen),
            |film, eye| {
                let games = Vec::from_iter(
                    film.games(film.frames(eye)).into_iter().map(|game| game.watched),
                );
                let turns = games.iter().map(|game| game.record.boards.len() - 1).sum();
                keep.as_mut().map_or(Ok(()), |keep| keep(games))?;
                Ok(counted(turns, "turn"))
            },
        )?;
    }
    viewing.conclude();
    ensure!(
        keep.is_some() || !viewing.is_interrupted(),
        Interrupted("interrupted; nothing is written".into())
    );
    Ok(film.games(film.frames(&viewing.eye)))
}

/// The games in some recordings, each told of as it is found. Photos that are named in a row are one recording.
pub fn watch_all(paths: &[PathBuf], sampling: &Sampling, aim: &Aim) -> Result<Vec<Watched>> {
    let recordings = Vec::from_iter(
        paths.chunk_by(|a, b| kibitz_footage::is_photo(a) && kibitz_footage::is_photo(b)),
    );
    // A name that is mistyped fails now, and not after an hour of the others.
    let opened =
        recordings.iter().map(|paths| sampling.stills(paths)).collect::<Result<Vec<_>>>()?;
    let (mut games, mut aim) = (Vec::new(), aim.clone());
    for (paths, stills) in recordings.into_iter().zip(opened) {
        let name = paths[0].display().to_string();
        let found =
            watch(stills, &aim, None).map_err(|error| match error.to_string().contains(&name) {
                true => error,
                false => error.context(name.clone()),
            })?;
        if found.is_empty() {
            eprintln!("warning: {name}: the board is in sight, but no one moves");
        }
        for game in found {
            eprintln!("Game {}: {name}, {}.", games.len() + 1, account(&game));
            aim.size = Some(game.watched.record.boards[0].size());
            games.push(game.watched);
        }
    }
    Ok(games)
}

/// Where a game is, and how well it was seen.
pub fn account(
    Filmed { watched: Watched { record, notes }, frames: [first, last], .. }: &Filmed,
) -> String {
    let left_out = notes
        .gaps
        .iter()
        .filter(|gap| gap.before > 0)
        .map(|gap| usize::from(gap.boards))
        .sum::<usize>();
    let turns = counted(record.boards.len() - 1 + left_out, "turn");
    let mut account =
        format!("from {first} to {last}: {turns} on a {} board", record.boards[0].size());
    let unsure = notes.unsure.chunk_by(|a, b| a.turn == b.turn).count();
    for (count, how) in
        [(notes.inferred.len(), "inferred"), (left_out, "left out"), (unsure, "in doubt")]
    {
        if count > 0 {
            account += &format!(", {} {how}", counted(count, "board"));
        }
    }
    account
}
