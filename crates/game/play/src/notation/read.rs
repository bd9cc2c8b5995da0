//! From what a person types to the moves that it can mean.

use kibitz_board::{Board, Piece, Position, Square};

use super::edit::{Edit, Step};
use super::{MoveNotation, Style};

/// No move takes more characters than this.
const LONGEST: usize = 2_000;

/// How well some text fits a move. Only the moves that fit best are meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It is the move's name, but for the marks.
    Name,
    /// It tells of the move's first step, and perhaps of more.
    Step,
    /// It tells of one of the two pieces that castle.
    Half,
}

/// Whether `b` is a column and `B` a piece, or either is both.
#[derive(Clone, Copy, PartialEq)]
enum Case {
    Kept,
    Folded,
}

/// Holds text against the moves of one position.
struct Reader<'a> {
    notation: &'a MoveNotation,
    before: &'a Board,
    case: Case,
}

impl MoveNotation {
    /// The indices of those of `nexts` that `typed` can mean: none, one, or several if it is ambiguous.
    pub fn read(&self, position: &Position, nexts: &[Board], typed: &str) -> Vec<usize> {
        let (names, typed) = (self.names(position, nexts), typed.trim());
        if let Some(index) = names.iter().position(|name| name == typed) {
            return vec![index];
        }
        let (text, captures) = bare(typed);
        if text.is_empty() || text.len() > LONGEST {
            return Vec::new();
        }
        let edits = Vec::from_iter(nexts.iter().map(|next| Edit::between(position, next)));
        for case in self.cases(&text) {
            let reader = Reader { notation: self, before: &position.board, case };
            let fit = |(edit, name): (&Edit, &String)| {
                reader.fit(&text, edit, name).filter(|_| edit.captures || !captures)
            };
            let fits = Vec::from_iter(edits.iter().zip(&names).map(fit));
            if let Some(&best) = fits.iter().flatten().min() {
                return (0..fits.len()).filter(|&index| fits[index] == Some(best)).collect();
            }
        }
        Vec::new()
    }

    /// Someone who types `Bc4` means a piece, and not a move from column b.
    fn cases(&self, text: &str) -> Vec<Case> {
        let has_kinds =
            self.legend.pieces().iter().any(|&piece| self.siblings(piece).next().is_some());
        let is_mixed = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
        match (has_kinds, is_mixed) {
            (false, _) => vec![Case::Folded],
            (true, true) => vec![Case::Kept],
            (true, false) => vec![Case::Kept, Case::Folded],
        }
    }
}

/// `typed` without the marks that people put in and after a move, but with a dash between two numbers;
/// and whether one of them tells of a capture.
fn bare(typed: &str) -> (String, bool) {
    let typed = typed.replace(" to ", "-").replace(" TO ", "-").replace("e.p.", "");
    let typed = typed.trim_end_matches(['+', '#', '!', '?', ' ']);
    let (mut text, mut captures, mut previous) = (String::new(), false, None);
    for (index, c) in typed.char_indices() {
        let is_piece =
            c == 'X' && index == 0 || previous == Some('=') || typed[index..].starts_with("x@");
        if "xX×".contains(c) && !is_piece {
            captures = true;
        } else if !" \t-–,=>/@:()".contains(c) {
            let follows_mark = previous.is_some_and(|last| !text.ends_with(last));
            if c.is_ascii_digit()
                && follows_mark
                && text.ends_with(|last: char| last.is_ascii_digit())
            {
                text.push('-');
            }
            text.push(c);
        }
        previous = Some(c);
    }
    (text, captures)
}

