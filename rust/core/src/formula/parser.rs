//! Turns tokens into a program, by recursive descent no deeper than [`MAX_NESTING`].

use super::{
    FormulaError, MAX_LENGTH, MAX_NESTING, Scope,
    lexer::{self, Token},
    program::{Binary, Program, Step, Unary},
};

type Parsed = Result<(), FormulaError>;
type Operators = [(&'static str, Binary)];

const COMPARISONS: &Operators = &[
    ("<", Binary::Less),
    ("<=", Binary::LessEqual),
    (">", Binary::Greater),
    (">=", Binary::GreaterEqual),
    ("==", Binary::Equal),
    ("!=", Binary::NotEqual),
];
const SUMS: &Operators = &[("+", Binary::Add), ("-", Binary::Subtract)];
const PRODUCTS: &Operators = &[("*", Binary::Multiply), ("/", Binary::Divide)];

enum Function {
    /// Takes as many arguments as the step has operands.
    Fixed(Step),
    /// Takes two arguments or more.
    Fold(Binary),
    Curve,
    Live,
}

static FUNCTIONS: [(&str, Function); 12] = [
    ("abs", Function::Fixed(Step::Unary(Unary::Abs))),
    ("ceil", Function::Fixed(Step::Unary(Unary::Ceil))),
    ("clamp", Function::Fixed(Step::Clamp)),
    ("curve", Function::Curve),
    ("floor", Function::Fixed(Step::Unary(Unary::Floor))),
    ("if", Function::Fixed(Step::If)),
    ("live", Function::Live),
    ("max", Function::Fold(Binary::Max)),
    ("min", Function::Fold(Binary::Min)),
    ("pow", Function::Fixed(Step::Binary(Binary::Pow))),
    ("round", Function::Fixed(Step::Unary(Unary::Round))),
    ("sqrt", Function::Fixed(Step::Unary(Unary::Sqrt))),
];

pub(super) fn parse(text: &str, scope: &mut dyn Scope) -> Result<Program, FormulaError> {
    if text.chars().nth(MAX_LENGTH).is_some() {
        return Err(FormulaError::new(MAX_LENGTH + 1, format!("a formula is limited to {MAX_LENGTH} characters")));
    }
    let tokens = lexer::split(text)?;
    let mut parser = Parser { tokens: &tokens, scope, program: Program::default(), nesting: 0, live: false };
    parser.expression()?;
    if parser.token() != Token::End {
        return Err(parser.expected("an operator"));
    }
    Ok(parser.program)
}

struct Parser<'a> {
    /// What is left to read. [`Token::End`] is never taken off.
    tokens: &'a [(Token<'a>, usize)],
    scope: &'a mut dyn Scope,
    program: Program,
    nesting: usize,
    live: bool,
}

impl<'a> Parser<'a> {
    fn token(&self) -> Token<'a> {
        self.tokens[0].0
    }

    fn column(&self) -> usize {
        self.tokens[0].1
    }

    fn advance(&mut self) {
        self.tokens = &self.tokens[1..];
    }

    fn take(&mut self, symbol: &str) -> bool {
        let found = self.token() == Token::Symbol(symbol);
        if found {
            self.advance();
        }
        found
    }

    fn take_operator(&mut self, operators: &Operators) -> Option<Step> {
        operators.iter().find(|(symbol, _)| self.take(symbol)).map(|&(_, operator)| Step::Binary(operator))
    }

    fn require(&mut self, symbol: &str) -> Parsed {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> FormulaError {
        FormulaError::new(self.column(), format!("expected {what}, found {}", self.token()))
    }

    fn expression(&mut self) -> Parsed {
        self.sum()?;
        if let Some(comparison) = self.take_operator(COMPARISONS) {
            self.sum()?;
            self.program.push(comparison);
            let column = self.column();
            if self.take_operator(COMPARISONS).is_some() {
                return Err(FormulaError::new(column, "comparisons do not chain; write (a < b) * (b < c)"));
            }
        }
        Ok(())
    }

    fn sum(&mut self) -> Parsed {
        self.chain(SUMS, |parser| parser.chain(PRODUCTS, Self::signed))
    }

    fn chain(&mut self, operators: &Operators, operand: fn(&mut Self) -> Parsed) -> Parsed {
        operand(self)?;
        while let Some(step) = self.take_operator(operators) {
            operand(self)?;
            self.program.push(step);
        }
        Ok(())
    }

    fn signed(&mut self) -> Parsed {
        let mut negative = false;
        while let Some(sign) = self.take_operator(SUMS) {
            negative ^= matches!(sign, Step::Binary(Binary::Subtract));
        }
        self.value()?;
        if negative {
            self.program.push(Step::Unary(Unary::Negate));
        }
        Ok(())
    }

    fn value(&mut self) -> Parsed {
        let column = self.column();
        match self.token() {
            Token::Number(value) => {
                self.advance();
                self.program.push(Step::Number(value));
                Ok(())
            }
            Token::Name(name) => {
                self.advance();
                if self.token() == Token::Symbol("(") {
                    return self.parenthesised(|parser| parser.call(name, column));
                }
                let input = self.scope.input(name, self.live).map_err(|cause| FormulaError::new(column, cause))?;
                self.program.push(Step::Input(input));
                Ok(())
            }
            Token::Symbol("(") => self.parenthesised(Self::expression),
            _ => Err(self.expected("a number, a name or `(`")),
        }
    }

    fn parenthesised(&mut self, inside: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.nesting == MAX_NESTING {
            return Err(FormulaError::new(self.column(), format!("parentheses are limited to {MAX_NESTING} levels")));
        }
        self.advance();
        self.nesting += 1;
        inside(self)?;
        self.nesting -= 1;
        self.require(")")
    }

    fn call(&mut self, name: &str, column: usize) -> Parsed {
        let error = |cause| FormulaError::new(column, cause);
        let Some((_, function)) = FUNCTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let known = FUNCTIONS.each_ref().map(|(known, _)| *known).join(", ");
            return Err(error(format!("unknown function `{name}`; there are {known}")));
        };
        match function {
            Function::Fixed(step) => {
                let (wanted, given) = (step.operands(), self.arguments(None)?);
                if given != wanted {
                    let plural = if wanted == 1 { "" } else { "s" };
                    return Err(error(format!("`{name}` takes {wanted} argument{plural}, not {given}")));
                }
                self.program.push(step.clone());
            }
            Function::Fold(operator) => {
                if self.arguments(Some(*operator))? < 2 {
                    return Err(error(format!("`{name}` takes 2 arguments or more")));
                }
            }
            Function::Curve => self.curve()?,
            Function::Live => {
                let outside = std::mem::replace(&mut self.live, true);
                self.expression()?;
                self.live = outside;
            }
        }
        Ok(())
    }

    /// Reads a list and counts it, joining each argument to those before it with `fold`.
    fn arguments(&mut self, fold: Option<Binary>) -> Result<usize, FormulaError> {
        self.expression()?;
        let mut count = 1;
        while self.take(",") {
            self.expression()?;
            count += 1;
            if let Some(operator) = fold {
                self.program.push(Step::Binary(operator));
            }
        }
        Ok(count)
    }

    fn curve(&mut self) -> Parsed {
        let Token::Name(name) = self.token() else { return Err(self.expected("the name of a curve")) };
        let curve = self.scope.curve(name).map_err(|cause| FormulaError::new(self.column(), cause))?;
        self.advance();
        self.require(",")?;
        self.expression()?;
        self.program.push(Step::Curve(curve));
        Ok(())
    }
}
