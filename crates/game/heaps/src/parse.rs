//! A formula from its text. `*`, `/` and `mod` bind more tightly than `+`, `-` and `xor`.

use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};

use crate::formula::{Grouping, Operator, Term};
use crate::{Formula, MAX_LENGTH};

/// This also bounds how deep a formula nests.
const MAX_CHARACTERS: usize = 400;

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.chars().count() > MAX_CHARACTERS {
            return Err(format!(
                "too long for a formula: the limit is {MAX_CHARACTERS} characters"
            ));
        }
        let spaced = |c: char| match c {
            '×' => " * ".into(),
            '−' => " - ".into(),
            '(' | ')' | '+' | '-' | '*' | '/' | '=' => format!(" {c} "),
            _ => c.to_lowercase().to_string(),
        };
        let text = String::from_iter(text.chars().map(spaced));
        let mut parser = Parser { words: text.split_whitespace().peekable(), grouping: None };
        let left = parser.sum()?;
        parser.expect(Some("="))?;
        let right = parser.sum()?;
        parser.expect(None).map(|()| Self([left, right]))
    }
}

struct Parser<'a> {
    words: Peekable<SplitWhitespace<'a>>,
    /// That of the fold that is open.
    grouping: Option<Grouping>,
}

fn shown(word: Option<&str>) -> String {
    word.map_or("the end".into(), |word| format!("`{word}`"))
}

fn binds_tightly(operator: &Operator) -> bool {
    operator.divides() || *operator == Operator::Times
}

impl Parser<'_> {
    fn expect(&mut self, wanted: Option<&str>) -> Result<(), String> {
        let found = self.words.next();
        (found == wanted)
            .then_some(())
            .ok_or_else(|| format!("expected {}, but found {}", shown(wanted), shown(found)))
    }

    fn sum(&mut self) -> Result<Term, String> {
        self.chain(|operator| !binds_tightly(operator), Self::product)
    }

    fn product(&mut self) -> Result<Term, String> {
        self.chain(binds_tightly, Self::operand)
    }

    fn chain(
        &mut self,
        fits: fn(&Operator) -> bool,
        side: fn(&mut Self) -> Result<Term, String>,
    ) -> Result<Term, String> {
        let mut left = side(self)?;
        while let Some(operator) = Operator::ALL
            .into_iter()
            .filter(fits)
            .find(|operator| self.words.next_if_eq(&operator.sign()).is_some())
        {
            left = Term::Apply(operator, Box::new([left, side(self)?]));
        }
        Ok(left)
    }

    fn bracketed(&mut self) -> Result<Term, String> {
        self.expect(Some("("))?;
        let inner = self.sum()?;
        self.expect(Some(")")).map(|()| inner)
    }

    fn operand(&mut self) -> Result<Term, String> {
        if self.words.peek() == Some(&"(") {
            return self.bracketed();
        }
        let word = self.words.next();
        let folds = Grouping::ALL
            .into_iter()
            .flat_map(|grouping| Operator::FOLDS.map(|fold| (fold, grouping)));
        let is_named = |((name, _), grouping): &((&str, _), Grouping)| {
            word == Some(&format!("{name}{}", grouping.suffix()))
        };
        if let Some(((_, operator), grouping)) =
            folds.filter(|_| self.grouping.is_none()).find(is_named)
        {
            self.grouping = Some(grouping);
            let body = self.bracketed()?;
            self.grouping = None;
            return Ok(Term::Fold(operator, grouping, Box::new(body)));
        }
        let parts = self.grouping.map_or(&[][..], Grouping::parts);
        let part =
            parts.iter().find(|part| Some(part.letter()) == word).map(|&part| Term::Part(part));
        let column = word.and_then(|word| word.strip_prefix('v')?.parse::<usize>().ok());
        let column = column
            .filter(|number| (1..=MAX_LENGTH).contains(number))
            .map(|number| Term::Column(number - 1));
        part.or(column).or(word.and_then(|word| word.parse().ok()).map(Term::Constant)).ok_or_else(
            || {
                let others = match parts {
                    [] => "a fold such as xor(h)".into(),
                    _ => Vec::from_iter(parts.iter().map(|part| part.letter())).join(" or "),
                };
                format!("expected a number, v1, v2, ... or {others}, but found {}", shown(word))
            },
        )
    }
}
