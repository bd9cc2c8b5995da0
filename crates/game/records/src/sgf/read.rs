//! From a record back to its games, so that a recording can go on.

use kibitz_board::{Board, Player, Position, Recordable, Size, Square};
use sgf_parse::go::{self, Move, Point, Prop};
use sgf_parse::{Color, GameTree, SgfNode, SgfProp};

use super::Header;
use crate::{Doubt, Transcript, Turn};

/// The parser goes one call deeper for each node. This is room for 40 long games of Go.
const MAX_NODES: usize = 12_000;

/// The main line of each game in `text`, if it is a record on the board of `game`.
pub fn read(text: &str, game: &impl Recordable) -> Option<Vec<(Transcript, Header)>> {
    if text.matches(';').count() > MAX_NODES {
        return None;
    }
    let trees = sgf_parse::parse(text.trim_start_matches('\u{feff}')).ok()?;
    trees.into_iter().map(|tree| transcript(&with_points(tree)?, game)).collect()
}

/// The parser reads points only in a game of Go, and a record that names no game is one.
fn with_points(tree: GameTree) -> Option<SgfNode<Prop>> {
    match tree {
        GameTree::GoGame(root) => Some(root),
        GameTree::Unknown(mut root) => {
            root.properties.retain(|property| property.identifier() != "GM");
            go::parse(&root.serialize()).ok()?.pop()
        }
    }
}

fn transcript(root: &SgfNode<Prop>, game: &impl Recordable) -> Option<(Transcript, Header)> {
    let (mut header, mut size, mut to_move) = (Header::default(), Size::new(19, 19), Player::X);
    for property in root.properties() {
        match property {
            Prop::SZ((cols, rows)) => size = Size::new(usize::from(*rows), usize::from(*cols)),
            Prop::PL(Color::White) => to_move = Player::O,
            Prop::PB(name) => header.black = Some(name.text.clone()),
            Prop::PW(name) => header.white = Some(name.text.clone()),
            Prop::KM(komi) => header.komi = Some(*komi),
            Prop::RE(result) => header.result = Some(result.text.clone()),
            _ => {}
        }
    }
    let size = size.filter(|&size| size == game.board(&game.initial()).size())?;
    let start = Position { board: edited(Board::empty(size), root)?, to_move };
    let mut transcript = Transcript::at(start);
    for node in root.main_variation().skip(usize::from(root.get_move().is_none())) {
        let Position { board: before, to_move } = transcript.end();
        let (player, square, board) = match node.get_move() {
            Some(Prop::B(chosen)) => played(game, before, Player::X, *chosen)?,
            Some(Prop::W(chosen)) => played(game, before, Player::O, *chosen)?,
            _ => {
                let board = edited(before, node)?;
                let changes = before.differences(&board);
                if changes.is_empty() {
                    continue;
                }
                (to_move, changes.into_iter().find(|&at| board.at(at) == Some(to_move)), board)
            }
        };
        if transcript.turns.is_empty() {
            transcript.start.to_move = player;
        }
        let (doubt, frame) = doubt(node).unzip();
        let frame = frame.unwrap_or_default();
        transcript.turns.push(Turn { doubt, frame, ..Turn::known(player, square, board) });
    }
    Some((transcript, header))
}

fn square(size: Size, Point { x, y }: Point) -> Option<Square> {
    size.shift(Square { row: y, col: x }, (0, 0))
}

fn edited(mut board: Board, node: &SgfNode<Prop>) -> Option<Board> {
    for property in node.properties() {
        let (points, piece) = match property {
            Prop::AB(points) => (points, Some(Player::X)),
            Prop::AW(points) => (points, Some(Player::O)),
            Prop::AE(points) => (points, None),
            _ => continue,
        };
        for &point in points {
            board = board.with(square(board.size(), point)?, piece);
        }
    }
    Some(board)
}

/// The player, the square, and the board with what the rules capture or turn over.
fn played(
    game: &impl Recordable,
    board: Board,
    player: Player,
    chosen: Move,
) -> Option<(Player, Option<Square>, Board)> {
    let square = match chosen {
        Move::Move(point) => square(board.size(), point),
        Move::Pass => None,
    };
    // Older programs write a pass as a point beyond the board.
    let Some(square) = square else { return Some((player, None, board)) };
    let state = game.set_up(Position { board, to_move: player });
    let mut boards = game.moves_on(&state, &[square]).into_iter();
    let after = boards.find(|after| board.at(square).is_none() && after.at(square) == Some(player));
    Some((player, Some(square), after?))
}

/// The doubt that a node's comment tells of, and the picture that it names.
fn doubt(node: &SgfNode<Prop>) -> Option<(Doubt, String)> {
    let Prop::C(comment) = node.get_property("C")? else { return None };
    [Doubt::Unseen, Doubt::Rival, Doubt::Gone].into_iter().find_map(|doubt| {
        let picture = comment.text.strip_prefix(&format!("Doubtful: {doubt}. See "))?;
        Some((doubt, picture.strip_suffix('.')?.to_owned()))
    })
}
