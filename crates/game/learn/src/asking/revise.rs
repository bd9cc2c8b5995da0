//! Makes the rules agree with the answers.
//!
//! It begins from the moves that the games gave. It widens them until they allow every turn that a teacher
//! allowed, bans what the teacher refused, and then learns the endings anew.

use kibitz_records::Reply;
use kibitz_rules::{Evaluator, Setting};

use super::rivals::{on_squares, rivals};
use super::stalling::Stalling;
use super::{Inquiry, last_state};
use crate::endings::{self, Endings};
use crate::evidence::{At, Game, States, opening, sound_turns};
use crate::fit::LESS_LIKELY;
use crate::grammar::{Breadth, name_of, term};
use crate::moves::{
    Aim, Clause, Compass, Directions, Hypothesis, Options, PROPOSERS, Part, Patch, Score, features,
    merged, with_ban,
};
use crate::players::Players;
use crate::tables::{Grain, Row, Search, Table, View, mask};
use crate::task::Task;
use crate::{Bits, Error, board, parallel, wording};

/// Changes are compared on about so many watched turns.
const TURNS_COMPARED: usize = 4000;
/// The price of a refused move that is still allowed: about that of the ban that it will take.
const UNBANNED: Bits = 14.0;
/// What a ban is worth for each refusal that it explains. It is above the price of any ban.
const REFUSAL: Bits = 100.0;
const LONGEST_BAN: usize = 3;
/// An answer about the end counts as so many games, so that it pays for any ending.
const GAMES_AN_ANSWER: usize = 3;
/// Endings that take more bits than this may only make up for a wrong board.
const INTRICATE: Bits = 50.0;

/// The watched games and then the answers, with the turns that must not be allowed.
struct Revision<'a> {
    task: Task<'a>,
    watched: usize,
    refused: &'a [At],
}

/// The answers that a hypothesis contradicts.
#[derive(Default)]
struct Faults {
    forbidden: Vec<At>,
    allowed: Vec<At>,
    /// The parts that allow those.
    struck: Vec<usize>,
}

impl Inquiry {
    pub(super) fn revise(&mut self) -> Result<(), Error> {
        let (means, watched) = (self.study.means(&|_| ()), self.theory.first_games().len());
        let games = [self.theory.first_games(), &self.asked].concat();
        let refused = (watched..games.len()).filter(|&game| self.is_ban(&games[game]));
        let refused = &Vec::from_iter(refused.map(|game| (game, games[game].turns() - 1)));
        // How many turns and refusals some moves get wrong on a board.
        let wrong = |moves: &Hypothesis, setting: &Setting| {
            let grammar = means.grammar(setting);
            let task = means.task(setting, &grammar, &games);
            let misses = Score::of(moves, &task, None).map(|own| own.misses.len());
            let faults = Revision { task, watched, refused }.faults(moves);
            misses.zip(faults).map_or(usize::MAX, |(misses, faults)| misses + faults.allowed.len())
        };
        let squares = on_squares(&self.theory.setting, &self.watched).and_then(|own| own.setting);
        let is_better =
            |other: &_| wrong(&self.watched, other) < wrong(&self.watched, &self.theory.setting);
        let mut setting = squares.filter(is_better).unwrap_or_else(|| self.theory.setting.clone());
        let grammar = means.grammar(&setting);
        let task = Task { least_breadth: Breadth::Wide, ..means.task(&setting, &grammar, &games) };
        let revision = Revision { task, watched, refused };
        let loose = revision.widened(self.watched.clone());
        let moves = merged(&revision.narrowed(&loose), &setting, Directions::Together);

        // Where pieces are only put down, it may be the endings alone that show how the cells are linked.
        let mut endings = self.endings(&moves, &setting);
        if !setting.has_lines() && endings.bits > INTRICATE {
            let (first, most) = (setting.lattice, wrong(&moves, &setting));
            let plain = Setting { lattice: self.study.stated_lattice, ..setting.clone() };
            for other in board::settings(&plain, self.theory.first_games()) {
                if other.lattice != first
                    && wrong(&moves, &other) <= most
                    && let theirs = self.endings(&moves, &other)
                    && theirs.bits < endings.bits - LESS_LIKELY
                {
                    (setting, endings) = (other, theirs);
                }
            }
        }
        if (&moves, &setting) != (&self.theory.moves, &self.theory.setting) {
            let (all, grammar) =
                ([&self.theory.games[..], &self.asked].concat(), means.grammar(&setting));
            let score = Score::of(&moves, &means.task(&setting, &grammar, &all), None);
            let Some(score) = score else { return Ok(()) };
            self.theory.played = score.played;
        }
        (self.theory.moves, self.theory.endings, self.loose) = (moves, endings, loose);
        self.theory.setting = setting;
        self.rules = wording::rules(&self.theory).0;
        self.game = Evaluator::new(&self.rules)?;
        tracing::debug!("revised to\n{}", self.rules);
        Ok(())
    }

