//! The balls of a real game, as the caller wrote them down.

use itertools::Itertools;

use crate::{
    Game,
    cards::{
        Labels, ReadError,
        limits::{MAX_DECK_LINE, check_lines},
        words::{Cell, LETTERS, is_one_of, lettered, quoted},
    },
    encoding::{decode, rows_cut_at},
};

/// Far more than any game has.
const MAX_CALLS: usize = 10_000;
const HEADINGS: &str = "call calls ball balls number numbers drawn";
/// The most words in a call that only spaces part from the next.
const LONGEST_CALL: usize = 20;

struct Caller<'a> {
    game: &'a Game,
    labels: Option<&'a Labels>,
    /// Whether spaces may part calls. If they did beside other separators, an unknown title could
    /// pass for two known ones.
    parts_at_spaces: bool,
}

/// Reads the balls in the order called: numbers, calls such as `B7`, or the given labels, on one
/// line or many. A ball cannot come out twice, so a repeat is refused.
pub fn read_calls(
    bytes: Vec<u8>,
    game: &Game,
    labels: Option<&Labels>,
) -> Result<Vec<u16>, ReadError> {
    let text = decode(bytes)?;
    check_lines(&text, MAX_DECK_LINE)?;
    let cells = text.split(['\n', ',', ';', '\t', '|']).filter(|cell| !cell.trim().is_empty());
    let cells = cells.take(MAX_CALLS).collect_vec();
    let parts_at_spaces = labels.is_none_or(|labels| {
        2 * cells.iter().filter(|cell| labels.ball(cell).is_some()).count() <= cells.len()
    });
    let caller = Caller { game, labels, parts_at_spaces };

    let mut balls = Vec::new();
    let mut lines = Vec::new();
    for (text, line) in text.lines().zip(1..).filter(|(text, _)| !text.is_empty()) {
        match caller.line(text.trim()) {
            Ok(calls) => balls.extend(calls),
            Err(_)
                if balls.is_empty()
                    && is_one_of(text.trim_matches(['"', ':', ',', ';', ' ']), HEADINGS) => {}
            Err(cause) => return Err(ReadError::on_line(line, cause)),
        }
        lines.resize(balls.len(), line);
        if balls.len() > MAX_CALLS {
            return Err(ReadError::on_line(
                line,
                format!("expected at most {MAX_CALLS} calls, the limit"),
            ));
        }
    }
    if balls.is_empty() {
        return Err(ReadError::new("expected the calls, but the file has none"));
    }
    let has_bare_numbers = labels.is_none_or(|labels| labels.ball("1").is_some());
    if has_bare_numbers && !lines.iter().all_unique() && caller.has_a_counter(&balls) {
        let cause = "some numbers count 1, 2, 3, and may not be calls; delete them, or write one call on each line";
        return Err(ReadError::on_line(lines[0], cause));
    }
    for (index, &ball) in balls.iter().enumerate() {
        if let Some(first) = balls[..index].iter().position(|&earlier| earlier == ball) {
            let name = quoted(&caller.name(ball));
            let cause = format!(
                "call {} is {name}, as call {} was; correct or delete one of them",
                index + 1,
                first + 1
            );
            return Err(ReadError::on_line(lines[index], cause));
        }
    }
    Ok(balls)
}

impl Caller<'_> {
    fn name(&self, ball: u16) -> String {
        self.labels.and_then(|labels| labels.name(ball)).map_or(ball.to_string(), String::from)
    }

    /// Whether the calls seem to be numbered: before or after each, or on a line above.
    fn has_a_counter(&self, balls: &[u16]) -> bool {
        let numbers = balls.iter().map(|&ball| self.name(ball).parse().unwrap_or(0)).collect_vec();
        let is_a_count = |values: Vec<i64>| {
            let steps = values.iter().tuple_windows().map(|(a, b)| b - a).collect_vec();
            // The newest call may come first, and a few may be missing.
            let by_one = steps.iter().filter(|step| step.abs() == 1).count();
            let is_steady =
                steps.iter().map(|step| step.signum()).all_equal() && 2 * by_one > steps.len();
            is_steady && by_one + usize::from(values.contains(&1)) > 2
        };
        let mut strides = [(0, 2), (1, 2), (0, 3), (1, 3), (2, 3)].into_iter();
        let is_beside = strides.any(|(first, step)| {
            is_a_count(numbers.iter().copied().skip(first).step_by(step).collect())
        });
        let is_above =
            numbers.len().is_multiple_of(2) && is_a_count(numbers[..numbers.len() / 2].into());
        (is_beside || is_above) && !is_a_count(numbers)
    }

    fn line(&self, line: &str) -> Result<Vec<u16>, String> {
        if let Some(ball) = self.labels.and_then(|labels| labels.ball(line)) {
            return Ok(vec![ball]);
        }
        let line =
            line.trim_start_matches(['[', ' ']).trim_end_matches([']', ' ']).replace(", \"", ",\"");
        let separator =
            b"\t;|".iter().copied().find(|separator| line.as_bytes().contains(separator));
        let cells =
            rows_cut_at(separator.unwrap_or(b','), &line).into_iter().flat_map(|(_, cells)| cells);
        cells.map(|cell| self.cell(&cell)).flatten_ok().collect()
    }

    /// A cell is one call, or several with spaces between. The longest that fits is taken first.
    fn cell(&self, cell: &str) -> Result<Vec<u16>, String> {
        let words = cell.split_whitespace().collect_vec();
        let mut rest = &words[..];
        let mut balls = Vec::new();
        while !rest.is_empty() {
            let longest = rest.len().min(LONGEST_CALL);
            let lengths = if self.parts_at_spaces { 1..=longest } else { rest.len()..=rest.len() };
            let found = lengths
                .rev()
                .find_map(|length| Some((length, self.call(&rest[..length].join(" "))?)));
            let (length, ball) = found.ok_or_else(|| self.unknown(&rest[..longest]))?;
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
        let numbers = word
            .split(|c: char| " -:)".contains(c))
            .filter(|piece| piece.contains(char::is_numeric));
        let (Cell::Number(number), 1) = (Cell::of(word), numbers.count()) else { return None };
        let (holder, range) = match lettered(word) {
            Some((col, _))
                if self.game.has_ranges() && self.game.size().cols() == LETTERS.len() =>
            {
                (format!("where {} is", &LETTERS[col..=col]), self.game.column_range(col))
            }
            _ => ("whose balls are".into(), 1..=self.game.balls()),
        };
        Some(match range.contains(&(number as usize)) {
            true => Ok(number as u16),
            false => Err(format!(
                "{} is not in the game, {holder} {} to {}",
                quoted(word),
                range.start(),
                range.end()
            )),
        })
    }

    fn unknown(&self, words: &[&str]) -> String {
        let Some(labels) = self.labels else {
            let advice = "keep only the calls, with no title and no numbers that count them";
            return format!(
                "expected a call such as 7 or B7, found {}; {advice}",
                quoted(words[0])
            );
        };
        let phrase = words.join(" ");
        let is_one_word = self.parts_at_spaces && labels.suggestion(&phrase).is_empty();
        let call = if is_one_word { words[0] } else { &phrase };
        let advice = "to allow calls that are on no card, list them all in --items";
        format!("{} is not in the game{}; {advice}", quoted(call), labels.suggestion(call))
    }
}
