//! Jobs that run on several threads, and come back in the order in which they were pushed.
//!
//! The calling thread reads and writes while helpers work, and takes a job itself rather than wait.

use crate::Error;
use crate::os::{StartHelper, lock, with_helpers_on_demand};
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// The stacks of more threads, with their jobs, could pass 32 MiB.
pub(crate) const MOST_THREADS: usize = 48;
const MOST_JOBS: usize = 2 * MOST_THREADS;

pub(crate) trait Work: Send {
    /// What a thread keeps from one job to the next.
    type Tools: Default;

    fn run(&mut self, thread_state: &mut Self::Tools);
}

struct State<J> {
    /// The jobs from number `popped` on. A running one has left its place.
    jobs: VecDeque<Option<J>>,
    popped: usize,
    /// The jobs from this number on are waiting.
    started: usize,
    idle_helpers: usize,
    is_caller_waiting: bool,
    is_closed: bool,
}

impl<J> State<J> {
    fn waiting(&self) -> usize {
        self.popped + self.jobs.len() - self.started
    }

    fn pop_finished(&mut self) -> Option<J> {
        let is_finished = self.started > self.popped && self.jobs[0].is_some();
        self.popped += usize::from(is_finished);
        if is_finished { self.jobs.pop_front().flatten() } else { None }
    }
}

struct Shared<J> {
    state: Mutex<State<J>>,
    job_pushed: Condvar,
    job_finished: Condvar,
}

type Locked<'a, J> = MutexGuard<'a, State<J>>;

fn wait<'a, J>(event: &Condvar, state: Locked<'a, J>) -> Locked<'a, J> {
    event.wait(state).unwrap_or_else(PoisonError::into_inner)
}

impl<J: Work> Shared<J> {
    /// Runs the oldest waiting job, without the lock.
    fn run_next<'a>(
        &'a self,
        mut state: Locked<'a, J>,
        thread_state: &mut J::Tools,
    ) -> Locked<'a, J> {
        let number = state.started;
        let place = state.started - state.popped;
        let mut job = state.jobs[place].take().expect("a waiting job is in its place");
        state.started += 1;
        drop(state);
        job.run(thread_state);
        let mut state = lock(&self.state);
        if let Some(place) = number.checked_sub(state.popped) {
            state.jobs[place] = Some(job);
        }
        if state.is_caller_waiting {
            self.job_finished.notify_one();
        }
        state
    }

    fn help(&self) {
        let _closer = CloseOnDrop(self);
        let mut thread_state = J::Tools::default();
        let mut state = lock(&self.state);
        while !state.is_closed {
            if state.waiting() > 0 {
                state = self.run_next(state, &mut thread_state);
            } else {
                state.idle_helpers += 1;
                state = wait(&self.job_pushed, state);
                state.idle_helpers -= 1;
            }
        }
    }
}

/// Wakes every thread when one leaves, even by a panic.
struct CloseOnDrop<'a, J>(&'a Shared<J>);

impl<J> Drop for CloseOnDrop<'_, J> {
    fn drop(&mut self) {
        lock(&self.0.state).is_closed = true;
        self.0.job_pushed.notify_all();
        self.0.job_finished.notify_all();
    }
}

pub(crate) struct Pipeline<'a, J: Work> {
    shared: &'a Shared<J>,
    start_helper: StartHelper<'a>,
    threads: usize,
    unstarted_helpers: usize,
    /// Pushed and not yet popped.
    held: usize,
    thread_state: J::Tools,
}

/// Gives `lead` a pipeline with up to `threads` threads, of which the caller's is one.
pub(crate) fn with_pipeline<J: Work, R>(threads: usize, lead: impl FnOnce(Pipeline<J>) -> R) -> R {
    let state = State {
        jobs: VecDeque::new(),
        popped: 0,
        started: 0,
        idle_helpers: 0,
        is_caller_waiting: false,
        is_closed: false,
    };
    let shared = &Shared {
        state: Mutex::new(state),
        job_pushed: Condvar::new(),
        job_finished: Condvar::new(),
    };
    let threads = threads.clamp(1, MOST_THREADS);
    let mut lead = Some(lead);
    let mut result = None;
    with_helpers_on_demand(&|| shared.help(), &mut |start_helper| {
        let _closer = (threads > 1).then(|| CloseOnDrop(shared));
        let pipeline = Pipeline {
            shared,
            start_helper,
            threads,
            unstarted_helpers: threads - 1,
            held: 0,
            thread_state: J::Tools::default(),
        };
        result = lead.take().map(|lead| lead(pipeline));
    });
    result.expect("the leader has run")
}

