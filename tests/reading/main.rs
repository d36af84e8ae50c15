//! Reading and writing, through the library. The strict kata has `tests/kata.rs` to itself.

mod dialects;
mod drawn;
mod every_format;
mod golly_formats;
mod pipes;
mod released;
mod typed;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}
