//! An undisturbed demo, to hold other runs against.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use kibitz_nodes::observer::Report;

use crate::support::{Scratch, stdout};

/// A job that is short, and shows every rule of hexapawn.
pub static SHORT: LazyLock<Reference> =
    LazyLock::new(|| Reference::new(&["--seed=1", "--games=5"]));

pub struct Reference {
    /// Its flags.
    pub job: Vec<String>,
    pub out: PathBuf,
    progress: String,
}

impl Reference {
    pub fn new(job: &[&str]) -> Self {
        let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join(job.concat());
        drop(fs::remove_dir_all(&out));
        let output =
            Scratch::new().command(&["demo", "--out"]).arg(&out).args(job).output().unwrap();
        let progress = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(stdout(output).contains("match the true ones in all 135 reachable positions"));
        Self { job: job.iter().map(ToString::to_string).collect(), out, progress }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.out.join(name)).unwrap()
    }

    /// Another run has this one's games and rules, in the wannabe's folder. It showed the same
    /// boards, the wannabe's own games too. By the observer's report, it moved no more pieces.
    pub fn assert_same(&self, wannabes: &Path, observers: &Path, progress: &str) {
        for name in ["games.jsonl", "rules.pl"] {
            assert_eq!(fs::read_to_string(wannabes.join(name)).unwrap(), self.read(name));
        }
        assert_eq!(boards(progress), boards(&self.progress));
        let [theirs, ours] = [observers, &self.out].map(report);
        assert!(theirs.manipulations <= ours.manipulations, "{theirs:?}");
        let Report { readings, manipulations, .. } = ours;
        assert_eq!(Report { readings, manipulations, ..theirs }, ours);
    }
}

fn boards(progress: &str) -> Vec<&str> {
    progress.lines().filter(|line| line.starts_with("  game")).collect()
}

fn report(out: &Path) -> Report {
    serde_json::from_str(&fs::read_to_string(out.join("report.json")).unwrap()).unwrap()
}
