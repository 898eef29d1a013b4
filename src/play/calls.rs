//! The balls of a real game, as the caller wrote them down.

use itertools::Itertools;

use crate::{
    Game,
    cards::{
        Labels, ReadError,
        ReadErrorKind::{Ambiguous, BadEntry, Limit, Malformed, Suspect},
        ReadWarning,
        limits::{MAX_DECK_LINE, check_lines},
        words::{Cell, LETTERS, is_one_of, lettered, quoted},
    },
    encoding::decode,
};

/// Far more than any game has, even with repeats.
const MAX_CALLS: usize = 10_000;
const HEADERS: [&str; 7] = ["call", "calls", "ball", "balls", "number", "numbers", "drawn"];

/// Calls that were read from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Calls {
    /// The balls, in the order called.
    pub balls: Vec<u16>,
    /// One for each of the first few balls that were called again.
    pub doubts: Vec<ReadWarning>,
    /// The text of each of the `doubts`.
    pub warnings: Vec<String>,
}

struct Caller<'a> {
    game: &'a Game,
    labels: Option<&'a Labels>,
    /// Whether spaces may part calls. If they did beside other separators, an unknown title could
    /// pass for two known ones.
    parts_at_spaces: bool,
}

impl Calls {
    /// Reads numbers, calls such as `B7`, or the given labels, on one line or many.
    pub fn read(bytes: Vec<u8>, game: &Game, labels: Option<&Labels>) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        check_lines(&text, MAX_DECK_LINE)?;
        let cells =
            text.split(['\n', ',', ';', '\t', '|']).map(str::trim).filter(|it| !it.is_empty());
        let cells = cells.take(MAX_CALLS);
        let whole = |labels: &Labels| cells.clone().filter(|it| labels.ball(it).is_some()).count();
        let parts_at_spaces =
            labels.is_none_or(|labels| 2 * whole(labels) <= cells.clone().count());
        let caller = Caller { game, labels, parts_at_spaces };
        let (mut calls, mut lines) =
            (Self { balls: Vec::new(), doubts: Vec::new(), warnings: Vec::new() }, Vec::new());
        for (text, line) in text.lines().zip(1..) {
            let balls = match caller.line(text.trim()) {
                Err(_)
                    if lines.is_empty()
                        && is_one_of(text.trim_matches(['"', ':', ' ']), &HEADERS) =>
                {
                    continue;
                }
                balls => balls.map_err(|problem| BadEntry.on_line(line, problem))?,
            };
            if lines.len() + balls.len() > MAX_CALLS {
                return Err(
                    Limit.on_line(line, format!("expected at most {MAX_CALLS} calls, the limit"))
                );
            }
            lines.extend(balls.iter().map(|_| line));
            calls.balls.extend(balls);
        }
        if calls.balls.is_empty() {
            return Err(Malformed.because("expected the calls, but the file has none"));
        } else if labels.is_none() && has_a_counter(&calls.balls, &lines) {
            let cause = "expected the calls alone, but a column counts 1, 2, 3";
            return Err(Ambiguous
                .on_line(lines[0], cause)
                .advise("delete the numbers that count the calls"));
        }
        let repeats = calls.balls.iter().enumerate().filter_map(|(at, &ball)| {
            let first = 1 + calls.balls[..at].iter().position(|&it| it == ball)?;
            let (line, call, name) = (lines[at], at + 1, caller.name(ball));
            let effect = "it uses a turn and marks nothing";
            Some(
                Suspect
                    .on_line(line, format!("call {call} is {name}, as call {first} was; {effect}")),
            )
        });
        calls.doubts = repeats.take(10).collect();
        calls.warnings = calls.doubts.iter().map(ToString::to_string).collect();
        Ok(calls)
    }
}

