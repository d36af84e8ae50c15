//! Ends *strays*: processes that have left the program's process group, as `timeout` and `setsid`
//! do.
//!
//! On Linux we become the parent of every descendant whose own parent has ended, so after a run the
//! strays are simply our children. Other systems have no such feature.

#[cfg(target_os = "linux")]
pub use linux::Strays;

#[cfg(not(target_os = "linux"))]
pub struct Strays;

#[cfg(not(target_os = "linux"))]
impl Strays {
    pub fn adopt() -> Self {
        Self
    }

    pub fn end(&self) {}
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::Path;

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    pub struct Strays {
        /// The children that we had at the start, which are not strays. A shell may hand children
        /// to us, such as the `tee` of `> >(tee log)`.
        inherited: Vec<Pid>,
    }

    impl Strays {
        pub fn adopt() -> Self {
            // If this call fails, strays survive, but the program's process group is still ended.
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self { inherited: children().unwrap_or_default() }
        }

        /// Kills every stray. The children of a killed stray become ours, so this repeats until no
        /// stray is left.
        pub fn end(&self) {
            loop {
                let mut strays = children().unwrap_or_default();
                strays.retain(|&child| {
                    !self.inherited.contains(&child)
                        && process::kill_process(child, Signal::KILL).is_ok()
                });
                strays.retain(|&child| process::waitpid(Some(child), WaitOptions::empty()).is_ok());
                if strays.is_empty() {
                    return;
                }
            }
        }
    }

    /// Returns our children, or `None` if we have none or cannot list them.
    fn children() -> Option<Vec<Pid>> {
        // Reading all of `/proc` takes milliseconds, so first ask whether there is any child.
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        process::waitid(WaitId::All, without_reaping).ok()?;

        // `/proc` may belong to an outer PID namespace, where each process has a different id.
        let own = Status::of("/proc/self".as_ref())?;
        let child = |entry: fs::DirEntry| {
            let status =
                Status::of(&entry.path()).filter(|other| other.parent == own.numbers[0])?;
            Pid::from_raw(*status.numbers.get(own.numbers.len() - 1)?)
        };
        Some(fs::read_dir("/proc").ok()?.flatten().filter_map(child).collect())
    }

    struct Status {
        parent: i32,
        /// The number of the process in each namespace, the outermost first. There is at least one.
        numbers: Vec<i32>,
    }

    impl Status {
        fn of(folder: &Path) -> Option<Self> {
            let bytes = fs::read(folder.join("status")).ok()?;
            let text = String::from_utf8_lossy(&bytes);
            let field = |name| -> Option<Vec<i32>> {
                let values = text.lines().find_map(|line| line.strip_prefix(name))?;
                let numbers: Vec<i32> = values.split_whitespace().flat_map(str::parse).collect();
                (!numbers.is_empty()).then_some(numbers)
            };
            Some(Self {
                parent: field("PPid:")?[0],
                numbers: field("NSpid:").or_else(|| field("Pid:"))?,
            })
        }
    }
}
