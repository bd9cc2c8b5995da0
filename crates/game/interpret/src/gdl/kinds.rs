//! A description's occupants as kinds of piece, each with a letter.
//!
//! Names pair the two sides' pieces: if `wp` and `bp` are the pawns, then `wq` and `bq` are one kind too,
//! and so have their owners even if neither has moved.

use std::collections::BTreeMap;

use kibitz_board::{Piece, Player};
use kibitz_languages::sexp::Sexp;
use kibitz_rules::{Kind, Setting};

use super::census::Standing;
use super::grid::Occupant;

/// Without x and o, which would read as sides.
const LETTERS: &str = "abcdefghijklmnpqrstuvwyz";
/// For the pieces that no letter is left for.
const SIGNS: &str = "*@+=%&$!?^~0123456789";

/// One kind's name, and its occupant for the first role, the second, and neither.
struct Family {
    name: String,
    occupants: [Option<Occupant>; 3],
}

/// The kinds, and the piece that each occupant is. One that is no piece is scenery.
pub(super) fn kinds(
    standings: &BTreeMap<Occupant, Standing>,
    roles: &[Sexp; 2],
    sides: [Player; 2],
) -> Result<(Vec<Kind>, BTreeMap<Occupant, Piece>), String> {
    let families = families(standings, roles)?;
    let owned = |role: usize| families.iter().filter(|own| own.occupants[role].is_some()).count();
    let is_plain = owned(0) == 1 && owned(1) == 1;
    let mut kinds = Vec::from_iter(is_plain.then(Kind::plain));
    let mut pieces = BTreeMap::<Occupant, Piece>::new();
    for Family { name, occupants } in &families {
        let is_free =
            |letter: &char| !pieces.values().any(|own| own.letter().eq_ignore_ascii_case(letter));
        let letter =
            name.chars().filter(|&own| LETTERS.contains(own)).chain(LETTERS.chars()).find(is_free);
        let mut own = Vec::new();
        for (index, occupant) in occupants.iter().enumerate() {
            let (Some(occupant), owner) = (occupant, sides.get(index).copied()) else { continue };
            let sign =
                || SIGNS.chars().find(|&sign| !pieces.values().any(|own| own.letter() == sign));
            let letter = match owner {
                Some(side) if is_plain => Some(Piece::plain(side).letter()),
                Some(Player::X) => letter.map(|own| own.to_ascii_uppercase()).or_else(sign),
                Some(Player::O) => letter.or_else(sign),
                None => sign(),
            };
            let piece = letter.and_then(|letter| Piece::new(owner, letter)).ok_or_else(too_many)?;
            pieces.insert(occupant.clone(), piece);
            own.push(piece);
        }
        own.sort();
        if !is_plain || occupants[2].is_some() {
            kinds.push(Kind { name: fresh_name(name, &kinds), pieces: own });
        }
    }
    if kinds.len() > Setting::MAX_KINDS { Err(too_many()) } else { Ok((kinds, pieces)) }
}

fn too_many() -> String {
    format!("it has too many kinds of piece: the limit is {}", Setting::MAX_KINDS)
}

fn fresh_name(name: &str, kinds: &[Kind]) -> String {
    let name = String::from_iter(name.chars().take(12));
    let name = if name.is_empty() { Kind::plain().name } else { name };
    match kinds.iter().any(|kind| kind.name == name) {
        true => format!("{name} {}", kinds.len() + 1),
        false => name,
    }
}

fn spelling(occupant: &Occupant) -> String {
    Vec::from_iter(occupant.iter().flat_map(Sexp::words)).join(" ")
}

fn words(spelling: &str) -> Vec<String> {
    spelling.split([' ', '_', '-']).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// In the order of their names.
fn families(
    standings: &BTreeMap<Occupant, Standing>,
    roles: &[Sexp; 2],
) -> Result<Vec<Family>, String> {
    if standings.values().filter(|&&own| own != Standing::Unseen).count() > 3 * Setting::MAX_KINDS {
        return Err(too_many());
    }
    let of_role = |role| standings.iter().filter(move |(_, own)| **own == Standing::Owned(role));
    let roles = roles.each_ref().map(Sexp::to_string);
    let mut all = pairs(standings, &roles);
    for (first, _) in of_role(0) {
        for (second, _) in of_role(1) {
            // Any two names differ in something, so one pair shows nothing.
            let paired = pairs(standings, &difference(&spelling(first), &spelling(second)));
            if paired.len() > all.len().max(1) {
                all = paired;
            }
        }
    }
    let mut unseen = Vec::new();
    for (occupant, standing) in standings {
        if all.iter().any(|family| family.occupants.iter().flatten().any(|own| own == occupant)) {
            continue;
        }
        let words = words(&spelling(occupant));
        let named = roles.iter().position(|role| words.contains(role));
        let owner = match standing {
            Standing::Owned(role) => Some(*role),
            Standing::Neutral => None,
            _ => named,
        };
        let name = words.into_iter().rfind(|word| !roles.contains(word)).unwrap_or_default();
        let mut family = Family { name, occupants: Default::default() };
        family.occupants[owner.unwrap_or(2)] = Some(occupant.clone());
        match standing {
            Standing::Still if owner.is_none() => {}
            Standing::Unseen => unseen.push(family),
            _ => all.push(family),
        }
    }
    // The rules may only seem to allow these, so they do not spoil a plain game or overfill another.
    let is_plain = all.iter().flat_map(|family| &family.occupants).flatten().count() == 2;
    if !is_plain && all.len() + unseen.len() <= LETTERS.len() / 2 {
        all.extend(unseen);
    }
    all.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(all)
}

/// What is left of each without the start and the end that they share.
fn difference(mut one: &str, mut other: &str) -> [String; 2] {
    while let Some(first) = one.chars().next().filter(|&first| other.starts_with(first)) {
        (one, other) = (&one[first.len_utf8()..], &other[first.len_utf8()..]);
    }
    while let Some(last) = one.chars().last().filter(|&last| other.ends_with(last)) {
        (one, other) =
            (&one[..one.len() - last.len_utf8()], &other[..other.len() - last.len_utf8()]);
    }
    [one.into(), other.into()]
}

/// The pairs of occupants whose names differ just in having the first role's mark or the second's.
fn pairs(standings: &BTreeMap<Occupant, Standing>, [ours, theirs]: &[String; 2]) -> Vec<Family> {
    let could_be = |role| {
        let open = standings.iter().filter(move |(_, own)| match own {
            Standing::Owned(owner) => *owner == role,
            other => **other != Standing::Neutral,
        });
        BTreeMap::from_iter(open.map(|(occupant, _)| (spelling(occupant), occupant)))
    };
    let (mut firsts, mut seconds, mut all) = (could_be(0), could_be(1), Vec::new());
    while let Some((name, first)) = firsts.pop_first() {
        for (at, _) in name.match_indices(ours.as_str()) {
            let (before, after) = (&name[..at], &name[at + ours.len()..]);
            let partner = format!("{before}{theirs}{after}");
            let Some(second) = seconds.remove(&partner).filter(|&second| second != first) else {
                continue;
            };
            firsts.remove(&partner);
            seconds.remove(&name);
            let name = words(&format!("{before} {after}")).pop().unwrap_or_default();
            all.push(Family { name, occupants: [Some(first.clone()), Some(second.clone()), None] });
            break;
        }
    }
    all
}
