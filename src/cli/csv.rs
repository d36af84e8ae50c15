//! Text as a field of CSV.

/// Returns `text` as one field, in quotes if it needs them. Text that starts like a formula, such
/// as `=1+1`, gets an apostrophe in front, so that a spreadsheet does not run it.
pub fn field(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
