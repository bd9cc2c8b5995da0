//! Practice that goes on from one start to the next, and in the background while kibitz plays.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kibitz_engine::{CORES, Evaluation, Practice};
use kibitz_games::NamedGame;
use kibitz_play::Budget;
use kibitz_rules::Evaluator;
use tracing::warn;

/// This share of a practice, some 3 seconds, is enough to know roughly what each kind is worth.
const FIRST_SHARE: f32 = 0.03;
const NICENESS: i32 = 5;
const SAVE_EVERY: Duration = Duration::from_secs(4);
/// The practices of so many rules are kept, the latest first.
const KEPT: usize = 40;

/// The one that this process has in the background, by its file's name.
static CURRENT: Mutex<Option<(String, Arc<Progress>)>> = Mutex::new(None);

/// A game's practice, and its file in the state folder.
pub struct SavedPractice {
    practice: Practice,
    name: String,
}

impl SavedPractice {
    /// With nothing learned, to take `time`.
    pub fn anew(named: &NamedGame, time: Duration) -> Result<Self> {
        let (game, name) = compiled(named)
            .context("practice needs compiled rules, and an interpreter runs these")?;
        Ok(Self { practice: Practice::new(&game, Budget::time(time)), name })
    }

    /// As it was left. A file that cannot be read is only practice to be done again.
    fn resumed(game: &Evaluator, name: String) -> Self {
        let mut practice = Practice::new(game, Budget::time(Practice::TIME));
        if let Some(saved) = folder().ok().and_then(|folder| fs::read(folder.join(&name)).ok()) {
            practice.resume(&saved);
        }
        Self { practice, name }
    }

    /// The practice itself.
    pub fn practice(&mut self) -> &mut Practice {
        &mut self.practice
    }

    /// Writes its file, and gives the path.
    pub fn save(&self) -> Result<PathBuf> {
        let folder = folder()?;
        let path = folder.join(&self.name);
        kibitz_files::replace(&path, self.practice.save()?)?;
        forget_oldest(&folder)?;
        Ok(path)
    }
}

fn compiled(named: &NamedGame) -> Option<(Evaluator, String)> {
    let fingerprint =
        kibitz_files::fingerprint(named.rules.as_ref()?.to_string().as_bytes()).ok()?;
    Some((named.game.evaluator()?, format!("{fingerprint}.safetensors")))
}

fn folder() -> Result<PathBuf> {
    let folder = kibitz_files::state_folder()?.join("practice");
    kibitz_files::create_folder(&folder).map(|()| folder)
}

fn forget_oldest(folder: &Path) -> Result<()> {
    let mut files = Vec::from_iter(fs::read_dir(folder)?.flatten());
    files.sort_by_cached_key(|file| file.metadata().and_then(|own| own.modified()).ok());
    for file in files.iter().rev().skip(KEPT) {
        // Another kibitz may have been first.
        let _ = fs::remove_file(file.path());
    }
    Ok(())
}

#[derive(Default)]
struct Progress {
    /// With the share of the practice that is done.
    latest: Mutex<Option<(Arc<Evaluation>, f32)>>,
    has_changed: Condvar,
}

/// A game's practice in the background. It goes on until it is done, or until another game's has begun and
/// this is dropped.
pub(crate) struct Background(Arc<Progress>);

impl Background {
    /// Starts it, unless it is under way. `None` if an interpreter runs the rules.
    pub fn of(named: &NamedGame) -> Option<Self> {
        let ((game, name), mut current) = (compiled(named)?, lock(&CURRENT));
        if let Some((_, progress)) = current.as_ref().filter(|(own, _)| *own == name) {
            return Some(Self(progress.clone()));
        }
        let progress = Arc::<Progress>::default();
        let (weak, own_name) = (Arc::downgrade(&progress), name.clone());
        std::thread::spawn(move || practise(SavedPractice::resumed(&game, own_name), &weak));
        *current = Some((name, progress.clone()));
        Some(Self(progress))
    }

    /// What it has learned so far. It waits up to `patience` for the first seconds of practice.
    pub fn evaluation(&self, patience: Duration) -> Option<Arc<Evaluation>> {
        let Progress { latest, has_changed } = &*self.0;
        let is_early =
            |latest: &mut Option<(_, f32)>| latest.as_ref().is_none_or(|own| own.1 < FIRST_SHARE);
        let waited = has_changed.wait_timeout_while(lock(latest), patience, is_early);
        let (latest, _) = waited.unwrap_or_else(PoisonError::into_inner);
        latest.as_ref().map(|(evaluation, _)| evaluation.clone())
    }
}

fn practise(mut saved: SavedPractice, progress: &Weak<Progress>) {
    let mut last_saved = Some(Instant::now());
    while let Some(progress) = progress.upgrade() {
        let share = saved.practice.progress();
        *lock(&progress.latest) = Some((saved.practice.evaluation().into(), share));
        progress.has_changed.notify_all();
        if share >= 1.0 {
            break;
        }
        // Once there is something to play by, a search or a guard's camera comes first. On Linux each
        // thread has its own priority, and a failure to lower it does no harm.
        if share >= FIRST_SHARE {
            let _ = rustix::process::setpriority_process(None, NICENESS);
        }
        saved.practice.round(if share < FIRST_SHARE { CORES } else { 1 });
        let has_passed = |mark| share < mark && saved.practice.progress() >= mark;
        if last_saved.is_some_and(|last| {
            last.elapsed() > SAVE_EVERY || has_passed(FIRST_SHARE) || has_passed(1.0)
        }) {
            let failure = |error: &_| warn!("the practice will start again next time: {error:#}");
            last_saved = saved.save().inspect_err(failure).ok().map(|_| Instant::now());
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
