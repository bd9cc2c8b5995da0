//! Chess's notations: standard algebraic, UCI's, and FEN.

use kibitz_board::{Board, Content, Game, Piece, Player, Position, Square};
use kibitz_records::log::Record;
use kibitz_rules::{BoardGame, Notation, Setting};

use crate::movetext::Movetext;
use crate::replay::Replay;

/// The names of plain chess in a `Variant` tag.
pub(crate) const NAMES: [&str; 5] = ["standard", "chess", "normal", "from position", "classical"];
/// Each right to castle, with its rook's row and column.
const RIGHTS: [(char, u8, u8); 4] = [('K', 7, 7), ('Q', 7, 0), ('k', 0, 7), ('q', 0, 0)];
const FIGURES: [(&str, char); 6] =
    [("♔♚", 'K'), ("♕♛", 'Q'), ("♖♜", 'R'), ("♗♝", 'B'), ("♘♞", 'N'), ("♙♟", 'P')];

/// A move, as its notation speaks of it. Kinds are capitals.
#[derive(PartialEq)]
enum Move {
    Castle { is_short: bool },
    Step { kind: char, from: Square, to: Square, becomes: Option<char> },
}

pub(crate) fn read(replay: Replay, text: &Movetext) -> Result<Replay, String> {
    let replay = replay.set_up(text.tag("FEN"), position)?;
    Ok(replay.through(&text.moves, |replay, written| meaning(replay, written).unwrap_or_default()))
}

/// The board and the side to move of a FEN.
pub fn position(setting: &Setting, fen: &str) -> Option<Position> {
    let mut fields = fen.split_whitespace();
    let run = |c: char| c.to_digit(10).map_or(c.to_string(), |count| ".".repeat(count as usize));
    let board = setting
        .legend()
        .read(&String::from_iter(fields.next()?.chars().take(100).map(run)))
        .ok()?;
    let to_move = if matches!(fields.next(), Some("b" | "B")) { Player::O } else { Player::X };
    let is_whole =
        board.size() == setting.size() && board.hole_difference(&setting.initial.board).is_none();
    is_whole.then_some(Position { board, to_move })
}

/// The same, after a made-up history from which the FEN's rights to castle and its en passant square
/// follow. Its counts of moves are not read.
pub fn history(setting: &Setting, fen: &str) -> Option<(Vec<Board>, Position)> {
    let (position, fields) = (position(setting, fen)?, Vec::from_iter(fen.split_whitespace()));
    let mut before = position.board;
    if let Some(crossed) =
        fields.get(3).and_then(|name| Notation::RowsUp.square(before.size(), name))
    {
        let ahead = [1, -1][position.to_move.index()];
        let [to, from] = [ahead, -ahead].map(|down| before.size().shift(crossed, (down, 0)));
        if let Some((from, to)) = from
            .zip(to)
            .filter(|&(from, to)| before.at(from).is_none() && kind(&before, to) == Some('P'))
        {
            before.set(from, before.content(to));
            before.set(to, Content::Empty);
        }
    }
    let is_lost =
        |&(right, ..): &(char, u8, u8)| fields.get(2).is_some_and(|rights| !rights.contains(right));
    let first = RIGHTS
        .into_iter()
        .filter(is_lost)
        .fold(before, |board, (_, row, col)| board.with(Square { row, col }, None));
    Some((vec![first, before], position))
}

/// A move as UCI writes it, such as `e2e4`, `e7e8q` or `e1g1`.
pub fn uci_name(position: &Position, next: &Board) -> Option<String> {
    let (from, to, becomes) = match between(position, next)? {
        Move::Step { from, to, becomes, .. } => (from, to, becomes),
        Move::Castle { .. } => {
            let king = |board: &Board| {
                board.squares_with(Some(position.to_move)).find(|&at| kind(board, at) == Some('K'))
            };
            (king(&position.board)?, king(next)?, None)
        }
    };
    let [from, to] = [from, to].map(|square| Notation::RowsUp.coordinates(next.size(), square));
    Some(format!("{from}{to}{}", String::from_iter(becomes).to_lowercase()))
}

/// The boards that `written` can mean. It may say more than it need, as `Ng1-f3` does.
fn meaning(replay: &Replay, written: &str) -> Option<Vec<Board>> {
    let Replay { game, state, .. } = replay;
    let letter = |c| FIGURES.iter().find(|own| own.0.contains(c)).map_or(c, |own| own.1);
    let written = written.trim_end_matches(['+', '#']).trim_end_matches("e.p.");
    let mut word = String::from_iter(written.chars().filter(|c| !"x:-=/".contains(*c)).map(letter));
    if word.len() >= 2 && word.len() <= 3 && word.chars().all(|c| "O0o".contains(c)) {
        let castle = Some(Move::Castle { is_short: word.len() == 2 });
        return Some(
            game.moves(state).into_iter().filter(|next| between(state, next) == castle).collect(),
        );
    }
    let crowned = word.ends_with(char::is_alphabetic).then(|| word.pop()).flatten();
    let named = word.starts_with(|c| "KQRBNP".contains(c)).then(|| word.remove(0));
    let (hint, target) = word.split_at_checked(word.len().checked_sub(2)?)?;
    let target = Notation::RowsUp
        .square(game.size(), target)
        .filter(|_| !target.starts_with(char::is_uppercase))?;
    let is_meant = |next: &Board| match between(state, next) {
        Some(Move::Step { kind, from, to, becomes }) => {
            (to, becomes) == (target, crowned.map(|c| c.to_ascii_uppercase()))
                && hint.chars().all(|c| name(game, from).contains(c))
                && named.map_or(kind == 'P' || hint.len() == 2, |named| named == kind)
        }
        // As a program writes it: the king's two steps.
        Some(Move::Castle { .. }) => {
            hint.len() == 2 && hint.starts_with('e') && self::kind(next, target) == Some('K')
        }
        None => false,
    };
    let moves = if hint.len() == 2 { game.moves(state) } else { game.moves_on(state, &[target]) };
    Some(moves.into_iter().filter(is_meant).collect())
}

