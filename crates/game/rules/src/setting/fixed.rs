//! Terms whose value follows from the setting alone.

use kibitz_board::{Player, Square};

use super::{Setting, Way};
use crate::language::{Operator, Term};
use crate::lower::{Lowerer, Scene};

impl Setting {
    /// The value for `you` of an expanded number that play cannot change.
    pub fn fixed_number(&self, term: &Term, you: Player) -> Result<i32, String> {
        use Operator as Op;
        let of = |term| self.fixed_number(term, you);
        let changes = || format!("{term} must be a number that play cannot change");
        let Term::Operator(operator, args) = term else {
            return if let Term::Number(number) = term { Ok(*number) } else { Err(changes()) };
        };
        Ok(match (operator, &args[..]) {
            (Op::Height, _) => self.size().rows().into(),
            (Op::Width, _) => self.size().cols().into(),
            (Op::Plus, [a, b]) => of(a)?.wrapping_add(of(b)?),
            (Op::Minus, [a, b]) => of(a)?.wrapping_sub(of(b)?),
            (Op::Times, [a, b]) => of(a)?.wrapping_mul(of(b)?),
            (Op::Quotient, [a, b]) => of(a)?.checked_div(of(b)?).unwrap_or(0),
            (Op::Stock, [side, kind]) => {
                let is_meant = |piece| match kind {
                    Term::Kind(name) => self.kind(name).is_some_and(|k| k.pieces.contains(piece)),
                    _ => true,
                };
                let own = self.hands.iter().filter(|(piece, _)| piece.owner() == side.owner(you));
                own.filter(|(piece, _)| is_meant(piece)).fold(0, |sum, (_, n)| n.wrapping_add(sum))
            }
            _ => return Err(changes()),
        })
    }

    /// The directions for `you` of expanded ways, each once and in order, within an `along` that goes
    /// `onward`.
    pub fn ways(&self, term: &Term, you: Player, onward: Option<Way>) -> Result<Vec<Way>, String> {
        use Operator as Op;
        // Any more would leave every board.
        let number = |term| self.fixed_number(term, you).map(|number| number.clamp(-100, 100));
        let link = |(down, right): (i32, i32)| vec![Way::Link(down.signum(), right.signum())];
        let of = |term| self.ways(term, you, onward);
        let mut ways = match (term, term.args()) {
            (Term::Operator(Op::Compass, _), [down, right]) => {
                link((number(down)?, number(right)?))
            }
            (Term::Operator(Op::Step, _), [ahead, right]) => {
                link(self.offset(you, number(ahead)?, number(right)?))
            }
            (Term::Operator(Op::Leap, _), [ahead, right]) => {
                let (down, right) = self.offset(you, number(ahead)?, number(right)?);
                vec![Way::Leap(down, right)]
            }
            (Term::Operator(Op::EitherWay, _), [a, b]) => [of(a)?, of(b)?].concat(),
            (Term::Operator(Op::Reversed, _), [a]) => {
                of(a)?.into_iter().map(Way::reversed).collect()
            }
            (Term::Operator(Op::Turned, _), [steps, a]) => {
                let steps = self.fixed_number(steps, you)?;
                of(a)?.into_iter().filter_map(|way| self.lattice.turned(way, steps)).collect()
            }
            _ => Vec::from_iter(onward),
        };
        ways.sort_unstable();
        ways.dedup();
        Ok(ways)
    }

    /// The cells that `rows`, `columns`, `ranks` or `squares` names with expanded `args`.
    pub fn named_cells(
        &self,
        operator: Operator,
        args: &[Term],
        you: Player,
    ) -> Result<Vec<Square>, String> {
        let range = match args {
            [Term::Text(names)] => return self.squares(names),
            [from, to] => self.fixed_number(from, you)?..=self.fixed_number(to, you)?,
            _ => return Ok(Vec::new()),
        };
        let number = |at: &Square| match operator {
            Operator::Rows => self.notation.row_number(self.size(), at.row),
            Operator::Ranks => self.size().ray(*at, self.offset(you, -1, 0)).count() as u8 + 1,
            _ => at.col + 1,
        };
        Ok(self.initial.board.cells().filter(|at| range.contains(&number(at).into())).collect())
    }

    /// The value for `you` of expanded cells that play cannot change, row by row.
    pub fn fixed_cells(&self, term: &Term, you: Player) -> Result<Vec<Square>, String> {
        let mut lowerer = Lowerer::of_setting(self)?;
        let value = lowerer.value(term, &Scene::new(you))?;
        let cells =
            lowerer.graph.cells(value).ok_or("these cells must not depend on the pieces")?;
        Ok(cells.indices().map(|index| lowerer.graph.layout.square(index)).collect())
    }
}

impl Term {
    /// Whom an expanded side stands for, when `you` are that player.
    pub fn owner(&self, you: Player) -> Option<Player> {
        match self {
            Self::Operator(Operator::You, _) => Some(you),
            Self::Operator(Operator::Other, _) => Some(you.opponent()),
            Self::Operator(Operator::X, _) => Some(Player::X),
            Self::Operator(Operator::O, _) => Some(Player::O),
            _ => None,
        }
    }
}