impl Reader<'_> {
    fn fit(&self, text: &str, edit: &Edit, name: &str) -> Option<Fit> {
        let is_name = self.after(text, &bare(name).0) == Some("");
        if edit.castling().is_some() {
            let is_name = is_name || text.replace(['0', 'o'], "O").replace('-', "") == bare(name).0;
            let is_half = |step| self.after_step(text, step).contains(&"");
            return if is_name {
                Some(Fit::Name)
            } else {
                edit.steps.iter().any(is_half).then_some(Fit::Half)
            };
        } else if is_name || name == "pass" && text.eq_ignore_ascii_case(name) {
            return Some(Fit::Name);
        }
        let fits = match edit.steps.first() {
            Some(first) => {
                self.after_step(text, first).iter().any(|rest| self.is_remainder(rest, edit))
                    || self.is_chain(text, edit)
                    || self.is_column(text, first.to)
            }
            None => {
                self.is_remainder(text, edit)
                    || edit.removed.iter().any(|&at| self.is_column(text, at))
            }
        };
        fits.then_some(Fit::Step)
    }

    fn is_column(&self, text: &str, square: Square) -> bool {
        self.notation.style == Style::Plain && self.after(text, &self.parts(square).0) == Some("")
    }

    /// What is left of `text` after each way to write `step` that it begins with: `g1f3`, `Ng1f3`,
    /// `Ngf3`, `N1f3` and `Nf3`; and for a piece that needs no letter, `ed5` and `d5`.
    fn after_step<'t>(&self, text: &'t str, step: &Step) -> Vec<&'t str> {
        let lettered = self.after_letter(text, step.piece);
        let named = [lettered, Some(text).filter(|_| !self.notation.is_lettered(step.piece))];
        let mut before_goal = Vec::from_iter(named.into_iter().flatten());
        match step.from {
            Some(from) => {
                let (column, row) = self.parts(from);
                // `bb5` is a bishop's move in small letters: no one names the column that a pawn stays on.
                let unlettered = named[1].filter(|_| from.col != step.to.col);
                for rest in [lettered, unlettered].into_iter().flatten() {
                    before_goal.extend(self.after(rest, &column));
                }
                before_goal.extend(lettered.and_then(|rest| self.after(rest, &row)));
                for rest in [lettered, Some(text)].into_iter().flatten() {
                    before_goal.extend(self.after_square(rest, from));
                }
            }
            None => before_goal.push(text),
        }
        before_goal.into_iter().filter_map(|rest| self.after_square(rest, step.to)).collect()
    }

    /// Whether `text` says nothing but what else `edit` does, in any order.
    fn is_remainder(&self, text: &str, edit: &Edit) -> bool {
        let promoted = edit.steps.first().and_then(|first| first.becomes);
        let mut squares = edit.removed.clone();
        let mut pieces = Vec::from_iter(promoted);
        for step in edit.steps.iter().skip(1).chain(&edit.turned) {
            squares.extend(step.from.into_iter().chain([step.to]));
            pieces.push(step.piece);
        }
        let mut rest = text;
        while !rest.is_empty() {
            let square = (0..squares.len())
                .find_map(|index| Some((index, self.after_square(rest, squares[index])?)));
            if let Some((index, after)) = square {
                squares.remove(index);
                rest = after;
                continue;
            }
            let piece = (0..pieces.len())
                .find_map(|index| Some((index, self.after_letter(rest, pieces[index])?)));
            let Some((index, after)) = piece else { return false };
            pieces.remove(index);
            rest = after;
        }
        true
    }

    /// Whether `text` is the squares of a chain of jumps that does what `edit` does.
    fn is_chain(&self, text: &str, edit: &Edit) -> bool {
        let (Some(jumps), Some(&Step { from: Some(from), to, piece, .. })) =
            (edit.jumps(self.before), edit.steps.first())
        else {
            return false;
        };
        let start = self.after_square(text, from);
        let Some(mut rest) =
            start.or_else(|| self.after_square(self.after_letter(text, piece)?, from))
        else {
            return false;
        };
        let mut landings = Vec::new();
        while let Some((landing, after)) =
            self.before.cells().find_map(|at| Some((at, self.after_square(rest, at)?)))
        {
            landings.push(landing);
            rest = after;
        }
        landings.last() == Some(&to) && jumps.allows(&landings) && self.is_remainder(rest, edit)
    }

    /// The letter of the column of `square`, and the number of its row.
    fn parts(&self, square: Square) -> (String, String) {
        let MoveNotation { notation, size, .. } = *self.notation;
        (
            notation.column_letter(square.col).into(),
            notation.row_number(size, square.row).to_string(),
        )
    }

    /// A square with a number may also go by its column and row.
    fn after_square<'t>(&self, text: &'t str, square: Square) -> Option<&'t str> {
        let coordinates =
            || self.after(text, &self.notation.notation.coordinates(self.notation.size, square));
        let is_numeric = self.notation.style == Style::Numeric;
        self.after(text, self.notation.square(square)).or_else(|| is_numeric.then(coordinates)?)
    }

    fn after_letter<'t>(&self, text: &'t str, piece: Piece) -> Option<&'t str> {
        self.notation.siblings(piece).next()?;
        self.after(text, &self.notation.letter(piece).to_string())
    }

    /// What follows `word`, if `text` begins with it. A number must end where the word does.
    fn after<'t>(&self, text: &'t str, word: &str) -> Option<&'t str> {
        let (start, rest) = text.split_at_checked(word.len()).filter(|_| !word.is_empty())?;
        let is_same =
            start == word || self.case == Case::Folded && start.eq_ignore_ascii_case(word);
        let is_digit = |c: char| c.is_ascii_digit();
        let goes_on = word.ends_with(is_digit) && rest.starts_with(is_digit);
        (is_same && !goes_on).then(|| rest.strip_prefix('-').unwrap_or(rest))
    }
}