/// Whether the calls are numbered: in a column beside them, before or after each, or on a line above.
fn has_a_counter(balls: &[u16], lines: &[usize]) -> bool {
    let by_line = lines.iter().zip(balls).chunk_by(|&(line, _)| line);
    let rows = by_line.into_iter().map(|(_, row)| row.map(|(_, &ball)| ball).collect_vec());
    let rows = rows.filter(|row| row.len() > 1).collect_vec();
    let counts = |column: usize| {
        // The newest call may be at the top.
        let is_a_step = |pair: &&[Vec<u16>]| pair[0][column].abs_diff(pair[1][column]) == 1;
        let steps = rows.windows(2).filter(is_a_step).count();
        let has_a_first = rows[0][column] == 1 || rows[rows.len() - 1][column] == 1;
        4 * steps >= 3 * (rows.len() - 1) && (steps > 2 || has_a_first)
    };
    let rises = |counters: &mut dyn Iterator<Item = &u16>| {
        counters.tuple_windows().all(|(&a, &b)| a + 1 == b)
    };
    // Three counters from 1, or four from anywhere, are no accident.
    let pairs = balls.len() / 2;
    let alternates = |start: usize| {
        (pairs > 3 || pairs == 3 && balls[start] == 1)
            && rises(&mut balls[start..].iter().step_by(2))
    };
    let is_above = matches!(&rows[..], [above, below] if above.len() == below.len() && above.len() > 2 && rises(&mut above.iter()));
    let is_in_order = rises(&mut balls.iter());
    rows.len() > 1 && (counts(0) || counts(1))
        || !is_in_order && (alternates(0) || alternates(1) || is_above)
}

impl Caller<'_> {
    fn name(&self, ball: u16) -> String {
        let label = self.labels.and_then(|labels| labels.name(ball));
        label.map_or(ball.to_string(), quoted)
    }

    fn line(&self, line: &str) -> Result<Vec<u16>, String> {
        if let Some(ball) = self.labels.and_then(|labels| labels.ball(line)) {
            return Ok(vec![ball]);
        }
        let line = line.trim_start_matches(['[', ' ']).trim_end_matches([']', ' ']);
        let sign = b"\t;|".iter().copied().find(|&sign| line.as_bytes().contains(&sign));
        let (line, mut reader) = (line.replace(", \"", ",\""), csv::ReaderBuilder::new());
        reader.delimiter(sign.unwrap_or(b',')).has_headers(false);
        let cells =
            reader.from_reader(line.as_bytes()).into_records().flatten().next().unwrap_or_default();
        cells.iter().map(|cell| self.cell(cell.trim())).flatten_ok().collect()
    }

    /// A cell is one call, or several with spaces between. The longest that fits is taken first.
    fn cell(&self, cell: &str) -> Result<Vec<u16>, String> {
        let (words, mut balls) = (cell.split_whitespace().collect_vec(), Vec::new());
        let mut rest = &words[..];
        while !rest.is_empty() {
            let call = |length: usize| Some((length, self.call(&rest[..length].join(" "))?));
            let lengths =
                if self.parts_at_spaces { 1..=rest.len().min(20) } else { rest.len()..=rest.len() };
            let Some((length, ball)) = lengths.rev().find_map(call) else {
                return Err(self.unknown(&rest[..rest.len().min(20)]));
            };
            balls.push(ball?);
            rest = &rest[length..];
        }
        Ok(balls)
    }

    /// The ball that this is the whole name of, or what is wrong with it as a call.
    fn call(&self, word: &str) -> Option<Result<u16, String>> {
        if let Some(labels) = self.labels {
            return labels.ball(word).or_else(|| labels.ball(word.trim_matches('\''))).map(Ok);
        }
        // A caption with a number in it may have swallowed the next call.
        let numbers =
            word.split(' ').filter(|piece| piece.contains(|sign: char| sign.is_ascii_digit()));
        let (Cell::Number(number), 1) = (Cell::of(word), numbers.count()) else { return None };
        let (game, ball) = (self.game, number as usize);
        let letter =
            lettered(word).filter(|_| game.has_ranges() && game.size().cols() == LETTERS.len());
        Some(match letter.map(|(col, _)| (&LETTERS[col..=col], game.column_range(col))) {
            _ if !(1..=game.balls()).contains(&ball) => {
                Err(format!("{number} is not in the game, whose balls are 1 to {}", game.balls()))
            }
            Some((letter, range)) if !range.contains(&ball) => {
                let (low, high) = range.into_inner();
                Err(format!(
                    "{} is not in the game, where {letter} is {low} to {high}",
                    quoted(word)
                ))
            }
            _ => Ok(number as u16),
        })
    }

    fn unknown(&self, words: &[&str]) -> String {
        let Some(labels) = self.labels else {
            return format!("expected a call such as 7 or B7, found {}", quoted(words[0]));
        };
        let phrase = words.join(" ");
        let suggestion =
            |word| Some((word, labels.suggestion(word))).filter(|(_, it)| !it.is_empty());
        let (word, hint) = suggestion(&phrase)
            .or(suggestion(words[0]).filter(|_| self.parts_at_spaces))
            .unwrap_or((&phrase, String::new()));
        format!(
            "{} is not in the game{hint}; to allow calls that are on no card, list them all in --items",
            quoted(word)
        )
    }
}
