//! The parts of a program's text that are alike in both languages.

use std::sync::Arc;

use kibitz_board::{Board, Content, Square};
use kibitz_rules::Rules;
use kibitz_rules::language::{Idea, Library, Operator, Term};

use super::Dialect;
use super::layout::WIDTH;
use super::names::Names;

/// The statements of the setting, but for those that the initial position says. The kinds come first,
/// as they tell what its letters mean.
pub(crate) fn setting(rules: &Rules) -> Vec<Term> {
    let mut all = rules.setting.statements();
    all.retain(|term| !is_of_start(term));
    all.sort_by_key(|term| !term.uses(Operator::PieceKind) && !term.uses(Operator::NeutralKind));
    all
}

/// Whether it is a statement about the initial position.
pub(super) fn is_of_start(term: &Term) -> bool {
    use Operator::{Board, Diagram, SetUp, Starts};
    matches!(term, Term::Operator(Board | Diagram | SetUp | Starts, _))
}

/// The words of each row, between `separator`s and in even columns. `letter` spells a piece.
pub(crate) fn rows(board: &Board, separator: &str, letter: fn(char) -> String) -> Vec<String> {
    let word = |square| match board.content(square) {
        Content::Hole => format!("hole{separator}"),
        Content::Empty => format!("none{separator}"),
        Content::Piece(piece) => letter(piece.letter()) + separator,
    };
    let size = board.size();
    let width = size.squares().map(|square| word(square).len()).max().unwrap_or(0);
    let mut all = Vec::new();
    for row in 0..size.rows() {
        let words = (0..size.cols()).map(|col| format!("{:width$} ", word(Square { row, col })));
        all.push(String::from_iter(words).trim_end().trim_end_matches(separator).to_owned());
    }
    all
}

/// The game's own ideas and then the library's, under headings. `define` spells one.
pub(crate) fn ideas(
    names: &Names,
    dialect: &Dialect,
    define: impl Fn(&Arc<Idea>) -> String,
) -> String {
    let library = Library::standard();
    let own = Vec::from_iter(names.ideas().filter(|idea| !library.has(idea)));
    let is_used = |idea: &&Arc<Idea>| names.ideas().any(|used| used == *idea);
    let standard = Vec::from_iter(library.ideas().iter().filter(is_used));
    let mut text = String::new();
    for (heading, ideas) in [("The game's own ideas", own), ("Ideas from the library", standard)] {
        if !ideas.is_empty() {
            text += &format!("\n{}{} {heading}\n\n", dialect.comment, &dialect.comment[..1]);
        }
        let definitions = ideas.iter().map(|idea| comment(&idea.comment, dialect) + &define(idea));
        text += &packed(definitions);
    }
    text
}

/// Each text ends its line. An empty line sets off those that have several.
pub(crate) fn packed(texts: impl Iterator<Item = String>) -> String {
    let (mut all, mut was_long) = (String::new(), false);
    for text in texts {
        let is_long = text.contains('\n');
        if !all.is_empty() && (is_long || was_long) {
            all.push('\n');
        }
        all.extend([&text, "\n"]);
        was_long = is_long;
    }
    all
}

/// Lines of comment, which nothing in `text` can end early.
fn comment(text: &str, dialect: &Dialect) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty())
    {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(format!("{} {word}", dialect.comment)),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
