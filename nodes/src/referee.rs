//! The referee, who holds each view against the simulator's truth, and the truth against the rules.

use std::collections::BTreeMap;

use anyhow::Result;
use kibitz_board::{Board, Game, Position};
use kibitz_bus::msg::{RequestId, Time, Truth, Verdict, View};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_play::is_legal;
use kibitz_rules::{BoardGame, State};
use kibitz_table::Viewer;

use crate::convert::game::{board, seen_board, viewer_code};

/// A view and its frame's truth come close together, in either order, so only this many of each wait.
const KEPT: usize = 64;

#[derive(Clone)]
enum Event {
    Truth(Truth),
    View(Viewer, View),
}

/// Referees games of `game`.
pub async fn run(bus: &Bus, game: &BoardGame) -> Result<()> {
    let (mut inbox, verdicts) = (Inbox::default(), bus.publisher(topics::verdict())?);
    inbox.listen(bus, topics::truth(), Event::Truth)?;
    for viewer in Viewer::ALL {
        inbox.listen(bus, topics::view(viewer), move |view| Event::View(viewer, view))?;
    }
    let _there = bus.announce()?;

    let mut referee = Referee::new(game);
    loop {
        for verdict in referee.hear(inbox.next().await) {
            game.check()?;
            verdicts.send(&verdict)?;
        }
    }
}

struct Referee<'a> {
    game: &'a BoardGame,
    truths: BTreeMap<Time, Board>,
    /// Those whose truth has not come.
    views: Vec<(Viewer, View)>,
    /// The last game and turn that was seen to start, and from where.
    last: Option<((u32, u32), State)>,
}

impl<'a> Referee<'a> {
    fn new(game: &'a BoardGame) -> Self {
        Self { game, truths: BTreeMap::new(), views: Vec::new(), last: None }
    }

    /// The verdicts that `event` makes due.
    fn hear(&mut self, event: Event) -> Vec<Verdict> {
        let Self { truths, views, .. } = self;
        match event {
            Event::Truth(truth) => truths.extend(board(&truth.board).map(|b| (truth.stamp, b))),
            Event::View(viewer, view) => views.push((viewer, view)),
        }
        if truths.len() > KEPT {
            truths.pop_first();
        }
        views.drain(..views.len().saturating_sub(KEPT));
        let due = Vec::from_iter(views.extract_if(.., |(_, v)| truths.contains_key(&v.stamp)));
        due.iter().map(|(viewer, view)| self.verdict(*viewer, view)).collect()
    }

    fn verdict(&mut self, viewer: Viewer, view: &View) -> Verdict {
        let (board, id) = (self.truths[&view.stamp], view.id);
        if id.game == 0 {
            self.last = None;
        }
        let misread = seen_board(view).is_ok_and(|seen| seen != board);
        // An agent looks before anything moves, so its first look shows where a turn starts.
        let starts_turn = viewer != Viewer::Arm
            && id.game > 0
            && self.last.as_ref().is_none_or(|(when, _)| *when < (id.game, id.turn));
        let illegal = starts_turn && board.size() == self.game.size() && !self.follows(id, board);
        Verdict { id, viewer: viewer_code(viewer), misread, illegal }
    }

    /// Notes that a turn starts from `board`, and says whether the rules allow it.
    fn follows(&mut self, id: RequestId, board: Board) -> bool {
        let to_move = self.game.initial().to_move.after(id.turn as usize);
        let position = Position { board, to_move };
        let (game, last) = (self.game, self.last.take());
        let (state, is_allowed) = match (id.turn.checked_sub(1), last) {
            (None, _) => (game.state(position), is_legal(game, None, &position)),
            (Some(turn), Some((when, before))) if when == (id.game, turn) => {
                (game.play(&before, &board), is_legal(game, Some(&before), &position))
            }
            // It was away, and did not see where the move began.
            _ => (game.state(position), true),
        };
        self.last = Some(((id.game, id.turn), state));
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use kibitz_board::Player::{O, X};

    use super::*;
    use crate::convert::game::board_message;
    use crate::convert::stamp;

    /// The truth and the wannabe's view at a turn of the first game.
    fn frame(turn: u32, truth: &str, seen: &str) -> [Event; 2] {
        let (stamp, seen) = (stamp(turn.into()), seen.parse::<Board>().unwrap());
        let belief = |square| [None, Some(X), Some(O)].map(|p| f64::from(p == seen.at(square)));
        let view = View {
            stamp,
            id: RequestId { game: 1, turn, sequence: turn },
            rows: 3,
            cols: 3,
            beliefs: seen.size().squares().flat_map(belief).collect(),
            ..View::default()
        };
        let board = board_message(&truth.parse().unwrap());
        [Event::Truth(Truth { stamp, board }), Event::View(Viewer::Wannabe, view)]
    }

    #[test]
    fn the_verdicts_are_the_same_however_views_and_truths_interleave() {
        let game = BoardGame::new(&kibitz_games::find("hexapawn").unwrap().rules()).unwrap();
        let frames = [
            frame(0, "xxx/.../ooo", "xxx/.../ooo"),
            frame(1, ".xx/x../ooo", ".xx/.../ooo"),
            frame(2, ".xx/xoo/o..", ".xx/xoo/o.."),
        ];
        // Each bit says whether a truth or a view comes next.
        for order in (0..1_usize << 6).filter(|order| order.count_ones() == 3) {
            let mut topics = [0, 1].map(|topic| frames.iter().map(move |frame| &frame[topic]));
            let events = (0..6).filter_map(|bit| topics[order >> bit & 1].next().cloned());
            let mut referee = Referee::new(&game);
            let verdicts = events.flat_map(|event| referee.hear(event));
            assert_eq!(
                Vec::from_iter(verdicts.map(|v| (v.id.turn, v.misread, v.illegal))),
                [(0, false, false), (1, true, false), (2, false, true)],
                "{order:06b}"
            );
        }
    }
}
