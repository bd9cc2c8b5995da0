//! What a node writes down before it acts, so that it can be killed at any moment and go on.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Error, Result};
use kibitz_files::{Version, without_bom};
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
        let names = kibitz_run::NODES.into_iter().chain([ARM_STOP]);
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
        let text = io::read_to_string(&file)?;
        // An entry that was not finished was never acted on.
        let whole = &text[..text.len() - self.parse(without_bom(&text))?.len()];
        file.set_len(whole.len() as u64)?;
        if self.subject.is_some() && !whole.ends_with('\n') {
            file.write_all(b"\n")?;
        }
        self.file = Some((path, file));
        Ok(())
    }

    /// Takes in all that is whole, and gives the rest. Entries must not be bare numbers, because a
    /// part of one would pass for whole.
    fn parse<'a>(&mut self, text: &'a str) -> Result<&'a str> {
        Version::in_json(text.lines().next().unwrap_or_default()).map_err(Error::msg)?;
        let mut json = serde_json::Deserializer::from_str(text);
        self.subject = match Heading::deserialize(&mut json) {
            Err(error) if error.is_eof() => return Ok(text),
            heading => Some(heading?.subject),
        };
        let mut entries = json.into_iter();
        let whole = entries.by_ref().take_while(|entry| !matches!(entry, Err(e) if e.is_eof()));
        self.entries = whole.collect::<Result<_, _>>()?;
        Ok(&text[entries.byte_offset()..])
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
        // An entry is acted on, so it must outlast a power cut.
        file.write_all(line.as_bytes())
            .and_then(|()| file.sync_data())
            .with_context(|| format!("cannot write {}", path.display()))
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

    /// An entry with each kind of JSON value that can be cut short.
    type Sample = (f64, bool, Option<String>);

    fn samples() -> [Sample; 3] {
        [(-1.5e-30, true, None), (200.0, false, Some("a \"b\"".into())), (3.0, true, None)]
    }

    /// A journal about subject 7 with the first two samples.
    struct Begun {
        folder: tempfile::TempDir,
        text: String,
    }

    impl Begun {
        fn new() -> Self {
            let begun = Self { folder: tempfile::tempdir().unwrap(), text: String::new() };
            let mut journal = begun.open().unwrap();
            journal.turn_to(7).unwrap();
            samples().into_iter().take(2).for_each(|entry| journal.note(entry).unwrap());
            Self { text: fs::read_to_string(begun.path()).unwrap(), ..begun }
        }

        fn path(&self) -> PathBuf {
            self.folder.path().join("n.jsonl")
        }

        fn open(&self) -> Result<Journal<Sample>> {
            Journals(Some(self.folder.path().to_owned())).open("n")
        }

        fn open_as(&self, text: &str) -> Result<Journal<Sample>> {
            fs::write(self.path(), text).unwrap();
            self.open()
        }
    }

    #[test]
    fn a_journal_cut_at_any_byte_keeps_its_whole_entries_and_goes_on() {
        let (begun, samples) = (Begun::new(), samples());
        for end in 0..=begun.text.len() {
            let mut journal = begun.open_as(&begun.text[..end]).unwrap();
            let lines = begun.text.match_indices('\n').filter(|&(at, _)| at <= end).count();
            assert_eq!(journal.turn_to(7).unwrap(), lines == 0);
            journal.note(samples[2].clone()).unwrap();
            let kept = [&samples[..lines.saturating_sub(1)], &samples[2..]].concat();
            assert_eq!(begun.open().unwrap().entries(), kept, "cut at {end}");
            assert_eq!(fs::read_to_string(begun.path()).unwrap().lines().count(), 1 + kept.len());
        }
        assert!(begun.open().unwrap().turn_to(8).unwrap());
        assert!(begun.open().unwrap().entries().is_empty());
    }

    #[test]
    fn a_journal_that_an_editor_has_saved_loses_nothing() {
        let begun @ Begun { text, .. } = &Begun::new();
        let line_ends = ["\r\n", "\r", "\n\n", " \n"].map(|end| text.replace('\n', end));
        for saved in line_ends.into_iter().chain([format!("\u{feff}{text}"), text.trim().into()]) {
            let mut journal = begun.open_as(&saved).unwrap();
            assert_eq!(journal.subject(), Some(7), "{saved:?}");
            journal.note(samples()[2].clone()).unwrap();
            assert_eq!(begun.open().unwrap().entries(), samples(), "{saved:?}");
        }
    }

    #[test]
    fn a_journal_that_is_refused_stays_as_it_was() {
        let begun @ Begun { text, .. } = &Begun::new();
        for (spoilt, cause) in [
            (text.replace("false", "fals") + "[3.0,", "line 3"),
            (text.replace("\"version\":1", "\"version\":2") + "[3.0,", "version 2"),
            ("a note to myself".into(), "line 1"),
        ] {
            let message = format!("{:#}", begun.open_as(&spoilt).err().unwrap());
            assert!(message.contains("n.jsonl") && message.contains(cause), "{message}");
            assert_eq!(fs::read_to_string(begun.path()).unwrap(), spoilt);
        }
    }
}
