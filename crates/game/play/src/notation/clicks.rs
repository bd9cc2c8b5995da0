//! Turns as a person clicks them: the piece, each landing, and then whatever is left to choose.

use kibitz_board::{Board, Position, Square};
use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::{Edit, Step};
use super::write::{Capture, captures};

/// One click of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Click {
    /// Picks the piece up.
    Lift(Square),
    /// Puts that piece down again, and takes the one that it has jumped.
    Land(Square, Option<Square>),
    /// Puts a piece there, or changes the one that is there.
    Put(Square),
    /// Takes the piece off.
    Remove(Square),
}

impl Click {
    /// Where it is.
    pub fn square(self) -> Square {
        let (Self::Lift(at) | Self::Land(at, _) | Self::Put(at) | Self::Remove(at)) = self;
        at
    }
}

/// One order in which to click a turn.
struct Order {
    turn: usize,
    /// The clicks for one piece, which are always asked for.
    first: Vec<Click>,
    /// Those for each other change, which are asked for only if there is a choice.
    rest: Vec<Vec<Click>>,
}

/// For each of the boards that follow `position`, the series of clicks that make it. That of a pass is
/// empty. Turns that differ only in a kind, as promotions do, have the same clicks.
pub fn clicks(position: &Position, nexts: &[Board]) -> Vec<Vec<Vec<Click>>> {
    let edits = Vec::from_iter(nexts.iter().map(|next| Edit::between(position, next)));
    let mut each = Vec::new();
    for (turn, capture) in captures(&position.board, &edits).iter().enumerate() {
        each.push(orders(turn, &position.board, &edits[turn], capture));
    }
    prefer_distinct_beginnings(&mut each);
    let mut alike: FxHashMap<&[Click], Vec<&Order>> = FxHashMap::default();
    for order in each.iter().flatten() {
        alike.entry(&order.first).or_default().push(order);
    }
    let mut series = vec![Vec::new(); nexts.len()];
    for order in each.iter().flatten() {
        let rivals = &alike[&order.first[..]];
        let mut clicks = order.first.clone();
        for part in &order.rest {
            if !rivals.iter().all(|rival| rival.rest.contains(part)) {
                clicks.extend(part);
            }
        }
        series[order.turn].push(clicks);
    }
    series
}

fn orders(turn: usize, before: &Board, edit: &Edit, capture: &Capture) -> Vec<Order> {
    let mut parts = Vec::from_iter(edit.steps.iter().chain(&edit.turned).map(step_clicks));
    if let (Capture::Chain(_), Some(jumps)) = (capture, edit.jumps(before)) {
        let mut orders = Vec::new();
        for path in jumps.paths_to(edit.steps[0].to) {
            let mut first = vec![parts[0][0]];
            first.extend(path.iter().map(|hop| Click::Land(hop.landing, Some(hop.over))));
            orders.push(Order { turn, first, rest: parts[1..].to_vec() });
        }
        if !orders.is_empty() {
            return orders;
        }
    }
    parts.extend(edit.removed.iter().map(|&square| vec![Click::Remove(square)]));
    if parts.is_empty() {
        return vec![Order { turn, first: Vec::new(), rest: Vec::new() }];
    }
    // The boards do not tell which of two like steps comes first.
    let sort = |step: &Step| (step.piece.owner(), step.from.is_some());
    let later =
        (1..edit.steps.len()).filter(|&index| sort(&edit.steps[index]) == sort(&edit.steps[0]));
    let beginning_with = |index| {
        let mut rest = parts.clone();
        Order { turn, first: rest.remove(index), rest }
    };
    std::iter::once(0).chain(later).map(beginning_with).collect()
}

fn step_clicks(step: &Step) -> Vec<Click> {
    match step.from {
        Some(from) => vec![Click::Lift(from), Click::Land(step.to, None)],
        None => vec![Click::Put(step.to)],
    }
}

/// Castling begins with the king, because the rook's step is a whole turn of its own.
fn prefer_distinct_beginnings(each: &mut [Vec<Order>]) {
    let single = each.iter().flatten().filter(|order| order.rest.is_empty());
    let whole = FxHashSet::from_iter(single.map(|order| order.first.clone()));
    for orders in each {
        if orders.iter().any(|order| !whole.contains(&order.first)) {
            orders.retain(|order| !whole.contains(&order.first));
        }
    }
}

#[cfg(test)]
mod tests {
    use kibitz_board::{Game, Legend, Player};
    use kibitz_dice::Seed;

    use super::*;
    use crate::{random_move, square_name};

    /// The squares of each series, for each of `nexts`.
    fn clicked(board: &str, nexts: &[&str]) -> Vec<String> {
        let read = |text: &str| Legend::new("xKRQ", "o", "*").unwrap().read(text).unwrap();
        let position = Position { board: read(board), to_move: Player::X };
        let name = |click: &Click| square_name(click.square());
        let names = |series: &Vec<Click>| Vec::from_iter(series.iter().map(name)).join(" ");
        let all = clicks(&position, &Vec::from_iter(nexts.iter().map(|next| read(next))));
        all.iter().map(|each| Vec::from_iter(each.iter().map(names)).join(" or ")).collect()
    }

    #[test]
    fn castling_is_the_kings_step() {
        assert_eq!(clicked("K..R", &[".RK.", "KR..", ".K.R"]), ["a1 c1", "d1 b1", "a1 b1"]);
    }

    #[test]
    fn a_capture_is_clicked_only_where_there_is_a_choice() {
        assert_eq!(clicked("oo./...", &["..x/...", "oo./..."]), ["c1", ""]);
        assert_eq!(clicked("oo./...", &["o.x/...", ".ox/..."]), ["c1 b1", "c1 a1"]);
        assert_eq!(clicked("x..", &["*x.", ".x*"]), ["a1 b1 a1", "a1 b1 c1"]);
        assert_eq!(clicked("x.", &[".Q", ".R"]), ["a1 b1", "a1 b1"]);
    }

    #[test]
    fn a_ring_of_jumps_goes_either_way() {
        assert_eq!(
            clicked("..x../.o.o./...../.o.o./.....", &["..x../...../...../...../....."]),
            ["c1 a3 c5 e3 c1 or c1 e3 c5 a3 c1"]
        );
    }

    /// Every turn has clicks, and only the choices of a promotion share theirs.
    fn assert_told_apart(position: &Position, nexts: &[Board]) {
        let mut seen: FxHashMap<Vec<Square>, &Board> = FxHashMap::default();
        for (next, each) in nexts.iter().zip(clicks(position, nexts)) {
            assert!(!each.is_empty(), "{position}: {next}");
            for series in each {
                let squares = Vec::from_iter(series.iter().map(|click| click.square()));
                let other = seen.entry(squares).or_insert(next);
                let same_owners = next.rows() == other.rows();
                assert!(same_owners && next.differences(other).len() <= 1, "{position}: {next}");
            }
        }
    }

    #[test]
    fn in_random_games_each_turn_has_clicks_of_its_own() {
        let names = "chess checkers international-draughts go:5 nine-mens-morris amazons xiangqi \
            lines-of-action fox-and-geese othello jumpers clobber";
        for name in names.split(' ') {
            let game = kibitz_games::open(name.as_ref()).unwrap().game;
            let (mut state, mut dice) = (game.initial(), Seed(1).dice(0, 0));
            for _ in 0..if name == "amazons" { 10 } else { 1000 } {
                assert_told_apart(&state, &game.moves(&state));
                state = game.play(&state, &random_move(&game, &state, &mut dice).unwrap());
                if game.outcome(&state).is_some() {
                    state = game.initial();
                }
            }
        }
    }
}
