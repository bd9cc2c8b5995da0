//! The words that were chosen for a term, and their endings.

use std::rc::Rc;

use kibitz_rules::language::{Term, Type};
use kibitz_rules::{Kind, Lattice};

use super::super::grammar::phrase::{Ending, Part};
use super::super::tokens::quoted;
use super::super::words;

/// Stands for "a" or "an" until the next word is known. No text has it.
const ARTICLE: &str = "\0";

/// The words for a term, before they take their endings.
pub struct Tree<'a> {
    pub cost: u32,
    pub branches: Vec<Branch<'a>>,
}

pub enum Branch<'a> {
    Part(Part<'a>),
    /// A name, which takes an ending.
    Name(String),
    Literal(String),
    Slot(Term, Rc<Tree<'a>>, Ending),
}

/// What words a game has for its cells and its pieces.
#[derive(Clone, Copy, Default)]
pub struct Dialect<'a> {
    pub lattice: Lattice,
    pub only_kind: Option<&'a Kind>,
}

impl Dialect<'_> {
    pub fn word(&self, word: &str) -> String {
        match self.only_kind {
            Some(kind) if word == "piece" => kind.name.clone(),
            _ => words::on_lattice(word, self.lattice).replace('_', " "),
        }
    }
}

impl Tree<'_> {
    /// The terms in its slots that have parts of their own, the outermost first.
    pub fn compounds(&self, all: &mut Vec<Term>) {
        for branch in &self.branches {
            if let Branch::Slot(term, tree, _) = branch {
                if !term.args().is_empty() && !all.contains(term) {
                    all.push(term.clone());
                }
                tree.compounds(all);
            }
        }
    }

    pub fn text(&self, dialect: Dialect) -> String {
        let mut words = Vec::new();
        self.write(dialect, Ending::Never, &mut words);
        let mut text = String::new();
        for (index, word) in words.iter().enumerate() {
            if !text.is_empty()
                && !text.ends_with('(')
                && ![",", ":", ")", "'s"].contains(&word.as_str())
            {
                text.push(' ');
            }
            if word == ARTICLE {
                let next = words.get(index + 1).map_or("", |next| next.trim_start_matches('"'));
                text += if next.starts_with(['a', 'e', 'i', 'o', 'u', 'L']) { "an" } else { "a" };
            } else {
                text += word;
            }
        }
        text
    }

    fn write(&self, dialect: Dialect, whole: Ending, words: &mut Vec<String>) {
        let mut counted = Ending::Always;
        for branch in &self.branches {
            let settled = |ending| match ending {
                Ending::Inherited => whole,
                Ending::Counted => counted,
                fixed => fixed,
            };
            let inflected = |word: String, ending| {
                if ending == Ending::Always { words::with_s(&word) } else { word }
            };
            match branch {
                Branch::Part(Part::Word("a", _)) => words.push(ARTICLE.into()),
                Branch::Part(Part::Word(word, ending)) => {
                    words.push(inflected(dialect.word(word), settled(*ending)))
                }
                Branch::Part(Part::Irregular(plain, with_s)) => {
                    words.push(String::from(if whole == Ending::Always {
                        *with_s
                    } else {
                        *plain
                    }));
                }
                Branch::Part(Part::Quotation(text)) => words.push(quoted(text)),
                Branch::Part(Part::Pause(sign)) => words.push(String::from(*sign)),
                Branch::Part(_) => {}
                Branch::Name(name) => words.push(inflected(name.clone(), whole)),
                Branch::Literal(text) => words.push(text.clone()),
                Branch::Slot(term, tree, ending) => {
                    tree.write(dialect, settled(*ending), words);
                    if term.type_of() == Type::Number {
                        counted =
                            if *term == Term::Number(1) { Ending::Never } else { Ending::Always };
                    }
                }
            }
        }
    }
}
