//! The grammar that comes with kibitz. It is built when English is first read or printed.

use std::sync::{Arc, LazyLock};

use kibitz_rules::language::{Idea, Library, Term};
use rustc_hash::FxHashSet;

use super::super::terms::inline;
use super::super::words::{self, Symbol};
use super::{Table, with_parameters};

/// Ideas that stay in a sentence's term until the text is put together.
const DRAFTS: &str = include_str!("../phrases/drafts.rules");

/// The operators' phrases, and idioms: ideas whose phrases stand for their bodies.
const FILES: [&str; 9] = [
    include_str!("../phrases/operators.rules"),
    include_str!("../phrases/forms.rules"),
    include_str!("../phrases/places.rules"),
    include_str!("../phrases/facts.rules"),
    include_str!("../phrases/moves.rules"),
    include_str!("../phrases/turns.rules"),
    include_str!("../phrases/endings.rules"),
    include_str!("../phrases/setting.rules"),
    include_str!("../phrases/formal.rules"),
];

pub struct Standard {
    /// The standard library, then the drafts, then the idioms.
    pub library: Library,
    pub table: Table,
    /// So many of the library's ideas are no idioms.
    lasting: usize,
}

impl Standard {
    pub fn get() -> &'static Self {
        static STANDARD: LazyLock<Standard> = LazyLock::new(|| match Standard::build() {
            Ok(standard) => standard,
            Err(cause) => panic!("the tests build the grammar: {cause}"),
        });
        &STANDARD
    }

    fn build() -> Result<Self, String> {
        let read = |library: Library, text| match library.read(text) {
            Ok(source) => Ok(source.library),
            Err(faults) => Err(format!("{faults:#?}")),
        };
        let drafts = read(Library::standard().clone(), DRAFTS)?;
        let lasting = drafts.ideas().len();
        let library = FILES.into_iter().try_fold(drafts, read)?;
        let (ideas, idioms) = library.ideas().split_at(lasting);
        let addresses = FxHashSet::from_iter(idioms.iter().map(Arc::as_ptr));
        let is_idiom = |idea: &Arc<Idea>| addresses.contains(&Arc::as_ptr(idea));
        let mut own = library.ideas()[Library::standard().ideas().len()..].iter();
        if let Some(idea) = own.find(|idea| Library::standard().idea(&idea.name).is_some()) {
            return Err(format!("the library's {} has the name of an idiom", idea.name));
        }
        let mut table = Table::default();
        for idea in ideas {
            table.add(idea, with_parameters(idea))?;
        }
        for idiom in idioms.iter().chain(library.wordings()) {
            table.add(idiom, inline(&idiom.body, &is_idiom))?;
        }
        for (word, others) in words::table("synonyms") {
            table.add_synonyms(Symbol::word(word), others)?;
        }
        Ok(Self { library, table, lasting })
    }

    /// What a parameter stands for when a phrase leaves it out: `unsaid_ways` for `Ways`.
    pub fn unsaid(&self, parameter: &str) -> Option<&Term> {
        let idea = self.library.idea(&format!("unsaid_{}", parameter.to_lowercase()));
        idea.map(|idea| &idea.body)
    }

    /// The text of every phrase of this form.
    pub fn phrases(&self, form: &'static str) -> impl Iterator<Item = &str> {
        let ideas = self.library.ideas().iter().chain(self.library.wordings());
        let phrases = ideas.flat_map(|idea| &idea.phrases);
        phrases.filter(move |phrase| phrase.form == form).map(|phrase| phrase.words.as_str())
    }
}

/// The name of the term's operator, draft or standard idea. A text's own ideas have none.
pub fn name_of(term: &Term) -> &str {
    match term {
        Term::Operator(operator, _) => operator.name(),
        Term::Idea(idea, _) if Library::standard().has(idea) || is_draft(idea) => &idea.name,
        _ => "",
    }
}

pub fn is_draft(idea: &Arc<Idea>) -> bool {
    let Standard { library, lasting, .. } = Standard::get();
    let drafts = &library.ideas()[Library::standard().ideas().len()..*lasting];
    drafts.iter().any(|draft| Arc::ptr_eq(draft, idea))
}

/// The operator, draft or standard idea `name`, with `args`.
pub fn call(name: &str, args: impl Into<Vec<Term>>) -> Term {
    let found = Standard::get().library.idea(name).filter(|idea| is_draft(idea));
    let args: Vec<Term> = args.into();
    match found {
        Some(draft) => Term::Idea(draft.clone(), args.into()),
        None => Library::standard().call(name, args).expect("the code names ideas of the library"),
    }
}
