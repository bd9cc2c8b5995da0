//! Go, Othello and five in a row in SGF. Black is x.

use kibitz_board::{Board, Outcome, Player, Position, Size};
use kibitz_records::log::{Notes, Record, Watched};
use kibitz_records::sgf::{self, Header, Kind, MainLine, Node};
use kibitz_records::{Transcript, Turn};

use crate::othello::{filled, filling};
use crate::replay::{Entry, Replay, Rulebook};

/// That of the built-in Go.
const KOMI: f64 = 7.5;

fn built_in(kind: Kind, size: Size) -> Option<String> {
    let name = match kind {
        Kind::Go => "go",
        Kind::Othello => "othello",
        Kind::Gomoku => "gomoku",
        Kind::Other => return None,
    };
    Some(format!("{name}:{}x{}", size.rows(), size.cols()))
}

pub(crate) fn read(rulebook: &mut Rulebook, line: &MainLine) -> Result<Entry, String> {
    let result = result(line.header.result.as_deref().unwrap_or_default());
    let Some(name) = built_in(line.kind, line.size) else { return Ok(as_written(line, result)) };
    let replay = rulebook.replay(&name)?;
    let (start, nodes) = start(line, replay.state.board);
    let mut replay = replay.from(start);
    for node in nodes {
        match *node {
            _ if replay.fault.is_some() => break,
            Node::Edit(..) => replay.stop("stones are set up in the middle of the game".into()),
            Node::Move(player, square, _) => {
                // A pass need not be written.
                if player != replay.state.to_move {
                    pass(&mut replay);
                }
                match square {
                    _ if replay.fault.is_some() => {}
                    Some(at) => replay
                        .play_one(&replay.game.setting().square_name(at), &filling(&replay, at)),
                    None => pass(&mut replay),
                }
            }
        }
    }
    line.fault.iter().for_each(|fault| replay.stop(fault.clone()));
    let mut entry = replay.finish(result);
    // People count by their own komi, and agree on which stones are dead.
    let is_counted_alike = result.is_some() && line.header.komi.is_none_or(|komi| komi == KOMI);
    if line.kind == Kind::Go && !is_counted_alike && entry.game.record.outcome.take().is_some() {
        entry.game.notes.result = result;
    }
    Ok(entry)
}

fn pass(replay: &mut Replay) {
    let board = replay.state.board;
    let is_legal = replay.game.moves_on(&replay.state, &[]).contains(&board);
    replay.play_one("a pass", &[board][..usize::from(is_legal)]);
}

/// The position at the first move, and the nodes from there. In Go, black stones that are played in a row
/// before any white one are a handicap.
fn start(line: &MainLine, usual: Board) -> (Position, &[Node]) {
    let (mut board, mut nodes) = (usual, &line.nodes[..]);
    while let [Node::Edit(edits, _), rest @ ..] = nodes {
        board = edits.iter().fold(board, |board, &(square, piece)| board.with(square, piece));
        nodes = rest;
    }
    let blacks =
        nodes.iter().take_while(|node| matches!(node, Node::Move(Player::X, Some(_), _))).count();
    if line.kind == Kind::Go && blacks > 1 {
        for node in nodes.split_off(..blacks).into_iter().flatten() {
            if let Node::Move(_, Some(square), _) = node {
                board = board.with(*square, Some(Player::X));
            }
        }
    }
    let to_move = match nodes.first() {
        Some(Node::Move(player, ..)) => *player,
        _ => line.to_move,
    };
    (Position { board, to_move }, nodes)
}

/// A game of no known kind, whose nodes say all that changes.
fn as_written(line: &MainLine, outcome: Option<Outcome>) -> Entry {
    let mut boards = vec![Board::empty(line.size)];
    for (index, node) in line.nodes.iter().enumerate() {
        let before = boards[boards.len() - 1];
        let after = match node {
            Node::Move(player, square, _) => {
                square.map_or(before, |at| before.with(at, Some(*player)))
            }
            Node::Edit(edits, _) => {
                edits.iter().fold(before, |board, &(at, piece)| board.with(at, piece))
            }
        };
        boards.truncate(boards.len() - usize::from(index == 0 && line.has_set_up));
        boards.push(after);
    }
    let record = Record { first: line.to_move, boards, outcome };
    Entry {
        rules: None,
        game: Watched { record, notes: Notes::default() },
        fault: line.fault.clone(),
    }
}

/// From such as `B+R`, `W+2.5` or `0`.
fn result(text: &str) -> Option<Outcome> {
    match text.trim().to_uppercase().as_str() {
        "0" | "DRAW" | "JIGO" => Some(Outcome::Draw),
        text if text.starts_with('B') => Some(Outcome::Win(Player::X)),
        text if text.starts_with('W') => Some(Outcome::Win(Player::O)),
        _ => None,
    }
}

/// As the first kind of game whose rules allow all of `games`, and end them as they ended.
pub(crate) fn write(
    rulebook: &mut Rulebook,
    games: &[(Record, Option<Outcome>)],
) -> Result<String, String> {
    if let Some(number) = games.iter().position(|(record, _)| !record.is_plain()) {
        return Err(format!("game {} has holes or kinds of piece, which SGF has not", number + 1));
    }
    let mut is_of = |kind: &Kind| {
        games.iter().all(|(record, _)| {
            let replay = built_in(*kind, record.boards[0].size())
                .and_then(|name| rulebook.replay(&name).ok());
            replay.is_some_and(|replay| {
                let end = record.states(&replay.game).pop();
                let ending = end.and_then(|end| kibitz_board::Game::outcome(&replay.game, &end));
                record.outcome.is_none_or(|own| Some(own) == ending)
                    && replay.names(record, |_, _| None).is_ok()
            })
        })
    };
    let kind =
        [Kind::Go, Kind::Othello, Kind::Gomoku].into_iter().find(&mut is_of).unwrap_or(Kind::Other);
    let text = |(record, result): &(Record, Option<Outcome>)| {
        let turn = |(before, next): (Position, &Board)| {
            Turn::known(before.to_move, filled(&before.board, next), *next)
        };
        let turns = record.positions().zip(&record.boards[1..]).map(turn).collect();
        let start = Transcript::at(Position { board: record.boards[0], to_move: record.first });
        let outcome = record.outcome.or(result.filter(|_| kind != Kind::Other));
        sgf::write(&Transcript { turns, outcome, ..start }, kind, &Header::default())
    };
    Ok(games.iter().map(text).collect())
}
