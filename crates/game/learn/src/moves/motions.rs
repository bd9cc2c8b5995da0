//! Which ways of travelling best explain where one kind of piece was seen to go.
//!
//! Each motion of the grammar is tried from the cell that the piece left. A list of motions costs the
//! bits that state them, those that say which one each journey took, and those that pick its end among
//! that motion's. So a rare, wide motion, such as flying, does not swallow a common, narrow one.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use kibitz_board::{Content, Player, Size, Square};
use kibitz_rules::language::{Term, Type};
use kibitz_rules::{Lattice, Probe, Query, Stage, Way};
use rustc_hash::FxHashMap;

use super::cover::Fit;
use super::hypothesis::ONE_SIDE;
use super::leftovers::differing;
use super::score::MISS;
use super::ways::Compass;
use crate::Bits;
use crate::evidence::{At, States};
use crate::grammar::{Breadth, mentions, price, term};
use crate::tables::{count, has, mask};
use crate::task::Task;

/// The price of each cell that a motion leaves otherwise than it was seen.
const STRAY_CELL: Bits = 6.0;
/// That of a clause beside its motion.
const CLAUSE: Bits = 6.0;
/// The sides move alike, unless motions of their own take less than this share of the bits.
const ALIKE: f64 = 0.95;
/// A direction that is chosen this many times less often than another gets a clause of its own.
const SELDOM: f64 = 8.0;
const MOST_MOTIONS: usize = 4;
/// So many of the commonest leaps are tried.
const MOST_LEAPS: usize = 5;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Journey {
    pub at: At,
    pub from: Square,
    pub to: Square,
}

struct Motion {
    /// With `Aim` and `Onto` left open.
    pattern: Term,
    bits: Bits,
    /// The directions among which `Aim` is chosen, if it has one.
    compass: Option<Rc<Compass>>,
    is_leap: bool,
}

pub(crate) struct Motions {
    all: Vec<Motion>,
    probe: Option<Probe>,
    /// How much the choice of an end counts in picking the directions.
    caution: f64,
    /// The direction in which links lead from one cell to another.
    headings: FxHashMap<(Square, Square), Way>,
}

/// What one motion makes of one journey.
#[derive(Debug, Clone, Copy, Default)]
struct Trial {
    /// The direction in which it gets there, and how many cells it then has wrong.
    arrival: Option<(usize, usize)>,
    /// By direction, how many such ends it has.
    ends: [u16; 8],
}

pub(crate) struct Explained {
    /// Each with its side, if it is for only one, and with `Onto` still open.
    pub motions: Vec<(Option<Player>, Term)>,
    /// How many journeys they do not explain.
    pub left_over: usize,
}

/// Some motions in order, each with its directions. A journey belongs to the first that can make it.
#[derive(Debug, Clone)]
struct Mixture {
    bits: Bits,
    motions: Vec<(usize, u8)>,
    left_over: usize,
}

