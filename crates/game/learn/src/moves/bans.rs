//! Finds what the moves that were allowed and never played have in common.
//!
//! No illegal move is ever shown. But if a tenth of the moves that a clause allows have some feature, and
//! none of the hundred that were played has it, the rules are too wide by that feature.

use kibitz_board::{Board, Player};
use kibitz_dice::Dice;
use kibitz_records::log::Record;
use kibitz_rules::language::{Operator, Term, Type};
use kibitz_rules::{Probe, Stage};

use super::hypothesis::{Ban, Clause, Hypothesis, Part, Patch};
use super::options::Options;
use super::score::{CHOICE, Score};
use super::ways::Compass;
use crate::evidence::{Game, sound_turns};
use crate::grammar::{Breadth, Grammar, mentions, name_of, region, term};
use crate::players::Players;
use crate::tables::{
    Conjunction, Grain, Literal, Row, Search, Slot, Table, View, count, count_both, has, mask,
    remove,
};
use crate::task::Task;
use crate::{Bits, parallel};

/// The allowed moves that are drawn for each one that was played, in all, and for any one clause.
const DRAWN_PER_PLAYED: f64 = 1.5;
const MOST_DRAWN: f64 = 24_000.0;
const LEAST_DRAWN: f64 = 600.0;
/// The price of a played move that a ban forbids. It is far above that of a miss, since a ban that is
/// nearly right hides the one that is.
const BROKEN: Bits = 80.0;
/// A plain clause that was played fewer times than this gets no ban.
const LEAST_PLAYED: f64 = 5.0;
/// Among thousands of conjunctions, many hold only of bad moves. So people's games give a ban only if it
/// has one literal, and it forbids most of a clause's moves or chance would have had so many played.
const PASSED_OVER_BY_PEOPLE: f64 = 60.0;
/// The bans that one round gives a clause.
const MOST_BANS: usize = 4;
/// A ban is for the whole game if it takes this share of its moves from a second clause.
const SHARED: f64 = 0.1;
/// Moves are seldom played if random players would have played this many times more of them.
const SELDOM: f64 = 4.0;
/// Of the cells to which a kind keeps, at most this share are seen in only one game.
const SEEN_ONCE: f64 = 0.1;

/// The moves of one clause, as sets of the table's rows.
struct Block {
    part: usize,
    played: Vec<u64>,
    /// Drawn from all that it allowed, as random players would draw them.
    drawn: Vec<u64>,
}

/// Moves that were played, and moves that could have been, with what is true of each.
pub(crate) struct Choices {
    rows: Vec<Row>,
    table: Table,
    blocks: Vec<Block>,
    /// Of each block's drawn rows, a number in proportion to its played ones.
    even: Vec<u64>,
}

/// Moves that the rules allow, and that were played far less often than chance would have it.
#[derive(Debug, Clone)]
pub(crate) struct Suspicion {
    /// The game up to one such move, and the board after that.
    pub history: Record,
    pub next: Board,
    pub literals: Vec<Literal>,
    pub played: usize,
    pub expected: usize,
}

