//! The definitions of the operators in one language, and which of them some rules need.

use std::collections::{HashMap, HashSet};

use kibitz_files::Fault;
use kibitz_rules::Rules;
use kibitz_rules::language::{Operator, Term, Type};

use super::Dialect;

/// A clause or a top-level expression.
pub(crate) struct Form {
    /// What it defines: a name, or `cells(pieces)` for an operator of some type.
    pub key: String,
    /// The same for forms that differ only in layout.
    pub spelling: String,
    pub line: usize,
}

/// What stands between two empty lines, and is printed whole or not at all.
struct Paragraph {
    text: &'static str,
    /// The first paragraph of its file.
    heading: &'static str,
    keys: Vec<String>,
    /// The names in its code.
    mentions: Vec<&'static str>,
}

/// How one language defines the operators.
pub(crate) struct Sources {
    pub dialect: &'static Dialect,
    /// What every program begins with.
    pub preamble: &'static str,
    /// Each begins with a heading.
    pub files: &'static [&'static str],
    /// The keys that every program has.
    pub interface: &'static [&'static str],
    /// The key that a program has if its rules depend on earlier boards.
    pub remembers: &'static str,
    /// The keys that may define an operator with this type and word.
    pub keys: fn(Type, &str) -> Vec<String>,
    pub forms: fn(&str) -> Result<Vec<Form>, Fault>,
}

pub(crate) struct Definitions {
    sources: Sources,
    paragraphs: Vec<Paragraph>,
    /// The place in `paragraphs` of each key. Those of the preamble have none.
    places: HashMap<String, usize>,
    /// The spellings of each key's forms, in order.
    spellings: HashMap<String, Vec<String>>,
}

impl Definitions {
    pub fn new(sources: Sources) -> Self {
        let (mut paragraphs, mut first_lines) = (Vec::new(), Vec::new());
        let mut whole = sources.preamble.to_owned();
        let mut line = 1 + whole.lines().count();
        for file in sources.files {
            let (heading, rest) = file.split_once("\n\n").unwrap_or_default();
            for text in rest.split("\n\n").map(str::trim) {
                let mentions = names_in(text, sources.dialect);
                paragraphs.push(Paragraph { text, heading, keys: Vec::new(), mentions });
                first_lines.push(line);
                whole.extend([text, "\n"]);
                line += text.lines().count();
            }
        }
        let (mut places, mut spellings) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for form in (sources.forms)(&whole).expect("the tests read the definitions") {
            let place = first_lines.partition_point(|&first| first <= form.line).checked_sub(1);
            if let Some(place) = place {
                paragraphs[place].keys.push(form.key.clone());
                places.insert(form.key.clone(), place);
            }
            spellings.entry(form.key).or_default().push(form.spelling);
        }
        Self { sources, paragraphs, places, spellings }
    }

    /// The definitions that `rules` need, under their headings.
    pub fn text(&self, rules: &Rules) -> String {
        let (mut text, mut heading) = (String::new(), "");
        for paragraph in self.needed(rules) {
            if paragraph.heading != heading {
                heading = paragraph.heading;
                text.extend(["\n", heading, "\n"]);
            }
            text.extend(["\n", paragraph.text, "\n"]);
        }
        text
    }

    /// Fails as untyped unless each thing that `forms` define is defined just as kibitz prints it.
    pub fn check_unchanged(&self, forms: &[Form]) -> Result<(), Fault> {
        let changed = |form: &Form| {
            Fault::untyped(form.line, format!("{:.40} is not as kibitz defines it", form.key))
        };
        let mut counts = HashMap::<&str, usize>::new();
        for form in forms {
            let Some(spellings) = self.spellings.get(&form.key) else {
                let cause = format!("{:.40} is no rule, no idea and no operator", form.key);
                return Err(Fault::untyped(form.line, cause));
            };
            let count = counts.entry(&form.key).or_default();
            if spellings.get(*count) != Some(&form.spelling) {
                return Err(changed(form));
            }
            *count += 1;
        }
        let is_cut_short = |form: &&Form| counts[&*form.key] < self.spellings[&form.key].len();
        forms.iter().find(is_cut_short).map_or(Ok(()), |form| Err(changed(form)))
    }

    /// The keys that `rules` need, and that none of `forms` has.
    pub fn missing(&self, rules: &Rules, forms: &[Form]) -> Vec<String> {
        let present = HashSet::<&str>::from_iter(forms.iter().map(|form| form.key.as_str()));
        let needed = self.needed(rules).flat_map(|paragraph| &paragraph.keys);
        let mut missing = Vec::from_iter(needed.filter(|key| !present.contains(key.as_str())));
        missing.dedup();
        missing.into_iter().cloned().collect()
    }

    fn needed(&self, rules: &Rules) -> impl Iterator<Item = &Paragraph> {
        use Operator as Op;
        let Sources { dialect, interface, remembers, keys, .. } = self.sources;
        let mut roots = Vec::from_iter(interface.iter().map(|&key| key.to_owned()));
        for (operator, own) in operators(rules) {
            roots.extend(keys(own, dialect.word(operator)));
            if [Op::Previously, Op::Always, Op::Total, Op::Streak, Op::Occurrences]
                .contains(&operator)
            {
                roots.push(remembers.into());
            }
        }
        let mut waiting = Vec::from_iter(roots.iter().map(String::as_str));
        let mut is_needed = vec![false; self.paragraphs.len()];
        while let Some(key) = waiting.pop() {
            if let Some(&place) = self.places.get(key)
                && !std::mem::replace(&mut is_needed[place], true)
            {
                waiting.extend(&self.paragraphs[place].mentions);
            }
        }
        self.paragraphs.iter().zip(is_needed).filter(|(_, is)| *is).map(|(paragraph, _)| paragraph)
    }
}

/// Each operator that is written in the rules, the setting or an idea, with its type there.
fn operators(rules: &Rules) -> HashSet<(Operator, Type)> {
    let (setting, ideas) = (rules.setting.statements(), rules.ideas());
    let terms = setting.iter().chain(&rules.rules).chain(ideas.iter().map(|idea| &idea.body));
    let mut all = HashSet::new();
    for part in terms.flat_map(Term::parts) {
        if let Term::Operator(operator, _) = part {
            all.insert((*operator, part.type_of()));
        }
    }
    all
}

fn names_in(text: &'static str, dialect: &Dialect) -> Vec<&'static str> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with(dialect.comment));
    code.flat_map(|line| line.split(dialect.ends_name)).filter(|name| !name.is_empty()).collect()
}
