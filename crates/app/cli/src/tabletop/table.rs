//! The table and the keyboard, as one stream of events.

use anyhow::Result;
use kibitz_board::Board;
use kibitz_people::{Look, Steadiness};
use kibitz_terminal::{say, typed};
use tokio::sync::mpsc;

/// What looks at a board, and may have an arm.
#[expect(async_fn_in_trait, reason = "a table is attended on one thread")]
pub trait Station {
    /// Takes one look.
    async fn look(&mut self) -> Result<Look>;

    /// Is told the first board that has come to rest.
    async fn begin(&mut self, _board: &Board) -> Result<()> {
        Ok(())
    }

    /// Has the arm make the board `board`, and says whether there is one.
    async fn lay_out(&mut self, _board: &Board) -> Result<bool> {
        Ok(false)
    }

    /// Whether the person's hand is a simulated one.
    fn is_simulated(&self) -> bool {
        false
    }

    /// Has the simulated hand make the board `board`.
    async fn play_by_hand(&mut self, _board: &Board) -> Result<()> {
        Ok(())
    }
}

/// What happens next at the table.
pub enum Event {
    /// The hands have gone, and left this board.
    Board(Board),
    /// A line was typed. It is in lower case, and trimmed.
    Line(String),
    /// In simulation, there is nothing more to type.
    End,
}

pub struct Tabletop<S> {
    station: S,
    steadiness: Steadiness,
    lines: mpsc::Receiver<String>,
    /// The last board that came to rest.
    pub board: Board,
    /// Whether that is all that has happened. A script's next line waits for it.
    is_settled: bool,
}

/// Looks until a board has come to rest that is new, or has been under a hand.
async fn settle(station: &mut impl Station, steadiness: &mut Steadiness) -> Result<Board> {
    loop {
        match steadiness.take(station.look().await?) {
            Some(Look::Board(board)) => return Ok(board),
            Some(Look::Doubt(words)) => say(words)?,
            _ => {}
        }
    }
}

impl<S: Station> Tabletop<S> {
    /// Waits for the first board.
    pub async fn new(mut station: S) -> Result<Self> {
        let (lines, mut steadiness) = (typed::lines(), Steadiness::default());
        let board = settle(&mut station, &mut steadiness).await?;
        station.begin(&board).await?;
        Ok(Self { station, steadiness, lines, board, is_settled: true })
    }

    /// Whether the person's hand is a simulated one.
    pub fn is_simulated(&self) -> bool {
        self.station.is_simulated()
    }

    async fn settle(&mut self) -> Result<Board> {
        self.board = settle(&mut self.station, &mut self.steadiness).await?;
        self.is_settled = true;
        Ok(self.board)
    }

    pub async fn next(&mut self) -> Result<Event> {
        if self.is_simulated() {
            // Only what is typed can move the simulated hand.
            return Ok(match self.is_settled {
                true => self.lines.recv().await.map_or(Event::End, Event::Line),
                false => Event::Board(self.settle().await?),
            });
        }
        let mut lines = std::mem::replace(&mut self.lines, mpsc::channel(1).1);
        let event = tokio::select! {
            Some(line) = lines.recv(), if self.is_settled => Ok(Event::Line(line)),
            board = self.settle() => board.map(Event::Board),
        };
        self.lines = lines;
        event
    }

    /// Has the arm make the board `board`, and says whether there is one. Either way, the next event is
    /// a board.
    pub async fn lay_out(&mut self, board: &Board) -> Result<bool> {
        (self.steadiness, self.is_settled) = (Steadiness::default(), false);
        self.station.lay_out(board).await
    }

    /// In simulation, has the hand make the board `board`.
    pub async fn play_by_hand(&mut self, board: &Board) -> Result<()> {
        if self.is_simulated() && *board != self.board {
            (self.steadiness, self.is_settled) = (Steadiness::default(), false);
            self.station.play_by_hand(board).await?;
        }
        Ok(())
    }
}
