//! From statements to a setting, and back.

use kibitz_board::{Board, Content, Owner, Piece, Player, Position, Size, Square};
use kibitz_files::Fault;

use super::{Curve, Facing, Heading, Kind, Lattice, Notation, Setting};
use crate::language::{Operator, Statement, Term};

/// The most drawn lines. A board of 20×20 has 114 straight ones.
const MAX_LINES: usize = 2000;

/// A statement that is one operator of the setting, and its line.
struct Part<'a> {
    operator: Operator,
    args: &'a [Term],
    line: Option<usize>,
}

impl Setting {
    /// The statements that say all of it, and nothing that goes without saying.
    pub fn statements(&self) -> Vec<Term> {
        use Operator as Op;
        let (board, size, usual) = (self.initial.board, self.size(), Self::new(self.initial));
        let text = |operator: Op, text: &str| operator.of([Term::text(text)]);
        let mut all = vec![Op::Board.of([size.rows(), size.cols()].map(|n| i32::from(n).into()))];
        all.extend((self.lattice != usual.lattice).then(|| text(Op::Lattice, self.lattice.name())));
        all.extend(
            (self.notation != usual.notation).then(|| text(Op::Notation, self.notation.name())),
        );
        all.extend(self.lines.iter().map(|line| Op::DrawnLine.of([self.names_of(line)])));
        for Curve { heading, cells } in &self.curves {
            all.push(Op::Curve.of([Term::text(heading.name()), self.names_of(cells)]));
        }
        for kind in self.kinds.iter().filter(|_| self.kinds != [Kind::plain()]) {
            let letter =
                |owner| Term::text(&String::from_iter(kind.piece(owner).map(Piece::letter)));
            let name = Term::text(&kind.name);
            all.push(match kind.piece(None) {
                Some(_) => Op::NeutralKind.of([name, letter(None)]),
                None => Op::PieceKind.of([name, letter(Some(Player::X)), letter(Some(Player::O))]),
            });
        }
        all.extend((board != Board::empty(size)).then(|| text(Op::Diagram, &board.to_string())));
        for &(piece, count) in &self.hands {
            let kind = self.kind_of(piece).map(|kind| Term::Kind(kind.name.as_str().into()));
            all.extend(kind.map(|kind| Op::Hand.of([piece.owner().into(), kind, count.into()])));
        }
        for (side, name) in Player::BOTH.into_iter().zip(&self.names) {
            all.extend(
                name.as_ref().map(|name| Op::SideName.of([Some(side).into(), Term::text(name)])),
            );
        }
        all.extend((self.facing != usual.facing).then(|| text(Op::XFaces, self.facing.name())));
        all.extend((self.initial.to_move != Player::X).then(|| Op::Starts.of([Op::O.into()])));
        all
    }

    /// The text that [`Setting::squares`] reads as `squares`.
    pub fn names_of(&self, squares: &[Square]) -> Term {
        let names = squares.iter().map(|&square| self.notation.coordinates(self.size(), square));
        Term::text(&Vec::from_iter(names).join(" "))
    }

