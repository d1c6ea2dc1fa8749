//! Reads the facts about running processes that Linux keeps in `/proc`.
//!
//! The files hold a process's name, which is cut after 15 bytes and so need not be valid UTF-8.

use libc::pid_t;
use std::fs;
use std::path::Path;

fn read_text(path: impl AsRef<Path>) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

/// Returns a figure such as `VmHWM` from a process's `status` file.
pub(super) fn kibibytes(process: pid_t, figure: &str) -> Option<u64> {
    let status = read_text(format!("/proc/{process}/status"))?;
    let value = status.lines().find_map(|line| line.strip_prefix(figure)?.strip_prefix(':'))?;
    value.split_whitespace().next()?.parse().ok()
}

/// Returns the sum of some fields of a process's `stat` file, which `man proc` numbers from 1.
fn sum_of_stat_fields(process: pid_t, first: usize, count: usize) -> Option<u64> {
    let stat = read_text(format!("/proc/{process}/stat"))?;
    // Field 2 is the name in brackets, which may itself hold spaces and brackets.
    let from_field_3 = stat.rsplit(')').next()?.split_whitespace();
    from_field_3.skip(first - 3).take(count).map(|field| field.parse::<u64>().ok()).sum()
}

/// Returns the clock ticks that a process has run for, with those of the children it has waited for.
pub(super) fn cpu_ticks(process: pid_t) -> Option<u64> {
    sum_of_stat_fields(process, 14, 4)
}

/// Finds the children of processes.
pub(super) enum ProcessTree {
    /// The kernel lists each thread's children in a file. This is the quick way.
    ChildrenFiles,
    /// Every process with its parent, for a kernel that was built without those files.
    Scanned(Vec<(pid_t, pid_t)>),
}

impl ProcessTree {
    pub fn now() -> Self {
        let has_children_files = Path::new("/proc/thread-self/children").exists();
        if has_children_files { Self::ChildrenFiles } else { Self::scan() }
    }

    fn scan() -> Self {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let with_parent = |entry: fs::DirEntry| {
            let process = entry.file_name().to_str()?.parse().ok()?;
            Some((process, sum_of_stat_fields(process, 4, 1)? as pid_t))
        };
        Self::Scanned(entries.filter_map(with_parent).collect())
    }

    pub fn children_of(&self, process: pid_t) -> Vec<pid_t> {
        match self {
            Self::ChildrenFiles => {
                let threads =
                    fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
                let lists = threads.filter_map(|thread| read_text(thread.path().join("children")));
                let ids = String::from_iter(lists);
                ids.split_whitespace().filter_map(|id| id.parse().ok()).collect()
            }
            Self::Scanned(pairs) => {
                pairs.iter().filter(|pair| pair.1 == process).map(|pair| pair.0).collect()
            }
        }
    }
}

#[test]
fn a_child_is_found_in_both_ways_and_measured_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    // The kernel cuts this name in the middle of its last character.
    let program = folder.path().join("a) 1 VmHWM: 7奇");
    std::os::unix::fs::symlink("/bin/sleep", &program).unwrap();
    let mut child = std::process::Command::new(program).arg("60").spawn().unwrap();
    let (parent, id) = (std::process::id() as pid_t, child.id() as pid_t);
    let found = [ProcessTree::now(), ProcessTree::scan()].map(|tree| tree.children_of(parent));
    let (memory, ticks) = (kibibytes(id, "VmHWM"), cpu_ticks(id));
    child.kill().and(child.wait()).unwrap();
    assert!(found.iter().all(|children| children.contains(&id)), "{found:?}");
    assert!(memory.is_some_and(|memory| memory != 7) && ticks.is_some());
}
