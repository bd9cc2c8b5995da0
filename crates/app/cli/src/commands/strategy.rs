//! `kibitz strategy`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use kibitz_files::Origin;
use kibitz_heaps::examples::{self, ExampleFile};
use kibitz_heaps::{Extent, Formula, HeapGame, Kind, curves, prolog};
use kibitz_terminal::say;
use tracing::warn;

use crate::formulas;

/// `check` takes about a minute for so many positions times their largest number.
const MOST_WORK: f64 = 3e8;

#[derive(Debug, clap::Subcommand)]
pub enum Strategy {
    /// Find the shortest formula for a game's P-positions, in which the player who has just moved wins
    #[command(after_help = "Examples:
  kibitz strategy learn examples.csv -o strategy.pl
  kibitz strategy learn nim --misere")]
    Learn {
        /// A CSV file of numbers with a last column of P or N; or a heap game, to make examples of
        #[arg(value_name = "EXAMPLES.csv|GAME")]
        source: PathBuf,
        /// In a heap game, the player who makes the last move loses
        #[arg(long)]
        misere: bool,
        /// Where to write the formula as Prolog
        #[arg(short, long, value_name = "STRATEGY.pl")]
        output: Option<PathBuf>,
    },
    /// Label random positions of a heap game by search, and write them as CSV
    #[command(after_help = "Example:\n  kibitz strategy examples nimble -o examples.csv")]
    Examples {
        #[command(flatten)]
        game: Named,
        /// How many; about two in three are P-positions
        #[arg(long, value_name = "N", default_value_t = 26, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        count: u32,
        /// Decides which
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// Where to write them [default: standard output]
        #[arg(short, long, value_name = "EXAMPLES.csv")]
        output: Option<PathBuf>,
    },
    /// Check a formula against the three conditions for P-positions, in every position up to a size
    #[command(after_help = "Examples:
  kibitz strategy check nim strategy.pl --up-to 31
  kibitz strategy check takeaway 'v1 mod 4 = 1' --misere")]
    Check {
        #[command(flatten)]
        game: Named,
        /// A formula, a file that `strategy learn` wrote, or a CSV file to learn from
        strategy: String,
        /// The largest number [default: as in the game's examples]
        #[arg(long, value_name = "N")]
        up_to: Option<u32>,
        /// How many numbers a position has [default: as in the game's examples]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
        length: Option<u8>,
    },
    /// Measure the accuracy from 1 to 27 examples of each heap game, and draw the curves
    #[command(after_help = "Example:\n  kibitz strategy curves -o curves.svg")]
    Curves {
        /// The picture
        #[arg(short, long, value_name = "FILE.svg", default_value = "curves.svg")]
        output: PathBuf,
        /// For each number of examples
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1000))]
        trials: u32,
        /// Decides the examples
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
}

#[derive(Debug, clap::Args)]
pub struct Named {
    /// takeaway, nim, nimble, turning-turtles, northcott or hackenbush
    #[arg(value_name = "GAME", value_parser = kind)]
    kind: Kind,
    /// The player who makes the last move loses
    #[arg(long)]
    misere: bool,
}

fn kind(name: &str) -> Result<Kind> {
    Kind::find(name)
        .with_context(|| format!("it must be one of {}", Kind::ALL.map(Kind::name).join(", ")))
}

impl Named {
    fn game(&self) -> HeapGame {
        HeapGame { kind: self.kind, is_misere: self.misere }
    }
}

