//! The numbers of a weights file: named lists of variable-length integers, deflated.
//!
//! A term that a file does not list counts for nothing, as it did when the file was written.

use std::collections::HashMap;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use heterodox_engine::{Learned, Network, Tapered, Term, Terms};
use heterodox_rules::{Side, Spec};

use crate::file::MOST_BYTES;

/// No number is beyond this, so that no sum of them overflows.
const MOST: i32 = i16::MAX as i32;

/// The places of one term's numbers, in the file's order.
fn places(term: Term, spec: &Spec) -> impl Iterator<Item = usize> {
    let columns = term.columns().count(spec.pieces.len(), spec.board.size());
    let tables = Side::BOTH.into_iter().flat_map(|side| spec.types().map(move |kind| (side, kind)));
    tables.flat_map(move |(side, kind)| (0..columns).map(move |column| term.at(side, kind, column)))
}

pub fn pack(learned: &Learned, spec: &Spec) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut list = |name: &str, numbers: Vec<i32>| {
        bytes.extend(name.bytes().chain([0]));
        push(&mut bytes, numbers.len() as i32);
        for number in numbers {
            push(&mut bytes, number.clamp(-MOST, MOST));
        }
    };
    list("values", learned.values.clone());
    list("heft", learned.heft.clone());
    for &term in Term::ALL {
        list(term.name(), places(term, spec).flat_map(|at| learned.terms[at].parts()).collect());
    }
    if let Some(Network { rows, outputs, .. }) = &learned.network {
        for (name, numbers) in [("rows", rows), ("outputs", outputs)] {
            list(name, numbers.iter().copied().map(i32::from).collect());
        }
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&bytes).and_then(|()| encoder.finish()).expect("memory can be written")
}

pub fn unpack(packed: &[u8], spec: &Spec) -> Option<Learned> {
    let (mut lists, types) = (lists(packed)?, spec.pieces.len());
    let mut terms = Terms::zero(types);
    for &term in Term::ALL {
        let Some(numbers) = lists.remove(term.name()) else { continue };
        (numbers.len() == 2 * places(term, spec).count()).then_some(())?;
        for (place, &[middle, end]) in places(term, spec).zip(numbers.as_chunks().0) {
            terms[place] = Tapered::new(middle.into(), end.into());
        }
    }
    let network = match lists.remove("rows").zip(lists.remove("outputs")) {
        Some((rows, outputs)) => Some(network(rows, outputs)?),
        None => None,
    };
    let mut list = |name: &str, length: usize| {
        let numbers = lists.remove(name).filter(|numbers| numbers.len() == length)?;
        Some(numbers.into_iter().map(i32::from).collect::<Vec<_>>())
    };
    let learned = Learned {
        values: list("values", types)?,
        heft: list("heft", types).filter(|heft| heft.iter().all(|&heft| heft >= 0))?,
        terms,
        network,
    };
    lists.is_empty().then_some(learned)
}

fn network(rows: Vec<i16>, outputs: Vec<i16>) -> Option<Network> {
    let is_sound = (1..=2 * Network::WIDEST).contains(&outputs.len())
        && outputs.len().is_multiple_of(2 * Network::LANES)
        && outputs.iter().all(|output| (-127..=127).contains(output));
    is_sound.then_some(Network { width: outputs.len() / 2, rows, outputs })
}

fn lists(packed: &[u8]) -> Option<HashMap<String, Vec<i16>>> {
    let mut bytes = Vec::new();
    DeflateDecoder::new(packed).take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
    let (mut bytes, mut lists) = (bytes.into_iter(), HashMap::new());
    while bytes.len() > 0 {
        let name = bytes.by_ref().take_while(|&byte| byte != 0).map(char::from).collect();
        let numbers = (0..pull(&mut bytes)?).map(|_| pull(&mut bytes)?.try_into().ok());
        lists.insert(name, numbers.collect::<Option<_>>()?);
    }
    Some(lists)
}

/// Seven bits to a byte, low ones first, with the sign in the lowest.
fn push(bytes: &mut Vec<u8>, number: i32) {
    let mut bits = (number << 1 ^ number >> 31) as u32;
    while bits >= 0x80 {
        bytes.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    bytes.push(bits as u8);
}

fn pull(bytes: &mut impl Iterator<Item = u8>) -> Option<i32> {
    let mut bits = 0;
    for shift in [0, 7, 14, 21] {
        let byte = bytes.next()?;
        bits |= i32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(bits >> 1 ^ -(bits & 1));
        }
    }
    None
}
