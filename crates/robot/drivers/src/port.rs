//! Opening a serial port, and saying why it does not open.

use std::io::ErrorKind::{NotFound, PermissionDenied};
use std::path::Path;
use std::time::Duration;

use serialport::{ErrorKind, TTYPort};

use crate::Fault;

/// Whoever had a port last may be just ending, so a busy one is tried again so often, so far apart.
const RETRIES: usize = 10;
const PAUSE: Duration = Duration::from_millis(50);

/// Takes the port of `device` for this process alone.
pub(crate) fn open(
    path: &Path,
    baud: u32,
    timeout: Duration,
    device: &str,
) -> Result<TTYPort, Fault> {
    let port = serialport::new(path.to_string_lossy(), baud).timeout(timeout);
    let mut opened = TTYPort::open(&port);
    for _ in 0..RETRIES {
        if opened.as_ref().is_err_and(|error| error.kind() == ErrorKind::NoDevice) {
            std::thread::sleep(PAUSE);
            opened = TTYPort::open(&port);
        }
    }
    opened.map_err(|error| explain(path, &error, device))
}

fn explain(port: &Path, error: &serialport::Error, device: &str) -> Fault {
    let (problem, mend) = match error.kind() {
        ErrorKind::Io(NotFound) => (
            "there is no such port".into(),
            format!(
                "plug in {device}'s USB cable, and set `port` to its name in /dev/serial/by-id"
            ),
        ),
        ErrorKind::Io(PermissionDenied) => (
            "you may not open it".into(),
            "run `sudo usermod -aG dialout $USER`, and log in again".into(),
        ),
        ErrorKind::NoDevice => {
            ("another program is using it".into(), "end that program, which `fuser` names".into())
        }
        _ => (
            format!("it does not open as a serial port ({error})"),
            format!("set `port` to {device}'s name in /dev/serial/by-id"),
        ),
    };
    Fault::new(format!("port {}", port.display()), problem, &mend)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tests may run as root, whom no port refuses.
    #[test]
    fn a_refused_port_names_the_group_to_join() {
        let error = serialport::Error::new(ErrorKind::Io(PermissionDenied), "");
        assert!(explain(Path::new("/dev/ttyACM0"), &error, "the arm").mend.contains("dialout"));
    }
}