    /// What `statements` say, each of which is one operator of the setting, expanded. `size` overrules
    /// theirs.
    pub(crate) fn read(statements: &[Statement], size: Option<Size>) -> Result<Self, Vec<Fault>> {
        let mut parts = Vec::new();
        for Statement { term, line } in statements {
            if let Term::Operator(operator, args) = term {
                parts.push(Part { operator: *operator, args, line: *line });
            }
        }
        parts.sort_by_key(|part| stage(part.operator));
        let usual = Size::new(3, 3).expect("within the limits");
        let board = Board::empty(size.unwrap_or(usual));
        let mut setting = Self::new(Position { board, to_move: Player::X });
        let mut faults = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            // What comes later would only repeat the faults in what it rests on.
            if !faults.is_empty() && stage(part.operator) > stage(parts[index - 1].operator) {
                break;
            }
            let result = check_agrees(part, &parts[..index])
                .and_then(|()| setting.apply(part, &parts[..index], size));
            faults.extend(result.err().map(|cause| Fault::new(part.line, cause)));
        }
        if faults.is_empty() { Ok(setting) } else { Err(faults) }
    }

    fn apply(&mut self, part: &Part, earlier: &[Part], size: Option<Size>) -> Result<(), String> {
        use {Operator as Op, Term::Text};
        let has = |operator| earlier.iter().any(|part| part.operator == operator);
        match (part.operator, part.args) {
            (Op::Board, [rows, cols]) => {
                let [rows, cols] = [self.number(rows)?, self.number(cols)?];
                let own =
                    Size::new(rows.max(0) as usize, cols.max(0) as usize).ok_or_else(|| {
                        format!("the board is {rows}×{cols}: it must be from 1×1 to 20×20")
                    })?;
                self.initial.board = Board::empty(size.unwrap_or(own));
            }
            (Op::Lattice, [Text(name)]) => self.lattice = named(name, Lattice::ALL, Lattice::name)?,
            (Op::XFaces, [Text(name)]) => self.facing = named(name, Facing::ALL, Facing::name)?,
            (Op::Notation, [Text(name)]) => {
                self.notation = named(name, Notation::ALL, Notation::name)?;
            }
            (Op::Starts, [side]) => self.initial.to_move = player(side)?,
            (Op::SideName, [side, Text(name)]) => {
                self.names[player(side)?.index()] = Some(checked_name(name)?);
            }
            (Op::PieceKind | Op::NeutralKind, [Text(name), letters @ ..]) => {
                if !has(Op::PieceKind) && !has(Op::NeutralKind) {
                    self.kinds.clear();
                }
                self.add_kind(name, letters)?;
            }
            (Op::Diagram, [Text(text)]) => self.draw(text, size, has(Op::Board))?,
            (Op::DrawnLine | Op::Curve, _) if self.lines.len() + self.curves.len() == MAX_LINES => {
                return Err(format!("there are too many lines: the limit is {MAX_LINES}"));
            }
            (Op::DrawnLine, [Text(names)]) => match self.squares(names)? {
                corners if corners.len() >= 2 => self.lines.push(corners),
                _ => return Err("a line needs two ends".into()),
            },
            (Op::Curve, [Text(heading), Text(names)]) => {
                let heading = named(heading, Heading::ALL, Heading::name)?;
                match self.squares(names)? {
                    cells if cells.len() >= 2 => self.curves.push(Curve { heading, cells }),
                    _ => return Err("a curve needs two ends".into()),
                }
            }
            (Op::Hand, [side, kind, count]) => {
                let (piece, count) = (self.own_piece(side, kind)?, self.number(count)?);
                if count < 0 || self.hands.iter().any(|&(other, _)| other == piece) {
                    return Err("a hand has one number of each piece, of 0 or more".into());
                }
                self.hands.push((piece, count));
            }
            (Op::SetUp, [side, kind, cells]) => self.set_up(self.own_piece(side, kind)?, cells)?,
            _ => return Err(format!("{} has the wrong arguments", part.operator.name())),
        }
        Ok(())
    }

    fn add_kind(&mut self, name: &str, letters: &[Term]) -> Result<(), String> {
        let owners: &[Owner] =
            if letters.len() == 1 { &[None] } else { &[Some(Player::X), Some(Player::O)] };
        let mut pieces = Vec::new();
        for (&owner, letter) in owners.iter().zip(letters) {
            let Term::Text(letter) = letter else { continue };
            if letter.chars().count() > 1 {
                return Err(format!("a piece has one letter, and not {letter:.20}"));
            }
            for letter in letter.chars() {
                let others = self.kinds.iter().flat_map(|kind| &kind.pieces).chain(&pieces);
                pieces.push(Piece::beside(others, owner, letter).map_err(|e| e.to_string())?);
            }
        }
        let cause = match () {
            _ if pieces.is_empty() => format!("the {name} needs a letter"),
            _ if self.kind(name).is_some() => format!("two kinds of piece are called {name}"),
            _ if self.kinds.len() == Self::MAX_KINDS => {
                format!("there are too many kinds of piece: the limit is {}", Self::MAX_KINDS)
            }
            _ => {
                self.kinds.push(Kind { name: checked_name(name)?, pieces });
                return Ok(());
            }
        };
        Err(cause)
    }

    fn draw(&mut self, text: &str, size: Option<Size>, has_size: bool) -> Result<(), String> {
        let rows = text.split(['/', '\n', '\r']).map(|row| row.replace(char::is_whitespace, ""));
        let rows = Vec::from_iter(rows.filter(|row| !row.is_empty())).join("/");
        let board = self.legend().read(&rows).map_err(|error| error.to_string())?;
        match size {
            _ if board.size() == self.size() => {}
            Some(_) => {
                return Err(format!("the start is drawn, so the board must be {}", board.size()));
            }
            None if has_size => {
                let (drawn, said) = (board.size(), self.size());
                return Err(format!("this board is {drawn}, and another sentence says {said}"));
            }
            None => {}
        }
        self.initial.board = board;
        Ok(())
    }

    fn set_up(&mut self, piece: Piece, cells: &Term) -> Result<(), String> {
        for square in self.fixed_cells(cells, piece.owner().unwrap_or(Player::X))? {
            if self.initial.board.content(square).piece().is_some_and(|other| other != piece) {
                return Err(format!("two pieces start on {}", self.square_name(square)));
            }
            self.initial.board.set(square, Content::Piece(piece));
        }
        Ok(())
    }

    fn own_piece(&self, side: &Term, kind: &Term) -> Result<Piece, String> {
        let owner = if *side == Operator::Neither.into() { None } else { Some(player(side)?) };
        let name = if let Term::Kind(name) = kind { Some(&**name) } else { None };
        self.piece(owner, name).ok_or_else(|| format!("{side} has no {}", name.unwrap_or("pieces")))
    }

    fn number(&self, term: &Term) -> Result<i32, String> {
        self.fixed_number(term, Player::X)
    }
}

