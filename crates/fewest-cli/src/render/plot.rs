//! A census as a bar chart in SVG.

use std::fmt::Write;

use indicatif::HumanCount;

/// The width and height of the picture.
const PICTURE: [f64; 2] = [800.0, 420.0];
/// The left, top, width and height of the area that holds the bars.
const AREA: [f64; 4] = [120.0, 50.0, 650.0, 310.0];

/// The smallest round distance between ticks that divides `0..=max` into at most `parts`.
fn tick_spacing(max: u64, parts: u64) -> u64 {
    let mut round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    round.find(|&spacing| max.div_ceil(spacing) <= parts).unwrap_or(max)
}

/// A bar for each depth. `title` is not escaped, so it must not come from the user.
pub fn svg(title: &str, depths: &[u64]) -> String {
    let [width, height] = PICTURE;
    let [left, top, area_width, area_height] = AREA;
    let (bottom, centre) = (top + area_height, left + area_width / 2.0);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" fill="#333">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="{centre}" y="28" text-anchor="middle" font-size="17">{title}</text>
<text x="{centre}" y="{}" text-anchor="middle">depth, in moves</text>
"##,
        bottom + 44.0
    );
    let widest = depths.iter().copied().max().unwrap_or(1);
    let step = tick_spacing(widest, 6);
    let top_tick = widest.next_multiple_of(step);
    let bar_spacing = area_width / depths.len().max(1) as f64;
    let y_of = |states: u64| bottom - area_height * states as f64 / top_tick as f64;
    for states in (0..=top_tick / step).map(|nth| nth * step) {
        let (x, y, label) = (left - 8.0, y_of(states), HumanCount(states));
        let _ = writeln!(
            svg,
            r##"<path d="M{left} {y:.1}h{area_width}" stroke="#ddd"/><text x="{x}" y="{y:.1}" dy="4" text-anchor="end">{label}</text>"##
        );
    }
    for (depth, &states) in depths.iter().enumerate() {
        // Every bar is at least one unit high, so that the smallest layers can be seen.
        let (x, y) = (left + bar_spacing * depth as f64, y_of(states).min(bottom - 1.0));
        let (thickness, length, label) = (bar_spacing * 0.85, bottom - y, HumanCount(states));
        let _ = writeln!(
            svg,
            r##"<rect x="{x:.2}" y="{y:.2}" width="{thickness:.2}" height="{length:.2}" fill="#2f6fb0"><title>depth {depth}: {label}</title></rect>"##
        );
        if (depth as u64).is_multiple_of(tick_spacing(depths.len() as u64, 12)) {
            let (x, y) = (x + thickness / 2.0, bottom + 20.0);
            let _ =
                writeln!(svg, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{depth}</text>"#);
        }
    }
    svg + "</svg>\n"
}
