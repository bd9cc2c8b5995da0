//! Questions on standard input, one to a line.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, ensure};
use kibitz_files::{Fault, without_bom};
use serde::de::DeserializeOwned;

/// The longest question, in bytes. An answer with all its moves can be asked again as it is.
const MAX_LINE: u64 = 16 << 20;

/// Hands each question to `answer`, with its place for a message.
pub fn each<Q: DeserializeOwned>(mut answer: impl FnMut(String, Q) -> Result<()>) -> Result<()> {
    let (mut input, mut line) = (io::stdin().lock(), String::new());
    for number in 1.. {
        let place = || format!("standard input: line {number}");
        line.clear();
        if (&mut input).take(MAX_LINE).read_line(&mut line).with_context(place)? == 0 {
            break;
        }
        ensure!((line.len() as u64) < MAX_LINE, "{}: longer than {} MiB", place(), MAX_LINE >> 20);
        if !without_bom(&line).trim().is_empty() {
            let question = serde_json::from_str(without_bom(&line).trim_end());
            answer(
                place(),
                question
                    .map_err(|error| Fault::in_json(number, &error))
                    .context("standard input")?,
            )?;
        }
    }
    Ok(())
}
