//! A game on a board or of heaps, and where it starts.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use kibitz_board::{Player, Position};
use kibitz_games::NamedGame;
use kibitz_heaps::{HeapGame, Kind, Strategy};
use kibitz_playing::{BoardReader, numbers, read_side};
use kibitz_rules::{BoardGame, State};
use tracing::warn;

use crate::formulas;

#[derive(Debug, clap::Args)]
pub struct Start {
    /// A built-in game, a rules file, or a heap game: takeaway, nim, nimble, turning-turtles, northcott
    /// or hackenbush
    rules: PathBuf,
    #[command(flatten)]
    origin: Origin,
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

#[derive(Debug, clap::Args)]
pub struct Origin {
    /// Start at this board, such as xx./oo./... or 4k3/8/8/8/8/8/8/R3K3; in a heap game, at these numbers,
    /// such as 3,4,5
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Who moves there: x, o or a side's name [default: as at the game's start]
    #[arg(long, value_name = "SIDE")]
    to_move: Option<String>,
}

impl Origin {
    /// Where it is in `game`. As in FEN, the side to move may follow the board.
    pub fn state(&self, game: &BoardGame) -> Result<State> {
        let setting = game.setting();
        let mut position = setting.initial;
        let flagged = self.to_move.as_ref().map(|text| read_side(setting, text));
        let mut to_move = flagged.transpose().context("--to-move")?;
        if let Some(text) = &self.from {
            let mut words = text.split_whitespace();
            let board = BoardReader::new(setting).read_with_runs(words.next().unwrap_or_default());
            position.board = board.context("--from")?;
            if let Some(word) = words.next() {
                let side = read_side(setting, word).context("--from")?;
                ensure!(
                    *to_move.get_or_insert(side) == side,
                    "--from and --to-move name different sides"
                );
            }
            if words.next().is_some() {
                warn!(
                    "--from: what follows the side is not read; pieces on their starting cells count as \
                     unmoved, and there is no en passant"
                );
            }
        }
        Ok(game.state(Position { to_move: to_move.unwrap_or(position.to_move), ..position }))
    }
}

/// A side in a heap game.
pub fn plain_side(flag: &str, text: Option<&String>) -> Result<Option<Player>> {
    let side = text.map(|text| Player::try_from(text.clone())).transpose();
    side.map_err(|cause| anyhow!("{flag}: {cause}"))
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
        let state = self.origin.state(&named.game)?;
        Ok(Started::Board(named.into(), state))
    }

    fn heaps(&self, game: HeapGame) -> Result<Started> {
        let start = self.origin.from.as_deref().map_or(Some(game.kind.start()), numbers);
        let start = start.context("--from must be whole numbers, such as 3,4,5")?;
        if let Some(objection) = game.kind.objection(&start) {
            bail!("--from: {objection}");
        }
        let first = plain_side("--to-move", self.origin.to_move.as_ref())?.unwrap_or(Player::X);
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
        Ok(Started::Heaps(game, strategy, start, first))
    }
}
