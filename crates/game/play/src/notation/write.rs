//! From boards to names.

use kibitz_board::{Board, Position, Square};
use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::{Edit, Step};
use super::{MoveNotation, Style};

/// How much of a turn its name tells.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// What people write.
    Usual,
    /// Also what usually follows from the rules, for turns that differ only in that.
    Full,
}

/// How a turn's first step accounts for the pieces that are removed.
pub(super) enum Capture {
    /// It jumps them, with these landings.
    Chain(Vec<Square>),
    EnPassant,
    /// It does not, and so they are listed.
    Apart,
}

impl MoveNotation {
    /// A different name for each of the boards that follow `position`. Moves that would share a name
    /// get `/1`, `/2`, ...
    pub fn names(&self, position: &Position, nexts: &[Board]) -> Vec<String> {
        if self.style == Style::Plain {
            return numbered(nexts.iter().map(|next| self.plain_name(position, next)).collect());
        }
        let edits = Vec::from_iter(nexts.iter().map(|next| Edit::between(position, next)));
        let captures = captures(&position.board, &edits);
        let name = |index: usize, detail| {
            self.name(&position.board, &edits[index], &captures[index], detail)
        };
        let usual = Vec::from_iter((0..edits.len()).map(|index| name(index, Detail::Usual)));
        let counts = counts(&usual);
        let distinct = |(index, usual): (usize, &String)| match counts[usual.as_str()] {
            1 => usual.clone(),
            _ => name(index, Detail::Full),
        };
        numbered(usual.iter().enumerate().map(distinct).collect())
    }

    fn plain_name(&self, &Position { ref board, to_move }: &Position, next: &Board) -> String {
        let changed = board.differences(next);
        let from = changed.iter().find(|&&square| board.at(square) == Some(to_move));
        // The piece that arrives, and not one that it turns over.
        let arrivals = changed.iter().filter(|&&square| next.at(square) == Some(to_move));
        let to = arrivals.min_by_key(|&&square| board.at(square).is_some());
        match (from, to, changed.first()) {
            (Some(&from), Some(&to), _) => format!("{}-{}", self.square(from), self.square(to)),
            (_, Some(&square), _) | (_, _, Some(&square)) => self.square(square).into(),
            _ => "pass".into(),
        }
    }

    fn name(&self, before: &Board, edit: &Edit, capture: &Capture, detail: Detail) -> String {
        if let Some(name) = edit.castling().filter(|_| detail == Detail::Usual) {
            return name.into();
        }
        let Some((first, others)) = edit.steps.split_first() else {
            return if edit.removed.is_empty() { "pass".into() } else { self.taken(&edit.removed) };
        };
        let replaces = edit.captures && before.content(first.to).piece().is_some();
        let landings = match capture {
            Capture::Chain(landings) => self.taken(landings),
            Capture::Apart if !replaces => format!("-{}", self.square(first.to)),
            _ => self.taken(&[first.to]),
        };
        let mut name = self.step(first, &landings, detail);
        // What a piece that is put down captures goes without saying, as in Go.
        if matches!(capture, Capture::Apart) && (first.from.is_some() || detail == Detail::Full) {
            name += &self.taken(&edit.removed);
        }
        for step in others.iter().chain(edit.turned.iter().filter(|_| detail == Detail::Full)) {
            name += &format!("/{}", self.step(step, &format!("-{}", self.square(step.to)), detail));
        }
        name
    }

    /// `landings` is what follows the square that a piece leaves.
    fn step(&self, step: &Step, landings: &str, detail: Detail) -> String {
        let Step { from, to, piece, becomes } = *step;
        let letter = self.letter(piece);
        let could_be_another = detail == Detail::Full && self.siblings(piece).next().is_some();
        let name = match from {
            Some(from) if self.is_lettered(piece) => {
                format!("{letter}{}{landings}", self.square(from))
            }
            Some(from) => format!("{}{landings}", self.square(from)),
            None if self.is_lettered(piece) || could_be_another => {
                format!("{letter}@{}", self.square(to))
            }
            None => self.square(to).into(),
        };
        match becomes.filter(|_| detail == Detail::Full) {
            Some(promoted) => format!("{name}={}", self.letter(promoted)),
            None => name,
        }
    }

    fn taken(&self, squares: &[Square]) -> String {
        squares.iter().map(|&square| format!("x{}", self.square(square))).collect()
    }
}

/// How each of `edits` captures. Where the same step can take a piece that lies apart, as after a
/// mill, it is only by chance that another lies on its way.
pub(super) fn captures(before: &Board, edits: &[Edit]) -> Vec<Capture> {
    let ends = |edit: &Edit| edit.steps.first().map(|step| (step.from, step.to));
    let (mut captures, mut choosing) = (Vec::new(), FxHashSet::default());
    for edit in edits {
        let chain = edit.jumps(before).and_then(|jumps| jumps.path_to(edit.steps[0].to));
        captures.push(match chain {
            Some(landings) => Capture::Chain(landings),
            None if edit.is_en_passant() => Capture::EnPassant,
            None => {
                choosing.extend(ends(edit).filter(|_| !edit.removed.is_empty()));
                Capture::Apart
            }
        });
    }
    for (edit, capture) in edits.iter().zip(&mut captures) {
        if ends(edit).is_some_and(|ends| choosing.contains(&ends)) {
            *capture = Capture::Apart;
        }
    }
    captures
}

fn counts(names: &[String]) -> FxHashMap<&str, usize> {
    let mut counts = FxHashMap::default();
    for name in names {
        *counts.entry(name.as_str()).or_default() += 1;
    }
    counts
}

fn numbered(names: Vec<String>) -> Vec<String> {
    let (counts, mut so_far) = (counts(&names), FxHashMap::<&str, usize>::default());
    let mut distinct = Vec::new();
    for name in &names {
        let number = so_far.entry(name).or_default();
        *number += 1;
        distinct.push(if counts[name.as_str()] == 1 {
            name.clone()
        } else {
            format!("{name}/{number}")
        });
    }
    distinct
}
