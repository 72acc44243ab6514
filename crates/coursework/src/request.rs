//! What is to be run, and how.

use std::path::PathBuf;
use std::time::Duration;

use fangkuai_kit::Lang;
use fangkuai_machine::Dialect;

pub struct Request {
    /// The files of one program, or its folder. There is at least one.
    pub paths: Vec<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    pub dialect: Option<Dialect>,
    /// With this, one picture is written there and no window opens.
    pub png: Option<PathBuf>,
    /// The picture is cut once the program's delays add up to more than this.
    pub longest_delays: Duration,
    /// It is taken at the latest after this much real time.
    pub longest_run: Duration,
    /// A folder of `.CHR` files.
    pub fonts: Option<PathBuf>,
    pub speed: f64,
    pub may_use_compiler: bool,
    pub lang: Lang,
    /// Gives the local date and time, as the time since 1970.
    pub local_time: fn() -> Duration,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            paths: Vec::new(),
            include_folders: Vec::new(),
            dialect: None,
            png: None,
            longest_delays: Duration::from_secs(3),
            longest_run: Duration::from_secs(10),
            fonts: None,
            speed: 1.0,
            may_use_compiler: true,
            lang: Lang::En,
            local_time: || Duration::ZERO,
        }
    }
}
