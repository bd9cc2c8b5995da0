//! What a text calls its kinds of piece and its sides.

use std::sync::Arc;

use kibitz_board::{Owner, Player};
use kibitz_rules::Setting;
use kibitz_rules::language::{Operator, Term, Type};

use super::grammar::{Grammar, call, name_of};
use super::laws::tidy;
use super::terms::replace;
use super::tokens::{Class, Token};
use super::words::{self, Symbol};

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Names {
    pub kinds: Vec<KindName>,
    pub sides: [Option<String>; 2],
    /// Whom "the first player" means, if not x.
    pub first: Owner,
    /// Those of the idea that is being defined.
    pub parameters: Vec<(Arc<str>, Type)>,
    /// What "it" or "they" means at the start of a sentence.
    pub topic: Topic,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct KindName {
    pub name: String,
    pub owners: Vec<Owner>,
}

/// The first side and the first kind that a sentence names.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Topic {
    pub side: Option<Term>,
    pub kind: Option<Term>,
}

impl KindName {
    pub fn term(&self) -> Term {
        Term::Kind(self.name.as_str().into())
    }
}

impl Names {
    pub fn of(setting: &Setting) -> Self {
        let kinds = setting.kinds.iter().map(|kind| KindName {
            name: kind.name.clone(),
            owners: kind.pieces.iter().map(|piece| piece.owner()).collect(),
        });
        let first = Some(setting.initial.to_move);
        Self { kinds: kinds.collect(), sides: setting.names.clone(), first, ..Self::default() }
    }

    /// The kind that `token` names. The word "piece" is always any kind.
    pub fn kind(&self, token: &Token) -> Option<&KindName> {
        let is_word = token.class == Class::Word && token.symbol != Symbol::word("piece");
        self.kinds.iter().find(|kind| match token.class {
            Class::Quotation => kind.name == token.text,
            _ => is_word && Symbol::word(&kind.name) == token.symbol,
        })
    }

    /// The side that `token` names, by its name or by the only kind that it has.
    pub fn side(&self, token: &Token) -> Owner {
        let is_called = |name: &String| match token.class {
            Class::Quotation => *name == token.text,
            _ => Symbol::word(name) == token.symbol,
        };
        let by_name = |side: &Player| self.sides[side.index()].as_ref().is_some_and(is_called);
        let by_kind = || {
            let [owner] = self.kind(token)?.owners[..] else { return None };
            owner.filter(|_| self.kinds_of(owner).count() == 1)
        };
        Player::BOTH.into_iter().find(by_name).or_else(by_kind)
    }

    pub fn kinds_of(&self, owner: Owner) -> impl Iterator<Item = &KindName> {
        self.kinds.iter().filter(move |kind| kind.owners.contains(&owner))
    }

    pub fn add_kind(&mut self, name: &str, owners: &[Owner]) {
        if !self.kinds.iter().any(|kind| kind.name == name) {
            self.kinds.push(KindName { name: name.into(), owners: Vec::new() });
        }
        for kind in self.kinds.iter_mut().filter(|kind| kind.name == name) {
            kind.owners.extend(owners);
            kind.owners.sort();
            kind.owners.dedup();
        }
    }

    /// `term` in the one form that the reader and the printer agree on: tidy, and with no name for a
    /// game's only kind.
    pub fn plain(&self, term: &Term) -> Term {
        let is_only = |part: &Term| matches!(&self.kinds[..], [only] if only.term() == *part);
        tidy(&replace(term, &mut |part| is_only(part).then(|| Operator::AnyKind.into())))
    }

    /// `term` with each "the fox" as the pieces that it means: a side's own, if both have that kind.
    pub fn with_owners(&self, term: &Term) -> Term {
        replace(term, &mut |part| {
            let [kind] = part.args() else { return None };
            let has_one_owner = |own: &KindName| own.term() == *kind && own.owners.len() == 1;
            let name = if self.kinds.iter().any(has_one_owner) { "of_kind" } else { "your" };
            (name_of(part) == "whoever_has").then(|| call(name, [kind.clone()]))
        })
    }
}

/// Whether `word` could name a kind of piece without quotes.
pub(super) fn is_free_name(word: &str, grammar: &Grammar) -> bool {
    let symbol = Symbol::word(word);
    let is_unknown = || {
        !grammar.knows(symbol) && words::number(word).is_none() && words::ordinal(word).is_none()
    };
    word.chars().count() > 1
        && word.chars().all(char::is_alphabetic)
        && (is_unknown() || is_listed("pieces", symbol))
}

/// Whether `words.txt` lists the word among the names of pieces or of sides.
pub(super) fn is_listed(list: &str, word: Symbol) -> bool {
    type Lists = Vec<(&'static str, Vec<Symbol>)>;
    static LISTS: std::sync::LazyLock<Lists> = std::sync::LazyLock::new(|| {
        let symbols = |words: &str| words.split(' ').map(Symbol::word).collect();
        words::table("names").map(|(list, words)| (list, symbols(words))).collect()
    });
    LISTS.iter().any(|(name, words)| *name == list && words.contains(&word))
}
