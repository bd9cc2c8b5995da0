//! Which words an argument can hold, as far as the sentences show without playing.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_languages::sexp::Sexp;

/// A word that would take more passes over the sentences to arrive is left for play to show.
const MAX_PASSES: usize = 12;
/// So many words in one argument are numbers or the like, and no pieces.
const MAX_WORDS: usize = 100;

/// A relation or a function, and the index of an argument.
type Slot<'a> = (&'a str, usize);

/// For each argument of the function `name`, the words that it can hold, and perhaps more.
pub(super) fn words(sentences: &[Sexp], name: &str, arity: usize) -> Vec<Vec<Sexp>> {
    let mut domains = BTreeMap::<Slot, BTreeSet<&str>>::new();
    let rules = Vec::from_iter(sentences.iter().map(|sentence| match sentence.as_call() {
        Some(("<=", [head, body @ ..])) => (slots(head), Vec::from_iter(body.iter().map(slots))),
        _ => (slots(sentence), Vec::new()),
    }));
    for _ in 0..MAX_PASSES {
        for (head, body) in &rules {
            for &(slot, word) in head {
                let values = match word.starts_with('?') {
                    true => values(&domains, body, word),
                    false => BTreeSet::from([word]),
                };
                let domain = domains.entry(slot).or_default();
                domain.extend(values.into_iter().take(MAX_WORDS.saturating_sub(domain.len())));
            }
        }
    }
    let of_slot =
        |index| domains.get(&(name, index)).into_iter().flatten().map(Sexp::word).collect();
    (0..arity).map(of_slot).collect()
}

/// Those that each of `literals` with `variable` allows in some slot.
fn values<'a>(
    domains: &BTreeMap<Slot, BTreeSet<&'a str>>,
    literals: &[Vec<(Slot, &str)>],
    variable: &str,
) -> BTreeSet<&'a str> {
    let mut common: Option<BTreeSet<&str>> = None;
    for literal in
        literals.iter().filter(|literal| literal.iter().any(|(_, word)| *word == variable))
    {
        let own = literal.iter().filter(|(_, word)| *word == variable);
        let own =
            BTreeSet::from_iter(own.filter_map(|(slot, _)| domains.get(slot)).flatten().copied());
        common = Some(common.map_or_else(|| own.clone(), |common| &common & &own));
    }
    common.unwrap_or_default()
}

/// Each word of `term` with the slot that it stands in, but for those in tests.
fn slots(term: &Sexp) -> Vec<(Slot<'_>, &str)> {
    let (name, args) = match term.as_call() {
        None | Some(("not" | "distinct", _)) => return Vec::new(),
        Some(("does", args)) => ("legal", args),
        Some(("init" | "next", args)) => ("true", args),
        Some(call) => call,
    };
    let mut all = Vec::new();
    for (index, arg) in args.iter().enumerate() {
        all.extend(arg.as_word().map(|word| ((name, index), word)));
        all.extend(slots(arg));
    }
    all
}
