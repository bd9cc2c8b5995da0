//! The grammar: each phrase, paired with the term that it stands for.

pub(super) mod phrase;
mod standard;

use std::sync::Arc;

use kibitz_rules::language::{Idea, Term, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use self::phrase::{Part, Step};
pub(super) use self::standard::{Standard, call, is_draft, name_of};
use super::words::Symbol;

/// A reading costs so much for each phrase in it, so the most specific wording wins.
pub(super) const PHRASE_COST: u32 = 4;

/// One phrase of an idea, or the words that do for some word.
pub(super) struct Production {
    pub symbol: Symbol,
    pub steps: Vec<Step>,
    pub cost: u32,
    /// A word has none.
    pub meaning: Option<Arc<Meaning>>,
}

pub(super) struct Meaning {
    pub parameters: Vec<(Arc<str>, Type)>,
    pub pattern: Term,
    /// For each parameter, whether any phrase has a slot for it.
    has_slot: Vec<bool>,
}

impl Meaning {
    pub fn says(&self, parameter: usize) -> bool {
        self.has_slot[parameter]
    }
}

/// A phrase that is printed as well as read.
pub(super) struct Wording {
    pub meaning: Arc<Meaning>,
    pub phrase: String,
}

impl Wording {
    /// What is printed of it.
    pub fn parts(&self) -> Vec<Part<'_>> {
        phrase::printed(&phrase::parts(&self.phrase))
    }
}

/// Productions, with what finds them quickly.
#[derive(Default)]
pub(super) struct Table {
    pub productions: Vec<Production>,
    /// By what they begin with: the production, the step that takes it, and the cost so far.
    pub starts: FxHashMap<Symbol, Vec<(usize, usize, u32)>>,
    /// By type and form.
    pub wordings: FxHashMap<Symbol, Vec<Wording>>,
    /// All that any production takes.
    pub symbols: FxHashSet<Symbol>,
}

/// The standard grammar, with the phrases of a text's own ideas.
#[derive(Default)]
pub(super) struct Grammar {
    own: Table,
}

impl Grammar {
    pub fn tables(&self) -> [&Table; 2] {
        [&self.own, &Standard::get().table]
    }

    pub fn knows(&self, word: Symbol) -> bool {
        self.tables().iter().any(|table| table.symbols.contains(&word))
    }

    pub fn add_idea(&mut self, idea: &Arc<Idea>) -> Result<(), String> {
        self.own.add(idea, with_parameters(idea))
    }

    /// Adds the phrases of `idiom`, which stand for its body.
    pub fn add_idiom(&mut self, idiom: &Idea) -> Result<(), String> {
        self.own.add(idiom, idiom.body.clone())
    }
}

/// A use of `idea` with its own parameters for arguments.
pub(super) fn with_parameters(idea: &Arc<Idea>) -> Term {
    let args = idea.parameters.iter().map(|(name, own)| Term::Parameter(name.clone(), *own));
    Term::Idea(idea.clone(), args.collect())
}

impl Table {
    /// Adds each phrase of `idea` as words for `pattern`.
    fn add(&mut self, idea: &Idea, pattern: Term) -> Result<(), String> {
        let (own, is_bare) = (pattern.type_of(), matches!(pattern, Term::Parameter(..)));
        let is_said = |name: &str| idea.phrases.iter().any(|phrase| phrase.words.contains(name));
        let has_slot = idea.parameters.iter().map(|(name, _)| is_said(name)).collect();
        let meaning = Arc::new(Meaning { parameters: idea.parameters.clone(), pattern, has_slot });
        for phrase in &idea.phrases {
            let (form, is_printed) = match phrase.form.as_str() {
                "explain" => {
                    self.add_explanation(&phrase.words)?;
                    continue;
                }
                "example" => continue,
                "read" => ("say", false),
                form => form.strip_prefix("read_").map_or((form, true), |form| (form, false)),
            };
            let (symbol, parts) = (Symbol::form(own, form), phrase::parts(&phrase.words));
            let steps = phrase::compile(&parts, &idea.parameters)
                .map_err(|cause| format!("a phrase of {} is wrong: {cause}", idea.name))?;
            // A phrase that only passes a term from one form to another says nothing.
            let cost =
                if is_bare && matches!(parts[..], [Part::Slot { .. }]) { 0 } else { PHRASE_COST };
            self.push(Production { symbol, steps, cost, meaning: Some(meaning.clone()) });
            if is_printed {
                let wording = Wording { meaning: meaning.clone(), phrase: phrase.words.clone() };
                self.wordings.entry(symbol).or_default().push(wording);
            }
        }
        Ok(())
    }

    /// An explanation is read as a sentence that adds no rule.
    fn add_explanation(&mut self, words: &str) -> Result<(), String> {
        self.add_words(Symbol::word("an_explanation"), words)
    }

    /// A single word stands for itself alone: "step" does for "move", and "square" for "step", but
    /// "square" does not do for "move".
    fn add_synonyms(&mut self, symbol: Symbol, others: &str) -> Result<(), String> {
        for other in others.split(" | ") {
            if other.bytes().all(|letter| letter.is_ascii_lowercase()) {
                let word = Symbol::word(other);
                let steps = vec![Step::Take(word.itself(), None), Step::Done];
                self.symbols.insert(word);
                self.push(Production { symbol, steps, cost: 1, meaning: None });
            } else {
                self.add_words(symbol, other)?;
            }
        }
        Ok(())
    }

    fn add_words(&mut self, symbol: Symbol, words: &str) -> Result<(), String> {
        let parts = phrase::parts(words);
        let steps = phrase::compile(&parts, &[])?;
        self.push(Production { symbol, steps, cost: 1, meaning: None });
        Ok(())
    }

    fn push(&mut self, production: Production) {
        let mut waiting = vec![(0, production.cost)];
        while let Some((step, cost)) = waiting.pop() {
            match production.steps[step] {
                Step::Take(symbol, _) => {
                    let start = (self.productions.len(), step, cost);
                    self.starts.entry(symbol).or_default().push(start);
                }
                Step::Pause | Step::Break => waiting.push((step + 1, cost)),
                Step::Reluctance => waiting.push((step + 1, cost + PHRASE_COST)),
                Step::Fork(other) => waiting.extend([(other, cost), (step + 1, cost)]),
                Step::Jump(other) => waiting.push((other, cost)),
                Step::Done => {}
            }
        }
        for step in &production.steps {
            if let Step::Take(symbol, _) = step {
                self.symbols.insert(*symbol);
            }
        }
        self.productions.push(production);
    }
}
