//! Times, clocks and sizes as people type them.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
const MEGABYTE: usize = 1 << 20;
const MOST_HASH_MEGABYTES: usize = 1 << 20;

/// A number, with a decimal point or comma, and the letters after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    Some((number.trim().replace(',', ".").parse().ok()?, unit.to_lowercase()))
}

/// A bare number counts in `bare`, or is refused.
fn duration(text: &str, bare: Option<&str>) -> Option<Duration> {
    let (number, unit) = quantity(text)?;
    let seconds = match if unit.is_empty() { bare? } else { &unit } {
        "ms" => 0.001,
        "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(number * seconds).ok().filter(|&time| time <= LONGEST)
}

pub fn time_or_zero(text: &str) -> Result<Duration> {
    duration(text, Some("s")).context("expected a time such as 0.5, 30s, 5m or 2h, up to a year")
}

pub fn time(text: &str) -> Result<Duration> {
    Some(time_or_zero(text)?).filter(|time| !time.is_zero()).context("the time must be above 0")
}

/// The time at the start and the increment. A bare first number counts in `bare`, or is refused.
pub fn clock(text: &str, bare: Option<&str>) -> Result<[Duration; 2]> {
    let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
    let start =
        duration(start, bare).context("expected a time with its unit, as in 5s+0.05 or 1m+1")?;
    ensure!(!start.is_zero(), "the time must be above 0");
    Ok([start, time_or_zero(increment)?])
}

/// In bytes. A bare number counts in `bare` bytes.
pub fn size(text: &str, bare: usize) -> Result<usize> {
    let bytes = quantity(text).and_then(|(number, unit)| {
        let unit = match unit.as_str() {
            "" => bare,
            "k" | "kb" | "kib" => 1 << 10,
            "m" | "mb" | "mib" => 1 << 20,
            "g" | "gb" | "gib" => 1 << 30,
            _ => return None,
        };
        Some(number * unit as f64).filter(|bytes| (0.0..1e15).contains(bytes))
    });
    Ok(bytes.context("expected a size, such as 512M or 4G")? as usize)
}

/// In bytes. A bare number counts in megabytes.
pub fn memory(text: &str) -> Result<usize> {
    size(text, MEGABYTE)
}

/// In megabytes.
pub fn hash_size(text: &str) -> Result<u32> {
    let megabytes = memory(text)? / MEGABYTE;
    ensure!((1..=MOST_HASH_MEGABYTES).contains(&megabytes), "expected a size from 1M to 1024G");
    Ok(megabytes as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_time_takes_the_same_units() {
        for text in ["90", "90s", "1.5m", "1,5 MIN", " 0.025h", "90000ms"] {
            assert_eq!(time(text).unwrap().as_secs_f64().round() as u32, 90, "{text}");
        }
        for text in ["", "0", "-1", "inf", "nan", "3 weeks", "9000h", "é"] {
            assert!(time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_bare_clock_counts_only_where_its_unit_goes_without_saying() {
        let blitz = [300, 3].map(Duration::from_secs);
        assert_eq!(clock("5+3", Some("m")).unwrap(), blitz);
        assert_eq!(clock("300s+3", Some("m")).unwrap(), blitz);
        assert_eq!(clock("5m+3s", None).unwrap(), blitz);
        assert!(clock("5+3", None).is_err());
    }

    #[test]
    fn a_hash_table_is_sized_like_any_memory() {
        assert_eq!(["2048", "2G", "2 gb"].map(|text| hash_size(text).unwrap()), [2048; 3]);
        assert!(hash_size("100K").is_err());
    }
}
