use std::collections::BTreeMap;

use kibitz_board::{Board, Outcome, Player, Square};
use kibitz_records::log::{Notes, Record, Unsure, Watched};

/// What a watcher has seen and been told. Notes may come in any order, and more than once.
#[derive(Debug, Clone, Default)]
pub struct Notebook {
    games: BTreeMap<u32, Page>,
}

#[derive(Debug, Clone, Default)]
struct Page {
    first: Option<Player>,
    boards: BTreeMap<u32, (Board, Vec<Unsure>)>,
    label: Option<(u32, Outcome)>,
    is_closed: bool,
}

impl Notebook {
    /// Notes whose turn it was.
    pub fn note_side(&mut self, game: u32, turn: u32, to_move: Player) {
        self.page(game).first = Some(to_move.after(turn as usize));
    }

    /// Notes the board at the start of a turn, with vision's belief about each square that it was
    /// not sure of. Of several looks, the surest counts.
    pub fn note_board(
        &mut self,
        game: u32,
        turn: u32,
        board: Board,
        unsure: &[(Square, [f64; 3])],
    ) {
        let unsure =
            unsure.iter().map(|&(square, belief)| Unsure { turn: turn as usize, square, belief });
        let (look, boards) = ((board, Vec::from_iter(unsure)), &mut self.page(game).boards);
        if boards.get(&turn).is_none_or(|earlier| look.1.len() <= earlier.1.len()) {
            boards.insert(turn, look);
        }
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
    fn game(&self, game: u32) -> Option<Watched> {
        let page = self.games.get(&game).filter(|page| page.is_closed)?;
        let (boards, unsure): (Vec<_>, Vec<_>) =
            (0..).map_while(|turn| page.boards.get(&turn).cloned()).unzip();
        let last = boards.len().checked_sub(1)?;
        let outcome = page.label.filter(|&(turn, _)| turn as usize == last).map(|label| label.1);
        Some(Watched {
            record: Record { first: page.first?, boards, outcome },
            notes: Notes { unsure: unsure.concat(), ..Notes::default() },
        })
    }

    /// Every closed game, in order.
    pub fn games(&self) -> Vec<Watched> {
        self.games.keys().filter_map(|&game| self.game(game)).collect()
    }

    fn page(&mut self, game: u32) -> &mut Page {
        self.games.entry(game).or_default()
    }
}
