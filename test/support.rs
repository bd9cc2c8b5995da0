use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use kibitz_interpret::Language;
use kibitz_launcher::Plan;
use kibitz_options::{Hardware, TableOptions};
use kibitz_play::disagreement;
use kibitz_rules::BoardGame;
use tempfile::TempDir;

/// Far longer than anything takes: only a hang meets it.
pub const PATIENCE: Duration = Duration::from_secs(600);
pub const KIBITZ: &str = env!("CARGO_BIN_EXE_kibitz");
pub const KIBITZ_ROBOT: &str = env!("CARGO_BIN_EXE_kibitz-robot");

/// Whether the fault tests run at their full length.
pub fn is_long_form() -> bool {
    std::env::var_os("KIBITZ_LONG_TESTS").is_some()
}

/// A folder to work in, with a space in its path.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("kibitz test ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Where its commands keep what outlasts them.
    pub fn state(&self) -> PathBuf {
        self.path(".state")
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(KIBITZ);
        command.args(args).current_dir(&self.0).env("XDG_STATE_HOME", self.state());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// A line for the shell, in which `kibitz` is the one under test.
    pub fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("bash");
        let path = format!(
            "{}:{}",
            Path::new(KIBITZ).with_file_name("").display(),
            std::env::var("PATH").unwrap()
        );
        command.args(["-c", line]).env("PATH", path).current_dir(&self.0).stdin(Stdio::null());
        command.env("XDG_STATE_HOME", self.state());
        command
    }

    pub fn run(&self, args: &[&str], input: &str) -> Output {
        let mut child = self.command(args).spawn().unwrap();
        // A command that fails early closes its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap()
    }

    /// The standard output of a command that must succeed.
    pub fn succeeds(&self, args: &[&str]) -> String {
        stdout(self.run(args, ""))
    }

    /// The one message of a command that must fail.
    pub fn fails(&self, args: &[&str], input: &str) -> String {
        let output = self.run(args, input);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
        message
    }

    pub fn plan(&self, games: u32) -> Plan {
        Plan {
            program: KIBITZ_ROBOT.into(),
            rules: "hexapawn".into(),
            tells_observer: true,
            table: TableOptions { table: "so101".into(), calibration: None, person: false },
            hardware: Hardware::default(),
            seed: 1,
            games,
            watch_on: false,
            pace: 0.0,
            without: Vec::new(),
            out: self.path(""),
        }
    }
}

/// A process that a test's command has started.
#[derive(Debug, Clone, PartialEq)]
pub struct Process {
    id: u32,
    command: String,
}

impl Process {
    fn find(id: u32) -> Option<Self> {
        Some(Self { id, command: fs::read_to_string(format!("/proc/{id}/cmdline")).ok()? })
    }

    pub fn children(parent: u32) -> Vec<Self> {
        let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
        let lists =
            threads.filter_map(|task| fs::read_to_string(task.path().join("children")).ok());
        let ids = String::from_iter(lists);
        ids.split_whitespace().filter_map(|id| Self::find(id.parse().unwrap())).collect()
    }

    pub fn has(&self, argument: &str) -> bool {
        self.command.split('\0').any(|word| word == argument)
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.command.contains(text)
    }

    /// A process that has ended, but has not been waited for, has no command line.
    pub fn lives(&self) -> bool {
        Self::find(self.id).as_ref() == Some(self)
    }

    pub fn signal(&self, name: &str) {
        signal(name, self.id);
    }
}

/// Signals a process, unless it has ended just now.
pub fn signal(name: &str, id: u32) {
    Command::new("sh").args(["-c", "kill -s $0 $1", name, &id.to_string()]).output().unwrap();
}

pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// One that has the packages in `test/requirements.txt`.
pub fn python() -> Command {
    Command::new(std::env::var_os("KIBITZ_PYTHON").unwrap_or("python3".into()))
}

/// A file in `test/`.
pub fn fixture(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../test")
        .join(name)
        .to_str()
        .unwrap()
        .to_owned()
}

pub fn game(prolog: &str) -> BoardGame {
    let loaded = Language::Prolog.load(prolog).unwrap();
    assert!(loaded.rules.is_some(), "{:?}", loaded.warnings);
    loaded.game
}

/// A built-in game as Prolog clauses.
pub fn built_in(name: &str) -> &'static str {
    std::fs::read_to_string(fixture(&format!("clauses/{name}.pl"))).unwrap().leak()
}

pub fn assert_same_game(truth: &str, learned: &str) {
    assert_eq!(disagreement(&game(truth), &game(learned), 100_000), None, "{learned}");
}

/// `text` has all of `parts`, in their order.
pub fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part}: {text}")).1
    });
}
