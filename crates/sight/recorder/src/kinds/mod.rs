//! Telling the kinds of piece apart, with no rules known.
//!
//! Each piece is followed through its game. Those of the start are sorted into kinds by how they move, how
//! they look and where they start. A kind is promoted if its pieces make new moves once they have reached the
//! far row, and are unlike their old selves in gait and looks together.

mod gait;
mod looks;
mod sorting;
mod tracks;

use std::cmp::Reverse;

use kibitz_board::{Board, Content, Piece, Player, Square, Symmetry};
use kibitz_records::log::Watched;

use self::gait::{Gait, Heading};
use self::looks::{Appearance, Spread};
use self::sorting::{Resemblances, Role};
use self::tracks::{Stage, Track};
use crate::Filmed;
use crate::frame::Look;
use crate::rule_free::{align_and_tell, misread_way_to};

/// The kinds' letters, the commonest first. `X` and `O` would be taken for plain pieces.
const LETTERS: &str = "ABCDEFGHIJKLMNPQRSTUVWYZ";
/// The log odds that it takes to believe in a promotion.
const PROMOTION: f32 = 3.0;
/// The log odds that a piece is promoted to a kind that the start has, if one fits, and not to a new one.
const KNOWN_KIND: f32 = 1.0;
/// With more pieces at the starts than this, the games are not of one start, and sorting would take long.
const MOST_ROLES: usize = 160;

/// One piece of one game.
struct Followed {
    game: usize,
    role: usize,
    track: Track,
    /// The log odds that it looks the same on the far row and after as it did before.
    keeps_its_look: f32,
}

/// The games of some recordings, turned to have one start, and with letters for their kinds of piece if
/// there are several.
pub fn with_kinds(filmed: &[Filmed]) -> Vec<Watched> {
    let mut games = Vec::from_iter(filmed.iter().map(|own| own.watched.clone()));
    let turns = align_and_tell(&mut games, None);
    let (mut roles, mut pieces, mut looks) = (Vec::new(), Vec::new(), Resemblances::new());
    let starts = Vec::from_iter(games.iter().map(|game| game.record.boards[0]));
    for (number, game) in games.iter().enumerate() {
        let (first, usual) = (pieces.len(), usual_start(&starts, &starts[number]));
        for track in tracks::follow(game, Heading::new(&game.record.boards[0])) {
            let role = role_of(&mut roles, usual, &track);
            pieces.push(Followed { game: number, role, track, keeps_its_look: 0.0 });
        }
        let look = |board, square| look_at(&filmed[number], game, turns[number], board, square);
        for side in Player::BOTH {
            let own = pieces[first..]
                .iter_mut()
                .filter(|own| own.track.side == side && own.track.home.is_some());
            compare_looks(own.collect(), &look, &mut looks);
        }
    }
    if roles.len() > MOST_ROLES || roles.iter().all(|role| role.home.is_none()) {
        return games;
    }
    let mut kinds = sorting::sort(&roles, &looks);
    kinds.sort_by_key(|kind| Reverse(kind.len()));
    // Pieces that only turn up in the middle of such a game are most often misreadings, and no kind.
    if let Some(strays) =
        (1..kinds.len()).find(|&at| kinds[at].iter().all(|&role| roles[role].home.is_none()))
    {
        let strays = kinds.remove(strays);
        kinds[0].extend(strays);
    }
    let letters = letters(&roles, &kinds, &pieces);
    let most = letters.iter().flatten().copied().max().unwrap_or(0);
    if (1..LETTERS.len()).contains(&most) {
        for (piece, letters) in pieces.iter().zip(letters) {
            for (stage, kind) in piece.track.stages.iter().zip(letters) {
                let content = content(piece.track.side, kind);
                stage.places.iter().for_each(|&(board, at)| {
                    games[piece.game].record.boards[board].set(at, content)
                });
            }
        }
    }
    games
}

fn content(side: Player, kind: usize) -> Content {
    let letter = char::from(LETTERS.as_bytes()[kind]);
    let letter = if side == Player::X { letter } else { letter.to_ascii_lowercase() };
    Content::Piece(Piece::new(Some(side), letter).unwrap_or(Piece::plain(side)))
}

/// The commonest of `starts` that `own` may be a misreading of, with the turn from `own` to it.
fn usual_start(starts: &[Board], own: &Board) -> (Board, Symmetry) {
    let near = starts.iter().filter_map(|start| Some((*start, misread_way_to(start, own)?)));
    let best = near.max_by_key(|(start, _)| starts.iter().filter(|&other| other == start).count());
    best.unwrap_or((*own, Symmetry::default()))
}