impl Choices {
    pub fn new(task: &Task, hypothesis: &Hypothesis, score: &Score) -> Option<Self> {
        let mut options = Options::new(hypothesis, task.setting)?;
        let share = DRAWN_PER_PLAYED.min(MOST_DRAWN / score.played.iter().sum::<usize>() as f64);
        let least = LEAST_DRAWN.min(4.0 * task.turns() as f64);
        let wanted = |part: usize| (share * score.played[part] as f64).max(least);
        let mut lists = vec![(Vec::new(), Vec::new(), 0.0); hypothesis.parts.len()];
        let (mut states, mut current, mut dice) = (Vec::new(), None, Dice::new(0));
        for (game, turn) in sound_turns(task.games) {
            if current.replace(game) != Some(game) {
                states = task.games[game].states(&mut options.probe);
            }
            options.find(&states[turn]);
            let row = |way| Row { at: (game, turn), view: View::Midway(options.after(way).into()) };
            if let Some(way) = options.leading_to(task.games[game].planes(turn + 1)).first() {
                lists[way.part].0.push(row(way));
            }
            // Systematic sampling: each move adds its chance, and is drawn as the sum passes a whole.
            lists.iter_mut().for_each(|(.., due)| *due = dice.between(0.0, 1.0));
            for (way, chance) in options.chances(task.appetite) {
                let (_, drawn, due) = &mut lists[way.part];
                *due += wanted(way.part) * task.games[game].weight(turn) * chance
                    / score.expected[way.part];
                while *due >= 1.0 {
                    drawn.push(row(way));
                    *due -= 1.0;
                }
            }
        }
        let (mut rows, mut ranges) = (Vec::new(), Vec::new());
        for (part, (played, drawn, _)) in lists.into_iter().enumerate() {
            if matches!(hypothesis.parts[part], Part::May(_)) && !played.is_empty() {
                let (start, middle) = (rows.len(), rows.len() + played.len());
                rows.extend(played.into_iter().chain(drawn));
                ranges.push((part, start..middle, middle..rows.len()));
            }
        }
        let even = ranges.iter().flat_map(|(_, played, drawn)| {
            let some = ((share * played.len() as f64) as usize).min(drawn.len());
            (0..some).map(move |nth| drawn.start + nth * drawn.len() / some)
        });
        let even = mask(rows.len(), even);
        let block = |(part, played, drawn)| Block {
            part,
            played: mask(rows.len(), played),
            drawn: mask(rows.len(), drawn),
        };
        let blocks = ranges.into_iter().map(block).collect();
        let (rules, terms) = (hypothesis.rules(task.setting), features(task, hypothesis));
        let table =
            Table::knowing(&hypothesis.literals(), &rules, &terms, task.games, &rows, Grain::Rows);
        Some(Self { rows, table, blocks, even })
    }

    /// Bans that seem to pay, each patch with those of one clause, or one for the whole game.
    pub fn patches(&self, task: &Task, hypothesis: &Hypothesis) -> Vec<Patch> {
        let (mut patches, mut banned) = (Vec::new(), vec![0; self.even.len()]);
        let (mut drawn, played) = (self.even.clone(), self.all_played());
        let has_effects = hypothesis.parts.iter().any(|part| matches!(part, Part::Afterwards(_)));
        for _ in (0..MOST_BANS).filter(|_| self.blocks.len() > 1 || has_effects) {
            let Some(found) = best_ban(task, &self.table, &drawn, &played) else { break };
            let mut shares = Vec::from_iter(self.blocks.iter().map(|block| {
                let own =
                    Vec::from_iter(block.drawn.iter().zip(&drawn).map(|(own, all)| own & all));
                count_both(&own, &found.words)
            }));
            shares.sort_unstable_by(|one, other| other.cmp(one));
            let is_shared =
                shares.get(1).is_some_and(|&own| own as f64 >= SHARED * shares[0] as f64);
            let is_of_result = found.literals.iter().all(|own| own.slot == Slot::Now);
            let is_of_phase =
                found.literals.iter().any(|own| matches!(own.slot, Slot::Before | Slot::Way));
            remove(&mut drawn, &found.words);
            if is_shared && !is_of_phase || is_of_result {
                banned.iter_mut().zip(&found.words).for_each(|(own, word)| *own |= word);
                patches.push(Patch::adding([Part::Forbid(found.literals)]));
            }
        }
        let links = Compass::of_links(task.setting);
        let of_blocks = parallel::map(&self.blocks, self.rows.len(), |block| {
            let (mut drawn, mut bans) = (block.drawn.clone(), Vec::new());
            remove(&mut drawn, &banned);
            // Players may shun a plain move, but one with effects of its own surely has conditions.
            let is_shown = count(&block.played) as Bits >= LEAST_PLAYED
                || hypothesis.parts[block.part].has_effect();
            while is_shown
                && bans.len() < MOST_BANS
                && let Some(found) = best_ban(task, &self.table, &drawn, &block.played)
            {
                remove(&mut drawn, &found.words);
                bans.push(found.literals);
            }
            bans
        });
        for (block, bans) in self.blocks.iter().zip(of_blocks) {
            let part @ Part::May(clause) = &hypothesis.parts[block.part] else { continue };
            // With fewer of its bans, in case that a later one is wrong.
            let (mut clauses, start) = (vec![clause.clone()], patches.len());
            for ban in &bans {
                clauses = clauses.iter().flat_map(|own| with_ban(task, &links, own, ban)).collect();
                patches
                    .insert(start, Patch::replacing(part, clauses.iter().cloned().map(Part::May)));
            }
        }
        patches
    }

    fn all_played(&self) -> Vec<u64> {
        let word = |place: usize| self.blocks.iter().fold(0, |all, own| all | own.played[place]);
        (0..self.even.len()).map(word).collect()
    }

