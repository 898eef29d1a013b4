//! Prizes as a CSV file, with a prize a row.

use super::{Prize, PrizeError, money::without_currency, prize::WORDS};
use crate::{Goal, cards::ReadError, encoding};

/// What [`read_table`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeTable {
    /// A prize for each row below the headings.
    pub prizes: Vec<Prize>,
    /// The headings of the columns that were passed over, such as remarks.
    pub other_columns: Vec<String>,
}

/// Reads a table whose headings are `pattern` and any of the words of a [`Prize`].
///
/// Rows above the headings are its title. An empty cell leaves its word out.
///
/// ```
/// let table = bingosim::prizes::read_table("Friday\nPattern;Pays\nline;2,50\n".into())?;
/// assert_eq!(table.prizes, ["line pays=2.50".parse()?]);
/// # Ok::<(), bingosim::prizes::PrizeError>(())
/// ```
pub fn read_table(bytes: Vec<u8>) -> Result<PrizeTable, PrizeError> {
    let text = encoding::decode(bytes.clone()).map_err(ReadError::from)?;
    let rows = encoding::rows(bytes).map_err(ReadError::from)?;
    let is_pattern = |cell: &String| cell.eq_ignore_ascii_case("pattern");
    let heading_row = rows.iter().position(|(_, cells)| cells.iter().any(is_pattern));
    let (titles, rows) = rows.split_at(heading_row.ok_or(PrizeError::NoHeadings)?);
    for (line, cells) in titles {
        if let Some(cell) = cells.iter().find(|cell| as_pattern(cell).parse::<Prize>().is_ok()) {
            return Err(PrizeError::AboveHeadings(cell.clone()).on_line(*line));
        }
    }

    let (line, headings) = &rows[0];
    let mut table = PrizeTable { prizes: Vec::new(), other_columns: Vec::new() };
    for found in headings.iter().filter(|heading| !heading.is_empty() && !is_ours(heading)) {
        if let Some(meant) = our_headings().find(|ours| is_a_slip(&found.to_lowercase(), ours)) {
            return Err(PrizeError::SlipInHeading { found: found.clone(), meant }.on_line(*line));
        }
        table.other_columns.push(found.clone());
    }
    let narrowest = rows.iter().map(|(_, cells)| cells.len()).min().unwrap_or(0);
    for (line, cells) in &rows[1..] {
        let prize = check_commas(headings, cells, &text, cells.len() > narrowest)
            .and_then(|()| read_row(headings, cells));
        table.prizes.push(prize.map_err(|problem| problem.on_line(*line))?);
    }
    Ok(table)
}

fn our_headings() -> impl Iterator<Item = &'static str> {
    WORDS.into_iter().chain(["pattern"])
}

fn is_ours(heading: &str) -> bool {
    our_headings().any(|ours| ours.eq_ignore_ascii_case(heading))
}

/// `pyas`, `pay`, `payout` and `pays (£)` were all meant to be `pays`.
fn is_a_slip(heading: &str, ours: &str) -> bool {
    let first_word =
        heading.split(|letter: char| !letter.is_alphabetic()).find(|it| !it.is_empty());
    let word = first_word.unwrap_or_default();
    let slips = if ours.len() > 5 { 2 } else { 1 };
    word.starts_with(ours.trim_end_matches('s')) || strsim::damerau_levenshtein(word, ours) <= slips
}

/// In a table, `Full House` is plainly one pattern.
fn as_pattern(cell: &str) -> String {
    let joined = cell.replace(' ', "-");
    if joined.parse::<Goal>().is_ok() { joined } else { cell.into() }
}

fn read_row(headings: &[String], cells: &[String]) -> Result<Prize, PrizeError> {
    let mut pattern = String::new();
    let mut words = Vec::new();
    for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        match headings.get(column).map_or(String::new(), |it| it.to_lowercase()).as_str() {
            "" => return Err(PrizeError::NoHeading(cell.clone())),
            "pattern" if pattern.is_empty() => pattern = as_pattern(cell),
            "pattern" => return Err(PrizeError::RepeatedWord("pattern".into())),
            word if is_ours(word) => words.push((word.to_owned(), cell.clone())),
            _ => {}
        }
    }
    Prize::from_words(&pattern, &words)
}

/// Without quotes, `1,000` and `2,50` run on into the next column. That shows if it makes the row
/// wider than another, or if the digits are no count, or stand where text belongs.
fn check_commas(
    headings: &[String],
    cells: &[String],
    text: &str,
    is_wider: bool,
) -> Result<(), PrizeError> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    for (headings, cells) in headings.windows(2).zip(cells.windows(2)) {
        let is_money = ["pays", "stake", "grows"].contains(&&*headings[0].to_lowercase());
        let whole = without_currency(&cells[0]);
        let rest = without_currency(&cells[1]).trim_end_matches('%');
        let could_be_one_amount = is_money
            && !whole.is_empty()
            && (1..=3).contains(&rest.len())
            && is_digits(whole)
            && is_digits(rest)
            && text.contains(&cells.join(","));
        let is_for_text = headings[1].eq_ignore_ascii_case("name") || !is_ours(&headings[1]);
        let is_out_of_place = rest.len() > 1 && (rest.starts_with('0') || is_for_text);
        if could_be_one_amount && (is_wider || is_out_of_place) {
            return Err(PrizeError::CutAmount { whole: whole.into(), rest: rest.into() });
        }
    }
    Ok(())
}
