//! A formula for a heap game, as a person gives it: typed, in a file, or by examples.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use kibitz_heaps::examples::{self, ExampleFile};
use kibitz_heaps::{Formula, Learned, learn_despite_slips, prolog, spell};
use tracing::warn;

/// The formula that a person has given, for positions of `length` numbers.
pub fn given(given: &str, length: usize) -> Result<Formula> {
    let path = Path::new(given);
    let formula = match path.extension().and_then(|extension| extension.to_str()) {
        Some(extension) if extension.eq_ignore_ascii_case("pl") => {
            prolog::read(&kibitz_files::text(path)?).context(given.to_owned())?
        }
        None if !path.is_file() => {
            given.parse().map_err(|cause| anyhow!("{given:.80}: {cause}"))?
        }
        _ => from_examples(path)?.1,
    };
    ensure!(formula.columns() <= length, "{formula}: a position has no v{}", formula.columns());
    Ok(formula)
}

/// Learns from a file, and tells the person of any doubt. The text says how well the formula fits.
pub fn from_examples(path: &Path) -> Result<(ExampleFile, Formula, String)> {
    let name = || path.display().to_string();
    let file = examples::read(&kibitz_files::text(path)?).with_context(name)?;
    let (Learned { formula, is_convincing, rivals }, slips) =
        learn_despite_slips(&file.examples).with_context(name)?;
    let odd = |&index: &usize| {
        format!("line {} ({})", file.lines[index], spell(&file.examples[index].position))
    };
    let odd = Vec::from_iter(slips.iter().map(odd)).join(", ");
    let mut fit = format!("It fits all {} examples.", file.examples.len());
    if !slips.is_empty() {
        warn!("{}: {formula} fits all but {odd}; check the label there", name());
        fit = format!("It fits all but {odd}, of {} examples.", file.examples.len());
    }
    match file.repeats[..] {
        [] => {}
        [line] => fit += &format!(" Line {line} repeats an earlier one."),
        [line, ref more @ ..] => {
            fit += &format!(" Line {line} and {} more repeat earlier ones.", more.len())
        }
    }
    if !rivals.is_empty() {
        warn!("{}: several formulas fit. Each of these positions would rule out one:", name());
        rivals
            .iter()
            .for_each(|rival| eprintln!("  {}, against {}", spell(&rival.question), rival.formula));
    } else if !is_convincing {
        warn!("{}: with so few examples the formula may fit by chance", name());
    }
    Ok((file, formula, fit))
}
