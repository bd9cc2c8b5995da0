//! Learns how the game ends: a list of rules, each a conjunction that holds of some last positions and of
//! none in which the game went on.

use kibitz_board::{Outcome, Player};
use kibitz_rules::language::{Operator, Term};

use crate::Bits;
use crate::evidence::Game;
use crate::grammar::{Breadth, name_of, region, term};
use crate::moves::{Hypothesis, Part, forbidden};
use crate::tables::{
    Column, Conjunction, Grain, Literal, Row, Search, Slot, Table, View, all_of, count, has, mask,
    remove,
};
use crate::task::Task;

/// The price of a game whose outcome the rules get wrong, and of a position in which they end a game
/// that went on.
const WRONG: Bits = 22.0;
/// What a game is worth to a thrifty search.
const THRIFTY: Bits = 1.5;
const RULE: Bits = 2.0;
const MOST_RULES: usize = 10;
/// Every other bit of a word: the rows of the players to move.
const MOVERS: u64 = 0x5555_5555_5555_5555;

#[derive(Debug, Clone, Default)]
pub(crate) struct Endings {
    /// Each a `win`, a `lose` or a `draw`, in order.
    pub rules: Vec<Term>,
    /// The games that each ends.
    pub ended: Vec<Vec<usize>>,
    pub bits: Bits,
    /// How many positions they get wrong.
    pub errors: usize,
}

/// The rule that ends most games may be two others run together. So a search may begin otherwise, for as long
/// as it finds rules that pay.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Bold,
    /// It values each game at only [`THRIFTY`].
    Thrifty,
    /// It takes only rules of one literal.
    Plain,
    /// It is thrifty, and takes only rules that are never wrong. One that is wrong where both sides meet it
    /// may be right after a rule for that case.
    Careful,
}

/// Each position has two rows: as the player to move sees it, and as the other does.
struct Positions {
    table: Table,
    /// The rows of the winners of last positions, and both rows of the drawn ones.
    won: Vec<u64>,
    drawn: Vec<u64>,
    /// The rows of the positions whose label can be trusted.
    sure: Vec<u64>,
    /// The rows of x, who wins if a rule holds of both sides.
    of_x: Vec<u64>,
    /// The rows in which the player to move is stuck.
    stuck: Vec<u64>,
    /// The rows of each game's last position, and of those that may have been.
    ends: Vec<Vec<usize>>,
}

pub(crate) fn learn(task: &Task, moves: &Hypothesis) -> Endings {
    let attempt = |breadth| {
        let positions = Positions::new(task, moves, breadth);
        let bold = positions.endings(task, Start::Bold);
        let is_intricate = bold.rules.iter().any(|rule| rule.uses(Operator::And));
        let others = [Start::Thrifty, Start::Plain].into_iter().filter(|_| is_intricate);
        let others = others.chain((bold.errors > 0 && !task.is_noisy).then_some(Start::Careful));
        others.map(|start| positions.endings(task, start)).fold(bold, |best, other| {
            std::cmp::min_by(best, other, |one, other| one.bits.total_cmp(&other.bits))
        })
    };
    if task.games.iter().all(|game| game.outcome.is_none()) {
        return Endings::default();
    }
    let narrow = attempt(Breadth::Narrow);
    let is_plain = narrow.rules.iter().all(|rule| !rule.uses(Operator::And));
    if narrow.errors == 0 && (is_plain || task.breadth() == Breadth::Narrow) || task.is_late() {
        return narrow;
    }
    std::cmp::min_by(narrow, attempt(Breadth::Wide), |one, other| one.bits.total_cmp(&other.bits))
}