fn role_of(roles: &mut Vec<Role>, (start, turn): (Board, Symmetry), track: &Track) -> usize {
    let home = track.home.map(|home| turn.of_square(start.size(), home));
    let home = home.filter(|&home| start.at(home) == Some(track.side));
    let known =
        roles.iter().position(|own| own.home == home && (home.is_none() || own.start == start));
    let index = known.unwrap_or_else(|| {
        roles.push(Role { start, home, gait: Gait::default() });
        roles.len() - 1
    });
    roles[index].gait = roles[index].gait.with(&track.stages[0].gait);
    index
}

/// `game` is `filmed` under `turn`, perhaps with a board put before it.
fn look_at(
    filmed: &Filmed,
    game: &Watched,
    turn: Symmetry,
    board: usize,
    square: Square,
) -> Option<Look> {
    let (boards, size) = (&game.record.boards, game.record.boards[0].size());
    let (_, looks) =
        filmed.pictured.get(board.checked_sub(boards.len() - filmed.pictured.len())?)?.as_ref()?;
    *looks.get(size.index(turn.inverse().of_square(size, square)))?
}

/// For the pieces of one side in one game.
fn compare_looks(
    mut pieces: Vec<&mut Followed>,
    look: &dyn Fn(usize, Square) -> Option<Look>,
    into: &mut Resemblances,
) {
    let appearance = |stage: &Stage| {
        let stays = stage.places.chunk_by(|a, b| a.1 == b.1);
        Appearance::new(&Vec::from_iter(
            stays.map(|stay| stay.iter().filter_map(|&(board, at)| look(board, at)).collect()),
        ))
    };
    let seen = Vec::from_iter(
        pieces.iter().map(|own| Vec::from_iter(own.track.stages.iter().map(appearance))),
    );
    let Some(spread) = Spread::new(&Vec::from_iter(seen.iter().flatten().flatten().copied()))
    else {
        return;
    };
    for (index, own) in seen.iter().enumerate() {
        let Some(first) = &own[0] else { continue };
        if let Some(Some(later)) = own.get(1) {
            pieces[index].keeps_its_look = spread.likeness(first, later);
        }
        for (other, theirs) in
            seen[..index].iter().enumerate().filter_map(|(at, own)| Some((at, own[0]?)))
        {
            let (a, b) = (pieces[index].role, pieces[other].role);
            let (sum, count) = into.entry((a.min(b), a.max(b))).or_default();
            (*sum, *count) = (*sum + spread.likeness(first, &theirs), *count + 1.0);
        }
    }
}

/// For each piece, its kind before the far row and from there on.
fn letters(roles: &[Role], kinds: &[Vec<usize>], pieces: &[Followed]) -> Vec<[usize; 2]> {
    let pooled = |gaits: &mut dyn Iterator<Item = Gait>| {
        gaits.fold(Gait::default(), |all, own| all.with(&own))
    };
    let gaits = Vec::from_iter(
        kinds.iter().map(|kind| pooled(&mut kind.iter().map(|&role| roles[role].gait))),
    );
    let kind_of =
        |piece: &Followed| kinds.iter().position(|kind| kind.contains(&piece.role)).unwrap_or(0);
    let (mut letters, mut count) =
        (Vec::from_iter(pieces.iter().map(|own| [kind_of(own); 2])), kinds.len());
    for (kind, gait) in gaits.iter().enumerate() {
        let later = |(index, own): (usize, &Followed)| {
            Some((index, own.track.stages.get(1).filter(|_| kind_of(own) == kind)?.gait))
        };
        let arrived = Vec::from_iter(pieces.iter().enumerate().filter_map(later));
        let all = pooled(&mut arrived.iter().map(|own| own.1));
        let look = arrived.iter().map(|&(index, _)| pieces[index].keeps_its_look).sum::<f32>();
        // From the far row any piece must go back or sideways, so only what its kind never does is news.
        let is_new = gait.with(&all).variety() > gait.variety();
        let sameness =
            gait.capped().likeness(&all.capped()) + look / (arrived.len().max(1) as f32).sqrt();
        if sameness > -PROMOTION || !is_new {
            continue;
        }
        let best_known = |own: &Gait| {
            let others = (0..kinds.len()).filter(|&other| other != kind);
            let rated = others.map(|other| {
                (gaits[other].capped().likeness(&own.capped()), gaits[other].variety(), other)
            });
            // Of equals, players choose the piece that can do most.
            rated.max_by(|a, b| (a.0 + a.1 as f32 / 2.0).total_cmp(&(b.0 + b.1 as f32 / 2.0)))
        };
        let as_known = arrived
            .iter()
            .map(|(_, own)| Some(best_known(own)?.0 + own.capped().evidence()))
            .sum::<Option<f32>>();
        let as_new = pooled(&mut arrived.iter().map(|own| own.1.capped())).evidence();
        let is_known = as_known.is_some_and(|evidence| evidence + KNOWN_KIND > as_new);
        for (index, own) in &arrived {
            letters[*index][1] = best_known(own).filter(|_| is_known).map_or(count, |best| best.2);
        }
        count += usize::from(!is_known);
    }
    letters
}
