use super::*;

/// Knows every name but `missing`, and one curve.
#[derive(Default)]
struct Names(Vec<(String, bool)>);

impl Scope for Names {
    fn input(&mut self, name: &str, live: bool) -> Result<u32, String> {
        if name == "missing" {
            return Err("no such name".into());
        }
        self.0.push((name.into(), live));
        Ok(self.0.len() as u32 - 1)
    }

    fn curve(&mut self, name: &str) -> Result<Arc<LevelCurve>, String> {
        match name {
            "Curve.Damage" => LevelCurve::new(&[[1.0, 10.0], [10.0, 100.0], [20.0, 50.0]]).map(Arc::new),
            _ => Err("no such curve".into()),
        }
    }
}

fn compile(text: &str) -> Result<Formula, FormulaError> {
    Formula::compile(text, &mut Names::default())
}

#[test]
fn folded_and_run_formulas_give_the_stated_values() {
    let cases = [
        ("50 + 10 * x", 5.0, 100.0),
        ("(50 + 10) * x", 2.0, 120.0),
        ("10 - x - 3", 2.0, 5.0),
        ("24 / x / 3", 2.0, 4.0),
        ("-x * --3 + +1", 2.0, -5.0),
        ("1.5e+1 + .5 + 20E-1 + x", 0.0, 17.5),
        ("x + 1 < 2 * 2", 2.0, 1.0),
        ("(x < 2) + 2 * (x <= 2) + 4 * (x > 2) + 8 * (x >= 2) + 16 * (x == 2) + 32 * (x != 2)", 2.0, 26.0),
        ("MIN(4, x, 3) + Max(1, x)", 2.0, 4.0),
        ("clamp(x, 0, 10)", 11.0, 10.0),
        ("clamp(x, 5, 1)", 3.0, 5.0),
        ("abs(x) + floor(x) * 10 + ceil(x) * 100", -1.5, -118.5),
        ("round(x) + round(x + 1)", 2.5, 6.0),
        ("sqrt(x) + pow(x, 1.5)", 4.0, 10.0),
        ("if(x, 1, 2) + if(x - 3, 10, 20)", 3.0, 21.0),
        ("curve(Curve.Damage, x)", 4.0, 40.0),
        ("curve(Curve.Damage, x)", 15.0, 75.0),
        ("curve(Curve.Damage, -x) + curve(Curve.Damage, x)", 99.0, 60.0),
        ("\t1 +\r\n x ", 1.0, 2.0),
        ("1 / x + x / x + pow(x, -1)", 0.0, 0.0),
        ("sqrt(x) + pow(x, 0.5)", -4.0, 0.0),
        ("x * x", 1e300, f64::MAX),
        ("-x * x", 1e300, f64::MIN),
        ("x * x - pow(x, 9)", 1e300, 0.0),
        ("-x", 0.0, 0.0),
    ];
    for (text, x, expected) in cases {
        let run = compile(text).unwrap().evaluate(|_| x);
        assert_eq!(run.to_bits(), f64::to_bits(expected), "{text} gave {run}");
        let folded = text.replace("Max", "MAX").replace('x', &format!("({x:e})"));
        assert_eq!(compile(&folded).unwrap().as_constant(), Some(expected), "{folded}");
    }
}

#[test]
fn inputs_that_are_not_finite_are_made_so() {
    let formula = compile("x").unwrap();
    assert_eq!(formula.as_constant(), None);
    assert_eq!(formula.evaluate(|_| f64::NAN), 0.0);
    assert_eq!(formula.evaluate(|_| f64::NEG_INFINITY), f64::MIN);
}

#[test]
fn names_reach_the_scope_whole_and_marked_live() {
    let mut names = Names::default();
    let formula = Formula::compile("level + live(source.Stat.2H * live(Stärke) - min) / after", &mut names).unwrap();
    let expected = [("level", false), ("source.Stat.2H", true), ("Stärke", true), ("min", true), ("after", false)];
    assert_eq!(names.0, expected.map(|(name, live)| (name.to_owned(), live)));
    assert_eq!(formula.evaluate(|index| [1.0, 2.0, 7.0, 4.0, 5.0][index as usize]), 3.0);
}

#[test]
fn errors_give_the_cause_and_the_column() {
    let cases = [
        ("", 1, "found the end"),
        ("1 +", 4, "expected a number"),
        ("(1 + 2", 7, "expected `)`"),
        ("1 + 2)", 6, "expected an operator"),
        ("2 level", 3, "expected an operator"),
        ("2level", 1, "not a number"),
        ("1e999", 1, "too large"),
        ("Stärke + missing", 10, "no such name"),
        ("source. + 1", 1, "no name after it"),
        ("1 + sin(2)", 5, "unknown function `sin`"),
        ("pow(2)", 1, "takes 2 arguments, not 1"),
        ("abs(1, 2)", 1, "takes 1 argument, not 2"),
        ("max(1)", 1, "2 arguments or more"),
        ("curve(Other, 1)", 7, "no such curve"),
        ("curve(1, 1)", 7, "name of a curve"),
        ("1 < x < 3", 7, "do not chain"),
        ("x = 1", 3, "`==`"),
        ("x ^ 2", 3, "pow"),
    ];
    for (text, column, cause) in cases {
        let error = compile(text).unwrap_err();
        assert_eq!(error.column(), column, "{text}: {error}");
        let message = error.to_string();
        assert!(message.contains(cause) && message.contains(&format!("column {column}")), "{text}: {error}");
    }
}

#[test]
fn the_limits_are_reached_and_not_passed() {
    let tallest = |levels| format!("{}x < x + x * x{}", "x < x + x * if(x, x, ".repeat(levels), ")".repeat(levels));
    assert_eq!(compile(&tallest(MAX_NESTING)).unwrap().evaluate(|_| 1.0), 1.0);
    assert!(compile(&tallest(MAX_NESTING + 1)).unwrap_err().to_string().contains("32 levels"));

    let longest = "-".repeat(MAX_LENGTH - 1) + "x";
    assert_eq!(compile(&longest).unwrap().evaluate(|_| 1.0), -1.0);
    assert!(compile(&(longest + " ")).unwrap_err().to_string().contains("4096 characters"));
}

#[test]
fn any_four_tokens_are_refused_or_give_a_finite_value() {
    let pieces = ["x", "1e308", "0", "-", "*", "/", "<", ",", "(", ")", "pow(x,", "sqrt(", "if(x,x,", "é"];
    let mut compiled = 0;
    for case in 0..pieces.len().pow(4) {
        let text = [0, 1, 2, 3].map(|place| pieces[case / pieces.len().pow(place) % pieces.len()]).join(" ");
        if let Ok(formula) = compile(&text) {
            compiled += 1;
            assert!([-1e308, -0.5, 0.0].iter().all(|&x| formula.evaluate(|_| x).is_finite()), "{text}");
        }
    }
    assert!(compiled > 100);
}

#[test]
fn a_level_curve_needs_finite_rising_points() {
    assert!(LevelCurve::new(&[]).unwrap_err().contains("at least one"));
    assert!(LevelCurve::new(&[[1.0, 1.0], [2.0, f64::NAN]]).unwrap_err().contains("point 2"));
    assert!(LevelCurve::new(&[[1.0, 1.0], [3.0, 1.0], [3.0, 2.0]]).unwrap_err().contains("point 3"));
    assert_eq!(LevelCurve::new(&[[5.0, 7.0]]).unwrap().evaluate(-1.0), 7.0);
}
