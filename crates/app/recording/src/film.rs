//! All that has been seen of a recording, so that its first pictures are read by what the last have taught.

use std::sync::Arc;

use anyhow::Result;
use image::RgbImage;
use kibitz_recorder::{Filmed, Frame, Watcher, with_kinds};
use kibitz_records::log::Watched;
use kibitz_terminal::counted;

use crate::Eye;
use crate::viewing::{Seen, Viewing};

#[derive(Default)]
pub(crate) struct Film(Vec<Seen>);

impl Film {
    pub fn add(&mut self, seen: Seen) {
        self.0.push(Seen { picture: RgbImage::default(), ..seen });
    }

    pub fn frames(&self, eye: &Eye) -> impl Iterator<Item = Frame> {
        // While nothing changes, a video's frames share one glimpse.
        self.0.chunk_by(|a, b| Arc::ptr_eq(&a.glimpse, &b.glimpse)).flat_map(|alike| {
            let frame = alike[0].frame(eye);
            alike.iter().map(move |seen| frame.named(&seen.name))
        })
    }

    /// Those in its `frames`, with no rules known.
    pub fn games(&self, frames: impl Iterator<Item = Frame>) -> Vec<Filmed> {
        let Some(first) = self.0.first() else { return Vec::new() };
        let mut watcher = Watcher::new(first.size());
        frames.zip(&self.0).for_each(|(frame, seen)| watcher.see(frame, seen.source));
        watcher.games()
    }
}

/// The games in one recording, with no rules known. `keep` gets those so far, every few seconds.
pub fn watch(
    viewing: &mut Viewing,
    mut keep: impl FnMut(Vec<Watched>) -> Result<()>,
) -> Result<Vec<Filmed>> {
    let mut film = Film::default();
    let refresh = |film: &Film, eye: &Eye| {
        let games = with_kinds(&film.games(film.frames(eye)));
        let turns = games.iter().map(|game| game.record.boards.len() - 1).sum();
        keep(games).map(|()| counted(turns, "turn"))
    };
    if let Some(first) = viewing.next_seen()? {
        viewing.follow(first, &mut film, |film, seen, _| film.add(seen), refresh)?;
    }
    viewing.conclude();
    Ok(film.games(film.frames(&viewing.eye)))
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
    let mut account = format!(
        "from {first} to {last}: {turns} on {} board",
        record.boards[0].size().with_article()
    );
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
