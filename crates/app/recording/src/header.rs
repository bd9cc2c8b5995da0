//! What a person types for the head of a record.

use anyhow::{Context, Result, bail};

/// Komi, or a margin.
pub fn points(text: &str) -> Result<f64> {
    let points = text.trim().replace(',', ".").parse::<f64>().ok();
    points
        .filter(|points| points.abs() <= 400.0)
        .context("it must be a number of points, such as 6.5")
}

/// A result, in SGF's own spelling; or `1-0` or `0-1`, where 1 is for the side that moves first.
pub fn result(text: &str) -> Result<String> {
    let text = text.to_uppercase().replace(' ', "");
    Ok(match text.split_once('+').unwrap_or((&text, "")) {
        ("0" | "DRAW" | "JIGO" | "1/2-1/2" | "½-½" | "1/2" | "1-1", "") => "0".into(),
        ("VOID", "") => "Void".into(),
        ("?" | "1-0" | "0-1", "") => text,
        (side @ ("B" | "W" | "BLACK" | "WHITE"), how) => match how {
            "" => format!("{side:.1}+"),
            "R" | "RESIGN" | "T" | "TIME" | "F" | "FORFEIT" => format!("{side:.1}+{how:.1}"),
            _ => format!("{side:.1}+{}", points(how)?.abs()),
        },
        _ => bail!("it must be like B+R, W+2.5, W+T, 1-0, or 0 for a draw"),
    })
}
