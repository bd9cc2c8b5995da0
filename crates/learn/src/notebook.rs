use std::collections::BTreeMap;

use kibitz_rules::log::Record;
use kibitz_rules::{Board, Outcome, Player};

/// What a watcher has seen and been told. Notes may come in any order, and more than once.
#[derive(Debug, Clone, Default)]
pub struct Notebook {
    games: BTreeMap<u32, Page>,
}

#[derive(Debug, Clone, Default)]
struct Page {
    first: Option<Player>,
    boards: BTreeMap<u32, Board>,
    label: Option<(u32, Outcome)>,
    is_closed: bool,
}

impl Notebook {
    /// Notes whose turn it was.
    pub fn note_side(&mut self, game: u32, turn: u32, to_move: Player) {
        self.page(game).first = Some(to_move.after(turn as usize));
    }

    /// Notes the board at the start of a turn.
    pub fn note_board(&mut self, game: u32, turn: u32, board: Board) {
        self.page(game).boards.insert(turn, board);
    }

    /// Notes that the game was over at the start of a turn.
    pub fn note_outcome(&mut self, game: u32, turn: u32, outcome: Outcome) {
        self.page(game).label = Some((turn, outcome));
    }

    /// Notes that a game to learn from has no more turns.
    pub fn close(&mut self, game: u32) {
        self.page(game).is_closed = true;
    }

    /// Whether the game's outcome is known.
    pub fn has_outcome(&self, game: u32) -> bool {
        self.games.get(&game).is_some_and(|page| page.label.is_some())
    }

    /// A closed game. If a board is missing, it is the unfinished game that came before the gap.
    pub fn record(&self, game: u32) -> Option<Record> {
        let page = self.games.get(&game).filter(|page| page.is_closed)?;
        let boards: Vec<Board> = (0..).map_while(|turn| page.boards.get(&turn).copied()).collect();
        let last = boards.len().checked_sub(1)?;
        let outcome = page.label.filter(|&(turn, _)| turn as usize == last).map(|label| label.1);
        Some(Record { first: page.first?, boards, outcome })
    }

    /// Every closed game, in order.
    pub fn records(&self) -> Vec<Record> {
        self.games.keys().filter_map(|&game| self.record(game)).collect()
    }

    fn page(&mut self, game: u32) -> &mut Page {
        self.games.entry(game).or_default()
    }
}