impl Positions {
    fn new(task: &Task, moves: &Hypothesis, breadth: Breadth) -> Self {
        let doubtful = Vec::from_iter(
            task.games
                .iter()
                .enumerate()
                .flat_map(|(index, game)| game.other_ends.iter().map(move |board| (index, board))),
        );
        let games: std::borrow::Cow<[Game]> = match doubtful.is_empty() {
            true => task.games.into(),
            false => {
                let others =
                    doubtful.iter().map(|&(game, board)| task.games[game].ending_with(board));
                task.games.iter().cloned().chain(others).collect()
            }
        };
        let (mut rows, mut labels) = (Vec::new(), <[Vec<usize>; 4]>::default());
        let mut ends = vec![Vec::new(); task.games.len()];
        for (index, game) in games.iter().enumerate() {
            let original = index.checked_sub(task.games.len()).map(|nth| doubtful[nth].0);
            for turn in 0..=game.turns() {
                let (is_last, row) = (turn == game.turns(), rows.len());
                let Some(standing) = game.standing(turn).filter(|_| is_last || original.is_none())
                else {
                    continue;
                };
                rows.extend([View::Mover, View::Other].map(|view| Row { at: (index, turn), view }));
                let [won, drawn, sure, of_x] = &mut labels;
                of_x.push(row + usize::from(game.mover(turn) != Player::X));
                match standing {
                    Some(Outcome::Win(side)) => {
                        won.push(row + usize::from(side != game.mover(turn)))
                    }
                    Some(Outcome::Draw) => drawn.push(row),
                    None => {}
                }
                if standing.is_some() {
                    ends[original.unwrap_or(index)].extend([row, row + 1]);
                }
                if !is_last || original.is_none() && game.other_ends.is_empty() {
                    sure.extend([row, row + 1]);
                }
            }
        }
        // The priorities choose among moves, and cannot leave a player with none.
        let rules = moves.only(|part| !matches!(part, Part::Priority(_))).rules(task.setting);
        let mut terms = vec![(Slot::Now, term("stuck", []))];
        terms.extend(facts(task, moves, breadth).into_iter().map(|fact| (Slot::Now, fact)));
        let mut columns = Table::new(&rules, &terms, &games, &rows, Grain::Rows).columns;
        let [won, drawn, sure, of_x] = labels.map(|rows_of| mask(rows.len(), rows_of));
        let stuck = columns.iter().find(|own| name_of(&own.literal.term) == "stuck");
        let stuck = stuck.map_or(vec![0; sure.len()], |own| own.words.clone());
        columns.retain(|own| task.grammar.permits(&own.literal.term));
        for place in 0..columns.len() {
            let Column { literal, words, .. } = &columns[place];
            let theirs = Operator::Opponent.of([literal.term.clone()]);
            let mut other = Column::new(Slot::Now, theirs, swapped(words));
            // What is said of the loser becomes a `lose`, which is as short as a `win`.
            other.bits = columns[place].bits + 0.25;
            columns.push(other);
        }
        let table = Table::of(columns, &mask(rows.len(), 0..rows.len()));
        Self { table, won, drawn, sure, of_x, stuck, ends }
    }

    fn endings(&self, task: &Task, mut start: Start) -> Endings {
        let (mut wanted, mut sure) = ([self.won.clone(), self.drawn.clone()], self.sure.clone());
        // A player who is stuck draws, with no rule to say so.
        remove(&mut wanted[1], &self.stuck);
        let mut endings = Endings::default();
        while endings.rules.len() < MOST_RULES {
            let is_thrifty = matches!(start, Start::Thrifty | Start::Careful);
            let right = if is_thrifty { THRIFTY } else { WRONG };
            let longest = if start == Start::Plain { 1 } else { 4 };
            let found = [0, 1].map(|kind| {
                let mut unwanted = sure.clone();
                remove(&mut unwanted, &[self.won.clone(), both(&self.drawn)][kind]);
                let least = task.least_support.min(2);
                let may_err = |ended| ended >= least && start != Start::Careful;
                let worth = |ended: usize, wrong: usize| match may_err(ended) || wrong == 0 {
                    true => right * ended as Bits - WRONG * wrong as Bits - RULE,
                    false => 0.0,
                };
                let (wanted, unwanted, worth) = (&wanted[kind][..], &unwanted[..], &worth);
                let may_use = &|_: &_| true;
                self.table.best(&Search { wanted, unwanted, worth, may_use, longest, beam: 10 })
            });
            let kinds = found.into_iter().enumerate().filter_map(|(kind, own)| Some((kind, own?)));
            let Some((kind, best)) = kinds.max_by(|one, other| one.1.gain.total_cmp(&other.1.gain))
            else {
                if std::mem::replace(&mut start, Start::Bold) == Start::Bold {
                    break;
                } else {
                    continue;
                }
            };
            let rule = rule(kind == 1, &best);
            if !task.grammar.permits(&rule) {
                break;
            }
            let right = both(&if kind == 0 {
                self.won_by(&best.words)
            } else {
                self.drawn_by(&best.words)
            });
            let mut decided = both(&best.words);
            let mut wrong =
                Vec::from_iter(decided.iter().zip(&sure).map(|(own, sure)| own & sure & MOVERS));
            remove(&mut wrong, &right);
            let is_ended = |game: &usize| {
                self.ends[*game]
                    .iter()
                    .any(|&row| has(&right, row) && wanted.iter().any(|own| has(own, row)))
            };
            let ended = Vec::from_iter((0..self.ends.len()).filter(is_ended));
            for row in ended.iter().flat_map(|&game| &self.ends[game]) {
                decided[row / 64] |= 1 << (row % 64);
            }
            endings.ended.push(ended);
            wanted.iter_mut().chain([&mut sure]).for_each(|own| remove(own, &decided));
            endings.errors += count(&wrong);
            endings.bits += RULE + best.literals.iter().map(Literal::bits).sum::<Bits>();
            endings.rules.push(rule);
        }
        let is_left =
            |rows: &&Vec<usize>| rows.iter().any(|&row| wanted.iter().any(|own| has(own, row)));
        endings.errors += self.ends.iter().filter(is_left).count();
        endings.bits += WRONG * endings.errors as Bits;
        endings
    }

