/** Decodes UTF-8, or UTF-16 if a byte-order mark says so, as in files that Windows PowerShell writes. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder(utf16Form(bytes) ?? 'utf-8').decode(bytes);
}

export function utf16Form(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : undefined;
}

/** Splits at LF, CRLF or CR. A final newline does not add an empty line. */
export function splitLines(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
