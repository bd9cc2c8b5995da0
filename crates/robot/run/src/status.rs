//! Where the page finds a run: a socket that only the same user, on the same machine, can open. What
//! a run showed last stays in a file.

use std::fs::{self, DirBuilder};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::net;
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use tokio::io::AsyncWriteExt;
use tokio::net::{UnixListener, UnixStream};
use tracing::warn;

/// An observer that is busy or hangs is passed over after this long.
const PATIENCE: Duration = Duration::from_secs(2);

/// A run, as it is now.
#[derive(Debug, Clone)]
pub struct Snapshot {
    /// One line of JSON.
    pub state: String,
    /// The camera's last picture as a PNG or a JPEG, or nothing.
    pub picture: Vec<u8>,
}

impl Snapshot {
    fn read(source: impl Read) -> Option<Self> {
        let (mut source, mut state, mut picture) =
            (BufReader::new(source), String::new(), Vec::new());
        source.read_line(&mut state).and_then(|_| source.read_to_end(&mut picture)).ok()?;
        state.ends_with('\n').then_some(Self { state, picture })
    }

    fn bytes(&self) -> Vec<u8> {
        [self.state.as_bytes(), b"\n", &self.picture].concat()
    }

    /// Makes it the [`last`]. A run goes on if that fails, since its own folder has all its results.
    pub fn keep(&self) {
        let _ = last_run().and_then(|file| kibitz_files::replace(&file, self.bytes()));
    }
}

fn last_run() -> anyhow::Result<PathBuf> {
    Ok(kibitz_files::state_folder()?.join("last-run"))
}

/// This user's last run on this machine, as it was at its end, or after its last game if it was killed.
pub fn last() -> Option<Snapshot> {
    Snapshot::read(fs::File::open(last_run().ok()?).ok()?)
}

fn folder() -> io::Result<PathBuf> {
    let runtime =
        std::env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from).filter(|path| path.is_dir());
    let own = runtime.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    Ok(own.ok_or(ErrorKind::NotFound)?.join("kibitz"))
}

/// A connection to each observer that is there, the newest first. What killed ones have left is removed.
fn connections() -> impl Iterator<Item = net::UnixStream> {
    let entries = folder().and_then(fs::read_dir).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| path.extension().is_some_and(|kind| kind == "run"));
    paths.sort();
    paths.into_iter().rev().filter_map(|path| match net::UnixStream::connect(&path) {
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
            fs::remove_file(path).ok().and(None)
        }
        other => other.ok(),
    })
}

/// The newest run that this user has on this machine.
pub fn live() -> Option<Snapshot> {
    connections().find_map(|stream| {
        stream.set_read_timeout(Some(PATIENCE)).ok()?;
        Snapshot::read(stream)
    })
}

/// A run's end of the socket. A run goes on without one, if there is no place for it.
pub struct Listener(Option<(PathBuf, UnixListener)>);

/// The page's server, waiting for a snapshot.
pub struct Client(UnixStream);

impl Listener {
    /// Opens it, or warns that it cannot.
    pub fn open() -> Self {
        let open = || -> io::Result<_> {
            connections().for_each(drop);
            let path = folder()?
                .join(format!("{:016x}.run", UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos()));
            DirBuilder::new().recursive(true).mode(0o700).create(folder()?)?;
            // Under its own name it must never refuse a connection.
            let listener = UnixListener::bind(path.with_extension(""))?;
            fs::rename(path.with_extension(""), &path).map(|()| (path, listener))
        };
        let warn = |error: &io::Error| warn!("`kibitz serve` cannot show this run: {error}");
        Self(open().inspect_err(warn).ok())
    }

    /// The next who asks.
    pub async fn accept(&self) -> Client {
        if let Some((_, listener)) = &self.0
            && let Ok((stream, _)) = listener.accept().await
        {
            return Client(stream);
        }
        std::future::pending().await
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.0.iter().for_each(|(path, _)| drop(fs::remove_file(path)));
    }
}

impl Client {
    /// The observer does not wait for them to take it.
    pub fn send(mut self, snapshot: Snapshot) {
        let bytes = snapshot.bytes();
        tokio::spawn(tokio::time::timeout(PATIENCE, async move { self.0.write_all(&bytes).await }));
    }
}
