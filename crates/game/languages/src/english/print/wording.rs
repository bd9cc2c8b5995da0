//! Chooses the phrases for a term: the fewest that say all of it.

use std::rc::Rc;

use kibitz_rules::language::{Operator, Term, Type};
use rustc_hash::FxHashMap;

use super::super::grammar::phrase::{Ending, Part};
use super::super::grammar::{Grammar, Standard, Wording, is_draft, name_of};
use super::super::laws::says_contents;
use super::super::leaves::is_cell_name;
use super::super::names::{Names, is_free_name, is_listed};
use super::super::terms::{Bindings, bound, matches, replace, same_head, unfold};
use super::super::tokens::quoted;
use super::super::words::{self, Symbol};
use super::tree::{Branch, Tree};

/// What a phrase costs, if it is that of one idea or operator. An idiom for several is preferred.
const PHRASE_COST: u32 = 4;
const IDIOM_COST: u32 = 3;
/// That of words such as "one of", which only make one form of another.
const GLUE_COST: u32 = 1;
const BRACKETS_COST: u32 = 30;

type Found<'a> = Option<Rc<Tree<'a>>>;

/// Which terms are put in brackets, even where no form calls for them.
#[derive(Clone, Copy)]
pub enum Brackets<'a> {
    Around(&'a [Term]),
    /// Every part of this one.
    Within(&'a Term),
}

pub fn can_be_bracketed(term: &Term) -> bool {
    term.type_of() <= Type::Move && !term.args().is_empty()
}

pub struct Chooser<'a> {
    grammar: &'a Grammar,
    names: &'a Names,
    brackets: Brackets<'a>,
    known: FxHashMap<(Term, &'a str), Found<'a>>,
}

impl<'a> Chooser<'a> {
    pub fn new(grammar: &'a Grammar, names: &'a Names, brackets: Brackets<'a>) -> Self {
        Self { grammar, names, brackets, known: FxHashMap::default() }
    }

    pub fn choose(&mut self, term: &Term, form: &'a str) -> Found<'a> {
        let key = (term.clone(), form);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let needs_brackets = match self.brackets {
            Brackets::Around(terms) => terms.contains(term),
            Brackets::Within(whole) => term != whole && can_be_bracketed(term),
        };
        let found = self.by_way_of(term, form, needs_brackets, &mut Vec::new());
        self.known.insert(key, found.clone());
        found
    }

    /// A phrase may pass the whole term on to another form. `tried` are the forms that have.
    fn by_way_of(
        &mut self,
        term: &Term,
        form: &'a str,
        needs_brackets: bool,
        tried: &mut Vec<(&'a str, bool)>,
    ) -> Found<'a> {
        if tried.contains(&(form, needs_brackets)) {
            return None;
        }
        tried.push((form, needs_brackets));
        let (mut best, symbol) = (self.leaf(term, form), Symbol::form(term.type_of(), form));
        for wording in self
            .grammar
            .tables()
            .into_iter()
            .filter_map(|table| table.wordings.get(&symbol))
            .flatten()
        {
            let pattern = &wording.meaning.pattern;
            if matches!(pattern, Term::Parameter(..))
                || name_of(pattern) == "free" && says_contents(term)
            {
                let has_brackets = wording.phrase.starts_with("( ");
                if has_brackets && best.is_some() {
                    continue;
                }
                let needs_brackets = needs_brackets && !has_brackets;
                let found = fill(wording, &mut |_, form| {
                    Some((term.clone(), self.by_way_of(term, form, needs_brackets, tried)?))
                });
                best = cheaper(best, found);
            } else if !needs_brackets && same_head(pattern, term) {
                for bindings in
                    matches(pattern, term).iter().filter(|found| says_all(wording, found))
                {
                    let found = fill(wording, &mut |name, form| {
                        let arg = bound(bindings, name)?;
                        Some((arg.clone(), self.choose(arg, form)?))
                    });
                    best = cheaper(best, found);
                }
            }
        }
        tried.pop();
        best
    }

    fn leaf(&self, term: &Term, form: &str) -> Found<'a> {
        let is_word = |name: &str| {
            is_free_name(name, self.grammar) && words::singular(&words::with_s(name)) == name
        };
        let is_title = |name: &str| {
            let is_free =
                is_free_name(name, self.grammar) || is_listed("sides", Symbol::word(name));
            is_free && words::capitalized(name) == name
        };
        let branch = match (term, form) {
            (Term::Parameter(name, _), "say") => Branch::Literal(name.to_string()),
            (Term::Number(number), "numeral") => Branch::Literal(words::number_name(*number)),
            (Term::Number(number), "digits") => Branch::Literal(number.to_string()),
            (Term::Number(number), "nth") => Branch::Literal(words::ordinal_name(*number)?.into()),
            (Term::Kind(name), "say") | (Term::Text(name), "name") if is_word(name) => {
                Branch::Name(name.to_string())
            }
            (Term::Text(name), "name") if **name == *"piece" => Branch::Name(name.to_string()),
            (Term::Text(name), "title") if is_title(name) => Branch::Literal(name.to_string()),
            (Term::Text(letter), "letter") if letter.is_empty() => return None,
            (Term::Text(letter), "letter") if letter.chars().all(|c| c.is_ascii_alphanumeric()) => {
                Branch::Literal(letter.to_string())
            }
            (Term::Kind(text), "say") | (Term::Text(text), "say" | "name" | "title" | "letter") => {
                Branch::Literal(quoted(text))
            }
            (Term::Text(names), "cells" | "route") => Branch::Literal(cell_list(names, form)?),
            (Term::Operator(Operator::X | Operator::O, _), "name") => {
                let name = self.names.sides[usize::from(*term == Operator::O.into())].as_ref()?;
                let is_clear = is_title(name) && self.names.sides[0] != self.names.sides[1];
                Branch::Literal(Some(name.clone()).filter(|_| is_clear)?)
            }
            _ => return None,
        };
        Some(Rc::new(Tree { cost: 0, branches: vec![branch] }))
    }
}

/// `term`, with each idea that has no phrase to print written out.
pub fn sayable(term: &Term) -> Term {
    replace(term, &mut |part| match part {
        Term::Idea(idea, args)
            if !idea.phrases.iter().any(|phrase| is_printed(&phrase.form))
                && !name_of(part).is_empty()
                && !is_draft(idea) =>
        {
            Some(sayable(&unfold(idea, args)))
        }
        _ => None,
    })
}

fn is_printed(form: &str) -> bool {
    !form.starts_with("read") && !["explain", "example"].contains(&form)
}

fn cell_list(names: &str, form: &str) -> Option<String> {
    let names = Vec::from_iter(names.split(' '));
    match &names[..] {
        _ if !names.iter().all(|name| is_cell_name(name)) => None,
        [_] if form == "route" => None,
        _ if form == "route" => Some(names.join(" to ")),
        [most @ .., last] if !most.is_empty() => Some(format!("{} and {last}", most.join(", "))),
        _ => Some(names.concat()),
    }
}

/// Whether each argument that the phrase leaves out goes without saying.
fn says_all(wording: &Wording, bindings: &Bindings) -> bool {
    let parts = wording.parts();
    bindings.iter().all(|(own, arg)| {
        parts.iter().any(|part| matches!(part, Part::Slot { name, .. } if **name == **own))
            || Standard::get().unsaid(own) == Some(arg)
    })
}

fn fill<'a>(
    wording: &'a Wording,
    slot: &mut impl FnMut(&str, &'a str) -> Option<(Term, Rc<Tree<'a>>)>,
) -> Found<'a> {
    let parts = wording.parts();
    let is_parameter = |term: &Term| matches!(term, Term::Parameter(..));
    let mut cost = match &wording.meaning.pattern {
        Term::Parameter(..) if parts.len() == 1 => 0,
        Term::Parameter(..) => GLUE_COST,
        pattern if pattern.args().iter().all(is_parameter) => PHRASE_COST,
        _ => IDIOM_COST,
    };
    let mut branches = Vec::new();
    for part in parts {
        match part {
            Part::Slot { name, form, ending } => {
                let (term, tree) = slot(name, form)?;
                cost += tree.cost;
                branches.push(Branch::Slot(term, tree, ending));
            }
            Part::Reluctance => cost += PHRASE_COST,
            _ => {
                cost += if part == Part::Word("(", Ending::Never) { BRACKETS_COST } else { 0 };
                branches.push(Branch::Part(part));
            }
        }
    }
    Some(Rc::new(Tree { cost, branches }))
}

fn cheaper<'a>(first: Found<'a>, second: Found<'a>) -> Found<'a> {
    [first, second].into_iter().flatten().min_by_key(|tree| tree.cost)
}
