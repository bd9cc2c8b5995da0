//! Finds the boards that were most probably on the table, given the rules so far: the Viterbi algorithm.

use kibitz_board::{Board, Content, Owner, Player, Position};
use kibitz_records::log::Unsure;
use kibitz_rules::{Packed, Setting};
use rustc_hash::FxHashMap;

use super::{near_readings, shapes};
use crate::Bits;
use crate::change::{Change, Shape};
use crate::evidence::{Game, count_turns};
use crate::moves::{Hypothesis, Options, differing};
use crate::stretch::Stretch;
use crate::tables::count;

/// A cell that was read wrongly, though vision was sure of it.
const MISREADING: Bits = 8.0;
/// A turn that some rule could explain, though none does yet. Dearer than a misreading, which
/// therefore explains an odd last board.
const NOVEL: Bits = 10.0;
/// A turn of a shape that no other has.
const SENSELESS: Bits = 25.0;
/// A game that starts from another position than most.
const ODD_START: Bits = 12.0;
/// Last boards that differ by less are all kept, for the outcome to choose among.
const AS_GOOD: Bits = 0.5;
/// Any change to a cell costs this much, so that a tie goes to what was read.
const LEAST_DOUBT: Bits = 0.01;
/// The cells of one board that are tried in every combination.
const MAX_UNSURE: usize = 4;
/// The readings of one board that are followed further.
const MOST_READINGS: usize = 12;
const PIECES: [Owner; 3] = [None, Some(Player::X), Some(Player::O)];

/// One reading of a board, with the cheapest way to it.
struct Node {
    board: Board,
    state: Packed,
    cost: Bits,
    /// Its predecessor's place in the layer before, and whether the turn from there is legal.
    from: usize,
    is_legal: bool,
}

struct Restorer<'a> {
    options: Options,
    start: Position,
    shapes: &'a FxHashMap<Shape, usize>,
}

/// The games `seen`, as they probably were. `trusted` are those from which the rules were learned.
///
/// Where more turns stay unexplained than boards are mended, a missing rule is the likelier cause of both,
/// and nothing is mended.
pub(crate) fn restore(
    hypothesis: &Hypothesis,
    setting: &Setting,
    stretches: &[Stretch],
    seen: &[Game],
    trusted: &[Game],
) -> Vec<Game> {
    let Some(options) = Options::new(hypothesis, setting) else { return seen.to_vec() };
    let mut restorer = Restorer { options, start: setting.initial, shapes: &shapes(trusted) };
    let legal = Vec::from_iter(seen.iter().map(|game| restorer.legal(game)));
    if 2 * legal.iter().flatten().filter(|&&own| own).count() < count_turns(seen) {
        return seen.to_vec();
    }
    let (mut all, mut unexplained) = (seen.to_vec(), 0);
    let odd = Vec::from_iter((0..seen.len()).filter(|&game| legal[game].contains(&false)));
    for &game in &odd {
        let (restored, misses) = restorer.restored(&stretches[game], &seen[game], &legal[game]);
        (all[game], unexplained) = (restored, unexplained + misses);
    }
    let mends = |game: usize| {
        seen[game].boards.iter().zip(&all[game].boards).filter(|(one, other)| one != other).count()
    };
    let is_end_mended = |&&game: &&usize| seen[game].boards.last() != all[game].boards.last();
    let ends = Vec::from_iter(odd.iter().filter(is_end_mended).copied());
    let mended: usize = odd.iter().map(|&game| mends(game)).sum();
    if unexplained > 2 * mended + 2 {
        return seen.to_vec();
    }
    // No later board bears out the mending of a last one. If many need it, games end by a rare kind of turn.
    let due = ((mended - ends.len()) * seen.len()) as f64 / count_turns(seen) as f64;
    if ends.len() as f64 > 2.0 + 4.0 * due {
        for game in ends {
            let mut boards = all[game].boards.clone();
            boards[seen[game].turns()] = seen[game].boards[seen[game].turns()];
            all[game] = Game::new(stretches[game].with(boards), &restorer.options.probe);
        }
    }
    all
}

