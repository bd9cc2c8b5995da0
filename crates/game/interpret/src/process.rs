//! An interpreter that answers each line with a line.

use std::fs;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use kibitz_files::Fault;
use tempfile::TempDir;

/// How long a program may take to load, and to answer for one position.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The longest answer: 40,000 moves on the largest board.
const MAX_BYTES: u64 = 16 << 20;
/// All that an interpreter may allocate. Its own limits leave out atoms, strings and stored clauses.
const MEMORY_MIB: u64 = 512;
/// Waits until its input closes, as it does however kibitz ends. Then it removes the folder, and ends its
/// process group: itself and the interpreter.
const WATCHDOG: &str = r#"read -r _; rm -rf -- "$0"; kill -s KILL 0"#;
/// An error may quote a whole term, so it is cut to this many characters.
const LONGEST_CAUSE: usize = 300;

pub(crate) struct Interpreter {
    program: &'static str,
    args: &'static [&'static str],
    debian: &'static str,
    brew: &'static str,
}

pub(crate) const SWIPL: Interpreter = Interpreter {
    program: "swipl",
    args: &[
        "-q",
        "-f",
        "none",
        "--no-packs",
        "--no-tty",
        "--stack-limit=256m",
        "--table-space=256m",
        "-g",
        "serve",
        "-t",
        "halt",
    ],
    debian: "swi-prolog-nox",
    brew: "swi-prolog",
};

pub(crate) const GUILE: Interpreter = Interpreter {
    program: "guile",
    args: &["--no-auto-compile", "-s"],
    debian: "guile-3.0",
    brew: "guile",
};

/// The interpreter ends when this is dropped, or when kibitz is killed.
#[derive(Debug)]
pub(crate) struct Process {
    child: Child,
    questions: ChildStdin,
    answers: Receiver<String>,
    _watchdog: Watchdog,
    _folder: TempDir,
}

#[derive(Debug)]
struct Watchdog(Child);

impl Watchdog {
    fn start(folder: &TempDir) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).arg(folder.path()).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its input.
        drop(self.0.wait());
    }
}

#[cfg(target_os = "linux")]
fn limit_memory(child: &Child) -> io::Result<()> {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
    for (resource, bytes) in [(Resource::Data, MEMORY_MIB << 20), (Resource::Core, 0)] {
        let most = Some(getrlimit(resource).current.map_or(bytes, |own| own.min(bytes)));
        prlimit(Some(Pid::from_child(child)), resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn limit_memory(_: &Child) -> io::Result<()> {
    Ok(())
}

impl Interpreter {
    /// Runs the first of `files`, in a folder that has only them.
    pub fn start(&self, files: &[(&str, &str)]) -> Result<Process, Fault> {
        let Self { program, debian, brew, .. } = self;
        self.spawn(files).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::NotFound => format!(
                    "these rules take the program {program}: install it, as with `sudo apt install {debian}` or `brew install {brew}`"
                ),
                _ => format!("{program} does not start: {error}"),
            };
            Fault::new(None, cause)
        })
    }

    fn spawn(&self, files: &[(&str, &str)]) -> io::Result<Process> {
        let folder = kibitz_files::private_temp_dir().map_err(io::Error::other)?;
        let watchdog = Watchdog::start(&folder).map_err(io::Error::other)?;
        files.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        let mut command = Command::new(self.program);
        command
            .args(self.args)
            .arg(files[0].0)
            .current_dir(&folder)
            .process_group(watchdog.0.id().cast_signed());
        // Guile's own limit on memory is checked only after an allocation.
        command.env("GC_MAXIMUM_HEAP_SIZE", "512M");
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        limit_memory(&child).map_err(io::Error::other)?;
        let (questions, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(ErrorKind::BrokenPipe)?;
        let (sender, answers) = sync_channel(0);
        std::thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), String::new());
            while output.by_ref().take(MAX_BYTES).read_line(&mut line).is_ok()
                && line.pop() == Some('\n')
                && sender.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        Ok(Process { child, questions, answers, _watchdog: watchdog, _folder: folder })
    }
}

impl Process {
    pub fn ask(&mut self, question: &str) -> Result<String, Fault> {
        // If it has ended, there is no answer, and that is reported.
        let _ = self.questions.write_all(format!("{question}\n").as_bytes());
        self.answer()
    }

    /// An answer is `ok` and its words, or `error`, a line's number or 0, and the cause.
    pub fn answer(&mut self) -> Result<String, Fault> {
        let line = self.answers.recv_timeout(TIME_LIMIT).map_err(|error| {
            drop(self.child.kill());
            Fault::new(
                None,
                match error {
                    RecvTimeoutError::Timeout => {
                        format!("the rules give no answer within the limit of {TIME_LIMIT:?}")
                    }
                    RecvTimeoutError::Disconnected => {
                        format!("the interpreter has given up, as when its memory runs out at the limit of {MEMORY_MIB} MiB")
                    }
                },
            )
        })?;
        if let Some(words) = line.strip_prefix("ok") {
            return Ok(words.trim().to_owned());
        }
        let (number, cause) =
            line.trim_start_matches("error ").split_once(' ').unwrap_or(("0", &line));
        // The cause may quote the program, which must not get to steer a terminal.
        let cause =
            String::from_iter(cause.chars().filter(|c| !c.is_control()).take(LONGEST_CAUSE));
        Err(Fault::new(number.parse().ok().filter(|&line: &usize| line > 0), cause))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}
