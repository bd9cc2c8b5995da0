//! Plays the pool's positions by the rules and by each rival, to find how far behind the rival is, and
//! where the two differ.

use super::agenda::{Case, Doubt, Next, Search};
use super::novel::{CHEAPEST, Class};
use super::rivals::Rival;
use crate::evidence::{At, States, count_turns, opening, sound_turns};
use crate::moves::{CHOICE, Options, Way};
use crate::players::Players;
use crate::tables::{Row, View, hash};
use crate::{Bits, parallel};

/// Rivals are held against so many watched turns.
const TURNS: usize = 10_000;
/// So many of the cases in which a rival differs are enough to find a simple one.
const CASES: usize = 60;
/// The moves that a limit forbids are searched for exceptions, up to so many.
const FORBIDDEN: usize = 1500;
/// The price of an exception to a limit that was learned by watching, and to one that rests on answers.
const EXCEPTION: [Bits; 2] = [6.5, -2.0];
/// No rival is as likely as the rules that the search has chosen.
const LEAST: Bits = 1.0;

/// A position, and the moves that the rules allow there.
pub(super) struct Site {
    pub at: At,
    /// The hashes of their boards, in order.
    moves: Vec<u64>,
}

/// The positions that were asked about, those that were watched, and those that are open to a question.
pub(super) struct Sites {
    asked: Vec<Site>,
    watched: Vec<Site>,
    open: Vec<Site>,
}

impl Sites {
    pub fn new(search: &Search, options: &mut Options) -> Self {
        let (pool, mut states) = (search.pool, States::new(&search.pool.games));
        let mut site = |at: At| {
            let state = states.at(&mut options.probe, at);
            options.find(state);
            Site { at, moves: options.moves().map(|ways| ways[0].hash).collect() }
        };
        let asked = (pool.watched..pool.own).map(|game| (game, pool.games[game].turns() - 1));
        let asked = Vec::from_iter(asked.map(&mut site));
        let watched = sound_turns(opening(&pool.games[..pool.watched], TURNS));
        let watched = Vec::from_iter(watched.map(&mut site));
        let answered = (pool.watched..pool.own).map(|game| (game, pool.games[game].turns()));
        let open = answered.chain(pool.reached.iter().copied()).filter(|&at| pool.is_open(at));
        Self { asked, watched, open: open.map(&mut site).collect() }
    }
}

/// One rival's way through the sites.
struct Contest<'a> {
    search: &'a Search<'a>,
    options: Options,
    states: States<'a>,
    /// Whether it is still in doubt as a whole, and not only in some cases.
    is_standing: bool,
    cases: Vec<Case>,
    /// The moves that only it allows, if they are to be searched for exceptions.
    forbidden: Option<Class>,
}

/// A doubt for each rival that still stands, and a class of the moves that each limit forbids.
pub(super) fn doubts(search: &Search, sites: &Sites, rivals: &[Rival]) -> (Vec<Doubt>, Vec<Class>) {
    let contests = parallel::map(rivals, sites.watched.len() + sites.open.len() / 4, |rival| {
        let mut contest = Contest {
            search,
            options: Options::new(
                &rival.moves,
                rival.setting.as_ref().unwrap_or(search.task.setting),
            )?,
            states: States::new(&search.pool.games),
            is_standing: true,
            cases: Vec::new(),
            forbidden: rival.lifts_limit.then(Class::default),
        };
        contest.hear(&sites.asked);
        let bits = contest.watch(&sites.watched, rival.prior).max(LEAST);
        contest.look(&sites.open);
        let doubt = Doubt { bits, cases: contest.cases, ending: None };
        Some((contest.is_standing.then_some(doubt), contest.forbidden))
    });
    let (doubts, classes): (Vec<_>, Vec<_>) = contests.into_iter().flatten().unzip();
    (doubts.into_iter().flatten().collect(), classes.into_iter().flatten().collect())
}

