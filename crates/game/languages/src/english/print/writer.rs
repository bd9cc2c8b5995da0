//! Writes a sentence, and reads it back to see that it means what it should.

use kibitz_rules::Setting;
use kibitz_rules::language::{Library, Operator, Term, Type};

use super::super::chart::Chart;
use super::super::grammar::phrase::WHOLE;
use super::super::grammar::{Grammar, is_draft, name_of};
use super::super::names::{Names, is_free_name};
use super::super::read::meanings;
use super::super::terms::{digest, inline};
use super::super::tokens::{Tokens, quoted};
use super::super::words::{self, Symbol};
use super::tree::Dialect;
use super::wording::{Brackets, Chooser, can_be_bracketed, sayable};

/// Brackets are taken out one pair at a time, from a sentence that has no more pairs than this.
const MAX_PAIRS: usize = 30;

pub struct Writer<'a> {
    grammar: &'a Grammar,
    names: Names,
    dialect: Dialect<'a>,
}

impl<'a> Writer<'a> {
    pub fn new(grammar: &'a Grammar, names: Names, setting: Option<&'a Setting>) -> Self {
        let only_kind = setting.and_then(|setting| match &setting.kinds[..] {
            [only]
                if is_free_name(&only.name, grammar)
                    && words::singular(&only.name) == only.name =>
            {
                Some(only)
            }
            _ => None,
        });
        let dialect = Dialect {
            lattice: setting.map(|setting| setting.lattice).unwrap_or_default(),
            only_kind,
        };
        Self { grammar, names, dialect }
    }

    pub fn dialect(&self) -> Dialect<'a> {
        self.dialect
    }

    /// A sentence for `rule`, in the first of `forms` that has one. One that is too long for the reader
    /// quotes the rule as a rules file has it.
    pub fn sentence(&self, rule: &Term, forms: &[&'a str]) -> Result<String, String> {
        if let Some(text) = forms.iter().find_map(|form| self.words(rule, form)) {
            return Ok(words::capitalized(&text) + ".");
        }
        let expanded = self.names.plain(&rule.expand()?);
        if let Some(text) = self.words(&expanded, "say") {
            return Ok(words::capitalized(&text) + ".");
        }
        let standard = inline(rule, &|idea| !Library::standard().has(idea));
        let text = standard.to_string();
        Term::read(&text).map_err(|fault| fault.cause)?;
        Ok(format!("In the rule language: {}.", quoted(&text)))
    }

    /// Words that are read as `term` and as nothing else, with as few brackets as that takes.
    pub fn words(&self, term: &Term, form: &'a str) -> Option<String> {
        let term = self.names.plain(&sayable(&self.names.plain(term)));
        let wanted = digest(&term);
        let attempt = |brackets: Brackets| {
            let tree = Chooser::new(self.grammar, &self.names, brackets).choose(&term, form)?;
            let (text, mut pairs) = (tree.text(self.dialect), Vec::new());
            tree.compounds(&mut pairs);
            pairs.retain(|part| *part != term && can_be_bracketed(part));
            Some((self.reads_back(&text, term.type_of(), wanted).then_some(text), pairs))
        };
        let (plain, pairs) = attempt(Brackets::Around(&[]))?;
        if plain.is_some() {
            return plain;
        }
        let (mut text, mut pairs) = match attempt(Brackets::Around(&pairs)) {
            Some((Some(text), _)) => (text, pairs),
            _ => attempt(Brackets::Within(&term)).and_then(|(text, pairs)| Some((text?, pairs)))?,
        };
        for index in (0..if pairs.len() <= MAX_PAIRS { pairs.len() } else { 0 }).rev() {
            let pair = pairs.remove(index);
            match attempt(Brackets::Around(&pairs)) {
                Some((Some(plainer), _)) => text = plainer,
                _ => pairs.insert(index, pair),
            }
        }
        Some(text)
    }

    /// The best words for what a sentence may mean, which may have drafts in it.
    pub fn draft(&self, term: &Term) -> String {
        let mut sentences = Vec::new();
        for part in self.names.plain(&inline(term, &is_draft)).split(Operator::Rules) {
            let text = self.words(part, WHOLE).map(|text| words::capitalized(&text) + ".");
            sentences.extend(
                (name_of(part) != "nothing").then(|| text.unwrap_or_else(|| part.to_string())),
            );
        }
        sentences.join(" ")
    }

    fn reads_back(&self, text: &str, own: Type, wanted: u64) -> bool {
        let tokens =
            Tokens::of(&if own == Type::Rule { words::capitalized(text) } else { text.into() });
        let found = match own {
            Type::Rule => meanings(&tokens, self.grammar, &self.names),
            _ => {
                Chart::new(self.grammar, &self.names, &tokens)
                    .whole(Symbol::form(own, WHOLE))
                    .unwrap_or_default()
                    .1
            }
        };
        matches!(&found[..], [only] if digest(&self.names.plain(&self.names.with_owners(only))) == wanted)
    }
}
