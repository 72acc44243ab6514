//! The server's clock, and days in its own time zone.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// In seconds since 1970.
pub fn now() -> i64 {
    Timestamp::now().as_second()
}

pub fn local(at: i64) -> ZonedDateTime {
    Timestamp::from_second(at).unwrap_or_default().to_zoned_datetime(TimeZone::system())
}

pub fn day_of(at: i64) -> Date {
    local(at).date()
}

/// When the day of this moment began.
pub fn start_of_day(at: i64) -> i64 {
    local(at).start_of_day().map_or(at, |start| start.timestamp().as_second())
}
