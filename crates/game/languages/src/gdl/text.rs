//! A compiled game as the text of a description. It has only the relations that it needs.

use std::collections::{BTreeSet, HashMap};

use super::compiler::{Bound, Compiler};
use super::logic::{Arg, Literal, Name, Rule, Tag};
use super::past::{MAX_BOARDS, MAX_COUNT};
use super::setting;
use super::symbols::Symbols;

/// Lines are broken where they would be longer.
const WIDTH: usize = 110;

/// Each heading, with the relations whose rules come under it, before those that they need.
const SECTIONS: [(&str, &[&str]); 4] = [
    ("Turns", &["legal"]),
    ("What a turn changes", &["next", "init"]),
    ("Endings", &["verdict"]),
    ("What can be true, and what can be played", &["base", "input"]),
];

struct Writer<'a> {
    compiler: &'a Compiler<'a>,
    symbols: Symbols,
    relations: HashMap<usize, String>,
    tags: HashMap<Tag, String>,
    /// The relations that have been named and not written.
    waiting: Vec<usize>,
    background: BTreeSet<&'static str>,
}

/// The paragraphs of the description.
pub(super) fn paragraphs(compiler: &Compiler) -> Vec<String> {
    let mut writer = Writer {
        compiler,
        symbols: Symbols::default(),
        relations: HashMap::new(),
        tags: HashMap::new(),
        waiting: Vec::new(),
        background: BTreeSet::new(),
    };
    let mut all = vec!["(role x)\n(role o)".to_owned(), compiler.pieces.start(compiler.setting)];
    for (heading, names) in SECTIONS {
        all.push(format!(";;; {heading}"));
        for &name in names {
            let own = compiler.sentences.iter().filter(|sentence| sentence.name == name);
            all.push(writer.rules(name, own.map(|sentence| &sentence.rule)));
        }
        all.extend(writer.needed());
    }
    all.push(";;; Background".into());
    all.extend(writer.background());
    all.retain(|paragraph| !paragraph.is_empty());
    all
}

/// The comment that says where the description stops short of the rules.
pub(super) fn bounds(compiler: &Compiler) -> Vec<String> {
    let rounds = compiler.rounds;
    let sentence = |bound: &Bound| match bound {
        Bound::Rounds => format!("; Bound: a part of a turn is repeated at most {rounds} times."),
        Bound::Counters => format!("; Bound: a counter stops at {MAX_COUNT}, and at -{MAX_COUNT}."),
        Bound::Boards => format!("; Bound: a repetition is sought in the last {MAX_BOARDS} turns."),
    };
    compiler.bounds.iter().map(sentence).collect()
}

/// `parts` between spaces, with `indent` before each line but the first.
pub(super) fn wrapped(parts: impl IntoIterator<Item = String>, indent: &str) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for part in parts {
        if !text.is_empty() && text.len() - line_start + part.len() >= WIDTH {
            line_start = text.len() + 1;
            text = text + "\n" + indent;
        } else if !text.is_empty() {
            text.push(' ');
        }
        text += &part;
    }
    text
}

impl Writer<'_> {
    /// The relations that what has been written needs, each soon after its first use.
    fn needed(&mut self) -> Vec<String> {
        let (mut all, mut stack) = (Vec::new(), Vec::new());
        loop {
            stack.extend(self.waiting.drain(..).rev());
            let Some(index) = stack.pop() else { return all };
            let name = self.relation(index);
            all.push(self.rules(&name, self.compiler.program.relations[index].rules.iter()));
        }
    }

    fn background(&self) -> Vec<String> {
        let Compiler { setting, pieces, ways, numbers, .. } = self.compiler;
        let mut all = vec![
            include_str!("frame.kif").trim().to_owned(),
            pieces.facts(setting),
            setting::cells(setting),
        ];
        all.extend(self.background.iter().map(|name| match *name {
            "link" => setting::links(setting, ways),
            "next_cell" => setting::order_of_cells(setting),
            "same" => "(<= (same ?s ?s) (on_board ?s))".into(),
            "succ" => setting::succession(numbers),
            _ => String::new(),
        }));
        all
    }

    fn rules<'r>(&mut self, name: &str, rules: impl Iterator<Item = &'r Rule>) -> String {
        let (mut facts, mut lines) = (Vec::new(), Vec::new());
        for Rule { head, body } in rules.filter(|rule| !rule.body.is_never()) {
            let head = self.call(name, head);
            if body.literals().is_empty() {
                facts.push(head);
                continue;
            }
            let literals = body.literals().iter().map(|literal| self.literal(name, literal));
            lines.push(wrapped([format!("(<= {head}")].into_iter().chain(literals), "    ") + ")");
        }
        let facts = (!facts.is_empty()).then(|| wrapped(facts, ""));
        Vec::from_iter(facts.into_iter().chain(lines)).join("\n")
    }

    fn literal(&mut self, own: &str, literal: &Literal) -> String {
        let name = match literal.name {
            Name::Same if literal.is_negated => return self.call("distinct", &literal.args),
            Name::Same => self.background_name("same"),
            Name::Fixed(name) => self.background_name(name),
            Name::Defined(index) => self.relation(index),
            Name::Own | Name::Never => own.into(),
        };
        let atom = self.call(&name, &literal.args);
        if literal.is_negated { format!("(not {atom})") } else { atom }
    }

    fn background_name(&mut self, name: &'static str) -> String {
        self.background.insert(name);
        name.into()
    }

    fn relation(&mut self, index: usize) -> String {
        let fresh = || {
            self.waiting.push(index);
            self.symbols.fresh(&self.compiler.program.relations[index].label)
        };
        self.relations.entry(index).or_insert_with(fresh).clone()
    }

    fn call(&mut self, name: &str, args: &[Arg]) -> String {
        if args.is_empty() {
            return name.into();
        }
        format!("({name} {})", Vec::from_iter(args.iter().map(|arg| self.arg(arg))).join(" "))
    }

    fn arg(&mut self, arg: &Arg) -> String {
        match arg {
            // The later letters are the names of local variables.
            Arg::Choice(index @ ..8) => format!("?{}", char::from(b'a' + *index as u8)),
            Arg::Choice(index) => format!("?a{index}"),
            Arg::Local(name) => format!("?{name}"),
            Arg::Word(word) => word.clone(),
            Arg::Call(name, args) => self.call(name, args),
            Arg::Tagged(tag, args) => {
                let name = self
                    .tags
                    .entry(tag.clone())
                    .or_insert_with(|| self.symbols.fresh(&tag.word))
                    .clone();
                self.call(&name, args)
            }
        }
    }
}
