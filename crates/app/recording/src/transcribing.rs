//! From a recording to legal games, by known rules.

use anyhow::{Result, bail};
use kibitz_board::{Position, Recordable};
use kibitz_games::Go;
use kibitz_recorder::{Naive, NoStart, Recorder, any_way_round};
use kibitz_records::Transcript;
use kibitz_rules::BoardGame;
use kibitz_terminal::{Interrupted, counted};

use crate::film::Film;
use crate::viewing::Seen;
use crate::{Eye, RecordFile, Viewing};

/// The game that a recording is of.
#[derive(Debug, Clone, Copy)]
pub enum Subject<'a> {
    /// No one has said. It is taken for Go, and any other board is refused.
    Unnamed,
    /// Go, on whatever board is in sight.
    Go,
    /// The game with these rules, and perhaps the position in which the recording begins.
    Other(&'a BoardGame, Option<&'a Position>),
}

/// How the pictures become moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Inference {
    /// The most probable legal game is searched for.
    Full,
    /// Each picture is taken at its word.
    None,
}

/// The games in a recording. A live `file` gets those so far every few seconds.
pub fn transcribe(
    viewing: &mut Viewing,
    subject: Subject,
    inference: Inference,
    file: &mut RecordFile,
) -> Result<Vec<Transcript>> {
    let Some(first) = viewing.next_seen()? else {
        bail!(Interrupted("interrupted before the board was found".into()));
    };
    if let Subject::Unnamed = subject {
        viewing.eye.check_go()?;
    }
    let size = first.size();
    match subject {
        Subject::Other(game, _) => file.load(game),
        _ => file.load(&Go::new(size)?),
    }
    let games = match subject {
        _ if inference == Inference::None => {
            let see = |naive: &mut Naive, seen: Seen, eye: &Eye| naive.see(seen.frame(eye));
            follow(viewing, file, first, Naive::new(size), see, |naive, _| naive.games())?
        }
        Subject::Other(game, start) if viewing.eye.has_cells() => {
            let (see, source) = (|film: &mut Film, seen, _: &Eye| film.add(seen), first.source);
            let games = |film: &Film, eye: &Eye| {
                let mut start = start.copied();
                let frames =
                    Vec::from_iter(film.frames(eye).map(|frame| frame.starting(start.take())));
                any_way_round(game, &frames, source, file.last_game()).unwrap_or_default()
            };
            let games = follow(viewing, file, first, Film::default(), see, games)?;
            if games.is_empty() {
                viewing.conclude();
                bail!("{NoStart}; give the position that it begins with, by --start");
            }
            games
        }
        Subject::Other(game, start) => infer(viewing, file, first, game, start.copied())?,
        _ => infer(viewing, file, first, &Go::new(size)?, None)?,
    };
    viewing.conclude();
    Ok(games)
}

fn infer<G: Recordable>(
    viewing: &mut Viewing,
    file: &RecordFile,
    first: Seen,
    game: &G,
    mut start: Option<Position>,
) -> Result<Vec<Transcript>> {
    let see = |recorder: &mut Recorder<G>, seen: Seen, eye: &Eye| {
        recorder.see(seen.frame(eye).starting(start.take()))
    };
    let recorder = Recorder::new(game).after(file.last_game());
    follow(viewing, file, first, recorder, see, |recorder, _| recorder.games())
}

fn follow<R>(
    viewing: &mut Viewing,
    file: &RecordFile,
    first: Seen,
    mut recorder: R,
    see: impl FnMut(&mut R, Seen, &Eye),
    games: impl Fn(&R, &Eye) -> Vec<Transcript>,
) -> Result<Vec<Transcript>> {
    viewing.follow(first, &mut recorder, see, |recorder, eye| {
        let so_far = games(recorder, eye);
        file.keep(&so_far)?;
        Ok(counted(so_far.iter().map(|game| game.turns.len()).sum(), "move"))
    })?;
    Ok(games(&recorder, &viewing.eye))
}