impl From<Owner> for Term {
    /// `x`, `o` or `neither`.
    fn from(owner: Owner) -> Self {
        owner.map_or(Operator::Neither, |side| [Operator::X, Operator::O][side.index()]).into()
    }
}

/// Each statement needs only those of earlier stages.
fn stage(operator: Operator) -> u8 {
    match operator {
        Operator::Diagram => 1,
        Operator::DrawnLine | Operator::Curve | Operator::Hand => 2,
        Operator::SetUp => 3,
        _ => 0,
    }
}

fn check_agrees(part: &Part, earlier: &[Part]) -> Result<(), String> {
    let what = match part.operator {
        Operator::Board => "the board's size",
        Operator::Diagram => "the start",
        Operator::Lattice => "the board's lattice",
        Operator::Starts => "who moves first",
        Operator::XFaces => "which way is forward",
        Operator::Notation => "the notation",
        Operator::SideName => "that side's name",
        _ => return Ok(()),
    };
    let is_other_side =
        |other: &Part| part.operator == Operator::SideName && other.args[0] != part.args[0];
    let differs = |other: &&Part| {
        other.operator == part.operator && other.args != part.args && !is_other_side(other)
    };
    match earlier.iter().find(differs).map(|other| other.line) {
        Some(Some(line)) => Err(format!("line {line} has already given {what}")),
        Some(None) => Err(format!("another statement has already given {what}")),
        None => Ok(()),
    }
}

fn player(side: &Term) -> Result<Player, String> {
    let found = Player::BOTH.into_iter().find(|&player| *side == Some(player).into());
    found.ok_or_else(|| format!("this must be x or o, and not {side}"))
}

fn named<T: Copy, const N: usize>(
    text: &str,
    all: [T; N],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let found = all.into_iter().find(|&own| name(own) == text);
    found.ok_or_else(|| format!("\"{text:.40}\" is none of \"{}\"", all.map(name).join("\", \"")))
}

/// A name is shown in terminals and printed in sentences, so it has no control characters.
fn checked_name(name: &str) -> Result<String, String> {
    let is_fit = !name.trim().is_empty() && name.len() <= 60 && !name.contains(char::is_control);
    is_fit.then(|| name.to_owned()).ok_or_else(|| "a name is one line of 1 to 60 bytes".into())
}
