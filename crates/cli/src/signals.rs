//! The ways of being told to end.

use std::io;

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

/// Comes when standard input closes, as it does however the process that holds it ends.
pub async fn end_of_input() {
    let (closed, on_close) = tokio::sync::oneshot::channel::<()>();
    // A thread of its own, because the runtime would wait for a blocked read when it shuts down.
    std::thread::spawn(move || drop((io::copy(&mut io::stdin(), &mut io::sink()), closed)));
    let _ = on_close.await;
}
