//! The referee, who holds each view against the simulator's truth, and the truth against the rules.

use std::collections::BTreeMap;

use anyhow::Result;
use kibitz_bus::msg::{Truth, Verdict, View};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_play::is_legal;
use kibitz_rules::{BoardGame, Game, Position};
use kibitz_table::Viewer;

use crate::convert::game::{board, seen_board, viewer_code};

/// A view and its frame's truth come close together, in either order, so only this many of each wait.
const KEPT: usize = 64;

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

    let (mut truths, mut views, mut last) = (BTreeMap::new(), Vec::new(), None);
    loop {
        match inbox.next().await {
            Event::Truth(truth) => {
                truths.extend(board(&truth.board).map(|board| (truth.stamp, board)));
            }
            Event::View(viewer, view) => views.push((viewer, view)),
        }
        if truths.len() > KEPT {
            truths.pop_first();
        }
        views.drain(..views.len().saturating_sub(KEPT));
        for (viewer, view) in views.extract_if(.., |(_, view)| truths.contains_key(&view.stamp)) {
            let (board, id) = (truths[&view.stamp], view.id);
            if id.game == 0 {
                last = None;
            }
            let misread = seen_board(&view).is_ok_and(|seen| seen != board);
            // An agent looks before anything moves, so its first look shows where a turn starts.
            let starts_turn = viewer != Viewer::Arm
                && id.game > 0
                && last.is_none_or(|(when, _)| when < (id.game, id.turn));
            let illegal = starts_turn && board.size() == game.size() && {
                let position =
                    Position { board, to_move: game.initial().to_move.after(id.turn as usize) };
                let before = last.replace(((id.game, id.turn), position));
                match (id.turn.checked_sub(1), before) {
                    (None, _) => !is_legal(game, None, &position),
                    (Some(turn), Some((when, before))) if when == (id.game, turn) => {
                        !is_legal(game, Some(&before), &position)
                    }
                    // It was away, and did not see where the move began.
                    _ => false,
                }
            };
            game.check()?;
            verdicts.send(&Verdict { id, viewer: viewer_code(viewer), misread, illegal })?;
        }
    }
}
