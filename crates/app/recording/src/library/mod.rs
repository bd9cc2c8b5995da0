//! All of this user's recordings. Each is first uploaded, then read, and then corrected.

mod correcting;
mod reading;
mod store;
mod upload;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use walkdir::WalkDir;

use self::correcting::OpenRecording;
use self::reading::{Reading, Source};
use self::store::{EVIDENCE, Folder, HEADING, NAME, UPLOADS};
use self::upload::Upload;
use crate::Aim;

pub use self::correcting::{Change, Heading};
pub use self::store::Id;
pub use self::upload::MAX_UPLOAD_BYTES;

/// The recordings in the state folder, which outlast a server.
#[derive(Clone)]
pub struct Recordings {
    store: PathBuf,
    aim: Aim,
    open: Arc<Mutex<BTreeMap<Id, Stage>>>,
}

enum Stage {
    Uploading(Upload),
    Reading(Reading),
    Failed(String),
    Read(Box<OpenRecording>),
}

impl Recordings {
    /// They are read with this `aim`.
    pub fn open(aim: Aim) -> Result<Self> {
        let store = kibitz_files::state_folder()?.join("recordings");
        kibitz_files::create_private_folder(&store)?;
        upload::remove_abandoned(&store);
        Ok(Self { store, aim, open: Arc::default() })
    }

    /// Ends every upload and every reading. An uploaded recording is read on by the next server.
    pub fn close(&self) {
        self.stages().clear();
    }

