//! A text as passages: what lies between full stops, bullets and drawings.

use super::super::diagram;
use super::super::tokens::{Class, Token, Tokens};

/// One sentence; or several, with headings, if their lines end without full stops.
#[derive(Default)]
pub struct Passage {
    pub tokens: Vec<Token>,
    /// Where a line begins that need not go on from the one before.
    pub breaks: Vec<usize>,
    /// For an item of a list, the words that lead up to the list, such as "You win if".
    pub lead: Vec<Token>,
    pub has_stop: bool,
}

#[derive(Default)]
struct Layout {
    done: Vec<Passage>,
    open: Passage,
    lead: Vec<Token>,
    tokens: Tokens,
}

pub fn passages(text: &str) -> Vec<Passage> {
    let numbered = text.lines().zip(1..);
    let lines = Vec::from_iter(
        numbered.flat_map(|(whole, n)| whole.split('\r').map(move |part| (part, n))),
    );
    let (mut layout, mut index, mut before) = (Layout::default(), 0, "");
    while let Some(&(line, number)) = lines.get(index) {
        if let Some((length, rows)) = drawing(&lines[index..], before) {
            layout.add_drawing(&rows, number);
            index += length;
        } else {
            let follows_gap = index > 0 && lines[index - 1].0.trim().is_empty();
            layout.add_line(line, number, before, follows_gap);
            index += 1;
        }
        let last = lines[index - 1].0.trim();
        before = if last.is_empty() { before } else { last };
    }
    layout.close();
    layout.done
}

/// More than any board has, so that a drawing that is too large is refused as one.
const MAX_ROWS: usize = 64;
/// More words than this before a list are a sentence of their own.
const MAX_LEAD: usize = 30;

/// How many of `lines` are a drawing, if they begin with one, and its rows.
fn drawing(lines: &[(&str, usize)], before: &str) -> Option<(usize, String)> {
    let lines = Vec::from_iter(
        lines
            .iter()
            .take(if diagram::is_row(lines[0].0) { MAX_ROWS } else { 0 })
            .map(|(line, _)| *line),
    );
    let block = &lines[..lines.iter().take_while(|line| diagram::is_row(line)).count()];
    let plain = || is_drawing(block, before).then(|| (block.len(), diagram::rows(block)));
    diagram::read_with_lines(&lines).filter(|_| before.ends_with(':')).or_else(plain)
}

fn is_drawing(block: &[&str], before: &str) -> bool {
    let is_announced = before.ends_with(':') && !before.starts_with('#');
    let is_grid = block.len() > 1 && block.iter().all(|row| row.trim().len() > 1);
    let has_cells = block.iter().any(|row| row.contains(|c: char| c != '#' && !c.is_whitespace()));
    has_cells
        && (is_announced || is_grid && !block.iter().all(|row| row.trim_start().starts_with('#')))
}

/// What follows the bullet or the number that `line` begins with.
fn after_bullet<'a>(line: &'a str, before: &str) -> Option<&'a str> {
    let (mark, rest) = line.trim_start().split_once(char::is_whitespace)?;
    let label = mark.trim_start_matches('(').strip_suffix(['.', ')']);
    // A line may also be wrapped just before the number that ends its sentence.
    let wants_number =
        ["most", "least", "to", "by"].iter().any(|end| before.ends_with(&format!(" {end}")));
    let is_number = label.is_some_and(|label| label.parse::<u8>().is_ok() && !wants_number);
    let is_letter = mark.ends_with(')') && label.is_some_and(|label| label.len() == 1);
    (is_number || is_letter || ["-", "*", "+", "•", "–", "—", "·", "◦", "▪"].contains(&mark))
        .then_some(rest)
}

impl Layout {
    fn add_drawing(&mut self, rows: &str, line: usize) {
        self.open.breaks.push(self.open.tokens.len());
        self.open.tokens.push(Token::new(Class::Diagram, rows, line));
        self.close();
    }

    fn add_line(&mut self, line: &str, number: usize, before: &str, follows_gap: bool) {
        let is_rule = line.trim().len() > 2 && line.trim().chars().all(|c| "=-_*~".contains(c));
        let item = after_bullet(line, before).filter(|_| !is_rule);
        if item.is_some() {
            if before.ends_with(':') {
                let start = self.open.breaks.pop().unwrap_or(0);
                let is_short = self.open.tokens.len() - start <= MAX_LEAD;
                self.lead = if is_short { self.open.tokens.split_off(start) } else { Vec::new() };
            }
            self.close();
            self.open.lead = self.lead.clone();
            let has = |words| self.lead.iter().any(|token| token.is_any(words));
            let is_later_step = line.trim_start().starts_with(|c| ('2'..='9').contains(&c));
            if is_later_step && has(&["turn"]) && !has(&["either", "one", "may", "can"]) {
                self.open.lead.push(Token::new(Class::Word, "then", number));
            }
            self.tokens = Tokens::default();
        } else if self.open.tokens.is_empty() && !line.trim().is_empty() {
            self.lead.clear();
        }
        if is_rule {
            return self.close();
        }
        self.tokens.add_line(item.unwrap_or(line), number);
        let tokens = std::mem::take(&mut self.tokens.all);
        let begins_anew = tokens.first().is_some_and(|first| {
            follows_gap
                || !first.text.starts_with(char::is_lowercase)
                || !first.after_comma && before.len() < 60
        });
        if begins_anew && !self.open.tokens.is_empty() {
            self.open.breaks.push(self.open.tokens.len());
        }
        for token in tokens {
            if token.class == Class::Stop {
                self.open.has_stop = true;
                self.close();
            } else {
                self.open.tokens.push(token);
            }
        }
    }

    fn close(&mut self) {
        let mut passage = std::mem::take(&mut self.open);
        passage.breaks.retain(|&place| 0 < place && place < passage.tokens.len());
        passage.breaks.dedup();
        if !passage.tokens.is_empty() {
            self.done.push(passage);
        }
    }
}
