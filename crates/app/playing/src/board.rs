//! A game on a board, against kibitz.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use kibitz_board::{Board, Game, Outcome, Position};
use kibitz_dice::Seed;
use kibitz_games::NamedGame;
use kibitz_gomoku::{Model, Rule, Searcher, heaviest};
use kibitz_languages::english;
use kibitz_play::{Budget, Method, Thinker, move_names, random_move, thinker};
use kibitz_rules::{BoardGame, State};

use crate::contest::bare;
use crate::{Contest, picture};

/// For levels 2 to 4: enough to see a win in one, and then a beginner's and a club player's thought.
const LEVELS: [(Method, u64); 3] =
    [(Method::AlphaBeta(1), u64::MAX), (Method::Mcts, 2_000), (Method::Mcts, 60_000)];

/// How the top level and the hints choose a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Search {
    /// Solve a small game; in Gomoku, its own search; and else use both of the next two
    #[value(alias = "search")]
    Best,
    /// Alpha-beta, with an evaluation fitted to random games
    AlphaBeta,
    /// Monte Carlo tree search
    Mcts,
    /// In Gomoku, the greatest weighting value
    Weights,
}

/// A game on a board.
pub struct BoardContest {
    named: NamedGame,
    thinker: Box<dyn Thinker>,
    search: Search,
    /// If the game is Gomoku.
    searcher: Option<Searcher>,
    time: Duration,
}

impl BoardContest {
    /// kibitz thinks about a move for at most `time`.
    pub fn new(named: NamedGame, search: Search, time: Duration) -> Result<Self> {
        let gomoku = kibitz_games::find("gomoku").map(|game| game.rules());
        let is_gomoku = named.rules.as_ref().zip(gomoku).is_some_and(|(rules, gomoku)| {
            let size = rules.initial.board.size();
            size.rows().min(size.cols()) >= 5 && rules.clauses().eq(gomoku.clauses())
        });
        ensure!(is_gomoku || search != Search::Weights, "--method weights is for gomoku");
        let searcher = is_gomoku
            .then(|| Searcher::new(&Model::trained(), Rule::FiveOrMore, Searcher::USUAL_BYTES));
        Ok(Self { thinker: thinker(&named.game), named, search, searcher, time })
    }

    /// Its rules.
    pub fn game(&self) -> &BoardGame {
        &self.named.game
    }

    /// The board after the move of a `level`, and how the game will end if that is proved.
    fn think(&mut self, state: &State, level: u8, seed: u64) -> Option<(Board, Option<Outcome>)> {
        let (Position { board, to_move }, time) = (state.position(), self.time);
        let Some(index) = usize::from(level).checked_sub(2) else {
            return Some((random_move(self.game(), state, &mut Seed(seed).dice(0, 0))?, None));
        };
        let (method, steps) = match (LEVELS.get(index), self.search, &mut self.searcher) {
            (Some(&level), ..) => level,
            (_, Search::Weights, _) => {
                return Some((board.with(heaviest(state, Rule::FiveOrMore)?, Some(to_move)), None));
            }
            (_, Search::Best, Some(searcher)) => {
                let choice = searcher.choose(state, Budget::time(time))?;
                let winner = choice.forced_end.map(|turns| to_move.after(usize::from(turns < 0)));
                return Some((board.with(choice.square, Some(to_move)), winner.map(Outcome::Win)));
            }
            (_, Search::Best, None) => (Method::Best, u64::MAX),
            (_, Search::AlphaBeta, _) => (Method::AlphaBeta(u32::MAX), u64::MAX),
            (_, Search::Mcts, _) => (Method::Mcts, u64::MAX),
        };
        let advice = self.thinker.advise(state, method, Budget { steps, time }, seed)?;
        Some((advice.board, advice.value.map(|value| value.outcome())))
    }
}

impl Contest for BoardContest {
    type State = State;

    fn help(&self, start: &State) -> String {
        let rules = self.named.rules.as_ref().and_then(|rules| english::print(rules).ok());
        let example = self.moves(start).next().map_or("b2".into(), |(_, name)| name);
        format!(
            "{}Type a move such as {example}.",
            rules.map_or(String::new(), |rules| rules + "\n")
        )
    }

    /// The squares that the last move changed are in brackets.
    fn show(&self, state: &State, before: &State) -> String {
        picture(&state.board, &state.board.differences(&before.board))
    }

    fn outcome(&self, state: &State) -> Result<Option<Outcome>> {
        let outcome = self.named.game.outcome(state);
        self.named.check().map(|()| outcome)
    }

    fn moves(&self, state: &State) -> impl Iterator<Item = (State, String)> {
        let (game, boards) = (&self.named.game, self.named.game.moves(state));
        let mut all = Vec::from_iter(
            boards.iter().map(|board| game.play(state, board)).zip(move_names(state, &boards)),
        );
        all.sort_by(|a, b| a.1.cmp(&b.1));
        all.into_iter()
    }

    /// A column's letter, or the square moved to, does if only one move has it.
    fn guess(&self, state: &State, typed: &str) -> Option<State> {
        let fits = |name: &str| {
            let last = name.rsplit('-').next().unwrap_or(name);
            last == bare(typed) || last.trim_end_matches(|c: char| c.is_ascii_digit()) == typed
        };
        match &Vec::from_iter(self.moves(state).filter(|(_, name)| fits(name)))[..] {
            [(next, _)] => Some(next.clone()),
            _ => None,
        }
    }

    fn choose(
        &mut self,
        state: &State,
        level: u8,
        seed: u64,
    ) -> Result<(State, String, Option<Outcome>)> {
        let choice = self.think(state, level, seed);
        let named = |(board, end)| {
            self.moves(state)
                .find(|(next, _)| next.board == board)
                .map(|(next, name)| (next, name, end))
        };
        let choice = choice.and_then(named);
        self.named.check()?;
        choice.context("the rules allow no move")
    }
}