impl<J: Work> Pipeline<'_, J> {
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// How many items to put in a job, out of `total` so far, so that the threads end together.
    pub fn share_of(&self, total: usize) -> usize {
        total / (8 * self.threads)
    }

    /// Whether to pop before the next push. With more jobs for `each` helper, a slow job holds up
    /// fewer others.
    pub fn is_full(&self, jobs_per_helper: usize) -> bool {
        self.held > (jobs_per_helper * (self.threads - 1)).min(MOST_JOBS)
    }

    pub fn push(&mut self, job: J) -> Result<(), Error> {
        let mut state = lock(&self.shared.state);
        state.jobs.try_reserve(1)?;
        state.jobs.push_back(Some(job));
        self.held += 1;
        let waiting = state.waiting();
        let idle_helpers = state.idle_helpers;
        drop(state);
        if idle_helpers > 0 {
            self.shared.job_pushed.notify_one();
        }
        // One job may be the last, and is left to the caller.
        if waiting > idle_helpers + 1 && self.unstarted_helpers > 0 {
            let has_started = (self.start_helper)();
            self.unstarted_helpers = if has_started { self.unstarted_helpers - 1 } else { 0 };
        }
        Ok(())
    }

    /// The oldest job, once it has run. `None` if there is none.
    pub fn pop(&mut self) -> Option<J> {
        self.held = self.held.checked_sub(1)?;
        let mut state = lock(&self.shared.state);
        loop {
            if let Some(job) = state.pop_finished() {
                return Some(job);
            }
            assert!(!state.is_closed, "a helper has panicked");
            if state.waiting() > 0 {
                state = self.shared.run_next(state, &mut self.thread_state);
            } else {
                state.is_caller_waiting = true;
                state = wait(&self.shared.job_finished, state);
                state.is_caller_waiting = false;
            }
        }
    }

    /// Forgets every job, whether it has run or not.
    pub fn clear(&mut self) {
        let mut state = lock(&self.shared.state);
        state.popped += std::mem::take(&mut self.held);
        state.started = state.popped;
        state.jobs.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    impl<F: FnMut() -> usize + Send> Work for (F, usize) {
        type Tools = ();

        fn run(&mut self, (): &mut ()) {
            self.1 = self.0();
        }
    }

    #[test]
    fn jobs_come_back_in_order_and_cleared_ones_never() {
        for threads in [0, 1, 2, 7, 1000] {
            let job = |number: usize| {
                move || {
                    (0..number * 37 % 11).for_each(|_| std::thread::yield_now());
                    number
                }
            };
            let popped = with_pipeline(threads, |mut pipeline| {
                (900..950).for_each(|number| pipeline.push((job(number), 0)).unwrap());
                pipeline.clear();
                let mut popped = Vec::new();
                for number in 0..500 {
                    pipeline.push((job(number), 0)).unwrap();
                    popped.extend(pipeline.is_full(4).then(|| pipeline.pop().unwrap().1));
                }
                popped.extend(std::iter::from_fn(|| pipeline.pop()).map(|job| job.1));
                popped
            });
            assert_eq!(popped, Vec::from_iter(0..500));
        }
    }

    #[test]
    fn a_panic_on_a_helper_ends_the_wait_for_its_job() {
        let both_run = Barrier::new(2);
        let leader = std::thread::current().id();
        let job = || {
            both_run.wait();
            assert_eq!(std::thread::current().id(), leader);
            0
        };
        let run = || {
            with_pipeline(2, |mut pipeline| {
                (0..2).for_each(|_| pipeline.push((job, 0)).unwrap());
                std::iter::from_fn(|| pipeline.pop()).count()
            })
        };
        assert!(std::panic::catch_unwind(run).is_err());
    }
}
