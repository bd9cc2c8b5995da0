//! Which clauses a search tries next.

use crate::Bits;

/// Keeps so many of the candidates, each of which has its gain and its harm. The one that gains most
/// may be too broad, or may have to come last, so half the places go to the least harmful.
pub(crate) fn shortlist<T>(mut all: Vec<(Bits, Bits, T)>, places: usize) -> Vec<(Bits, Bits, T)> {
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    if let Some(rest) = all.get_mut(places / 2..) {
        rest.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
    all.truncate(places);
    all
}
