//! Joins links into lines. A link goes on into another where pieces jump along both, or where three in a
//! row on both has an effect; and where nothing speaks against it, into the one that lies straight ahead.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Board, Content, Outcome, Square};
use kibitz_rules::{Curve, Heading, Lattice, Setting, Way};

use super::links::{Link, Steps, link};
use crate::evidence::Game;

/// So many jumps, or rows of three with an effect, show a bend.
const SHOWN: u32 = 2;
/// So many chances to jump, with none taken, show that a line stops.
const REFUTED: f64 = 10.0;

/// A cell, with two of its neighbours, the earlier first.
type Corner = (Square, Link);

#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    jumps: u32,
    chances: u32,
    /// How often a turn made it a row of the mover's, and how often that came with a capture or a win.
    rows: u32,
    effects: u32,
}

/// `setting`, with the links of `steps`.
pub(super) fn drawn(mut setting: Setting, steps: &Steps, games: &[Game]) -> Setting {
    let mut around = BTreeMap::<Square, Vec<Square>>::new();
    for &(one, other) in &steps.links {
        around.entry(one).or_default().push(other);
        around.entry(other).or_default().push(one);
    }
    let onward = continuations(&around, &tallies(&around, games));
    let mut lines = trace(&steps.links, &onward);
    lines.sort_by_key(|line| (natural(line).is_none(), Reverse(line.len())));
    let mut taken = BTreeSet::new();
    for mut line in lines {
        let own = |heading: &Heading| {
            line.array_windows().filter(|[a, b]| heading_of(*a, *b) == *heading).count()
        };
        let clashes = |heading: &Heading| {
            line.iter().filter(|&&at| taken.contains(&(at, *heading as u8))).count()
        };
        let best = Heading::ALL
            .into_iter()
            .min_by_key(|heading| (clashes(heading), Reverse(own(heading))));
        let heading = best.unwrap_or(Heading::Right);
        taken.extend(line.iter().map(|&at| (at, heading as u8)));
        let (ends, signs) = ([line[0], line[line.len() - 1]], heading.signs());
        if natural(&line) == Some(heading) && is_whole(&setting.initial.board, &line) {
            setting.lines.push(if ends[0] < ends[1] {
                ends.into()
            } else {
                vec![ends[1], ends[0]]
            });
        } else {
            let (down, right) = ends[0].offset_to(ends[1]);
            if down * signs.0 + right * signs.1 < 0 {
                line.reverse();
            }
            setting.curves.push(Curve { heading, cells: line });
        }
    }
    setting.lines.sort_unstable();
    on_a_lattice(setting)
}

fn tallies(around: &BTreeMap<Square, Vec<Square>>, games: &[Game]) -> BTreeMap<Corner, Tally> {
    let (mut all, none) = (BTreeMap::<Corner, Tally>::new(), Vec::new());
    let beside = |at: Square| around.get(&at).unwrap_or(&none).iter().copied();
    let mut jumpers = BTreeSet::new();
    for game in games {
        for turn in (0..game.turns()).filter(|&turn| game.is_sound[turn]) {
            let (change, mover, after) =
                (game.change(turn), game.mover(turn), &game.boards[turn + 1]);
            let captured =
                Vec::from_iter(change.gone.iter().filter(|own| own.1.owner() != Some(mover)));
            if let (Some((piece, from, to)), [(over, _)]) =
                (change.travel(mover, &game.boards[turn]), &captured[..])
                && [from, to].iter().all(|end| beside(*over).any(|at| at == *end))
            {
                all.entry((*over, link(from, to))).or_default().jumps += 1;
                jumpers.insert(piece);
            }
            let wins = turn + 1 == game.turns() && game.outcome == Some(Outcome::Win(mover));
            let is_own = |at: &Square| after.at(*at) == Some(mover);
            for &(it, _) in change.come.iter().filter(|_| change.come.len() == 1) {
                let mut rows = BTreeSet::new();
                for next in beside(it).filter(is_own) {
                    rows.extend(
                        beside(it)
                            .filter(|at| is_own(at) && *at != next)
                            .map(|at| (it, link(next, at))),
                    );
                    rows.extend(
                        beside(next)
                            .filter(|at| is_own(at) && *at != it)
                            .map(|at| (next, link(it, at))),
                    );
                }
                for row in rows {
                    let tally = all.entry(row).or_default();
                    tally.rows += 1;
                    tally.effects += u32::from(wins || !captured.is_empty());
                }
            }
        }
    }
    for game in games.iter().filter(|_| !jumpers.is_empty()) {
        for (turn, board) in game.boards[..game.turns()].iter().enumerate() {
            let can_jump =
                |at: &Square| board.content(*at).piece().is_some_and(|own| jumpers.contains(&own));
            for from in board.squares_with(Some(game.mover(turn))).filter(can_jump) {
                for over in
                    beside(from).filter(|&at| board.at(at) == Some(game.mover(turn).opponent()))
                {
                    for to in beside(over).filter(|&at| board.content(at) == Content::Empty) {
                        all.entry((over, link(from, to))).or_default().chances += 1;
                    }
                }
            }
        }
    }
    all
}

