//! Looking at the board, for an agent.

use std::time::Duration;

use anyhow::Result;
use kibitz_board::Board;
use kibitz_bus::msg::{Help, Look, RequestId, View};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_table::{Table, Viewer};

use crate::convert::game::{can_be_mended, seen_board};
use crate::journal::fresh_sequence;

/// How long a person gets between two rounds of looks, and how many rounds.
pub(crate) const PAUSE: Duration = Duration::from_secs(1);
const MAX_ROUNDS: u32 = 600;

pub(crate) struct Eyes {
    looks: Publisher<Look>,
    views: Inbox<View>,
    help: Publisher<Help>,
    sequence: u32,
    /// The angle from which the last look was clear. Glare that spoiled one stays for a while.
    angle: u8,
}

impl Eyes {
    pub fn new(bus: &Bus, viewer: Viewer) -> Result<Self> {
        let (looks, views) =
            (bus.publisher(topics::look(viewer))?, Inbox::of(bus, topics::view(viewer))?);
        Ok(Self {
            looks,
            views,
            help: bus.publisher(topics::help(viewer))?,
            sequence: fresh_sequence(),
            angle: 0,
        })
    }

    /// The board during the game and the turn of `when`. It never guesses: it looks from every
    /// angle, and then asks a person.
    pub async fn look(&mut self, when: RequestId) -> Result<Board> {
        let (first, mut looks) = (RequestId { sequence: self.sequence + 1, ..when }, 0);
        loop {
            self.sequence += 1;
            let id = RequestId { sequence: self.sequence, ..when };
            let look = Look { id, angle: self.angle };
            let view =
                self.views.ask(&self.looks, &look, |view| (view.id == id).then_some(view)).await?;
            let doubt = match seen_board(&view) {
                Ok(board) => return Ok(board),
                Err(doubt) => doubt,
            };
            (self.angle, looks) = ((self.angle + 1) % Table::ANGLES, looks + 1);
            if looks % u32::from(Table::ANGLES) == 0 {
                if !can_be_mended(view.status) || looks / u32::from(Table::ANGLES) == MAX_ROUNDS {
                    return Err(doubt.context(format!("cannot read the board in {looks} looks")));
                }
                let words = format!(
                    "Clear the camera's view, and set each piece in the middle of its square ({doubt})."
                );
                self.help.send(&Help { id: first, words, ..Help::default() })?;
                tokio::time::sleep(PAUSE).await;
            }
        }
    }
}
