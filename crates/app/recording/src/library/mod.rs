//! All of this user's recordings. Each is first uploaded, then read, and then corrected.

mod correcting;
mod heading;
mod reading;
mod rules;
mod sheet;
mod store;
mod unknown;
mod upload;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use kibitz_board::{Board, Position};
use kibitz_reader::Kind;
use kibitz_rules::Setting;
use serde::Deserialize;
use serde_json::{Value, json};
use walkdir::WalkDir;

use self::correcting::OpenRecording;
use self::reading::{Failure, Reading, Source};
use self::store::{EVIDENCE, Folder, HEADINGS, NAME, UNREAD, UPLOADS};
use self::upload::Upload;
use crate::Aim;

pub use self::correcting::{Change, Note};
pub use self::heading::Heading;
pub use self::rules::Choice;
pub use self::store::Id;
pub use self::upload::MAX_UPLOAD_BYTES;

/// The recordings in the state folder, which outlast a server.
#[derive(Clone)]
pub struct Recordings {
    store: PathBuf,
    aim: Aim,
    open: Arc<Mutex<BTreeMap<Id, Stage>>>,
}

/// What a person says of a board that has not been found.
#[derive(Deserialize)]
pub struct Pointing {
    /// As shares of the first picture's width and height.
    corners: [[f64; 2]; 4],
    /// As typed; perhaps empty.
    size: String,
    /// Whether its pieces stand in cells, and not where lines cross.
    has_cells: bool,
}

enum Stage {
    Uploading(Upload),
    Reading(Reading),
    Failed(Failure),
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
            let is_reading =
                matches!(self.stages().get(&id), Some(Stage::Reading(_) | Stage::Failed(_)));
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

    /// How far its reading is, or why that has failed, or else its games, with their setting.
    pub fn state(&self, id: &Id, describe: fn(&Setting) -> Value) -> Result<Value> {
        let (folder, mut stages) = (self.folder(id), self.stages());
        if !stages.contains_key(id) && folder.has(UPLOADS) {
            let reading = Reading::start(&folder, Source::Uploads, self.aim.clone())?;
            stages.extend(reading.map(|reading| (id.clone(), Stage::Reading(reading))));
        }
        if let Some(Stage::Reading(reading)) = stages.get_mut(id) {
            match reading.result() {
                None => return Ok(json!({"progress": reading.progress()})),
                Some(Ok(())) => drop(stages.remove(id)),
                Some(Err(failure)) => drop(stages.insert(id.clone(), Stage::Failed(failure))),
            }
        }
        if let Some(Stage::Failed(failure)) = stages.get(id) {
            let state = json!({"failure": failure.message, "has_picture": failure.retry.is_some()});
            // With nothing to be done about it, a failure is told once.
            if failure.retry.is_none() {
                stages.remove(id);
            }
            return Ok(state);
        }
        drop(stages);
        if !folder.root().exists() {
            return Ok(json!({"is_gone": true}));
        }
        if !folder.has(EVIDENCE) && folder.lock_file()?.try_lock().is_err() {
            // Another server is reading it.
            return Ok(json!({"progress": 0}));
        }
        self.with_open(id, |recording| {
            Ok(json!({"sheet": recording.describe()?, "setting": recording.setting().as_ref().map(describe)}))
        })
    }

    /// Reads one again in which no board was found.
    pub fn point_out(
        &self,
        id: &Id,
        Pointing { corners, size, has_cells }: Pointing,
    ) -> Result<()> {
        let mut stages = self.stages();
        let Some(Stage::Failed(Failure { retry: Some((source, picture)), .. })) = stages.get(id)
        else {
            anyhow::bail!("this recording needs no corners");
        };
        ensure!(
            corners.as_flattened().iter().all(|share| (-1.0..=2.0).contains(share)),
            "a corner is far outside the picture"
        );
        let mut aim = self.aim.pointed(corners, *picture);
        let size = Some(size.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose();
        aim.size = size.map_err(anyhow::Error::msg).context("the size")?.or(aim.size);
        aim.kind = Some(if has_cells { Kind::Cells } else { Kind::Go });
        let reading = Reading::start(&self.folder(id), source.clone(), aim)?;
        stages.remove(id);
        stages.extend(reading.map(|reading| (id.clone(), Stage::Reading(reading))));
        Ok(())
    }

    /// The first picture of one in which no board was found.
    pub fn unread_jpeg(&self, id: &Id) -> Result<Vec<u8>> {
        fs::read(self.folder(id).path(UNREAD)).context("there is no such picture")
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

    /// Stores what has been typed for the head of one game's record.
    pub fn set_heading(&self, id: &Id, game: usize, heading: Heading) -> Result<()> {
        self.with_open(id, |recording| {
            let mut all = Heading::all(&recording.folder, recording.games.len())?;
            *all.get_mut(game).context("the record has no such game")? = heading;
            recording.folder.save(HEADINGS, all)
        })
    }

    /// Its games, in the format that their players use.
    pub fn record(&self, id: &Id) -> Result<String> {
        self.with_open(id, |recording| recording.record())
    }

    /// The position before a turn of one of its games, and the boards that the rules allow after it.
    pub fn moves(&self, id: &Id, game: usize, turn: usize) -> Result<(Position, Vec<Board>)> {
        self.with_open(id, |recording| recording.moves(game, turn))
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
