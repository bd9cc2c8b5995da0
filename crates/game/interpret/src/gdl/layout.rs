//! Which of a description's facts are the board, found from states that play has reached.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Board, Player, Position, Size, Square};
use kibitz_languages::sexp::Sexp;

use super::reasoner::State;

/// A state, the index of the role on turn, and the states that can follow.
pub(super) struct Sample {
    pub state: State,
    pub role: usize,
    pub nexts: Vec<State>,
}

#[derive(Debug)]
pub(super) struct Layout {
    /// The relation of two coordinates and a content.
    name: String,
    /// Each square's coordinates, row by row.
    cells: Vec<[Sexp; 2]>,
    size: Size,
    /// Each role's side, and the content that is its piece.
    pub sides: [Player; 2],
    pieces: [Sexp; 2],
    /// What an empty cell holds, unless it just has no fact.
    blank: Option<Sexp>,
    /// All other facts, with each role on turn.
    pub rest: [State; 2],
}

/// The coordinates and the content of a fact of the relation `name`.
fn cell<'a>(name: &str, fact: &'a Sexp) -> Option<([Sexp; 2], &'a Sexp)> {
    match fact.as_call()? {
        (own, [first, second, content]) if own == name => {
            Some(([first.clone(), second.clone()], content))
        }
        _ => None,
    }
}

impl Layout {
    pub fn new(roles: &[Sexp; 2], base: &State, samples: &[Sample]) -> Result<Self, String> {
        let arrivals = || {
            samples.iter().flat_map(|Sample { state, role, nexts }| {
                nexts
                    .iter()
                    .flat_map(move |next| next.difference(state).map(move |fact| (*role, fact)))
            })
        };
        let mut counts = BTreeMap::<_, usize>::new();
        for (name, _) in
            arrivals().filter_map(|(_, fact)| fact.as_call()).filter(|(_, args)| args.len() == 3)
        {
            *counts.entry(name).or_default() += 1;
        }
        let (name, _) = counts.into_iter().max_by_key(|&(_, count)| count).ok_or(
            "it has no grid: no move changes a fact with two coordinates and a piece, such as (cell 1 2 x)",
        )?;

        // A role's piece is what its moves put down much more often than the other's do.
        let mut leanings = BTreeMap::<_, i64>::new();
        for (role, (_, content)) in
            arrivals().filter_map(|(role, fact)| Some((role, cell(name, fact)?)))
        {
            *leanings.entry(content).or_default() += [1, -1][role];
        }
        let leaning = |sign: i64| {
            leanings.iter().filter(|&(_, own)| own * sign > 0).max_by_key(|&(_, own)| own * sign)
        };
        let pieces = leaning(1)
            .zip(leaning(-1))
            .map(|(first, second)| [(*first.0).clone(), (*second.0).clone()]);
        let pieces = pieces.ok_or("the players have no pieces of their own")?;

        let states =
            || samples.iter().flat_map(|sample| sample.nexts.iter().chain([&sample.state]));
        let seen = BTreeSet::from_iter(states().flatten().filter_map(|fact| cell(name, fact)));
        let is_played = |content: &Sexp| pieces.contains(content);
        let played = BTreeSet::from_iter(
            seen.iter().filter(|(_, content)| is_played(content)).map(|(at, _)| at.clone()),
        );
        let others = seen.iter().filter(|(at, content)| played.contains(at) && !is_played(content));
        let blank = match Vec::from_iter(BTreeSet::from_iter(others.map(|&(_, content)| content)))[..]
        {
            [] => None,
            [blank] => Some(blank.clone()),
            [one, other, ..] => {
                let [ours, theirs] = &pieces;
                return Err(format!(
                    "its cells hold {ours}, {theirs}, {one} and {other}, and kibitz plays with one kind of piece a side"
                ));
            }
        };

        let possible = base.iter().filter_map(|fact| cell(name, fact)).chain(seen.iter().cloned());
        let possible =
            possible.filter(|(_, content)| is_played(content) || blank.as_ref() == Some(content));
        let openings = samples[0].nexts.iter().flat_map(|next| next.difference(&samples[0].state));
        let openings =
            openings.filter_map(|fact| cell(name, fact)).filter(|(_, content)| is_played(content));
        let starts_empty = !samples[0]
            .state
            .iter()
            .filter_map(|fact| cell(name, fact))
            .any(|(_, content)| is_played(content));
        let (cells, size) =
            grid(possible.map(|(at, _)| at), openings.map(|(at, _)| at).collect(), starts_empty)?;
        let is_o = |role: &Sexp| ["o", "oplayer"].contains(&role.to_string().as_str());
        let first = if is_o(&roles[0]) { Player::O } else { Player::X };
        let mut layout = Self {
            name: name.to_owned(),
            cells,
            size,
            sides: [first, first.opponent()],
            pieces,
            blank,
            rest: Default::default(),
        };
        for role in [0, 1] {
            let first = samples
                .iter()
                .find(|sample| sample.role == role)
                .ok_or("one player never moves")?;
            layout.rest[role] = layout.split(&first.state)?.1;
        }
        Ok(layout)
    }

