//! Puts together what the sentences say of the board, the pieces and the start.

use kibitz_board::{Board, Content, Owner, Piece, Player, Square};
use kibitz_files::Fault;
use kibitz_rules::language::{Operator, Statement, Term};
use kibitz_rules::{Facing, Rules, Setting};

use super::super::diagram::{self, Labels};
use super::super::grammar::name_of;
use super::super::names::Names;
use super::cast::owners;
use super::{Said, letters};

const DRAFTS: [&str; 12] = [
    "owns",
    "lettered",
    "has",
    "starts_on",
    "starts_with",
    "starts_empty",
    "drawn",
    "no_plain_pieces",
    "cell_count",
    "faces",
    "in_capitals",
    "shown_as",
];

pub fn is_of_start(term: &Term) -> bool {
    matches!(term, Term::Operator(operator, _) if operator.is_setting())
        || DRAFTS.contains(&name_of(term))
}

/// Whether an expanded term could mean something else if the players faced another way.
pub fn uses_facing(term: &Term) -> bool {
    [Operator::Step, Operator::Leap, Operator::Ranks].into_iter().any(|own| term.uses(own))
}

/// Forward is away from a side's own pieces, if they start apart from the other's.
pub fn likely_facing(board: &Board) -> Facing {
    let span = |side, along: fn(Square) -> u8| {
        let places = Vec::from_iter(board.squares_with(Some(side)).map(along));
        Some((*places.iter().min()?, *places.iter().max()?))
    };
    let is_before = |one, other, along| {
        span(one, along).zip(span(other, along)).is_some_and(|((_, last), (first, _))| last < first)
    };
    match () {
        _ if is_before(Player::X, Player::O, |at| at.row) => Facing::Down,
        _ if is_before(Player::O, Player::X, |at| at.row) => Facing::Up,
        _ if is_before(Player::X, Player::O, |at| at.col) => Facing::Right,
        _ if is_before(Player::O, Player::X, |at| at.col) => Facing::Left,
        _ => Facing::Down,
    }
}

