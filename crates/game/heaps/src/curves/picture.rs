//! Draws the curves as SVG.

use super::{MOST_EXAMPLES, Point};
use crate::Kind;

/// A panel's width and height, in pixels.
const PANEL: [f64; 2] = [320.0, 230.0];
/// The left, top, right and bottom of the plot within it.
const PLOT: [f64; 4] = [48.0, 32.0, 304.0, 186.0];

/// A picture with a panel for each curve, three abreast.
pub fn svg(curves: &[(Kind, Vec<Point>)]) -> String {
    let [width, height] =
        [curves.len().min(3) as f64 * PANEL[0], curves.len().div_ceil(3) as f64 * PANEL[1]];
    let panels = curves.iter().enumerate().map(|(index, (kind, points))| {
        let [left, top] = [(index % 3) as f64 * PANEL[0], (index / 3) as f64 * PANEL[1]];
        format!("<g transform='translate({left} {top})'>\n{}</g>\n", panel(kind.name(), points))
    });
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='12' text-anchor='middle'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{}</svg>\n",
        String::from_iter(panels)
    )
}

fn panel(title: &str, points: &[Point]) -> String {
    let [left, top, right, bottom] = PLOT;
    let x = |count: usize| left + (right - left) * count as f64 / MOST_EXAMPLES as f64;
    let y = |share: f64| bottom + (top - bottom) * share.clamp(0.0, 1.0);
    let text =
        |x: f64, y: f64, words: &str| format!("<text x='{x:.0}' y='{y:.0}'>{words}</text>\n");
    let line = |sign: f64| {
        let at = |(count, point): (usize, &Point)| {
            format!("{:.1},{:.1} ", x(count), y(point.mean + sign * point.spread))
        };
        Vec::from_iter((1..).zip(points).map(at))
    };
    let mut parts = vec![
        text((left + right) / 2.0, top - 12.0, &format!("{title}: accuracy")),
        text((left + right) / 2.0, bottom + 32.0, "examples"),
    ];
    for percent in (0..=100).step_by(25) {
        let level = y(f64::from(percent) / 100.0);
        parts.push(
            format!("<path d='M{left} {level}H{right}' stroke='#ddd'/>\n")
                + &text(left - 22.0, level + 4.0, &format!("{percent}%")),
        );
    }
    parts.extend(
        (0..=MOST_EXAMPLES)
            .step_by(5)
            .map(|count| text(x(count), bottom + 16.0, &count.to_string())),
    );
    let band = String::from_iter(line(1.0).into_iter().chain(line(-1.0).into_iter().rev()));
    parts.push(format!("<polygon points='{band}' fill='#2a6fb0' opacity='0.2'/>\n"));
    parts.push(format!(
        "<polyline points='{}' fill='none' stroke='#2a6fb0' stroke-width='2'/>\n",
        line(0.0).concat()
    ));
    parts.concat()
}