impl Contest<'_> {
    /// A question that the teacher declined counts as if the answer had been that of the rules.
    fn hear(&mut self, asked: &[Site]) {
        for site in asked {
            let game = &self.search.pool.games[site.at.0];
            self.find(site.at);
            let planes = game.planes(site.at.1 + 1);
            let is_ours = site.moves.binary_search(&hash(planes.iter().copied())).is_ok();
            let way = self.options.leading_to(planes).first().copied();
            let is_legal = game.reply.and_then(|reply| reply.is_legal()).unwrap_or(is_ours);
            if way.is_some() != is_legal && is_ours == is_legal {
                self.is_standing = false;
                let row = way.map(|way| self.row(site.at, &way));
                self.forbidden.iter_mut().for_each(|class| class.known.extend(row.clone()));
            }
        }
        if let Some(class) = &mut self.forbidden {
            class.bits = EXCEPTION[usize::from(!class.known.is_empty())];
        }
        let most = self.search.most_bits - CHEAPEST;
        self.forbidden.take_if(|class| class.bits > most);
    }

    /// How far behind it is after the watched games.
    fn watch(&mut self, watched: &[Site], prior: Bits) -> Bits {
        let (pool, mut bits, mut turns) = (self.search.pool, 0.0, 0);
        for site in watched {
            let is_full = self.forbidden.as_ref().is_none_or(|own| own.passed.len() >= FORBIDDEN);
            if !self.is_standing && is_full {
                break;
            }
            let (game, turn) = (&pool.games[site.at.0], site.at.1);
            self.find(site.at);
            let played = game.planes(turn + 1);
            let is_ours = site.moves.binary_search(&hash(played.iter().copied())).is_ok();
            let count = self.options.moves().count() as f64;
            turns += 1;
            if is_ours && self.options.leading_to(played).is_empty() {
                self.is_standing = false;
            } else if is_ours {
                bits += game.weight(turn) * (count / site.moves.len() as f64).log2();
                self.is_standing &= prior + self.search.evidence(bits) <= self.search.most_bits;
            }
            let extra = self.differences(site, pool.is_open(site.at));
            let rows = Vec::from_iter(extra.iter().map(|way| self.row(site.at, way)));
            self.forbidden.iter_mut().for_each(|class| class.passed.extend(rows.clone()));
        }
        // The later turns are taken to be like these.
        bits *= count_turns(&pool.games[..pool.watched]) as f64 / f64::from(turns).max(1.0);
        if let Some(class) = &mut self.forbidden {
            class.bits_a_pass = bits / class.passed.len().max(1) as f64;
        }
        let bits = prior + self.search.evidence(bits);
        self.is_standing &= bits <= self.search.most_bits;
        bits
    }

    fn look(&mut self, open: &[Site]) {
        for site in open {
            let is_full = self.forbidden.as_ref().is_none_or(|own| own.open.len() >= FORBIDDEN);
            if is_full && (!self.is_standing || self.cases.len() >= 2 * CASES) {
                break;
            }
            self.find(site.at);
            for way in self.differences(site, true).into_iter().take(4) {
                let open = (self.row(site.at, &way), self.case(site.at, &way));
                self.forbidden.iter_mut().for_each(|class| class.open.push(open.clone()));
            }
        }
    }

    /// The moves that only the rival allows. If the site `is_open`, it notes a case of each sort.
    fn differences(&mut self, site: &Site, is_open: bool) -> Vec<Way> {
        let ways = Vec::from_iter(self.options.moves().map(|ways| ways[0]));
        if ways.iter().map(|way| &way.hash).eq(&site.moves) {
            return Vec::new();
        }
        let is_extra = |way: &Way| site.moves.binary_search(&way.hash).is_err();
        let extra = Vec::from_iter(ways.iter().copied().filter(is_extra));
        let room = if site.at.0 < self.search.pool.watched { CASES } else { 2 * CASES };
        if is_open && self.is_standing && self.cases.len() < room {
            let is_lost = |own: &&u64| ways.binary_search_by_key(*own, |way| way.hash).is_err();
            let lost = site.moves.iter().find(is_lost).map(|&own| Next::Allowed(own));
            self.cases.extend(lost.map(|next| Case { at: site.at, next }));
            self.cases.extend(extra.first().map(|way| self.case(site.at, way)));
        }
        extra
    }

    fn find(&mut self, at: At) {
        let state = self.states.at(&mut self.options.probe, at);
        self.options.find(state);
    }

    fn row(&self, at: At, way: &Way) -> Row {
        Row { at, view: View::Midway(self.options.after(way).into()) }
    }

    fn case(&self, at: At, way: &Way) -> Case {
        let words = self.options.probe.planes() * self.options.probe.width();
        Case { at, next: Next::Other(self.options.after(way)[..words].into()) }
    }
}

impl Search<'_> {
    /// What it says against some moves that they were passed over, where that would cost random players so
    /// many bits. People shun some legal moves hardly at all and others for ever, so with them it grows
    /// only as the logarithm.
    pub fn evidence(&self, bits: Bits) -> Bits {
        match self.task.players {
            Players::Random => CHOICE * bits,
            Players::People => CHOICE * (1.0 + bits.max(0.0)).log2(),
        }
    }
}
