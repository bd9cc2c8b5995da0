//! From a record back to its games, so that a recording can go on.

use kibitz_board::{Board, Player, Position, Recordable, Square};

use super::{Header, MainLine, Node, main_lines};
use crate::{Doubt, Transcript, Turn};

/// The main line of each game in `text`, if it is a record on the board of `game`.
pub fn read(text: &str, game: &impl Recordable) -> Option<Vec<(Transcript, Header)>> {
    let games = main_lines(text).map(|(_, line)| transcript(line.ok()?, game));
    games.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty() || text.trim().is_empty())
}

fn transcript(line: MainLine, game: &impl Recordable) -> Option<(Transcript, Header)> {
    let MainLine { size, to_move, header, nodes, has_set_up, fault, .. } = line;
    if fault.is_some() || size != game.board(&game.initial()).size() {
        return None;
    }
    let mut transcript = Transcript::at(Position { board: Board::empty(size), to_move });
    for (index, node) in nodes.into_iter().enumerate() {
        let Position { board: before, to_move } = transcript.end();
        let (Node::Move(.., comment) | Node::Edit(_, comment)) = &node;
        let (doubt, frame) = doubt(comment).unzip();
        let turn = match node {
            Node::Move(player, square, _) => {
                let board = square.map_or(Some(before), |at| played(game, before, player, at))?;
                Turn::known(player, square, board)
            }
            Node::Edit(edits, _) => {
                let board = edits.iter().fold(before, |board, &(at, piece)| board.with(at, piece));
                if index == 0 && has_set_up {
                    transcript.start.board = board;
                    continue;
                }
                let filled = edits.iter().find(|edit| edit.1 == Some(to_move));
                Turn::known(to_move, filled.map(|edit| edit.0), board)
            }
        };
        if transcript.turns.is_empty() {
            transcript.start.to_move = turn.player;
        }
        transcript.turns.push(Turn { doubt, frame: frame.unwrap_or_default(), ..turn });
    }
    Some((transcript, header))
}

/// The board with what the rules capture or turn over.
fn played(game: &impl Recordable, board: Board, player: Player, square: Square) -> Option<Board> {
    let state = game.set_up(Position { board, to_move: player });
    let mut boards = game.moves_on(&state, &[square]).into_iter();
    boards.find(|after| board.at(square).is_none() && after.at(square) == Some(player))
}

/// The doubt that a comment tells of, and the picture that it names.
fn doubt(comment: &str) -> Option<(Doubt, String)> {
    [Doubt::Unseen, Doubt::Rival, Doubt::Gone, Doubt::TakenBack].into_iter().find_map(|doubt| {
        let picture = comment.strip_prefix(&format!("Doubtful: {doubt}. See "))?;
        Some((doubt, picture.strip_suffix('.')?.to_owned()))
    })
}
