//! All of this user's recordings. Each is first uploaded, then read, and then corrected.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::reading::{Reading, Source};
use super::sheet::Sheet;
use super::store::{EVIDENCE, Folder, Id, NAME, UPLOADS};
use super::upload::{self, Upload};
use crate::commands::aim::Aim;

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
    Read(Box<Sheet>),
}

impl Recordings {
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

    pub(super) fn folder(&self, id: &Id) -> Folder {
        Folder::of(&self.store, id)
    }

    /// Each one's id and name, the last changed first.
    pub(super) fn list(&self) -> Result<Vec<Value>> {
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

    pub(super) fn begin_upload(&self) -> Result<Id> {
        let (id, upload) = (Id::random(), Upload::new(&self.store)?);
        self.stages().insert(id.clone(), Stage::Uploading(upload));
        Ok(id)
    }

    pub(super) fn with_upload<T>(
        &self,
        id: &Id,
        work: impl FnOnce(&mut Upload) -> Result<T>,
    ) -> Result<T> {
        match self.stages().get_mut(id) {
            Some(Stage::Uploading(upload)) => work(upload),
            _ => anyhow::bail!("no upload has begun"),
        }
    }

    pub(super) fn finish_upload(&self, id: &Id) -> Result<()> {
        self.with_upload(id, |upload| upload.move_to(&self.folder(id)))?;
        self.stages().remove(id);
        Ok(())
    }

    /// How far its reading is, or why that has failed, or else its games.
    pub(super) fn state(&self, id: &Id) -> Result<Value> {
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
        self.with_sheet(id, |sheet| Ok(json!({"sheet": sheet.describe()?})))
    }

    /// No other request, to this server or another, has the recording during `work`.
    pub(super) fn with_sheet<T>(
        &self,
        id: &Id,
        work: impl FnOnce(&mut Sheet) -> Result<T>,
    ) -> Result<T> {
        let folder = self.folder(id);
        let turn = folder.lock_file()?;
        ensure!(folder.has(EVIDENCE), "this recording has not been read to its end");
        turn.lock()?;
        // The other recordings need not wait for this one's games to be inferred.
        let stage = self.stages().remove(id);
        let mut sheet = match stage {
            Some(Stage::Read(sheet)) => sheet,
            _ => Box::new(Sheet::open(folder)?),
        };
        sheet.catch_up()?;
        let result = work(&mut sheet);
        self.stages().insert(id.clone(), Stage::Read(sheet));
        result
    }

    pub(super) fn remove(&self, id: &Id) -> Result<()> {
        let stage = self.stages().remove(id);
        drop(stage);
        self.folder(id).remove()
    }
}
