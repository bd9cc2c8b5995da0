//! From rules to a leaflet.

mod own_ideas;
mod start;
mod tree;
mod wording;
mod writer;

use kibitz_files::Fault;
use kibitz_rules::language::{Library, Operator, Term, Type};
use kibitz_rules::{Rules, Setting};

use self::own_ideas::Definitions;
use self::wording::sayable;
pub(super) use self::writer::Writer;
use super::grammar::phrase::{self, Ending, Part, WHOLE};
use super::grammar::{Grammar, Standard, call, name_of};
use super::names::Names;
use super::read::keeps_order;
use super::terms::{inline, matches};
use super::words;

/// `rules` in English: the start, the turns, the endings, and what the harder words mean.
pub fn print(rules: &Rules) -> Result<String, Fault> {
    leaflet(rules).map_err(|cause| Fault::new(None, cause))
}

/// The sentence for one rule of a game with this setting; or the phrase for any other term. Ideas that
/// the library lacks are written out.
pub fn sentence(term: &Term, setting: &Setting) -> Result<String, Fault> {
    let grammar = Grammar::default();
    let writer = Writer::new(&grammar, Names::of(setting), Some(setting));
    term.expand().map_err(|cause| Fault::new(None, cause))?;
    let term = inline(term, &|idea| !Library::standard().has(idea));
    let text = match term.type_of() {
        Type::Rule => {
            let parts = sayable(&term);
            let sentences = parts
                .split(Operator::Rules)
                .into_iter()
                .map(|rule| writer.sentence(rule, &["say"]));
            sentences.collect::<Result<Vec<_>, _>>().map(|all| all.join(" "))
        }
        _ => {
            writer.words(&term, WHOLE).ok_or_else(|| "this term is too long for a sentence".into())
        }
    };
    text.map_err(|cause| Fault::new(None, cause))
}

fn leaflet(rules: &Rules) -> Result<String, String> {
    rules.expanded()?;
    let (setting, names) = (&rules.setting, Names::of(&rules.setting));
    let definitions = Definitions::of(&rules.own_ideas(), setting);
    let writer = Writer::new(&definitions.grammar, names.clone(), Some(setting));
    let mut all = Vec::new();
    for rule in &rules.rules {
        let rule = names.plain(&sayable(&names.plain(&definitions.rewrite(rule))));
        all.extend(rule.split(Operator::Rules).into_iter().cloned());
    }
    all.retain(|rule| name_of(rule) != "nothing");
    let is_ending = |rule: &Term| matches!(name_of(rule), "win" | "lose" | "draw");
    let (endings, turns): (Vec<Term>, Vec<Term>) = all.iter().cloned().partition(is_ending);
    let paragraphs = [
        start::sentences(rules, &writer)?,
        definitions.sentences.clone(),
        turn_sentences(&turns, setting, &writer)?,
        ending_sentences(&endings, &turns, &writer)?,
        explanations(&all, rules, &writer),
    ];
    let paragraphs = paragraphs.iter().filter(|sentences| !sentences.is_empty());
    Ok(Vec::from_iter(paragraphs.map(|sentences| sentences.join("\n") + "\n")).join("\n"))
}

fn turn_sentences(
    turns: &[Term],
    setting: &Setting,
    writer: &Writer,
) -> Result<Vec<String>, String> {
    let (mut all, mut moves) = (Vec::new(), 0);
    let has_kinds = setting.kinds.iter().filter(|kind| kind.piece(None).is_none()).count() > 1;
    let is_placing =
        |part: &Term| matches!(name_of(part), "place" | "place_from_hand" | "pass" | "remove");
    if has_kinds && !turns.iter().flat_map(Term::parts).any(is_placing) {
        all.push(writer.sentence(&call("nothing", []), &["opening"])?);
    }
    for rule in turns {
        let forms: &[&str] = match moves {
            _ if name_of(rule) != "may" => &["say"],
            _ if has_kinds => &["by_kind", "say"],
            0 => &["first", "say"],
            _ => &["further", "say"],
        };
        all.push(writer.sentence(rule, forms)?);
        moves += usize::from(name_of(rule) == "may");
    }
    if moves == 0 {
        all.push(writer.sentence(&call("no_moves", []), &["say"])?);
    }
    Ok(all)
}

fn ending_sentences(
    endings: &[Term],
    turns: &[Term],
    writer: &Writer,
) -> Result<Vec<String>, String> {
    let mut all = endings.to_vec();
    let conditions =
        Vec::from_iter(endings.iter().flat_map(|rule| rule.args()[0].split(Operator::And)));
    let is_repeated = |(index, fact): (usize, &&Term)| {
        name_of(fact) != "you_are" && conditions[..index].contains(fact)
    };
    if !keeps_order(endings) || conditions.iter().enumerate().any(is_repeated) {
        all.push(call("in_order", []));
    }
    let is_when_stuck = |rule: &Term| name_of(&rule.args()[0]) == "stuck";
    if !endings.iter().any(is_when_stuck) && !turns.contains(&Operator::May.of([call("pass", [])]))
    {
        all.push(call("nothing", []));
    }
    all.iter().map(|rule| writer.sentence(rule, &["closing", "say"])).collect()
}

/// Once for each idea or idiom that the sentences use and that has an `explain` phrase.
fn explanations(said: &[Term], rules: &Rules, writer: &Writer) -> Vec<String> {
    let own = rules.own_ideas();
    let terms = said.iter().chain(own.iter().map(|idea| &idea.body));
    let parts = Vec::from_iter(terms.flat_map(Term::parts));
    let mut all = Vec::new();
    for idea in Standard::get().library.ideas() {
        for explanation in idea.phrases.iter().filter(|phrase| phrase.form == "explain") {
            let is_idiom = !Library::standard().has(idea);
            let is_use = |part: &&Term| {
                name_of(part) == idea.name || is_idiom && !matches(&idea.body, part).is_empty()
            };
            let text = parts.iter().any(is_use).then(|| plain_text(&explanation.words, writer));
            all.extend(text.filter(|text| !all.contains(text)));
        }
    }
    all
}

fn plain_text(phrase: &str, writer: &Writer) -> String {
    let mut text = String::new();
    for part in phrase::printed(&phrase::parts(phrase)) {
        match part {
            Part::Word(word, Ending::Never) => text += &format!(" {}", writer.dialect().word(word)),
            Part::Word(word, _) => {
                text += &format!(" {}", words::with_s(&writer.dialect().word(word)))
            }
            Part::Pause(sign) => text += sign,
            _ => {}
        }
    }
    for vowel in ['a', 'e', 'i', 'o', 'u'] {
        text = text.replace(&format!(" a {vowel}"), &format!(" an {vowel}"));
    }
    words::capitalized(text.trim_start()) + "."
}
