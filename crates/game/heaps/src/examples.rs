//! Labelled positions, and their CSV files.

use std::collections::HashMap;

use kibitz_files::{Fault, Version, without_bom};

use crate::{Formula, MAX_LENGTH, spell};

/// The largest number in an example, and the most examples.
pub const MAX_NUMBER: u32 = 1_000_000_000;
const MAX_ROWS: usize = 100_000;
/// An error names so many contradictions.
const NAMED: usize = 5;

/// A position, and who wins from it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// Its numbers.
    pub position: Vec<u32>,
    /// Whether the player who has just moved wins.
    pub is_p: bool,
}

impl Example {
    pub(crate) fn fits(&self, formula: &Formula) -> bool {
        formula.holds(&self.position) == self.is_p
    }
}

/// What a file of examples holds.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ExampleFile {
    /// The header's name for each number, if there is a header.
    pub names: Vec<String>,
    /// Each position once.
    pub examples: Vec<Example>,
    /// The line of each.
    pub lines: Vec<usize>,
    /// The lines that repeat an earlier one.
    pub repeats: Vec<usize>,
}

/// `examples` as CSV.
pub fn print(examples: &[Example]) -> String {
    let length = examples.first().map_or(0, |example| example.position.len());
    let row = |Example { position, is_p }: &Example| {
        format!("{},{}\n", spell(position).replace(' ', ","), if *is_p { 'P' } else { 'N' })
    };
    let header = (1..=length).map(|number| format!("v{number},")).chain(["position\n".into()]);
    header.chain(examples.iter().map(row)).collect()
}

/// Reads CSV with commas, semicolons or tabs. Titles may come before the header.
pub fn read(text: &str) -> Result<ExampleFile, Fault> {
    Version::in_comments(text)?;
    let (mut sheet, mut seen) = (ExampleFile::default(), HashMap::new());
    let mut contradictions = Vec::new();
    for (line, cells) in rows(without_bom(text))? {
        let Some((last, rest)) = cells.split_last() else { continue };
        // A header may be of numbers too, but then it is the first row of its width.
        let has_digits =
            rest.iter().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
        let is_under_header = !rest.is_empty() && rest.len() == sheet.names.len();
        let is_data = match label(last) {
            Some(_) => has_digits || is_under_header,
            None => has_digits && is_under_header || looks_like_data(&cells),
        };
        if sheet.examples.is_empty() && !is_data {
            sheet.names = rest.to_vec();
            continue;
        }
        let example =
            example(rest, last, sheet.examples.first()).map_err(|cause| Fault::new(line, cause))?;
        let &mut (earlier, is_p) =
            seen.entry(example.position.clone()).or_insert((line, example.is_p));
        if is_p != example.is_p {
            contradictions
                .push(format!("lines {earlier} and {line} ({})", spell(&example.position)));
        }
        if earlier == line {
            sheet.examples.push(example);
            sheet.lines.push(line);
        } else {
            sheet.repeats.push(line);
        }
    }
    if !contradictions.is_empty() {
        let more = contradictions.split_off(contradictions.len().min(NAMED)).len();
        contradictions.extend((more > 0).then(|| format!("and {more} more")));
        return Err(Fault::new(
            None,
            format!("the same position is both P and N in {}", contradictions.join(", ")),
        ));
    }
    let first = sheet.examples.first().ok_or_else(|| {
        Fault::new(None, "there is no row of numbers that ends in P or N, such as 3,4,7,P")
    })?;
    if sheet.names.len() != first.position.len() {
        sheet.names.clear();
    }
    Ok(sheet)
}

/// Whether a row that has no label is an example that has lost it, and no title or header. A header of
/// numbers counts its columns from 0 or 1.
fn looks_like_data(cells: &[String]) -> bool {
    let Some((last, rest)) = cells.split_last() else { return false };
    if rest.is_empty() {
        let words =
            Vec::from_iter(last.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()));
        return matches!(&words[..], [first, .., last] if number(first).is_some() && label(last).is_some());
    }
    let Some(numbers) = rest.iter().map(|cell| number(cell)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let counts_columns = numbers[0] <= 1 && numbers.is_sorted_by(|a, b| a + 1 == *b);
    !counts_columns
}