impl Restorer<'_> {
    fn legal(&mut self, game: &Game) -> Vec<bool> {
        let states = game.states(&mut self.options.probe);
        let is_legal = |turn| {
            self.options.find(&states[turn]);
            !self.options.leading_to(game.planes(turn + 1)).is_empty()
        };
        (0..game.turns()).map(is_legal).collect()
    }

    /// The game, and how many of its turns stay unexplained.
    fn restored(&mut self, stretch: &Stretch, seen: &Game, legal: &[bool]) -> (Game, usize) {
        let mut layers: Vec<Vec<Node>> = Vec::new();
        for turn in 0..seen.boards.len() {
            let is_suspect =
                legal[turn.saturating_sub(1)..legal.len().min(turn + 1)].contains(&false);
            let mut readings = vec![(seen.boards[turn], 0.0)];
            if is_suspect {
                readings = unsure_readings(stretch, seen, turn);
                readings.extend(
                    near_readings(&seen.boards, turn).into_iter().map(|own| (own, MISREADING)),
                );
            }
            let mut layer = match layers.last() {
                None => self.first_layer(stretch, readings),
                Some(earlier) => {
                    self.next_layer(earlier, seen.mover(turn - 1), readings, is_suspect)
                }
            };
            layer.sort_by(|one, other| one.cost.total_cmp(&other.cost));
            let near = layer.partition_point(|own| own.cost <= layer[0].cost + SENSELESS);
            layer.truncate(near.min(MOST_READINGS));
            layers.push(layer);
        }
        let (mut place, mut path) = (0, Vec::new());
        for layer in layers.iter().rev() {
            path.push(&layer[place]);
            place = layer[place].from;
        }
        path.reverse();
        let mut game = Game::new(
            stretch.with(path.iter().map(|own| own.board).collect()),
            &self.options.probe,
        );
        // A board that spoils both turns beside it is probably wrong in more than one cell.
        for turn in 1..game.turns() {
            let is_senseless = |turn: usize| {
                !path[turn + 1].is_legal
                    && self.cost(&path[turn].board, &path[turn + 1].board, game.mover(turn))
                        == SENSELESS
            };
            if !path[turn].is_legal
                && !path[turn + 1].is_legal
                && (is_senseless(turn - 1) || is_senseless(turn))
            {
                game.is_sound[turn - 1..=turn].fill(false);
            }
        }
        let last = &layers[layers.len() - 1];
        let ties = last.iter().skip(1).take_while(|own| own.cost < last[0].cost + AS_GOOD);
        game.other_ends = ties.map(|own| (own.board, self.planes(&own.board))).collect();
        (game, path.iter().filter(|own| !own.is_legal).count())
    }

    fn first_layer(&self, stretch: &Stretch, mut readings: Vec<(Board, Bits)>) -> Vec<Node> {
        if readings[0].0.differences(&self.start.board).len() == 1 {
            readings.push((self.start.board, MISREADING));
        }
        let node = |(board, own): (Board, Bits)| {
            let position = Position { board, to_move: stretch.record.first };
            let cost =
                own + if position == self.start || stretch.begins_late { 0.0 } else { ODD_START };
            Node {
                board,
                state: self.options.probe.state(&position),
                cost,
                from: 0,
                is_legal: true,
            }
        };
        readings.into_iter().map(node).collect()
    }

    /// The first of `readings` is the board as it was read. If it is suspect, so is each legal move that
    /// is one cell from it.
    fn next_layer(
        &mut self,
        earlier: &[Node],
        mover: Player,
        mut readings: Vec<(Board, Bits)>,
        is_suspect: bool,
    ) -> Vec<Node> {
        let (read, mut layer) = (readings[0].0, Vec::<Node>::new());
        let read_planes = self.planes(&read);
        for (from, node) in earlier.iter().enumerate() {
            self.options.find(&node.state);
            for ways in self.options.moves().filter(|_| is_suspect) {
                let after = self.options.after(&ways[0]);
                if count(&differing(&read_planes, after, self.options.probe.width())) == 1 {
                    let board = self.options.probe.unpack(after);
                    readings.extend(
                        readings.iter().all(|own| own.0 != board).then_some((board, MISREADING)),
                    );
                }
            }
            for &(board, own) in &readings {
                let planes = self.planes(&board);
                let is_legal = !self.options.leading_to(&planes).is_empty();
                let cost = node.cost
                    + own
                    + if is_legal { 0.0 } else { self.cost(&node.board, &board, mover) };
                if layer.iter().all(|other| other.board != board || other.cost > cost) {
                    layer.retain(|other| other.board != board);
                    let state = self.options.probe.follow(&node.state, &planes);
                    layer.push(Node { board, state, cost, from, is_legal });
                }
            }
        }
        layer
    }

    /// That of a turn that the rules do not allow.
    fn cost(&self, before: &Board, after: &Board, mover: Player) -> Bits {
        let shape = Change::between(before, after).shape(mover);
        let is_plain = matches!(shape, [[0, 0 | 1], [0, 0], [0, 0]] | [[1, 1], [0 | 1, 0], [0, 0]]);
        if is_plain || self.shapes.get(&shape).is_some_and(|&count| count > 2) {
            NOVEL
        } else {
            SENSELESS
        }
    }

    fn planes(&self, board: &Board) -> Vec<u64> {
        let mut planes = Vec::new();
        self.options.probe.pack(board, &mut planes);
        planes
    }
}

/// The board as it was read, and as it may be by the beliefs of vision, with what it costs to think so.
fn unsure_readings(stretch: &Stretch, seen: &Game, turn: usize) -> Vec<(Board, Bits)> {
    let read = seen.boards[turn];
    let mut readings = vec![(read, 0.0)];
    let unsure = stretch.unsure.iter().filter(|own| own.turn == turn && read.is_plain());
    for Unsure { square, belief, .. } in unsure.take(MAX_UNSURE) {
        let most = belief.iter().copied().fold(0.0, f64::max);
        let others = PIECES.into_iter().zip(belief);
        let vary = |(piece, p): (Owner, &f64)| {
            let bits = (most / p).log2();
            let cost = if bits < MISREADING { bits.max(LEAST_DOUBT) } else { MISREADING };
            readings.iter().map(move |&(board, so_far)| (board.with(*square, piece), so_far + cost))
        };
        let is_other = |(piece, _): &(Owner, &f64)| Content::from(*piece) != read.content(*square);
        readings.extend(Vec::from_iter(others.filter(is_other).flat_map(vary)));
    }
    readings
}
