//! The balls of a real game, as the caller wrote them down.

use itertools::Itertools;

use crate::{
    Game,
    cards::{
        Labels, ReadError,
        limits::{MAX_DECK_LINE, check_lines},
        words::{Cell, LETTERS, captioned, is_one_of, lettered, quoted},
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
    /// Whether each of several cells starts with a number and its caption.
    are_all_captioned: bool,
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
    let are_all_captioned = cells.len() > 1
        && cells[usize::from(is_a_heading(cells[0]))..]
            .iter()
            .all(|cell| captioned(cell.trim_matches([' ', '"'])).is_some());
    let caller = Caller { game, labels, parts_at_spaces, are_all_captioned };

    let mut balls = Vec::new();
    let mut lines = Vec::new();
    for (text, line) in text.lines().zip(1..).filter(|(text, _)| !text.is_empty()) {
        match caller.line(text.trim()) {
            Ok(calls) => balls.extend(calls),
            Err(_) if balls.is_empty() && is_a_heading(text) => {}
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
    let numbers = balls.iter().map(|&ball| caller.name(ball).parse().unwrap_or(0)).collect_vec();
    let has_bare_numbers = labels.is_none_or(|labels| labels.ball("1").is_some());
    // In `1. Legs 11`, the call is the number that looks like a caption.
    let has_numbered_captions = labels.is_none() && are_all_captioned && is_a_count(&numbers);
    if has_numbered_captions || has_bare_numbers && has_a_counter(&numbers, &lines) {
        let cause = "some numbers count 1, 2, 3, and may not be calls; delete them, or write one bare call on each line";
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

fn is_a_heading(line: &str) -> bool {
    is_one_of(line.trim_matches(['"', ':', ',', ';', ' ']), HEADINGS)
}

/// Whether the calls seem to be numbered: down a column, along a line, or beside each call. `lines`
/// gives the line of each number.
fn has_a_counter(numbers: &[i64], lines: &[usize]) -> bool {
    if lines.iter().all_unique() || is_a_count(numbers) && numbers.len() > 2 {
        return false;
    }
    let mut rest = numbers;
    let rows =
        lines.chunk_by(usize::eq).filter_map(|line| rest.split_off(..line.len())).collect_vec();
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let is_down_a_column = (0..width)
        .any(|col| is_a_count(&rows.iter().filter_map(|row| row.get(col).copied()).collect_vec()));
    let is_along_a_line = rows.len() > 1 && rows.iter().any(|row| is_a_count(row));
    let is_beside = [(0, 2), (1, 2), (0, 3), (1, 3), (2, 3)].into_iter().any(|(first, step)| {
        let values = numbers.iter().copied().skip(first).step_by(step).collect_vec();
        (numbers.len().is_multiple_of(step) || values.len() > 2) && is_a_count(&values)
    });
    is_down_a_column || is_along_a_line || is_beside
}

/// Whether numbers go up or down by one, from 1 or at least twice. The newest call may
/// come first, and a few may be missing.
fn is_a_count(values: &[i64]) -> bool {
    let steps = values.iter().tuple_windows().map(|(a, b)| b - a).collect_vec();
    let by_one = steps.iter().filter(|step| step.abs() == 1).count();
    steps.iter().map(|step| step.signum()).all_equal()
        && 2 * by_one > steps.len()
        && (by_one > 1 || values.contains(&1))
}

impl Caller<'_> {
    fn name(&self, ball: u16) -> String {
        self.labels.and_then(|labels| labels.name(ball)).map_or(ball.to_string(), String::from)
    }

    fn line(&self, line: &str) -> Result<Vec<u16>, String> {
        if let Some(ball) = self.labels.and_then(|labels| labels.ball(line)) {
            return Ok(vec![ball]);
        }
        let line =
            line.trim_start_matches(['[', ' ']).trim_end_matches([']', ' ']).replace(", \"", ",\"");
        let separator =
            b"\t;|".iter().copied().find(|separator| line.as_bytes().contains(separator));
        // A caption may have a comma in it.
        if self.labels.is_none()
            && !self.are_all_captioned
            && separator.is_none()
            && captioned(&line).is_some()
        {
            return self.cell(&line);
        }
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
            if self.labels.is_none()
                && captioned(&rest.iter().take(LONGEST_CALL).join(" ")).is_some()
            {
                balls.push(self.captioned_call(rest)?);
                break;
            }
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

    /// A caption runs to the end of its cell. A number in it, as in `16 - Sweet 16`, could be the
    /// next call, unless all calls have captions and this number has none.
    fn captioned_call(&self, words: &[&str]) -> Result<u16, String> {
        let call = words.join(" ");
        let caption = call
            .trim_start_matches(char::is_numeric)
            .trim_start_matches(|c: char| !c.is_alphanumeric());
        let has_a_call = lettered(caption).is_some()
            || (1..words.len())
                .any(|start| captioned(&words[start..].iter().take(3).join(" ")).is_some());
        if has_a_call || !self.are_all_captioned && caption.contains(char::is_numeric) {
            return Err(format!(
                "{} has a second number, which may be a call; keep only the calls, with no captions and no numbers that count them",
                quoted(&call)
            ));
        }
        self.call(&call).unwrap_or_else(|| Err(self.unknown(words)))
    }

    /// The ball that this is the whole name of, or what is wrong with it as a call.
    fn call(&self, word: &str) -> Option<Result<u16, String>> {
        if let Some(labels) = self.labels {
            return labels.ball(word).or_else(|| labels.ball(word.trim_matches('\''))).map(Ok);
        }
        let Cell::Number(number) = Cell::of(word) else { return None };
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
