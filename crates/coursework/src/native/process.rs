//! The running program: starting it, hearing from it, and what its end means.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::native::channel;

/// The program's stack is large, because students fill areas by recursion, with a call a pixel.
pub const STACK_BYTES: usize = 256 << 20;

/// What the program has done while it was listened to.
#[derive(Clone, Copy)]
pub enum News {
    Nothing,
    Question,
    Ended(ExitStatus),
}

/// Dropping it ends the program.
pub struct Process {
    child: Child,
    answers: ChildStdin,
    questions: Receiver<()>,
}

impl Process {
    pub fn start(executable: &Path, channel: &Path) -> io::Result<Process> {
        let mut command = Command::new(executable);
        command.env(channel::VARIABLE, channel).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        set_limits(&mut command);
        let mut child = command.spawn()?;
        let answers = child.stdin.take().expect("it is piped");
        let mut output = child.stdout.take().expect("it is piped");
        let (sender, questions) = mpsc::channel();
        // Each byte of the program's output says that it waits for an answer.
        thread::spawn(move || {
            while output.read_exact(&mut [0]).is_ok() {
                if sender.send(()).is_err() {
                    break;
                }
            }
        });
        Ok(Process { child, answers, questions })
    }

    /// Waits for a question or the end, no longer than until `deadline`.
    pub fn listen(&mut self, deadline: Instant) -> io::Result<News> {
        match self.questions.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(()) => return Ok(News::Question),
            Err(RecvTimeoutError::Timeout) => {}
            // The pipe closes a moment before the end can be seen.
            Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_micros(200)),
        }
        Ok(self.child.try_wait()?.map_or(News::Nothing, News::Ended))
    }

    /// Lets the program go on. If it has ended instead, `listen` will say so.
    pub fn wake(&mut self) {
        _ = self.answers.write_all(&[0]);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Gives the program a large stack and no core file, and on Linux ends it if we are killed.
#[cfg(unix)]
fn set_limits(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    // SAFETY: between fork and exec this makes only system calls, on its own variables.
    unsafe {
        command.pre_exec(|| {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            libc::setrlimit(libc::RLIMIT_CORE, &limit);
            libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
            limit.rlim_cur = limit.rlim_max.min(STACK_BYTES as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

const BAD_MEMORY: &str = "it used memory that is not its own (segmentation fault). Look for an \
    index outside its array, a pointer that was never set, a missing & in scanf, or a recursion \
    that never ends";
const DIVISION: &str = "it divided a whole number by zero";
const BAD_INSTRUCTION: &str = "it ran off the end of a function that must return a value, or \
    called something that is not a function";

/// Why the program crashed, if it did. Its own exit code means nothing: `void main` leaves any.
#[cfg(unix)]
pub fn crash(status: ExitStatus) -> Option<String> {
    use std::os::unix::process::ExitStatusExt;

    Some(match status.signal()? {
        libc::SIGSEGV | libc::SIGBUS => BAD_MEMORY.into(),
        libc::SIGFPE => DIVISION.into(),
        libc::SIGILL | libc::SIGTRAP => BAD_INSTRUCTION.into(),
        libc::SIGABRT => "it was aborted: by abort, a failed assert, an exception that nothing \
            caught, or a misuse of memory from malloc or new"
            .into(),
        // Ctrl-C reaches the program as well as us.
        libc::SIGINT => return None,
        signal => format!("it was ended by signal {signal}"),
    })
}

#[cfg(windows)]
pub fn crash(status: ExitStatus) -> Option<String> {
    Some(match status.code()? as u32 {
        0xC000_0005 | 0xC000_00FD => BAD_MEMORY.into(),
        0xC000_0094 => DIVISION.into(),
        0xC000_001D => BAD_INSTRUCTION.into(),
        // Ctrl-C reaches the program as well as us.
        0xC000_013A => return None,
        code @ 0xC000_0000..0xC001_0000 => format!("Windows ended it with error {code:#X}"),
        _ => return None,
    })
}
