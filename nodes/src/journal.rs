//! What a node writes down before it acts, so that it can be killed at any moment and go on.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use kibitz_rules::Version;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The one journal that is not named after its node.
pub(crate) const ARM_STOP: &str = "arm-stop";

/// The folder for the nodes' journals. With none, a node remembers only while it lives.
#[derive(Debug, Clone, Default)]
pub struct Journals(pub Option<PathBuf>);

impl Journals {
    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        self.0.as_ref().map(|folder| folder.join(name).with_extension("jsonl"))
    }

    /// Removes them all, and their folder if it holds nothing else.
    pub fn remove(&self) {
        let names = kibitz_bus::topics::NODES.into_iter().chain([ARM_STOP]);
        names.filter_map(|name| self.path(name)).for_each(|path| drop(fs::remove_file(path)));
        drop(self.0.as_ref().map(fs::remove_dir));
    }

    pub(crate) fn open<E: Serialize + DeserializeOwned>(&self, name: &str) -> Result<Journal<E>> {
        let mut journal = Journal { file: None, subject: None, entries: Vec::new() };
        if let (Some(folder), Some(path)) = (&self.0, self.path(name)) {
            let place = path.display().to_string();
            fs::create_dir_all(folder).with_context(|| place.clone())?;
            journal.load(path).context(place)?;
        }
        Ok(journal)
    }
}

/// A journal's first line.
#[derive(Serialize, Deserialize)]
struct Heading {
    #[serde(default)]
    version: Version,
    subject: u32,
}

/// Entries about one subject, such as a run, as JSON lines.
pub(crate) struct Journal<E> {
    file: Option<(PathBuf, File)>,
    subject: Option<u32>,
    entries: Vec<E>,
}

impl<E: Serialize + DeserializeOwned> Journal<E> {
    fn load(&mut self, path: PathBuf) -> Result<()> {
        let mut file = File::options().read(true).append(true).create(true).open(&path)?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        // A line that was not finished was never acted on.
        text.truncate(text.rfind('\n').map_or(0, |end| end + 1));
        file.set_len(text.len() as u64)?;
        let mut lines = text.lines();
        if let Some(line) = lines.next() {
            Version::in_json(line).map_err(|cause| anyhow!(cause))?;
            self.subject = Some(serde_json::from_str::<Heading>(line).context("line 1")?.subject);
        }
        for (number, line) in (2..).zip(lines) {
            self.entries
                .push(serde_json::from_str(line).with_context(|| format!("line {number}"))?);
        }
        self.file = Some((path, file));
        Ok(())
    }

    pub fn subject(&self) -> Option<u32> {
        self.subject
    }

    pub fn entries(&self) -> &[E] {
        &self.entries
    }

    /// Forgets everything if `subject` is a new one, and says whether it is.
    pub fn turn_to(&mut self, subject: u32) -> Result<bool> {
        let is_new = self.subject.replace(subject) != Some(subject);
        if is_new {
            self.entries.clear();
            self.file.iter().try_for_each(|(_, file)| file.set_len(0))?;
            self.append(&Heading { version: Version, subject })?;
        }
        Ok(is_new)
    }

    pub fn note(&mut self, entry: E) -> Result<()> {
        self.turn_to(self.subject.unwrap_or_default())?;
        self.append(&entry)?;
        self.entries.push(entry);
        Ok(())
    }

    fn append(&mut self, value: &impl Serialize) -> Result<()> {
        let Some((path, file)) = &mut self.file else { return Ok(()) };
        let line = serde_json::to_string(value)? + "\n";
        file.write_all(line.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// A first sequence number that no earlier life of a node has used: the time in milliseconds, with
/// room to count on.
pub(crate) fn fresh_sequence() -> u32 {
    (kibitz_bus::now() / 1_000_000 % (1 << 31)) as u32
}

#[cfg(test)]
mod tests {
    use kibitz_table::Viewer;
    use kibitz_vision::Appearance;

    use super::*;
    use crate::agent::{Answer, Entry};
    use crate::arm::senses::Progress;
    use crate::conductor::Reply;

    /// The entries of a journal that a release wrote, none of which may be lost.
    fn stored<E: Serialize + DeserializeOwned>(name: &str) -> Vec<E> {
        let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/../test/stored/journal");
        let text = fs::read_to_string(Journals(Some(kept.into())).path(name).unwrap()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let journals = Journals(Some(folder.path().to_owned()));
        fs::write(journals.path(name).unwrap(), &text).unwrap();
        let journal = journals.open(name).unwrap();
        assert!(journal.subject().is_some());
        assert_eq!(journal.entries().len(), text.lines().count() - 1);
        journal.entries
    }

    #[test]
    fn stored_journals_still_open() {
        let filed = stored(Viewer::Wannabe.name()).into_iter().find_map(|entry| match entry {
            Entry::Said(_, Answer::Filed(label)) => Some(label.outcome),
            _ => None,
        });
        let heard = stored::<Reply>("conductor").iter().find_map(|reply| reply.label);
        assert_eq!(filed.unwrap(), heard.unwrap());
        assert!(matches!(stored("arm")[..], [Progress::Carrying(_), .., Progress::Made(_)]));
        assert_eq!(stored::<bool>(ARM_STOP), [true, false]);
        assert_eq!(stored::<(u8, Appearance)>("vision").len(), 1);
        assert!(stored::<()>("observer").is_empty());
    }

    #[test]
    fn a_journal_cut_at_any_byte_keeps_its_whole_lines_and_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let journals = Journals(Some(folder.path().to_owned()));
        let (open, path) = (|| journals.open::<u32>("n").unwrap(), journals.path("n").unwrap());
        let mut journal = open();
        journal.turn_to(7).unwrap();
        [100, 200].into_iter().for_each(|entry| journal.note(entry).unwrap());
        let whole = fs::read_to_string(&path).unwrap();
        for end in 0..=whole.len() {
            fs::write(&path, &whole[..end]).unwrap();
            let (mut journal, lines) = (open(), whole[..end].matches('\n').count());
            assert_eq!(journal.turn_to(7).unwrap(), lines == 0);
            journal.note(300).unwrap();
            assert_eq!(open().entries(), [&[100, 200][..lines.saturating_sub(1)], &[300]].concat());
        }
        assert!(open().turn_to(8).unwrap() && open().entries().is_empty());
    }
}
