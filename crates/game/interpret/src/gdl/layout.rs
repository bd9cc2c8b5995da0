//! A description's states as boards, and back. It is found from states that play has reached.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Board, Content, Piece, Player, Position};
use kibitz_languages::sexp::Sexp;
use kibitz_rules::Setting;

use super::census::{Census, Standing};
use super::grid::{self, Occupant, Place, Relation, Sample};
use super::reasoner::{Reasoner, State};
use super::{domains, kinds};

#[derive(Debug)]
pub(super) struct Layout {
    pub setting: Setting,
    /// Each role's side.
    pub sides: [Player; 2],
    relation: Relation,
    /// Each square's place, row by row.
    places: Vec<Place>,
    pieces: BTreeMap<Occupant, Piece>,
    /// What an empty cell holds, unless it just has no fact.
    blank: Option<Occupant>,
    /// All other facts, with each role on turn.
    rest: [State; 2],
}

impl Layout {
    pub fn new(reasoner: &Reasoner, samples: &[Sample]) -> Result<Self, String> {
        let relation = Relation::find(samples)?;
        let Census { blank, mut standings } = Census::new(&relation, samples)?;
        for occupant in possible_occupants(reasoner, &relation) {
            if blank.as_ref() != Some(&occupant) {
                standings.entry(occupant).or_insert(Standing::Unseen);
            }
        }
        let is_o = ["o", "oplayer"].contains(&reasoner.roles[0].to_string().as_str());
        let sides = if is_o { [Player::O, Player::X] } else { Player::BOTH };
        let (kinds, pieces) = kinds::kinds(&standings, &reasoner.roles, sides)?;
        let (places, board) = bare_board(&relation, &reasoner.base, samples, &pieces, &blank)?;
        let setting =
            Setting { kinds, ..Setting::new(Position { board, to_move: sides[samples[0].role] }) };
        let mut layout =
            Self { setting, sides, relation, places, pieces, blank, rest: Default::default() };
        layout.setting.initial.board = layout.split(&samples[0].state)?.0;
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
        let (mut board, mut rest) = (self.setting.initial.board.cleared(), State::new());
        for fact in state {
            let Some((place, occupant)) = self.relation.cell(fact) else {
                rest.insert(fact.clone());
                continue;
            };
            let square = board.size().squares().zip(&self.places).find(|(_, own)| **own == place);
            let cell =
                square.map(|(square, _)| square).filter(|&square| self.setting.is_cell(square));
            match (cell, self.pieces.get(occupant)) {
                (Some(cell), Some(&piece)) if board.content(cell) == Content::Empty => {
                    board.set(cell, Content::Piece(piece));
                }
                (Some(_), Some(_)) => return Err(format!("{fact} puts a second piece on a cell")),
                (Some(_), None) if self.blank.as_deref() == Some(occupant) => {}
                (Some(_), None) => {
                    return Err(format!("{fact} has a piece that random play did not show"));
                }
                (None, Some(_)) => {
                    return Err(format!("{fact} is on no cell of the {} board", board.size()));
                }
                // Scenery, such as a wall, or a floor under the lowest row.
                (None, None) => drop(rest.insert(fact.clone())),
            }
        }
        Ok((board, rest))
    }

    pub fn state(&self, Position { board, to_move }: &Position) -> State {
        let mut state = self.rest[self.role(*to_move)].clone();
        for (square, place) in board.size().squares().zip(&self.places) {
            let occupant = match board.content(square) {
                Content::Piece(piece) => {
                    self.pieces.iter().find(|(_, own)| **own == piece).map(|(own, _)| own)
                }
                Content::Empty => self.blank.as_ref(),
                Content::Hole => None,
            };
            state.extend(occupant.map(|occupant| self.relation.fact(place, occupant)));
        }
        state
    }
}

/// By `base`, or else by what the sentences could put in the relation.
fn possible_occupants(reasoner: &Reasoner, relation: &Relation) -> BTreeSet<Occupant> {
    let listed = BTreeSet::from_iter(relation.cells(&reasoner.base).map(|(_, own)| own.to_vec()));
    if !listed.is_empty() {
        return listed;
    }
    let mut all = vec![Vec::new()];
    for words in domains::words(&reasoner.sentences, &relation.name, relation.arity).iter().skip(2)
    {
        let longer = |start: &Occupant| {
            Vec::from_iter(words.iter().map(|word| [start, std::slice::from_ref(word)].concat()))
        };
        all = all.iter().flat_map(longer).collect();
    }
    BTreeSet::from_iter(all)
}

/// Each square's place, and the board with its holes.
fn bare_board(
    relation: &Relation,
    base: &State,
    samples: &[Sample],
    pieces: &BTreeMap<Occupant, Piece>,
    blank: &Option<Occupant>,
) -> Result<(Vec<Place>, Board), String> {
    let places_in = |facts: &mut dyn Iterator<Item = &Sexp>, test: &dyn Fn(&[Sexp]) -> bool| {
        BTreeSet::from_iter(
            relation.cells(facts).filter(|(_, own)| test(own)).map(|(place, _)| place),
        )
    };
    let is_piece = |occupant: &[Sexp]| pieces.contains_key(occupant);
    let is_of_cell = |occupant: &[Sexp]| is_piece(occupant) || blank.as_deref() == Some(occupant);
    let Sample { state: start, nexts, .. } = &samples[0];
    let states = samples.iter().flat_map(|sample| sample.nexts.iter().chain([&sample.state]));
    let seen = places_in(&mut states.flatten(), &is_of_cell);
    let listed = places_in(&mut base.iter(), &is_of_cell);
    let scenery = places_in(&mut start.iter(), &|occupant| !is_of_cell(occupant));
    let openings = places_in(&mut nexts.iter().flat_map(|next| next.difference(start)), &is_piece);
    let first_pieces = places_in(&mut start.iter(), &is_piece).len();
    let (places, size) = grid::arrange(&(&seen | &listed), &openings, first_pieces)?;

    let mut board = Board::empty(size);
    for (square, place) in size.squares().zip(&places) {
        // With no blank and no `base`, a place that play has not reached may yet be a cell.
        let may_be_cell = blank.is_none() && (listed.is_empty() || listed.contains(place));
        if !seen.contains(place) && (scenery.contains(place) || !may_be_cell) {
            board.set(square, Content::Hole);
        }
    }
    Ok((places, board))
}