impl Motions {
    /// Those of the grammar, and the leaps that `journeys` suggest.
    pub fn new<'a>(
        task: &Task,
        breadth: Breadth,
        journeys: impl IntoIterator<Item = &'a Journey>,
    ) -> Self {
        let (links, mut all) = (Rc::new(Compass::of_links(task.setting)), Vec::new());
        let patterns = task.grammar.terms("Motion", breadth);
        for pattern in patterns {
            let is_aimed = pattern.parts().any(|part| part.to_string() == "Aim");
            let compass = is_aimed.then(|| links.clone());
            all.push(Motion { bits: price(&pattern), pattern, compass, is_leap: false });
        }
        let mut leaps = BTreeMap::<_, usize>::new();
        for Journey { from, to, .. } in journeys {
            let (down, right) = from.offset_to(*to);
            *leaps
                .entry((down.abs().max(right.abs()), down.abs().min(right.abs())))
                .or_default() += 1;
        }
        let mut leaps = Vec::from_iter(leaps);
        leaps.sort_by_key(|&(_, count)| Reverse(count));
        let open = [("Aim", Type::Ways), ("Onto", Type::Cells)]
            .map(|(name, of)| Term::Parameter(name.into(), of));
        for ((long, short), _) in leaps.into_iter().take(MOST_LEAPS) {
            let compass = Compass::of_leaps(task.setting, long, short);
            if task.grammar.permits(&term("go_on(go(A), empty)", [compass.all()])) {
                let (pattern, compass) =
                    (term("go_on(go(A), B)", open.each_ref()), Some(compass.into()));
                all.push(Motion { bits: price(&pattern), pattern, compass, is_leap: true });
            }
        }
        let query = |motion: &Motion| {
            let widest = |name: &str| match name {
                "Aim" => motion.compass.as_ref().map(|compass| compass.all().clone()),
                _ => Some(term("empty_or_theirs", [])),
            };
            Query { after: motion.pattern.with(&widest), values: vec![term("it", [])] }
        };
        let queries = Vec::from_iter(all.iter().map(query));
        let probe = Probe::new(&task.bare_rules(), &queries, Stage::Midway).ok();
        Self { all, probe, caution: 1.0, headings: headings(task) }
    }

    /// All `journeys` are by one kind of piece, and all or none end on a piece.
    pub fn explain(
        &mut self,
        task: &Task,
        journeys: &[Journey],
        fit: Fit,
        caution: f64,
    ) -> Explained {
        self.caution = caution;
        let mut states = States::new(task.games);
        let mut by_side = [Vec::new(), Vec::new()];
        for journey in journeys {
            let mover = task.games[journey.at.0].mover(journey.at.1);
            by_side[mover.index()].push(self.trials(task, &mut states, journey, fit));
        }
        // What no motion makes of a journey with further effects is not theirs to explain.
        let is_plain = |journey: &&Journey| {
            let boards = &task.games[journey.at.0].boards[journey.at.1..];
            boards[0].differences(&boards[1]).len() <= 3
        };
        let hopeless = journeys.len() - journeys.iter().filter(is_plain).count();
        let best = |trials: &[Vec<Trial>]| self.best(trials, task.least_support);
        let (both, apart) = (best(&by_side.concat()), by_side.each_ref().map(|own| best(own)));
        let bits = |own: &Mixture| own.bits + ONE_SIDE * own.motions.len() as Bits;
        let chosen = match bits(&apart[0]) + bits(&apart[1]) < ALIKE * both.bits {
            true => Vec::from_iter(Player::BOTH.map(Some).into_iter().zip(apart)),
            false => vec![(None, both)],
        };
        let mut motions = Vec::new();
        for (side, mixture) in &chosen {
            for &(index, set) in &mixture.motions {
                let Motion { pattern, compass, .. } = &self.all[index];
                let trials =
                    side.map_or_else(|| by_side.concat(), |side| by_side[side.index()].clone());
                let rare = if compass.is_some() { set & seldom(&trials, index) } else { 0 };
                for set in [set & !rare, rare].into_iter().filter(|&own| own != 0) {
                    let ways = compass.as_ref().and_then(|compass| compass.name(set));
                    motions.push((
                        *side,
                        pattern.with(&|name| ways.clone().filter(|_| name == "Aim")),
                    ));
                }
            }
        }
        let left_over: usize = chosen.iter().map(|(_, own)| own.left_over).sum();
        let excused = if fit == Fit::Whole { hopeless } else { 0 };
        Explained { motions, left_over: left_over.saturating_sub(excused) }
    }

    fn trials(
        &mut self,
        task: &Task,
        states: &mut States,
        journey: &Journey,
        fit: Fit,
    ) -> Vec<Trial> {
        let mut trials = vec![Trial::default(); self.all.len()];
        let Some(probe) = &mut self.probe else { return trials };
        let Journey { at: (game, turn), from, to } = *journey;
        let (own, size, width) = (&task.games[game], task.setting.size(), probe.width());
        let (before, seen) = (own.planes(turn), own.planes(turn + 1));
        let mut given = [before, &mask(64 * width, [size.index(from)])].concat();
        given.resize(before.len() + Stage::MARKS.len() * width, 0);
        let is_taken = |square| own.boards[turn].content(square) != Content::Empty;
        let (state, mut words) = (states.at(probe, journey.at), Vec::new());
        for (index, (motion, trial)) in self.all.iter().zip(&mut trials).enumerate() {
            words.clear();
            probe.ask(index, state, &given, &mut words);
            for after in words.chunks(before.len() + width) {
                let it = &after[before.len()..];
                let end =
                    size.squares().nth(first(it)).filter(|&end| is_taken(end) == is_taken(to));
                let Some(end) = end else { continue };
                let (down, right) = from.offset_to(end);
                let way = match self.headings.get(&(from, end)) {
                    _ if motion.is_leap => Way::Leap(down, right),
                    Some(&heading) => heading,
                    None => Way::Link(down.signum(), right.signum()),
                };
                let compass = motion.compass.as_ref();
                let place = compass.and_then(|all| all.place(way, own.mover(turn))).unwrap_or(0);
                trial.ends[place] = trial.ends[place].saturating_add(1);
                let stray = differing_in_owner(after, seen, width);
                let is_undone = |cell| {
                    has(&stray, cell) && has(&differing_in_owner(after, before, width), cell)
                };
                let is_part =
                    || !(0..size.area()).any(|cell| cell != size.index(from) && is_undone(cell));
                if end == to && (count(&stray) == 0 || fit == Fit::Core && is_part()) {
                    trial.arrival = Some((place, count(&stray)));
                }
            }
        }
        trials
    }

    /// A local search, which puts a motion in, takes one out, or puts one in another's place.
    fn best(&self, trials: &[Vec<Trial>], least_support: usize) -> Mixture {
        let is_of_use = |&index: &usize| trials.iter().any(|own| own[index].arrival.is_some());
        let useful = Vec::from_iter((0..self.all.len()).filter(is_of_use));
        // The widest motion explains most at once, so a second search begins with the plain step.
        let starts = [&[][..], &[0][..self.all.len().min(1)]];
        let [one, other] = starts.map(|list| self.descend(list, &useful, trials, least_support));
        std::cmp::min_by(other, one, |one, other| one.bits.total_cmp(&other.bits))
    }

    fn descend(
        &self,
        start: &[usize],
        useful: &[usize],
        trials: &[Vec<Trial>],
        least_support: usize,
    ) -> Mixture {
        let mut best = self.mixture(start, trials, least_support);
        loop {
            let list = Vec::from_iter(best.motions.iter().map(|&(index, _)| index));
            let mut lists = Vec::new();
            for place in 0..=list.len() {
                let (head, tail) = list.split_at(place);
                let rest = tail.get(1..);
                lists.extend(rest.map(|rest| [head, rest].concat()));
                for &new in useful.iter().filter(|new| !list.contains(new)) {
                    lists
                        .extend((list.len() < MOST_MOTIONS).then(|| [head, &[new], tail].concat()));
                    lists.extend(rest.map(|rest| [head, &[new], rest].concat()));
                }
            }
            let mixtures = lists.iter().map(|list| self.mixture(list, trials, least_support));
            match mixtures.min_by(|one, other| one.bits.total_cmp(&other.bits)) {
                Some(better) if better.bits < best.bits => best = better,
                _ => return best,
            }
        }
    }

    fn mixture(&self, list: &[usize], trials: &[Vec<Trial>], least_support: usize) -> Mixture {
        let (mut left, mut bits, mut motions) = (Vec::from_iter(trials), 0.0, Vec::new());
        for &index in list {
            let mut arrivals = [0; 8];
            left.iter().filter_map(|own| own[index].arrival).for_each(|own| arrivals[own.0] += 1);
            let is_shown = |place: &usize| arrivals[*place] >= least_support;
            let needed: u8 = (0..8).filter(is_shown).map(|place| 1 << place).sum();
            let is_in = |set: u8| {
                move |own: &&Vec<Trial>| own[index].arrival.is_some_and(|at| set >> at.0 & 1 == 1)
            };
            let Motion { bits: own_bits, compass, .. } = &self.all[index];
            let cost = |set: u8| {
                let ends = |own: &&Vec<Trial>| {
                    let places = (0..8).filter(|place| set >> place & 1 == 1);
                    places.map(|place| f64::from(own[index].ends[place])).sum::<f64>().log2()
                };
                let choices: Bits = left.iter().filter(|own| is_in(needed)(own)).map(ends).sum();
                let named = compass.as_ref().map_or(0.0, |compass| compass.price(set));
                (self.caution * choices + named, choices + named, set)
            };
            let sets = compass.as_ref().map_or(vec![needed], |compass| compass.around(needed));
            let cheapest =
                sets.into_iter().map(cost).min_by(|one, other| one.0.total_cmp(&other.0));
            let Some((_, choices, set)) = cheapest.filter(|_| needed != 0) else { continue };
            let own = Vec::from_iter(left.extract_if(.., |own| is_in(set)(own)));
            let strays: usize =
                own.iter().filter_map(|own| own[index].arrival).map(|at| at.1).sum();
            let which = own.len() as Bits * (trials.len() as Bits / own.len() as Bits).log2();
            bits += CLAUSE + own_bits + choices + which + STRAY_CELL * strays as Bits;
            motions.push((index, set));
        }
        Mixture { bits: bits + 2.0 * MISS * left.len() as Bits, motions, left_over: left.len() }
    }
}

