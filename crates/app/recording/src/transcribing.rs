//! From a recording to legal games, by known rules.

use anyhow::{Result, bail};
use kibitz_board::Recordable;
use kibitz_games::Go;
use kibitz_recorder::{Frame, Naive, Recorder, Symmetry};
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
    /// The game with these rules.
    Other(&'a BoardGame),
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
        Subject::Other(game) => file.load(game),
        _ => file.load(&Go::new(size)?),
    }
    let games = match subject {
        _ if inference == Inference::None => {
            let see = |naive: &mut Naive, seen: Seen, eye: &Eye| naive.see(seen.frame(eye));
            follow(viewing, file, first, Naive::new(size), see, |naive, _| naive.games())?
        }
        Subject::Other(game) if viewing.eye.has_cells() => {
            let see = |film: &mut Film, seen, _: &Eye| film.add(seen);
            let games = |film: &Film, eye: &Eye| as_played(game, film, eye, file.last_game());
            follow(viewing, file, first, Film::default(), see, games)?
        }
        Subject::Other(game) => infer(viewing, file, first, game)?,
        _ => infer(viewing, file, first, &Go::new(size)?)?,
    };
    viewing.conclude();
    Ok(games)
}

fn infer<G: Recordable>(
    viewing: &mut Viewing,
    file: &RecordFile,
    first: Seen,
    game: &G,
) -> Result<Vec<Transcript>> {
    let see = |recorder: &mut Recorder<G>, seen: Seen, eye: &Eye| recorder.see(seen.frame(eye));
    let recorder = Recorder::new(game).after(file.last_game());
    follow(viewing, file, first, recorder, see, |recorder, _| recorder.games())
}

fn follow<R>(
    viewing: &mut Viewing,
    file: &RecordFile,
    first: Seen,
    mut recorder: R,
    see: impl Fn(&mut R, Seen, &Eye),
    games: impl Fn(&R, &Eye) -> Vec<Transcript>,
) -> Result<Vec<Transcript>> {
    viewing.follow(first, &mut recorder, see, |recorder, eye| {
        let so_far = games(recorder, eye);
        file.keep(&so_far)?;
        Ok(counted(so_far.iter().map(|game| game.turns.len()).sum(), "move"))
    })?;
    Ok(games(&recorder, &viewing.eye))
}

/// The games on a board of cells, which may lie any way round, with either colour moving first.
fn as_played(
    game: &BoardGame,
    film: &Film,
    eye: &Eye,
    earlier: Option<&Transcript>,
) -> Vec<Transcript> {
    let frames = Vec::<Frame>::from_iter(film.frames(eye));
    let mut games = Vec::new();
    let filmed = film.games(frames.iter().cloned());
    let starts =
        Vec::from_iter(filmed.iter().skip(1).map(|later| later.start).chain([frames.len()]));
    for (index, &end) in starts.iter().enumerate() {
        let start = index.checked_sub(1).map_or(0, |before| starts[before]);
        let symmetry =
            filmed.get(index).map(|filmed| Symmetry::fitting(game, filmed)).unwrap_or_default();
        let mut recorder = Recorder::new(game).after(earlier.filter(|_| index == 0));
        frames[start..end]
            .iter()
            .for_each(|frame| recorder.see(symmetry.of_frame(game.size(), frame)));
        games.extend(
            recorder.games().into_iter().filter(|game| !game.turns.is_empty() || filmed.is_empty()),
        );
    }
    games
}
