//! From the boards of one game to its turns.

use std::ops::Range;

use kibitz_board::{Board, Player};
use kibitz_records::log::{Gap, Record, Watched};

use super::Shown;
use super::step::{Deed, Habits, Step};

pub(super) struct Turns {
    /// With the sides as the frames have them.
    pub watched: Watched,
    /// Who made the game's first move, seen or not.
    pub opener: Player,
    /// For each board, the stills that show it.
    pub stills: Vec<Range<usize>>,
}

/// Nothing, unless someone has moved.
pub(super) fn of(shown: &[Shown], habits: &Habits) -> Option<Turns> {
    let mut shown = whole_turns(shown, habits);
    let first = shown.get(..2)?[0].board;
    let only_fills = habits.main() == Deed::Put && !habits.is_usual(Deed::Flip);
    let [x, o] = Player::BOTH.map(|side| first.count(side));
    let mut played = if only_fills && x.abs_diff(o) <= 1 { x + o } else { 0 };
    if (1..=2).contains(&played) {
        shown.insert(0, Shown { board: Board::empty(first.size()), stills: 0..0 });
        played = 0;
    }

    let steps =
        Vec::from_iter(shown.array_windows().map(|[a, b]| Step::between(&a.board, &b.board)));
    let mut to_move = first_mover(&steps, habits);
    let record = Record { first: to_move, boards: Vec::new(), outcome: None };
    let mut turns =
        Turns { watched: record.into(), opener: to_move.after(played), stills: Vec::new() };
    turns.leave_out(played);
    turns.push(&shown[0]);
    for (index, [before, after]) in shown.array_windows().enumerate() {
        let count = count(
            steps[index],
            to_move,
            steps.get(index + 1).and_then(|&next| mover(next, habits)),
            habits,
        );
        match halfway(&before.board, &after.board, to_move, habits) {
            Some(board) if count == 2 => turns.push(&Shown { board, stills: 0..0 }),
            _ => turns.leave_out(count - 1),
        }
        turns.push(after);
        to_move = to_move.after(count);
    }
    Some(turns)
}

impl Turns {
    fn push(&mut self, shown: &Shown) {
        if shown.stills.is_empty() {
            self.watched.notes.inferred.push(self.stills.len());
        }
        self.watched.record.boards.push(shown.board);
        self.stills.push(shown.stills.clone());
    }

    fn leave_out(&mut self, boards: usize) {
        if boards > 0 {
            self.watched.notes.gaps.push(Gap { before: self.stills.len(), boards: boards as u16 });
        }
    }
}

/// Without the boards that were seen in the middle of a turn, or before it was taken back.
fn whole_turns(shown: &[Shown], habits: &Habits) -> Vec<Shown> {
    let mut kept = Vec::<Shown>::new();
    for (index, next) in shown.iter().enumerate() {
        let later = shown.get(index + 1).map(|later| &later.board);
        while let [.., before, middle] = &kept[..]
            && is_mid_turn([&before.board, &middle.board, &next.board], later, habits)
        {
            kept.pop();
        }
        if kept.last().is_none_or(|last| last.board != next.board) {
            kept.push(next.clone());
        }
    }
    kept
}

fn is_mid_turn(
    [before, middle, next]: [&Board; 3],
    later: Option<&Board>,
    habits: &Habits,
) -> bool {
    let [first, second, both] =
        [(before, middle), (middle, next), (before, next)].map(|(a, b)| Step::between(a, b));
    let is_lifting = |step: Step| {
        matches!(step.deeds(), Some((Deed::Remove, _))) && habits.main() != Deed::Remove
    };
    if is_lifting(first) || before == next {
        return true;
    }
    if is_lifting(second) {
        if first.mover().is_some_and(|side| second.left(side) > 0) {
            return false;
        }
        // The pieces may have been captured by the last move, or be making way for the next.
        let with_next =
            later.map(|later| habits.cost(first) + habits.cost(Step::between(middle, later)));
        let with_last =
            habits.cost(both) + later.map_or(0.0, |later| habits.cost(Step::between(next, later)));
        return with_next.is_none_or(|with_next| with_last <= with_next);
    }
    let Some(side) = first.mover().filter(|&side| second.mover() == Some(side)) else {
        return false;
    };
    // One piece goes on, or more are turned over, or a second one moves with nothing else changed, as in castling.
    let is_usual = second
        .deeds()
        .and_then(|(_, side_effect)| side_effect)
        .is_none_or(|deed| habits.is_usual(deed));
    both.deeds().is_some() && is_usual || second.left(side) > 0 && second.left(side.opponent()) == 0
}

/// The side that made all of a step. Where pieces are turned over, the other's may have come and changed colour.
fn mover(step: Step, habits: &Habits) -> Option<Player> {
    step.mover().filter(|_| !habits.is_usual(Deed::Flip) || step.gain() <= 1)
}

/// By the first step that is one side's alone.
fn first_mover(steps: &[Step], habits: &Habits) -> Player {
    let mut turns = 0;
    for step in steps {
        match mover(*step, habits) {
            Some(side) => return side.after(turns),
            None => turns += least_turns(*step, habits),
        }
    }
    let more = |step: &Step| Player::BOTH.into_iter().rev().max_by_key(|&side| step.came(side));
    steps.first().and_then(more).unwrap_or(Player::X)
}

fn least_turns(step: Step, habits: &Habits) -> usize {
    match step.is_removal() {
        true if habits.main() == Deed::Remove => 1,
        false if habits.is_usual(Deed::Flip) && step.gain() > 0 => step.gain() as usize,
        _ => (Player::BOTH.iter().map(|&side| step.came(side) as usize).sum::<usize>()).max(2),
    }
}

/// How many turns a step has, when `to_move` makes the first, and `next` the one after the last.
fn count(step: Step, to_move: Player, next: Option<Player>, habits: &Habits) -> usize {
    if let Some(side) = mover(step, habits) {
        return if side == to_move { 1 } else { 2 };
    }
    match least_turns(step, habits) {
        turns if next.is_none_or(|next| next == to_move.after(turns)) => turns,
        // Castling is two arrivals in one turn, and a piece that was captured at once is none.
        turns if turns > 2 => turns - 1,
        turns => turns + 1,
    }
}

/// The board between two turns, if it is beyond question.
fn halfway(before: &Board, after: &Board, to_move: Player, habits: &Habits) -> Option<Board> {
    let step = Step::between(before, after);
    if step.came(to_move) == 0 {
        let is_pass = habits.main() == Deed::Put && step.deeds().is_some();
        return is_pass.then_some(*before);
    }
    let own = Some(to_move);
    let halfway =
        Board::from_fn(before.size(), |square| match (before.at(square), after.at(square)) {
            (was, now) if was == own && now != own => None,
            (_, now) if now == own => own,
            (was, _) => was,
        });
    let is_quiet = |a, b| Step::between(a, b).deeds() == Some((habits.main(), None));
    (!habits.is_usual(Deed::Flip) && is_quiet(before, &halfway) && is_quiet(&halfway, after))
        .then_some(halfway)
}
