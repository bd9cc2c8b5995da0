//! A game on a board, against kibitz.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_dice::Seed;
use kibitz_engine::{Method, Thinker, thinker};
use kibitz_games::NamedGame;
use kibitz_gomoku::{Model, Rule, Searcher, heaviest};
use kibitz_languages::english;
use kibitz_play::{Budget, MoveNotation, random_move};
use kibitz_rules::{BoardGame, Notation, Setting, State};

use crate::practising::Background;
use crate::sides::{hands, key};
use crate::{Contest, Typed, diagram};

/// For levels 2 to 4: enough to see a win in one, and then a beginner's and a club player's thought.
const LEVELS: [(Method, u64); 3] =
    [(Method::Prover(1), u64::MAX), (Method::Suited, 2_000), (Method::Suited, 60_000)];

/// The first move of a new game waits so long for the first of its practice.
const PATIENCE: Duration = Duration::from_secs(4);

/// Rules of up to so many words are shown unasked.
const SHORT_RULES: usize = 200;

/// How the top level and the hints choose a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Search {
    /// Solve a small game; in Gomoku, its own search; and else whichever of the next two has done better in practice
    #[value(alias = "search")]
    Best,
    /// Alpha-beta, with an evaluation learned in practice
    AlphaBeta,
    /// Monte Carlo tree search
    Mcts,
    /// In Gomoku, the greatest weighting value
    Weights,
}

/// A game on a board.
pub struct BoardContest {
    named: NamedGame,
    /// The game's, perhaps with other names for the cells.
    setting: Setting,
    notation: MoveNotation,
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
            let size = rules.setting.size();
            size.rows().min(size.cols()) >= 5 && rules.is_played_as(&gomoku)
        });
        ensure!(is_gomoku || search != Search::Weights, "--method weights is for gomoku");
        let searcher = is_gomoku
            .then(|| Searcher::new(&Model::trained(), Rule::FiveOrMore, Searcher::USUAL_BYTES));
        let setting = named.game.setting().clone();
        let notation = MoveNotation::new(&setting);
        Ok(Self { thinker: thinker(&named.game), named, setting, notation, search, searcher, time })
    }

    /// With the cells named as at any table, where kibitz also says what to put right.
    pub fn at_table(mut self) -> Self {
        self.setting.notation = Notation::RowsDown;
        Self { notation: MoveNotation::new(&self.setting), ..self }
    }

    fn english(&self) -> Option<String> {
        english::print(self.named.rules.as_ref()?).ok()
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
            (_, Search::AlphaBeta, _) => (Method::AlphaBeta, u64::MAX),
            (_, Search::Mcts, _) => (Method::Mcts, u64::MAX),
        };
        let wants_practice = match method {
            Method::Prover(_) | Method::Mcts => false,
            Method::AlphaBeta => true,
            Method::Suited | Method::Best => self.thinker.wants_practice(),
        };
        let practice = wants_practice.then(|| Background::of(&self.named)).flatten();
        if let Some(evaluation) = practice.and_then(|own| own.evaluation(PATIENCE)) {
            self.thinker.use_evaluation(evaluation);
        }
        let advice = self.thinker.advise(state, method, Budget { steps, time }, seed)?;
        Some((advice.board, advice.value.map(|value| value.outcome())))
    }
}

impl Contest for BoardContest {
    type State = State;

    fn rules(&self) -> String {
        match self.english() {
            Some(rules) => rules.trim_end().into(),
            None => {
                "kibitz cannot put these rules into English. Type moves to see what they allow."
                    .into()
            }
        }
    }

    fn side(&self, side: Player) -> String {
        self.setting.side_name(side)
    }

    fn help(&self, start: &State) -> String {
        let rules = self.english().filter(|rules| rules.split_whitespace().count() <= SHORT_RULES);
        let example = self.moves(start).next().map_or("b2".into(), |(_, name)| name);
        let rules = rules.map_or(String::new(), |rules| rules + "\n");
        format!("{rules}{}Type a move such as {example}.", key(&self.setting))
    }

    /// The squares that the last move changed are in brackets.
    fn show(&self, state: &State, before: &State) -> String {
        let board = diagram(&self.setting, &state.board, &state.board.differences(&before.board));
        match hands(self.game(), state) {
            Some(hands) => format!("{board}\n\n{hands}"),
            None => board,
        }
    }

    fn outcome(&self, state: &State) -> Result<Option<Outcome>> {
        let outcome = self.named.game.outcome(state);
        self.named.check().map(|()| outcome)
    }

    fn moves(&self, state: &State) -> impl Iterator<Item = (State, String)> {
        let boards = self.game().moves(state);
        let mut all = Vec::from_iter(self.notation.names(state, &boards).into_iter().zip(boards));
        // 9-13 comes before 10-14.
        let number = |name: &str| name.split(['-', 'x']).next()?.parse::<u16>().ok();
        all.sort_by_cached_key(|(name, _)| (number(name), name.clone()));
        all.into_iter().map(|(name, board)| (self.game().play(state, &board), name))
    }

    fn typed(&self, state: &State, line: &str) -> Typed<State> {
        let boards = self.game().moves(state);
        match &self.notation.read(state, &boards, line)[..] {
            [] => Typed::Illegal,
            &[index] => Typed::Move(self.game().play(state, &boards[index])),
            several => {
                let names = self.notation.names(state, &boards);
                let mut names = Vec::from_iter(several.iter().map(|&index| names[index].clone()));
                names.sort();
                Typed::Ambiguous(names)
            }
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
