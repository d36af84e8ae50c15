//! Text that is safe to send to a terminal.

/// Escapes the characters that could control a terminal or reorder its text. Tabs are kept.
///
/// `escape_debug` on the whole text would also rewrite quotes, and the combining marks of names.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (character.is_control() && character != '\t') {
            safe.extend(character.escape_debug());
        } else {
            safe.push(character);
        }
    }
    safe
}
