//! Prizes as a CSV file, with a prize a row.

use super::{
    Prize, PrizeError,
    money::{CURRENCY_SIGNS, without_currency},
    prize::HEADINGS,
};
use crate::{Goal, cards::ReadError, encoding};

/// Other words that organisers put above a column of numbers, each with ours.
const SYNONYMS: [(&str, &str); 7] = [
    ("calls", "by"),
    ("balls", "by"),
    ("within", "by"),
    ("limit", "by"),
    ("round", "game"),
    ("draw", "game"),
    ("price", "stake"),
];

/// What [`read_table`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeTable {
    /// A prize for each row below the headings.
    pub prizes: Vec<Prize>,
    /// What was passed over: the text of each title, and the heading of each further column.
    pub passed_over: Vec<String>,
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
    let mut passed_over = Vec::new();
    for (line, cells) in titles {
        let is_of_a_prize =
            |cell: &&String| is_an_amount(cell) || as_pattern(cell).parse::<Prize>().is_ok();
        if let Some(cell) = cells.iter().find(is_of_a_prize) {
            return Err(PrizeError::AboveHeadings(cell.clone()).on_line(*line));
        }
        passed_over.push(cells.join(" ").trim().into());
    }

    let (line, headings) = &rows[0];
    let has_pays = headings.iter().any(|heading| heading.eq_ignore_ascii_case("pays"));
    for (column, found) in headings.iter().cloned().enumerate() {
        if found.is_empty() || is_ours(&found) {
            continue;
        }
        let mut cells = rows.iter().filter_map(|(_, cells)| cells.get(column));
        let has_numbers = cells.any(|cell| is_an_amount(cell));
        if let Some(meant) = meant_by(&found, has_numbers) {
            return Err(PrizeError::SlipInHeading { found, meant }.on_line(*line));
        } else if has_numbers && !has_pays {
            return Err(PrizeError::AmountsWithoutPays(found).on_line(*line));
        }
        passed_over.push(found);
    }
    for (column, heading) in headings.iter().enumerate() {
        if ["pays", "stake", "grows"].contains(&&*heading.to_lowercase()) {
            check_commas(rows, column, &text)?;
        }
    }
    let prizes = rows[1..]
        .iter()
        .map(|(line, cells)| read_row(headings, cells).map_err(|problem| problem.on_line(*line)));
    Ok(PrizeTable { prizes: prizes.collect::<Result<_, _>>()?, passed_over })
}

/// Whether a cell is digits with the signs of money, in any country's spelling. A date is not.
fn is_an_amount(cell: &str) -> bool {
    let number = without_currency(cell).replace([',', ' ', '%'], "");
    number.parse().is_ok_and(f64::is_finite)
}

fn is_ours(heading: &str) -> bool {
    HEADINGS.iter().any(|ours| ours.eq_ignore_ascii_case(heading))
}

/// The heading of ours that a further one may stand for. `pyas`, `pay`, `payout` and `pays (£)` were
/// all meant to be `pays`, and `Max calls` above numbers to be `by`.
fn meant_by(heading: &str, has_numbers: bool) -> Option<&'static str> {
    let heading = heading.to_lowercase();
    let words = heading.split(|letter: char| !letter.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let first = words.first()?;
    let distance = |ours: &&str| strsim::damerau_levenshtein(first, ours);
    let slips = HEADINGS.into_iter().filter(|ours| {
        let most = if ours.len() > 5 { 2 } else { 1 };
        first.starts_with(ours.trim_end_matches('s')) || distance(ours) <= most
    });
    let synonym = SYNONYMS.iter().find(|(word, _)| has_numbers && words.contains(word));
    slips.min_by_key(distance).or(synonym.map(|&(_, ours)| ours))
}

/// In a table, `Full House` is plainly one pattern.
fn as_pattern(cell: &str) -> String {
    let joined = cell.replace(' ', "-");
    if joined.parse::<Goal>().is_ok() { joined } else { cell.into() }
}

fn read_row(headings: &[String], cells: &[String]) -> Result<Prize, PrizeError> {
    let mut words = Vec::new();
    for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        match headings.get(column).map_or(String::new(), |it| it.to_lowercase()).as_str() {
            "" => return Err(PrizeError::NoHeading(cell.clone())),
            "pattern" => words.push(("pattern".into(), as_pattern(cell))),
            word if is_ours(word) => words.push((word.to_owned(), cell.clone())),
            _ => {}
        }
    }
    Prize::from_words(&words)
}

/// Without quotes, `1,000` and `2,50` in a column of money run on into the next column. So digits
/// that follow digits there are asked about, if anything else speaks for such a cut.
fn check_commas(
    rows: &[(usize, Vec<String>)],
    column: usize,
    text: &str,
) -> Result<(), PrizeError> {
    let is_digits = |text: &str| text.parse::<u64>().is_ok();
    let narrowest = rows.iter().map(|(_, cells)| cells.len()).filter(|&width| width > 1).min();
    let next_cells =
        rows.iter().filter_map(|(line, cells)| Some((line, cells, cells.get(column + 1)?)));
    let Some(next_heading) = rows[0].1.get(column + 1) else { return Ok(()) };
    let is_for_text = next_heading.eq_ignore_ascii_case("name") || !is_ours(next_heading);
    // Whoever leaves a cell of the next column empty knows that the column is there.
    let has_a_gap = next_cells.clone().any(|(.., next)| next.is_empty());
    for (line, cells, next) in next_cells {
        let amount = format!("{},{next}", cells[column]);
        let whole = without_currency(&cells[column]);
        // This is the 50 of `2,50 €`, the 5 of `12,5%`, or the 250 of `1,250.00`.
        let rest = next
            .trim_end_matches(|letter| "% ".contains(letter) || CURRENCY_SIGNS.contains(letter));
        let rest = if rest.find('.') == Some(3) { &rest[..3] } else { rest };
        let could_be_one =
            is_digits(whole) && is_digits(rest) && rest.len() <= 3 && text.contains(&amount);

        let is_wider = Some(cells.len()) > narrowest;
        let is_out_of_place = next.len() > 1 && (rest.starts_with('0') || is_for_text);
        let reads_as_money = !has_a_gap && (whole != cells[column] || whole == "0");
        if could_be_one && (is_wider || is_out_of_place || reads_as_money) {
            return Err(PrizeError::CutAmount { amount, whole: whole.into() }.on_line(*line));
        }
    }
    Ok(())
}
