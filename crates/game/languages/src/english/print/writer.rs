//! Writes a sentence, and reads it back to see that it means what it should.

use kibitz_rules::Setting;
use kibitz_rules::language::{Term, Type};

use super::super::chart::Chart;
use super::super::grammar::phrase::WHOLE;
use super::super::grammar::{Grammar, is_draft, name_of};
use super::super::names::{Names, is_free_name};
use super::super::read::meanings;
use super::super::terms::{digest, inline};
use super::super::tokens::{Tokens, quoted};
use super::super::words::{self, Symbol};
use super::wording::{Chooser, Dialect, sayable};

/// Brackets are taken out one pair at a time, from a sentence that has no more pairs than this.
const MAX_PAIRS: usize = 60;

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
        let standard = inline(rule, &|idea| !kibitz_rules::language::Library::standard().has(idea));
        let text = standard.to_string();
        Term::read(&text).map_err(|fault| fault.cause)?;
        Ok(format!("In the rule language: {}.", quoted(&text)))
    }

    /// Words that are read as `term` and as nothing else, with as few brackets as that takes.
    pub fn words(&self, term: &Term, form: &'a str) -> Option<String> {
        let term = self.names.plain(&sayable(&self.names.plain(term)));
        let tree = Chooser::new(self.grammar, &self.names, &[]).choose(&term, form)?;
        let (text, wanted) = (tree.text(self.dialect), digest(&term));
        if self.reads_back(&text, term.type_of(), wanted) {
            return Some(text);
        }
        let attempt = |bracketed: &[Term]| {
            let text = Chooser::new(self.grammar, &self.names, bracketed)
                .choose(&term, form)?
                .text(self.dialect);
            self.reads_back(&text, term.type_of(), wanted).then_some(text)
        };
        let mut pairs = Vec::new();
        tree.compounds(&mut pairs);
        let can_stand_alone = |part: &Term| *part != term && part.type_of() <= Type::Move;
        pairs.retain(can_stand_alone);
        let mut text = attempt(&pairs).or_else(|| {
            pairs = term
                .parts()
                .filter(|part| {
                    can_stand_alone(part) && !matches!(part, Term::Number(_) | Term::Parameter(..))
                })
                .cloned()
                .collect();
            attempt(&pairs)
        })?;
        for index in
            (0..pairs.len()).rev().filter(|_| text.len() < 25 * MAX_PAIRS).collect::<Vec<_>>()
        {
            let pair = pairs.remove(index);
            match attempt(&pairs) {
                Some(plainer) => text = plainer,
                None => pairs.insert(index, pair),
            }
        }
        Some(text)
    }

    /// The best words for what a sentence may mean, which may have drafts in it.
    pub fn draft(&self, term: &Term) -> String {
        let is_unsaid = |part: &&Term| {
            name_of(part) != "" && matches!(part, Term::Idea(idea, _) if is_draft(idea))
        };
        let parts = term.split(kibitz_rules::language::Operator::Rules);
        let sentences =
            parts.iter().filter(|part| !is_unsaid(part) || parts.len() == 1).map(|part| {
                let part = inline(part, &is_draft);
                self.words(&part, WHOLE)
                    .map_or_else(|| part.to_string(), |text| words::capitalized(&text) + ".")
            });
        Vec::from_iter(sentences).join(" ")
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