    fn endings(&self, moves: &Hypothesis, setting: &Setting) -> Endings {
        let mut games = [self.theory.first_games(), &self.asked].concat();
        let (distinct, means) = (games.len(), self.study.means(&|_| ()));
        let stalling = Stalling::of(&self.game, setting, &games);
        let mut draws = stalling.rules(setting, &games);
        draws.retain(|(rule, _)| means.grammar(setting).permits(rule));
        // The search looks at single positions, and would find some accident in these.
        for &game in draws.iter().flat_map(|(_, ended)| ended) {
            (games[game].outcome, games[game].reply) = (None, Some(Reply::Allowed));
        }
        let ends = games[distinct - self.asked.len()..].iter().filter(|own| own.outcome.is_some());
        let repeats = ends.flat_map(|own| std::iter::repeat_n(own.clone(), GAMES_AN_ANSWER - 1));
        games.extend(Vec::from_iter(repeats));
        let mut endings =
            endings::learn(&means.task(setting, &means.grammar(setting), &games), moves);
        endings.ended.iter_mut().for_each(|own| own.retain(|&game| game < distinct));
        for (rule, ended) in draws {
            endings.rules.push(rule);
            endings.ended.push(ended);
        }
        endings
    }

    /// Whether `asked` was refused for a reason other than that the game was over.
    fn is_ban(&self, asked: &Game) -> bool {
        let before = last_state(&self.game, asked.first, &asked.boards[..asked.turns()]);
        asked.reply.and_then(|reply| reply.is_legal()) == Some(false)
            && self.game.verdicts(&before).is_empty()
    }
}

