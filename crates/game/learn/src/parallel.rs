//! Work on every core.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Fewer turns than this are gone through faster than a thread starts.
const WORTH_A_THREAD: usize = 1000;

/// `work` of each item, in order. Each takes about as long as going through so many `turns`.
pub(crate) fn map<T: Sync, U: Send>(
    items: &[T],
    turns: usize,
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    if items.len() < 2 || turns < WORTH_A_THREAD {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let share = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(places.map_while(|place| Some((place, work(items.get(place)?)))))
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    let mut done = thread::scope(|scope| {
        // Where no thread can be had, this one does all the work.
        let start = |_| thread::Builder::new().spawn_scoped(scope, share).ok();
        let (others, mut done) = (Vec::from_iter((1..cores).filter_map(start)), share());
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|&(place, _)| place);
    done.into_iter().map(|(_, result)| result).collect()
}
