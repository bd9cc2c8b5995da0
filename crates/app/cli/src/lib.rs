//! The `kibitz` command, and the launcher that keeps the nodes running.

pub mod commands;
mod files;
pub mod launch;
pub mod signals;

/// glibc hands a picture's memory back to the system, and then faults it in again for the next one.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
