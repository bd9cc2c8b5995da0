//! A game on a board or of heaps, and where it starts.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use kibitz_board::{Board, Game, Player, Position};
use kibitz_games::NamedGame;
use kibitz_heaps::{HeapGame, Kind, Strategy};
use kibitz_playing::numbers;
use kibitz_rules::State;
use tracing::warn;

use crate::formulas;

#[derive(Debug, clap::Args)]
pub struct Start {
    /// A built-in game, a rules file, or a heap game: takeaway, nim, nimble, turning-turtles, northcott
    /// or hackenbush
    rules: PathBuf,
    /// Start at this board, such as xx./oo./..., or at these numbers, such as 3,4,5
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Who moves there [default: as at the game's start]
    #[arg(long, value_name = "x|o", value_parser = side)]
    to_move: Option<Player>,
    /// In a heap game, the player who makes the last move loses
    #[arg(long)]
    misere: bool,
    /// In a heap game, go by this formula, strategy file or CSV file of examples [default: learn one]
    #[arg(long)]
    strategy: Option<String>,
}

pub enum Started {
    Board(Box<NamedGame>, State),
    Heaps(HeapGame, Strategy, Vec<u32>, Player),
}

pub fn side(text: &str) -> Result<Player, String> {
    Player::try_from(text.to_owned())
}

impl Start {
    pub fn read(&self) -> Result<Started> {
        if let Some(kind) = self.rules.to_str().and_then(Kind::find) {
            return self.heaps(HeapGame { kind, is_misere: self.misere });
        }
        let named = kibitz_games::open(&self.rules)?.with_warnings();
        ensure!(
            !self.misere && self.strategy.is_none(),
            "--misere and --strategy are for heap games, such as nim"
        );
        let Position { board: usual, to_move } = named.game.initial().position();
        let board = self
            .from
            .as_ref()
            .map_or(Ok(usual), |text| text.trim().parse::<Board>())
            .context("--from")?;
        ensure!(
            board.size() == usual.size(),
            "--from: the board is {}, but the game's is {}",
            board.size(),
            usual.size()
        );
        let state = named.game.state(Position { board, to_move: self.to_move.unwrap_or(to_move) });
        Ok(Started::Board(named.into(), state))
    }

    fn heaps(&self, game: HeapGame) -> Result<Started> {
        let start = self.from.as_deref().map_or(Some(game.kind.start()), numbers);
        let start = start.context("--from must be whole numbers, such as 3,4,5")?;
        if let Some(objection) = game.kind.objection(&start) {
            bail!("--from: {objection}");
        }
        let mut strategy = match &self.strategy {
            Some(given) => {
                let formula = formulas::given(given, start.len())?;
                warn!("the formula is taken on trust; `kibitz strategy check` tests it");
                Strategy::by(game, formula)
            }
            None => Strategy::learned(game, start.len()),
        };
        strategy.is_p(&start).ok_or_else(|| {
            anyhow!(
                "kibitz finds no formula for this game, and the position is too large to search"
            )
        })?;
        Ok(Started::Heaps(game, strategy, start, self.to_move.unwrap_or(Player::X)))
    }
}
