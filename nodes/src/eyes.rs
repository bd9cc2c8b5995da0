//! Looking at the board, for a node with a viewpoint.

use anyhow::Result;
use kibitz_bus::msg::{Look, RequestId, View};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_rules::Board;
use kibitz_table::{BoardPose, Viewer};

use crate::convert::game::{seen_board, seen_pose};
use crate::journal::fresh_sequence;

/// How often to look at a board that stays in doubt. Each look is from a slightly new angle.
const MAX_LOOKS: u32 = 5;

pub(crate) struct Eyes {
    looks: Publisher<Look>,
    views: Inbox<View>,
    sequence: u32,
}

impl Eyes {
    pub fn new(bus: &Bus, viewer: Viewer) -> Result<Self> {
        let (looks, views) =
            (bus.publisher(topics::look(viewer))?, Inbox::of(bus, topics::view(viewer))?);
        Ok(Self { looks, views, sequence: fresh_sequence() })
    }

    /// The board, and where it lies, during the game and the turn of `when`. It never guesses.
    pub async fn look(&mut self, when: RequestId) -> Result<(Board, BoardPose)> {
        let last = self.sequence + MAX_LOOKS;
        loop {
            self.sequence += 1;
            let id = RequestId { sequence: self.sequence, ..when };
            let view = self
                .views
                .ask(&self.looks, &Look { id }, |view| (view.id == id).then_some(view))
                .await?;
            match seen_board(&view) {
                Ok(board) => return Ok((board, seen_pose(&view))),
                Err(doubt) if self.sequence == last => {
                    return Err(
                        doubt.context(format!("cannot read the board in {MAX_LOOKS} looks"))
                    );
                }
                Err(_) => {}
            }
        }
    }
}
