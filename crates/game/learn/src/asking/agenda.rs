//! From doubts to questions: each is the simple case that splits off the most rivals.

use kibitz_records::{Asked, Reply};
use kibitz_rules::language::Term;
use rustc_hash::FxHashMap;

use super::contest::Sites;
use super::pool::Pool;
use super::rivals::{Rival, on_squares, rivals};
use super::{Inquiry, contest, ends, novel, words};
use crate::evidence::{At, count_turns};
use crate::grammar::Breadth;
use crate::moves::Options;
use crate::task::Task;
use crate::{About, Bits, Question};

/// A case may split off half as much, and still be chosen, if it is so much less intricate.
const SIMPLER: f64 = 1.0;

/// How far to look for questions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Curiosity {
    /// For the doubts that are worth telling a person of.
    Likely,
    /// For those that are up to 8 times less likely, in ten times as many positions.
    Possible,
    /// The same again.
    Remote,
}

impl Curiosity {
    /// From the least.
    pub const ALL: [Self; 3] = [Self::Likely, Self::Possible, Self::Remote];

    /// How far behind the rules a rival may be.
    fn most_bits(self) -> Bits {
        [8.0, 11.0, 14.0][self as usize]
    }

    /// How many positions to play to on a board of so many cells, and how many moves to go through.
    fn effort(self, cells: usize) -> [usize; 2] {
        let positions = [(40 * cells).min(2_000), 15_000, 60_000][self as usize];
        [positions, 60 * positions.max(2_000)]
    }
}

/// What a search for doubts is given.
pub(super) struct Search<'a> {
    pub task: &'a Task<'a>,
    pub pool: &'a Pool,
    pub most_bits: Bits,
    /// How many of the allowed moves it may look at.
    pub most_rows: usize,
}

/// Something to ask about.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Case {
    pub at: At,
    pub next: Next,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Next {
    /// The question is whether the game is over.
    None,
    /// A move that the rules allow, by its hash.
    Allowed(u64),
    /// The planes after one that they do not.
    Other(Box<[u64]>),
}

/// Other rules that could be right.
pub(super) struct Doubt {
    /// By how much they are less likely than the rules.
    pub bits: Bits,
    /// Where they differ.
    pub cases: Vec<Case>,
    /// The fact by which they end a game that the rules let go on.
    pub ending: Option<Term>,
}

pub(super) fn plan(inquiry: &Inquiry, curiosity: Curiosity) -> Vec<Question> {
    let Inquiry { study, theory, game, asked, .. } = inquiry;
    let Some(mut options) = Options::new(&theory.moves, &theory.setting) else { return Vec::new() };
    let means = study.means(&|_| ());
    let grammar = means.grammar(&theory.setting);
    let mut task = means.task(&theory.setting, &grammar, theory.first_games());
    if curiosity == Curiosity::Remote {
        task.least_breadth = Breadth::Wide;
    }
    let effort = curiosity.effort(theory.setting.initial.board.cells().count());
    let pool = Pool::new(game, &options.probe, [task.games, asked], effort);
    let most_rows = (4 * effort[0]).max(count_turns(task.games));
    let search = Search { task: &task, pool: &pool, most_bits: curiosity.most_bits(), most_rows };

    let mut rivals = rivals(&task, &theory.moves);
    rivals.extend(on_squares(&theory.setting, &theory.moves));
    if inquiry.loose != theory.moves && !asked.is_empty() {
        rivals.push(Rival {
            moves: inquiry.loose.clone(),
            setting: None,
            prior: 0.0,
            lifts_limit: true,
        });
    }
    let (mut doubts, forbidden) =
        contest::doubts(&search, &Sites::new(&search, &mut options), &rivals);
    doubts.extend(novel::of_moves(&search, &theory.moves, &mut options, forbidden));
    doubts.extend(ends::doubts(&search, theory));
    tracing::debug!(?curiosity, positions = pool.reached.len(), doubts = doubts.len(), "wondered");

    let question = |(case, doubt): (&Case, &Doubt)| {
        let question = put(inquiry, &pool, &mut options, case, doubt)?;
        tracing::trace!(bits = doubt.bits, "{question}");
        Some(question)
    };
    let mut all = Vec::from_iter(chosen(&pool, &doubts).into_iter().filter_map(question));
    all.extend(words::about_suspicions(inquiry));
    let is_answered = |own: &Question| {
        let is_same = |asked: &Asked| *asked == own.asked || *asked == own.asked.last_turn();
        let mut answers = inquiry.answers.iter().filter(|answer| is_same(&answer.asked));
        answers.any(|answer| own.about == About::Move || answer.reply != Reply::Allowed)
    };
    all.retain(|own| !is_answered(own));
    all
}

/// Cases that settle every doubt between them, each with the likeliest that it settles.
fn chosen<'a>(pool: &Pool, doubts: &'a [Doubt]) -> Vec<(&'a Case, &'a Doubt)> {
    let (mut places, mut cases) = (FxHashMap::default(), Vec::<(&Case, f64, Vec<usize>)>::new());
    for (index, doubt) in doubts.iter().enumerate() {
        for case in &doubt.cases {
            let place = *places.entry(case).or_insert_with(|| {
                cases.push((case, pool.intricacy(case.at) / SIMPLER, Vec::new()));
                cases.len() - 1
            });
            cases[place].2.push(index);
        }
    }
    let mut odds = Vec::from_iter(doubts.iter().map(|own| (-own.bits).exp2()));
    let mut order = Vec::from_iter(0..doubts.len());
    order.sort_by(|&one, &other| odds[other].total_cmp(&odds[one]));
    let mut all = Vec::new();
    for index in order {
        // The rules themselves have odds of 1, so the more that a case splits off, the nearer to half it is.
        let worth = |place: &usize| {
            let (_, intricacy, settled) = &cases[*place];
            settled.iter().map(|&own| odds[own]).sum::<f64>().min(1.0).log2() - intricacy
        };
        let own = doubts[index].cases.iter().filter(|_| odds[index] > 0.0).map(|case| places[case]);
        if let Some(best) = own.rev().max_by(|one, other| worth(one).total_cmp(&worth(other))) {
            cases[best].2.iter().for_each(|&settled| odds[settled] = 0.0);
            all.push((cases[best].0, &doubts[index]));
        }
    }
    all
}

fn put(
    inquiry: &Inquiry,
    pool: &Pool,
    options: &mut Options,
    case: &Case,
    doubt: &Doubt,
) -> Option<Question> {
    let (own, turn, setting) = (&pool.games[case.at.0], case.at.1, &inquiry.rules.setting);
    let mut asked = Asked { first: own.first, boards: own.boards[..=turn].to_vec() };
    let known = pool.known[case.at.0]?.min(turn);
    let next = match &case.next {
        Next::None => {
            let reason = words::about_end(inquiry, &asked, doubt.ending.as_ref());
            return Some(words::question(setting, asked, About::End, known, &reason));
        }
        Next::Other(planes) => options.probe.unpack(planes),
        Next::Allowed(hash) => {
            let states = own.states(&mut options.probe);
            options.find(&states[turn]);
            options.probe.unpack(options.after(options.ways.iter().find(|way| way.hash == *hash)?))
        }
    };
    asked.boards.push(next);
    Some(words::question(setting, asked, About::Move, known, ""))
}