/// The directions in which a motion was chosen far less often than in its likeliest one.
fn seldom(trials: &[Vec<Trial>], index: usize) -> u8 {
    let (mut arrivals, mut ends) = ([0.0; 8], [0.0; 8]);
    for Trial { arrival, ends: own } in trials.iter().map(|own| own[index]) {
        arrival.into_iter().for_each(|(place, _)| arrivals[place] += 1.0);
        ends.iter_mut().zip(own).for_each(|(all, own)| *all += f64::from(own));
    }
    let best = (0..8).map(|place| arrivals[place] / (ends[place] + SELDOM)).fold(0.0, f64::max);
    (0..8)
        .filter(|&place| SELDOM * arrivals[place].max(1.0) < best * ends[place])
        .map(|place| 1 << place)
        .sum()
}

/// Whether `action` goes by leaps or to anywhere, and so may only mimic a chain of shorter moves.
pub(crate) fn is_far(action: &Term) -> bool {
    mentions(action, &["leaps", "l_shape", "within", "anywhere", "ray", "hop", "closure"])
}

/// The cells on which two boards differ in whose piece they hold.
fn differing_in_owner(one: &[u64], other: &[u64], width: usize) -> Vec<u64> {
    differing(&one[..2 * width], other, width)
}

fn first(cells: &[u64]) -> usize {
    let word = cells.iter().position(|&word| word != 0).unwrap_or(0);
    64 * word + cells[word].trailing_zeros() as usize
}

fn headings(task: &Task) -> FxHashMap<(Square, Square), Way> {
    let mut all = FxHashMap::default();
    if task.setting.curves.is_empty() {
        return all;
    }
    let ways = Lattice::Squares.compass().into_iter().map(|own| Way::Link(own.0, own.1));
    let nexts =
        Vec::from_iter(ways.map(|way| (way, FxHashMap::from_iter(task.setting.pairs(way)))));
    for steps in 1..=usize::from(Size::MAX_SIDE) {
        for (way, next) in &nexts {
            for &from in next.keys() {
                let to = (0..steps).try_fold(from, |at, _| next.get(&at).copied());
                to.into_iter().for_each(|to| _ = all.entry((from, to)).or_insert(*way));
            }
        }
    }
    all
}