pub fn setting(sentences: &[Said], play: &[Said], names: &Names) -> Result<Setting, Vec<Fault>> {
    let mut statements = letters::kinds(sentences, names);
    for (side, name) in Player::BOTH.into_iter().zip(&names.sides) {
        let term =
            name.as_ref().map(|name| Operator::SideName.of([Some(side).into(), Term::text(name)]));
        statements.extend(term.map(|term| Statement { term, line: None }));
    }
    let owners_of = |side: &Term, kind: &Term| {
        let has_kind = |owner: &Owner| match kind {
            Term::Kind(_) => names.kinds_of(*owner).any(|own| own.term() == *kind),
            _ => true,
        };
        let having = Vec::from_iter(owners(side).into_iter().filter(has_kind));
        if having.is_empty() { owners(side) } else { having }
    };
    for said in sentences {
        let terms = match (name_of(&said.term), said.term.args()) {
            ("starts_on", [side, kind, cells]) => {
                let set_up =
                    |owner: Owner| Operator::SetUp.of([owner.into(), kind.clone(), cells.clone()]);
                owners_of(side, kind).into_iter().map(set_up).collect()
            }
            ("drawn", [Term::Text(drawn)]) => {
                vec![diagram(drawn.lines().next().unwrap_or_default(), names)]
            }
            // A word processor makes one character of three full stops.
            ("diagram", [Term::Text(rows)]) => vec![diagram(&rows.replace('…', "..."), names)],
            ("faces", [side, Term::Text(way)]) => {
                let way =
                    Facing::ALL.into_iter().find(|own| own.name() == &**way).unwrap_or_default();
                let way = if name_of(side) == "o" { way.opposite() } else { way };
                vec![Operator::XFaces.of([Term::text(way.name())])]
            }
            ("piece_kind" | "neutral_kind", _) => Vec::new(),
            (name, _) if DRAFTS.contains(&name) => Vec::new(),
            _ => vec![said.term.clone()],
        };
        statements.extend(terms.into_iter().map(|term| said.with(term).statement()));
    }
    let mut setting = Rules::new(statements, None)?.setting;
    let mut faults = Vec::new();
    for said in sentences {
        if let ("starts_with", [side, Term::Number(count), kind, cells]) =
            (name_of(&said.term), said.term.args())
        {
            let mut owners = owners_of(side, kind).into_iter();
            let result =
                owners.try_for_each(|owner| line_up(&mut setting, owner, kind, *count, cells));
            faults.extend(result.err().map(|cause| said.fault(cause)));
        }
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let says = |names: &[&str]| sentences.iter().any(|said| names.contains(&name_of(&said.term)));
    if !says(&["x_faces", "faces", "diagram"]) {
        setting.facing = likely_facing(&setting.initial.board);
    }
    let can_place =
        play.iter().any(|said| said.term.parts().any(|part| name_of(part).starts_with("place")));
    for said in sentences {
        let result = match (name_of(&said.term), said.term.args()) {
            ("has", [side, Term::Number(count), kind]) => {
                let mut owners = owners_of(side, kind).into_iter();
                owners.try_for_each(|owner| fill_hand(&mut setting, owner, kind, *count, can_place))
            }
            ("starts_empty", _) if setting.initial.board != setting.initial.board.cleared() => {
                Err("another sentence puts pieces on the board at the start".into())
            }
            ("drawn", [Term::Text(drawn)]) if drawn.contains('\n') => {
                check_strokes(drawn, &setting)
            }
            ("cell_count", [Term::Number(count)]) => match setting.initial.board.cells().count() {
                own if own as i32 == *count => Ok(()),
                own => Err(format!(
                    "the board has {own} squares: write its size, as in \"The board is 4 by 4\""
                )),
            },
            _ => Ok(()),
        };
        faults.extend(result.err().map(|cause| said.fault(cause)));
    }
    if faults.is_empty() { Ok(setting) } else { Err(faults) }
}

/// People draw plain pieces as X and O too.
fn diagram(rows: &str, names: &Names) -> Term {
    let is_plain =
        matches!(&names.kinds[..], [only] if only.name == "piece") && !rows.contains(['x', 'o']);
    Operator::Diagram.of([Term::text(&if is_plain {
        rows.replace('X', "x").replace('O', "o")
    } else {
        rows.into()
    })])
}

/// Of the pieces that a side has, those that are not on the board are in hand.
fn fill_hand(
    setting: &mut Setting,
    owner: Owner,
    kind: &Term,
    count: i32,
    can_place: bool,
) -> Result<(), String> {
    let name = if let Term::Kind(name) = kind { Some(&**name) } else { None };
    let piece = setting.piece(owner, name).ok_or("that side has no such pieces")?;
    let board = setting.initial.board;
    let is_meant = |own: Piece| own == piece || name.is_none() && own.owner() == owner;
    let placed =
        board.cells().filter(|&at| board.content(at).piece().is_some_and(is_meant)).count() as i32;
    let held = setting.hands.iter().find(|(own, _)| *own == piece).map(|&(_, held)| held);
    match count - placed {
        rest if rest == held.unwrap_or(0) => Ok(()),
        rest if rest > 0 && can_place && held.is_none() => {
            setting.hands.push((piece, rest));
            Ok(())
        }
        _ if placed == 0 && held.is_none() => Err(
            "no sentence says where these pieces start: write one such as \"Each player's pieces start on their home row\"".into(),
        ),
        _ => Err(format!("this says {count}, and other sentences give that side {}", placed + held.unwrap_or(0))),
    }
}

fn check_strokes(drawn: &str, setting: &Setting) -> Result<(), String> {
    let own = diagram::draw(setting, Labels::With);
    let own = diagram::read_with_lines(&Vec::from_iter(own.lines())).unwrap_or_default().1;
    let has_strokes = drawn.lines().skip(1).any(|line| !line.is_empty());
    let cause = "the lines in this drawing are not those that the sentences name, as in \"A line runs from a1 to c3\"";
    if !has_strokes || drawn.lines().skip(1).eq(own.lines().skip(1)) {
        Ok(())
    } else {
        Err(cause.into())
    }
}

/// The faults of the sentences that need no others: those about the board's size and who starts.
pub fn plain_faults(sentences: &[Said]) -> Vec<Fault> {
    let parts = sentences.iter().flat_map(Said::parts);
    let plain = parts.filter(|said| matches!(name_of(&said.term), "board" | "starts"));
    Rules::new(plain.map(|said| said.statement()).collect(), None).err().unwrap_or_default()
}

/// Pieces that do not fill a row or a column stand in the middle of it, as many on each side.
fn line_up(
    setting: &mut Setting,
    owner: Owner,
    kind: &Term,
    count: i32,
    cells: &Term,
) -> Result<(), String> {
    let name = if let Term::Kind(name) = kind { Some(&**name) } else { None };
    let piece = setting.piece(owner, name).ok_or("that side has no such pieces")?;
    let mut cells = setting.fixed_cells(&cells.expand()?, owner.unwrap_or(Player::X))?;
    let (room, count) = (cells.len(), usize::try_from(count).unwrap_or(usize::MAX));
    let is_line = cells.iter().all(|at| at.row == cells[0].row)
        || cells.iter().all(|at| at.col == cells[0].col);
    if count < room && is_line && room % 2 == 1 && count % 2 == 0 {
        cells.remove(room / 2);
    }
    let spare =
        cells.len().checked_sub(count).filter(|spare| *spare == 0 || is_line && spare % 2 == 0);
    let spare = spare.ok_or_else(|| {
        format!("the pieces number {count}, and their squares {room}: name the squares, as in \"X starts with pieces on a1 and c1\"")
    })?;
    for &at in &cells[spare / 2..][..count] {
        if setting.initial.board.content(at).piece().is_some_and(|other| other != piece) {
            return Err(format!("two pieces start on {}", setting.square_name(at)));
        }
        setting.initial.board.set(at, Content::Piece(piece));
    }
    Ok(())
}