impl Revision<'_> {
    fn widened(&self, mut moves: Hypothesis) -> Hypothesis {
        while let Some(faults) = self.faults(&moves).filter(|own| !own.forbidden.is_empty()) {
            let is_better = |other: &Faults| other.forbidden.len() < faults.forbidden.len();
            let near = rivals(&self.task, &moves).into_iter().map(|own| own.moves).collect();
            let grown = PROPOSERS.into_iter().map(|propose| {
                let patches = propose(&self.task, &moves, &faults.forbidden);
                patches.iter().filter_map(|patch| moves.patched(patch)).collect()
            });
            let mut all = [near].into_iter().chain(grown);
            let Some(best) = all.find_map(|own| self.best(&moves, own, &is_better)) else { break };
            moves = self.without_superseded(best, &moves);
        }
        moves
    }

    /// A clause that was guessed from a few turns may be needless beside one that an answer has brought.
    fn without_superseded(&self, mut moves: Hypothesis, earlier: &Hypothesis) -> Hypothesis {
        let misses = |own: &Hypothesis| Score::of(own, &self.task, None).map(|own| own.misses);
        let new = Vec::from_iter(
            moves.clauses().filter(|own| !earlier.clauses().any(|old| old == *own)).cloned(),
        );
        for old in earlier.clauses().filter(|old| !old.sequel.is_empty()) {
            if new.iter().any(|own| own.mover == old.mover && !own.sequel.is_empty())
                && let Some(less) = moves.patched(&Patch::replacing(&Part::May(old.clone()), []))
                && misses(&less) == misses(&moves)
            {
                moves = less;
            }
        }
        moves
    }

    /// One long ban can cover the refusals of two short ones by chance, so it also tries the short ones first.
    fn narrowed(&self, moves: &Hypothesis) -> Hypothesis {
        let plain = self.narrowed_by(moves.clone(), 1);
        if plain.literals().len() <= moves.literals().len() + 1 {
            return plain;
        }
        let bold = self.narrowed_by(moves.clone(), LONGEST_BAN);
        let bits = |own: &Hypothesis| self.faults(own).and_then(|faults| self.bits(own, &faults));
        if bits(&bold).zip(bits(&plain)).is_some_and(|(bold, plain)| bold < plain) {
            bold
        } else {
            plain
        }
    }

    /// With bans of up to so many `literals`, where there are such.
    fn narrowed_by(&self, mut moves: Hypothesis, literals: usize) -> Hypothesis {
        while let Some(faults) = self.faults(&moves).filter(|own| !own.allowed.is_empty()) {
            let is_better = |other: &Faults| {
                other.allowed.len() < faults.allowed.len()
                    && other.forbidden.len() <= faults.forbidden.len()
            };
            let mut others =
                Vec::from_iter(rivals(&self.task, &moves).into_iter().map(|own| own.moves));
            others.retain(|other| may_mend(other, &moves, &faults.struck));
            others.extend(
                self.bans(&moves, &faults.allowed, literals)
                    .iter()
                    .filter_map(|own| moves.patched(own)),
            );
            let Some(best) = self.best(&moves, others, &is_better) else { break };
            moves = best;
        }
        moves
    }

    /// Of those `others` that are better with the answers, the shortest description that still explains
    /// the games as `moves` does.
    fn best(
        &self,
        moves: &Hypothesis,
        others: Vec<Hypothesis>,
        is_better: &(dyn Fn(&Faults) -> bool + Sync),
    ) -> Option<Hypothesis> {
        let all = Task { games: &self.task.games[..self.watched], ..self.task };
        let bits = parallel::map(&others, all.turns(), |other| {
            self.bits(other, &self.faults(other).filter(is_better)?)
        });
        let mut ranked =
            Vec::from_iter(bits.into_iter().zip(others).filter_map(|own| Some((own.0?, own.1))));
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        let misses = |own: &Hypothesis| Score::of(own, &all, None).map(|score| score.misses.len());
        let before = misses(moves).filter(|_| !ranked.is_empty())?;
        ranked
            .into_iter()
            .map(|own| own.1)
            .find(|other| misses(other).is_some_and(|own| own <= before))
    }

    fn bits(&self, moves: &Hypothesis, faults: &Faults) -> Option<Bits> {
        let games = opening(&self.task.games[..self.watched], TURNS_COMPARED);
        // What people pass over says little about which of two small changes is right.
        let aim = if self.task.players == Players::People { Aim::Explain } else { Aim::Narrow };
        let wrong = faults.allowed.len() + faults.forbidden.len();
        Some(
            Score::of(moves, &Task { games, ..self.task }, None)?.bits(aim)
                + UNBANNED * wrong as Bits,
        )
    }

    fn faults(&self, moves: &Hypothesis) -> Option<Faults> {
        let (games, mut options) = (self.task.games, Options::new(moves, self.task.setting)?);
        let mut states = States::new(games);
        let mut allowing = |at @ (game, turn): At| {
            let state = states.at(&mut options.probe, at);
            options.find(state);
            options.leading_to(games[game].planes(turn + 1)).first().map(|way| way.part)
        };
        let legal =
            sound_turns(&games[self.watched..]).map(|(game, turn)| (self.watched + game, turn));
        let forbidden = legal.filter(|&at| allowing(at).is_none()).collect();
        let (allowed, struck) =
            self.refused.iter().filter_map(|&at| Some((at, allowing(at)?))).unzip();
        Some(Faults { forbidden, allowed, struck })
    }

    /// The cheapest bans that hold of `refused` moves and of no legal one: for the whole game, for one
    /// clause, and for only its captures or its other moves.
    fn bans(&self, moves: &Hypothesis, refused: &[At], literals: usize) -> Vec<Patch> {
        let Task { games, setting, .. } = self.task;
        let Some(mut options) = Options::new(moves, setting) else { return Vec::new() };
        let (mut states, mut rows, mut ways) = (States::new(games), Vec::new(), Vec::new());
        let turns =
            refused.iter().map(|&at| (at, false)).chain(sound_turns(games).map(|at| (at, true)));
        for (at @ (game, turn), is_legal) in turns {
            let state = states.at(&mut options.probe, at);
            options.find(state);
            if let Some(way) = options.leading_to(games[game].planes(turn + 1)).first() {
                rows.push(Row { at, view: View::Midway(options.after(way).into()) });
                ways.push((*way, is_legal));
            }
        }
        let (rules, terms) = (moves.rules(setting), features(&self.task, moves));
        let table = Table::knowing(&moves.literals(), &rules, &terms, games, &rows, Grain::Rows);
        let ban = |is_among: &dyn Fn(usize, bool) -> bool| {
            let [wanted, unwanted] = [false, true].map(|legal| {
                let is_in = |&row: &usize| {
                    ways[row].1 == legal && is_among(ways[row].0.part, ways[row].0.captures)
                };
                mask(rows.len(), (0..rows.len()).filter(is_in))
            });
            let worth = &|found, broken| if broken > 0 { 0.0 } else { REFUSAL * found as Bits };
            let (wanted, unwanted, may_use) = (&wanted[..], &unwanted[..], &|_: &_| true);
            let best = |longest| {
                table.best(&Search { wanted, unwanted, worth, may_use, longest, beam: 12 })
            };
            Some(best(literals).or_else(|| best(LONGEST_BAN))?.literals)
        };
        let mut struck = Vec::from_iter(
            ways.iter().filter(|own| !own.1).map(|own| (own.0.part, own.0.captures)),
        );
        struck.sort_unstable();
        struck.dedup();
        // A ban on one special move, such as castling, reads better as a condition of that move.
        let is_special = matches!(struck[..], [(part, _)] if moves.parts[part].has_effect())
            && moves.clauses().filter(|own| own.mover.is_some()).count() > 1;
        let forbid = (!is_special).then(|| ban(&|_, _| true)).flatten();
        let mut all = Vec::from_iter(forbid.map(|ban| Patch::adding([Part::Forbid(ban)])));
        let links = Compass::of_links(setting);
        for (index, captures) in struck {
            let part = &moves.parts[index];
            let Part::May(clause) = part else {
                all.push(Patch::replacing(part, []));
                continue;
            };
            let banned =
                |clause, ban| with_ban(&self.task, &links, clause, &ban).into_iter().map(Part::May);
            all.extend(
                ban(&|own, _| own == index).map(|ban| Patch::replacing(part, banned(clause, ban))),
            );
            if let Some(halves) = halves(clause)
                && let Some(ban) = ban(&|own, taking| (own, taking) == (index, captures))
            {
                let (spared, struck) =
                    (&halves[usize::from(!captures)], &halves[usize::from(captures)]);
                let parts = [Part::May(spared.clone())].into_iter().chain(banned(struck, ban));
                all.push(Patch::replacing(part, parts));
            }
        }
        all
    }
}

/// Whether `other` could forbid a move that the `struck` parts of `moves` allow. Compiling it would take longer.
fn may_mend(other: &Hypothesis, moves: &Hypothesis, struck: &[usize]) -> bool {
    let is_general = |part: &Part| !matches!(part, Part::May(_));
    struck.iter().any(|&part| !other.parts.contains(&moves.parts[part]))
        || other.only(is_general) != moves.only(is_general)
}

/// The plain moves and the captures of a clause that has both.
fn halves(clause: &Clause) -> Option<[Clause; 2]> {
    let ("go_on", [path, onto]) = (name_of(&clause.action), clause.action.args()) else {
        return None;
    };
    let half = |text| Clause { action: term(text, [path]), ..clause.clone() };
    (name_of(onto) == "empty_or_theirs").then(|| ["go_on(A, empty)", "go_on(A, theirs)"].map(half))
}
