//! What safer-ffi does not report: the constants, and the order in which things are declared.

use std::fs;
use std::path::{Path, PathBuf};

use heck::{ToShoutySnakeCase, ToSnakeCase};
use syn::{Attribute, Expr, ExprLit, Item, ItemEnum, Lit, LitStr, Meta, Type};

/// The ABI, in the order of its source.
#[derive(Default)]
pub struct Api {
    /// The files under `abi`.
    pub type_files: Vec<PathBuf>,
    pub groups: Vec<Group>,
    pub structs: Vec<Struct>,
    pub sections: Vec<Section>,
}

/// The members of one enum, or a lone constant.
pub struct Group {
    /// The enum's name and its doc comment.
    pub heading: Option<(String, Vec<String>)>,
    pub constants: Vec<Constant>,
}

pub struct Constant {
    /// The name in C and C#.
    pub name: String,
    pub docs: Vec<String>,
    /// The Rust integer type.
    pub integer: String,
    pub value: u64,
}

pub struct Struct {
    pub name: String,
    pub c_name: String,
    pub fields: Vec<String>,
}

/// The exports of one file, under its doc comment.
pub struct Section {
    pub docs: Vec<String>,
    pub functions: Vec<String>,
}

impl Api {
    pub fn read() -> Self {
        let mut api = Self { type_files: modules("abi"), ..Self::default() };
        for item in api.type_files.iter().flat_map(|path| parse(path).items) {
            match item {
                Item::Enum(item) => api.groups.push(members(&item)),
                Item::Const(item) => {
                    let Type::Path(integer) = *item.ty else { panic!("{} is not an integer", item.ident) };
                    let constant = Constant {
                        name: format!("ATTUNE_{}", item.ident),
                        docs: docs(&item.attrs),
                        integer: integer.path.segments[0].ident.to_string(),
                        value: number(&item.expr),
                    };
                    api.groups.push(Group { heading: None, constants: vec![constant] });
                }
                Item::Struct(item) => {
                    let name = item.ident.to_string();
                    let fields = item.fields.iter().flat_map(|field| &field.ident);
                    let fields = fields.map(|field| field.to_string().replace("r#", "")).collect();
                    api.structs.push(Struct { c_name: format!("attune_{}_t", name.to_snake_case()), name, fields });
                }
                _ => {}
            }
        }
        for file in modules("exports").iter().map(|path| parse(path)) {
            let names = file.items.iter().filter_map(|item| match item {
                Item::Fn(function) => Some(function.sig.ident.to_string()),
                _ => None,
            });
            let functions = names.filter(|name| name.starts_with("attune_")).collect();
            api.sections.push(Section { docs: docs(&file.attrs), functions });
        }
        api
    }
}

fn parse(path: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap()
}

/// The files that a folder's `mod.rs` declares, in its order.
fn modules(folder: &str) -> Vec<PathBuf> {
    let folder = super::crate_folder().join("src").join(folder);
    let items = parse(&folder.join("mod.rs")).items.into_iter();
    items
        .filter_map(|item| match item {
            Item::Mod(module) if module.content.is_none() => Some(folder.join(format!("{}.rs", module.ident))),
            _ => None,
        })
        .collect()
}

fn members(item: &ItemEnum) -> Group {
    let prefix = alias(&item.attrs).expect("an enum needs the prefix of its constants as a doc alias");
    let repr = item.attrs.iter().find(|attribute| attribute.path().is_ident("repr")).expect("an enum needs a repr");
    let constants = item.variants.iter().map(|member| Constant {
        name: alias(&member.attrs)
            .unwrap_or_else(|| format!("{prefix}_{}", member.ident.to_string().to_shouty_snake_case())),
        docs: docs(&member.attrs),
        integer: repr.parse_args::<syn::Ident>().unwrap().to_string(),
        value: number(&member.discriminant.as_ref().expect("a member needs an explicit number").1),
    });
    Group { heading: Some((item.ident.to_string(), docs(&item.attrs))), constants: constants.collect() }
}

fn number(expression: &Expr) -> u64 {
    let Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) = expression else { panic!("a constant must be a literal") };
    number.base10_parse().unwrap()
}

fn docs(attributes: &[Attribute]) -> Vec<String> {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    let lines: Vec<_> = lines.collect();
    assert!(!lines.is_empty(), "a constant or a file of exports has no doc comment");
    lines
}

fn alias(attributes: &[Attribute]) -> Option<String> {
    let mut lists = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let pair = lists.find_map(|attribute| attribute.parse_args::<syn::MetaNameValue>().ok())?;
    let value = pair.value;
    let name: LitStr = syn::parse_quote!(#value);
    Some(name.value())
}
