//! A table that people sit at: a robot's, real or simulated, or one with only a webcam.

mod camera;
mod hands;
mod playing;
mod table;
mod teaching;

use anyhow::Result;
use kibitz_playing::BoardContest;
use kibitz_rules::State;
use kibitz_teaching::Lesson;
use kibitz_terminal::{Interrupted, signals};

pub use self::camera::Camera;
pub use self::table::Station;
use self::table::Tabletop;
use crate::session::Session;

/// What the people have sat down to do.
pub enum Activity {
    /// To play against kibitz, from this position.
    Play(Session, Box<BoardContest>, State),
    /// To teach it. The seed decides between equal moves, if they then play.
    Teach(Box<Lesson>, u64),
}

impl Activity {
    /// Does it, until it ends or the person interrupts it.
    pub async fn at(self, station: impl Station) -> Result<()> {
        let work = async {
            let table = &mut Tabletop::new(station).await?;
            match self {
                Self::Play(session, mut contest, start) => {
                    playing::play(&session, &mut contest, start, table).await
                }
                Self::Teach(mut lesson, seed) => teaching::teach(&mut lesson, table, seed).await,
            }
        };
        tokio::select! {
            result = work => result,
            () = signals::interruption()? => Err(Interrupted("interrupted".into()).into()),
        }
    }
}
