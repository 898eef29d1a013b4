//! The ways to win that patterns give on a card.

use super::{GameError, Pattern, Size};

/// A set of cells that wins, such as one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    location: String,
    kind: &'static str,
    mask: u64,
}

impl Way {
    /// The way's name, such as `Row1` or `Corners`.
    pub fn location(&self) -> &str {
        &self.location
    }

    /// `diagonal`, `row`, `col`, or the name of the way's pattern.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The way's cells, laid out as [`Size::bit`] says.
    pub fn mask(&self) -> u64 {
        self.mask
    }
}

/// The ways of `patterns`, which must be sorted by rank, in location order and without repeats.
pub(super) fn ways_of(patterns: &[Pattern], size: Size, free: u64) -> Result<Vec<Way>, GameError> {
    let mut listed = Vec::new();
    for &pattern in patterns {
        listed.extend(placements(pattern, size, free)?);
    }
    let lines = lines(size);
    listed.sort_by_key(|way| lines.iter().position(|line| line == way).unwrap_or(lines.len()));

    let mut ways: Vec<Way> = Vec::new();
    for mut way in listed {
        if ways.iter().all(|kept| kept.mask != way.mask) {
            if way.kind == "custom" {
                let earlier = ways.iter().filter(|kept| kept.kind == way.kind).count();
                way.location += &(earlier + 1).to_string();
            }
            ways.push(way);
        }
    }
    Ok(ways)
}

fn placements(pattern: Pattern, size: Size, free: u64) -> Result<Vec<Way>, GameError> {
    let Size { rows, cols } = size;
    let require = |holds: bool, needs| match holds {
        true => Ok(()),
        false => Err(GameError::PatternDoesNotFit { pattern, size, needs }),
    };
    let kind = pattern.name();
    let one = |location: &str, mask| vec![Way { location: location.into(), kind, mask }];
    let lines_where = |test: &dyn Fn(&Way) -> bool| lines(size).into_iter().filter(test).collect();
    let outer_row = |row| row == 0 || row == rows - 1;
    let outer_col = |col| col == 0 || col == cols - 1;

    let ways = match pattern {
        Pattern::Diagonals => {
            require(rows == cols, "a square card")?;
            lines_where(&|way| way.kind == "diagonal")
        }
        Pattern::Rows => lines_where(&|way| way.kind == "row"),
        Pattern::Cols => lines_where(&|way| way.kind == "col"),
        Pattern::Lines => lines(size),
        Pattern::Hardway => {
            require(free != 0, "a free cell (--free)")?;
            lines_where(&|way| way.mask & free == 0)
        }
        Pattern::Corners => one("Corners", size.mask(|r, c| outer_row(r) && outer_col(c))),
        Pattern::Frame => one("Frame", size.mask(|r, c| outer_row(r) || outer_col(c))),
        Pattern::Blackout => one("Blackout", size.mask(|_, _| true)),
        Pattern::X => {
            require(rows == cols, "a square card")?;
            one("X", size.mask(|r, c| r == c || r + c == cols - 1))
        }
        Pattern::Plus => {
            require(size.centre().is_some(), "odd sides")?;
            one("Plus", size.mask(|r, c| r == rows / 2 || c == cols / 2))
        }
        Pattern::PostageStamp => {
            let corners = size.mask(|r, c| outer_row(r) && outer_col(c));
            numbered("PostageStamp", kind, blocks(size, 2, 2).filter(|mask| mask & corners != 0))
        }
        Pattern::SixPack => numbered("SixPack", kind, blocks(size, 2, 3).chain(blocks(size, 3, 2))),
        Pattern::NinePack => numbered("NinePack", kind, blocks(size, 3, 3)),
        Pattern::Custom(drawing) => {
            require(drawing.size == size, "a card of its own size")?;
            one("Custom", drawing.mask)
        }
    };
    require(!ways.is_empty(), "more room")?;
    Ok(ways)
}

fn lines(size: Size) -> Vec<Way> {
    let Size { rows, cols } = size;
    let diagonals = [size.mask(|r, c| r == c), size.mask(|r, c| r + c == cols - 1)];
    [
        numbered("Dia", "diagonal", diagonals.into_iter().filter(|_| rows == cols)),
        numbered("Row", "row", (0..rows).map(|row| size.mask(|r, _| r == row))),
        numbered("Col", "col", (0..cols).map(|col| size.mask(|_, c| c == col))),
    ]
    .concat()
}

/// Every block of the given shape, in reading order of its top left cell.
fn blocks(size: Size, height: usize, width: usize) -> impl Iterator<Item = u64> {
    (0..size.cells())
        .map(move |cell| (cell / size.cols, cell % size.cols))
        .filter(move |(top, left)| top + height <= size.rows && left + width <= size.cols)
        .map(move |(top, left)| {
            size.mask(|r, c| (top..top + height).contains(&r) && (left..left + width).contains(&c))
        })
}

fn numbered(stem: &str, kind: &'static str, masks: impl Iterator<Item = u64>) -> Vec<Way> {
    masks.zip(1..).map(|(mask, n)| Way { location: format!("{stem}{n}"), kind, mask }).collect()
}