fn name(game: &BoardGame, square: Square) -> String {
    game.setting().square_name(square)
}

fn kind(board: &Board, square: Square) -> Option<char> {
    board.content(square).piece().map(|piece| piece.letter().to_ascii_uppercase())
}

fn between(Position { board, to_move }: &Position, next: &Board) -> Option<Move> {
    let changed = board.differences(next);
    let mut left = changed.iter().copied().filter(|&at| board.at(at) == Some(*to_move));
    let (from, to) =
        (left.next()?, changed.iter().copied().find(|&at| next.at(at) == Some(*to_move))?);
    if left.next().is_some() {
        return Some(Move::Castle { is_short: to.col > 4 });
    }
    let moved = kind(board, from)?;
    Some(Move::Step { kind: moved, from, to, becomes: kind(next, to).filter(|&own| own != moved) })
}

/// Standard algebraic notation.
pub(crate) fn write(replay: &Replay, next: &Board) -> Option<String> {
    let Replay { game, state, .. } = replay;
    let word = match between(state, next)? {
        Move::Castle { is_short } => (if is_short { "O-O" } else { "O-O-O" }).into(),
        Move::Step { kind, from, to, becomes } => {
            let is_capture =
                next.count(state.to_move.opponent()) < state.board.count(state.to_move.opponent());
            let rival = |other: Board| match between(state, &other)? {
                Move::Step { kind: own, from: origin, to: end, .. } => {
                    ((own, end) == (kind, to) && origin != from).then_some(origin)
                }
                Move::Castle { .. } => None,
            };
            let rivals = Vec::from_iter(game.moves_on(state, &[to]).into_iter().filter_map(rival));
            let origin = name(game, from);
            let hint = match kind {
                'P' => &origin[..usize::from(is_capture)],
                _ if rivals.is_empty() => "",
                _ if rivals.iter().all(|own| own.col != from.col) => &origin[..1],
                _ if rivals.iter().all(|own| own.row != from.row) => &origin[1..],
                _ => &origin,
            };
            let letter = String::from_iter((kind != 'P').then_some(kind));
            let crowning = becomes.map(|kind| format!("={kind}")).unwrap_or_default();
            format!(
                "{letter}{hint}{}{}{crowning}",
                if is_capture { "x" } else { "" },
                name(game, to)
            )
        }
    };
    let is_mate = || game.moves(&game.play(state, next)).is_empty();
    Some(match is_check(next, state.to_move) {
        true if is_mate() => word + "#",
        true => word + "+",
        false => word,
    })
}

/// Whether a piece of `side` attacks the other's king. A pinned one does too, so the rules cannot tell.
fn is_check(board: &Board, side: Player) -> bool {
    let size = board.size();
    let Some(king) =
        board.squares_with(Some(side.opponent())).find(|&at| kind(board, at) == Some('K'))
    else {
        return false;
    };
    board.squares_with(Some(side)).any(|from| {
        let (down, right) = from.offset_to(king);
        let first =
            size.ray(from, (down.signum(), right.signum())).find(|&at| board.at(at).is_some());
        let (is_straight, is_diagonal) = (down * right == 0, down.abs() == right.abs());
        match kind(board, from) {
            Some('P') => right.abs() == 1 && down == [-1, 1][side.index()],
            Some('N') => (down * right).abs() == 2,
            Some('B') => is_diagonal && first == Some(king),
            Some('R') => is_straight && first == Some(king),
            Some('Q') => (is_straight || is_diagonal) && first == Some(king),
            _ => false,
        }
    })
}

/// The tags for a game that begins elsewhere. A king and a rook on their first squares may castle.
pub(crate) fn set_up(setting: &Setting, record: &Record) -> Vec<(&'static str, String)> {
    let (board, start) = (record.boards[0], setting.initial);
    if (board, record.first) == (start.board, start.to_move) {
        return Vec::new();
    }
    let rows = (1..=8)
        .rev()
        .fold(board.to_string(), |text, run| text.replace(&".".repeat(run), &run.to_string()));
    let is_home = |row, col| {
        let piece = |board: &Board| board.content(Square { row, col }).piece().map(Piece::letter);
        piece(&board) == piece(&start.board)
    };
    let rights = String::from_iter(
        RIGHTS
            .into_iter()
            .filter(|&(_, row, col)| is_home(row, 4) && is_home(row, col))
            .map(|own| own.0),
    );
    let rights = if rights.is_empty() { "-" } else { &rights };
    vec![
        ("SetUp", "1".into()),
        ("FEN", format!("{rows} {} {rights} - 0 1", ['w', 'b'][record.first.index()])),
    ]
}
