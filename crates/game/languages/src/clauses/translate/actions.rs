//! A move's action, in the library's words.

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term};

use super::atom::Atom;
use super::conditions::Conditions;
use super::terms::{args_of, call, intersection, name_of};
use crate::clauses::relation::Goal;
use crate::clauses::value::Place;

/// Whose piece is put or moved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    You,
    Other,
}

pub(super) enum Action {
    /// A pass, or a frame.
    None,
    Put(Side, Place),
    Take(Place),
    Move(Side, Place, Place),
    Jump(Side, [Place; 3]),
    /// A jump over a square beside it to the empty one beyond, with the edits that follow the pick.
    PlainJump([Place; 3], Vec<Term>),
}

impl Action {
    /// The action that `goal` is. It simplifies the conditions, but for its own places and the `later`.
    pub fn of(
        goal: Option<&Goal>,
        you: Player,
        conditions: &mut Conditions,
        later: &[Place],
    ) -> Self {
        let args = goal.map_or(&[][..], |goal| &goal.args);
        let places = Vec::from_iter(args.iter().filter_map(|arg| arg.place()));
        conditions.simplify(&[&places, later].concat());
        let player = args.first().and_then(|arg| arg.player());
        let side = player.map(|player| if player == you { Side::You } else { Side::Other });
        match (side, &places[..]) {
            (Some(side), &[to]) => Self::Put(side, to),
            (None, &[from]) => Self::Take(from),
            (Some(side), &[from, to]) => Self::Move(side, from, to),
            (Some(side), &[from, over, to]) => {
                let places = [from, over, to];
                match (side == Side::You).then(|| take_plain_jump(conditions, places)).flatten() {
                    Some(edits) => Self::PlainJump(places, edits),
                    None => Self::Jump(side, places),
                }
            }
            _ => Self::None,
        }
    }

    /// Its edits, which take the conditions on its places. Afterwards those are known.
    pub fn edits(self, conditions: &mut Conditions) -> Vec<Term> {
        match self {
            Self::None => Vec::new(),
            Self::Put(side, to) => {
                let (kind, cells) = (call("any_kind", []), intersection(conditions.take_cells(to)));
                conditions.known.insert(to, call("it", []));
                vec![match side {
                    Side::You => call("place", [kind, cells]),
                    Side::Other => call("place_for", [call("other", []), kind, cells]),
                }]
            }
            Self::Take(from) => {
                let cells = intersection(conditions.take_cells(from));
                conditions.known.insert(from, call("origin", []));
                vec![call("remove", [cells])]
            }
            Self::Move(side, from, to) => {
                let pieces = pieces(conditions, side, from);
                let [path, targets] = route(conditions, side, from, to);
                vec![call("move_piece", [pieces, path, targets])]
            }
            Self::Jump(side, [from, over, to]) => {
                let pick = call("pick", [pieces(conditions, side, from)]);
                let hurdles = intersection(conditions.take_cells(over));
                let jumped = call("jumped", []);
                conditions.known.insert(over, jumped.clone());
                conditions.atoms.push(Atom::In(to, Operator::Complement.of([jumped.clone()])));
                let go_on = call("go_on", route(conditions, side, from, to));
                let choose = Operator::Choose.of([Term::text("jumped"), hurdles]);
                vec![pick, choose, go_on, call("capture", [jumped])]
            }
            Self::PlainJump(places, edits) => {
                let pick = call("pick", [pieces(conditions, Side::You, places[0])]);
                let marks = ["origin", "jumped", "it"].map(|mark| call(mark, []));
                conditions.known.extend(places.into_iter().zip(marks));
                [vec![pick], edits].concat()
            }
        }
    }
}

/// The pieces that may be lifted. The one that is becomes "it".
fn pieces(conditions: &mut Conditions, side: Side, from: Place) -> Term {
    let mut cells = conditions.take_cells(from);
    cells.insert(0, call(if side == Side::You { "yours" } else { "theirs" }, []));
    conditions.known.insert(from, call("it", []));
    intersection(cells)
}

/// The path of the piece in play, and where it may end. That is never where it began.
fn route(conditions: &mut Conditions, side: Side, from: Place, to: Place) -> [Term; 2] {
    conditions.known.insert(from, call("origin", []));
    let mut path = conditions.take_path(from, to).unwrap_or_else(|| call("anywhere", []));
    if let Some([ways]) = args_of(&path, "slide")
        && let Some(steps) = take_reach(conditions, from, to)
    {
        path = call("up_to", [steps, ways.clone()]);
    }
    let mut cells = conditions.take_cells(to);
    let victims = if side == Side::You { "theirs" } else { "yours" };
    let is_elsewhere =
        cells.iter().any(|own| [Some("empty"), Some(victims)].contains(&name_of(own)));
    if !is_elsewhere {
        cells.push(Operator::Complement.of([call("origin", [])]));
    }
    conditions.known.insert(to, call("it", []));
    [path, intersection(cells)]
}

/// Takes a limit of one or more steps between the places.
fn take_reach(conditions: &mut Conditions, from: Place, to: Place) -> Option<Term> {
    let steps = |atom: &Atom| match atom {
        Atom::Path(start, path, end) if (*start, *end) == (from, to) => {
            args_of(path, "within")?.first().filter(|steps| **steps != 0.into()).cloned()
        }
        _ => None,
    };
    let index = conditions.atoms.iter().position(|atom| steps(atom).is_some())?;
    steps(&conditions.atoms.remove(index))
}

/// Takes the conditions of a plain jump and gives its edits, if no more is asked of where it goes.
fn take_plain_jump(
    conditions: &mut Conditions,
    places @ [from, over, to]: [Place; 3],
) -> Option<Vec<Term>> {
    let ways = conditions.atoms.iter().find_map(|atom| match atom {
        Atom::Beyond(own, ways) if *own == places => Some(ways.clone()),
        _ => None,
    })?;
    let mut missing = vec![
        Atom::Beyond(places, ways.clone()),
        Atom::Path(from, Operator::Go.of([ways.clone()]), over),
        Atom::In(to, Operator::Empty.into()),
    ];
    let (mut hurdles, mut others) = (Vec::new(), Vec::new());
    for atom in &conditions.atoms {
        match atom {
            _ if missing.contains(atom) => missing.retain(|own| own != atom),
            Atom::In(place, cells) if *place == over => hurdles.push(cells.clone()),
            _ if atom.places().iter().any(|place| [over, to].contains(place)) => return None,
            _ => others.push(atom.clone()),
        }
    }
    let is_open = |place: &Place| *place != from && !conditions.known.contains_key(place);
    if !missing.is_empty() || over == to || ![over, to].iter().all(is_open) {
        return None;
    }
    conditions.atoms = others;
    Some(match intersection(hurdles) {
        hurdles if name_of(&hurdles) == Some("theirs") => vec![call("jump_capture", [ways])],
        hurdles => vec![call("jump", [hurdles, ways]), call("capture", [call("jumped", [])])],
    })
}
