#!/bin/sh
# Makes everything in results/reference again. Tests run the `bingosim` lines below and compare.
set -eu
cd "$(dirname "$0")/../results/reference"
bingosim() { cargo run --release --quiet -- "$@"; }

bingosim montecarlo --trials 1e8 --seed 42 --out 6x6.csv --quiet
bingosim exact --out 6x6-exact.csv
bingosim report 6x6.csv --out 6x6.svg

bingosim montecarlo --game 75-ball --cards 1 --trials 1e6 --seed 42 --out hall-1.csv --quiet
bingosim montecarlo --game 75-ball --cards 10 --trials 1e6 --seed 42 --out hall-10.csv --quiet
bingosim montecarlo --game 75-ball --cards 100 --trials 1e6 --seed 42 --out hall-100.csv --quiet
bingosim montecarlo --game 75-ball --cards 1000 --trials 1e6 --seed 42 --out hall-1000.csv --quiet
bingosim report hall-1.csv hall-10.csv hall-100.csv hall-1000.csv --out halls.svg
