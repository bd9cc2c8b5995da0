//! The notation of a phrase, as in `"move(s) {Path} [to|onto] {Where:one}"`.

use std::sync::Arc;

use kibitz_rules::language::Type;

use super::super::words::{self, Symbol};

/// The form of a slot that names none.
pub const WHOLE: &str = "whole";

/// When a printed word takes an s.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Never,
    /// `{Kind}s`
    Always,
    /// `square(s)`: when the whole phrase does.
    Inherited,
    /// `square(n)`: unless the last number was one.
    Counted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part<'a> {
    Word(&'a str, Ending),
    /// `(are/is)`: without an s, and with one.
    Irregular(&'a str, &'a str),
    Quotation(&'a str),
    Slot {
        name: &'a str,
        form: &'a str,
        ending: Ending,
    },
    /// A comma or a colon.
    Pause(&'a str),
    /// `~`: any reading without it is preferred.
    Reluctance,
    Open,
    Or,
    Close,
}

/// One instruction of the machine that matches a phrase.
#[derive(Debug, Clone, Copy)]
pub enum Step {
    /// A word, or a phrase for the parameter with this index.
    Take(Symbol, Option<usize>),
    /// A comma, which may be missing.
    Pause,
    /// A colon, for which a comma or a dash will do.
    Break,
    Reluctance,
    /// Goes on both here and at this step.
    Fork(usize),
    Jump(usize),
    Done,
}

pub fn parts(phrase: &str) -> Vec<Part<'_>> {
    let (mut all, mut open, mut rest) = (Vec::new(), Vec::new(), phrase.trim_start());
    while !rest.is_empty() {
        let (part, after) = next_part(rest);
        all.push(part);
        rest = after.trim_start();
        match part {
            Part::Open => open.push(all.len()),
            // `[a|b]?` is `[[a|b]]`.
            Part::Close => {
                if let (Some(start), Some(after)) = (open.pop(), rest.strip_prefix('?')) {
                    all.insert(start, Part::Open);
                    all.push(Part::Close);
                    rest = after.trim_start();
                }
            }
            _ => {}
        }
    }
    all
}

fn next_part(text: &str) -> (Part<'_>, &str) {
    let sign = match text.as_bytes()[0] {
        b'[' => Some(Part::Open),
        b'|' => Some(Part::Or),
        b']' => Some(Part::Close),
        b'~' => Some(Part::Reluctance),
        b',' | b':' => Some(Part::Pause(&text[..1])),
        _ => None,
    };
    let within = |open: char, close: char| text.strip_prefix(open)?.split_once(close);
    if let Some(sign) = sign {
        (sign, &text[1..])
    } else if let Some((slot, after)) = within('{', '}') {
        let (name, form) = slot.split_once(':').unwrap_or((slot, WHOLE));
        let (ending, after) =
            after.strip_prefix('s').map_or(ending(after), |a| (Ending::Always, a));
        (Part::Slot { name, form, ending }, after)
    } else if let Some((quoted, after)) = within('"', '"') {
        (Part::Quotation(quoted), after)
    } else if let Some((both, after)) = within('(', ')').filter(|(both, _)| !both.contains(' '))
        && let Some((plain, with_s)) = both.split_once('/')
    {
        (Part::Irregular(plain, with_s), after)
    } else {
        let is_end = |&(_, c): &(usize, char)| c.is_whitespace() || "[|],:({".contains(c);
        let end = text.char_indices().skip(1).find(is_end).map_or(text.len(), |(end, _)| end);
        let (ending, after) = ending(&text[end..]);
        (Part::Word(&text[..end], ending), after)
    }
}

fn ending(text: &str) -> (Ending, &str) {
    let inherited = text.strip_prefix("(s)").map(|after| (Ending::Inherited, after));
    let counted = text.strip_prefix("(n)").map(|after| (Ending::Counted, after));
    inherited.or(counted).unwrap_or((Ending::Never, text))
}

/// What is printed of a phrase: the first of each choice, and nothing of what is optional.
pub fn printed<'a>(parts: &[Part<'a>]) -> Vec<Part<'a>> {
    fn first<'a>(rest: &mut std::slice::Iter<Part<'a>>) -> (Vec<Part<'a>>, bool) {
        let (mut kept, mut is_choice) = (Vec::new(), false);
        while let Some(&part) = rest.next().filter(|&&part| part != Part::Close) {
            match part {
                Part::Open => match first(rest) {
                    (inner, true) if !is_choice => kept.extend(inner),
                    _ => {}
                },
                Part::Or => is_choice = true,
                _ if !is_choice => kept.push(part),
                _ => {}
            }
        }
        (kept, is_choice)
    }
    first(&mut parts.iter()).0
}

/// The steps that match `parts`, or the name in braces that is none of `parameters`.
pub fn compile(parts: &[Part], parameters: &[(Arc<str>, Type)]) -> Result<Vec<Step>, String> {
    /// A pair of square brackets that is still open.
    struct Group {
        fork: usize,
        jumps: Vec<usize>,
    }
    let (mut steps, mut groups) = (Vec::with_capacity(2 * parts.len() + 3), Vec::<Group>::new());
    let word = |word: &str| Step::Take(Symbol::word(word), None);
    // The phrase as a whole is a choice, and is not optional.
    for part in [Part::Open].iter().chain(parts).chain(&[Part::Close]) {
        match *part {
            Part::Word(text, _) | Part::Irregular(text, _) => {
                let (first, second) = words::split(text);
                steps.extend([first].into_iter().chain(second).map(word));
            }
            Part::Quotation(text) => steps.push(Step::Take(Symbol::quotation(text), None)),
            Part::Slot { name, form, .. } => {
                let index = parameters.iter().position(|(own, _)| **own == *name);
                let index = index.ok_or_else(|| format!("it has no parameter {name}"))?;
                steps.push(Step::Take(Symbol::form(parameters[index].1, form), Some(index)));
            }
            Part::Pause(":") => steps.push(Step::Break),
            Part::Pause(_) => steps.push(Step::Pause),
            Part::Reluctance => steps.push(Step::Reluctance),
            Part::Open => {
                groups.push(Group { fork: steps.len(), jumps: Vec::new() });
                steps.push(Step::Done);
            }
            Part::Or => {
                let group = groups.last_mut().ok_or(UNPAIRED)?;
                group.jumps.push(steps.len());
                steps.extend([Step::Done; 2]);
                steps[group.fork] = Step::Fork(steps.len() - 1);
                group.fork = steps.len() - 1;
            }
            Part::Close => {
                let (Group { fork, jumps }, end) = (groups.pop().ok_or(UNPAIRED)?, steps.len());
                let is_optional = jumps.is_empty() && !groups.is_empty();
                steps[fork] = if is_optional { Step::Fork(end) } else { Step::Jump(fork + 1) };
                jumps.into_iter().for_each(|jump| steps[jump] = Step::Jump(end));
            }
        }
    }
    steps.push(Step::Done);
    if groups.is_empty() { Ok(steps) } else { Err(UNPAIRED.into()) }
}

const UNPAIRED: &str = "its square brackets do not pair up";