    /// For each clause, the moves of its own that are the most surprisingly rare, if any are.
    pub fn suspicions(&self, task: &Task) -> Vec<Suspicion> {
        let mut all = Vec::new();
        let pooled = (self.blocks.len() > 1).then(|| (self.even.clone(), self.all_played()));
        let own = self.blocks.iter().map(|block| (block.drawn.clone(), block.played.clone()));
        for (drawn, played) in own.chain(pooled) {
            let totals = [&drawn, &played].map(|own| count(own) as f64);
            let expected = |found: usize| totals[1] * found as f64 / (totals[0] + 1.0);
            // The likelihood ratio of the counts, against their being alike.
            let worth = |found: usize, chosen: usize| {
                let (expected, chosen, rest) =
                    (expected(found), chosen as f64, totals[1] - chosen as f64);
                let ratio = chosen * (chosen.max(1.0) / expected).log2()
                    + rest * (rest / (totals[1] - expected)).log2();
                let is_taste = task.players == Players::People && chosen > 0.0;
                if chosen * SELDOM <= expected && !is_taste { ratio } else { 0.0 }
            };
            let (wanted, unwanted, may_use) = (&drawn[..], &played[..], &|_: &_| true);
            // What would have been a ban of three literals among random players is a question among people.
            let longest = if task.players == Players::People { 3 } else { 2 };
            let search = Search { wanted, unwanted, worth: &worth, may_use, longest, beam: 12 };
            let Some(found) = self.table.best(&search) else { continue };
            let example =
                (0..self.rows.len()).find(|&row| has(&drawn, row) && has(&found.words, row));
            if let Some(Row { at, view: View::Midway(words) }) = example.map(|row| &self.rows[row])
                && !all.iter().any(|own: &Suspicion| own.literals == found.literals)
                && let Ok(packer) = Probe::new(&task.bare_rules(), &[], Stage::Start)
            {
                all.push(Suspicion {
                    history: task.games[at.0].up_to(at.1),
                    next: packer.unpack(words),
                    played: count_both(&played, &found.words),
                    expected: expected(count_both(&drawn, &found.words)).round() as usize,
                    literals: found.literals,
                });
            }
        }
        all
    }
}

/// Only the moves that were played are evidence for a ban. So a clause that players hardly ever choose
/// gets no conditions from that alone.
fn best_ban(task: &Task, table: &Table, drawn: &[u64], played: &[u64]) -> Option<Conjunction> {
    let totals = [drawn, played].map(|own| count(own) as Bits);
    let by_people = task.players == Players::People;
    let worth = |found: usize, broken: usize| {
        let share = found as Bits / (totals[0] + 1.0);
        let is_plain = share > 0.5 || share * totals[1] >= PASSED_OVER_BY_PEOPLE;
        if by_people && (!is_plain || broken >= task.least_support) {
            return 0.0;
        }
        -CHOICE * (1.0 - share).log2() * (totals[1] - broken as Bits) - BROKEN * broken as Bits
    };
    let (worth, may_use) = (&worth, &|_: &_| true);
    let found = table.best(&Search {
        wanted: drawn,
        unwanted: played,
        worth,
        may_use,
        longest: if by_people { 1 } else { 3 },
        beam: 12,
    })?;
    // A ban for some directions splits those off as a clause, which must have been played enough too.
    let is_shown = |way: &Literal| {
        let column = table.columns.iter().find(|own| own.literal.is_like(way));
        let such = column.map_or(0, |own| count_both(&own.words, played)) as Bits;
        let such = if way.holds { such } else { totals[1] - such };
        such == 0.0 || such >= LEAST_PLAYED
    };
    found.literals.iter().filter(|own| own.slot == Slot::Way).all(is_shown).then_some(found)
}

