//! The terms that the learner composes from the operators and the library, and what each costs to state.

mod price;
mod rewrite;
mod supply;
mod without;

use std::sync::{Arc, LazyLock};

use kibitz_rules::language::{Library, Term, Type};
use rustc_hash::FxHashMap;

pub(crate) use self::price::price;
pub(crate) use self::rewrite::{Rewrites, plainer};
pub(crate) use self::supply::region;
pub(crate) use self::without::Without;

/// How much of the grammar a search uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Breadth {
    Narrow,
    Wide,
}

/// One heading of `grammar.txt`, with its lines.
struct Sort {
    name: &'static str,
    of: Type,
    lines: Vec<(Breadth, &'static str)>,
}

static SORTS: LazyLock<Vec<Sort>> = LazyLock::new(|| {
    let mut sorts: Vec<Sort> = Vec::new();
    for line in lines(include_str!("grammar.txt")) {
        if let Some((name, of)) = heading(line).and_then(|heading| heading.split_once(": ")) {
            let of = Type::ALL.into_iter().find(|own| own.name() == of);
            sorts.push(Sort { name, of: of.expect("the tests read the grammar"), lines: vec![] });
        } else if let Some(sort) = sorts.last_mut() {
            let wide = line.strip_prefix("+ ").map(|rest| (Breadth::Wide, rest));
            sort.lines.push(wide.unwrap_or((Breadth::Narrow, line)));
        }
    }
    sorts
});

/// The lines of a file that are not blank or comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn heading(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.strip_suffix(']')
}

/// The capitalised words of a line, each once.
fn variables(line: &str) -> Vec<&str> {
    let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut all = Vec::from_iter(words.filter(|word| word.starts_with(char::is_uppercase)));
    all.sort_unstable();
    all.dedup();
    all
}

/// A variable's name without its number.
fn stem(variable: &str) -> &str {
    variable.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// A line as a term, with a parameter for each variable. Each is named for a sort or a type.
fn pattern(line: &str) -> Term {
    let typed = |name| {
        let sort = SORTS.iter().find(|sort| sort.name == stem(name)).map(|sort| sort.of);
        let plain = || Type::ALL.into_iter().find(|of| of.name().eq_ignore_ascii_case(stem(name)));
        (Arc::from(name), sort.or_else(plain).expect("the tests read the grammar"))
    };
    let parameters = variables(line).into_iter().map(typed).collect();
    Library::standard().pattern(line, parameters).expect("the tests read the grammar")
}

/// The term that `text` spells, with `A`, `B` and so on standing for `args`.
pub(crate) fn term<const N: usize>(text: &str, args: [&Term; N]) -> Term {
    let names = || ["A", "B", "C", "D"].into_iter().zip(args);
    let parameters = names().map(|(name, arg)| (name.into(), arg.type_of())).collect();
    let pattern = Library::standard().pattern(text, parameters);
    let pattern = pattern.unwrap_or_else(|fault| panic!("the tests build {text}: {fault:?}"));
    pattern.with(&|wanted| names().find(|(name, _)| *name == wanted).map(|(_, arg)| arg.clone()))
}

/// The name of a term's idea or operator.
pub(crate) fn name_of(term: &Term) -> &str {
    match term {
        Term::Idea(idea, _) => &idea.name,
        Term::Operator(operator, _) => operator.name(),
        _ => "",
    }
}

/// Whether an idea or operator with one of these names is written in `term`.
pub(crate) fn mentions(term: &Term, names: &[&str]) -> bool {
    term.parts().any(|part| names.contains(&name_of(part)))
}

/// `grammar.txt`, with the sorts that come from one game's board and pieces.
#[derive(Clone)]
pub(crate) struct Grammar<'a> {
    supplied: FxHashMap<&'static str, Vec<(Breadth, Term)>>,
    without: &'a Without,
}

impl Grammar<'_> {
    /// The same, with more terms of one sort.
    pub fn with(mut self, sort: &'static str, terms: impl IntoIterator<Item = Term>) -> Self {
        let narrow = terms.into_iter().map(|term| (Breadth::Narrow, term));
        self.supplied.entry(sort).or_default().extend(narrow);
        self
    }

    /// Whether the person has taken none of its ideas away.
    pub fn permits(&self, term: &Term) -> bool {
        self.without.permits(term)
    }

    /// Every term of a sort.
    pub fn terms(&self, sort: &str, breadth: Breadth) -> Vec<Term> {
        let mut all = self.derive(sort, breadth, &mut FxHashMap::default());
        all.retain(|term| self.permits(term));
        all
    }

    fn derive(&self, sort: &str, breadth: Breadth, known: &mut Known) -> Vec<Term> {
        let Some(sort) = SORTS.iter().find(|own| own.name == sort) else { return Vec::new() };
        if let Some(all) = known.get(sort.name) {
            return all.clone();
        }
        let supplied = self.supplied.get(sort.name).into_iter().flatten();
        let supplied = supplied.filter(|(least, _)| *least <= breadth);
        let mut all = Vec::from_iter(supplied.map(|(_, term)| term.clone()));
        for (_, line) in sort.lines.iter().filter(|(least, _)| *least <= breadth) {
            all.extend(self.fill(&pattern(line), &variables(line), breadth, known));
        }
        known.insert(sort.name, all.clone());
        all
    }

    /// `pattern` with every choice of terms for `variables`, which are in alphabetical order.
    fn fill(
        &self,
        pattern: &Term,
        variables: &[&str],
        breadth: Breadth,
        known: &mut Known,
    ) -> Vec<Term> {
        // Each term so far, with the place in its sort of the last choice.
        let mut all = vec![(pattern.clone(), 0)];
        for &variable in variables {
            let choices = self.derive(stem(variable), breadth, known);
            let mut filled = Vec::new();
            for (term, last) in &all {
                let least = if variable == stem(variable) { 0 } else { last + 1 };
                for (place, choice) in choices.iter().enumerate().skip(least) {
                    let value = |name: &str| (name == variable).then(|| choice.clone());
                    filled.push((term.with(&value), place));
                }
            }
            all = filled;
        }
        all.into_iter().map(|(term, _)| term).collect()
    }
}

/// The sorts that have been derived.
type Known = FxHashMap<&'static str, Vec<Term>>;
