use std::collections::BTreeMap;

use kibitz_board::{Board, Player, Square};
use kibitz_records::log::{Log, Notes, Record, Unsure, Watched};
use kibitz_records::{Answer, Asked, Reply};

/// What a watcher has seen and been told. Notes may come in any order, and more than once.
#[derive(Debug, Clone, Default)]
pub struct Notebook {
    games: BTreeMap<u32, Page>,
}

#[derive(Debug, Clone, Default)]
struct Page {
    first: Option<Player>,
    boards: BTreeMap<u32, (Board, Vec<Unsure>)>,
    /// What was said of the board at the start of a turn.
    label: Option<(u32, Reply)>,
    closed_as: Option<Closed>,
}

/// What a page of a [`Notebook`] has turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Closed {
    /// A game to learn from.
    Game,
    /// A turn that was tried, from a position that was set up.
    Question,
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

    /// Notes what was said of the board at the start of a turn.
    pub fn note_label(&mut self, game: u32, turn: u32, reply: Reply) {
        self.page(game).label = Some((turn, reply));
    }

    /// Notes that a game or a question has no more turns.
    pub fn close(&mut self, game: u32, closed_as: Closed) {
        self.page(game).closed_as = Some(closed_as);
    }

    /// Whether anything was said of the game.
    pub fn has_label(&self, game: u32) -> bool {
        self.games.get(&game).is_some_and(|page| page.label.is_some())
    }

    /// Every closed game and question, in order. If a board is missing, a game is the unfinished one that
    /// came before the gap, and a question is left out.
    pub fn log(&self) -> Log {
        let mut log = Log::default();
        for page in self.games.values() {
            let (boards, unsure): (Vec<_>, Vec<_>) =
                (0..).map_while(|turn| page.boards.get(&turn).cloned()).unzip();
            let Some(first) = page.first.filter(|_| !boards.is_empty()) else { continue };
            let label = page.label.filter(|&(turn, _)| turn as usize + 1 == boards.len());
            match (page.closed_as, label.map(|label| label.1)) {
                (Some(Closed::Game), reply) => log.games.push(Watched {
                    record: Record {
                        first,
                        boards,
                        outcome: reply.and_then(Reply::standing).flatten(),
                    },
                    notes: Notes { unsure: unsure.concat(), ..Notes::default() },
                }),
                (Some(Closed::Question), Some(reply)) if boards.len() > 1 => {
                    log.answers.push(Answer { asked: Asked { first, boards }, reply })
                }
                _ => {}
            }
        }
        log
    }

    fn page(&mut self, game: u32) -> &mut Page {
        self.games.entry(game).or_default()
    }
}
