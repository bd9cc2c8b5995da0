//! From a game to its record.

use kibitz_board::{Board, Outcome, Player, Square};

use super::{Header, Kind};
use crate::{Transcript, Turn};

/// One game's record.
pub fn write(game: &Transcript, kind: Kind, header: &Header) -> String {
    match kind {
        Kind::Go => {
            let game = game.clone().with_handicap();
            let [black, white] = Player::BOTH.map(|side| game.start.board.count(side));
            let is_handicap = black > 1 && white == 0 && game.start.to_move == Player::O;
            let kind = format!("GM[1]{}", property("HA", is_handicap.then_some(black)));
            tree(&game, &kind, header, |_, turn| placement(turn.player, turn.square))
        }
        Kind::Othello => tree(game, "GM[2]", header, |before, turn| {
            let filled = before.squares_with(None).find(|&square| turn.board.at(square).is_some());
            placement(turn.player, filled)
        }),
        Kind::Gomoku => tree(game, "GM[4]", header, placement_or_edits),
        Kind::Other => tree(game, "GM[0]", header, placement_or_edits),
    }
}

/// A move that does more than add a piece is an edit of the board.
fn placement_or_edits(before: &Board, turn: &Turn) -> String {
    let placed = turn.square.map_or(*before, |square| before.with(square, Some(turn.player)));
    if placed == turn.board {
        placement(turn.player, turn.square)
    } else {
        edits(before, &turn.board)
    }
}

fn tree(
    game: &Transcript,
    kind: &str,
    header: &Header,
    node: impl Fn(&Board, &Turn) -> String,
) -> String {
    let (start, size) = (&game.start.board, game.start.board.size());
    let empty = Board::empty(size);
    let shape = match size.rows() == size.cols() {
        true => size.rows().to_string(),
        false => format!("{}:{}", size.cols(), size.rows()),
    };
    let outcome = game.outcome.map(|outcome| match outcome {
        Outcome::Win(side) => format!("{}+", colour(side)),
        Outcome::Draw => "0".into(),
    });
    let is_usual = *start == empty && game.start.to_move == Player::X;
    let root = [
        format!("(;FF[4]CA[UTF-8]{kind}SZ[{shape}]AP[kibitz:{}]", env!("CARGO_PKG_VERSION")),
        property("PB", header.black.as_ref()),
        property("PW", header.white.as_ref()),
        property("KM", header.komi),
        property("RE", header.result.clone().map(in_sgf).or(outcome)),
        edits(&empty, start),
        property("PL", (!is_usual).then(|| colour(game.start.to_move))),
    ];
    let moves = game.boards().zip(&game.turns).map(|(before, turn)| {
        format!("\n;{}{}", node(&before, turn), property("C", turn.comment()))
    });
    root.into_iter().chain(moves).chain(["\n)\n".into()]).collect()
}

/// A result that may be written as in chess, where 1 is for the side that moves first.
fn in_sgf(result: String) -> String {
    match &*result {
        "1-0" => "B+".into(),
        "0-1" => "W+".into(),
        _ => result,
    }
}

fn placement(player: Player, square: Option<Square>) -> String {
    format!("{}[{}]", colour(player), square.map(point).unwrap_or_default())
}

fn edits(before: &Board, after: &Board) -> String {
    let list = |(name, piece): (&str, _)| {
        let squares =
            before.differences(after).into_iter().filter(|&square| after.at(square) == piece);
        let values = String::from_iter(squares.map(|square| format!("[{}]", point(square))));
        if values.is_empty() { values } else { format!("{name}{values}") }
    };
    [("AB", Some(Player::X)), ("AW", Some(Player::O)), ("AE", None)].map(list).concat()
}

fn property(name: &str, value: Option<impl ToString>) -> String {
    let escaped = value.map(|value| value.to_string().replace('\\', "\\\\").replace(']', "\\]"));
    escaped.map(|value| format!("{name}[{value}]")).unwrap_or_default()
}

fn colour(player: Player) -> char {
    ['B', 'W'][player.index()]
}

fn point(square: Square) -> String {
    [square.col, square.row].map(|line| char::from(b'a' + line)).iter().collect()
}
