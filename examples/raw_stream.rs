//! Writes the simulator's random bytes to standard output until it is closed, for a test battery:
//!
//! ```sh
//! cargo run --release --example raw_stream | dieharder -g 200 -a
//! ```
//!
//! They come as a run reads them: sixteen generators side by side, seeded afresh for each block.

use std::io::{self, Write};

use bingosim::sim::{Simulator, SimulatorError};

/// About what one block of a 6x6 run reads.
const BYTES_IN_A_BLOCK: usize = 37 << 17;

fn main() -> Result<(), SimulatorError> {
    let simulator = Simulator::new()?;
    let mut bytes = Vec::new();
    for block in 0.. {
        bytes.clear();
        simulator.raw_stream(1, block, |row| {
            bytes.extend_from_slice(row);
            bytes.len() < BYTES_IN_A_BLOCK
        });
        if io::stdout().write_all(&bytes).is_err() {
            break;
        }
    }
    Ok(())
}
