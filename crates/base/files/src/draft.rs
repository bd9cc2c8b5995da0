//! Writes a file beside its place, and moves it there once it is on the disk.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::keeping::{move_aside, move_set_aside};
use crate::ownership::{Origin, claim, fingerprint, is_replaceable};
use crate::places::create_folder;

/// A file that is being written. If it is dropped, the earlier file stays as it was.
pub struct Draft {
    /// As the person knows it.
    name: PathBuf,
    sink: Sink,
}

enum Sink {
    /// With the file whose place it is to take, where any links lead.
    Temporary(NamedTempFile, PathBuf),
    /// A device or a pipe, such as /dev/stdout, is written to and not replaced.
    Device(File),
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

impl Draft {
    /// An empty one for `path`.
    pub fn new(path: &Path) -> Result<Self> {
        let sink = Self::open(path).with_context(|| failure(path))?;
        Ok(Self { name: path.to_owned(), sink })
    }

    fn open(path: &Path) -> io::Result<Sink> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return File::create(path).map(Sink::Device);
        }
        let target = if old.is_some() { fs::canonicalize(path)? } else { path::absolute(path)? };
        let folder = fs::canonicalize(target.parent().unwrap_or(&target))?;
        let mode = old.map_or(0o666, |old| old.permissions().mode() | 0o200);
        let file = tempfile::Builder::new()
            .permissions(Permissions::from_mode(mode))
            .tempfile_in(&folder)?;
        Ok(Sink::Temporary(file, folder.join(target.file_name().unwrap_or_default())))
    }

    fn holding(path: &Path, contents: &[u8]) -> Result<Self> {
        let mut draft = Self::new(path)?;
        draft.write_all(contents).with_context(|| failure(path))?;
        Ok(draft)
    }

    /// Puts the file in its place. If the earlier one would be lost, that is moved aside first.
    pub fn finish(self, origin: Origin) -> Result<()> {
        if self.would_lose_work(origin)? {
            move_aside(self.earlier())?;
        }
        self.put_in_place(origin)
    }

    /// The name of the file that it replaces.
    fn earlier(&self) -> &Path {
        match &self.sink {
            Sink::Temporary(_, target) if self.name.is_symlink() => target,
            _ => &self.name,
        }
    }

    fn would_lose_work(&self, origin: Origin) -> Result<bool> {
        let Sink::Temporary(file, target) = &self.sink else { return Ok(false) };
        file.as_file().sync_data().with_context(|| failure(&self.name))?;
        let is_extended = || -> io::Result<bool> {
            let old = File::open(target)?;
            Ok(fingerprint(file.reopen()?.take(old.metadata()?.len()))? == fingerprint(old)?)
        };
        Ok(!is_replaceable(target, origin) && !is_extended().unwrap_or(false))
    }

    fn put_in_place(self, origin: Origin) -> Result<()> {
        let Sink::Temporary(file, target) = self.sink else { return Ok(()) };
        let put = || -> io::Result<()> {
            claim(file.as_file(), &target, origin, fingerprint(file.reopen()?)?);
            file.persist(&target).map(drop).map_err(|failed| failed.error)
        };
        put().with_context(|| failure(&self.name))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.sink {
            Sink::Temporary(file, _) => file.as_file_mut().write(bytes),
            Sink::Device(device) => device.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a file. An earlier one that would be lost is kept as `NAME-earlier-N.EXTENSION`.
pub fn write(path: &Path, contents: impl AsRef<[u8]>, origin: Origin) -> Result<()> {
    Draft::holding(path, contents.as_ref())?.finish(origin)
}

/// Writes files that are of use only together. If one of the earlier files would be lost, all of
/// them are kept in the subfolder `earlier-N`.
pub fn write_set(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    origin: Origin,
) -> Result<()> {
    create_folder(folder)?;
    let (mut names, mut drafts, mut would_lose_work) = (Vec::new(), Vec::new(), false);
    for (name, contents) in files {
        let draft = Draft::holding(&folder.join(name.as_ref()), contents.as_ref())?;
        would_lose_work |= draft.would_lose_work(origin)?;
        names.push(name);
        drafts.push(draft);
    }
    if would_lose_work {
        move_set_aside(folder, &names)?;
        // A link that was moved aside must not be written through.
        for draft in &mut drafts {
            if let Sink::Temporary(_, target) = &mut draft.sink {
                *target =
                    fs::canonicalize(folder)?.join(draft.name.file_name().unwrap_or_default());
            }
        }
    }
    drafts.into_iter().try_for_each(|draft| draft.put_in_place(origin))
}

/// Writes a file of kibitz's own state, whatever it held before.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let draft = Draft::holding(path, contents.as_ref())?;
    if let Sink::Temporary(file, _) = &draft.sink {
        file.as_file().sync_data().with_context(|| failure(path))?;
    }
    draft.put_in_place(Origin::Recorded)
}
