//! Cuts games at the turns that no picture shows, and finds the position that they start from.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kibitz_board::{Board, Player, Position};
use kibitz_records::log::{Gap, MAX_BOARDS, Record, Unsure, Watched};

use crate::Error;

/// The votes for a start from a game that begins with it, and from one that begins a turn after it.
const AT_START: usize = 3;
const AFTER_START: usize = 2;
/// So many turns in a row must be the wrong side's to show that a board is missing before them.
const OUT_OF_TURN: usize = 2;

/// A part of a game in which no turn is missing.
#[derive(Clone)]
pub(crate) struct Stretch {
    /// Its game, from 1, and the index there of its first board.
    pub game: usize,
    pub start: usize,
    pub record: Record,
    /// Counted from its own first board.
    pub unsure: Vec<Unsure>,
    /// Whether its first board is known not to be the game's start.
    pub begins_late: bool,
    pub by_people: bool,
}

impl Stretch {
    /// The same game on other boards.
    pub fn with(&self, boards: Vec<Board>) -> Record {
        Record { boards, ..self.record }
    }
}

/// The initial position, and the stretches of all the games.
pub(crate) fn stretches(games: &[Watched]) -> Result<(Position, Vec<Stretch>), Error> {
    let boards = || games.iter().flat_map(|game| &game.record.boards);
    if boards().count() > MAX_BOARDS {
        return Err(Error::TooManyBoards(boards().count()));
    }
    let (model, mut stretches) = (boards().next(), Vec::new());
    for (game, watched) in (1..).zip(games) {
        if watched.record.boards.iter().any(|board| Some(board.size()) != model.map(Board::size)) {
            return Err(Error::MixedSizes { game });
        }
        if watched
            .record
            .boards
            .iter()
            .any(|own| model.is_some_and(|model| own.hole_difference(model).is_some()))
        {
            return Err(Error::MixedHoles { game });
        }
        let parts = with_unmarked_gaps(watched).stretches();
        for (start, record) in parts.into_iter().filter(|(_, own)| !own.boards.is_empty()) {
            let own = watched
                .notes
                .unsure
                .iter()
                .filter(|unsure| (start..start + record.boards.len()).contains(&unsure.turn));
            let unsure =
                own.map(|unsure| Unsure { turn: unsure.turn - start, ..*unsure }).collect();
            let begins_late = start > 0 || watched.notes.gaps.iter().any(|gap| gap.before == 0);
            let by_people = watched.notes.by_people;
            stretches.push(Stretch { game, start, record, unsure, begins_late, by_people });
        }
    }
    let initial = initial(&stretches).ok_or(Error::NoMoves)?;
    for stretch in &mut stretches {
        stretch.begins_late |=
            stretch.record.positions().next().is_some_and(|first| follows(&initial, &first));
    }
    Ok((initial, stretches))
}

/// A log need not say that a board is missing: pieces of both sides arrive at once, and the players are
/// out of turn from then on.
fn with_unmarked_gaps(game: &Watched) -> Watched {
    let (mut game, mut to_move) = (game.clone(), game.record.first);
    if game.notes.gaps.iter().all(|gap| gap.before == 0) {
        let arrivals =
            Vec::from_iter(game.record.boards.array_windows().map(|[a, b]| arrivals(a, b)));
        for (turn, both) in arrivals.iter().enumerate() {
            let mut later = (0..).zip(arrivals.iter().skip(turn + 1).take(OUT_OF_TURN));
            let is_out_of_turn = later.all(|(ply, sides)| sides[..] == [to_move.after(ply)]);
            if both.len() == 2 && turn + 1 < arrivals.len() && is_out_of_turn {
                game.notes.gaps.push(Gap { before: turn + 1, boards: 1 });
            } else {
                to_move = to_move.opponent();
            }
        }
    }
    game
}

/// The sides that have a piece on `after` where they had none on `before`.
fn arrivals(before: &Board, after: &Board) -> Vec<Player> {
    let changed = before.differences(after);
    let arrives = |side: &Player| changed.iter().any(|&square| after.at(square) == Some(*side));
    Player::BOTH.into_iter().filter(arrives).collect()
}

/// Whether one piece that is put or moved leads from `start` to `next`.
fn follows(start: &Position, next: &Position) -> bool {
    next.to_move != start.to_move
        && start.board.differences(&next.board).len() <= 2
        && arrivals(&start.board, &next.board) == [start.to_move]
}

/// The position that most games begin with, or begin a turn after. If none shows it, it has on each
/// square what most of them have there.
fn initial(stretches: &[Stretch]) -> Option<Position> {
    let played = || {
        let games = stretches.chunk_by(|a, b| a.game == b.game);
        games.filter(|game| game.iter().any(|stretch| stretch.record.boards.len() > 1)).flatten()
    };
    let is_any_early = played().any(|stretch| !stretch.begins_late);
    let mut firsts = BTreeMap::new();
    for stretch in played().filter(|stretch| !(is_any_early && stretch.begins_late)) {
        firsts.entry(stretch.record.positions().next()?).or_insert((0, Reverse(stretch.game))).0 +=
            1;
    }
    let (&commonest, _) = firsts.iter().max_by_key(|&(_, votes)| votes)?;
    let mut board = commonest.board;
    for square in board.size().squares() {
        let mut counts = BTreeMap::<_, usize>::new();
        for (first, (games, _)) in &firsts {
            *counts.entry(Reverse(first.board.content(square))).or_default() += games;
        }
        board.set(square, counts.into_iter().max_by_key(|&(_, games)| games)?.0.0);
    }
    let votes = |start: &Position| -> usize {
        let vote = |first| {
            if first == start { AT_START } else { AFTER_START * usize::from(follows(start, first)) }
        };
        firsts.iter().map(|(first, (games, _))| games * vote(first)).sum()
    };
    [Position { board, to_move: commonest.to_move.opponent() }, commonest]
        .into_iter()
        .max_by_key(votes)
}
