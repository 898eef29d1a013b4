//! Prizes as a CSV file, with a prize a row.

use super::{Prize, PrizeError, prize::is_word};
use crate::{Goal, cards::ReadError, encoding};

/// Reads a table whose headings are `pattern` and any of `pays`, `by`, `place`, `need` and `name`.
///
/// Rows above the headings are its title. An empty cell leaves its word out.
///
/// ```
/// let prizes = bingosim::prizes::read_table("Friday\nPattern;Pays\nline;2,50\n".into())?;
/// assert_eq!(prizes[0].pays.amount(), 2.5);
/// # Ok::<(), bingosim::prizes::PrizeError>(())
/// ```
pub fn read_table(bytes: Vec<u8>) -> Result<Vec<Prize>, PrizeError> {
    let is_pattern = |cell: &String| cell.eq_ignore_ascii_case("pattern");
    let on_line = |line, problem| PrizeError::OnLine { line, problem: Box::new(problem) };

    let rows = encoding::rows(bytes).map_err(ReadError::from)?;
    let mut rows = rows.iter().skip_while(|(_, cells)| !cells.iter().any(is_pattern));
    let (line, headings) = rows.next().ok_or(PrizeError::NoHeadings)?;
    let is_known = |cell: &String| cell.is_empty() || is_pattern(cell) || is_word(cell);
    if let Some(unknown) = headings.iter().find(|cell| !is_known(cell)) {
        return Err(on_line(*line, PrizeError::UnknownWord(unknown.clone())));
    }
    rows.map(|(line, cells)| read_row(headings, cells).map_err(|problem| on_line(*line, problem)))
        .collect()
}

fn read_row(headings: &[String], cells: &[String]) -> Result<Prize, PrizeError> {
    let (mut pattern, mut words) = ("", Vec::new());
    for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        match headings.get(column).map_or(String::new(), |it| it.to_lowercase()).as_str() {
            "" => return Err(PrizeError::NoHeading(cell.clone())),
            "pattern" if pattern.is_empty() => pattern = cell,
            "pattern" => return Err(PrizeError::RepeatedWord("pattern".into())),
            "pays" if is_rest_of_an_amount(column + 1, headings, cells) => {
                return Err(PrizeError::CutAmount(format!("{cell},{}", cells[column + 1])));
            }
            word => words.push((word.to_owned(), cell.clone())),
        }
    }
    // In a table, `Full House` is plainly one pattern.
    let joined = pattern.replace(' ', "-");
    Prize::from_words(if joined.parse::<Goal>().is_ok() { &joined } else { pattern }, &words)
}

/// Without quotes, `1,000` and `2,50` run on into the next column, where they are no count or name.
fn is_rest_of_an_amount(column: usize, headings: &[String], cells: &[String]) -> bool {
    let Some((heading, cell)) = headings.get(column).zip(cells.get(column)) else { return false };
    matches!(cell.len(), 2 | 3)
        && cell.bytes().all(|byte| byte.is_ascii_digit())
        && (cell.starts_with('0') || heading.eq_ignore_ascii_case("name"))
}
