//! Checkers and international draughts in PDN: numbered squares, and its own FEN.

use kibitz_board::{Board, Content, Game, Player, Position, Square};
use kibitz_play::clicks;
use kibitz_records::log::Record;
use kibitz_rules::Setting;

use crate::movetext::Movetext;
use crate::replay::Replay;

/// Each `GameType` that is read, with its built-in game.
pub(crate) const TYPES: [(&str, &str); 2] = [("21", "checkers"), ("20", "international-draughts")];
/// The others that the PDN standard numbers.
const OTHER_TYPES: [(&str, &str); 12] = [
    ("22", "Italian"),
    ("23", "American pool"),
    ("24", "Spanish"),
    ("25", "Russian"),
    ("26", "Brazilian"),
    ("27", "Canadian"),
    ("28", "Portuguese"),
    ("29", "Czech"),
    ("30", "Turkish"),
    ("31", "Thai"),
    ("40", "Frisian"),
    ("41", "Spantsiretti"),
];

/// The built-in games that `text` may be of.
pub(crate) fn candidates(text: &Movetext) -> Result<Vec<&'static str>, String> {
    let Some(stated) = text.tag("GameType") else { return Ok(TYPES.map(|own| own.1).into()) };
    let number = stated.split(',').next().unwrap_or(stated).trim();
    let name =
        |types: &[(&str, &'static str)]| types.iter().find(|own| own.0 == number).map(|own| own.1);
    name(&TYPES).map(|name| vec![name]).ok_or_else(|| {
        let other = name(&OTHER_TYPES)
            .map_or(format!("GameType {number:.20}"), |own| format!("{own} draughts"));
        format!(
            "it is of {other}, and kibitz reads only English checkers and international draughts"
        )
    })
}

pub(crate) fn read(replay: Replay, text: &Movetext) -> Result<Replay, String> {
    let replay = replay.set_up(text.tag("FEN"), position)?;
    Ok(replay.through(&text.moves, |replay, written| meaning(replay, written).unwrap_or_default()))
}

fn square(setting: &Setting, number: &str) -> Option<Square> {
    setting.notation.square(setting.size(), &number.trim().parse::<u8>().ok()?.to_string())
}

/// `W` or `B`.
pub(crate) fn colour(setting: &Setting, side: Player) -> char {
    setting.names[side.index()].iter().flat_map(|name| name.chars()).next().unwrap_or('W')
}

/// From such as `W:W31,K14:B1-12`.
fn position(setting: &Setting, fen: &str) -> Option<Position> {
    let side = |field: &str| {
        Player::BOTH.into_iter().find(|&side| field.starts_with(colour(setting, side)))
    };
    let fen = fen.trim_end_matches('.').replace(' ', "").to_uppercase();
    let (mut fields, mut board) = (fen.split(':'), setting.initial.board.cleared());
    let to_move = side(fields.next()?)?;
    // The counts of moves that may follow are of no use here.
    for field in fields.filter(|field| !field.is_empty() && !field.starts_with(['H', 'F'])) {
        let owner = side(field)?;
        for item in field[1..].split(',').filter(|item| !item.is_empty()) {
            let (kind, numbers) =
                item.strip_prefix('K').map_or(("man", item), |rest| ("king", rest));
            let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
            for number in first.parse::<u8>().ok()?..=last.parse().ok()? {
                let piece = setting.piece(Some(owner), Some(kind))?;
                board.set(square(setting, &number.to_string())?, Content::Piece(piece));
            }
        }
    }
    Some(Position { board, to_move })
}

/// Each legal move, with every series of squares on which its piece can stand on the way.
fn paths(Replay { game, state, .. }: &Replay) -> Vec<(Board, Vec<Vec<Square>>)> {
    let nexts = game.moves(state);
    let squares = |series: Vec<Vec<kibitz_play::Click>>| {
        series.iter().map(|path| path.iter().map(|click| click.square()).collect()).collect()
    };
    nexts.iter().copied().zip(clicks(state, &nexts).into_iter().map(squares)).collect()
}

/// A chain of jumps may be written with all of its landings, some, or only the last.
fn meaning(replay: &Replay, written: &str) -> Option<Vec<Board>> {
    let numbers =
        written.split(['-', 'x', 'X', ':', '×']).map(|own| square(replay.game.setting(), own));
    let squares = numbers.collect::<Option<Vec<_>>>().filter(|all| all.len() >= 2)?;
    let fits = |path: &Vec<Square>| {
        let mut rest = path.iter();
        (path.first(), path.last()) == (squares.first(), squares.last())
            && squares.iter().all(|square| rest.any(|own| own == square))
    };
    let mut all = paths(replay);
    if all.iter().any(|own| own.1.contains(&squares)) {
        all.retain(|own| own.1.contains(&squares));
    }
    Some(all.into_iter().filter(|own| own.1.iter().any(fits)).map(|own| own.0).collect())
}

/// With every landing.
pub(crate) fn write(replay: &Replay, next: &Board) -> Option<String> {
    let (_, paths) = paths(replay).into_iter().find(|own| own.0 == *next)?;
    let other = replay.state.to_move.opponent();
    let mark = if next.count(other) < replay.state.board.count(other) { "x" } else { "-" };
    Some(
        Vec::from_iter(paths.first()?.iter().map(|&at| replay.game.setting().square_name(at)))
            .join(mark),
    )
}

/// The tag for a game that begins elsewhere.
pub(crate) fn set_up(setting: &Setting, record: &Record) -> Option<(&'static str, String)> {
    let (board, start) = (record.boards[0], setting.initial);
    let list = |side| {
        let is_king = |at| board.content(at).piece() == setting.piece(Some(side), Some("king"));
        let item =
            |at| format!("{}{}", if is_king(at) { "K" } else { "" }, setting.square_name(at));
        format!(
            "{}{}",
            colour(setting, side),
            Vec::from_iter(board.squares_with(Some(side)).map(item)).join(",")
        )
    };
    let mut lists = Player::BOTH.map(list);
    lists.sort_by(|one, other| other.cmp(one));
    let fen = format!("{}:{}", colour(setting, record.first), lists.join(":"));
    ((board, record.first) != (start.board, start.to_move)).then_some(("FEN", fen))
}