    pub fn role(&self, side: Player) -> usize {
        usize::from(self.sides[0] != side)
    }

    /// The board of `state`, and its other facts.
    pub fn split(&self, state: &State) -> Result<(Board, State), String> {
        let (mut board, mut rest) = (Board::empty(self.size), State::new());
        for fact in state {
            let Some((at, content)) = cell(&self.name, fact) else {
                rest.insert(fact.clone());
                continue;
            };
            let square = self
                .size
                .squares()
                .zip(&self.cells)
                .find(|(_, own)| **own == at)
                .map(|(square, _)| square);
            match (square, self.pieces.iter().position(|piece| piece == content)) {
                (Some(square), Some(role)) if board.at(square).is_none() => {
                    board = board.with(square, Some(self.sides[role]))
                }
                (Some(_), None) if self.blank.as_ref() == Some(content) => {}
                (Some(_), _) | (None, Some(_)) => {
                    return Err(format!(
                        "{fact} does not fit a board of {} with one kind of piece a side",
                        self.size
                    ));
                }
                // Scenery, such as a floor under the lowest row.
                (None, None) => drop(rest.insert(fact.clone())),
            }
        }
        Ok((board, rest))
    }

    pub fn state(&self, Position { board, to_move }: &Position) -> State {
        let fact = |(square, at): (Square, &[Sexp; 2])| {
            let content = board
                .at(square)
                .map(|side| &self.pieces[self.role(side)])
                .or(self.blank.as_ref())?;
            Some(Sexp::call(&self.name, at.iter().chain([content]).cloned()))
        };
        let rest = self.rest[self.role(*to_move)].iter().cloned();
        self.size.squares().zip(&self.cells).filter_map(fact).chain(rest).collect()
    }
}

/// The first coordinate is the row, unless the first moves all land at one value of the second. If they
/// do so on an empty board, pieces fall, and that row is the last.
fn grid(
    possible: impl Iterator<Item = [Sexp; 2]> + Clone,
    openings: BTreeSet<[Sexp; 2]>,
    starts_empty: bool,
) -> Result<(Vec<[Sexp; 2]>, Size), String> {
    let values = |cells: &mut dyn Iterator<Item = [Sexp; 2]>, axis: usize| {
        let mut all = Vec::from_iter(BTreeSet::from_iter(cells.map(|at| at[axis].clone())));
        // Shorter first, so that 10 follows 9.
        all.sort_by_key(|value| value.to_string().len());
        all
    };
    let landings = [0, 1].map(|axis| values(&mut openings.iter().cloned(), axis));
    let row_axis = usize::from(landings[1].len() == 1 && landings[0].len() > 1);
    let [mut rows, columns] =
        [row_axis, 1 - row_axis].map(|axis| values(&mut possible.clone(), axis));
    if starts_empty && rows.get(..1) == Some(&landings[row_axis]) {
        rows.reverse();
    }
    let size = Size::new(rows.len(), columns.len()).ok_or_else(|| {
        format!(
            "its board is {}×{}, and the limit is {} a side",
            rows.len(),
            columns.len(),
            Size::MAX_SIDE
        )
    })?;
    let at = |square: Square| {
        let mut at =
            [rows[usize::from(square.row)].clone(), columns[usize::from(square.col)].clone()];
        at.rotate_left(row_axis);
        at
    };
    Ok((size.squares().map(at).collect(), size))
}