/// For a cell and a neighbour from which a line comes, the neighbour to which it goes on.
fn continuations(
    around: &BTreeMap<Square, Vec<Square>>,
    tallies: &BTreeMap<Corner, Tally>,
) -> BTreeMap<(Square, Square), Square> {
    let is_round = |&(_, (from, to)): &Corner| around[&from].contains(&to);
    let jumped =
        || tallies.iter().filter(|own| own.1.jumps > 0 && !is_round(own.0)).map(|own| own.1);
    let [jumps, chances] =
        [jumped().map(|own| own.jumps).sum::<u32>(), jumped().map(|own| own.chances).sum()];
    let rate = f64::from(jumps) / f64::from(chances.max(1));
    // A capture by a piece that flies, or steps along a triangle, can look like a jump, but hardly ever does.
    let has_jumps = rate > 0.02 && jumps >= 5 * SHOWN;
    let mut ranked = Vec::new();
    for (&at, others) in around {
        for (&one, &other) in
            others.iter().flat_map(|one| others.iter().map(move |other| (one, other)))
        {
            let Tally { jumps, chances, rows, effects } =
                tallies.get(&(at, (one, other))).copied().unwrap_or_default();
            let (into, out) = (one.offset_to(at), at.offset_to(other));
            let is_ahead = (into.0.signum(), into.1.signum()) == (out.0.signum(), out.1.signum());
            let is_straight = is_ahead && into.0 * out.1 == into.1 * out.0;
            let is_refuted = has_jumps && jumps == 0 && rate * f64::from(chances) >= REFUTED;
            let evidence = match has_jumps {
                true => jumps * u32::from(jumps >= SHOWN || is_ahead || chances < 20),
                false => effects * u32::from(effects > SHOWN && 10 * effects >= 9 * rows),
            };
            if one < other && (evidence > 0 || is_ahead && !is_refuted) {
                ranked.push((Reverse((evidence, is_straight)), at, one, other));
            }
        }
    }
    ranked.sort_unstable();
    let mut onward = BTreeMap::new();
    for (_, at, one, other) in ranked {
        if !onward.contains_key(&(at, one)) && !onward.contains_key(&(at, other)) {
            onward.extend([((at, one), other), ((at, other), one)]);
        }
    }
    onward
}

/// Each link is on one line. A ring ends with its first cell.
fn trace(links: &BTreeSet<Link>, onward: &BTreeMap<(Square, Square), Square>) -> Vec<Vec<Square>> {
    let (mut left, mut lines) = (links.clone(), Vec::new());
    while let Some((one, other)) = left.pop_first() {
        let mut line = vec![one, other];
        for _ in 0..2 {
            while let [.., before, last] = line[..]
                && let Some(&next) = onward.get(&(last, before))
                && left.remove(&link(last, next))
            {
                line.push(next);
            }
            line.reverse();
        }
        lines.push(line);
    }
    lines
}

fn heading_of(one: Square, other: Square) -> Heading {
    let (down, right) = one.min(other).offset_to(one.max(other));
    let is_meant = |heading: &Heading| heading.signs() == (down.signum(), right.signum());
    Heading::ALL.into_iter().find(is_meant).unwrap_or(Heading::Right)
}

/// The heading that all of a line's links have, if they have the same.
fn natural(line: &[Square]) -> Option<Heading> {
    let first = heading_of(line[0], line[1]);
    let is_onward = |[one, other]: &[Square; 2]| {
        heading_of(*one, *other) == first && (one < other) == (line[0] < line[1])
    };
    line.array_windows().all(is_onward).then_some(first)
}

/// Whether it is just the cells that lie straight between its ends.
fn is_whole(board: &Board, line: &[Square]) -> bool {
    let Some((stride, steps)) = line[0].stride_to(line[line.len() - 1]) else { return false };
    let along = board.size().ray(line[0], stride).take(steps);
    along.filter(|&at| board.content(at) != Content::Hole).eq(line[1..].iter().copied())
}

/// The same board, with the lines that a lattice has left unsaid.
fn on_a_lattice(drawn: Setting) -> Setting {
    let pairs = |setting: &Setting| {
        Vec::from_iter(
            Lattice::Squares
                .compass()
                .into_iter()
                .map(|way| setting.pairs(Way::Link(way.0, way.1))),
        )
    };
    for lattice in [Lattice::Squares, Lattice::Points] {
        let mut other = Setting { lattice, ..drawn.clone() };
        other.lines.retain(|line| {
            let Some((stride, steps)) = line[0].stride_to(line[1]) else { return true };
            !lattice.links(stride)
                || drawn.size().ray(line[0], stride).take(steps).any(|at| !drawn.is_cell(at))
        });
        if other.lines.len() < drawn.lines.len() && pairs(&other) == pairs(&drawn) {
            return other;
        }
    }
    drawn
}
