//! The lines that a person types.

use std::io::{self, BufRead, Read};

use kibitz_files::without_bom;
use tokio::sync::mpsc;

/// The longest line, in bytes.
const MAX_LINE: u64 = 4096;

/// The next line, or `None` when the input ends.
pub fn line() -> io::Result<Option<String>> {
    let mut line = Vec::new();
    io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line)?;
    Ok((!line.is_empty()).then(|| without_bom(&String::from_utf8_lossy(&line)).to_owned()))
}

/// The lines, trimmed and in lower case. A thread reads them, because the runtime would wait for a blocked
/// read when it shuts down.
pub fn lines() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        while let Ok(Some(line)) = line() {
            if sender.blocking_send(line.trim().to_lowercase()).is_err() {
                break;
            }
        }
    });
    receiver
}