    fn stages(&self) -> MutexGuard<'_, BTreeMap<Id, Stage>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn folder(&self, id: &Id) -> Folder {
        Folder::of(&self.store, id)
    }

    /// Each one's id and name, the last changed first.
    pub fn list(&self) -> Result<Vec<Value>> {
        let mut found = Vec::new();
        for entry in fs::read_dir(&self.store)? {
            let Ok(id) = Id::try_from(entry?.file_name().to_string_lossy().into_owned()) else {
                continue;
            };
            let folder = self.folder(&id);
            let is_reading = matches!(self.stages().get(&id), Some(Stage::Reading(_)));
            if folder.has(EVIDENCE) || folder.has(UPLOADS) || is_reading {
                let name = folder.load(NAME).ok().flatten().unwrap_or_else(|| id.to_string());
                found.push((Reverse(folder.changed()), json!({"id": id, "name": name})));
            }
        }
        found.sort_by_key(|(age, _)| *age);
        Ok(found.into_iter().map(|(_, entry)| entry).collect())
    }

    /// The recording of these files. While they are unchanged it is the same one, with its corrections.
    pub fn add_files(&self, paths: &[PathBuf]) -> Result<impl std::fmt::Display + use<>> {
        let mut description = format!("{:?}", self.aim);
        for path in paths {
            let whole = path.canonicalize().with_context(|| path.display().to_string())?;
            for entry in
                WalkDir::new(whole).follow_links(true).sort_by_file_name().into_iter().flatten()
            {
                let file = entry.metadata()?;
                if file.is_file() && kibitz_footage::is_footage(entry.path()) {
                    description +=
                        &format!("{:?} {} {:?}", entry.path(), file.len(), file.modified()?);
                }
            }
        }
        let id = Id::try_from(kibitz_files::fingerprint(description.as_bytes())?)?;
        let folder = self.folder(&id);
        kibitz_files::create_private_folder(folder.root())?;
        folder.save(
            NAME,
            upload::title(paths.iter().map(|path| path.display().to_string()).collect()),
        )?;
        let reading = Reading::start(&folder, Source::Files(paths.to_vec()), self.aim.clone())?;
        self.stages().extend(reading.map(|reading| (id.clone(), Stage::Reading(reading))));
        Ok(id)
    }

    /// Begins a recording whose files come one by one.
    pub fn begin_upload(&self) -> Result<Id> {
        let (id, upload) = (Id::random(), Upload::new(&self.store)?);
        self.stages().insert(id.clone(), Stage::Uploading(upload));
        Ok(id)
    }

    fn with_upload<T>(&self, id: &Id, work: impl FnOnce(&mut Upload) -> Result<T>) -> Result<T> {
        match self.stages().get_mut(id) {
            Some(Stage::Uploading(upload)) => work(upload),
            _ => anyhow::bail!("no upload has begun"),
        }
    }

    /// Makes room in an upload for a file of so many `bytes`.
    pub fn create_file(&self, id: &Id, name: &str, bytes: u64) -> Result<fs::File> {
        self.with_upload(id, |upload| upload.create(name, bytes))
    }

    /// Ends an upload. It is read once its [`Recordings::state`] is asked for.
    pub fn finish_upload(&self, id: &Id) -> Result<()> {
        self.with_upload(id, |upload| upload.move_to(&self.folder(id)))?;
        self.stages().remove(id);
        Ok(())
    }

    /// How far its reading is, or why that has failed, or else its games.
    pub fn state(&self, id: &Id) -> Result<Value> {
        let (folder, mut stages) = (self.folder(id), self.stages());
        if !stages.contains_key(id) && folder.has(UPLOADS) {
            let reading = Reading::start(&folder, Source::Uploads, self.aim.clone())?;
            stages.extend(reading.map(|reading| (id.clone(), Stage::Reading(reading))));
        }
        if let Some(Stage::Reading(reading)) = stages.get_mut(id) {
            match reading.result() {
                None => return Ok(json!({"progress": reading.progress()})),
                Some(Ok(())) => drop(stages.remove(id)),
                Some(Err(error)) => {
                    drop(stages.insert(id.clone(), Stage::Failed(format!("{error:#}"))))
                }
            }
        }
        if let Some(Stage::Failed(failure)) = stages.get(id) {
            return Ok(json!({"failure": failure}));
        }
        drop(stages);
        if !folder.has(EVIDENCE) && folder.lock_file()?.try_lock().is_err() {
            // Another server is reading it.
            return Ok(json!({"progress": 0}));
        }
        self.with_open(id, |recording| Ok(json!({"sheet": recording.describe()?})))
    }

    /// No other request, to this server or another, has the recording during `work`.
    fn with_open<T>(
        &self,
        id: &Id,
        work: impl FnOnce(&mut OpenRecording) -> Result<T>,
    ) -> Result<T> {
        let folder = self.folder(id);
        let turn = folder.lock_file()?;
        ensure!(folder.has(EVIDENCE), "this recording has not been read to its end");
        turn.lock()?;
        // The other recordings need not wait for this one's games to be inferred.
        let stage = self.stages().remove(id);
        let mut recording = match stage {
            Some(Stage::Read(recording)) => recording,
            _ => Box::new(OpenRecording::open(folder)?),
        };
        recording.catch_up()?;
        let result = work(&mut recording);
        self.stages().insert(id.clone(), Stage::Read(recording));
        result
    }

    /// Makes and stores a correction, unless the recording is no longer that of `revision`.
    pub fn change(&self, id: &Id, revision: u64, change: Change) -> Result<()> {
        self.with_open(id, |recording| recording.change(revision, change))
    }

    /// Stores what has been typed for the head of its record.
    pub fn set_heading(&self, id: &Id, heading: Heading) -> Result<()> {
        self.folder(id).save(HEADING, heading)
    }

    /// Its games as SGF.
    pub fn sgf(&self, id: &Id, heading: Heading) -> Result<String> {
        self.with_open(id, |recording| recording.sgf(heading))
    }

    /// The picture that shows a frame.
    pub fn jpeg(&self, id: &Id, frame: usize) -> Result<Vec<u8>> {
        self.with_open(id, |recording| recording.jpeg(frame))
    }

    /// Deletes it, with its corrections.
    pub fn remove(&self, id: &Id) -> Result<()> {
        let stage = self.stages().remove(id);
        drop(stage);
        self.folder(id).remove()
    }
}
