//! The second program, which links OpenCV and zenoh.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

const NAME: &str = "kibitz-robot";
/// Names a program to start in its place.
const VARIABLE: &str = "KIBITZ_ROBOT_PROGRAM";

/// A command that starts it. It lies beside this program, and takes the same arguments as `kibitz`.
pub fn command() -> anyhow::Result<Command> {
    let path = path()?;
    anyhow::ensure!(
        path.is_file(),
        "this needs the program {}, which is missing; install kibitz with its feature `robot`, as is the default",
        path.display()
    );
    let mut command = Command::new(path);
    command.arg0("kibitz");
    Ok(command)
}

fn path() -> io::Result<PathBuf> {
    match env::var_os(VARIABLE) {
        Some(path) => Ok(path.into()),
        None => Ok(env::current_exe()?.with_file_name(NAME)),
    }
}
