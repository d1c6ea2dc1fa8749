//! A queue of jobs that run on several threads, and come back in the order in which they were
//! pushed.
//!
//! The calling thread pushes jobs and pops finished ones, so it can read input and write output
//! while helper threads run the jobs. If the oldest job is not finished yet, the calling thread
//! runs a waiting job itself, and sleeps only if there is none. The threads come from `os/`.

use crate::Error;
use crate::os::{StartHelper, lock, with_helpers_on_demand};
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// The largest number of threads in a pipeline. With more, the threads' stacks and their jobs could
/// use over 32 MiB.
pub(crate) const MOST_THREADS: usize = 48;
/// The number of jobs above which [`Pipeline::is_full`] is always true.
const MOST_JOBS: usize = 2 * MOST_THREADS;

/// A job that a [`Pipeline`] can run. The job stores its own result.
pub(crate) trait Work: Send {
    /// The data that each thread keeps from one job to the next, such as a solver and its buffers.
    type ThreadState: Default;

    fn run(&mut self, thread_state: &mut Self::ThreadState);
}

/// The queue that the threads share. Jobs are numbered from 0 in the order in which they were
/// pushed.
struct State<J> {
    /// The jobs that have not been popped, oldest first. A job's slot is `None` while the job runs.
    jobs: VecDeque<Option<J>>,
    /// The number of jobs popped or cleared so far, which is also the number of the first job in
    /// `jobs`.
    popped: usize,
    /// The number of the next job to start. That job and all later ones are waiting.
    started: usize,
    idle_helpers: usize,
    is_caller_waiting: bool,
    /// True once any thread has left the pipeline, whether normally or by a panic.
    is_closed: bool,
}

impl<J> State<J> {
    /// Returns the number of jobs that no thread has started yet.
    fn waiting(&self) -> usize {
        self.popped + self.jobs.len() - self.started
    }

    /// Removes and returns the oldest job, if that job has finished.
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
    /// Runs the oldest waiting job. Releases the lock while the job runs, and then takes it again.
    fn run_next<'a>(
        &'a self,
        mut state: Locked<'a, J>,
        thread_state: &mut J::ThreadState,
    ) -> Locked<'a, J> {
        let number = state.started;
        let place = state.started - state.popped;
        let mut job = state.jobs[place].take().expect("a waiting job is in its place");
        state.started += 1;
        drop(state);
        job.run(thread_state);
        let mut state = lock(&self.state);
        // If the queue was cleared while the job ran, the job has no slot any more and is dropped.
        if let Some(place) = number.checked_sub(state.popped) {
            state.jobs[place] = Some(job);
        }
        if state.is_caller_waiting {
            self.job_finished.notify_one();
        }
        state
    }

    /// Runs jobs on a helper thread until the pipeline is closed.
    fn help(&self) {
        let _closer = CloseOnDrop(self);
        let mut thread_state = J::ThreadState::default();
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

/// A guard that closes the pipeline and wakes all threads when it is dropped. Each thread holds
/// one, so no thread keeps waiting for a thread that has returned or panicked.
struct CloseOnDrop<'a, J>(&'a Shared<J>);

impl<J> Drop for CloseOnDrop<'_, J> {
    fn drop(&mut self) {
        lock(&self.0.state).is_closed = true;
        self.0.job_pushed.notify_all();
        self.0.job_finished.notify_all();
    }
}

/// The calling thread's handle to the queue. [`with_pipeline`] makes one.
pub(crate) struct Pipeline<'a, J: Work> {
    shared: &'a Shared<J>,
    start_helper: StartHelper<'a>,
    threads: usize,
    unstarted_helpers: usize,
    /// The number of jobs that have been pushed and not yet popped.
    held: usize,
    thread_state: J::ThreadState,
}

/// Calls `lead` with a new pipeline, and returns its result. The pipeline uses up to `threads`
/// threads, including the calling thread. Helper threads start only when there is work for them.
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
            thread_state: J::ThreadState::default(),
        };
        result = lead.take().map(|lead| lead(pipeline));
    });
    result.expect("the leader has run")
}

impl<J: Work> Pipeline<'_, J> {
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Returns how many items to put in one job, given the `total` number of items seen so far.
    /// Each thread gets about eight jobs, so that all threads finish at about the same time.
    pub fn share_of(&self, total: usize) -> usize {
        total / (8 * self.threads)
    }

    /// Returns true if the caller should pop a job before it pushes another. A larger
    /// `jobs_per_helper` lets the other threads go on working for longer while one job is slow.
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
        // Start a helper only if the idle helpers would leave more than one job waiting. A single
        // job may be the last one, and the calling thread can run it in `pop`.
        if waiting > idle_helpers + 1 && self.unstarted_helpers > 0 {
            let has_started = (self.start_helper)();
            self.unstarted_helpers = if has_started { self.unstarted_helpers - 1 } else { 0 };
        }
        Ok(())
    }

    /// Waits until the oldest job has finished, and returns it. Returns `None` if the queue is
    /// empty.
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

    /// Discards every job, whether it has run or not.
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
        type ThreadState = ();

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
