//! `attune_types.hpp`: cbindgen's enums and structs, each struct tied to its C twin.

use cbindgen::{Builder, Config, DocumentationStyle, ItemType};

use super::source::{Api, Struct};
use super::{NOTICE, rewrite};

pub fn header(api: &Api) -> String {
    let mut config = Config {
        header: Some(format!(
            "// The constants, enums and structs of attune.h, as C++ types.\n// {NOTICE}\n// clang-format off"
        )),
        pragma_once: true,
        namespace: Some("attune".into()),
        no_includes: true,
        sys_includes: vec!["cstddef".into(), "cstdint".into()],
        includes: vec!["attune.h".into()],
        documentation_style: DocumentationStyle::Cxx,
        tab_width: 4,
        ..Config::default()
    };
    let enums = api.groups.iter().filter_map(|group| Some(group.heading.as_ref()?.0.clone()));
    config.export.include = enums.chain(api.structs.iter().map(|item| item.name.clone())).collect();
    config.export.item_types = vec![ItemType::Constants, ItemType::Enums, ItemType::Structs];

    let builder = api.type_files.iter().fold(Builder::new().with_config(config), Builder::with_src);
    let mut bytes = Vec::new();
    builder.generate().unwrap().write(&mut bytes);

    let text = rewrite(&String::from_utf8(bytes).unwrap(), r"In<(\w+)> ", "const $1 *");
    let text = rewrite(&text, "18446744073709551615(?:ull)?", "UINT64_MAX");
    let ties: String = api.structs.iter().map(tie).collect();
    rewrite(&text, r"\} +// namespace attune", format!("{INTRODUCTION}\n{ties}$0"))
}

const INTRODUCTION: &str = "\
// Each struct has the layout of its C twin. `to_c` and `from_c` convert a pointer for a call, or in a callback.
";

fn tie(Struct { name, c_name, fields }: &Struct) -> String {
    let mut text = format!("static_assert(sizeof({name}) == sizeof({c_name}), \"layout\");\n");
    for field in fields {
        text += &format!("static_assert(offsetof({name}, {field}) == offsetof({c_name}, {field}), \"layout\");\n");
    }
    for (function, from, to) in [("to_c", name, c_name), ("from_c", c_name, name)] {
        for constness in ["", "const "] {
            let (from, to) = (format!("{constness}{from} *"), format!("{constness}{to} *"));
            text += &format!("inline {to}{function}({from}p) {{ return reinterpret_cast<{to}>(p); }}\n");
        }
    }
    text + "\n"
}
