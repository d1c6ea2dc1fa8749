//! Collects what a command prints on a pipe, on a thread of its own and in bounded memory.

use std::io::{self, ErrorKind, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long to wait for the end of a pipe, in case a process that could not be killed holds it open.
const PATIENCE: Duration = Duration::from_secs(2);

/// Which part of a long output to keep.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    /// Reading stops once there are more bytes than this.
    Start(usize),
    /// Everything is read, and this many bytes from the end are kept.
    End(usize),
}

pub(super) struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    thread: JoinHandle<()>,
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Capture {
    pub fn start(pipe: impl Read + Send + 'static, keep: Keep) -> io::Result<Self> {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&bytes);
        let thread = thread::Builder::new().spawn(move || drain(pipe, keep, &shared))?;
        Ok(Self { bytes, thread })
    }

    pub fn len(&self) -> usize {
        lock(&self.bytes).len()
    }

    /// Returns the bytes that were kept. Call this once the command has ended.
    pub fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.thread.is_finished() && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_micros(50));
        }
        std::mem::take(&mut lock(&self.bytes))
    }
}

fn drain(mut pipe: impl Read, keep: Keep, bytes: &Mutex<Vec<u8>>) {
    let mut piece = vec![0; 64 << 10];
    loop {
        let len = match pipe.read(&mut piece) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(len) => len,
        };
        let bytes = &mut *lock(bytes);
        bytes.extend(&piece[..len]);
        match keep {
            Keep::Start(most) if bytes.len() > most => return,
            Keep::Start(_) => {}
            Keep::End(most) => drop(bytes.drain(..bytes.len().saturating_sub(most))),
        }
    }
}