impl Strategy {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Learn { source, misere, output } => {
                let game = source
                    .to_str()
                    .and_then(Kind::find)
                    .map(|kind| HeapGame { kind, is_misere: misere });
                ensure!(
                    game.is_some() || !misere,
                    "--misere is for a heap game; a file's labels already say who wins"
                );
                learn_from(&source, game, output.as_deref())
            }
            Self::Examples { game, count, seed, output } => {
                let all = game.game().examples(count as usize, seed);
                if all.len() < count as usize {
                    warn!("the positions that are searched give only {} examples", all.len());
                }
                let text = examples::print(&all);
                output.map_or_else(
                    || say(text.trim_end()),
                    |path| write(&path, "csv", &text, "strategy examples"),
                )
            }
            Self::Check { game, strategy, up_to, length } => {
                let usual = game.kind.extent();
                let extent = Extent {
                    length: length.map_or(usual.length, usize::from),
                    most: up_to.unwrap_or(usual.most),
                };
                say(check(game.game(), &formulas::given(&strategy, extent.length)?, extent)?)
            }
            Self::Curves { output, trials, seed } => draw(&output, trials, seed),
        }
    }
}

fn write(path: &Path, extension: &str, text: &str, command: &'static str) -> Result<()> {
    kibitz_files::check_kind(path, &[extension], Origin::Derived(command))?;
    kibitz_files::write(path, text, Origin::Derived(command))
}

/// From the `game` that `source` names, or else from the examples in that file.
fn learn_from(source: &Path, game: Option<HeapGame>, output: Option<&Path>) -> Result<()> {
    let (formula, length, names, proof) = match game {
        Some(game @ HeapGame { kind, .. }) => {
            let formula = game.learn(0).context(kind.name())?;
            let proof = check(game, &formula, kind.extent())?;
            (formula, kind.extent().length, Vec::new(), proof)
        }
        None => {
            output.map_or(Ok(()), |output| kibitz_files::check_not_input(source, output))?;
            let (ExampleFile { names, examples, .. }, formula, fit) =
                formulas::from_examples(source)?;
            (formula, examples[0].position.len(), names, fit)
        }
    };
    if let Some(path) = output {
        write(path, "pl", &prolog::print(&formula, length), "strategy learn")?;
    }
    let legend = String::from_iter(formula.legend(&names).iter().map(|line| format!("{line}\n")));
    say(format!("The player who has just moved wins when\n\n    {formula}\n\n{legend}{proof}"))
}

fn check(game: HeapGame, formula: &Formula, extent: Extent) -> Result<String> {
    let most = if game.kind == Kind::TurningTurtles { extent.most.min(1) } else { extent.most };
    let extent @ Extent { length, .. } = Extent { most, ..extent };
    let moves = if game.kind == Kind::TakeAway { 3 } else { most.max(length as u32) };
    ensure!(
        extent.count() * f64::from(moves) <= MOST_WORK,
        "too many positions to check: lower --up-to or --length"
    );
    let first = game.kind.positions(extent).next().context("there is no such position")?;
    game.kind
        .objection(&first)
        .map_or(Ok(()), |objection| Err(anyhow!("--length: {objection}")))?;
    let count =
        game.check(formula, extent).map_err(|breach| anyhow!("{formula} is wrong: {breach}"))?;
    let numbers = if length == 1 { "one number".into() } else { format!("{length} numbers") };
    Ok(format!("The three conditions hold in all {count} positions of {numbers} up to {most}."))
}

fn draw(path: &Path, trials: u32, seed: u64) -> Result<()> {
    ensure!(
        kibitz_files::has_extension(path, &["svg"]),
        "{}: the name must end in .svg",
        path.display()
    );
    let bar = ProgressBar::new((Kind::ALL.len() * curves::MOST_EXAMPLES) as u64);
    let all = Kind::ALL.map(|kind| {
        (kind, Vec::from_iter(curves::curve(kind, trials, seed).inspect(|_| bar.inc(1))))
    });
    bar.finish_and_clear();
    write(path, "svg", &curves::svg(&all), "strategy curves")?;
    say(format!(
        "examples{}",
        String::from_iter(Kind::ALL.map(|kind| format!("  {:>5}", kind.name())))
    ))?;
    (0..curves::MOST_EXAMPLES).try_for_each(|index| {
        let cell = |(kind, points): &(Kind, Vec<curves::Point>)| {
            format!("  {:>1$.1}", 100.0 * points[index].mean, kind.name().len().max(5))
        };
        say(format!("{:>8}{}", index + 1, String::from_iter(all.iter().map(cell))))
    })
}