/// The grammar's terms for what may matter to a move.
pub(crate) fn features(task: &Task, hypothesis: &Hypothesis) -> Vec<(Slot, Term)> {
    let (breadth, mut all) = (task.breadth(), Vec::new());
    let grammar: Grammar = match breadth {
        Breadth::Narrow => task.grammar.clone(),
        Breadth::Wide => task.grammar.clone().with_places(task.setting).with("Zone", haunts(task)),
    };
    let travels = hypothesis
        .clauses()
        .any(|clause| clause.mover.is_some() || name_of(&clause.action) == "remove");
    // A threat is costly to work out, and means little where no move takes a piece by landing on it.
    let is_plain = !hypothesis.clauses().any(Clause::is_chain);
    let has_threats = is_plain && travels && task.setting.kinds.len() > 1;
    for (slot, sort) in [
        (Slot::Before, "Phase"),
        (Slot::Before, "PhaseNumber"),
        (Slot::Origin, "Start"),
        (Slot::Target, "Goal"),
        (Slot::Way, "Heading"),
        (Slot::Now, "Result"),
        (Slot::Now, "ResultNumber"),
    ] {
        if travels || !matches!(slot, Slot::Origin | Slot::Way) {
            all.extend(grammar.terms(sort, breadth).into_iter().map(|own| (slot, own)));
        }
    }
    all.retain(|(_, own)| has_threats || !mentions(own, &["attacked", "in_check", "any_move"]));
    all
}

/// For each kind of piece, the cells on which it was ever seen. By Good and Turing, many cells that only one
/// game has shown mean that more are to come, and then there is no such region.
fn haunts(task: &Task) -> Vec<Term> {
    let board = &task.setting.initial.board;
    let of_kind = |kind: &kibitz_rules::Kind| {
        let mut once = 0;
        let cells = Player::BOTH.map(|side| {
            let piece = kind.piece(Some(side));
            let is_seen = |&at: &_| {
                let shows =
                    |game: &&Game| game.boards.iter().any(|own| own.content(at).piece() == piece);
                let games = task.games.iter().filter(shows).take(2).count();
                once += usize::from(games == 1);
                games > 0
            };
            Vec::from_iter(board.cells().filter(|_| piece.is_some()).filter(is_seen))
        });
        let is_all = cells.iter().all(|own| own.is_empty() || own.len() == board.cells().count());
        let is_closed = once as f64 <= SEEN_ONCE * (cells[0].len() + cells[1].len()) as f64;
        region(task.setting, &cells).filter(|_| !is_all && is_closed)
    };
    task.setting.kinds.iter().filter_map(of_kind).collect()
}

/// A ban that is for one side, or for some directions, splits the clause in two.
pub(crate) fn with_ban(task: &Task, links: &Compass, clause: &Clause, ban: &Ban) -> Vec<Clause> {
    if ban.is_empty() {
        return Vec::new();
    }
    for (place, literal) in ban.iter().enumerate() {
        let halves = match literal.slot {
            Slot::Before if literal.term == term("you_are(x)", []) => by_side(clause, literal),
            Slot::Way => by_way(task, links, clause, literal),
            _ => None,
        };
        if let Some([spared, struck]) = halves {
            let rest = [&ban[..place], &ban[place + 1..]].concat();
            let struck = struck.iter().flat_map(|own| with_ban(task, links, own, &rest));
            return spared.into_iter().chain(struck).collect();
        }
    }
    let mut banned = clause.clone();
    banned.bans.push(ban.clone());
    vec![banned]
}

/// The part of `clause` of which the literal is false, and the part of which it is true.
fn by_side(clause: &Clause, literal: &Literal) -> Option<[Option<Clause>; 2]> {
    let meant = if literal.holds { Player::X } else { Player::O };
    Some([meant.opponent(), meant].map(|side| {
        clause
            .side
            .is_none_or(|own| own == side)
            .then(|| Clause { side: Some(side), ..clause.clone() })
    }))
}

fn by_way(
    task: &Task,
    links: &Compass,
    clause: &Clause,
    literal: &Literal,
) -> Option<[Option<Clause>; 2]> {
    let is_single = matches!(name_of(&clause.action), "go_on" | "jump_capture" | "jump_to");
    let is_veering =
        mentions(&clause.action, &["step_and_veer"]) || clause.action.uses(Operator::Closure);
    let ways = clause.action.parts().find(|part| part.type_of() == Type::Ways);
    let ways = ways.filter(|_| is_single && !is_veering)?;
    let (own, named) = (links.set(task.setting, ways)?, links.set(task.setting, &literal.term)?);
    let meant = if literal.holds { named } else { !named };
    Some([own & !meant, own & meant].map(|set| {
        let action = replaced(&clause.action, ways, &links.name(set)?);
        Some(Clause { action, ..clause.clone() })
    }))
}

pub(crate) fn replaced(within: &Term, old: &Term, new: &Term) -> Term {
    if within == old { new.clone() } else { within.mapped(|arg| replaced(arg, old, new)) }
}