/// Each row's line and its cells, without those that are empty in every row or at a row's end.
fn rows(text: &str) -> Result<Vec<(usize, Vec<String>)>, Fault> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let delimiter = [b'\t', b';', b',']
        .into_iter()
        .max_by_key(|&sign| text.lines().filter(|line| line.contains(char::from(sign))).count());
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(delimiter.unwrap_or(b','))
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All);
    let (mut reader, mut rows) = (reader.from_reader(text.as_bytes()), Vec::new());
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(|error| Fault::new(None, error.to_string()))? {
        // A record's own position is that of the blank lines before it.
        let end = reader.position();
        let line = end.line() as usize - usize::from(text[..end.byte() as usize].ends_with('\n'));
        let mut cells =
            Vec::from_iter(record.iter().map(|cell| cell.trim_matches(['"', '\u{a0}']).to_owned()));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        rows.extend((!cells.is_empty() && !is_comment(&cells)).then_some((line, cells)));
        if rows.len() > MAX_ROWS {
            return Err(Fault::new(line, format!("too many rows: the limit is {MAX_ROWS}")));
        }
    }
    let margin = rows
        .iter()
        .filter(|(_, cells)| cells.len() > 1)
        .map(|(_, cells)| cells.iter().take_while(|cell| cell.is_empty()).count())
        .min();
    rows.iter_mut()
        .for_each(|(_, cells)| drop(cells.drain(..margin.unwrap_or(0).min(cells.len() - 1))));
    put_labels_last(&mut rows);
    Ok(rows)
}

/// Labels may also come first, or have notes after them.
fn put_labels_last(rows: &mut [(usize, Vec<String>)]) {
    let has_label = |cells: &[String], column| {
        cells.get(column).is_some_and(|cell: &String| label(cell).is_some())
    };
    let count = |&column: &usize| rows.iter().filter(|(_, cells)| has_label(cells, column)).count();
    let Some(column) = (0..=MAX_LENGTH).max_by_key(count) else { return };
    for (_, cells) in rows {
        let has_numbers =
            |from| cells.iter().skip(from).any(|cell: &String| number(cell).is_some());
        if column == 0 {
            cells.rotate_left(1);
        } else if !has_numbers(if has_label(cells, column) { column } else { 0 }) {
            cells.truncate(column + 1);
        }
    }
}

/// A spreadsheet's errors, such as `#N/A`, begin as comments do.
fn is_comment(cells: &[String]) -> bool {
    let is_labelled = cells.last().is_some_and(|last| label(last).is_some());
    let is_error = |rest: &str| is_labelled && rest.starts_with(|c: char| c.is_ascii_uppercase());
    cells[0].strip_prefix('#').is_some_and(|rest| !is_error(rest))
}

fn label(cell: &str) -> Option<bool> {
    match cell.to_lowercase().trim_end_matches("position").trim_end_matches(['-', ' ']) {
        "p" => Some(true),
        "n" => Some(false),
        _ => None,
    }
}

/// A spreadsheet may write 3 as `3.0`, as `3,00` or as `3E+00`.
fn number(cell: &str) -> Option<u32> {
    if let Some((digits, power)) = cell.split_once(['E', 'e']) {
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        // With fewer digits than the number has, it may have been rounded.
        let (more, rest) = fraction.split_at_checked(power.parse().ok()?)?;
        let is_whole = rest.bytes().all(|digit| digit == b'0');
        return [whole, more]
            .concat()
            .parse()
            .ok()
            .filter(|&number| is_whole && number <= MAX_NUMBER);
    }
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    // Three digits after the mark may be thousands.
    let is_whole = fraction.len() < 3 && fraction.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|&number| is_whole && number <= MAX_NUMBER)
}

fn example(cells: &[String], last: &str, first: Option<&Example>) -> Result<Example, String> {
    let is_p =
        label(last).ok_or_else(|| format!("the row ends in \"{last:.40}\", and not in P or N"))?;
    let read = |(cell, column): (&String, usize)| {
        number(cell).ok_or_else(|| {
            format!("column {column}: \"{cell:.40}\" is not a whole number from 0 to {MAX_NUMBER}")
        })
    };
    let position = cells.iter().zip(1..).map(read).collect::<Result<Vec<_>, _>>()?;
    match (position.len(), first.map(|first| first.position.len())) {
        (length, Some(usual)) if length != usual => {
            Err(format!("this row has {length} numbers, and the first has {usual}"))
        }
        (length, _) if length > MAX_LENGTH => {
            Err(format!("too many numbers: the limit is {MAX_LENGTH}"))
        }
        _ => Ok(Example { position, is_p }),
    }
}
