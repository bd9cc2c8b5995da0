use std::collections::BTreeSet;

use crate::sexp::{self, Sexp};

/// A language's background: paragraphs that each define one name.
pub(crate) struct Library(Vec<Paragraph>);

struct Paragraph {
    name: String,
    text: String,
    forms: Vec<Sexp>,
}

impl Library {
    /// A paragraph defines the word that follows `define` or `<=` in its first form, or else begins it.
    pub fn new(text: &str) -> Self {
        let paragraph = |text: &str| {
            let forms = forms(text)?;
            let name =
                forms.first()?.words().into_iter().find(|word| !["define", "<="].contains(word))?;
            Some(Paragraph {
                name: name.to_owned(),
                text: text.trim().to_owned(),
                forms: forms.clone(),
            })
        };
        Self(text.split("\n\n").filter_map(paragraph).collect())
    }

    pub fn defines(&self, name: &str) -> bool {
        self.0.iter().any(|paragraph| paragraph.name == name)
    }

    /// The paragraphs that `rules` need, directly or not.
    pub fn needed_by(&self, rules: &str) -> Vec<&str> {
        let own = forms(rules).unwrap_or_default();
        let (mut waiting, mut needed) = (Vec::from_iter(&own), BTreeSet::new());
        while let Some(form) = waiting.pop() {
            let words = form.words();
            for (index, paragraph) in self.0.iter().enumerate() {
                if words.contains(&paragraph.name.as_str()) && needed.insert(index) {
                    waiting.extend(&paragraph.forms);
                }
            }
        }
        needed.into_iter().map(|index| self.0[index].text.as_str()).collect()
    }

    /// Whether `file` has the forms of `printed`, in any order, and no others but unused ones of the
    /// background. So no edit is lost when a file is taken for the rules that print as `printed`.
    pub fn accounts_for(&self, file: &[Sexp], printed: &str) -> bool {
        let printed = BTreeSet::from_iter(forms(printed).unwrap_or_default());
        let is_known = |form| self.0.iter().any(|paragraph| paragraph.forms.contains(form));
        printed.iter().all(|form| file.contains(form))
            && file.iter().all(|form| printed.contains(form) || is_known(form))
    }
}

fn forms(text: &str) -> Option<Vec<Sexp>> {
    Some(sexp::parse(text).ok()?.into_iter().map(|(form, _)| form).collect())
}
