//! Draws bars, lines and dots on titled axes, as SVG.

use std::ops::Range;

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::cli::summary::format::significant;

const PANEL: (u32, u32) = (480, 360);
const FONT: (&str, u32) = ("sans-serif", 17);
const LEGEND_ROW: i32 = 18;
pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
pub fn colour(index: usize) -> RGBColor {
    let palette = [0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x777777_u32];
    let [_, red, green, blue] = palette[index % palette.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

pub type Point = (f64, f64);

pub enum Marks {
    /// Each from one corner to the opposite one.
    Bars(Vec<[Point; 2]>),
    Lines(Vec<Vec<Point>>),
    Dots(Vec<Point>),
}

pub struct Series {
    /// Its name in the legend, if it is listed.
    pub name: String,
    pub colour: RGBColor,
    pub marks: Marks,
}

#[derive(Default)]
pub struct Plot {
    pub title: &'static str,
    pub x_title: &'static str,
    pub y_title: &'static str,
    /// Names for x = 0, 1, 2... Without them, the axis shows whole numbers.
    pub categories: Vec<String>,
    pub series: Vec<Series>,
}

/// The plots side by side.
pub fn svg(plots: &[Plot]) -> String {
    let mut svg = String::new();
    let size = (PANEL.0 * plots.len() as u32, PANEL.1);
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let panels = area.split_evenly((1, plots.len()));
    let drawn = plots.iter().zip(&panels).try_for_each(|(plot, panel)| plot.draw(panel));
    drawn.and_then(|()| area.present()).expect("drawing into a string cannot fail");
    drop((panels, area));
    svg
}

type Area<'s> = DrawingArea<SVGBackend<'s>, Shift>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

impl Plot {
    pub fn add(&mut self, name: impl Into<String>, colour: RGBColor, marks: Marks) {
        self.series.push(Series { name: name.into(), colour, marks });
    }

    /// Ranges that hold every mark and zero on the y axis, and are never empty.
    fn ranges(&self) -> (Range<f64>, Range<f64>) {
        let points = self.series.iter().flat_map(|series| match &series.marks {
            Marks::Bars(bars) => bars.concat(),
            Marks::Lines(lines) => lines.concat(),
            Marks::Dots(dots) => dots.clone(),
        });
        let bounds = (f64::MAX, 0.0_f64, 0.0_f64, 1e-9_f64);
        let (left, right, bottom, top) =
            points.fold(bounds, |(l, r, b, t), (x, y)| (l.min(x), r.max(x), b.min(y), t.max(y)));
        let x = match self.categories.len() {
            0 => left.min(right) - 0.6..right + 0.6,
            count => -0.5..count as f64 - 0.5,
        };
        (x, 1.05 * bottom..1.05 * top)
    }

    fn draw(&self, area: &Area) -> Drawn {
        area.fill(&WHITE)?;
        let text = FONT.into_font().color(&INK);
        let title = (FONT.0, FONT.1 + 2, FontStyle::Bold).into_font().color(&INK);
        area.draw_text(self.title, &title, (12, 10))?;
        let top = self.draw_legend(area)?;

        let (x, y) = self.ranges();
        let x_labels = ((x.end - x.start) as usize + 1).min(10).max(self.categories.len());
        let mut chart = ChartBuilder::on(area);
        chart
            .margin(8)
            .margin_top(top)
            .margin_right(18)
            .x_label_area_size(44)
            .y_label_area_size(62);
        let mut chart = chart.build_cartesian_2d(x, y)?;
        let x_label = |x: &f64| match self.categories.get(x.round() as usize) {
            _ if (x - x.round()).abs() > 1e-6 => String::new(),
            Some(name) => name.clone(),
            None => format!("{x:.0}"),
        };
        let y_label = |y: &f64| significant(*y, 3).parse::<f64>().unwrap_or(*y).to_string();
        (chart.configure_mesh().disable_x_mesh().max_light_lines(0).bold_line_style(INK.mix(0.12)))
            .x_labels(x_labels)
            .y_labels(7)
            .x_label_formatter(&x_label)
            .y_label_formatter(&y_label)
            .x_desc(self.x_title)
            .y_desc(self.y_title)
            .label_style(text)
            .draw()?;

        for Series { colour, marks, .. } in &self.series {
            let (fill, stroke) = (colour.filled(), colour.stroke_width(2));
            match marks {
                Marks::Bars(bars) => {
                    chart.draw_series(bars.iter().map(|&bar| Rectangle::new(bar, fill)))
                }
                Marks::Lines(lines) => chart
                    .draw_series(lines.iter().map(|line| PathElement::new(line.clone(), stroke))),
                Marks::Dots(dots) => {
                    chart.draw_series(dots.iter().map(|&dot| Circle::new(dot, 3, fill)))
                }
            }?;
        }
        Ok(())
    }

    /// Draws the legend above the axes, where it hides nothing, and says where it ends.
    fn draw_legend(&self, area: &Area) -> Drawn<i32> {
        let text = FONT.into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
        let (mut x, mut y) = (12, 42);
        for Series { name, colour, marks } in
            self.series.iter().filter(|s| !s.name.is_empty()).take(14)
        {
            let width = 32 + 8 * name.chars().count() as i32;
            if x > 12 && x + width > PANEL.0 as i32 {
                (x, y) = (12, y + LEGEND_ROW);
            }
            let half = if matches!(marks, Marks::Lines(_)) { 1 } else { 5 };
            match marks {
                Marks::Dots(_) => area.draw(&Circle::new((x + 6, y), 3, colour.filled())),
                _ => {
                    area.draw(&Rectangle::new([(x, y - half), (x + 12, y + half)], colour.filled()))
                }
            }?;
            area.draw_text(name, &text, (x + 17, y))?;
            x += width;
        }
        Ok((y + LEGEND_ROW).min(PANEL.1 as i32 / 2))
    }
}