    /// The winners' rows in which a `win` that `holds` in these rows gives them the game.
    fn won_by(&self, holds: &[u64]) -> Vec<u64> {
        let of_other = swapped(holds);
        let word = |at: usize| self.won[at] & holds[at] & (self.of_x[at] | !of_other[at]);
        (0..holds.len()).map(word).collect()
    }

    fn drawn_by(&self, holds: &[u64]) -> Vec<u64> {
        self.drawn.iter().zip(holds).map(|(own, word)| own & word).collect()
    }
}

/// The grammar's terms for what may end a game.
pub(crate) fn facts(task: &Task, moves: &Hypothesis, breadth: Breadth) -> Vec<Term> {
    let mut grammar = task.grammar.clone();
    if breadth == Breadth::Wide {
        let bans = moves.parts.iter().filter_map(|part| match part {
            Part::Forbid(ban) => Some(forbidden(ban)),
            _ => None,
        });
        let bans = Vec::from_iter(bans);
        let allowed = |so_far, ban: &Term| term("A; require(!B)", [&so_far, ban]);
        let passes = moves.parts.iter().any(|part| matches!(part, Part::Resort(_)));
        let free = passes.then(|| bans.iter().fold(term("any_move", []), allowed));
        grammar = grammar.with_places(task.setting).with("Zone", goals(task));
        grammar = grammar.with("Forbidden", bans).with("Free", free);
    }
    [grammar.terms("Ending", breadth), grammar.terms("EndingNumber", breadth)].concat()
}

/// The cells on which winning moves ended, and those that the winner always had.
fn goals(task: &Task) -> Vec<Term> {
    let wins = |side| {
        task.games
            .iter()
            .filter(move |game| game.outcome == Some(Outcome::Win(side)) && game.turns() > 0)
    };
    let board = &task.setting.initial.board;
    let reached = Player::BOTH.map(|side| {
        let lasts = wins(side).filter(|game| game.mover(game.turns() - 1) == side);
        let cells = Vec::from_iter(
            lasts.flat_map(|game| game.change(game.turns() - 1).come).map(|own| own.0),
        );
        Vec::from_iter(board.cells().filter(|at| cells.contains(at)))
    });
    let held = Player::BOTH.map(|side| {
        let is_held =
            |&at: &_| wins(side).all(|game| game.boards[game.turns()].at(at) == Some(side));
        Vec::from_iter(board.cells().filter(is_held).filter(|_| wins(side).next().is_some()))
    });
    [reached, held].iter().filter_map(|cells| region(task.setting, cells)).collect()
}

fn rule(is_draw: bool, found: &Conjunction) -> Term {
    let is_of_other = |own: &Literal| name_of(&own.term) == "opponent";
    let is_loss = !is_draw
        && 2 * found.literals.iter().filter(|own| is_of_other(own)).count()
            >= found.literals.len().max(1);
    let said = |own: &Literal| {
        let term = match (is_loss, is_of_other(own)) {
            (false, _) => own.term.clone(),
            (true, true) => own.term.args()[0].clone(),
            (true, false) => Operator::Opponent.of([own.term.clone()]),
        };
        plainly(Literal { term, ..own.clone() }).signed()
    };
    let fact = all_of(found.literals.iter().map(said)).unwrap_or_else(|| term("yes", []));
    match (is_draw, is_loss) {
        (true, _) => Operator::Draw.of([fact]),
        (_, true) => Operator::Lose.of([fact]),
        _ => Operator::Win.of([fact]),
    }
}

/// The same, with no `opponent` around a fact that is true of both players or of just one.
fn plainly(literal: Literal) -> Literal {
    let Term::Operator(Operator::Opponent, inner) = &literal.term else { return literal };
    let subject = match name_of(&inner[0]) {
        "at_least" => name_of(&inner[0].args()[0]),
        other => other,
    };
    let own = Literal { term: inner[0].clone(), ..literal.clone() };
    match subject {
        "your_turn" | "you_are" => own.negated(),
        "no_move_left" | "board_full" | "passes" | "turns" | "as_before" => own,
        _ => literal,
    }
}

/// Each row's bit in the other row of its position.
fn swapped(words: &[u64]) -> Vec<u64> {
    words.iter().map(|word| (word & MOVERS) << 1 | word >> 1 & MOVERS).collect()
}

/// Both rows of each position that has one.
fn both(words: &[u64]) -> Vec<u64> {
    words.iter().zip(swapped(words)).map(|(word, other)| word | other).collect()
}
