//! The ways of being told to end.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::termios::{QueueSelector, tcflush};
use tokio::signal::unix::{SignalKind, signal};

/// Comes with Ctrl-C, a plain `kill`, or the terminal closing. It listens from this call on.
pub fn interruption() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
        }
    })
}

/// From this call on, a file that passes the limit of `ulimit -f` is an error to write, as on a full disk,
/// and does not end the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())).map(drop)
}

/// Is set by an [`interruption`], for a command that has no runtime.
pub fn flag() -> io::Result<Arc<AtomicBool>> {
    let (runtime, flag) = (crate::runtime()?, Arc::<AtomicBool>::default());
    let (interruption, same) = (runtime.block_on(async { interruption() })?, flag.clone());
    std::thread::spawn(move || {
        runtime.block_on(interruption);
        same.store(true, Ordering::Relaxed);
    });
    Ok(flag)
}

/// What is on a process's standard input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// Someone who can be asked.
    Person,
    /// A program that closes it when the process is to end.
    Lifeline,
}

/// Comes with an [`interruption`], or when a lifeline closes.
pub fn end(input: Input) -> io::Result<impl Future<Output = ()>> {
    let interruption = interruption()?;
    Ok(async move {
        tokio::select! {
            () = interruption => {}
            () = end_of_input(), if input == Input::Lifeline => {}
        }
    })
}

/// Comes when standard input closes, as it does however the process that holds it ends.
async fn end_of_input() {
    let (closed, on_close) = tokio::sync::oneshot::channel::<()>();
    // A thread of its own, because the runtime would wait for a blocked read when it shuts down.
    std::thread::spawn(move || drop((io::copy(&mut io::stdin(), &mut io::sink()), closed)));
    let _ = on_close.await;
}

/// Comes when a person presses Enter, and says whether they did: standard input may have closed. What
/// was typed at a terminal before this call does not count.
pub fn line_of_input() -> impl Future<Output = bool> {
    // It fails where there is no terminal.
    let _ = tcflush(io::stdin(), QueueSelector::IFlush);
    let (read, on_read) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || {
        read.send(io::stdin().read_line(&mut String::new()).is_ok_and(|bytes| bytes > 0))
    });
    async { on_read.await.unwrap_or(false) }
}
