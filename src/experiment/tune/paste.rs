//! A value as an experiment file would have it, on one line.

use serde_json::Value;

pub fn inline_table<'a>(entries: impl IntoIterator<Item = (&'a String, &'a Value)>) -> String {
    let pair = |(key, value): (&String, _)| format!("{} = {}", spelled_key(key), spelled(value));
    let pairs = Vec::from_iter(entries.into_iter().map(pair));
    format!("{{ {} }}", pairs.join(", "))
}

fn spelled_key(key: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if !key.is_empty() && key.chars().all(is_bare) {
        key.into()
    } else {
        quoted(key)
    }
}

fn spelled(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(spelled)).join(", "))
        }
        Value::Object(table) => inline_table(table),
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if c.is_control() => quoted += &format!("\\u{:04X}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use crate::experiment::strategy::external::to_json;
    use crate::support::input::Node;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn it_reads_back(key in "(?s).{0,6}", text in "(?s).{0,12}", number in -1e30..1e30f64) {
            let number = crate::support::json::number(number);
            let value = json!({ key: [text, number, true, { "in": 0.25 }] });
            let line = format!("x = {}", super::spelled(&value));
            let read = to_json(Node::parse(&line).unwrap().peek("x").unwrap()).unwrap();
            prop_assert_eq!(read, value);
        }
    }
}
