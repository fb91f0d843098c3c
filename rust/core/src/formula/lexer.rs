//! Splits a formula into numbers, names and symbols.

use std::fmt;

use super::FormulaError;

/// Longer symbols come first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 13] = ["<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "(", ")", ","];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Name(&'a str),
    Symbol(&'a str),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => write!(formatter, "`{value}`"),
            Self::Name(text) | Self::Symbol(text) => write!(formatter, "`{text}`"),
            Self::End => formatter.write_str("the end"),
        }
    }
}

/// Each token with its column. The last is [`Token::End`].
pub(super) fn split(mut text: &str) -> Result<Vec<(Token<'_>, usize)>, FormulaError> {
    let (mut tokens, mut column) = (Vec::new(), 1);
    while let Some(first) = text.chars().next() {
        let mut length = first.len_utf8();
        if !first.is_whitespace() {
            let token;
            (token, length) = read(text, first).map_err(|cause| FormulaError::new(column, cause))?;
            tokens.push((token, column));
        }
        column += text[..length].chars().count();
        text = &text[length..];
    }
    tokens.push((Token::End, column));
    Ok(tokens)
}

/// The token at the start of `text`, and its length in bytes.
fn read(text: &str, first: char) -> Result<(Token<'_>, usize), String> {
    if first.is_ascii_digit() || first == '.' {
        let mut length = word_length(text);
        if text[..length].ends_with(['e', 'E']) && text[length..].starts_with(['+', '-']) {
            length += 1 + word_length(&text[length + 1..]);
        }
        let word = &text[..length];
        return match word.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok((Token::Number(value), length)),
            Ok(_) => Err(format!("`{word}` is too large")),
            Err(_) => Err(format!("`{word}` is not a number")),
        };
    }
    if first.is_alphabetic() || first == '_' {
        let name = &text[..word_length(text)];
        if name.split('.').any(str::is_empty) {
            return Err(format!("`{name}` has a dot with no name after it"));
        }
        return Ok((Token::Name(name), name.len()));
    }
    if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)) {
        return Ok((Token::Symbol(symbol), symbol.len()));
    }
    let advice = match first {
        '=' => "; compare with `==`",
        '^' => "; use pow(x, y)",
        '%' => "; write 50% as 0.5",
        '&' => "; for \"and\", multiply the comparisons",
        '|' => "; for \"or\", take the max of the comparisons",
        '?' => "; use if(condition, a, b)",
        _ => "",
    };
    Err(format!("unexpected character {first:?}{advice}"))
}

fn word_length(text: &str) -> usize {
    text.find(|letter: char| !(letter.is_alphanumeric() || matches!(letter, '_' | '.'))).unwrap_or(text.len())
}
