//! A table of values by level, or by any other number.

/// Keeps the products in [`LevelCurve::evaluate`] far from overflow.
const MAX_COORDINATE: f64 = 1e100;

/// Straight lines between points, held flat before the first and after the last.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelCurve {
    points: Box<[[f64; 2]]>,
}

impl LevelCurve {
    /// Takes `[x, y]` points in rising order of x. An `Err` is the cause, for people.
    pub fn new(points: &[[f64; 2]]) -> Result<Self, String> {
        if points.is_empty() {
            return Err("a curve needs at least one point".into());
        }
        if let Some(index) = points.iter().position(|point| !point.iter().all(|value| value.abs() <= MAX_COORDINATE)) {
            return Err(format!("point {} must hold two numbers within ±{MAX_COORDINATE:e}", index + 1));
        }
        if let Some(index) = points.windows(2).position(|pair| pair[0][0] >= pair[1][0]) {
            let (before, x) = (points[index][0], points[index + 1][0]);
            return Err(format!("points must rise in x, but point {} has {x} after {before}", index + 2));
        }
        Ok(Self { points: points.into() })
    }

    /// The curve's height at `x`.
    pub fn evaluate(&self, x: f64) -> f64 {
        let next = self.points.partition_point(|point| point[0] <= x);
        let [x0, y0] = self.points[next.saturating_sub(1)];
        match self.points.get(next) {
            // Dividing last keeps whole-number results exact.
            Some(&[x1, y1]) if next > 0 => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
            _ => y0,
        }
    }
}
