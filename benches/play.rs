//! `cargo bench --bench play`: the whole `play` command by size of file, against marking ball by
//! ball in memory.

use std::{fs, hint::black_box, process::Command, time::Instant};

use bingosim::{cards::Card, play::winners};
use itertools::Itertools;
use rand::{prelude::*, rngs::SmallRng};

fn median_milliseconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64() * 1e3
    };
    (0..runs).map(time).sorted_by(f64::total_cmp).nth(runs / 2).unwrap()
}

fn main() {
    let (mut random, mut numbers) = (SmallRng::seed_from_u64(1), Vec::from_iter(0..100_u32));
    let file = tempfile::NamedTempFile::new().unwrap();
    println!("| Boards | MB | ms | x ball by ball |\n|--:|--:|--:|--:|");
    for boards in [100, 10_000, 100_000, 1_000_000] {
        numbers.shuffle(&mut random);
        let draw = numbers.clone();
        let grids =
            (0..boards).map(|_| numbers.partial_shuffle(&mut random, 25).0.to_vec()).collect_vec();
        let grid = |grid: &Vec<u32>| {
            grid.chunks(5).map(|row| format!("{:2}", row.iter().format(" "))).join("\n")
        };
        let text =
            format!("{}\n\n{}\n", draw.iter().join(","), grids.iter().map(grid).join("\n\n"));
        fs::write(&file, &text).unwrap();

        let mut command = Command::new(env!("CARGO_BIN_EXE_bingosim"));
        command.arg("play").arg(file.path());
        let ours = median_milliseconds(11, || assert!(command.output().unwrap().status.success()));
        let cards = grids.into_iter().map(|grid| Card::new(5, grid).unwrap()).collect_vec();
        let plain = median_milliseconds(1, || drop(black_box(winners(&draw, &cards))));
        println!("| {boards} | {:.2} | {ours:.1} | {:.1} |", text.len() as f64 / 1e6, plain / ours);
    }
}
