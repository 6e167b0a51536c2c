//! The memory that Linux's control groups, on which containers are built, leave to this process.
//!
//! This follows `cgroup-v2.rst` and `cgroup-v1/memory.rst` in the kernel's admin guide. A group's
//! limit covers all the groups below it, so each ancestor of this process's group has to be asked.

use std::fs;
use std::path::Path;

/// Where one version of control groups keeps its figures.
struct Version {
    /// The folder of the root group, below the mount point.
    root: &'static str,
    /// The files that have a limit. They hold `max` if there is none.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The keys in `memory.stat` of the page cache that the kernel drops when memory is short. The
    /// keys `file` and `cache` would also count tmpfs, which it cannot drop.
    page_cache: [&'static str; 2],
}

const VERSION_1: Version = Version {
    root: "memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    page_cache: ["total_active_file", "total_inactive_file"],
};

/// A group is killed above `memory.max`, and is slowed to a crawl above `memory.high`.
const VERSION_2: Version = Version {
    root: "",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    page_cache: ["active_file", "inactive_file"],
};

/// The bytes that this process can take before one of its groups reaches a limit, if any has one.
pub(super) fn free_bytes() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    free_bytes_of(&memberships, Path::new("/sys/fs/cgroup"))
}

/// Each line of `memberships` is a number, a list of controllers and a group, with colons between.
fn free_bytes_of(memberships: &str, mount_point: &Path) -> Option<u64> {
    let free_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let version = if controllers.is_empty() {
            VERSION_2
        } else if controllers.split(',').any(|name| name == "memory") {
            VERSION_1
        } else {
            return None;
        };
        // A container may have its own group mounted as the root, and then the others are not found.
        let root = mount_point.join(version.root);
        Path::new(group).ancestors().filter_map(|group| version.free_in(&root.join(group))).min()
    };
    memberships.lines().filter_map(free_in_hierarchy).min()
}

impl Version {
    fn free_in(&self, group: &Path) -> Option<u64> {
        let read = |file: &str| fs::read_to_string(group.join(file)).ok();
        let number = |file: &str| read(file)?.trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(|file| number(file)).min()?;
        let statistics = read("memory.stat").unwrap_or_default();
        let page_cache: u64 = statistics
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(key, _)| self.page_cache.contains(key))
            .filter_map(|(_, bytes)| bytes.parse::<u64>().ok())
            .sum();
        Some(limit.saturating_sub(number(self.usage)?.saturating_sub(page_cache)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mount_point = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = mount_point.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        free_bytes_of(memberships, mount_point.path())
    }

    #[test]
    fn only_the_page_cache_that_can_be_dropped_counts_as_free() {
        let statistics = "anon 100\nfile 500\nshmem 300\ninactive_file 150\nactive_file 50\n";
        let files =
            [("memory.max", "1000\n"), ("memory.current", "650\n"), ("memory.stat", statistics)];
        assert_eq!(free_with("0::/\n", &files), Some(550));
    }

    #[test]
    fn the_fullest_ancestor_decides() {
        let files = [
            ("pod/job/memory.max", "1000\n"),
            ("pod/job/memory.current", "100\n"),
            ("pod/memory.max", "max\n"),
            ("pod/memory.high", "2000\n"),
            ("pod/memory.current", "1700\n"),
        ];
        assert_eq!(free_with("0::/pod/job\n", &files), Some(300));
        assert_eq!(free_with("0::/elsewhere\n", &files), None);
    }

    #[test]
    fn a_container_of_version_1_has_its_own_group_as_the_root() {
        let files = [
            ("memory/memory.limit_in_bytes", "1000\n"),
            ("memory/memory.usage_in_bytes", "900\n"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n"),
        ];
        let memberships = "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/\n";
        assert_eq!(free_with(memberships, &files), Some(300));
    }
}
