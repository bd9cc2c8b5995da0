//! A learned ending, in the rule language.

use kibitz_rules::language::{Operator, Term};

use super::language::{Ending, Fate, Property, Subject};
use crate::setting::Setting;
use crate::vocabulary::{at_least, at_most, call, idea, number};

impl Ending {
    pub fn term(self, setting: &Setting) -> Term {
        let subject = match self.subject {
            Subject::Either => None,
            Subject::ToMove => Some("your_turn"),
            Subject::Stuck => Some("stuck"),
            Subject::AtTheEnd => Some("no_move_left"),
        };
        let facts = subject.map(idea).into_iter().chain(self.property.map(|own| own.term(setting)));
        let fate = [Operator::Win, Operator::Lose, Operator::Draw][self.fate as usize];
        fate.of([Operator::And.join(facts).unwrap_or_else(|| idea("yes"))])
    }

    /// The predicates that say it.
    pub fn names<'a>(self, setting: &Setting<'a>) -> Vec<&'a str> {
        let mut names = self.property.map(|own| own.names(setting)).unwrap_or_default();
        if matches!(self.subject, Subject::Stuck | Subject::AtTheEnd) {
            names.push("has_no_move");
        }
        names.extend(match self.fate {
            Fate::Wins => &["owns_outcome"][..],
            Fate::Loses => &["opponent", "owns_outcome"],
            Fate::Draws => &["drawn"],
        });
        names
    }
}

impl Property {
    fn term(self, setting: &Setting) -> Term {
        let reaches = |cells| call("reaches", [idea("yours"), cells]);
        match self {
            Self::FarRow => reaches(idea("far_row")),
            Self::HomeRow => reaches(idea("home_row")),
            Self::Line(length, axis) => {
                call("line", [idea("yours"), number(length.into()), axis.term()])
            }
            Self::More => idea("has_more_pieces"),
            Self::AtMost(most) => at_most(most),
            Self::AtLeast(least) => at_least(least),
            Self::Helper(index) => {
                let helper = &setting.helpers[index];
                if helper.squares == 1 { reaches(helper.term()) } else { helper.term() }
            }
        }
    }

    fn names<'a>(self, setting: &Setting<'a>) -> Vec<&'a str> {
        match self {
            Self::FarRow => vec!["own", "far_row"],
            Self::HomeRow => vec!["own", "home_row"],
            Self::Line(..) => vec!["line"],
            Self::More => vec!["has_more"],
            Self::AtMost(_) => vec!["at_most"],
            Self::AtLeast(_) => vec!["at_least"],
            Self::Helper(index) => {
                let helper = &setting.helpers[index];
                (helper.squares == 1)
                    .then_some("own")
                    .into_iter()
                    .chain([&*helper.defined.name])
                    .collect()
            }
        }
    }
}
